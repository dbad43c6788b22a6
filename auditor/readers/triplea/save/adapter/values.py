"""The small things in a save: versions, units, dice, and the values of options."""

import re
import struct
from array import array
from functools import lru_cache
from typing import Any

from auditor.games.axis_and_allies.position import NEUTRAL
from auditor.readers.triplea.save.classes import EXTRA, JavaObject
from auditor.readers.triplea.save.graph import (
    Walker,
    class_of,
    expect,
    fields,
    get,
    has,
    is_a,
    is_collection,
    name_of,
    number,
    text,
    unboxed,
)
from auditor.readers.triplea.save.limits import Damaged
from auditor.readers.triplea.save.model import Dice, Engine, Fact, Snapshot, Topic, Unit

_MAX_NESTING = 8
# Settings for mail, forums, the dice server and the engine's own bookkeeping, none of which is a rule of the game.
_PRIVATE = re.compile(
    r"^(games\.strategy\.|org\.triplea\.|save\.game\.|(PBEM|FORUM|DICE_SERVER|GAME)_|EditMode$)|password|e-?mail|@",
    re.IGNORECASE,
)


def engine_of(version: object) -> Engine:
    return Engine(number(version, "major"), number(version, "minor"), version_label(version))


def version_label(version: object) -> str:
    if version is None:
        return ""
    for name in ("versionString", "exactVersion"):
        if has(version, name) and get(version, name):
            return text(version, name)
    parts = [number(version, name) for name in ("major", "minor", "point", "micro") if has(version, name)]
    while len(parts) > 2 and not parts[-1]:
        parts.pop()
    return ".".join(map(str, parts))


def game_option(name: str, value: object) -> bool | int | None:
    """A switch or number that is a rule of the game. Text is never kept: addresses and passwords are among it."""
    value = unboxed(value)
    return value if isinstance(value, int) and not _PRIVATE.search(name) else None


def owner_name(owner: object) -> str | None:
    """Of a player or a player's name. Nobody is None."""
    name = owner if owner is None or isinstance(owner, str) else name_of(owner)
    return None if name == NEUTRAL else name


class Units:
    """Gives each unit one record, and enters its owner and damage in the snapshot when it is first met."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.by_id: dict[str, Unit] = {}
        self._by_object: dict[JavaObject, Unit] = {}
        self._facts = snapshot.facts

    def __call__(self, unit: Any) -> Unit:
        known = self._by_object.get(unit) if type(unit) is JavaObject else None
        if known is None:
            known = self._by_object[unit] = self._meet(expect(unit, JavaObject))
        return known

    def each_of(self, units: list[Any]) -> tuple[Unit, ...]:
        try:
            return tuple(map(self._by_object.__getitem__, units))
        except (KeyError, TypeError):  # one that is new, or no unit at all
            return tuple(map(self, units))

    def id_of(self, key: object) -> str:
        """Changes name a unit by itself, by its id, or from 2.6 by its id as text."""
        if isinstance(key, str):
            return key
        return self(key).id if is_a(key, "Unit") else _identity(key)[0]

    def _meet(self, unit: JavaObject) -> Unit:
        identity, serial = _identity(get(unit, "id", "uid"))
        if identity not in self.by_id:
            self.by_id[identity] = Unit(identity, name_of(get(unit, "type")), serial)
            self._facts[Fact(Topic.UNIT_OWNER, identity)] = owner_name(get(unit, "owner")) or NEUTRAL
            self._facts[Fact(Topic.HITS, identity)] = number(unit, "hits")
            self._facts[Fact(Topic.DAMAGE, identity)] = number(unit, "unitDamage")
        return self.by_id[identity]


def _identity(key: object) -> tuple[str, tuple[str, int] | None]:
    if class_of(key) == "UUID":
        digits = f"{number(key, 'mostSigBits') % 2**64:016x}{number(key, 'leastSigBits') % 2**64:016x}"
        return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}", None
    match get(key, EXTRA):
        case [bytes(counter), machine] if len(counter) == 4:
            uid = get(machine, "uid")
            session, serial = _session(number(uid, "time"), number(uid, "unique")), int.from_bytes(counter)
            return f"{session}-{serial}", (session, serial)
    raise Damaged("a unit has no id")


@lru_cache(maxsize=64)
def _session(time: int, unique: int) -> str:
    return f"{time:x}.{unique % 2**32:x}"


def dice_of(walker: Walker, roll: JavaObject) -> Dice:
    """Since 2018 the expected hits follow the hits; since 2.6 a format number comes first and the roller last."""
    written = get(roll, EXTRA)
    match written[1:] if written and isinstance(written[0], bytes) else written:
        case [array() as dice, bytes(totals), *rest] if dice.typecode == "i" and len(totals) in (4, 12):
            walker.charge(len(dice))
            return Dice(
                faces=tuple((die >> 16) + 1 for die in dice),
                strengths=tuple(die >> 8 & 0xFF for die in dice),
                hits=int.from_bytes(totals[:4], signed=True),
                expected_hits=struct.unpack(">d", totals[4:])[0] if totals[4:] else None,
                player=rest[0] if rest and isinstance(rest[0], str) else None,
            )
    raise Damaged("a roll holds no dice")


def option_rows(walker: Walker, value: Any, depth: int = 0) -> tuple[str, ...]:
    """A field of an attachment as a map's XML would give it: a row for each member, and colons within a row."""
    if isinstance(value, int):
        return _row_of(value)
    if value is None or depth > _MAX_NESTING:
        return ()
    if isinstance(value, str):
        walker.charge(1 + len(value) // 16)
        return (value,) if value else ()
    if isinstance(value, list):
        return (_joined(walker, walker.members(value), depth),) if value else ()
    return _object_rows(walker, value, depth) if isinstance(value, JavaObject) else ()


@lru_cache(maxsize=256, typed=True)
def _row_of(value: int) -> tuple[str]:
    return (str(value).lower(),)


def _object_rows(walker: Walker, value: JavaObject, depth: int) -> tuple[str, ...]:
    kind, lineage = value.java_class.name, value.java_class.lineage
    if "DefaultNamed" in lineage or "DefaultAttachment" in lineage:
        return option_rows(walker, get(value, "name"), depth + 1)
    if kind == "ResourceCollection":
        return option_rows(walker, get(value, "resources"), depth + 1)
    if kind == "IntegerMap":
        return tuple(sorted(_joined(walker, [amount, key], depth) for key, amount in walker.amounts(value)))
    if is_collection(value):
        # Sets and maps come in the order of their hashes, which differs from one session to the next.
        is_map = "Map" in kind or (kind == "CollSer" and number(value, "tag") & 0xFF == 3)
        rows = walker.pairs(value) if is_map else [(member,) for member in walker.members(value)]
        return tuple(sorted([_joined(walker, list(row), depth) for row in rows])) if rows else ()
    parts = [part for name, part in fields(value) if name not in ("data", "gameData")]
    return (_joined(walker, parts, depth),)


def _joined(walker: Walker, parts: list[Any], depth: int) -> str:
    walker.charge(len(parts))
    return ":".join([row for part in parts for row in option_rows(walker, part, depth + 1)])
