"""Parses one line at a time with a Lark grammar, so that a bad line costs only itself."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

import lark
from lark import Lark, Transformer, UnexpectedCharacters, UnexpectedInput, UnexpectedToken
from lark.lexer import PatternStr

from auditor.core import lalr
from auditor.core.cache import cache_file, remembered
from auditor.core.errors import LineError, did_you_mean
from auditor.core.resources import data_dir
from auditor.core.wording import listed

T = TypeVar("T")

MAX_LINE_LENGTH = 10_000
_MOST_EXPECTED = 8
_WORD = re.compile(r"[^\W\d]+|\d+|\S")


class LineParser(Generic[T]):
    """An LALR parser for grammars/NAME.lark, built on first use.

    `labels` says in a player's words what each regular-expression terminal stands for; a label in single
    quotes is also offered as a spelling, as is every word of `vocabulary`. A transformer may raise LineError.
    """

    def __init__(
        self,
        grammar: str,
        transformer: "Transformer[Any, Any]",
        labels: Mapping[str, str],
        *,
        vocabulary: Iterable[str] = (),
        start: str = "line",
    ) -> None:
        self._grammar = grammar
        self._transformer = transformer
        self._labels = {"$END": "the end of the line", **labels}
        self._vocabulary = tuple(vocabulary)
        self._start = start

    def parse(self, text: str) -> T:
        if len(text) > MAX_LINE_LENGTH:
            raise LineError(f"a line may hold at most {MAX_LINE_LENGTH:,} characters", MAX_LINE_LENGTH + 1)
        if (parsed := self.attempt(text)) is not None:
            return parsed
        try:
            return cast("T", self._lark.parse(text))
        except UnexpectedInput as error:
            raise self._explain(error, text) from None

    def attempt(self, text: str) -> T | None:
        """Parse without working out why a line fails, which is slow and is wasted on chatter."""
        return cast("T | None", self._quick.parse(text)) if len(text) <= MAX_LINE_LENGTH else None

    @cached_property
    def _quick(self) -> lalr.Parser:
        variant = self._start + lark.__version__ + _source(self._grammar) + _source("common")
        tables = remembered(f"{self._grammar}-tables", variant, lambda: lalr.tables_of(self._lark))
        return lalr.Parser(tables, self._transformer)

    @cached_property
    def _lark(self) -> Lark:
        cache = cache_file(self._grammar, self._start)
        return Lark(
            _source(self._grammar),
            parser="lalr",
            start=self._start,
            transformer=self._transformer,
            import_paths=[str(data_dir("grammars"))],
            cache=str(cache) if cache else False,
        )

    def _explain(self, error: UnexpectedInput, text: str) -> LineError:
        # The offending token's type is never shown: after a failure Lark guesses it among all terminals.
        if isinstance(error, UnexpectedToken):
            terminals = error.accepts or error.expected
            start = len(text.rstrip()) if error.token.type == "$END" else error.token.start_pos or 0
        else:
            terminals = error.allowed if isinstance(error, UnexpectedCharacters) else set()
            start = error.pos_in_stream or 0
        ignored = self._lark.lexer_conf.ignore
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
        pattern = self._lark.get_terminal(terminal).pattern
        spelling = pattern.value if isinstance(pattern, PatternStr) else terminal.lower().replace("_", " ")
        return f"'{spelling.strip()}'"


def _source(grammar: str) -> str:
    return (data_dir("grammars") / f"{grammar}.lark").read_text(encoding="utf-8")
