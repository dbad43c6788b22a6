"""Sets competing saves side by side: where they part, the battles that differ, and what each then holds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from auditor.core.evidence import Differences
from auditor.formats.triplea.rules.saves.fights import Fight, fights_of, outcome, rolls
from auditor.formats.triplea.rules.saves.reporting import table
from auditor.formats.triplea.save.comparison import PlayLine, first_unshared
from auditor.formats.triplea.save.model import MONEY, Attribute, Line, Save

Row = tuple[str, ...]


def side_by_side(saves: Sequence[Save], parting: str = "") -> Differences:
    """`parting` names the event at which they part, if their lines do not show it."""
    rows = [("Where they part", *(parting or quoted(each) for each in first_unshared(saves)))]
    for fight, versions in rolled_again(saves):
        rows.append((f"Result of {fight.title}", *(outcome(lines) if lines else "not fought" for lines in versions)))
        each = zip_longest(*map(rolls, versions), fillvalue="")
        rows += [(f"Roll {number}", *made) for number, made in enumerate(each, 1)]
    rows.append(("Saved in", *(str(save.now) for save in saves)))
    return table(("What", *(save.file for save in saves)), [*rows, *_holdings(saves)])


def rolled_again(saves: Sequence[Save]) -> list[tuple[Fight, list[list[Line]]]]:
    """The battles whose dice differ, each with its lines in every save. One that merely goes further does not."""
    fights = [fights_of(save.history) for save in saves]
    found = []
    for fight in dict.fromkeys(fight for each in fights for fight in each):
        versions = [each.get(fight, []) for each in fights]
        if any(len(set(made) - {None}) > 1 for made in zip_longest(*map(rolls, versions))):
            found.append((fight, versions))
    return found


def quoted(play: PlayLine | None) -> str:
    if play is None:
        return "(nothing more)"
    entry, line = play
    if line.dice:
        return f"{entry.text}: {rolls([line])[0]}"
    return line.text.strip() + (f" by way of {', '.join(line.route[1:-1])}" if len(line.route) > 2 else "")


def _holdings(saves: Sequence[Save]) -> Iterator[Row]:
    held = [_held(save) for save in saves]
    for what in dict.fromkeys(what for each in held for what in each):
        cells = [each.get(what, "none") for each in held]
        if len(set(cells)) > 1:
            yield what, *cells


def _held(save: Save) -> dict[str, str]:
    snapshot = save.snapshot
    held = {f"{MONEY} of {player}": str(snapshot.resources[player, MONEY]) for player in save.map.players}
    units = Counter(snapshot.owner_of(unit) for _, unit in snapshot.units)
    held |= {f"Units of {owner}": str(count) for owner, count in units.items()}
    return held | {f"Owner of {key.subject}": str(owner or "nobody") for key, owner in snapshot.about(Attribute.OWNER)}
