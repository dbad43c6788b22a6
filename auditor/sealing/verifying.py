"""Proves that a log is the one that was sealed, and that its receipt told the truth."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from auditor.api import audit
from auditor.core.errors import AuditError, Unsupported
from auditor.core.events import Where
from auditor.core.evidence import Differences
from auditor.core.findings import Finding, Verdict, file_error, input_finding
from auditor.core.gaps import Gap
from auditor.core.record import turn_openers
from auditor.core.report import Report
from auditor.core.sources import Source
from auditor.core.wording import counted, listed
from auditor.formats.typed.receipt import Key, Receipt, SealedInput, log_hash, log_lines
from auditor.formats.typed.recognise import is_receipt
from auditor.opening import File
from auditor.sealing.making import logs_in, open_receipt, public_lines, receipts_in, turns_in, verdicts_by_rule
from auditor.sealing.proofs import folders_of, keys_in, proof_name
from auditor.sealing.wording import verdict_of


def verify(
    report: Report, receipts: Iterable[File], settings: Mapping[str, object] | None = None, proofs: Iterable[str] = ()
) -> list[Finding]:
    """Whether the report's logs are those that each receipt sealed, and whether the receipt told the truth."""
    if report.record is None:
        return []
    try:
        if not logs_in(report):
            raise Unsupported("a receipt can be checked only against a typed log")
        given = {source: Receipt.read(source) for source in map(open_receipt, receipts)}
    except AuditError as error:
        return [file_error(error)]
    findings: list[Finding] = []
    known = {receipt.digest: source for source, receipt in (receipts_in(report) | given).items()}
    folders = folders_of(source.name for source in (*report.sources, *given))
    keys = {key.digest: key for key in keys_in(proofs, folders)}
    for source, receipt in given.items():
        where, key = Where(file=source.name), receipt.own_key or keys.get(receipt.proof or "")
        if key and len(key.lines) == len(receipt.inputs):
            findings += _verify_one(report, receipt, key, known, where, settings)
        else:
            message = f"this receipt's proof, {proof_name(receipt.proof or '')}, is not beside the log"
            help = "the player who sealed the log has it; put it there, or name it with --proof"
            findings.append(input_finding("seal", Verdict.ERROR, where, message, help))
        if receipt.previous and receipt.previous not in known:
            reason = f"{source.name} follows a receipt that was not given ({receipt.previous[:12]}); add it with --seal"
            report.gaps.append(Gap("input/seal", reason, topic="the chain of receipts"))
    return findings


def _verify_one(
    report: Report,
    receipt: Receipt,
    key: Key,
    known: Mapping[str, Source],
    where: Where,
    settings: Mapping[str, object] | None,
) -> Iterator[Finding]:
    hashed = partial(log_hash, salt=key.salt, format=receipt.auditor_receipt)
    inputs = [SealedInput(hash=each.hash, lines=lines) for each, lines in zip(receipt.inputs, key.lines, strict=True)]
    sealed = [
        known.get(each.hash) if each.lines is None else _find(report, each.lines, each.hash, hashed) for each in inputs
    ]
    missing = [each for each, source in zip(inputs, sealed, strict=True) if source is None]
    if lost_logs := [each for each in missing if each.lines is not None]:
        yield _lost(report, receipt, lost_logs, {source.name for source in sealed if source}, where)
        return
    sources = [source for source in sealed if source]
    covered = listed(f"{source.name} (to line {len(source.lines)})" for source in sources if not is_receipt(source))
    if missing or receipt.fingerprint != report.fingerprint:
        lack = "the earlier receipts that it read" if missing else f"the terms with fingerprint {receipt.fingerprint}"
        message = f"{covered} is what was sealed, but the receipt's verdict cannot be checked without {lack}"
        yield input_finding(
            "seal",
            Verdict.UNVERIFIED,
            where,
            message,
            "add them with --seal" if missing else "give the same --rules and --set",
        )
        return
    assert report.record
    again = audit(sources, report.record.terms.merged.packs.values(), settings)
    if differences := tuple(_differences(receipt, again)):
        same_program = receipt.version == again.version
        yield Finding(
            rule="input/seal-untrue",
            verdict=Verdict.VIOLATION if same_program else Verdict.RULING,
            message=f"{covered} is what was sealed, but the receipt does not say what its audit finds",
            help="" if same_program else f"it was made by version {receipt.version}, which may have judged otherwise",
            evidence=Differences(headings=("What", "The receipt says", "The log shows"), rows=differences),
            **where,
        )
    else:
        yield input_finding(
            "seal", Verdict.NOTICE, where, f"{covered} is what was sealed, and the receipt told the truth"
        )


def _lost(report: Report, receipt: Receipt, lost: Sequence[SealedInput], proved: set[str], where: Where) -> Finding:
    """A log that was only left out proves nothing; one that is given and differs does."""
    others = {source.name for source in logs_in(report)} - proved
    all_given = len(others - _beyond(report, receipt) if proved else others) >= len(lost)
    sizes = listed(counted(each.lines or 0, "line") for each in lost)
    if all_given:
        message = f"this is not the log that was sealed: no file matches the sealed text of {sizes}"
        help = "give the files exactly as they were when sealed, comments too"
        help += "; the proof's zip holds them" if receipt.proof else ""
        return input_finding("seal-mismatch", Verdict.VIOLATION, where, message, help)
    message = f"the receipt seals a file that was not given: none matches the sealed text of {sizes}"
    return input_finding("seal-mismatch", Verdict.ERROR, where, message, "give every file that was sealed")


def _beyond(report: Report, receipt: Receipt) -> set[str]:
    """The logs that start after the sealed turns, or with the other side's."""
    last = max((number for number, _ in receipt.turns), default=0)
    sides = {side for _, side in receipt.turns}
    firsts = {opener.file: opener for opener in reversed(list(turn_openers(report.events)))}
    return {file for file, first in firsts.items() if (first.round or 0) > last or first.player not in sides}


def _find(report: Report, length: int, hash: str, hashed: Callable[[list[str]], str]) -> Source | None:
    """The log that was sealed. It may have grown since, by whole turns."""
    for source in logs_in(report):
        lines = log_lines(source)
        added = (event for event in report.events if event.file == source.name and (event.line or 0) > length)
        fits = len(lines) == length or any(turn_openers(islice(added, 1)))
        if fits and hashed(lines[:length]) == hash:
            return Source(source.name, "\n".join(lines[:length]).encode())
    return None


def _differences(receipt: Receipt, audit: Report) -> Iterator[tuple[str, str, str]]:
    found = verdicts_by_rule(audit)
    for rule in sorted(receipt.rules.keys() | found.keys()):
        said, shown = receipt.rules.get(rule, {}), found.get(rule, {})
        if said != shown:
            yield rule, _counts(said), _counts(shown)
    said_broken, is_broken = (each.startswith("Rules broken") for each in (receipt.verdict, verdict_of(audit)))
    # Another version may word the verdict otherwise, and count other points about the files themselves.
    if receipt.verdict != verdict_of(audit) and (receipt.version == audit.version or said_broken != is_broken):
        yield "verdict", receipt.verdict, verdict_of(audit)
    turns = turns_in(audit)
    if not set(turns[-1:]) <= set(receipt.turns) <= set(turns):
        yield "turns", _spoken(receipt.turns), _spoken(turns)
    told = Counter(receipt.public)
    due = Counter(public_lines(audit, receipt.turns, with_news=receipt.auditor_receipt == 1))
    yield from (("public line", line, "") for line in told - due)
    yield from (("public line", "", line) for line in due - told)


def _spoken(turns: Sequence[tuple[int, str]]) -> str:
    return listed(f"{player} {number}" for number, player in turns)


def _counts(counts: Mapping[str, int]) -> str:
    return listed(f"{count} {verdict}" for verdict, count in counts.items()) or "nothing"
