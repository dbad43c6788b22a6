"""What became of one side's units in a round: each way to read the lines that name them by type."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import islice, product
from typing import NamedTuple

from auditor.games.axis_and_allies.battle.armies import (
    AFIELD,
    Army,
    Role,
    Unit,
    candidates,
    selections,
    types_of,
    wounded,
)
from auditor.games.axis_and_allies.battle.course import Round, takes_aircraft_along
from auditor.games.axis_and_allies.battle.faults import Fault, Topic, named
from auditor.games.axis_and_allies.battle.scene import Scene
from auditor.games.axis_and_allies.battle.tables import Profile
from auditor.games.axis_and_allies.events import Damage, Loss, Result, Retreat, Side
from auditor.games.axis_and_allies.position import Piece
from auditor.kit import counter

MOST_READINGS = 200
_MOST_ENDINGS = 30

_STAY_BEHIND = (Role.OFFSHORE, Role.ENGAGED)


class TooManyReadings(Exception):
    """The log leaves more open than is worth following."""


class Fate(NamedTuple):
    """`lost` and `damaged` hold units as they were when the line named them."""

    left: Army  # still in the fight
    lost: Army
    damaged: Army
    withdrawn: Army
    faults: tuple[Fault, ...] = ()
    implied: bool = False  # the losses are read from the result, which may stand for further rounds

    @property
    def survivors(self) -> Army:
        return self.left + self.withdrawn if self.withdrawn else self.left


def fates(scene: Scene, current: Round, side: Side, army: Army, profile: Callable[[Unit], Profile]) -> list[Fate]:
    course, found = scene.course, [Fate(army, counter(), counter(), counter())]
    for event in current.events:
        if not isinstance(event, Loss | Damage | Retreat):
            continue
        for piece, count in course.share([event], side).items():
            # Cargo is not always in the line-up, and TripleA's retreats take along submarines that had dived.
            loose = scene.at_sea and scene.board.units[piece.type].land
            loose |= isinstance(event, Retreat) and not scene.game.typed
            readings = (after for fate in found for after in _readings(fate, event, piece, count, profile, loose=loose))
            found = list(islice(readings, MOST_READINGS + 1))
            if len(found) > MOST_READINGS:
                raise TooManyReadings
        if isinstance(event, Retreat):
            found = [_unlisted(scene, event, side, fate) for fate in found]
    return found


def _unlisted(scene: Scene, retreat: Retreat, side: Side, fate: Fate) -> Fate:
    """Those that a retreat takes away without naming them."""
    if not scene.game.typed:
        if side == "defender" or not takes_aircraft_along(retreat):
            return fate
        left: Army = Counter()
        for unit, count in fate.left.items():
            left[unit._replace(role=Role.BYSTANDER) if scene.stats(unit).air else unit] += count
        return fate._replace(left=left)
    if retreat.units or scene.course.side_of(retreat.player or scene.attacker) != side:
        return fate
    going = (u for u in fate.left if u.role not in _STAY_BEHIND and (scene.stats(u).submarine or not retreat.submerged))
    return _withdraw(fate, Counter({unit: fate.left[unit] for unit in going}))


def implied_by(result: Result, fate: Fate, scene: Scene, side: Side) -> list[Fate]:
    """The last round's losses, where a typed log gives only the battle's result."""
    fighting = Counter({u: n for u, n in fate.left.items() if u.role in AFIELD and not scene.stats(u).infrastructure})
    if result.winner is None or fate.lost or fate.damaged:
        return [fate]
    if scene.course.side_of(result.winner) != side:
        # Attackers who are beaten may as well have retreated.
        options = [fighting, *([Counter[Unit]()] if side == "attacker" else [])]
    elif result.survivors is None:
        return [fate]
    else:
        choices = [_missing(fighting, name, result.survivors, scene) for name in types_of(fighting)]
        options = [sum(choice, Counter[Unit]()) for choice in islice(product(*choices), _MOST_ENDINGS)]
    endings = [fate._replace(left=fate.left - lost, lost=lost, implied=True) for lost in options]
    for name, count in (result.damaged or {}).items() if scene.course.side_of(result.winner) == side else ():
        endings = [ending for before in endings for ending in _left_damaged(before, name, count)]
    return endings


def _left_damaged(fate: Fate, name: str, count: int) -> Iterator[Fate]:
    """Survivors that a result calls damaged, and that were sound when the round began, were hit in it."""
    sound = [unit for unit in fate.left if unit.type == name and not unit.hits]
    unhurt = sum(fate.left[unit] for unit in sound)
    fresh = max(0, min(unhurt, count - (types_of(fate.left)[name] - unhurt)))
    for chosen in selections(fate.left, sound, fresh):
        yield fate._replace(left=fate.left - chosen + wounded(chosen), damaged=fate.damaged + chosen)


def _missing(army: Army, name: str, survivors: Mapping[str, int], scene: Scene) -> list[Army]:
    """A list of survivors need not count the aircraft, which fly home."""
    kinds, there = [unit for unit in army if unit.type == name], types_of(army)[name]
    unlisted = name not in survivors and scene.board.units[name].air
    counts = range(there + 1) if unlisted else [max(0, there - survivors.get(name, 0))]
    return [lost for count in counts for lost in selections(army, kinds, count)]


def _withdraw(fate: Fate, units: Army) -> Fate:
    return fate._replace(left=fate.left - units, withdrawn=fate.withdrawn + units)


def _readings(
    fate: Fate,
    event: Loss | Damage | Retreat,
    piece: Piece,
    count: int,
    profile: Callable[[Unit], Profile],
    *,
    loose: bool,
) -> Iterator[Fate]:
    allowed = list(fate.left)
    if isinstance(event, Damage):
        allowed = [unit for unit in allowed if unit.hits + 1 < profile(unit).hit_points]
    elif isinstance(event, Loss) and event.cause == "kamikaze":
        spent = [unit for unit in allowed if unit.role == Role.KAMIKAZE and unit.type == piece.type]
        allowed = spent if sum(fate.left[unit] for unit in spent) >= count else allowed
    among = candidates(fate.left, piece, count, allowed)
    there = sum(fate.left[unit] for unit in among)
    if there < count and not loose:
        fate = fate._replace(faults=(*fate.faults, *_too_many(fate, event, piece, count, there, profile)))
    for chosen in selections(fate.left, among, min(count, there)):
        if isinstance(event, Loss):
            yield fate._replace(left=fate.left - chosen, lost=fate.lost + chosen)
        elif isinstance(event, Damage):
            yield fate._replace(left=fate.left - chosen + wounded(chosen), damaged=fate.damaged + chosen)
        else:
            yield _withdraw(fate, chosen)


def _too_many(
    fate: Fate, event: Loss | Damage | Retreat, piece: Piece, count: int, there: int, profile: Callable[[Unit], Profile]
) -> Iterator[Fault]:
    what = named({piece.type: count})
    alike = [unit for unit in fate.left if unit.type == piece.type]
    if isinstance(event, Damage) and sum(fate.left[unit] for unit in alike) >= count:
        message = f"{what} should survive a hit here, but {there or 'none'} of them can take one without being lost"
        yield Fault(Topic.LOSSES, event, message, clause=profile(alike[0]).clause("hit_points"))
    else:
        verb = "withdrawn" if isinstance(event, Retreat) else "lost" if isinstance(event, Loss) else "damaged"
        yield Fault(Topic.FORCES, event, f"the {piece.owner} have {what} {verb}, with {there} left in the fight")
