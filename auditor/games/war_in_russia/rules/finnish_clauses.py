"""Judges a Finnish order by one clause of house rule 8."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from auditor.games.war_in_russia.facts import CITIES, CONTROL, KIND, TROOPS
from auditor.games.war_in_russia.replay.field import NO_GRID
from auditor.games.war_in_russia.replay.finnish_orders import Act, Deed
from auditor.games.war_in_russia.replay.routes import STATIC
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.rules.plotting import legal_plot, pointing, replot
from auditor.games.war_in_russia.settings import FINLAND
from auditor.games.war_in_russia.words import Side
from auditor.kit import Breach, Check, Fact, Hex, Maybe, Missing, Pointer, Remarks, any_of, unanimous


class Clause(NamedTuple):
    """One restriction that binds the Finns now."""

    test: Callable[[Act, Hex | None], Maybe]
    say: Callable[[Act, Hex], str]  # what the unit does
    risk: str  # what it may be doing, where that is open
    help: str
    rests_on: Sequence[Fact]
    region: str = ""  # a region that it needs and the log lacks
    is_local: bool = False  # whether few Axis orders would break it, so that any unit's nation is worth asking for
    remark: type[Breach] = Breach


# The Germans may have taken Leningrad, and so released the Finns, unless these are sure.
NO_RELEASE = (CONTROL.of(Side.AXIS), CITIES)


def judge(deed: Deed, clause: Clause, game: State, check: Check) -> Remarks:
    unit, is_finnish = deed.unit, game.finland.is_finnish(deed.unit)
    if not unit.nation:
        check.not_checked("an Axis unit whose nation is not given was not taken for Finnish")
    is_suspect = is_finnish or _seems_finnish(unit, game)
    if not (is_suspect or clause.is_local):
        return
    answers = [{act: unanimous(clause.test(act, hex) for hex in act.hexes) for act in acts} for acts in deed.versions]
    broken = unanimous(any_of(answer.values()) for answer in answers)
    if broken is False or not (is_suspect or broken):
        return
    act = next(act for wanted in (True, None) for answer in answers for act in answer if answer[act] is wanted)
    if broken and is_finnish:
        yield _breach(deed, clause, act, game)
    else:
        key, reason, help = _gap(deed, clause, act, answers, is_finnish)
        pointer = pointing(deed.plotted, game, act.slot, "") if deed.plotted else Pointer()
        yield Missing(deed.order, f"{unit.name} may {clause.risk}, but {reason}", help, once=key, **pointer)


def _seems_finnish(unit: Unit, game: State) -> bool:
    finland = game.chart.region(game.terms[FINLAND])
    return "finn" in unit.name.lower() or (finland is not None and any(hex in finland for hex in unit.whereabouts))


def _breach(deed: Deed, clause: Clause, act: Act, game: State) -> Breach:
    unit, help, pointer = deed.unit, clause.help, Pointer()
    if deed.plotted:
        legal = legal_plot(deed.plotted, game, stop_before=act.slot)
        help, pointer = replot(legal), pointing(deed.plotted, game, act.slot, "not open to the Finns", legal)
    who, rests_on = unit.name, [*deed.rests_on, *clause.rests_on, KIND.of(unit)]
    if unit.nation != "Finnish":
        who, rests_on = f"{unit.name}, which holds a Finnish division,", [*rests_on, TROOPS.of(unit)]
    hex = act.hexes[0] if len(act.hexes) == 1 else None
    does = clause.say(act, hex) if hex else clause.risk.replace("attack", "attacks")
    return clause.remark(deed.order, f"{who} {does}", help, rests_on=rests_on, **pointer)


def _gap(
    deed: Deed, clause: Clause, act: Act, answers: list[dict[Act, Maybe]], is_finnish: bool
) -> tuple[Hashable, str, str]:
    """What the log lacks: a key to ask for it once, the reason, and the line to add."""
    unit = deed.unit
    if not is_finnish:
        help = f"add `{unit.name}: German` or `{unit.name}: Finnish`"
        return unit, "the log does not say whether it is Finnish", help
    if clause.region:
        return "region", f"the log has no region {clause.region}", f"add `region {clause.region} X,Y..X,Y`"
    if None in act.hexes or (deed.plotted.start_doubt if deed.plotted else len(act.hexes) > 1):
        return (deed.unplaced, unit.sightings), "the log does not show where this happens", f"add `{deed.unplaced}`"
    if len(act.hexes) > 1:
        help = f"write it as `{unit.name}: static attack X,Y`"
        return (unit, STATIC), "an S does not say which hex is attacked", help
    if any(True in answer.values() for answer in answers):
        return ("grid", unit), NO_GRID.reason, NO_GRID.help
    return act.hexes, f"the log does not show whether {act.hexes[0]} is defended", "say which Soviet corps is there"
