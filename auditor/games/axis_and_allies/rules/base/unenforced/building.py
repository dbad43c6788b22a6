"""Global: what may be built where, what must be placed, and whose it is."""

from collections import Counter
from collections.abc import Iterator

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.events import Adjustment, Capture, Edit, Phase, Placement, Purchase, Treasury
from auditor.games.axis_and_allies.facts import DAMAGE, OWNER, UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import Table, TurnEnd
from auditor.games.axis_and_allies.rules.base.unenforced.editions import GLOBAL_NOTES
from auditor.games.axis_and_allies.rules.base.unenforced.kinds import is_facility
from auditor.games.axis_and_allies.rules.base.unenforced.proof import EDITED, breach, has_position
from auditor.games.axis_and_allies.rules.base.unenforced.this_turn import joint_turns
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Check, Finding, Record

DUTCH = BASE_RULES.rule(
    "aa/dutch-building",
    source=GLOBAL_NOTES,
    summary="nothing is built on land that was Dutch when the turn began",
    explanation="For Global. The two halves of Britain share one turn.",
)


@DUTCH.on(Placement)
def build_on_own_land(placement: Placement, game: Table, check: Check) -> Iterator[Finding]:
    turn, territory = game.turn, placement.territory
    if game.edition.name != "global" or (game.board and territory in turn.conquered):
        return  # aa/placement has it
    captures = (capture for each in joint_turns(game) for capture in each.of(Capture))
    if any((capture.territory, capture.previous_owner) == (territory, "Dutch") for capture in captures):
        message = f"{units_text(placement.units)} cannot be built in {territory}, which was Dutch when the turn began"
        yield from breach(check, game, placement, message, "build there from the next turn on", territory=territory)


ONE_FACTORY = BASE_RULES.rule(
    "aa/one-factory",
    source=GLOBAL_NOTES,
    summary="a territory has one industrial complex at most",
    explanation="For Global, whose map allows two so that a minor one can be upgraded. An upgrade does not count.",
)


def _is_new_factory(game: Table, name: str) -> bool:
    unit = game.unit(name)
    return unit.factory and "consumesUnits" not in unit.options if unit else name in ("factory_minor", "factory_major")


@ONE_FACTORY.on(Placement)
def build_one_factory(placement: Placement, game: Table, check: Check) -> Iterator[Finding]:
    territory = placement.territory
    built = Counter({name: n for name, n in placement.units.items() if _is_new_factory(game, name)})
    if game.edition.name != "global" or not built:
        return
    has_position(game, check)
    earlier = [name for other in game.turn.of(Placement) if other.territory == territory for name in other.units]
    standing = [name for _, name in game.now.stack(territory) if (unit := game.unit(name)) and unit.factory]
    seen = built.total() > 1 or any(_is_new_factory(game, name) for name in earlier)
    if seen or standing:
        doubt = None if seen else game.now.doubt(UNITS.of(territory, standing[0]))
        message = f"{territory} already has an industrial complex, and the {game.turn.player} build another"
        help = "build it elsewhere; to enlarge a minor complex, buy the upgrade"
        yield from breach(check, game, placement, message, help, doubt=doubt, territory=territory)


UNPLACED = BASE_RULES.rule(
    "aa/unplaced-units",
    source=GLOBAL_NOTES,
    summary="all that was bought is placed if it can be, and the rest is refunded",
    explanation="""
        For Global. TripleA keeps unplaced units for a later turn instead. It is a violation if a factory certainly had
        room, and unverified if the position is not known. If there was no room, a notice asks for the refund by edit.
    """,
    has_examples=False,
)


@UNPLACED.on(TurnEnd)
def place_everything(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    turn = end.turn
    purchases = turn.of(Purchase, Phase.PURCHASE)
    if game.edition.name != "global" or not purchases or not (turn.finished and turn.shows(Phase.INCOME)):
        return
    left = sum((Counter(purchase.units) for purchase in purchases), Counter[str]())
    for event in (*turn.of(Placement), *(edit.change for edit in turn.of(Edit))):
        if isinstance(event, Placement):
            left.subtract(event.units)
    left = Counter({name: count for name, count in left.items() if count > 0 and _is_unit(name, game)})
    if not left:
        return
    refunded = any(isinstance(edit.change, Treasury) for edit in turn.of(Edit))
    message = f"the {turn.player} bought {units_text(left)} more than they placed"
    room = next(((name, site) for name in left if (site := _room_for(name, game))), None)
    if room:
        message += f", though {room[1]} had room for {unit_count(1, room[0])}"
        help, doubt = "place all that can be placed", EDITED if refunded else None
        yield from breach(check, game, purchases[-1], message, help, doubt=doubt, territory=room[1])
    elif not game.now.known:
        help = "that is legal only if there was no room; add a save, or the earlier turns"
        yield check.unverified(purchases[-1], message, help=help)
    elif not refunded:
        help = "if there was no room they are refunded, by edit; TripleA would keep them for a later turn"
        yield check.notice(purchases[-1], message, help=help)


def _is_unit(name: str, game: Table) -> bool:
    """A purchase may also list research tokens."""
    return name in game.board.units if game.board else "token" not in name.lower()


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
        coast = set(filter(game.at_sea, board.territories[land].neighbours))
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


PACIFIC = BASE_RULES.rule(
    "aa/uk-pacific-units",
    source=GLOBAL_NOTES,
    summary="units that an edit gives to Britain are British, never UK_Pacific, facilities apart",
    explanation="For Global. UK_Pacific has a treasury and no forces. An edit undone in the same turn passes.",
)


@PACIFIC.on(Edit)
def note_units_given(edit: Edit, game: Table, check: Check) -> tuple[()]:
    change = edit.change
    if game.edition.name == "global" and isinstance(change, Adjustment):
        given = check.notes(dict[Edit, Counter[str]])
        removed = Counter((change.removed or {}).get("UK_Pacific"))
        for earlier, units in given.items():
            if isinstance(earlier.change, Adjustment) and earlier.change.territory == change.territory:
                given[earlier], removed = units - removed, removed - units
        added = (change.added or {}).get("UK_Pacific", {})
        given[edit] = Counter({name: count for name, count in added.items() if not is_facility(game, name)})
    return ()


@PACIFIC.on(TurnEnd, Record)
def give_units_to_the_british(_: object, game: Table, check: Check) -> Iterator[Finding]:
    given = check.notes(dict[Edit, Counter[str]])
    for edit, units in given.items():
        if units:
            message = f"an edit gives {units_text(units)} to UK_Pacific, which has no forces of its own"
            yield check.violation(edit, message, help="remove them, and add them again as British")
    given.clear()
