"""What is left after a battle whose losses a typed log gives in part, or not at all."""

from collections import Counter
from collections.abc import Iterator

from auditor.games.axis_and_allies.battle.armies import types_of
from auditor.games.axis_and_allies.battle.battlefield import interceptors
from auditor.games.axis_and_allies.events import (
    Battle,
    Bombing,
    Damage,
    Fight,
    Loss,
    Move,
    Phase,
    Raid,
    Result,
    Retreat,
    Volley,
    by,
)
from auditor.games.axis_and_allies.facts import DAMAGE, LINES, OWNER, UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import Engagement, State
from auditor.games.axis_and_allies.replay.captures import falls
from auditor.games.axis_and_allies.typed_events import Unsettled
from auditor.games.axis_and_allies.unsaid.shipping import bulk, friendly, room, troops
from auditor.kit import Event


def fighting(game: State, territory: str, *, enemy: bool) -> Counter[Piece]:
    """The units there that take part in a battle: the enemy's, or the mover's own. Cargo and guns do not."""
    player, at_sea = game.turn.player, game.at_sea(territory)
    present = Counter(
        {
            piece: count
            for piece, count in game.now.stack(territory).items()
            if (game.at_war(player, piece.owner) if enemy else piece.owner == player)
            and (unit := game.unit(piece.type))
            and not (unit.infrastructure or (at_sea and unit.freight))
        }
    )
    return present if enemy else present - _on_other_missions(game, territory)


def _on_other_missions(game: State, territory: str) -> Counter[Piece]:
    """The aircraft over a battle that came to raid, to escort or to drop troops."""
    flown: Counter[str] = Counter()
    is_fought_over = any(fight.territory == territory for fight in game.turn.of(Fight))
    for move in game.turn.moves_into(territory) if is_fought_over else ():
        if move.mission in ("raid", "escort", "airlift"):
            flown += Counter(move.units) - Counter(move.cargo)
    return Counter({Piece(game.turn.player, name): count for name, count in flown.items()})


def before_result(game: State, fight: Engagement, result: Result) -> Iterator[Event]:
    """The loser has nothing left but what got away, and the winner what the result lists."""
    territory = result.territory
    won = game.allied(game.turn.player, result.winner)
    # Where land can be contested, a defender who holds on may leave the attacker standing.
    if result.winner is None or (game.edition.contested_land and not won):
        return
    if not any(game.allied(game.turn.player, left.player) != won for left in fight.of(Retreat)):
        yield from _lose(result, territory, _beaten(game, fight, enemy=won))
    if result.survivors is not None:
        yield from _cut_to_survivors(game, fight, result, enemy=not won)
        yield from _damage_to_survivors(game, result, enemy=not won)
    elif _losses_unsaid(game, fight):
        game.put_in_doubt(UNITS, _untold(territory), territory)


def before_capture(game: State, territory: str) -> None:
    """A territory that is taken with no battle logged has lost its defenders, at a cost that is not known."""
    if fighting(game, territory, enemy=True):
        game.put_in_doubt(UNITS, _untold(territory), territory)


def after_battle(game: State, fight: Engagement) -> Iterator[Event]:
    territory, results, retreats = fight.opening.territory, fight.of(Result), fight.of(Retreat)
    if not isinstance(fight.opening, Battle):
        yield from _cost_of_raid(game, fight)
        return
    if not (results or retreats):
        yield from unsettled(game, territory, fight.opening)
    elif (retreats or any(result.winner is None for result in results)) and _losses_unsaid(game, fight):
        refuges = (retreat.destination for retreat in retreats if retreat.destination)
        game.put_in_doubt(UNITS, _untold(territory), territory, *refuges)
    for retreat in retreats if not game.edition.contested_land else ():
        if not (retreat.destination or retreat.submerged):
            yield from _fall_back(game, fight, retreat)
    if game.at_sea(territory):
        yield from _cargo_of_sunk_ships(game, fight)
        yield from _landings_called_off(game, fight)


def unfought(game: State) -> Iterator[Event]:
    """Attacks for which the turn has gone past its combat with no battle."""
    fought = {fight.opening.territory for fight in game.turn.fights}
    for move in game.turn.of(Move, Phase.COMBAT_MOVE):
        if move.destination not in fought:
            if move.mission == "raid":
                _forget_the_victims_cash(game, move.destination)
            fought.add(move.destination)
            yield from unsettled(game, move.destination, move)


def unsettled(game: State, territory: str, at: Event) -> Iterator[Event]:
    attackers = fighting(game, territory, enemy=False)
    defenders = types_of(fighting(game, territory, enemy=True)) - interceptors(game, territory)
    if not game.edition.contested_land and attackers and defenders:
        goes_on = game.turn.events[-1] is not game.record.events[-1]
        if goes_on and not (game.now.doubt(LINES) or game.now.doubt(UNITS.of(territory))):
            yield Unsettled(**at.where(), territory=territory)
        game.put_in_doubt(UNITS, _untold(territory), territory)
        if game.at_sea(territory):
            game.put_in_doubt(DAMAGE, _untold(territory), territory)
        elif any((unit := game.unit(piece.type)) and unit.land for piece in attackers):
            game.put_in_doubt(OWNER, _untold(territory), territory)


def _cost_of_raid(game: State, raid: Engagement) -> Iterator[Event]:
    territory = raid.opening.territory
    bombers = any(
        (unit := game.unit(name)) and unit.strategic_bomber for name in game.now.units_of(territory, game.turn.player)
    )
    bombs = [volley for volley in raid.of(Volley) if volley.purpose == "bombing" and volley.faces]
    if raid.of(Bombing) or not isinstance(raid.opening, Raid):
        return
    if bombs:
        yield Bombing(**bombs[-1].where(), territory=territory, amount=sum(sum(volley.faces or ()) for volley in bombs))
    elif bombers:
        _forget_the_victims_cash(game, territory)


def _forget_the_victims_cash(game: State, territory: str) -> None:
    victim = game.bombed_power(territory) or game.now.owners.get(territory) or ""
    game.now.forget_money(f"the log does not say what the raid on {territory} cost; add each raid's dice", victim)


def _untold(territory: str) -> str:
    return f"the log does not say what the battle in {territory} left; add its losses, or its survivors"


def _losses_unsaid(game: State, fight: Engagement) -> bool:
    """A battle with defenders, no losses, and no dice that all miss."""
    stood = any(game.at_war(game.turn.player, owner) for owner, _ in game.turn.start.stack(fight.opening.territory))
    volleys = fight.of(Volley)
    all_missed = bool(volleys) and all(volley.hits == 0 for volley in volleys)
    return stood and not (all_missed or any(isinstance(event, Loss | Damage) for event in fight.events))


def _beaten(game: State, fight: Engagement, *, enemy: bool) -> Counter[Piece]:
    if not enemy and not fight.of(Loss):
        # `Russia holds`, with nothing more, may as well be a retreat that the log leaves out.
        game.put_in_doubt(UNITS, _untold(fight.opening.territory), fight.opening.territory, *_origins(game, fight))
        return Counter()
    return fighting(game, fight.opening.territory, enemy=enemy)


def _origins(game: State, fight: Engagement) -> list[str]:
    """The neighbouring spaces from which the attacking troops or ships may have entered a battle."""
    spaces, site = game.map.territories, fight.opening.territory
    found: set[str] = set()
    for move in game.turn.moves_into(site):
        if not all(game.map.units[name].air for name in move.units):
            found |= {move.route[-2]} if move.route else spaces[site].neighbours & spaces[move.origin].neighbours
    return sorted(space for space in found if game.at_sea(space) == game.at_sea(site))


def _fall_back(game: State, fight: Engagement, retreat: Retreat) -> Iterator[Event]:
    """A retreat that names no place goes back the way the attackers came. A submarine may go anywhere next door."""
    site, player = retreat.territory, retreat.player or game.turn.player
    there = game.now.units_of(site, player)
    named = there & Counter(retreat.units or there)
    leaving = {name: count for name, count in named.items() if not game.map.units[name].air}
    refuges = _origins(game, fight)
    if all(game.map.units[name].submarine for name in leaving):
        refuges = sorted(filter(game.at_sea, game.map.territories[site].neighbours))
    if leaving and len(refuges) == 1:
        yield Retreat(**retreat.where(), territory=site, units=leaving, destination=refuges[0])
        return
    reason = f"the log does not say where the {player} retreated to from {site}; add where each retreat goes"
    for name in leaving:
        game.put_in_doubt(UNITS, reason, site, *refuges, unit=name)


def _cut_to_survivors(game: State, fight: Engagement, result: Result, *, enemy: bool) -> Iterator[Event]:
    """`taken with 2 arm` counts the troops that stay, and need not count the aircraft that fly home."""
    territory, survivors = result.territory, result.survivors or {}
    there = fighting(game, territory, enemy=enemy)
    lost: Counter[Piece] = Counter()
    for name in dict.fromkeys(piece.type for piece in there):
        owners = [piece for piece in there if piece.type == name]
        missing = sum(there[piece] for piece in owners) - survivors.get(name, 0)
        if not enemy and name not in survivors and game.map.units[name].air:
            if missing > _flown_off(game, result, name) and _losses_unsaid(game, fight):
                game.put_in_doubt(UNITS, _untold(territory), territory, unit=name)
        elif missing <= 0:
            continue
        elif len(owners) == 1:
            lost[owners[0]] = missing
        elif name in survivors:
            reason = f"the log does not say whose {name} survived in {territory}"
            game.put_in_doubt(UNITS, f"{reason}; give each power's losses", territory, unit=name)
        else:
            lost.update({piece: there[piece] for piece in owners})
    yield from _lose(result, territory, lost)


def _flown_off(game: State, result: Result, name: str) -> int:
    """How many aircraft of a type the rest of the turn shows to have left the battle alive."""
    flights = game.ahead.moves_from(result.territory, after=game.turn.of(Fight)[-1])
    return sum(move.units.get(name, 0) for move in flights)


def _damage_to_survivors(game: State, result: Result, *, enemy: bool) -> Iterator[Event]:
    """`wins with 1 damaged bb`, where no line has said that it was hit."""
    site, ships = result.territory, fighting(game, result.territory, enemy=enemy)
    for name, stated in (result.damaged or {}).items():
        alike = [piece for piece in ships if piece.type == name]
        fresh = stated - sum(game.now.hits_on(site, piece) for piece in alike)
        if fresh > 0 and len(alike) == 1:
            yield Damage(**result.where(), territory=site, units={name: fresh}, forces={alike[0].owner: {name: fresh}})
        elif fresh > 0:
            reason = f"the log does not say whose {name} was damaged in {site}"
            game.put_in_doubt(DAMAGE, f"{reason}; say whose ship was damaged", site, unit=name)


def _cargo_of_sunk_ships(game: State, fight: Engagement) -> Iterator[Event]:
    zone = fight.opening.territory
    for side in (True, False):
        stack = {p: n for p, n in game.now.stack(zone).items() if game.allied(game.turn.player, p.owner) == side}
        kinds = {piece: unit for piece in stack if (unit := game.unit(piece.type))}
        cargo = Counter({piece: stack[piece] for piece, unit in kinds.items() if unit.freight})
        seats = sum(unit.transport_capacity * stack[piece] for piece, unit in kinds.items())
        if cargo and not seats and not game.now.doubt(UNITS.of(zone)):
            yield from _lose(fight.opening, zone, cargo)
        elif sum((kinds[piece].transport_cost or 0) * count for piece, count in cargo.items()) > seats:
            reason = f"the log does not say which troops sank with the transports in {zone}"
            game.put_in_doubt(UNITS, f"{reason}; add the cargo to each battle's losses", zone)


def _landings_called_off(game: State, fight: Engagement) -> Iterator[Event]:
    """The moves put troops on the beach before the sea battle that their transports must win."""
    zone, player = fight.opening.territory, game.turn.player
    landings = [move for move in game.turn.moves_from(zone) if not game.at_sea(move.destination)]
    drowned = sum((Counter(loss.units) for loss in fight.of(Loss) if loss.player == player), Counter[str]())
    ashore = Counter(troops(game, sum((Counter(move.units) for move in landings), Counter[str]()))) - drowned
    beaches = list(dict.fromkeys(move.destination for move in landings if troops(game, move.units)))
    retreats = [left for left in fight.of(Retreat) if left.player == player and not left.submerged]
    retreats = [left for left in retreats if left.units is None or room(game, left.units)]
    seats = room(game, friendly(game, game.now.stack(zone)))
    if not ashore or (bulk(game, ashore) <= seats and not retreats):
        return
    pieces = Counter({Piece(player, name): count for name, count in ashore.items()})
    refuges = [left.destination for left in retreats if left.destination]
    known = len(beaches) == 1 and not game.now.doubt(UNITS.of(zone))
    if known and not (seats or retreats):
        yield from _lose(fight.opening, beaches[0], pieces)
    elif known and refuges and bulk(game, ashore) <= seats:
        for piece, count in pieces.items():
            game.carry(beaches[0], refuges[0], piece, count)
    else:
        reason = f"the log does not say which troops landed from {zone}; write each landing as a move"
        for name in ashore:
            game.put_in_doubt(UNITS, reason, *beaches, *refuges, unit=name)
        for beach in (beach for beach in beaches if (retreats or len(beaches) > 1) and falls(game, beach)):
            game.put_in_doubt(OWNER, reason, beach)


def _lose(at: Event, territory: str, pieces: Counter[Piece]) -> Iterator[Event]:
    for owner in dict.fromkeys(piece.owner for piece in pieces):
        units = {piece.type: count for piece, count in pieces.items() if piece.owner == owner}
        yield Loss(**by(owner, at), territory=territory, units=units, forces={owner: units}, cause="combat")
