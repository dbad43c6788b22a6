"""Checked access to the objects of a stream. Whatever is not of the expected shape raises UnknownForm."""

from array import array
from collections.abc import Iterator
from typing import Any, TypeVar

from auditor.formats.triplea.save import limits
from auditor.formats.triplea.save.classes import EXTRA, JavaObject
from auditor.formats.triplea.save.limits import Damaged, TooLarge, UnknownForm

T = TypeVar("T")

_BOXES = {"Integer", "Boolean", "Long", "Short", "Double", "Float"}
# Collections$Unmodifiable*, $Synchronized* and Arrays$ArrayList keep another collection in one of these fields.
_WRAPPED = ("c", "m", "a")
# Collections$Singleton* keep their one member, or key and value, in fields; Guava's immutables keep arrays.
_SINGLE = (("element",), ("k", "v"))
_COMMON = {"ArrayList", "HashMap", "HashSet"}
_MAX_WRAPPING = 8


def class_of(value: object) -> str:
    return value.java_class.name if type(value) is JavaObject else ""


def has(holder: object, name: str) -> bool:
    return isinstance(holder, JavaObject) and name in holder.java_class.slots


def get(holder: object, name: str, older: str | None = None, oldest: str | None = None) -> Any:
    """The first of these fields that the object has: engines have named the same field in several ways."""
    if type(holder) is JavaObject:
        slots = holder.java_class.slots
        if name in slots:
            return holder.values[slots[name]]
        if (other := older if older in slots else oldest) in slots:
            return holder.values[slots[other]]
    raise UnknownForm(f"{class_of(holder)[:60] or 'an object'} has no {name}")


def optional(holder: object, name: str, older: str | None = None) -> Any:
    """A field that no check misses; None if it is absent."""
    return get(holder, name, older) if has(holder, name) or (older and has(holder, older)) else None


def expect(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise UnknownForm(f"it has something else where a game has {_KINDS.get(kind, 'an object')}")
    return value


_KINDS: dict[type, str] = {str: "text", int: "a number", array: "numbers"}


def unboxed(value: Any) -> Any:
    return get(value, "value") if class_of(value) in _BOXES else value


def number(holder: object, name: str) -> int:
    found = get(holder, name)
    return found if type(found) is int else expect(unboxed(found), int)


def text(holder: object, name: str, older: str | None = None, oldest: str | None = None) -> str:
    found = get(holder, name, older, oldest)
    if type(found) is str and len(found) <= limits.NAME_LENGTH:
        return found
    expect(found, str)
    raise TooLarge(limits.NAME_LENGTH, "characters in one name")


def name_of(named: object) -> str:
    return text(named, "name")


def is_collection(value: object) -> bool:
    return isinstance(value, JavaObject) and value.java_class.full_name.startswith(("java.util.", "com.google.common."))


def _unwrapped(collection: object) -> object:
    for _ in range(_MAX_WRAPPING):
        if type(collection) is not JavaObject or collection.java_class.slots.keys().isdisjoint(_WRAPPED):
            return collection
        collection = get(collection, *_WRAPPED)
    raise Damaged("a list contains itself")


class Walker:
    """Opens collections, and keeps count of the work that this makes."""

    def __init__(self) -> None:
        self._visits_left = limits.VISITS

    def charge(self, visits: int) -> None:
        self._visits_left -= visits
        if self._visits_left < 0:
            raise TooLarge(limits.VISITS, "references to follow")

    def members(self, collection: object) -> list[Any]:
        """Of a list, set or array; of a map, keys and values in turn. Null has none."""
        if type(collection) is JavaObject and (kind := collection.java_class).name in _COMMON and EXTRA in kind.slots:
            found = collection.values[kind.slots[EXTRA]]
            # These write their size as one data block, and then their members.
            if type(found) is list and found and type(found[0]) is bytes and len(found) < self._visits_left:
                self._visits_left -= len(found) + 1
                return found[1:]
        found = self._contents(_unwrapped(collection))
        self.charge(len(found) + 1)
        return [member for member in found if type(member) is not bytes]

    def pairs(self, mapping: object) -> list[tuple[Any, Any]]:
        if not (flat := self.members(mapping)):
            return []
        if len(flat) % 2:
            raise UnknownForm("it has a list where a game has a table")
        return list(zip(flat[::2], flat[1::2], strict=True))

    def values(self, mapping: object) -> list[Any]:
        return [value for _, value in self.pairs(mapping)]

    def amounts(self, integer_map: object) -> list[tuple[Any, int]]:
        """The pairs of TripleA's IntegerMap, or of any map to numbers."""
        mapping = get(integer_map, "mapValues") if has(integer_map, "mapValues") else integer_map
        return [(key, expect(unboxed(amount), int)) for key, amount in self.pairs(mapping)]

    def groups(self, multimap: object) -> Iterator[tuple[Any, Any]]:
        """The pairs of a Guava multimap, which is written as a key, a count in a data block, and so many values."""
        written = expect(get(multimap, EXTRA), list)
        self.charge(len(written))
        key = None
        for item, following in zip(written, [*written[1:], None], strict=False):
            if isinstance(following, bytes):
                key = item
            elif not isinstance(item, bytes):
                yield key, item

    def _contents(self, collection: Any) -> list[Any]:
        if collection is None:
            return []
        if isinstance(collection, list):
            return collection
        if not is_collection(collection):
            raise UnknownForm(f"it has {class_of(collection)[:60] or 'something else'} where a game has a list")
        if has(collection, EXTRA):
            return expect(get(collection, EXTRA), list)
        if has(collection, "elements"):
            return expect(get(collection, "elements"), list)
        if has(collection, "keys"):
            keys, values = expect(get(collection, "keys"), list), expect(get(collection, "values"), list)
            return [item for pair in zip(keys, values, strict=False) for item in pair]
        for names in _SINGLE:
            if has(collection, names[0]):
                return [get(collection, name) for name in names]
        if "Empty" in class_of(collection):
            return []
        raise UnknownForm(f"it holds an unknown kind of list, {class_of(collection)[:60]}")
