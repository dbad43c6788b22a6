"""The words and small phrases that the grammar leaves whole: descriptions, paths, dates and the like."""

import re
from collections.abc import Iterable
from typing import Any

from auditor.games.russian_campaign.calendar import LAST_TURN, Side, turn_name, turn_of
from auditor.games.russian_campaign.events import Role, Step
from auditor.games.russian_campaign.geography import hex_name
from auditor.kit import LineError, Token, column_of, counted, did_you_mean, listed, offset_of, token_at

Fields = dict[str, Any]


def _spellings(field: str, **values: str) -> dict[str, Fields]:
    return {word: {field: value} for value, words in values.items() for word in (value.lower(), *words.split())}


TRAITS: dict[str, Fields] = {
    **_spellings("side", Axis=""),
    **_spellings("nation", German="ger", Soviet="russian sov", Rumanian="romanian", Hungarian="", Italian=""),
    **_spellings("nation", Finnish="finn"),
    **_spellings("service", SS="waffen waffen-ss", Guards="guard gd gds", Luftwaffe="lw", regular="ordinary heer"),
    **_spellings("type", infantry="inf rifle", armor="armour armored armoured arm panzer pz tank", cavalry="cav"),
    **_spellings("type", panzergrenadier="pzg pzgr pzgren panzer-grenadier grenadier motorized motorised"),
    **_spellings("type", mountain="mtn", paratroop="paratroops para parachute airborne", artillery="arty"),
    **_spellings("type", hq="headquarters", leader="", worker="workers"),
    **_spellings("size", corps="korps", army=""),
    **{word: {"battlegroup": True} for word in ("battlegroup", "battle-group", "bg", "remnant", "kampfgruppe")},
    **{word: {} for word in ("unit", "shock", "troops")},
}
TERRAINS = {
    **_spellings("terrain", clear="", mountain="mountains mtn", woods="wood forest forests", swamp="swamps marsh"),
    **_spellings("terrain", city="major minor", river="", edge="entry"),
}
KEYWORDS = (
    *("move", "retreats", "eliminated", "surrendered", "removed", "replaced", "replaces", "combine", "leaves"),
    *("barrage", "stuka", "doubled", "defender", "attacker", "battlegroup", "automatic", "impulse", "cities"),
    *("clear", "snow", "combat", "Soviet", "German", "turn", "through", "surrounded"),
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FACTORS = r"(?P<combat>\d{1,3}) *- *(?P<movement>\d{1,3})|(?P<which>[cm]f) *(?P<factor>\d{1,3})"
_TRAIT = re.compile(rf"{_FACTORS}|[^\s,;().]+", re.IGNORECASE)
_STEP = re.compile(r"(?P<hex>[a-z]+\d+)(?: *\((?P<note>[^()]*)\))?", re.IGNORECASE)
_TERM = re.compile(r"(?P<no>no +)?(?:in +)?(?:enemy +)?(?P<zoc>e?zoc)\b|[^\s,;]+", re.IGNORECASE)


def fault(token: Token, message: str, help: str = "") -> LineError:
    return LineError(message, column_of(token), width=len(token), help=help)


def _part(token: Token, match: re.Match[str], group: str | int = 0) -> Token:
    return token_at(token.type, match[group], offset_of(token) + match.start(group))


def _look_up(word: Token, known: dict[str, Fields], what: str, also: Iterable[str] = ()) -> Fields:
    if word.lower() not in known:
        raise fault(word, f"'{word}' is not {what}", did_you_mean(word, [*known, *also]))
    return known[word.lower()]


def numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", text)]


def side(word: str | None) -> Side | None:
    return None if word is None else "Axis" if word.lower().startswith(("axis", "ger")) else "Soviet"


def role(text: str | None) -> Role | None:
    text = (text or "").lower()
    return "attacker" if "attacker" in text else "defender" if "defender" in text else None


def tidy(name: str) -> str:
    return " ".join(name.split()).rstrip(".")


def turn(token: Token) -> int:
    """The number of the turn that `turn 20` or `Jul/Aug 1944` names."""
    number = numbers(token)[0]
    if token.type == "DATE":
        year = number if number > 99 else 1900 + number
        turns = {turn_of(year, _MONTHS.index(word[:3]) + 1) for word in re.findall("[a-z]+", token.lower())}
        if len(turns) > 1:
            raise fault(token, f"'{token}' is not a turn", "turns are Jan/Feb, Mar/Apr and so on")
        number = turns.pop()
    if not 1 <= number <= LAST_TURN:
        span = f"turn 1, {turn_name(1)}, to turn {LAST_TURN}, {turn_name(LAST_TURN)}"
        raise fault(token, f"'{token}' is outside the game, which runs from {span}")
    return number


def die(token: Token) -> int:
    face = numbers(token)[0]
    if not 1 <= face <= 6:
        raise fault(token, f"a die cannot show {face}", "give the face rolled, from 1 to 6")
    return face


def hex_of(token: Token) -> str:
    if name := hex_name(token):
        return name
    raise fault(token, f"'{token}' is not a hex", "rows run from A to Z and then AA, BB, CC")


def description(tokens: Iterable[Token]) -> Fields:
    """The fields of a `Description`, from words and factors in or out of brackets."""
    fields: Fields = {}
    for token in tokens:
        for match in _TRAIT.finditer(token):
            if match["combat"]:
                fields |= {"combat_factor": int(match["combat"]), "movement_factor": int(match["movement"])}
            elif match["which"]:
                fields["combat_factor" if match["which"].lower() == "cf" else "movement_factor"] = int(match["factor"])
            else:
                _add_trait(fields, _part(token, match))
    return fields


def _add_trait(fields: Fields, word: Token) -> None:
    for name, value in _look_up(word, TRAITS, "a known order, or a word that describes a unit", KEYWORDS).items():
        both: set[Any] = {fields.get(name, value), value}
        if name == "size" and len(both) > 1:
            value = "corps"  # a "German Army corps"
        elif len(both) > 1:
            # "Mountain infantry" and "panzer grenadier" each name one type.
            if not ("infantry" in both or both == {"armor", "panzergrenadier"}):
                raise fault(word, f"a unit cannot be both {listed(sorted(both))}")
            value = (both - {"infantry" if "infantry" in both else "armor"}).pop()
        fields[name] = value


def terms(note: Token) -> Fields:
    """The fields of a `Step`, from a note such as `woods, zoc`."""
    fields: Fields = {}
    for match in _TERM.finditer(note):
        word = _part(note, match)
        fields |= {"enemy_zoc": not match["no"]} if match["zoc"] else _look_up(word, TERRAINS, "a terrain or `zoc`")
    return fields


def path(tokens: Iterable[Token], *, from_start: bool = True, through: Token | None = None) -> Fields:
    """The fields of a `Journey`. The first of several hexes is where the unit starts, unless `to` led up to it."""
    steps = [
        {"hex": hex_of(_part(token, match, "hex")), **(terms(_part(token, match, "note")) if match["note"] else {})}
        for token in tokens
        for match in _STEP.finditer(token)
    ]
    origin = steps.pop(0)["hex"] if from_start and len(steps) > 1 else None
    if through:
        steps = _with_terrain(steps, through)
    return {"origin": origin, "steps": tuple(Step(**step) for step in steps)}


def _with_terrain(steps: list[Fields], through: Token) -> list[Fields]:
    parts = re.finditer(r"(?:^through|,|\band\b) *(?P<term>(?:(?!\band\b)[^,.])+)", through, re.IGNORECASE)
    given = [terms(_part(through, match, "term")) for match in parts if match["term"].strip()]
    if len(steps) <= 1 and given:
        steps = [{} for _ in range(len(given) - len(steps))] + steps
    if len(given) != len(steps) or not given:
        entered = counted(len(steps), "hex", "hexes")
        message = f"the path enters {entered}, but `through` gives {counted(len(given), 'term')}"
        raise fault(through, message, "give one term for each hex entered, and none for the start")
    return [step | term for step, term in zip(steps, given, strict=True)]
