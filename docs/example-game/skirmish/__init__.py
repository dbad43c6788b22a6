"""Skirmish, a made-up game in which units march along one road."""

from auditor.kit import Game, TypedLog
from skirmish.events import March, Position, Turn
from skirmish.house_rules import RULES
from skirmish.reader import NOTATION
from skirmish.replay import Road

GAME = Game(
    id="skirmish",
    title="Skirmish",
    replay=Road,
    events=[Turn, Position, March],
    logs=[TypedLog(id="skirmish", name="Skirmish", notation=NOTATION)],
    rulebooks=[RULES],
    default=[RULES.name],
)
