"""Where troops and ships must stop, what they may enter outside combat, and what they take."""

from collections.abc import Callable

from auditor.games.axis_and_allies.events import Battle, Capture, Move, Payment, Phase, Retreat
from auditor.games.axis_and_allies.facts import LINES, UNITS
from auditor.games.axis_and_allies.replay import Amendment, Leg, State, Table, Turn, TurnEnd, amends
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import UNFINISHED, answerable, unknown_position
from auditor.games.axis_and_allies.rules.base.enforced import classic_without_engine
from auditor.games.axis_and_allies.rules.base.kinds import only, types_of
from auditor.games.axis_and_allies.rules.base.turn_queries import sound_legs, unmoved
from auditor.games.axis_and_allies.unsaid.outcomes import fighting
from auditor.games.axis_and_allies.unsaid.spaces import is_hostile, is_neutral, unavoidable
from auditor.games.axis_and_allies.wording import unit_count
from auditor.kit import Breach, Check, Doubt, Event, Missing, Remarks, listed

BLITZ = base_rule(
    "aa/blitz",
    summary="armor may blitz only through enemy land that is empty; troops and ships stop where they meet the enemy",
    explanation="""
        For typed Classic logs. Armor takes an undefended enemy territory on its way, also one with only a complex or
        an AA gun in it. It stops in a neutral. A route through defenders is a fault of `aa/move-range`; this rule
        catches the same thing written as two moves.
    """,
)


@BLITZ.on(Move, when=classic_without_engine)
def stop_at_the_enemy(move: Move, game: Table, check: Check) -> Remarks:
    origin = move.origin
    for leg in sound_legs(game, move) if move.phase == Phase.COMBAT_MOVE else ():
        if leg.unit.air:
            continue
        units, fresh = unit_count(leg.count, leg.unit.name), unmoved(game, origin, leg.unit.name)
        came = fresh is not None and leg.count > fresh and check.knows(UNITS.of(origin, leg.unit.name))
        if came and (reason := game.mover(leg.unit).halt(origin)):
            message = f"{units} cannot go on from {origin}, as {reason}"
        elif neutrals := [origin] if came and is_neutral(game, origin) else _crossed(move, leg, game, is_neutral):
            message = f"{units} cannot blitz through {listed(neutrals, 'or')}, which is neutral"
        else:
            continue
        yield Breach(move, message, "end the move there")
        return


def _crossed(move: Move, leg: Leg, game: Table, barred: Callable[[Table, str], bool]) -> list[str]:
    return unavoidable(game, move, leg, lambda space: space != move.destination and barred(game, space))


NONCOMBAT = base_rule(
    "aa/noncombat-move",
    summary="after combat, troops and ships move only through friendly spaces; an AA gun moves only then",
    explanation="""
        For typed Classic logs. Entering enemy or neutral land, even if it is empty, or a sea zone with enemy ships, is
        a combat move. Aircraft may pass over the enemy after combat, and no gun fires at them. A move with no heading
        above it counts as a combat move until the turn's first battle.
    """,
)


@NONCOMBAT.on(Move, when=classic_without_engine)
def keep_out_of_combat(move: Move, game: Table, check: Check) -> Remarks:
    if move.mission == "airlift":
        return
    legs, kinds = sound_legs(game, move), types_of(game, move.units)
    if move.phase == Phase.COMBAT_MOVE:
        aboard = game.at_sea(move.origin) and game.at_sea(move.destination)
        if not aboard and any(unit.noncombat_only for unit in kinds):
            yield Breach(move, "an AA gun cannot make a combat move", "put it under `noncombat move`")
        return
    landing = game.at_sea(move.origin) and not game.at_sea(move.destination) and any(unit.land for unit in kinds)
    grounded = [leg for leg in legs if not leg.unit.air]
    barred = [move.destination] if (grounded or landing) and _closed(game, move.destination) else []
    barred = barred or [space for leg in grounded for space in _crossed(move, leg, game, _closed)]
    if barred and (rule := answerable(NONCOMBAT, move, game, places=barred[:1])):
        state = "neutral" if is_neutral(game, barred[0]) else "held by the enemy"
        message = f"{barred[0]} is {state}, and may not be entered after combat"
        help = "make this a combat move, before the first battle"
        yield Breach(move, message, help, rule=rule, territory=barred[0])


def _closed(game: Table, space: str) -> bool:
    if not game.at_sea(space):
        return is_hostile(game, space) or is_neutral(game, space)
    dived = any(retreat.submerged and retreat.territory == space for retreat in game.turn.of(Retreat))
    return not dived and is_hostile(game, space)


NEUTRALS = base_rule(
    "aa/neutrals",
    summary="the first power to enter or fly over a neutral pays 3 IPCs",
    explanation="""
        For typed Classic logs. The fee is due once for each neutral in a game, and is logged as `pay 3 for Spain`.
        A flight with no route owes it only if no way within its range avoids every neutral. Air transports pay too.
        In a log that starts after the first round it may have been paid before, and is unverified.
    """,
)


class _Violated:
    def __init__(self) -> None:
        self.neutrals: set[str] = set()
        self.by_turn: dict[Turn, list[tuple[Move, str]]] = {}
        """Each fee that is due, as the move and the neutral that it entered."""


@amends("axis-and-allies")
class _TallyViolations(Amendment):
    only_unenforced = True

    def after(self, event: Event, game: State) -> None:
        if not (isinstance(event, Move) and game.edition.classic_rules):
            return
        violated = game.notes(_Violated)
        fees = violated.by_turn.setdefault(game.turn, [])

        def untouched(space: str) -> bool:
            return is_neutral(game, space) and space not in violated.neutrals

        certain = [space for space in (event.route or (event.origin, event.destination))[1:] if untouched(space)]
        violated.neutrals.update(certain)
        fees += [(event, space) for space in certain]
        for leg in sound_legs(game, event):
            if crossed := unavoidable(game, event, leg, untouched):
                violated.neutrals.update(crossed)
                fees.append((event, crossed[0]))


@NEUTRALS.on(TurnEnd, when=classic_without_engine)
def pay_for_trespass(end: TurnEnd, game: Table, check: Check) -> Remarks:
    owed = game.notes(_Violated).by_turn.get(end.turn)
    if not owed or game.board is None:
        return
    fee = game.board.options.number("neutralCharge")
    payments = [payment for payment in end.turn.of(Payment) if payment.reason == "neutrality"]
    paid = sum(max(1, payment.amount // fee) for payment in payments)
    named = {payment.territory for payment in payments}
    paid_later = None if end.turn.finished else UNFINISHED
    paid_before = None if game.turns[0].round == 1 else Doubt("it may have been paid for before the log starts")
    for move, neutral in sorted(owed, key=lambda debt: debt[1] not in named)[paid:]:
        message = f"the {end.turn.player} violate the neutrality of {neutral}, and pay nothing for it"
        help = f"add `pay {fee} for {neutral}`"
        yield Breach(move, message, help, territory=neutral, rests_on=[LINES, paid_later, paid_before])


CAPTURE = base_rule(
    "aa/capture",
    summary="a territory is taken without a battle only by troops that enter it and find no defender",
    explanation="""
        For typed logs. Such a capture need not be logged at all. If it is, a land unit must have entered or
        crossed the territory. Aircraft take nothing.
    """,
)


@CAPTURE.on(Capture, when=classic_without_engine)
def take_with_troops(capture: Capture, game: Table, check: Check) -> Remarks:
    territory, turn = capture.territory, game.turn
    if any(battle.territory == territory for battle in turn.of(Battle)):
        return
    if not check.knows(LINES, unknown_position(game)):
        return
    if not any(only(game, move.units, "land") and _may_enter(move, territory, game) for move in turn.of(Move)):
        if not game.now.count(territory, turn.player) or turn.moves_into(territory):
            message = f"the {turn.player} take {territory}, which none of their land units has entered"
            yield Breach(capture, message, "add the move above this line; aircraft take nothing")
    elif fighting(game, territory, enemy=True) and check.knows(UNITS.of(territory)):
        message = f"{territory} is defended, and the log has no battle for it"
        yield Missing(capture, message, f"put `battle {territory}` above this line")


def _may_enter(move: Move, territory: str, game: Table) -> bool:
    passes = {move.origin, move.destination} <= game.map.territories[territory].neighbours
    return move.destination == territory or (territory in move.route if move.route else passes)
