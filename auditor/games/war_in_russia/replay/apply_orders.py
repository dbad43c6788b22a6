"""How each order changes the state, and the moments that it gives the rules."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia import facts
from auditor.games.war_in_russia.replay import finnish_orders
from auditor.games.war_in_russia.replay.apply_facts import as_hq, put, settle_plot, take_town
from auditor.games.war_in_russia.replay.chart import Town
from auditor.games.war_in_russia.replay.industry import DUTY, NOTICE_BY, Loss
from auditor.games.war_in_russia.replay.pockets import DEADLINE, TURNS, Pocket
from auditor.games.war_in_russia.replay.routes import Plotted, headings, walk
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.turns import Assault, Attack, Flight, OrdersEnd, Target, Transferred
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.replay.unread import Change, changed_facts
from auditor.games.war_in_russia.settings import DIRECTIONS
from auditor.games.war_in_russia.words import AIR_GROUP, TRAINING, Side, Troop, is_division, troop_named
from auditor.kit import (
    EVERYTHING,
    TURN,
    Finding,
    Grid,
    Hex,
    LineError,
    Maybe,
    Verdict,
    absent,
    input_finding,
    line_error,
    unread,
)


def _turn(line: ev.Turn, game: State) -> None:
    """A turn's line may be repeated to add what it first left out."""
    turn = game.current
    game.date, game.weather = line.date or game.date, line.weather or game.weather
    if game.weather:
        game.ledger.confirm(facts.WEATHER)
    else:
        help = f"write `turn {turn.number}, {turn.side}, clear`, or rain, snow and so on"
        game.ledger.doubt(facts.WEATHER, absent("the turn gives no weather", help))
    if line.round is None or line.player is None:  # orders that are laid to the wrong side spoil later turns too
        game.ledger.doubt(EVERYTHING, unread(line))


def _combat(line: ev.Combat, game: State) -> Iterator[object]:
    if game.current.fought:
        message = f"{game.side} turn {game.current.number} has had its combat phase already"
        help = "if a new turn began above this line, add its `turn` line"
        yield input_finding("turn-order", Verdict.NOTICE, line.where(), message, help)
    else:
        yield from end_orders(game)
        game.current.fought = True


def end_orders(game: State) -> Iterator[object]:
    turn = game.current
    yield OrdersEnd(turn)
    for industry in game.industries.values():
        yield from industry.take_stock(turn, game.first_side)
    turn.plotted.clear()
    for plot, doubt in game.ledger.entries(facts.PLOTS.of(turn.side)):  # one that could not be read takes effect now
        unit = plot.subject[-1]
        for fact in changed_facts(unit if isinstance(unit, Unit) else None, Change.PLACE, game):
            game.ledger.doubt(fact, doubt)


def run_plots(game: State) -> None:
    """As a turn ends, each corps whose plot has no logged outcome may be anywhere along it."""
    for plotted in game.current.plots.values():
        game.field.lose_track(plotted)
    game.current.plots.clear()


def _save(save: ev.Save, game: State) -> None:
    game.current.saves += 1
    if not game.current.fought:
        game.current.early_saves.append(save)


def _plot(order: ev.Plot, game: State) -> Iterator[object]:
    unit = game.subject
    moves = headings(order.digits, game.terms[DIRECTIONS])
    for slot, direction in moves:
        if direction in ("N", "S") and Grid.SQUARES not in game.chart.grids:
            message = f"{order.digits[slot]} means {direction}, where a hex on this grid has no neighbour"
            error = LineError(message, (order.column or 1) + slot, help=f"check the plot, `grid` or {DIRECTIONS.key}")
            yield line_error(error, order.where())
            game.ledger.doubt(facts.PLOTS.of(game.side, unit), unread(order))
            return

    def is_enemy(hex: Hex) -> Maybe:
        holder = game.field.holder(hex)
        return None if holder is None else holder is not unit.side

    if earlier := game.current.plots.get(unit):
        message = f"this plot is taken to replace that of line {earlier.order.line}, and not to follow it"
        help = f"write all of {unit.name}'s steps in one plot"
        yield input_finding("second-plot", Verdict.NOTICE, order.where(), message, help)
    plotted = walk(order, unit, game.field.doubt_about(unit), moves, game.chart, is_enemy)
    yield plotted
    for assault in _assaults(plotted, game):
        game.current.count_attack(order, assault.target)
        yield assault
    yield from finnish_orders.deeds(plotted, unit, game)
    game.current.plotted.append(plotted)
    game.current.plots[unit] = plotted
    if unit.side is Side.SOVIET:
        game.finland.note_plot(plotted)


def _assaults(plotted: Plotted, game: State) -> Iterator[Assault]:
    """A plot attacks each enemy corps whose hex it enters under every grid, and each only once."""
    if not (plotted.unit.hex and game.units.has_placed(game.side.enemy)):
        return
    struck = set()
    for step, *others in zip(*(route.steps for route in plotted.routes), strict=True):
        for corps in game.field.corps_at(step.hex, game.side.enemy)[:1] if step.hex else ():
            if corps not in struck and all(other.hex == step.hex for other in others):
                struck.add(corps)
                doubt = plotted.start_doubt or game.field.doubt_about(corps) or game.field.grid_doubt
                yield Assault(plotted, step.slot, Target(corps.name, step.hex, corps, doubt=doubt))


def _move(order: ev.Move, game: State) -> Iterator[object]:
    unit, turn = game.subject, game.current
    yield from finnish_orders.deeds(order, unit, game)
    turn.origins.setdefault(unit, unit.hex)
    turn.moves[unit] = order
    turn.plots.pop(unit, None)
    unit.beyond_urals = False
    put(unit, game.destination(order), game)


def _reached(order: ev.Reached, game: State) -> Iterator[Finding]:
    unit, hex = game.subject, game.destination(order)
    if not game.current.fought:
        message = f"no corps has moved before the combat phase, so this does not place {unit.name}"
        yield input_finding("too-early", Verdict.NOTICE, order.where(), message, "put `reached` after `combat`")
        if doubt := game.ledger.about(TURN):  # the line that could not be read may be `combat`
            for fact in changed_facts(unit, Change.PLACE, game):
                game.ledger.doubt(fact, doubt)
        return
    settle_plot(unit, game)
    game.field.reach(unit, hex)
    game.finland.note_position(unit)


def _static_attack(order: ev.StaticAttack, game: State) -> Iterator[object]:
    return _attack(Attack(order, game.subject, game.target), game)


def _air_mission(order: ev.AirMission, game: State) -> Iterator[object]:
    hq, target = as_hq(game.subject, game), game.target
    if order.mission == "airfield" and target.unit:
        as_hq(target.unit, game)
    flight = Flight(order, hq, target)
    game.current.count_flight(flight)
    yield flight
    if order.mission != "supply":
        yield from _attack(Attack(order, hq, target), game)


def _attack(attack: Attack, game: State) -> Iterator[object]:
    order, unit, target = attack
    game.current.count_attack(order, target)
    yield attack
    yield from finnish_orders.deeds(attack, unit, game)
    if game.side is Side.SOVIET:
        game.finland.note_attack(target, bombing=isinstance(order, ev.AirMission) and order.mission == "bomb")


def _special_supply(order: ev.SpecialSupply, game: State) -> None:
    game.current.rations[game.subject].feed(order)


def _change_hq(order: ev.ChangeHq, game: State) -> None:
    unit = game.subject
    unit.parent = as_hq(game.own(order.hq), game)
    game.ledger.confirm(facts.PARENT.of(unit))
    rations = game.current.rations[unit]
    rations.changed_first |= rations.supply is None


def _transfer(order: ev.Transfer, game: State) -> Iterator[Transferred]:
    source, destination, rations = game.subject, game.own(order.destination), game.current.rations
    held_before = source.divisions or {}
    troops: Counter[Troop] = Counter()
    for kind, count in order.units.items():
        troops += source.give_up(troop_named(kind), count)
    yield Transferred(order, source, destination, troops)
    for troop, count in troops.items():
        if troop.kind == AIR_GROUP:
            _fly_in(source, destination, count, order)
        else:
            destination.troops[troop] += count
        if is_division(troop.kind):
            rations[source].transfer(rations[destination], troop.kind, count, held_before.get(troop.kind))
    if doubt := game.ledger.about(
        facts.TROOPS.of(source)
    ):  # it bears on whose they are, and whether they were supplied
        game.ledger.doubt(facts.TROOPS.of(destination), doubt)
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
    town, due = _town_falls(order, order.side, game), None
    if turn := game.turn:
        due = game.half_turn(turn.number, turn.side) + 2 * max(game.terms[NOTICE_BY], 1) - (turn.side is order.side)
    if order.side is Side.AXIS or game.terms[DUTY] == "mutual":
        game.losses.add(town, Loss(order, due))


def _report(order: ev.Report, game: State) -> None:
    """In a log of the Soviet turns alone, a report is the only sign that its city fell."""
    town = game.chart.name_town(order.city)
    game.losses.report(town, order)
    if game.side is Side.SOVIET and not town.fall_is_logged:
        _town_falls(order, Side.AXIS, game)


def _town_falls(order: ev.Capture | ev.Report, side: Side, game: State) -> Town:
    take_town(order.city, side, game)
    town = game.chart.name_town(order.city)
    town.fall_is_logged = True
    game.industries[side.enemy].lose(order)
    if side is Side.SOVIET:
        game.finland.note_entry(town.hex)
    game.finland.note_leningrad()
    return town


def _waiver(order: ev.Waiver, game: State) -> None:
    game.subject.waived_shelter = True


def _cut_off(notice: ev.CutOff, game: State) -> None:
    unit, turn, turns = game.subject, game.current, game.terms[TURNS]
    unit.cut_off, obliged = True, (unit.side or turn.side).enemy
    if game.terms[DEADLINE] == "own turns":
        due = game.half_turn(turn.number, turn.side) + 2 * turns - (obliged is not turn.side)
    else:
        due = game.half_turn(turn.number + turns, obliged)
    game.pockets.start(Pocket(unit, notice, due))


def _relieved(news: ev.Relieved, game: State) -> Iterator[object]:
    unit, turn = game.subject, game.current
    unit.cut_off = False
    game.ledger.confirm(facts.FATE.of(unit))
    return game.pockets.relieve(unit, game.half_turn(turn.number, turn.side))


def _remove(order: ev.Destroyed | ev.Disbanded, game: State) -> None:
    unit = game.subject
    game.units.remove(unit)
    game.ledger.confirm(facts.ARRIVALS.of(unit.side, unit))


APPLY_ORDER: dict[type, Callable[[Any, State], Iterable[object] | None]] = {
    ev.Turn: _turn,
    ev.Combat: _combat,
    ev.Save: _save,
    ev.Plot: _plot,
    ev.Move: _move,
    ev.Reached: _reached,
    ev.StaticAttack: _static_attack,
    ev.AirMission: _air_mission,
    ev.SpecialSupply: _special_supply,
    ev.ChangeHq: _change_hq,
    ev.Transfer: _transfer,
    ev.Send: _send,
    ev.Capture: _capture,
    ev.Report: _report,
    ev.Rename: lambda order, game: game.units.rename(game.subject, order.name),
    ev.CannotRetreat: lambda order, game: game.current.stuck.add(as_hq(game.subject, game)),
    ev.Waiver: _waiver,
    ev.CutOff: _cut_off,
    ev.Relieved: _relieved,
    ev.Destroyed: _remove,
    ev.Disbanded: _remove,
}
