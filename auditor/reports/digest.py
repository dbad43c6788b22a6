"""The digest of the latest turns, ready to print. That of a typed log gives away plans, so it must be asked for."""

from collections.abc import Sequence

from auditor.core.digest import Digest
from auditor.core.events import Roll
from auditor.core.record import Replay
from auditor.core.report import Report
from auditor.core.wording import counted
from auditor.reports.phrases import safe


def digests(report: Report) -> list[Digest]:
    record, replay = report.record, report.replay
    if record is None or replay is None or report.dispute or (record.is_secret and not report.tells_secrets):
        return []
    if any(finding.rule == "input/auditor-fault" for finding in report.findings):
        return []  # The replay may have stopped anywhere.
    told = ((each.title, {**each.lines, "Luck": _luck(each.rolls, replay)}) for each in record.digest(replay))
    shown = [Digest(safe(title), {label: safe(text) for label, text in lines.items() if text}) for title, lines in told]
    return [each for each in shown if each.lines]


def _luck(rolls: Sequence[Roll], replay: Replay) -> str:
    if not rolls:
        return ""
    from auditor.dice.throws import by_player, pooled, throws

    parts = []
    for player, own in by_player(throws(replay.record, replay, among=rolls)).items():
        faces = [face for each in own for face in each.faces]
        if odds := pooled(own):
            hits = f"{player} {counted(odds.hits + odds.sure, 'hit')} for {odds.expected + odds.sure:.1f} expected"
            unrated = sum(each.dice for each in own if not each.odds)
            parts.append(f"{hits}, not counting {counted(unrated, 'die', 'dice')}" if unrated else hits)
        elif faces:
            parts.append(f"{player} {sum(faces) / len(faces):.1f} on average with {counted(len(faces), 'die', 'dice')}")
    return "; ".join(parts)
