"""How each order changes the state, and the moments that it gives the rules."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.facts import as_hq, put, settle_plot, take_town
from auditor.games.war_in_russia.maybe import Maybe
from auditor.games.war_in_russia.routes import headings, walk
from auditor.games.war_in_russia.settings import DIRECTIONS
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import Attack, OrdersEnd, Transferred
from auditor.games.war_in_russia.units import Unit
from auditor.games.war_in_russia.words import AIR_GROUP, TRAINING, Side, Troop, troop_named
from auditor.kit import Finding, Grid, Hex, LineError, Verdict, input_finding, line_error

_AIMED_AT = {"interdict": "corps", "airfield": "hq", "bomb": "city"}


def _turn(line: ev.Turn, game: State) -> None:
    """A turn's line may be repeated to add what it first left out."""
    game.date, game.weather = line.date or game.date, line.weather or game.weather


def _combat(line: ev.Combat, game: State) -> Iterator[OrdersEnd | Finding]:
    if game.current.fought:
        message = f"{game.side} turn {game.current.number} has had its combat phase already"
        help = "if a new turn began above this line, add its `turn` line"
        yield input_finding("turn-order", Verdict.NOTICE, line.where(), message, help)
    else:
        yield OrdersEnd(game.current)
        game.current.fought = True


def _save(_: ev.Save, game: State) -> None:
    game.current.saves += 1


def _plot(order: ev.Plot, game: State) -> Iterator[object]:
    unit = game.subject(order)
    moves = headings(order.digits, game.terms[DIRECTIONS])
    for slot, direction in moves:
        if direction in ("N", "S") and Grid.SQUARES not in game.chart.grids:
            message = f"{order.digits[slot]} means {direction}, where a hex on this grid has no neighbour"
            error = LineError(message, (order.column or 1) + slot, help=f"check the plot, `grid` or {DIRECTIONS.key}")
            yield line_error(error, order.where())
            game.current.lost_plots.add(unit)
            return

    def is_enemy(hex: Hex) -> Maybe:
        holder = game.field.holder(hex)
        return None if holder is None else holder is not unit.side

    if earlier := game.current.plots.get(unit):
        message = f"this plot is taken to replace that of line {earlier.order.line}, and not to follow it"
        help = f"write all of {unit.name}'s steps in one plot"
        yield input_finding("second-plot", Verdict.NOTICE, order.where(), message, help)
    plotted = walk(order, unit, moves, game.chart, is_enemy)
    yield plotted
    game.current.plots[unit] = plotted
    if unit.side is Side.SOVIET:
        game.finland.note_plot(plotted)


def _move(order: ev.Move, game: State) -> None:
    unit, turn = game.subject(order), game.current
    turn.origins.setdefault(unit, unit.hex)
    turn.moves[unit] = order
    turn.plots.pop(unit, None)
    unit.beyond_urals = False
    put(unit, game.destination(order), game)


def _reached(order: ev.Reached, game: State) -> Iterator[Finding]:
    unit, hex = game.subject(order), game.destination(order)
    if not game.current.fought:
        message = f"no corps has moved before the combat phase, so this does not place {unit.name}"
        yield input_finding("too-early", Verdict.NOTICE, order.where(), message, "put `reached` after `combat`")
        return
    settle_plot(unit, game)
    game.field.confirm(unit, hex)
    game.current.lost_plots.discard(unit)
    game.unplaced.pop(unit, None)
    game.finland.note_position(unit)


def _static_attack(order: ev.StaticAttack, game: State) -> Iterator[Attack]:
    target = game.field.target(order.target, order.hex, game.side.enemy, wanted="corps")
    yield Attack(order, game.subject(order), target)
    if game.side is Side.SOVIET:
        game.finland.note_attack(target, bombing=False)


def _air_mission(order: ev.AirMission, game: State) -> Iterator[Attack]:
    hq = as_hq(game.own(order.hq), game)
    game.current.missions.append(order)
    if order.mission == "supply":
        return
    target = game.field.target(order.target, order.hex, game.side.enemy, wanted=_AIMED_AT[order.mission])
    if order.mission == "airfield" and target.unit:
        as_hq(target.unit, game)
    yield Attack(order, hq, target)
    if game.side is Side.SOVIET:
        game.finland.note_attack(target, bombing=order.mission == "bomb")


def _change_hq(order: ev.ChangeHq, game: State) -> None:
    game.subject(order).parent = as_hq(game.own(order.hq), game)


def _transfer(order: ev.Transfer, game: State) -> Iterator[Transferred]:
    source, destination = game.subject(order), game.own(order.destination)
    held_before = source.divisions
    troops: Counter[Troop] = Counter()
    for kind, count in order.units.items():
        troops += source.give_up(troop_named(kind), count)
    yield Transferred(order, source, destination, troops, held_before)
    for troop, count in troops.items():
        if troop.kind == AIR_GROUP:
            _fly_in(source, destination, count, order)
        else:
            destination.troops[troop] += count
    game.finland.note_unit(destination)


def _fly_in(source: Unit, destination: Unit, count: int, order: ev.Transfer) -> None:
    """The order does not say which groups go, so a mode is kept only where the log proves it."""
    held = source.air_groups or Counter()
    in_training = count if set(+held) == {TRAINING} else 0
    if source.air_groups is not None:
        left = Counter({mode: number - count for mode, number in held.items() if number > count})
        source.air_groups = left + Counter(unstated=max(held.total() - count - left.total(), 0))
    if destination.air_groups is not None:
        destination.air_groups += Counter({TRAINING: in_training, "unstated": count - in_training})
        if in_training < count and not destination.air_groups["active"]:
            destination.air_groups_stated = order


def _send(order: ev.Send, game: State) -> None:
    destination = game.own(order.destination)
    if corps := game.units.find(order.unit, game.side):
        corps.parent = destination
        put(corps, None, game)
    elif troop_named(order.unit).kind == AIR_GROUP:
        destination.air_groups = None
    else:
        destination.troops_complete = False


def _capture(order: ev.Capture, game: State) -> None:
    _town_falls(order.city, order.side, game)


def _report(order: ev.Report, game: State) -> None:
    if game.unlogged_capture(order):
        _town_falls(order.city, Side.AXIS, game)


def _town_falls(name: str, side: Side, game: State) -> None:
    take_town(name, side, game)
    town = game.chart.name_town(name)
    town.fall_is_logged = True
    if side is Side.SOVIET:
        game.finland.note_entry(town.hex)
    game.finland.note_leningrad()


def _waiver(order: ev.Waiver, game: State) -> None:
    game.subject(order).waived_shelter = True


def _pocket(news: ev.CutOff | ev.Relieved, game: State) -> None:
    game.subject(news).cut_off = isinstance(news, ev.CutOff)


def _remove(order: ev.Destroyed | ev.Disbanded, game: State) -> None:
    unit = game.subject(order)
    game.units.remove(unit)
    game.unplaced.pop(unit, None)


APPLY_ORDER: dict[type, Callable[[Any, State], Iterable[object] | None]] = {
    ev.Turn: _turn,
    ev.Combat: _combat,
    ev.Save: _save,
    ev.Plot: _plot,
    ev.Move: _move,
    ev.Reached: _reached,
    ev.StaticAttack: _static_attack,
    ev.AirMission: _air_mission,
    ev.ChangeHq: _change_hq,
    ev.Transfer: _transfer,
    ev.Send: _send,
    ev.Capture: _capture,
    ev.Report: _report,
    ev.Rename: lambda order, game: game.units.rename(game.subject(order), order.name),
    ev.CannotRetreat: lambda order, game: game.current.stuck.add(as_hq(game.subject(order), game)),
    ev.Waiver: _waiver,
    ev.CutOff: _pocket,
    ev.Relieved: _pocket,
    ev.Destroyed: _remove,
    ev.Disbanded: _remove,
}
