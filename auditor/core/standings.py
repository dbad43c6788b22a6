"""The result of auditing a league's folder."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from auditor.core.digest import Digest
from auditor.core.findings import Verdict
from auditor.core.outcome import Outcome, outcome_of
from auditor.core.report import Report


class Row(NamedTuple):
    player: str | None  # None for findings that are about no one player
    turns: int
    counts: Counter[Verdict]
    side: str | None = None  # if `player` is a person


@dataclass(kw_only=True)
class GameResult:
    name: str
    title: str | None
    files: list[str]
    outcome: Outcome
    verdict: str
    rows: list[Row]  # by power
    people: list[Row]  # by person and side, and by power for the rest; empty if no pack names any
    report: Report  # without its events, and with only the findings that are to be printed
    digests: list[Digest] = field(default_factory=list)  # of a folder's only game
    page: str | None = None  # where its own report was written, from the index

    @property
    def table(self) -> list[Row]:
        return self.people or self.rows


@dataclass
class Standings:
    games: list[GameResult] = field(default_factory=list)
    loose: Report = field(default_factory=lambda: Report(findings=[]))  # about files that are in no game

    @property
    def digests(self) -> list[Digest]:
        return [digest for game in self.games for digest in game.digests]

    @property
    def outcome(self) -> Outcome:
        of_games = [game.outcome for game in self.games] or [Outcome.UNREAD]
        return outcome_of((finding.verdict for finding in self.loose.findings), *of_games)

    @property
    def counts(self) -> Counter[Verdict]:
        loose = Counter(finding.verdict for finding in self.loose.findings)
        return sum((row.counts for game in self.games for row in game.rows), loose)
