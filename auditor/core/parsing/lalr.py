"""Runs the tables that Lark builds from a grammar, in half the time that Lark's own general loop takes.

It accepts just the lines that Lark would, and does not say why another fails: Lark is asked that.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from auditor.core.parsing.trees import Transformer, Tree, token_at

_END = "$END"

Builder = Callable[[list[Any]], Any]


class Scanner(NamedTuple):
    """The terminals that may come next, as a pattern with a named group for each."""

    pattern: str
    keywords: dict[str, str]
    """For a terminal that also matches keywords, a pattern that tells them apart."""


class Reduction(NamedTuple):
    origin: str
    size: int
    children: tuple[tuple[int | None, bool], ...] | None
    """Where each child stands (None for an absent `[part]`), and whether it is a list to splice in. None keeps all."""
    builder: str | None
    """The transformer's method. A rule such as `_parts` has none, and gives its children to its parent."""
    yields_only_child: bool


class Tables(NamedTuple):
    actions: list[dict[str, int]]
    """For each state and symbol, the state to shift to, or the complement (`~`) of a reduction's index."""
    scanners: list[Scanner]
    reductions: list[Reduction]
    start: int
    end: int
    ignored: frozenset[str]
    kept: frozenset[str]
    """The terminals that some rule hands on."""


class Parser:
    def __init__(self, tables: Tables, transformer: Transformer) -> None:
        self._tables = tables
        self._patterns: dict[int, re.Pattern[str]] = {}
        self._builders = {name: _builder(transformer, name) for _, _, _, name, _ in tables.reductions if name}
        self._converters = {name: getattr(transformer, name, None) for name in tables.kept if name.isupper()}

    def parse(self, text: str) -> Any:  # noqa: C901
        """What the transformer makes of the text, or None if the grammar does not allow it."""
        # One loop over local variables: a long log spends more time here than anywhere else.
        actions, scanners, reductions, state, end, ignored, kept = self._tables
        patterns, builders, converters = self._patterns, self._builders, self._converters
        states, at, length = [state], 0, len(text)
        values: list[Any] = []
        while True:
            kind, token = _END, None
            while at < length:
                if state not in patterns:
                    patterns[state] = re.compile(scanners[state].pattern)
                found: Any = patterns[state].match(text, at)
                if found is None:
                    return None
                start, at, kind = at, found.end(), found.lastgroup
                if kind in ignored:
                    kind = _END
                    continue
                keywords = scanners[state].keywords
                if kind in keywords and (keyword := re.fullmatch(keywords[kind], found[0])):
                    kind = keyword.lastgroup or kind
                if kind in kept:
                    token = token_at(kind, found[0], start)
                break
            while (action := actions[state].get(kind)) is not None and action < 0:
                origin, size, wanted, builder, yields_only_child = reductions[~action]
                if size == 1 and wanted is None:  # as most are
                    del states[-1]
                    if not yields_only_child:
                        values[-1] = builders[builder](values[-1:]) if builder else values[-1:]
                else:
                    cut = len(values) - size
                    children = values[cut:] if wanted is None else _picked(values, cut, wanted)
                    del values[cut:], states[cut + 1 :]
                    is_passed_on = yields_only_child and len(children) == 1
                    values.append(children[0] if is_passed_on else builders[builder](children) if builder else children)
                state = actions[states[-1]][origin]
                if state == end and kind == _END:
                    return values[-1]
                states.append(state)
            if action is None:
                return None
            convert = converters.get(kind)
            values.append(convert(token) if convert else token)
            states.append(state := action)


def _picked(values: list[Any], cut: int, wanted: Iterable[tuple[int | None, bool]]) -> list[Any]:
    children: list[Any] = []
    for index, is_spliced in wanted:
        child: Any = None if index is None else values[cut + index]
        if not is_spliced:
            children.append(child)
        elif children:
            children += child
        else:
            children = child  # a repetition grows one list, and is not copied at every step
    return children


def _builder(transformer: Transformer, name: str) -> Builder:
    method: Callable[..., Any] | None = getattr(transformer, name, None)
    if method is None:
        return partial(Tree, name)
    return (lambda children: method(*children)) if transformer.spreads_children else method
