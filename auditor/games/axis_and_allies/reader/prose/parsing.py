"""Groups a line's tagged words into its parts. Each method takes those of the grammar's rule of the same name."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

from auditor.games.axis_and_allies.reader.prose.parts import (
    PARTIES,
    Barred,
    Part,
    Spot,
    Stray,
    WordError,
    first_of,
    spanning,
    spots,
)
from auditor.games.axis_and_allies.reader.prose.tagging import Tagger
from auditor.games.axis_and_allies.reader.resolve.names import Names
from auditor.kit import GRAMMARS, LineParser, Token, Transformer


def parser(names: Names) -> LineParser[list[Part]]:
    return LineParser(GRAMMARS / "axis_and_allies_prose.lark", _ToParts(), tagger=Tagger(names))


def _parts(children: Iterable[Token | Part]) -> list[Part]:
    return [child.value if isinstance(child, Token) else child for child in children]


def _figure(kind: str) -> Callable[[object, list[Token]], Part]:
    def make(_: object, tokens: list[Token]) -> Part:
        parts = _parts(tokens)
        return Part(kind, spanning(parts), next((part.number for part in parts if part.number is not None), 0))

    return make


class _ToParts(Transformer[Token, Any]):
    hits, money, round, dice = map(_figure, ("hits", "money", "round", "dice"))

    def line(self, parts: list[Part]) -> list[Part]:
        if barred := [part for part in parts if part.kind == "barred"]:
            raise Barred(barred[0])
        for first, second in pairwise(parts):  # `2 inf arm` may have lost a count, a comma or a line's end.
            is_bare = second.name is not None and second.name.typed == second.word.typed
            if first.kind == second.kind == "stack" and first.number and is_bare:
                raise Stray(second)
        return [part for spot in spots(parts) for part in _spelt_out(spot)]

    def sign(self, tokens: list[Token]) -> Part:
        return _parts(tokens)[0]

    name = number = sign

    def stack(self, tokens: list[Token]) -> Part:
        parts = _parts(tokens)
        count, *others = [part.number for part in parts if part.kind in ("number", "times")] or [None]
        if others:
            raise WordError(spanning(parts), "has two counts", "write it as in `3 inf`")
        unit = first_of(part for part in parts if part.kind == "unit")
        return Part("stack", spanning(parts), count, unit.name, tuple(t for part in parts for t in part.traits))

    def offshore(self, tokens: list[Token]) -> Part:
        parts = _parts(tokens)
        return Part("name", spanning(parts)).with_name(f"{(parts[1].name or parts[1]).text} sz")

    def site(self, children: list[Token | Part]) -> Part:
        preposition, place = parts = _parts(children)
        return Part(preposition.kind, spanning(parts), name=place.name)

    def faces(self, tokens: list[Token]) -> Part:
        count, face = parts = _parts(tokens)
        return Part("faces", spanning(parts), count.number, traits=(face,))


def _spelt_out(spot: Spot) -> list[Part]:
    """In `Italian garrison: 6 inf`, the list stands for the word before it, which says only whose it is."""
    part, rest = spot.part, spot.rest[spot.after.kind in ("in", "from") and bool(spot.after.name) :]
    is_led_in = first_of(rest).kind in ("colon", "have") or first_of(rest).text == "("
    item = first_of(rest[is_led_in:])
    if part.kind != "stack" or part.name or part.number or item.kind != "stack" or not item.name:
        return [part]
    if part.text.endswith("defenders"):
        return [Part("defender", part.word)]
    return [trait for trait in part.traits if trait.kind in (*PARTIES, "name")]
