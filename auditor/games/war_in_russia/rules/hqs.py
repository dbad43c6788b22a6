"""House rule 6: HQs stay out of the line."""

from collections.abc import Iterator

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.doubts import Topic
from auditor.games.war_in_russia.maybe import Maybe, all_of
from auditor.games.war_in_russia.rules import accuse, ask_once, other_reading, what_to_add
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import OrdersEnd, PlayerTurn
from auditor.games.war_in_russia.units import Unit
from auditor.kit import Check, Finding, Hex, Setting, counted, name_key

_LINE = "grid odd rows east\nXXIV Pz: German armoured corps; at 20,30; has 2 panzer"

FRONT_DISTANCE = Setting("hq_front_distance", 1, "An HQ this near to an enemy corps is in the front line.")
WITH_CORPS = Setting("hq_with_corps_exempt", False, "Whether an HQ may stay there if a friendly corps is in its hex.")
FRONT_LINE = HOUSE_RULES.rule(
    "wir/hq-front-line",
    source="house rule 6",
    summary="an HQ may not end its side's orders next to an enemy combat unit",
    explanation="""
        An HQ that the enemy has come up to must retreat in its owner's next turn, and none may be moved into the line.
        Only corps whose hex the log states count; enemy HQs do not. If the log says `cannot retreat` of an HQ that
        began in the line, a ruling is asked for.
    """,
    settings=[FRONT_DISTANCE, WITH_CORPS],
)

KEY_POINT_DISTANCE = Setting("hq_key_point_distance", 2, "An enemy corps this near makes an HQ look like a defender.")
ALLOWED_AT: Setting[tuple[str, ...]] = Setting("hq_defence_allowed_at", (), "Cities that an HQ may defend.")
KEY_POINT = HOUSE_RULES.rule(
    "wir/hq-key-point",
    source="house rule 6",
    summary="an HQ may not be used to defend a city or a rail hex",
    explanation="""
        This is a matter of intent, so it gives a ruling at most: where an HQ that holds divisions stands on a city or
        rail hex with no friendly corps, and an enemy corps is within 2 hexes. It is asked once for an HQ and a hex.
    """,
    settings=[KEY_POINT_DISTANCE, ALLOWED_AT],
)


def _threat(hex: Hex, reach: int, game: State) -> tuple[Unit, Maybe] | None:
    """An enemy corps that is within reach or, failing that, one that may be."""
    doubtful = None
    for unit, close in game.field.near(hex, reach, game.side.enemy):
        if threat := all_of(close, unit.is_corps):
            return unit, True
        if threat is None:
            doubtful = doubtful or (unit, None)
    return doubtful


@FRONT_LINE.on(OrdersEnd)
def keep_hqs_back(end: OrdersEnd, game: State, check: Check) -> Iterator[Finding]:
    turn, reach = end.turn, check[FRONT_DISTANCE]
    undeclared = [unit for unit, order in turn.moves.items() if unit.kind is None and order.by == "move"]
    undeclared += game.units.hqs(None)
    for hq in game.units.hqs(turn.side) + undeclared:
        at, hex = turn.moves.get(hq, turn.line), hq.hex or hq.expected
        if hex is None:
            yield from _ask_where(hq, turn, game, check)
        elif (threat := _threat(hex, reach, game)) and not (check[WITH_CORPS] and game.field.corps_at(hex, turn.side)):
            enemy, is_sure = threat
            if is_sure and hq.hex and hq.kind and hq.side:
                yield _in_the_line(hq, hex, enemy, turn, game, check)
            else:
                message = f"{hq.name} at {hex} may be in the line, facing {enemy.name}"
                yield from ask_once(check, (hq, enemy, hex), at, message, help=what_to_add(hq, enemy))


def _ask_where(hq: Unit, turn: PlayerTurn, game: State, check: Check) -> Iterator[Finding]:
    if hq.nation and game.units.has_placed(turn.side.enemy):
        message = f"{hq.name} may be in the line, since the log does not say where it is"
        yield from ask_once(check, hq, turn.moves.get(hq, turn.line), message, help=f"add `{hq.name}: at X,Y`")
    else:
        check.not_checked("the log does not say where every HQ stands")


def _in_the_line(hq: Unit, hex: Hex, enemy: Unit, turn: PlayerTurn, game: State, check: Check) -> Finding:
    reach, move, origin = check[FRONT_DISTANCE], turn.moves.get(hq), turn.origins.get(hq)
    beside = f"{'next to' if reach == 1 else f'within {reach} hexes of'} {enemy.name} at {enemy.hex}"
    message = f"{hq.name} moves to {hex}, {beside}" if move else f"{hq.name} stays at {hex}, {beside}"
    came_forward = origin is not None and _threat(origin, reach, game) is None
    if hq in turn.stuck and not came_forward:
        help = "agree whether it had a way back"
        return check.ruling(move or turn.line, f"{message}, and is said to have no retreat", help=help)
    help = "move it further back" + ("" if came_forward else f", or add `{hq.name}: cannot retreat`")
    help += other_reading(WITH_CORPS, True) if game.field.corps_at(hex, turn.side) else ""
    return accuse(check, move or turn.line, message, unless=game.doubts.on(Topic.RETREAT, hq) or turn.doubt, help=help)


@KEY_POINT.on(OrdersEnd)
def query_defending_hqs(end: OrdersEnd, game: State, check: Check) -> Iterator[Finding]:
    turn = end.turn
    for hq in game.units.hqs(turn.side):
        if hq.hex is None or (is_key := game.chart.is_key_point(hq.hex)) is False:
            continue
        held = sum(hq.known_divisions().values())
        is_manned = True if held else False if hq.troops_complete else None
        if is_manned is False or not (is_key or is_manned) or game.field.corps_at(hq.hex, turn.side):
            continue
        town, threat = game.chart.town_at(hq.hex), _threat(hq.hex, check[KEY_POINT_DISTANCE], game)
        if not threat or (town and name_key(town.name) in (name_key(str(name)) for name in check[ALLOWED_AT])):
            continue
        at, (enemy, is_near) = turn.moves.get(hq, turn.line), threat
        place = town.name if town else f"the rail hex {hq.hex}" if is_key else str(hq.hex)
        if not all_of(is_key, is_manned, is_near):
            help = what_to_add(hq, enemy) if is_key else "list the cities and rail hexes, and add `elsewhere clear`"
            help = help if is_manned else f"add `{hq.name}: has ...`, or `has nothing`"
            yield from ask_once(
                check, (hq, hq.hex), at, f"{hq.name} may be defending {place} from {enemy.name}", help=help
            )
        elif check.first_time("ruling", hq, hq.hex):
            message = f"{hq.name} holds {place} alone with {counted(held, 'division')}, and {enemy.name} is close by"
            yield check.ruling(at, message, help="put the divisions in a corps, or agree that the HQ is not defending")
