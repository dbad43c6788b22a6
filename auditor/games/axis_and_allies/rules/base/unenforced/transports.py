"""A transport works in one phase: what it loads in the combat move, it lands in the assault."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.events import Battle, Move, Phase
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import Table, TurnEnd
from auditor.games.axis_and_allies.replay.state import BIDS_UNSEEN
from auditor.games.axis_and_allies.rules.base.unenforced.editions import GENERAL, applies, has_later_rules
from auditor.games.axis_and_allies.rules.base.unenforced.kinds import at_sea, only, troops_in
from auditor.games.axis_and_allies.rules.base.unenforced.proof import breach
from auditor.games.axis_and_allies.rules.base.unenforced.this_turn import landings, was_mauled
from auditor.games.axis_and_allies.rules.base.units import may_hold_bid
from auditor.games.axis_and_allies.typed.shipping import bulk, friendly
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Check, Finding, counted

PHASES = BASE_RULES.rule(
    "aa/transport-phases",
    source=GENERAL,
    summary="a transport loads in one phase and unloads in one, and does not load before combat to unload after it",
    explanation="""
        The log does not say which ship carries what, so loads are counted by sea zone. It is a violation if troops that
        boarded in the combat move go ashore after combat, or if too few transports are in a zone for both the assault
        and the later work. Where other transports could explain it and the position is not known, it is unverified.

        In Classic and standard Revised a transport that fought, or landed part of its load, may still unload later.
    """,
)
HELD = BASE_RULES.rule(
    "aa/cargo-held-back",
    source=GENERAL,
    summary="all troops that board in the combat move must land in an assault",
    explanation="""
        From Anniversary on, and under the tournament rules for Revised. Cargo from an earlier turn may stay aboard, so
        it is a violation only if more of a kind board than land. A fleet that loses ships or retreats is excused.
    """,
    checked_by=PHASES,
)


class _Convoy(NamedTuple):
    """Sea zones that this turn's voyages join, so that cargo in one may have gone to another."""

    zones: set[str]
    loads: list[Move]


def _convoys(game: Table) -> list[_Convoy]:
    groups: list[set[str]] = []
    moves = [move for move in game.turn.of(Move, Phase.COMBAT_MOVE) if only(game, move.units, "land")]
    for move in moves:
        zones = {space for space in (move.origin, move.destination) if at_sea(game, space)}
        joined = [group for group in groups if group & zones]
        groups = [group for group in groups if not group & zones] + [zones.union(*joined)]
    return [
        _Convoy(zones, [move for move in moves if move.destination in zones and not at_sea(game, move.origin)])
        for zones in groups
        if zones
    ]


@PHASES.on(TurnEnd)
def work_in_one_phase(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    if not end.turn.of(Move, Phase.COMBAT_MOVE) or not applies(game, check):
        return
    for convoy in _convoys(game):
        if was_mauled(game, convoy.zones):
            continue
        assaults = [move for _, move in landings(game) if move.origin in convoy.zones]
        if held := troops_in(game, convoy.loads) - troops_in(game, assaults):
            yield from _held_back(convoy, held, bool(assaults), game, check)
        elif has_later_rules(game):
            for zone in dict.fromkeys(move.origin for move in assaults):
                yield from _worked_twice(zone, [move for move in assaults if move.origin == zone], game, check)


def _held_back(convoy: _Convoy, held: Counter[str], assaulted: bool, game: Table, check: Check) -> Iterator[Finding]:
    fought = any(battle.territory in convoy.zones for battle in game.turn.of(Battle))
    if not has_later_rules(game) and (assaulted or fought):
        return
    zones = set(convoy.zones)
    for move in game.turn.of(Move, Phase.NONCOMBAT_MOVE):
        if move.origin not in zones or not (cargo := held & Counter(move.units)):
            continue
        if at_sea(game, move.destination):
            zones.add(move.destination)
            continue
        if has_later_rules(game) and _shows_other_cargo(zones, cargo, game):
            break
        message = (
            f"{units_text(cargo)} boarded in the combat move and made no assault, "
            f"and troops go ashore from {move.origin} after combat"
        )
        unsure = _shows_other_cargo(zones, cargo, game) or any(game.turn.start.doubt(UNITS.of(zone)) for zone in zones)
        # In later editions the loading was wrong whoever went ashore.
        doubt = "those may have been another transport's" if unsure and not has_later_rules(game) else None
        help = "load, sail and unload all in the non-combat move"
        yield from breach(check, game, move, message, help, doubt=doubt, territory=move.destination)
        return
    if has_later_rules(game):
        load = next(move for move in reversed(convoy.loads) if held.keys() & move.units)
        message = f"{units_text(held)} boarded in the combat move and did not land in an assault"
        help = "land them too, or let them board in the non-combat move"
        yield from breach(check.under(HELD), game, load, message, help, territory=load.destination)


def _shows_other_cargo(zones: set[str], cargo: Mapping[str, int], game: Table) -> bool:
    """Whether such troops were at sea there from an earlier turn, or came there after combat."""
    later = (move for move in game.turn.of(Move, Phase.NONCOMBAT_MOVE) if cargo.keys() & move.units)
    aboard = any(game.turn.start.count(zone, unit=name) for zone in zones for name in cargo)
    return aboard or any(move.destination in zones and move.origin not in zones for move in later)


def _worked_twice(zone: str, assaults: list[Move], game: Table, check: Check) -> Iterator[Finding]:
    """After an assault from a zone, troops that board or land there need a transport that took no part in it."""
    moves = game.turn.of(Move, Phase.NONCOMBAT_MOVE)
    unloads = [move for _, move in landings(game, Phase.NONCOMBAT_MOVE) if move.origin == zone]
    loads = [m for m in moves if m.destination == zone and not at_sea(game, m.origin) and only(game, m.units, "land")]
    work = unloads or loads
    visitors = sum(_ships(game, move.units) for move in moves if move.origin == zone and at_sea(game, move.destination))
    # A transport may also take troops aboard in passing, and the text then shows neither end of its move here.
    if not work or any(move.destination == zone and _ships(game, move.units) for move in moves) or visitors:
        return
    there = _ships(game, friendly(game, game.now.stack(zone))) if game.board else _arrived(game, zone)
    busy, needed = _ships_for(game, troops_in(game, assaults)), _ships_for(game, troops_in(game, work))
    if busy + needed <= there or (not unloads and not game.now.known):
        return
    doubt = "other transports may have been there" if game.now.doubt(UNITS.of(zone)) else None
    doubt = doubt or (BIDS_UNSEEN if may_hold_bid(game, zone, game.turn.player) else None)
    message = (
        f"troops {'land from' if unloads else 'board in'} {zone} after combat, "
        f"though the assault from there took {counted(busy, 'transport')} of {max(busy, there)}"
    )
    help = "a transport that has unloaded in the assault does nothing more in that turn"
    yield from breach(check, game, work[-1], message, help, doubt=doubt, territory=zone)


def _arrived(game: Table, zone: str) -> int:
    return sum(_ships(game, move.units) for move in game.turn.of(Move) if move.destination == zone)


def _ships(game: Table, units: Mapping[str, int]) -> int:
    if game.board is None:
        return units.get("transport", 0)
    return sum(
        count for name, count in units.items() if (unit := game.unit(name)) and unit.sea and unit.transport_capacity
    )


def _ships_for(game: Table, troops: Counter[str]) -> int:
    """The fewest transports that hold these troops."""
    if game.board is None:
        return -(-troops.total() // 2)
    hold = max((unit.transport_capacity for unit in game.board.units.values() if unit.sea), default=0)
    return -(-bulk(game, troops) // max(hold, 1))
