"""Which powers belong together."""

from auditor.games.axis_and_allies.replay import State

AXIS = ("Germans", "Italians", "Japanese")
BRITAIN = ("British", "UK_Pacific")


def side_of(game: State, power: str) -> str:
    """The side that a power wins or loses with, whether or not it is at war yet."""
    alliances = game.board.alliances.get(power) if game.board else None
    is_ally = "Allies" in alliances if alliances else power not in AXIS
    return "Allies" if is_ally else "Axis"


def with_partner(power: str) -> tuple[str, ...]:
    """A power, with the other half of Britain if it is one of the two."""
    return BRITAIN if power in BRITAIN else (power,)
