"""Turns lines of history into events, whether a summary printed them or a save stored them."""

import re
from collections.abc import Callable
from functools import lru_cache

from auditor.core.errors import LineError
from auditor.core.events import Event, Where
from auditor.formats.triplea.summary import changes, combat, economy, plain  # noqa: F401  (they register the shapes)
from auditor.formats.triplea.summary.context import SHAPES, Context
from auditor.formats.triplea.summary.names import Names
from auditor.formats.triplea.summary.syntax import diagnose, parse, unknown_shape
from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.events import Edit, Phase

# Each map names its own steps. The first match decides.
_PHASES = (
    (r"\bbid", Phase.BID),
    (r"activat", Phase.OTHER),
    (r"research|\btech", Phase.RESEARCH),
    (r"pur?chase|\bbuy|\brepair", Phase.PURCHASE),
    (r"politic|diploma|\bactions?\b", Phase.POLITICS),
    (r"non.?combat", Phase.NONCOMBAT_MOVE),
    (r"(?:combat|attack).?move", Phase.COMBAT_MOVE),
    (r"combat|battle", Phase.COMBAT),
    (r"\bplace|mobili[sz]", Phase.PLACEMENT),
    (r"turn complete|end (?:of )?turn|income", Phase.INCOME),
    (r"round complete", Phase.OTHER),
)


@lru_cache(maxsize=256)
def phase_of(step: str) -> Phase | None:
    """The phase that a step's heading stands for; None if its name gives no hint."""
    return next((phase for pattern, phase in _PHASES if re.search(pattern, step, re.IGNORECASE)), None)


class HistoryReader:
    """Reads the lines of one history in their order, since a line may lean on the battle opened above it."""

    def __init__(self, board: Board | None = None) -> None:
        self.names = Names(board)
        self._context = Context(self.names)

    def begin_step(self) -> None:
        self._context.fight = self._context.captured = None

    def read(
        self, text: str, where: Where, locate: Callable[[int], tuple[int, int]] | None = None, *, explain: bool = True
    ) -> list[Event]:
        """The events in one line, or a LineError. `where` gives the round, the phase and the step's player."""
        ctx = self._context
        ctx.text, ctx.where, ctx.locate = " ".join(text.split()), where, locate
        statement = parse(ctx.text)
        if statement is None and ctx.text.startswith("EDIT: "):
            return [ctx.make(Edit, text=ctx.text.removeprefix("EDIT: "))]
        if statement is None:
            raise diagnose(ctx.text) if explain else unknown_shape(ctx.text)
        if statement.data not in SHAPES:
            raise LineError("expected an event, but found a heading", width=len(ctx.text))
        return list(SHAPES[statement.data](ctx, *statement.children))
