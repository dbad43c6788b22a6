"""A transport works in one phase: what it loads in the combat move, it lands in the assault."""

from collections import Counter
from collections.abc import Mapping

from auditor.games.axis_and_allies.events import Battle, Move, Phase
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import Table, TurnEnd
from auditor.games.axis_and_allies.rules.base.doubts import answerable, moves_at, unseen_bid
from auditor.games.axis_and_allies.rules.base.kinds import at_sea, count_transports, only, troops_in, units_in
from auditor.games.axis_and_allies.rules.base.turn_queries import landings, linked, was_mauled
from auditor.games.axis_and_allies.rules.base.unenforced import applies, general_rule
from auditor.games.axis_and_allies.unsaid.shipping import bulk, friendly
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Breach, Check, Doubt, Lapse, Query, Remarks, counted

PHASES = general_rule(
    "aa/transport-phases",
    summary="a transport loads in one phase and unloads in one, and does not load before combat to unload after it",
    explanation="""
        The log does not say which ship carries what, so loads are counted by sea zone. It is a breach if troops that
        boarded in the combat move go ashore after combat, or if too few transports are in a zone for both the assault
        and the later work. Where other transports could explain it and the position is not known, it is unverified.

        In Classic and standard Revised a transport that fought, or landed part of its load, may still unload later.

        Loading too early is only a notice where it gained nothing: no transport of an assault was needed for the cargo,
        and none was of use in a battle. Under the pack `axis-and-allies-strict` it is a violation.
    """,
)
HELD = general_rule(
    "aa/cargo-held-back",
    summary="all troops that board in the combat move must land in an assault",
    explanation="""
        From Anniversary on, and under the tournament rules for Revised. Cargo from an earlier turn may stay aboard, so
        it is a breach only if more of a kind board than land. A fleet that loses ships or retreats is excused. If the
        troops could have boarded after combat just as well, it is a notice. If they sailed with the assault,
        what that gained needs a ruling. Under the pack `axis-and-allies-strict` both are violations.
    """,
    checked_by=PHASES,
)


@PHASES.on(TurnEnd)
def work_in_one_phase(end: TurnEnd, game: Table, check: Check) -> Remarks:
    if not end.turn.of(Move, Phase.COMBAT_MOVE) or not applies(game, check):
        return
    moves = [move for move in end.turn.of(Move, Phase.COMBAT_MOVE) if only(game, move.units, "land")]
    ends = ({space for space in (move.origin, move.destination) if at_sea(game, space)} for move in moves)
    # Where this turn's voyages join sea zones, cargo in one may have gone to another.
    for zones in linked(filter(None, ends)):
        if was_mauled(game, zones):
            continue
        loads = [move for move in moves if move.destination in zones and not at_sea(game, move.origin)]
        assaults = [move for _, move in landings(game) if move.origin in zones]
        if held := troops_in(game, loads) - troops_in(game, assaults):
            worked = assaults or any(battle.territory in zones for battle in end.turn.of(Battle))
            if game.edition.strict_transports or not worked:
                yield from _held_back(zones, loads, held, game, harmless=_could_wait(zones, assaults, held, game))
        elif game.edition.strict_transports:
            for zone in dict.fromkeys(move.origin for move in assaults):
                yield from _worked_twice(zone, [move for move in assaults if move.origin == zone], game)


def _could_wait(zones: set[str], assaults: list[Move], held: Counter[str], game: Table) -> bool:
    """Whether transports that did nothing in combat could have taken this cargo after it."""
    transport = game.unit("transport")
    if transport and transport.defense and any(battle.territory in zones for battle in game.turn.of(Battle)):
        return False  # Where transports have a defence they may be taken as losses, and so are of use in a battle.
    if not assaults:
        return True
    voyages = game.turn.of(Move, Phase.COMBAT_MOVE)
    arrivals = units_in(move for move in voyages if move.destination in zones and move.origin not in zones)
    present = sum(
        (Counter(friendly(game, game.turn.start.stack(zone))) for zone in zones if game.board), Counter[str]()
    )
    needed = _ships_for(game, troops_in(game, assaults)) + _ships_for(game, held)
    return needed <= count_transports(game, arrivals + present)


def _held_back(zones: set[str], loads: list[Move], held: Counter[str], game: Table, *, harmless: bool) -> Remarks:
    turn, strict = game.turn, game.edition.strict_transports
    for move in turn.of(Move, Phase.NONCOMBAT_MOVE):
        if move.origin not in zones or not (cargo := held & Counter(move.units)):
            continue
        if at_sea(game, move.destination):
            zones.add(move.destination)
            continue
        other_cargo = _shows_other_cargo(zones, cargo, game)
        if strict and other_cargo:
            break
        message = (
            f"{units_text(cargo)} boarded in the combat move and made no assault, "
            f"and troops go ashore from {move.origin} after combat"
        )
        # In later editions the loading was wrong whoever went ashore.
        unsure = not strict and (other_cargo or any(turn.start.doubt(UNITS.of(zone)) for zone in zones))
        rests_on = [Doubt("those may have been another transport's") if unsure else None, *moves_at(move)]
        if rule := answerable(PHASES, move, game):
            help = "load, sail and unload all in the non-combat move"
            remark = Lapse if harmless else Breach
            yield remark(move, message, help, rule=rule, territory=move.destination, rests_on=rests_on)
        return
    if strict:
        load = next(move for move in reversed(loads) if held.keys() & move.units)
        message = f"{units_text(held)} boarded in the combat move and did not land in an assault"
        help = "land them too, or let them board in the non-combat move"
        remark = Lapse if harmless else Query
        yield remark(load, message, help, rule=HELD, territory=load.destination, rests_on=moves_at(load))


def _shows_other_cargo(zones: set[str], cargo: Mapping[str, int], game: Table) -> bool:
    """Whether such troops were at sea there from an earlier turn, or came there after combat."""
    later = (move for move in game.turn.of(Move, Phase.NONCOMBAT_MOVE) if cargo.keys() & move.units)
    aboard = any(game.turn.start.count(zone, unit=name) for zone in zones for name in cargo)
    return aboard or any(move.destination in zones and move.origin not in zones for move in later)


def _worked_twice(zone: str, assaults: list[Move], game: Table) -> Remarks:
    """After an assault from a zone, troops that board or land there need a transport that took no part in it."""
    turn = game.turn
    entering, leaving = turn.moves_into(zone, Phase.NONCOMBAT_MOVE), turn.moves_from(zone, Phase.NONCOMBAT_MOVE)
    unloads = [move for move in leaving if not at_sea(game, move.destination) and only(game, move.units, "land")]
    work = unloads or [move for move in entering if not at_sea(game, move.origin) and only(game, move.units, "land")]
    # A transport may also take troops aboard in passing, and the text then shows neither end of its move here.
    voyages = [*entering, *(move for move in leaving if at_sea(game, move.destination))]
    if not work or count_transports(game, units_in(voyages)):
        return
    ships = friendly(game, game.now.stack(zone)) if game.board else units_in(turn.moves_into(zone))
    there = count_transports(game, ships)
    busy, needed = _ships_for(game, troops_in(game, assaults)), _ships_for(game, troops_in(game, work))
    if busy + needed <= there or (not unloads and not game.now.known):
        return
    message = (
        f"troops {'land from' if unloads else 'board in'} {zone} after combat, "
        f"though the assault from there took {counted(busy, 'transport')} of {max(busy, there)}"
    )
    help = "a transport that has unloaded in the assault does nothing more in that turn"
    others = Doubt("other transports may have been there") if game.now.doubt(UNITS.of(zone)) else None
    rests_on = [others, unseen_bid(game, zone, turn.player), *moves_at(work[-1])]
    yield Breach(work[-1], message, help, territory=zone, rests_on=rests_on)


def _ships_for(game: Table, troops: Counter[str]) -> int:
    """The fewest transports that hold these troops."""
    if game.board is None:
        return -(-troops.total() // 2)
    hold = max((unit.transport_capacity for unit in game.board.units.values() if unit.sea), default=0)
    return -(-bulk(game, troops) // max(hold, 1))
