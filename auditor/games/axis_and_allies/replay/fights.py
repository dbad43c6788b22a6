"""Applies the events of a battle, a raid or an air battle."""

from collections import Counter, defaultdict

from auditor.games.axis_and_allies.events import (
    Battle,
    Casualties,
    Damage,
    Fight,
    Landing,
    Lineup,
    Loss,
    Retreat,
    Scramble,
)
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.position import Piece, pieces_of
from auditor.games.axis_and_allies.replay.beaches import Beaches
from auditor.games.axis_and_allies.replay.scrambles import Scrambles
from auditor.games.axis_and_allies.replay.state import State, most
from auditor.games.axis_and_allies.replay.turn import Engagement
from auditor.kit import Event


class Combat:
    """The battles of one phase."""

    def __init__(self, game: State) -> None:
        self._game = game
        self.scrambles = Scrambles(game)
        self._beaches = Beaches(game)
        self._site: str | None = None
        self._lost: defaultdict[str | None, Counter[Piece]] = defaultdict(Counter)
        """The losses, by territory, that a battle's closing summary will count again."""

    def close(self, fight: Engagement) -> None:
        """Apply what had to wait for the losses, which a brief summary prints last."""
        game = self._game
        for retreat in fight.of(Retreat):
            if retreat.units is None and retreat.forces is None:
                own = game.now.units_of(retreat.territory, fight.opening.attacker)
                ground = {name: n for name, n in own.items() if not ((unit := game.unit(name)) and unit.air)}
                self._withdraw(retreat, pieces_of({fight.opening.attacker: ground}))
        self._beaches.call_off(fight.opening.territory)

    def apply(self, event: Event) -> None:
        match event:
            case Fight():
                self._lost.pop(self._site, None)
                self._site = event.territory
            case Scramble():
                self.scrambles.orders.append(event)
            case Landing(forces=None):
                self.scrambles.landings.append(event)
            case Landing():
                self._force_down(event)
            case Lineup():
                self._line_up(event)
            case Loss():
                self._lose(event.territory, self._whose(event), event.cause)
            case Casualties():
                uncounted = pieces_of({event.player or "": event.units}) - self._lost[event.territory]
                self._lose(event.territory, uncounted, None)
            case Damage():
                self._damage(event)
            case Retreat() if event.units or event.forces:
                self._withdraw(event, self._whose(event))

    def _whose(self, event: Loss | Damage | Retreat) -> Counter[Piece]:
        return pieces_of(event.forces or {event.player or self._game.turn.player: event.units or {}})

    def _line_up(self, lineup: Lineup) -> None:
        """Take the log's word for who is there."""
        game, territory = self._game, lineup.territory
        listed = pieces_of(lineup.forces)
        for piece, count in listed.items():
            missing = count - game.now.stack(territory).get(piece, 0)
            if missing > 0 and lineup.side == "defender":
                missing -= self.scrambles.launch(territory, piece, missing)
            game.now.add(territory, piece.owner, {piece.type: missing})
            arrived = game.turn.moved.get((territory, piece.type))
            if piece.owner == game.turn.player and arrived and arrived.total() >= count:
                game.turn.counted.add((territory, piece.type))
        is_battle = game.fight is not None and isinstance(game.fight.opening, Battle)
        if is_battle and lineup.side == "defender" and game.log.full_lineups:
            for piece, count in absent_defenders(game, lineup).items():
                game.destroy(territory, piece.owner, {piece.type: count})
            for fact, _ in [] if game.at_sea(territory) else game.ledger.entries(UNITS.of(territory)):
                if fact.subject[1:] and not game.now.count(territory, game.turn.player, str(fact.subject[1])):
                    game.ledger.withdraw(fact)

    def _lose(self, place: str | None, pieces: Counter[Piece], cause: str | None) -> None:
        game = self._game
        for piece, count in pieces.items():
            # Defenders with nowhere to land are printed under the last battle, whichever they fought in.
            stranded = cause == "no_landing" and piece.owner != game.turn.player
            territory = self._stranded(piece) if stranded else place or (None if cause == "kamikaze" else self._site)
            if territory is None:
                game.put_in_doubt(UNITS, f"the log does not say where a {piece.type} was lost", unit=piece.type)
                continue
            if not stranded:
                self._lost[territory][piece] += count
            self._beaches.disturb(territory, piece)
            game.destroy(territory, piece.owner, {piece.type: count})

    def _force_down(self, landing: Landing) -> None:
        game = self._game
        for piece, count in pieces_of(landing.forces or {}).items():
            if zone := self._stranded(piece):
                game.carry(zone, landing.destination, piece, count)
            else:
                game.now.add(landing.destination, piece.owner, {piece.type: count})
                reason = f"the log does not say from where a {piece.type} came down in {landing.destination}"
                game.put_in_doubt(UNITS, reason, unit=piece.type)

    def _stranded(self, piece: Piece) -> str | None:
        """The one sea battle of this turn that can have left such an aircraft with no deck."""
        game = self._game
        zones = {fight.opening.territory for fight in (*game.turn.fights, *filter(None, [game.fight]))}
        found = [zone for zone in zones if game.at_sea(zone) and game.now.stack(zone).get(piece)]
        if len(found) > 1:
            found = [zone for zone in found if self._short_of_decks(zone, piece.owner)]
        return found[0] if len(found) == 1 else None

    def _short_of_decks(self, zone: str, owner: str) -> bool:
        game = self._game
        friends = [
            (game.unit(name), n) for (holder, name), n in game.now.stack(zone).items() if game.allied(owner, holder)
        ]
        return sum(((unit.carrier_cost or 0) - unit.carrier_capacity) * n for unit, n in friends if unit) > 0

    def _damage(self, damage: Damage) -> None:
        territory = damage.territory or self._site
        for piece, count in self._whose(damage).items():
            if territory and self._game.now.stack(territory).get(piece):
                self._game.now.hits[territory][piece] += count

    def _withdraw(self, retreat: Retreat, pieces: Counter[Piece]) -> None:
        game, origin, destination = self._game, retreat.territory, retreat.destination
        if destination is None or destination == origin:
            return
        for piece, count in pieces.items():
            self._beaches.disturb(origin, piece)
            if piece.owner == game.turn.player and (arrived := game.turn.moved.get((origin, piece.type))):
                leaving = most(arrived, count)
                game.turn.moved[origin, piece.type] = arrived - leaving
                game.turn.moved.setdefault((destination, piece.type), Counter()).update(leaving)
            game.carry(origin, destination, piece, count)

    def end(self) -> None:
        self.scrambles.return_to_base()
        self._beaches.settle()


def absent_defenders(game: State, lineup: Lineup) -> Counter[Piece]:
    """The enemy's fighting units that stand in a battle's territory, and that its line-up leaves out."""
    listed, at_sea = pieces_of(lineup.forces), game.at_sea(lineup.territory)
    absent: Counter[Piece] = Counter()
    for piece, count in game.now.stack(lineup.territory).items():
        unit = game.unit(piece.type)
        if unit is None or unit.infrastructure or not game.at_war(game.turn.player, piece.owner):
            continue
        # Cargo is not listed, nor a submarine that has dived, nor aircraft that have scrambled or met a raid.
        if (unit.land or unit.submarine) if at_sea else unit.air and _aircraft_were_busy(game, lineup.territory):
            continue
        absent[piece] = count - listed[piece]
    return +absent


def _aircraft_were_busy(game: State, territory: str) -> bool:
    raided = any(fight.opening.territory == territory for fight in game.turn.fights)
    return raided or any(scramble.origin == territory for scramble in game.turn.of(Scramble))
