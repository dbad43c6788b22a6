"""Where units stand and which hexes they take, and the entries in the ledger for positions that are not sure."""

from collections.abc import Iterable, Iterator

from auditor.games.war_in_russia.events import Area
from auditor.games.war_in_russia.facts import ARRIVALS, GRID, KIND, POSITION
from auditor.games.war_in_russia.replay.chart import Chart, Town
from auditor.games.war_in_russia.replay.hexsets import HexSet, Rows, is_in, leads_to
from auditor.games.war_in_russia.replay.roster import Roster
from auditor.games.war_in_russia.replay.routes import Plotted
from auditor.games.war_in_russia.replay.turns import Target
from auditor.games.war_in_russia.replay.units import Hexes, Unit
from auditor.games.war_in_russia.words import Side
from auditor.kit import Doubt, Grid, Hex, Ledger, Standing, unanimous

LONGEST_RETREAT = 3
NO_GRID = Doubt(
    "that depends on the map's grid",
    "say which grid the map has: `grid odd rows east`, `grid even rows east` or `grid squares`",
)


class Field:
    def __init__(self, chart: Chart, units: Roster, ledger: Ledger) -> None:
        self._chart, self._units, self._ledger = chart, units, ledger
        self._unconfirmed: dict[Unit, Plotted] = {}
        self._bounds: dict[
            Unit, Hexes
        ] = {}  # for a unit that a line only expects somewhere: the hexes that it may be at
        self._unseen_turns: dict[Side, str] = {}  # each side's last turn that the log does not show
        self.stale: set[Unit] = set()  # not seen since a turn of their side that the log does not show
        self.advanced: set[Unit] = set()  # those that have plotted or edged forward since their side's last turn began
        self.fallen: list[tuple[Town, Side]] = []  # cities that a side has come into since the replay last looked

    @property
    def grid_doubt(self) -> Doubt | None:
        """With no grid stated all three are tried, so that no verdict rests on one."""
        return self._ledger.about(GRID) if self._chart.stated_grid else None

    def doubt_about(self, unit: Unit) -> Doubt | None:
        return self._ledger.about(POSITION.of(unit))

    def may_have_taken(self, side: Side | None, hexes: Iterable[Hex | None]) -> Doubt | None:
        """Whether that side has had a turn that the log does not show, since it last said who holds one of these."""
        for hex in filter(None, hexes):
            if side and side in self._unseen_turns and hex not in self._chart.fresh[side]:
                reason = f"{hex} may have been taken in {self._unseen_turns[side]}"
                return Doubt(reason, f"add `{side.enemy} holds {hex}` or `{side} holds {hex}`")
        return None

    def has_unseen_turn(self, side: Side) -> bool:
        return side in self._unseen_turns

    def barred_to(self, side: Side) -> Rows:
        """The ground that is surely the enemy's."""
        hostile, disputed, fresh = self._chart.held[side.enemy], self._chart.in_dispute, self._chart.fresh[side]
        if side in self._unseen_turns:
            return lambda y: hostile.row(y) & ~disputed.row(y) & fresh.row(y)
        return lambda y: hostile.row(y) & ~disputed.row(y)

    def must_fight_for(self, hex: Hex, unit: Unit, origins: Hexes) -> bool:
        """Whether enemy ground lies between a unit and a hex. An HQ needs no way there.

        A log's front line is never exact, so one last step onto clear and empty ground is let pass, once a turn.
        """
        if unit.side is None or hex in origins:
            return False
        barred = self.barred_to(unit.side)
        if is_hostile := is_in(hex, barred):
            is_empty = hex not in self._chart.towns_at and not self.corps_at(hex, unit.side.enemy)
            if unit in self.advanced or not is_empty or self._chart.obstacles(hex):
                return True
        if unit.is_hq or not origins:
            return is_hostile and all(is_in(near, barred) for near in Grid.SQUARES.neighbours(hex) if min(near) >= 0)
        if all(is_in(origin, barred) for origin in origins):  # its hex is lost, so it has retreated
            origins = tuple(near for origin in origins for near in self._open_near(origin, unit, LONGEST_RETREAT))
        return not (origins and (hex in origins or leads_to(hex, origins, lambda y: ~barred(y))))

    def is_near_the_front(self, hex: Hex, unit: Unit, reach: int) -> bool:
        return any(self._open_near(hex, unit, reach))

    def _open_near(self, hex: Hex, unit: Unit, reach: int) -> Iterator[Hex]:
        """The ground that is not surely the enemy's, within so many columns and rows of a hex."""
        barred = self.barred_to(unit.side) if unit.side else HexSet().row
        columns, rows = (range(max(at - reach, 0), at + reach + 1) for at in hex)
        return (Hex(x, y) for y in rows for x in columns if not is_in(Hex(x, y), barred))

    def is_friendly_way(self, hex: Hex, unit: Unit, origins: Hexes) -> bool:
        """Whether the log gives a unit's side all the ground that it needs to come to a hex."""
        held, disputed = self._chart.held[unit.side] if unit.side else HexSet(), self._chart.in_dispute
        return hex in held and leads_to(hex, origins, lambda y: held.row(y) | disputed.row(y))

    def last_plot(self, unit: Unit) -> Plotted | None:
        """One that has been run, if no line has said since where the corps stands."""
        return self._unconfirmed.get(unit)

    def origins(self, unit: Unit) -> Hexes:
        """The hexes on one of which a unit surely stands; none if the log does not show that."""
        if plotted := self._unconfirmed.get(unit):
            return (plotted.start, *plotted.hexes) if plotted.start and plotted.is_anchored else ()
        doubt = self.doubt_about(unit)
        return (
            (unit.hex,)
            if unit.hex and (doubt is None or doubt.standing is Standing.CONTESTED)
            else self._bounds.get(unit, ())
        )

    def toward(self, unit: Unit, direction: str) -> tuple[Hex | None, ...]:
        """The hex next to a unit in a compass direction, under each grid."""
        hexes = (unit.hex and grid.step(unit.hex, direction) for grid in self._chart.grids)
        return tuple(dict.fromkeys(hex if hex and min(hex) >= 0 else None for hex in hexes))

    def corps_at(self, hex: Hex, side: Side) -> list[Unit]:
        """That side's units at a hex, but for HQs."""
        return [unit for unit in self._units.at(hex, side) if not unit.is_hq]

    def near(self, hex: Hex, reach: int, side: Side | None) -> Iterator[tuple[Unit, Doubt | None]]:
        """That side's units that may be within reach of a hex, each with what keeps that from being sure."""
        for owner in dict.fromkeys((side, None)):
            for unit in self._units.around(hex, reach, owner):
                close = unanimous(self._chart.within(reach, hex, spot) for spot in unit.whereabouts)
                if close is not False:
                    doubt = self.doubt_about(unit) if unit.side else undeclared(unit)
                    yield unit, doubt or (self.grid_doubt if close else NO_GRID)

    def corps_near(self, hex: Hex, reach: int, side: Side) -> tuple[Unit, Doubt | None] | None:
        """One of that side's corps that is within reach or, failing that, one that may be."""
        return surest(
            (unit, doubt or (self._ledger.about(KIND.of(unit)) if unit.kind else undeclared(unit)))
            for unit, doubt in self.near(hex, reach, side)
            if not unit.is_hq
        )

    def target(self, name: str, hex: Hex | None, side: Side, *, wanted: str) -> Target:
        """Find what a name or a hex stands for. `wanted` is "city", "hq" or "corps", whichever the order is for."""
        if hex:
            town = self._chart.towns_at.get(hex)
            units = [unit for unit in self._units.at(hex, side) if unit.is_hq == (wanted == "hq")]
            if not units and not town and wanted == "corps":
                units = self._units.at(hex, side)
            if len(units) == 1 and wanted != "city":
                return Target(f"{units[0].name} at {hex}", hex, units[0], doubt=self.doubt_about(units[0]))
            return Target(town.name if town else name, hex, town=None if units and wanted != "city" else town)
        town, unit = self._chart.town(name), self._units.find(name, side, None)
        if not unit and wanted == "city":
            town = self._chart.name_town(name)
        if town and (not unit or wanted == "city"):
            return Target(town.name, town.hex, town=town)
        unit = self._units.claim(name, side)
        return Target(unit.name, unit.hex, unit, doubt=self.doubt_about(unit))

    def put(self, unit: Unit, hex: Hex | None) -> None:
        """The log shows the unit here. If that is on its last plot, it cannot have taken the hexes beyond."""
        if (plotted := self._unconfirmed.pop(unit, None)) and hex and (ways := _ways_to(plotted, hex)):
            for unreached in plotted.hexes - set().union(*ways):
                self._chart.withdraw(unreached, plotted.order)
        elif hex and unit.side and unit.whereabouts and is_in(hex, self.barred_to(unit.side)):
            self.advanced.add(unit)
        self._bounds.pop(unit, None)
        self._units.place(unit, hex)
        self.note_sighting(unit)
        self.occupy(unit)

    def expect_as_stated(self, unit: Unit, hex: Hex) -> None:
        """That a player is unsure of a hex does not free the unit to turn up anywhere."""
        if origins := self.origins(unit):
            self._bounds[unit] = origins
        whereabouts = unit.whereabouts if unit.expected == hex else ()
        self.expect(unit, hex, whereabouts, f"{unit.name} is only expected to be at {hex}")
        unit.stated_expected = hex

    def expect(self, unit: Unit, hex: Hex | None, whereabouts: tuple[Hex, ...], reason: str) -> None:
        self._units.place(unit, None, hex, whereabouts)
        self._ledger.confirm(position := POSITION.of(unit))  # so that the newer reason is the one given
        self._ledger.doubt(position, Doubt(reason, f"add `{unit.name}: at X,Y`"))

    def note_sighting(self, unit: Unit) -> None:
        self._ledger.confirm(POSITION.of(unit))
        self._ledger.confirm(ARRIVALS.of(unit.side, unit))
        self.stale.discard(unit)

    def go_stale(self, side: Side, turn: str) -> None:
        """That side has had a turn whose moves the log does not show."""
        self._unseen_turns[side], self._chart.fresh[side] = turn, HexSet()
        self._bounds = {unit: hexes for unit, hexes in self._bounds.items() if unit.side is side.enemy}
        for unit in self._units.all:
            if unit.side in (side, None) and (unit.hex or unit.beyond_urals) and unit not in self.stale:
                self.stale.add(unit)
                help = f"add `{unit.name}: at X,Y` for where it stands now"
                self._ledger.doubt(POSITION.of(unit), Doubt(f"{unit.name} may have moved in {turn}", help))

    def occupy(self, unit: Unit) -> None:
        if unit.hex and unit.side and unit.is_corps:
            self.take(unit.hex, unit.side)

    def take(self, hex: Hex, side: Side) -> None:
        """Give a hex to a side. Any enemy that was stated there has gone, nobody says where."""
        if (town := self._chart.towns_at.get(hex)) and hex in self._chart.held[side.enemy]:
            self.fallen += [] if self.may_have_taken(side, [hex]) else [(town, side)]
        self._chart.give(Area.between(hex, hex), side)
        for unit in self._units.at(hex, side.enemy):
            self._units.place(unit, None)

    def take_town(self, name: str, side: Side) -> Town:
        town = self._chart.name_town(name)
        town.holder = side
        if town.hex:
            self.take(town.hex, side)
        return town

    def lose_track(self, plotted: Plotted) -> None:
        """A plot has been run, and the corps may have stopped anywhere along it."""
        unit, steps = plotted.unit, plotted.routes[0]
        if not steps or unit.gone:
            return
        whereabouts = (plotted.start, *plotted.hexes) if plotted.start else ()
        self.expect(unit, steps[-1].hex, whereabouts, f"no line says where the last plot of {unit.name} ended")
        self._unconfirmed[unit], unit.stated_expected = plotted, None
        self._bounds.pop(unit, None)
        self.advanced.add(unit)
        hostile = self._chart.held[unit.side.enemy] if unit.side else ()
        for hex in plotted.hexes:
            if hex in hostile:
                self._chart.dispute(hex, plotted.order)

    def carry_out(self, plotted: Plotted) -> None:
        """The corps got to the end of its plot. Which hex that is may depend on its start, or on the grid."""
        ends = tuple(dict.fromkeys(route[-1].hex for route in plotted.routes))
        if not plotted.is_anchored or None in ends:
            return
        if len(ends) == 1:
            self.reach(plotted.unit, ends[0])
        else:
            reason = f"where the plot of {plotted.unit.name} ended depends on the map's grid"
            self.expect(plotted.unit, ends[0], tuple(filter(None, ends)), reason)

    def reach(self, unit: Unit, hex: Hex | None) -> None:
        """The corps reached this hex, and so holds those on the way to it under every grid that leads there."""
        plotted = self._unconfirmed.get(unit)
        ways = _ways_to(plotted, hex) if plotted and hex and plotted.is_anchored else []
        self.put(unit, hex)
        if unit.side and hex:
            for passed in {hex, *(set.intersection(*ways) if ways else ())}:
                self.take(passed, unit.side)


def surest(units: Iterable[tuple[Unit, Doubt | None]]) -> tuple[Unit, Doubt | None] | None:
    return min(units, key=lambda found: found[1] is not None, default=None)


def undeclared(unit: Unit) -> Doubt:
    help = f"give the nation and kind of {unit.name}, such as `German armoured corps` or `Soviet hq`"
    return Doubt(f"the log does not say whose {unit.name} is, or what kind of unit", help)


def _ways_to(plotted: Plotted, hex: Hex) -> list[set[Hex]]:
    """For each route that comes to a hex, the hexes entered up to its last visit there."""
    if hex != plotted.start and hex not in plotted.hexes:
        return []
    paths = ([plotted.start, *(step.hex for step in route)] for route in plotted.routes)
    return [set(filter(None, path[1 : len(path) - path[::-1].index(hex)])) for path in paths if hex in path]
