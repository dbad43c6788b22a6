"""Lines about battles, raids and rockets."""

from collections.abc import Iterator
from typing import Any

from lark import Token

from auditor.core.errors import LineError
from auditor.core.events import Event
from auditor.core.parsing import offset_of
from auditor.formats.triplea.summary.scene import Fighting, Scene, shape
from auditor.formats.triplea.summary.syntax import Stack, Statement, Tally
from auditor.games.axis_and_allies import events as aa

Events = Iterator[Event]


def faces_of(dice: str) -> tuple[int, ...]:
    return () if dice == "none" else tuple(map(int, dice.split(",")))


def _open(scene: Scene, kind: type[aa.Fight], place: Token) -> Event:
    scene.fighting = Fighting(scene.names.place(place), scene.player)
    return scene.make(kind, territory=str(place), attacker=scene.player)


def _fighting(scene: Scene) -> Fighting:
    if scene.fighting is None:
        help = "restore the line 'Battle in ...' above it"
        raise LineError("this line belongs to a battle, but none has begun", width=len(scene.text), help=help)
    return scene.fighting


@shape
def battle(scene: Scene, place: Token) -> Events:
    yield _open(scene, aa.Battle, place)


@shape
def raid(scene: Scene, place: Token) -> Events:
    yield _open(scene, aa.Raid, place)


@shape
def air_battle(scene: Scene, place: Token) -> Events:
    yield _open(scene, aa.AirBattle, place)


@shape
def lineup(scene: Scene, *parties: list[Any]) -> Events:
    fighting = _fighting(scene)
    forces = {scene.names.power(player): scene.names.units(stacks) for player, _, stacks in parties if stacks}
    leader, role, _ = next((party for party in parties if "loiter" not in party[1]), parties[0])
    side = "defender" if role == " defend" else "attacker"
    if role == " defend":
        fighting.defender = str(leader)
    elif role == " attack":
        fighting.attacker = str(leader)
    yield scene.make(aa.Lineup, leader, territory=fighting.territory, side=side, forces=forces)


def _volley(scene: Scene, player: str | None, dice: Tally | Token, **facts: Any) -> Event:
    if isinstance(dice, Tally):
        spots = scene.spots(hits=dice.start, dice=dice.start + len(f"{dice.hits}/"))
        facts |= {"hits": dice.hits, "dice": dice.dice, "expected_hits": dice.expected, "spots": spots}
    else:
        facts |= {"faces": faces_of(dice), "dice": len(faces_of(dice))}
    if facts.get("purpose") in ("bombing", "rocket"):
        facts["sides_known"] = False  # the printed faces include any bonus
    if scene.names.board:
        facts["sides"] = scene.names.board.dice_sides
    return scene.make(aa.Volley, player, description=scene.text.rpartition(":")[0].rstrip(" ,") or None, **facts)


@shape
def combat_roll(
    scene: Scene, player: Token, stacks: list[Stack], place: Token, number: Token, dice: Tally | Token
) -> Events:
    fighting = _fighting(scene)
    fighting.combat_round, fighting.cause = max(int(number) - 1, 1), "combat"  # the engine calls the first round 2
    yield _volley(
        scene,
        scene.names.power(player),
        dice,
        units=scene.names.units(stacks),
        territory=scene.names.place(place),
        side="attacker" if player == fighting.attacker else "defender",
        combat_round=fighting.combat_round,
    )


@shape
def aa_roll(scene: Scene, player: Token | None, _kind: Token, place: Token, dice: Tally | Token) -> Events:
    fighting = scene.fighting
    if fighting:
        fighting.cause = "aa"
    side = "attacker" if player == scene.player else "defender"
    gunner = player or (fighting.defender if fighting else None)
    yield _volley(scene, gunner, dice, purpose="aa", territory=scene.names.place(place), side=side)


@shape
def old_aa_roll(scene: Scene, kind: Token, place: Token, dice: Tally | Token) -> Events:
    return aa_roll(scene, None, kind, place, dice)


@shape
def cut_roll(scene: Scene, dice: Tally) -> Events:
    """In edit mode the printer drops who rolled, and for what."""
    yield _volley(scene, None, dice, territory=scene.territory)


@shape
def air_roll(scene: Scene, who: Token, dice: Tally | Token) -> Events:
    fighting = _fighting(scene)
    player, side = (fighting.attacker, "attacker") if who == "Attackers" else (fighting.defender, "defender")
    yield _volley(scene, player, dice, purpose="air_battle", territory=fighting.territory, side=side)


def _struck(scene: Scene, kind: type[Event], stacks: list[Stack], **facts: Any) -> Event:
    facts.setdefault("territory", scene.territory)
    facts.setdefault("combat_round", scene.fighting.combat_round if scene.fighting else None)
    return scene.make(kind, units=scene.names.units(stacks), forces=scene.names.forces(stacks), **facts)


@shape
def lost(scene: Scene, stacks: list[Stack], place: Token) -> Events:
    cause = scene.fighting.cause if scene.fighting else "aa"  # outside a battle, only guns that are overflown kill
    yield _struck(scene, aa.Loss, stacks, territory=scene.names.place(place), cause=cause)


@shape
def shot_down(scene: Scene, stacks: list[Stack], _gun: Token, _place: Token | None) -> Events:
    yield _struck(scene, aa.Loss, stacks, cause="aa")


@shape
def no_landing(scene: Scene, stacks: list[Stack], place: Token | None = None) -> Events:
    territory = scene.names.place(place) if place else scene.territory
    yield _struck(scene, aa.Loss, stacks, territory=territory, cause="no_landing", combat_round=None)


@shape
def damaged(scene: Scene, stacks: list[Stack]) -> Events:
    yield _struck(scene, aa.Damage, stacks)


@shape
def submerged(scene: Scene, stacks: list[Stack]) -> Events:
    yield _struck(scene, aa.Retreat, stacks, territory=_fighting(scene).territory, submerged=True)


@shape
def retreated(scene: Scene, stacks: list[Stack], place: Token | None = None) -> Events:
    destination = place and scene.names.place(place)
    yield _struck(scene, aa.Retreat, stacks, territory=_fighting(scene).territory, destination=destination)


@shape
def nobody_retreated(scene: Scene, place: Token) -> Events:
    """The engine lists no units where only aircraft are left to retreat."""
    return retreated(scene, [], place)


@shape
def result(scene: Scene, *parts: Any) -> Events:
    """The printer holds back each win and capture until a battle has casualties, and nests what it has gathered.

    So the first winner and the last survivors are this battle's. What belongs to an earlier battle is given with
    no territory, or as the capture of another, for the reader of the whole step to put back.
    """
    fighting = _fighting(scene)
    *clauses, score = parts
    winners = [scene.names.power(clause.children[0]) for clause in clauses if clause.data == "winner"]
    if len(winners) != sum(clause.data == "survivors" for clause in clauses):
        raise LineError("expected each 'win' to have its 'with ... remaining'", width=len(scene.text))
    for clause in clauses:
        if clause.data == "taking":
            yield _taken(scene, clause)
        elif clause.data == "survivors":
            winner = winners.pop()
            facts: dict[str, Any] = {"territory": ""}
            if not winners and not fighting.stalemate:
                facts = {"territory": fighting.territory, "score": int(score)}
                facts["spots"] = scene.spots(score=offset_of(score))
            survivors = scene.names.units(clause.children[0]) if clause.children else {}
            yield scene.make(aa.Result, winner=winner, survivors=survivors, **facts)


def _taken(scene: Scene, clause: Statement) -> Event:
    place, loser = clause.children
    assert isinstance(place, Token)
    return scene.make(aa.Capture, territory=scene.names.place(place), previous_owner=str(loser))


@shape
def stored_win(scene: Scene, winner: Statement) -> Events:
    yield scene.make(aa.Result, territory=_fighting(scene).territory, winner=str(winner.children[0]))


@shape
def stored_score(scene: Scene, _score: Token) -> Events:
    yield scene.note("score", territory=scene.territory)


@shape
def stalemate(scene: Scene, *_: Token) -> Events:
    fighting = _fighting(scene)
    fighting.stalemate = True
    yield scene.make(aa.Result, territory=fighting.territory)


@shape
def casualties(scene: Scene, player: Token, stacks: list[Stack]) -> Events:
    loser, territory = scene.names.power(player), _fighting(scene).territory
    yield scene.make(aa.Casualties, loser, territory=territory, units=scene.names.units(stacks))


@shape
def scramble(scene: Scene, player: Token, count: Token, origin: Token, zone: Token) -> Events:
    place = scene.names.place
    yield scene.make(aa.Scramble, player, origin=place(origin), territory=place(zone), count=int(count))


@shape
def scramble_return(scene: Scene, zone: Token, base: Token) -> Events:
    yield scene.make(aa.Landing, None, origin=scene.names.place(zone), destination=scene.names.place(base))


@shape
def scramble_diverted(scene: Scene, ends: Token) -> Events:
    origin, destination = scene.names.ends(ends)
    yield scene.make(aa.Landing, None, origin=origin, destination=destination)


@shape
def scramble_stays(scene: Scene, zone: Token) -> Events:
    return scramble_return(scene, zone, zone)


@shape
def forced_landing(scene: Scene, stacks: list[Stack], place: Token) -> Events:
    facts = {"origin": scene.territory, "destination": scene.names.place(place), "forces": scene.names.forces(stacks)}
    yield scene.make(aa.Landing, stacks[0].owner, count=sum(stack.number for stack in stacks), **facts)


@shape
def kamikaze(scene: Scene, targets: list[Stack], hits: Token, dice: Token) -> Events:
    scene.fighting = Fighting("", scene.player, cause="kamikaze")
    target = next(iter(scene.names.units(targets)))
    yield _volley(scene, None, dice, purpose="kamikaze", hits=int(hits), target=target, side="defender")


@shape
def raiders(scene: Scene, player: Token, count: Token, place: Token) -> Events:
    yield scene.note("raiders", player, territory=scene.names.place(place), count=int(count))


@shape
def interceptors(scene: Scene, player: Token, count: Token, place: Token) -> Events:
    _fighting(scene).defender = str(player)
    yield scene.note("interceptors", player, territory=scene.names.place(place), count=int(count))


@shape
def air_battle_over(scene: Scene, _how: Token) -> Events:
    yield scene.note("air_battle_over", territory=scene.territory)


@shape
def bomb_roll(scene: Scene, place: Token, dice: Token, *_: Token) -> Events:
    yield _volley(scene, scene.player, dice, purpose="bombing", territory=scene.names.place(place), side="attacker")


@shape
def bomb_damage(scene: Scene, place: Token, dice: Token, amount: Token, unit: Token) -> Events:
    facts = {"territory": scene.names.place(place), "target": scene.names.unit(unit)}
    yield _volley(scene, scene.player, dice, purpose="bombing", side="attacker", **facts)
    yield scene.make(aa.Bombing, amount=int(amount), **facts)


@shape
def bomb_cost(scene: Scene, amount: Token, resource: Token) -> Events:
    if resource in ("PU", "PUs"):
        yield scene.make(aa.Bombing, territory=scene.territory, amount=int(amount))
    else:
        yield scene.note("resources")


@shape
def rocket_damage(scene: Scene, place: Token, amount: Token, unit: Token) -> Events:
    target = unit.partition(" owned by ")[0]
    yield scene.make(aa.Bombing, territory=scene.names.place(place), amount=int(amount), target=target, rocket=True)


@shape
def rocket_cost(scene: Scene, victim: Token, amount: Token, player: Token) -> Events:
    yield scene.make(aa.Bombing, player, amount=int(amount), victim=str(victim), rocket=True)


@shape
def rocket_roll(scene: Scene, *parts: Token) -> Events:
    territory = scene.names.place(parts[0]) if len(parts) > 1 else None
    yield _volley(scene, scene.player, parts[-1], purpose="rocket", territory=territory)
