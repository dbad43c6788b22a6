"""Each finding beside its line, under its turn. The other lines are shown only for the whole log."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from auditor.core.findings import Finding, Verdict
from auditor.core.record import turn_openers
from auditor.core.report import Report
from auditor.core.wording import counted
from auditor.reports import phrases
from auditor.reports.html.markup import Html, tag, with_code
from auditor.reports.html.pictures import picture
from auditor.reports.repeats import grouped, weight

_CONTEXT = 2  # lines shown on either side of a finding
_MOST_FOLDED = 3000  # a longer stretch with no finding is left out, to keep the page light


class Turns:
    def __init__(self, report: Report, players: Sequence[str], *, whole_log: bool, verbose: bool) -> None:
        self._report = report
        self._players = players
        self._whole_log = whole_log
        self._verbose = verbose
        self._numbers = {id(finding): number for number, finding in enumerate(report.findings)}
        self._texts = report.record.texts if report.record else {}
        self._groups = {id(group.first): group for group in grouped(report.findings, verbose=verbose)}

    def sections(self) -> Iterator[Html]:
        by_file: dict[str | None, list[Finding]] = {name: [] for name in self._texts if self._whole_log}
        for finding in self._report.findings:
            if id(finding) in self._groups or (self._whole_log and self._has_line(finding)):
                by_file.setdefault(finding.file, []).append(finding)
        for file, findings in by_file.items():
            lines = self._texts.get(file or "", ())
            by_line: dict[int, list[Finding]] = defaultdict(list)
            for finding in findings:
                by_line[(finding.line or 0) if self._has_line(finding) else 0].append(finding)
            loose = by_line.pop(0, []) if self._verbose else sorted(by_line.pop(0, []), key=weight)
            last = (
                [] if self._verbose or self._whole_log else [each for each in loose if each.verdict is Verdict.NOTICE]
            )
            before, after = self._without_lines(loose[: len(loose) - len(last)]), self._without_lines(last)
            listing = self._listing(file, lines, by_line) if self._whole_log else self._flagged(file, by_line)
            yield tag("section", tag("h2", file or "The audit"), before, listing, after)

    def _has_line(self, finding: Finding) -> bool:
        return 0 < (finding.line or 0) <= len(self._texts.get(finding.file or "", ()))

    def _without_lines(self, findings: list[Finding]) -> Iterator[Html]:
        for heading, group in groupby(findings, lambda finding: _heading(finding.round, finding.player)):
            yield tag("h3", heading) if heading else Html()
            yield from (part for finding in group for part in self._entry(finding, alone=True))

    def _flagged(self, file: str | None, by_line: dict[int, list[Finding]]) -> Iterator[Html]:
        headings = self._turn_headings(file)
        starts = sorted(headings)
        for turn, numbers in groupby(sorted(by_line), lambda number: bisect_right(starts, number)):
            yield tag("h3", headings[starts[turn - 1]]) if turn else Html()
            yield tag("div", (self._row(number, "", by_line[number]) for number in numbers), class_="lines")

    def _listing(self, file: str | None, lines: Sequence[str], by_line: dict[int, list[Finding]]) -> Iterator[Html]:
        headings = self._turn_headings(file)
        near = {number + offset for number in by_line for offset in range(-_CONTEXT, _CONTEXT + 1)}
        last = len(lines) - (lines[-1] == "" if lines else 0)
        starts = sorted({1, *headings})
        for start, end in zip(starts, [*starts[1:], last + 1], strict=True):
            yield tag("h3", headings[start]) if start in headings else Html()
            for is_near, group in groupby(range(start, end), lambda number: number in near):
                numbers = list(group)
                rows = (self._row(number, lines[number - 1], by_line.get(number, [])) for number in numbers)
                if is_near or len(numbers) <= _CONTEXT:
                    yield tag("div", rows, class_="lines")
                else:
                    label = tag("summary", f"{counted(len(numbers), 'line')} with no finding")
                    yield tag("details", label, rows if len(numbers) <= _MOST_FOLDED else None, class_="lines")

    def _turn_headings(self, file: str | None) -> dict[int, str]:
        openers = (event for event in turn_openers(self._report.events) if event.file == file and event.line)
        by_turn = groupby(openers, lambda event: _heading(event.round, event.player, hasattr(event, "turn")))
        return {next(group).line or 0: heading for heading, group in by_turn if heading}

    def _row(self, number: int, text: str, findings: list[Finding]) -> Html:
        marked = phrases.excerpt(findings[0], whole=True) if findings else None
        comment = text[len(findings[0].excerpt or "") :].rstrip() if marked else ""
        code = [*_marked(marked), comment] if marked else text.strip()
        line = tag("div", tag("span", number, class_="number"), tag("code", code), class_="line")
        if not findings:
            return line
        return tag("div", line, tag("div", map(self._entry, findings)), class_=f"flagged {findings[0].verdict}")

    def _entry(self, finding: Finding, *, alone: bool = False) -> list[Html]:
        """The first of a rule in full, with the others folded under it. At its own line a repeat is only recalled."""
        group = self._groups.get(id(finding))
        if group is None:
            return [tag("p", tag("b", "Again: "), with_code(finding.message), class_=f"again {self._kinds(finding)}")]
        card = self._card(finding, group.times, alone=alone)
        if not group.others:
            return [card]
        label = tag("summary", group._replace(room=0).repeats())
        others = (self._card(other, alone=True) for other in group.others)
        return [card, tag("details", label, others, class_=f"repeats {finding.verdict}")]

    def _kinds(self, finding: Finding) -> str:
        """The classes by which the filters hide it."""
        return finding.verdict + (f" player-{self._players.index(finding.player)}" if finding.player else "")

    def _card(self, finding: Finding, times: str = "", *, alone: bool = False) -> Html:
        badge = tag("span", finding.verdict, times and f", {times}", class_="badge")
        excerpt = phrases.excerpt(finding) if alone else None
        return tag(
            "article",
            tag("p", badge, " ", tag("code", finding.rule), class_="rule"),
            tag("p", with_code(finding.message), class_="message"),
            tag("p", phrases.whereabouts(finding), class_="note") if alone and finding.file else None,
            tag("pre", _marked(excerpt)) if excerpt else None,
            picture(finding.evidence) if finding.evidence else None,
            tag("p", with_code(finding.clause), class_="note") if finding.clause else None,
            tag("p", tag("b", "Help: "), with_code(finding.help)) if finding.help else None,
            tag("p", tag("b", f"Waived {finding.waived}: "), finding.waiver) if finding.waiver else None,
            class_=f"finding {self._kinds(finding)}",
            data_number=self._numbers[id(finding)],
        )


def _marked(excerpt: phrases.Excerpt) -> list[str]:
    return [excerpt.before, tag("mark", excerpt.marked or " "), excerpt.after]


def _heading(round: int | None, player: str | None, counts_turns: bool = False) -> str:
    number = round is not None and f"{'Turn' if counts_turns else 'Round'} {round}"
    return ", ".join(part for part in (number, player) if part)
