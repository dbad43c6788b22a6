"""Reads the dice of battles, raids, guns and rockets."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from lark import Token

from auditor.games.axis_and_allies.events import AirBattle, Bombing, Phase, Raid, Volley
from auditor.games.axis_and_allies.typed import Declaration
from auditor.readers.written.axis_and_allies import fights
from auditor.readers.written.axis_and_allies.context import Context, statement
from auditor.readers.written.axis_and_allies.stacks import Stack, money_in, units_of
from auditor.readers.written.axis_and_allies.syntax import Node, Phrase, Phrases, Throw, number_in

_FIRST_SHOTS = frozenset({"artillery", "submarine"})


@dataclass(frozen=True, slots=True)
class _Group:
    """Units that roll together, and their dice."""

    stacks: list[Stack]
    throw: Throw
    strength: int | None
    target: str | None
    territory: str
    purpose: str
    column: int


def roll_groups(context: Context, player: str | None, verb: str, nodes: Sequence[Node]) -> None:
    """One volley for each run of groups that fire to the same end."""
    groups = [_group(context, verb, *node.children) for node in nodes]
    for _, run in groupby(groups, lambda group: (group.purpose, group.target, group.territory)):
        together = list(run)
        claimed = [group.throw.hits is not None for group in together]
        thrown = {group.throw.faces is None for group in together}
        whole = len(thrown) == 1 and (all(claimed) or not any(claimed[:-1]))
        for part in [together] if whole else [[group] for group in together]:
            _volley(context, player, part)
    context.now.roller = (player, verb)


@statement
def roll(context: Context, who: Phrase | None, verb: Token, groups: Node) -> None:
    roll_groups(context, fights.combatant(context, who), verb.lower(), groups.children)


@statement
def side_roll(context: Context, side: Token, groups: Node) -> None:
    attacks = side.lower().startswith("attacker")
    roll_groups(context, context.mover() if attacks else context.now.defender, "rolls", groups.children)


@statement
def further_group(context: Context, *parts: object) -> None:
    """A group on a line of its own, rolled by whoever rolled last."""
    if context.now.roller is None:
        fights.current(context)
        raise context.error(
            "who rolls is not said", "start the line with the power, as in `Germany rolls 3 inf: 1 4 6`"
        )
    roll_groups(context, *context.now.roller, [Node("group", list(parts))])


@statement
def rocket(context: Context, who: Phrase | None, origin: Phrase, target: Phrase, faces: tuple[int, ...] | None) -> None:
    player, launch, territory = context.actor(who), context.place(origin), context.place(target)
    context.reach(Phase.COMBAT_MOVE)
    context.now.fight = None
    context.emit(Declaration, player, topic="rocket", origin=launch, territory=territory)
    if faces:
        context.emit(Volley, player, purpose="rocket", territory=territory, faces=faces, dice=len(faces))
        context.emit(Bombing, player, territory=territory, amount=sum(faces), rocket=True)


def _group(
    context: Context,
    verb: str,
    units: Phrases,
    strength: Token | None,
    target: Phrase | None,
    over: Phrase | None,
    throw: Throw,
) -> _Group:
    # The forum roller's `3@1` gives a number of dice, and no unit.
    nameless = strength is not None and len(units) == 1 and money_in(units[0]) is not None
    stacks = [] if nameless else context.stacks(units, placed=True)
    place = over or next((stack.place for stack in stacks if stack.place), None)
    aimed = fights.aimed_at(context, target) if target else None
    fight = context.now.fight
    if place and (over or fight is None or context.now.phase != Phase.COMBAT):
        context.mover()
        territory, purpose = context.place(place), "aa"
        context.now.gun = territory
    else:
        territory, purpose = fights.current(context).territory, _purpose(context, verb, stacks, aimed)
    hit_number = number_in(strength) if strength else None
    return _Group(stacks, throw, hit_number, aimed, territory, purpose, units[0][0].column)


def _purpose(context: Context, verb: str, stacks: Sequence[Stack], target: str | None) -> str:
    fight, kinds = fights.current(context), [context.board.units[stack.unit] for stack in stacks]
    if target == "kamikaze":
        return "kamikaze"
    if kinds and all(kind.aa_in_battle for kind in kinds):
        return "aa"
    if verb.startswith("bombard") or (kinds and not context.is_water(fight.territory) and all(k.sea for k in kinds)):
        return "bombard"
    if not isinstance(fight, Raid | AirBattle):
        return "combat"
    if kinds and all(kind.land for kind in kinds):
        return "aa"
    bombers = all(kind.strategic_bomber for kind in kinds)
    return "bombing" if verb == "bombs" or (isinstance(fight, Raid) and bombers) else "air_battle"


def _whole_fleet(context: Context, zone: str, units: Mapping[str, int]) -> bool:
    """Whether all that came of some type roll at sea, where a submarine or a kamikaze's target may not fire back."""
    arrived = sum((Counter(move.units) for move in context.now.moves if move.destination == zone), Counter[str]())
    return context.is_water(zone) and any(0 < arrived[name] <= count for name, count in units.items())


def _volley(context: Context, player: str | None, groups: Sequence[_Group]) -> None:
    first, now = groups[0], context.now
    if isinstance(now.fight, AirBattle) and first.purpose in ("aa", "bombing"):
        defender = now.defender
        fights.open_fight(context, Raid, now.fight.territory)
        now.defender = defender
    side, stacks = context.side_of(player), [stack for group in groups for stack in group.stacks]
    units = units_of(stacks)
    if isinstance(now.fight, Raid) and (side, first.purpose) == ("defender", "air_battle") and player and units:
        fights.rise(context, player, stacks)
    in_fight = now.fight is not None and now.fight.territory == first.territory
    if in_fight:
        early = first.purpose not in ("combat", "air_battle") or (bool(units) and units.keys() <= _FIRST_SHOTS)
        # Where a battle has one round, only units that fire again can show a second.
        early |= context.board.options.number("Land Battle Rounds") == 1 and not context.is_water(first.territory)
        unanswered = side == "attacker" and _whole_fleet(context, first.territory, units)
        now.rounds = now.rounds.after_volley(side, player, first.purpose, units, early=early, unanswered=unanswered)
    faces = tuple(face for group in groups for face in group.throw.faces or ()) or None
    hits = [group.throw.hits for group in groups if group.throw.hits is not None]
    by_type = faces and all(len(group.stacks) == 1 for group in groups)
    strengths = tuple(group.strength for group in groups for _ in group.throw.faces or () if group.strength)
    where = context.where()
    where["player"], where["column"] = player, first.column
    volley = Volley(
        **where,
        purpose=first.purpose,
        units=units or None,
        territory=first.territory,
        side=side,
        combat_round=now.rounds.number if in_fight else None,
        groups=tuple((g.stacks[0].unit, g.stacks[0].count, g.throw.faces or ()) for g in groups) if by_type else None,
        target=first.target,
        faces=faces,
        dice=len(faces) if faces else None,
        hits=sum(hits) if hits else None,
        strengths=strengths if faces and len(strengths) == len(faces) else None,
    )
    context.events.append(volley)
