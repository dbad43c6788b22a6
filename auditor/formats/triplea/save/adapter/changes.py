"""The changes that a history stores between its lines."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from auditor.formats.triplea.save import limits
from auditor.formats.triplea.save.adapter.attachments import attachment_name, is_true, option_rows, value_key
from auditor.formats.triplea.save.adapter.game import GameReader, relationship_key
from auditor.formats.triplea.save.adapter.values import game_option, owner_name
from auditor.formats.triplea.save.classes import JavaObject
from auditor.formats.triplea.save.graph import class_of, expect, get, name_of, number, optional, text
from auditor.formats.triplea.save.limits import UnknownForm
from auditor.formats.triplea.save.model import (
    Assignment,
    Attribute,
    Change,
    Holder,
    Key,
    Payment,
    Transfer,
    UnknownChange,
    Value,
)
from auditor.formats.triplea.save.parts import Part

Decoder = Callable[[JavaObject], Iterable[Change]]

# The other properties of a unit, such as movement spent, last for one turn.
_UNIT_PROPERTIES = {"hits": Attribute.HITS, "unitDamage": Attribute.DAMAGE, "owner": Attribute.UNIT_OWNER}
_BOOKKEEPING = {
    "PlayerWhoAmIChange",
    "AddBattleRecordsChange",
    "RemoveBattleRecordsChange",
    "AddAvailableTech",
    "RemoveAvailableTech",
}


def _is_fleeting(change: JavaObject) -> bool:
    slot = change.java_class.slots.get("property")
    return slot is not None and type(changed := change.values[slot]) is str and changed not in _UNIT_PROPERTIES


class ChangeReader:
    def __init__(self, game: GameReader) -> None:
        self._game = game
        self._walker = game.walker
        self._units = game.units
        self._damage: dict[Key, Value] = {}
        self._fleeting: set[int] = set()
        # For each class, how it is read, and the parts that have a gap if it cannot be.
        self._decoders: dict[str, tuple[Decoder, tuple[Part, ...]]] = {
            "AddUnits": (self._transfer, (Part.UNITS,)),
            "RemoveUnits": (self._transfer, (Part.UNITS,)),
            "ChangeResourceChange": (self._payment, (Part.MONEY,)),
            "OwnerChange": (self._territory_owner, (Part.OWNERS,)),
            "PlayerOwnerChange": (self._unit_owners, (Part.UNIT_OWNERS,)),
            "ObjectPropertyChange": (self._unit_property, (Part.UNIT_OWNERS, Part.DAMAGE)),
            "UnitHitsChange": (self._hits, (Part.DAMAGE,)),
            "UnitDamageReceivedChange": (self._hits, (Part.DAMAGE,)),
            "BombingUnitDamageChange": (self._bombing_damage, (Part.DAMAGE,)),
            "ChangeAttachmentChange": (self._attachment, (Part.VALUES, Part.TECHS)),
            "AttachmentPropertyReset": (self._attachment, (Part.VALUES, Part.TECHS)),
            "AttachmentPropertyResetUndo": (self._attachment, (Part.VALUES, Part.TECHS)),
            "GenericTechChange": (self._generic_tech, (Part.TECHS,)),
            "SetPropertyChange": (self._option, (Part.OPTIONS,)),
            "RelationshipChange": (self._relationship, (Part.RELATIONSHIPS,)),
            "ProductionFrontierChange": (self._price_list, (Part.PRICES,)),
            "AddProductionRule": (self._offer, (Part.PRICES,)),
            "RemoveProductionRule": (self._offer, (Part.PRICES,)),
        }

    def read(self, outermost: object) -> list[Change]:
        changes: list[Change] = []
        pending: list[Any] = [outermost]
        fleeting = self._fleeting
        while pending:
            change = pending.pop()
            kind = change.java_class.name if type(change) is JavaObject else ""
            if kind == "CompositeChange":
                try:
                    parts = self._walker.members(get(change, "changes"))
                    pending += [part for part in reversed(parts) if id(part) not in fleeting]
                except UnknownForm:
                    changes.append(UnknownChange(kind))
            elif kind == "ObjectPropertyChange" and _is_fleeting(change):
                fleeting.add(id(change))  # Nine changes in ten are these, and the same ones come up every turn.
            elif kind not in _BOOKKEEPING:
                changes += self._decoded(kind, change)
        return changes

    def _decoded(self, kind: str, change: JavaObject) -> list[Change]:
        self._walker.charge(limits.VISITS_PER_CHANGE)
        if kind not in self._decoders:
            return [UnknownChange(kind[: limits.NAME_LENGTH] or "one of no class")]
        decode, parts = self._decoders[kind]
        try:
            return list(decode(change))
        except UnknownForm as error:
            self._game.gaps.note(error.detail, *parts)
            return []

    def _transfer(self, change: JavaObject) -> Iterator[Change]:
        is_added = class_of(change) == "AddUnits"
        pairs = self._walker.pairs(optional(change, "unitOwnerMap")) if is_added else []
        owners = sorted((self._units.id_of(unit), owner) for unit, owner in pairs if isinstance(owner, str))
        holder = Holder(text(change, "name"), text(change, "type") == "P")
        units = self._units.each_of(self._walker.members(get(change, "units")))
        yield Transfer(holder, units, 1 if is_added else -1, tuple(owners))

    def _payment(self, change: JavaObject) -> Iterator[Change]:
        player, resource = text(change, "playerName", "player"), text(change, "resourceName", "resource")
        if amount := number(change, "quantity"):
            yield Payment(player, resource, amount)

    def _territory_owner(self, change: JavaObject) -> Iterator[Change]:
        old, new = owner_name(get(change, "oldOwnerName", "old")), owner_name(get(change, "newOwnerName", "new"))
        yield Assignment(Key(Attribute.OWNER, text(change, "territoryName", "territory")), old, new)

    def _unit_owners(self, change: JavaObject) -> Iterator[Change]:
        old, new = (
            {self._units.id_of(unit): expect(owner, str) for unit, owner in self._walker.pairs(get(change, *names))}
            for names in (("oldOwnerNamesByUnitId", "old"), ("newOwnerNamesByUnitId", "new"))
        )
        return (Assignment(Key(Attribute.UNIT_OWNER, unit), old.get(unit), new[unit]) for unit in sorted(new))

    def _unit_property(self, change: JavaObject) -> Iterator[Change]:
        key = Key(_UNIT_PROPERTIES[text(change, "property")], self._units(get(change, "object")).id)
        if key.attribute is Attribute.UNIT_OWNER:
            yield Assignment(key, name_of(get(change, "oldValue")), name_of(get(change, "newValue")))
        else:
            yield Assignment(key, number(change, "oldValue"), number(change, "newValue"))

    def _hits(self, change: JavaObject) -> Iterator[Change]:
        return self._totals(
            Attribute.HITS, get(change, "oldTotalDamage", "undoHits"), get(change, "newTotalDamage", "hits")
        )

    def _bombing_damage(self, change: JavaObject) -> Iterator[Change]:
        # What 1.9 stores as the old damage is the unit's battle hits, so the damage is followed from change to change.
        for key, old, new in self._totals(
            Attribute.DAMAGE, get(change, "oldDamage", "undoHits"), get(change, "newDamage", "hits")
        ):
            yield Assignment(key, self._damage.get(key, old), new)
            self._damage[key] = new

    def _totals(self, attribute: Attribute, before: object, after: object) -> Iterator[Assignment]:
        old, new = ({self._units.id_of(unit): n for unit, n in self._walker.amounts(side)} for side in (before, after))
        return (Assignment(Key(attribute, unit), old.get(unit, 0), new[unit]) for unit in sorted(new))

    def _attachment(self, change: JavaObject) -> Iterator[Change]:
        old = None if class_of(change) == "AttachmentPropertyResetUndo" else get(change, "oldValue")
        new = None if class_of(change) == "AttachmentPropertyReset" else get(change, "newValue")
        holder, option = name_of(get(change, "attachedTo")), text(change, "property")
        name, attachments = attachment_name(text(change, "attachmentName")), self._game.attachments
        if attachments.kinds.get((holder, name)) == "Tech" and (tech := attachments.tech_key(holder, option)):
            yield Assignment(tech, is_true(old), is_true(new))
        else:
            before, after = (option_rows(self._walker, side) or None for side in (old, new))
            yield Assignment(value_key(holder, name, option), before, after)

    def _generic_tech(self, change: JavaObject) -> Iterator[Change]:
        key = Key(Attribute.TECH, name_of(get(change, "attachedTo")), text(change, "property"))
        yield Assignment(key, is_true(get(change, "oldValue")), is_true(get(change, "newValue")))

    def _option(self, change: JavaObject) -> Iterator[Change]:
        name = text(change, "property")
        old, new = game_option(name, get(change, "oldValue")), game_option(name, get(change, "value"))
        if old != new:
            yield Assignment(Key(Attribute.OPTION, name), old, new)

    def _relationship(self, change: JavaObject) -> Iterator[Change]:
        yield Assignment(
            relationship_key(text(change, "player1Name", "player1"), text(change, "player2Name", "player2")),
            text(change, "oldRelationshipTypeName", "OldRelation", "oldRelation"),
            text(change, "newRelationshipTypeName", "NewRelation", "newRelation"),
        )

    def _price_list(self, change: JavaObject) -> Iterator[Change]:
        yield Assignment(
            Key(Attribute.PRICE_LIST, text(change, "playerName", "player")),
            text(change, "startFrontierName", "startFrontier"),
            text(change, "endFrontierName", "endFrontier"),
        )

    def _offer(self, change: JavaObject) -> Iterator[Change]:
        key = Key(Attribute.OFFER, name_of(get(change, "frontier")), name_of(get(change, "rule")))
        yield Assignment(key, None, True) if class_of(change) == "AddProductionRule" else Assignment(key, True, None)
