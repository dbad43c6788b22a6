"""That a player does not rewrite the record. The replay makes the claims that most of these are reported for."""

from auditor.games.war_in_russia import HOUSE_RULES, rule_ids
from auditor.games.war_in_russia.facts import CONTROL, POSITION
from auditor.games.war_in_russia.replay.objections.objection import Overruled
from auditor.games.war_in_russia.replay.routes import Plotted
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.turns import Advance
from auditor.games.war_in_russia.settings import MAP
from auditor.kit import Check, Query, Remarks

_SOURCE = "the record of the game"

FIXED = HOUSE_RULES.rule(
    rule_ids.FIXED,
    source=_SOURCE,
    summary="the map, and a unit's nation and kind, are fixed once they are stated",
    explanation="""
        A later change needs a ruling, which shows both values and what the change clears. So does an addition to a
        region, or to a map that says `elsewhere clear`. While the map is not complete, a new bridge or city needs one
        only if it decides a verdict. A line that goes against the map in your own pack is not applied.
    """,
)
HOUSE_RULES.rule(
    rule_ids.OWN_WORD,
    source=_SOURCE,
    summary="a side speaks for its own units, and tells of the enemy only what combat has done",
    explanation="""
        Retreats, losses and captures are told after `combat`. Only a unit's owner takes back his notice that it is cut
        off, and only a Soviet turn provokes the Finns. Any other such line needs a ruling if it decides a verdict, as
        does a `holds` line that takes an enemy river, swamp or mountain which no logged plot entered.
    """,
)
POSITIONS = HOUSE_RULES.rule(
    rule_ids.POSITIONS,
    source=_SOURCE,
    summary="a unit stands where its orders took it, and enters enemy ground only by a plot",
    explanation="""
        A `reached` that is not on the plot needs a ruling, as does an `at`, a march or a move through enemy ground. One
        last step onto clear, empty ground is let pass, once a turn and not after a plot. An `at` is taken for a move
        that was left out if two of these hold: it is of at most 5 hexes, it is over ground that the side is said to
        hold, and it comes in a later turn. Any other needs a ruling if it decides a verdict. A second plot after
        `combat` needs one too.
    """,
)
HOUSE_RULES.rule(
    rule_ids.STRENGTHS,
    source=_SOURCE,
    summary="divisions come and go by transfer, loss or reinforcement, and keep their nation",
    explanation="""
        After a combat phase a `has` line may show losses, or up to 2 new divisions, so long as it stands above the
        corps's plot. Air groups and factories are stated once a turn. Any other change needs a ruling if it decides a
        verdict, and a change of a division's nation always does.
    """,
)
HOUSE_RULES.rule(
    rule_ids.CALENDAR,
    source=_SOURCE,
    summary="both sides share a turn's date and weather, and no snow falls in {snowless_months:or}",
    explanation="""
        A heading that leaves out the date or the weather takes the other side's. One that differs needs a ruling, as
        does a date that goes backward. So does {frozen_weather:or} in {snowless_months:or}, by the turn's date
        or by counting weeks from the first turn that has one.
    """,
)
HOUSE_RULES.rule(
    rule_ids.NAMES,
    source=_SOURCE,
    summary="a unit is one unit, however its name is spelt",
    explanation="""
        Articles, ordinals, Roman numerals and the usual short forms make no difference, and `also called` gives a
        second name. Two names that may be one unit's or one city's are taken for two, and are asked about if that
        decides a verdict. Declare both, and they are two; if one has a hex, the other needs one too.
    """,
    only_doubts=True,
)


@FIXED.on(Overruled)
def keep_the_agreed_map(overruled: Overruled, game: State, check: Check) -> Remarks:
    message = f"this line {overruled.change}; it is not applied, as your pack says otherwise"
    yield Query(overruled.line, message, f"if the line is right, correct {MAP.key} in the pack")


@POSITIONS.on(Plotted)
def plot_once(plotted: Plotted, game: State, check: Check) -> Remarks:
    turn, unit = game.current, plotted.unit
    if turn.fought and unit in turn.plots and unit not in turn.waiting:
        message = f"{unit.name} plots again, after its plot of line {turn.plots[unit].order.line} has been run"
        yield Query(plotted.order, message, "give a corps one plot a turn, above `combat`")


@POSITIONS.on(Advance)
def advance_by_plots(advance: Advance, game: State, check: Check) -> Remarks:
    order, unit, hex = advance
    message = f"{unit.name} goes to {hex} through enemy ground, with no plot"
    help = f"plot the advance; if that ground had been taken before, add `{unit.side} holds X,Y..X,Y` above it"
    start = POSITION.of(unit) if unit.hex else None
    yield Query(order, message, help, rests_on=[CONTROL.of(unit.side), start])
