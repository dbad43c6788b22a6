"""The report as one self-contained page, with no script: its filters are checkboxes and a style sheet."""

from collections.abc import Sequence

from auditor.core.findings import Verdict
from auditor.core.luck import Luck
from auditor.core.report import Report
from auditor.reports import phrases
from auditor.reports.html import dice
from auditor.reports.html.markup import Child, Html, page, tag, with_code
from auditor.reports.html.pictures import picture
from auditor.reports.html.turns import Turns


def render(report: Report, luck: Luck | None = None, *, whole_log: bool = False) -> str:
    players = list(dict.fromkeys(finding.player for finding in report.findings if finding.player))
    worst = phrases.worst(report)
    header = tag(
        "header",
        tag("p", "Audit of ", ", ".join(entry.file for entry in report.inputs) or "nothing"),
        tag("h1", phrases.verdict(report)),
        class_="clean" if worst in (None, Verdict.NOTICE) else worst,
    )
    body = tag(
        "main",
        _filters(report, players),
        _dispute(report),
        Turns(report, players, whole_log=whole_log).sections(),
        dice.section(luck) if luck else None,
        _list("Not checked", [*map(with_code, phrases.not_checked(report))]),
        _list("Audited", [*phrases.inputs(report), *phrases.terms(report), f"pbem-auditor {report.version}"]),
    )
    filters = [*Verdict, *(f"player-{index}" for index in range(len(players)))]
    hiding = "".join(f"main:has(#show-{name}:not(:checked)) .finding.{name} {{ display: none; }}\n" for name in filters)
    return page(phrases.verdict(report), header, body, style=hiding)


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


def _list(title: str, lines: Sequence[Child]) -> Html | None:
    return tag("section", tag("h2", title), tag("ul", (tag("li", line) for line in lines))) if lines else None
