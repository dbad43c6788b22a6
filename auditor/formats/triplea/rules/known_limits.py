"""Legal things that TripleA cannot do, and that players therefore do by edit. A match explains; it never excuses."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import pairwise

from auditor.core.events import Event
from auditor.games.axis_and_allies import events as aa
from auditor.games.axis_and_allies.facts import RELATIONSHIPS
from auditor.games.axis_and_allies.replay import Table, shortest_route
from auditor.games.axis_and_allies.rules.base.kinds import at_sea, only
from auditor.games.axis_and_allies.rules.base.powers import AXIS, BRITAIN
from auditor.games.axis_and_allies.rules.base.turn_queries import joint_turns, landings
from auditor.games.axis_and_allies.rules.base.unenforced.neutrality import (
    NEUTRAL_POWERS,
    open_to_aircraft,
    still_neutral,
)

_LEND_LEASE_ZONE, _LEND_LEASE_WORTH = "125 Sea Zone", 5
_LIBERATION_WORTH = 12


def known_limit(edit: aa.Edit, game: Table) -> str | None:
    """What the edit may make up for. Call it when the edit's turn is over."""
    change = edit.change
    if change is None or not game.edition.second_world_war:
        return None
    reasons = (explain(change, game) for explain in (*_EVERYWHERE, *(_GLOBAL if game.edition.global_rules else ())))
    return next((f"it matches a known limit of the engine: {reason}" for reason in reasons if reason), None)


def _as_move(change: Event, game: Table) -> aa.Move | None:
    """Players move units in edit mode, or remove them in one place and add them in another."""
    if not isinstance(change, aa.Adjustment):
        return change if isinstance(change, aa.Move) else None
    for other in (edit.change for edit in game.turn.of(aa.Edit)):
        if not isinstance(other, aa.Adjustment):
            continue
        for old, new in ((change, other), (other, change)):
            if old.removed and old.removed == new.added and old.territory and new.territory:
                units = dict(sum(map(Counter, old.removed.values()), Counter[str]()))
                return aa.Move(**change.where(), units=units, origin=old.territory, destination=new.territory)
    return None


def _second_unloading(change: Event, game: Table) -> str | None:
    move = _as_move(change, game) if game.edition.second_unloading and change.phase != aa.Phase.COMBAT_MOVE else None
    if move is None or not only(game, move.units, "land"):
        return None
    if not any((zone, assault.destination) == (move.origin, move.destination) for zone, assault in landings(game)):
        return None
    refused = "it refuses a second unloading into the territory just assaulted"
    if game.edition.strict_transports:
        return f"{refused}, but that is not legal under LHTR either"
    return f"{refused}, which is legal in Revised, though not under LHTR"


def _submarines(change: Event, game: Table) -> str | None:
    move = _as_move(change, game)
    if move is None or move.units.keys() != {"submarine"}:
        return None
    retreats = (retreat for retreat in game.turn.of(aa.Retreat) if retreat.territory in (move.origin, move.destination))
    return "submarines submerge all or none, and retreat with the fleet" if any(retreats) else None


def _refused_retreat(change: Event, game: Table) -> str | None:
    move = _as_move(change, game) if game.edition.strict_transports else None
    if move is None or not any(battle.territory == move.origin for battle in game.turn.of(aa.Battle)):
        return None
    enemies = {name for owner, name in game.now.stack(move.destination) if game.at_war(game.turn.player, owner)}
    return "it can refuse a retreat into a zone with only enemy submarines" if enemies == {"submarine"} else None


def _bombardment(change: Event, game: Table) -> str | None:
    if not isinstance(change, aa.Adjustment) or not change.added or at_sea(game, change.territory or ""):
        return None
    rolls = (roll for roll in game.turn.of(aa.Volley) if roll.territory == change.territory and roll.hits)
    if game.turn.player not in change.added and any(only(game, roll.units or {}, "sea") for roll in rolls):
        return "every ship that can bombard does so, where the attacker should choose"
    return None


def _neutral_canal(change: Event, game: Table) -> str | None:
    move, board = _as_move(change, game), game.board
    if move is None or board is None or not only(game, move.units, "sea") or move.origin not in board.territories:
        return None
    route = shortest_route(board, move.origin, move.destination, lambda _, there: game.at_sea(there))
    steps = [set(step) for step in pairwise(route or ())]
    for canal in board.canals:
        stances = {
            board.relationship(game.now, game.turn.player, game.now.owners.get(land)).stance for land in canal.land
        }
        held_by_power = not any(game.now.owners.get(land) in NEUTRAL_POWERS for land in canal.land)
        if "neutral" in stances and "war" not in stances and held_by_power and canal.between in steps:
            return f"the {canal.name} may be used by leave of its owner, who is at peace"
    return None


def _overflight(change: Event, game: Table) -> str | None:
    move, board = _as_move(change, game), game.board
    if move is None or board is None or not {move.origin, move.destination} <= board.territories.keys():
        return None
    aircraft = [unit for name in only(game, move.units, "air") if (unit := game.unit(name))]
    if not aircraft:
        return None
    barrier = game.mover(aircraft[0]).barrier
    route = shortest_route(
        board,
        move.origin,
        move.destination,
        lambda here, there: not barrier(here, there) or bool(open_to_aircraft(game, there)),
    )
    # Of the land that may be overflown, only a neutral that has been attacked may also be landed on.
    spaces = [space for space in (route or ())[1:] if space != move.destination or still_neutral(game, space)]
    return next(filter(None, (open_to_aircraft(game, space) for space in spaces)), None)


def _declined_war(change: Event, game: Table) -> str | None:
    if not (isinstance(change, aa.Relationship) and "Americans" in change.powers and change.round in (3, 4)):
        return None
    return "the United States need not go to war in round 3" if change.before == "War" else None


def _rocketed_base(change: Event, game: Table) -> str | None:
    hit = any(bombing.rocket and "airfield" in (bombing.target or "") for bombing in game.turn.of(aa.Bombing))
    mends = isinstance(change, aa.DamageSet) and any(name == "airfield" for name, _ in change.levels)
    return "an air base that rockets have hit may still scramble in that turn" if hit and mends else None


def _gain(change: Event) -> int:
    return change.balance - change.before if isinstance(change, aa.Treasury) and change.before is not None else 0


def _refund(change: Event, game: Table) -> str | None:
    player = change.player or ""
    if _gain(change) > 0 and _gain(change) == _worth(game.now.unplaced.get(player, {}), player, game):
        return "units that cannot be placed are refunded, where it keeps them for a later turn"
    return None


def _worth(units: Mapping[str, int], player: str, game: Table) -> int:
    """Units of unknown price count for nothing."""
    prices = game.board.prices(game.now, player) if game.board else {}
    return sum(prices.get(name, 0) * count for name, count in units.items())


def _britains_treasuries(change: Event, game: Table) -> str | None:
    moved = abs(_gain(change))
    if not moved or change.player not in BRITAIN:
        return None
    for event in (event for turn in joint_turns(game) for event in turn.events):
        match event:
            case aa.Payment(reason="capital", player="Japanese") if moved == event.amount:
                return "the plunder of Tokyo goes to UK_Pacific"
            case aa.Income(source="war_bonds") if moved <= event.amount:
                return "Britain may split its war bonds between its two treasuries"
    return None


def _lend_lease(change: Event, game: Table) -> str | None:
    if change.player != "Russians" or not 0 < _gain(change) <= _LEND_LEASE_WORTH or game.now.doubt(RELATIONSHIPS):
        return None
    at_peace = [power for power in ("Germans", "Italians") if not game.at_war("Russians", power)]
    if len(at_peace) == 1 and game.now.count(_LEND_LEASE_ZONE, at_peace[0]):
        return "only the ships of a power at war with Russia cost it the objective for sea zone 125"
    return None


def _french_liberation(change: Event, game: Table) -> str | None:
    if not (isinstance(change, aa.Adjustment) and change.territory == "France"):
        return None
    units = (change.added or change.removed or {}).get("French")
    if not units or _worth(units, "French", game) > _LIBERATION_WORTH:
        return None
    # A battle's result names the power that won it, and not the French who get the land.
    captures = [capture for capture in game.turn.of(aa.Capture) if capture.territory == "France"]
    if any(capture.player not in AXIS for capture in captures):
        return f"France chooses {_LIBERATION_WORTH} PUs' worth of units when Paris is first freed"
    return None


_Explain = Callable[[Event, Table], str | None]
_EVERYWHERE: tuple[_Explain, ...] = (_second_unloading, _refused_retreat, _submarines, _bombardment)
_GLOBAL: tuple[_Explain, ...] = (
    _neutral_canal,
    _overflight,
    _declined_war,
    _rocketed_base,
    _refund,
    _britains_treasuries,
    _lend_lease,
    _french_liberation,
)
