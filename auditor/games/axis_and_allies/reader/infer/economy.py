"""What is done with money: research, purchases, repairs, bids, placements, payments and income."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from auditor.games.axis_and_allies import events
from auditor.games.axis_and_allies.events import Payment, Phase, Purchase, Volley
from auditor.games.axis_and_allies.reader import statements as said
from auditor.games.axis_and_allies.reader.infer import outcomes
from auditor.games.axis_and_allies.reader.infer.log import Log
from auditor.games.axis_and_allies.reader.phrases import (
    Place,
    Stack,
    WholeLineError,
    fault,
    is_nothing,
    typed,
    units_of,
)
from auditor.games.axis_and_allies.reader.turn import Turn
from auditor.games.axis_and_allies.typed_events import Declaration


def research(log: Log, line: said.Research) -> None:
    player, faces = _spender(log, line), line.faces
    log.enter(Phase.RESEARCH)
    if dice := line.dice or len(faces or ()):
        cost = dice * log.edition.research_cost if line.cost is None else line.cost
        log.emit(events.Research, player, dice=dice, cost=cost)
    if faces:
        sixes = {"hits": faces.count(6), "expected_hits": len(faces) / 6}
        log.emit(Volley, player, purpose="research", faces=faces, dice=len(faces), **sixes)


def develop(log: Log, line: said.Develop) -> None:
    player = log.actor(line.who)
    if line.faces:
        log.emit(Volley, player, purpose="breakthrough", faces=line.faces, dice=len(line.faces))
    log.emit(events.Technology, player, name=line.tech, change="discovered")
    log.emit(events.Technology, player, name=line.tech, change="activated")


def buy(log: Log, line: said.Buy) -> None:
    player, units = _spender(log, line), line.units
    log.enter(Phase.PURCHASE)
    if units.phrases and not is_nothing(units.phrases):
        log.turn.purchase = log.emit(Purchase, player, units=units_of(units.stacks), cost=line.cost, balance=line.saved)
    elif line.saved is not None:
        log.state_cash(line.saved, player)


def _spender(log: Log, line: said.Research | said.Buy | said.Repair) -> str:
    """The power that spends. A purchase just above this line no longer has the last word on its money."""
    if log.turn.last is log.turn.purchase:
        drop_balance(log)
    return log.actor(line.who)


def drop_balance(log: Log) -> None:
    """With more spending below it, a `save` may or may not allow for that, and so proves nothing."""
    draft, log.turn.purchase = log.turn.purchase, None
    if draft and draft.balance is not None:
        log.complete(draft, replace(draft, balance=None))


def repair(log: Log, line: said.Repair) -> None:
    """With no payment stated, the dice are taken to be paid. Paying nothing is backing out of the repair."""
    player, stacks, faces = _spender(log, line), line.ships.stacks, line.faces
    if len(stacks) != 1 or not stacks[0].place:
        raise WholeLineError("a repair names one kind of ship and its sea zone", "write `repair 1 bb North Sea: 3 4`")
    log.reach(Phase.PURCHASE)
    player, units, territory = stacks[0].owner or player, units_of(stacks), log.territory(stacks[0].place, *stacks)
    if faces:
        log.emit(Volley, player, purpose="repair", units=units, territory=territory, faces=faces, dice=len(faces))
    if not (faces and line.paid == 0):
        cost = sum(faces) if faces and line.paid is None else line.paid
        log.emit(events.Repair, player, units=units, count=stacks[0].number, territory=territory, cost=cost)


def bid(log: Log, line: said.Bid) -> None:
    if log.turn.player and log.turn.phase not in (Phase.SETUP, Phase.BID):
        raise WholeLineError("a bid comes before the first turn", "move this line above the first `round` line")
    if line.who is None:
        raise WholeLineError("who bids is not said", "write it as in `Germany bids 9: 3 inf Libya`")
    if line.who.side in log.edition.sides and not line.units.phrases:
        return  # The total that the lines of its powers share out.
    player, stacks = line.who.one(), line.units.stacks
    log.turn = Turn(1, player, Phase.BID)
    log.emit(events.Step, name="Bid")
    log.emit(Declaration, topic="bid", amount=line.amount, units=units_of(stacks))
    log.emit(Purchase, units=units_of(stacks), balance=line.saved)
    if line.saved:
        log.emit(events.Income, amount=line.saved, source="bid")
    _put(log, player, stacks, None)


def deploy(log: Log, line: said.Deploy) -> None:
    player = log.actor(line.who)
    log.enter(Phase.PLACEMENT)
    _put(log, player, line.units.stacks, line.site)


def _put(log: Log, player: str, stacks: Sequence[Stack], site: Place | None) -> None:
    def site_of(stack: Stack) -> str:
        if place := stack.place or site:
            return log.territory(place, stack)
        name = typed(stack.words)
        raise fault(stack.words, f"where '{name}' is placed is not said", f"write it as in `{name} in Germany`")

    for territory, group in groupby(stacks, site_of):
        placed = list(group)
        log.emit(
            events.Placement, player, column=placed[0].words[0].column, units=units_of(placed), territory=territory
        )


def collect(log: Log, line: said.Collect) -> None:
    player = log.actor(line.who)
    log.enter(Phase.INCOME)
    if line.amount is not None:
        log.emit(events.Income, player, amount=line.amount, balance=line.balance)
    elif line.balance is not None:
        raise WholeLineError("the amount collected is not said", "write it as in `collect 27, total 30`")


def pay(log: Log, line: said.Pay) -> None:
    player, amount, to = log.actor(line.who), line.amount, payee(line)
    reason, fight, last = line.reason.words[0].text if line.reason else "", log.turn.fight, log.turn.last
    if isinstance(last, events.Repair) and not line.payee and (not reason or reason.startswith("repair")):
        log.complete(last, replace(last, cost=amount))
    elif reason in ("tribute", "investment"):
        log.emit(Payment, player, amount=amount, reason=reason, to=to)
    elif to:
        log.emit(Payment, player, amount=amount, reason="capital", to=to)
    elif fight and not isinstance(fight, events.Battle) and not reason:
        outcomes.lose_money(log, player, amount)
    else:
        territory = line.reason.one() if line.reason and not reason.startswith("neutral") else None
        log.emit(Payment, player, amount=amount, reason="neutrality", territory=territory)


def payee(line: said.Pay) -> str | None:
    """None for the bank."""
    return line.payee.one() if line.payee and line.payee.words[-1].text != "bank" else None
