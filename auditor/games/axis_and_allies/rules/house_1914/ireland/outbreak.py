"""How a revolt is brought on: by Germany's money and a die, or by its troops."""

from dataclasses import replace

from auditor.games.axis_and_allies.events import Battle, Phase, Volley
from auditor.games.axis_and_allies.facts import LINES, UNITS
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import State, Table, TurnEnd
from auditor.games.axis_and_allies.rules.house_1914.edits import breach_or_query, explain, forgotten
from auditor.games.axis_and_allies.rules.house_1914.ireland import COST, FIRST_REBELS, clause
from auditor.games.axis_and_allies.rules.house_1914.ireland.revolt import Revolt, german_troops, irish_turn
from auditor.games.axis_and_allies.wording import money
from auditor.games.axis_and_allies.ww1 import GERMANS, IRELAND, SHIPS, TROOPS
from auditor.games.axis_and_allies.ww1.land import strength
from auditor.games.axis_and_allies.ww1.rules import unfinished
from auditor.kit import Breach, Check, Missing, Notice, Remarks, Setting, counted, unanimous

MAX_DICE = Setting("max-dice", 1, "The most dice that Germany may buy in a turn.")
INVESTMENT = clause(
    "aa/ireland-investment",
    summary=(
        "in its purchase phase Germany may pay {cost:# IPC|# IPCs} {max-dice:for one die|each for up to # dice}, to"
        " stir up Ireland"
    ),
    explanation="""
        Write `invest 3: 5 +1`, with the die and its bonus. "A total of 3" is read as one die a turn. On TripleA, an
        edit that takes that sum from Germany in its purchase step is the investment.
    """,
    settings=[COST, MAX_DICE],
)
NO_CARRY_OVER = clause(
    "aa/ireland-no-carry-over",
    summary="the die is rolled in the turn in which it is paid for",
    explanation="Money that is not rolled for is lost, and a failure earns no bonus later.",
)
BONUS = Setting("bonus", 1, "What German ships next to Ireland add to the die.")
WATERS = Setting("zones", ("SZ 3", "SZ 7", "SZ 8"), "The sea zones next to Ireland.")
SHIP_BONUS = clause(
    "aa/ireland-ship-bonus",
    summary="any German ship next to Ireland adds {bonus} to the die",
    explanation="""
        Submarines count, so the two that start in SZ 7 earn it. More ships add no more, and an ally's add nothing.
        The ships must be there in the purchase phase. A log that states no bonus is given the right one.
    """,
    settings=[BONUS, WATERS],
)
TARGET = Setting("target", 6, "What the die and its bonus must reach.")
EXACT = Setting("exact", False, "Whether a total above the target fails.")
REVOLT_ROLL = clause(
    "aa/ireland-revolt-roll",
    summary="Ireland revolts if the die and its bonus {exact:make exactly|reach} {target}, and not otherwise",
    explanation="A higher total {exact:fails|will do}. TripleA does not record this die, so there it is unverified.",
    settings=[TARGET, EXACT],
)
BY_LANDING = clause(
    "aa/ireland-revolt-by-landing",
    summary="Ireland revolts if a German land unit is there at the end of a German turn",
    explanation="""
        A fighter will not do, nor an ally's troops, nor troops that die in the landing. The revolt comes after the
        turn's battles. The text has a footnote mark here, and no footnote.
    """,
    looks_back=True,
)
ONE_REVOLT = clause(
    "aa/ireland-one-revolt",
    summary="Ireland revolts only once in a game",
    explanation="""
        If Germany lands there after the revolt was crushed, tribute and new rebels resume, without the first two.
        Paying for a die after the revolt gets a notice. A position says `Ireland has revolted`, or `no revolt`.
    """,
)


def bonus_due(position: Position, game: State) -> int | None:
    """None where it is not known."""
    zones = game.terms[WATERS]
    if any(strength(position, zone, [GERMANS], SHIPS) and not position.doubt(UNITS.of(zone)) for zone in zones):
        return game.terms[BONUS]
    return None if any(position.doubt(UNITS.of(zone)) for zone in zones) else 0


@INVESTMENT.on(TurnEnd)
def invest(end: TurnEnd, game: Table, check: Check) -> Remarks:
    irish = irish_turn(game)
    lines = [*(payment.line for payment in irish.investments), *irish.dice]
    if not lines:
        return
    paid, dice = sum(payment.amount for payment in irish.investments), sum(die.dice or 0 for die in irish.dice)
    cost, most, at = check[COST], check[MAX_DICE], lines[0]
    breach = breach_or_query(game)
    if stray := next((line for line in lines if game.turn.player != GERMANS or line.player != GERMANS), None):
        message = f"the {stray.player} invest in Ireland in the turn of the {game.turn.player}"
        yield breach(stray, message, "only Germany may, in its own purchase phase")
    elif late := next((line for line in lines if line.phase != Phase.PURCHASE), None):
        yield breach(late, "the Germans invest in Ireland after their purchase phase", "move this line up")
    elif paid > most * cost or dice > most:
        message = f"the Germans pay {money(paid, game)} and roll {counted(dice, 'die', 'dice')} for Ireland"
        yield breach(at, message, f"the most is {most * cost} for {counted(most, 'die', 'dice')} ({MAX_DICE.key})")
    elif (paid % cost if cost else paid) or (paid and dice * cost > paid):
        message = f"the Germans pay {money(paid, game)} for {counted(max(1, dice), 'die', 'dice')}"
        yield breach(at, message, f"each costs {cost}", rests_on=[LINES])
    elif cost and not paid and not irish.unrolled:
        message = "the Germans roll for Ireland without paying"
        yield Breach(at, message, f"add `invest {cost}`", rests_on=[LINES, unfinished(game.turn)])
    else:
        yield from explain(lines, "Germany's investment in an Irish revolt")


@NO_CARRY_OVER.on(TurnEnd)
def roll_at_once(end: TurnEnd, game: Table, check: Check) -> Remarks:
    irish = irish_turn(game)
    if irish.dice and not irish.investments and irish.unrolled:
        message = f"the Germans roll in round {end.turn.round} for what they paid in round {irish.unrolled}"
        help = "the money was lost; pay again for this die"
        yield Breach(next(iter(irish.dice)), message, help, rests_on=[LINES, unfinished(end.turn)])


@SHIP_BONUS.on(TurnEnd)
def count_the_ships(end: TurnEnd, game: Table, check: Check) -> Remarks:
    for volley, claimed in irish_turn(game).dice.items():
        due, zones = bonus_due(end.turn.start, game), ", ".join(check[WATERS])
        if claimed is None or claimed == due:
            continue
        if due is None and claimed in (0, check[BONUS]):
            message = "it is not known whether a German ship lies next to Ireland"
            yield Missing(volley, message, f"state the position of {zones}")
        else:
            why = f"ships there add {check[BONUS]} in all" if due != 0 else f"no German ship began the turn in {zones}"
            yield Breach(volley, f"the Germans add {claimed} to the die for Ireland", why)


def _succeeds(die: Volley, game: Table, check: Check) -> bool | None:
    """By the bonus that the log claims, which is another clause's to judge. None if an unknown bonus decides."""
    claimed, faces, target = irish_turn(game).dice[die], die.faces or (), check[TARGET]
    due = bonus_due(game.turn.start, game) if claimed is None else claimed
    return unanimous(
        any(face + bonus == target or (face + bonus > target and not check[EXACT]) for face in faces)
        for bonus in ([0, check[BONUS]] if due is None else [due])
    )


def _landed(game: Table) -> bool | None:
    """Whether German troops other than this turn's rebels are in Ireland as Germany's turn ends."""
    if game.turn.player != GERMANS:
        return False
    if game.now.doubt(UNITS.of(IRELAND)):
        return None
    landings = (move for move in game.turn.moves_into(IRELAND) if not move.units.keys().isdisjoint(TROOPS))
    came = any(landings) or german_troops(game.turn.start) > 0 or game.turn.edited
    return came and german_troops(game.now) > game.notes(Revolt).rebels.least


@REVOLT_ROLL.on(TurnEnd)
def follow_the_die(end: TurnEnd, game: Table, check: Check) -> Remarks:
    irish = irish_turn(game)
    if irish.revolted or not (irish.dice or irish.investments) or (irish.outbreak and _landed(game)):
        return
    dice = list(irish.dice)
    results = [_succeeds(die, game, check) for die in dice]
    if not dice:
        if game.log.owes_dice or irish.outbreak:
            help = "write it as in `invest 3: 5 +1`" if game.log.owes_dice else "ask for the dice server's mail"
            yield Missing(irish.investments[0].line, "the die for Ireland is not given", help)
    elif True in results:
        if not irish.outbreak and check.knows(irish.doubt):
            at, help = dice[results.index(True)], f"add `Ireland revolts: {check[FIRST_REBELS]} rebels`"
            message = f"the die reaches {check[TARGET]}, and Ireland does not revolt"
            yield Breach(at, message, help, rests_on=[LINES, unfinished(end.turn)])
    elif None in results:
        message = "whether Ireland revolts turns on a bonus that is not known"
        yield Missing(dice[0], message, "state it, as in `invest 3: 5 +1`")
    elif irish.outbreak:
        claimed, due = irish.dice[dice[-1]], bonus_due(end.turn.start, game)
        roll = f"{max(dice[-1].faces or [0])} +{(due or 0) if claimed is None else claimed}"
        help = f"it takes {'exactly ' if check[EXACT] else ''}{check[TARGET]}"
        yield Breach(irish.outbreak, f"Ireland revolts on a roll of {roll}", help, rests_on=[LINES])


@BY_LANDING.on(TurnEnd)
def rise_for_the_germans(end: TurnEnd, game: Table, check: Check) -> Remarks:
    irish, turn = irish_turn(game), end.turn
    if irish.revolted or not (irish.outbreak or turn.player == GERMANS):
        return
    landed = _landed(game)
    if irish.outbreak is None:
        if landed is not False and check.knows(UNITS.of(IRELAND), irish.doubt, unfinished(turn)):
            message = "German troops end the turn in Ireland, and it does not revolt"
            help = f"add `Ireland revolts: {check[FIRST_REBELS]} rebels`"
            yield replace(forgotten(game, end.last, message, help), once="due")
        return
    at = irish.outbreak
    failed = irish.dice and all(_succeeds(die, game, check) is False for die in irish.dice)
    if (irish.investments or irish.dice) and not (failed and landed):
        return
    if landed is None:
        yield Missing(at, "the log does not show what makes Ireland revolt", game.log.ask_for(IRELAND))
    elif not landed:
        message = "Ireland revolts with no die rolled, and no German land unit there"
        help = "it takes a die, or a German land unit there at the end of Germany's turn"
        yield breach_or_query(game)(at, message, help, rests_on=[LINES])
    elif any(isinstance(e, Battle) and e.territory == IRELAND for e in turn.events[turn.events.index(at) :]):
        help = "move this line below the battle: the rebels rise at the end of the turn"
        yield Breach(at, "Ireland revolts before the landing has been fought", help, rests_on=[LINES])


@ONE_REVOLT.on(TurnEnd)
def revolt_once(end: TurnEnd, game: Table, check: Check) -> Remarks:
    irish = irish_turn(game)
    if irish.outbreak and irish.revolted:
        yield Breach(irish.outbreak, "Ireland revolts for the second time", "it does so once in a game")
    elif irish.outbreak and irish.revolted is None:
        help = "add `no revolt` to the position" if game.log.declares_house_actions else "add a save"
        yield Missing(irish.outbreak, "the log does not show whether Ireland has revolted before", help)
    elif irish.revolted and irish.investments:
        yield Notice(irish.investments[0].line, "Ireland has had its one revolt, so this money buys nothing")
