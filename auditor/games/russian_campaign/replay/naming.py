"""Which unit a name means, and what the log may say that it is."""

from collections import defaultdict
from typing import Any

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.calendar import Side
from auditor.games.russian_campaign.events import Alias, Description, Remnant
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import NO_COMBAT, TRAITS, Unit, key_of
from auditor.kit import Event, Standing, UnitKey, listed

_NATION_OF_SERVICE = {"SS": "German", "Luftwaffe": "German", "Guards": "Soviet"}
_IMPLIED: dict[str, tuple[str, object]] = {"service": ("nation", "regular"), "battlegroup": ("type", False)}
_ONE_OF_A_KIND = {key_of(name) for name in ("STAVKA", "Hitler", "Stalin")}


class Naming:
    def __init__(self, game: State) -> None:
        self._game, self._units = game, game.units
        self._stated: dict[tuple[Unit, str], Description] = {}  # the first line to give each trait its value
        self._first_named: dict[Unit, Event] = {}
        self._aliases: defaultdict[UnitKey, list[tuple[str, Alias]]] = defaultdict(list)
        self._remnant_lines: set[tuple[object, ...]] = set()
        for event in game.record.events:
            if isinstance(event, Alias):
                self._aliases[key_of(event.alias)].append((event.unit, event))
                self._aliases[key_of(event.unit)].append((event.alias, event))
            elif isinstance(event, Remnant):
                self._remnant_lines.add((*_line(event), event.battlegroup))

    def unit(self, name: str, at: Event, side: Side | None, *, strictly: bool = False) -> Unit:
        """Find the unit, or add it. With `strictly`, the log shows that it is on this side."""
        unit = self._known(name, side, strictly) or self._declared(name, at, side, strictly)
        unit = unit or self._new(name, at, side, strictly, {})
        if strictly:
            unit.side = unit.side or side
        return unit

    def ordered(self, name: str, order: Event) -> Unit:
        """The unit that an order is for, which is its writer's if he has one of that name."""
        side = self._game.writer
        return self._units.find(name, side, strictly=True) or self.unit(name, order, side)

    def describe(self, description: Description) -> Unit:
        traits = {name: value for name in TRAITS if (value := getattr(description, name)) is not None}
        name, side = description.unit, description.side
        if nation := description.nation or _NATION_OF_SERVICE.get(description.service or ""):
            traits["nation"], side = nation, "Soviet" if nation == "Soviet" else "Axis"
        whose, strictly = side or self._game.writer, side is not None
        unit = self._known(name, whose, strictly)
        if unit and nation and unit.nation not in (None, nation) and not unit.is_spelt(name):
            unit = self._units.enlist(name, side)  # the Rumanian IV Corps is not the German 4i
        unit = unit or self._new(name, description, whose, strictly, traits)
        if unit.type == "leader":
            traits.pop("type", None)
        if self._may_learn(unit, traits, description):
            self._stated |= {(unit, key): description for key in traits if not self._is_restated(unit, key, traits)}
            unit.side = description.side or unit.side or side
            unit.learn(traits)
            for fact in unit.traits(*traits):
                self._game.ledger.confirm(fact)
        return unit

    def add_alias(self, line: Alias) -> None:
        side, name, alias = self._game.writer, line.unit, line.alias
        for famous in (each for each in (name, alias) if key_of(each) in _ONE_OF_A_KIND):
            self.unit(famous, line, side)  # it is in the game whether or not the log has named it yet
        if key_of(alias) in _ONE_OF_A_KIND or (self._units.find(alias) and not self._units.find(name)):
            name, alias = alias, name
        unit = self.unit(name, line, side)
        double = self._units.find(alias, unit.side or side, strictly=key_of(alias) not in _ONE_OF_A_KIND)
        if double is None or double is unit:
            self._units.call(unit, alias)
        elif self._game.allows(line, f"makes one unit of {unit.name} and {double.name}", facts.UNIT_NAMES, always=True):
            self._units.merge(double, unit)

    def _known(self, name: str, side: Side | None, strictly: bool) -> Unit | None:
        """Each side numbers its own battlegroups, so the German KG1 is not what a Soviet means by BG1."""
        unit = self._units.find(name, side, strictly=strictly)
        is_foreign = unit and side and unit.side not in (None, side) and unit.battlegroup and not unit.is_spelt(name)
        return None if is_foreign else unit

    def _declared(self, name: str, at: Event, side: Side | None, strictly: bool) -> Unit | None:
        """A second name holds for the lines above its declaration too, since it may answer a question about them."""
        for other, line in () if key_of(name) in _ONE_OF_A_KIND else self._aliases.get(key_of(name), ()):
            unit = self._known(other, side, strictly)
            change = f"says that {name}, which is used before it, is {other}"
            if unit and self._game.allows(line, change, facts.UNIT_NAMES):
                self._units.call(unit, name)
                return unit
        return None

    def _new(self, name: str, at: Event, side: Side | None, strictly: bool, traits: dict[str, Any]) -> Unit:
        own_side = Unit(name).side
        if strictly and side and own_side not in (None, side) and (unit := self._known(name, own_side, True)):
            return unit  # the name outranks its place in the line
        if meant := self._likeness(name, at, own_side or (side if strictly else None), traits):
            change = f"is taken to name a new unit, {name}, and not {meant.name}"
            help = f"if they are one, add `{meant.name}: also called {name}`; if two, describe both in the set-up"
            if not self._game.allows(at, change, facts.UNIT_NAMES, standing=Standing.IN_DOUBT, help=help):
                self._units.call(meant, name)
                return meant
        unit = self._units.enlist(name, side if strictly else None)
        self._first_named[unit] = at
        return unit

    def _likeness(self, name: str, at: Event, side: Side | None, traits: dict[str, Any]) -> Unit | None:
        """A known unit that a new name may stand for. One that is described is no slip of typing."""
        game, is_described = self._game, isinstance(at, Description)
        if isinstance(at, Remnant) and name == at.battlegroup:
            return None
        if is_described and (game.is_set_up or (*_line(at), name) in self._remnant_lines):
            return None
        is_battlegroup = bool(traits.get("battlegroup") or Unit(name).battlegroup)
        alike = [
            unit
            for unit in self._units.alike(name)
            if side is None or unit.side in (None, side)
            if bool(unit.battlegroup) == is_battlegroup or (unit.battlegroup and not key_of(name).numbers)
            if not is_described or key_of(name).may_be(unit.key)
            if all(getattr(unit, trait) in (None, value) for trait, value in traits.items())
        ]
        busy = game.impulse
        return max(alike, key=lambda unit: (unit in busy.battles_of, unit in busy.moves, unit.is_lost), default=None)

    def _is_restated(self, unit: Unit, trait: str, traits: dict[str, Any]) -> bool:
        return (unit, trait) in self._stated and getattr(unit, trait) == traits[trait]

    def _may_learn(self, unit: Unit, traits: dict[str, Any], line: Description) -> bool:
        if unit.status != "on map" and (*_line(line), line.unit) in self._remnant_lines and unit.battlegroup:
            return True  # a new battlegroup may take the name of one that is gone
        changes = {
            trait: old
            for trait, value in traits.items()
            if (old := self._earlier(unit, trait, line)) not in (None, value)
            if not self._game.ledger.about(unit.traits(trait)[0])
        }
        if not changes:
            return True
        told = listed(_change(trait, old, traits[trait]) for trait, old in changes.items())
        is_plain = any((unit, trait) in self._stated for trait in changes) and unit.type != "worker"  # those double
        return self._game.allows(line, f"changes {unit.name} {told}", facts.FIXED_FACTS, always=is_plain)

    def _earlier(self, unit: Unit, trait: str, line: Description) -> object:
        """What other lines, or else its name, make of a trait. A nation alone says Army, and a type a whole unit."""
        value = getattr(unit, trait)
        source, implied = (trait, value) if value is not None else _IMPLIED.get(trait, (trait, None))
        stated = self._stated.get((unit, source))
        is_earlier = _line(stated or self._first_named.get(unit, line)) != _line(line)
        if trait == "type" and value is None and line.type in NO_COMBAT and is_earlier and not self._game.is_set_up:
            return "a combat unit"  # with a zone of control
        return implied if is_earlier and getattr(unit, source) is not None else None


def _line(event: Event) -> tuple[str, int | None, int | None]:
    return event.file, event.line, event.event


def _change(trait: str, old: object, new: object) -> str:
    if trait == "battlegroup":
        return "from a whole unit to a battlegroup"
    factor = {"combat_factor": "CF ", "movement_factor": "MF "}.get(trait, "")
    return f"from {factor}{old} to {factor}{new}"
