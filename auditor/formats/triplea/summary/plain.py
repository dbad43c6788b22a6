"""Lines whose parts are simply the fields of one event."""

from typing import Any

from auditor.core.events import Event
from auditor.formats.triplea.summary.context import SHAPES, Context, Events, Shape
from auditor.games.axis_and_allies import events as aa

_PLACES = ("territory", "origin", "destination")
_NUMBERS = ("amount", "cost", "count")


def _event(kind: type[Event], fields: str, **fixed: object) -> Shape:
    """`fields` names the line's parts in their order. `whose` owns the units added or removed, and `_` is not kept."""
    order = fields.split()

    def read(ctx: Context, *children: Any) -> Events:
        parts, facts = dict(zip(order, children, strict=True)), dict(fixed)
        if kind in (aa.Note, aa.Victory):
            facts["text"] = ctx.text
        whose = str(parts.pop("whose", None) or parts.get("owner") or ctx.player)
        for side in ("removed", "added"):
            if stacks := parts.pop(side, None):
                facts[side] = ctx.names.forces(stacks) or {whose: ctx.names.units(stacks)}
        for name, part in parts.items():
            if name in _PLACES:
                facts[name] = ctx.names.place(part)
            elif name == "units":
                facts[name] = ctx.names.units(part)
            elif name != "_":
                facts[name] = int(part) if name in _NUMBERS else str(part)
        yield ctx.make(kind, **facts)

    return read


SHAPES.update(
    bid_kept=_event(aa.Income, "player amount", source="bid"),
    old_bonus=_event(aa.Income, "amount", source="bonus"),
    builds=_event(aa.Grant, "player count"),
    ships_repaired=_event(aa.Repair, "count"),
    price_list=_event(aa.PriceList, "player name"),
    research=_event(aa.Research, "player cost"),
    plunder=_event(aa.Payment, "to amount player", reason="capital"),
    raze=_event(aa.Payment, "_ amount player", reason="capital"),
    scramble=_event(aa.Scramble, "player count origin territory"),
    scramble_return=_event(aa.Landing, "origin destination", player=None),
    rocket_cost=_event(aa.Bombing, "victim amount player", rocket=True),
    raiders=_event(aa.Note, "player count territory", topic="raiders"),
    undo=_event(aa.Note, "player count", topic="undo"),
    victory=_event(aa.Victory, "side _"),
    placed=_event(aa.Placement, "units territory"),
    consumed=_event(aa.Loss, "territory units", cause="consumed"),
    unplaced=_event(aa.Unplaced, "units"),
    handover=_event(aa.Handover, "territory units"),
    units_removed=_event(aa.Adjustment, "removed territory", cause="conversion"),
    units_added=_event(aa.Adjustment, "added territory", cause="conversion"),
    transformed=_event(aa.Adjustment, "removed added territory", cause="conversion"),
    units_created=_event(aa.Adjustment, "whose added territory", cause="trigger"),
    trigger_removes=_event(aa.Adjustment, "removed whose territory", cause="trigger"),
    territory_given=_event(aa.Adjustment, "owner territory", cause="trigger"),
    territory_dealt=_event(aa.Adjustment, "owner territory added", cause="setup"),
    edit_add=_event(aa.Adjustment, "whose territory added", cause="edit"),
    edit_remove=_event(aa.Adjustment, "whose territory removed", cause="edit"),
    edit_owner=_event(aa.Adjustment, "territory _ owner", cause="edit"),
    edit_add_technology=_event(aa.Technology, "name player"),
    edit_remove_technology=_event(aa.Technology, "name player", change="lost"),
)
