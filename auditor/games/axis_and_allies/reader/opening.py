"""Reads a stated position: who holds each territory, what stands there, and what each power has."""

from auditor.games.axis_and_allies.events import Phase, Step
from auditor.games.axis_and_allies.reader.context import Context, Standing, statement
from auditor.games.axis_and_allies.reader.stacks import forces_of, is_nothing, lead_of, money_in
from auditor.games.axis_and_allies.reader.syntax import Phrase, Phrases, fault, typed
from auditor.games.axis_and_allies.typed import Assets, Holding, Opening
from auditor.kit import Token


def begin(context: Context, heading: str) -> None:
    context.end_turn()
    context.now, context.position_stated = Standing(phase=Phase.SETUP), True
    context.emit(Step, name="Position")
    context.emit(Opening, elsewhere="set-up" if heading.lower().startswith("set") else "unknown")


def stating(context: Context) -> bool:
    return context.now.phase == Phase.SETUP


@statement
def elsewhere(context: Context, rest: Token) -> None:
    if not stating(context):
        raise context.error("`elsewhere` belongs to a position", "put it under a `position` line")
    context.emit(Opening, elsewhere="empty" if rest.lower() == "empty" else "set-up")


def holding(context: Context, place: Phrase, items: Phrases) -> None:
    """`Karelia: Russia, 3 inf, 1 UK ftr`. With no power named, the units are those of the printed set-up's."""
    names = context.names
    lead = items[0] if names.powers.meanings(items[0]) else lead_of(items[0], names)
    power = names.powers.get(lead) if lead else None
    rest = tuple(phrase for phrase in (items[0][len(lead) :], *items[1:]) if phrase)
    stacks = context.stacks(rest) if rest else []
    territory = context.place(place, *stacks)
    water = context.is_water(territory)
    owner = power or context.board.territories[territory].original_owner
    for stack in stacks:
        if not (stack.owner or owner):
            example = f"{typed(place)}: UK, {typed(stack.words)}"
            raise fault(stack.words, "whose units these are is not said", f"name the power first, as in `{example}`")
    context.emit(
        Holding,
        territory=territory,
        owner=None if water else owner,
        forces=forces_of(stacks, owner or ""),
        damaged=forces_of((stack for stack in stacks if stack.damaged or stack.hit), owner or "") or None,
    )


def holds(context: Context, who: Phrase | None, places: Phrases | None) -> None:
    if who is None or places is None:
        raise context.error("this names no power or no territory", "write it as in `Germany holds Karelia, Caucasus`")
    for place in places:
        context.emit(Holding, territory=context.place(place), owner=context.names.powers.get(who))


@statement
def has(context: Context, who: Phrase | None, items: Phrases) -> None:
    amounts = [amount for item in items if (amount := money_in(item)) is not None]
    others = [] if is_nothing(items) else [item for item in items if money_in(item) is None]
    if stating(context) and who:
        techs = tuple(map(context.names.techs.get, others))
        context.emit(Assets, context.names.powers.get(who), money=amounts[-1] if amounts else None, techs=techs)
    elif others or not amounts:
        help = "state a technology under `setup` or `position`, or gain it with `develop`"
        raise fault((*others, *items)[0], f"'{typed((*others, *items)[0])}' is no amount of money", help)
    else:
        context.state_cash(amounts[-1], context.actor(who))
