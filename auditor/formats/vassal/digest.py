"""The moves, rolls and undos of the latest log."""

from collections import Counter
from pathlib import PurePath

from auditor.core.digest import Digest, in_brief
from auditor.core.events import Event
from auditor.core.wording import counted
from auditor.formats.vassal.events import ButtonRoll, Created, Move, Undo

_MOST_ROLLS = 20


def digest(file: str, events: list[Event]) -> Digest:
    moves = [event for event in events if isinstance(event, Move)]
    rolls = [event for event in events if isinstance(event, ButtonRoll)]
    undos = [event for event in events if isinstance(event, Undo)]
    ends = Counter(move.destination for move in moves).most_common()
    lines = {
        "Moves": f"{len(moves)}, to {in_brief(f'{end} ({n})' if n > 1 else end for end, n in ends)}" if moves else "",
        "New pieces": in_brief(event.unit for event in events if isinstance(event, Created)),
        "Rolls": in_brief(map(_shown, rolls), _MOST_ROLLS) or "none",
        "Undos": counted(len(undos), "step") + " taken back" if undos else "none",
    }
    return Digest(PurePath(file).name, lines, rolls)


def _shown(roll: ButtonRoll) -> str:
    return ("+".join(map(str, roll.faces)) if roll.faces else str(roll.total or "?")) + " (undone)" * roll.undone
