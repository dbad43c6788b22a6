"""`@model`: a frozen, slotted dataclass whose fields pydantic validates.

It does what `pydantic.dataclasses.dataclass` does, but builds a class's schema only for its first instance, and
caches it: a game has some fifty event types, one turn uses a dozen, and building all would take longer than the audit.
"""

from dataclasses import FrozenInstanceError, dataclass, fields
from functools import cache
from typing import Any, NoReturn, TypeVar, dataclass_transform

import pydantic_core

from auditor.core.cache import remembered

T = TypeVar("T")


@dataclass_transform(frozen_default=True, kw_only_default=True, eq_default=False)
def model(cls: type[T]) -> type[T]:
    """Instances compare and hash by identity, so that two alike events stay two."""
    cls.__doc__ = cls.__doc__ or cls.__name__
    for name, member in _MEMBERS.items():
        setattr(cls, name, member)
    return dataclass(init=False, repr=False, eq=False, match_args=False, kw_only=True, slots=True)(cls)


@cache
def _validator(cls: type) -> pydantic_core.SchemaValidator:
    def schema() -> Any:
        from pydantic import TypeAdapter

        return _for_validation(TypeAdapter(cls).core_schema)

    return pydantic_core.SchemaValidator(remembered(cls.__name__, cls.__module__ + pydantic_core.__version__, schema))


def _for_validation(schema: Any) -> Any:
    """Drop what serves only JSON schemas and serializing, which holds closures that cannot be cached."""
    if type(schema) is dict:
        return {key: _for_validation(part) for key, part in schema.items() if key not in ("metadata", "serialization")}
    return [_for_validation(part) for part in schema] if type(schema) is list else schema


def _init(self: Any, **values: Any) -> None:
    _validator(self.__class__).validate_python(pydantic_core.ArgsKwargs((), values), self_instance=self)


def changed(instance: T, **values: Any) -> T:
    """As `dataclasses.replace`, without looking up the fields each time."""
    return type(instance)(**_values(instance) | values)


@cache
def _field_names(cls: Any) -> list[str]:
    return [field.name for field in fields(cls)]


def _refuse(self: object, name: str, value: object = None) -> NoReturn:
    raise FrozenInstanceError(f"cannot change field {name!r}")


def _values(self: Any) -> dict[str, Any]:
    return {name: getattr(self, name) for name in _field_names(self.__class__)}


def _restore(self: object, values: dict[str, Any]) -> None:
    _init(self, **values)


def _repr(self: object) -> str:
    given = (f"{name}={value!r}" for name, value in _values(self).items() if value is not None)
    return f"{type(self).__name__}({', '.join(given)})"


_MEMBERS = {
    "__pydantic_config__": {"extra": "forbid"},
    "__init__": _init,
    "__setattr__": _refuse,
    "__delattr__": _refuse,
    "__getstate__": _values,
    "__setstate__": _restore,
    "__repr__": _repr,
}
