"""TripleA knows none of these rules, so its players carry them out in edit mode."""

from collections import Counter
from collections.abc import Iterable

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.editions import EDITION_1914
from auditor.games.axis_and_allies.events import Adjustment, Edit, Step, Treasury, Units
from auditor.games.axis_and_allies.facts import LINES
from auditor.games.axis_and_allies.replay import Amendment, Question, State, amends
from auditor.games.axis_and_allies.rules.house_1914 import PACK
from auditor.games.axis_and_allies.ww1 import SIDES
from auditor.games.axis_and_allies.ww1.rules import is_1914, unfinished
from auditor.kit import BadPack, Breach, Doubt, Event, Located, Notice, Query


class Explained(set[Event]):
    """The edits for which a clause answers, so that they need no ruling as edits."""


@amends(PACK)
class OnlyIn1914(Amendment):
    def board(self, board: Board) -> Board:
        if not board.edition.great_war_rules:
            raise _wrong_game(board.name)
        return board

    def implied(self, moment: object, game: State) -> Iterable[Event]:
        """With no map, the game is known by its name or else by its powers."""
        if not is_1914(game):
            powers = {event.player for event in game.record.events if isinstance(event, Step) and event.player}
            if game.setup.name or not powers <= SIDES.keys():
                raise _wrong_game(game.setup.name or f"one with the {min(powers - SIDES.keys())}")
            game.edition = EDITION_1914
        return ()

    def permits(self, question: Question) -> bool:
        return isinstance(question.event, Edit) and question.event in question.game.notes(Explained)


def _wrong_game(name: str) -> BadPack:
    help = "leave it out; `auditor rules` lists the packs of each game"
    return BadPack(f"the pack {PACK} is for Axis & Allies 1914, and this game is {name}", help=help)


def change_of(event: Event) -> Event:
    """What an event does, by edit or otherwise."""
    return event.change or event if isinstance(event, Edit) else event


def added(event: Event, power: str) -> Units:
    """A power's units that an event puts on the board, outside any move or placement."""
    change = change_of(event)
    return (change.added or {}).get(power, {}) if isinstance(change, Adjustment) else {}


def removed(event: Event, power: str) -> Units:
    change = change_of(event)
    return (change.removed or {}).get(power, {}) if isinstance(change, Adjustment) else {}


def gain(event: Event, power: str | None) -> int:
    """What an edit adds to a power's money."""
    match event:
        case Edit(change=Treasury(before=int(before)) as change) if change.player == power:
            return change.balance - before
    return 0


def total(stacks: Iterable[Units]) -> Counter[str]:
    return sum(map(Counter, stacks), Counter[str]())


def answer_for(game: State, *edits: Event) -> None:
    """For an amendment: a clause will judge these edits. With no position it may fail to, so they stay rulings."""
    if game.now.known:
        game.notes(Explained).update(edits)


def explain(events: Iterable[Event], deed: str) -> list[Notice]:
    """For a deed with no fault: if it was done by edit, say at the first what the edits are."""
    return [Notice(edit, f"this edit is {deed}") for edit in events if isinstance(edit, Edit)][:1]


def breach_or_query(game: State) -> type[Breach]:
    """An edit that looks like a house action may be some other correction."""
    return Breach if game.log.declares_house_actions else Query


def forgotten(game: State, at: Located, message: str, help: str, doubt: Doubt | None = None) -> Breach:
    """A duty left undone. Where it is done by edit, one in a turn nearby may have done it in some other way."""
    if not game.log.declares_house_actions:
        rounds, help = ((at.round or 0) - 1, at.round), "do it in edit mode"
        edits = (event for event in game.record.events if isinstance(event, Edit) and event.round in rounds)
        if any(edit not in game.notes(Explained) for edit in edits):
            return Query(at, message, "see whether one of the edits nearby makes up for it")
    return Breach(at, message, help, rests_on=[LINES, unfinished(game.turn), doubt])
