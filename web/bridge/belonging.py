"""Whether a new file is of a game, which of that game's files it takes the place of, and the order of them all."""

from collections.abc import Sequence
from typing import Any

from auditor.folders.order import follows, oldest_first, place, turn_order
from auditor.folders.sorting import clash
from auditor.folders.survey import LOG, Entry
from web.bridge.files import File, entry_of


def order(files: Sequence[File], title: str | None = None) -> list[str]:
    """The names, oldest file first."""
    return [str(entry.path) for entry in oldest_first([entry_of(file, title) for file in files])]


def fit(file: File, settled: Sequence[File], incoming: Sequence[File], title: str | None = None) -> dict[str, Any]:
    """The game is one of the file's map or module. Its `settled` files are those accepted, and the player's own."""
    new = entry_of(file, title)
    kept, open_files = ([entry_of(each, title) for each in files] for files in (settled, incoming))
    return {
        "belongs": _belongs(new, kept, open_files),
        "replaces": [str(each.path) for each in _replaced(new, open_files)],
    }


def _belongs(new: Entry, settled: Sequence[Entry], incoming: Sequence[Entry]) -> str:
    """`yes` where the content ties it to the game, `no` where it speaks against it, and else `maybe`."""
    present = [*settled, *incoming]
    saves = [entry for entry in present if entry.unit_ids]
    if new.unit_ids:
        is_tied = any(new.unit_ids & save.unit_ids for save in saves)
        return "yes" if is_tied or (not saves and any(_tells_alike(post, new) for post in present)) else "no"
    if new.outline:
        if any(entry.outline and entry.outline.is_of_another_game(new.outline) for entry in present):
            return "no"
    elif any(_tells_alike(new, save) is False for save in saves) or any(_retells(new, entry) for entry in settled):
        return "no"
    turns = turn_order([new, *present])
    return "yes" if any(follows(entry, new, turns) or follows(new, entry, turns) for entry in present) else "maybe"


def _retells(new: Entry, old: Entry) -> bool:
    return new.digest != old.digest and clash(new, old)


def _tells_alike(post: Entry, save: Entry) -> bool | None:
    """Whether a post's turn went as it did in a save; None if the save does not hold the whole of that turn."""
    turn = post.turns[-1] if post.turns else None
    if turn not in save.turns or (turn == save.turns[-1] and not save.outcome):
        return None
    is_comparable = post.outcome and turn == save.turns[-1]
    return post.plays.get(turn) == save.plays.get(turn) and (not is_comparable or post.outcome == save.outcome)


def _replaced(new: Entry, incoming: Sequence[Entry]) -> list[Entry]:
    """A turn that is sent again takes the place of the first try; a save, also of all that followed on it."""
    if any(old.digest == new.digest for old in incoming):
        return []
    if new.outline:
        return [old for old in incoming if _is_other_reply(old, new)]
    if not new.unit_ids:
        is_mended = (old for old in incoming if old.form == new.form == LOG and old.path == new.path)
        return [*(old for old in is_mended if old.turns == new.turns), *(old for old in incoming if clash(new, old))]
    same_turn = (old for old in incoming if old.unit_ids and old.turns[-1:] == new.turns[-1:])
    # A save that was made in mid-turn is continued by the one at its end, and is what shows a battle rolled twice.
    if not new.turns or not any(
        bool(old.outcome) == bool(new.outcome) and _is_no_sequel(old, new) for old in same_turn
    ):
        return []
    turns = turn_order([new])
    return [old for old in incoming if old.turns and place(old.turns[-1], turns) >= place(new.turns[-1], turns)]


def _is_no_sequel(old: Entry, new: Entry) -> bool:
    return bool(new.outcome) or new.length == old.length


def _is_other_reply(old: Entry, new: Entry) -> bool:
    if not (old.outline and new.outline):
        return False
    one, other = old.outline, new.outline
    is_chained = min(one.distance_to(other), other.distance_to(one)) <= 0 and one.start != other.start
    return one.actors[-1:] == other.actors[-1:] and not is_chained and _are_near(one.start, other.start, one.end)


def _are_near(start: frozenset[int], other_start: frozenset[int], end: frozenset[int]) -> bool:
    """Whether the other log starts nearer to where this one started than to where it ended."""
    return len(start ^ other_start) <= len(end ^ other_start)
