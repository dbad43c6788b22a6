"""Lines that change the board outside a battle: moves, captures, politics, triggers and edits."""

import re
from functools import partial

from lark import Token

from auditor.core.parsing import offset_of
from auditor.formats.triplea.summary.context import SHAPES, Context, Events, shape
from auditor.formats.triplea.summary.syntax import Stack, Statement, unknown_shape
from auditor.games.axis_and_allies import events as aa

_CHANCE = re.compile(r"Rolled at|[Rr]olling ")
_NEW_DAMAGE = re.compile(r"(?:^|, | and )(.+?) = (\d{1,6})")


@shape
def move(ctx: Context, stacks: list[Stack], ends: Token) -> Events:
    units = ctx.names.units(stacks)
    origin, destination = ctx.names.ends(ends)
    if ctx.where.get("phase") == aa.Phase.PLACEMENT and not ctx.text.startswith("EDIT:"):
        yield ctx.make(aa.Adjustment, territory=origin, removed={ctx.player: units}, cause="new_carrier")
        yield ctx.make(aa.Adjustment, territory=destination, added={ctx.player: units}, cause="new_carrier")
    else:
        yield ctx.make(aa.Move, units=units, origin=origin, destination=destination)


@shape
def take(ctx: Context, player: Token, place: Token, loser: Token) -> Events:
    ctx.captured = ctx.names.place(place)
    yield ctx.make(aa.Capture, player, territory=ctx.captured, previous_owner=str(loser))


@shape
def neutrality(ctx: Context, player: Token, amount: Token, place: Token, due: Token | None) -> Events:
    territory = ctx.names.place(place.removesuffix("s"), offset_of(place))
    yield ctx.make(
        aa.Payment, player, amount=int(amount), reason="neutrality", territory=territory, due=due and int(due)
    )


@shape
def convert(ctx: Context, player: Token, unit: Token) -> Events:
    yield ctx.note("conversion", player, territory=ctx.territory or ctx.captured, unit=str(unit))


@shape
def destroy_captured(ctx: Context, *_: Token | None) -> Events:
    yield ctx.note("destroyed_on_capture", territory=ctx.territory or ctx.captured)


@shape
def trigger_relationship(ctx: Context, relation: list[Token], player: str = "") -> Events:
    first, second, before, after = map(str, relation)
    yield ctx.make(aa.Relationship, player, powers=(first, second), before=before, after=after)


@shape
def action_succeeds(ctx: Context, player: Token, _action: Token, relation: list[Token]) -> Events:
    return trigger_relationship(ctx, relation, player)


@shape
def treaty(ctx: Context, first: Token, second: Token, terms: Token) -> Events:
    after = terms.removesuffix(" treaty").removesuffix(" on each other")
    yield ctx.make(aa.Relationship, powers=(str(first), str(second)), after=after)


@shape
def unusual_trigger(ctx: Context, _name: Token, effect: Statement) -> Events:
    yield from SHAPES[effect.data](ctx, *effect.children)


@shape
def comment(ctx: Context, text: Token | None) -> Events:
    yield ctx.make(aa.Comment, text=(text or "").strip())


@shape
def edited(ctx: Context, entry: Statement) -> Events:
    """While edit mode is on the engine marks every line, and enforces no rule."""
    for event in SHAPES[entry.data](ctx, *entry.children):
        if isinstance(event, aa.Note) and event.topic not in ("undo", "edited_resource"):
            yield event
        else:
            yield ctx.make(aa.Edit, text=ctx.text.removeprefix("EDIT: "), change=event)


@shape
def edit_resource(ctx: Context, resource: Token, player: Token, before: Token, after: Token) -> Events:
    if resource == "PUs":
        spots = ctx.spots(before=offset_of(before), balance=offset_of(after))
        yield ctx.make(aa.Treasury, player, before=int(before), balance=int(after), spots=spots)
    else:
        yield ctx.note("edited_resource", player)


@shape
def edit_damage(ctx: Context, kind: Token, owner: Token, levels: Token) -> Events:
    found = tuple((unit, int(level)) for unit, level in _NEW_DAMAGE.findall(levels))
    yield ctx.make(aa.DamageSet, owner, levels=found, bombing=kind == "bombing")


@shape
def roll_notice(ctx: Context, _action: Token, notice: Token) -> Events:
    if not _CHANCE.search(notice):
        raise unknown_shape(ctx.text)
    yield ctx.note()


@shape
def note(ctx: Context, *_: Token, topic: str = "") -> Events:
    yield ctx.note(topic)


# Lines of these shapes are only noted too, with the shape's name as the note's topic.
_TOPICS = ("edit_mode", "game_loaded", "kamikaze_move", "prices", "property_set", "territories_returned")
SHAPES.update({topic: partial(note, topic=topic) for topic in _TOPICS})
