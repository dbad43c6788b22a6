"""Finds the line of a key in a TOML file, which tomllib does not keep."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

KeyPath = tuple[str | int, ...]

_KEY = r"""(?:"[^"]*"|'[^']*'|[\w. \t-])+"""
_HEADER = re.compile(rf"\s*\[(?P<array>\[)?(?P<key>{_KEY})\]\]?\s*(?:#.*)?")
_ASSIGNMENT = re.compile(rf"(?P<key>{_KEY})=")


def line_of(text: str, path: KeyPath) -> int | None:
    """The line that sets this key or, inside an inline table, the nearest key that holds it."""
    best, depth = None, 0
    for number, found in _keys(text):
        shared = min(len(found), len(path))
        if found[:shared] == path[:shared] and shared > depth:
            best, depth = number, shared
    return best


def _keys(text: str) -> Iterator[tuple[int, KeyPath]]:
    table: KeyPath = ()
    arrays: Counter[KeyPath] = Counter()
    in_long_string = False
    for number, line in enumerate(text.split("\n"), 1):
        if in_long_string:
            pass
        elif header := _HEADER.fullmatch(line):
            table = _split(header["key"])
            if header["array"]:
                arrays[table] += 1
                table = (*table, arrays[table] - 1)
            yield number, table
        elif assignment := _ASSIGNMENT.match(line):
            yield number, (*table, *_split(assignment["key"]))
        if (line.count('"""') + line.count("'''")) % 2:
            in_long_string = not in_long_string


def _split(dotted: str) -> KeyPath:
    try:
        nested: object = tomllib.loads(f"{dotted} = 0")
    except tomllib.TOMLDecodeError:
        return (dotted,)
    path = []
    while isinstance(nested, dict):
        ((key, nested),) = nested.items()
        path.append(key)
    return tuple(path)
