"""Lines that change the board outside a battle: moves, captures, politics, triggers and edits."""

import re
from collections.abc import Iterator
from typing import Any

from lark import Token

from auditor.core.events import Event
from auditor.core.parsing import offset_of
from auditor.formats.triplea.summary.scene import SHAPES, Scene, shape
from auditor.formats.triplea.summary.syntax import Stack, Statement, unknown_shape
from auditor.games.axis_and_allies import events as aa

Events = Iterator[Event]

_CHANCE = re.compile(r"Rolled at|[Rr]olling ")
_NEW_DAMAGE = re.compile(r"(?:^|, | and )(.+?) = (\d{1,6})")


@shape
def move(scene: Scene, stacks: list[Stack], ends: Token) -> Events:
    units = scene.names.units(stacks)
    origin, destination = scene.names.ends(ends)
    if scene.where.get("phase") == aa.Phase.PLACEMENT and not scene.text.startswith("EDIT:"):
        yield scene.make(aa.Adjustment, territory=origin, removed={scene.player: units}, cause="new_carrier")
        yield scene.make(aa.Adjustment, territory=destination, added={scene.player: units}, cause="new_carrier")
    else:
        yield scene.make(aa.Move, units=units, origin=origin, destination=destination)


@shape
def take(scene: Scene, player: Token, place: Token, loser: Token) -> Events:
    scene.captured = scene.names.place(place)
    yield scene.make(aa.Capture, player, territory=scene.captured, previous_owner=str(loser))


@shape
def undo(scene: Scene, player: Token, number: Token) -> Events:
    yield scene.note("undo", player, count=int(number))


@shape
def neutrality(scene: Scene, player: Token, amount: Token, place: Token, due: Token | None) -> Events:
    territory = scene.names.place(place.removesuffix("s"), offset_of(place))
    yield scene.make(
        aa.Payment, player, amount=int(amount), reason="neutrality", territory=territory, due=due and int(due)
    )


@shape
def plunder(scene: Scene, player: Token, amount: Token, victim: Token) -> Events:
    yield scene.make(aa.Payment, victim, amount=int(amount), reason="capital", to=str(player))


@shape
def raze(scene: Scene, _player: Token, amount: Token, victim: Token) -> Events:
    yield scene.make(aa.Payment, victim, amount=int(amount), reason="capital")


@shape
def convert(scene: Scene, player: Token, unit: Token) -> Events:
    yield scene.note("conversion", player, territory=scene.territory or scene.captured, unit=str(unit))


@shape
def destroy_captured(scene: Scene, *_: Token | None) -> Events:
    yield scene.note("destroyed_on_capture", territory=scene.territory or scene.captured)


def _forces(scene: Scene, stacks: list[Stack], owner: str = "") -> aa.Forces:
    return scene.names.forces(stacks) or {str(owner or scene.player): scene.names.units(stacks)}


def _adjust(scene: Scene, place: Token, cause: str, **facts: Any) -> Event:
    return scene.make(aa.Adjustment, territory=scene.names.place(place), cause=cause, **facts)


@shape
def units_removed(scene: Scene, stacks: list[Stack], place: Token) -> Events:
    yield _adjust(scene, place, "conversion", removed=_forces(scene, stacks))


@shape
def units_added(scene: Scene, stacks: list[Stack], place: Token) -> Events:
    yield _adjust(scene, place, "conversion", added=_forces(scene, stacks))


@shape
def transformed(scene: Scene, before: list[Stack], after: list[Stack], place: Token) -> Events:
    yield _adjust(scene, place, "conversion", removed=_forces(scene, before), added=_forces(scene, after))


@shape
def units_created(scene: Scene, owner: Token, stacks: list[Stack], place: Token) -> Events:
    yield _adjust(scene, place, "trigger", added=_forces(scene, stacks, owner))


@shape
def trigger_removes(scene: Scene, removal: list[Any], place: Token) -> Events:
    yield _adjust(scene, place, "trigger", removed=_forces(scene, *removal))


@shape
def territory_given(scene: Scene, owner: Token, place: Token) -> Events:
    yield _adjust(scene, place, "trigger", owner=str(owner))


@shape
def territory_dealt(scene: Scene, owner: Token, place: Token, stacks: list[Stack]) -> Events:
    yield _adjust(scene, place, "setup", owner=str(owner), added=_forces(scene, stacks, owner))


@shape
def handover(scene: Scene, place: Token, stacks: list[Stack]) -> Events:
    yield scene.make(aa.Handover, territory=scene.names.place(place), units=scene.names.units(stacks))


@shape
def trigger_relationship(scene: Scene, standing: list[Token], player: str = "") -> Events:
    first, second, before, after = map(str, standing)
    yield scene.make(aa.Relationship, player, powers=(first, second), before=before, after=after)


@shape
def action_succeeds(scene: Scene, player: Token, _action: Token, standing: list[Token]) -> Events:
    return trigger_relationship(scene, standing, player)


@shape
def treaty(scene: Scene, first: Token, second: Token, terms: Token) -> Events:
    after = terms.removesuffix(" treaty").removesuffix(" on each other")
    yield scene.make(aa.Relationship, powers=(str(first), str(second)), after=after)


@shape
def victory(scene: Scene, side: Token, _how: Token | None) -> Events:
    yield scene.make(aa.Victory, text=scene.text, side=str(side))


@shape
def unusual_trigger(scene: Scene, _name: Token, effect: Statement) -> Events:
    yield from SHAPES[effect.data](scene, *effect.children)


@shape
def comment(scene: Scene, text: Token | None) -> Events:
    yield scene.make(aa.Comment, text=(text or "").strip())


@shape
def edited(scene: Scene, entry: Statement) -> Events:
    """While edit mode is on the engine marks every line, and enforces no rule."""
    for event in SHAPES[entry.data](scene, *entry.children):
        if isinstance(event, aa.Note) and event.topic not in ("undo", "edited_resource"):
            yield event
        else:
            yield scene.make(aa.Edit, text=scene.text.removeprefix("EDIT: "), change=event)


@shape
def edit_add(scene: Scene, owner: Token, place: Token, stacks: list[Stack]) -> Events:
    yield _adjust(scene, place, "edit", added=_forces(scene, stacks, owner))


@shape
def edit_remove(scene: Scene, owner: Token, place: Token, stacks: list[Stack]) -> Events:
    yield _adjust(scene, place, "edit", removed=_forces(scene, stacks, owner))


@shape
def edit_owner(scene: Scene, place: Token, _before: Token, owner: Token) -> Events:
    yield _adjust(scene, place, "edit", owner=str(owner))


@shape
def edit_resource(scene: Scene, resource: Token, player: Token, before: Token, after: Token) -> Events:
    if resource == "PUs":
        spots = scene.spots(before=offset_of(before), balance=offset_of(after))
        yield scene.make(aa.Treasury, player, before=int(before), balance=int(after), spots=spots)
    else:
        yield scene.note("edited_resource", player)


@shape
def edit_add_technology(scene: Scene, name: Token, player: Token) -> Events:
    yield scene.make(aa.Technology, player, name=str(name))


@shape
def edit_remove_technology(scene: Scene, name: Token, player: Token) -> Events:
    yield scene.make(aa.Technology, player, name=str(name), change="lost")


@shape
def edit_damage(scene: Scene, kind: Token, owner: Token, levels: Token) -> Events:
    found = tuple((unit, int(level)) for unit, level in _NEW_DAMAGE.findall(levels))
    yield scene.make(aa.DamageSet, owner, levels=found, bombing=kind == "bombing")


@shape
def roll_notice(scene: Scene, _action: Token, notice: Token) -> Events:
    if not _CHANCE.search(notice):
        raise unknown_shape(scene.text)
    yield scene.note()


def _noted(topic: str) -> None:
    SHAPES[topic or "note"] = lambda scene, *_: [scene.note(topic)]


for _topic in ("", "edit_mode", "game_loaded", "kamikaze_move", "property_set", "territories_returned"):
    _noted(_topic)
