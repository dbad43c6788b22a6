"""Reads a post's steps into events, and undoes what the printer did to them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from auditor.core.errors import LineError
from auditor.core.events import Event, Unread, Where
from auditor.core.findings import Finding, Verdict, input_finding, line_error
from auditor.formats.triplea.summary.history import HistoryReader
from auditor.formats.triplea.summary.lines import Line
from auditor.formats.triplea.summary.names import Ambiguous
from auditor.formats.triplea.summary.posts import Post, Section
from auditor.games.axis_and_allies import events as aa
from auditor.games.axis_and_allies.board import Board

_MOST_EXPLAINED = 30  # finding the cause of an error is slow, and nobody reads a thousand of them
_MISQUOTED = "this line is not quoted like those around it, so it may be part of the summary or a reply to it"
_QUOTE_ALIKE = "give it the same '>' marks as the others, or delete it"


def read_steps(post: Post, reader: HistoryReader) -> list[Finding]:
    """Fill in each section's events, and return what could not be read."""
    findings = _read_once(post, reader)
    if any(finding.verdict is Verdict.UNVERIFIED for finding in findings):
        return _read_once(post, reader)  # later lines may have named the places of an ambiguous move
    return findings


def _read_once(post: Post, reader: HistoryReader) -> list[Finding]:
    findings: list[Finding] = []
    for section in post.sections:
        reader.begin_step()
        events: list[Event] = [aa.Step(name=section.name, **section.where())]
        for line in section.lines:
            where = section.where(line)
            try:
                if line.depth != section.heading.depth:
                    raise Ambiguous(_MISQUOTED, width=len(line.text), help=_QUOTE_ALIKE)
                events += reader.read(line.text, where, line.locate, explain=len(findings) < _MOST_EXPLAINED)
            except LineError as error:
                findings.append(_finding(error, line, where))
                events.append(Unread(text=line.text, **where))
        section.events = _mend(section, events, reader.names.board) if section.name else events[1:]
    return findings


def _finding(error: LineError, line: Line, where: Where) -> Finding:
    number, error.column = line.locate(error.column - 1)
    place: Where = {**where, "line": number, "column": error.column}
    if isinstance(error, Ambiguous):
        return input_finding("ambiguous-line", Verdict.UNVERIFIED, place, error.message, error.help)
    error.help = error.help or "copy the line again from TripleA, or audit the save"
    return line_error(error, place)


def _mend(section: Section, events: list[Event], board: Board | None) -> list[Event]:
    events = _unglue(_without_undone(events))
    if section.phase in (aa.Phase.COMBAT_MOVE, aa.Phase.NONCOMBAT_MOVE):
        return _without_refunded(events, board)
    return list(_refile_moves(events)) if section.phase is aa.Phase.COMBAT else events


def _inner(event: Event) -> Event:
    return event.change if isinstance(event, aa.Edit) and event.change else event


def _without_undone(events: list[Event]) -> list[Event]:
    """The printer erases an undone move, but not an undone placement, nor a move undone in edit mode."""
    undos = [event for event in events if isinstance(note := _inner(event), aa.Note) and note.topic == "undo"]
    if not undos:
        return events
    kept = _deeds(events)
    undone: set[Event] = set()
    for undo in undos:
        number = cast("aa.Note", _inner(undo)).count or 0
        if 1 <= number <= len(kept):
            undone.update(kept.pop(number - 1))
    return [event for event in events if event not in undone]


def _without_refunded(events: list[Event], board: Board | None) -> list[Event]:
    """An undone move is erased with its capture, but the fee or the plunder that came of it is still printed."""
    payments = [e for e in events if isinstance(e, aa.Payment) and e.reason in ("neutrality", "capital")]
    if not payments or any(isinstance(event, Unread) for event in events):
        return events
    deeds = [deed for deed in map(_inner, events) if isinstance(deed, aa.Capture | aa.Move)]
    last = {(payment.reason, payment.player, payment.territory): payment for payment in payments}
    kept = [payment for payment in last.values() if any(_came_of(payment, deed, board) for deed in deeds)]
    return [event for event in events if event in kept or event not in payments]


def _came_of(payment: aa.Payment, deed: aa.Capture | aa.Move, board: Board | None) -> bool:
    entered = deed.territory if isinstance(deed, aa.Capture) else deed.destination
    if payment.reason == "neutrality":
        return entered == payment.territory
    if board is None:
        return isinstance(deed, aa.Capture) and deed.previous_owner == payment.player
    return entered in board.capitals(payment.player or "")


def _deeds(events: list[Event]) -> list[list[Event]]:
    """Each move or placement, with the lines that come and go with it."""
    deeds: list[list[Event]] = []
    consumed: list[Event] = []
    for event in events:
        deed = _inner(event)
        if isinstance(deed, aa.Loss) and deed.cause == "consumed":
            consumed.append(event)
        elif isinstance(deed, aa.Move | aa.Placement):
            deeds.append([*consumed, event])
            consumed = []
        elif deeds and (isinstance(deed, aa.Capture) or getattr(deed, "cause", None) == "new_carrier"):
            deeds[-1].append(event)
    return deeds


def _unglue(events: list[Event]) -> list[Event]:
    """Put back the wins and captures that were printed in a later battle's result."""
    fights: list[list[Event]] = [[]]
    for event in events:
        if isinstance(_inner(event), aa.Fight):
            fights.append([])
        home = _home_of_capture(event, fights) if isinstance(event, aa.Capture) else fights[-1]
        home.append(event)
    for index, fight in enumerate(fights):
        strays = [event for event in fight if isinstance(event, aa.Result) and not event.territory]
        if strays:
            fight[:] = [event for event in fight if event not in strays]
            _return_wins(strays, fights[:index])
    return [event for fight in fights for event in fight]


def _home_of_capture(capture: aa.Capture, fights: list[list[Event]]) -> list[Event]:
    for fight in reversed(fights):
        if fight and isinstance(fight[0], aa.Battle) and fight[0].territory == capture.territory:
            return fight
    return fights[-1]


def _return_wins(wins: list[aa.Result], earlier: list[list[Event]]) -> None:
    """The wins are those of the battles fought since the last printed result. If the count is off, none is guessed."""
    open_battles: list[list[Event]] = []
    for fight in earlier:
        if any(isinstance(event, aa.Casualties) for event in fight):
            open_battles = []
        elif any(isinstance(e, aa.Lineup) for e in fight) and not any(isinstance(e, aa.Result) for e in fight):
            open_battles.append(fight)
    if len(open_battles) == len(wins):
        for fight, win in zip(open_battles, wins, strict=True):
            fight.append(replace(win, territory=cast("aa.Fight", _inner(fight[0])).territory))


def _refile_moves(events: list[Event]) -> Iterator[Event]:
    """After an autosave is loaded, the engine files the non-combat moves under Combat."""
    first = next((index for index, event in enumerate(events) if isinstance(event, aa.Move)), len(events))
    yield from events[:first]
    if first < len(events):
        where: Where = {**events[first].where(), "phase": aa.Phase.NONCOMBAT_MOVE.value}
        yield aa.Step(name="Non Combat Move", **where)
        yield aa.Note(text="moves filed under Combat", topic="misfiled_moves", **where)
        yield from (replace(event, phase=where["phase"]) for event in events[first:])
