"""An attack's arithmetic: its factors, its odds and, with a group's own table, its result."""

from dataclasses import replace
from functools import partial

from auditor.games.russian_campaign.events import Result
from auditor.games.russian_campaign.odds import Odds
from auditor.games.russian_campaign.replay.moments import Battle
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import Unit
from auditor.games.russian_campaign.rules import base_rule, gravest, recalled
from auditor.games.russian_campaign.settings import AV_ODDS, RESULTS_TABLE
from auditor.kit import Breach, Check, Fact, Missing, Notice, Query, Remark, Remarks, Setting, beyond, listed

ROUNDING = Setting("rounding", "defender", "In whose favour odds are rounded.", choices=("defender", "nearest"))
WORST = Setting("worst-odds", 6, "The worst odds, 1 to this, at which an attack may be made.")
STUKA_SHIFT = Setting("stuka-shift", 3, "Columns by which a Stuka raises the odds.")
ODDS = base_rule(
    "trc/odds",
    summary="an attack's odds follow from its factors, and only {av-odds}-1 wins without a die",
    explanation="""
        The stated totals are checked against the units' combat factors, and the odds against the totals. Odds above
        even the nearest column are a violation. Rounding in the defender's favour, doubled defence and the floor of
        1-{worst-odds} are not confirmed, so what rests on them asks for a ruling. Figures that only harm the attacker
        get a notice.
    """,
    settings=[ROUNDING, WORST, STUKA_SHIFT],
)


def _total(units: list[Unit]) -> int | None:
    factors = [unit.combat_factor for unit in units if unit.combat_factor is not None]
    return sum(factors) if units and len(factors) == len(units) else None


def _factors(units: list[Unit]) -> list[Fact]:
    return [fact for unit in units for fact in unit.traits("combat_factor")]


def odds_facts(battle: Battle) -> list[Fact]:
    """What the odds rest on: the battle's own lines, and the units' factors where those give no total."""
    attackers = [] if battle.attack.attack_factors else battle.attackers
    defenders = [] if battle.attack.defence_factors else battle.defenders
    return [battle.fact, *_factors(attackers + defenders)]


@ODDS.on(Battle)
def work_out_odds(battle: Battle, game: State, check: Check) -> Remarks:
    found = [*_totals(battle), *_victory(battle, check), *_ratio(battle, check), *_shift(battle, game, check)]
    for remark in gravest(found, check):
        yield replace(remark, once=remark.once or (battle, found[0].message))


def _totals(battle: Battle) -> Remarks:
    attack, own, theirs = battle.attack, _total(battle.attackers), _total(battle.defenders)
    if own and (stated := attack.attack_factors) and stated != own:
        message = f"the attack on {attack.target} counts {stated} factors, but its units have {own}"
        yield _miscount(battle, message, attack.attackers, battle.attackers, gains=stated > own)
    if theirs and not attack.defenders and (stated := attack.defence_factors) and stated < theirs:
        names = listed(unit.name for unit in battle.defenders)
        message = (
            f"the defence of {attack.target} counts {stated} factors, but the log has {names} there, with {theirs}"
        )
        yield Query(attack, message, "name the defenders, or correct the total", rests_on=_factors(battle.defenders))
    if theirs and attack.defenders and (stated := attack.defence_factors) and stated not in (theirs, theirs * 2):
        message = f"the defence of {attack.target} counts {stated} factors, but its units have {theirs}"
        yield _miscount(battle, message, attack.defenders, battle.defenders, gains=stated < theirs)


def _miscount(battle: Battle, message: str, names: tuple[str, ...], units: list[Unit], *, gains: bool) -> Remark:
    kind = partial(Breach, rests_on=[battle.fact, *_factors(units)]) if gains else Notice
    return kind(battle.attack, message, f"correct the total, or the factors of {listed(names)}")


def _strengths(battle: Battle) -> tuple[int, int] | None:
    """The totals of the attack and the defence, as stated or else from the units."""
    attack = battle.attack
    own = attack.attack_factors or _total(battle.attackers)
    theirs = attack.defence_factors or (_total(battle.defenders) if attack.defenders else None)
    return (own, theirs) if own and theirs else None


def _ratio(battle: Battle, check: Check) -> Remarks:
    attack, stated, strengths = battle.attack, battle.odds, _strengths(battle)
    if stated and (battle.final_odds or stated) < Odds(1 - check[WORST]):
        message = f"{attack.target} is attacked at {stated}, which is worse than 1-{check[WORST]}"
        yield Query(attack, message, recalled(WORST))
    if strengths is None or stated is None:
        if attack.shifted_odds is None or strengths is None:
            check.not_checked("some attacks do not give both their factors and their odds", "write both in each attack")
        return
    own, theirs = strengths
    due, doubled = Odds.of(own, theirs, check[ROUNDING]), Odds.of(own, theirs * 2, check[ROUNDING])
    message = f"the odds of {own} against {theirs} at {attack.target} are {due}, not {stated}"
    if stated > Odds.of(own, theirs, "nearest"):
        yield Breach(attack, message, f"resolve the attack at {due}", rests_on=odds_facts(battle))
    elif stated > due:
        message += ", when rounded in the defender's favour"
        yield Query(attack, message, recalled(ROUNDING), rests_on=odds_facts(battle))
    elif attack.doubled and stated > doubled and theirs == _total(battle.defenders):
        message = f"the odds of {own} against {theirs} doubled at {attack.target} are {doubled}, not {stated}"
        yield Query(attack, message, "count the defence twice, or leave `doubled` out")
    elif stated < due and not (attack.doubled and stated == doubled) and not battle.at_av_odds:
        yield Notice(attack, message, "if the defence is doubled, write `doubled` after the factors")


def _victory(battle: Battle, check: Check) -> Remarks:
    attack, strengths, needed = battle.attack, _strengths(battle), check[AV_ODDS]
    if not (attack.automatic or (battle.at_av_odds and attack.support == "none")):
        return
    odds = Odds.of(*strengths) if strengths and attack.support == "none" else battle.final_odds
    if odds is None or (attack.support != "none" and attack.shifted_odds is None):
        help = "give them, as in `30-3 = 10-1, AV`"
        yield Missing(attack, f"the odds of the automatic victory at {attack.target} are not given", help, once="odds")
    elif odds < Odds(needed - 1) and attack.automatic:
        message = f"{attack.target} is won automatically at {odds}, which takes {needed}-1"
        yield Breach(attack, message, "add factors, or roll for it in the combat phase", rests_on=odds_facts(battle))


def shift_of(battle: Battle, game: State) -> tuple[Odds, Odds, int] | None:
    """The odds before and after support, and the columns between them."""
    strengths = _strengths(battle)
    before = battle.odds or (Odds.of(*strengths) if strengths else None)
    if before is None or battle.attack.shifted_odds is None:
        return None
    after = Odds.read(battle.attack.shifted_odds)
    return before, after, before.columns_to(after, game.results_table)


def _shift(battle: Battle, game: State, check: Check) -> Remarks:
    attack, shift = battle.attack, shift_of(battle, game)
    if attack.support != "stuka":
        return
    if game.clock.side == "Soviet":
        yield Breach(attack, f"a Stuka supports the Soviet attack on {attack.target}", "write `barrage`")
    elif shift and shift[2] > check[STUKA_SHIFT]:
        message = f"the Stuka raises {shift[0]} to {shift[1]}, by {shift[2]} columns; it gives {check[STUKA_SHIFT]}"
        help = f"if your table skips columns, enter it as {RESULTS_TABLE.key}"
        yield Breach(attack, message, help, rests_on=odds_facts(battle))


TABLE = base_rule(
    "trc/results-table",
    summary="the result rolled is the one that the results table gives for the odds and the die",
    explanation="""
        The auditor has no results table, so this is checked only against one that your pack supplies. Odds for which
        it has no column are not guessed at. The examples use a made-up column.
    """,
    example_settings={RESULTS_TABLE.key: {"2-1": ["C", "C", "C", "DR", "DR", "DR"]}},
)


@TABLE.on(Result)
def look_up_result(result: Result, game: State, check: Check) -> Remarks:
    battle, table = game.impulse.battles.get(result.battle), game.results_table
    if battle is None or result.rolled is None or (battle.is_av and result.die is None):
        return
    if not table:
        reason = f"no results table is given; a pack can supply one as {RESULTS_TABLE.key}"
        check.not_checked(beyond("dice against the results table", reason, "copy the table into your pack"))
        return
    odds = None if battle.attack.support != "none" and not battle.attack.shifted_odds else battle.final_odds
    if odds is None or result.die is None:
        message = f"the result at {result.target} cannot be looked up"
        yield Missing(result, message, "give the final odds and the die, as in `2-1, die 3, EX`", once="odds")
    elif odds not in table:
        yield Missing(
            result,
            f"your results table has no {odds} column",
            f"copy that column into your pack's table, {RESULTS_TABLE.key}",
            once=odds,
        )
    elif (due := table[odds][result.die - 1]) != result.rolled:
        swap = f"; a DR taken by choice is written `{due}, defender takes DR`" if due in ("C", "EX") else ""
        message = f"a {result.die} at {odds} is {due} on your table, but {result.target} is given as {result.rolled}"
        help = f"apply {due}{swap * (result.rolled == 'DR')}"
        yield Breach(result, message, help, rests_on=[battle.fact], once=battle)
