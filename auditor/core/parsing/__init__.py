"""Parses one line at a time with a Lark grammar, so that a bad line costs only itself."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from auditor.core.cache import remembered
from auditor.core.errors import LineError
from auditor.core.parsing.lalr import Parser, Tables
from auditor.core.parsing.trees import Token, Transformer, Tree, token_at
from auditor.core.resources import grammar_text

if TYPE_CHECKING:
    from auditor.core.parsing.grammar import Grammar

__all__ = ["MAX_LINE_LENGTH", "LineParser", "Token", "Transformer", "Tree", "token_at"]

T = TypeVar("T")

MAX_LINE_LENGTH = 10_000


class LineParser(Generic[T]):
    """An LALR parser for grammars/NAME.lark, built on first use.

    `labels` says in a player's words what each regular-expression terminal stands for; a label in single
    quotes is also offered as a spelling, as is every word of `vocabulary`. A transformer may raise LineError.
    """

    def __init__(
        self,
        grammar: str,
        transformer: Transformer,
        labels: Mapping[str, str],
        *,
        vocabulary: Iterable[str] = (),
        start: str = "line",
    ) -> None:
        self._name = grammar
        self._transformer = transformer
        self._labels = labels
        self._vocabulary = tuple(vocabulary)
        self._start = start

    def parse(self, text: str) -> T:
        if len(text) > MAX_LINE_LENGTH:
            raise LineError(f"a line may hold at most {MAX_LINE_LENGTH:,} characters", MAX_LINE_LENGTH + 1)
        if (parsed := self.attempt(text)) is None:
            raise self._grammar.fault_in(text)
        return parsed

    def attempt(self, text: str) -> T | None:
        """Parse without working out why a line fails, which is slow and is wasted on chatter."""
        return cast("T | None", self._parser.parse(text)) if len(text) <= MAX_LINE_LENGTH else None

    @cached_property
    def _parser(self) -> Parser:
        variant = self._start + grammar_text(self._name) + grammar_text("common")
        return Parser(remembered(f"{self._name}-tables", variant, self._tables), self._transformer)

    # Lark is imported only below, since loading it takes as long as checking a turn does.

    def _tables(self) -> Tables:
        from auditor.core.parsing.grammar import tables_of

        return tables_of(self._grammar.lark)

    @cached_property
    def _grammar(self) -> "Grammar":
        from auditor.core.parsing.grammar import Grammar

        return Grammar(self._name, self._start, self._labels, self._vocabulary)
