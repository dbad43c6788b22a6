"""`audit()`: the one place that joins readers, games and packs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from os import PathLike
from pathlib import Path

from auditor import catalog, second_opinions
from auditor.choosing import PackChoice, PackSource
from auditor.core import engine
from auditor.core.claims import Refusal
from auditor.core.errors import AuditError, BadPack
from auditor.core.events import Where
from auditor.core.findings import Finding, Verdict, file_error
from auditor.core.gaps import Gap
from auditor.core.report import Input, Report
from auditor.core.sources import Source
from auditor.folders.gathering import lent_game_line, title_among
from auditor.opening import File, Opened, Run, family_of_all, open_files
from auditor.reports import FORMATS


def audit(
    paths: File | Iterable[File],
    rules: Iterable[PackSource] = (),
    settings: Mapping[str, object] | None = None,
    *,
    map: str | PathLike[str] | None = None,
    everything: bool = False,
    turn: int | None = None,
    territory: str | None = None,
    trust_packs: bool = False,
    pack_folders: Iterable[Path] = (),
    runs: Sequence[Run] = (),
) -> Report:
    """Audit the consecutive turns of one game, oldest first.

    A file is a path, a folder of one game, or a Source of named bytes. `rules` are built-in packs' names or pack
    files; with none, an auditor.toml applies if one lies beside the input or in one of `pack_folders`, but what it
    clears needs a ruling unless `trust_packs` is set. `settings` are keyed `RULE.NAME`. Of several saves only what
    follows the first is reported, unless `everything` is set. `turn` and `territory` narrow the report. If the files
    were joined by a guess, `runs` names those that surely belong together. Bad input never raises: it is an `error`
    among the findings.
    """
    files = [paths] if isinstance(paths, str | PathLike | Source) else list(paths)
    report = Report(findings=[])
    if turn is not None or territory:
        from auditor.core.dispute import Dispute

        report.dispute = Dispute(turn, territory)
    try:
        board = Path(map) if map else None
        opened = open_files(files, report, board)
        opened.folders += pack_folders
        opened.runs += runs if len(runs) > 1 else ()
        report.sources = opened.sources
        choice = PackChoice(rules, settings, map=board, everything=everything)
        if opened.is_whole:  # With one turn unread, the later ones would be judged on a false position.
            _judge(opened, choice, report, trust_packs=trust_packs)
    except AuditError as error:
        report.findings.append(file_error(error))
    except Exception as crash:
        where = Where(file=report.inputs[-1].file) if report.inputs else Where()
        report.findings.append(engine.fault("reading", crash, where))
    return report


def render(
    report: Report, format: str = "text", *, whole_log: bool = False, verbose: bool = False, digest: bool = False
) -> str:
    """The report as text, json, sarif, markdown, bbcode or html. The last can show the `whole_log`, secrets and all.

    The `verbose` form gives every finding in full, and names every rule and input. JSON and SARIF always do.
    A typed log may hold secrets, so its `digest` must be asked for.
    """
    report = replace(report, tells_secrets=True) if digest or whole_log else report
    if format == "html":
        from auditor.dice.statistics import luck
        from auditor.reports import html

        dice = luck(report, turn=report.dispute.turn if report.dispute else None)
        return html.render(report, dice, whole_log=whole_log, verbose=verbose)
    if format not in FORMATS:
        raise ValueError(f"the formats are {', '.join(FORMATS)}")
    module = import_module(f"auditor.reports.{format}")
    return str(module.render(report) if format in ("json", "sarif") else module.render(report, verbose=verbose))


def _judge(opened: Opened, own: PackChoice, report: Report, *, trust_packs: bool) -> None:
    choice, judged = _run_with_pack_beside(opened, own, report, trust_packs=trust_packs)
    assert judged.record
    terms, findings = judged.record.terms, judged.findings
    if choice.found:
        without = _run(opened.sources, own.leniently(), Report(findings=[]))
        findings = second_opinions.despite_found_pack(judged, without, choice.found.id)
    if opened.runs and any(finding.verdict is Verdict.VIOLATION for finding in findings):
        findings = _without_guesses(findings, opened, choice.under(terms))
    report.record, report.replay = judged.record, judged.replay
    report.packs, report.settings, report.fingerprint = terms.packs, terms.changes, terms.fingerprint
    findings = report.dispute.narrow(findings) if report.dispute else findings
    report.findings += [*choice.notices(terms), *judged.record.advise(_in_reading_order(findings, report.inputs))]
    report.gaps, report.uses = [*choice.not_checked(), *judged.gaps], judged.uses
    report.gaps += list(_last_gaps(report))


def _last_gaps(report: Report) -> Iterator[Gap]:
    """Those that show only in the finished report."""
    unverified = {each.rule for each in report.findings if each.verdict is Verdict.UNVERIFIED and each.clause}
    for rule in sorted(unverified - {gap.rule for gap in report.gaps if not gap.is_limit}):
        reason = "in part, because a fact is lacking; see its `unverified` findings"
        yield Gap(rule, reason, "the unverified points say what to add")
    if not report.events:
        yield Gap("input/no-play", "the input holds no play", "give the file that holds the turn", "the turn")
    if report.dispute:
        reason = f"this report covers only {report.dispute.title}"
        yield Gap("input/narrowed", reason, "audit the same files without narrowing it", "the rest of the input")


def _run_with_pack_beside(
    opened: Opened, own: PackChoice, report: Report, *, trust_packs: bool
) -> tuple[PackChoice, Report]:
    """A pack beside the input that is broken, or does not fit the game, is an error that hides nothing."""
    path = own.pack_in(opened.folders)
    if path is None:
        return own, _run(opened.sources, own, report)
    try:
        choice = own.with_pack(path, trust=trust_packs)
        return choice, _run(opened.sources, choice, report)
    except BadPack as error:
        try:
            judged = _run(opened.sources, own, report)
        except BadPack:  # The user's own settings are at fault, or need that pack.
            raise error from None
        error.file = error.file or str(path)
        report.findings.append(file_error(error))
        return own, judged


def _run(sources: Sequence[Source], choice: PackChoice, report: Report) -> Report:
    """One reading and replay. It adds nothing to `report`, whose dispute looks on."""

    def audit_without(refuses: Refusal) -> list[Finding]:
        # A pack's periods and own rules keep count of the turns, so they need terms of their own.
        trial = game.start(read(sources, choice) if record.terms.merged.uses_language else record)
        trial.refuses = refuses
        return engine.Run(trial).finish()[0]

    read = family_of_all(sources).read
    record = read(sources, choice)
    game = catalog.game(record.game)
    replay = game.start(record)
    run = engine.Run(replay, [report.dispute.observe] if report.dispute else [])
    findings, gaps = run.finish(audit_without)
    return replace(report, findings=findings, gaps=gaps, uses=run.uses, record=record, replay=replay)


def _without_guesses(findings: list[Finding], opened: Opened, choice: PackChoice) -> list[Finding]:
    def lies_in(name: str | None, run: Iterable[str]) -> bool:
        path, files = Path(name or "").as_posix(), (Path(file).as_posix() for file in run)
        return any(path == file or path.startswith((f"{file}/", f"{file}#")) for file in files)

    guessed = {file for run in opened.runs for file in run}
    grave = [each for each in findings if each.verdict in (Verdict.VIOLATION, Verdict.RULING)]
    confirmed = [each for each in grave if not lies_in(each.file, guessed)]
    heading = [lent_game_line(title)] if (title := title_among(opened.sources)) else []
    for run in opened.runs:
        if any(lies_in(each.file, run) for each in grave):
            sources = [source for source in opened.sources if lies_in(source.name, run)]
            with suppress(AuditError):
                confirmed += _run([*heading, *sources], choice, Report(findings=[])).findings
    return second_opinions.despite_guessed_order(findings, confirmed)


def _in_reading_order(findings: list[Finding], inputs: Sequence[Input]) -> list[Finding]:
    order = {entry.file: index for index, entry in enumerate(inputs)}

    def place(finding: Finding) -> tuple[int, str, int]:
        file = finding.file or ""
        # A mail's parts are named after it.
        index = order[file] if file in order else next((order[n] for n in order if file.startswith(n)), len(order))
        return index, file, finding.line or finding.event or 0

    return sorted(findings, key=place)
