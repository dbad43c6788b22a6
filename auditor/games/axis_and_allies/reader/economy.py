"""Reads what is done with money: research, purchases, repairs, bids, placements, payments and income."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, islice

from auditor.games.axis_and_allies.events import (
    Battle,
    Income,
    Payment,
    Phase,
    Placement,
    Purchase,
    Repair,
    Research,
    Step,
    Technology,
    Volley,
)
from auditor.games.axis_and_allies.reader import fights
from auditor.games.axis_and_allies.reader.context import Context, Standing, statement
from auditor.games.axis_and_allies.reader.stacks import Stack, is_nothing, lead_of, units_of
from auditor.games.axis_and_allies.reader.syntax import Phrase, Phrases, fault, number_in, typed
from auditor.games.axis_and_allies.typed import Declaration
from auditor.kit import Token, Tree

Faces = tuple[int, ...]
_REASONS = ("tribute", "investment")


@statement
def research(context: Context, who: Phrase | None, dice: int | None, paid: Token | None, faces: Faces | None) -> None:
    player = context.actor(who)
    _needs(context, Phase.RESEARCH)
    _reopen_books(context)
    context.enter(Phase.RESEARCH)
    if dice := dice or len(faces or ()):
        cost = number_in(paid) if paid else dice * context.edition.research_cost
        context.emit(Research, player, dice=dice, cost=cost)
    if faces:
        sixes = {"hits": faces.count(6), "expected_hits": len(faces) / 6}
        context.emit(Volley, player, purpose="research", faces=faces, dice=len(faces), **sixes)


@statement
def develop(context: Context, who: Phrase | None, name: Phrase, faces: Faces | None) -> None:
    player, tech = context.actor(who), context.names.techs.get(name)
    if faces:
        context.emit(Volley, player, purpose="breakthrough", faces=faces, dice=len(faces))
    context.emit(Technology, player, name=tech, change="discovered")
    context.emit(Technology, player, name=tech, change="activated")


@statement
def buy(
    context: Context,
    who: Phrase | None,
    units: Phrases | None,
    paid: Token | None,
    lots: Tree | None,
    saved: int | None,
) -> None:
    player, cost = context.actor(who), number_in(paid) if paid else None
    _reopen_books(context)
    context.enter(Phase.PURCHASE)
    if units and lots:
        # `4 inf (12), 2 arm (10)`, perhaps with a total
        *priced, total = lots.children
        units = sum(priced[::2], units)
        cost = number_in(total) if total else cost and cost + sum(map(number_in, priced[1::2]))
    if units and not is_nothing(units):
        context.emit(Purchase, player, units=units_of(context.stacks(units)), cost=cost, balance=saved)
    elif saved is not None:
        context.state_cash(saved, player)


def _reopen_books(context: Context) -> None:
    """With more spending below it, a `save` may or may not allow for that, and so proves nothing."""
    for event in islice(context.latest(), 1):
        if isinstance(event, Purchase) and event.balance is not None:
            context.amendments.append((event, [replace(event, balance=None)]))


@statement
def repair(context: Context, who: Phrase | None, ships: Phrases, faces: Faces | None, paid: int | None) -> None:
    """With no payment stated, the dice are taken to be paid. Paying nothing is backing out of the repair."""
    player, stacks = context.actor(who), context.stacks(ships, placed=True)
    if len(stacks) != 1 or not stacks[0].place:
        raise context.error("a repair names one kind of ship and its sea zone", "write `repair 1 bb North Sea: 3 4`")
    player = stacks[0].owner or player
    _reopen_books(context)
    context.reach(Phase.PURCHASE)
    units, territory = units_of(stacks), context.place(stacks[0].place, *stacks)
    if faces:
        context.emit(Volley, player, purpose="repair", units=units, territory=territory, faces=faces, dice=len(faces))
    if not (faces and paid == 0):
        cost = sum(faces) if faces and paid is None else paid
        context.emit(Repair, player, units=units, count=stacks[0].count, territory=territory, cost=cost)


@statement
def bid(context: Context, who: Phrase | None, amount: int | None, units: Phrases | None, saved: int | None) -> None:
    if context.now.player and context.now.phase not in (Phase.SETUP, Phase.BID):
        raise context.error("a bid comes before the first turn", "move this line above the first `round` line")
    if who is None:
        raise context.error("who bids is not said", "write it as in `Germany bids 9: 3 inf Libya`")
    if context.names.sides.meanings(who) and not units:
        return  # The total that the lines of its powers share out.
    player, stacks = context.names.powers.get(who), context.stacks(units, placed=True) if units else []
    context.now = Standing(1, player, Phase.BID)
    context.emit(Step, name="Bid")
    context.emit(Declaration, topic="bid", amount=amount, units=units_of(stacks))
    context.emit(Purchase, units=units_of(stacks), balance=saved)
    if saved:
        context.emit(Income, amount=saved, source="bid")
    _put(context, player, stacks, ())


@statement
def place(context: Context, who: Phrase | None, units: Phrases | None, site: Phrase | None = None) -> None:
    player = context.actor(who)
    context.enter(Phase.PLACEMENT)
    if units and not site and (site := lead_of(units[0], context.names)):
        units = (units[0][len(site) :], *units[1:])
    site = site[1:] if site and site[1:] and site[0].text == "in" else site
    _put(context, player, context.stacks(units, placed=True) if units else [], site or ())


@statement
def mobilize(
    context: Context, who: Phrase | None, units: Phrases | None, site: Phrase | None, patron: Phrase | None
) -> None:
    if patron:
        raise fault(patron, "only a neutral mobilizes for another power", "leave out `for` and what follows it")
    place(context, who, units, site)


def _put(context: Context, player: str, stacks: Sequence[Stack], site: Phrase) -> None:
    for stack in stacks:
        if not (stack.place or site):
            name = typed(stack.words)
            raise fault(stack.words, f"where '{name}' is placed is not said", f"write it as in `{name} in Germany`")
    for territory, group in groupby(stacks, lambda stack: context.place(stack.place or site, stack)):
        placed = list(group)
        context.emit(Placement, player, column=placed[0].words[0].column, units=units_of(placed), territory=territory)


@statement
def collect(context: Context, who: Phrase | None, amount: int | None, balance: int | None) -> None:
    player = context.actor(who)
    context.enter(Phase.INCOME)
    if amount is not None:
        context.emit(Income, player, amount=amount, balance=balance)
    elif balance is not None:
        raise context.error("the amount collected is not said", "write it as in `collect 27, total 30`")


@statement
def pay(context: Context, who: Phrase | None, amount: int, reason: Phrase | None, payee: Phrase | None) -> None:
    player, fight = context.actor(who), context.now.fight
    to = None if payee is None or payee[-1].text == "bank" else context.names.powers.get(payee)
    last = next(context.latest(), None)
    if isinstance(last, Repair) and not payee and (not reason or reason[0].text.startswith("repair")):
        context.amendments.append((last, [replace(last, cost=amount)]))
    elif reason and reason[0].text in _REASONS:
        context.emit(Payment, player, amount=amount, reason=reason[0].text, to=to)
    elif to:
        context.emit(Payment, player, amount=amount, reason="capital", to=to)
    elif fight and not isinstance(fight, Battle) and not reason:
        fights.bombed(context, player, amount)
    else:
        named = reason and not reason[0].text.startswith("neutral")
        territory = context.place(reason) if reason and named else None
        context.emit(Payment, player, amount=amount, reason="neutrality", territory=territory)


def _needs(context: Context, phase: Phase) -> None:
    if phase not in context.edition.phases:
        raise context.error(f"{context.board.name} has no {phase.value} phase")
