"""A campaign in which some turns are known only by their receipts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from auditor.core.events import Event, Where
from auditor.core.findings import Finding, Verdict, input_finding
from auditor.core.gaps import Gap
from auditor.core.notation import Notation
from auditor.core.record import Record, Request, turn_openers
from auditor.core.sources import Source
from auditor.core.wording import listed
from auditor.formats.typed.campaign import read_campaign
from auditor.formats.typed.log import title_of
from auditor.formats.typed.receipt import Receipt
from auditor.formats.typed.recognise import is_receipt

_PROVE = "in a dispute, or at the game's end, ask for the logs and their proofs"


@dataclass(kw_only=True)
class SealedRecord(Record):
    receipts: dict[str, Receipt]
    notation: Notation

    def is_sealed(self, file: str) -> bool:
        return file in self.receipts

    def review(self, finding: Finding) -> Finding | None:
        """A sealed turn shows next to nothing, so most rules would misjudge it."""
        receipt = self.receipts.get(finding.file or "")
        if receipt is None or finding.round is None or finding.rule.startswith("input/missing"):
            return finding
        if finding.rule not in self.notation.public_rules:
            return finding if finding.verdict is Verdict.ERROR else None
        is_admitted = receipt.rules.get(finding.rule, {}).get(Verdict.VIOLATION)
        may_not_know = receipt.auditor_receipt > 1 and finding.rule in self.notation.answering_rules and not is_admitted
        if finding.verdict is Verdict.VIOLATION and may_not_know:
            message = f"{finding.message}, unless this turn was sealed without your notice"
            help = "a receipt answers only the notices that its audit read; ask for one sealed with your receipts"
            return replace(finding, verdict=Verdict.UNVERIFIED, message=message, help=help)
        return finding


def read_with_receipts(sources: Sequence[Source], request: Request) -> Record:
    receipts = {source: Receipt.read(source) for source in sources if is_receipt(source)}
    logs = [source for source in sources if source not in receipts]
    bulletins = [receipt.as_log(source) for source, receipt in receipts.items()]
    record = read_campaign(logs, request, bulletins)
    by_name = {source.name: receipt for source, receipt in receipts.items()}
    record.events = _interleaved(record, set(by_name))
    for source, receipt in receipts.items():
        agrees = receipt.fingerprint == record.terms.fingerprint
        terms = "these terms" if agrees else f"other terms (fingerprint {receipt.fingerprint})"
        reason = f"{source.name} stands for a sealed log, and says of it under {terms}: {receipt.verdict}"
        # A receipt with more to tell has a help of its own, and so a line of its own in the report.
        is_plain = agrees and receipt.verdict.startswith("No violation found") and "," not in receipt.verdict
        help = _PROVE if is_plain else f"ask your opponent about {source.name}"
        record.not_checked.append(Gap("input/sealed", reason, help, "the sealed turns"))
        if broken := [rule for rule, counts in receipt.rules.items() if counts.get(Verdict.VIOLATION)]:
            message = f"by this receipt's own word, the sealed audit found a violation of {listed(broken)}"
            help = "ask for the turn to be put right, or for a judge to see its log"
            record.findings.append(input_finding("sealed", Verdict.RULING, Where(file=source.name), message, help))
    notation = title_of([*logs, *bulletins]).notation()
    if not logs:
        unseen = (rule.id for rule in record.terms.rules if rule.id not in notation.public_rules)
        record.not_checked += [Gap(rule, "only the sealed log can show it", _PROVE) for rule in unseen]
    return SealedRecord(**vars(record), receipts=by_name, notation=notation)


def _interleaved(record: Record, receipts: set[str]) -> list[Event]:
    """Put each sealed turn in its place among the others. A turn that a log or an earlier receipt holds counts once."""
    events, seats = record.events, {player: seat for seat, player in enumerate(record.turn_order)}
    merged = [event for event in events if event.file not in receipts]
    told_in = {(opener.round, opener.player): opener.file for opener in reversed(list(turn_openers(events)))}
    sealed: dict[tuple[int | None, str | None], list[Event]] = {}
    turn: list[Event] = []
    for event in events:
        if event.file in receipts:
            if event.opens_turn:
                key = event.round, event.player
                turn = sealed.setdefault(key, []) if told_in[key] == event.file else []
            turn.append(event)

    def place(event: Event) -> tuple[int, int]:
        return event.round or 0, seats.get(event.player or "", 0)

    for turn in sealed.values():
        later = (index for index, event in enumerate(merged) if event.opens_turn and place(event) > place(turn[0]))
        index = next(later, len(merged))
        merged[index:index] = turn
    return merged
