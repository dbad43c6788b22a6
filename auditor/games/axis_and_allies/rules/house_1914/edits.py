"""TripleA knows none of these rules, so its players carry them out in edit mode."""

from collections.abc import Iterable, Iterator, Sequence

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.editions import EDITION_1914
from auditor.games.axis_and_allies.events import Edit, Step
from auditor.games.axis_and_allies.replay import Amendment, Question, State, amends
from auditor.games.axis_and_allies.rules.house_1914 import PACK
from auditor.games.axis_and_allies.ww1 import SIDES
from auditor.games.axis_and_allies.ww1.rules import neglect
from auditor.kit import BadPack, Check, Event, Finding, Located, Verdict


class Explained(set[Event]):
    """The edits for which a clause answers, so that they need no ruling as edits."""


@amends(PACK)
class OnlyIn1914(Amendment):
    def board(self, board: Board) -> Board:
        if board.edition.name != "1914":
            raise _wrong_game(board.name)
        return board

    def implied(self, moment: object, game: State) -> Iterable[Event]:
        """With no map, the game is known by its name or else by its powers."""
        if game.edition.name != "1914":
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


def explain(
    events: Sequence[Event], deed: str, findings: Iterable[Finding], game: State, check: Check
) -> Iterator[Finding]:
    """The findings on a deed. One that was done by edit, and has none, is said to be in order."""
    found = [finding for finding in findings if check.terms.in_force(finding.rule)]
    edits = [event for event in events if isinstance(event, Edit)]
    yield from found
    if edits and check.terms.in_force(check.rule.id):
        if not found:
            yield check.notice(edits[0], f"this edit is {deed}")
        if not found or any(finding.verdict is not Verdict.UNVERIFIED for finding in found):
            game.notes(Explained).update(edits)


def answer_for(game: State, clause: str, *edits: Event) -> None:
    """Edits that a clause will judge when it has seen more. With no position it may fail to, so they stay rulings."""
    if game.now.known and game.terms.in_force(clause):
        game.notes(Explained).update(edits)


def forgotten(check: Check, game: State, at: Located, message: str, help: str) -> Finding:
    """A duty left undone. On TripleA an edit in a turn nearby may have done it in some other way."""
    rounds = (at.round or 0) - 1, at.round
    edits = (event for event in game.record.events if isinstance(event, Edit) and event.round in rounds)
    if not game.typed and any(edit not in game.notes(Explained) for edit in edits):
        return check.ruling(at, message, help="see whether one of the edits nearby makes up for it")
    return neglect(check, game, at, message, help=help if game.typed else "do it in edit mode")
