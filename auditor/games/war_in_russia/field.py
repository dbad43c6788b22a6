"""Where units stand and who holds each hex, with the doubt that an unconfirmed plot leaves."""

from collections.abc import Iterator

from auditor.games.war_in_russia.chart import Chart
from auditor.games.war_in_russia.events import Area
from auditor.games.war_in_russia.maybe import Maybe, agreed
from auditor.games.war_in_russia.routes import Plotted
from auditor.games.war_in_russia.turns import Target
from auditor.games.war_in_russia.units import Roster, Unit
from auditor.games.war_in_russia.words import Side
from auditor.kit import Hex


class Field:
    def __init__(self, chart: Chart, units: Roster) -> None:
        self._chart = chart
        self._units = units
        self._unconfirmed: dict[Unit, Plotted] = {}

    def holder(self, hex: Hex) -> Side | None:
        corps = self._units.corps_holding(hex)
        return corps.side if corps else self._chart.holder(hex)

    def corps_at(self, hex: Hex, side: Side) -> list[Unit]:
        """That side's units at a hex, but for HQs."""
        return [unit for unit in self._units.at(hex, side) if not unit.is_hq]

    def near(self, hex: Hex, reach: int, side: Side | None) -> Iterator[tuple[Unit, Maybe]]:
        """That side's units that are within reach of a hex (True), or may be (None), as one of no stated side may."""
        for owner in dict.fromkeys((side, None)):
            for unit in self._units.around(hex, reach, owner):
                close = agreed(self._chart.within(reach, hex, spot) for spot in unit.whereabouts)
                if close is not False:
                    yield unit, close if unit.hex and unit.side else None

    def target(self, name: str, hex: Hex | None, side: Side, *, wanted: str) -> Target:
        """Find what a name or a hex stands for. `wanted` is "city", "hq" or "corps", whichever the order is for."""
        if hex:
            town = self._chart.town_at(hex)
            units = [unit for unit in self._units.at(hex, side) if unit.is_hq == (wanted == "hq")]
            if not units and not town and wanted == "corps":
                units = self._units.at(hex, side)
            if len(units) == 1 and wanted != "city":
                return Target(f"{units[0].name} at {hex}", hex, units[0])
            return Target(town.name if town else name, hex, town=None if units and wanted != "city" else town)
        town, unit = self._chart.town(name), self._units.find(name, side, None)
        if not unit and wanted == "city":
            town = self._chart.name_town(name)
        if town and (not unit or wanted == "city"):
            return Target(town.name, town.hex, town=town)
        unit = self._units.claim(name, side)
        return Target(unit.name, unit.hex, unit)

    def put(self, unit: Unit, hex: Hex | None) -> None:
        """The log shows the unit here. If that is on its last plot, it cannot have taken the hexes beyond."""
        if (plotted := self._unconfirmed.pop(unit, None)) and hex and (ways := _ways_to(plotted, hex)):
            for unreached in _hexes(plotted) - set().union(*ways):
                self._chart.withdraw(unreached, plotted.order)
        self._units.place(unit, hex)
        self.occupy(unit)

    def occupy(self, unit: Unit) -> None:
        if unit.hex and unit.side and unit.is_corps:
            self.take(unit.hex, unit.side)

    def take(self, hex: Hex, side: Side) -> None:
        """Give a hex to a side. Any enemy that was stated there has gone, nobody says where."""
        if self._chart.holder(hex) is not side:
            self._chart.give(Area.between(hex, hex), side)
        for unit in self._units.at(hex, side.enemy):
            self._units.place(unit, None)

    def lose_track(self, plotted: Plotted) -> None:
        """A plot has been run, and the corps may have stopped anywhere along it."""
        unit, steps = plotted.unit, plotted.routes[0].steps
        if not steps or unit.gone:
            return
        hexes = _hexes(plotted)
        whereabouts = (plotted.start, *hexes) if plotted.start else ()
        self._units.place(unit, None, expected=steps[-1].hex, whereabouts=whereabouts)
        self._unconfirmed[unit], unit.stated_expected = plotted, None
        for hex in hexes:
            if self._chart.last_holder(hex) not in (None, unit.side):
                self._chart.contest(hex, plotted.order)

    def blur(self, unit: Unit) -> None:
        """A line that could not be read may have taken the unit away."""
        if unit.hex:
            self._units.place(unit, None, expected=unit.hex)

    def confirm(self, unit: Unit, hex: Hex | None) -> None:
        """The corps reached this hex, and so holds those on the way to it under every grid that leads there."""
        plotted = self._unconfirmed.get(unit)
        ways = _ways_to(plotted, hex) if plotted and plotted.start_is_sure and hex else []
        self.put(unit, hex)
        if unit.side and hex:
            for passed in {hex, *(set.intersection(*ways) if ways else ())}:
                self.take(passed, unit.side)


def _hexes(plotted: Plotted) -> set[Hex]:
    return {step.hex for route in plotted.routes for step in route.steps if step.hex}


def _ways_to(plotted: Plotted, hex: Hex) -> list[set[Hex]]:
    """For each route that comes to a hex, the hexes entered up to it."""
    ways = []
    for route in plotted.routes:
        path = [plotted.start, *(step.hex for step in route.steps)]
        if hex in path:
            last = len(path) - path[::-1].index(hex)
            ways.append({passed for passed in path[1:last] if passed})
    return ways
