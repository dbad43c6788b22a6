"""Makes the receipt of an audit."""

import secrets
from collections import Counter
from collections.abc import Sequence
from os import fspath
from pathlib import PurePath

from auditor.core.errors import Unsupported
from auditor.core.findings import Verdict
from auditor.core.record import turn_openers
from auditor.core.report import Report
from auditor.core.sources import Source
from auditor.folders.gathering import gather
from auditor.formats.identify import Family, family_of
from auditor.formats.typed.log import title_of
from auditor.formats.typed.receipt import Key, Receipt, SealedInput, log_hash, log_lines
from auditor.formats.typed.recognise import is_receipt
from auditor.opening import File
from auditor.sealing.wording import verdict_of


def seal(report: Report, previous: File | None = None) -> tuple[Receipt, Key]:
    """The receipt of an audit of typed logs, and its key. It follows `previous`, or else the last receipt read."""
    logs = logs_in(report)
    if not logs:
        raise Unsupported("only a typed log can be sealed")
    read = receipts_in(report)
    last = Receipt.read(open_receipt(previous)) if previous else next(reversed(read.values()), None)
    turns = turns_in(report)
    if last and last.turns:
        turns = [turn for turn in turns if turn[0] >= last.turns[-1][0] and turn not in last.turns] or turns[-1:]
    lengths = [None if source in read else len(log_lines(source)) for source in report.sources]
    key = Key(salt=secrets.token_hex(32), lines=lengths)
    receipt = Receipt(
        game=title_of([*logs, *(receipt.as_log(source) for source, receipt in read.items())]).name,
        turns=turns,
        verdict=verdict_of(report),
        rules=verdicts_by_rule(report),
        not_checked=sorted({entry.rule for entry in report.not_checked}),
        public=public_lines(report, turns),
        packs=[PurePath(pack).name for pack in report.packs],
        fingerprint=report.fingerprint,
        version=report.version,
        previous=last.digest if last else None,
        proof=key.digest,
        inputs=[
            SealedInput(hash=read[source].digest if source in read else log_hash(log_lines(source), key.salt))
            for source in report.sources
        ],
    )
    return receipt, key


def verdicts_by_rule(report: Report) -> dict[str, dict[str, int]]:
    rules = report.record.terms.rules if report.record else []
    counts = {rule.id: Counter[str]() for rule in rules}
    for finding in report.findings:
        if finding.rule in counts or finding.verdict is Verdict.ERROR:
            counts.setdefault(finding.rule, Counter())[finding.verdict.value] += 1
    return {rule: dict(found) for rule, found in counts.items()}


def turns_in(report: Report) -> list[tuple[int, str]]:
    logs = {source.name for source in logs_in(report)}
    openers = turn_openers(report.events)
    return list(dict.fromkeys((each.round or 0, str(each.player or "")) for each in openers if each.file in logs))


def public_lines(report: Report, turns: Sequence[tuple[int, str]], *, with_news: bool = False) -> list[str]:
    by_turn = report.replay.public_lines(with_news=with_news) if report.replay else {}
    return [line for turn, lines in by_turn.items() if (turn.round, turn.player) in turns for line in lines]


def logs_in(report: Report) -> list[Source]:
    is_typed = report.record and Family.WRITTEN in map(family_of, report.sources)
    return [source for source in report.sources if not is_receipt(source)] if is_typed else []


def receipts_in(report: Report) -> dict[Source, Receipt]:
    return {source: Receipt.read(source) for source in report.sources if is_receipt(source)}


def open_receipt(file: File) -> Source:
    source = file if isinstance(file, Source) else Source.from_path(fspath(file))
    return next((part.source for part in gather([source]).parts if is_receipt(part.source)), source)
