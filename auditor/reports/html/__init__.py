"""The report as one self-contained page, with no script: its filters are checkboxes and a style sheet."""

from collections.abc import Iterable, Sequence

from auditor.core.digest import Digest
from auditor.core.findings import Verdict
from auditor.core.luck import Luck
from auditor.core.report import Report
from auditor.reports import phrases, verdict
from auditor.reports.digest import digests
from auditor.reports.html import dice
from auditor.reports.html.markup import Html, page, tag, with_code
from auditor.reports.html.pictures import picture
from auditor.reports.html.turns import Turns

_HIDING = "main:has(#show-{0}:not(:checked)) :is(.finding, .again, .repeats).{0} {{ display: none; }}\n"


def render(report: Report, luck: Luck | None = None, *, whole_log: bool = False, verbose: bool = False) -> str:
    players = list(dict.fromkeys(finding.player for finding in report.findings if finding.player))
    headline, detail = verdict.headline(report), verdict.detail(report)
    header = tag(
        "header",
        tag("h1", headline),
        tag("p", detail) if detail else None,
        statements(verdict.coverage(report)),
        class_=report.outcome,
    )
    turns = Turns(report, players, whole_log=whole_log, verbose=verbose).sections()
    findings = (_filters(report, players), _dispute(report), turns)
    in_brief = map(digest_section, digests(report))
    is_quiet = all(finding.verdict is Verdict.NOTICE for finding in report.findings)
    body = tag(
        "main",
        (in_brief, findings) if is_quiet else (findings, in_brief),
        dice.section(luck) if luck else None,
        _foot(report, verbose=verbose),
    )
    filters = [*Verdict, *(f"player-{index}" for index in range(len(players)))]
    hiding = "".join(_HIDING.format(name) for name in filters)
    return page(headline, header, body, style=hiding)


def statements(lines: Iterable[verdict.Statement]) -> list[Html]:
    return [tag("p", tag("b", f"{label}: "), with_code(text)) for label, text in lines]


def _filters(report: Report, players: Sequence[str]) -> Html | None:
    boxes = [(verdict, f"{verdict} ({count})") for verdict, count in report.counts.items() if count]
    if len(players) > 1:
        boxes += [(f"player-{index}", player) for index, player in enumerate(players)]
    labels = (
        tag("label", tag("input", type="checkbox", id=f"show-{name}", checked=True), words, class_=name)
        for name, words in boxes
    )
    return tag("fieldset", tag("legend", "Show"), labels) if boxes else None


def _dispute(report: Report) -> Html | None:
    if report.dispute is None:
        return None
    return tag("section", tag("h2", report.dispute.title), map(picture, report.dispute.tables()))


def digest_section(digest: Digest) -> Html:
    lines = (
        (tag("dt", label), tag("dd", (tag("div", part) for part in text.split("; "))))
        for label, text in digest.lines.items()
    )
    return tag("section", tag("h2", f"In brief: {digest.title}"), tag("dl", lines), class_="digest")


def _foot(report: Report, *, verbose: bool) -> Html:
    """A page can fold away what the other formats leave out."""
    inputs = (tag("p", line) for line in phrases.inputs(report))
    rules = statements(verdict.by_rule(report, only_gaps=not verbose))
    more = tag("summary", "The files' hashes, and the rules by name"), inputs, rules
    return tag(
        "footer",
        tag("p", f"Audit of {phrases.files(report) or 'nothing'}, by pbem-auditor {report.version}"),
        (tag("p", line) for line in phrases.terms(report)),
        tag("details", more, open=verbose) if report.inputs else None,
    )
