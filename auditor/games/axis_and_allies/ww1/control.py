"""What a typed log leaves unsaid about battles that both sides survive, and about who then holds the land."""

from collections import Counter
from collections.abc import Iterable, Iterator

from auditor.games.axis_and_allies.events import (
    Adjustment,
    Battle,
    Damage,
    Income,
    Loss,
    Payment,
    Phase,
    Placement,
    Repair,
    Result,
    Volley,
    by,
)
from auditor.games.axis_and_allies.facts import DAMAGE, OWNER, UNITS
from auditor.games.axis_and_allies.replay import Engagement, State
from auditor.games.axis_and_allies.replay.accounts import land_income
from auditor.games.axis_and_allies.typed_events import Unsettled
from auditor.games.axis_and_allies.unsaid import outcomes
from auditor.games.axis_and_allies.ww1 import ARMY, BRITISH, CAPITALS, SHIPS, TRANSPORT
from auditor.games.axis_and_allies.ww1.land import contested, doubt_about, enemies, holders, side_of
from auditor.games.axis_and_allies.ww1.lookahead import whole_turn
from auditor.kit import Event

BASES = {
    "SZ 1": "United States of America",
    "SZ 6": "Karelia",
    "SZ 8": "Wales",
    "SZ 9": "London",
    "SZ 10": "Kiel",
    "SZ 11": "Berlin",
    "SZ 12": "Livonia",
    "SZ 15": "Brest",
    "SZ 16": "Marseilles",
    "SZ 17": "Rome",
    "SZ 18": "Trieste",
    "SZ 20": "Constantinople",
    "SZ 21": "Sevastopol",
}
"""The sea zones that have a naval base, and so mines, each with the territory that the base stands in."""


def barracks(player: str) -> list[str]:
    """Where a power's new land and air units go."""
    return [CAPITALS[player], *(["India"] if player == BRITISH else [])]


def after_battle(game: State, fight: Engagement) -> Iterator[Event]:
    territory, player = fight.opening.territory, game.turn.player
    rolled = any(isinstance(event, Volley | Loss | Damage) for event in fight.events)
    told = rolled or any(result.survivors for result in fight.of(Result))
    kinds = SHIPS if game.at_sea(territory) else ARMY
    if isinstance(fight.opening, Battle) and not told and enemies(game.now, territory, player, kinds):
        if not fight.events:
            yield Unsettled(**fight.opening.where(), territory=territory)
        reason = f"the log does not say what the battle in {territory} left; add its dice or its losses"
        game.put_in_doubt(UNITS, reason, territory)
        game.put_in_doubt(DAMAGE if game.at_sea(territory) else OWNER, reason, territory)


def after_mines(game: State) -> Iterator[Event]:
    """What a mined transport carried sinks with it, as it would in a battle."""
    losses = tuple(game.turn.of(Loss, Phase.COMBAT_MOVE))
    for zone, loss in {loss.territory: loss for loss in losses if TRANSPORT in loss.units}.items():
        sinking = Battle(**loss.where(), territory=zone or "", attacker=game.turn.player)
        yield from outcomes.after_battle(game, Engagement(sinking, losses))


def pass_control(game: State, territories: Iterable[str], at: Event) -> Iterator[Event]:
    """Contested land falls to the side that is left in it, whoever's turn it is."""
    now = game.now
    for territory in territories:
        left, owner = holders(now, territory), now.owners.get(territory)
        if not owner or contested(now, territory) or doubt_about(now, territory):
            continue
        if not left or side_of(left[0]) == side_of(owner):
            yield from _regain(game, territory, owner, at)
            continue
        heir = _heir(game, territory, left)
        yield Adjustment(**at.where(), territory=territory, owner=heir or left[0], cause="control")
        if heir is None:
            reason = f"the log does not say which power took {territory}; add a `takes` line"
            game.put_in_doubt(OWNER, reason, territory)
        if CAPITALS.get(owner) == territory and owner in now.money:
            yield Payment(**by(owner, at), amount=now.money[owner], reason="capital", to=heir or left[0])


def _regain(game: State, territory: str, owner: str, at: Event) -> Iterator[Event]:
    """Nobody controls contested land, so its last owner keeps it for certain only if that was its first."""
    space, player, left = game.map.territories[territory], game.turn.player, holders(game.now, territory)
    if space.original_owner == owner or not contested(game.turn.start, territory):
        return
    if not left:
        game.put_in_doubt(OWNER, f"both sides are gone from {territory}; state who holds it in a `position`", territory)
    elif player in left and player != owner:
        # Players differ on whether an ally that clears such land takes it, so the income that is claimed decides.
        claims = [event.amount for event in whole_turn(game) if isinstance(event, Income)]
        worth = sum(land_income(game, player).values())
        if claims[0] >= worth + space.value if claims else owner not in left:
            yield Adjustment(**at.where(), territory=territory, owner=player, cause="control")


def _heir(game: State, territory: str, left: list[str]) -> str | None:
    first = game.map.territories[territory].original_owner
    freed = first and side_of(first) == side_of(left[0])
    if first and freed and (CAPITALS[first] == territory or game.map.holds_capital(game.now, first)):
        return first
    return left[0] if len(left) == 1 else None


def doubt_unplaced(game: State) -> None:
    """Units that were bought, in a turn with no `place` line, are somewhere that they could have gone."""
    player = game.turn.player
    if game.turn.of(Placement):
        return
    harbours = [zone for zone, port in BASES.items() if game.now.owners.get(port) == player]
    for unit in +game.now.unplaced.pop(player, Counter()):
        reason = f"the log does not say where the {player} placed their {unit} in round {game.turn.round}"
        reason += "; add each `place` line"
        if sites := harbours if unit in SHIPS else barracks(player):
            game.put_in_doubt(UNITS, reason, *sites, unit=unit)


def doubt_repairs(game: State) -> None:
    """Repair at a naval base is free, so a log need not mention it."""
    player = game.turn.player
    logged = {event.territory for event in whole_turn(game) if isinstance(event, Repair)}
    for zone, port in BASES.items():
        damaged = any(piece.owner == player for piece in +game.now.hits.get(zone, Counter()))
        if damaged and zone not in logged and game.allied(player, game.now.owners.get(port)):
            reason = f"the log does not say whether the battleship in {zone} was repaired; add each repair"
            game.put_in_doubt(DAMAGE, reason, zone, unit="battleship")
