"""How each statement of fact changes the state. What is stated afresh is sure again."""

from collections import Counter
from collections.abc import Iterator

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia import facts
from auditor.games.war_in_russia.replay.chart import region_key
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.units import MOTORIZED_NATIONS, Unit
from auditor.games.war_in_russia.words import TRAINING, Formation, Side, troop_named
from auditor.kit import Fact, Finding, Hex, Verdict, did_you_mean, input_finding


class FactReplay(State):
    """`_on_KIND` applies an event of that kind, and may yield moments and findings."""

    def _on_mod(self, fact: ev.Mod) -> None:
        self.mod = fact
        self.ledger.confirm(facts.MOD)

    def _on_first_side(self, fact: ev.FirstSide) -> None:
        self.first_side = fact.side
        self.ledger.confirm(facts.FIRST_SIDE)

    def _on_grid(self, fact: ev.GridStated) -> Iterator[Finding]:
        self.chart.stated_grid = fact.grid
        self.ledger.confirm(facts.GRID)
        if (grid := self.chart.grids[0]) is not fact.grid:
            message = f"the log says `{fact.grid}`, but the settings say `{grid}`, and they are followed"
            yield input_finding("map", Verdict.NOTICE, fact.where(), message)

    def _on_east_edge(self, fact: ev.EastEdge) -> None:
        self.chart.east_edge = fact.x
        self.ledger.confirm(facts.EAST_EDGE)

    def _on_terrain(self, fact: ev.Terrain) -> None:
        self.chart.terrain[fact.terrain].mark(fact.areas)

    def _on_bridge(self, fact: ev.Bridge) -> None:
        bank, river, far_bank = fact.hexes
        self.chart.bridges[river].add(frozenset((bank, far_bank)))
        self.chart.terrain["river"].mark([ev.Area.between(river, river)])
        self.chart.terrain["rail"].mark(ev.Area.between(hex, hex) for hex in fact.hexes)

    def _on_city(self, fact: ev.City) -> None:
        self.chart.stated.setdefault(self.chart.place_town(fact.name, fact.hex), fact)

    def _on_region(self, fact: ev.Region) -> None:
        self.chart.add_region(fact.name, fact.areas)
        self.chart.stated.setdefault(region_key(fact.name), fact)

    def _on_elsewhere_clear(self, _: ev.ElsewhereClear) -> None:
        self.chart.complete = True

    def _on_holds(self, fact: ev.Holds) -> Iterator[Finding]:
        for area in fact.areas:
            if area.is_one_hex:
                self.field.take(Hex(area.west, area.north), fact.side)
            else:
                self.chart.give(area, fact.side)
        for name in fact.cities:
            if self.chart.town(name) is None:
                help = did_you_mean(name, [town.name for town in self.chart.towns]) or f"add `city {name} X,Y`"
                yield input_finding("map", Verdict.NOTICE, fact.where(), f"no line says where {name} lies", help)
            self.field.take_town(name, fact.side)

    def _on_declaration(self, fact: ev.Declaration) -> Iterator[Finding]:
        unit = self.subject
        before = unit.nation, unit.kind
        unit.nation, unit.kind = fact.nation or unit.nation, fact.formation or unit.kind
        unit.is_kind_stated |= fact.formation is not None
        if fact.formation or unit.nation != before[0]:
            self.testimony.note(facts.KIND.of(unit), unit.side, (unit.nation, unit.kind))
        if unit.is_hq:
            self.units.as_hq(unit)
        if fact.nation and fact.formation:
            self.ledger.confirm(facts.KIND.of(unit))
        self.field.occupy(unit)
        self.finland.note_unit(unit)
        self.finland.note_entry(unit.side, unit.hex)
        if (unit.nation, unit.kind) != before and (fault := self._motorized_fault(unit)):
            help = "the Possum mod gives one each to Hungary, Romania and Italy; declare any other as an infantry corps"
            yield input_finding("set-up", Verdict.ERROR, fact.where(), fault, help)

    def _motorized_fault(self, unit: Unit) -> str | None:
        if unit.kind is not Formation.MOTORIZED or unit.nation is None:
            return None
        if unit.nation not in MOTORIZED_NATIONS:
            return f"there is no {unit.nation} motorized corps"
        for other in self.units.all:
            if other is not unit and (other.nation, other.kind) == (unit.nation, unit.kind):
                return f"{unit.name} is a second {unit.nation} motorized corps, after {other.name}"
        return None

    def _on_alias(self, fact: ev.Alias) -> None:
        self.units.add_name(self.subject, fact.name)

    def _on_position(self, fact: ev.Position) -> None:
        unit = self.subject
        if fact.hex not in unit.whereabouts and (unit.whereabouts or self.field.doubt_about(unit)):
            unit.beyond_urals = False  # that was said of where it stood before
        if fact.expected:
            self.field.expect_as_stated(unit, fact.hex)
        else:
            self._put(unit, fact.hex)

    def _told(self, fact: Fact, unit: Unit, value: object) -> None:
        self.ledger.confirm(fact.of(unit))
        self.testimony.note(fact.of(unit), unit.side, value)

    def _put(self, unit: Unit, hex: Hex | None) -> None:
        self._set_out(unit, hex)
        self.field.put(unit, hex)
        self.finland.note_entry(unit.side, hex)

    def _set_out(self, unit: Unit, hex: Hex | None) -> None:
        """The line is about to take a unit from where it stands."""
        self.testimony.note(facts.POSITION.of(unit), unit.side, hex)
        if turn := self.open_turn:
            plotted = turn.plots.get(unit)
            turn.origins.setdefault(unit, plotted.start if plotted and plotted.is_anchored else unit.hex)
            if turn.fought and hex != unit.hex:
                turn.placed_after_combat[unit] = self.testimony.line

    def _on_parent(self, fact: ev.Parent) -> None:
        self.subject.parent = self.units.as_hq(self.units.claim(fact.hq, self.subject.side))
        self._told(facts.PARENT, self.subject, self.subject.parent)

    def _on_divisions(self, fact: ev.Divisions) -> None:
        unit = self.subject
        unit.troops = Counter({troop_named(kind): count for kind, count in fact.divisions.items()})
        unit.troops_complete = True
        self._told(facts.TROOPS, unit, fact.divisions)
        self.finland.note_unit(unit)

    def _on_includes(self, fact: ev.Includes) -> None:
        """It can only slow the corps down, so only its owner's word counts."""
        unit, troop = self.subject, troop_named(fact.division)
        if troop.kind not in unit.known_divisions() and not self.testimony.is_enemy_of(unit.side):
            unit.troops[troop] = 1
            self.finland.note_unit(unit)

    def _on_air_groups(self, fact: ev.AirGroups) -> None:
        hq = self.units.as_hq(self.subject)
        hq.air_groups, hq.air_groups_stated = Counter(fact.groups), fact
        self._told(facts.AIR_GROUPS, hq, fact.groups)

    def _on_all_training(self, fact: ev.AllTraining) -> None:
        hq = self.units.as_hq(self.subject)
        hq.air_groups, hq.air_groups_stated = +Counter({TRAINING: (hq.air_groups or Counter()).total()}), fact
        self._told(facts.AIR_GROUPS, hq, dict(hq.air_groups))

    def _on_garrison(self, told: ev.Garrison) -> None:
        self.current.garrisons[told.hex] = told

    def _on_beyond_urals(self, fact: ev.BeyondUrals) -> None:
        hq = self.units.as_hq(self.units.claim(fact.unit, Side.SOVIET))
        hq.beyond_urals = True
        if not hq.expected:
            self.field.note_sighting(hq)

    def _on_factories(self, fact: ev.Factories) -> None:
        known = facts.FACTORIES.of(fact.side)
        self.industries[fact.side].restate(fact, after_a_gap=self.ledger.about(known) is not None)
        self.ledger.confirm(known)
        self.testimony.note(known, fact.side, fact.factories)

    def _on_provoked(self, fact: ev.Provoked) -> None:
        self.finland.provoke(None if fact.perhaps else True)
