"""Lines about money and what it buys: purchases, research, placements and income."""

import re
from typing import Any

from lark import Token

from auditor.core.events import Event
from auditor.core.parsing import offset_of, token_at
from auditor.formats.triplea.summary.combat import faces_of
from auditor.formats.triplea.summary.context import Context, Events, shape, shapes
from auditor.formats.triplea.summary.names import singular
from auditor.formats.triplea.summary.syntax import Money, Stack, Tally
from auditor.games.axis_and_allies import events as aa

_BONUS = re.compile(r"(?P<player>.+?) (?:-?\d.* )?(?P<amount>-?\d+) \D+")


@shape
def buy(ctx: Context, player: Token, *parts: Any) -> Events:
    stacks, left = parts if len(parts) == 2 else ([], *parts)  # "nothing" leaves no part
    resources = {singular(name) for name in ("PUs", "techTokens", *(money.resource for money in left))}
    resources |= {f"{name}s" for name in resources}
    units = ctx.names.units(stack for stack in stacks if singular(stack.name) not in resources)
    yield ctx.make(aa.Purchase, player, units=units, **_balance(ctx, left))


@shape
def bid(ctx: Context, player: Token, *parts: Any) -> Events:
    stacks, unused = parts if len(parts) == 2 else ([], *parts)
    yield ctx.make(aa.Purchase, player, units=ctx.names.units(stacks), **_balance(ctx, [Money(unused, "PUs")]))


@shape
def repair(ctx: Context, player: Token, *parts: Any) -> Events:
    points, left = parts if len(parts) == 2 else ([], *parts)
    units: aa.Units = {}
    for stack in points:
        name = ctx.names.unit(stack.name)
        units[name] = units.get(name, 0) + stack.number
    yield ctx.make(aa.Repair, player, units=units, **_balance(ctx, left))


def _balance(ctx: Context, resources: list[Money]) -> dict[str, object]:
    pus = next((money.amount for money in resources if money.is_pus), None)
    return {} if pus is None else {"balance": int(pus), "spots": ctx.spots(balance=offset_of(pus))}


@shape
def units_gained(ctx: Context, stacks: list[Stack], player: Token) -> Events:
    units = ctx.names.units(stacks)
    yield ctx.make(aa.Grant, player, units=units, count=sum(units.values()))


@shape
def research_roll(ctx: Context, player: Token, dice: Token, result: list[Token]) -> Events:
    faces, (aim, hits) = faces_of(dice), result
    facts = {"faces": faces, "dice": len(faces), "hits": int(hits), "target": aim and str(aim)}
    yield ctx.make(aa.Volley, player, purpose="research", description=ctx.text, **facts)


@shape
def research_tally(ctx: Context, player: Token, tally: Tally) -> Events:
    yield ctx.make(aa.Volley, player, purpose="research", dice=tally.dice, hits=tally.hits, description=ctx.text)


@shapes(discover="discovered", activate="activated", share_technology="activated")
def technologies(change: str, ctx: Context, *parts: Token) -> Events:
    player, names = parts[-2:]
    for name in re.split(", | and ", names):
        yield ctx.make(aa.Technology, player, name=name, change=change)


@shape
def action_cost(ctx: Context, player: Token, amount: Token, resource: Token, *_: Money | Token) -> Events:
    """Of several resources, the engine names PUs first."""
    if Money(amount, resource).is_pus:
        yield ctx.make(aa.Payment, player, amount=int(amount), reason="politics")
    else:
        yield ctx.note("resources", player)


def _income(ctx: Context, player: str, gain: Token | Money, balance: Money, source: str, **facts: Any) -> Event:
    if not balance.is_pus:
        return ctx.note("resources", player)
    amount = gain.amount if isinstance(gain, Money) else gain
    spots = ctx.spots(amount=offset_of(amount), balance=offset_of(balance.amount))
    return ctx.make(
        aa.Income, player, amount=int(amount), balance=int(balance.amount), source=source, spots=spots, **facts
    )


@shape
def collect(ctx: Context, player: Token, amount: Token, blockaded: Token | None, balance: Money) -> Events:
    yield _income(ctx, player, amount, balance, "territory", blockaded=int(blockaded or 0))


@shape
def objective(ctx: Context, player: Token, gain: Money, balance: Money) -> Events:
    name = ctx.text[: offset_of(player)].removeprefix("EDIT: ").rstrip(": ")
    yield _income(ctx, player, gain, balance, "objective", objective=name)


@shapes(war_bonds="war_bonds", other_income="units")
def income_after_its_player(source: str, ctx: Context, player: Token, gain: Token | Money, balance: Money) -> Events:
    yield _income(ctx, player, gain, balance, source)


@shapes(shared_bonds="war_bonds", unit_income="units", old_unit_income="units")
def income_before_its_player(source: str, ctx: Context, *parts: Any) -> Events:
    gain, player, balance = parts[-3:]
    yield _income(ctx, player, gain, balance, source)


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
def forfeit(ctx: Context, player: Token, *resources: Money) -> Events:
    """A power that is left to the "Does Nothing" AI throws away all that it has."""
    before = next((int(money.amount) for money in resources if money.is_pus), 0)
    yield ctx.make(aa.Treasury, player, before=before, balance=0)


@shape
def convoy_roll(ctx: Context, place: Token, dice: Token) -> Events:
    faces = faces_of(dice)
    facts = {"faces": faces, "dice": len(faces), "territory": ctx.names.place(place)}
    yield ctx.make(aa.Volley, None, purpose="convoy", description=ctx.text, **facts)


@shape
def convoy_cost(ctx: Context, amount: Token) -> Events:
    yield ctx.note("convoy_cost", count=int(amount))
