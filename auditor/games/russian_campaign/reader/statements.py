"""Parses one line. A heading, a fact or a unit's line becomes drafts, and an attack a tree for attacks.py."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import turn_name
from auditor.games.russian_campaign.geography import GRIDS, hex_name
from auditor.games.russian_campaign.reader import drafts, phrases
from auditor.games.russian_campaign.reader.drafts import Draft, Named, Parts, draft
from auditor.games.russian_campaign.reader.phrases import Fields, fault
from auditor.kit import GRAMMARS, LineError, LineParser, Token, Transformer, Tree, did_you_mean, listed, v_args

NO_STATEMENT = "this line is no heading, move, attack or other statement"
_LABELS = {
    **dict.fromkeys(("SUBJECT", "MOVER", "ATTACKER", "NAME"), "a name"),
    **dict.fromkeys(("HEX", "PATH", "TARGET"), "a hex"),
    **dict.fromkeys(("DIE", "LOOSE_DIE"), "'die' and a number"),
    **dict.fromkeys(("RATIO", "TOTALS"), "a ratio such as 3-1"),
    **dict.fromkeys(("NUMBER", "CITY_COUNT"), "a number"),
    **dict.fromkeys(("POINTS", "POINTS_FIRST"), "'replacement points'"),
    **dict.fromkeys(("RETREATS", "SIDE_RETREATS", "THEN_GOES"), "'retreats'"),
    "DATE": "a date such as Jul/Aug 1944",
    "TURN": "'turn' and a number",
    "IMPULSE": "'impulse 1' or 'impulse 2'",
    "WEATHER": "the weather",
    "SIDE": "a side",
    "TERRAIN": "a terrain",
    "PHASE": "'combat'",
    **dict.fromkeys(("WORD", "FACTOR"), "a description"),
    "NOTE": "a note in brackets",
    "CODE": "a result such as DR",
    "COLON": "':'",
    "COST": "'for' and a cost",
    "CAUSE": "'out of supply'",
    "CHOSEN_BY": "'by attacker'",
    "CALLED": "'also called'",
    "LOST": "'eliminated'",
    "LEAVES": "'leaves battlegroup'",
    "SUPPORT": "'barrage' or 'Stuka'",
    "RESULT_IS": "'result'",
    "TAKES": "'defender takes'",
    "UNDECIDED": "'TBD'",
    "AUTOMATIC": "'AV'",
    "_VERSUS": "'v'",
    "_ON": "'on'",
}
_WHERE_A_NAME_STANDS = re.compile(r"(?:(?<=battlegroup )|(?<=\bv ))\w+|\b\w+(?= v )", re.IGNORECASE)
_GROUNDS = {
    "sudden death": "sudden|objective",
    "resignation": "^(resign|concede)",
    "forfeit": "forfeit|cit(y|ies) minimum",
}


@v_args(inline=True)
class Statements(Transformer[Token, Any]):
    def heading(self, *children: Token) -> list[Draft]:
        parts = Parts(children)
        stated = {
            "stated_turn": _one(parts.all("TURN", "DATE"), phrases.turn, turn_name),
            "stated_impulse": _one(parts.all("IMPULSE"), lambda word: 2 if re.search("(?i)2|two|ii|sec", word) else 1),
            "side": _one(parts.all("SIDE"), phrases.side),
            "weather": _one(parts.all("WEATHER"), _weather),
        }
        found = [draft(events.Heading, parts.tokens[0], **stated)] if any(stated.values()) else []
        for die in parts.all("LOOSE_DIE"):
            purpose = next((word for word in ("weather", "Archangel") if word.lower() in die.lower()), None)
            found.append(draft(events.DieRoll, die, faces=(phrases.die(die),), dice=1, description=purpose))
        return found + [draft(events.CombatPhase, word) for word in parts.all("PHASE") if "combat" in word.lower()]

    def grid(self, words: Token) -> list[Draft]:
        name = phrases.tidy(words.lower().removeprefix("grid").replace(":", " ").rstrip(" .,;"))
        if name not in GRIDS:
            raise fault(words, f"'{name}' is not a grid", did_you_mean(name, GRIDS) or f"write {listed(GRIDS, 'or')}")
        return [draft(events.GridChoice, words, grid=name)]

    def terrain(self, word: Token, *hexes: Token) -> list[Draft]:
        terrain = phrases.TERRAINS[word.lower().strip(" :")]
        return [draft(events.Terrain, word, hexes=tuple(map(phrases.hex_of, hexes)), **terrain)]

    def city(self, word: Token, name: Token, place: Token) -> list[Draft]:
        fields = {"name": phrases.tidy(name), "hexes": (phrases.hex_of(place),), "major": "major" in word.lower()}
        return [draft(events.Terrain, word, terrain="city", **fields)]

    def entry_hexes(self, side: Token, _: Token, *hexes: Token) -> list[Draft]:
        return [draft(events.EntryHexes, side, side=phrases.side(side), hexes=tuple(map(phrases.hex_of, hexes)))]

    def points(self, side: Token | None, *words: Token) -> list[Draft]:
        points = phrases.numbers(words[-1])[0]
        return [draft(events.ReplacementPoints, words[0], side=phrases.side(side), points=points)]

    def city_count(self, *children: Token | None) -> list[Draft]:
        parts = _german(children)
        counts: dict[str, int] = {}
        for token in parts.all("CITY_COUNT"):
            kind = next((word for word in ("major", "minor") if word in token.lower()), "total")
            if kind in counts:
                raise fault(token, "this count is given twice", "write it as in `cities 11, 5 major`")
            counts |= zip((kind, "major"), phrases.numbers(token), strict=False)
        total, major = counts.get("total"), counts.get("major")
        if "minor" in counts and total is not None:
            major = max(total - counts["minor"], 0) if major is None else major
        elif "minor" in counts:
            if major is None:
                raise fault(parts.tokens[-1], "the major cities are missing", "write `cities 6 minor, 5 major`")
            total = counts["minor"] + major
        if total is not None and (major or 0) > total:
            help = f"count the major ones in the total, or write `cities {total} minor, {major} major`"
            raise fault(parts.tokens[-1], "there are more major cities than cities", help)
        return [draft(events.Cities, parts.tokens[0], total=total, major=major)]

    def city_list(self, *children: Token | None) -> list[Draft]:
        parts = _german(children)
        names: dict[str, bool] = {}
        for city in Parts(parts.all("NAME", "NOTE")).names():
            mark = (city.note or "").strip("( )").lower()
            if city.note and mark not in ("major", "minor"):
                raise fault(city.note, "a city is marked (major) or (minor)")
            if any(char.isdigit() for char in city.name) and not hex_name(city.name):
                raise fault(city.token, f"'{city.name}' is neither a city nor a count", "write `cities 11, 5 major`")
            names[city.name.rstrip("*")] = mark == "major" or city.name.endswith("*")
        major = tuple(name for name in names if names[name])
        return [draft(events.Cities, parts.tokens[0], names=tuple(names), major_names=major)]

    def claim(self, side: Token | None, words: Token) -> list[Draft]:
        grounds = next((name for name, signs in _GROUNDS.items() if re.search(signs, words.lower())), "other")
        return [draft(events.Claim, side or words, side=phrases.side(side), grounds=grounds)]

    def objectives(self, side: Token | None, words: Token) -> list[Draft]:
        return [draft(events.Objectives, words, side=phrases.side(side))]

    def variant(self, words: Token) -> list[Draft]:
        return [draft(events.Variant, words, name=phrases.tidy(re.sub(r"^\w+ *:?", "", words)))]

    def unit_line(self, units: Tree[Any], *statements: Tree[Any]) -> list[Draft]:
        subjects = Parts(units.children).names()
        _refuse_misspelt_heading(subjects[0].token)
        found = [described for subject in subjects for described in subject.described()]
        for statement in statements:
            parts = Parts(statement.children)
            if statement.data == "combination":
                found += _combination(parts, subjects)
                subjects = [Named(parts.tokens[1])]  # what follows is said of the new corps
            else:
                found += [item for subject in subjects for item in _said_of(subject.name, statement.data, parts)]
        return found

    def move_line(self, *children: Tree[Any]) -> list[Draft]:
        return [item for pair in zip(children[::2], children[1::2], strict=True) for item in self.unit_line(*pair)]


def _refuse_misspelt_heading(subject: Token) -> None:
    """`trun 11: Soviet` or `Sep/Okt 1943: Soviet` would otherwise describe a unit, and leave the date as it was."""
    word = re.match(r"([^\W\d]{3,}) +\d+\b", subject)
    if word and (near := did_you_mean(word[1], ("turn", "impulse"))):
        raise fault(subject, f"'{subject}' does not look like a unit", near)
    if re.fullmatch(r"[^\W\d]+[/-][^\W\d]+ +194[1-5]", subject):
        raise fault(subject, f"'{subject}' is neither a unit nor a date", "turns are Jan/Feb, Mar/Apr and so on")


def _said_of(unit: str, statement: str, parts: Parts) -> Iterator[Draft]:
    first = parts.tokens[0]
    match statement:
        case "description":
            yield draft(events.Description, first, unit=unit, **phrases.description(parts.tokens))
        case "placement":
            place = parts["HEX"]
            expected = "expected" in first.lower()
            yield draft(events.Position, first, unit=unit, hex=place and phrases.hex_of(place), expected=expected)
        case "move":
            verb = (parts["MOVE"] or "").lower()
            by = "rail" if "rail" in verb else "sea" if "sea" in verb or "sail" in verb else "land"
            yield draft(events.Move, first, unit=unit, by=by, **parts.path())
        case "retreat":
            yield draft(events.Retreat, first, unit=unit, **parts.path())
        case "loss":
            yield drafts.loss(unit, first, parts["CAUSE"])
        case "alias":
            yield draft(events.Alias, first, unit=unit, alias=phrases.tidy(parts.tokens[1]))
        case "remnant":
            yield from drafts.remnant(parts, parts["NAME"], unit, unit)
        case _:
            yield draft(events.Replacement, first, unit=unit, **_replacement(parts))


def _replacement(parts: Parts) -> Fields:
    host, cost = parts["NAME"], parts["COST"]
    fields: Fields = {"battlegroup": host and phrases.tidy(host), "cost": cost and phrases.numbers(cost)[0]}
    for place in parts.trees:
        token = Parts(place.children).tokens[-1]
        if token.type == "PATH" and (place.data == "entry" or hex_name(token.partition("(")[0])):
            step, *others = phrases.path([token], from_start=False)["steps"]
            if others:
                raise fault(token, "a replacement enters on one hex", "write its move after it: `; move A1-A2`")
            fields |= {"hex": step.hex, "terrain": step.terrain}
        else:
            fields["city" if place.data == "entry" else "battlegroup"] = phrases.tidy(token)
    return fields


def _combination(parts: Parts, subjects: list[Named]) -> list[Draft]:
    corps, place = Named(parts.tokens[1], parts["NOTE"]), parts["HEX"]
    fields = {"battlegroups": tuple(subject.name for subject in subjects), "hex": place and phrases.hex_of(place)}
    return [*corps.described(), draft(events.Combination, parts.tokens[0], unit=corps.name, **fields)]


def _german(children: tuple[Token | None, ...]) -> Parts:
    if children[0] and phrases.side(children[0]) == "Soviet":
        raise fault(children[0], "only the cities that Germany holds are counted", "write `cities 11, 5 major`")
    return Parts(children)


def _weather(words: str) -> str:
    text = words.lower()
    return "light mud" if re.search("light|lt", text) else next(w for w in ("clear", "mud", "snow") if w in text)


def _one(tokens: Iterable[Token], read: Callable[[Token], Any], show: Callable[[Any], str] = str) -> Any:
    """What these tokens state, on which they must agree."""
    value = None
    for token in tokens:
        if value not in (None, read(token)):
            raise fault(token, f"'{token}' does not agree with the rest of the line, which means {show(value)}")
        value = read(token)
    return value


_PARSER: LineParser[list[Draft] | Tree[Any]] = LineParser(
    GRAMMARS / "russian_campaign.lark", Statements(), _LABELS, vocabulary=phrases.KEYWORDS
)


def attempt(text: str) -> list[Draft] | Tree[Any] | None:
    """None for a line that is not in the notation. Working out why is slow, and is wasted on a mail's sentences."""
    try:
        return _PARSER.attempt(text)
    except LineError:
        return None


def parse(text: str) -> list[Draft] | Tree[Any]:
    """A list of every word that may start a line would help nobody, so that error names the kinds of line."""
    try:
        return _PARSER.parse(text)
    except LineError as error:
        if name := _hex_as_name(text):
            help = "rename it: a letter and a number, such as K1, always mean a hex"
            raise LineError(f"{name[0]} cannot name a unit", name.start() + 1, width=len(name[0]), help=help) from None
        if text[: error.column - 1].strip() or not error.message.startswith("expected"):
            raise
        shapes = "`Jul/Aug 1944, Soviet impulse 1`, `3Gd: move P14-P15` or `Q16: 3Gd v 39Pz, 2-1`"
        help = error.help or f"write it like {shapes}, or start a remark with #"
        raise LineError(NO_STATEMENT, error.column, width=error.width, help=help) from None


def _hex_as_name(text: str) -> re.Match[str] | None:
    """The first of the words like a hex that stand where only a unit's name can, if renaming them mends the line."""
    names = [word for word in _WHERE_A_NAME_STANDS.finditer(text[:500]) if hex_name(word[0])]
    for name in reversed(names):
        text = f"{text[: name.start()]}Unit{text[name.start() :]}"
    try:
        return names[0] if names and _PARSER.parse(text) else None
    except LineError:
        return None
