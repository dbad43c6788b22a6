"""The way that an entrain takes: as the log states it, or else the best that there is."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice, pairwise
from typing import NamedTuple

from auditor.games.axis_and_allies.boards import ww1
from auditor.games.axis_and_allies.events import Move
from auditor.games.axis_and_allies.facts import OWNER, UNITS
from auditor.games.axis_and_allies.replay import State, shortest_route
from auditor.games.axis_and_allies.rules.house_1914 import clauses
from auditor.games.axis_and_allies.rules.house_1914.edits import change_of
from auditor.games.axis_and_allies.rules.house_1914.trains import Train
from auditor.games.axis_and_allies.ww1 import SHIPS
from auditor.games.axis_and_allies.ww1.land import contested, doubt_about, enemies, holders, side_of, strength
from auditor.games.axis_and_allies.ww1.lookahead import whole_turn
from auditor.games.axis_and_allies.ww1.revolution import at_peace
from auditor.kit import Breach, Check, Doubt, Missing, Remark, Remarks, Route, Rule, Setting, counted, listed

clause = clauses("Entrain", "entrain")

SHORTEST = Setting("shortest", False, 'Whether "directly" means that the route must be a shortest one.')
CONTIGUOUS = clause(
    "aa/entrain-contiguous-path",
    summary="an entrain follows a path of neighbouring spaces, {shortest:and a shortest one|of any length}",
    explanation="A route is given in full or not at all. With none, a legal one is searched for.",
    settings=[SHORTEST],
)
FROM_CONTESTED = Setting("from-contested", True, "Whether the units may start in a contested territory.")
LAND = Setting(
    "land",
    "allied",
    "Whose land the route may cross.",
    choices=("allied", "own-only"),
    answers=("its own or an ally's", "only its own"),
)
CLEAR = clause(
    "aa/entrain-route-clear",
    summary="an entrain crosses no hostile or contested territory",
    explanation="""
        An ally's land is open, and a neutral's is not. The starting territory may be contested, since the rule is there
        to pull troops off a front. Land that is entered in this turn is not taken until the movement is over. After the
        Revolution, land that is shared with Russian units is open.
    """,
    settings=[FROM_CONTESTED, LAND],
)
NO_ENEMY = clause(
    "aa/entrain-sea-no-enemy",
    summary="an entrain crosses no sea zone with an enemy ship in it",
    explanation="Submarines and transports count. Mines do not, and do not fire.",
)
WHOSE = Setting("transport", "allied", "Whose transports count.", choices=("allied", "own"))
CAPACITY: Setting[int | None] = Setting(
    "capacity", None, "The units that each transport carries; any number if not set.", kind=int
)
TRANSPORT = clause(
    "aa/entrain-sea-transport",
    summary="each sea zone that an entrain crosses holds {transport:a friendly transport|a transport of that power}",
    explanation="An ally's will do. One carries any number of units, and stays free to move and load in that turn.",
    settings=[WHOSE, CAPACITY],
)


class Obstacle(NamedTuple):
    clause: Rule
    reason: str | None
    """None where nothing is known of the space."""
    doubt: Doubt | None = None
    setting: str | None = None
    """The key of a setting by which it would be none."""


class Railway:
    def __init__(self, train: Train, game: State, check: Check) -> None:
        self.train, self.board, self.game, self.check = train, game.board or ww1.board(), game, check
        self.player, at = game.turn.player, train.events[0]
        # Where a step's edits are printed before its moves, it is open which of them came first.
        reordered = () if game.log_at(at).in_order else whole_turn(game)
        step = (change_of(event) for event in reordered if event.phase == at.phase and event is not at)
        self._moved_in_step = {name for m in step if isinstance(m, Move) for name in (m.origin, m.destination)}

    def faults(self) -> Remarks:
        train = self.train
        if obstacle := self._bad_start():
            yield self._fault(obstacle, None, None)
        if train.route is None:
            yield from self._search()
            return
        spaces = self.board.territories
        if gaps := [i for i, (here, there) in enumerate(pairwise(train.route)) if there not in spaces[here].neighbours]:
            gap = Obstacle(CONTIGUOUS, f"{train.route[gaps[0]]} does not border {train.route[gaps[0] + 1]}")
            yield self._fault(gap, train.route, gaps[0] + 1, "name every space on the way, or only the two ends")
            return
        if self.check[SHORTEST] and len(train.route) > self._least():
            yield self._fault(Obstacle(CONTIGUOUS, "there is a shorter way", setting=SHORTEST.key), train.route, None)
        yield from self._along(train.route)

    def _least(self) -> int:
        """The length of the shortest route that may be open."""

        def may_step(_: str, there: str) -> bool:
            return there == self.train.destination or all(each.doubt for each in self.obstacles(there))

        route = shortest_route(self.board, self.train.origin, self.train.destination, may_step)
        return len(route or self.board.territories)

    def _bad_start(self) -> Obstacle | None:
        origin, now = self.train.origin, self.game.now
        reason, doubt = f"{origin} is contested" if contested(now, origin) else None, doubt_about(now, origin)
        if self.check[FROM_CONTESTED] or not (reason or doubt):
            return None
        return Obstacle(CLEAR, reason, doubt, FROM_CONTESTED.key)

    def _search(self) -> Remarks:
        """Take the route with the fewest obstacles, so that the finding names the least that would have to change."""
        queue: list[tuple[int, int, int, tuple[str, ...]]] = [(0, 0, 0, (self.train.origin,))]
        seen = set()
        while queue:
            blocked, doubtful, length, route = heappop(queue)
            if route[-1] == self.train.destination:
                # The log chose no route, so only one clause is named, however many would block this one.
                yield from islice(self._along(route), 1)
                return
            if route[-1] not in seen:
                seen.add(route[-1])
                for there in self.board.territories[route[-1]].neighbours - seen:
                    if self.board.territories[there].impassable:
                        continue
                    found = [] if there == self.train.destination else self.obstacles(there)
                    sure = sum(not each.doubt for each in found)
                    heappush(queue, (blocked + sure, doubtful + bool(found), length + 1, (*route, there)))

    def _along(self, route: tuple[str, ...]) -> Remarks:
        found = [(index, each) for index in range(1, len(route) - 1) for each in self.obstacles(route[index])]
        certain = [(index, each) for index, each in found if not each.doubt]
        help = "take another route" if self.train.route else f"no route is open; the best is {' > '.join(route)}"
        said: set[Rule] = set()
        for index, obstacle in certain or found[:1]:
            if obstacle.clause not in said:
                said.add(obstacle.clause)
                yield self._fault(obstacle, route, index, help)

    def obstacles(self, space: str) -> list[Obstacle]:
        now, water = self.game.now, self.board.territories[space].water
        if self.board.territories[space].impassable:
            return [Obstacle(CLEAR, f"{space} is impassable")]
        if doubt := now.doubt(UNITS.of(space)) or (None if water else now.doubt(OWNER.of(space))):
            return [Obstacle(TRANSPORT if water else CLEAR, None, doubt)]
        found = list(self._at_sea(space) if water else self._on_land(space))
        if space in self._moved_in_step:
            doubt = Doubt(f"a summary does not show whether the moves in {space} came before this edit", "add a save")
            return [each if each.clause is NO_ENEMY else each._replace(doubt=doubt) for each in found]
        return found

    def _on_land(self, space: str) -> Iterator[Obstacle]:
        now, owner = self.game.now, self.game.now.owners.get(space)
        if contested(now, space) and at_peace(self.game, now, space):
            return
        if side_of(owner) is None:
            yield Obstacle(CLEAR, f"{space} is neutral")
        elif contested(now, space):
            yield Obstacle(CLEAR, f"{space} is contested")
        elif side_of(owner) != side_of(self.player) or enemies(now, space, self.player):
            yield Obstacle(CLEAR, f"{space} is held by the enemy")
        elif owner != self.player and self.check[LAND] == "own-only":
            yield Obstacle(CLEAR, f"{space} belongs to the {owner}", setting=LAND.key)

    def _at_sea(self, zone: str) -> Iterator[Obstacle]:
        now, capacity = self.game.now, self.check[CAPACITY]
        if hostile := enemies(now, zone, self.player, SHIPS):
            yield Obstacle(NO_ENEMY, f"the {listed(hostile)} have ships in {zone}")
        friends = [owner for owner in holders(now, zone, ["transport"]) if owner not in hostile]
        ships = strength(now, zone, [self.player] if self.check[WHOSE] == "own" else friends, ["transport"])
        if not friends:
            yield Obstacle(TRANSPORT, f"{zone} has no friendly transport")
        elif not ships:
            yield Obstacle(TRANSPORT, f"{zone} has no transport of the {self.player}", setting=WHOSE.key)
        elif capacity is not None and ships * capacity < sum(self.train.units.values()):
            room = counted(ships * capacity, "unit")
            yield Obstacle(TRANSPORT, f"{zone} has room for only {room}", setting=CAPACITY.key)

    def _fault(self, obstacle: Obstacle, route: tuple[str, ...] | None, index: int | None, help: str = "") -> Remark:
        train, at = self.train, self.train.events[0]
        trip, place = f"from {train.origin} to {train.destination}", route[index] if route and index else train.origin
        if obstacle.doubt and obstacle.reason is None:
            message = f"the entrain {trip} cannot be checked, because {obstacle.doubt.told()}"
            return Missing(at, message, self.game.log.ask_for(place), rule=obstacle.clause)
        seas = tuple(name for name in route or () if self.board.territories[name].water)
        return Breach(
            at,
            f"the {self.player} cannot entrain {trip}: {obstacle.reason}",
            "; ".join(filter(None, (help, obstacle.setting and f"this reading is set by {obstacle.setting}"))),
            rule=obstacle.clause,
            rests_on=[obstacle.doubt],
            evidence=Route(territories=route, fault=index, seas=seas) if route else None,
            territory=place,
        )
