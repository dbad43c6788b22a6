"""Follows the transports through a record that lists every load, voyage and landing in its order.

The search is imported when it is first wanted, which for a typed log is never.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from auditor.games.axis_and_allies.events import Move, Phase
from auditor.games.axis_and_allies.facts import MAP
from auditor.games.axis_and_allies.replay import PhaseEnd, Table, Turn
from auditor.games.axis_and_allies.rules.base.enforced.loads import TRANSPORTS
from auditor.kit import Check, Remark, Remarks

if TYPE_CHECKING:
    from auditor.games.axis_and_allies.sea.traffic import Traffic


def _by_turn() -> "dict[Turn, Traffic]":
    return {}


def _states_cargo(game: Table) -> bool:
    return game.log.states_consequences


@TRANSPORTS.on(Move, needs=[MAP], when=_states_cargo)
def note_the_traffic(move: Move, game: Table, check: Check) -> Iterable[Remark]:
    zones = set(filter(game.at_sea, (move.origin, move.destination)))
    if zones and move.phase in (Phase.COMBAT_MOVE, Phase.NONCOMBAT_MOVE):
        by_turn = check.notes(_by_turn)
        if game.turn not in by_turn:
            from auditor.games.axis_and_allies.sea.traffic import Traffic

            by_turn[game.turn] = Traffic(game)
        by_turn[game.turn].add(move, zones)
    return ()


@TRANSPORTS.on(PhaseEnd, when=_states_cargo)
def find_ships_for_all(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if (traffic := check.notes(_by_turn).pop(game.turn, None)) is None:
        return
    if reason := game.map.unmodelled.get("movement") or game.map.unmodelled.get("units"):
        check.not_checked(reason)
        return
    from auditor.games.axis_and_allies.sea.verdicts import judge

    yield from judge(traffic, end.step.phase, game, check)
