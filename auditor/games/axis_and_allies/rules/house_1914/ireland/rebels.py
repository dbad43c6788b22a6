"""The rebels: how many rise, and where they stay."""

from collections.abc import Sequence

from auditor.games.axis_and_allies.facts import LINES
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import State, Table, TurnEnd
from auditor.games.axis_and_allies.rules.house_1914.edits import breach_or_query, explain, forgotten
from auditor.games.axis_and_allies.rules.house_1914.ireland import FIRST_REBELS, REBEL_CAP, clause
from auditor.games.axis_and_allies.rules.house_1914.ireland.revolt import (
    Bounds,
    IrishTurn,
    Revolt,
    Rising,
    irish_turn,
    is_active,
    occupied,
)
from auditor.games.axis_and_allies.wording import units_text
from auditor.games.axis_and_allies.ww1 import GERMANS, INFANTRY, IRELAND
from auditor.games.axis_and_allies.ww1.rules import doubt_about, unfinished
from auditor.kit import Breach, Check, Event, Missing, Remarks, Setting, counted

INITIAL = clause(
    "aa/ireland-initial-rebels",
    summary="a revolt puts 2 rebel infantry in Ireland at once, under German control",
    explanation="""
        Write `Ireland revolts: 2 rebels`. With no British there, Germany controls Ireland at once. Rebels that rise in
        the purchase phase may attack in that turn, and need not. On TripleA they are German infantry, added by edit.
    """,
    settings=[FIRST_REBELS],
)
PER_TURN = Setting("per-turn", 1, "The rebels that are added at the start of a German turn.")
OPTIONAL = Setting("optional", False, "Whether Germany may go without them.")
REINFORCEMENT = clause(
    "aa/ireland-rebel-reinforcement",
    summary="each German turn begins with one more rebel, while Ireland is German or contested",
    explanation="""
        Write `raise 1 rebel`. None comes before the revolt, in the turn of the revolt, at the cap, or while Britain
        holds Ireland.
    """,
    settings=[PER_TURN, OPTIONAL],
)
COUNTED = Setting("counted", "at-a-time", "Whether fallen rebels may be replaced.", choices=("at-a-time", "lifetime"))
CAP = clause(
    "aa/ireland-rebel-cap",
    summary="there are at most 4 rebels, and any number of other units",
    explanation="""
        Rebels are counted apart from German infantry, and losses may be replaced. Write `loses 1 rebel` to say which
        fell; after `loses 1 inf`, whichever reading is legal is taken.
    """,
    settings=[REBEL_CAP, COUNTED],
)
INFANTRY_ONLY = clause(
    "aa/ireland-rebels-infantry-only",
    summary="rebels are infantry",
    explanation="Anything else must be shipped there.",
)
STAY = clause(
    "aa/ireland-rebels-stay",
    summary="no rebel leaves Ireland",
    explanation="That holds for transports and for entraining. The German infantry that landed there may leave.",
)


def _total(risings: Sequence[Rising]) -> int:
    return sum(sum(rising.units.values()) for rising in risings)


def _events(risings: Sequence[Rising]) -> list[Event]:
    return [rising.event for rising in risings]


@INITIAL.on(TurnEnd)
def rise_at_once(end: TurnEnd, game: Table, check: Check) -> Remarks:
    irish, due = irish_turn(end, game), check[FIRST_REBELS]
    if irish.outbreak is None or irish.revolted:
        return
    risings, faults = [rising for rising in irish.risings if rising.at_outbreak], []
    declared = game.log.declares_house_actions
    help = f"write `Ireland revolts: {due} rebels`" if declared else f"a revolt raises {due} infantry"
    if not risings:
        message = "Ireland revolts, and no rebels are placed"
        faults.append(Breach(irish.outbreak, message, help, rests_on=[LINES, unfinished(end.turn)]))
    elif _total(risings) != due:
        breach = Breach if irish.investments else breach_or_query(game)
        message = f"the revolt raises {counted(_total(risings), 'rebel')}"
        faults.append(breach(risings[-1].event, message, help, rests_on=[LINES] if _total(risings) < due else []))
    yield from explain(_events(risings), f"the revolt in Ireland, with its {due} rebels", faults)


def room(game: State, rebels: Bounds, raised: int) -> Bounds:
    """How many more rebels the cap allows."""
    cap = game.terms[REBEL_CAP]
    if game.terms[COUNTED] == "lifetime":
        return Bounds(max(0, cap - raised), max(0, cap - raised))
    return Bounds(max(0, cap - rebels.most), max(0, cap - rebels.least))


def reinforcement(game: State, position: Position, state: IrishTurn | Revolt) -> Bounds:
    """The fewest and the most rebels that may be due as a German turn begins."""
    live, doubt = is_active(game, state.revolted), doubt_about(position, IRELAND)
    if live is False or not (doubt or occupied(position)):
        return Bounds(0, 0)
    least, most = (min(game.terms[PER_TURN], spare) for spare in room(game, state.rebels, state.raised))
    return Bounds(0 if doubt or live is None or game.terms[OPTIONAL] else least, most)


@REINFORCEMENT.on(TurnEnd)
def join_the_rebels(end: TurnEnd, game: Table, check: Check) -> Remarks:
    irish = irish_turn(end, game)
    risings = [rising for rising in irish.risings if not rising.at_outbreak]
    if risings or end.turn.player == GERMANS:
        faults = _reinforcement_faults(irish, risings, end, game, check)
        yield from explain(_events(risings), "the new rebel of this turn in Ireland", faults)


def _reinforcement_faults(irish: IrishTurn, risings: list[Rising], end: TurnEnd, game: Table, check: Check) -> Remarks:
    turn, count = end.turn, _total(risings)
    due, breach = reinforcement(game, turn.start, irish), breach_or_query(game)
    at = risings[-1].event if risings else turn.events[0]
    if turn.player != GERMANS:
        yield breach(at, f"a rebel is raised in the turn of the {turn.player}", "they come at the start of Germany's")
    elif count < due.least and check.knows(unfinished(turn)):
        message = f"the Germans do not add {counted(due.least, 'rebel')} in Ireland"
        help = f"begin the turn with `raise {counted(due.least, 'rebel')}`, or set {OPTIONAL.key}"
        yield forgotten(game, at, message, help)
    elif count > check[PER_TURN]:
        yield breach(at, f"the Germans add {counted(count, 'rebel')} in one turn", f"add {check[PER_TURN]}")
    elif count > due.most and count <= room(game, irish.rebels, irish.raised).most:
        yield breach(at, f"the Germans add a rebel {_why_none(irish, game)}", "take it off again")
    elif doubt := doubt_about(turn.start, IRELAND):
        check.not_checked(doubt.told())
        if risings:
            yield Missing(at, f"this rebel cannot be checked, because {doubt.told()}", game.log.ask_for(IRELAND))


def _why_none(irish: IrishTurn, game: Table) -> str:
    if irish.revolted is False:
        return "in the turn of the revolt" if irish.outbreak else "before Ireland has revolted"
    return "while Britain holds Ireland" if is_active(game, irish.revolted) else "after the revolt was crushed"


@CAP.on(TurnEnd)
def keep_to_the_cap(end: TurnEnd, game: Table, check: Check) -> Remarks:
    irish = irish_turn(end, game)
    risings = [rising for rising in irish.risings if not rising.at_outbreak]
    if risings and _total(risings) > room(game, irish.rebels, irish.raised).most:
        before = irish.raised if check[COUNTED] == "lifetime" else irish.rebels.least
        message = f"this makes {counted(before + _total(risings), 'rebel')}, and the most is {check[REBEL_CAP]}"
        yield Breach(risings[-1].event, message, "take it off again; German troops are not counted")


@INFANTRY_ONLY.on(TurnEnd)
def raise_only_infantry(end: TurnEnd, game: Table, check: Check) -> Remarks:
    for rising in irish_turn(end, game).risings:
        if others := {unit: count for unit, count in rising.units.items() if unit != INFANTRY}:
            yield breach_or_query(game)(rising.event, f"the rebels raise {units_text(others)}", "make it infantry")


@STAY.on(TurnEnd)
def stay_at_home(end: TurnEnd, game: Table, check: Check) -> Remarks:
    for event, rebels in irish_turn(end, game).departures:
        message = f"this takes {counted(rebels, 'rebel')} out of Ireland"
        yield Breach(event, message, "only the Germans who landed there may leave", territory=IRELAND)
