"""Turns a parsed line into drafts: events that lack only their place in the log."""

import re
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any, NamedTuple

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia import words
from auditor.games.war_in_russia.reader.dates import read_date
from auditor.games.war_in_russia.settings import GRIDS
from auditor.games.war_in_russia.words import OBSTACLES, SIDES, WEATHERS, Formation, Side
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

_TERMS = {spelling: terrain for terrain in (*OBSTACLES, "bridge") for spelling in (terrain, f"{terrain}s")}
_TERMS |= {"marsh": "swamp", **dict.fromkeys(("clear", "forest", "woods", "city"), "clear")}
_MODES = {"training": "training", "in training": "training", "tr": "training", "active": "active"}
# A name is free text, and would otherwise swallow a count or the next order unseen.
_RUN_ON = re.compile(
    r"(?:(?<=[a-z]{3})x\d+|\(x? ?\d+x?\)|\* ?\d+|\b\d+x|\btwice|\b\w+ times)$"
    r"|\b(?:x\d+ |special +supply|plot +\d|interdict|static +attack|attack +airfield|change +hq)",
    re.IGNORECASE,
)
_MISSIONS = {"INTERDICT": "interdict", "ATTACK_AIRFIELD": "airfield", "BOMB": "bomb", "AIR_SUPPLY": "supply"}


class Unclear(LineError):
    """The words are known, but do not say one thing. No other way of reading the line is tried."""


class Draft(NamedTuple):
    event: type[ev.Statement]
    column: int
    fields: dict[str, Any]


Drafts = list[Draft]
Amounts = list[tuple[int, Token | None]]  # so many of each kind


class UnitLine(NamedTuple):
    """`NAME, NAME: a; b`."""

    names: list[str]
    clauses: Drafts  # their columns count from the colon

    def drafts(self, colon: int) -> Drafts:
        """Each clause for each unit, given the colon's column."""
        if len(self.names) * len(self.clauses) > MOST_EVENTS_A_LINE:
            raise LineError(f"a line may say at most {MOST_EVENTS_A_LINE} things", colon, help="split it")
        return [
            Draft(event, colon + column, {**fields, "hq" if event is ev.AirMission else "unit": name})
            for name in self.names
            for event, column, fields in self.clauses
        ]


def _draft(event: type[ev.Statement], at: Token, /, **fields: Any) -> Drafts:
    return [Draft(event, column_of(at), fields)]


def _statement(event: type[ev.Statement], **readers: Callable[[Any], object]) -> Callable[..., Drafts]:
    """The method for a keyword that is followed by these fields, each with the function that reads it."""

    def method(_: object, keyword: Token, *parts: object) -> Drafts:
        fields = {name: read(part) for (name, read), part in zip(readers.items(), parts, strict=True)}
        return _draft(event, keyword, **fields)

    return method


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
        column = column_of(token) + stray.start()
        raise LineError(f"'{stray[0]}' is hardly part of a name", column, width=len(stray[0]), help=help)
    return " ".join(token.strip('"').split())


def _place(field: str, target: Token | Hex) -> dict[str, Any]:
    return {field: str(target), "hex": target} if isinstance(target, Hex) else {field: _name(target)}


def _way(field: str, target: Token | Hex) -> dict[str, Any]:
    direction = words.direction_named(str(target))
    return _place(field, target) | ({"direction": direction} if direction else {})


def _side(token: Token) -> Side:
    return SIDES[token.lower()]


def _grid(token: Token) -> Grid:
    return Grid(_one_of(token, GRIDS, "a grid", listed(GRIDS, "or")))


def _summed(amounts: Amounts, kind_of: Callable[[Token | None], str]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for number, token in amounts:
        kind = kind_of(token)
        if number:
            counts[kind] = counts.get(kind, 0) + number
    return counts


def _troops(amounts: Amounts) -> dict[str, int]:
    return _summed(amounts, lambda kind: str(words.troop_named(str(kind or ""))))


def _mode(token: Token | None) -> str:
    return _MODES[_one_of(token, _MODES, "an air group's mode", "training or active")] if token else "unstated"


def _products(amounts: Amounts | None) -> dict[str, int] | None:
    if amounts is None:
        return None
    return _summed(amounts, lambda kind: re.sub(r" ?\bfactor(?:y|ies)$", "", name_key(kind or "")) or words.UNTYPED)


def _formation(text: str, nation: str | None) -> Formation:
    if re.search("hq|headquarters|front|group|(?:panzer|pz) *army", text):
        return Formation.HQ
    if text.startswith("mot") and nation not in ("German", "Soviet"):
        return Formation.MOTORIZED
    return Formation.ARMOURED if re.match("armo|panzer|pz|tank|mech|mot", text) else Formation.INFANTRY


def declared(nationality: str | None, sort: str | None) -> dict[str, Any]:
    """The fields of a declaration."""
    fields: dict[str, Any] = {}
    if nationality:
        nation = words.nation_in(nationality)
        fields = {"nation": nation, "side": words.side_of(nation) if nation else Side.AXIS}
    return fields | ({"formation": _formation(sort.lower(), fields.get("nation"))} if sort else {})


@v_args(inline=True)
class _Statements(Transformer[Token, Any]):
    """A method for each rule of the grammar."""

    first_side = _statement(ev.FirstSide, side=_side)
    grid = _statement(ev.GridStated, grid=_grid)
    east_edge = _statement(ev.EastEdge, x=int)
    city = _statement(ev.City, name=_name, hex=Hex._make)
    region = _statement(ev.Region, name=_name, areas=tuple)
    elsewhere_clear = _statement(ev.ElsewhereClear)
    combat = _statement(ev.Combat)
    plots_carried_out = _statement(ev.PlotsCarriedOut)
    alias = _statement(ev.Alias, name=_name)
    stay = _statement(ev.Stay)
    save = _statement(ev.Save)
    report = _statement(ev.Report, city=_name, factories=_products)
    parent = _statement(ev.Parent, hq=_name)
    divisions = _statement(ev.Divisions, divisions=_troops)
    air_groups = _statement(ev.AirGroups, groups=lambda amounts: _summed(amounts, _mode))
    beyond_urals = _statement(ev.BeyondUrals)
    change_hq = _statement(ev.ChangeHq, hq=_name)
    rename = _statement(ev.Rename, name=_name)
    transfer = _statement(ev.Transfer, units=_troops, destination=_name)
    special_supply = _statement(ev.SpecialSupply)
    cannot_retreat = _statement(ev.CannotRetreat)
    waiver = _statement(ev.Waiver)
    cut_off = _statement(ev.CutOff)
    relieved = _statement(ev.Relieved)
    destroyed = _statement(ev.Destroyed)
    disbanded = _statement(ev.Disbanded)

    def hex(self, token: Token) -> Hex:
        x, y = map(int, token.strip("()").split(","))
        if max(x, y) > LAST_COORDINATE:
            raise _error(token, f"{x},{y} is off any map", f"columns and rows go up to {LAST_COORDINATE}")
        return Hex(x, y)

    def area(self, corner: Hex, opposite: Hex | None = None) -> ev.Area:
        return ev.Area.between(corner, opposite or corner)

    def areas(self, *areas: ev.Area) -> tuple[ev.Area, ...]:
        return areas

    def tally(self, *parts: Any) -> Amounts:
        return [(int(number), kind) for number, kind in zip(parts[::2], parts[1::2], strict=True)]

    def mod(self, keyword: Token, name: Token) -> Drafts:
        if "possum" not in name.lower() and (near := did_you_mean(name, ["Possum"])):
            raise _error(name, f"no mod is called '{name}'", near)
        return _draft(ev.Mod, keyword, name=str(name))

    def terrain(self, keyword: Token, areas: tuple[ev.Area, ...]) -> Drafts:
        return _draft(ev.Terrain, keyword, terrain=keyword.lower().rstrip("s :"), areas=areas)

    def bridge(self, keyword: Token, bank: Hex, river: Hex, far_bank: Hex) -> Drafts:
        if bank == far_bank or any(Grid.SQUARES.distance(end, river) != 1 for end in (bank, far_bank)):
            message = f"{bank} and {far_bank} are not two neighbours of {river}"
            raise _error(keyword, message, "put the river hex second")
        return _draft(ev.Bridge, keyword, hexes=(bank, river, far_bank))

    def holds(self, side: Token, *holdings: ev.Area | Token) -> Drafts:
        areas = tuple(holding for holding in holdings if isinstance(holding, ev.Area))
        cities = tuple(_name(holding) for holding in holdings if isinstance(holding, Token))
        return _draft(ev.Holds, side, side=_side(side), areas=areas, cities=cities)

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

    def factories(self, side: Token | None, keyword: Token, amounts: Amounts) -> Drafts:
        owner = {"side": _side(side)} if side else {}
        return _draft(ev.Factories, side or keyword, factories=_products(amounts), **owner)

    def capture(self, side: Token, city: Token, amounts: Amounts | None) -> Drafts:
        return _draft(ev.Capture, side, side=_side(side), city=_name(city), factories=_products(amounts))

    def provoked(self, keyword: Token) -> Drafts:
        return _draft(ev.Provoked, keyword, perhaps="perhaps" in keyword.lower())

    def unit_line(self, subjects: Token, *clauses: Drafts) -> UnitLine:
        names = [" ".join(name.strip('" ').split()) for name in subjects[:-1].split(",")]
        if not all(names):
            raise _error(subjects, "a unit's name is missing here", "write `NAME, NAME: ...`")
        colon = column_of(subjects) + len(subjects) - 1
        drafts = list(chain(*clauses))
        side = next((fields["side"] for _, _, fields in drafts if "side" in fields), None)
        for event, _, fields in drafts:
            if event is not ev.AirMission:
                fields["side"] = side
        return UnitLine(names, [Draft(event, column - colon, fields) for event, column, fields in drafts])

    def repeated(self, order: Drafts, times: Token | None) -> Drafts:
        if times and not 1 <= int(times[1:]) <= MOST_REPEATS:
            raise _error(times, f"an order may be given from 1 to {MOST_REPEATS} times")
        return order * int(times[1:]) if times else order

    def declaration(self, *tokens: Token) -> Drafts:
        said = {token.type: token for token in tokens}
        return _draft(ev.Declaration, tokens[0], **declared(said.get("NATION"), said.get("FORMATION")))

    def position(self, keyword: Token, hex: Hex) -> Drafts:
        return _draft(ev.Position, keyword, hex=hex, expected=keyword.type == "EXPECTED_AT")

    def term(self, control: Token | None, word: Token) -> ev.Term:
        terrain = _one_of(word, _TERMS, "a kind of terrain", "clear, forest, city, river, bridge, swamp or mountain")
        return ev.Term(_TERMS[terrain], control.lower().startswith("enemy") if control else None)

    def plot(self, digits: Token, through: Token | None = None, *terms: ev.Term) -> Drafts:
        slots = digits.upper()
        moves = len(slots) - slots.count("0") - slots.count("S")
        if through and len(terms) != moves:
            message = f"the plot has {counted(moves, 'move')}, but `through` gives {counted(len(terms), 'term')}"
            help = "give one term for each move; a pause or a static attack has none"
            raise Unclear(message, column_of(through), width=len(through), help=help)
        return _draft(ev.Plot, digits, digits=slots, through=terms or None)

    def move(self, keyword: Token, destination: Token | Hex) -> Drafts:
        by = next((verb for verb in ("march", "rail") if keyword.lower().startswith(verb)), "move")
        return _draft(ev.Move, keyword, by=by, **_way("destination", destination))

    def static_attack(self, keyword: Token, target: Token | Hex) -> Drafts:
        return _draft(ev.StaticAttack, keyword, **_way("target", target))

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
