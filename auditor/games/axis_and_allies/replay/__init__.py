"""Replays Axis & Allies events on the board, as far as the input allows.

A rule is handed the `Table`. It may subscribe to any event, which it sees before that is applied, and to the moments
`Engagement`, `PhaseEnd`, `TurnEnd` and `RoundEnd`. A house rule changes the base game through an `Amendment`.
"""

from auditor.games.axis_and_allies.replay.house import UNLIMITED, amends
from auditor.games.axis_and_allies.replay.moments import PhaseEnd, RoundEnd, TurnEnd
from auditor.games.axis_and_allies.replay.routes import Mover, routes_from, shortest_route
from auditor.games.axis_and_allies.replay.setup import Setup
from auditor.games.axis_and_allies.replay.state import Amendment, Question, State
from auditor.games.axis_and_allies.replay.table import Table
from auditor.games.axis_and_allies.replay.turn import Engagement, Leg, Turn

__all__ = [
    "UNLIMITED",
    "Amendment",
    "Engagement",
    "Leg",
    "Mover",
    "PhaseEnd",
    "Question",
    "RoundEnd",
    "Setup",
    "State",
    "Table",
    "Turn",
    "TurnEnd",
    "amends",
    "routes_from",
    "shortest_route",
]
