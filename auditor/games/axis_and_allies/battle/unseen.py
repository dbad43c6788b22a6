"""What the dice of a typed battle prove by themselves, when it is not known who stood there."""

from collections.abc import Iterator
from itertools import product

from auditor.games.axis_and_allies.battle.checker import MOST_UNITS
from auditor.games.axis_and_allies.battle.course import ENEMY, SIDES
from auditor.games.axis_and_allies.battle.dice import most_hits, strengths
from auditor.games.axis_and_allies.battle.faults import Fault, Topic
from auditor.games.axis_and_allies.battle.fire import Fire
from auditor.games.axis_and_allies.battle.firing import Group
from auditor.games.axis_and_allies.battle.scene import Scene
from auditor.games.axis_and_allies.battle.standard import tables_for


def self_evident(scene: Scene) -> Iterator[Fault]:
    """The wrong number of dice for the units named, and more hits than the faces give them at their best."""
    armies = scene.armies
    if max(army.total() for army in armies.values()) > MOST_UNITS:
        return
    tables = tables_for(scene)
    for current, side in product(() if tables.void else scene.course.rounds, SIDES):
        fire = Fire(scene, tables, current, side, armies[side], armies[ENEMY[side]])
        for fault in fire.faults:
            groups = [group for group in fire.groups if group.volley is fault.at]
            if not (fault.proven and groups and all(map(_ordinary, groups))):
                continue
            if fault.topic == Topic.DICE or (groups[0].volley.hits or 0) > sum(map(_best_score, groups)):
                yield fault


def _ordinary(group: Group) -> bool:
    """Other fire depends on targets and landings that may be unknown too."""
    volley = group.volley
    return volley.purpose == "combat" and not volley.target and bool(volley.units) and bool(group.best[0].dice)


def _best_score(group: Group) -> int:
    needed = strengths(group.best)
    faces = group.faces or group.volley.faces
    return most_hits(faces, needed) if faces else len(needed)
