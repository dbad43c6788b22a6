"""Who stands where. Ask `doubt_about` before resting an accusation on any answer."""

from collections.abc import Collection

from auditor.games.axis_and_allies.facts import OWNER, UNITS
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.ww1 import ALLIES, ARMY, CENTRAL, SIDES
from auditor.kit import Doubt, worst

_ALIGNED = {"Neutral_Allied": ALLIES, "Neutral_Central": CENTRAL}
"""TripleA's owners for the armies of aligned neutrals."""


def side_of(player: str | None) -> str | None:
    """None for a neutral."""
    return SIDES.get(player or "")


def holders(position: Position, territory: str, kinds: Collection[str] = ARMY) -> list[str]:
    """The owners of such units there."""
    return sorted({owner for (owner, unit), count in position.stack(territory).items() if count > 0 and unit in kinds})


def enemies(position: Position, territory: str, player: str, kinds: Collection[str] = ARMY) -> list[str]:
    return [owner for owner in holders(position, territory, kinds) if side_of(owner) != side_of(player)]


def strength(position: Position, territory: str, owners: Collection[str], kinds: Collection[str] = ARMY) -> int:
    return sum(n for (owner, unit), n in position.stack(territory).items() if owner in owners and unit in kinds)


def contested(position: Position, territory: str) -> bool:
    return len({side_of(owner) or _ALIGNED.get(owner) for owner in holders(position, territory)}) > 1


def controller(position: Position, territory: str) -> str | None:
    """The side that holds a territory with no enemy in it."""
    return None if contested(position, territory) else side_of(position.owners.get(territory))


def doubt_about(position: Position, *territories: str) -> Doubt | None:
    """Why the units or the owner of one of these territories cannot be relied on."""
    return worst(position.doubt(fact.of(name)) for name in territories for fact in (UNITS, OWNER))
