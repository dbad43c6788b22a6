"""Reads a run of VASSAL files into one record."""

from collections.abc import Sequence

from auditor.core.findings import no_play
from auditor.core.gaps import Gap
from auditor.core.ledger import absent, contested
from auditor.core.record import Record, Request
from auditor.core.sources import Source
from auditor.core.wording import counted
from auditor.formats.named_packs import RulesLine, changes
from auditor.formats.vassal.event_reader import EventReader
from auditor.formats.vassal.facts import EARLIER_LOG, ORDER
from auditor.formats.vassal.history import History
from auditor.formats.vassal.logfile import read_file
from auditor.formats.vassal.record import VassalRecord
from auditor.formats.vassal.statements import Statements, choose_game, named_packs


def read(sources: Sequence[Source], request: Request) -> Record:
    history = History([read_file(source) for source in sources])
    title = choose_game((remark for _, remark in history.remarks()), request.game)
    game = title.game if title else None
    said = ((file, named_packs(remark, game)) for file, remark in history.remarks()) if game else ()
    lines = [RulesLine(file, names) for file, names in said if names]
    first_played = next((index for index, span in enumerate(history.spans) if span), len(sources))
    first_files = {source.name for source in sources[: first_played + 1]}
    named = [name for line in lines if line.file in first_files for name in line.names]
    record = VassalRecord(game=game, terms=request.settle(game, always=["vassal", "dice"], named=named))
    record.findings += changes([line for line in lines if line.file not in first_files], named, game, request)
    record.findings += (
        [] if history.steps or any(junction.changes for junction in history.junctions) else [no_play(sources[-1].name)]
    )
    reader = EventReader(history, record, Statements(title, record) if title else None)
    reader.read()
    _enter_doubts(record)
    if reader.unreported_moves:
        steps = counted(reader.unreported_moves, "step")
        reason = f"{steps} moved a piece with no report that could be read, so no rule saw where it went"
        # A module decides what it reports. Without a game's rules, nothing would look at the reports.
        gap = Gap("input/unreported-moves", reason, topic="the moves that the module does not report")
        record.not_checked.append(
            gap._replace(help="type those moves in the chat") if title else gap._replace(is_limit=True)
        )
    if title and not record.statements:
        reason = f"the chat holds no line in the notation of {title.name}, so its rules saw only the move reports"
        help = "type the turn's heading, attacks and other orders in the chat"
        record.not_checked.append(Gap("input/no-statements", reason, help, "all orders but moves"))
    if not title:
        reason = "no game's rules are in force, so only the log's own record was checked"
        record.not_checked.append(Gap("input/no-game", reason, topic="the game's own rules", is_limit=True))
    return record


def _enter_doubts(record: VassalRecord) -> None:
    if not record.junctions:
        record.ledger.doubt(EARLIER_LOG, absent("it needs the log before this one too; give both, oldest first"))
    for junction in record.junctions:
        if junction.saved_before:
            doubt = contested(f"this file was saved before {junction.earlier}", "if it is the older one, give it first")
            record.ledger.doubt(ORDER.of(junction.later), doubt)
