"""Java's classes and objects as plain data, and the order in which a class writes its objects."""

import struct
from dataclasses import dataclass, field
from typing import Any

from auditor.formats.triplea.save import limits
from auditor.formats.triplea.save.limits import Damaged, TooLarge

WRITES_EXTRA, EXTERNALIZABLE, IN_BLOCKS = 0x01, 0x04, 0x08
PRIMITIVES = {"B": "b", "C": "H", "D": "d", "F": "f", "I": "i", "J": "q", "S": "h", "Z": "?"}
# Declares a field that its writeObject never writes.
WRITES_NO_FIELDS = "games.strategy.engine.data.DelegateList"

# An object is read in runs: some primitives, then so many nested values or all up to an end marker, then the next run.
Run = tuple[struct.Struct | None, int, "Run | None"]
UNTIL_END = -1
# The name under which an object keeps what its own writeObject or writeExternal wrote, such as a list's members.
EXTRA = "<extra>"
_FEWEST_FLAT_FIELDS = 4  # smaller objects mostly wrap a new one, so trying them as flat costs more than it saves


@dataclass(slots=True)
class Flat:
    """Reads in one go an object that only refers to earlier ones, as most of the changes in a history do.

    Two that are written alike share one JavaObject.
    """

    handles: struct.Struct
    known: "dict[bytes, JavaObject]" = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class JavaClass:
    full_name: str
    name: str
    lineage: tuple[str, ...] = ()
    slots: dict[str, int] = field(default_factory=dict)
    width: int = 0
    runs: tuple[tuple[struct.Struct | None, int], ...] | None = None
    first_run: Run | None = None
    flat: Flat | None = None


class JavaObject:
    """`values[java_class.slots[name]]` is a field. Objects are equal only to themselves, as their graph has cycles."""

    __slots__ = ("java_class", "values")
    java_class: JavaClass
    values: list[Any]


def lay_out(java_class: JavaClass, flags: int, fields: list[tuple[str, str]], parent: JavaClass) -> None:
    """Works out once how objects of a class are read, and where each field lands."""
    runs, slots, width = list(parent.runs or ()), dict(parent.slots), parent.width
    if flags & EXTERNALIZABLE:
        if not flags & IN_BLOCKS:
            raise Damaged("it holds an object in a form that Java stopped writing in 1998")
        runs, slots, width, fields = [], {}, 0, []
    if java_class.full_name == WRITES_NO_FIELDS:
        fields = []
    codes = "".join(PRIMITIVES[code] for code, _ in fields if code in PRIMITIVES)
    if any(code not in PRIMITIVES for code, _ in fields[: len(codes)]):
        raise Damaged("a class lists its fields in an impossible order")
    if fields:
        runs.append((struct.Struct(f">{codes}") if codes else None, len(fields) - len(codes)))
    names = [name.removeprefix("m_") for _, name in fields]
    if flags & (WRITES_EXTRA | EXTERNALIZABLE):
        primitives = runs.pop()[0] if runs and not runs[-1][1] else None
        runs.append((primitives, UNTIL_END))
        names.append(EXTRA)
    for slot, name in enumerate(names, width):
        # A collection's members are written by the first of its ancestors that writes anything of its own.
        if name != EXTRA or name not in slots:
            slots[name] = slot
    java_class.lineage = (java_class.name, *parent.lineage)
    java_class.slots, java_class.width, java_class.runs = slots, width + len(names), tuple(runs)
    _plan_reading(java_class, runs)
    if java_class.width > limits.FIELDS:
        raise TooLarge(limits.FIELDS, "fields in one class")
    if len(java_class.lineage) > limits.ANCESTORS:
        raise TooLarge(limits.ANCESTORS, "ancestors of one class")


def _plan_reading(java_class: JavaClass, runs: list[tuple[struct.Struct | None, int]]) -> None:
    for run in reversed(runs):
        java_class.first_run = (*run, java_class.first_run)
    if runs == [(None, java_class.width)] and java_class.width >= _FEWEST_FLAT_FIELDS:
        java_class.flat = Flat(struct.Struct(">" + "xI" * java_class.width))
