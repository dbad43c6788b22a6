"""What an audit says about one place in the input."""

from dataclasses import dataclass
from enum import StrEnum

from auditor.core.errors import AuditError, LineError
from auditor.core.events import Where
from auditor.core.evidence import Evidence


class Verdict(StrEnum):
    ERROR = "error"  # could not be read
    VIOLATION = "violation"  # the input proves that a rule was broken
    RULING = "ruling"  # a person must judge
    UNVERIFIED = "unverified"  # the input lacks a fact that the rule needs
    NOTICE = "notice"


GRAVITY = {Verdict.VIOLATION: 3, Verdict.RULING: 2, Verdict.UNVERIFIED: 1}
ASIDES = ("input/heading", "input/signature")  # the lines that these are about are private talk, and are never quoted


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    rule: str
    verdict: Verdict
    file: str | None = None
    line: int | None = None
    column: int | None = None
    round: int | None = None
    phase: str | None = None
    event: int | None = None
    player: str | None = None
    message: str
    help: str = ""
    width: int | None = None  # how many characters the caret covers; None for the rest of the line
    label: str = ""  # a few words beside the caret
    excerpt: str | None = None  # the line itself, without its comment
    clause: str = ""  # the rule's source and summary
    territory: str | None = None  # the place on the board that it concerns
    evidence: Evidence | None = None
    waived: Verdict | None = None  # what it was before a judge's waiver made it a notice
    waiver: str | None = None  # the judge's reason


def file_error(error: AuditError) -> Finding:
    return Finding(
        rule=error.rule, verdict=Verdict.ERROR, file=error.file, line=error.line, message=error.message, help=error.help
    )


def line_error(error: LineError, where: Where, rule: str = "input/unreadable-line") -> Finding:
    place: Where = {**where, "column": error.column}
    return Finding(rule=rule, verdict=Verdict.ERROR, message=error.message, help=error.help, width=error.width, **place)


def input_finding(name: str, verdict: Verdict, where: Where, message: str, help: str = "") -> Finding:
    """A finding about the input itself, which belongs to no pack and cannot be switched off."""
    return Finding(rule=f"input/{name}", verdict=verdict, message=message, help=help, **where)


def missing_turns(where: Where, turns: str) -> Finding:
    help = "add the files that are missing; until then, what happened in them is not checked"
    return input_finding("missing-turn", Verdict.UNVERIFIED, where, f"the input leaves out {turns}", help)


def no_play(file: str) -> Finding:
    help = "give the file that holds the turn"
    return input_finding("no-play", Verdict.UNVERIFIED, Where(file=file), "this file holds no play to audit", help)
