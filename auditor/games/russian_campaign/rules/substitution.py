"""Taking a DR in place of a contact or an exchange."""

from collections.abc import Iterable, Iterator
from typing import get_args

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.calendar import turn_name
from auditor.games.russian_campaign.events import Code, Excuse, Result, Retreat
from auditor.games.russian_campaign.replay.moments import Battle, Casualty, Impulse, Withdrawal
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.rules import recalled, rule_13_8
from auditor.kit import Breach, Check, Event, Fact, Missing, Query, Remark, Remarks, Setting, listed

FIRST_YEAR = Setting("first-year", 1943, "The first year in which a DR may be taken.")
DATE = rule_13_8(
    "trc/dr-substitution-date",
    summary="a DR may be taken in place of another result only from {first-year} on",
    explanation="""
        The first turn in which a defender may do so is Jan/Feb {first-year}. Defenders that retreat from a C, or all of
        them from an EX, have taken a DR whether or not the log says so.
    """,
    settings=[FIRST_YEAR],
)

REPLACEABLE = Setting("results", ("C", "EX"), "The results that a DR may replace.", choices=get_args(Code))
NEEDS_ROUTE = Setting("dr-substitution-needs-route", False, "Whether a defender who cannot retreat may not take a DR.")
RETREAT = Setting("retreat-hexes", 2, "Hexes that a DR sends the defenders back.")
RESULTS = rule_13_8(
    "trc/dr-substitution-results",
    summary="only the defender may change a result, and only {results:or} into a DR",
    explanation="""
        Either side may do so when it defends, and neither has to. A defender with no way back may still take the DR,
        and is then lost as usual. That a DR is a retreat of {retreat-hexes} hexes with no loss is not confirmed, so a
        different retreat, or a loss, asks for a ruling.
    """,
    settings=[REPLACEABLE, NEEDS_ROUTE, RETREAT],
)


def _rolled(result: Result, game: State) -> str | None:
    """What the log says was rolled, or else what the group's table gives."""
    battle = game.impulse.battles.get(result.battle)
    column = game.results_table.get(battle.final_odds) if battle and battle.final_odds else None
    return result.rolled or (column[result.die - 1] if column and result.die else None)


def _about(result: Result, game: State) -> list[Fact]:
    return [game.impulse.battles[result.battle].fact if result.battle in game.impulse.battles else facts.BATTLES]


@DATE.on(Result)
def date_the_swap(result: Result, game: State, check: Check) -> Remarks:
    rolled = _rolled(result, game)
    if result.applied != "DR" or rolled == "DR" or (rolled is None and result.chosen_by is None):
        return
    if game.date is None or game.clock.turn is None:
        message = f"the date of the DR taken at {result.target} is not known"
        yield Missing(result, message, facts.ADD_HEADING, once="date")
    elif game.date.year < check[FIRST_YEAR]:
        original = rolled or "the result rolled"
        message = f"a DR is taken in place of {original} at {result.target} in {turn_name(game.clock.turn)}"
        message += f", before {check[FIRST_YEAR]}"
        yield Breach(result, message, f"apply {original}", rests_on=_about(result, game))


@RESULTS.on(Result)
def judge_the_swap(result: Result, game: State, check: Check) -> Remarks:
    rolled, applied = _rolled(result, game), result.applied
    if applied in (None, rolled):
        return
    swap = f"{rolled or 'the result'} at {result.target} is changed to {applied}"
    if result.chosen_by == "attacker" and rolled:
        help = f"apply {rolled}, unless the defender chooses otherwise"
        yield Breach(result, f"{swap} by the attacker", help, rests_on=_about(result, game))
    elif rolled is None:
        help = "write the result rolled before the one applied: `die 3, EX, defender takes DR`"
        yield Missing(result, f"the result rolled at {result.target} is not given", help, once="rolled")
    elif applied != "DR":
        message = f"{swap}, but only a DR may be taken instead"
        yield Breach(result, message, f"apply {rolled}", rests_on=_about(result, game))
    elif rolled not in check[REPLACEABLE]:
        message = f"{swap}, but a DR may replace only {listed(check[REPLACEABLE], 'or')}"
        yield Breach(result, message, f"apply {rolled}", rests_on=_about(result, game))
    elif result.chosen_by is None:
        yield Missing(result, f"{swap}, and the log does not say by whom", "write `defender takes DR`", once="chooser")


@DATE.on(Impulse)
def date_a_bare_retreat(impulse: Impulse, game: State, check: Check) -> Remarks:
    for battle, line, message in _bare_retreats(impulse):
        if game.date is None or game.clock.turn is None:
            yield Missing(line, f"{message}, and the date is not known", facts.ADD_HEADING, once="date")
        elif game.date.year < check[FIRST_YEAR]:
            is_surely_a_defender = line.unit and {*game.units.namesakes(line.unit)} & {*battle.defenders}
            message += f" in {turn_name(game.clock.turn)}, before {check[FIRST_YEAR]}"
            kind = Breach if is_surely_a_defender else Query
            yield kind(line, message, f"apply {battle.applied}", rests_on=[battle.fact, facts.ORDERS])


@RESULTS.on(Impulse)
def judge_a_bare_retreat(impulse: Impulse, game: State, check: Check) -> Remarks:
    for battle, line, message in _bare_retreats(impulse):
        if game.date and game.date.year >= check[FIRST_YEAR]:
            help = f"if the defender chose that, write `{battle.applied}, defender takes DR`"
            yield Query(line, f"{message}, and the log does not say by whom", help, rests_on=[battle.fact])


def _bare_retreats(impulse: Impulse) -> Iterator[tuple[Battle, Retreat, str]]:
    for battle in impulse.fought:
        if withdrawal := battle.unspoken_dr:
            line, result = withdrawal.retreat, f"the {battle.applied} at {battle.attack.target}"
            yield battle, line, f"{line.unit or 'the defender'} retreats from {result} with no loss, which takes a DR"


@RESULTS.on(Impulse)
def await_results(impulse: Impulse, game: State, check: Check) -> Iterable[Remark]:
    if any(battle.result is None and not battle.is_av for battle in impulse.fought):
        check.not_checked(
            "some attacks have no die or result yet, so what follows their odds is orders in advance",
            "add each die and result",
        )
    return ()


@RESULTS.on(Withdrawal)
def retreat_after_the_swap(withdrawal: Withdrawal, game: State, check: Check) -> Remarks:
    retreat, _, battle = withdrawal
    if not (battle and battle.took_dr and (origin := retreat.origin) and retreat.destination):
        return
    if check[RETREAT] not in game.map.distances(origin, retreat.destination):
        hexes = game.map.distance(origin, retreat.destination)
        message = f"the DR ends at {retreat.destination}, at a distance of {hexes} and not {check[RETREAT]}"
        evidence = game.map.picture(origin, retreat.steps, len(retreat.steps) - 1)
        yield Query(retreat, message, recalled(RETREAT), evidence=evidence)


@RESULTS.on(Casualty)
def loss_after_the_swap(casualty: Casualty, game: State, check: Check) -> Remarks:
    line, unit, battle = casualty
    if not (battle and battle.took_dr):
        return
    if line.cause == "no retreat" and check[NEEDS_ROUTE]:
        yield _no_route(line, battle)
    elif line.cause is None and (unit in battle.attackers or "no retreat" not in battle.excuses):
        message = f"{unit.name} is lost at {battle.attack.target}, although the result applied was a DR"
        yield Query(line, message, f"if it had no way back, write `{unit.name}: eliminated, cannot retreat`")


@RESULTS.on(Excuse)
def swap_with_no_route(excuse: Excuse, game: State, check: Check) -> Remarks:
    battle = game.impulse.battles.get(excuse.battle)
    if battle and battle.took_dr and excuse.reason == "no retreat" and check[NEEDS_ROUTE]:
        yield _no_route(excuse, battle)


def _no_route(at: Event, battle: Battle) -> Breach:
    message = f"a DR is taken at {battle.attack.target} by a defender who cannot retreat"
    help = f"apply the result rolled, since your rules ask for a way to retreat ({NEEDS_ROUTE.key})"
    return Breach(at, message, help, rests_on=[facts.BATTLES], once=battle)
