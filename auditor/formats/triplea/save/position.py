"""The game's Board and Position, from a save's records."""

from collections import defaultdict
from dataclasses import replace
from itertools import repeat

from auditor.core.ledger import Doubt, Ledger, absent
from auditor.formats.triplea.save.limits import SaveError
from auditor.formats.triplea.save.model import MONEY, Attribute, Key, Save, Snapshot
from auditor.formats.triplea.save.parts import Part
from auditor.games.axis_and_allies import facts
from auditor.games.axis_and_allies.board import Attachment, Board, MapError, Options, build_board
from auditor.games.axis_and_allies.position import Piece, Position

# The engine spells out a map's shorthands `isSub` and `isAA` in these options. They add nothing to the shorthand.
_IMPLIED = {
    "issub": ("cannottarget", "cannotbetargetedby"),
    "canevade": ("cannottarget", "cannotbetargetedby"),
    "isaaforcombatonly": ("attackinglimit",),
}
_FOR_INCOME = {
    "Rules": """conditions conditionType invert switch turns gameProperty players objectiveValue uses relationship
        atWarPlayers atWarCount techs techCount unitPresence directOwnershipTerritories alliedOwnershipTerritories
        directPresenceTerritories alliedPresenceTerritories enemyPresenceTerritories directExclusionTerritories
        alliedExclusionTerritories enemyExclusionTerritories enemySurfaceExclusionTerritories""",
    "Trigger": "conditions conditionType invert chance when uses players resource resourceCount activateTrigger",
    "Unit": "blockade createsResourcesList",
    "Territory": "blockadeZone",
    "Player": "immuneToBlockade shareTechnology",
    "TechAbility": "warBondDiceNumber warBondDiceSides",
}
_OF_THE_POSITION = frozenset({Attribute.OWNER, Attribute.TECH, Attribute.PRICE_LIST, Attribute.RELATIONSHIP})
_SHOWN_BY = {
    Part.UNITS: (facts.UNITS, facts.UNPLACED, facts.DAMAGE),
    Part.UNIT_OWNERS: (facts.UNITS, facts.DAMAGE),
    Part.DAMAGE: (facts.DAMAGE,),
    Part.OWNERS: (facts.OWNER,),
    Part.MONEY: (facts.MONEY,),
    Part.TECHS: (facts.TECHS,),
    Part.RELATIONSHIPS: (facts.RELATIONSHIPS,),
}


def position_of(save: Save, snapshot: Snapshot) -> Position:
    position = Position(ledger=_ledger(save, snapshot))
    if not position.doubt(facts.MONEY):
        position.money = {player: snapshot.resources[player, MONEY] for player in save.map.players}
    for (holder, unit), count in (+snapshot.units).items():
        if holder.in_hand:
            position.unplaced[holder.name][unit.type] += count
            continue
        piece = Piece(snapshot.owner_of(unit), unit.type)
        position.units[holder.name][piece] += count
        for attribute, table in ((Attribute.HITS, position.hits), (Attribute.DAMAGE, position.damage)):
            amount = snapshot.values.get(Key(attribute, unit.id))
            if amount and isinstance(amount, int):
                table[holder.name][piece] += amount
    for (attribute, subject, detail), value in snapshot.values.items():
        if attribute not in _OF_THE_POSITION:
            continue
        if attribute is Attribute.OWNER:
            position.owners[subject] = None if value is None else str(value)
        elif attribute is Attribute.TECH and value:
            position.techs[subject] = position.techs_of(subject) | {detail}
        elif attribute is Attribute.PRICE_LIST:
            position.price_lists[subject] = str(value)
        elif attribute is Attribute.RELATIONSHIP and subject != detail:
            position.relationships[frozenset((subject, detail))] = str(value)
    return position


def _ledger(save: Save, snapshot: Snapshot) -> Ledger:
    known = Ledger()
    for part, shown in _SHOWN_BY.items():
        if part in save.gaps:
            doubt = absent(f"the save does not show {part.value} in a known form")
        elif snapshot.unknown_change:
            doubt = absent(f"the save holds a change of a kind that cannot be read, {snapshot.unknown_change}")
        else:
            continue
        for key in shown:
            # `auditor state` gives no reason for a balance that is absent, and this one needs its reason.
            known.doubt(key, Doubt(doubt.reason) if key is facts.MONEY else doubt)
    return known


def board_of(save: Save, start: Snapshot) -> Board:
    """The board as it was in `start`, which also gives its set-up."""
    options = Options((key.subject, value) for key, value in start.about(Attribute.OPTION) if isinstance(value, int))
    data = replace(save.map, options=options, attachments=_attachments(save, start), setup=position_of(save, start))
    try:
        board = build_board(data)
    except MapError as error:
        raise SaveError(f"holds a map that makes no sense: {error}") from None
    if lacking := _lacking_for_income(save):
        reason = f"the save does not show the option {min(lacking)} in a known form"
        board = replace(board, unmodelled={**board.unmodelled, "income": reason})
    if Part.PRICES in save.gaps:
        reason = "the save does not show the prices in a known form"
        return replace(board, unmodelled={**board.unmodelled, "money": reason})
    return board


def _lacking_for_income(save: Save) -> set[str]:
    """Without one of these, an objective would seem to ask for less than it does, or a convoy to be safe."""
    declared = save.attachment_options
    return {
        name for kind in declared for name in _FOR_INCOME.get(kind, "").lower().split() if name not in declared[kind]
    }


def _attachments(save: Save, snapshot: Snapshot) -> list[Attachment]:
    rows: defaultdict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for key, value in snapshot.about(Attribute.VALUE):
        if isinstance(value, tuple):
            rows[key.attachment] += zip(repeat(key.option), value)
    attachments = []
    for (holder, name), kind in save.attachment_kinds.items():
        options = rows[holder, name]
        if implied := {option for flag in _IMPLIED if (flag, "true") in options for option in _IMPLIED[flag]}:
            options = [row for row in options if row[0] not in implied]
        attachments.append(Attachment(kind, name, holder, Options(options)))
    return attachments
