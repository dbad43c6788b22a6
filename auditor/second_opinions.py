"""Sets an audit against another of the same files, so that no verdict rests on a pack or a guess that nobody chose."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from auditor.core.findings import GRAVITY, Finding, Verdict
from auditor.core.report import Report

OF_THE_FILES = ("triplea/", "vassal/", "input/")


def despite_found_pack(with_pack: Report, without: Report, pack: str) -> list[Finding]:
    """The pack decides no finding on the files themselves, and what it clears of the others needs a ruling."""
    of_files = [each for each in without.findings if each.rule.startswith(OF_THE_FILES)]
    said = set(map(_spot, of_files))
    of_pack = [each for each in with_pack.findings if each.rule.startswith("input/") and _spot(each) not in said]
    of_play = [each for each in with_pack.findings if not each.rule.startswith(OF_THE_FILES)]
    cleared = list(_cleared(without.findings, of_play, with_pack))
    replaced = set(map(_spot, cleared))
    standing = [each for each in of_play if each.verdict is Verdict.VIOLATION or _spot(each) not in replaced]
    return [*of_files, *of_pack, *standing, *(_for_a_ruling(each, pack) for each in cleared)]


def _cleared(before: Sequence[Finding], after: Sequence[Finding], report: Report) -> Iterator[Finding]:
    """A fact that the pack supplies settles an unverified point, and clears nothing."""
    assert report.record
    in_force = {rule.id for rule in report.record.terms.rules}
    left = Counter((_spot(each), GRAVITY.get(each.verdict, 0)) for each in after)
    waived = {_spot(each) for each in after if each.waived}
    for finding in before:
        gravity = GRAVITY.get(finding.verdict)
        if gravity is None or finding.rule.startswith(OF_THE_FILES):
            continue
        keys = ((_spot(finding), other) for other in GRAVITY.values() if other >= gravity)
        if match := next((key for key in keys if left[key]), None):
            left[match] -= 1
        elif gravity > 1 or _spot(finding) in waived or finding.rule not in in_force:
            yield finding


def _for_a_ruling(finding: Finding, pack: str) -> Finding:
    what = "unverified point" if finding.verdict is Verdict.UNVERIFIED else finding.verdict
    message = f"{finding.message}; but {pack}, which was only found beside the input, clears this {what}"
    help = "if you agreed to that pack, name it with --rules; a judge can give --trust-packs"
    return replace(finding, verdict=Verdict.RULING, message=message, help=help)


def despite_guessed_order(findings: Iterable[Finding], confirmed: Iterable[Finding]) -> list[Finding]:
    """The violations are those that an audit of files that surely belong together finds too.

    So a guess neither accuses, nor makes a question of a breach by contesting a fact beneath it.
    """
    sure = {_spot(each): each for each in confirmed if each.verdict is Verdict.VIOLATION}
    doubt = "but only if this file goes on from those before it, which was assumed from their names"
    help = "if it does, give the files by name, oldest first"

    def settled(finding: Finding) -> Finding:
        alone = sure.get(_spot(finding))
        if finding.verdict is Verdict.VIOLATION and alone is None:
            return replace(finding, verdict=Verdict.UNVERIFIED, message=f"{finding.message}; {doubt}", help=help)
        if finding.verdict is Verdict.RULING and alone and finding.message.startswith(f"{alone.message}; "):
            return alone
        return finding

    return list(map(settled, findings))


def _spot(finding: Finding) -> tuple[object, ...]:
    return finding.rule, finding.file, finding.line, finding.event
