"""Hexes and cities change hands in combat."""

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.replay.chart import Town
from auditor.games.war_in_russia.replay.hexsets import first_in
from auditor.games.war_in_russia.replay.objections.objection import Objection
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.rule_ids import OWN_WORD
from auditor.games.war_in_russia.words import Side, with_factories
from auditor.kit import Hex

_AFTER_COMBAT = "put it after `combat` and the turn's orders, in the turn in which it happened"


def to_holding(fact: ev.Holds, game: State) -> Objection | None:
    side, towns = fact.side, filter(None, map(game.chart.town, fact.cities))
    areas = [*fact.areas, *(ev.Area.between(town.hex, town.hex) for town in towns if town.hex)]
    # The front moves with each combat phase, by more than the plots show. That matters only on certain hexes.
    barred, has_fought = game.field.barred_to(side), side in game.have_fought
    hex = first_in(areas, (lambda y: barred(y) & game.chart.hard_going(y)) if has_fought else barred)
    is_overruled = hex is not None and game.pack_gives_ground(side)
    if game.testimony.is_set_up and not is_overruled:
        return None
    hex = hex or (None if game.has_just_fought(side) else _occupied(areas, side, game))
    if hex is None:
        return None
    change = f"gives {hex} to the {side} side, though it was {side.enemy} and no logged plot enters it"
    return Objection(OWN_WORD, change, is_overruled=is_overruled)


def _occupied(areas: list[ev.Area], side: Side, game: State) -> Hex | None:
    """A hex that an enemy unit is shown to stand on and would be driven from, or Leningrad."""
    corners = [Hex(area.west, area.north) for area in areas if area.is_one_hex]
    hexes = [hex for hex in corners if game.units.at(hex, side.enemy)]
    leningrad = game.finland.leningrad
    if side is Side.AXIS and not game.finland.released and any(area.covers(leningrad) for area in areas):
        hexes.append(leningrad)
    return next((hex for hex in hexes if not _may_have_entered(side, hex, game)), None)


def _may_have_entered(side: Side, hex: Hex | None, game: State) -> bool:
    return hex in game.chart.unsettled or game.field.may_have_taken(side, [hex]) is not None


def to_capture(order: ev.Capture, game: State) -> Objection | None:
    town, side = game.chart.town(order.city), order.side
    if game.testimony.speaker is side and game.turn and game.turn.side is side:
        if game.turn.is_resolved or _is_held_by(side, town, game):
            return None
        if game.field.may_have_taken(side, [town.hex if town else None]):
            return None
        change = f"takes {order.city} before the turn's orders have been carried out"
        return Objection(OWN_WORD, change, help=_AFTER_COMBAT, is_early=True)
    logged = game.losses.capture_of(town)
    if logged and logged.factories is not None and order.factories not in (None, logged.factories):
        before, after = with_factories(logged.factories), with_factories(order.factories)
        return Objection(OWN_WORD, f"says that {order.city} fell{after}, and not{before}", always=True)
    return _to_fall(order.city, town, side, game)


def to_report(order: ev.Report, game: State) -> Objection | None:
    town = game.chart.town(order.city)
    is_news = game.side is Side.SOVIET and not (town and town.fall_is_logged)
    return _to_fall(order.city, town, Side.AXIS, game) if is_news else None


def _is_held_by(side: Side, town: Town | None, game: State) -> bool:
    return town is not None and (game.chart.holder(town.hex) if town.hex else town.holder) is side


def _to_fall(name: str, town: Town | None, side: Side, game: State) -> Objection | None:
    """News of a city's fall, outside the turn of the side that took it."""
    hex = town.hex if town else None
    if game.testimony.is_set_up or _is_held_by(side, town, game) or _may_have_entered(side, hex, game):
        return None
    is_unlogged = game.field.has_unseen_turn(side) or (side not in game.last_turns and game.has_moved(side))
    if is_unlogged and not _is_held_by(side.enemy, town, game) and hex != game.finland.leningrad:
        return None
    return Objection(OWN_WORD, f"gives {name} to the {side} side, though no {side} turn shows its capture")
