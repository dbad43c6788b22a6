"""Finds what each claim decides, by auditing the log again without it. So no rule needs to know of claims."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from auditor.core.claims import Claim, ClaimKey, Refusal
from auditor.core.events import Located
from auditor.core.findings import GRAVITY, Finding, Verdict
from auditor.core.ledger import Doubt, Standing, place_of
from auditor.core.record import Record
from auditor.core.remarks import Remark, with_doubt
from auditor.core.wording import listed

AuditWithout = Callable[[Refusal], list[Finding]]

# Each trial is a whole audit. Past these bounds, a side's older claims are tried only all together.
_MOST_SINGLE_TRIALS = 20
_MOST_EVENTS_TRIED = 10_000
_MOST_SHOWN = 3
_BREACHES = (Verdict.VIOLATION, Verdict.RULING)


class Trials:
    def __init__(self, record: Record, findings: Sequence[Finding], audit_without: AuditWithout) -> None:
        self._record = record
        self._findings = findings
        self._audit_without = audit_without
        self._files = {name: index for index, name in enumerate(record.texts)}
        self._keys: set[ClaimKey] = set()
        self._cleared: defaultdict[Claim, list[Finding]] = defaultdict(list)
        self._caused: dict[Finding, Claim] = {}
        # For a claim that arises only if two names are two units: that doubt.
        self._misnamed: dict[ClaimKey, Claim] = {}
        self._explained: set[tuple[object, ...]] = set()

    def weigh(self, claims: Sequence[Claim]) -> tuple[list[Finding], list[Finding]]:
        """The audit's findings, softened where they rest on the other side's word, and those on the claims."""
        claims = list(_by_statement(claims))
        self._keys = {claim.key for claim in claims}
        agreed = {claim: line for claim in claims if (line := self._agreement_to(claim))}
        contested = [claim for claim in claims if claim not in agreed]
        groups: defaultdict[tuple[str | None, Standing], list[Claim]] = defaultdict(list)
        for claim in contested:
            groups[claim.by, claim.standing].append(claim)
        most = min(_MOST_SINGLE_TRIALS, _MOST_EVENTS_TRIED // len(self._record.events))
        singles = [claim for claim in reversed(contested) if len(groups[claim.by, claim.standing]) > 1][:most]
        for refused in (*([claim] for claim in singles), *groups.values()):
            self._try_without(refused, contested)
        for by in dict.fromkeys(by for by, _ in groups):  # A misspelt name may be all that keeps a claim from deciding.
            if (by, Standing.CONTESTED) in groups and (by, Standing.IN_DOUBT) in groups:
                both = self._refusal([claim for claim in contested if claim.by == by])
                self._note_cleared(groups[by, Standing.CONTESTED], self._audit_without(both))
        on_claims = [self._report(claim) for claim in contested if claim.always or claim in self._cleared]
        on_claims += [_agreed(claim, line) for claim, line in agreed.items()]
        return [self._softened(finding, self._caused.get(finding)) for finding in self._findings], on_claims

    def _agreement_to(self, claim: Claim) -> Located | None:
        lines = self._record.agreed.get((claim.at.file, claim.at.line), [])
        others = set(self._record.turn_order) - {claim.by}
        if claim.standing is Standing.CONTESTED and others and others <= {line.player for line in lines}:
            return next(line for line in reversed(lines) if line.player in others)
        return None

    def _try_without(self, claims: Sequence[Claim], among: Sequence[Claim]) -> None:
        refusal, is_our_reading = self._refusal(claims), claims[0].standing is not Standing.CONTESTED
        made: set[ClaimKey] = set()

        def refuses(claim: Claim) -> bool:
            made.add(claim.key)
            return refusal(claim)

        without = self._audit_without(refuses)
        self._note_cleared(claims, without)
        for finding in _graver(self._findings, without):
            if is_our_reading or (finding.verdict is Verdict.VIOLATION and claims[0].by != finding.player):
                self._caused.setdefault(finding, self._nearest(claims, finding))
        for claim in among if is_our_reading else ():
            if claim.standing is Standing.CONTESTED and claim.key not in made:
                self._misnamed.setdefault(claim.key, self._nearest(claims, claim.at))

    def _note_cleared(self, claims: Sequence[Claim], without: Sequence[Finding]) -> None:
        for finding in _graver(without, self._findings):
            if finding.verdict in _BREACHES and _spot(finding) not in self._explained:
                self._cleared[self._nearest(claims, finding)].append(finding)
                self._explained.add(_spot(finding))

    def _refusal(self, claims: Sequence[Claim]) -> Refusal:
        """A line that repeats or builds on a refused claim becomes a claim itself in the trial, and is refused too.

        That ends with the next turn, or one old claim would set all the honest lines after it at odds with the log.
        """
        keys = {claim.key for claim in claims}
        near = {(claim.by, claim.standing, (claim.at.round or 0) + later) for claim in claims for later in (0, 1)}
        return lambda claim: (
            claim.key in keys if claim.key in self._keys else (claim.by, claim.standing, claim.at.round or 0) in near
        )

    def _nearest(self, claims: Sequence[Claim], finding: Finding | Located) -> Claim:
        """Of claims that were tried together: the last before the finding, or else the first after it."""
        place = self._place(finding)
        return next((claim for claim in reversed(claims) if self._place(claim.at) <= place), claims[0])

    def _place(self, at: Finding | Located) -> tuple[int, int]:
        return self._files.get(at.file or "", 0), at.line or 0

    def _report(self, claim: Claim) -> Finding:
        is_contested = claim.standing is Standing.CONTESTED
        message = f"this line {claim.change}"
        if cleared := self._cleared.get(claim):
            breaches = [_breach(each, claim.at.file) for each in cleared[:_MOST_SHOWN]]
            breaches += [f"{len(cleared) - _MOST_SHOWN} more"] if len(cleared) > _MOST_SHOWN else []
            message += f"; {'that clears' if is_contested else 'if not, there is'} {listed(breaches)}"
        remark = Remark(claim.at, message, self._help(claim), player=claim.by)
        return self._softened(remark.finding(claim.rule, _verdict(claim)), self._misnamed.get(claim.key))

    def _softened(self, finding: Finding, claim: Claim | None) -> Finding:
        if claim is None:
            return finding
        doubt = Doubt(claim.change, self._help(claim), claim.standing, claim.at)
        message, help = with_doubt(finding.message, finding.help, doubt, finding.file)
        return replace(finding, verdict=_verdict(claim), message=message, help=help)

    def _help(self, claim: Claim) -> str:
        who = "the other side writes" if claim.by else "each side writes"
        return claim.help or f"if it is a fair correction, {who} `agreed:` and this same line in its next turn"


def _by_statement(claims: Iterable[Claim]) -> Iterator[Claim]:
    """A statement about several units or hexes is accepted or refused as a whole."""
    parts: defaultdict[ClaimKey, list[Claim]] = defaultdict(list)
    for claim in claims:
        parts[claim.key].append(claim)
    for same in parts.values():
        changes = list(dict.fromkeys(claim.change for claim in same))
        changes[_MOST_SHOWN:] = ["more"] if len(changes) > _MOST_SHOWN else []
        yield replace(same[0], change=", and ".join(changes), always=any(claim.always for claim in same))


def _graver(findings: Iterable[Finding], others: Iterable[Finding]) -> list[Finding]:
    """Those that have no match, as grave or graver, among the others."""
    gravest: dict[tuple[object, ...], int] = {}
    for other in others:
        gravest[_spot(other)] = max(gravest.get(_spot(other), 0), GRAVITY.get(other.waived or other.verdict, 0))
    return [each for each in findings if GRAVITY.get(each.verdict, 0) > gravest.get(_spot(each), 0)]


def _spot(finding: Finding) -> tuple[object, ...]:
    return finding.rule, finding.file, finding.line, finding.column


def _verdict(claim: Claim) -> Verdict:
    return Verdict.RULING if claim.standing is Standing.CONTESTED else Verdict.UNVERIFIED


def _breach(finding: Finding, file: str) -> str:
    what = "a violation of" if finding.verdict is Verdict.VIOLATION else "a question under"
    return f"{what} {finding.rule} at {place_of(finding, file)} ({finding.message})"


def _agreed(claim: Claim, line: Located) -> Finding:
    message = f"this line {claim.change}, and {line.player} agrees at {place_of(line, claim.at.file)}"
    return Remark(claim.at, message, player=claim.by).finding(claim.rule, Verdict.NOTICE)
