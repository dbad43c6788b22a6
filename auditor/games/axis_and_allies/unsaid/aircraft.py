"""Where aircraft end a turn, when a typed log gives them no move of their own."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import takewhile

from auditor.games.axis_and_allies.events import Move, Phase, Volley
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import State, Turn, routes_from
from auditor.games.axis_and_allies.typed_events import Declaration


def follow_carriers(game: State, phase: str | None) -> Iterator[Move]:
    """Fighters stay on a carrier that sails, unless the turn makes other plans for them."""
    for voyage in game.turn.of(Move, phase):
        zone = voyage.origin
        if _decks(game, voyage.units) <= 0 or game.now.doubt(UNITS.of(zone)):
            continue
        coming = game.ahead.moves_into(zone, after=voyage)
        if any(move.phase != phase and _decks(game, move.units) > 0 for move in coming):
            continue
        later = [move for move in game.ahead.moves_from(zone, after=voyage) if move.phase != phase]
        for name, count in game.now.units_of(zone, game.turn.player).items():
            leaving = sum(move.units.get(name, 0) for move in later)
            arrived = game.turn.moved.get((zone, name), Counter()).total()
            homeless = -_decks(game, game.now.units_in(zone)) - leaving
            aboard = min(count - arrived - leaving, homeless, _decks(game, voyage.units))
            if aboard > 0 and _decks(game, {name: 1}) < 0:
                port, route = voyage.destination, voyage.route
                yield Move(**voyage.where(), units={name: aboard}, origin=zone, destination=port, route=route)


def land_as_noted(game: State) -> Iterator[Move]:
    """A note such as `(land Kar)` is the flight home of those that are still over their battle when moving ends."""
    notes = landing_notes(game.turn)
    flown = {site: _flown(game.turn, site) for site in {note.origin or "" for note in notes}}
    for note in notes:
        site, field = note.origin or "", note.territory or ""
        aloft = _aloft(game, game.turn, site, flown[site]) & Counter(note.units)
        sure = {name: count for name, count in aloft.items() if not game.now.doubt(UNITS.of(site, name))}
        if sure:
            where = note.where()
            where["phase"] = Phase.NONCOMBAT_MOVE.value
            yield Move(**where, units=sure, origin=site, destination=field)


def fly_on_as_noted(game: State) -> Iterator[Move]:
    """Where nothing moves after combat, a note is the rest of the flight, for those that do not stay to fight."""
    turn = game.turn
    for note in landing_notes(turn):
        site, field = note.origin or "", note.territory or ""
        left = sum((Counter(move.units) for move in turn.moves_from(site)), Counter[str]())
        there = (_flown(turn, site) - left) & Counter(note.units)
        aircraft = {name: count for name, count in there.items() if game.map.units[name].air}
        if aircraft and field != site and not fights_in(game, site, aircraft):
            yield Move(**note.where(), units=aircraft, origin=site, destination=field)


def fights_in(game: State, site: str, names: Collection[str]) -> bool:
    """Whether the mover rolls there in this turn, with dice that may be those of such units."""
    turn = game.ahead.turns.get((game.turn.round, game.turn.player), ())
    volleys = (each for each in turn if isinstance(each, Volley) and (each.territory, each.side) == (site, "attacker"))
    return any(not volley.units or not volley.units.keys().isdisjoint(names) for volley in volleys)


def doubt_unlanded(game: State, turn: Turn) -> None:
    """Aircraft that a finished turn leaves over their battle may be on any field within reach."""
    for site in dict.fromkeys(move.destination for move in turn.of(Move, Phase.COMBAT_MOVE)):
        for name, count in _aloft(game, turn, site, _flown(turn, site)).items():
            notes = [note for note in landing_notes(turn) if note.origin == site and name in (note.units or {})]
            fields = [note.territory for note in notes if note.territory]
            if sum((note.units or {})[name] for note in notes) < count:
                fields += _fields(game, turn.player, site, max(turn.moved.get((site, name), ()), default=0))
            reason = f"the log does not say where the {name} that fought in {site} landed in round {turn.round}"
            reason += "; add where each aircraft lands"
            game.put_in_doubt(UNITS, reason, site, *fields, unit=name)


def landing_notes(turn: Turn) -> list[Declaration]:
    return [note for note in turn.of(Declaration) if note.topic == "landing"]


def _flown(turn: Turn, site: str) -> Counter[str]:
    """The units that came to a place in a combat move, and mean to come back."""
    arrivals = (move for move in turn.moves_into(site, Phase.COMBAT_MOVE) if move.mission != "kamikaze")
    return sum((Counter(move.units) for move in arrivals), Counter[str]())


def _aloft(game: State, turn: Turn, site: str, flown: Counter[str]) -> Counter[str]:
    """The aircraft among those flown to a place that are still there, and cannot stay."""
    there = game.now.units_of(site, turn.player) & flown
    aircraft = Counter({name: n for name, n in there.items() if (unit := game.unit(name)) and unit.air})
    if not game.at_sea(site):
        return Counter() if game.allied(turn.player, turn.start.owners.get(site)) else aircraft
    crowded = _decks(game, game.now.units_in(site)) < 0
    return Counter({name: n for name, n in aircraft.items() if crowded or not _decks(game, {name: 1})})


def _decks(game: State, units: dict[str, int]) -> int:
    """The room that the carriers among these units have to spare; below zero if the aircraft need more."""
    kinds = ((unit, count) for name, count in units.items() if (unit := game.unit(name)))
    return sum((unit.carrier_capacity - (unit.carrier_cost or 0)) * count for unit, count in kinds)


def _fields(game: State, player: str, site: str, steps: int) -> list[str]:
    flights = routes_from(game.map, site, lambda _here, _there: True)
    reach = (route[-1] for route in takewhile(lambda route: len(route) - 1 <= max(steps, 0), flights))

    def serves(space: str) -> bool:
        if not game.at_sea(space):
            return game.allied(player, game.now.owners.get(space))
        return any(game.allied(player, owner) and _decks(game, {name: 1}) > 0 for owner, name in game.now.stack(space))

    return sorted(filter(serves, reach))
