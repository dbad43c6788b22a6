"""An undo is a step of its own that holds another step's opposite. This finds which."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from auditor.formats.vassal import chat
from auditor.formats.vassal.commands import PieceCommand, Step, UndoMark


def is_undo(step: Step) -> bool:
    return any(isinstance(part, UndoMark) or (isinstance(part, str) and chat.undone(part) is not None) for part in step)


def undone_lines(undo: Step) -> list[str]:
    """The lines that an undo takes back. Within brackets, the word for it may be one that is not known here."""
    lines = (part for part in undo if isinstance(part, str))
    return [line.partition(": ")[2] if (said := chat.undone(line)) is None else said for line in lines]


def targets(steps: Sequence[Step]) -> dict[int, int | None]:
    """For the index of each undo, the index of the step that it takes back, which may be an undo itself."""
    found: dict[int, int | None] = {index: None for index, step in enumerate(steps) if is_undo(step)}
    wanted = {index: _likeness(undone_lines(steps[index]), steps[index]) for index in found}
    not_undone: dict[Hashable, list[int]] = {likeness: [] for likeness in wanted.values()}
    for index, step in enumerate(steps if found else ()):
        if index in found and not_undone[wanted[index]]:
            found[index] = not_undone[wanted[index]].pop()
        alike = not_undone.get(_likeness((part for part in step if isinstance(part, str)), step))
        if alike is not None:
            alike.append(index)
    return found


def cancelled(undos: Mapping[int, int | None]) -> set[int]:
    """The steps that stay undone in the end. Undoing an undo brings its step back."""
    gone: set[int] = set()
    for index, target in reversed(list(undos.items())):
        if index not in gone and target is not None:
            gone.add(target)
    return gone


def _likeness(lines: Iterable[str], step: Step) -> Hashable:
    """What a step shares with its opposite: its lines or, if it has none, its pieces."""
    said = frozenset(line.strip() for line in lines)
    return said or tuple(sorted({part.id for part in step if isinstance(part, PieceCommand)}))
