"""VASSAL's way of joining strings: a backslash before a separator makes it literal, and a token may be quoted."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from auditor.core.errors import UnreadableFile
from auditor.core.sources import decode

MAX_COMMANDS = 3_000_000
MAX_COMMAND_BYTES = 16 * 2**20
_ENCODINGS = ("utf_8", "cp1252", "latin_1")  # early versions wrote the machine's own


def split(text: str, separator: str, most: int = 0) -> list[str]:
    """The tokens of one level. With `most`, whatever follows that many separators is a last token."""
    if "\\" not in text and "'" not in text:
        return text.split(separator, most or -1)
    tokens = (token.replace("\\" + separator, separator) for token in _unescaped(separator).split(text, most))
    return [token[1:-1] if len(token) > 1 and token[0] == token[-1] == "'" else token for token in tokens]


@cache
def _unescaped(separator: str) -> re.Pattern[str]:
    return re.compile(rf"{separator}(?<!\\{separator})")


def commands(chunks: Iterable[bytes]) -> Iterator[tuple[int, str]]:
    """Each command of the tree, with the depth of the separator before it: 0 starts a new step.

    Every level of nesting adds one backslash to the ESCs within it, so counting those flattens the tree in one
    pass, however deep it is and without ever holding a whole level.
    """
    depth = 0
    quoted: list[int] = []  # the depths of the tokens whose closing quote is still to come
    for raw in _fragments(chunks):
        body = raw.rstrip("\\")
        following = len(raw) - len(body)
        if body.startswith("'"):
            opened = min(len(body) - len(body.lstrip("'")), 2)  # a token, and the first token within it
            quoted += range(depth, depth + opened)
            body = body[opened:]
        closed = 0
        while quoted and quoted[-1] >= following:
            closed += 1
            quoted.pop()
        if closed:
            body = body[: max(len(body) - closed, len(body.rstrip("'")))]
        yield depth, body
        depth = following


def _fragments(chunks: Iterable[bytes]) -> Iterator[str]:
    pending = bytearray()
    count = 0
    for chunk in chunks:
        whole, separator, rest = chunk.rpartition(b"\x1b")
        count += chunk.count(b"\x1b")
        if count > MAX_COMMANDS:
            raise UnreadableFile(f"the file holds more than the limit of {MAX_COMMANDS:,} commands")
        if separator:
            yield from decode(bytes(pending) + whole, _ENCODINGS).split("\x1b")
            pending.clear()
        pending += rest
        if len(pending) > MAX_COMMAND_BYTES:
            raise UnreadableFile(f"one command in the file is larger than the limit of {MAX_COMMAND_BYTES >> 20} MB")
    yield decode(bytes(pending), _ENCODINGS)
