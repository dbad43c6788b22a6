"""Lines about money and what it buys: purchases, research, placements and income."""

import re

from lark import Token

from auditor.core.events import Event
from auditor.core.parsing import offset_of, token_at
from auditor.formats.triplea.summary.combat import faces_of
from auditor.formats.triplea.summary.context import Context, Events, shape
from auditor.formats.triplea.summary.names import singular
from auditor.formats.triplea.summary.syntax import Money, Stack, Tally
from auditor.games.axis_and_allies import events as aa

_BONUS = re.compile(r"(?P<player>.+?) (?:-?\d.* )?(?P<amount>-?\d+) \D+")


@shape
def buy(ctx: Context, player: Token, *parts: list[Stack] | list[Money]) -> Events:
    stacks = [part for listed in parts for part in listed if isinstance(part, Stack)]
    left = [part for listed in parts for part in listed if isinstance(part, Money)]
    resources = {singular(name) for name in ("PUs", "techTokens", *(money.resource for money in left))}
    resources |= {f"{name}s" for name in resources}
    units = ctx.names.units(stack for stack in stacks if singular(stack.name) not in resources)
    yield ctx.make(aa.Purchase, player, units=units, **_balance(ctx, left))


@shape
def bid(ctx: Context, player: Token, *parts: list[Stack] | Token) -> Events:
    units = ctx.names.units(parts[0]) if isinstance(parts[0], list) else {}
    unused = parts[-1]
    assert isinstance(unused, Token)
    yield ctx.make(aa.Purchase, player, units=units, balance=int(unused), spots=ctx.spots(balance=offset_of(unused)))


@shape
def repair(ctx: Context, player: Token, *parts: list[Stack] | list[Money]) -> Events:
    points = [part for listed in parts for part in listed if isinstance(part, Stack)]
    units: aa.Units = {}
    for stack in points:
        name = ctx.names.unit(stack.name)
        units[name] = units.get(name, 0) + stack.number
    left = [part for part in parts[-1] if isinstance(part, Money)]
    yield ctx.make(aa.Repair, player, units=units, **_balance(ctx, left))


def _balance(ctx: Context, resources: list[Money]) -> dict[str, object]:
    pus = next((money.amount for money in resources if money.is_pus), None)
    return {} if pus is None else {"balance": int(pus), "spots": ctx.spots(balance=offset_of(pus))}


@shape
def bid_kept(ctx: Context, player: Token, amount: Token) -> Events:
    yield ctx.make(aa.Income, player, amount=int(amount), source="bid")


@shape
def builds(ctx: Context, player: Token, count: Token) -> Events:
    yield ctx.make(aa.Grant, player, count=int(count))


@shape
def units_gained(ctx: Context, stacks: list[Stack], player: Token) -> Events:
    units = ctx.names.units(stacks)
    yield ctx.make(aa.Grant, player, units=units, count=sum(units.values()))


@shape
def ships_repaired(ctx: Context, count: Token) -> Events:
    yield ctx.make(aa.Repair, count=int(count))


@shape
def price_list(ctx: Context, player: Token, name: Token) -> Events:
    yield ctx.make(aa.PriceList, player, name=str(name))


@shape
def research(ctx: Context, player: Token, cost: Token) -> Events:
    yield ctx.make(aa.Research, player, cost=int(cost))


@shape
def research_roll(ctx: Context, player: Token, dice: Token, result: list[Token]) -> Events:
    faces, (aim, hits) = faces_of(dice), result
    facts = {"faces": faces, "dice": len(faces), "hits": int(hits), "target": aim and str(aim)}
    yield ctx.make(aa.Volley, player, purpose="research", description=ctx.text, **facts)


@shape
def research_tally(ctx: Context, player: Token, tally: Tally) -> Events:
    yield ctx.make(aa.Volley, player, purpose="research", dice=tally.dice, hits=tally.hits, description=ctx.text)


@shape
def discover(ctx: Context, player: Token, names: Token) -> Events:
    return _technologies(ctx, player, names, "discovered")


@shape
def activate(ctx: Context, player: Token, names: Token) -> Events:
    return _technologies(ctx, player, names, "activated")


@shape
def share_technology(ctx: Context, _giver: Token, player: Token, names: Token) -> Events:
    return _technologies(ctx, player, names, "activated")


def _technologies(ctx: Context, player: Token, names: Token, change: str) -> Events:
    for name in re.split(", | and ", names):
        yield ctx.make(aa.Technology, player, name=name, change=change)


@shape
def action_cost(ctx: Context, player: Token, amount: Token, resource: Token, *_: Money | Token) -> Events:
    """Of several resources, the engine names PUs first."""
    if Money(amount, resource).is_pus:
        yield ctx.make(aa.Payment, player, amount=int(amount), reason="politics")
    else:
        yield ctx.note("resources", player)


@shape
def placed(ctx: Context, stacks: list[Stack], place: Token) -> Events:
    yield ctx.make(aa.Placement, units=ctx.names.units(stacks), territory=ctx.names.place(place))


@shape
def consumed(ctx: Context, place: Token, stacks: list[Stack]) -> Events:
    yield ctx.make(aa.Loss, territory=ctx.names.place(place), units=ctx.names.units(stacks), cause="consumed")


@shape
def unplaced(ctx: Context, stacks: list[Stack]) -> Events:
    yield ctx.make(aa.Unplaced, units=ctx.names.units(stacks))


def _income(ctx: Context, player: str, amount: Token, balance: Money, source: str, **facts: int) -> Event:
    if not balance.is_pus:
        return ctx.note("resources", player)
    spots = ctx.spots(amount=offset_of(amount), balance=offset_of(balance.amount))
    return ctx.make(
        aa.Income, player, amount=int(amount), balance=int(balance.amount), source=source, spots=spots, **facts
    )


@shape
def collect(ctx: Context, player: Token, amount: Token, blockaded: Token | None, balance: Money) -> Events:
    yield _income(ctx, player, amount, balance, "territory", blockaded=int(blockaded or 0))


@shape
def war_bonds(ctx: Context, player: Token, amount: Token, balance: Money) -> Events:
    yield _income(ctx, player, amount, balance, "war_bonds")


@shape
def shared_bonds(ctx: Context, _roller: Token, amount: Token, player: Token, balance: Money) -> Events:
    yield _income(ctx, player, amount, balance, "war_bonds")


@shape
def objective(ctx: Context, player: Token, gain: Money, balance: Money) -> Events:
    yield _income(ctx, player, gain.amount, balance, "objective")


@shape
def other_income(ctx: Context, player: Token, gain: Money, balance: Money) -> Events:
    yield _income(ctx, player, gain.amount, balance, "units")


@shape
def unit_income(ctx: Context, gain: Money, player: Token, balance: Money) -> Events:
    yield _income(ctx, player, gain.amount, balance, "units")


@shape
def old_unit_income(ctx: Context, _unit: Token, _place: Token, gain: Money, player: Token, balance: Money) -> Events:
    yield _income(ctx, player, gain.amount, balance, "units")


@shape
def upkeep(ctx: Context, player: Token, verb: Token, amount: Token, balance: Money) -> Events:
    signed = -abs(int(amount)) if verb == " pays " else abs(int(amount))
    yield _income(ctx, player, token_at(amount.type, str(signed), offset_of(amount)), balance, "upkeep")


@shape
def bonus(ctx: Context, terms: Token, balance: Money) -> Events:
    found = _BONUS.fullmatch(terms)
    assert found, "the grammar's BONUS_TERMS ends in an amount"
    amount = token_at("SIGNED", found["amount"], offset_of(terms) + found.start("amount"))
    yield _income(ctx, found["player"], amount, balance, "bonus")


@shape
def old_bonus(ctx: Context, amount: Token) -> Events:
    yield ctx.make(aa.Income, amount=int(amount), source="bonus")


@shape
def forfeit(ctx: Context, player: Token, *resources: Money) -> Events:
    """A power that is left to the "Does Nothing" AI throws away all that it has."""
    before = next((int(money.amount) for money in resources if money.is_pus), 0)
    yield ctx.make(aa.Treasury, player, before=before, balance=0)


@shape
def convoy_roll(ctx: Context, place: Token, dice: Token) -> Events:
    faces = faces_of(dice)
    facts = {"faces": faces, "dice": len(faces), "territory": ctx.names.place(place)}
    yield ctx.make(aa.Volley, None, purpose="convoy", description=ctx.text, **facts)
