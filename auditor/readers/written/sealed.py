"""A campaign in which some turns are known only by their receipts."""

from collections.abc import Sequence
from dataclasses import dataclass

from auditor.core.events import Event, Where
from auditor.core.findings import Finding, Verdict, input_finding
from auditor.core.record import Record, Request, turn_openers
from auditor.core.sources import Source
from auditor.core.wording import listed
from auditor.readers.written import is_receipt
from auditor.readers.written.log import read_campaign, title_of
from auditor.readers.written.receipt import Receipt


@dataclass(kw_only=True)
class SealedRecord(Record):
    receipts: set[str]
    public_rules: tuple[str, ...]

    def review(self, finding: Finding) -> Finding | None:
        """A sealed turn shows next to nothing, so most rules would misjudge it."""
        can_judge = finding.rule in self.public_rules or finding.verdict is Verdict.ERROR
        return finding if can_judge or finding.file not in self.receipts or finding.round is None else None


def read_with_receipts(sources: Sequence[Source], request: Request) -> Record:
    receipts = {source: Receipt.read(source) for source in sources if is_receipt(source)}
    logs = [source for source in sources if source not in receipts]
    logs += [receipt.as_log(source) for source, receipt in receipts.items()]
    record = read_campaign(logs, request)
    names = {source.name for source in receipts}
    record.events = _interleaved(record.events, names)
    for source, receipt in receipts.items():
        agrees = receipt.fingerprint == record.terms.fingerprint
        terms = "these terms" if agrees else f"other terms (fingerprint {receipt.fingerprint})"
        reason = f"{source.name} stands for a sealed log, and says of it under {terms}: {receipt.verdict}"
        record.not_checked.append(("input/sealed", reason))
        if broken := [rule for rule, counts in receipt.rules.items() if counts.get(Verdict.VIOLATION)]:
            message = f"by this receipt's own word, the sealed audit found a violation of {listed(broken)}"
            help = "ask for the turn to be put right, or for a judge to see its log"
            record.findings.append(input_finding("sealed", Verdict.RULING, Where(file=source.name), message, help))
    return SealedRecord(**vars(record), receipts=names, public_rules=title_of(logs).notation().public_rules)


def _interleaved(events: list[Event], receipts: set[str]) -> list[Event]:
    """Put each sealed turn in its place among the others. A turn that a log or an earlier receipt holds counts once."""
    first_side = next((getattr(event, "side", None) for event in events if event.kind == "first_side"), "Axis")
    merged = [event for event in events if event.file not in receipts]
    told_in = {(opener.round, opener.player): opener.file for opener in reversed(list(turn_openers(events)))}
    sealed: dict[tuple[int | None, str | None], list[Event]] = {}
    turn: list[Event] = []
    for event in events:
        if event.file in receipts:
            if event.kind == "turn":
                key = event.round, event.player
                turn = sealed.setdefault(key, []) if told_in[key] == event.file else []
            turn.append(event)

    def place(event: Event) -> tuple[int, bool]:
        return event.round or 0, event.player != first_side

    for turn in sealed.values():
        later = (index for index, event in enumerate(merged) if event.kind == "turn" and place(event) > place(turn[0]))
        index = next(later, len(merged))
        merged[index:index] = turn
    return merged
