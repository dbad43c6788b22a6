"""Reads battles and raids: their headings, forces, declarations, losses and ends. Their dice are in volleys.py."""

from collections.abc import Sequence
from itertools import groupby

from auditor.games.axis_and_allies.events import (
    AirBattle,
    Battle,
    Bombing,
    Capture,
    Damage,
    Fight,
    Landing,
    Lineup,
    Loss,
    Payment,
    Phase,
    Raid,
    Result,
    Retreat,
    Side,
    Victory,
    Volley,
)
from auditor.games.axis_and_allies.reader import flights
from auditor.games.axis_and_allies.reader.context import Adrift, Context, statement
from auditor.games.axis_and_allies.reader.rounds import Rounds
from auditor.games.axis_and_allies.reader.stacks import Stack, forces_of, money_in, units_of
from auditor.games.axis_and_allies.reader.syntax import Phrase, Phrases, Word, fault, typed
from auditor.games.axis_and_allies.typed import Declaration
from auditor.kit import Token, Tree

AIRCRAFT = "aircraft"
_ALLIANCES = {"axis": "Axis", "allies": "Allies", "allied": "Allies"}
_AIRCRAFT_WORDS = frozenset({"air", "aircraft", "plane", "planes", "airplanes"})


def open_fight(context: Context, kind: type[Fight], territory: str) -> Fight:
    context.enter(Phase.COMBAT)
    now = context.now
    now.fight = context.emit(kind, territory=territory, attacker=context.mover())
    now.rounds, now.defender, now.roller, now.lost_fight = Rounds(), None, None, False
    return now.fight


def current(context: Context) -> Fight:
    context.mover()
    if context.now.lost_fight:
        raise Adrift
    if context.now.fight is None:
        raise context.error(
            "this belongs to a battle, and none has begun", "put `battle PLACE` or `raid PLACE` above it"
        )
    return context.now.fight


def combatant(context: Context, who: Phrase | None) -> str:
    """The power that a line of a battle names, remembered if it defends."""
    side = _side_named(context, who)
    if who and side == "defender":
        if context.now.defender is None:
            raise fault(who, "who defends is not said yet", "name the power, as in `Russia loses 2 inf`")
        return context.now.defender
    player = context.actor(None if side == "attacker" else who)
    if context.side_of(player) == "defender":
        context.now.defender = player
    return player


def party(context: Context, who: Phrase | None) -> str:
    """Like `combatant`, but `Defender` or `Allies` speaks for every power that defends, by the name of their side."""
    if context.edition.sides and _side_named(context, who) == "defender":
        return defenders(context)
    return combatant(context, who)


def defenders(context: Context) -> str:
    return next(name for name in context.edition.sides if context.side_of(name) == "defender")


def _side_named(context: Context, who: Phrase | None) -> str | None:
    if who and (alliance := context.names.sides.find(who)):
        return context.side_of(alliance)
    word = who[0].text.removesuffix("s") if who and len(who) == 1 else None
    return word if word in ("attacker", "defender") else None


def aimed_at(context: Context, words: Phrase) -> str:
    if words[-1].text in _AIRCRAFT_WORDS:
        return AIRCRAFT
    if any(word.text.startswith("kamikaze") for word in words):
        return "kamikaze"
    unit = context.stacks((words,))[0].unit
    return AIRCRAFT if context.board.units[unit].air else unit


@statement
def battle(context: Context, word: Token, place: Phrase) -> None:
    kind = word.lower().split()[0]
    territory = context.names.places.get(place, afloat=kind in ("sea", "naval"))
    if kind == "air":
        open_fight(context, AirBattle, territory)
    else:
        open_battle(context, territory if kind == "land" else _attacked(context, place, territory))


def _attacked(context: Context, place: Phrase, territory: str) -> str:
    """`battle Hawaii` is at sea if that is where the moves went."""
    reached = {move.destination for move in context.now.moves}
    zones = context.names.places.meanings(place, afloat=True)
    return min(zones) if territory not in reached and len(zones) == 1 and zones <= reached else territory


def open_battle(context: Context, territory: str) -> None:
    """A second mail may repeat the heading of the battle in hand, and a raid may be headed as a battle."""
    fight = context.now.fight
    if isinstance(fight, Battle) and fight.territory == territory and not is_over(context):
        return
    missions = {move.mission for move in context.now.moves if move.destination == territory}
    open_fight(context, Raid if missions and missions <= {"raid", "escort"} else Battle, territory)


def is_over(context: Context) -> bool:
    ends = (event for event in context.latest(within=Fight) if isinstance(event, Result | Retreat))
    return any(isinstance(end, Result) or end.units is None for end in ends)


def recast(context: Context, kind: type[Fight]) -> None:
    """Make the fight in hand one of another kind."""
    fight = current(context)
    context.now.fight = kind(**fight.where(), territory=fight.territory, attacker=fight.attacker)
    context.amendments.append((fight, [context.now.fight]))


def open_raid(context: Context, place: Phrase) -> None:
    open_fight(context, Raid, context.place(place[1:] if place[0].text in ("in", "of") and place[1:] else place))


def declare_kamikaze(context: Context, units: Phrases, target: Phrase | None) -> None:
    context.emit(
        Declaration,
        topic="kamikaze",
        territory=current(context).territory,
        units=units_of(context.stacks(units)),
        target=target and context.stacks((target,))[0].unit,
        combat_round=context.now.rounds.number,
    )


@statement
def lineup(context: Context, who: Phrase | None, stance: Token, units: Phrases) -> None:
    side: Side = "attacker" if stance.lower().startswith("attack") else "defender"
    if side == "defender" and who is None:
        raise context.error("who defends is not said", "start the line with the power, as in `Russia defends with`")
    _line_up(context, combatant(context, who), side, units)


@statement
def totals(context: Context, attacker: Phrase, defender: Phrase, attacking: Phrases, defending: Phrases) -> None:
    """`Total USSR v. Germany --- 3 inf v. 2 inf`, which under an `attack` line only sums up the moves above it."""
    if context.now.fight:
        _line_up(context, combatant(context, attacker), "attacker", attacking)
        _line_up(context, combatant(context, defender), "defender", defending)
    elif context.now.objective:
        for who, units in ((attacker, attacking), (defender, defending)):
            stated = units_of(context.stacks(units))
            context.emit(Declaration, context.actor(who), topic="forces", territory=context.now.objective, units=stated)
    else:
        current(context)


def _line_up(context: Context, player: str, side: Side, units: Phrases) -> None:
    """Ships off the beach are no part of a line-up, and one that follows dice is only a running count."""
    site, stacks = current(context).territory, context.stacks(units)
    if not any(isinstance(event, Volley) and event.purpose == "combat" for event in context.latest(within=Fight)):
        stacks = [stack for stack in stacks if context.is_water(site) or not context.board.units[stack.unit].sea]
        if side == "attacker":
            flights.stop_over(context, site, units_of(stacks))
        context.emit(Lineup, player, territory=site, side=side, forces=forces_of(stacks, player))


@statement
def side_lineup(context: Context, side: Token, units: Phrases) -> None:
    """`Attackers: 3 inf`. Whose the defenders are it does not say, so they are left to the position."""
    if side.lower().startswith("att"):
        _line_up(context, context.mover(), "attacker", units)
    else:
        stated = units_of(context.stacks(units))
        context.emit(Declaration, topic="forces", territory=current(context).territory, units=stated)


@statement
def intercept(context: Context, who: Phrase | None, units: Phrases) -> None:
    fight = current(context)
    if who is None or isinstance(fight, Battle):
        help = "write `Germany intercepts with 2 ftr` under a `raid` line"
        raise context.error("only a raid is intercepted, by a power that the line names", help)
    rise(context, combatant(context, who), context.stacks(units))


def rise(context: Context, player: str, interceptors: Sequence[Stack]) -> None:
    fight = current(context)
    if isinstance(fight, Raid) and context.now.rounds.fired:
        open_fight(context, AirBattle, fight.territory)
    elif isinstance(fight, Raid):
        # The air battle comes first, as in TripleA. The raid itself opens when the guns or the bombers roll.
        recast(context, AirBattle)
    context.now.defender, forces = player, forces_of(interceptors, player)
    context.emit(Lineup, player, territory=fight.territory, side="defender", forces=forces)


@statement
def aim(context: Context, who: Phrase | None, gun: Phrase, target: Phrase) -> None:
    context.emit(
        Declaration,
        combatant(context, who),
        topic="aim",
        territory=current(context).territory,
        units=units_of(context.stacks((gun,))),
        target=aimed_at(context, target),
        combat_round=context.now.rounds.number,
    )


@statement
def loss(context: Context, who: Phrase | None, units: Phrases, cause: Tree | None) -> None:
    player = party(context, who)
    reason = _cause(context, cause.children[0]) if cause else None
    amount = money_in(units[0]) if len(units) == 1 else None
    if amount is not None and reason == "kamikaze":
        units = ((*units[0], Word("fighter", units[0][-1].column, "")),)
    elif amount is not None:
        bombed(context, combatant(context, who), amount)
        return
    take_losses(context, player, context.stacks(units, placed=True), reason)


def bombed(context: Context, victim: str, amount: int) -> None:
    last = next(context.latest(), None)
    if isinstance(last, Bombing) and last.rocket:
        if amount != last.amount:
            raise context.error(f"the rocket's die shows {last.amount}", "leave this line out: the loss is worked out")
        return
    fight = current(context)
    if isinstance(fight, Battle) and context.board.territories[fight.territory].capital_of == victim:
        context.emit(Payment, victim, amount=amount, reason="capital", to=context.mover())
        return
    if isinstance(fight, Battle):
        raise context.error("money is lost in a raid, and this is a battle", "name the units lost, as in `loses 2 inf`")
    context.emit(Bombing, territory=fight.territory, amount=amount, victim=victim)


@statement
def setback(context: Context, amount: Token) -> None:
    context.emit(Declaration, topic="setback", territory=current(context).territory, amount=int(amount))


def _cause(context: Context, words: Phrase | Token) -> str:
    text = (words if isinstance(words, str) else typed(words)).lower()
    if "kamikaze" in text:
        return "kamikaze"
    if isinstance(words, str):
        return "combat"
    if text in ("fuel", "no fuel", "crash"):
        return "no_landing"
    return "aa" if context.board.units[context.stacks((words,))[0].unit].aa_in_battle else "combat"


def take_losses(context: Context, player: str, stacks: Sequence[Stack], cause: str | None) -> None:
    now = context.now
    if now.phase == Phase.COMBAT and not all(stack.place for stack in stacks):
        current(context)
    if now.fight and player == now.player:
        flights.stop_over(context, now.fight.territory, units_of(stacks))
    cause = cause or ("combat" if now.fight else "aa" if now.roller else None)
    for (territory, hit), group in groupby(stacks, lambda stack: (_scene(context, player, stack), stack.hit)):
        fallen = list(group)
        context.emit(
            Damage if hit else Loss,
            player,
            territory=territory,
            units=units_of(fallen),
            forces=forces_of(fallen, player),
            combat_round=now.rounds.number if now.fight else None,
            **({} if hit else {"cause": cause}),
        )
    now.rounds = now.rounds.after_losses()


def _scene(context: Context, player: str, stack: Stack) -> str | None:
    """Where a unit falls, as the moves have placed it.

    A ship hit from the shore lies off the beach, troops that drown were bound for it, and a flight hit on its way is
    at its end.
    """
    now = context.now
    if stack.place:
        return context.place(stack.place, stack)
    if now.fight is None:
        if now.roller is None:
            raise fault(stack.words, "where this is lost is not said", "add the place, as in `loses 1 ftr in Baltic`")
        flights = (move for move in reversed(now.moves) if stack.unit in move.units)
        return next((move.destination for move in flights if not move.route or now.gun in move.route), now.gun)
    site = now.fight.territory
    if context.board.units[stack.unit].sea and not context.is_water(site):
        landings = (move for move in now.moves if move.destination == site and context.is_water(move.origin))
        return next((move.origin for move in landings if any(context.board.units[u].land for u in move.units)), site)
    if context.board.units[stack.unit].land and context.is_water(site) and player == now.player:
        beaches = {move.destination for move in now.moves if move.origin == site and stack.unit in move.units}
        return beaches.pop() if len(beaches) == 1 else site
    return site


@statement
def retreat(
    context: Context, who: Phrase | None, units: Phrases | None, step: Tree | None, survivors: Phrases | None
) -> None:
    stacks = context.stacks(named) if (named := units or survivors) else []
    afloat = context.is_water(current(context).territory)
    destination = context.names.places.get(step.children[0], afloat=afloat) if step else None
    _leave(context, combatant(context, who), stacks, destination, submerged=False)


@statement
def submerge(context: Context, who: Phrase | None, units: Phrases | None) -> None:
    _leave(context, combatant(context, who), context.stacks(units) if units else [], None, submerged=True)


@statement
def touch_down(context: Context, who: Phrase, units: Phrases) -> None:
    """`US lands 1 ftr in Hawaii`: defending aircraft whose carrier has sunk."""
    player, stacks, zone = combatant(context, who), context.stacks(units, placed=True), current(context).territory
    if not stacks or not stacks[0].place or context.side_of(player) == "attacker":
        help = "write `US lands 1 ftr in Hawaii`; the attacker's aircraft land in the noncombat move"
        raise context.error("`lands` names a defender's aircraft, and where they come down", help)
    count, forces = sum(stack.count for stack in stacks), forces_of(stacks, player)
    context.emit(Landing, player, origin=zone, destination=context.place(stacks[0].place), count=count, forces=forces)


def _leave(context: Context, player: str, stacks: list[Stack], destination: str | None, *, submerged: bool) -> None:
    context.emit(
        Retreat,
        player,
        territory=current(context).territory,
        units=units_of(stacks) or None,
        forces=forces_of(stacks, player) or None,
        destination=destination,
        submerged=submerged,
        combat_round=context.now.rounds.number,
    )
    context.now.rounds = context.now.rounds.after_losses()


@statement
def take(context: Context, who: Phrase | None, place: Phrase, origin: Tree | None, survivors: Phrases | None) -> None:
    player, fight = context.actor(who), context.now.fight
    victim = fight and context.board.territories[fight.territory].capital_of
    if victim and (plunder := money_in(place)) is not None:
        bombed(context, victim, plunder)
        return
    territory = fight.territory if fight and typed(place).lower() == "it" else context.place(place)
    loser = origin and context.names.powers.get(origin.children[0])
    fought = fight is not None and fight.territory == territory and isinstance(fight, Battle)
    if survivors and not fought:
        open_fight(context, Battle, territory)
    if survivors or fought:
        _end(context, player, survivors)
    if not context.is_water(territory):
        context.emit(Capture, player, territory=territory, previous_owner=loser)


@statement
def taken(context: Context, place: Phrase, captor: Phrase | None, survivors: Phrases | None) -> None:
    take(context, captor, place, None, survivors)


def held(context: Context, who: Phrase | None, places: Phrases | None, survivors: Phrases | None) -> None:
    if who and not places and context.edition.sides and _names_a_place(context, who):
        who, places = (who[0]._replace(text="defender"),), (who,)
    territory = places and context.place(places[0])
    if territory and (context.now.fight is None or context.now.fight.territory != territory):
        open_fight(context, Battle, territory)
    if who is None:
        raise context.error("who holds is not said", "start the line with the power, as in `Russia holds with 1 inf`")
    _end(context, party(context, who), survivors)


def _names_a_place(context: Context, who: Phrase) -> bool:
    return not (context.names.powers.meanings(who) or _side_named(context, who)) and bool(
        context.names.places.meanings(who)
    )


@statement
def win(context: Context, who: Phrase | None, survivors: Phrases | None) -> None:
    if _alliance(who) and not context.now.fight:
        victory(context, who, None)
        return
    if who and _names_a_place(context, who):
        territory, fight = context.place(who), context.now.fight
        if fight is None or fight.territory != territory:
            open_fight(context, Battle, territory)
        who = None
    _end(context, party(context, who), survivors)


@statement
def victory(context: Context, who: Phrase | None, named: Phrase | None) -> None:
    words = named or who
    side = _alliance(words) or min(context.board.alliances[context.actor(words)])
    context.reach(Phase.INCOME)
    context.emit(Victory, text=context.line.text.strip(), side=side)


def _alliance(words: Phrase | None) -> str | None:
    return next((_ALLIANCES[word.text] for word in words or () if word.text in _ALLIANCES), None)


@statement
def stalemate(context: Context) -> None:
    _end(context, None, None)


def _end(context: Context, winner: str | None, survivors: Phrases | None) -> None:
    stacks = context.stacks(survivors) if survivors else []
    context.emit(
        Result,
        winner,
        territory=current(context).territory,
        winner=winner,
        survivors=units_of(stacks) if survivors else None,
        damaged=units_of(stack for stack in stacks if stack.damaged or stack.hit) or None,
    )
