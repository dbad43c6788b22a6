"""Parses one line at a time with Lark, so that a bad line costs only itself, and says what that line lacks."""

import os
import re
import sys
import zlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar, cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedInput, UnexpectedToken
from lark.lark import PostLex
from lark.lexer import PatternStr

from auditor.core.errors import BadGame, LineError, did_you_mean
from auditor.core.resources import GRAMMARS
from auditor.core.wording import listed

T = TypeVar("T")

MAX_LINE_LENGTH = 10_000
_MOST_EXPECTED = 8
_WORD = re.compile(r"[^\W\d]+|\d+|\S")


class LineParser(Generic[T]):
    """An LALR parser for a .lark file, built on first use.

    `labels` says in a player's words what each regular-expression terminal stands for; a label in single
    quotes is also offered as a spelling, as is every word of `vocabulary`. A transformer may raise LineError.
    """

    def __init__(
        self,
        grammar: Path,
        transformer: Transformer[Token, Any] | None = None,
        labels: Mapping[str, str] | None = None,
        *,
        vocabulary: Iterable[str] = (),
        start: str = "line",
        lexer: Literal["contextual", "basic"] = "contextual",  # the latter starts sooner, where any word may come next
        tagger: PostLex | None = None,  # classes the words, for a grammar whose names depend on a board
    ) -> None:
        self._grammar = grammar
        self._transformer = transformer
        self._labels = {**dict.fromkeys(("$END", "<END-OF-FILE>"), "the end of the line"), **(labels or {})}
        self.vocabulary = tuple(vocabulary)
        self._start = start
        self._lexer = lexer
        self._tagger = tagger

    def parse(self, text: str) -> T:
        if len(text) > MAX_LINE_LENGTH:
            raise LineError(f"a line may hold at most {MAX_LINE_LENGTH:,} characters", MAX_LINE_LENGTH + 1)
        try:
            return cast("T", self._lark.parse(text))
        except UnexpectedInput as error:
            raise self._explain(error, text) from None

    def attempt(self, text: str) -> T | None:
        """Parse without working out why a line fails, which is slow and is wasted on chatter."""
        try:
            return cast("T", self._lark.parse(text)) if len(text) <= MAX_LINE_LENGTH else None
        except UnexpectedInput:
            return None

    @cached_property
    def _lark(self) -> Lark:
        with BadGame.on_crash(f"the grammar {self._grammar.name}"):
            return Lark(
                self._grammar.read_text(encoding="utf-8"),
                parser="lalr",
                lexer=self._lexer,
                start=self._start,
                transformer=self._transformer,
                postlex=self._tagger,
                import_paths=[str(self._grammar.parent), str(GRAMMARS)],
                cache=_cache_file(self._grammar, self._start) or False,
            )

    def _explain(self, error: UnexpectedInput, text: str) -> LineError:
        # The offending token's type is never shown: after a failure Lark guesses it among all terminals.
        if isinstance(error, UnexpectedToken):
            terminals = error.accepts or error.expected
            start = len(text.rstrip()) if error.token.type == "$END" else error.token.start_pos or 0
        else:
            terminals = error.allowed if isinstance(error, UnexpectedCharacters) else set()
            start = error.pos_in_stream or 0
        expected = sorted({self._label(name) for name in terminals if name not in self._lark.lexer_conf.ignore})
        wanted = listed(expected if len(expected) <= _MOST_EXPECTED else [*expected[:_MOST_EXPECTED], "the like"], "or")
        word = _WORD.search(text, start)
        if word is None:
            return LineError(f"the line ends too soon: expected {wanted}", start + 1)
        spellings = [label.strip("'") for label in expected if label.startswith("'")] + list(self.vocabulary)
        two_words = " ".join(text[start:].split()[:2])
        if word[0].casefold() in map(str.casefold, spellings):  # it is spelt well, and only out of place
            spellings = []
        spellings = [spelling for spelling in spellings if spelling.casefold() != two_words.casefold()]
        near = did_you_mean(word[0], spellings) or did_you_mean(two_words, spellings)
        return LineError(f"expected {wanted}, but found '{word[0]}'", word.start() + 1, width=len(word[0]), help=near)

    def _label(self, terminal: str) -> str:
        if terminal in self._labels:
            return self._labels[terminal]
        pattern = self._lark.get_terminal(terminal).pattern
        spelling = pattern.value if isinstance(pattern, PatternStr) else terminal.lower().replace("_", " ")
        return f"'{spelling.strip()}'"


def offset_of(token: Token) -> int:
    return token.start_pos or 0


def column_of(token: Token) -> int:
    return offset_of(token) + 1


def token_at(kind: str, text: str, offset: int) -> Token:
    return Token(kind, text, offset)


def _cache_file(grammar: Path, start: str) -> str | None:
    """Lark unpickles its cache, so that may lie only in a folder that no other user can write to."""
    try:
        home = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
        folder = (Path(home) if home and Path(home).is_absolute() else Path.home() / ".cache") / "pbem-auditor"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    is_private = sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
    if not (is_private and os.access(folder, os.W_OK)):
        return None
    installation = zlib.crc32(ascii((str(grammar), sys.version)).encode())
    return str(folder / f"{grammar.stem}-{start}-{installation:08x}.lark-cache")
