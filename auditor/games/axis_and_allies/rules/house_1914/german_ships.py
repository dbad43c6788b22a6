"""Germany's extra ships at set-up."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.boards import ww1
from auditor.games.axis_and_allies.events import Adjustment, Edit, Gap, Phase, Placement, Step, Units
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import Amendment, State, Table, Turn, TurnEnd, amends
from auditor.games.axis_and_allies.rules.house_1914 import PACK, clauses
from auditor.games.axis_and_allies.rules.house_1914.edits import added, answer_for, change_of, explain, removed, total
from auditor.games.axis_and_allies.typed_events import Holding
from auditor.games.axis_and_allies.wording import units_text
from auditor.games.axis_and_allies.ww1 import AUSTRIANS, FRENCH, GERMANS, SHIPS
from auditor.kit import Breach, Check, Doubt, Event, Record, Remarks, Setting, Unread, listed


def _fleets(table: dict[str, Any]) -> dict[str, Units]:
    for zone, ships in table.items():
        if not any(row.water and row.name == zone for row in ww1.rows()):
            raise ValueError(f"'{zone}' is no sea zone; write it as in \"SZ 24\"")
        if not (isinstance(ships, dict) and all(n in SHIPS and type(c) is int and c > 0 for n, c in ships.items())):
            raise ValueError(f"{zone} needs a table of ships, such as {{cruiser = 1}}")
    return table


FLEETS = Setting(
    "ships",
    {"SZ 24": {"cruiser": 1, "transport": 1}, "SZ 26": {"cruiser": 1}},
    "The ships that Germany adds, by sea zone.",
    parse=_fleets,
)
GERMAN_SHIPS = clauses("Germany's set-up", "german-ships")(
    "aa/setup-german-ships",
    summary="Germany starts with more ships, in {ships}",
    explanation="""
        The transport is empty. A typed log has the ships without saying so, and is checked where it states the opening
        position. On TripleA they must be edited in, or bid, by the end of Germany's first turn.
    """,
    settings=[FLEETS],
)
_SET_UP_UNSEEN = Doubt("the log does not show all of the set-up", "add a save, which shows the set-up")


@amends(PACK, "german-ships")
class ExtraShips(Amendment):
    def board(self, board: Board) -> Board:
        if board.name != ww1.board().name or board.setup is None or not self.terms.may_hold(GERMAN_SHIPS):
            return board
        setup = board.setup.copy()
        for zone, ships in self.terms[FLEETS].items():
            setup.add(zone, GERMANS, ships)
        return replace(board, setup=setup)

    def implied(self, moment: object, game: State) -> Iterable[Event]:
        match moment:
            case Edit(round=None | 1, change=Adjustment(territory=zone, added=dict(ships))) if list(ships) == [GERMANS]:
                early = not any(turn.player == FRENCH for turn in game.turns)
                judged = any(event.phase == Phase.INCOME for event in game.ahead.turns.get((1, GERMANS), ()))
                if early and judged and zone in self.terms[FLEETS]:
                    answer_for(game, moment)
        return ()


def _deadline(game: State) -> Turn | None:
    """The turn at whose end the set-up is judged, once it has come. Edits have until Germany has played."""
    first_round = (turn for turn in game.turns if turn.round == 1)
    if game.log.declares_house_actions:
        return next((turn for turn in first_round if turn.player == AUSTRIANS), None)
    return next((turn for turn in first_round if turn.player == GERMANS and turn.finished), None)


@GERMAN_SHIPS.on(TurnEnd)
def launch_the_ships(end: TurnEnd, game: Table, check: Check) -> Remarks:
    if end.turn.round == 1 and end.turn is _deadline(game):
        yield from _as_stated(game, check) if game.log.declares_house_actions else _as_edited(end, game, check)


@GERMAN_SHIPS.on(Record, when=lambda game: not game.log.declares_house_actions)
def need_the_first_round(_: Record, game: Table, check: Check) -> Remarks:
    if _deadline(game) is None:
        check.not_checked("it needs the first round, to the end of Germany's turn")
    yield from ()


def _as_stated(game: Table, check: Check) -> Remarks:
    start, events = game.turn.start, game.record.events
    for zone, due in check[FLEETS].items():
        bids = (e.units for e in events if isinstance(e, Placement) and (e.phase, e.territory) == (Phase.BID, zone))
        ships = dict(start.units_of(zone, GERMANS) - total(bids))
        if check.knows(start.doubt(UNITS.of(zone))) and ships != due:
            at = next((e for e in events if isinstance(e, Holding) and e.territory == zone), events[0])
            help = f"write `{zone}: Germany, {units_text(due)}`"
            yield Breach(at, f"Germany starts with {_told(zone, ships, due)}", help, territory=zone)


def _as_edited(end: TurnEnd, game: Table, check: Check) -> Remarks:
    events, fleets, setup = game.record.events, check[FLEETS], game.board and game.board.setup
    last = next(event for event in reversed(end.turn.events) if event in events)
    so_far = events[: events.index(last) + 1]
    there = {zone: setup.units_of(zone, GERMANS) if setup else Counter() for zone in fleets}
    edits: list[Event] = []
    for event in so_far:
        change = change_of(event)
        if isinstance(change, Placement) and change.phase == Phase.BID and change.territory in there:
            lacking = Counter(fleets[change.territory]) - there[change.territory]
            there[change.territory] += Counter(change.units) & lacking
        elif isinstance(event, Edit) and isinstance(change, Adjustment) and change.territory in there:
            if ships := added(event, GERMANS):
                there[change.territory].update(ships)
                edits.append(event)
            # Removing a surplus mends a slip. Any other removal is a loss in play.
            surplus = there[change.territory] - Counter(fleets[change.territory])
            there[change.territory] -= surplus & Counter(removed(event, GERMANS))
    wrong = [_told(zone, dict(there[zone]), due) for zone, due in fleets.items() if dict(there[zone]) != due]
    at, message = edits[0] if edits else end.turn.of(Step)[0], f"Germany starts with {'; and '.join(wrong)}"
    from_start = game.turns[0].player == AUSTRIANS and not any(isinstance(event, Gap | Unread) for event in so_far)
    doubt = None if setup and from_start and not game.bids_unseen else _SET_UP_UNSEEN
    help = f"add {listed(f'{units_text(due)} to {zone}' for zone, due in fleets.items())} in edit mode"
    deed = "Germany's extra ships at set-up"
    yield from [Breach(at, message, help, rests_on=[doubt])] if wrong else explain(edits, deed)


def _told(zone: str, ships: Units, due: Units) -> str:
    return f"{units_text(ships) or 'no ship'} in {zone}, in place of {units_text(due)}"
