"""Global: a victory counts once its conditions have held for a full round."""

from auditor.games.axis_and_allies.board import Attachment
from auditor.games.axis_and_allies.events import Victory
from auditor.games.axis_and_allies.facts import OWNER, RELATIONSHIPS
from auditor.games.axis_and_allies.replay import Table, Turn, TurnEnd
from auditor.games.axis_and_allies.rules.base.unenforced import global_rule, in_global
from auditor.kit import Check, Maybe, Missing, Notice, Query, Record, Remarks, any_of

HELD = global_rule(
    "aa/victory-held",
    summary="a side wins only after holding its victory conditions for a full round",
    explanation="""
        For Global. TripleA announces a victory at once, which is nobody's fault, so this is a ruling until the same
        power's next turn. The map's conditions are tested after every turn in between. In Balanced Mod and Path to
        Victory, the Axis need one more city in a theatre once they have lost the other theatre's chief capital.
    """,
    looks_back=True,
)
_UNDERSTOOD = {"conditions", "trigger", "conditiontype", "alliedownershipterritories"}
_OF_A_TRIGGER = {"victory", "players", "uses", "when", "notification"}
_DEEPEST = 8
# A victory that is still open, its turn, and whether its conditions were met after each turn since.
_Claim = tuple[Victory, Turn, list[Maybe]]


@HELD.on(Victory, when=in_global)
def note_the_claim(victory: Victory, game: Table, check: Check) -> tuple[()]:
    if not (claims := check.notes(list[_Claim])):
        claims.append((victory, game.turn, []))
    return ()


@HELD.on(TurnEnd, Record)
def hold_for_a_round(moment: TurnEnd | Record, game: Table, check: Check) -> Remarks:
    if not (claims := check.notes(list[_Claim])):
        return
    victory, turn, tests = claims[0]
    if isinstance(moment, Record):
        message = f"TripleA announces a victory, which must still be held until the next turn of the {turn.player}"
        yield Query(victory, message, "play on for one round, unless the other side concedes")
    elif moment.turn is not turn and moment.turn.player == turn.player:
        claims.clear()
        if all(tests):
            yield Notice(victory, f"this victory was held for a full round, until round {moment.turn.round}")
        else:
            message = "it is not known whether this victory was held for a full round"
            yield Missing(victory, message, "add a save, or the map and every turn")
    elif (holds := _is_won(victory, game)) is False:
        claims.clear()
        when = f"after the turn of the {moment.turn.player}"
        message = f"this victory was not held for a full round: {when} it is not met"
        yield Query(victory, message, "the game goes on, and a new victory needs a full round of its own")
    else:
        tests.append(holds)


def _is_won(victory: Victory, game: Table) -> Maybe:
    if game.board is None or game.now.doubt(OWNER) or game.now.doubt(RELATIONSHIPS):
        return None
    triggers = [
        attachment
        for attachment in game.board.attachments
        if "victory" in attachment.options and any(name in victory.text for name in attachment.options.names("players"))
    ]
    conditions = {attachment.name: attachment for attachment in game.board.attachments if attachment.kind == "Rules"}
    return any_of(_is_met(trigger, conditions, game) for trigger in triggers) if triggers else None


def _is_met(condition: Attachment | None, conditions: dict[str, Attachment], game: Table, depth: int = 0) -> Maybe:
    """None where the map says more than is understood here."""
    if condition is None or depth > _DEEPEST:
        return None
    options, kind = condition.options, condition.options.text("conditionType", "AND").upper()
    known = _UNDERSTOOD | (_OF_A_TRIGGER if condition.kind == "Trigger" else set())
    parts = options.names("conditions") + options.names("trigger")
    if kind not in ("AND", "OR") or len(parts) > 4 or any(name not in known for name, _ in options.items()):
        return None
    answers = [_is_met(conditions.get(name), conditions, game, depth + 1) for name in parts]
    rows = options.rows("alliedOwnershipTerritories")
    if None in answers or not all(row[0].isdecimal() for row in rows):
        return None
    met = any(answers) if kind == "OR" and answers else all(answers)
    return met and all(_holds(condition.to, int(count), cities, game) for count, *cities in rows)


def _holds(power: str, count: int, cities: list[str], game: Table) -> bool:
    elsewhere = {"Germany", "Japan"} - set(cities)
    if game.edition.balanced_rules and len(elsewhere) == 1:
        count += not game.allied(power, game.now.owners.get(elsewhere.pop()))
    return sum(game.allied(power, game.now.owners.get(city)) for city in cities) >= count
