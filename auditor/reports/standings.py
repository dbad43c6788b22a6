"""A league's one table, by game and player, in every format."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote

from auditor.core.coverage import joined
from auditor.core.evidence import Differences
from auditor.core.findings import Finding, Verdict
from auditor.core.outcome import Outcome, outcome_of
from auditor.core.report import Report
from auditor.core.standings import GameResult, Row, Standings
from auditor.core.wording import counted
from auditor.reports import forum, json, phrases, sarif, text, verdict
from auditor.reports.bbcode import BBCode
from auditor.reports.html import digest_section, statements
from auditor.reports.html.markup import Html, page, table, tag, with_code
from auditor.reports.markdown import Markdown

_COLUMNS = (Verdict.VIOLATION, Verdict.RULING, Verdict.UNVERIFIED, Verdict.ERROR)
_HEADINGS = ("Game", "Player", "Turns", "Violations", "Rulings", "Unverified", "Errors")


def render(standings: Standings, format: str, *, colour: bool = False, verbose: bool = False) -> str:
    if format == "json":
        return _json(standings)
    if format == "sarif":
        return sarif.render(_merged(standings), _verdict(standings))
    if format == "html":
        return _index(standings)
    cells = ((game.name, *_cells(row), game.outcome if row is _cause(game) else "") for game, row in _rows(standings))
    rows = Differences(headings=(*_HEADINGS, "Outcome"), rows=tuple(cells))
    headline, coverage = _verdict(standings), list(map(str, _coverage(standings)))
    findings, closing = _findings(standings), list(_closing(standings, verbose=verbose))
    if format == "text":
        title = text.title(headline, standings.outcome, colour=colour)
        found = text.finding_blocks(findings, colour=colour, verbose=verbose)
        told = text.digest_blocks(standings.digests, colour=colour)
        blocks = [title, *coverage], *found, *told, phrases.table(rows), [*closing, title]
        return "\n\n".join(map("\n".join, blocks)) + "\n"
    markup = Markdown() if format == "markdown" else BBCode()
    lines = [*markup.title(headline, standings.outcome), *(markup.bullets(coverage) if coverage else ())]
    lines += [*markup.table(rows), *forum.findings_lines(findings, markup, verbose=verbose)]
    lines += [*forum.digest_lines(standings.digests, markup), *markup.bullets(closing)]
    return "\n".join(lines) + "\n"


def _verdict(standings: Standings) -> str:
    broken = sum(game.outcome is Outcome.BROKEN for game in standings.games)
    errors = standings.counts[Verdict.ERROR]
    ending = f"; {counted(errors, 'error')} in the input." if errors else "."
    games = counted(len(standings.games), "game")
    return f"{verdict.TITLES[standings.outcome]}: {games} audited, {broken or 'none'} with a violation{ending}"


def _coverage(standings: Standings) -> list[verdict.Statement]:
    """Of several games, each one's own report has it."""
    if len(standings.games) == 1:
        return verdict.coverage(standings.games[0].report)
    partly = sum(any(not gap.is_limit for gap in game.report.gaps) for game in standings.games)
    words = f"something in {counted(partly, 'game')}. Audit a game by itself, or see its page, for what to add."
    return [verdict.Statement("Not checked", words)] if partly else []


def _rows(standings: Standings) -> Iterator[tuple[GameResult, Row]]:
    return ((game, row) for game in standings.games for row in game.table)


def _cause(game: GameResult) -> Row:
    """The row to bear the game's outcome, so that "broken" never stands beside a player who broke nothing."""
    return next((row for row in game.table if outcome_of(+row.counts) is game.outcome), game.table[0])


def _cells(row: Row) -> tuple[str, ...]:
    who = f"{row.player} ({row.side})" if row.side else row.player
    return who or "-", str(row.turns or "-"), *(str(row.counts[verdict]) for verdict in _COLUMNS)


def _findings(standings: Standings) -> list[Finding]:
    """A pack that several games share is announced once."""
    found = [*standings.loose.findings, *(each for game in standings.games for each in game.report.findings)]
    return list(dict.fromkeys(found))


def _closing(standings: Standings, *, verbose: bool = False) -> Iterator[str]:
    """Of several games, each one's own report has its inputs."""
    reports = [game.report for game in standings.games]
    if len(reports) == 1:
        yield from map(str, verdict.by_rule(reports[0]) if verbose else ())
        yield from phrases.foot(reports[0], verbose=verbose)
    else:
        yield from dict.fromkeys(line for report in reports for line in phrases.terms(report))


def _merged(standings: Standings) -> Report:
    reports = [game.report for game in standings.games]
    prints = {report.fingerprint for report in reports}
    return replace(
        standings.loose,
        findings=_findings(standings),
        inputs=list(dict.fromkeys(entry for report in reports for entry in report.inputs)),
        packs=list(dict.fromkeys(pack for report in reports for pack in report.packs)),
        gaps=list(dict.fromkeys(gap for report in reports for gap in report.gaps)),
        uses=joined(report.uses for report in reports),
        fingerprint=prints.pop() if len(prints) == 1 else "",
    )


def _json(standings: Standings) -> str:
    def player(row: Row) -> dict[str, object]:
        return {"player": row.player, "turns": row.turns, "counts": {each.value: row.counts[each] for each in Verdict}}

    games = [
        {"name": game.name, "title": game.title, "files": game.files, "outcome": game.outcome}
        | {"verdict": game.verdict, "people": [player(row) | {"side": row.side} for row in game.people if row.side]}
        | {"players": [player(row) for row in game.rows], "summary": json.document(game.report)["summary"]}
        for game in standings.games
    ]
    return json.written(json.document(_merged(standings)) | {"digest": json.digest(standings.digests), "games": games})


def _index(standings: Standings) -> str:
    def link(game: GameResult) -> Html:
        name = game.name.replace("/", " / ")  # so that a narrow screen breaks it there
        return tag("a", name, href=quote(game.page)) if game.page else tag("span", name)

    def outcome(game: GameResult) -> Html:
        return tag("span", game.outcome, class_=f"badge {game.outcome}")

    def badges(row: Row) -> list[tuple[Html, str]]:
        """One cell, since four columns would push the violations off a phone's screen."""
        found = (verdict for verdict in _COLUMNS if row.counts[verdict])
        return [(tag("span", _counted(row, verdict), class_=f"badge {verdict}"), " ") for verdict in found]

    rows = (
        ((link(game), " ", outcome(game)) if row is game.table[0] else "", *_cells(row)[:2], badges(row) or "none")
        for game, row in _rows(standings)
    )
    cards = (
        tag("article", tag("p", with_code(each.message), class_="message"),
            tag("p", phrases.whereabouts(each), class_="note"), class_=f"finding {each.verdict}")
        for each in _findings(standings)
        if each.rule.startswith("input/")
    )  # fmt: skip
    header = tag("header", tag("h1", _verdict(standings)), statements(_coverage(standings)), class_=standings.outcome)
    closing = tag("ul", (tag("li", line) for line in _closing(standings)))
    told = map(digest_section, standings.digests)
    main = tag("main", table((*_HEADINGS[:3], "Findings"), rows), cards, told, closing, class_="league")
    return page(_verdict(standings), header, main)


def _counted(row: Row, verdict: Verdict) -> str:
    return counted(row.counts[verdict], verdict, verdict if verdict is Verdict.UNVERIFIED else None)
