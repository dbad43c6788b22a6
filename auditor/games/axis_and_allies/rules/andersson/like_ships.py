"""Battleships that a log does not tell apart, when every choice among them breaks a rule.

The position says only that their damage is in doubt. Here each way in which it may lie is followed, and dropped once it
breaks a rule. A line that leaves none is a breach, whichever ships were meant.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import islice

from auditor.games.axis_and_allies.events import Battle, Move, Phase, Repair, Volley
from auditor.games.axis_and_allies.facts import DAMAGE, UNITS
from auditor.games.axis_and_allies.replay import Amendment, Engagement, State, Table, Turn, amends
from auditor.games.axis_and_allies.rules.andersson.options import PACK
from auditor.games.axis_and_allies.rules.andersson.repairs import (
    GROUP,
    MAY_BOMBARD,
    NO_MOVE,
    SHIP,
    SUNK,
    beaches,
    damaged_in,
    in_port,
)
from auditor.games.axis_and_allies.rules.andersson.two_hit_battles import HITS, JOINS, NO_ATTACK, NO_BOMBARD
from auditor.games.axis_and_allies.unsaid.spaces import is_hostile
from auditor.kit import Breach, Check, Event, Remarks, Rule, Terms, Unread

Reading = Counter[str]  # damaged ships by sea zone

_MOST_READINGS = 500  # with more, the damage is simply in doubt
_UNFIT = "damaged, or in port for repairs"


class _Fleet:
    """Where one power's damaged battleships may be."""

    def __init__(self) -> None:
        self.ships: dict[str, int] = {}
        """How many are in each zone that is followed."""
        self.readings = [Reading()]

    def follow(self, zone: str, ships: int, damaged: Iterable[int]) -> None:
        self.ships[zone] = ships
        self.keep(reading + Reading({zone: count}) for count in damaged for reading in self.readings)

    def forget(self, zones: Iterable[str]) -> None:
        if followed := self.ships.keys() & zones:
            self.ships = {zone: count for zone, count in self.ships.items() if zone not in followed}
            self.keep(self.readings)

    def keep(self, readings: Iterable[Reading]) -> None:
        found = list(islice(readings, _MOST_READINGS + 1))
        if not 0 < len(found) <= _MOST_READINGS:
            self.ships, found = {}, [Reading()]
        distinct = dict.fromkeys(tuple(reading[zone] for zone in self.ships) for reading in found)
        self.readings = [Reading(dict(zip(self.ships, counts, strict=True))) for counts in distinct]


class _Breaches(dict[Event, Breach]):
    """By the event at which each is reported."""


@amends(PACK, GROUP)
class _LikeShips(Amendment):
    def __init__(self, terms: Terms) -> None:
        super().__init__(terms)
        self._fleets: defaultdict[str, _Fleet] = defaultdict(_Fleet)
        self._unfit_arrivals: dict[tuple[Turn, str], Move] = {}

    def implied(self, moment: object, game: State) -> Iterable[Event]:
        if self.terms[HITS] != 2 or not game.log.declares_house_actions:
            return ()
        match moment:
            case Move() if SHIP in moment.units and moment.owners is None and moment.origin != moment.destination:
                self._sail(moment, game)
            case Battle() if move := self._unfit_arrivals.pop((game.turn, moment.territory), None):
                message = f"whichever battleships are meant, one that attacks in {moment.territory} is {_UNFIT}"
                breach = Breach(move, message, "leave it out", rule=NO_ATTACK, once=(game.turn, moment.territory))
                _report(game, moment, breach, [moment.territory])
            case Volley(units=dict(units)) if SHIP in units and moment.player == game.turn.player:
                self._fire(moment, units[SHIP], game)
            case Repair(units=dict(units), territory=str(zone)) if SHIP in units and moment.player == game.turn.player:
                self._repair(moment, zone, units[SHIP], game)
            case Engagement():
                for fleet in self._fleets.values():
                    fleet.forget([moment.opening.territory])
            case Unread() | Repair():  # any other repair may be of any ship
                self._fleets.clear()
        return ()

    def after(self, event: Event, game: State) -> None:
        """A zone is followed only while its damage is in doubt, and no ships have come or gone in other ways."""
        for player, fleet in self._fleets.items():
            fleet.forget(
                zone
                for zone, ships in fleet.ships.items()
                if ships != game.now.count(zone, player, SHIP) or not game.now.doubt(DAMAGE.of(zone, SHIP))
            )

    def _fleet_in(self, zones: Collection[str], game: State) -> _Fleet | None:
        """The mover's, following these zones. None if they cannot be followed."""
        now, player = game.now, game.turn.player
        fleet = self._fleets[player]
        if any(now.doubt(UNITS.of(zone, SHIP)) for zone in zones):
            fleet.forget(zones)
            return None
        for zone in zones:
            if zone not in fleet.ships:
                ships, in_doubt = now.count(zone, player, SHIP), now.doubt(DAMAGE.of(zone, SHIP))
                fleet.follow(zone, ships, range(ships + 1) if in_doubt else [damaged_in(game, zone, player)])
        return fleet if fleet.ships.keys() >= set(zones) else None

    def _held(self, zone: str, game: State) -> int:
        return in_port(game, zone) if self.terms.in_force(NO_MOVE.id) else 0

    def _narrow(self, fleet: _Fleet, lawful: list[Reading], rule: Rule, zones: Collection[str]) -> bool:
        """Keep the readings that obey a rule, and say whether there are any. If not, start afresh in these zones."""
        if not self.terms.in_force(rule.id):
            return True
        if lawful:
            fleet.keep(lawful)
        else:
            fleet.forget(zones)
        return bool(lawful)

    def _sail(self, move: Move, game: State) -> None:
        origin, goal, leaving = move.origin, move.destination, move.units[SHIP]
        if (fleet := self._fleet_in([origin, goal], game)) is None:
            return
        free, stated = fleet.ships[origin] - self._held(origin, game), (move.damaged or {}).get(SHIP, 0)

        def choices(reading: Reading) -> range:
            """How many of those that leave may be damaged."""
            sound = free - reading[origin]
            return range(max(stated, leaving - sound), min(leaving, reading[origin]) + 1 if sound >= 0 else 0)

        barred = self.terms[JOINS] == "barred" and self.terms.in_force(NO_ATTACK.id)
        all_sound = barred and move.phase == Phase.COMBAT_MOVE and is_hostile(game, goal)
        if all_sound and leaving <= free:
            fit = [reading for reading in fleet.readings if 0 in choices(reading)]
            if not self._narrow(fleet, fit, NO_ATTACK, [origin, goal]):
                self._unfit_arrivals.setdefault((game.turn, goal), move)
                return
        fleet.ships[origin] -= leaving
        fleet.ships[goal] += leaving
        fleet.keep(
            reading - Reading({origin: damaged}) + Reading({goal: damaged})
            for reading in fleet.readings
            for damaged in (choices(reading)[:1] if all_sound else choices(reading))
        )

    def _fire(self, volley: Volley, dice: int, game: State) -> None:
        place = volley.territory or ""
        if volley.purpose == "bombard":
            rule, zones, deed = NO_BOMBARD, sorted(beaches(game, place)), "bombards"
        elif volley.purpose == "combat" and volley.combat_round == 1 and game.at_sea(place):
            rule, zones, deed = NO_ATTACK, [place], "fires in"
        else:
            return
        fleet = self._fleet_in(zones, game)
        if fleet is None or dice > (ships := sum(fleet.ships[zone] for zone in zones)):
            return
        if rule is NO_BOMBARD and not self.terms[MAY_BOMBARD]:
            ships -= sum(self._held(zone, game) for zone in zones)
        fit = [reading for reading in fleet.readings if dice <= ships - sum(reading[zone] for zone in zones)]
        if not self._narrow(fleet, fit, rule, zones):
            message = f"whichever battleships are meant, one that {deed} {place} is {_UNFIT}"
            _report(
                game, volley, Breach(volley, message, "leave out its die", rule=rule, once=(game.turn, place)), zones
            )

    def _repair(self, repair: Repair, zone: str, ships: int, game: State) -> None:
        if (fleet := self._fleet_in([zone], game)) is None:
            return
        if self._narrow(fleet, [reading for reading in fleet.readings if reading[zone] >= ships], SUNK, [zone]):
            fleet.keep(reading - Reading({zone: ships}) for reading in fleet.readings)
        else:
            message = f"whichever battleships are meant, one that is repaired in {zone} is not damaged"
            _report(game, repair, Breach(repair, message, "repair only a damaged ship", rule=SUNK), [zone])


def _report(game: State, event: Event, breach: Breach, zones: Iterable[str]) -> None:
    """Where the position shows the damage, the rule's own check finds the fault."""
    if any(game.now.doubt(DAMAGE.of(zone, SHIP)) for zone in zones):
        game.notes(_Breaches)[event] = breach


@NO_ATTACK.on(Battle, Volley)
@NO_BOMBARD.on(Volley)
@SUNK.on(Repair)
def leave_a_lawful_choice(event: Event, game: Table, check: Check) -> Remarks:
    if (breach := game.notes(_Breaches).get(event)) and breach.rule is check.rule:
        yield breach
