"""The amounts in a clause about money. Each has its roles from the words beside it."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from auditor.games.axis_and_allies.reader.phrases import fault
from auditor.games.axis_and_allies.reader.prose.context import Context
from auditor.games.axis_and_allies.reader.prose.parts import PAUSES, Part, Stray, classes, first_of
from auditor.kit import LineError

_AMOUNTS = ("number", "money", "no")
_KEPT = ("save", "left", "carried")
_MOST_MONEY = 999_999
_ROLES = {
    **dict.fromkeys(("save", "left", "hold", "by", "other"), "saved"),
    **dict.fromkeys(("cash", "have", "anew"), "cash"),
    **dict.fromkeys(("spend", "for"), "cost"),
    **dict.fromkeys(("minus", "drop", "lose"), "minus"),
    **{kind: kind for kind in ("plus", "gain", "carried", "each", "equals", "collect", "from", "to", "with")},
}
_IDLE = classes("buy me they name ipc all there take move stay contest place at in") | set(PAUSES)
_NEXT_FIGURE = (*_AMOUNTS, *PAUSES, "stack", "plus", "minus", "equals", "buy", "to")


class Figure(NamedTuple):
    part: Part
    amount: int
    roles: frozenset[str]  # with `place` for the 3 of `3 for Romania`, and `aside` after a bracket
    after: int  # how many stacks come before it

    def has(self, *roles: str) -> bool:
        return not self.roles.isdisjoint(roles)

    def mismatch(self, due: int) -> LineError:
        message = f"the figures before it make {due}, and not {self.amount}"
        return fault([self.part.word], message, "correct the sum, or give only its result")


def figures_in(context: Context, parts: Sequence[Part]) -> Iterator[Figure]:
    stacks = start = 0
    for at, part in enumerate(parts):
        if part.kind == "stack":
            stacks, start = stacks + 1, at + 1
        elif part.kind in _AMOUNTS and (part.number or 0) <= _MOST_MONEY:
            after = _trailing(parts[at + 1 :])
            yield Figure(part, part.number or 0, _roles(context, parts[start:at], after), stacks)
            start = at + 1 + len(after)
        elif part.kind not in (*_ROLES, *_IDLE) and (part.kind != "round" or part.number):
            raise Stray(part)


def _trailing(parts: Sequence[Part]) -> Sequence[Part]:
    """The words after a figure that are about it, and not about the next: `1 saved makes 29`, `3 (Ukraine)`."""
    if [part.text for part in parts[:3:2]] == ["(", ")"] and parts[1].kind in ("name", *_KEPT):
        return parts[:3]
    words = list(takewhile(lambda part: part.kind not in _NEXT_FIGURE, parts))
    if first_of(parts[len(words) :]).kind in _AMOUNTS:
        return list(dropwhile(lambda part: not (part.name or part.kind in _KEPT), reversed(words)))[::-1]
    return words


def _roles(context: Context, before: Sequence[Part], after: Sequence[Part]) -> frozenset[str]:
    roles = {_ROLES[part.kind] for part in (*before, *after) if part.kind in _ROLES and not part.name}
    last = first_of(reversed(before))
    labels = [*after, last] if last.kind == "name" else [*after, *(before[-2:-1] if "plus" in roles else ())]
    implied = {
        "cash": not roles and [part.kind for part in before[-2:]] == ["ipc", "colon"],
        "saved": "carried" in roles,
        "each": last.kind in ("at", "in"),
        "aside": any(part.text == "(" for part in before),
        "place": any(context.is_place(part) and not context.is_mover(part) for part in labels),
    }
    return frozenset(roles | {role for role, applies in implied.items() if applies})
