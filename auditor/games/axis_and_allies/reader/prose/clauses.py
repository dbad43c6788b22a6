"""Divides a line's parts into sentences, and those into clauses, each of which makes one statement."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, groupby

from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.reader.prose.parts import (
    PARTIES,
    PAUSES,
    Ambiguous,
    Clause,
    Part,
    classes,
    first_of,
    has,
    kinds_in,
    spoken,
)
from auditor.games.axis_and_allies.reader.prose.topics import FIGURES, VERBS, topic_by_phase, topic_of

# The topics that a clause on each topic takes in. Any other begins a new clause.
_ABSORBED = {
    "buy": classes("buy left hold take"),
    "collect": classes("collect left take buy lose move hold contest stay"),
    "place": classes("place move buy muster"),
    "muster": classes("muster place"),
    "move": classes("move take lineup contest"),
    "stay": classes("hold left"),
    "mines": classes("mines move"),
    "roll": classes("roll"),
    "lineup": classes("lineup"),
    "take": classes("take left hold move stay"),
    "hold": classes("left"),
    "contest": classes("left lineup stay"),
    "left": classes("left lineup stay"),
    "retreat": classes("left move"),
    "research": classes("buy roll"),
    "done": classes("done"),
}
_OUTCOMES = classes("quiet lose die kill take retreat muster collect place contest")  # which need no pause before them

_Chunk = list[Part]


def sentences(parts: Sequence[Part]) -> list[list[Part]]:
    runs = (list(run) for _, run in groupby(parts, lambda part: part.kind == "stop"))
    return [run for run in runs if spoken(run)]


def clauses(sentence: Sequence[Part], phase: Phase | None, before: str | None) -> list[Clause]:
    """`before` is the topic of the line's last sentence. A clause with no topic goes on from that one."""
    if has(sentence, "revolt"):
        return [Clause("revolt", sentence)]
    found: list[tuple[str, list[Part]]] = []
    loose: list[_Chunk] = []  # those with no topic, since the last that had one
    for chunk in _chunks(sentence, phase):
        topic = topic_of(chunk, phase, found[-1][0] if found else before if before == "collect" else None)
        if topic is None:
            loose.append(chunk)
        else:
            _add(found, loose, chunk, "mines" if topic == "roll" and has(sentence, "mines") else topic, phase)
            loose = []
    if not found:
        goes_on = before and kinds_in(spoken(sentence)) != {"name"}
        return [Clause("" if goes_on else topic_by_phase(sentence, phase), sentence)]
    found[-1][1].extend(_joined(loose))
    return [Clause(*each) for each in found]


def share_out(clause: Clause) -> None:
    """In `8 inf (3 from Karelia, 5 from Caucasus)`, the units are the shares, and their total adds none."""
    stacks, shares = ([part for part in clause.parts if part.kind == kind] for kind in ("stack", "number"))
    if len(stacks) != 1 or not shares[1:] or stacks[0].number != sum(share.number or 0 for share in shares):
        return
    at = clause.parts.index(stacks[0])
    if first_of(clause.parts[at + 1 :]).kind in PAUSES and first_of(clause.parts[at + 2 :]) is shares[0]:
        del clause.parts[at : at + 2]
        clause.parts = [p._replace(kind="stack", name=stacks[0].name) if p in shares else p for p in clause.parts]


def _add(found: list[tuple[str, _Chunk]], loose: list[_Chunk], chunk: _Chunk, topic: str, phase: Phase | None) -> None:
    waiting = _joined(loose)
    if not found and topic in ("quiet", "done") and has(waiting, "number", "money"):  # `24 IPCs, no tech`
        found += [(topic_by_phase(waiting, phase), waiting), (topic, chunk)]
    elif not found:
        found.append((topic, waiting + chunk))
    elif (found[-1][0], topic) == ("lineup", "roll") and _are_its_dice(found[-1][1] + waiting, chunk):
        found[-1] = (topic, found[-1][1] + waiting + chunk)
    elif topic in _ABSORBED.get(found[-1][0], ()):
        found[-1][1].extend(waiting + chunk)
    else:
        cut = _cut(found[-1][1], loose, chunk)
        found[-1][1].extend(_joined(loose[:cut]))
        found.append((topic, _joined(loose[cut:]) + chunk))


def _are_its_dice(units: _Chunk, chunk: _Chunk) -> bool:
    """`Attack: inf (1, 4, 6)`."""
    return units[-1].kind == "stack" and not has(units, "versus") and kinds_in(spoken(chunk)) == {"number"}


def _joined(chunks: Iterable[_Chunk]) -> _Chunk:
    return [part for chunk in chunks for part in chunk]


def _chunks(sentence: Sequence[Part], phase: Phase | None) -> Iterator[_Chunk]:
    """The runs between pauses, each with the pause before it. A second verb also begins one, as in `rolled 3 sunk`."""
    chunk: _Chunk = []
    for part in sentence:
        ends_dice = part.kind == "dash" and phase == Phase.COMBAT and has(chunk[-1:], "number", "hits")
        if ends_dice or (part.kind in ("pause", "and") and spoken(chunk)):
            yield chunk
            chunk = []
        elif VERBS.get(part.kind) in _OUTCOMES and _is_complete(chunk, part, phase):
            subjects = (*PARTIES, "name", *(["stack"] if part.kind in ("die", "quiet") else []))
            cut = len(chunk) - (chunk[-1].kind in subjects)
            yield chunk[:cut]
            chunk = chunk[cut:]
        chunk.append(part)
    yield chunk


def _is_complete(chunk: _Chunk, verb: Part, phase: Phase | None) -> bool:
    """Whether the parts before a verb make a statement without it."""
    topic, has_verb = VERBS[verb.kind], has(chunk, *VERBS)
    subject = list(dropwhile(lambda part: part.kind in PARTIES, reversed(chunk)))
    if topic == "die" and first_of(subject).kind == "number" and not has(chunk, "roll"):  # `two of yours sunk`
        return has(subject[1:], "stack", "hits", *FIGURES)
    if topic == "quiet":
        return has_verb
    if verb.text.startswith(("casualt", "loss")):
        return False
    is_whole = has(chunk, "hits", *FIGURES) or (has_verb and has(chunk, "stack", "name"))
    current = topic_of(chunk, phase) if is_whole else None
    return current is not None and topic not in _ABSORBED.get(current, ())


def _cut(before: _Chunk, loose: Sequence[_Chunk], chunk: _Chunk) -> int:
    """How many chunks between two verbs belong to the first, as in `I lose 1 inf, 1 arm and 1 ftr die`."""
    subject, is_open = first_of(spoken(chunk)), before[-1].kind == "stack"
    lists = [at for at, each in enumerate(loose) if has(each, "stack")]
    may_list_on = is_open and chunk[0].kind == "and" and has(chunk, "versus")
    if subject.kind != "stack" or _is_owned([subject]) or not (lists or may_list_on):
        return len(loose)
    if owned := [at for at in lists if _is_owned(loose[at])]:
        return owned[-1]
    if not is_open:
        return lists[0]
    if lists and (chunk[0].kind, loose[-1][0].kind) == ("pause", "and"):  # `and` has closed the first list
        return len(loose)
    stack = first_of(part for part in (*_joined(loose), subject) if part.kind == "stack")
    raise Ambiguous(stack.word, "part of the words before it, or of those after it", "use two lines")


def _is_owned(parts: Iterable[Part]) -> bool:
    return any(part.kind in PARTIES or part.is_said(*PARTIES, "name") for part in parts)
