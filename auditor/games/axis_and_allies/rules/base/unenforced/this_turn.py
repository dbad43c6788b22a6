"""What the mover has done in this turn."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from auditor.games.axis_and_allies.events import Battle, Capture, Casualties, Loss, Move, Phase, Retreat, Step, Volley
from auditor.games.axis_and_allies.facts import OWNER
from auditor.games.axis_and_allies.replay import Engagement, State, Turn
from auditor.games.axis_and_allies.rules.base.unenforced.editions import AXIS, with_partner
from auditor.games.axis_and_allies.rules.base.unenforced.kinds import at_sea, only
from auditor.kit import Event


@dataclass
class _Foresight:
    turns: dict[tuple[int | None, str | None], list[Event]] | None = None


def whole_turn(game: State, player: str) -> Sequence[Event]:
    """All that the log has under a power's steps in this round, including what the replay has not reached."""
    foresight = game.notes(_Foresight)
    if foresight.turns is None:
        foresight.turns = defaultdict(list)
        events: list[Event] = []
        for event in game.record.events:
            if isinstance(event, Step):
                events = foresight.turns[event.round, event.player]
            events.append(event)
    return foresight.turns.get((game.turn.round, player), ())


def joint_turns(game: State) -> list[Turn]:
    """This turn, with that of Britain's other half if it has begun."""
    turn, powers = game.turn, with_partner(game.turn.player)
    recent = takewhile(lambda other: other.round == turn.round, reversed(game.turns))
    return [turn, *(other for other in recent if other.player in powers and other.player != turn.player)]


def net_arrivals(moves: Iterable[Move], territory: str) -> Counter[str]:
    """The units that these moves bring to a territory, less those that they take from it; a count may be negative."""
    net: Counter[str] = Counter()
    for move in moves:
        if move.destination == territory:
            net.update(move.units)
        if move.origin == territory:
            net.subtract(move.units)
    return net


def surely_moved(game: State, territory: str, name: str) -> int:
    """How many of the mover's units of a type there have certainly moved in the combat move, or retreated."""
    unit, count = game.unit(name), 0
    for move in game.turn.of(Move, Phase.COMBAT_MOVE):
        if move.origin == territory and (unit is None or unit.movement > 1):
            count = max(0, count - move.units.get(name, 0))  # those that left may be the ones that came
        count += move.units.get(name, 0) if move.destination == territory else 0
    ledger = (game.turn.moved.get((territory, name)) or Counter()).total()
    for retreat in game.turn.of(Retreat):
        if retreat.destination == territory:
            count += ledger if retreat.units is None else retreat.units.get(name, 0)
    return min(count, ledger)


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


def crashed_in(game: State, territory: str) -> Counter[str]:
    return sum((Counter(loss.units) for loss in crashes(game) if loss.territory == territory), Counter())
