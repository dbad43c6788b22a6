"""`audit()`: the one place that joins readers, games and packs."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from importlib import import_module
from os import PathLike
from pathlib import Path

from auditor import catalog
from auditor.choosing import Choice, PackSource
from auditor.core import engine
from auditor.core.errors import AuditError, MismatchedFiles, UnreadableFile
from auditor.core.events import Where
from auditor.core.findings import Finding, Verdict, file_error
from auditor.core.record import Record
from auditor.core.report import Input, Report
from auditor.core.sources import Source
from auditor.readers.identify import Family, family_of, is_excerpt, unknown_kind, unpack
from auditor.reports import FORMATS

File = str | PathLike[str] | Source


def audit(
    paths: File | Iterable[File],
    rules: Iterable[PackSource] = (),
    settings: Mapping[str, object] | None = None,
    *,
    map: str | PathLike[str] | None = None,
    everything: bool = False,
    turn: int | None = None,
    territory: str | None = None,
    pack_folders: Iterable[Path] = (),
) -> Report:
    """Audit the consecutive turns of one game, oldest first.

    A file is a path, a folder of one game, or a Source of named bytes. `rules` are built-in packs' names or pack
    files; with none, an auditor.toml applies if one lies beside the input or in one of `pack_folders`. `settings`
    are keyed `RULE.NAME`. Of several saves only what follows the first is reported, unless `everything` is set.
    `turn` and `territory` narrow the report. Bad input never raises: it is an `error` among the findings.
    """
    files = [paths] if isinstance(paths, str | PathLike | Source) else list(paths)
    report = Report(findings=[])
    if turn is not None or territory:
        from auditor.core.dispute import Dispute

        report.dispute = Dispute(turn, territory)
    try:
        files = [each for file in files for each in _files_of(file, report)]
        sources = report.sources = _open(files, report)
        folders = [*(Path(file).parent for file in files if not isinstance(file, Source)), *pack_folders]
        choice = Choice(rules, settings, folders=folders, map=Path(map) if map else None, everything=everything)
        # With one turn unread, the later ones would be judged on a false position.
        if not report.counts[Verdict.ERROR]:
            _judge(catalog.reader(_family(sources))(sources, choice), choice, report)
    except AuditError as error:
        report.findings.append(file_error(error))
    except Exception as crash:
        where = Where(file=report.inputs[-1].file) if report.inputs else Where()
        report.findings.append(engine.fault("reading", crash, where))
    return report


def render(report: Report, format: str = "text") -> str:
    """The report as text, json, sarif, markdown, bbcode or html."""
    if format == "html":
        from auditor.dice.statistics import luck
        from auditor.reports import html

        return html.render(report, luck(report, turn=report.dispute.turn if report.dispute else None))
    if format not in FORMATS:
        raise ValueError(f"the formats are {', '.join(FORMATS)}")
    return str(import_module(f"auditor.reports.{format}").render(report))


def _files_of(file: File, report: Report) -> Sequence[File]:
    if isinstance(file, Source) or not Path(file).is_dir():
        return [file]
    from auditor.folders import games_in

    games = list(games_in(Path(file), report.findings))
    if len(games) > 1:
        message = f"this folder holds {len(games)} games, and this call is about one"
        raise MismatchedFiles(message, file=str(file), help="name the files of one game")
    return games[0].files if games else []


def _open(files: Sequence[File], report: Report) -> list[Source]:
    sources = []
    for file in files:
        try:
            source = file if isinstance(file, Source) else Source.from_path(Path(file))
            entry = Input(source.name, sha256(source.data).hexdigest())
            if entry not in report.inputs:
                report.inputs.append(entry)
                sources += unpack(source)
        except UnreadableFile as error:
            report.findings.append(file_error(error))
    return sources


def _family(sources: Sequence[Source]) -> Family:
    if not sources:
        raise UnreadableFile("no file was given")
    families = [(source, family_of(source)) for source in sources]
    if all(family is not Family.WRITTEN for _, family in families):
        families = [(source, family or (Family.TRIPLEA if is_excerpt(source) else None)) for source, family in families]
    first = next((family for _, family in families if family), None)
    for source, family in families:
        if family is None and first is not Family.WRITTEN:
            raise unknown_kind(source.name)
        if family not in (None, first):
            message = "this file is not of the same game as the one before it: their formats differ"
            raise MismatchedFiles(message, file=source.name, help="audit each game by itself")
    assert first is not None
    return first


def _judge(record: Record, choice: Choice, report: Report) -> None:
    report.record, terms = record, record.terms
    report.packs, report.settings, report.fingerprint = terms.packs, terms.changes, terms.fingerprint
    report.replay = catalog.game(record.game).replay(record)
    outcome = engine.run(record, report.replay, [report.dispute.observe] if report.dispute else [])
    if report.dispute:
        outcome.findings = report.dispute.narrow(outcome.findings)
    report.findings += [*choice.notices(terms), *_in_reading_order(outcome.findings, report.inputs)]
    report.not_checked = [*choice.not_checked(), *outcome.not_checked]
    unverified = {finding.rule for finding in report.findings if finding.verdict is Verdict.UNVERIFIED}
    for rule in sorted(unverified - {entry.rule for entry in report.not_checked}):
        report.not_checked.append(engine.NotChecked(rule, "in part, for lack of a fact; see its `unverified` findings"))


def _in_reading_order(findings: list[Finding], inputs: Sequence[Input]) -> list[Finding]:
    order = {entry.file: index for index, entry in enumerate(inputs)}

    def place(finding: Finding) -> tuple[int, str, int]:
        file = finding.file or ""
        # A mail's parts are named after it.
        index = order[file] if file in order else next((order[n] for n in order if file.startswith(n)), len(order))
        return index, file, finding.line or finding.event or 0

    return sorted(findings, key=place)
