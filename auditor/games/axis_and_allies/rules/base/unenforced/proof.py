"""When a broken rule is proven, and when the input leaves it in doubt."""

from collections.abc import Iterator

from auditor.games.axis_and_allies.events import Edit, Gap, Move, Phase, Relationship, Treasury
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import Question, State
from auditor.games.axis_and_allies.rules.base.unenforced.editions import with_partner
from auditor.games.axis_and_allies.rules.base.unenforced.this_turn import whole_turn
from auditor.kit import Check, Doubt, Event, Finding, Unread

EDITED = "this turn has edits, which may account for it"
_BEFORE_MOVING = (Phase.SETUP, Phase.BID, Phase.RESEARCH, Phase.PURCHASE, Phase.POLITICS)


def has_position(game: State, check: Check) -> bool:
    """Whether the map and the units on it are known. If not, the rule is said to go unchecked."""
    if not game.now.known and (doubt := game.now.doubt(UNITS)):
        check.not_checked(doubt.told())
    return game.board is not None and game.now.known


def muddle(game: State) -> str | None:
    """What keeps this turn's moves from being taken as they stand."""
    for event in game.turn.events:
        if event.phase in _BEFORE_MOVING:
            continue
        if isinstance(event, Unread):
            return f"line {event.line} could not be read" if event.line else f"event {event.event} could not be read"
        if isinstance(event, Gap):
            return event.reason
        if isinstance(event, Edit) and not isinstance(event.change, Treasury):
            return EDITED
    return None


def _put_right(game: State, at: Event, territory: str | None) -> str | None:
    """Players mend a slip by edit once it is noticed, which may be phases later."""
    places = _places(at) | {territory} - {None}
    for power in with_partner(game.turn.player):
        for edit in whole_turn(game, power):
            change = edit.change if isinstance(edit, Edit) and edit.phase not in _BEFORE_MOVING else None
            if change and (isinstance(change, Relationship) or places & _places(change)):
                return "an edit later in the turn may have put it right"
    return None


def _places(event: Event) -> set[str | None]:
    if isinstance(event, Move):
        return {event.origin, event.destination}
    return {getattr(event, "territory", None)} - {None}


def breach(
    check: Check,
    game: State,
    at: Event,
    message: str,
    help: str,
    *,
    doubt: Doubt | str | None = None,
    unit: str | None = None,
    territory: str | None = None,
) -> Iterator[Finding]:
    """Report a broken rule as the house would have it: as a violation, unless something leaves it in doubt."""
    judge = game.house.judge(check, Question(check.rule.id, at, game, unit, territory))
    if judge is None:
        return
    reason = doubt.told() if isinstance(doubt, Doubt) else doubt
    if reason := reason or muddle(game) or _put_right(game, at, territory):
        yield judge.unverified(at, message, help=f"this is not certain, because {reason}", territory=territory)
    else:
        yield judge.violation(at, message, help=help, territory=territory)
