"""How a power leaves the war, and how a side wins it."""

from auditor.games.axis_and_allies.events import Battle, Move, Phase, Step, Victory
from auditor.games.axis_and_allies.facts import OWNER
from auditor.games.axis_and_allies.replay import Question, Table, TurnEnd
from auditor.games.axis_and_allies.rules.base.ww1 import base_rule
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.games.axis_and_allies.ww1 import ALLIES, CAPITALS, CENTRAL, RUSSIANS, SIDES
from auditor.games.axis_and_allies.ww1.land import contested, doubt_about, side_of
from auditor.games.axis_and_allies.ww1.revolution import (
    FIRST_ROUND,
    MOSCOW_COUNTS,
    NEIGHBOURS_HELD,
    REVOLUTION_RULE,
    RUSSIA,
    Revolution,
    at_peace,
    unrest,
)
from auditor.games.axis_and_allies.ww1.rules import unenforced_1914
from auditor.kit import Breach, Check, Missing, Notice, Query, Remarks, listed

REVOLUTION = base_rule(
    REVOLUTION_RULE,
    summary=(
        "Russia leaves the war by Revolution once it has lost {neighbours} of Moscow's neighbours"
        " and one more territory"
    ),
    explanation="""
        For typed logs. It is optional in the base game, so it happens only where a log says `Russian Revolution`. It is
        tested at the end of each Russian turn from round {first-round}. The Central Powers must control {neighbours} of
        Belarus, Karelia, Livonia, Tatarstan and Ukraine, and control or contest one further Russian territory, while
        Moscow is Russian or contested. Russia then takes no more turns, and its units abroad vanish. No source says who
        is paid for Russian land that was contested then, so a Central Power with units there may count it or not.
    """,
    settings=[FIRST_ROUND, NEIGHBOURS_HELD, MOSCOW_COUNTS],
    looks_back=True,
)


@REVOLUTION.on(Declaration, when=unenforced_1914)
def meet_the_conditions(line: Declaration, game: Table, check: Check) -> Remarks:
    revolution = game.notes(Revolution)
    if line is not revolution.outbreak or line.phase == Phase.SETUP:
        return
    test = (game.turn.player != RUSSIANS and revolution.unrest) or unrest(game)
    rule = game.house.answerable(REVOLUTION, Question(REVOLUTION.id, line, game))
    if revolution.declined:
        yield Breach(line, "the Revolution breaks out after it was declined", "it is declined for good", rule=rule)
    elif test.met is False:
        yield Breach(line, f"the Revolution is declared, but {test.reason}", "Russia plays on", rule=rule)
    elif test.disputed:
        help = f"no source says whether that is enough; agree on {MOSCOW_COUNTS.key}"
        yield Query(line, f"the Revolution is declared when {test.reason}", help, rule=rule)
    elif test.met is None:
        message = f"the Revolution cannot be checked, because {test.reason}"
        yield Missing(line, message, "state the position of Russia's ten territories", rule=rule)


@REVOLUTION.on(Step, when=unenforced_1914)
def stay_out(step: Step, game: Table, check: Check) -> Remarks:
    opens_turn = step.player == RUSSIANS and not game.turn.of(Step)
    if opens_turn and RUSSIANS in game.retired:
        rule = game.house.answerable(REVOLUTION, Question(REVOLUTION.id, step, game))
        message = "the Russians take a turn after the Revolution"
        yield Breach(step, message, "Germany follows Austria", rule=rule, once="played on")


ARMISTICE = base_rule(
    "aa/armistice",
    summary="after the Revolution nobody attacks Russia's units, or enters the land that it alone still holds",
    explanation="""
        For typed logs. Land that the Central Powers share with Russian units is open to them. The printed rule and its
        errata differ, and neither was at hand in full, so a breach is a ruling.
    """,
)


@ARMISTICE.on(Move, Battle, when=unenforced_1914)
def keep_the_peace(event: Move | Battle, game: Table, check: Check) -> Remarks:
    start, player = game.turn.start, game.turn.player
    place = event.destination if isinstance(event, Move) else event.territory
    if RUSSIANS not in game.retired or player == RUSSIANS or place not in RUSSIA:
        return
    if not check.knows(doubt_about(start, place)):
        return
    if isinstance(event, Battle):
        broken, deed = side_of(player) == CENTRAL and at_peace(game, game.now, place), "attack the Russians in"
    else:
        broken, deed = start.owners.get(place) == RUSSIANS and not contested(start, place), "enter Russian-held"
    if broken:
        message = f"the {player} {deed} {place} after the Revolution"
        help = "Russia is out of the war; check the rulebook"
        yield Query(event, message, help, territory=place, once=(game.turn, place))


_KEY_CAPITALS = {CENTRAL: ("Paris", "London"), ALLIES: ("Berlin",)}
VICTORY = base_rule(
    "aa/victory",
    summary="a side wins with two enemy capitals, one of them Paris, London or Berlin",
    explanation="""
        For typed logs, in which `Central Powers win` or `Allies win` makes the claim. A captured capital that is
        contested again is a ruling. A side that has won and does not say so gets a notice.
    """,
    looks_back=True,
)


def _captured(game: Table, side: str, at: Victory | Step) -> list[str]:
    """The enemy capitals that count for a side. A house rule may add one."""
    return [
        capital
        for power, capital in CAPITALS.items()
        if SIDES[power] != side
        and game.house.limit(
            Question(VICTORY.id, at, game, None, capital), side_of(game.now.owners.get(capital)) == side
        )
    ]


def _wins(side: str, capitals: list[str]) -> bool:
    return len(capitals) > 1 and any(capital in capitals for capital in _KEY_CAPITALS[side])


@VICTORY.on(Victory, when=unenforced_1914)
def hold_two_capitals(claim: Victory, game: Table, check: Check) -> Remarks:
    side, now = claim.side or ALLIES, game.now
    held = _captured(game, side, claim)
    in_doubt = [name for power, name in CAPITALS.items() if SIDES[power] != side and now.doubt(OWNER.of(name))]
    firm = [
        name
        for name in held
        if name not in in_doubt and not (side_of(now.owners[name]) == side and contested(now, name))
    ]
    rule = game.house.answerable(VICTORY, Question(VICTORY.id, claim, game))
    if _wins(side, firm):
        return
    if in_doubt and _wins(side, sorted({*held, *in_doubt})):
        message = f"the victory of the {side} cannot be checked, because it is not known who holds {listed(in_doubt)}"
        yield Missing(claim, message, "state the position of the capitals", rule=rule)
    elif _wins(side, held):
        message = f"the {side} claim victory while {listed(name for name in held if name not in firm)} is contested"
        yield Query(claim, message, "agree whether a contested capital still counts as captured", rule=rule)
    else:
        help = f"they need two enemy capitals, one of them {listed(_KEY_CAPITALS[side], 'or')}"
        yield Breach(claim, f"the {side} claim victory with {listed(held) or 'no enemy capital'}", help, rule=rule)


@VICTORY.on(TurnEnd, when=unenforced_1914)
def announce_the_winner(end: TurnEnd, game: Table, check: Check) -> Remarks:
    now, steps = game.now, end.turn.of(Step)
    for side in (CENTRAL, ALLIES) if end.turn.finished else ():
        if not any(side_of(now.owners.get(capital)) == side for capital in _KEY_CAPITALS[side]):
            continue
        held = [name for name in _captured(game, side, steps[-1]) if not now.doubt(OWNER.of(name))]
        if _wins(side, held) and not any(turn.of(Victory) for turn in game.turns):
            message = f"the {side} are credited with {listed(held)}, which wins the game"
            yield Notice(end.last, message, f"write `{side} win`", once="won")
