"""Global and its variants: where a power may not go while it is at peace with another."""

from collections.abc import Iterator

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.board import Territory
from auditor.games.axis_and_allies.events import Move, Phase
from auditor.games.axis_and_allies.facts import OWNER, RELATIONSHIPS, UNITS
from auditor.games.axis_and_allies.replay import PhaseEnd, Table
from auditor.games.axis_and_allies.rules.base.unenforced.editions import (
    AXIS,
    BALANCED_NOTES,
    GLOBAL_NOTES,
    is_balanced,
)
from auditor.games.axis_and_allies.rules.base.unenforced.kinds import only
from auditor.games.axis_and_allies.rules.base.unenforced.proof import breach, has_position
from auditor.games.axis_and_allies.rules.base.unenforced.this_turn import net_arrivals
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Check, Finding, listed


def _at_peace(game: Table, first: str, second: str) -> bool:
    """Neither at war nor allied."""
    return not (game.now.doubt(RELATIONSHIPS) or game.at_war(first, second) or game.allied(first, second))


UNDECLARED = BASE_RULES.rule(
    "aa/undeclared-attack",
    source=GLOBAL_NOTES,
    summary="a territory may not be attacked while it holds units of a power with which the attacker is at peace",
    explanation="For Global, with a map and the position. It holds for land alone; fleets at peace ignore each other.",
    has_examples=False,
)


@UNDECLARED.on(PhaseEnd)
def declare_first(end: PhaseEnd, game: Table, check: Check) -> Iterator[Finding]:
    if game.edition.name != "global" or end.step.phase != Phase.COMBAT_MOVE:
        return
    now, player = game.now, game.turn.player
    entries = {move.destination: move for move in reversed(game.turn.of(Move, Phase.COMBAT_MOVE))}
    if not (entries and has_position(game, check)):
        return
    for territory, move in entries.items():
        hostile = game.at_war(player, now.owners.get(territory)) and now.count(territory, player)
        if (
            game.at_sea(territory)
            or now.doubt(OWNER.of(territory))
            or not (hostile or territory in game.turn.conquered)
        ):
            continue
        bystanders = [piece for piece, n in now.stack(territory).items() if n and _at_peace(game, player, piece.owner)]
        if bystanders:
            owners = listed(dict.fromkeys(piece.owner for piece in bystanders))
            message = f"the {player} attack {territory}, which holds units of the {owners}, with whom they are at peace"
            doubts = [now.doubt(UNITS.of(territory, piece.type)) for piece in bystanders]
            doubt = doubts[0].told() if doubts[0] and all(doubts) else None
            yield from breach(check, game, move, message, "declare war first", doubt=doubt, territory=territory)


AMERICAN_FLEET = BASE_RULES.rule(
    "aa/us-fleet-near-japan",
    source=GLOBAL_NOTES,
    summary="at peace with Japan, American ships may not end their move next to land that Japan holds",
    explanation="""
        For Global, with a map and the position. They may pass through. The zones round Guam and Wake Island are always
        open, which matters in Path to Victory.
    """,
    has_examples=False,
)
_OPEN_WATERS = {"Guam", "Wake Island"}


@AMERICAN_FLEET.on(PhaseEnd)
def keep_off_japan(end: PhaseEnd, game: Table, check: Check) -> Iterator[Finding]:
    if (game.edition.name, end.step.phase, game.turn.player) != ("global", Phase.NONCOMBAT_MOVE, "Americans"):
        return
    voyages = {move.destination: move for move in game.turn.of(Move) if only(game, move.units, "sea")}
    if not (voyages and has_position(game, check) and game.board and _at_peace(game, "Americans", "Japanese")):
        return
    for zone, move in voyages.items():
        shores = game.board.territories[zone].neighbours if zone in game.board.territories else frozenset()
        held = [land for land in sorted(shores) if not game.at_sea(land) and game.now.owners.get(land) == "Japanese"]
        ships = +only(game, net_arrivals(game.turn.of(Move), zone), "sea")
        if held and ships and not shores & _OPEN_WATERS:
            message = f"the Americans stop {units_text(ships)} in {zone}, next to {held[0]}, while at peace with Japan"
            doubt = game.now.doubt(OWNER.of(held[0]))
            help = "end the move in a zone that touches no Japanese land"
            yield from breach(check, game, move, message, help, doubt=doubt, territory=zone)


INTO_RUSSIA = BASE_RULES.rule(
    "aa/axis-in-russia",
    source=BALANCED_NOTES,
    summary="an Axis power enters land that was first Russia's only if it is at war with Russia",
    explanation="For Balanced Mod and Path to Victory, with a map and the position. An ally may hold the land.",
    has_examples=False,
)
INTO_ASIA = BASE_RULES.rule(
    "aa/russia-in-asia",
    source=BALANCED_NOTES,
    summary="at peace with Japan, Russia stays out of its allies' land in Asia, the Middle East apart",
    explanation="""
        For Balanced Mod and Path to Victory, with a map and the position. Syria, Trans-Jordan, Iraq and Persia are
        open. Asia is what the map closes to Russia at the start, with China and all of India.
    """,
    has_examples=False,
)


def _entered(move: Move, game: Table) -> list[Territory]:
    """The land that troops pass through, as far as the log shows, or on which aircraft end."""
    assert game.board is not None
    names = move.route[1:] if move.route and only(game, move.units, "land") else (move.destination,)
    return [space for space in map(game.board.territories.get, names) if space and not space.water]


@INTO_RUSSIA.on(Move)
def stay_out_of_russia(move: Move, game: Table, check: Check) -> Iterator[Finding]:
    player = game.turn.player
    if not (is_balanced(game) and player in AXIS and has_position(game, check) and _at_peace(game, player, "Russians")):
        return
    for space in _entered(move, game):
        # Russia's own border is closed to them, which is a matter for aa/move-range.
        lost = space.original_owner == "Russians" and game.now.owners.get(space.name) != "Russians"
        if lost and check.first_time(game.turn, space.name):
            message = f"the {player} enter {space.name}, which was Russian, and are not at war with the Russians"
            yield from breach(check, game, move, message, "declare war on Russia first", territory=space.name)
            return


@INTO_ASIA.on(Move)
def stay_out_of_asia(move: Move, game: Table, check: Check) -> Iterator[Finding]:
    if not (is_balanced(game) and game.turn.player == "Russians" and has_position(game, check)):
        return
    if not _at_peace(game, "Russians", "Japanese"):
        return
    for space in _entered(move, game):
        if _is_allied_asia(space, game) and check.first_time(game.turn, space.name):
            message = f"the Russians enter {space.name}, which is Allied land in Asia, while at peace with Japan"
            doubt = game.now.doubt(OWNER.of(space.name))
            yield from breach(
                check, game, move, message, "declare war on Japan first", doubt=doubt, territory=space.name
            )
            return


def _is_allied_asia(space: Territory, game: Table) -> bool:
    assert game.board is not None
    closed = game.board.attached("Rules", "Russians").names("movementRestrictionTerritories")
    in_asia = space.name in closed or "India" in space.name.split() or space.original_owner == "Chinese"
    owner = game.now.owners.get(space.name) or ""
    return in_asia and owner != "Russians" and "Allies" in game.board.alliances.get(owner, ())
