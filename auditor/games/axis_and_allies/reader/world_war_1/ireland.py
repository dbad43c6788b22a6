"""Reads the revolt in Ireland, and the payments that go with it."""

from auditor.games.axis_and_allies.events import Adjustment, Payment, Phase, Volley
from auditor.games.axis_and_allies.reader import opening
from auditor.games.axis_and_allies.reader.stacks import units_of
from auditor.games.axis_and_allies.reader.syntax import (
    Phrase,
    Phrases,
    faces_in,
    fault,
    number_in,
    typed,
)
from auditor.games.axis_and_allies.reader.world_war_1.context import Front, names_rebels, statement
from auditor.games.axis_and_allies.typed import Declaration
from auditor.games.axis_and_allies.ww1 import BRITISH, GERMANS, IRELAND, RUSSIANS
from auditor.kit import Token, Tree

_IRELAND_WORDS = ("ireland", "irish", "revolt", "rebellion")


@statement
def pay(front: Front, who: Phrase | None, amount: int, reason: Phrase | None, payee: Phrase | None) -> None:
    """With no reason given, the power and the phase tell which of this game's few payments is meant."""
    player, said = front.actor(who), {word.text for word in reason or ()}
    bank = payee is not None and payee[-1].text == "bank"
    to = None if payee is None or bank else front.names.powers.get(payee)
    buying = front.now.phase == Phase.PURCHASE and player == front.mover()
    if "tribute" in said or (player == BRITISH and buying):
        front.emit(Payment, player, amount=amount, reason="tribute", to=to or (None if bank else GERMANS))
    elif not said.isdisjoint(("investment", *_IRELAND_WORDS)) or (player == GERMANS and buying and not to):
        front.emit(Payment, player, amount=amount, reason="investment")
    elif player == RUSSIANS and front.now.phase in (Phase.INCOME, Phase.PURCHASE):
        front.emit(Payment, player, amount=amount, reason="revolution", to=to)
    elif to:
        front.emit(Payment, player, amount=amount, reason="capital", to=to)
    else:
        raise front.error("what this pays for is not said", "neutrals cost nothing in 1914; write `pay 2 tribute`")


@statement
def tribute(front: Front, who: Phrase | None, amount: int, payee: Phrase | None) -> None:
    pay(front, who, amount, front.words("tribute"), payee)


@statement
def invest(
    front: Front,
    who: Phrase | None,
    amount: int,
    where: Phrase | None,
    faces: tuple[int, ...] | None,
    bonus: Token | None,
    upshot: Tree | None,
) -> None:
    if where and where[-1].text not in _IRELAND_WORDS:
        raise fault(where, f"nothing can be invested '{typed(where)}'", "write it as in `invest 3: 5 +1`")
    if amount:
        front.emit(Payment, front.actor(who), amount=amount, reason="investment")
    if faces:
        revolt_roll(front, who, faces, bonus, None)
    elif bonus:
        raise front.error("the die is not given", "write it as in `invest 3: 5 +1`")
    if upshot:
        front.carry_out(upshot)


@statement
def revolt_roll(
    front: Front, who: Phrase | None, dice: tuple[int, ...] | Token, bonus: Token | None, upshot: Tree | None
) -> None:
    player = front.actor(None if who and who[-1].text == "ireland" else who)
    faces = faces_in(dice) if isinstance(dice, Token) else dice
    if bonus:
        front.emit(Declaration, player, topic="revolt-bonus", territory=IRELAND, amount=number_in(bonus))
    front.emit(Volley, player, purpose="revolt", territory=IRELAND, faces=faces, dice=len(faces))
    if upshot:
        front.carry_out(upshot)


@statement
def revolt(front: Front, who: Phrase | None, units: Phrases | None) -> None:
    if who and who[-1].text not in _IRELAND_WORDS:
        raise fault(who, f"'{typed(who)}' cannot revolt", "write `Ireland revolts`, or `Russian Revolution`")
    if not opening.stating(front):
        front.mover()
    front.emit(Declaration, topic="revolt", territory=IRELAND)
    if units:
        rebels(front, None, units)


@statement
def calm(front: Front, who: Phrase | None) -> None:
    if who and who[-1].text not in _IRELAND_WORDS:
        raise fault(who, f"'{typed(who)}' cannot revolt", "write `no revolt`")
    front.emit(Declaration, topic="no-revolt", territory=IRELAND)


@statement
def rebels(front: Front, who: Phrase | None, units: Phrases, site: Phrase | None = None) -> None:
    if opening.stating(front):
        raise front.error("no rebel is raised in a position", "list them there, as in `Ireland: Germany, 2 rebels`")
    if not (who and who[-1].text in _IRELAND_WORDS):
        front.actor(who)
    front.mover()
    stacks = front.stacks(units, placed=True)
    for words in filter(None, (site, *(stack.place for stack in stacks))):
        if front.place(words) != IRELAND:
            raise fault(words, f"rebels rise in Ireland, and not in '{typed(words)}'")
    if stacks:
        front.emit(Adjustment, territory=IRELAND, added={GERMANS: units_of(stacks)}, cause="rebels")


def are_rebels(front: Front, units: Phrase, site: Phrase | None) -> bool:
    """All that Germany can place in Ireland is rebels, whatever the line calls them."""
    in_ireland = front.names.places.meanings((site or units)[-1:]) == {IRELAND}
    return names_rebels(units) or (in_ireland and front.now.player == GERMANS and not opening.stating(front))
