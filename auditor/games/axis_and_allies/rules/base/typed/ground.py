"""Where troops and ships must stop, what they may enter outside combat, and what they take."""

from collections.abc import Callable, Iterator

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.events import Battle, Capture, Fight, Move, Payment, Phase, Retreat
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import Leg, Question, Table, TurnEnd
from auditor.games.axis_and_allies.rules.base.typed import is_typed_classic
from auditor.games.axis_and_allies.typed.outcomes import fighting
from auditor.games.axis_and_allies.typed.spaces import is_hostile, is_neutral, unavoidable
from auditor.games.axis_and_allies.wording import unit_count
from auditor.kit import Check, Finding, Unread, listed


def _sound_legs(move: Move, game: Table) -> list[Leg]:
    """The legs that aa/move-range finds no fault with."""
    return [leg for leg in game.turn.legs[move] if leg.route and not leg.obstacle and leg.able >= leg.count]


BLITZ = BASE_RULES.rule(
    "aa/blitz",
    source="base rules",
    summary="armor may blitz only through enemy land that is empty; troops and ships stop where they meet the enemy",
    explanation="""
        For typed Classic logs. Armor takes an undefended enemy territory on its way, also one with only a complex or
        an AA gun in it. It stops in a neutral. A route through defenders is a fault of `aa/move-range`; this rule
        catches the same thing written as two moves.
    """,
)


@BLITZ.on(Move, when=is_typed_classic)
def stop_at_the_enemy(move: Move, game: Table, check: Check) -> Iterator[Finding]:
    origin, player = move.origin, game.turn.player
    for leg in _sound_legs(move, game) if move.phase == Phase.COMBAT_MOVE else ():
        name, arrived = leg.unit.name, game.turn.moved.get((origin, leg.unit.name))
        if leg.unit.air:
            continue
        units = unit_count(leg.count, name)
        came = arrived and leg.count > game.now.count(origin, player, name) - arrived.total()
        came = came and not game.now.doubt(UNITS.of(origin, name))
        if came and (reason := game.mover(leg.unit).halt(origin)):
            message = f"{units} cannot go on from {origin}, as {reason}"
        elif neutrals := [origin] if came and is_neutral(game, origin) else _crossed(move, leg, game, is_neutral):
            message = f"{units} cannot blitz through {listed(neutrals, 'or')}, which is neutral"
        else:
            continue
        yield check.violation(move, message, help="end the move there")
        return


def _crossed(move: Move, leg: Leg, game: Table, barred: Callable[[Table, str], bool]) -> list[str]:
    return unavoidable(game, move, leg, lambda space: space != move.destination and barred(game, space))


NONCOMBAT = BASE_RULES.rule(
    "aa/noncombat-move",
    source="base rules",
    summary="after combat, troops and ships move only through friendly spaces; an AA gun moves only then",
    explanation="""
        For typed Classic logs. Entering enemy or neutral land, even if it is empty, or a sea zone with enemy ships, is
        a combat move. Aircraft may pass over the enemy after combat, and no gun fires at them. A move with no heading
        above it counts as a combat move until the turn's first battle.
    """,
)


@NONCOMBAT.on(Move, when=is_typed_classic)
def keep_out_of_combat(move: Move, game: Table, check: Check) -> Iterator[Finding]:
    if move.mission == "airlift":
        return
    legs, kinds = _sound_legs(move, game), [unit for name in move.units if (unit := game.unit(name))]
    if move.phase == Phase.COMBAT_MOVE:
        aboard = game.at_sea(move.origin) and game.at_sea(move.destination)
        if not aboard and any(unit.noncombat_only for unit in kinds):
            yield check.violation(move, "an AA gun cannot make a combat move", help="put it under `noncombat move`")
        return
    landing = game.at_sea(move.origin) and not game.at_sea(move.destination) and any(unit.land for unit in kinds)
    grounded = [leg for leg in legs if not leg.unit.air]
    barred = [move.destination] if (grounded or landing) and _closed(game, move.destination) else []
    barred = barred or [space for leg in grounded for space in _crossed(move, leg, game, _closed)]
    if barred and (judge := game.house.judge(check, Question(NONCOMBAT.id, move, game, None, barred[0]))):
        state = "neutral" if is_neutral(game, barred[0]) else "held by the enemy"
        message = f"{barred[0]} is {state}, and may not be entered after combat"
        yield judge.violation(
            move, message, help="make this a combat move, before the first battle", territory=barred[0]
        )


def _closed(game: Table, space: str) -> bool:
    if not game.at_sea(space):
        return is_hostile(game, space) or is_neutral(game, space)
    dived = any(retreat.submerged and retreat.territory == space for retreat in game.turn.of(Retreat))
    return not dived and is_hostile(game, space)


NEUTRALS = BASE_RULES.rule(
    "aa/neutrals",
    source="base rules",
    summary="the first power to enter or fly over a neutral pays 3 IPCs",
    explanation="""
        For typed Classic logs. The fee is due once for each neutral in a game, and is logged as `pay 3 for Spain`.
        A flight with no route owes it only if no way within its range avoids every neutral. Air transports pay too.
        In a log that starts after the first round it may have been paid before, and is unverified.
    """,
)


class _Violated:
    def __init__(self) -> None:
        self.earlier: set[str] = set()
        self.this_turn: list[tuple[Move, str]] = []


@NEUTRALS.on(Move, when=is_typed_classic)
def note_trespass(move: Move, game: Table, check: Check) -> Iterator[Finding]:
    violated = check.notes(_Violated)

    def untouched(space: str) -> bool:
        return is_neutral(game, space) and space not in violated.earlier

    certain = [space for space in (move.route or (move.origin, move.destination))[1:] if untouched(space)]
    violated.earlier.update(certain)
    violated.this_turn += [(move, space) for space in certain]
    for leg in _sound_legs(move, game):
        if crossed := unavoidable(game, move, leg, untouched):
            violated.earlier.update(crossed)
            violated.this_turn.append((move, crossed[0]))
    yield from ()


@NEUTRALS.on(TurnEnd)
def pay_for_trespass(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    violated = check.notes(_Violated)
    owed, violated.this_turn = violated.this_turn, []
    if not owed or game.board is None or end.turn.of(Unread):
        return
    fee = game.board.options.number("neutralCharge")
    payments = [payment for payment in end.turn.of(Payment) if payment.reason == "neutrality"]
    paid = sum(max(1, payment.amount // fee) for payment in payments)
    named = {payment.territory for payment in payments}
    for move, neutral in sorted(owed, key=lambda debt: debt[1] not in named)[paid:]:
        verdict = check.violation if end.turn.finished and game.turns[0].round == 1 else check.unverified
        message = f"the {end.turn.player} violate the neutrality of {neutral}, and pay nothing for it"
        yield verdict(move, message, help=f"add `pay {fee} for {neutral}`", territory=neutral)


CAPTURE = BASE_RULES.rule(
    "aa/capture",
    source="base rules",
    summary="a territory is taken without a battle only by troops that enter it and find no defender",
    explanation="""
        For typed logs. Such a capture need not be logged at all. If it is, a land unit must have entered or
        crossed the territory. Aircraft take nothing.
    """,
)


@CAPTURE.on(Capture)
def take_with_troops(capture: Capture, game: Table, check: Check) -> Iterator[Finding]:
    territory, turn = capture.territory, game.turn
    if not game.typed or game.edition.name != "classic" or turn.of(Unread) or not game.now.known:
        return
    if any(isinstance(fight, Battle) and fight.territory == territory for fight in turn.of(Fight)):
        return
    if not any(_brings_troops(move, territory, game) for move in turn.of(Move)):
        if not game.now.count(territory, turn.player) or any(move.destination == territory for move in turn.of(Move)):
            message = f"the {turn.player} take {territory}, which none of their land units has entered"
            yield check.violation(capture, message, help="add the move above this line; aircraft take nothing")
    elif fighting(game, territory, enemy=True) and not game.now.doubt(UNITS.of(territory)):
        message = f"{territory} is defended, and the log has no battle for it"
        yield check.unverified(capture, message, help=f"put `battle {territory}` above this line")


def _brings_troops(move: Move, territory: str, game: Table) -> bool:
    assert game.board is not None
    neighbours = game.board.territories[territory].neighbours
    passes = territory in move.route if move.route else {move.origin, move.destination} <= neighbours
    return (passes or move.destination == territory) and any(game.board.units[name].land for name in move.units)
