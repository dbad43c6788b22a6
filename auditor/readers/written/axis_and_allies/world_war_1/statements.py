"""Reads the statements that are new in 1914, and those that mean more in it than in Classic."""

from collections.abc import Callable
from typing import Any

from lark import Token

from auditor.games.axis_and_allies.events import Adjustment, Payment, Phase, Victory, Volley
from auditor.games.axis_and_allies.typed import Declaration
from auditor.games.axis_and_allies.ww1 import ALLIES, BRITISH, CAPITALS, CENTRAL, GERMANS, IRELAND, RUSSIANS, SIDES
from auditor.readers.written.axis_and_allies import economy, fights, moves, opening
from auditor.readers.written.axis_and_allies.context import F
from auditor.readers.written.axis_and_allies.stacks import units_of
from auditor.readers.written.axis_and_allies.syntax import (
    Node,
    Phrase,
    Phrases,
    Throw,
    faces_in,
    fault,
    number_in,
    typed,
)
from auditor.readers.written.axis_and_allies.world_war_1.context import Front, names_rebels

OWN: dict[str, Callable[..., None]] = {}
_ALLIANCES = {"central": CENTRAL, "cp": CENTRAL, "allies": ALLIES, "allied": ALLIES, "entente": ALLIES}
_IRELAND_WORDS = ("ireland", "irish", "revolt", "rebellion")


def statement(handler: F) -> F:
    OWN[handler.__name__] = handler
    return handler


@statement
def mission(front: Front, word: Token, *parts: Any) -> None:
    """An entrain with no destination goes to the capital."""
    if "entrain" not in word.lower():
        raise front.error(f"{front.board.name} has no raids, escorts, airlifts or kamikazes")
    moves.enter_movement(front)
    objective, front.now.objective = front.now.objective, CAPITALS[front.mover()]
    moves.mission(front, word, *parts)
    front.now.objective = objective


@statement
def mobilize(
    front: Front, who: Phrase | None, units: Phrases | None, site: Phrase | None, patron: Phrase | None
) -> None:
    neutral = front.neutral(who)
    if neutral is None:
        if who and not front.names.powers.meanings(who) and front.names.places.meanings(who):
            raise fault(who, f"'{typed(who)}' is no neutral that has an army to raise")
        economy.mobilize(front, who, units, site, patron)
        return
    front.mover()
    raised, power = units and units_of(front.stacks(units)), patron and front.names.powers.get(patron)
    if power:
        front.patrons[neutral] = power
    front.emit(Declaration, topic="mobilization", territory=neutral, units=raised or None, target=power or None)


@statement
def hazard(front: Front, who: Phrase | None, word: Token, place: Phrase, throw: Throw) -> None:
    """Mines, and the artillery's fire at a landing. Both come before the battle, and their losses name the place."""
    mines = word.lower().startswith("mine")
    territory = front.names.places.get(place[1:] if place[0].text == "in" and place[1:] else place, afloat=mines)
    if front.now.fight and front.now.fight.territory == territory:
        raise front.error("these dice are rolled before the battle", "move this line above the `battle` line")
    if front.now.phase == Phase.COMBAT:
        front.now.phase = None  # A new step closes the battle above.
    front.enter(Phase.COMBAT if front.now.phase is None or not mines else Phase.COMBAT_MOVE)
    where = front.where()
    where["player"] = (who and front.actor(who)) or None
    dice = len(throw.faces) if throw.faces else None
    purpose = "mines" if mines else "barrage"
    front.events.append(
        Volley(**where, purpose=purpose, territory=territory, faces=throw.faces, dice=dice, hits=throw.hits)
    )


@statement
def take(front: Front, who: Phrase | None, place: Phrase, origin: Node | None, survivors: Phrases | None) -> None:
    """Contested land may pass to a defender, in the attacker's turn."""
    player = front.actor(who)
    if front.side_of(player) == "defender" and not front.is_water(front.place(place)):
        front.emit(Adjustment, player, territory=front.place(place), owner=player, cause="claim")
    else:
        fights.take(front, who, place, origin, survivors)


@statement
def win(front: Front, who: Phrase | None, survivors: Phrases | None) -> None:
    if _alliance(who) and not front.now.fight:
        victory(front, who, None)
    else:
        fights.win(front, who, survivors)


@statement
def victory(front: Front, who: Phrase | None, named: Phrase | None) -> None:
    words = named or who
    side = _alliance(words) or SIDES[front.actor(words)]
    front.reach(Phase.INCOME)
    front.emit(Victory, text=front.line.text.strip(), side=side)


def _alliance(words: Phrase | None) -> str | None:
    return next((_ALLIANCES[word.text] for word in words or () if word.text in _ALLIANCES), None)


@statement
def revolution(front: Front, who: Phrase | None, declined: Token | None) -> None:
    if who and not {word.text for word in who} <= {"the", "russia", "russian", "no"}:
        raise fault(who, f"'{typed(who)}' begins no statement", "write `Russian Revolution`, or `Revolution declined`")
    if who and who[0].text == "no":
        return
    if not opening.stating(front) and front.mover() == RUSSIANS:
        front.reach(Phase.INCOME)
    front.emit(Declaration, topic="revolution-declined" if declined else "revolution")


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
def invest(
    front: Front,
    who: Phrase | None,
    amount: int,
    where: Phrase | None,
    faces: tuple[int, ...] | None,
    bonus: Token | None,
) -> None:
    if where and where[-1].text not in _IRELAND_WORDS:
        raise fault(where, f"nothing can be invested '{typed(where)}'", "write it as in `invest 3: 5 +1`")
    if amount:
        front.emit(Payment, front.actor(who), amount=amount, reason="investment")
    if faces:
        revolt_roll(front, who, faces, bonus)
    elif bonus:
        raise front.error("the die is not given", "write it as in `invest 3: 5 +1`")


@statement
def revolt_roll(front: Front, who: Phrase | None, dice: tuple[int, ...] | Token, bonus: Token | None) -> None:
    player, faces = front.actor(who), faces_in(dice) if isinstance(dice, Token) else dice
    if bonus:
        front.emit(Declaration, player, topic="revolt-bonus", territory=IRELAND, amount=number_in(bonus))
    front.emit(Volley, player, purpose="revolt", territory=IRELAND, faces=faces, dice=len(faces))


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
def calm(front: Front) -> None:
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


@statement
def place(front: Front, who: Phrase | None, units: Phrases | None, site: Phrase | None = None) -> None:
    """Rebels are placed at any point of a turn, and begin no placement phase."""
    irish = tuple(phrase for phrase in units or () if names_rebels(phrase) or _german_in_ireland(front, site or phrase))
    bought = tuple(phrase for phrase in units or () if phrase not in irish)
    if irish:
        rebels(front, who, irish, None if bought else site)
    if bought or not irish:
        economy.place(front, who, bought or None, site)


def _german_in_ireland(front: Front, words: Phrase) -> bool:
    """All that Germany can place in Ireland is rebels, whatever the line calls them."""
    return (
        front.now.player == GERMANS
        and not opening.stating(front)
        and front.names.places.meanings(words[-1:]) == {IRELAND}
    )
