"""The rules of Skirmish."""

from pathlib import Path

from auditor.kit import Breach, Check, Remarks, Rulebook, Setting
from skirmish.events import March
from skirmish.replay import POSITIONS, Road

RULES = Rulebook(Path(__file__).with_name("rules") / "skirmish.toml")

MILES = Setting("miles", 2, "How far a unit may march.")
RANGE = RULES.rule(
    "skirmish/range",
    source="rule 1",
    summary="a unit marches no farther than {miles:a mile|# miles}",
    explanation="It may march either way along the road.",
    settings=[MILES],
)
ONE_MARCH = RULES.rule(
    "skirmish/one-march",
    source="rule 2",
    summary="a unit marches once a turn",
    explanation="Two short marches do not add up to one.",
)
RULES.rule(
    "skirmish/record",
    source="rule 3",
    summary="a unit stands where its marches took it",
    explanation="A line that puts it elsewhere needs a ruling, if that decides a verdict.",
)


@RANGE.on(March, needs=[POSITIONS])
def keep_within_range(march: March, road: Road, check: Check) -> Remarks:
    miles = abs(march.milestone - road.milestones.get(march.unit, march.milestone))
    if miles > check[MILES]:
        message = f"{march.unit} marches {miles} miles; the limit is {check[MILES]}"
        yield Breach(march, message, help="stop sooner", rests_on=[POSITIONS.of(march.unit)])
    else:
        yield Breach(march, f"{march.unit} may have marched too far", cleared_by=POSITIONS.of(march.unit))


@ONE_MARCH.on(March)
def march_once(march: March, road: Road, check: Check) -> Remarks:
    if march.unit in road.marched:
        yield Breach(march, f"{march.unit} marches a second time this turn", help="give it one order")
