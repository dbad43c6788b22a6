"""Reads the dice of battles, raids, guns and rockets."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from auditor.games.axis_and_allies.events import AirBattle, Battle, Bombing, Fight, Phase, Raid, Volley
from auditor.games.axis_and_allies.reader import fights, flights
from auditor.games.axis_and_allies.reader.context import Context, statement
from auditor.games.axis_and_allies.reader.stacks import Stack, money_in, units_of
from auditor.games.axis_and_allies.reader.syntax import Phrase, Phrases, Throw, Word, fault, number_in, typed
from auditor.games.axis_and_allies.typed import Declaration
from auditor.kit import Token, Tree, column_of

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


def roll_groups(context: Context, player: str | None, verb: str, nodes: Sequence[Tree]) -> None:
    """One volley for each run of groups that fire to the same end."""
    groups = [_group(context, verb, *node.children) for node in nodes]
    if context.side_of(player) == "attacker" and all(_is_flak(context, group) for group in groups):
        player = context.now.defender or _defenders(context)  # By mail, the attacker rolls for both sides.
    for _, run in groupby(groups, lambda group: (group.purpose, group.target, group.territory)):
        together = list(run)
        claimed = [group.throw.hits is not None for group in together]
        thrown = {group.throw.faces is None for group in together}
        whole = len(thrown) == 1 and (all(claimed) or not any(claimed[:-1]))
        for part in [together] if whole else [[group] for group in together]:
            _volley(context, player, part)
    context.now.roller = (player, verb)


@statement
def roll(context: Context, who: Phrase | None, verb: Token, groups: Tree) -> None:
    roll_groups(context, fights.party(context, who), verb.lower(), groups.children)


@statement
def nameless_roll(context: Context, who: Phrase | None, verb: Token, throw: Throw) -> None:
    """`AA rolls 1 4`, `Germany bombs: 4`. Other dice must name their units."""
    lead, units = _subject(context, who) if who else ((), ())
    if not units and verb.lower() == "bombs":
        units = (Word("bomber", column_of(verb), str(verb)),)
    if not units:
        raise context.error("which units roll is not said", "write it as in `Germany rolls 3 inf: 1 4 6; 2 arm: 3 5`")
    roll(context, lead or None, verb, Tree("groups", [Tree("group", [(units,), None, None, None, throw])]))


@statement
def labelled_roll(context: Context, who: Phrases, groups: Tree) -> None:
    """`Germany: 3 inf: 1 4 6`."""
    if who[1:]:
        raise fault(who[1], "dice are rolled for one power at a time", "give each power its own line")
    roll_groups(context, fights.party(context, who[0]), "rolls", groups.children)


def _subject(context: Context, words: Phrase) -> tuple[Phrase, Phrase]:
    """Split `Russia AA` or `Germany 3 inf` into the power and the units."""
    size = 0 if context.names.units.leading(words) else context.names.powers.leading(words)
    return (words[:size], words[size:]) if size or context.names.units.leading(words) else (words, ())


def _defenders(context: Context) -> str | None:
    return fights.defenders(context) if context.edition.sides else context.now.defender


def _is_flak(context: Context, group: _Group) -> bool:
    guns = [context.board.units[stack.unit].aa_in_battle for stack in group.stacks]
    return bool(guns) and all(guns) and group.target in (None, fights.AIRCRAFT)


@statement
def side_roll(context: Context, side: Token, groups: Tree) -> None:
    attacks = side.lower().startswith("att")
    roll_groups(context, context.mover() if attacks else _defenders(context), "rolls", groups.children)


@statement
def further_group(context: Context, units: Phrases, *parts: object) -> None:
    """A group on a line of its own, rolled by the power in front of it, or else by whoever rolled last."""
    who, first = _subject(context, units[0])
    if who and context.names.powers.meanings(who):
        if not first:
            raise context.error("which units roll is not said", "write it as in `Germany rolls 3 inf: 1 4 6`")
        roll_groups(context, fights.party(context, who), "rolls", [Tree("group", [(first, *units[1:]), *parts])])
        return
    if any(context.board.units[name].aa_in_battle for name in context.names.units.meanings(first)):
        context.now.roller = (context.mover(), "rolls")
    if context.now.roller is None:
        fights.current(context)
        raise context.error(
            "who rolls is not said", "start the line with the power, as in `Germany rolls 3 inf: 1 4 6`"
        )
    roll_groups(context, *context.now.roller, [Tree("group", [units, *parts])])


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
    stacks = [_counted(context, stacks[0], throw)] if len(stacks) == 1 else stacks
    aimed = fights.aimed_at(context, target) if target else None
    if aimed == fights.AIRCRAFT and not any(context.board.units[stack.unit].land for stack in stacks):
        aimed = None  # Only guns are aimed.
    fight = context.now.fight
    if place and (over or fight is None or context.now.phase != Phase.COMBAT):
        context.mover()
        territory, purpose = context.place(place), "aa"
        context.now.gun = territory
    else:
        territory, purpose = fights.current(context).territory, _purpose(context, verb, stacks, aimed)
    hit_number = number_in(strength) if strength else None
    return _Group(stacks, throw, hit_number, aimed, territory, purpose, units[0][0].column)


def _counted(context: Context, stack: Stack, throw: Throw) -> Stack:
    """In `inf: 1 4 6`, the dice say how many roll."""
    if stack.counted or context.board.units[stack.unit].aa_in_battle:
        return stack
    if throw.faces is None and (throw.hits or 0) > 1:
        raise fault(stack.words, "how many roll is not said", f"write it as in `3 {typed(stack.words)}`")
    return replace(stack, count=len(throw.faces or ()) or 1)


def _purpose(context: Context, verb: str, stacks: Sequence[Stack], target: str | None) -> str:
    fight, kinds = fights.current(context), [context.board.units[stack.unit] for stack in stacks]
    if target == "kamikaze":
        return "kamikaze"
    if kinds and all(kind.aa_in_battle for kind in kinds):
        return "aa"
    if verb.startswith("bombard") or (kinds and not context.is_water(fight.territory) and all(k.sea for k in kinds)):
        return "bombard"
    if verb == "bombs" and isinstance(fight, Battle) and _only_aircraft_came(context, fight):
        fights.recast(context, Raid)
        return "bombing"
    if not isinstance(fight, Raid | AirBattle):
        return "combat"
    if kinds and all(kind.land for kind in kinds):
        return "aa"
    bombers = all(kind.strategic_bomber for kind in kinds)
    past_interceptors = isinstance(fight, Raid) or (fight.attacker, "air_battle", "bomber") in context.now.rounds.fired
    return "bombing" if verb == "bombs" or (past_interceptors and bombers) else "air_battle"


def _only_aircraft_came(context: Context, battle: Battle) -> bool:
    """Whether nothing so far sets this battle apart from a raid on a complex."""
    came = [name for move in context.now.moves if move.destination == battle.territory for name in move.units]
    airborne = bool(came) and all(context.board.units[name].strategic_bomber for name in came)
    return airborne and not (context.is_water(battle.territory) or context.now.rounds.ordinary)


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
    if in_fight and side == "attacker":
        flights.stop_over(context, first.territory, units)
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
    last = next(context.latest(within=Fight), None)
    if isinstance(last, Volley) and _same_salvo(last, volley):
        # `aa at fighter: 3`, then `aa at bomber: 4`
        faces, hits_so_far = (*(last.faces or ()), *(volley.faces or ())), (last.hits, volley.hits)
        total = None if None in hits_so_far else sum(filter(None, hits_so_far))
        context.amendments.append((last, [replace(last, faces=faces, dice=len(faces), hits=total, groups=None)]))
    else:
        context.events.append(volley)


def _same_salvo(first: Volley, second: Volley) -> bool:
    return all(
        (volley.purpose, volley.target, volley.combat_round) == ("aa", fights.AIRCRAFT, 1) and volley.faces
        for volley in (first, second)
    )
