"""Taking a DR in place of a contact or an exchange."""

from collections.abc import Iterable, Iterator
from typing import get_args

from auditor.games.russian_campaign import SECOND_EDITION
from auditor.games.russian_campaign.calendar import turn_name
from auditor.games.russian_campaign.events import Code, Excuse, Result
from auditor.games.russian_campaign.moments import Casualty, ImpulseEnd, Withdrawal
from auditor.games.russian_campaign.rules.common import ADD_HEADING, ask, recalled
from auditor.games.russian_campaign.state import State
from auditor.kit import Check, Event, Finding, Setting, listed

_HEADING = "Jan/Feb 1943, snow, Soviet impulse 1"
_ATTACK = "Q16: 3Gd, 5Gd v 39Pz, 16-8 = 2-1, die 3"

FIRST_YEAR = Setting("first-year", 1943, "The first year in which a DR may be taken.")
DATE = SECOND_EDITION.rule(
    "trc/dr-substitution-date",
    source="rule 13.8",
    summary="a DR may be taken in place of another result only after 1942",
    explanation="The first turn in which a defender may do so is Jan/Feb 1943, turn 11.",
    settings=[FIRST_YEAR],
)

REPLACEABLE = Setting("results", ("C", "EX"), "The results that a DR may replace.", choices=get_args(Code))
NEEDS_ROUTE = Setting("dr-substitution-needs-route", False, "Whether a defender who cannot retreat may not take a DR.")
RETREAT = Setting("retreat-hexes", 2, "Hexes that a DR sends the defenders back.")
RESULTS = SECOND_EDITION.rule(
    "trc/dr-substitution-results",
    source="rule 13.8",
    summary="only the defender may change a result, and only a C or an EX into a DR",
    explanation="""
        Either side may do so when it defends, and neither has to. A defender with no way back may still take the DR,
        and is then lost as usual. That a DR is a retreat of two hexes with no loss is not confirmed, so a different
        retreat, or a loss, asks for a ruling.
    """,
    settings=[REPLACEABLE, NEEDS_ROUTE, RETREAT],
)


def _rolled(result: Result, game: State) -> str | None:
    """What the log says was rolled, or else what the group's table gives."""
    battle = game.impulse.battles.get(result.battle)
    column = game.results_table.get(battle.final_odds) if battle and battle.final_odds else None
    return result.rolled or (column[result.die - 1] if column and result.die else None)


@DATE.on(Result)
def date_the_swap(result: Result, game: State, check: Check) -> Iterator[Finding]:
    rolled = _rolled(result, game)
    if result.applied != "DR" or rolled == "DR" or (rolled is None and result.chosen_by is None):
        return
    if game.date is None or game.clock.turn is None:
        yield from ask(check, result, f"the date of the DR taken at {result.target} is not known", ADD_HEADING)
    elif game.date.year < check[FIRST_YEAR]:
        original = rolled or "the result rolled"
        message = f"a DR is taken in place of {original} at {result.target} in {turn_name(game.clock.turn)}"
        yield check.violation(result, f"{message}, before {check[FIRST_YEAR]}", help=f"apply {original}")


@RESULTS.on(Result)
def judge_the_swap(result: Result, game: State, check: Check) -> Iterator[Finding]:
    rolled, applied = _rolled(result, game), result.applied
    if applied in (None, rolled):
        return
    swap = f"{rolled or 'the result'} at {result.target} is changed to {applied}"
    if result.chosen_by == "attacker" and rolled:
        yield check.violation(
            result, f"{swap} by the attacker", help=f"apply {rolled}, unless the defender chooses otherwise"
        )
    elif rolled is None:
        help = "write the result rolled before the one applied: `die 3, EX, defender takes DR`"
        yield from ask(check, result, f"the result rolled at {result.target} is not given", help)
    elif applied != "DR":
        yield check.violation(result, f"{swap}, but only a DR may be taken instead", help=f"apply {rolled}")
    elif rolled not in check[REPLACEABLE]:
        message = f"{swap}, but a DR may replace only {listed(check[REPLACEABLE], 'or')}"
        yield check.violation(result, message, help=f"apply {rolled}")
    elif result.chosen_by is None:
        yield from ask(check, result, f"{swap}, and the log does not say by whom", "write `defender takes DR`")


@RESULTS.on(ImpulseEnd)
def await_results(_: ImpulseEnd, game: State, check: Check) -> Iterable[Finding]:
    if any(battle.result is None and not battle.is_av for battle in game.impulse.battles.values()):
        check.not_checked("some attacks have no die or result yet, so what follows their odds is orders in advance")
    return ()


@RESULTS.on(Withdrawal)
def retreat_after_the_swap(withdrawal: Withdrawal, game: State, check: Check) -> Iterator[Finding]:
    retreat, _, origin, battle = withdrawal
    if not (battle and battle.took_dr and origin and retreat.destination):
        return
    if check[RETREAT] not in game.map.distances(origin, retreat.destination):
        hexes = game.map.distance(origin, retreat.destination)
        message = f"the DR ends at {retreat.destination}, at a distance of {hexes} and not {check[RETREAT]}"
        evidence = game.map.picture(origin, retreat.steps, len(retreat.steps) - 1)
        yield check.ruling(retreat, message, help=recalled(RETREAT), evidence=evidence)


@RESULTS.on(Casualty)
def loss_after_the_swap(casualty: Casualty, game: State, check: Check) -> Iterator[Finding]:
    line, unit, battle, cause = casualty
    if not (battle and battle.took_dr):
        return
    if cause == "no retreat" and check[NEEDS_ROUTE] and check.first_time(battle):
        yield _no_route(line, battle.attack.target, check)
    elif cause is None and (unit in battle.attackers or "no retreat" not in battle.excuses):
        message = f"{unit.name} is lost at {battle.attack.target}, although the result applied was a DR"
        yield check.ruling(
            line, message, help=f"if it had no way back, write `{unit.name}: eliminated, cannot retreat`"
        )


@RESULTS.on(Excuse)
def swap_with_no_route(excuse: Excuse, game: State, check: Check) -> Iterator[Finding]:
    battle = game.impulse.battles.get(excuse.battle)
    if battle and battle.took_dr and excuse.reason == "no retreat" and check[NEEDS_ROUTE] and check.first_time(battle):
        yield _no_route(excuse, battle.attack.target, check)


def _no_route(at: Event, target: str, check: Check) -> Finding:
    message = f"a DR is taken at {target} by a defender who cannot retreat"
    return check.violation(at, message, help=f"apply the result rolled, since {NEEDS_ROUTE.key} is on")
