"""Does a TripleA fight agree with itself? No map is needed."""

from collections.abc import Iterator
from math import ceil, floor

from auditor.games.axis_and_allies.battle.course import ENEMY, SIDES, Course, by_type
from auditor.games.axis_and_allies.battle.familiar import AIR, FAMILIAR, slip_for
from auditor.games.axis_and_allies.battle.faults import Fault, Topic, named
from auditor.games.axis_and_allies.battle.habits import Habits
from auditor.games.axis_and_allies.battle.tally import Tally, contradicts
from auditor.games.axis_and_allies.events import (
    Battle,
    Bombing,
    Casualties,
    Damage,
    Forces,
    Lineup,
    Loss,
    Raid,
    Side,
    Volley,
    pointing,
)
from auditor.kit import Event, counted

_ROUNDING = 0.011  # expected hits are printed to two places
_HEAVY_BOMBER_DICE = 3  # in Classic; later editions give fewer


def contradiction(course: Course, habits: Habits, *, stock_units: bool) -> Fault | None:
    """The first place at which a fight contradicts itself. Whatever follows would only echo it."""
    fault = next(_contradictions(course, habits, stock_units), None)
    return _misspelt(course) or fault if fault and fault.proven else fault


def _misspelt(course: Course) -> Fault | None:
    """A damaged name reads as a new one, and the sums fail through no fault of the player's."""
    listed = {name for lineup in course.all(Lineup) for name in _names_in(lineup)}
    used = {name for event in course.events if not isinstance(event, Lineup) for name in _names_in(event)}
    for event in course.events:
        for name in sorted(set(_names_in(event)) & (listed ^ used)):
            if near := slip_for(name, listed | used):
                message = f"the battle in {course.territory} does not add up, but '{name}' may be a slip for '{near}'"
                return Fault(Topic.ARITHMETIC, event, message, "copy the line again from TripleA", proven=False)
    return None


def _names_in(event: Event) -> Iterator[str]:
    """The powers and unit types that a line names."""
    yield from filter(None, (event.player, getattr(event, "winner", None)))
    forces: Forces = getattr(event, "forces", None) or {}
    yield from forces
    for units in (*forces.values(), getattr(event, "units", None), getattr(event, "survivors", None)):
        yield from units or ()


def _contradictions(course: Course, habits: Habits, stock_units: bool) -> Iterator[Fault]:
    for volley in course.all(Volley):
        if volley.purpose in ("combat", "bombard", "aa", "air_battle"):
            yield from _hits_against_dice(volley, habits)
        if stock_units:
            yield from _dice_against_units(volley)
    if isinstance(course.opening, Battle):
        yield from _battle(course, habits)
    elif any(volley.hits is not None for volley in course.all(Volley)) and not habits.breaks_off(course.events[-1]):
        yield from _aircraft_against_hits(course)
    if isinstance(course.opening, Raid):
        yield from _bombs_against_dice(course)


def _battle(course: Course, habits: Habits) -> Iterator[Fault]:
    """Deleting a line must not switch off the sums that rest on it."""
    first: dict[Side, Lineup] = {}
    for lineup in course.all(Lineup):
        if first.setdefault(lineup.side, lineup).forces != lineup.forces:
            yield contradicts(lineup, f"the {lineup.side}s in {course.territory} are listed twice, with other units")
    absent = [side for side in SIDES if side not in first]
    summed_up = bool(course.all(Casualties))
    if not absent:
        yield from Tally(course, habits).contradictions()
    elif course.dice or summed_up:
        yield _lacks(course, f"the line that lists its {absent[0]}s")
    if summed_up and not course.result:
        yield _lacks(course, "the line that gives its result")


def _lacks(course: Course, what: str) -> Fault:
    message = f"the battle in {course.territory} cannot be checked, because it lacks {what}"
    return Fault(Topic.ARITHMETIC, course.opening, message, "ask for the whole summary, or the save", proven=False)


def _dice_against_units(volley: Volley) -> Iterator[Fault]:
    units, dice = volley.units or {}, volley.dice or 0
    most = sum(units.values()) + (_HEAVY_BOMBER_DICE - 1) * units.get("bomber", 0)
    if units and units.keys() <= FAMILIAR and dice > most:
        fault = contradicts(volley, f"{counted(dice, 'die', 'dice')} cannot be rolled for {named(units)}")
        yield fault._replace(at=pointing(volley, "dice"))


def _hits_against_dice(volley: Volley, habits: Habits) -> Iterator[Fault]:
    hits, dice, expected = volley.hits, volley.dice, volley.expected_hits
    if hits is None or dice is None:
        return
    # Anti-aircraft fire has a Low Luck option of its own.
    low_luck = dice <= 1 and (volley.purpose == "aa" or habits.low_luck(volley) is not False)
    if hits > dice and not low_luck and not (volley.purpose == "aa" and habits.low_luck(volley)):
        yield contradicts(volley, f"{counted(hits, 'hit')} cannot come from {counted(dice, 'die', 'dice')}")
    elif low_luck and expected is not None and not _low_luck_allows(hits, dice, expected):
        yield contradicts(volley, f"{counted(hits, 'hit')} cannot come from a strength of {expected:.2f} expected hits")
    elif (
        low_luck
        and volley.units
        and hits > sum(volley.units.values()) + volley.units.get("bomber", 0)
        and volley.units.keys() <= FAMILIAR
    ):
        yield contradicts(volley, f"{counted(hits, 'hit')} cannot come from {named(volley.units)}, even under Low Luck")


def _low_luck_allows(hits: int, dice: int, expected: float) -> bool:
    certain = floor(expected + _ROUNDING)
    return certain <= hits <= min(certain + dice, ceil(expected + _ROUNDING))


def _aircraft_against_hits(course: Course) -> Iterator[Fault]:
    for side in SIDES:
        volleys = [volley for each in course.rounds for volley in course.volleys(each, ENEMY[side])]
        losses = [loss for each in course.rounds for loss in each.all(Loss) if course.share([loss], side)]
        lost = by_type(course.share(losses, side).items())
        hits = sum(volley.hits or 0 for volley in volleys)
        # Guns roll no more dice than there are aircraft, so none of their hits is spare.
        short = isinstance(course.opening, Raid) and hits > lost.total() and not course.all(Damage)
        if lost.keys() <= AIR and (lost.total() > hits or short):
            at = volleys[-1] if volleys else losses[0]
            yield contradicts(
                at, f"the {side}s take {counted(hits, 'hit')} over {course.territory} but lose {named(lost)}"
            )


def _bombs_against_dice(course: Course) -> Iterator[Fault]:
    """Damage may be capped, so it is only ever too high."""
    rolls = [volley.faces for volley in course.all(Volley) if volley.purpose == "bombing"]
    bombings = [bombing for bombing in course.all(Bombing) if not bombing.rocket]
    if rolls and all(rolls) and bombings:
        rolled, done = sum(sum(faces or ()) for faces in rolls), sum(bombing.amount for bombing in bombings)
        if done > rolled:
            yield contradicts(
                bombings[-1], f"the raid on {course.territory} does {done} damage with dice that total {rolled}"
            )
