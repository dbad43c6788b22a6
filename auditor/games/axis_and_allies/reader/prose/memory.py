"""What the turn so far shows of where the mover's units are, and of what each side of a battle has left.

The reader follows no position. It knows the printed set-up, which holds in a first round, and this turn's events.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import dropwhile

from auditor.games.axis_and_allies.events import (
    Fight,
    Lineup,
    Loss,
    Move,
    Phase,
    Placement,
    Purchase,
    Retreat,
    Side,
    Treasury,
    Volley,
)
from auditor.games.axis_and_allies.reader.infer.log import Log
from auditor.games.axis_and_allies.reader.phrases import WholeLineError
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.kit import Event, Unread

Force = Counter[str]
Whereabouts = defaultdict[str, Force]

ENEMY: dict[Side, Side] = {"attacker": "defender", "defender": "attacker"}


def total(counts: Iterable[Mapping[str, int] | None]) -> Force:
    return sum((Counter(each or {}) for each in counts), Counter[str]())


class Memory:
    def __init__(self, log: Log) -> None:
        self._log = log

    def reached(self) -> set[str]:
        return {move.destination for move in self._log.turn.moves}

    def unmoved(self) -> Whereabouts | None:
        """The mover's units that are where they began the turn; None if that is not known."""
        log, setup = self._log, self._log.board.setup
        if not (setup and log.is_first_round()):
            return None
        places = Whereabouts(Counter, {place: setup.units_of(place, log.mover()) for place in setup.units})
        came = Whereabouts(Counter)
        for move in log.turn.moves:
            places[move.origin] -= Counter(move.units) - came[move.origin]
            came[move.origin] -= Counter(move.units)
            came[move.destination].update(move.units)
        return places

    def last_move(self) -> Move | None:
        """The move that `there` and `them` refer to. Under a line that could not be read, they may refer to that."""
        last = next((event for event in reversed(self._log.recent()) if isinstance(event, Move | Unread)), None)
        if isinstance(last, Unread):
            raise WholeLineError("this may refer to a line above that could not be read", "mend that line first")
        return self._log.turn.moves[-1] if self._log.turn.moves else None

    def may_lack_moves(self) -> bool:
        """Whether a line that looks like a combat move could not be read."""
        unread = (e for e in self._log.recent() if isinstance(e, Unread) and e.phase == Phase.COMBAT_MOVE)
        return any(re.search(r"(?i)\d|>|\b(?:from|into)\b", event.text) for event in unread)

    def last_goal(self) -> str | None:
        move = self.last_move()
        return move.destination if move else None

    def arrived(self, *, attacking: bool = True) -> Whereabouts:
        """Those that this turn's combat moves, or all its moves, have brought to each place, and are still there."""
        places = Whereabouts(Counter)
        for event in self._log.recent():
            if isinstance(event, Move):
                places[event.origin] -= Counter(event.units)
                if event.phase == Phase.COMBAT_MOVE or not attacking:
                    places[event.destination].update(event.units)
            elif isinstance(event, Loss) and event.territory and event.player == self._log.mover():
                places[event.territory] -= Counter(event.units)
            elif isinstance(event, Declaration) and (event.topic, event.phase) == ("landing", Phase.COMBAT):
                places[event.origin or ""] -= Counter(event.units)
        return places

    def everywhere(self) -> Whereabouts:
        places = self.arrived(attacking=False)
        for place, units in (self.unmoved() or {}).items():
            places[place] += units
        return places

    def unplaced(self) -> Force:
        events = self._log.recent()
        bought = total(event.units for event in events if isinstance(event, Purchase))
        return bought - total(event.units for event in events if isinstance(event, Placement))

    def saved(self) -> int | None:
        """What the purchase is said to have left."""
        events = dropwhile(lambda event: not isinstance(event, Purchase), self._log.recent())
        return [None, *(event.balance for event in events if isinstance(event, Purchase | Treasury))][-1]

    def sole_enemy(self, site: str) -> str | None:
        """The one hostile power that can be in a place."""
        log, setup = self._log, self._log.board.setup
        if not (setup and log.is_first_round()):
            return None
        moves = (event for event in log.recent(of_turn=False) if isinstance(event, Move))
        there = {piece.owner for piece in setup.stack(site)} | {m.player for m in moves if m.destination == site}
        enemies = [power for power in there if log.side_of(power) == "defender"]
        return enemies[0] if len(enemies) == 1 else None

    # The battle in hand

    def battle(self) -> list[Event]:
        events = self._log.recent() if self._log.turn.fight else []
        return events[max((at for at, event in enumerate(events) if isinstance(event, Fight)), default=0) :]

    def volleys(self, side: Side) -> list[Volley]:
        """Those of this round."""
        return [volley for volley in self._volleys(side) if volley.combat_round == self._log.turn.rounds.number]

    def fired(self, side: Side) -> Force:
        return total(volley.units for volley in self.volleys(side))

    def force(self, side: Side, *, firing: bool = False) -> Force | None:
        """What a side has left; None if that is not said. Those that fall in this round are still `firing` in it."""
        fight = self._log.turn.fight
        if lineups := [event for event in self.battle() if isinstance(event, Lineup) and event.side == side]:
            began: Force | None = total(units for lineup in lineups for units in lineup.forces.values())
        else:
            began = (self._attackers if side == "attacker" else self._defenders)(fight.territory) if fight else None
        return None if began is None else began - self._lost(side, firing=firing) - self._fled(side)

    def seen(self, side: Side) -> Force:
        """At least what a side has left, by the dice of its first round."""
        volleys = self._volleys(side)
        began = total(volley.units for volley in volleys if volley.combat_round == volleys[0].combat_round)
        return began - self._lost(side) - self._fled(side)

    def _volleys(self, side: Side) -> list[Volley]:
        return [e for e in self.battle() if isinstance(e, Volley) and (e.side, e.purpose) == (side, "combat")]

    def _attackers(self, site: str) -> Force | None:
        if self.may_lack_moves():
            return None
        kinds, at_sea = self._log.board.units, self._log.is_water(site)
        stayed = self.unmoved() if at_sea or self._log.board.edition.contested_land else None
        came = self.arrived()[site] + self._lost("attacker") + (stayed[site] if stayed else Counter())
        return Counter({u: n for u, n in came.items() if not (kinds[u].freight if at_sea else kinds[u].sea)}) or None

    def _defenders(self, site: str) -> Force | None:
        notes = [e for e in self._log.recent() if isinstance(e, Declaration) and e.territory == site and e.units]
        return next((Counter(note.units) for note in reversed(notes) if _lists_defenders(note)), None)

    def _lost(self, side: Side, *, firing: bool = False) -> Force:
        losses = [e for e in self.battle() if isinstance(e, Loss) and self._log.side_of(e.player) == side]
        this_round = self._log.turn.rounds.number
        return total(e.units for e in losses if not (firing and e.combat_round == this_round and e.cause != "aa"))

    def _fled(self, side: Side) -> Force:
        return total(e.units for e in self.battle() if isinstance(e, Retreat) and self._log.side_of(e.player) == side)


def _lists_defenders(note: Declaration) -> bool:
    return note.topic in ("defenders", "mobilization") or (note.topic, note.phase) == ("forces", Phase.COMBAT)
