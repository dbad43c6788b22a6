"""A league's one table, by game and player, in every format."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote

from auditor.core.evidence import Differences
from auditor.core.findings import Finding, Verdict
from auditor.core.report import Report
from auditor.core.standings import GameResult, Row, Standings
from auditor.core.wording import counted
from auditor.reports import forum, json, phrases, sarif, text
from auditor.reports.bbcode import BBCode
from auditor.reports.html.markup import Html, page, table, tag
from auditor.reports.markdown import Markdown

_COLUMNS = (Verdict.VIOLATION, Verdict.RULING, Verdict.UNVERIFIED, Verdict.ERROR)
_HEADINGS = ("Game", "Player", "Turns", "Violations", "Rulings", "Unverified", "Errors")


def render(standings: Standings, format: str) -> str:
    if format == "json":
        return _json(standings)
    if format == "sarif":
        return sarif.render(_merged(standings))
    if format == "html":
        return _index(standings)
    rows = Differences(headings=_HEADINGS, rows=tuple((game.name, *_cells(row)) for game, row in _rows(standings)))
    findings, closing = _findings(standings), list(_closing(standings))
    if format == "text":
        lines = [line for finding in findings for line in (*text.finding_lines(finding), "")]
        lines += [*phrases.table(rows), "", *closing, _verdict(standings)]
    else:
        markup = Markdown() if format == "markdown" else BBCode()
        lines = [*markup.heading(_verdict(standings)), *markup.table(rows)]
        lines += [*(line for each in findings for line in forum.finding_lines(each, markup)), *markup.bullets(closing)]
    return "\n".join(lines) + "\n"


def _verdict(standings: Standings) -> str:
    broken = sum(any(row.counts[Verdict.VIOLATION] for row in game.rows) for game in standings.games)
    errors = standings.counts[Verdict.ERROR]
    ending = f"; {counted(errors, 'error')} in the input." if errors else "."
    return f"{counted(len(standings.games), 'game')} audited, {broken or 'none'} with a violation{ending}"


def _rows(standings: Standings) -> Iterator[tuple[GameResult, Row]]:
    return ((game, row) for game in standings.games for row in game.rows)


def _cells(row: Row) -> tuple[str, ...]:
    return row.player or "-", str(row.turns or "-"), *(str(row.counts[verdict]) for verdict in _COLUMNS)


def _findings(standings: Standings) -> list[Finding]:
    """A pack that several games share is announced once."""
    found = [*standings.loose.findings, *(each for game in standings.games for each in game.report.findings)]
    return list(dict.fromkeys(found))


def _closing(standings: Standings) -> Iterator[str]:
    """Of several games, each one's own report has its inputs and what was not checked."""
    reports = [game.report for game in standings.games]
    yield from dict.fromkeys(line for report in reports for line in phrases.terms(report))
    if len(reports) == 1:
        yield from phrases.inputs(reports[0])
        yield from (f"Not checked: {line}" for line in phrases.not_checked(reports[0]))
    elif partly := sum(bool(report.not_checked) for report in reports):
        yield f"Not checked: some rules in {counted(partly, 'game')}; each game's own report names them."


def _merged(standings: Standings) -> Report:
    reports = [game.report for game in standings.games]
    prints = {report.fingerprint for report in reports}
    return replace(
        standings.loose,
        findings=_findings(standings),
        inputs=list(dict.fromkeys(entry for report in reports for entry in report.inputs)),
        packs=list(dict.fromkeys(pack for report in reports for pack in report.packs)),
        not_checked=list(dict.fromkeys(entry for report in reports for entry in report.not_checked)),
        fingerprint=prints.pop() if len(prints) == 1 else "",
    )


def _json(standings: Standings) -> str:
    def player(row: Row) -> dict[str, object]:
        return {"player": row.player, "turns": row.turns, "counts": {each.value: row.counts[each] for each in Verdict}}

    games = [
        {"name": game.name, "title": game.title, "files": game.files, "verdict": game.verdict}
        | {"players": [player(row) for row in game.rows], "summary": json.document(game.report)["summary"]}
        for game in standings.games
    ]
    return json.written(json.document(_merged(standings)) | {"games": games})


def _index(standings: Standings) -> str:
    def link(game: GameResult) -> Html:
        name = game.name.replace("/", " / ")  # so that a narrow screen breaks it there
        return tag("a", name, href=quote(game.page)) if game.page else tag("span", name)

    def badges(row: Row) -> list[tuple[Html, str]]:
        """One cell, since four columns would push the violations off a phone's screen."""
        found = (verdict for verdict in _COLUMNS if row.counts[verdict])
        return [(tag("span", _counted(row, verdict), class_=f"badge {verdict}"), " ") for verdict in found]

    rows = (
        (link(game) if row is game.rows[0] else "", *_cells(row)[:2], badges(row) or "none")
        for game, row in _rows(standings)
    )
    cards = (
        tag("article", tag("p", each.message, class_="message"), tag("p", phrases.whereabouts(each), class_="note"),
            class_=f"finding {each.verdict}")
        for each in _findings(standings)
        if each.rule.startswith("input/")
    )  # fmt: skip
    worst = next((verdict for verdict in (Verdict.ERROR, *_COLUMNS) if standings.counts[verdict]), "clean")
    header = tag("header", tag("h1", _verdict(standings)), class_=worst)
    closing = tag("ul", (tag("li", line) for line in _closing(standings)))
    main = tag("main", table((*_HEADINGS[:3], "Findings"), rows), cards, closing, class_="league")
    return page(_verdict(standings), header, main)


def _counted(row: Row, verdict: Verdict) -> str:
    return counted(row.counts[verdict], verdict, verdict if verdict is Verdict.UNVERIFIED else None)
