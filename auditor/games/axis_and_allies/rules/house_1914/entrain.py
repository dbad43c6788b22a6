"""Once a turn, any number of units may go from one space straight to their capital."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.boards import ww1
from auditor.games.axis_and_allies.events import Adjustment, Casualties, Edit, Loss, Move, Phase, Result, Volley
from auditor.games.axis_and_allies.replay import Table, Turn
from auditor.games.axis_and_allies.rules.house_1914 import entrain_routes, trains
from auditor.games.axis_and_allies.rules.house_1914.edits import explain
from auditor.games.axis_and_allies.rules.house_1914.entrain_routes import Railway, clause
from auditor.games.axis_and_allies.rules.house_1914.trains import Train
from auditor.games.axis_and_allies.wording import units_text
from auditor.games.axis_and_allies.ww1 import ARMY, CAPITALS, TROOPS
from auditor.games.axis_and_allies.ww1.land import enemies, side_of, unsure
from auditor.games.axis_and_allies.ww1.lookahead import whole_turn
from auditor.kit import Check, Finding, Setting, listed, ordinal

_GERMANY = "setup\nround 1, Germany\n"

LIMIT = Setting("limit", 1, "How often a power may entrain in a turn.")
ONCE = clause(
    "aa/entrain-once-per-turn",
    summary="a power entrains once a turn",
    explanation="""
        Write `entrain 6 inf Alsace > Berlin`. The limit is for each power, whoever plays it, and lines with one origin
        and route count as one. On TripleA, an edit that takes a power's army to its capital from further than it could
        walk is taken for an entrain, and so is any long move by edit in a turn whose comments say "entrain" or "rail".
    """,
    settings=[LIMIT],
    group="entrain",
)
_ATTACK = "2 inf Prussia > Poland\nbattle Poland\nGermany rolls 2 inf: 5 6\nRussia rolls 6 inf: 4 4 5 5 6 6; 2 art: 4 5"
_TRAIN = "entrain 3 inf Alsace > Berlin"
BEFORE_COMBAT = clause(
    "aa/entrain-before-combat",
    summary="an entrain comes before the turn's first combat die",
    explanation="On TripleA, an edit in the second move step is too late if a battle was fought.",
    group="entrain",
)
PIECES = Setting("pieces", "own-army", "What may entrain.", choices=("own-army", "any"))
EXTRA_MOVE = Setting("extra-move", False, "Whether units that entrain may also make an ordinary move.")
SINGLE_ORIGIN = clause(
    "aa/entrain-single-origin",
    summary="all the units of an entrain, however many, start in one space",
    explanation="""
        They are the power's own land and air units, and start on land. The entrain is their whole move: they make no
        other before or after it.
    """,
    settings=[PIECES, EXTRA_MOVE],
    group="entrain",
)
TO_CAPITAL = clause(
    "aa/entrain-ends-in-capital",
    summary="every unit that entrains ends in its own power's capital",
    explanation="None stops on the way. An ally's capital will not do, nor will India.",
    group="entrain",
)
CAPITAL_FREE = clause(
    "aa/entrain-capital-uncontested",
    summary="nobody entrains to a capital that is contested",
    explanation="Nor to one that the enemy holds.",
    group="entrain",
)
for _rule in (
    *(BEFORE_COMBAT, SINGLE_ORIGIN, TO_CAPITAL, CAPITAL_FREE),
    *(entrain_routes.CONTIGUOUS, entrain_routes.CLEAR, entrain_routes.NO_ENEMY, entrain_routes.TRANSPORT),
):
    _rule.checked_by = ONCE


@dataclass
class _Timetable:
    turn: Turn | None = None
    edited: list[Train] = field(default_factory=list)
    gone: list[Train] = field(default_factory=list)


@ONCE.on(Move, Edit)
def entrain(event: Move | Edit, game: Table, check: Check) -> Iterator[Finding]:
    if isinstance(event, Move) and event.mission != "entrain":
        return
    table, player, board = check.notes(_Timetable), game.turn.player, game.board or ww1.board()
    if table.turn is not game.turn:
        edited = [] if game.typed else trains.among_edits(whole_turn(game), player, board)
        table.turn, table.edited, table.gone = game.turn, edited, []
    if len(table.gone) >= trains.MOST_IN_A_TURN:
        check.not_checked(f"a turn has more than {trains.MOST_IN_A_TURN} entrain lines")
        return
    leaving = [train for train in table.edited if train.events[0] is event]
    for train in [trains.of_move(event, player)] if isinstance(event, Move) else leaving:
        deed = f"a legal entrain of {units_text(train.units)} from {train.origin} to {train.destination}"
        yield from explain(train.events, deed, _faults(train, table.gone, board, game, check), game, check)
        table.gone.append(train)


def _faults(train: Train, earlier: list[Train], board: Board, game: Table, check: Check) -> Iterator[Finding]:
    at, player = train.events[0], game.turn.player
    if not any(_same_way(train, other) for other in earlier):
        yield from _timely(train, game, check.under(BEFORE_COMBAT))
    yield from _own_army(train, earlier, game, check.under(SINGLE_ORIGIN))
    if train.destination != CAPITALS[player]:
        message = f"the {player} entrain {units_text(train.units)} to {train.destination}"
        yield check.under(TO_CAPITAL).violation(at, message, help=f"all who entrain go to {CAPITALS[player]}")
    elif not any(_same_way(train, other) for other in earlier):
        yield from _the_only_one(train, earlier, game, check)
        yield from _capital_is_free(train, game, check.under(CAPITAL_FREE))
        yield from Railway(train, board, game, check).findings()


def _same_way(one: Train, other: Train) -> bool:
    same_route = one.route == other.route or None in (one.route, other.route)
    return same_route and (one.origin, one.destination) == (other.origin, other.destination)


def _timely(train: Train, game: Table, check: Check) -> Iterator[Finding]:
    at = train.events[0]
    fought = (
        e for e in game.turn.events if e.phase == Phase.COMBAT and isinstance(e, Volley | Loss | Result | Casualties)
    )
    if battle := next(fought, None):
        message = f"the {game.turn.player} entrain from {train.origin} after the battle in {battle.territory}"
        yield check.violation(at, message, help="entrain with the other moves, before any dice")
    elif game.typed and at.phase in (Phase.PLACEMENT, Phase.INCOME):
        message = f"the {game.turn.player} entrain from {train.origin} after their combat phase"
        yield check.violation(at, message, help="entrain with the other moves")


def _the_only_one(train: Train, earlier: list[Train], game: Table, check: Check) -> Iterator[Finding]:
    at, player = train.events[0], game.turn.player
    others = [other for other in earlier if other.destination == train.destination]
    trips = 1 + sum(not any(_same_way(one, two) for two in others[:index]) for index, one in enumerate(others))
    if partner := next((other for other in others if _picked_up(train, other)), None):
        message = f"the {player} entrain units from both {partner.origin} and {train.origin}"
        yield check.under(SINGLE_ORIGIN).violation(at, message, help="none is picked up on the way")
    elif trips > check[LIMIT]:
        message = f"the {player} entrain for the {ordinal(trips)} time in this turn, from {train.origin}"
        yield check.violation(at, message, help=f"they have entrained from {others[0].origin} already")


def _picked_up(train: Train, other: Train) -> bool:
    """Whether two trains from different places are written as one, or the one passes where the other starts."""
    one_line = train.events[0].line is not None and train.events[0].line == other.events[0].line
    together = one_line or not set(train.events).isdisjoint(other.events)
    on_the_way = train.origin in (other.route or ()) or other.origin in (train.route or ())
    return train.origin != other.origin and (together or on_the_way)


def _own_army(train: Train, earlier: list[Train], game: Table, check: Check) -> Iterator[Finding]:
    at, player = train.events[0], game.turn.player
    if check[PIECES] != "any" and (train.foreign or game.at_sea(train.origin) or not train.units.keys() <= set(ARMY)):
        what = f"units of the {listed(train.foreign)}" if train.foreign else units_text(train.units)
        help = f"only a power's own land and air units entrain, and from land, unless {PIECES.key} is any"
        yield check.violation(at, f"the {player} entrain {what} from {train.origin}", help=help)
    elif not game.typed and (missing := _not_there(train, game)):
        message = f"the {player} entrain {units_text(missing)} more than they have in {train.origin}"
        yield check.violation(at, message, help="`auditor state` shows where every unit stands")
    elif not check[EXTRA_MOVE] and (twice := _moving_twice(train, earlier, game)):
        help = f"an entrain is a unit's whole move, unless {EXTRA_MOVE.key} is true"
        yield check.violation(at, f"the {player} entrain {units_text(twice)} that also move in this turn", help=help)


def _not_there(train: Train, game: Table) -> Counter[str]:
    arrivals = (e for e in whole_turn(game) if isinstance(e, Move) and e.destination == train.origin)
    if unsure(game.now, train.origin) or game.bids_unseen or any(arrivals):
        return Counter()
    ever = game.now.units_of(train.origin, game.turn.player) | game.turn.start.units_of(train.origin, game.turn.player)
    return Counter(train.units) - ever


def _moving_twice(train: Train, earlier: list[Train], game: Table) -> Counter[str]:
    """The fewest units that must have walked to the train, or on from the capital."""
    turn, player = game.turn, game.turn.player
    marches = [event for event in whole_turn(game) if isinstance(event, Move) and not event.mission]

    def spare(place: str) -> Counter[str]:
        """Of those that began the turn there, or were raised there, how many do not march out. It may be below zero."""
        units = turn.start.units_of(place, player)
        for change in turn.of(Adjustment):
            units.update((change.added or {}).get(player, {}) if change.territory == place else {})
        for move in marches:
            units.subtract(move.units if move.origin == place else {})
            # A fighter that flies in may fly on.
            units.update({u: n for u, n in move.units.items() if u not in TROOPS and move.destination == place == goal})
        return units

    goal, twice = train.destination, Counter[str]()
    if game.bids_unseen or unsure(turn.start, train.origin, goal):
        return twice
    riders = sum((Counter(other.units) for other in earlier if other.origin == train.origin), Counter(train.units))
    arrived = sum((Counter(move.units) for move in marches if move.destination == train.origin), Counter[str]())
    before, after = spare(train.origin), spare(goal)
    for unit, count in train.units.items():
        twice[unit] = min(count, max(min(arrived[unit], riders[unit] - before[unit]), -after[unit]))
    return +twice


def _capital_is_free(train: Train, game: Table, check: Check) -> Iterator[Finding]:
    at, player, capital, now = train.events[0], game.turn.player, train.destination, game.now
    if reason := unsure(now, capital):
        help = f"state the position of {capital}" if game.typed else "add a save of this turn"
        yield check.unverified(at, f"it cannot be told whether {capital} is contested, because {reason}", help=help)
    elif (invaders := enemies(now, capital, player)) or side_of(now.owners.get(capital)) != side_of(player):
        state = f"the {listed(invaders)} have units there" if invaders else "the enemy holds it"
        message = f"the {player} cannot entrain to {capital}: {state}"
        yield check.violation(at, message, help="clear the capital first", territory=capital)
