"""Counts both sides of a TripleA battle down from their line-ups. No map is needed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from auditor.games.axis_and_allies.battle.course import ENEMY, SIDES, Course, Round, by_type, takes_aircraft_along
from auditor.games.axis_and_allies.battle.familiar import AIR, FAMILIAR, LAND, SHIPS, UNARMED
from auditor.games.axis_and_allies.battle.faults import Fault, Topic, named
from auditor.games.axis_and_allies.battle.habits import Habits
from auditor.games.axis_and_allies.battle.matching import Hits, Toll, unexplained, unpaid
from auditor.games.axis_and_allies.events import (
    Casualties,
    Damage,
    Loss,
    Result,
    Retreat,
    Side,
    Volley,
    pointing,
)
from auditor.games.axis_and_allies.position import Piece
from auditor.kit import Event, counted, counter

_HELP = "TripleA does not write this: compare the post with the saved game"


def contradicts(at: Event, message: str) -> Fault:
    return Fault(Topic.ARITHMETIC, pointing(at, "hits"), message, _HELP)


class Tally:
    def __init__(self, course: Course, habits: Habits) -> None:
        self.course = course
        self.left = {side: course.share([course.lineups[side]], side) for side in SIDES}
        self.at_sea = any(piece.type in SHIPS for side in SIDES for piece in self.left[side])
        self._fighters = {side: self._fighting_types(side) for side in SIDES}
        self._one_hit = habits.one_hit
        self.damaged: Counter[Piece] = Counter()
        self.losses = [loss for each in course.rounds for loss in each.all(Loss)]
        self.detailed = bool(self.losses) or any(volley.hits is not None for volley in course.all(Volley))
        self.unfinished = habits.breaks_off(course.events[-1]) and not course.result
        self.cut_short = habits.breaks_off(course.events[-1])
        self.summary = Counter[Piece]()
        # The engine sometimes ends a battle twice over, and prints its summary each time.
        repeated = len(course.all(Result)) > 1
        lines = course.all(Casualties)
        self.summary_lines = list({line.player: line for line in lines}.values()) if repeated else lines
        for line in self.summary_lines:
            self.summary.update({Piece(line.player or "", unit): count for unit, count in line.units.items()})

    def contradictions(self) -> Iterator[Fault]:
        if self.detailed:
            for each in self.course.rounds:
                yield from self._round(each)
            yield from self._summary_against_rounds()
        else:
            yield from self._summary_against_starters()
        if self.detailed or not self.cut_short:
            yield from self._survivors()

    def _round(self, current: Round) -> Iterator[Fault]:
        for side in SIDES:
            yield from self._firers(current, side)
        for side in SIDES:
            for event in current.all(Damage):
                yield from self._present(event, self.course.share([event], side), side, "damaged")
            start = counter(self.left[side])
            for loss in current.all(Loss):
                lost = self.course.share([loss], side)
                yield from self._present(loss, lost, side, "lost")
                self.left[side] -= lost
            if not (self.unfinished and current is self.course.rounds[-1]):
                yield from self._losses_against_hits(current, side, start)
            yield from self._withdraw(current.all(Retreat), side)

    def _withdraw(self, retreats: Sequence[Retreat], side: Side) -> Iterator[Fault]:
        for retreat in retreats:
            leaving = self.course.share([retreat], side)
            # At sea, and in the air, the engine takes along units that were not in the battle.
            troops = Counter({piece: count for piece, count in leaving.items() if piece.type in LAND})
            yield from self._present(retreat, troops, side, "retreating")
            self.left[side] -= leaving
        if side == "attacker" and any(map(takes_aircraft_along, retreats)):
            self._fighters[side] -= AIR

    def _present(self, at: Event, units: Counter[Piece], side: Side, verb: str) -> Iterator[Fault]:
        for piece, count in units.items():
            # Cargo is not always in the line-up.
            if count > self.left[side][piece] and self._fights(piece, side):
                there = self.left[side][piece]
                yield contradicts(
                    at, f"the {piece.owner} have {named({piece.type: count})} {verb}, with {there} in the battle"
                )

    def _fights(self, piece: Piece, side: Side) -> bool:
        """Whether a unit is sure to take part, as cargo, buildings and the attacker's allies do not."""
        onlooker = side == "attacker" and piece.owner != self.course.opening.attacker
        return not onlooker and piece.type in self._fighters[side]

    def _fighting_types(self, side: Side) -> frozenset[str]:
        if not self.at_sea:
            return AIR | LAND
        # In 1914 aircraft cross the sea on transports.
        present = by_type(self.left[side].items())
        if present["transport"] and not present["carrier"]:
            volleys = (volley for volley in self.course.dice if self.course.firing_side(volley) == side)
            return SHIPS | (AIR & {name for volley in volleys for name in volley.units or ()})
        return SHIPS | AIR

    def _firers(self, current: Round, side: Side) -> Iterator[Fault]:
        left = by_type(self.left[side].items())
        fired: Counter[str] = counter()
        for volley in self.course.volleys(current, side):
            fired.update(volley.units or {})
            for unit in volley.units or {}:
                offshore = side == "attacker" and current.number == 1 and not self.at_sea and unit not in LAND | AIR
                if fired[unit] > left[unit] and unit in FAMILIAR and not offshore:
                    message = f"dice are rolled for {named({unit: fired[unit]})} in round {current.number}"
                    yield contradicts(
                        volley, f"{message}, when the {side}s have {left[unit]} in {self.course.territory}"
                    )

    def _losses_against_hits(self, current: Round, side: Side, start: Counter[Piece]) -> Iterator[Fault]:
        volleys = self.course.volleys(current, ENEMY[side])
        lost, damaged = start - self.left[side], self.course.share(current.all(Damage), side)
        self.damaged += damaged
        if any(volley.hits is None for volley in volleys):
            return
        tolls = [self._toll(piece, count, start[piece], side, current) for piece, count in lost.items()]
        tolls += [Toll(piece, count, count * (1 if piece.type in FAMILIAR else 9)) for piece, count in damaged.items()]
        hits = [Hits(v.hits or 0, v.hits or 0, _reach(v, start), v) for v in volleys]
        targets = {piece.type for piece in self.left[side] if self._fights(piece, side)}
        binding = [group for group in hits if group.volley and _sure_targets(group.volley) & targets]
        missing, surplus = unpaid(binding, tolls), unexplained(hits, tolls)
        if missing or surplus:
            scored = sum(group.most for group in hits)
            taken = f"lose {named(by_type(lost.items()))}"
            taken += f" and have {named(by_type(damaged.items()))} damaged" if damaged else ""
            who = self.course.name(side, (piece.owner for piece in start))
            message = f"in round {current.number} {who} take {counted(scored, 'hit')} but {taken}"
            if sum(toll.least for toll in tolls) <= scored <= sum(toll.most for toll in tolls):
                message += ", which the units that scored cannot all hit"
            yield contradicts(self._suspect(current, side, missing or hits), f"{message}, in {self.course.territory}")

    def _toll(self, piece: Piece, count: int, started: int, side: Side, current: Round) -> Toll[Piece]:
        if piece.type not in FAMILIAR:
            return Toll(piece, 0, 9 * count)
        if not self._fights(piece, side) and (self.at_sea or piece.type != "aaGun"):
            own_aircraft = piece.type in AIR and (side == "defender" or piece.owner == self.course.opening.attacker)
            return Toll(piece, 0, count if own_aircraft else 0)
        fresh = 0 if piece.type in self._one_hit else min(count, max(0, started - self.damaged[piece]))
        return Toll(piece, 0 if self._swept_away(piece, side, current) else count, count + fresh)

    def _swept_away(self, piece: Piece, side: Side, current: Round) -> bool:
        """Units that cannot fire are lost without a hit once they stand alone."""
        if piece.type not in UNARMED:
            return False
        staying = self.left[side] - self.course.share(current.all(Retreat), side)
        guarded = any(self._fights(other, side) and other.type not in {*UNARMED, "submarine"} for other in staying)
        armed = any(
            piece.type in (volley.units or {}) and volley.dice == sum((volley.units or {}).values())
            for volley in self.course.volleys(current, side)
            if "bomber" not in (volley.units or {})
        )
        return not guarded and not armed

    def _suspect(self, current: Round, side: Side, hits: list[Hits[Piece]]) -> Event:
        """The line most likely altered: the losses if the closing summary disagrees with them too, else the dice."""
        lines = [line for line in current.harm if self.course.share([line], side)]
        listed = self.course.share(self.losses, side)
        summed = Counter({piece: n for piece, n in self.summary.items() if self.course.side_of(piece.owner) == side})
        volleys = [group.volley for group in hits if group.volley]
        if lines and (listed != summed or not volleys):
            return lines[0]
        return next((volley for volley in reversed(volleys) if volley.hits), volleys[-1])

    def _summary_against_rounds(self) -> Iterator[Fault]:
        if not self.course.result:
            return
        local = [loss for loss in self.losses if loss.territory in (None, self.course.territory)]
        here, anywhere = (
            self.course.share(losses, "attacker") + self.course.share(losses, "defender")
            for losses in (local, self.course.all(Loss))
        )
        for piece in {**self.summary, **here}:
            line = self._summary_line(piece.owner)
            # Cargo that had landed, and aircraft left with no deck, are lost elsewhere and may not be summed up here.
            differs = not here[piece] <= self.summary[piece] <= anywhere[piece]
            if differs and (line or not self.cut_short):
                message = f"the casualty summary gives the {piece.owner} {self.summary[piece]} {piece.type} lost"
                yield contradicts(line or self.course.result, f"{message}, but the rounds add up to {here[piece]}")

    def _summary_against_starters(self) -> Iterator[Fault]:
        for damage, side in product(self.course.all(Damage), SIDES):
            yield from self._present(damage, self.course.share([damage], side), side, "damaged")
        for line in self.summary_lines:
            side = self.course.side_of(line.player)
            lost = Counter({Piece(line.player or "", unit): count for unit, count in line.units.items()})
            yield from self._present(line, lost, side, "lost")
            self.left[side] -= lost
        for side in SIDES:
            yield from self._withdraw(self.course.all(Retreat), side)

    def _summary_line(self, player: str) -> Casualties | None:
        return next((line for line in self.summary_lines if line.player == player), None)

    def _survivors(self) -> Iterator[Fault]:
        result = self.course.result
        if result is None or result.winner is None:
            return
        winner = self.course.side_of(result.winner)
        sure = {side: by_type((p, n) for p, n in self.left[side].items() if self._fights(p, side)) for side in SIDES}
        if result.survivors is not None:
            left, claimed = by_type(self.left[winner].items()), Counter(result.survivors)
            gone = by_type(self.course.share(self.course.all(Retreat), winner).items())
            for unit in {**claimed, **sure[winner]}:
                too_many = claimed[unit] > left[unit] + gone[unit] and self._fights(Piece(result.winner, unit), winner)
                if too_many or claimed[unit] < sure[winner][unit]:
                    message = f"the {result.winner} end with {claimed[unit]} {unit} in {self.course.territory}"
                    yield contradicts(
                        result, f"{message}, but those that started, less those lost, come to {left[unit]}"
                    )
        loser = ENEMY[winner]
        # An attacker is beaten once none of its units can fire.
        standing = {unit: count for unit, count in sure[loser].items() if loser == "defender" or unit not in UNARMED}
        if standing:
            owner = next(piece.owner for piece in self.left[loser] if piece.type in standing)
            message = (
                f"the {result.winner} win in {self.course.territory}, but the {owner} still have {named(standing)}"
            )
            yield contradicts(self._summary_line(owner) or result, f"{message}, neither lost nor withdrawn")


def _reach(volley: Volley, enemies: Counter[Piece]) -> frozenset[Piece]:
    """Every unit that these dice might hit."""
    if volley.purpose == "aa" and enemies and all(piece.type in FAMILIAR for piece in enemies):
        # Some maps have guns that fire at tanks or ships, but not in a battle that aircraft join.
        return frozenset(piece for piece in enemies if piece.type in AIR) or frozenset(enemies)
    if volley.units and volley.units.keys() == {"submarine"}:
        return frozenset(piece for piece in enemies if piece.type not in AIR)
    return frozenset(enemies)


def _sure_targets(volley: Volley) -> frozenset[str]:
    """The unit types that must take these hits for as long as one is left."""
    if volley.purpose == "aa":
        return AIR
    firing = (volley.units or {}).keys()
    if not firing <= FAMILIAR:
        return frozenset()
    return FAMILIAR - (AIR if "submarine" in firing else set()) - ({"submarine"} if firing & AIR else set())
