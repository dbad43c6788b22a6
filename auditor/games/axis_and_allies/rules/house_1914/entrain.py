"""Once a turn, any number of units may go from one space straight to their capital."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from auditor.games.axis_and_allies.events import Adjustment, Casualties, Edit, Loss, Move, Phase, Result, Volley
from auditor.games.axis_and_allies.replay import Amendment, State, Table, Turn, amends
from auditor.games.axis_and_allies.replay.state import BIDS_UNSEEN
from auditor.games.axis_and_allies.rules.house_1914 import PACK, entrain_routes, trains
from auditor.games.axis_and_allies.rules.house_1914.edits import added, answer_for, explain, total
from auditor.games.axis_and_allies.rules.house_1914.entrain_routes import Railway, clause
from auditor.games.axis_and_allies.rules.house_1914.trains import Train
from auditor.games.axis_and_allies.wording import units_text
from auditor.games.axis_and_allies.ww1 import ARMY, CAPITALS, TROOPS
from auditor.games.axis_and_allies.ww1.land import doubt_about, enemies, side_of
from auditor.games.axis_and_allies.ww1.lookahead import whole_turn
from auditor.kit import Breach, Check, Doubt, Event, Missing, Remarks, Setting, listed, ordinal

LIMIT = Setting("limit", 1, "How often a power may entrain in a turn.")
ONCE = clause(
    "aa/entrain-once-per-turn",
    summary="a power entrains {limit:once|at most # times} a turn",
    explanation="""
        Write `entrain 6 inf Alsace > Berlin`. The limit is for each power, whoever plays it, and lines with one origin
        and route count as one. On TripleA, an edit that takes a power's army to its capital from further than it could
        walk is taken for an entrain, and so is any long move by edit in a turn whose comments say "entrain" or "rail".
    """,
    settings=[LIMIT],
)
BEFORE_COMBAT = clause(
    "aa/entrain-before-combat",
    summary="an entrain comes before the turn's first combat die",
    explanation="On TripleA, an edit in the second move step is too late if a battle was fought.",
)
PIECES = Setting(
    "pieces",
    "own-army",
    "What may entrain.",
    choices=("own-army", "any"),
    answers=("the power's own land and air units", "any piece"),
)
EXTRA_MOVE = Setting("extra-move", False, "Whether units that entrain may also make an ordinary move.")
SINGLE_ORIGIN = clause(
    "aa/entrain-single-origin",
    summary="all the units of an entrain, however many, start in one space",
    explanation="""
        They are the power's own land and air units, and start on land. The entrain is their whole move: they make no
        other before or after it.
    """,
    settings=[PIECES, EXTRA_MOVE],
)
TO_CAPITAL = clause(
    "aa/entrain-ends-in-capital",
    summary="every unit that entrains ends in its own power's capital",
    explanation="None stops on the way. An ally's capital will not do, nor will India.",
)
CAPITAL_FREE = clause(
    "aa/entrain-capital-uncontested",
    summary="nobody entrains to a capital that is contested",
    explanation="Nor to one that the enemy holds.",
)
for _rule in (
    *(BEFORE_COMBAT, SINGLE_ORIGIN, TO_CAPITAL, CAPITAL_FREE),
    *(entrain_routes.CONTIGUOUS, entrain_routes.CLEAR, entrain_routes.NO_ENEMY, entrain_routes.TRANSPORT),
):
    _rule.checked_by = ONCE


@dataclass
class _Timetable:
    turn: Turn | None = None
    by_edit: list[Train] = field(default_factory=list)
    """All those of the turn, what is still to come included."""
    so_far: list[Train] = field(default_factory=list)


def _may_entrain(moment: object) -> bool:
    return isinstance(moment, Edit) or (isinstance(moment, Move) and moment.mission == "entrain")


@amends(PACK, "entrain")
class _Departures(Amendment):
    def implied(self, moment: object, game: State) -> Iterable[Event]:
        if not _may_entrain(moment):
            return ()
        table, player = game.notes(_Timetable), game.turn.player
        if table.turn is not game.turn:
            table.turn, table.so_far = game.turn, []
            table.by_edit = trains.among_edits(game, player)
        leaving = [train for train in table.by_edit if train.events[0] is moment]
        for train in [trains.of_move(moment, player)] if isinstance(moment, Move) else leaving:
            if len(table.so_far) < trains.MOST_IN_A_TURN:
                table.so_far.append(train)
                answer_for(game, *train.events)
        return ()


@ONCE.on(Move, Edit)
def entrain(event: Move | Edit, game: Table, check: Check) -> Remarks:
    so_far = game.notes(_Timetable).so_far if _may_entrain(event) else []
    if len(so_far) == trains.MOST_IN_A_TURN and so_far[-1].events[0] is not event:
        check.not_checked(f"a turn has more than {trains.MOST_IN_A_TURN} entrain lines")
    for index, train in enumerate(so_far):
        if train.events[0] is event:
            deed = f"a legal entrain of {units_text(train.units)} from {train.origin} to {train.destination}"
            yield from list(_faults(train, so_far[:index], game, check)) or explain(train.events, deed)


def _faults(train: Train, earlier: list[Train], game: Table, check: Check) -> Remarks:
    at, player = train.events[0], game.turn.player
    is_new = not any(_same_way(train, other) for other in earlier)
    if is_new:
        yield from _timely(train, game)
    yield from _own_army(train, earlier, game, check)
    if train.destination != CAPITALS[player]:
        message = f"the {player} entrain {units_text(train.units)} to {train.destination}"
        yield Breach(at, message, f"all who entrain go to {CAPITALS[player]}", rule=TO_CAPITAL)
    elif is_new:
        yield from _the_only_one(train, earlier, game, check)
        yield from _capital_is_free(train, game)
        yield from Railway(train, game, check).faults()


def _same_way(one: Train, other: Train) -> bool:
    same_route = one.route == other.route or None in (one.route, other.route)
    return same_route and (one.origin, one.destination) == (other.origin, other.destination)


def _timely(train: Train, game: Table) -> Remarks:
    at = train.events[0]
    fought = (
        e for e in game.turn.events if e.phase == Phase.COMBAT and isinstance(e, Volley | Loss | Result | Casualties)
    )
    if battle := next(fought, None):
        message = f"the {game.turn.player} entrain from {train.origin} after the battle in {battle.territory}"
        yield Breach(at, message, "entrain with the other moves, before any dice", rule=BEFORE_COMBAT)
    elif isinstance(at, Move) and at.phase in (Phase.PLACEMENT, Phase.INCOME):
        message = f"the {game.turn.player} entrain from {train.origin} after their combat phase"
        yield Breach(at, message, "entrain with the other moves", rule=BEFORE_COMBAT)


def _the_only_one(train: Train, earlier: list[Train], game: Table, check: Check) -> Remarks:
    at, player = train.events[0], game.turn.player
    others = [other for other in earlier if other.destination == train.destination]
    trips = 1 + sum(not any(_same_way(one, two) for two in others[:index]) for index, one in enumerate(others))
    if partner := next((other for other in others if _picked_up(train, other)), None):
        message = f"the {player} entrain units from both {partner.origin} and {train.origin}"
        yield Breach(at, message, "none is picked up on the way", rule=SINGLE_ORIGIN)
    elif trips > check[LIMIT]:
        message = f"the {player} entrain for the {ordinal(trips)} time in this turn, from {train.origin}"
        yield Breach(at, message, f"they have entrained from {others[0].origin} already")


def _picked_up(train: Train, other: Train) -> bool:
    """Whether two trains from different places are written as one, or the one passes where the other starts."""
    one_line = train.events[0].line is not None and train.events[0].line == other.events[0].line
    together = one_line or not set(train.events).isdisjoint(other.events)
    on_the_way = train.origin in (other.route or ()) or other.origin in (train.route or ())
    return train.origin != other.origin and (together or on_the_way)


def _own_army(train: Train, earlier: list[Train], game: Table, check: Check) -> Remarks:
    at, player = train.events[0], game.turn.player
    doubt = Doubt(BIDS_UNSEEN) if game.bids_unseen else doubt_about(game.turn.start, train.origin, train.destination)
    if check[PIECES] != "any" and (train.foreign or game.at_sea(train.origin) or not train.units.keys() <= set(ARMY)):
        what = f"units of the {listed(train.foreign)}" if train.foreign else units_text(train.units)
        help = f"only a power's own land and air units entrain, and from land, unless {PIECES.key} is any"
        yield Breach(at, f"the {player} entrain {what} from {train.origin}", help, rule=SINGLE_ORIGIN)
    elif isinstance(at, Edit) and (missing := _not_there(train, game)):
        message = f"the {player} entrain {units_text(missing)} more than they have in {train.origin}"
        yield Breach(at, message, "`auditor state` shows where every unit stands", rule=SINGLE_ORIGIN)
    elif check[EXTRA_MOVE] or not check.under(SINGLE_ORIGIN).knows(doubt):
        return
    elif twice := _moving_twice(train, earlier, game):
        message = f"the {player} entrain {units_text(twice)} that also move in this turn"
        help = f"an entrain is a unit's whole move, unless {EXTRA_MOVE.key} is true"
        yield Breach(at, message, help, rule=SINGLE_ORIGIN)


def _not_there(train: Train, game: Table) -> Counter[str]:
    arrivals = (e for e in whole_turn(game) if isinstance(e, Move) and e.destination == train.origin)
    if doubt_about(game.now, train.origin) or game.bids_unseen or any(arrivals):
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
        units.update(total(added(change, player) for change in turn.of(Adjustment) if change.territory == place))
        for move in marches:
            units.subtract(move.units if move.origin == place else {})
            # A fighter that flies in may fly on.
            units.update({u: n for u, n in move.units.items() if u not in TROOPS and move.destination == place == goal})
        return units

    goal, twice = train.destination, Counter[str]()
    riders = total(other.units for other in (train, *earlier) if other.origin == train.origin)
    arrived = total(move.units for move in marches if move.destination == train.origin)
    before, after = spare(train.origin), spare(goal)
    for unit, count in train.units.items():
        twice[unit] = min(count, max(min(arrived[unit], riders[unit] - before[unit]), -after[unit]))
    return +twice


def _capital_is_free(train: Train, game: Table) -> Remarks:
    at, player, capital, now = train.events[0], game.turn.player, train.destination, game.now
    if doubt := doubt_about(now, capital):
        message = f"it cannot be told whether {capital} is contested, because {doubt.told()}"
        yield Missing(at, message, game.log.ask_for(capital), rule=CAPITAL_FREE)
    elif (invaders := enemies(now, capital, player)) or side_of(now.owners.get(capital)) != side_of(player):
        state = f"the {listed(invaders)} have units there" if invaders else "the enemy holds it"
        message = f"the {player} cannot entrain to {capital}: {state}"
        yield Breach(at, message, "clear the capital first", rule=CAPITAL_FREE, territory=capital)
