"""The dice of battles, raids, guns and rockets."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from auditor.games.axis_and_allies.events import AirBattle, Battle, Bombing, Phase, Raid, Side, Volley
from auditor.games.axis_and_allies.reader.infer import fights, flights
from auditor.games.axis_and_allies.reader.infer.log import Log
from auditor.games.axis_and_allies.reader.phrases import Faces, WholeLineError, fault, typed
from auditor.games.axis_and_allies.reader.statements import AIRCRAFT, Group, Place, Stack, Who, units_of
from auditor.games.axis_and_allies.typed_events import Declaration

_FIRST_SHOTS = frozenset({"artillery", "submarine"})


class _Fire(NamedTuple):
    """A group, with what its line leaves unsaid."""

    dice: Group
    stacks: Sequence[Stack]
    purpose: str
    target: str | None
    territory: str


def roll(log: Log, who: Who | None, verb: str, groups: Sequence[Group]) -> None:
    _volleys(log, fights.party(log, who), verb.lower(), groups)


def side_roll(log: Log, side: Side, groups: Sequence[Group]) -> None:
    """`Attacker: 3 inf (1,5,4)`."""
    player = log.mover() if side == "attacker" else fights.defending_side(log) or log.turn.defender
    _volleys(log, player, "rolls", groups)


def further_group(log: Log, group: Group) -> None:
    if log.turn.roller is None:
        fights.current(log)
        help = "start the line with the power, as in `Germany rolls 3 inf: 1 4 6`"
        raise WholeLineError("who rolls is not said", help)
    _volleys(log, *log.turn.roller, [group])


def _volleys(log: Log, player: str | None, verb: str, written: Sequence[Group]) -> None:
    """One volley for each run of groups that fire to the same end."""
    groups = [_fire(log, verb, group) for group in written]
    if log.side_of(player) == "attacker" and all(_is_flak(log, group) for group in groups):
        player = log.turn.defender or fights.defending_side(log)  # By mail, the attacker rolls for both sides.
    for _, run in groupby(groups, lambda group: (group.purpose, group.target, group.territory)):
        together = list(run)
        claimed = [group.dice.hits is not None for group in together]
        thrown = {group.dice.faces is None for group in together}
        whole = len(thrown) == 1 and (all(claimed) or not any(claimed[:-1]))
        for part in [together] if whole else [[group] for group in together]:
            _volley(log, player, part)
    log.turn.roller, log.turn.scene = (player, verb), None


def rocket(log: Log, who: Who | None, origin: Place, target: Place, faces: Faces | None) -> None:
    player, launch, territory = log.actor(who), origin.one(), target.one()
    log.reach(Phase.COMBAT_MOVE)
    log.turn.fight = None
    log.emit(Declaration, player, topic="rocket", origin=launch, territory=territory)
    if faces:
        log.emit(Volley, player, purpose="rocket", territory=territory, faces=faces, dice=len(faces))
        log.emit(Bombing, player, territory=territory, amount=sum(faces), rocket=True)


def _is_flak(log: Log, group: _Fire) -> bool:
    guns = [log.board.units[stack.unit].aa_in_battle for stack in group.stacks]
    return bool(guns) and all(guns) and group.target in (None, AIRCRAFT)


def _fire(log: Log, verb: str, group: Group) -> _Fire:
    turn, stacks, target = log.turn, group.units.stacks, group.target.name if group.target else None
    places = [place for place in (group.over, *(stack.place for stack in stacks)) if place]
    stacks = [_counted(log, stacks[0], group)] if len(stacks) == 1 else stacks
    if target == AIRCRAFT and not any(log.board.units[stack.unit].land for stack in stacks):
        target = None  # Only guns are aimed.
    if places and (group.over or turn.fight is None or turn.phase != Phase.COMBAT):
        log.mover()
        purpose = "aa"
        territory = turn.gun = places[0].one()
    else:
        purpose, territory = _purpose(log, verb, stacks, target), fights.current(log).territory
    for place in places:
        place.pass_over()
    return _Fire(group, stacks, purpose, target, territory)


def _counted(log: Log, stack: Stack, group: Group) -> Stack:
    """In `inf: 1 4 6`, the dice say how many roll."""
    if stack.counted or log.board.units[stack.unit].aa_in_battle:
        return stack
    if group.faces is None and (group.hits or 0) > 1:
        raise fault(stack.words, "how many roll is not said", f"write it as in `3 {typed(stack.words)}`")
    return stack._replace(number=len(group.faces or ()) or 1)


def _purpose(log: Log, verb: str, stacks: Sequence[Stack], target: str | None) -> str:
    fight, kinds = fights.current(log), [log.board.units[stack.unit] for stack in stacks]
    if target == "kamikaze":
        return "kamikaze"
    if kinds and all(kind.aa_in_battle for kind in kinds):
        return "aa"
    if verb.startswith("bombard") or (kinds and not log.is_water(fight.territory) and all(k.sea for k in kinds)):
        return "bombard"
    if verb == "bombs" and isinstance(fight, Battle) and _only_aircraft_came(log, fight):
        fights.recast(log, Raid)
        return "bombing"
    if not isinstance(fight, Raid | AirBattle):
        return "combat"
    if kinds and all(kind.land for kind in kinds):
        return "aa"
    bombers = all(kind.strategic_bomber for kind in kinds)
    past_interceptors = isinstance(fight, Raid) or (fight.attacker, "air_battle", "bomber") in log.turn.rounds.fired
    return "bombing" if verb == "bombs" or (past_interceptors and bombers) else "air_battle"


def _only_aircraft_came(log: Log, battle: Battle) -> bool:
    """Whether nothing so far sets this battle apart from a raid on a complex."""
    came = log.turn.arrivals(battle.territory)
    airborne = bool(came) and all(log.board.units[name].strategic_bomber for name in came)
    return airborne and not (log.is_water(battle.territory) or log.turn.rounds.ordinary)


def _whole_fleet(log: Log, zone: str, units: Mapping[str, int]) -> bool:
    """Whether all that came of some type roll at sea, where a submarine or a kamikaze's target may not fire back."""
    arrived = log.turn.arrivals(zone)
    return log.is_water(zone) and any(0 < arrived[name] <= count for name, count in units.items())


def _combat_round(log: Log, player: str | None, first: _Fire, stacks: Sequence[Stack]) -> int | None:
    """Bring the fight up to a volley: open the raid or the air battle that it shows, and count its round."""
    turn, side, units, site = log.turn, log.side_of(player), units_of(stacks), first.territory
    if isinstance(turn.fight, AirBattle) and first.purpose in ("aa", "bombing"):
        log.edition.require_mission("raid")
        defender = turn.defender
        fights.open_fight(log, Raid, turn.fight.territory)
        turn.defender = defender
    if isinstance(turn.fight, Raid) and (side, first.purpose) == ("defender", "air_battle") and player and units:
        fights.send_up(log, player, stacks)
    if turn.fight is None or turn.fight.territory != site:
        return None
    if side == "attacker":
        flights.stop_over(log, site, units)
    early = first.purpose not in ("combat", "air_battle") or (bool(units) and units.keys() <= _FIRST_SHOTS)
    # Where a battle has one round, only units that fire again can show a second.
    early |= log.board.options.number("Land Battle Rounds") == 1 and not log.is_water(site)
    unanswered = side == "attacker" and _whole_fleet(log, site, units)
    turn.rounds = turn.rounds.after_volley(side, player, first.purpose, units, early=early, unanswered=unanswered)
    turn.fight_has_dice |= first.purpose == "combat"
    return turn.rounds.number


def _volley(log: Log, player: str | None, groups: Sequence[_Fire]) -> None:
    first, stacks = groups[0], [stack for group in groups for stack in group.stacks]
    combat_round = _combat_round(log, player, first, stacks)
    faces = tuple(face for group in groups for face in group.dice.faces or ()) or None
    hits = [group.dice.hits for group in groups if group.dice.hits is not None]
    by_type = faces and all(len(group.stacks) == 1 for group in groups)
    strengths = tuple(group.dice.strength for group in groups for _ in group.dice.faces or () if group.dice.strength)
    volley = Volley(
        **(log.where() | {"player": player, "column": first.dice.units.phrases[0][0].column}),
        purpose=first.purpose,
        units=units_of(stacks) or None,
        territory=first.territory,
        side=log.side_of(player),
        combat_round=combat_round,
        groups=tuple((g.stacks[0].unit, g.stacks[0].number, g.dice.faces or ()) for g in groups) if by_type else None,
        target=first.target,
        faces=faces,
        dice=len(faces) if faces else None,
        hits=sum(hits) if hits else None,
        strengths=strengths if faces and len(strengths) == len(faces) else None,
    )
    last = log.turn.last
    if isinstance(last, Volley) and _is_opening_flak(last) and _is_opening_flak(volley):
        # `aa at fighter: 3`, then `aa at bomber: 4`, is one salvo.
        faces = (*(last.faces or ()), *(faces or ()))
        total = None if last.hits is None or volley.hits is None else last.hits + volley.hits
        log.complete(last, replace(last, faces=faces, dice=len(faces), hits=total, groups=None))
    else:
        log.add(volley)


def _is_opening_flak(volley: Volley) -> bool:
    return (volley.purpose, volley.target, volley.combat_round) == ("aa", AIRCRAFT, 1) and bool(volley.faces)


HANDLERS = (roll, side_roll, further_group, rocket)
