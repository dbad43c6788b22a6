"""Audits every game in a folder. The caller brings the `map` function, and with it any other cores."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from auditor import catalog
from auditor.api import audit, render
from auditor.core.findings import Finding, Verdict
from auditor.core.language.vocabulary import folded
from auditor.core.report import Report
from auditor.core.standings import GameResult, Row, Standings
from auditor.folders.games import Mapper, games_in, in_turn
from auditor.folders.sorting import Game
from auditor.reports import verdict
from auditor.reports.digest import digests


class Job(NamedTuple):
    rules: Sequence[str] = ()
    settings: Mapping[str, object] | None = None
    map: str | None = None
    trust_packs: bool = False
    whole_log: bool = False
    verbose: bool = False
    keep_findings: bool = False  # else only errors are kept, so that memory does not grow with the league
    tells_secrets: bool = False  # whether even a typed log gets its digest
    pages: Path | None = None  # the folder for each game's HTML report


def audit_folders(folders: Sequence[Path], job: Job, mapper: Mapper = in_turn) -> Standings:
    standings, board = Standings(), Path(job.map) if job.map else None
    games = [game for folder in folders for game in games_in(folder, standings.loose.findings, mapper, board)]
    namesakes = Counter[str]()
    for index, game in enumerate(games):
        namesakes[game.name] += 1
        if namesakes[game.name] > 1:
            games[index] = game._replace(name=f"{game.name} ({namesakes[game.name]})")
    audit_game = partial(_audit_game, job, folders, is_alone=len(games) == 1)
    standings.games += mapper("Auditing", audit_game, list(enumerate(games, 1)))
    return standings


def _audit_game(job: Job, roots: Sequence[Path], numbered: tuple[int, Game], *, is_alone: bool) -> GameResult:
    number, game = numbered
    above = [folder for folder in game.files[0].parents if any(folder.is_relative_to(root) for root in roots)]
    report = audit(
        game.files,
        job.rules,
        job.settings,
        map=job.map,
        everything=True,
        trust_packs=job.trust_packs,
        pack_folders=above,
        runs=game.runs,
    )
    page = None
    if job.pages:
        page = f"game-{number}-{re.sub('[^a-z0-9]+', '-', game.name.lower()).strip('-')[:60]}.html"
        html = render(report, "html", whole_log=job.whole_log, verbose=job.verbose)
        (job.pages / page).write_text(html, encoding="utf-8")
    in_full = job.keep_findings or is_alone
    kept = [each for each in report.findings if in_full or _always_shown(each)]
    return GameResult(
        name=game.name,
        title=game.title,
        files=[str(path) for path in game.files],
        outcome=report.outcome,
        verdict=verdict.sentence(report),
        rows=(rows := _rows(report)),
        people=_by_person(rows, game.name, report),
        report=replace(
            report, findings=kept, uses=report.uses if in_full else {}, sources=[], record=None, replay=None
        ),
        digests=digests(replace(report, tells_secrets=job.tells_secrets)) if is_alone else [],
        page=page,
    )


def _rows(report: Report) -> list[Row]:
    turns = Counter(player for _, player in (report.record.turns() if report.record else ()) if player)
    counts: dict[str | None, Counter[Verdict]] = {player: Counter() for player in turns}
    for finding in report.findings:
        if finding.verdict is not Verdict.NOTICE or finding.player in counts:
            counts.setdefault(finding.player, Counter())[finding.verdict] += 1
    return [Row(player, turns[player or ""], found) for player, found in counts.items()] or [Row(None, 0, Counter())]


def _by_person(rows: Sequence[Row], game: str, report: Report) -> list[Row]:
    replay = report.replay
    seats = [seat for seat in replay.terms.merged.seats if seat.is_in(game)] if replay else []
    if not (replay and seats):
        return []
    vocabulary = catalog.game(replay.record.game).vocabulary()

    def seated(player: str) -> tuple[str, str | None]:
        """A game's own table comes before the league's, a power before its side, and a later pack before an earlier."""
        own = [seat for seat in seats if folded(seat.plays) == folded(player)]
        fitting = [*(seat for seat in seats if vocabulary.is_on_side(replay, player, seat.plays)), *own]
        side = next((side for side in vocabulary.sides if vocabulary.is_on_side(replay, player, side)), player)
        return (max(reversed(fitting), key=lambda seat: bool(seat.game)).person, side) if fitting else (player, None)

    people: dict[tuple[str | None, str | None], Row] = {}
    for row in rows:
        person, side = seated(row.player) if row.player else (None, None)
        so_far = people.get((person, side), Row(person, 0, Counter(), side))
        people[person, side] = so_far._replace(turns=so_far.turns + row.turns, counts=so_far.counts + row.counts)
    return list(people.values())


def _always_shown(finding: Finding) -> bool:
    return finding.verdict is Verdict.ERROR or finding.rule in ("input/folder-pack", "input/not-turns")
