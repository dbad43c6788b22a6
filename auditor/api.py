"""`audit()`: the one place that joins readers, games and packs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from os import PathLike
from pathlib import Path

from auditor import catalog
from auditor.core import engine, packs
from auditor.core.errors import AuditError, BadPack, MismatchedFiles, UnreadableFile
from auditor.core.findings import Finding, file_error
from auditor.core.packs import Pack
from auditor.core.record import Record
from auditor.core.report import Input, Report
from auditor.core.sources import Source
from auditor.core.terms import Terms
from auditor.readers.identify import Family, family_of, unpack

File = str | PathLike[str] | Source


def audit(
    paths: File | Iterable[File],
    rules: Iterable[str] = (),
    settings: Mapping[str, object] | None = None,
    *,
    map: str | PathLike[str] | None = None,
    everything: bool = False,
) -> Report:
    """Audit the consecutive turns of one game, oldest first."""
    report = Report(findings=[])
    try:
        sources = _open([paths] if isinstance(paths, str | PathLike | Source) else paths, report)
        request = _Request([packs.load(name) for name in rules], settings or {}, Path(map) if map else None, everything)
        if sources:
            _judge(catalog.reader(_family(sources))(sources, request), report)
    except AuditError as error:
        report.findings.append(file_error(error))
    return report


@dataclass
class _Request:
    chosen: list[Pack]
    settings: Mapping[str, object]
    map: Path | None
    everything: bool

    @property
    def game(self) -> str | None:
        return next((pack.game for pack in self.chosen if pack.game), None)

    def settle(self, game: str | None, *, always: Sequence[str] = (), named: Sequence[str] = ()) -> Terms:
        entry = catalog.game(game)
        if self.game not in (None, game):
            raise BadPack(f"the pack is for another game than {entry.title}")
        chosen = self.chosen or [packs.builtin(name) for name in named or entry.default]
        fixed = [packs.builtin(name) for name in (*always, *entry.always)]
        return Terms([*fixed, *chosen], self.settings, catalog.load_rules)


def _open(files: Iterable[File], report: Report) -> list[Source]:
    sources = []
    for file in files:
        source = file if isinstance(file, Source) else Source.from_path(Path(file))
        report.inputs.append(Input(source.name, sha256(source.data).hexdigest()))
        sources += unpack(source)
    return sources


def _family(sources: Sequence[Source]) -> Family:
    families = {source.name: family_of(source) for source in sources}
    first = next((family for family in families.values() if family), None)
    for name, family in families.items():
        if family is None and first is not Family.WRITTEN:
            message = "this is no typed log, TripleA summary or save, or VASSAL log"
            raise UnreadableFile(message, file=name, help="a typed log starts with a line such as `game War in Russia`")
        if family not in (None, first):
            raise MismatchedFiles("this file is of another format than the one before it", file=name)
    assert first is not None
    return first


def _judge(record: Record, report: Report) -> None:
    report.record, report.replay = record, catalog.game(record.game).replay(record)
    outcome = engine.run(record, report.replay)
    order = {name: index for index, name in enumerate(dict.fromkeys([*(i.file for i in report.inputs), *record.texts]))}

    def place(finding: Finding) -> tuple[int, int]:
        return order.get(finding.file or "", len(order)), finding.line or finding.event or 0

    report.findings += sorted(outcome.findings, key=place)
    report.not_checked = list(outcome.not_checked)
    report.packs = record.terms.packs
