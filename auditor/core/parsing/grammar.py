"""Has Lark build a grammar's tables, and say what a line that fails should have held."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from lark import Lark, UnexpectedCharacters, UnexpectedInput, UnexpectedToken
from lark.grammar import Rule
from lark.lexer import BasicLexer, PatternStr
from lark.parsers.lalr_analysis import Shift

from auditor.core.cache import cache_file
from auditor.core.errors import LineError, did_you_mean
from auditor.core.parsing.lalr import Reduction, Scanner, Tables
from auditor.core.resources import data_dir, grammar_text
from auditor.core.wording import listed

_MOST_EXPECTED = 8
_WORD = re.compile(r"[^\W\d]+|\d+|\S")


class Grammar:
    def __init__(self, name: str, start: str, labels: Mapping[str, str], vocabulary: Iterable[str]) -> None:
        cache, folder = cache_file(name, start), str(data_dir("grammars"))
        self.lark = Lark(
            grammar_text(name), parser="lalr", start=start, import_paths=[folder], cache=str(cache) if cache else False
        )
        self._labels = {"$END": "the end of the line", **labels}
        self._vocabulary = vocabulary

    def fault_in(self, text: str) -> LineError:
        try:
            self.lark.parse(text)
        except UnexpectedInput as error:
            return self._explain(error, text)
        raise AssertionError("Lark accepts a line that its tables refused")

    def _explain(self, error: UnexpectedInput, text: str) -> LineError:
        # The offending token's type is never shown: after a failure Lark guesses it among all terminals.
        if isinstance(error, UnexpectedToken):
            terminals = error.accepts or error.expected
            start = len(text.rstrip()) if error.token.type == "$END" else error.token.start_pos or 0
        else:
            terminals = error.allowed if isinstance(error, UnexpectedCharacters) else set()
            start = error.pos_in_stream or 0
        ignored = self.lark.lexer_conf.ignore
        expected = sorted({self._label(name) for name in terminals if name not in ignored})
        wanted = listed(expected if len(expected) <= _MOST_EXPECTED else [*expected[:_MOST_EXPECTED], "the like"], "or")
        word = _WORD.search(text, start)
        if word is None:
            return LineError(f"the line ends too soon: expected {wanted}", start + 1)
        spellings = [label.strip("'") for label in expected if label.startswith("'")] + list(self._vocabulary)
        two_words = " ".join(text[start:].split()[:2])
        near = did_you_mean(word[0], spellings) or did_you_mean(two_words, spellings)
        return LineError(f"expected {wanted}, but found '{word[0]}'", word.start() + 1, width=len(word[0]), help=near)

    def _label(self, terminal: str) -> str:
        if terminal in self._labels:
            return self._labels[terminal]
        pattern = self.lark.get_terminal(terminal).pattern
        spelling = pattern.value if isinstance(pattern, PatternStr) else terminal.lower().replace("_", " ")
        return f"'{spelling.strip()}'"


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
