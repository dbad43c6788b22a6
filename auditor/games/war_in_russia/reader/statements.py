"""Turns a parsed line into drafts: events that lack only their place in the log."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia import words
from auditor.games.war_in_russia.reader.dates import read_date
from auditor.games.war_in_russia.words import SIDES, WEATHERS, Formation, Side
from auditor.kit import (
    GRAMMARS,
    Grid,
    Hex,
    LineError,
    LineParser,
    Token,
    Transformer,
    column_of,
    counted,
    did_you_mean,
    listed,
    name_key,
    v_args,
)

LAST_COORDINATE = 999
MOST_REPEATS = 99
MOST_EVENTS_A_LINE = 1000

_GRIDS = {
    "odd rows east": Grid.ODD_ROWS_EAST,
    "even rows east": Grid.EVEN_ROWS_EAST,
    "squares": Grid.SQUARES,
}
_TERMS = (
    dict.fromkeys(("clear", "forest", "woods", "city"), "clear")
    | {
        spelling: terrain
        for terrain in ("river", "bridge", "swamp", "mountain")
        for spelling in (terrain, terrain + "s")
    }
    | {"marsh": "swamp"}
)
_MODES = {"training": "training", "in training": "training", "tr": "training", "active": "active"}
# A name is free text, and would otherwise swallow a count or the next order unseen.
_RUN_ON = re.compile(
    r"(?:(?<=[a-z]{3})x\d+|\(x? ?\d+x?\)|\* ?\d+|\b\d+x|\btwice|\b\w+ times)$"
    r"|\b(?:x\d+ |special +supply|plot +\d|interdict|static +attack|attack +airfield|change +hq)",
    re.IGNORECASE,
)
_MISSIONS = {"INTERDICT": "interdict", "ATTACK_AIRFIELD": "airfield", "BOMB": "bomb", "AIR_SUPPLY": "supply"}


class Draft(NamedTuple):
    event: type[ev.Statement]
    column: int
    fields: dict[str, Any]


class Amount(NamedTuple):
    number: int
    kind: Token | None


Drafts = list[Draft]


class UnitLine(NamedTuple):
    """`NAME, NAME: a; b`."""

    names: list[str]
    clauses: Drafts  # their columns count from the colon

    def drafts(self, colon: int) -> Drafts:
        """Each clause for each unit, given the colon's column."""
        if len(self.names) * len(self.clauses) > MOST_EVENTS_A_LINE:
            raise LineError(f"a line may say at most {MOST_EVENTS_A_LINE} things", colon, help="split it")
        side = None
        for event, _, fields in self.clauses:
            side = side or (fields.get("side") if event is ev.Declaration else None)
        return [
            Draft(
                event,
                colon + column,
                fields | ({"hq": name} if event is ev.AirMission else {"unit": name, "side": side}),
            )
            for name in self.names
            for event, column, fields in self.clauses
        ]


def _draft(event: type[ev.Statement], at: Token, /, **fields: Any) -> Drafts:
    return [Draft(event, column_of(at), fields)]


def _bare(event: type[ev.Statement]) -> Callable[[Any, Token], Drafts]:
    return lambda _, keyword: _draft(event, keyword)


def _error(token: Token, message: str, help: str = "") -> LineError:
    return LineError(message, column_of(token), width=len(token), help=help)


def _one_of(token: Token, known: Iterable[str], what: str, choices: str) -> str:
    if (key := name_key(token)) not in known:
        raise _error(token, f"expected {what}, but found '{token}'", did_you_mean(key, known) or f"write {choices}")
    return key


def _name(token: Token) -> str:
    if "," in token or not re.search(r"[^\W\d]|^\d+$", token):
        raise _error(token, f"expected one name or one hex, but found '{token}'", "a hex is written as 22,31")
    if stray := _RUN_ON.search(token):
        help = "write a count as ` x3`, and put `;` between two orders"
        raise LineError(
            f"'{stray[0]}' is hardly part of a name",
            column_of(token) + stray.start(),
            width=len(stray[0]),
            help=help,
        )
    return " ".join(token.strip('"').split())


def _place(field: str, target: Token | Hex) -> dict[str, Any]:
    return {field: str(target), "hex": target} if isinstance(target, Hex) else {field: _name(target)}


def _summed(amounts: list[Amount], kind_of: Callable[[Token | None], str]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for number, token in amounts:
        kind = kind_of(token)
        if number:
            counts[kind] = counts.get(kind, 0) + number
    return counts


def _troop(token: Token | None) -> str:
    return str(words.troop_named(str(token or "")))


def _mode(token: Token | None) -> str:
    return _MODES[_one_of(token, _MODES, "an air group's mode", "training or active")] if token else "unstated"


def _product(token: Token | None) -> str:
    return re.sub(r" ?\bfactor(?:y|ies)$", "", name_key(token or "")) or words.UNTYPED


def _formation(text: str, nation: str | None) -> Formation:
    if re.search("hq|headquarters|front|group|(?:panzer|pz) *army", text):
        return Formation.HQ
    if text.startswith("mot") and nation not in ("German", "Soviet"):
        return Formation.MOTORIZED
    return Formation.ARMOURED if re.match("armo|panzer|pz|tank|mech|mot", text) else Formation.INFANTRY


@v_args(inline=True)
class _Statements(Transformer[Token, Any]):
    """A method for each rule of the grammar."""

    elsewhere_clear = _bare(ev.ElsewhereClear)
    combat = _bare(ev.Combat)
    save = _bare(ev.Save)
    beyond_urals = _bare(ev.BeyondUrals)
    special_supply = _bare(ev.SpecialSupply)
    cannot_retreat = _bare(ev.CannotRetreat)
    waiver = _bare(ev.Waiver)
    cut_off = _bare(ev.CutOff)
    relieved = _bare(ev.Relieved)
    destroyed = _bare(ev.Destroyed)
    disbanded = _bare(ev.Disbanded)

    def hex(self, token: Token) -> Hex:
        x, y = map(int, token.strip("()").split(","))
        if max(x, y) > LAST_COORDINATE:
            raise _error(token, f"{x},{y} is off any map", f"columns and rows go up to {LAST_COORDINATE}")
        return Hex(x, y)

    def area(self, corner: Hex, opposite: Hex | None = None) -> ev.Area:
        return ev.Area.between(corner, opposite or corner)

    def areas(self, *areas: ev.Area) -> tuple[ev.Area, ...]:
        return areas

    def amount(self, number: Token, kind: Token | None) -> Amount:
        return Amount(int(number), kind)

    def tally(self, *amounts: Amount | Token) -> list[Amount]:
        return [amount for amount in amounts if isinstance(amount, Amount)]

    def mod(self, keyword: Token, name: Token) -> Drafts:
        if "possum" not in name.lower() and (near := did_you_mean(name, ["Possum"])):
            raise _error(name, f"no mod is called '{name}'", near)
        return _draft(ev.Mod, keyword, name=str(name))

    def first_side(self, keyword: Token, side: Token) -> Drafts:
        return _draft(ev.FirstSide, keyword, side=SIDES[side.lower()])

    def grid(self, keyword: Token, name: Token) -> Drafts:
        return _draft(ev.GridStated, keyword, grid=_GRIDS[_one_of(name, _GRIDS, "a grid", listed(_GRIDS, "or"))])

    def east_edge(self, keyword: Token, column: Token) -> Drafts:
        return _draft(ev.EastEdge, keyword, x=int(column))

    def terrain(self, keyword: Token, areas: tuple[ev.Area, ...]) -> Drafts:
        return _draft(ev.Terrain, keyword, terrain=keyword.lower().rstrip("s :"), areas=areas)

    def bridge(self, keyword: Token, bank: Hex, river: Hex, far_bank: Hex) -> Drafts:
        if bank == far_bank or any(Grid.SQUARES.distance(end, river) != 1 for end in (bank, far_bank)):
            raise _error(
                keyword, f"{bank} and {far_bank} are not two neighbours of {river}", "put the river hex second"
            )
        return _draft(ev.Bridge, keyword, hexes=(bank, river, far_bank))

    def city(self, keyword: Token, name: Token, hex: Hex) -> Drafts:
        return _draft(ev.City, keyword, name=_name(name), hex=hex)

    def region(self, keyword: Token, name: Token, areas: tuple[ev.Area, ...]) -> Drafts:
        return _draft(ev.Region, keyword, name=_name(name), areas=areas)

    def holds(self, side: Token, *holdings: ev.Area | Token) -> Drafts:
        areas = tuple(holding for holding in holdings if isinstance(holding, ev.Area))
        cities = tuple(_name(holding) for holding in holdings if isinstance(holding, Token))
        return _draft(ev.Holds, side, side=SIDES[side.lower()], areas=areas, cities=cities)

    def turn(self, keyword: Token, number: Token, *details: Token) -> Drafts:
        fields: dict[str, Any] = {"round": int(number)}
        for token in details:
            field, value = _turn_detail(token)
            if fields.setdefault(field, value) != value:
                raise _error(token, f"a turn has one {'side' if field == 'player' else field}, and this is a second")
        if "player" not in fields:
            raise _error(number, "the turn does not say whose it is", f"write `turn {number}, Axis` or `..., Soviet`")
        return _draft(ev.Turn, keyword, **fields)

    def send(self, keyword: Token, unit: Token, destination: Token, times: Token | None) -> Drafts:
        fields = {"unit": _name(unit), "nation": words.nation_in(unit), "destination": _name(destination)}
        return self.repeated(_draft(ev.Send, keyword, **fields), times)

    def factories(self, side: Token | None, keyword: Token, amounts: list[Amount]) -> Drafts:
        owner = {"side": SIDES[side.lower()]} if side else {}
        return _draft(ev.Factories, side or keyword, factories=_summed(amounts, _product), **owner)

    def capture(self, side: Token, city: Token, amounts: list[Amount] | None) -> Drafts:
        factories = None if amounts is None else _summed(amounts, _product)
        return _draft(ev.Capture, side, side=SIDES[side.lower()], city=_name(city), factories=factories)

    def report(self, keyword: Token, city: Token, amounts: list[Amount] | None) -> Drafts:
        factories = None if amounts is None else _summed(amounts, _product)
        return _draft(ev.Report, keyword, city=_name(city), factories=factories)

    def provoked(self, keyword: Token) -> Drafts:
        return _draft(ev.Provoked, keyword, perhaps="perhaps" in keyword.lower())

    def unit_line(self, subjects: Token, *clauses: Drafts) -> UnitLine:
        names = [" ".join(name.strip('" ').split()) for name in subjects[:-1].split(",")]
        if not all(names):
            raise _error(subjects, "a unit's name is missing here", "write `NAME, NAME: ...`")
        colon = column_of(subjects) + len(subjects) - 1
        return UnitLine(
            names, [Draft(event, column - colon, fields) for drafts in clauses for event, column, fields in drafts]
        )

    def repeated(self, order: Drafts, times: Token | None) -> Drafts:
        if times and not 1 <= int(times[1:]) <= MOST_REPEATS:
            raise _error(times, f"an order may be given from 1 to {MOST_REPEATS} times")
        return order * int(times[1:]) if times else order

    def declaration(self, *tokens: Token) -> Drafts:
        fields: dict[str, Any] = {}
        if tokens[0].type == "NATION":
            nation = words.nation_in(tokens[0])
            fields = {"nation": nation, "side": words.side_of(nation) if nation else Side.AXIS}
        if tokens[-1].type == "FORMATION":
            fields["formation"] = _formation(tokens[-1].lower(), fields.get("nation"))
        return _draft(ev.Declaration, tokens[0], **fields)

    def position(self, keyword: Token, hex: Hex) -> Drafts:
        return _draft(ev.Position, keyword, hex=hex)

    def expected_position(self, keyword: Token, hex: Hex) -> Drafts:
        return _draft(ev.Position, keyword, hex=hex, expected=True)

    def parent(self, keyword: Token, hq: Token) -> Drafts:
        return _draft(ev.Parent, keyword, hq=_name(hq))

    def divisions(self, keyword: Token, amounts: list[Amount]) -> Drafts:
        return _draft(ev.Divisions, keyword, divisions=_summed(amounts, _troop))

    def air_groups(self, keyword: Token, amounts: list[Amount]) -> Drafts:
        return _draft(ev.AirGroups, keyword, groups=_summed(amounts, _mode))

    def change_hq(self, keyword: Token, hq: Token) -> Drafts:
        return _draft(ev.ChangeHq, keyword, hq=_name(hq))

    def term(self, control: Token | None, word: Token) -> ev.Term:
        terrain = _one_of(word, _TERMS, "a kind of terrain", "clear, forest, city, river, bridge, swamp or mountain")
        return ev.Term(_TERMS[terrain], control.lower().startswith("enemy") if control else None)

    def through(self, keyword: Token, *terms: ev.Term) -> tuple[Token, tuple[ev.Term, ...]]:
        return keyword, terms

    def plot(self, digits: Token, through: tuple[Token, tuple[ev.Term, ...]] | None) -> Drafts:
        slots = digits.upper()
        moves = len(slots) - slots.count("0") - slots.count("S")
        if through and len(through[1]) != moves:
            message = f"the plot has {counted(moves, 'move')}, but `through` gives {counted(len(through[1]), 'term')}"
            raise _error(through[0], message, "give one term for each move; a pause or a static attack has none")
        return _draft(ev.Plot, digits, digits=slots, through=through and through[1])

    def move(self, keyword: Token, destination: Token | Hex) -> Drafts:
        by = next((verb for verb in ("march", "rail") if keyword.lower().startswith(verb)), "move")
        return _draft(ev.Move, keyword, by=by, **_place("destination", destination))

    def static_attack(self, keyword: Token, target: Token | Hex) -> Drafts:
        return _draft(ev.StaticAttack, keyword, **_place("target", target))

    def rename(self, keyword: Token, name: Token) -> Drafts:
        return _draft(ev.Rename, keyword, name=_name(name))

    def transfer(self, keyword: Token, amounts: list[Amount], destination: Token) -> Drafts:
        return _draft(ev.Transfer, keyword, units=_summed(amounts, _troop), destination=_name(destination))

    def air_mission(self, keyword: Token, target: Token | Hex) -> Drafts:
        return _draft(ev.AirMission, keyword, mission=_MISSIONS[keyword.type], **_place("target", target))

    def reached(self, keyword: Token, destination: Token | Hex) -> Drafts:
        return _draft(ev.Reached, keyword, **_place("destination", destination))


def _turn_detail(token: Token) -> tuple[str, object]:
    if token.type == "DATE":
        try:
            return "date", read_date(token)
        except ValueError as error:
            raise _error(token, str(error), "write it as 20 July 1941") from None
    word = _one_of(token, [*SIDES, *WEATHERS], "a side, a date or the weather", "`turn 5, Axis, 20 July 1941, clear`")
    return ("player", SIDES[word].value) if word in SIDES else ("weather", word)


_LABELS = {
    "SUBJECTS": "a unit's name and a colon",
    "NAME": "a name",
    "SENT": "the unit that is sent",
    "PLACE": "a place's name",
    "KIND": "a kind",
    "WORD": "a word",
    "HEX": "a hex such as 22,31",
    "DIGITS": "a plot such as 06666",
    "TIMES": "a count such as x3",
    "DATE": "a date such as 20 July 1941",
    "NUMBER": "a number",
    "TERRAIN": "a kind of terrain",
    "SIDE": "a side",
    "NATION": "a nation",
    "FORMATION": "a kind of corps or hq",
    "CONTROL": "'enemy', 'friendly'",
    "CHANGE_HQ": "'change hq to'",
    "PROVOKED": "'Finland provoked'",
    "RENAME": "'rename to'",
    "CUT_OFF": "'reported cut off'",
    "_RAIL": "'rail bridge'",
    "_AND": "','",
    "_COMMA": "','",
    "_BREAK": "','",
    "_PART_DATE": "a date such as 20 July 1941",
    "_SEMICOLON": "';'",
    "_DOTS": "'..'",
    "_QUOTE": "a quotation mark",
}
_VOCABULARY = (*words.NATIONS, *Side, *Formation, "river", "swamp", "mountain", "rail", "march to", "rail to")

PARSER: LineParser[Drafts | UnitLine] = LineParser(
    GRAMMARS / "war_in_russia.lark", _Statements(), _LABELS, vocabulary=_VOCABULARY
)
