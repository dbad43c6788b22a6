"""The saves of one audit, oldest first."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from auditor.core.errors import MismatchedFiles, UnreadableFile
from auditor.core.packs.waivers import Waiver
from auditor.core.sources import Source
from auditor.formats.triplea.save.balances import slips
from auditor.formats.triplea.save.branches import BranchRuling, choose
from auditor.formats.triplea.save.comparison import Comparison, compare, same_game
from auditor.formats.triplea.save.file import read_save
from auditor.formats.triplea.save.limits import SaveError
from auditor.formats.triplea.save.model import MONEY, Entry, Save
from auditor.formats.triplea.save.parts import Part
from auditor.formats.triplea.save.position import board_of
from auditor.games.axis_and_allies.board import Board


@dataclass(frozen=True)
class Chain:
    saves: Sequence[Save]
    links: Sequence[Comparison]
    """Each save but the first, against the one that it continues or else its nearest rival."""
    first_accepted: bool
    """Whether the first save is agreed, so that only what follows it is reported."""
    map: Board | None = None
    """The user's own copy of the map, whose set-up the first save must lead back to."""
    rulings: Sequence[BranchRuling] = ()
    """The saves that a judge has set aside are here, and not in `saves`."""
    lacking: Mapping[Part, Save] = field(default_factory=dict)
    """For each part that cannot be read, the first such save. The part is left out of all, so that they compare."""

    @property
    def first(self) -> Save:
        return self.saves[0]

    @property
    def last(self) -> Save:
        return self.saves[-1]

    @cached_property
    def board(self) -> Board:
        """The last save's board. Its set-up is the position before the first event."""
        start = self.last.start.copy()
        # Rewinding carries money that was slipped in back to the start, where it would put honest turns in the wrong.
        for slip in slips(self.last):
            start.resources[slip.player, MONEY] -= slip.amount
        try:
            return board_of(self.last, start)
        except SaveError as error:
            raise _refusal(self.last.file, error) from None

    def stretches(self) -> Iterator[tuple[Save, Sequence[Entry]]]:
        """What there is to report on: each save, with the history that it brings to the audit."""
        if not self.first_accepted:
            yield self.first, self.first.history
        for link in self.links:
            yield link.later, link.news

    def lineage(self, save: Save) -> Iterator[Comparison]:
        """The links that lead from a save back to the first."""
        for link in reversed(self.links):
            if link.later is save:
                yield link
                save = link.earlier

    def file_of(self, event: int) -> str:
        """The save that first holds this event of the last one's history."""
        return next((file for first, file in self._beginnings if first <= event), self.first.file)

    @cached_property
    def _beginnings(self) -> list[tuple[int, str]]:
        partings = ((link.parting(link.later), link.later.file) for link in self.lineage(self.last))
        return [(entry.number, file) for entry, file in partings if entry]


def read_chain(sources: Sequence[Source], waivers: Iterable[Waiver] = (), *, everything: bool = False) -> Chain:
    """Raises UnreadableFile, or MismatchedFiles for saves of different games or in the wrong order."""
    opened = [_open(source) for source in sources]
    lacking: dict[Part, Save] = {}
    for save in opened:
        lacking |= {part: save for part in save.gaps if part not in lacking}
    if lacking:
        gaps = {part: save.gaps[part] for part, save in lacking.items()}
        opened = [save.without(gaps) for save in opened]
    saves, rulings = choose(opened, waivers)
    links, tips = [], [saves[0]]  # A tip is the newest save of a branch. An honest game has one.
    for save in saves[1:]:
        candidates = (_link(tip, save) for tip in reversed(tips))
        link = max(candidates, key=lambda link: (link.continues, -len(link.only_later)))
        links.append(link)
        tips = [tip for tip in tips if not (link.continues and tip is link.earlier)] + [save]
    return Chain(saves, links, first_accepted=bool(links) and not everything, rulings=rulings, lacking=lacking)


def _open(source: Source) -> Save:
    try:
        return read_save(source.name, source.data)
    except SaveError as error:
        raise _refusal(source.name, error) from None


def _refusal(file: str, error: SaveError) -> UnreadableFile:
    return UnreadableFile(f"this save {error}", file=file, help=error.help)


def _link(earlier: Save, later: Save) -> Comparison:
    if not same_game(earlier, later):
        if earlier.map.name == later.map.name:
            detail = f"both are of {later.map.name}, but they were set up separately"
        else:
            detail = f"this one is of {later.map.name}, that one of {earlier.map.name}"
        message = f"this save and {earlier.file} are of different games: {detail}"
        raise MismatchedFiles(message, file=later.file, help="check each game on its own")
    link = compare(earlier, later)
    if link.backwards:
        message = f"the saves are in the wrong order: this one ({later.now}) is older than {earlier.file}"
        raise MismatchedFiles(f"{message} ({earlier.now})", file=later.file, help="give the oldest save first")
    return link
