"""What carriers may carry."""

from collections import Counter
from collections.abc import Mapping

from auditor.games.axis_and_allies.events import Move
from auditor.games.axis_and_allies.facts import MAP, RELATIONSHIPS, UNITS
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.replay.moves import pieces_moved
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import moves_at, unseen_bid
from auditor.games.axis_and_allies.rules.base.kinds import only
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Breach, Check, Remarks

CARRIERS = base_rule(
    "aa/carrier-load",
    summary="a carrier holds 2 fighters, and no bomber",
    explanation="""
        It is checked for the aircraft that a move carries: those that a typed log names as cargo, and in TripleA an
        ally's, which must also sail with their carrier. The mover's own aircraft fly, and whether each has a deck at
        the end of the turn is for `aa/landing-place` to judge.
    """,
)


@CARRIERS.on(Move, needs=[MAP])
def fit_on_the_decks(move: Move, game: Table, check: Check) -> Remarks:
    if not (move.cargo or (game.log.states_consequences and game.at_sea(move.origin) and _decks(game, move.units))):
        return
    cargo = Counter(move.cargo) if move.cargo else _guests(move, game)
    planes = {name: count for name, count in cargo.items() if (unit := game.unit(name)) and not unit.freight}
    ships = Counter(move.units) - cargo if move.cargo else only(game, move.units, "sea")
    if not _fit(game, planes, ships):
        doubts = [] if move.cargo else [unseen_bid(game, move.origin, game.turn.player), *moves_at(move)]
        message = f"{units_text(ships)} cannot carry {units_text(planes)}"
        yield Breach(move, message, "a carrier holds 2 fighters, and nothing else", rests_on=doubts)
    elif not move.cargo and (left := _guests_left(move, game)):
        message = f"{units_text(ships)} cannot leave {move.origin} without the allied {units_text(left)} aboard"
        doubts = [unseen_bid(game, move.origin, game.turn.player), *moves_at(move)]
        yield Breach(move, message, "an ally's aircraft sail with their carrier", rests_on=doubts)


def _decks(game: Table, units: Mapping[str, int]) -> int:
    return sum(unit.carrier_capacity * count for name, count in units.items() if (unit := game.map.units.get(name)))


def _fit(game: Table, planes: Mapping[str, int], ships: Mapping[str, int]) -> bool:
    decks = _decks(game, ships)
    return sum((game.map.units[name].carrier_cost or decks + 1) * count for name, count in planes.items()) <= decks


def _guests(move: Move, game: Table) -> Counter[str]:
    """The units of a move that are certainly an ally's."""
    guests = Counter[str]()
    for (owner, name), count in pieces_moved(game, move).items():
        if owner != game.turn.player and (move.owners or not game.now.doubt(UNITS.of(move.origin, name))):
            guests[name] += count
    return only(game, guests, "air")


def _guests_left(move: Move, game: Table) -> Counter[str]:
    """The allied aircraft that stay behind, if they had decks before this move and have too few after it."""
    zone, now = move.origin, game.now
    if now.doubt(UNITS.of(zone)) or now.doubt(RELATIONSHIPS) or game.map.options.flag("Allied Air Independent"):
        return Counter()
    side = sum((now.units_of(zone, owner) for owner in _not_enemies(zone, game)), Counter[str]())
    guests = only(game, side - now.units_of(zone, game.turn.player), "air")
    left = guests - (_guests(move, game) if move.owners else Counter(move.units))
    stranded = _fit(game, guests, side) and not _fit(game, left, side - Counter(move.units))
    return left if stranded else Counter()


def _not_enemies(zone: str, game: Table) -> set[str]:
    return {owner for owner, _ in game.now.stack(zone) if not game.at_war(game.turn.player, owner)}
