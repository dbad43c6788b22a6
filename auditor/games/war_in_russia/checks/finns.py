"""House rule 8: where the Finns may go, and what they may attack."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from auditor.core.engine import Check, Details
from auditor.core.findings import Finding
from auditor.core.hexes import Hex
from auditor.core.settings import Setting
from auditor.games.war_in_russia import settings
from auditor.games.war_in_russia.checks import GRID_HELP, accuse, house_rule, other_reading
from auditor.games.war_in_russia.checks.plotting import legal_plot, pointing
from auditor.games.war_in_russia.doubts import Topic
from auditor.games.war_in_russia.events import Move, Order, Position, StaticAttack
from auditor.games.war_in_russia.maybe import Maybe, agreed, all_of, any_of, negated
from auditor.games.war_in_russia.routes import LONGEST_WALK, STATIC, Plotted, Route
from auditor.games.war_in_russia.settings import FINLAND, PROVOCATION_LIFTS, SVIR, hex_at
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import Attack
from auditor.games.war_in_russia.units import Unit
from auditor.games.war_in_russia.words import Side

_MAP = "grid odd rows east\nelsewhere clear\nregion Finland 36,0..48,5\nregion South of Svir 43,7..60,20"
_PLACES = {
    "leningrad": ("Leningrad", settings.LENINGRAD),
    "supply hex": ("Leningrad's supply hex", settings.SUPPLY_HEX),
    "north city": ("the city north of Leningrad", settings.NORTH_CITY),
}

BARRED = Setting[tuple[str, ...]](
    "barred", tuple(_PLACES), "The places that Finns may not attack.", choices=tuple(_PLACES)
)
RELEASE_LIFTS = Setting("release_lifts_8a", True, "Whether this ban ends when the Germans take Leningrad.")
LENINGRAD = house_rule(
    "finnish-leningrad",
    8,
    "Finns may not attack Leningrad, its supply hex or the city north of it",
    """Static attacks, air missions and plots into a hex with a Soviet corps are all attacks. A Finnish unit is a
    Finnish corps or HQ, or any corps that holds a Finnish division. The ban ends when the Germans take Leningrad; a
    Soviet provocation does not end it.""",
    settings=[BARRED, RELEASE_LIFTS],
    given=f"{_MAP}\nII Finnish: Finnish corps; at 41,5\nXVIII Corps: German corps; at 42,6\nturn 10, Axis, clear",
    legal="XVIII Corps: static attack 41,6",
    illegal="II Finnish: static attack 41,6",
)
SVIR_LINE = house_rule(
    "finnish-svir",
    8,
    "Finns may not advance or attack south of the Svir until the Germans take Leningrad",
    "The log gives the area as `region South of Svir`. Every step of a plot counts, as do marches and air missions.",
    given=f"{_MAP}\nVI Finnish: Finnish corps; at 46,5\nturn 10, Axis, clear",
    legal="VI Finnish: plot 1",
    illegal="VI Finnish: plot 13",
)
LAST_ROW = Setting("finnish_last_row", 11, "The southernmost row that Finns may enter.")
BEFORE_RELEASE = Setting("before_release", True, "Whether the limit also holds before the Germans take Leningrad.")
ATTACKS_BEYOND = Setting("attacks_beyond", True, "Whether static and air attacks may reach past that row.")
ROW_LIMIT = house_rule(
    "finnish-row-limit",
    8,
    "Finns stay on or north of row 11",
    """Every step of a plot counts, before release as well as after it. Static and air attacks may reach further. A
    Finnish HQ beyond the row, or a corps that is stated there with no order to show how it came, needs a ruling.""",
    settings=[LAST_ROW, BEFORE_RELEASE, ATTACKS_BEYOND],
    given=f"{_MAP}\nAxis holds Leningrad\nII Finnish: Finnish corps; at 45,10\nturn 20, Axis, clear",
    legal="II Finnish: plot 36",
    illegal="II Finnish: plot 33",
)
OUTSIDE = house_rule(
    "finnish-outside-finland",
    8,
    "Finns attack only inside Finland until they are released or provoked",
    """The log gives the territory as `region Finland`. The Finns are provoked, from that line on, when the Soviets
    attack a Finnish unit by air or ground, or enter that region. Moving into Soviet land unopposed is no attack.""",
    given=f"{_MAP}\nVI Finnish: Finnish corps; at 46,5\n7th Army: Soviet army; at 47,6\nturn 10, Soviet, clear",
    legal="7th Army: static attack VI Finnish\nturn 11, Axis, clear\nVI Finnish: static attack 7th Army",
    illegal="turn 11, Axis, clear\nVI Finnish: static attack 7th Army",
)


class _Act(NamedTuple):
    """One thing that an order does to one hex. None stands for a hex that could be any."""

    hexes: tuple[Hex | None, ...]  # those that it may be
    enters: bool
    attacks: Maybe
    slot: int = 0


class _Deed(NamedTuple):
    """An order of a unit that is, or may be, Finnish."""

    order: Order
    unit: Unit
    versions: list[list[_Act]]  # its acts under each grid
    is_sure: bool  # false if it rests on a position that is only expected
    unplaced: str  # the line that would say where it happens
    plotted: Plotted | None = None


_Moment = Plotted | Attack | Move
_Test = Callable[[_Act, Hex | None], Maybe]


def _deed(moment: _Moment, game: State, check: Check) -> _Deed | None:
    if game.side is not Side.AXIS:
        return None
    unit = game.subject(moment) if isinstance(moment, Move) else moment.unit
    if unit.nation and not game.finland.is_finnish(unit):
        return None
    if not unit.nation and check.first_time("nation"):
        check.not_checked("an Axis unit whose nation is not given was not taken for Finnish")
    at = f"{unit.name}: at X,Y"
    if isinstance(moment, Move):
        act = _Act((game.destination(moment),), enters=True, attacks=False)
        return _Deed(moment, unit, [[act]], True, f"city {moment.destination} X,Y")
    if isinstance(moment, Plotted):
        versions = [list(_acts(moment, route, game)) for route in moment.routes]
        return _Deed(moment.order, unit, versions, moment.start_is_sure, at, moment)
    target, is_sure = moment.target, True
    hexes: tuple[Hex | None, ...] = (target.hex,)
    if target.hex is None and target.unit and target.unit.whereabouts:
        hexes, is_sure = target.unit.whereabouts, False
    elif target.hex is None and isinstance(moment.order, StaticAttack) and unit not in game.current.plots:
        hexes = _beside(unit.hex, game)
    line = f"city {target.name} X,Y" if target.town else f"{target.name}: at X,Y"
    return _Deed(moment.order, unit, [[_Act(hexes, enters=False, attacks=True)]], is_sure, line)


def _beside(hex: Hex | None, game: State) -> tuple[Hex | None, ...]:
    return (
        tuple({near for grid in game.chart.grids for near in grid.neighbours(hex) if min(near) >= 0})
        if hex
        else (None,)
    )


def _acts(plotted: Plotted, route: Route, game: State) -> Iterator[_Act]:
    here, steps = plotted.start, {step.slot: step for step in route.steps}
    for slot, digit in enumerate(plotted.order.digits[:LONGEST_WALK]):
        if digit == STATIC:
            yield _Act(_beside(here, game), enters=False, attacks=True, slot=slot)
        elif slot in steps:
            here = steps[slot].hex
            yield _Act((here,), enters=True, attacks=_is_defended(here, game) if here else None, slot=slot)


def _is_defended(hex: Hex, game: State) -> Maybe:
    return any_of(all_of(unit.is_corps, unit.hex == hex or None) for unit in game.units.around(hex, 0, Side.SOVIET))


def _seems_finnish(unit: Unit, game: State) -> bool:
    finland = game.chart.region(game.terms[FINLAND])
    return "finn" in unit.name.lower() or (finland is not None and any(hex in finland for hex in unit.whereabouts))


def _still_binds(lifted_by: tuple[str, ...], game: State) -> Maybe:
    """Whether no provocation has lifted a clause, given the settings under which one would."""
    return negated(game.finland.provoked) if game.terms[PROVOCATION_LIFTS] in lifted_by else True


class _Clause(NamedTuple):
    binds: Maybe
    test: _Test
    say: Callable[[_Act, Hex], str]  # what the unit does
    risk: str  # what it may be doing, where that is open
    help: str
    region: str = ""  # a region that it needs and the log lacks
    is_local: bool = False  # whether few Axis orders would break it, so that any unit's nation is worth asking for


def _judge(deed: _Deed, clause: _Clause, game: State, check: Check) -> Iterator[Finding]:
    unit, is_finnish = deed.unit, game.finland.is_finnish(deed.unit)
    is_suspect = is_finnish or _seems_finnish(unit, game)
    if clause.binds is False or not (is_suspect or clause.is_local):
        return
    answers = [{act: agreed(clause.test(act, hex) for hex in act.hexes) for act in acts} for acts in deed.versions]
    broken = agreed(any_of(answer.values()) for answer in answers)
    if broken is False or not (is_suspect or broken):
        return
    act = next(act for wanted in (True, None) for answer in answers for act in answer if answer[act] is wanted)
    if broken and deed.is_sure and clause.binds and is_finnish:
        details = Details(help=clause.help)
        if deed.plotted:
            legal = legal_plot(deed.plotted, game, stop_before=act.slot)
            details = pointing(deed.plotted, game, act.slot, "not open to the Finns", legal)
        doubts = game.doubts
        doubt = doubts.on(Topic.CAPTURE) or doubts.on(Topic.MAP) or game.current.doubt
        if check.rule is OUTSIDE:
            doubt = (
                doubt
                or doubts.on(Topic.REGION)
                or doubts.on(Topic.PROVOCATION)
                or doubts.on(Topic.ATTACK, Side.SOVIET)
                or doubts.on(Topic.PLOT, Side.SOVIET)
            )
        who = unit.name if unit.nation == "Finnish" else f"{unit.name}, which holds a Finnish division,"
        deeds = (
            clause.say(act, act.hexes[0])
            if len(act.hexes) == 1 and act.hexes[0]
            else clause.risk.replace("attack", "attacks")
        )
        yield accuse(check, deed.order, f"{who} {deeds}", unless=doubt, **details)
        return
    key, reason, help = _gap(deed, clause, act, broken, answers, is_finnish)
    if check.first_time(key):
        details = pointing(deed.plotted, game, act.slot, "") if deed.plotted else Details()
        details["help"] = help
        yield check.unverified(deed.order, f"{unit.name} may {clause.risk}, but {reason}", **details)


def _gap(
    deed: _Deed, clause: _Clause, act: _Act, broken: Maybe, answers: list[dict[_Act, Maybe]], is_finnish: bool
) -> tuple[Hashable, str, str]:
    """What the log lacks: a key to ask for it once, the reason, and the line to add."""
    unit = deed.unit
    if not is_finnish:
        return (
            unit,
            "the log does not say whether it is Finnish",
            f"add `{unit.name}: German` or `{unit.name}: Finnish`",
        )
    if clause.region:
        return "region", f"the log has no region {clause.region}", f"add `region {clause.region} X,Y..X,Y`"
    if broken and deed.is_sure:
        return (
            "provoked",
            "a Soviet plot may have provoked the Finns",
            "give its target, the corps's start and the `grid`",
        )
    if None in act.hexes or not deed.is_sure or (len(act.hexes) > 1 and not deed.plotted):
        return deed.unplaced, "the log does not show where this happens", f"add `{deed.unplaced}`"
    if len(act.hexes) > 1:
        return (
            (unit, STATIC),
            "an S does not say which hex is attacked",
            f"write it as `{unit.name}: static attack X,Y`",
        )
    if any(True in answer.values() for answer in answers):
        return ("grid", unit), "that depends on the map's grid", GRID_HELP
    return act.hexes, f"the log does not show whether {act.hexes[0]} is defended", "say which Soviet corps is there"


def _verb(act: _Act) -> str:
    return "attacks" if act.attacks else "advances to"


@LENINGRAD.on(Plotted, Attack)
def spare_leningrad(moment: _Moment, game: State, check: Check) -> Iterator[Finding]:
    if not (deed := _deed(moment, game, check)) or (check[RELEASE_LIFTS] and game.finland.released):
        return
    names = {hex_at(check[_PLACES[place][1]]): _PLACES[place][0] for place in check[BARRED]}

    def test(act: _Act, hex: Hex | None) -> Maybe:
        if hex is None or hex not in names:
            return hex and False
        return act.attacks or (False if game.field.holder(hex) is Side.AXIS else None)

    clause = _Clause(
        _still_binds(("every limit",), game),
        test,
        lambda _, hex: f"attacks {names[hex]} at {hex}",
        "attack Leningrad or a hex beside it",
        "leave it to a German unit",
        is_local=True,
    )
    yield from _judge(deed, clause, game, check)


@SVIR_LINE.on(Plotted, Attack, Move)
def stay_north_of_the_svir(moment: _Moment, game: State, check: Check) -> Iterator[Finding]:
    if not (deed := _deed(moment, game, check)) or game.finland.released:
        return
    south, finland = game.chart.region(check[SVIR]), game.chart.region(check[FINLAND])

    def test(act: _Act, hex: Hex | None) -> Maybe:
        if hex and south is None and finland is not None and hex in finland:
            return False
        return None if hex is None or south is None else hex in south

    lifted = other_reading(PROVOCATION_LIFTS, "svir too") if game.finland.provoked else ""
    clause = _Clause(
        _still_binds(("svir too", "every limit"), game),
        test,
        lambda act, hex: f"{_verb(act)} {hex}, south of the Svir, before the Germans have taken Leningrad",
        "attack or advance south of the Svir",
        f"stay north of the river; if Leningrad has fallen, add `Axis captures Leningrad`{lifted}",
        region="" if south else check[SVIR],
        is_local=south is not None,
    )
    yield from _judge(deed, clause, game, check)


@ROW_LIMIT.on(Plotted, Attack, Move)
def stay_north_of_the_row(moment: _Moment, game: State, check: Check) -> Iterator[Finding]:
    if not (deed := _deed(moment, game, check)) or not (check[BEFORE_RELEASE] or game.finland.released):
        return
    row = check[LAST_ROW]

    def test(act: _Act, hex: Hex | None) -> Maybe:
        return (act.enters or not check[ATTACKS_BEYOND]) and hex and hex.y > row

    clause = _Clause(
        _still_binds(("every limit",), game),
        test,
        lambda act, hex: f"{_verb(act)} {hex}, south of row {row}",
        f"attack or advance south of row {row}",
        f"stay on or north of row {row}",
    )
    for finding in _judge(deed, clause, game, check):
        check.first_time("beyond", deed.unit)
        is_query = deed.unit.is_hq and isinstance(moment, Move) and finding.verdict == "violation"
        yield (
            check.ruling(deed.order, finding.message, help="agree whether the limit binds HQs") if is_query else finding
        )


@ROW_LIMIT.on(Position)
def query_strays(fact: Position, game: State, check: Check) -> Iterator[Finding]:
    if fact.hex.y > check[LAST_ROW] and not fact.expected and game.finland.is_finnish(unit := game.subject(fact)):
        binds = (check[BEFORE_RELEASE] or game.finland.released) and _still_binds(("every limit",), game)
        if binds and check.first_time("beyond", unit):
            message = f"{unit.name} stands at {fact.hex}, south of row {check[LAST_ROW]} with no order to explain it"
            yield check.ruling(fact, message, help="move it back north, or agree that it was forced there")


@OUTSIDE.on(Plotted, Attack)
def attack_only_at_home(moment: _Moment, game: State, check: Check) -> Iterator[Finding]:
    if not (deed := _deed(moment, game, check)) or game.finland.released:
        return
    finland = game.chart.region(check[FINLAND])
    clause = _Clause(
        negated(game.finland.provoked),
        lambda act, hex: all_of(act.attacks, None if hex is None or finland is None else hex not in finland),
        lambda _, hex: f"attacks {hex}, outside Finland, while the Finns are neither released nor provoked",
        "attack outside Finland",
        "leave it out; if the Soviets have attacked Finns or entered Finland, add `Finland provoked`",
        region="" if finland else check[FINLAND],
    )
    yield from _judge(deed, clause, game, check)
