"""Attachments: the values that a map gives to its units, territories, players and technologies."""

from functools import lru_cache
from typing import Any

from auditor.formats.triplea.save.classes import EXTRA, JavaClass, JavaObject
from auditor.formats.triplea.save.graph import (
    Walker,
    class_of,
    expect,
    get,
    is_collection,
    name_of,
    number,
    optional,
    unboxed,
)
from auditor.formats.triplea.save.limits import UnknownForm
from auditor.formats.triplea.save.model import Attribute, Key, Value
from auditor.formats.triplea.save.parts import GapLog, Part
from auditor.games.axis_and_allies.board import TECH_NAMES

_MAX_NESTING = 8
_NOT_OPTIONS = {"data", "gameData", "attachedTo", "name", "genericTech", EXTRA}
_RENAMED_OPTIONS = {"switched": "switch", "airbornetargettedbyaa": "airbornetargetedbyaa", "unittypes": "unittype"}
_OLDER_OPTIONS = {"canevade": "issub", "isfirststrike": "issub", "islandtransportable": "isinfantry"}
_SPANS = ("turns", "rounds")  # kept as a map from the first round to the last, and written as 3-5
_TECH_FIELDS = {option.lower(): name for option, name in TECH_NAMES.items()}
_TECH_OPTIONS = {name: option for option, name in _TECH_FIELDS.items()}
_RECORDS = {
    "Tuple": ("first", "second"),
    "Triple": ("tuple", "third"),
    "UnitSupportAttachment$BonusType": ("count", "name"),
}
# Every kind of attachment, with the options that rules rest on and that every engine has. An engine that lacks any
# other option lacks the feature too, so the default is right.
NEEDED = {
    kind: frozenset(options.lower().split())
    for kind, options in {
        "Unit": """attack defense movement hitPoints attackRolls defenseRolls airAttack airDefense isAir isSea
            canEvade isFirstStrike isLandTransportable
            isDestroyer canBlitz canBombard bombard isStrategicBomber bombingBonus bombingMaxDieSides isInfrastructure
            canProduceUnits canProduceXUnits isConstruction constructionType consumesUnits requiresUnits
            isAAforCombatOnly isAAforBombingThisUnitOnly isAAforFlyOverOnly attackAA attackAAmaxDieSides maxAAattacks
            targetsAA canNotMoveDuringCombatMove transportCost transportCapacity carrierCost carrierCapacity artillery
            artillerySupportable isMarine isLandTransport isAirTransport isAirTransportable givesMovement repairsUnits
            canBeDamaged maxDamage maxOperationalDamage whenCombatDamaged whenCapturedChangesInto
            destroyedWhenCapturedBy canScramble isAirBase maxScrambleCount canIntercept""",
        "Territory": """production unitProduction capital victoryCity originalOwner originalFactory isImpassable
            whenCapturedByGoesTo convoyRoute territoryEffect""",
        "UnitSupport": "unitType bonus bonusType number side dice faction players impArtTech",
        "Canal": "canalName landTerritories excludedUnits",
        "RelationshipType": """archeType canMoveLandUnitsOverOwnedLand canMoveAirUnitsOverOwnedLand
            canLandAirUnitsOnOwnedLand canTakeOverOwnedTerritory canMoveThroughCanals""",
        "Rules": """placementAnyTerritory placementAnySeaZone placementCapturedTerritory placementPerTerritory
            productionPerXTerritories dominatingFirstRoundAttack movementRestrictionTerritories""",
        "Player": "giveUnitControl helpPayTechCost retainCapitalProduceNumber",
        "Tech": "techCost",
        "TechAbility": """attackBonus defenseBonus movementBonus attackRollsBonus defenseRollsBonus airAttackBonus
            airDefenseBonus radarBonus bombingBonus productionBonus repairDiscount unitAbilitiesGained""",
        "Trigger": "frontier unitProperty territoryProperty productionRule",
        "PoliticalAction": "",
        "UserAction": "",
        "TerritoryEffect": "",
    }.items()
}


def attachment_name(written: str) -> str:
    """Old maps spell it "attatchment", and newer engines mend that as they load."""
    return written.replace("ttatch", "ttach")


def value_key(holder: str, attachment: str, option: str) -> Key:
    return Key(Attribute.VALUE, holder, f"{attachment}.{_option_name(option)}")


def _option_name(field: str) -> str:
    return _RENAMED_OPTIONS.get(field.lower(), field.lower())


def is_true(value: object) -> Value:
    """The engine sets a switch with a Boolean or with its text."""
    return unboxed(value) in (True, "true")


class AttachmentReader:
    def __init__(self, walker: Walker, values: dict[Key, Value], gaps: GapLog) -> None:
        self.kinds: dict[tuple[str, str], str] = {}
        self.declared: dict[str, set[str]] = {}
        self._walker = walker
        self._values = values
        self._gaps = gaps
        self._tech_names = dict(_TECH_FIELDS)
        self._options: dict[JavaClass, list[tuple[str, int]]] = {}  # each one's name and slot

    def tech_key(self, player: str, option: str) -> Key | None:
        """The key for an option of a player's TechAttachment, unless it is no technology's switch."""
        name = self._tech_names.get(option.lower())
        return Key(Attribute.TECH, player, name) if name else None

    def read_technology(self, tech: object) -> None:
        # A map may give one of the engine's technologies a name of its own.
        standard = get(tech, "advance") if class_of(tech) == "GenericTechAdvance" else optional(tech, "advance")
        if standard and name_of(standard) in _TECH_OPTIONS:
            self._tech_names[_TECH_OPTIONS[name_of(standard)]] = name_of(tech)
        self.read(tech)

    def read(self, attachable: object, *, must_have: str | None = None) -> None:
        holder = name_of(attachable)
        kinds = []
        with self._gaps.reading(Part.VALUES, Part.TECHS):
            pairs = self._walker.pairs(get(attachable, "attachments"))
            for key, attachment in sorted(pairs, key=lambda pair: expect(pair[0], str)):
                kinds.append(self._attachment(holder, attachment_name(key), expect(attachment, JavaObject)))
        if must_have and must_have not in kinds:
            self.kinds[holder, must_have] = must_have
            self._gaps.note(f"{holder} has no {must_have}Attachment", Part.VALUES)

    def _attachment(self, holder: str, name: str, attachment: JavaObject) -> str:
        self.kinds[holder, name] = kind = class_of(attachment).removesuffix("Attachment")
        if attachment.java_class not in self._options:
            self._meet(kind, attachment)
        self._walker.charge(len(attachment.values) * (1 + len(name) // 64))
        for option, slot in self._options[attachment.java_class]:
            if (value := attachment.values[slot]) is not None:
                try:
                    if rows := _row_of(value) if isinstance(value, int) else option_rows(self._walker, value):
                        if option in _SPANS:
                            rows = tuple(row.replace(":", "-") for row in rows)
                        self._values[Key(Attribute.VALUE, holder, f"{name}.{option}")] = rows
                except UnknownForm as error:
                    self._lose(kind, option, error.detail)
        if kind == "Tech":
            self._technologies(holder, attachment)
        return kind

    def _technologies(self, player: str, attachment: JavaObject) -> None:
        for option, slot in attachment.java_class.slots.items():
            if tech := self.tech_key(player, option):
                self._values[tech] = attachment.values[slot] is True
        with self._gaps.reading(Part.TECHS):
            for tech_name, known in self._walker.pairs(get(attachment, "genericTech")):
                key = Key(Attribute.TECH, player, expect(tech_name, str))
                self._values[key] = self._values.get(key) or is_true(known)

    def _meet(self, kind: str, attachment: JavaObject) -> None:
        self._options[attachment.java_class] = [
            (_option_name(field), slot)
            for field, slot in attachment.java_class.slots.items()
            if field not in _NOT_OPTIONS and not (kind == "Tech" and field.lower() in _TECH_FIELDS)
        ]
        options = {_option_name(option) for option in attachment.java_class.slots if option != EXTRA}
        self.declared[kind] = self.declared.get(kind, options) & options
        if kind not in NEEDED:
            parts = [Part.MAP, Part.TECHS] if options & _TECH_FIELDS.keys() else [Part.MAP]
            self._gaps.note(f"it holds an attachment of an unknown class, {class_of(attachment)[:60]}", *parts)
        elif absent := NEEDED[kind] - options - {new for new, old in _OLDER_OPTIONS.items() if old in options}:
            self._gaps.note(f"{class_of(attachment)} has no {min(absent)}", Part.MAP)
        if kind == "Tech" and (absent_techs := _TECH_FIELDS.keys() - options):
            self._gaps.note(f"TechAttachment has no {min(absent_techs)}", Part.TECHS)

    def _lose(self, kind: str, option: str, reason: str) -> None:
        self.declared[kind].discard(option)
        if option in NEEDED.get(kind, ()):
            self._gaps.note(reason, Part.MAP)


def option_rows(walker: Walker, value: Any, depth: int = 0) -> tuple[str, ...]:
    """A field of an attachment as a map's XML would give it: a row for each member, and colons within a row."""
    if isinstance(value, int):
        return _row_of(value)
    if value is None or depth > _MAX_NESTING:
        return ()
    if isinstance(value, str):
        walker.charge(1 + len(value) // 16)
        return (value,) if value else ()
    if isinstance(value, list):
        return (_joined(walker, walker.members(value), depth),) if value else ()
    return _object_rows(walker, value, depth) if isinstance(value, JavaObject) else ()


@lru_cache(maxsize=256, typed=True)
def _row_of(value: int) -> tuple[str]:
    return (str(value).lower(),)


def _object_rows(walker: Walker, value: JavaObject, depth: int) -> tuple[str, ...]:
    kind, slots = value.java_class.name, value.java_class.slots
    if kind in _RECORDS:
        return (_joined(walker, [get(value, name) for name in _RECORDS[kind]], depth),)
    if "name" in slots:
        return option_rows(walker, get(value, "name"), depth + 1)
    if kind == "ResourceCollection":
        return option_rows(walker, get(value, "resources"), depth + 1)
    if "mapValues" in slots:
        return tuple(sorted(_joined(walker, [amount, key], depth) for key, amount in walker.amounts(value)))
    if is_collection(value):
        # Sets and maps come in the order of their hashes, which differs from one session to the next.
        is_map = "Map" in kind or (kind == "CollSer" and number(value, "tag") & 0xFF == 3)
        rows = walker.pairs(value) if is_map else [(member,) for member in walker.members(value)]
        return tuple(sorted([_joined(walker, list(row), depth) for row in rows])) if rows else ()
    if (plain := unboxed(value)) is value:
        raise UnknownForm(f"an attachment holds an object of an unknown class, {kind[:60]}")
    return option_rows(walker, plain, depth + 1)


def _joined(walker: Walker, parts: list[Any], depth: int) -> str:
    walker.charge(len(parts))
    return ":".join([row for part in parts for row in option_rows(walker, part, depth + 1)])
