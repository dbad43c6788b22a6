"""Questions that several rules ask about what the mover has done in this turn."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from itertools import takewhile
from typing import TypeVar

from auditor.games.axis_and_allies.events import Battle, Capture, Casualties, Loss, Move, Phase, Retreat, Volley
from auditor.games.axis_and_allies.facts import OWNER
from auditor.games.axis_and_allies.replay import Engagement, Leg, State, Turn, routes_from
from auditor.games.axis_and_allies.rules.base.kinds import at_sea, only, units_in
from auditor.games.axis_and_allies.rules.base.powers import AXIS, with_partner
from auditor.kit import Event

T = TypeVar("T")


def whole_turn(game: State, player: str) -> Sequence[Event]:
    """All that the log has under a power's steps in this round, including what the replay has not reached."""
    return game.ahead.turns.get((game.turn.round, player), ())


def joint_turns(game: State) -> list[Turn]:
    """This turn, with that of Britain's other half if it has begun."""
    turn, powers = game.turn, with_partner(game.turn.player)
    recent = takewhile(lambda other: other.round == turn.round, reversed(game.turns))
    return [turn, *(other for other in recent if other.player in powers and other.player != turn.player)]


def net_arrivals(game: State, territory: str, phase: Phase | None = None) -> Counter[str]:
    """The units that have moved to a territory, less those that have left it; a count may be negative.

    An airlift is left out, as it has clauses of its own on where it may go.
    """
    net = units_in(move for move in game.turn.moves_into(territory, phase) if move.mission != "airlift")
    net.subtract(units_in(move for move in game.turn.moves_from(territory, phase) if move.mission != "airlift"))
    return net


def within(game: State, origin: str, movement: int, may_step: Callable[[str, str], bool]) -> Iterator[tuple[str, int]]:
    """Each space that is within this much movement, with its distance, nearest first."""
    routes = routes_from(game.map, origin, may_step)
    return takewhile(lambda reached: reached[1] <= movement, ((route[-1], len(route) - 1) for route in routes))


def linked(sets: Iterable[Set[T]]) -> list[set[T]]:
    """These sets, with any that overlap made into one."""
    groups: list[set[T]] = []
    for new in sets:
        met = [group for group in groups if group & new]
        groups = [*(group for group in groups if group not in met), set(new).union(*met)]
    return groups


def sound_legs(game: State, move: Move) -> list[Leg]:
    """The legs of a move that aa/move-range finds no fault with."""
    return [leg for leg in game.turn.legs.get(move, ()) if leg.route and not leg.obstacle and leg.able >= leg.count]


def unmoved(game: State, territory: str, name: str) -> int | None:
    """How many of the mover's units of a type there have stayed put. None if no other has joined them."""
    arrived = game.turn.moved.get((territory, name))
    if not arrived:
        return None
    # An edit puts units in a place with all their movement left.
    full = unit.movement if game.turn.edited and (unit := game.unit(name)) else None
    spent = sum(count for left, count in arrived.items() if full is None or left < full)
    return game.now.count(territory, game.turn.player, name) - spent


def surely_moved(game: State) -> Counter[tuple[str, str]]:
    """For a place and a type, how many of the mover's units have certainly made a combat move there, or retreated."""
    turn, counts = game.turn, Counter[tuple[str, str]]()
    for move in turn.of(Move, Phase.COMBAT_MOVE):
        for name, count in move.units.items():
            if (unit := game.unit(name)) is None or unit.movement > 1:  # those that left may be the ones that came
                counts[move.origin, name] = max(0, counts[move.origin, name] - count)
            counts[move.destination, name] += count
    arrived = Counter({key: movement.total() for key, movement in turn.moved.items()})
    for retreat in turn.of(Retreat):
        for (place, name), count in arrived.items():
            if retreat.destination == place:
                counts[place, name] += count if retreat.units is None else retreat.units.get(name, 0)
    return counts & arrived


def landings(game: State, phase: Phase = Phase.COMBAT_MOVE) -> Iterator[tuple[str, Move]]:
    """Each move of this turn that puts troops ashore, after the sea zone that they leave."""
    for move in game.turn.of(Move, phase):
        last = move.route[-2] if move.route and len(move.route) > 1 else move.origin
        if at_sea(game, last) and not at_sea(game, move.destination) and only(game, move.units, "land"):
            yield last, move


def won_from_enemy(game: State) -> set[str]:
    """The land that the mover's troops have taken in this turn, and in which none of them stood before."""
    turn = game.turn
    entered = {move.destination for move in turn.of(Move, Phase.COMBAT_MOVE)}
    entered.update(battle.territory for battle in turn.of(Battle))
    return {
        capture.territory
        for capture in turn.of(Capture)
        if capture.phase in (Phase.COMBAT_MOVE, Phase.COMBAT)
        and capture.territory in turn.conquered
        and not at_sea(game, capture.territory)
        and not _is_from_a_friend(capture, turn.player)
        # TripleA may print an earlier turn's capture in this one's result, and only the owners tell those apart.
        and (capture.territory in entered or not turn.start.doubt(OWNER.of(capture.territory)))
    }


def _is_from_a_friend(capture: Capture, captor: str) -> bool:
    """Dutch land is taken over, and a freed capital's lands are handed back, in the words of a conquest."""
    loser = capture.previous_owner
    if loser is None or loser.startswith(("Neutral", "Mongolians")):
        return False
    return (loser in AXIS) == (captor in AXIS)


def claimants(game: State) -> dict[Capture, Move]:
    """For each capture of the turn, the move under which it is printed."""
    found, move = {}, None
    for event in game.turn.events:
        if isinstance(event, Move):
            move = event
        elif isinstance(event, Capture) and move:
            found[event] = move
    return found


def fought(fight: Engagement) -> bool:
    """Whether dice were rolled in it. A brief summary shows that only by the losses."""
    return any(isinstance(event, Volley | Loss | Casualties) for event in fight.events)


def was_mauled(game: State, zones: Collection[str]) -> bool:
    """Whether a battle in one of these zones sank the mover's transports or troops, or drove them off."""
    turn = game.turn
    sunk = [loss.units for loss in turn.of(Loss) if loss.territory in zones and turn.player in (loss.forces or ())]
    sunk += [loss.units for loss in turn.of(Casualties) if loss.territory in zones and loss.player == turn.player]
    return any("transport" in units or only(game, units, "land") for units in sunk) or any(
        retreat.territory in zones and retreat.destination for retreat in turn.of(Retreat)
    )


def crashes(game: State) -> list[Loss]:
    """The mover's aircraft that were removed for want of a landing place."""
    losses = (loss for loss in game.turn.of(Loss) if loss.cause == "no_landing" and loss.territory)
    return [
        loss for loss in losses if loss.phase != Phase.COMBAT and game.turn.player in (loss.forces or [loss.player])
    ]
