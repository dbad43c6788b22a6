"""Settings: the numbers, lists and readings on which groups differ."""

import json
import tomllib
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar, cast

from auditor.core.errors import did_you_mean
from auditor.core.wording import listed

T = TypeVar("T")

_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Setting(Generic[T]):
    """A setting of one rule. Its type is its default's: bool, int, str, a tuple of str or int, or a dict.

    With a default of None, `kind` gives the type. `parse` may check or convert a value further, and raises
    ValueError with a sentence for the player.
    """

    def __init__(
        self,
        name: str,
        default: T,
        help: str,
        *,
        choices: tuple[str, ...] = (),
        kind: type | None = None,
        parse: Callable[[Any], T] | None = None,
    ) -> None:
        self.name = name
        self.default = default
        self.help = help
        self.choices = choices
        self.kind: type = kind or type(default)
        self.key = name
        self._parse = parse

    def read(self, value: object) -> T:
        """Check a value from a pack, from Python, or as text from the command line."""
        value = _READERS[self.kind](value)
        if self.choices:
            value = tuple(map(self._choose, value)) if isinstance(value, tuple) else self._choose(value)
        return self._parse(value) if self._parse else cast("T", value)

    def _choose(self, value: object) -> str:
        for choice in self.choices:
            if setting_key(choice) == setting_key(str(value)):
                return choice
        near = did_you_mean(str(value), self.choices)
        raise ValueError(f"'{value}' is not one of {listed(self.choices, 'or')}" + (f"; {near}" if near else ""))


def setting_key(name: str) -> str:
    """Letter case means nothing in a setting's name or choice, and `_`, `-` and a space are the same."""
    return "-".join(name.casefold().replace("_", " ").split())


def shown(value: object) -> str:
    """A setting's value as it is written in a pack."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{shown(key)} = {shown(item)}" for key, item in value.items()) + "}"
    if type(value) in (tuple, list, frozenset):
        items = cast("Iterable[object]", sorted(value) if isinstance(value, frozenset) else value)
        return f"[{', '.join(map(shown, items))}]"
    if value is None:
        return "not set"
    return json.dumps(value if isinstance(value, int) else str(value), ensure_ascii=False)


def _switch(value: object) -> bool:
    if str(value).strip().casefold() not in _SWITCH:
        raise ValueError(f"'{value}' is neither true nor false")
    return _SWITCH[str(value).strip().casefold()]


def _number(value: object) -> int:
    text = str(value).strip()
    if not (text.isascii() and text.isdecimal() and len(text) <= 9):
        raise ValueError(f"'{value}' is not a whole number of zero or more")
    return int(text)


def _text(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        raise ValueError("one value is needed here, not a list or a table")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _items(value: object) -> tuple[Any, ...]:
    if isinstance(value, str):
        value = _toml(value) if value.startswith("[") else [item.strip() for item in value.split(",") if item.strip()]
    if not isinstance(value, list | tuple) or not all(isinstance(item, str | int) for item in value):
        raise ValueError('a list is needed here, such as ["one", "two"]')
    return tuple(value)


def _table(value: object) -> dict[str, Any]:
    value = _toml(value) if isinstance(value, str) else value
    if not isinstance(value, dict):
        raise ValueError('a table is needed here, such as {name = "value"}')
    return value


def _toml(text: str) -> object:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        raise ValueError(f"'{text}' is not written as in a pack file, where text goes in quotes") from None


_READERS: dict[type, Callable[[object], object]] = {
    bool: _switch,
    int: _number,
    str: _text,
    tuple: _items,
    dict: _table,
}
