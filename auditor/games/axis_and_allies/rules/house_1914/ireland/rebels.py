"""The rebels: how many rise, and where they stay."""

from collections.abc import Iterator, Sequence

from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import State, Table, TurnEnd
from auditor.games.axis_and_allies.rules.house_1914.edits import explain, forgotten
from auditor.games.axis_and_allies.rules.house_1914.ireland import FIRST_REBELS, REBEL_CAP, clause
from auditor.games.axis_and_allies.rules.house_1914.ireland.ledger import Ledger, Page, Rising, Span, alive, occupied
from auditor.games.axis_and_allies.rules.house_1914.ireland.outbreak import page_of
from auditor.games.axis_and_allies.wording import units_text
from auditor.games.axis_and_allies.ww1 import GERMANS, INFANTRY, IRELAND
from auditor.games.axis_and_allies.ww1.land import unsure
from auditor.games.axis_and_allies.ww1.rules import neglect
from auditor.kit import Check, Event, Finding, Setting, Unread, counted

_IN_REVOLT = "setup\nIreland: Germany, {rebels}\nround 3, Germany\n"

INITIAL = clause(
    "aa/ireland-initial-rebels",
    summary="a revolt puts 2 rebel infantry in Ireland at once, under German control",
    explanation="""
        Write `Ireland revolts: 2 rebels`. With no British there, Germany controls Ireland at once. Rebels that rise in
        the purchase phase may attack in that turn, and need not. On TripleA they are German infantry, added by edit.
    """,
    settings=[FIRST_REBELS],
    group="ireland",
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
    group="ireland",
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
    group="ireland",
)
INFANTRY_ONLY = clause(
    "aa/ireland-rebels-infantry-only",
    summary="rebels are infantry",
    explanation="Anything else must be shipped there.",
    group="ireland",
)
STAY = clause(
    "aa/ireland-rebels-stay",
    summary="no rebel leaves Ireland",
    explanation="That holds for transports and for entraining. The German infantry that landed there may leave.",
    group="ireland",
)


def _total(risings: Sequence[Rising]) -> int:
    return sum(sum(rising.units.values()) for rising in risings)


def _events(risings: Sequence[Rising]) -> list[Event]:
    return [rising.event for rising in risings]


@INITIAL.on(TurnEnd)
def rise_at_once(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    page, due = page_of(end, game), check[FIRST_REBELS]
    if page.outbreak is None or page.revolted:
        return
    risings, faults = [rising for rising in page.risings if rising.opening], []
    help = f"write `Ireland revolts: {due} rebels`" if game.typed else f"a revolt raises {due} infantry"
    if not risings:
        faults.append(neglect(check, game, page.outbreak, "Ireland revolts, and no rebels are placed", help=help))
    elif _total(risings) != due:
        verdict = check.violation if game.typed or page.investments else check.ruling
        faults.append(verdict(risings[-1].event, f"the revolt raises {counted(_total(risings), 'rebel')}", help=help))
    yield from explain(_events(risings), f"the revolt in Ireland, with its {due} rebels", faults, game, check)


def room(game: State, rebels: Span, raised: int) -> Span:
    """How many more rebels the cap allows."""
    cap = game.terms[REBEL_CAP]
    if game.terms[COUNTED] == "lifetime":
        return Span(max(0, cap - raised), max(0, cap - raised))
    return Span(max(0, cap - rebels.most), max(0, cap - rebels.least))


def reinforcement(game: State, position: Position, state: Page | Ledger) -> Span:
    """The fewest and the most rebels that may be due as a German turn begins."""
    live, doubt = alive(game, state.revolted), unsure(position, IRELAND)
    if live is False or not (doubt or occupied(position)):
        return Span(0, 0)
    least, most = (min(game.terms[PER_TURN], spare) for spare in room(game, state.rebels, state.raised))
    return Span(0 if doubt or live is None or game.terms[OPTIONAL] else least, most)


@REINFORCEMENT.on(TurnEnd)
def join_the_rebels(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    page = page_of(end, game)
    risings = [rising for rising in page.risings if not rising.opening]
    if risings or end.turn.player == GERMANS:
        faults = _recruits(page, risings, end, game, check)
        yield from explain(_events(risings), "the new rebel of this turn in Ireland", faults, game, check)


def _recruits(page: Page, risings: list[Rising], end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    turn, count = end.turn, _total(risings)
    due, verdict = reinforcement(game, turn.start, page), check.violation if game.typed else check.ruling
    at = risings[-1].event if risings else turn.events[0]
    if turn.player != GERMANS:
        yield verdict(
            at, f"a rebel is raised in the turn of the {turn.player}", help="they come at the start of Germany's"
        )
    elif count < due.least and (turn.finished or turn.of(Unread)):
        message = f"the Germans do not add {counted(due.least, 'rebel')} in Ireland"
        help = f"begin the turn with `raise {counted(due.least, 'rebel')}`, or set {OPTIONAL.key}"
        yield forgotten(check, game, at, message, help)
    elif count > check[PER_TURN]:
        yield verdict(at, f"the Germans add {counted(count, 'rebel')} in one turn", help=f"add {check[PER_TURN]}")
    elif count > due.most and count <= room(game, page.rebels, page.raised).most:
        yield verdict(at, f"the Germans add a rebel {_why_none(page, game)}", help="take it off again")
    elif reason := unsure(turn.start, IRELAND):
        check.not_checked(reason)
        if risings:
            yield check.unverified(
                at, f"this rebel cannot be checked, because {reason}", help="state what stands in Ireland"
            )


def _why_none(page: Page, game: Table) -> str:
    if page.revolted is False:
        return "in the turn of the revolt" if page.outbreak else "before Ireland has revolted"
    return "while Britain holds Ireland" if alive(game, page.revolted) else "after the revolt was crushed"


@CAP.on(TurnEnd)
def keep_to_the_cap(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    page = page_of(end, game)
    risings = [rising for rising in page.risings if not rising.opening]
    if risings and _total(risings) > room(game, page.rebels, page.raised).most:
        before = page.raised if check[COUNTED] == "lifetime" else page.rebels.least
        message = f"this makes {counted(before + _total(risings), 'rebel')}, and the most is {check[REBEL_CAP]}"
        yield check.violation(risings[-1].event, message, help="take it off again; German troops are not counted")


@INFANTRY_ONLY.on(TurnEnd)
def raise_only_infantry(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    for rising in page_of(end, game).risings:
        if others := {unit: count for unit, count in rising.units.items() if unit != INFANTRY}:
            verdict = check.violation if game.typed else check.ruling
            yield verdict(rising.event, f"the rebels raise {units_text(others)}", help="make it infantry")


@STAY.on(TurnEnd)
def stay_at_home(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    for event, rebels in page_of(end, game).departures:
        message = f"this takes {counted(rebels, 'rebel')} out of Ireland"
        yield check.violation(event, message, help="only the Germans who landed there may leave", territory=IRELAND)
