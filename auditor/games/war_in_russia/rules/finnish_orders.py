"""Breaks a Finnish order into what it does to each hex, and judges that by one clause of house rule 8."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from auditor.games.war_in_russia.doubts import Topic
from auditor.games.war_in_russia.events import Move, Order, StaticAttack
from auditor.games.war_in_russia.maybe import Maybe, agreed, all_of, any_of
from auditor.games.war_in_russia.routes import LONGEST_WALK, STATIC, Plotted, Route
from auditor.games.war_in_russia.rules import GRID_HELP, accuse
from auditor.games.war_in_russia.rules.plotting import legal_plot, pointing
from auditor.games.war_in_russia.settings import FINLAND
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import Attack
from auditor.games.war_in_russia.units import Unit
from auditor.games.war_in_russia.words import Side
from auditor.kit import Check, Details, Finding, Hex, Located


class Act(NamedTuple):
    """One thing that an order does to one hex. None stands for a hex that could be any."""

    hexes: tuple[Hex | None, ...]  # those that it may be
    enters: bool
    attacks: Maybe
    slot: int = 0


class Deed(NamedTuple):
    """An order of a unit that is, or may be, Finnish."""

    order: Order
    unit: Unit
    versions: list[list[Act]]  # its acts under each grid
    is_sure: bool  # false if it rests on a position that is only expected
    unplaced: str  # the line that would say where it happens
    plotted: Plotted | None = None


Moment = Plotted | Attack | Move
_Test = Callable[[Act, Hex | None], Maybe]


def deed_of(moment: Moment, game: State, check: Check) -> Deed | None:
    if game.side is not Side.AXIS:
        return None
    unit = game.subject(moment) if isinstance(moment, Move) else moment.unit
    if unit.nation and not game.finland.is_finnish(unit):
        return None
    if not unit.nation and check.first_time("nation"):
        check.not_checked("an Axis unit whose nation is not given was not taken for Finnish")
    at = f"{unit.name}: at X,Y"
    if isinstance(moment, Move):
        act = Act((game.destination(moment),), enters=True, attacks=False)
        return Deed(moment, unit, [[act]], True, f"city {moment.destination} X,Y")
    if isinstance(moment, Plotted):
        plotted = moment.as_stated()
        versions = [list(_acts(plotted, route, game)) for route in plotted.routes]
        return Deed(plotted.order, unit, versions, plotted.start_is_sure, at, plotted)
    target, is_sure = moment.target, True
    hexes: tuple[Hex | None, ...] = (target.hex,)
    if target.hex is None and target.unit and target.unit.whereabouts:
        hexes, is_sure = target.unit.whereabouts, False
    elif target.hex is None and isinstance(moment.order, StaticAttack) and unit not in game.current.plots:
        hexes = _beside(unit.hex, game)
    line = f"city {target.name} X,Y" if target.town else f"{target.name}: at X,Y"
    return Deed(moment.order, unit, [[Act(hexes, enters=False, attacks=True)]], is_sure, line)


def _beside(hex: Hex | None, game: State) -> tuple[Hex | None, ...]:
    return (
        tuple({near for grid in game.chart.grids for near in grid.neighbours(hex) if min(near) >= 0})
        if hex
        else (None,)
    )


def _acts(plotted: Plotted, route: Route, game: State) -> Iterator[Act]:
    here, steps = plotted.start, {step.slot: step for step in route.steps}
    for slot, digit in enumerate(plotted.order.digits[:LONGEST_WALK]):
        if digit == STATIC:
            yield Act(_beside(here, game), enters=False, attacks=True, slot=slot)
        elif slot in steps:
            here = steps[slot].hex
            yield Act((here,), enters=True, attacks=_is_defended(here, game) if here else None, slot=slot)


def _is_defended(hex: Hex, game: State) -> Maybe:
    return any_of(all_of(unit.is_corps, unit.hex == hex or None) for unit in game.units.around(hex, 0, Side.SOVIET))


def _seems_finnish(unit: Unit, game: State) -> bool:
    finland = game.chart.region(game.terms[FINLAND])
    return "finn" in unit.name.lower() or (finland is not None and any(hex in finland for hex in unit.whereabouts))


class Clause(NamedTuple):
    """One restriction on the Finns, as it stands now."""

    binds: Maybe
    test: _Test
    say: Callable[[Act, Hex], str]  # what the unit does
    risk: str  # what it may be doing, where that is open
    help: str
    region: str = ""  # a region that it needs and the log lacks
    doubt: Located | None = None  # an unread line that may have lifted it
    is_local: bool = False  # whether few Axis orders would break it, so that any unit's nation is worth asking for


def judge(deed: Deed, clause: Clause, game: State, check: Check) -> Iterator[Finding]:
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
        doubt = clause.doubt or doubts.on(Topic.CAPTURE) or doubts.on(Topic.MAP) or game.current.doubt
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
    deed: Deed, clause: Clause, act: Act, broken: Maybe, answers: list[dict[Act, Maybe]], is_finnish: bool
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
            "the Soviets may have provoked the Finns",
            "if they have, add `Finland provoked`",
        )
    if None in act.hexes or not deed.is_sure or (len(act.hexes) > 1 and not deed.plotted):
        return (deed.unplaced, unit.sightings), "the log does not show where this happens", f"add `{deed.unplaced}`"
    if len(act.hexes) > 1:
        return (
            (unit, STATIC),
            "an S does not say which hex is attacked",
            f"write it as `{unit.name}: static attack X,Y`",
        )
    if any(True in answer.values() for answer in answers):
        return ("grid", unit), "that depends on the map's grid", GRID_HELP
    return act.hexes, f"the log does not show whether {act.hexes[0]} is defended", "say which Soviet corps is there"
