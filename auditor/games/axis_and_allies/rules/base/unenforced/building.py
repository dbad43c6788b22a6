"""Global: what may be built where, what must be placed, and whose it is."""

from collections import Counter

from auditor.games.axis_and_allies.events import Capture, Edit, Phase, Placement, Purchase, Treasury
from auditor.games.axis_and_allies.facts import DAMAGE, MOVES, OWNER, UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import Table, TurnEnd
from auditor.games.axis_and_allies.rules.base.doubts import EDITED, unknown_position
from auditor.games.axis_and_allies.rules.base.kinds import seas_around, units_in
from auditor.games.axis_and_allies.rules.base.tallies import Tallies
from auditor.games.axis_and_allies.rules.base.turn_queries import joint_turns
from auditor.games.axis_and_allies.rules.base.unenforced import global_rule, in_global
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Breach, Check, Missing, Notice, Record, Remarks

DUTCH = global_rule(
    "aa/dutch-building",
    summary="nothing is built on land that was Dutch when the turn began",
    explanation="For Global. The two halves of Britain share one turn.",
)


@DUTCH.on(Placement, when=in_global)
def build_on_own_land(placement: Placement, game: Table, check: Check) -> Remarks:
    turn, territory = game.turn, placement.territory
    if game.board and territory in turn.conquered:
        return  # aa/placement has it
    captures = (capture for each in joint_turns(game) for capture in each.of(Capture))
    if any((capture.territory, capture.previous_owner) == (territory, "Dutch") for capture in captures):
        message = f"{units_text(placement.units)} cannot be built in {territory}, which was Dutch when the turn began"
        yield Breach(placement, message, "build there from the next turn on", rests_on=[MOVES.of(territory)])


ONE_FACTORY = global_rule(
    "aa/one-factory",
    summary="a territory has one industrial complex at most",
    explanation="For Global, whose map allows two so that a minor one can be upgraded. An upgrade does not count.",
)


def _is_new_factory(game: Table, name: str) -> bool:
    unit = game.unit(name)
    return unit.factory and "consumesUnits" not in unit.options if unit else name in ("factory_minor", "factory_major")


@ONE_FACTORY.on(Placement, when=in_global)
def build_one_factory(placement: Placement, game: Table, check: Check) -> Remarks:
    territory = placement.territory
    built = Counter({name: n for name, n in placement.units.items() if _is_new_factory(game, name)})
    if not built:
        return
    check.knows(unknown_position(game))  # without it, only two in one turn are seen
    earlier = [name for other in game.turn.of(Placement) if other.territory == territory for name in other.units]
    standing = [name for _, name in game.now.stack(territory) if (unit := game.unit(name)) and unit.factory]
    seen = built.total() > 1 or any(_is_new_factory(game, name) for name in earlier)
    if seen or standing:
        first = None if seen else UNITS.of(territory, standing[0])
        message = f"{territory} already has an industrial complex, and the {game.turn.player} build another"
        help = "build it elsewhere; to enlarge a minor complex, buy the upgrade"
        yield Breach(placement, message, help, rests_on=[first, MOVES.of(territory)])


UNPLACED = global_rule(
    "aa/unplaced-units",
    summary="all that was bought is placed if it can be, and the rest is refunded",
    explanation="""
        For Global. TripleA keeps unplaced units for a later turn instead. It is a violation if a factory certainly had
        room, and unverified if the position is not known. If there was no room, a notice asks for the refund by edit.
    """,
)


@UNPLACED.on(TurnEnd, when=in_global)
def place_everything(end: TurnEnd, game: Table, check: Check) -> Remarks:
    turn = end.turn
    purchases = turn.of(Purchase, Phase.PURCHASE)
    if not purchases or not (turn.finished and turn.shows(Phase.INCOME)):
        return
    left = units_in(purchases)
    for event in (*turn.of(Placement), *(edit.change for edit in turn.of(Edit))):
        if isinstance(event, Placement):
            left.subtract(event.units)
    # A purchase may also list research tokens.
    units = game.board.units if game.board else [name for name in left if "token" not in name.lower()]
    left = Counter({name: count for name, count in left.items() if count > 0 and name in units})
    if not left:
        return
    refunded = any(isinstance(edit.change, Treasury) for edit in turn.of(Edit))
    message = f"the {turn.player} bought {units_text(left)} more than they placed"
    room = next(((name, site) for name in left if (site := _room_for(name, game))), None)
    if room:
        message += f", though {room[1]} had room for {unit_count(1, room[0])}"
        rests_on = [EDITED if refunded else None, MOVES.of(room[1])]
        yield Breach(purchases[-1], message, "place all that can be placed", territory=room[1], rests_on=rests_on)
    elif not game.now.known:
        help = "that is legal only if there was no room; add a save, or the earlier turns"
        yield Missing(purchases[-1], message, help)
    elif not refunded:
        help = "if there was no room they are refunded, by edit; TripleA would keep them for a later turn"
        yield Notice(purchases[-1], message, help)


def _room_for(name: str, game: Table) -> str | None:
    """A factory that could certainly have made one more of this type, though all ships off its coast were its own."""
    board, now, turn, unit = game.board, game.now, game.turn, game.unit(name)
    if not (board and unit) or unit.construction or "requiresUnits" in unit.options:
        return None
    if not board.holds_capital(now, turn.player):
        return None
    for land in turn.start.territories_of(turn.player):
        has_factory = any(kind in board.factories for _, kind in now.stack(land))
        if not has_factory or now.owners.get(land) != turn.player or now.doubt(OWNER.of(land)):
            continue
        coast = seas_around(game, [land])
        placed = sum(sum(other.units.values()) for other in turn.of(Placement) if other.territory in {land, *coast})
        if unit.sea and not coast:
            continue
        for kind in turn.start.units_of(land, turn.player) & now.units_of(land, turn.player):
            factory, piece = board.units.get(kind), Piece(turn.player, kind)
            if not (factory and factory.factory) or now.doubt(UNITS.of(land, kind)) or now.doubt(DAMAGE.of(land, kind)):
                continue
            capacity = (factory.produces or board.territories[land].value) - now.damage_to(land, piece)
            if placed < capacity:
                return land
    return None


PACIFIC = global_rule(
    "aa/uk-pacific-units",
    summary="units that an edit gives to Britain are British, never UK_Pacific, facilities apart",
    explanation="For Global. UK_Pacific has a treasury and no forces. An edit undone in the same turn passes.",
)


@PACIFIC.on(TurnEnd, Record, when=in_global)
def give_units_to_the_british(_: object, game: Table, check: Check) -> Remarks:
    for edit, units in game.notes(Tallies).given_to_pacific.items():
        if units:
            message = f"an edit gives {units_text(units)} to UK_Pacific, which has no forces of its own"
            yield Breach(edit, message, "remove them, and add them again as British", once=edit)
