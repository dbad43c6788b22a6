"""Fire at aircraft on their way to a battle."""

from collections import Counter
from typing import NamedTuple

from auditor.games.axis_and_allies.events import Loss, Phase, Volley
from auditor.games.axis_and_allies.replay import Turn


class Overflight(NamedTuple):
    volley: Volley
    lost: Counter[str]

    @property
    def territory(self) -> str | None:
        return self.volley.territory


def overflights(turn: Turn) -> list[Overflight]:
    """Each volley of the turn's combat movement, with the losses that follow it."""
    shots: list[Overflight] = []
    for event in turn.events:
        if event.phase == Phase.COMBAT_MOVE and isinstance(event, Volley) and event.purpose == "aa":
            shots.append(Overflight(event, Counter()))
        elif event.phase == Phase.COMBAT_MOVE and isinstance(event, Loss) and shots:
            shots[-1].lost.update(event.units)
    return shots
