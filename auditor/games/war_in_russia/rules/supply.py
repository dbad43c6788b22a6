"""House rule 2: special supply, and changes of HQ around it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.doubts import Topic
from auditor.games.war_in_russia.events import ChangeHq, Order, Parent, SpecialSupply
from auditor.games.war_in_russia.rules import accuse, other_reading
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import Transferred, TurnEnd
from auditor.games.war_in_russia.units import Unit
from auditor.games.war_in_russia.words import is_division
from auditor.kit import Check, Finding, Setting, name_key

MULE = Setting(
    "mule",
    "any change after supply",
    "Which changes of HQ after special supply are banned.",
    choices=("any change after supply", "only change-supply-change"),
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
    summary="a unit gets special supply at most once a turn",
    explanation="""
        A renamed corps is the same corps. A division that has been supplied may not be supplied again in the corps to
        which it is transferred; where the log does not show which divisions went, that is unverified.
    """,
    settings=[FOLLOWS],
)


@dataclass
class _Rations:
    """What one unit has had this turn."""

    supply: SpecialSupply | None = None
    changed_first: bool = False
    surely_fed: Counter[str] = field(default_factory=Counter)  # divisions that were supplied elsewhere, by kind
    maybe_fed: Counter[str] = field(default_factory=Counter)
    joined_hungry: Counter[str] = field(default_factory=Counter)  # those that came after its own supply
    fed_by: SpecialSupply | None = None


def _ledger() -> defaultdict[Unit, _Rations]:
    return defaultdict(_Rations)


def _line(order: Order, earlier: Order) -> str:
    return (
        "earlier in this line"
        if (order.file, order.line) == (earlier.file, earlier.line)
        else f"in line {earlier.line}"
    )


@HQ_CHANGE.on(TurnEnd)
@SUPPLY_ONCE.on(TurnEnd)
def start_afresh(end: TurnEnd, game: State, check: Check) -> Iterator[Finding]:
    check.notes(_ledger).clear()
    yield from ()


@HQ_CHANGE.on(SpecialSupply, ChangeHq)
def judge_change(order: SpecialSupply | ChangeHq, game: State, check: Check) -> Iterator[Finding]:
    unit = game.subject(order)
    had = check.notes(_ledger)[unit]
    if isinstance(order, SpecialSupply):
        had.supply = had.supply or order
    elif had.supply is None:
        had.changed_first = True
    elif had.changed_first or check[MULE] == MULE.default:
        message = f"{unit.name} changes its HQ after its special supply {_line(order, had.supply)}"
        help = "change the HQ first, or wait until next turn"
        help += "" if had.changed_first else other_reading(MULE, "only change-supply-change")
        yield accuse(check, order, message, unless=game.doubts.on(Topic.FATE, unit), help=help)


@HQ_CHANGE.on(Parent)
def query_restated_parent(fact: Parent, game: State, check: Check) -> Iterator[Finding]:
    unit = game.subject(fact)
    had = check.notes(_ledger).get(unit)
    if had and had.supply and unit.parent not in (None, game.units.find(fact.hq, unit.side)):
        message = (
            f"{unit.name} is stated to be under {fact.hq} after its special supply, with no order to change its HQ"
        )
        yield check.ruling(fact, message, help="log `change hq to` where it happened")


@SUPPLY_ONCE.on(SpecialSupply)
def judge_supply(order: SpecialSupply, game: State, check: Check) -> Iterator[Finding]:
    unit = game.subject(order)
    had = check.notes(_ledger)[unit]
    if had.supply:
        message = f"{unit.name} already had special supply {_line(order, had.supply)}"
        message += f", as {had.supply.unit}" if name_key(had.supply.unit) != name_key(unit.name) else ""
        yield accuse(check, order, message, unless=game.doubts.on(Topic.FATE, unit), help="leave out this one")
    elif had.fed_by and check[FOLLOWS] and +had.maybe_fed:
        what = f"a division that had special supply with {had.fed_by.unit} {_line(order, had.fed_by)}"
        help = "transfer the divisions first, and then supply both corps"
        if +had.surely_fed:
            help += other_reading(FOLLOWS, False)
            doubt = game.doubts.on(Topic.TROOPS, unit)
            yield accuse(check, order, f"{unit.name} holds {what}", unless=doubt, help=help)
        else:
            yield check.unverified(order, f"{unit.name} may hold {what}; the log does not say which went", help=help)
    had.supply = had.supply or order
    had.joined_hungry.clear()


@SUPPLY_ONCE.on(Transferred)
def follow_divisions(move: Transferred, game: State, check: Check) -> Iterator[Finding]:
    ledger = check.notes(_ledger)
    source, destination = ledger[move.source], ledger[move.destination]
    for troop, count in move.troops.items():
        if is_division(kind := troop.kind):
            surely, maybe = _fed_among(source, kind, count, (move.held_before or {}).get(kind))
            source.surely_fed[kind] = max(source.surely_fed[kind] - maybe, 0)
            source.maybe_fed[kind] = max(source.maybe_fed[kind] - surely, 0)
            destination.surely_fed[kind] += surely
            destination.maybe_fed[kind] += maybe
            destination.joined_hungry[kind] += count - surely
            if maybe:
                destination.fed_by = source.supply or source.fed_by
    yield from ()


def _fed_among(source: _Rations, kind: str, count: int, held: int | None) -> tuple[int, int]:
    """The fewest and the most supplied divisions among those that leave a unit."""
    if source.supply:
        return max(count - source.joined_hungry[kind], 0), count
    hungry = count if held is None else max(held - source.surely_fed[kind], 0)
    most = min(count, source.maybe_fed[kind])
    return min(max(count - hungry, 0), most), most
