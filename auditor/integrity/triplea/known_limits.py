"""Legal things that TripleA cannot do, and that players therefore do by edit. A match explains; it never excuses."""

from collections import Counter
from collections.abc import Callable

from auditor.core.events import Event
from auditor.games.axis_and_allies import events as aa
from auditor.games.axis_and_allies.checks.base.unenforced.editions import has_later_rules, is_balanced
from auditor.games.axis_and_allies.checks.base.unenforced.kinds import at_sea, only
from auditor.games.axis_and_allies.checks.base.unenforced.neutrality import (
    NEUTRAL_POWERS,
    is_vichy,
    still_neutral,
    was_attacked,
)
from auditor.games.axis_and_allies.checks.base.unenforced.this_turn import landings
from auditor.games.axis_and_allies.replay import Table

_BRITAIN = {"British", "UK_Pacific"}


def known_limit(edit: aa.Edit, game: Table) -> str | None:
    """What the edit may make up for. Call it when the edit's turn is over."""
    change = edit.change
    if change is None or game.edition in ("1914", "other"):
        return None
    reasons = (explain(change, game) for explain in (*_EVERYWHERE, *(_GLOBAL if game.edition == "global" else ())))
    return next((f"it matches a known limit of the engine: {reason}" for reason in reasons if reason), None)


def _changes(game: Table) -> list[Event]:
    return [edit.change for edit in game.turn.of(aa.Edit) if edit.change]


def _as_move(change: Event, game: Table) -> aa.Move | None:
    """Players move units in edit mode, or remove them in one place and add them in another."""
    if not isinstance(change, aa.Adjustment):
        return change if isinstance(change, aa.Move) else None
    for other in _changes(game):
        if not isinstance(other, aa.Adjustment):
            continue
        for old, new in ((change, other), (other, change)):
            if old.removed and old.removed == new.added and old.territory and new.territory:
                units = dict(sum(map(Counter, old.removed.values()), Counter[str]()))
                return aa.Move(**change.where(), units=units, origin=old.territory, destination=new.territory)
    return None


def _second_unloading(change: Event, game: Table) -> str | None:
    move = _as_move(change, game) if game.edition == "revised" and change.phase != aa.Phase.COMBAT_MOVE else None
    if move is None or not only(game, move.units, "land"):
        return None
    if not any((zone, assault.destination) == (move.origin, move.destination) for zone, assault in landings(game)):
        return None
    refused = "it refuses a second unloading into the territory just assaulted"
    if has_later_rules(game):
        return f"{refused}, but that is not legal under LHTR either"
    return f"{refused}, which is legal in Revised, though not under LHTR"


def _submarines(change: Event, game: Table) -> str | None:
    move = _as_move(change, game)
    if move is None or move.units.keys() != {"submarine"}:
        return None
    retreats = (retreat for retreat in game.turn.of(aa.Retreat) if retreat.territory in (move.origin, move.destination))
    return "submarines submerge all or none, and retreat with the fleet" if any(retreats) else None


def _refused_retreat(change: Event, game: Table) -> str | None:
    move = _as_move(change, game) if has_later_rules(game) else None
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
    ends = [
        {end, *board.territories[end].neighbours} for end in (move.origin, move.destination) if end in board.territories
    ]
    for canal in board.canals:
        stances = {
            board.relationship(game.now, game.turn.player, game.now.owners.get(land)).stance for land in canal.land
        }
        held_by_power = not any(game.now.owners.get(land) in NEUTRAL_POWERS for land in canal.land)
        if "neutral" in stances and "war" not in stances and held_by_power and all(canal.between & end for end in ends):
            return f"the {canal.name} may be used by leave of its owner, who is at peace"
    return None


def _overflight(change: Event, game: Table) -> str | None:
    move, board = _as_move(change, game), game.board
    if move is None or board is None or not {move.origin, move.destination} <= board.territories.keys():
        return None
    aircraft = [unit for name in only(game, move.units, "air") if (unit := game.unit(name))]
    route = game.mover(aircraft[0], terrain_only=True).route(move.origin, move.destination) if aircraft else None
    for space in (route or ())[1:]:
        owner = game.now.owners.get(space)
        if still_neutral(game, space) and was_attacked(game, space):
            return f"it forgets that {space} has been attacked, which opens it to aircraft"
        if space == move.destination:
            break
        if still_neutral(game, space) and is_balanced(game) and is_vichy(game, space):
            return f"Vichy land such as {space} may be overflown"
        if game.turn.player == "Japanese" and owner in (*_BRITAIN, "French") and not game.at_war("Japanese", owner):
            return "Japan may fly over British and French land before it is at war with them"
    return None


def _declined_war(change: Event, game: Table) -> str | None:
    if not (isinstance(change, aa.Relationship) and "Americans" in change.powers and change.round in (3, 4)):
        return None
    return "the United States need not go to war in round 3" if change.before == "War" else None


def _rocketed_base(change: Event, game: Table) -> str | None:
    hit = any(bombing.rocket and "airfield" in (bombing.target or "") for bombing in game.turn.of(aa.Bombing))
    mends = isinstance(change, aa.DamageSet) and any(name == "airfield" for name, _ in change.levels)
    return "an air base that rockets have hit may still scramble in that turn" if hit and mends else None


def _money(change: Event, game: Table) -> str | None:
    if not isinstance(change, aa.Treasury) or change.before is None:
        return None
    gain, player = change.balance - change.before, change.player or ""
    prices = game.board.prices(game.now, player) if game.board else {}
    if 0 < gain == sum(prices.get(name, 0) * count for name, count in game.now.unplaced.get(player, {}).items()):
        return "units that cannot be placed are refunded, where it keeps them for a later turn"
    if player in _BRITAIN and any(capture.territory == "Japan" for capture in game.turn.of(aa.Capture)):
        return "the plunder of Tokyo goes to UK_Pacific"
    recent = (income for turn in game.turns[-2:] for income in turn.of(aa.Income))
    if player in _BRITAIN and any(income.source == "war_bonds" and abs(gain) <= income.amount for income in recent):
        return "Britain may split its war bonds between its two treasuries"
    wars = [game.at_war("Russians", power) for power in ("Germans", "Italians")]
    if player == "Russians" and gain > 0 and sum(wars) == 1 and not game.now.doubt("relationships"):
        return "only the ships of a power at war with Russia cost it the objective for sea zone 125"
    return None


def _french_liberation(change: Event, game: Table) -> str | None:
    if not (isinstance(change, aa.Adjustment) and change.territory == "France"):
        return None
    freed = any((capture.territory, capture.player) == ("France", "French") for capture in game.turn.of(aa.Capture))
    freed |= game.turn.start.owners.get("France") != "French" == game.now.owners.get("France")
    french = "French" in (change.added or change.removed or {})
    return "France chooses 12 PUs' worth of units when Paris is first freed" if freed and french else None


_Explain = Callable[[Event, Table], str | None]
_EVERYWHERE: tuple[_Explain, ...] = (_second_unloading, _refused_retreat, _submarines, _bombardment)
_GLOBAL: tuple[_Explain, ...] = (_neutral_canal, _overflight, _declined_war, _rocketed_base, _money, _french_liberation)
