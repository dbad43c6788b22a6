"""Global: a victory counts once its conditions have held for a full round."""

from dataclasses import dataclass

from auditor.games.axis_and_allies.board import Attachment
from auditor.games.axis_and_allies.events import Victory
from auditor.games.axis_and_allies.facts import OWNER, RELATIONSHIPS
from auditor.games.axis_and_allies.replay import Table, Turn, TurnEnd
from auditor.games.axis_and_allies.rules.base.unenforced import global_rule, in_global
from auditor.kit import Check, Missing, Notice, Query, Record, Remarks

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


@dataclass
class _Claim:
    """The victory on which this rule has yet to speak."""

    victory: Victory | None = None
    turn: Turn | None = None
    followed: bool = True
    """Whether the conditions could be tested after every turn since."""


@HELD.on(Victory, when=in_global)
def note_the_claim(victory: Victory, game: Table, check: Check) -> tuple[()]:
    claim = check.notes(_Claim)
    if claim.victory is None:
        claim.victory, claim.turn, claim.followed = victory, game.turn, True
    return ()


@HELD.on(TurnEnd, Record)
def hold_for_a_round(moment: TurnEnd | Record, game: Table, check: Check) -> Remarks:
    claim = check.notes(_Claim)
    victory, turn = claim.victory, claim.turn
    if victory is None or turn is None:
        return
    if isinstance(moment, Record):
        message = f"TripleA announces a victory, which must still be held until the next turn of the {turn.player}"
        yield Query(victory, message, "play on for one round, unless the other side concedes")
        return
    if moment.turn is not turn and moment.turn.player == turn.player:
        claim.victory = None
        if claim.followed:
            yield Notice(victory, f"this victory was held for a full round, until round {moment.turn.round}")
        else:
            message = "it is not known whether this victory was held for a full round"
            yield Missing(victory, message, "add a save, or the map and every turn")
    elif (holds := _is_won(victory, game)) is False:
        claim.victory = None
        message = (
            f"this victory was not held for a full round: after the turn of the {moment.turn.player} it is not met"
        )
        yield Query(victory, message, "the game goes on, and a new victory needs a full round of its own")
    else:
        claim.followed &= holds is not None


def _is_won(victory: Victory, game: Table) -> bool | None:
    if game.board is None or game.now.doubt(OWNER) or game.now.doubt(RELATIONSHIPS):
        return None
    triggers = [
        attachment
        for attachment in game.board.attachments
        if "victory" in attachment.options and any(name in victory.text for name in attachment.options.names("players"))
    ]
    conditions = {attachment.name: attachment for attachment in game.board.attachments if attachment.kind == "Rules"}
    answers = [_is_met(trigger, conditions, game) for trigger in triggers]
    return True if True in answers else None if None in answers or not answers else False


def _is_met(
    condition: Attachment | None, conditions: dict[str, Attachment], game: Table, depth: int = 0
) -> bool | None:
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
