"""The rebels: how many rise, and where they stay."""

from auditor.games.axis_and_allies.facts import LINES
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import State, Table, TurnEnd
from auditor.games.axis_and_allies.rules.house_1914.edits import breach_or_query, explain, forgotten, total
from auditor.games.axis_and_allies.rules.house_1914.ireland import FIRST_REBELS, REBEL_CAP, clause
from auditor.games.axis_and_allies.rules.house_1914.ireland.revolt import (
    NO_REBELS,
    Bounds,
    IrishTurn,
    Revolt,
    irish_turn,
    is_active,
    occupied,
)
from auditor.games.axis_and_allies.wording import units_text
from auditor.games.axis_and_allies.ww1 import GERMANS, INFANTRY, IRELAND
from auditor.games.axis_and_allies.ww1.land import doubt_about
from auditor.games.axis_and_allies.ww1.rules import unfinished
from auditor.kit import Breach, Check, Missing, Remarks, Setting, counted

INITIAL = clause(
    "aa/ireland-initial-rebels",
    summary="a revolt puts {rebels} rebel infantry in Ireland at once, under German control",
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
    summary=(
        "each German turn {optional:may begin|begins} with {per-turn:one more rebel|# more rebels}, while Ireland is"
        " German or contested"
    ),
    explanation="""
        Write `raise 1 rebel`. None comes before the revolt, in the turn of the revolt, at the cap, or while Britain
        holds Ireland.
    """,
    settings=[PER_TURN, OPTIONAL],
)
COUNTED = Setting("counted", "at-a-time", "Whether fallen rebels may be replaced.", choices=("at-a-time", "lifetime"))
CAP = clause(
    "aa/ireland-rebel-cap",
    summary="there may be at most {cap:# rebel|# rebels}{counted:| in the whole game}, and any number of other units",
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


@INITIAL.on(TurnEnd)
def rise_at_once(end: TurnEnd, game: Table, check: Check) -> Remarks:
    irish, due = irish_turn(game), check[FIRST_REBELS]
    if irish.outbreak is None or irish.revolted:
        return
    lines, count = list(irish.first_rebels), total(irish.first_rebels.values()).total()
    declared = game.log.declares_house_actions
    help = f"write `Ireland revolts: {due} rebels`" if declared else f"a revolt raises {due} infantry"
    if not lines:
        message = "Ireland revolts, and no rebels are placed"
        yield Breach(irish.outbreak, message, help, rests_on=[LINES, unfinished(end.turn)])
    elif count != due:
        breach = Breach if irish.investments else breach_or_query(game)
        message = f"the revolt raises {counted(count, 'rebel')}"
        yield breach(lines[-1], message, help, rests_on=[LINES] if count < due else [])
    else:
        yield from explain(lines, f"the revolt in Ireland, with its {due} rebels")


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
        return NO_REBELS
    least, most = (min(game.terms[PER_TURN], spare) for spare in room(game, state.rebels, state.raised))
    return Bounds(0 if doubt or live is None or game.terms[OPTIONAL] else least, most)


@REINFORCEMENT.on(TurnEnd)
def join_the_rebels(end: TurnEnd, game: Table, check: Check) -> Remarks:
    irish, turn = irish_turn(game), end.turn
    lines, count = list(irish.new_rebels), total(irish.new_rebels.values()).total()
    if not lines and turn.player != GERMANS:
        return
    due, breach = reinforcement(game, turn.start, irish), breach_or_query(game)
    at = lines[-1] if lines else turn.events[0]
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
        if lines:
            yield Missing(at, f"this rebel cannot be checked, because {doubt.told()}", game.log.ask_for(IRELAND))
    else:
        yield from explain(lines, "the new rebel of this turn in Ireland")


def _why_none(irish: IrishTurn, game: Table) -> str:
    if irish.revolted is False:
        return "in the turn of the revolt" if irish.outbreak else "before Ireland has revolted"
    return "while Britain holds Ireland" if is_active(game, irish.revolted) else "after the revolt was crushed"


@CAP.on(TurnEnd)
def keep_to_the_cap(end: TurnEnd, game: Table, check: Check) -> Remarks:
    irish = irish_turn(game)
    lines, count = list(irish.new_rebels), total(irish.new_rebels.values()).total()
    if count > room(game, irish.rebels, irish.raised).most:
        before = irish.raised if check[COUNTED] == "lifetime" else irish.rebels.least
        message = f"this makes {counted(before + count, 'rebel')}, and the most is {check[REBEL_CAP]}"
        yield Breach(lines[-1], message, "take it off again; German troops are not counted")


@INFANTRY_ONLY.on(TurnEnd)
def raise_only_infantry(end: TurnEnd, game: Table, check: Check) -> Remarks:
    irish = irish_turn(game)
    for line, units in (irish.first_rebels | irish.new_rebels).items():
        if others := {unit: count for unit, count in units.items() if unit != INFANTRY}:
            yield breach_or_query(game)(line, f"the rebels raise {units_text(others)}", "make it infantry")


@STAY.on(TurnEnd)
def stay_at_home(end: TurnEnd, game: Table, check: Check) -> Remarks:
    for event, rebels in irish_turn(game).departures.items():
        message = f"this takes {counted(rebels, 'rebel')} out of Ireland"
        yield Breach(event, message, "only the Germans who landed there may leave", territory=IRELAND)
