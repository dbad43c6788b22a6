"""The map and the present state of a game."""

from functools import lru_cache
from typing import Any

from auditor.games.axis_and_allies.board import TECH_NAMES, MapData, Offer, Step
from auditor.readers.triplea.save.adapter.values import Units, game_option, option_rows, owner_name, version_label
from auditor.readers.triplea.save.classes import JavaObject
from auditor.readers.triplea.save.graph import (
    Walker,
    class_of,
    expect,
    fields,
    get,
    has,
    name_of,
    number,
    text,
    unboxed,
)
from auditor.readers.triplea.save.limits import Damaged
from auditor.readers.triplea.save.model import Fact, Holder, Phase, Snapshot, Topic, Value

_TECH_FIELDS = {option.lower(): name for option, name in TECH_NAMES.items()}
_TECH_OPTIONS = {name: option for option, name in _TECH_FIELDS.items()}
_NOT_OPTIONS = {"data", "gameData", "attachedTo", "name", "genericTech"}
_RENAMED_OPTIONS = {"switched": "switch", "airbornetargettedbyaa": "airbornetargetedbyaa", "unittypes": "unittype"}


def attachment_name(written: str) -> str:
    """Old maps spell it "attatchment", and newer engines mend that as they load."""
    return written.replace("ttatch", "ttach")


def value_fact(holder: str, attachment: str, option: str) -> Fact:
    return Fact(Topic.VALUE, holder, _detail(attachment, option))


@lru_cache(maxsize=1024)
def _detail(attachment: str, option: str) -> str:
    option = option.lower()
    return f"{attachment}.{_RENAMED_OPTIONS.get(option, option)}"


def relationship_fact(first: str, second: str) -> Fact:
    return Fact(Topic.RELATIONSHIP, *sorted((first, second)))


class GameReader:
    def __init__(self, data: object, delegates: dict[str, tuple[str, str]]) -> None:
        self.walker = Walker()
        self.delegates = delegates
        self.snapshot = Snapshot()
        self.units = Units(self.snapshot)
        self.attachment_kinds: dict[tuple[str, str], str] = {}
        self.map = MapData(text(data, "gameName"), version_label(get(data, "gameVersion")), number(data, "diceSides"))
        self._tech_names = dict(_TECH_FIELDS)
        self._facts = self.snapshot.facts
        self._technologies(get(data, "technologyFrontier"))
        self._territories(get(data, "map"))
        self._players(data)
        self._prices(data)
        self._options(get(data, "properties"))
        for holder, table in (("unitTypeList", "unitTypes"), ("relationshipTypeList", "relationshipTypes")):
            for named in self.walker.values(get(get(data, holder), table)):
                self._attachments(named)
        self.now = self._sequence(get(data, "sequence"))

    def tech_fact(self, player: str, option: str) -> Fact | None:
        """The fact that an option of a player's TechAttachment stands for, unless it is no technology's switch."""
        name = self._tech_names.get(option.lower())
        return Fact(Topic.TECH, player, name) if name else None

    def _technologies(self, frontier: object) -> None:
        for tech in self.walker.members(get(frontier, "techs")):
            # A map may give one of the engine's technologies a name of its own.
            standard = name_of(get(tech, "advance")) if has(tech, "advance") and get(tech, "advance") else None
            if standard in _TECH_OPTIONS:
                self._tech_names[_TECH_OPTIONS[standard]] = name_of(tech)
            self._attachments(tech)

    def _territories(self, board: object) -> None:
        for territory in self.walker.members(get(board, "territories")):
            name = name_of(territory)
            self.map.territories[name] = bool(number(territory, "water"))
            self._facts[Fact(Topic.OWNER, name)] = owner_name(get(territory, "owner"))
            self._hold(Holder(name), get(territory, "unitCollection", "units"))
            self._attachments(territory)
        for territory, others in self.walker.pairs(get(board, "connections")):
            name, neighbours = name_of(territory), tuple(sorted(map(name_of, self.walker.members(others))))
            self.map.borders += [(name, neighbour) for neighbour in neighbours]
            self._facts[Fact(Topic.BORDERS, name)] = neighbours

    def _hold(self, holder: Holder, collection: object) -> None:
        units = self.units.each_of(self.walker.members(get(collection, "units")))
        self.snapshot.units.update([(holder, unit) for unit in units])

    def _players(self, data: object) -> None:
        for player in self.walker.values(get(get(data, "playerList"), "players")):
            name = name_of(player)
            self.map.players.append(name)
            self._hold(Holder(name, in_hand=True), get(player, "unitsHeld"))
            for resource, amount in self.walker.amounts(get(get(player, "resources"), "resources")):
                self.snapshot.resources[name, name_of(resource)] = amount
            if frontier := get(player, "productionFrontier"):
                self._facts[Fact(Topic.PRICE_LIST, name)] = name_of(frontier)
            self._attachments(player)
        for player, alliance in self.walker.groups(get(get(data, "alliances"), "alliances")):
            self.map.alliances.append((name_of(player), expect(alliance, str)))
        for pair, relationship in self.walker.pairs(get(get(data, "relationships"), "relationships")):
            fact = relationship_fact(name_of(get(pair, "player1", "p1")), name_of(get(pair, "player2", "p2")))
            self._facts[fact] = name_of(get(relationship, "relationshipType"))

    def _prices(self, data: object) -> None:
        for kind, lists in (("production", self.map.price_lists), ("repair", self.map.repair_lists)):
            for frontier in self.walker.values(get(get(data, f"{kind}FrontierList"), f"{kind}Frontiers")):
                name = name_of(frontier)
                lists[name] = [self._offer(name, rule) for rule in self.walker.members(get(frontier, "rules"))]

    def _offer(self, price_list: str, rule: object) -> Offer:
        costs, results = (
            {name_of(thing): amount for thing, amount in self.walker.amounts(table)}
            for table in (get(rule, "costs", "cost"), get(rule, "results"))
        )
        self._facts[Fact(Topic.OFFER, price_list, name_of(rule))] = True
        self._facts[Fact(Topic.PRICE, name_of(rule))] = f"{_listed(results)} for {_listed(costs)}"
        return Offer(costs, results)

    def _options(self, properties: object) -> None:
        options: dict[str, Any] = {}
        for table in ("constantProperties", "playerProperties", "editableProperties"):  # in rising precedence
            for name, held in self.walker.pairs(get(properties, table)):
                if table != "constantProperties":
                    held = get(held, "value", "mValue") if has(held, "value") or has(held, "mValue") else None
                options[expect(name, str)] = held
        for name, held in options.items():
            if (value := game_option(name, held)) is not None:
                self._facts[Fact(Topic.OPTION, name)] = value

    def _attachments(self, attachable: object) -> None:
        holder = name_of(attachable)
        for key, attachment in self.walker.pairs(get(attachable, "attachments")):
            name, kind = attachment_name(expect(key, str)), class_of(attachment).removesuffix("Attachment")
            self.attachment_kinds[holder, name] = kind
            self.walker.charge(len(expect(attachment, JavaObject).values) * (1 + len(name) // 64))
            for option, value in fields(attachment):
                if kind == "Tech" and (tech := self.tech_fact(holder, option)):
                    self._facts[tech] = value is True
                elif value is not None and option not in _NOT_OPTIONS and (rows := option_rows(self.walker, value)):
                    self._facts[value_fact(holder, name, option)] = rows
            if kind == "Tech":
                for tech_name, known in self.walker.pairs(get(attachment, "genericTech")):
                    fact = Fact(Topic.TECH, holder, expect(tech_name, str))
                    self._facts[fact] = self._facts.get(fact) or is_true(known)

    def _sequence(self, sequence: object) -> Phase:
        for step in self.walker.members(get(sequence, "steps")):
            delegate, title = self.delegates.get(text(step, "delegateName", "delegate"), ("", ""))
            title = text(step, "displayName") if get(step, "displayName") else title
            self.map.steps.append(Step(name_of(step), owner_name(get(step, "player")), delegate, title))
        if not self.map.steps:
            raise Damaged("its game has no phases")
        step = self.map.steps[number(sequence, "currentIndex") % len(self.map.steps)]
        game_round = number(sequence, "round") + number(sequence, "roundOffset")
        return Phase(game_round, step.name, step.delegate, step.display, step.player)


def is_true(value: object) -> Value:
    """The engine sets a switch with a Boolean or with its text."""
    return unboxed(value) in (True, "true")


def _listed(amounts: dict[str, int]) -> str:
    return " and ".join(f"{amount} {name}" for name, amount in sorted(amounts.items())) or "nothing"
