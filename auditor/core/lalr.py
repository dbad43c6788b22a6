"""Runs the tables that Lark builds from a grammar, in a third of the time that Lark's own general loop takes.

It gives what Lark would give for a line that parses, and nothing for one that does not: Lark is then asked why.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, cast

from lark import Lark, Token, Transformer
from lark.grammar import Rule
from lark.lexer import BasicLexer
from lark.parsers.lalr_analysis import Shift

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


def tables_of(lark: Lark) -> Tables:
    """Plain data, which loads from the cache far sooner than a whole Lark."""
    conf = lark.parse_interactive("").parser_state.parse_conf
    lexers = lark.parser.lexer.lexers
    scanners = {lexer: _scanner(lexer) for lexer in set(lexers.values())}
    numbers = {rule: ~index for index, rule in enumerate(lark.rules)}
    states = range(len(conf.states))
    return Tables(
        actions=[
            {str(symbol): to if action is Shift else numbers[to] for symbol, (action, to) in conf.states[state].items()}
            for state in states
        ],
        scanners=[scanners[lexers[state]] for state in states],
        reductions=list(map(_reduction, lark.rules)),
        start=conf.start_state,
        end=conf.end_state,
        ignored=frozenset(map(str, lark.lexer_conf.ignore)),
        kept=frozenset(str(symbol.name) for rule in lark.rules for symbol in rule.expansion if _is_kept(symbol, rule)),
    )


def _scanner(lexer: BasicLexer) -> Scanner:
    def pattern(terminals: Iterable[Any]) -> str:
        # The group stands last, since `re` skips an alternative at a glance only if it starts with a letter.
        return "|".join(f"(?:{each.pattern.to_regexp()})(?P<{each.name}>)" for each in terminals) or "(?!)"

    terminals = lexer.scanner.terminals
    retyping: dict[str, Any] = lexer.callback
    return Scanner(pattern(terminals), {str(name): pattern(each.scanner.terminals) for name, each in retyping.items()})


def _is_kept(symbol: Any, rule: Rule) -> bool:
    return rule.options.keep_all_tokens or not (symbol.is_term and symbol.filter_out)


def _reduction(rule: Rule) -> Reduction:
    size, symbols = len(rule.expansion), enumerate(rule.expansion)
    children: list[tuple[int | None, bool]] = []
    for is_absent in rule.options.empty_indices or [False] * size:
        if is_absent:
            children.append((None, False))
            continue
        index, symbol = next(symbols)
        if _is_kept(symbol, rule):
            children.append((index, not symbol.is_term and symbol.name.startswith("_")))
    origin = str(rule.origin.name)
    return Reduction(
        origin,
        size,
        None if children == [(index, False) for index in range(size)] else tuple(children),
        None if origin.startswith("_") else str(rule.alias or rule.options.template_source or origin),
        rule.options.expand1 and not rule.alias,
    )


class Parser:
    def __init__(self, tables: Tables, transformer: "Transformer[Any, Any]") -> None:
        self._tables = tables
        self._patterns: dict[int, re.Pattern[str]] = {}
        self._builders = {name: _builder(transformer, name) for _, _, _, name, _ in tables.reductions if name}
        self._converters = {name: getattr(transformer, name, None) for name in tables.kept if name.isupper()}

    def parse(self, text: str) -> Any:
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
                    token = token_at(kind, found[0], start, start - text.rfind("\n", 0, start))
                break
            while (action := actions[state].get(kind)) is not None and action < 0:
                origin, size, wanted, builder, yields_only_child = reductions[~action]
                cut = len(values) - size
                children = values[cut:] if wanted is None else _picked(values, cut, wanted)
                del values[cut:], states[cut + 1 :]
                if yields_only_child and len(children) == 1:
                    values.append(children[0])
                else:
                    values.append(builders[builder](children) if builder else children)
                state = actions[states[-1]][origin]
                if state == end and kind == _END:
                    return values[-1]
                states.append(state)
            if action is None:
                return None
            convert = converters.get(kind)
            values.append(convert(token) if convert else token)
            states.append(state := action)


def token_at(kind: str, text: str, start: int, column: int | None = None) -> Token:
    """As `Token(kind, text, start, column=column)`, without its two calls that look for outdated arguments."""
    token = str.__new__(Token, text)
    token.type, token.value, token.start_pos, token.column = kind, text, start, column
    token.line = token.end_line = token.end_column = token.end_pos = None
    return token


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


def _builder(transformer: "Transformer[Any, Any]", name: str) -> Builder:
    method: Any = getattr(transformer, name, None)
    if method is None:
        default: Any = transformer.__default__
        return lambda children: default(name, children, None)
    if wrapper := getattr(method, "visit_wrapper", None):  # left by `@v_args`
        return lambda children: wrapper(method, name, children, None)
    return cast("Builder", method)
