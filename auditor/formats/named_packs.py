"""The packs that a game's own files name. Whoever writes a later turn cannot change them."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor import catalog
from auditor.core.events import Event, Where
from auditor.core.findings import Finding, Verdict, input_finding
from auditor.core.record import Record, Request, turn_openers
from auditor.core.wording import listed


class RulesLine(NamedTuple):
    file: str
    names: list[str]
    line: int | None = None


def agreed_packs(
    lines: Sequence[RulesLine], files: Sequence[str], record: Record, request: Request
) -> tuple[list[str], list[Finding]]:
    """The names that stand before play begins, and a ruling for each later file or turn that names others."""
    lines = sorted(lines, key=lambda line: files.index(line.file))
    if not lines:
        return [], []
    first = lines[0].file
    before = set(files[: files.index(first)])
    is_late = any(opener.file in before for opener in turn_openers(record.events))
    opening = [event for event in record.events if event.file == first]
    agreed = [] if is_late else [line for line in lines if line.file == first and _opens_the_game(line, opening)]
    named = [name for line in agreed for name in line.names]
    return named, changes([line for line in lines if line not in agreed], named, record.game, request)


def changes(later: Sequence[RulesLine], named: Sequence[str], game: str | None, request: Request) -> list[Finding]:
    usual = request.usual_packs(game)
    in_force = _with_parents([*named, *usual])
    began, findings = listed(named or usual) or "the base rules", []
    for file in () if request.names_packs else dict.fromkeys(line.file for line in later):
        own = [line for line in later if line.file == file]
        wanted = list(dict.fromkeys(name for line in own for name in line.names))
        if _with_parents([*wanted, *usual]) != in_force:
            message = f"this names the rules {listed(wanted)}, but the game began under {began}"
            help = "the earlier packs stay in force; if you both agreed to the change, name the packs with --rules"
            where = Where(file=file, line=own[0].line)
            findings.append(input_finding("rules-changed", Verdict.RULING, where, message, help))
    return findings


def _opens_the_game(line: RulesLine, events: Sequence[Event]) -> bool:
    """Whether a line belongs to its file's first turn: it stands above that turn's play, or the file has no other."""
    above = [event for event in events if (event.line or 0) < (line.line or 0)]
    has_play = any(event.player and not event.opens_turn for event in above)
    return not has_play or len({(opener.round, opener.player) for opener in turn_openers(events)}) < 2


def _with_parents(names: Sequence[str]) -> set[str]:
    return {pack.id for name in names for pack in catalog.pack(name).lineage()}
