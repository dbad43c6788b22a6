"""The placing of new units."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.reader.phrases import fault
from auditor.games.axis_and_allies.reader.prose.context import Context, count_of, distinct
from auditor.games.axis_and_allies.reader.prose.memory import total
from auditor.games.axis_and_allies.reader.prose.parts import Clause, Part, Spot, Stray, classes, has, spoken, spots
from auditor.games.axis_and_allies.reader.statements import Stack, units_of

OF_PLACING = classes("place muster move buy me in to at plus there enter have all")


def is_placement(context: Context, clause: Clause) -> bool:
    """Whether units that `go` somewhere are the new ones: they are called so, or are those that were bought."""
    stacks = [part for part in clause.parts if part.kind == "stack"]
    if clause.has("from", "via", "land", "attack") or not stacks or not context.log.past(Phase.PURCHASE):
        return False
    if any(stack.is_said("new") for stack in stacks):
        return True
    if not all(stack.name and count_of(stack._replace(traits=())) for stack in stacks):
        return False
    units = total(units_of(context.stacks(stack._replace(traits=()))) for stack in stacks)
    said = [part.kind for part in spoken(clause.parts) if part.kind not in ("stack", "plus")]
    if said[:2] == ["move", "in"]:
        return not units - context.memory.unplaced()
    is_listed = bool(said) and {"name", "in"}.issuperset(said) and clause.parts[0].kind == "stack"
    is_sent = said in (["to"], ["move", "to"]) and stacks[0].is_said("all", "the")
    is_due = context.log.past(Phase.COMBAT_MOVE) and units == context.memory.unplaced()
    return is_due and (is_listed or is_sent or said == ["name", "have"])


def place_units(context: Context, clause: Clause) -> None:
    """Each site follows its units, or each comes before them."""
    parts = [part for spot in spots(clause.parts) for part in _meant(context, spot, clause)]
    if stray := next((p for p in spoken(parts) if not p.name and p.kind not in {*OF_PLACING, "stack", "number"}), None):
        raise Stray(stray)
    said = [part for part in parts if part.name or part.kind in ("stack", "number")]
    runs = [list(run) for _, run in groupby(said, lambda part: part.kind in ("stack", "number"))]
    if not has(said, "stack", "number"):
        raise Stray(clause.whole)
    is_site_first = not has(runs[0], "stack", "number")
    for at in range(0, len(runs), 2):
        pair = (runs[at], runs[at + 1] if runs[at + 1 :] else [])
        _deploy(context, *(pair[::-1] if is_site_first else pair))


def _meant(context: Context, spot: Spot, clause: Clause) -> list[Part]:
    part = spot.part
    if context.is_mover(part) and spot.after.kind in ("place", "muster"):
        return []
    if part.kind == "stack" and part.name and spot.before.kind in ("in", "to") and context.are([part], "factory"):
        return [trait for trait in part.traits if trait.kind == "name"]  # `at the Karelia factory`
    if part.kind in ("all", "they", "both", "other") and not clause.has("stack"):  # `all in Vienna`
        return [Part("stack", part.word, traits=(part,))]
    return [part]


def _deploy(context: Context, units: Sequence[Part], sites: Sequence[Part]) -> None:
    if sites and (sites[1:] or not units or sites[0].kind not in ("name", "in", "to")):
        raise Stray(sites[-1])
    stacks: list[Stack] = []
    for part in units:
        left = context.memory.unplaced() - Counter(units_of(stacks))
        stacks += context.own_stacks(part if part.kind == "stack" else context.repeated(part), left)
    if rebel := next((stack for stack in stacks if stack.rebel), None):
        raise fault(rebel.words, "rebels are not placed with the rest", "write it as in `raise 1 rebel`")
    context.tell("deploy", None, distinct(stacks), context.place(sites[0]) if sites else None)


READERS = {"place": place_units}
