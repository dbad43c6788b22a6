"""Lines about money and what it buys: purchases, research, placements and income."""

import re
from collections.abc import Iterator

from lark import Token

from auditor.core.events import Event
from auditor.core.parsing import offset_of, token_at
from auditor.formats.triplea.summary.combat import faces_of
from auditor.formats.triplea.summary.names import singular
from auditor.formats.triplea.summary.scene import Scene, shape
from auditor.formats.triplea.summary.syntax import Money, Stack, Tally
from auditor.games.axis_and_allies import events as aa

Events = Iterator[Event]

_BONUS = re.compile(r"(?P<player>.+?) (?:-?\d.* )?(?P<amount>-?\d+) \D+")


@shape
def buy(scene: Scene, player: Token, *parts: list[Stack] | list[Money]) -> Events:
    stacks = [part for listed in parts for part in listed if isinstance(part, Stack)]
    left = [part for listed in parts for part in listed if isinstance(part, Money)]
    resources = {singular(name) for name in ("PUs", "techTokens", *(money.resource for money in left))}
    resources |= {f"{name}s" for name in resources}
    units = scene.names.units(stack for stack in stacks if singular(stack.name) not in resources)
    yield scene.make(aa.Purchase, player, units=units, **_balance(scene, left))


@shape
def bid(scene: Scene, player: Token, *parts: list[Stack] | Token) -> Events:
    units = scene.names.units(parts[0]) if isinstance(parts[0], list) else {}
    unused = parts[-1]
    assert isinstance(unused, Token)
    yield scene.make(
        aa.Purchase, player, units=units, balance=int(unused), spots=scene.spots(balance=offset_of(unused))
    )


@shape
def repair(scene: Scene, player: Token, *parts: list[Stack] | list[Money]) -> Events:
    points = [part for listed in parts for part in listed if isinstance(part, Stack)]
    units: aa.Units = {}
    for stack in points:
        name = scene.names.unit(stack.name)
        units[name] = units.get(name, 0) + stack.number
    left = [part for part in parts[-1] if isinstance(part, Money)]
    yield scene.make(aa.Repair, player, units=units, **_balance(scene, left))


def _balance(scene: Scene, resources: list[Money]) -> dict[str, object]:
    pus = next((money.amount for money in resources if money.is_pus), None)
    return {} if pus is None else {"balance": int(pus), "spots": scene.spots(balance=offset_of(pus))}


@shape
def bid_kept(scene: Scene, player: Token, amount: Token) -> Events:
    yield scene.make(aa.Income, player, amount=int(amount), source="bid")


@shape
def builds(scene: Scene, player: Token, count: Token) -> Events:
    yield scene.make(aa.Grant, player, count=int(count))


@shape
def units_gained(scene: Scene, stacks: list[Stack], player: Token) -> Events:
    units = scene.names.units(stacks)
    yield scene.make(aa.Grant, player, units=units, count=sum(units.values()))


@shape
def ships_repaired(scene: Scene, count: Token) -> Events:
    yield scene.make(aa.Repair, count=int(count))


@shape
def price_list(scene: Scene, player: Token, name: Token) -> Events:
    yield scene.make(aa.PriceList, player, name=str(name))


@shape
def prices_changed(scene: Scene, *_: Token) -> Events:
    yield scene.note("prices")


@shape
def research(scene: Scene, player: Token, cost: Token) -> Events:
    yield scene.make(aa.Research, player, cost=int(cost))


@shape
def research_roll(scene: Scene, player: Token, dice: Token, result: list[Token]) -> Events:
    faces, (aim, hits) = faces_of(dice), result
    facts = {"faces": faces, "dice": len(faces), "hits": int(hits), "target": aim and str(aim)}
    yield scene.make(aa.Volley, player, purpose="research", description=scene.text, **facts)


@shape
def research_tally(scene: Scene, player: Token, tally: Tally) -> Events:
    yield scene.make(aa.Volley, player, purpose="research", dice=tally.dice, hits=tally.hits, description=scene.text)


@shape
def discover(scene: Scene, player: Token, names: Token) -> Events:
    return _technologies(scene, player, names, "discovered")


@shape
def activate(scene: Scene, player: Token, names: Token) -> Events:
    return _technologies(scene, player, names, "activated")


@shape
def share_technology(scene: Scene, _giver: Token, player: Token, names: Token) -> Events:
    return _technologies(scene, player, names, "activated")


def _technologies(scene: Scene, player: Token, names: Token, change: str) -> Events:
    for name in re.split(", | and ", names):
        yield scene.make(aa.Technology, player, name=name, change=change)


@shape
def action_cost(scene: Scene, player: Token, amount: Token, resource: Token, *_: Money | Token) -> Events:
    """Of several resources, the engine names PUs first."""
    if Money(amount, resource).is_pus:
        yield scene.make(aa.Payment, player, amount=int(amount), reason="politics")
    else:
        yield scene.note("resources", player)


@shape
def placed(scene: Scene, stacks: list[Stack], place: Token) -> Events:
    yield scene.make(aa.Placement, units=scene.names.units(stacks), territory=scene.names.place(place))


@shape
def consumed(scene: Scene, place: Token, stacks: list[Stack]) -> Events:
    yield scene.make(aa.Loss, territory=scene.names.place(place), units=scene.names.units(stacks), cause="consumed")


@shape
def unplaced(scene: Scene, stacks: list[Stack]) -> Events:
    yield scene.make(aa.Unplaced, units=scene.names.units(stacks))


def _income(scene: Scene, player: str, amount: Token, balance: Money, source: str, **facts: int) -> Event:
    if not balance.is_pus:
        return scene.note("resources", player)
    spots = scene.spots(amount=offset_of(amount), balance=offset_of(balance.amount))
    return scene.make(
        aa.Income, player, amount=int(amount), balance=int(balance.amount), source=source, spots=spots, **facts
    )


@shape
def collect(scene: Scene, player: Token, amount: Token, blockaded: Token | None, balance: Money) -> Events:
    yield _income(scene, player, amount, balance, "territory", blockaded=int(blockaded or 0))


@shape
def war_bonds(scene: Scene, player: Token, amount: Token, balance: Money) -> Events:
    yield _income(scene, player, amount, balance, "war_bonds")


@shape
def shared_bonds(scene: Scene, _roller: Token, amount: Token, player: Token, balance: Money) -> Events:
    yield _income(scene, player, amount, balance, "war_bonds")


@shape
def objective(scene: Scene, player: Token, gain: Money, balance: Money) -> Events:
    yield _income(scene, player, gain.amount, balance, "objective")


@shape
def other_income(scene: Scene, player: Token, gain: Money, balance: Money) -> Events:
    yield _income(scene, player, gain.amount, balance, "units")


@shape
def unit_income(scene: Scene, gain: Money, player: Token, balance: Money) -> Events:
    yield _income(scene, player, gain.amount, balance, "units")


@shape
def old_unit_income(scene: Scene, _unit: Token, _place: Token, gain: Money, player: Token, balance: Money) -> Events:
    yield _income(scene, player, gain.amount, balance, "units")


@shape
def upkeep(scene: Scene, player: Token, verb: Token, amount: Token, balance: Money) -> Events:
    signed = -abs(int(amount)) if verb == " pays " else abs(int(amount))
    yield _income(scene, player, token_at(amount.type, str(signed), offset_of(amount)), balance, "upkeep")


@shape
def bonus(scene: Scene, terms: Token, balance: Money) -> Events:
    found = _BONUS.fullmatch(terms)
    assert found, "the grammar's BONUS_TERMS ends in an amount"
    amount = token_at("SIGNED", found["amount"], offset_of(terms) + found.start("amount"))
    yield _income(scene, found["player"], amount, balance, "bonus")


@shape
def old_bonus(scene: Scene, amount: Token) -> Events:
    yield scene.make(aa.Income, amount=int(amount), source="bonus")


@shape
def forfeit(scene: Scene, player: Token, *resources: Money) -> Events:
    """A power that is left to the "Does Nothing" AI throws away all that it has."""
    before = next((int(money.amount) for money in resources if money.is_pus), 0)
    yield scene.make(aa.Treasury, player, before=before, balance=0)


@shape
def convoy_roll(scene: Scene, place: Token, dice: Token) -> Events:
    faces = faces_of(dice)
    facts = {"faces": faces, "dice": len(faces), "territory": scene.names.place(place)}
    yield scene.make(aa.Volley, None, purpose="convoy", description=scene.text, **facts)
