"""What several of this game's rules need."""

from collections.abc import Iterator
from typing import Any, Unpack

from auditor.games.russian_campaign.calendar import Side, turn_name, turns_of
from auditor.games.russian_campaign.events import Move
from auditor.games.russian_campaign.state import State
from auditor.games.russian_campaign.units import Unit
from auditor.kit import Check, Details, Finding, Located, Setting

ADD_HEADING = "start each impulse with a heading such as `Jul/Aug 1944, clear, Soviet impulse 1`"
ADD_GRID = "say how the map's rows lie, such as `grid odd rows east`"


def example(*parts: str) -> str:
    """A whole log, from blocks of lines."""
    lines = [line.strip() for part in parts for line in part.strip().splitlines()]
    return "\n".join(["game The Russian Campaign II", *lines])


def ask(check: Check, at: Located, message: str, help: str, *key: object) -> Iterator[Finding]:
    """Ask for a missing fact, once for each key."""
    if check.first_time(help, *key):
        yield check.unverified(at, message, help=help)


def accuse(check: Check, at: Located, message: str, *rests_on: Unit, **details: Unpack[Details]) -> Finding:
    """A violation, unless it rests on a doubtful position or on a move report that may be no move at all."""
    if doubtful := next((unit for unit in rests_on if unit.in_doubt), None):
        details["help"] = f"restate what became of it: `{doubtful.name}: at HEX` or `{doubtful.name}: eliminated`"
        return check.unverified(at, f"{message}, unless the log is out of date on {doubtful.name}", **details)
    if isinstance(at, Move) and at.reported:
        details["help"] = "VASSAL reports a retreat or a corrected slip as a move, so ask the player which this was"
        return check.ruling(at, message, **details)
    return check.violation(at, message, **details)


def other_reading(setting: Setting[Any], value: object = "true") -> str:
    return f"if your group reads it otherwise, set {setting.key}={value}"


def recalled(setting: Setting[Any]) -> str:
    return f"this base rule is not confirmed: check your rulebook, and set {setting.key} if it differs"


def describe(unit: Unit, words: str) -> str:
    return f"describe it before this line, as in `{unit.name}: {words}`"


def note_missing_turns(game: State, check: Check, side: Side, what: str) -> None:
    """A yearly limit is checked only as far as the files reach."""
    if game.date and game.clock.turn:
        earlier = [turn for turn in turns_of(game.date.year) if turn < game.clock.turn]
        if missing := [turn for turn in earlier if (turn, side) not in game.turns_logged]:
            turns = f"{len(missing)} earlier {side} turns of {game.date.year}"
            turns = f"the {side} turn of {turn_name(missing[0])}" if len(missing) == 1 else turns
            check.not_checked(f"the files leave out {turns}, in which {what}")
