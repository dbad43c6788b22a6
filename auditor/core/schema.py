"""The shapes of what a group writes: a setting's value, and a pack's heading and waivers.

Import this only where such input is at hand, since pydantic takes as long to load as a turn takes to audit.
"""

import tomllib
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError, model_validator

MAX_RULES = 500


def _as_text(value: object) -> object:
    """TOML reads an unquoted number, date or `true` as such."""
    if isinstance(value, dict | list | tuple):
        return value
    return str(value).lower() if isinstance(value, bool) else str(value)


def _from_command_line(value: object) -> object:
    """A list or a table is written there as in a pack."""
    if not isinstance(value, str):
        return value
    try:
        return tomllib.loads(f"value = {value}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        raise ValueError(f"'{value}' is not written as in a pack file, where text goes in quotes") from None


def _as_list(value: object) -> object:
    if isinstance(value, str) and not value.startswith("["):
        return [item.strip() for item in value.split(",") if item.strip()]
    return _from_command_line(value)


_Trimmed = BeforeValidator(lambda value: str(value).strip())
Text = Annotated[str, BeforeValidator(_as_text)]
Number = Annotated[int, Field(ge=0, lt=10**9), _Trimmed]

_SHAPES: dict[type, Any] = {
    bool: Annotated[bool, _Trimmed],
    int: Number,
    str: Text,
    tuple: Annotated[tuple[str | int, ...], BeforeValidator(_as_list)],
    dict: Annotated[dict[Any, Any], BeforeValidator(_from_command_line)],
}
_ADAPTERS = {kind: TypeAdapter[Any](shape, config={"defer_build": True}) for kind, shape in _SHAPES.items()}
_COMPLAINTS = {  # by the start of pydantic's name for the error
    "bool": "'{input}' is neither true nor false",
    "int": "'{input}' is not a whole number of zero or more",
    "greater": "'{input}' is not a whole number of zero or more",
    "less": "'{input}' is not a whole number of zero or more, below {lt:,}",
    "string": "one value is needed here, not a list or a table",
    "tuple": 'a list is needed here, such as ["one", "two"]',
    "dict": 'this must be a table, such as {{name = "value"}}',
    "literal": "'{input}' is not {expected}",
    "too": "a pack may name at most {max_length} rules",
    "value": "{error}",
}


class Heading(BaseModel, defer_build=True):
    """Of a pack's other sections, the keys are names of rules and settings, and are checked as they are applied."""

    name: Text = ""
    credit: Text = ""
    game: Text | None = None
    rules: Annotated[dict[str, Any], Field(max_length=MAX_RULES)] = {}


class WaiverTable(BaseModel, defer_build=True):
    reason: Text = ""
    judge: Text = ""
    rule: Text | None = None
    void: Annotated[Literal["rolls"], BeforeValidator(lambda value: str(value).strip().lower())] | None = None
    branch: Text | None = None
    player: Text | None = None
    territory: Text | None = None
    file: Text | None = None
    round: Number | None = None
    turn: Number | None = None
    line: Number | None = None
    event: Number | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not self.reason.strip():
            raise ValueError('a waiver needs its reason; add reason = "..."')
        if len(self.model_fields_set & {"rule", "void", "branch"}) != 1:
            raise ValueError("a waiver needs exactly one of rule, void or branch")
        return self


def checked(kind: type, value: object) -> Any:
    """A setting's value as one of this kind. Raises ValueError with a sentence for the player."""
    try:
        return _ADAPTERS[kind].validate_python(value)
    except ValidationError as error:
        raise ValueError(complaint(error)) from None


def complaint(error: ValidationError) -> str:
    first = error.errors()[0]
    sentence = _COMPLAINTS.get(first["type"].partition("_")[0])
    return sentence.format(input=first["input"], **first.get("ctx", {})) if sentence else first["msg"]
