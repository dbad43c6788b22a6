"""Replays Axis & Allies events on the board, as far as the input allows.

A rule is handed the `Table`. It may subscribe to any event, which it sees before that is applied, and to the moments
`Engagement`, `PhaseEnd` and `TurnEnd`. A house rule changes the base game through an `Amendment`.
"""

from auditor.games.axis_and_allies.replay.house import UNLIMITED, amends
from auditor.games.axis_and_allies.replay.routes import routes_from, shortest_route
from auditor.games.axis_and_allies.replay.setup import Setup
from auditor.games.axis_and_allies.replay.state import Amendment, Question, State
from auditor.games.axis_and_allies.replay.table import Table
from auditor.games.axis_and_allies.replay.turn import Engagement, Leg, PhaseEnd, Turn, TurnEnd

__all__ = [
    "UNLIMITED",
    "Amendment",
    "Engagement",
    "Leg",
    "PhaseEnd",
    "Question",
    "Setup",
    "State",
    "Table",
    "Turn",
    "TurnEnd",
    "amends",
    "routes_from",
    "shortest_route",
]
