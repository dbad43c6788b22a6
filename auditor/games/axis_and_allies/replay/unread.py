"""What a line that could not be read may have changed."""

import re
from collections.abc import Iterator, Sequence

from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.facts import (
    DAMAGE,
    LINES,
    MONEY,
    MOVES,
    OF_POSITION,
    OWNER,
    TECHS,
    UNITS,
    UNPLACED,
)
from auditor.games.axis_and_allies.replay.state import State
from auditor.kit import TURN, Event, Fact, Unread, unread

BEFORE_MOVING = (Phase.SETUP, Phase.BID, Phase.RESEARCH, Phase.PURCHASE, Phase.POLITICS)
_OF_A_TURN = (
    Phase.RESEARCH,
    Phase.PURCHASE,
    Phase.COMBAT_MOVE,
    Phase.COMBAT,
    Phase.NONCOMBAT_MOVE,
    Phase.PLACEMENT,
    Phase.INCOME,
)
# A typed line that holds one statement, of which the keyword can be made out.
_KEYWORD = re.compile(
    r"(?:(?P<research>research)|(?P<purchase>buy|purchase)|(?P<placement>place)|(?P<income>collect))s?\b[^;>]*",
    re.IGNORECASE,
)
_COUNT = re.compile(r"\d [A-Za-z]")  # none of TripleA's headings counts anything


def hidden_by(game: State, line: Unread) -> Iterator[Fact]:
    if _may_be_heading(game, line):
        yield TURN
    for phase in _phases(game, line):
        yield LINES.of(phase) if phase else LINES
        yield from _changed_in(phase, line.player or game.turn.player)
        if phase not in BEFORE_MOVING:
            yield MOVES


def apply_unread(game: State, line: Unread) -> None:
    """A balance that the line may have changed is dropped, and not just doubted."""
    for fact in hidden_by(game, line):
        game.ledger.doubt(fact, unread(line))
        if fact == UNITS:
            game.turn.counted.clear()
        elif fact.name == MONEY.name:
            game.now.forget_money(unread(line).told(), *map(str, fact.subject))


def _may_be_heading(game: State, line: Unread) -> bool:
    """A person may write a turn's heading in many ways, and on one line with an order. A save has none to spoil."""
    return not game.log.enforced or (line.line is not None and not _COUNT.search(line.text))


def _phases(game: State, line: Unread) -> Sequence[str | None]:
    """An engine heads each phase. A typed line may also begin any phase up to that of the next line that is read.

    None stands for any phase of any turn.
    """
    if game.log.enforced:
        return [line.phase]
    if line.phase not in _OF_A_TURN:
        return [None]
    if keyword := _KEYWORD.fullmatch(line.text):
        return [keyword.lastgroup]
    onward = _OF_A_TURN[_OF_A_TURN.index(line.phase) :]
    following = game.ahead.next_read(line)
    if following is None or following.round != line.round or _begins_other_turn(line, following):
        return onward
    # A turn that goes back a phase shows that the line began another turn.
    return onward[: onward.index(following.phase) + 1] if following.phase in onward else [None]


def _begins_other_turn(line: Unread, event: Event) -> bool:
    return event.opens_turn and event.player != line.player


def _changed_in(phase: str | None, player: str) -> Sequence[Fact]:
    match phase:
        case Phase.RESEARCH:
            return MONEY.of(player), TECHS.of(player), DAMAGE
        case Phase.PURCHASE:
            return MONEY.of(player), UNPLACED.of(player), DAMAGE
        case Phase.COMBAT_MOVE | Phase.COMBAT | Phase.NONCOMBAT_MOVE:
            return UNITS, OWNER, DAMAGE, MONEY
        case Phase.PLACEMENT | Phase.BID:
            return UNITS, UNPLACED.of(player)
        case Phase.INCOME:
            return [MONEY.of(player)]
    return list(OF_POSITION)
