"""Global and its variants: where a power may not go while it is at peace with another."""

from auditor.games.axis_and_allies.board import Territory
from auditor.games.axis_and_allies.events import Move, Phase
from auditor.games.axis_and_allies.facts import MAP, OWNER, RELATIONSHIPS, UNITS
from auditor.games.axis_and_allies.replay import PhaseEnd, Table
from auditor.games.axis_and_allies.rules.base.doubts import moves_at
from auditor.games.axis_and_allies.rules.base.kinds import only
from auditor.games.axis_and_allies.rules.base.powers import AXIS
from auditor.games.axis_and_allies.rules.base.turn_queries import net_arrivals
from auditor.games.axis_and_allies.rules.base.unenforced import balanced_rule, global_rule, in_balanced, in_global
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Breach, Check, Remarks, listed


def _at_peace(game: Table, check: Check, first: str, second: str) -> bool:
    """Known to be neither at war nor allied."""
    return check.knows(RELATIONSHIPS) and not (game.at_war(first, second) or game.allied(first, second))


UNDECLARED = global_rule(
    "aa/undeclared-attack",
    summary="a territory may not be attacked while it holds units of a power with which the attacker is at peace",
    explanation="For Global, with a map and the position. It holds for land alone; fleets at peace ignore each other.",
)


@UNDECLARED.on(PhaseEnd, needs=[MAP, UNITS], when=in_global)
def declare_first(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    now, player = game.now, game.turn.player
    moves = game.turn.of(Move, Phase.COMBAT_MOVE) if end.step.phase == Phase.COMBAT_MOVE else []
    for territory, move in {move.destination: move for move in reversed(moves)}.items():
        hostile = game.at_war(player, now.owners.get(territory)) and now.count(territory, player)
        if game.at_sea(territory) or not (hostile or territory in game.turn.conquered):
            continue
        others = (piece for piece, count in now.stack(territory).items() if count and piece.owner != player)
        if bystanders := [piece for piece in others if _at_peace(game, check, player, piece.owner)]:
            owners = listed(dict.fromkeys(piece.owner for piece in bystanders))
            message = f"the {player} attack {territory}, which holds units of the {owners}, with whom they are at peace"
            surest = min((UNITS.of(territory, piece.type) for piece in bystanders), key=lambda it: bool(now.doubt(it)))
            rests_on = [surest, OWNER.of(territory), *moves_at(move)]
            yield Breach(move, message, "declare war first", territory=territory, rests_on=rests_on)


AMERICAN_FLEET = global_rule(
    "aa/us-fleet-near-japan",
    summary="at peace with Japan, American ships may not end their move next to land that Japan holds",
    explanation="""
        For Global, with a map and the position. They may pass through. The zones round Guam and Wake Island are always
        open, which matters in Path to Victory.
    """,
)
_OPEN_WATERS = {"Guam", "Wake Island"}


@AMERICAN_FLEET.on(PhaseEnd, when=in_global)
def keep_off_japan(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if (end.step.phase, game.turn.player) != (Phase.NONCOMBAT_MOVE, "Americans"):
        return
    voyages = {move.destination: move for move in game.turn.of(Move) if only(game, move.units, "sea")}
    if not (voyages and _at_peace(game, check, "Americans", "Japanese") and game.board):
        return
    for zone, move in voyages.items():
        held, ships = _japanese_shores(zone, game), +only(game, net_arrivals(game, zone), "sea")
        if held and ships:
            message = f"the Americans stop {units_text(ships)} in {zone}, next to {held[0]}, while at peace with Japan"
            help = "end the move in a zone that touches no Japanese land"
            yield Breach(move, message, help, territory=zone, rests_on=[OWNER.of(held[0]), *moves_at(move)])


def _japanese_shores(zone: str, game: Table) -> list[str]:
    shores = space.neighbours if (space := game.space(zone)) else frozenset()
    held = [land for land in sorted(shores) if not game.at_sea(land) and game.now.owners.get(land) == "Japanese"]
    return [] if shores & _OPEN_WATERS else held


INTO_RUSSIA = balanced_rule(
    "aa/axis-in-russia",
    summary="an Axis power enters land that was first Russia's only if it is at war with Russia",
    explanation="For Balanced Mod and Path to Victory, with a map and the position. An ally may hold the land.",
)
INTO_ASIA = balanced_rule(
    "aa/russia-in-asia",
    summary="at peace with Japan, Russia stays out of its allies' land in Asia, the Middle East apart",
    explanation="""
        For Balanced Mod and Path to Victory, with a map and the position. Syria, Trans-Jordan, Iraq and Persia are
        open. Asia is what the map closes to Russia at the start, with China and all of India.
    """,
)


def _entered(move: Move, game: Table) -> list[Territory]:
    """The land that troops pass through, as far as the log shows, or on which aircraft end."""
    names = move.route[1:] if move.route and only(game, move.units, "land") else (move.destination,)
    return [space for space in map(game.map.territories.get, names) if space and not space.water]


@INTO_RUSSIA.on(Move, when=in_balanced)
def stay_out_of_russia(move: Move, game: Table, check: Check) -> Remarks:
    player = game.turn.player
    if not (player in AXIS and _at_peace(game, check, player, "Russians")):
        return
    once_russian = (space.name for space in _entered(move, game) if space.original_owner == "Russians")
    # Russia's own border is closed to them, which is a matter for aa/move-range.
    if land := next((land for land in once_russian if game.now.owners.get(land) != "Russians"), None):
        message = f"the {player} enter {land}, which was Russian, and are not at war with the Russians"
        help, rests_on = "declare war on Russia first", [OWNER.of(land), *moves_at(move, land)]
        yield Breach(move, message, help, once=(game.turn, land), territory=land, rests_on=rests_on)


@INTO_ASIA.on(Move, when=in_balanced)
def stay_out_of_asia(move: Move, game: Table, check: Check) -> Remarks:
    if not (game.turn.player == "Russians" and _at_peace(game, check, "Russians", "Japanese")):
        return
    if land := next((space.name for space in _entered(move, game) if _is_allied_asia(space, game)), None):
        message = f"the Russians enter {land}, which is Allied land in Asia, while at peace with Japan"
        help, rests_on = "declare war on Japan first", [OWNER.of(land), *moves_at(move, land)]
        yield Breach(move, message, help, once=(game.turn, land), territory=land, rests_on=rests_on)


def _is_allied_asia(space: Territory, game: Table) -> bool:
    closed = game.map.attached("Rules", "Russians").names("movementRestrictionTerritories")
    in_asia = space.name in closed or "India" in space.name.split() or space.original_owner == "Chinese"
    owner = game.now.owners.get(space.name) or ""
    return in_asia and owner != "Russians" and "Allies" in game.map.alliances.get(owner, ())


def is_limited_by_notes(move: Move, game: Table) -> bool:
    """Whether one of these rules judges where a move ends, so that the map's own list need not."""
    player, goal = game.turn.player, move.destination
    if player == "Russians":
        return in_balanced(game) and any(_is_allied_asia(space, game) for space in _entered(move, game))
    stays = not game.ahead.moves_from(goal, after=move)
    return player == "Americans" and stays and bool(only(game, move.units, "sea") and _japanese_shores(goal, game))
