"""House rule 2: special supply, and changes of HQ around it."""

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.events import ChangeHq, Order, Parent, SpecialSupply
from auditor.games.war_in_russia.facts import NAMES, PARENT, TROOPS
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.rules import other_reading
from auditor.kit import Breach, Check, Doubt, Query, Remarks, Setting, name_key

MULE = Setting(
    "mule",
    "any change after supply",
    "Which changes of HQ after special supply are banned.",
    choices=("any change after supply", "only change-supply-change"),
    answers=("all", "only a change back, after a change and the supply"),
)
HQ_CHANGE = HOUSE_RULES.rule(
    "wir/hq-change-after-supply",
    source="house rule 2",
    summary="a corps may change its HQ only before its special supply",
    explanation="The ban lasts for the rest of that turn, and follows the corps through a rename.",
    settings=[MULE],
)

FOLLOWS = Setting("supply_follows_divisions", True, "Whether a supplied division may not be supplied in another corps.")
SUPPLY_ONCE = HOUSE_RULES.rule(
    "wir/special-supply-once",
    source="house rule 2",
    summary=(
        "a unit gets special supply at most once a turn{supply_follows_divisions:|, though its divisions may have it"
        " again in another corps}"
    ),
    explanation="""
        A renamed corps is the same corps. A division that has been supplied may not be supplied again in the corps to
        which it is transferred; where the log does not show which divisions went, that is unverified.
    """,
    settings=[FOLLOWS],
)


def _line(order: Order, earlier: Order) -> str:
    is_same = (order.file, order.line) == (earlier.file, earlier.line)
    return "earlier in this line" if is_same else f"in line {earlier.line}"


@HQ_CHANGE.on(ChangeHq)
def judge_change(order: ChangeHq, game: State, check: Check) -> Remarks:
    unit = game.subject
    had = game.current.rations.get(unit)
    if had and had.supply and (had.changed_first or check[MULE] == MULE.default):
        message = f"{unit.name} changes its HQ after its special supply {_line(order, had.supply)}"
        help = "change the HQ first, or wait until next turn"
        help += "" if had.changed_first else other_reading(MULE, "only change-supply-change")
        yield Breach(order, message, help, rests_on=[NAMES.of(unit)])


@HQ_CHANGE.on(Parent)
def query_restated_parent(fact: Parent, game: State, check: Check) -> Remarks:
    unit = game.subject
    had = game.turn and game.turn.rations.get(unit)
    if had and had.supply and unit.parent not in (None, game.units.find(fact.hq, unit.side)):
        stated = f"{unit.name} is stated to be under {fact.hq}"
        message = f"{stated} after its special supply, with no order to change its HQ"
        yield Query(fact, message, "log `change hq to` where it happened", rests_on=[PARENT.of(unit)])


@SUPPLY_ONCE.on(SpecialSupply)
def judge_supply(order: SpecialSupply, game: State, check: Check) -> Remarks:
    unit = game.subject
    had = game.current.rations.get(unit)
    if had and had.supply:
        message = f"{unit.name} already had special supply {_line(order, had.supply)}"
        message += f", as {had.supply.unit}" if name_key(had.supply.unit) != name_key(unit.name) else ""
        yield Breach(order, message, "leave out this one", rests_on=[NAMES.of(unit)])
    elif had and had.fed_by and check[FOLLOWS] and any(had.maybe_fed.values()):
        source = f"{had.fed_by.unit} {_line(order, had.fed_by)}"
        message = f"{unit.name} holds a division that had special supply with {source}"
        help = "transfer the divisions first, and then supply both corps" + other_reading(FOLLOWS, False)
        which = None if any(had.surely_fed.values()) else Doubt("the log does not say which divisions went")
        yield Breach(order, message, help, rests_on=[NAMES.of(unit), TROOPS.of(unit), which])
