"""The fee for violating a neutral country."""

from auditor.games.axis_and_allies.events import Capture, Move, Payment
from auditor.games.axis_and_allies.facts import LINES, MAP, MOVES, OWNER
from auditor.games.axis_and_allies.position import NEUTRAL
from auditor.games.axis_and_allies.replay import Amendment, State, Table, Turn, TurnEnd, amends
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import UNFINISHED
from auditor.games.axis_and_allies.rules.base.turn_queries import sound_legs
from auditor.games.axis_and_allies.unsaid.spaces import is_neutral, unavoidable
from auditor.games.axis_and_allies.wording import money
from auditor.kit import Breach, Check, Doubt, Event, Fact, Remarks

NEUTRALS = base_rule(
    "aa/neutrals",
    summary="the first power to enter or fly over a neutral pays 3 IPCs",
    explanation="""
        For Classic. The fee is due once for each neutral in a game, and a typed log gives it as `pay 3 for Spain`.
        A flight with no route owes it only if no way within its range avoids every neutral. Air transports pay too.
        In a log that starts after the first round it may have been paid before, and is unverified.

        TripleA charges it when a neutral is taken, so there it is due for each such capture. The players can change
        its size, and so a summary with no save that shows no fee is unverified.
    """,
)


class _Violated:
    def __init__(self) -> None:
        self.neutrals: set[str] = set()
        self.by_turn: dict[Turn, list[tuple[Event, str]]] = {}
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


@NEUTRALS.on(TurnEnd, needs=[MAP], when=lambda game: game.edition.classic_rules)
def pay_for_trespass(end: TurnEnd, game: Table, check: Check) -> Remarks:
    owed = _taken(end.turn, game) if game.log.enforced else game.notes(_Violated).by_turn.get(end.turn)
    if not (owed and (fee := game.map.options.number("neutralCharge")) > 0):
        return
    payments = [payment for payment in end.turn.of(Payment) if payment.reason == "neutrality"]
    paid = sum(max(1, payment.amount // fee) for payment in payments)
    named = {payment.territory for payment in payments}
    for event, neutral in sorted(owed, key=lambda debt: debt[1] not in named)[paid:]:
        message = f"the {end.turn.player} violate the neutrality of {neutral}, and pay nothing for it"
        help = f"the fee is {money(fee, game)}" if game.log.enforced else f"add `pay {fee} for {neutral}`"
        yield Breach(event, message, help, territory=neutral, rests_on=[LINES, *_excuses(neutral, end.turn, game)])


def _taken(turn: Turn, game: Table) -> list[tuple[Event, str]]:
    """The neutrals that the turn has taken, with their captures. TripleA may print one again in a later turn."""
    captures = {capture.territory: capture for capture in turn.of(Capture) if not game.at_sea(capture.territory)}
    return [
        (capture, land)
        for land, capture in captures.items()
        if land in turn.conquered
        and turn.moves_into(land)
        and turn.start.owners.get(land) is None
        and (capture.previous_owner == NEUTRAL or not turn.start.doubt(OWNER.of(land)))
    ]


def _excuses(neutral: str, turn: Turn, game: Table) -> list[Fact | Doubt | None]:
    if game.log.enforced:
        changed = Doubt("the players may have agreed on no fee", "add a save, which shows the options")
        return [MOVES.of(neutral), None if game.log.shows_options else changed]
    paid_before = None if game.turns[0].round == 1 else Doubt("it may have been paid for before the log starts")
    return [None if turn.finished else UNFINISHED, paid_before]
