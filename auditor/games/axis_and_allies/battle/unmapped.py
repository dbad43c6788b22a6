"""A TripleA battle as its own line-ups give it, with only the values that the usual units have on every map."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

from auditor.games.axis_and_allies.battle.armies import Army, Role, Unit
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.log import ENEMY, SIDES, FightLog
from auditor.games.axis_and_allies.battle.observed import ObservedOptions
from auditor.games.axis_and_allies.battle.tables import AIRCRAFT as AT_AIRCRAFT
from auditor.games.axis_and_allies.battle.tables import Profile, Situation, Who
from auditor.games.axis_and_allies.board import MapData, Options, UnitType, build_board
from auditor.games.axis_and_allies.events import Side
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.usual_units import AIRCRAFT, SHIPS, TROOPS, USUAL

_MOST_HITS = 9  # that a unit with an unusual name is allowed to take
_ANY = Who()
_NONE = Who(types=())
# Defenceless transports are allowed to be lost without a hit, as they are in the later editions.
_NO_MAP = build_board(MapData(name="", options=Options({"Transport Casualties Restricted": True})))


class Unmapped(Battlefield):
    values_known = False

    def __init__(self, log: FightLog, game: State, observed: ObservedOptions) -> None:
        unusual = {name: UnitType(name) for name in log.types - USUAL.keys()}
        super().__init__(log, game, replace(_NO_MAP, units=USUAL | unusual), observed)
        self._listed_units = {side: log.share([log.lineups[side]], side) for side in SIDES}
        self.at_sea = any(piece.type in SHIPS for pieces in self._listed_units.values() for piece in pieces)
        self._fighters = {side: self._fighting_types(side) for side in SIDES}

    @cached_property
    def armies(self) -> dict[Side, Army]:
        listed = self._listed_units
        return {side: Counter({Unit(*p, self._role(p, side)): n for p, n in listed[side].items()}) for side in SIDES}

    def starts(self, side: Side, hit_points: Callable[[Unit], int]) -> Iterator[Army]:
        yield self.armies[side]

    def stats(self, unit: Unit) -> UnitType:
        return self.board.units[unit.type]

    def may_be_unlisted(self, piece: Piece) -> bool:
        return not self._fights(piece, self.log.side_of(piece.owner))

    def _fighting_types(self, side: Side) -> frozenset[str]:
        if not self.at_sea:
            return AIRCRAFT | TROOPS
        # In 1914 aircraft cross the sea on transports.
        present = {piece.type for piece in self._listed_units[side]}
        if "transport" in present and "carrier" not in present:
            volleys = (volley for volley in self.log.dice if self.log.firing_side(volley) == side)
            return SHIPS | (AIRCRAFT & {name for volley in volleys for name in volley.units or ()})
        return SHIPS | AIRCRAFT

    def _fights(self, piece: Piece, side: Side) -> bool:
        """Whether a unit is sure to take part, as cargo, buildings and the attacker's allies are not."""
        return piece.type in self._fighters[side] and (side == "defender" or piece.owner == self.attacker)

    def _role(self, piece: Piece, side: Side) -> Role:
        if self._fights(piece, side) or (self.board.units[piece.type].aa_in_battle and not self.at_sea):
            return Role.PLAIN
        own_aircraft = piece.type in AIRCRAFT and (side == "defender" or piece.owner == self.attacker)
        return Role.BYSTANDER if own_aircraft or piece.type not in USUAL else Role.CARGO

    def profile(self, unit: Unit, situation: Situation) -> Profile:
        targets, sure_targets = self._targets(unit.type, situation)
        profile = Profile(optional=True, targets=targets, sure_targets=sure_targets)
        if unit.type not in USUAL:
            return profile._replace(spare_hits=_MOST_HITS - 1)
        on_the_map = self.game.unit(unit.type)
        sturdy = any(each and each.hit_points > 1 for each in (USUAL[unit.type], on_the_map))
        return profile._replace(
            strength=int(unit.role == Role.PLAIN and self._is_armed(unit.type, situation.side)),
            hit_points=int(unit.role != Role.CARGO),
            spare_hits=int(sturdy or unit.type in self.observed.two_hit),
        )

    def _targets(self, name: str, situation: Situation) -> tuple[Who, Who]:
        """What such a unit can hit on some map, and what it can hit on all."""
        if situation.aim == AT_AIRCRAFT:
            # Some maps have guns that fire at tanks or ships, but not in a battle that aircraft join.
            enemies = {unit.type for unit in self.armies[ENEMY[situation.side]]}
            aircraft = Who(types=AIRCRAFT)
            return aircraft if enemies <= USUAL.keys() and enemies & AIRCRAFT else _ANY, aircraft
        if name == "submarine":
            return Who(types=self.board.units.keys() - AIRCRAFT), Who(types=SHIPS)
        if name in AIRCRAFT:
            return _ANY, Who(types=TROOPS | AIRCRAFT | (SHIPS - {"submarine"}))
        return _ANY, Who(types=TROOPS | AIRCRAFT | SHIPS) if name in USUAL or not name else _NONE

    def _is_armed(self, name: str, side: Side) -> bool:
        """A unit that has no dice in some editions is armed if it is seen to roll one."""
        volleys = ((v.units or {}, v.dice) for v in self.log.dice if self.log.firing_side(v) == side)
        rolls = (name in units and "bomber" not in units and dice == sum(units.values()) for units, dice in volleys)
        return bool(USUAL[name].attack) or any(rolls)
