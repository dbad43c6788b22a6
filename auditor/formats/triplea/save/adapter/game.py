"""The map and the present state of a game."""

from typing import Any

from auditor.formats.triplea.save.adapter.attachments import AttachmentReader
from auditor.formats.triplea.save.adapter.values import Units, game_option, owner_name, version_label
from auditor.formats.triplea.save.graph import Walker, class_of, expect, get, has, name_of, number, optional, text
from auditor.formats.triplea.save.limits import UnknownForm
from auditor.formats.triplea.save.model import PLAYER_OPTION, Attribute, Holder, Key, Phase, Snapshot
from auditor.formats.triplea.save.parts import GapLog, Part
from auditor.games.axis_and_allies.board import MapData, Offer, Step


def relationship_key(first: str, second: str) -> Key:
    return Key(Attribute.RELATIONSHIP, *sorted((first, second)))


class GameReader:
    """No check can do without the territories, players, unit types and phases. All else may have a gap."""

    def __init__(self, data: object, delegates: dict[str, tuple[str, str]]) -> None:
        self.walker = Walker()
        self.gaps = GapLog()
        self.snapshot = Snapshot()
        self.units = Units(self.snapshot, self.gaps)
        self.attachments = AttachmentReader(self.walker, self.snapshot.values, self.gaps)
        self.map = MapData(text(data, "gameName"), version_label(optional(data, "gameVersion")))
        self.has_player_options = False
        self._delegates = delegates
        self._values = self.snapshot.values
        reading = self.gaps.reading
        with reading(Part.OPTIONS):
            self.map.dice_sides = number(data, "diceSides")
            self._options(get(data, "properties"))
        with reading(Part.TECHS, Part.MAP):
            for tech in self.walker.members(get(get(data, "technologyFrontier"), "techs")):
                self.attachments.read_technology(tech)
        for territory in self.walker.members(get(get(data, "map"), "territories")):
            self._territory(territory)
        with reading(Part.BORDERS):
            self._borders(get(get(data, "map"), "connections"))
        for player in self.walker.values(get(get(data, "playerList"), "players")):
            self._player(player)
        self._diplomacy(data)
        with reading(Part.PRICES):
            self._prices(data)
        for unit_type in self._by_name(get(get(data, "unitTypeList"), "unitTypes")):
            self.attachments.read(unit_type, must_have="Unit")
        self.now = self._sequence(get(data, "sequence"))

    def delegate_of(self, step: object) -> tuple[str, str]:
        """The class that runs a step of the sequence or of the history, and the step's title."""
        delegate, title = "", ""
        with self.gaps.reading(Part.MAP):
            delegate, title = self._delegates.get(text(step, "delegateName", "delegate"), ("", ""))
        return delegate, text(step, "displayName") if optional(step, "displayName") else title

    def _by_name(self, table: object) -> list[Any]:
        return sorted(self.walker.values(table), key=name_of)

    def _territory(self, territory: object) -> None:
        name, reading = name_of(territory), self.gaps.reading
        self.map.territories[name] = False
        with reading(Part.MAP):
            self.map.territories[name] = bool(number(territory, "water"))
        with reading(Part.OWNERS):
            self._values[Key(Attribute.OWNER, name)] = owner_name(get(territory, "owner"))
        with reading(Part.UNITS):
            self._hold(Holder(name), get(territory, "unitCollection", "units"))
        self.attachments.read(territory)

    def _borders(self, connections: object) -> None:
        for territory, others in self.walker.pairs(connections):
            name, neighbours = name_of(territory), tuple(sorted(map(name_of, self.walker.members(others))))
            self.map.borders += [(name, neighbour) for neighbour in neighbours]
            self._values[Key(Attribute.BORDERS, name)] = neighbours

    def _hold(self, holder: Holder, collection: object) -> None:
        units = self.units.each_of(self.walker.members(get(collection, "units")))
        self.snapshot.units.update([(holder, unit) for unit in units])

    def _player(self, player: object) -> None:
        name, reading = name_of(player), self.gaps.reading
        self.map.players.append(name)
        with reading(Part.UNITS):
            self._hold(Holder(name, in_hand=True), get(player, "unitsHeld"))
        with reading(Part.MONEY):
            for resource, amount in self.walker.amounts(get(get(player, "resources"), "resources")):
                self.snapshot.resources[name, name_of(resource)] = amount
        with reading(Part.PRICES):
            if frontier := get(player, "productionFrontier"):
                self._values[Key(Attribute.PRICE_LIST, name)] = name_of(frontier)
        self.attachments.read(player)

    def _diplomacy(self, data: object) -> None:
        with self.gaps.reading(Part.MAP):
            for player, alliance in self.walker.groups(get(get(data, "alliances"), "alliances")):
                self.map.alliances.append((name_of(player), expect(alliance, str)))
        with self.gaps.reading(Part.MAP):
            for relationship_type in self._by_name(get(get(data, "relationshipTypeList"), "relationshipTypes")):
                self.attachments.read(relationship_type)
        with self.gaps.reading(Part.RELATIONSHIPS):
            for pair, relationship in self.walker.pairs(get(get(data, "relationships"), "relationships")):
                key = relationship_key(name_of(get(pair, "player1", "p1")), name_of(get(pair, "player2", "p2")))
                self._values[key] = name_of(get(relationship, "relationshipType"))

    def _prices(self, data: object) -> None:
        for kind, lists in (("production", self.map.price_lists), ("repair", self.map.repair_lists)):
            for frontier in self._by_name(get(get(data, f"{kind}FrontierList"), f"{kind}Frontiers")):
                name = name_of(frontier)
                lists[name] = [self._offer(name, rule) for rule in self.walker.members(get(frontier, "rules"))]

    def _offer(self, price_list: str, rule: object) -> Offer:
        costs, results = (
            dict(sorted((name_of(thing), amount) for thing, amount in self.walker.amounts(table)))
            for table in (get(rule, "costs", "cost"), get(rule, "results"))
        )
        self._values[Key(Attribute.OFFER, price_list, name_of(rule))] = True
        self._values[Key(Attribute.PRICE, name_of(rule))] = f"{_listed(results)} for {_listed(costs)}"
        return Offer(costs, results)

    def _options(self, properties: object) -> None:
        self.has_player_options = has(properties, "playerProperties")  # which early builds of 1.9 lack
        options = {
            Key(Attribute.OPTION, expect(name, str)): value
            for name, value in self.walker.pairs(get(properties, "constantProperties"))
        }
        for name, held in self.walker.pairs(optional(properties, "playerProperties")):
            options[Key(Attribute.OPTION, expect(name, str), PLAYER_OPTION)] = _value_of(held)
        for name, held in self.walker.pairs(get(properties, "editableProperties")):
            options[Key(Attribute.OPTION, expect(name, str))] = _value_of(held)
        for key, held in options.items():
            if (value := game_option(key.subject, held)) is not None:
                self._values[key] = value

    def _sequence(self, sequence: object) -> Phase:
        for step in self.walker.members(get(sequence, "steps")):
            self.map.steps.append(Step(name_of(step), owner_name(get(step, "player")), *self.delegate_of(step)))
        if not self.map.steps:
            raise UnknownForm("its game has no phases")
        step = self.map.steps[number(sequence, "currentIndex") % len(self.map.steps)]
        game_round = number(sequence, "round") + expect(optional(sequence, "roundOffset") or 0, int)
        return Phase(game_round, step.name, step.delegate, step.display, step.player)


def _value_of(option: object) -> object:
    """An option that is neither a switch nor a number may keep its value under any name, and is not wanted."""
    if class_of(option) in ("BooleanProperty", "NumberProperty"):
        return get(option, "value", "mValue")
    return optional(option, "value", "mValue")


def _listed(amounts: dict[str, int]) -> str:
    return " and ".join(f"{amount} {name}" for name, amount in amounts.items()) or "nothing"
