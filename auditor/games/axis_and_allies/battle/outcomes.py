"""What became of one side's units in a round: each way to read the lines that name them by type."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import NamedTuple

from auditor.games.axis_and_allies.battle.armies import (
    OFF_THE_COAST,
    Army,
    Role,
    Unit,
    capped,
    selections,
    types_of,
    wounded,
)
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.faults import named
from auditor.games.axis_and_allies.battle.firing import Firing
from auditor.games.axis_and_allies.events import Damage, Loss, Result, Retreat, Side
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.rules.base.battles import FORCES, LOSSES
from auditor.games.axis_and_allies.usual_units import TROOPS
from auditor.kit import Breach, Remark

_MOST_ENDINGS = 30
_Line = Loss | Damage | Retreat


class Outcome(NamedTuple):
    """`lost` and `damaged` hold units as they were when the line named them."""

    left: Army  # still in the fight
    lost: Army
    damaged: Army
    withdrawn: Army
    faults: tuple[Remark, ...] = ()
    implied: bool = False  # the losses are read from the result, which may stand for further rounds

    @property
    def survivors(self) -> Army:
        return self.left + self.withdrawn if self.withdrawn else self.left

    @property
    def struck(self) -> Army:
        return self.lost + self.damaged

    def damage(self, units: Army) -> "Outcome":
        return self._replace(left=self.left - units + wounded(units), damaged=self.damaged + units)

    def withdraw(self, units: Army) -> "Outcome":
        return self._replace(left=self.left - units, withdrawn=self.withdrawn + units)


def outcomes(firing: Firing) -> list[Outcome]:
    found = [Outcome(firing.army, Counter(), Counter(), Counter())]
    for event in firing.round.events:
        if not isinstance(event, _Line):
            continue
        for piece, count in firing.field.log.share([event], firing.side).items():
            found = capped(after for each in found for after in _readings(firing, each, event, piece, count))
        if isinstance(event, Retreat):
            found = [_unlisted(firing.field, event, firing.side, outcome) for outcome in found]
    return found


def _unlisted(field: Battlefield, retreat: Retreat, side: Side, outcome: Outcome) -> Outcome:
    """Those that a retreat takes away without naming them."""
    if field.traits.enforced:
        # When TripleA's attackers fall back, their aircraft may leave too.
        if side == "defender" or retreat.destination is None or (retreat.units or {}).keys() == {"submarine"}:
            return outcome
        left: Army = Counter()
        for unit, count in outcome.left.items():
            left[unit._replace(role=Role.BYSTANDER) if field.stats(unit).air else unit] += count
        return outcome._replace(left=left)
    if retreat.units or field.log.side_of(retreat.player or field.attacker) != side:
        return outcome
    free = (unit for unit in outcome.left if unit.role not in OFF_THE_COAST)
    going = (unit for unit in free if field.stats(unit).submarine or not retreat.submerged)
    return outcome.withdraw(Counter({unit: outcome.left[unit] for unit in going}))


def implied_by(result: Result, outcome: Outcome, field: Battlefield, side: Side) -> list[Outcome]:
    """The last round's losses, where a typed log gives only the battle's result."""
    fighting = field.fighting(outcome.left)
    if result.winner is None or outcome.lost or outcome.damaged:
        return [outcome]
    if field.log.side_of(result.winner) != side:
        # Attackers who are beaten may as well have retreated.
        options = [fighting, *([Counter[Unit]()] if side == "attacker" else [])]
    elif result.survivors is None:
        return [outcome]
    else:
        choices = [_missing(fighting, name, result.survivors, field) for name in types_of(fighting)]
        options = [sum(choice, Counter[Unit]()) for choice in islice(product(*choices), _MOST_ENDINGS)]
    endings = [outcome._replace(left=outcome.left - lost, lost=lost, implied=True) for lost in options]
    for name, count in (result.damaged or {}).items() if field.log.side_of(result.winner) == side else ():
        endings = [ending for before in endings for ending in _left_damaged(before, name, count)]
    return endings


def _left_damaged(outcome: Outcome, name: str, count: int) -> Iterator[Outcome]:
    """Survivors that a result calls damaged, and that were sound when the round began, were hit in it."""
    sound = [unit for unit in outcome.left if unit.type == name and not unit.hits]
    unhurt = sum(outcome.left[unit] for unit in sound)
    fresh = max(0, min(unhurt, count - (types_of(outcome.left)[name] - unhurt)))
    return map(outcome.damage, selections(outcome.left, sound, fresh))


def _missing(army: Army, name: str, survivors: Mapping[str, int], field: Battlefield) -> list[Army]:
    """A list of survivors need not count the aircraft, which fly home."""
    kinds, there = [unit for unit in army if unit.type == name], types_of(army)[name]
    unlisted = name not in survivors and field.board.units[name].air
    counts = range(there + 1) if unlisted else [max(0, there - survivors.get(name, 0))]
    return [lost for count in counts for lost in selections(army, kinds, count)]


def _readings(firing: Firing, outcome: Outcome, event: _Line, piece: Piece, count: int) -> Iterator[Outcome]:
    field, profile, allowed = firing.field, firing.profile, list(outcome.left)
    if isinstance(event, Damage):
        allowed = [unit for unit in allowed if unit.hits + 1 < profile(unit).hit_points or profile(unit).spare_hits]
    elif isinstance(event, Loss) and event.cause == "kamikaze":
        spent = [unit for unit in allowed if unit.role == Role.KAMIKAZE and unit.type == piece.type]
        allowed = spent if sum(outcome.left[unit] for unit in spent) >= count else allowed
    among = [unit for unit in allowed if unit.piece == piece]
    if sum(outcome.left[unit] for unit in among) < count:
        # A line that names too many of a power's units speaks for its allies' too.
        alike = [unit for unit in allowed if unit.type == piece.type]
        among = among if field.traits.full_lineups and field.is_battle else alike
    there = sum(outcome.left[unit] for unit in among)
    # At sea and in the air, TripleA's retreats take along units that were not in the battle.
    bystanders = field.traits.enforced and isinstance(event, Retreat) and not (field.is_battle and piece.type in TROOPS)
    if there < count and not bystanders and not field.may_be_unlisted(piece):
        outcome = outcome._replace(faults=(*outcome.faults, _too_many(firing, outcome, event, piece, count, there)))
    for chosen in selections(outcome.left, among, min(count, there)):
        if isinstance(event, Loss):
            yield outcome._replace(left=outcome.left - chosen, lost=outcome.lost + chosen)
        else:
            yield outcome.damage(chosen) if isinstance(event, Damage) else outcome.withdraw(chosen)


def _too_many(firing: Firing, outcome: Outcome, event: _Line, piece: Piece, count: int, there: int) -> Breach:
    what = named({piece.type: count})
    alike = [unit for unit in outcome.left if unit.type == piece.type]
    if isinstance(event, Damage) and sum(outcome.left[unit] for unit in alike) >= count:
        message = f"{what} should survive a hit here, but {there or 'none'} of them can take one without being lost"
        return Breach(event, message, rule=firing.profile(alike[0]).clause("hit_points") or LOSSES)
    verb = "withdrawn" if isinstance(event, Retreat) else "lost" if isinstance(event, Loss) else "damaged"
    return Breach(event, f"the {piece.owner} have {what} {verb}, with {there} left in the fight", rule=FORCES)
