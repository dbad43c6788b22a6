"""1914's revolt in Ireland, and the payments that go with it."""

from auditor.games.axis_and_allies.events import Adjustment, Payment, Phase, Volley
from auditor.games.axis_and_allies.reader import statements as said
from auditor.games.axis_and_allies.reader.infer import economy
from auditor.games.axis_and_allies.reader.infer.log import Log
from auditor.games.axis_and_allies.reader.phrases import WholeLineError, fault, typed, units_of
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.games.axis_and_allies.ww1 import BRITISH, GERMANS, IRELAND, RUSSIANS

_IRELAND_WORDS = ("ireland", "irish", "revolt", "rebellion")


def pay(log: Log, line: said.Pay) -> None:
    """With no reason given, the power and the phase tell which of this game's few payments is meant."""
    player, to, phase = log.actor(line.who), economy.payee(line), log.turn.phase
    words = {word.text for word in line.reason.words} if line.reason else set()
    buying = phase == Phase.PURCHASE and player == log.mover()
    if isinstance(line, said.Tribute) or "tribute" in words or (player == BRITISH and buying):
        reason, to = "tribute", to if line.payee else GERMANS
    elif not words.isdisjoint(("investment", *_IRELAND_WORDS)) or (player == GERMANS and buying and not to):
        reason, to = "investment", None
    elif player == RUSSIANS and phase in (Phase.INCOME, Phase.PURCHASE):
        reason = "revolution"
    elif to:
        reason = "capital"
    else:
        raise WholeLineError("what this pays for is not said", "neutrals cost nothing in 1914; write `pay 2 tribute`")
    economy.drop_balance(log)
    log.emit(Payment, player, amount=line.amount, reason=reason, to=to)


def invest(log: Log, line: said.Invest) -> None:
    if line.where and line.where[-1].text not in _IRELAND_WORDS:
        raise fault(line.where, f"nothing can be invested '{typed(line.where)}'", "write it as in `invest 3: 5 +1`")
    if line.amount:
        economy.drop_balance(log)
        log.emit(Payment, log.actor(line.who), amount=line.amount, reason="investment")


def revolt_roll(log: Log, line: said.RevoltRoll) -> None:
    player = log.actor(None if line.who and line.who.words[-1].text == "ireland" else line.who)
    if line.bonus is not None:
        log.emit(Declaration, player, topic="revolt-bonus", territory=IRELAND, amount=line.bonus)
    log.emit(Volley, player, purpose="revolt", territory=IRELAND, faces=line.faces, dice=len(line.faces))


def revolt(log: Log, line: said.Revolt) -> None:
    if line.who and line.who.words[-1].text not in _IRELAND_WORDS:
        help = "write `Ireland revolts`, or `Russian Revolution`" if line.happens else "write `no revolt`"
        raise fault(line.who.words, f"'{typed(line.who.words)}' cannot revolt", help)
    if line.happens and log.turn.phase != Phase.SETUP:
        log.mover()
    log.emit(Declaration, topic="revolt" if line.happens else "no-revolt", territory=IRELAND)


def rebels(log: Log, line: said.Rebels) -> None:
    if log.turn.phase == Phase.SETUP:
        raise WholeLineError("no rebel is raised in a position", "list them there, as in `Ireland: Germany, 2 rebels`")
    log.actor(None if line.who and line.who.words[-1].text in _IRELAND_WORDS else line.who)
    stacks = line.units.stacks
    for place in filter(None, (line.site, *(stack.place for stack in stacks))):
        if place.one() != IRELAND:
            raise fault(place.words, f"rebels rise in Ireland, and not in '{typed(place.words)}'")
    if stacks:
        log.emit(Adjustment, territory=IRELAND, added={GERMANS: units_of(stacks)}, cause="rebels")
