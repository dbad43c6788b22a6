"""Reads lists of units, such as `3 inf, 1 damaged bb, 2 UK ftr in Karelia`."""

from auditor.games.axis_and_allies.reader.phrases import Phrase, Phrases, Word, fault, is_nothing, typed
from auditor.games.axis_and_allies.reader.resolve.names import Names
from auditor.games.axis_and_allies.reader.statements import Stack

_MOST_UNITS = 999
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(_NUMBER_WORDS, 1)}
_BEFORE_PLACE = frozenset({"in", "-"})
_AFTER_UNITS = frozenset({"left", "remaining", "sunk"})


def lead_of(phrase: Phrase, names: Names) -> Phrase:
    """The words before the first count, as in `Kar 3 inf`; empty if the phrase starts with units or has none."""
    if not names.units.leading(phrase):
        for index, word in enumerate(phrase):
            if word.text.isdecimal() and _starts_stack(phrase[index:], names):
                return phrase[:index]
    return ()


def after(lead: Phrase, phrases: Phrases) -> Phrases:
    """The list, less the words that it starts with."""
    return tuple(filter(None, (phrases[0][len(lead) :], *phrases[1:])))


def read_stacks(phrases: Phrases, names: Names, *, placed: bool = False) -> list[Stack]:
    """Raises LineError for a word that is no unit; with `placed`, the words after a unit may be a place."""
    stacks: list[Stack] = []
    for phrase in () if is_nothing(phrases) else phrases:
        stack, rest = _stack(phrase, names)
        while rest and (not placed or (rest[0].text.isdecimal() and _starts_stack(rest, names))):
            stacks.append(stack)
            stack, rest = _stack(rest, names)
        rest = rest[1:] if rest and rest[0].text in _BEFORE_PLACE else rest
        stacks.append(stack._replace(place=names.place(rest)) if rest else stack)
    for index in reversed(range(len(stacks) - 1)):
        if not stacks[index].place and stacks[index + 1].place:
            stacks[index] = stacks[index]._replace(place=stacks[index + 1].place)
    return [stack for stack in stacks if stack.number]


def unit_in(words: Phrase, names: Names) -> str:
    stacks = read_stacks((words,), names)
    if not stacks:
        raise fault(words, f"'{typed(words)}' names no unit", "write a unit, as in inf")
    return stacks[0].unit


def _starts_stack(words: Phrase, names: Names) -> bool:
    return bool(names.units.leading(_qualities(words[1:], names)[2]))


def _stack(words: Phrase, names: Names) -> tuple[Stack, Phrase]:
    count, rest = None, words
    if rest[0].text.isdecimal() and (len(rest) > 1 or not names.units.leading(rest)):
        count, rest = _count(rest[0]), rest[1:]
        rest = rest[1:] if rest and rest[0].text == "x" else rest
    elif rest[0].text in _NUMBERS and len(rest) > 1:
        count, rest = _NUMBERS[rest[0].text], rest[1:]
    owner, damaged, rest = _qualities(rest, names)
    if not rest:
        raise fault(words, f"'{typed(words)}' names no unit", "write a count and a unit, as in 3 inf")
    size = names.units.leading(rest) or 1
    unit, rest = names.units.get(rest[:size]), rest[size:]
    if count is None:
        count, rest = _times(rest)
    hit = bool(rest) and rest[0].text in ("damaged", "hit")
    rest = rest[1:] if hit or (rest and rest[0].text in _AFTER_UNITS) else rest
    named = words[: len(words) - len(rest)]
    number, counted = (1, False) if count is None else (count, True)
    return Stack(unit, number, named, owner, damaged, hit, counted, names.are_rebels(named)), rest


def _qualities(words: Phrase, names: Names) -> tuple[str | None, bool, Phrase]:
    owner, damaged = None, False
    while words and not names.units.leading(words):
        if words[0].text in ("damaged", "dmg"):
            damaged, words = True, words[1:]
        elif owner is None and (size := names.powers.leading(words)):
            owner, words = names.powers.get(words[:size]), words[size:]
        else:
            break
    return owner, damaged, words


def _times(words: Phrase) -> tuple[int | None, Phrase]:
    """The count in `inf x3`."""
    if words and words[0].text[0] == "x" and words[0].text[1:].isdecimal():
        return _count(words[0]), words[1:]
    if len(words) > 1 and words[0].text == "x" and words[1].text.isdecimal():
        return _count(words[1]), words[2:]
    return None, words


def _count(word: Word) -> int:
    digits = word.text.removeprefix("x")
    if len(digits) > len(str(_MOST_UNITS)):
        raise fault([word], f"a stack may hold at most {_MOST_UNITS} units")
    return int(digits)
