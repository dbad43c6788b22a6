"""1914's revolt in Ireland, and the payments that go with it."""

from auditor.games.axis_and_allies.events import Adjustment, Payment, Phase, Volley
from auditor.games.axis_and_allies.reader.infer import economy
from auditor.games.axis_and_allies.reader.infer.log import Log
from auditor.games.axis_and_allies.reader.phrases import Faces, Phrase, WholeLineError, Word, fault, typed
from auditor.games.axis_and_allies.reader.statements import Place, UnitList, Who, units_of
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.games.axis_and_allies.ww1 import BRITISH, GERMANS, IRELAND, RUSSIANS

_IRELAND_WORDS = ("ireland", "irish", "revolt", "rebellion")


def pay(log: Log, who: Who | None, amount: int, purpose: Place | None, payee: Who | None) -> None:
    """With no reason given, the power and the phase tell which of this game's few payments is meant."""
    player, to, phase = log.actor(who), economy.recipient(payee), log.turn.phase
    words = {word.text for word in purpose.words} if purpose else set()
    buying = phase == Phase.PURCHASE and player == log.mover()
    if "tribute" in words or (player == BRITISH and buying):
        reason, to = "tribute", to if payee else GERMANS
    elif not words.isdisjoint(("investment", *_IRELAND_WORDS)) or (player == GERMANS and buying and not to):
        reason, to = "investment", None
    elif player == RUSSIANS and phase in (Phase.INCOME, Phase.PURCHASE):
        reason = "revolution"
    elif to:
        reason = "capital"
    else:
        raise WholeLineError("what this pays for is not said", "neutrals cost nothing in 1914; write `pay 2 tribute`")
    economy.drop_balance(log)
    log.emit(Payment, player, amount=amount, reason=reason, to=to)


def tribute(log: Log, who: Who | None, amount: int, payee: Who | None) -> None:
    pay(log, who, amount, Place((Word("tribute", 0, ""),)), payee)


def invest(log: Log, who: Who | None, amount: int, where: Phrase | None) -> None:
    if where and where[-1].text not in _IRELAND_WORDS:
        raise fault(where, f"nothing can be invested '{typed(where)}'", "write it as in `invest 3: 5 +1`")
    if amount:
        economy.drop_balance(log)
        log.emit(Payment, log.actor(who), amount=amount, reason="investment")


def revolt_roll(log: Log, who: Who | None, faces: Faces, bonus: int | None) -> None:
    player = log.actor(None if who and who.words[-1].text == "ireland" else who)
    if bonus is not None:
        log.emit(Declaration, player, topic="revolt-bonus", territory=IRELAND, amount=bonus)
    log.emit(Volley, player, purpose="revolt", territory=IRELAND, faces=faces, dice=len(faces))


def revolt(log: Log, who: Who | None, happens: bool) -> None:
    if who and who.words[-1].text not in _IRELAND_WORDS:
        help = "write `Ireland revolts`, or `Russian Revolution`" if happens else "write `no revolt`"
        raise fault(who.words, f"'{typed(who.words)}' cannot revolt", help)
    if happens and log.turn.phase != Phase.SETUP:
        log.mover()
    log.emit(Declaration, topic="revolt" if happens else "no-revolt", territory=IRELAND)


def rebels(log: Log, who: Who | None, units: UnitList, site: Place | None = None) -> None:
    if log.turn.phase == Phase.SETUP:
        raise WholeLineError("no rebel is raised in a position", "list them there, as in `Ireland: Germany, 2 rebels`")
    log.actor(None if who and who.words[-1].text in _IRELAND_WORDS else who)
    stacks = units.stacks
    for place in filter(None, (site, *(stack.place for stack in stacks))):
        if place.one() != IRELAND:
            raise fault(place.words, f"rebels rise in Ireland, and not in '{typed(place.words)}'")
    if stacks:
        log.emit(Adjustment, territory=IRELAND, added={GERMANS: units_of(stacks)}, cause="rebels")


HANDLERS = (pay, tribute, invest, revolt_roll, revolt, rebels)
