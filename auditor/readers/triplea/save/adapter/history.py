"""The history: its lines, and the changes between them."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from auditor.readers.triplea.save import limits
from auditor.readers.triplea.save.adapter.game import (
    GameReader,
    attachment_name,
    is_true,
    relationship_fact,
    value_fact,
)
from auditor.readers.triplea.save.adapter.values import dice_of, game_option, option_rows, owner_name
from auditor.readers.triplea.save.classes import JavaObject
from auditor.readers.triplea.save.graph import class_of, expect, get, has, is_a, is_collection, name_of, number, text
from auditor.readers.triplea.save.limits import Damaged, TooLarge
from auditor.readers.triplea.save.model import (
    Change,
    Entry,
    Fact,
    Holder,
    Line,
    Payment,
    Phase,
    Setting,
    Topic,
    Transfer,
    Unit,
    UnknownChange,
    Value,
)

# The other properties of a unit, such as movement spent, last for one turn.
_UNIT_PROPERTIES = {"hits": Topic.HITS, "unitDamage": Topic.DAMAGE, "owner": Topic.UNIT_OWNER}
_BOOKKEEPING = {
    "PlayerWhoAmIChange",
    "AddBattleRecordsChange",
    "RemoveBattleRecordsChange",
    "AddAvailableTech",
    "RemoveAvailableTech",
}
# The engine writes the recipients of a posted turn into the history.
_ADDRESS = re.compile(r"[^\s@]{1,64}@[\w-]+(\.[\w-]+)+")


def _is_fleeting(change: JavaObject) -> bool:
    slot = change.java_class.slots.get("property")
    return slot is not None and type(changed := change.values[slot]) is str and changed not in _UNIT_PROPERTIES


class HistoryReader:
    def __init__(self, game: GameReader) -> None:
        self._game = game
        self._walker = game.walker
        self._units = game.units
        self._text_left = limits.HISTORY_TEXT
        self._damage: dict[Fact, Value] = {}
        self._fleeting: set[int] = set()
        self._decoders: dict[str, Callable[[JavaObject], Iterable[Change]]] = {
            "AddUnits": self._added,
            "RemoveUnits": self._removed,
            "ChangeResourceChange": self._payment,
            "OwnerChange": self._territory_owner,
            "PlayerOwnerChange": self._unit_owners,
            "ObjectPropertyChange": self._unit_property,
            "UnitHitsChange": self._hits,
            "UnitDamageReceivedChange": self._hits,
            "BombingUnitDamageChange": self._bombing_damage,
            "ChangeAttachmentChange": self._attachment,
            "AttachmentPropertyReset": self._attachment,
            "AttachmentPropertyResetUndo": self._attachment,
            "GenericTechChange": self._generic_tech,
            "SetPropertyChange": self._option,
            "RelationshipChange": self._relationship,
            "ProductionFrontierChange": self._price_list,
            "AddProductionRule": self._offer,
            "RemoveProductionRule": self._offer,
        }

    def read(self, history: object) -> list[Entry]:
        entries: list[Entry] = []
        phase, events = Phase(1), 0
        writers = self._walker.members(get(history, "writers", "Writers"))
        if len(writers) > limits.HISTORY_LINES:
            raise TooLarge(limits.HISTORY_LINES, "lines and changes of history")
        for writer in writers:
            kind = class_of(writer)
            if kind == "RoundHistorySerializer":
                phase = Phase(number(writer, "roundNo"))
            elif kind == "StepHistorySerializer":
                phase = self._phase(phase.round, writer)
            elif kind == "EventHistorySerializer":
                events += 1
                entries.append(Entry(phase, events, [self._line(writer, "eventName")]))
            elif kind == "EventChildWriter" and entries and entries[-1].lines:
                entries[-1].lines.append(self._line(writer, "text"))
            elif kind != "ChangeSerializationWriter":
                raise Damaged("its history holds something that is neither an event nor a change")
            elif changes := self._changes(get(writer, "change", "aChange")):
                if not entries or entries[-1].phase is not phase:
                    entries.append(Entry(phase, events + 1))
                entries[-1].changes += changes
        return entries

    def _phase(self, game_round: int, step: object) -> Phase:
        delegate, _ = self._game.delegates.get(text(step, "delegateName"), ("", ""))
        title = text(step, "displayName") if get(step, "displayName") else ""
        return Phase(
            game_round, text(step, "stepName"), delegate, title, owner_name(get(step, "gamePlayer", "playerID"))
        )

    def _line(self, writer: object, field: str) -> Line:
        words, payload = expect(get(writer, field) or "", str)[: limits.LINE_LENGTH], get(writer, "renderingData")
        self._text_left -= len(words)
        if self._text_left < 0:
            raise TooLarge(limits.HISTORY_TEXT, "characters of history")
        if "@" in words:
            words = _ADDRESS.sub("(address withheld)", words)
        kind = class_of(payload)
        if kind == "DiceRoll":
            return Line(words, dice=dice_of(self._walker, payload))
        if kind == "MoveDescription":
            route = get(payload, "route")
            path = [get(route, "start"), *self._walker.members(get(route, "steps"))]
            return Line(words, self._unit_list(get(payload, "units")), tuple(map(name_of, path)))
        if kind == "PlacementDescription":
            return Line(words, self._unit_list(get(payload, "units")), (name_of(get(payload, "territory")),))
        if kind == "Territory":
            return Line(words, route=(name_of(payload),))
        if payload is None:
            return Line(words)
        members = self._walker.members(payload) if is_collection(payload) else [payload]
        return Line(words, self._units.each_of([member for member in members if is_a(member, "Unit")]))

    def _unit_list(self, collection: object) -> tuple[Unit, ...]:
        return self._units.each_of(self._walker.members(collection))

    def _changes(self, outermost: object) -> list[Change]:
        changes: list[Change] = []
        pending: list[Any] = [outermost]
        fleeting = self._fleeting
        while pending:
            change = pending.pop()
            if type(change) is not JavaObject:
                raise Damaged("its history holds something else where a game has a change")
            kind = change.java_class.name
            if kind == "CompositeChange":
                parts = self._walker.members(get(change, "changes"))
                pending += [part for part in reversed(parts) if id(part) not in fleeting]
            elif kind == "ObjectPropertyChange" and _is_fleeting(change):
                fleeting.add(id(change))  # Nine changes in ten are these, and the same ones come up every turn.
            elif kind not in _BOOKKEEPING:
                changes += self._decoded(kind, change)
        return changes

    def _decoded(self, kind: str, change: JavaObject) -> list[Change]:
        self._walker.charge(limits.VISITS_PER_CHANGE)
        try:
            return list(self._decoders[kind](change))
        except (KeyError, Damaged):  # A known class with other fields is from an engine that is not known either.
            return [UnknownChange(kind[: limits.NAME_LENGTH])]

    def _transfer(self, change: JavaObject, sign: int) -> Transfer:
        holder = Holder(text(change, "name"), text(change, "type") == "P")
        return Transfer(holder, self._unit_list(get(change, "units")), sign)

    def _removed(self, change: JavaObject) -> Iterator[Change]:
        yield self._transfer(change, -1)

    def _added(self, change: JavaObject) -> Iterator[Change]:
        yield self._transfer(change, 1)
        # From 2.5, adding a unit also gives it the owner that it had when the change was made.
        for unit, owner in self._walker.pairs(get(change, "unitOwnerMap")) if has(change, "unitOwnerMap") else ():
            if isinstance(owner, str):
                yield Setting(Fact(Topic.UNIT_OWNER, self._units.id_of(unit)), owner, owner)

    def _payment(self, change: JavaObject) -> Iterator[Change]:
        player, resource = text(change, "playerName", "player"), text(change, "resourceName", "resource")
        if amount := number(change, "quantity"):
            yield Payment(player, resource, amount)

    def _territory_owner(self, change: JavaObject) -> Iterator[Change]:
        old, new = owner_name(get(change, "oldOwnerName", "old")), owner_name(get(change, "newOwnerName", "new"))
        yield Setting(Fact(Topic.OWNER, text(change, "territoryName", "territory")), old, new)

    def _unit_owners(self, change: JavaObject) -> Iterator[Change]:
        old, new = (
            {self._units.id_of(unit): expect(owner, str) for unit, owner in self._walker.pairs(get(change, *names))}
            for names in (("oldOwnerNamesByUnitId", "old"), ("newOwnerNamesByUnitId", "new"))
        )
        return (Setting(Fact(Topic.UNIT_OWNER, unit), old[unit], new[unit]) for unit in sorted(new))

    def _unit_property(self, change: JavaObject) -> Iterator[Change]:
        fact = Fact(_UNIT_PROPERTIES[text(change, "property")], self._units(get(change, "object")).id)
        if fact.topic is Topic.UNIT_OWNER:
            yield Setting(fact, name_of(get(change, "oldValue")), name_of(get(change, "newValue")))
        else:
            yield Setting(fact, number(change, "oldValue"), number(change, "newValue"))

    def _hits(self, change: JavaObject) -> Iterator[Change]:
        return self._totals(
            Topic.HITS, get(change, "oldTotalDamage", "undoHits"), get(change, "newTotalDamage", "hits")
        )

    def _bombing_damage(self, change: JavaObject) -> Iterator[Change]:
        # What 1.9 stores as the old damage is the unit's battle hits, so the damage is followed from change to change.
        for fact, old, new in self._totals(
            Topic.DAMAGE, get(change, "oldDamage", "undoHits"), get(change, "newDamage", "hits")
        ):
            yield Setting(fact, self._damage.get(fact, old), new)
            self._damage[fact] = new

    def _totals(self, topic: Topic, before: object, after: object) -> Iterator[Setting]:
        old, new = ({self._units.id_of(unit): n for unit, n in self._walker.amounts(side)} for side in (before, after))
        return (Setting(Fact(topic, unit), old.get(unit, 0), new[unit]) for unit in sorted(new))

    def _attachment(self, change: JavaObject) -> Iterator[Change]:
        holder, option = name_of(get(change, "attachedTo")), text(change, "property")
        name = attachment_name(text(change, "attachmentName"))
        if not has(change, "oldValue") and not has(change, "newValue"):
            raise Damaged("a change has no value")
        old, new = (get(change, side) if has(change, side) else None for side in ("oldValue", "newValue"))
        if self._game.attachment_kinds.get((holder, name)) == "Tech" and (tech := self._game.tech_fact(holder, option)):
            yield Setting(tech, is_true(old), is_true(new))
        else:
            before, after = (option_rows(self._walker, side) or None for side in (old, new))
            yield Setting(value_fact(holder, name, option), before, after)

    def _generic_tech(self, change: JavaObject) -> Iterator[Change]:
        fact = Fact(Topic.TECH, name_of(get(change, "attachedTo")), text(change, "property"))
        yield Setting(fact, is_true(get(change, "oldValue")), is_true(get(change, "newValue")))

    def _option(self, change: JavaObject) -> Iterator[Change]:
        name = text(change, "property")
        old, new = game_option(name, get(change, "oldValue")), game_option(name, get(change, "value"))
        if old != new:
            yield Setting(Fact(Topic.OPTION, name), old, new)

    def _relationship(self, change: JavaObject) -> Iterator[Change]:
        yield Setting(
            relationship_fact(text(change, "player1Name", "player1"), text(change, "player2Name", "player2")),
            text(change, "oldRelationshipTypeName", "OldRelation", "oldRelation"),
            text(change, "newRelationshipTypeName", "NewRelation", "newRelation"),
        )

    def _price_list(self, change: JavaObject) -> Iterator[Change]:
        yield Setting(
            Fact(Topic.PRICE_LIST, text(change, "playerName", "player")),
            text(change, "startFrontierName", "startFrontier"),
            text(change, "endFrontierName", "endFrontier"),
        )

    def _offer(self, change: JavaObject) -> Iterator[Change]:
        fact = Fact(Topic.OFFER, name_of(get(change, "frontier")), name_of(get(change, "rule")))
        yield Setting(fact, None, True) if class_of(change) == "AddProductionRule" else Setting(fact, True, None)
