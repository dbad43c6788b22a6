"""House rule 5: Soviet HQs beyond the Urals."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from auditor.games.war_in_russia import HOUSE_RULES, settings
from auditor.games.war_in_russia.doubts import Topic
from auditor.games.war_in_russia.events import AirMission
from auditor.games.war_in_russia.maybe import Maybe, all_of
from auditor.games.war_in_russia.rules import accuse, ask_once, other_reading, what_to_add
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import Attack, TurnEnd
from auditor.games.war_in_russia.units import Unit
from auditor.games.war_in_russia.words import Side
from auditor.kit import Check, Finding, Located, Setting, counted

_SHELTER = """An HQ is sheltered in the map's last four columns, while no Axis corps is stated to be within 3 hexes of
    it. The log gives the last column with `east edge`, or says `beyond the Urals` of the HQ."""
_MAP = """east edge 75
Ural HQ: Soviet hq; at 72,20; air groups 4 training
Volga HQ: Soviet hq; at 71,30; air groups 2 active"""

URALS_ATTACK = HOUSE_RULES.rule(
    "wir/urals-attack",
    source="house rule 5",
    summary="Axis aircraft may not attack a Soviet HQ beyond the Urals",
    explanation=f"{_SHELTER} A city in that zone may still be bombed.",
)
AIR_SUPPLY = Setting("air_supply", "illegal", "Whether a sheltered HQ may fly supply.", choices=("illegal", "allowed"))
URALS_TRAINING = HOUSE_RULES.rule(
    "wir/urals-training",
    source="house rule 5",
    summary="air groups beyond the Urals are all in training, and fly no missions",
    explanation=f"{_SHELTER} Its air groups are judged when the Soviet turn ends, once for each line that states them.",
    settings=[AIR_SUPPLY],
)


class _Shelter(NamedTuple):
    """Whether an HQ is sheltered and, if that is open, what the log lacks."""

    holds: Maybe
    key: Hashable = None
    reason: str = ""
    help: str = ""


def _shelter(hq: Unit, game: State) -> _Shelter:
    terms, edge = game.terms, game.chart.east_edge
    if hq.waived_shelter and terms[settings.URALS_WAIVER]:
        return _Shelter(False)
    spot = hq.hex or hq.expected
    in_zone = edge - spot.x <= terms[settings.URALS_ZONE] if edge is not None and spot else hq.beyond_urals or None
    if in_zone is False:
        return _Shelter(False)
    near: dict[Unit, Maybe] = {}
    for unit, close in game.field.near(spot, terms[settings.URALS_LAPSE_DISTANCE], Side.AXIS) if spot else ():
        near[unit] = all_of(close, terms[settings.URALS_LAPSE_UNIT] == "hqs too" or unit.is_corps)
    if True in near.values():
        return _Shelter(False)
    if in_zone is None and edge is None:
        return _Shelter(None, "edge", "the log does not give the map's last column", "add `east edge N`")
    if in_zone is None or (hq.hex is None and not hq.beyond_urals):
        return _Shelter(None, hq, "the log does not show where it is", f"add `{hq.name}: at X,Y`")
    if hq.side is None:
        return _Shelter(None, hq, "the log does not say whose it is", f"add `{hq.name}: Soviet hq`")
    for unit, close in near.items():
        if close is None:
            return _Shelter(None, (hq, unit), f"{unit.name} may be near enough to end the shelter", what_to_add(unit))
    return _Shelter(True)


def _excuse(hq: Unit, game: State) -> Located | None:
    return game.hidden_unit(Side.AXIS) or game.doubts.on(Topic.WAIVER, hq) or game.current.doubt


def _judge(hq: Unit, at: Located, deed: str, help: str, game: State, check: Check) -> Iterator[Finding]:
    shelter = _shelter(hq, game)
    if shelter.holds:
        help += other_reading(settings.URALS_WAIVER, True) if hq.waived_shelter else ""
        yield accuse(check, at, f"{deed} beyond the Urals", unless=_excuse(hq, game), help=help)
    elif shelter.holds is None:
        yield from ask_once(
            check, shelter.key, at, f"{deed} perhaps beyond the Urals: {shelter.reason}", help=shelter.help
        )


@URALS_ATTACK.on(Attack)
def spare_sheltered_hqs(attack: Attack, game: State, check: Check) -> Iterator[Finding]:
    order, target = attack.order, attack.target
    if game.side is not Side.AXIS or not isinstance(order, AirMission):
        return
    hqs = [target.unit] if target.unit and target.unit.is_hq else []
    if not target.unit and target.hex:
        there = game.units.at(target.hex, Side.SOVIET)
        if order.mission == "airfield" or (not target.town and all(unit.is_hq for unit in there)):
            hqs = [unit for unit in there if unit.is_hq][:1]
    if not hqs and order.mission == "airfield" and not target.unit:  # there is an HQ there, named or not
        unnamed = Unit(f"the airfield at {target.name}", Side.SOVIET, hex=target.hex)
        hqs = [check.notes(dict[str, Unit]).setdefault(target.name, unnamed)]
    for hq in hqs:
        help = "choose another target; if an Axis corps is near enough to end the shelter, say where it is"
        yield from _judge(hq, order, f"{attack.unit.name} attacks {hq.name}, which is", help, game, check)


@URALS_TRAINING.on(AirMission)
def ground_sheltered_hqs(order: AirMission, game: State, check: Check) -> Iterator[Finding]:
    is_supply = order.mission == "supply"
    if game.side is Side.SOVIET and not (is_supply and check[AIR_SUPPLY] == "allowed"):
        hq = game.own(order.hq)
        help = "fly it from an HQ further west" + (other_reading(AIR_SUPPLY, "allowed") if is_supply else "")
        yield from _judge(hq, order, f"{hq.name} flies a mission from", help, game, check)


@URALS_TRAINING.on(TurnEnd)
def keep_groups_in_training(end: TurnEnd, game: State, check: Check) -> Iterator[Finding]:
    if end.turn.side is not Side.SOVIET:
        return
    reported = check.notes(set[Located])
    for hq in game.units.hqs(Side.SOVIET) + game.units.hqs(None):
        groups, stated = hq.air_groups, hq.air_groups_stated
        if groups and stated and groups["active"]:
            if stated not in reported:
                deed = f"{hq.name} has {counted(groups['active'], 'active air group')}"
                help = f"put them in training, and write `{hq.name}: air groups {groups.total()} training`"
                yield from _judge(hq, stated, deed, help, game, check)
                reported.update([stated] if _shelter(hq, game).holds else [])
        elif groups is None or groups["unstated"]:
            if (sheltered := _shelter(hq, game).holds) is None:
                check.not_checked("the log does not show which Soviet HQs are beyond the Urals")
            elif sheltered:
                message = f"{hq.name} is beyond the Urals, but the log does not give the mode of all its air groups"
                help = f"add `{hq.name}: air groups N training`"
                yield from ask_once(check, ("groups", hq, stated), stated or end.turn.line, message, help=help)
