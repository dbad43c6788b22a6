"""The small things in a save: versions, units, dice, and the game's options."""

import re
import struct
from array import array
from functools import lru_cache
from typing import Any

from auditor.formats.triplea.save import limits
from auditor.formats.triplea.save.classes import EXTRA, JavaObject
from auditor.formats.triplea.save.graph import Walker, class_of, expect, get, has, name_of, number, optional, unboxed
from auditor.formats.triplea.save.limits import UnknownForm
from auditor.formats.triplea.save.model import Attribute, Dice, Key, Snapshot, Unit
from auditor.formats.triplea.save.parts import GapLog, Part
from auditor.games.axis_and_allies.position import NEUTRAL

# Settings for mail, forums, the dice server and the engine's own bookkeeping, none of which is a rule of the game.
_PRIVATE = re.compile(
    r"^(games\.strategy\.|org\.triplea\.|save\.game\.|(PBEM|FORUM|DICE_SERVER|GAME)_|EditMode$)|password|e-?mail|@",
    re.IGNORECASE,
)


def version_label(version: object) -> str:
    """Of the engine or the map; empty if it is not stated. Since June 2026 the engine's is plain text."""
    stated = optional(version, "versionString", "exactVersion") or version
    if isinstance(stated, str):
        return stated[: limits.NAME_LENGTH]
    parts = [optional(version, name) for name in ("major", "minor", "point", "micro")]
    while len(parts) > 2 and not parts[-1]:
        parts.pop()
    return ".".join(map(str, parts)) if all(type(part) is int for part in parts) else ""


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

    def __init__(self, snapshot: Snapshot, gaps: GapLog) -> None:
        self.by_id: dict[str, Unit] = {}
        self._by_object: dict[JavaObject, Unit] = {}
        self._values = snapshot.values
        self._gaps = gaps

    def __call__(self, unit: Any) -> Unit:
        known = self._by_object.get(unit) if type(unit) is JavaObject else None
        if known is None:
            known = self._by_object[unit] = self._meet(expect(unit, JavaObject))
        return known

    def each_of(self, units: list[Any]) -> tuple[Unit, ...]:
        """In the order of their ids, since the engine keeps some in sets, whose order changes when it loads them."""
        try:
            return tuple(sorted(map(self._by_object.__getitem__, units)))
        except (KeyError, TypeError):  # one that is new, or no unit at all
            return tuple(sorted(map(self, units)))

    def id_of(self, key: object) -> str:
        """Changes name a unit by itself, by its id, or from 2.6 by its id as text."""
        if isinstance(key, str):
            return key
        return self(key).id if is_unit(key) else _identity(key)[0]

    def _meet(self, unit: JavaObject) -> Unit:
        identity, serial = _identity(get(unit, "id", "uid"))
        if identity not in self.by_id:
            self.by_id[identity] = Unit(identity, name_of(get(unit, "type")), serial)
            self._values[Key(Attribute.UNIT_OWNER, identity)] = NEUTRAL
            with self._gaps.reading(Part.UNIT_OWNERS):
                self._values[Key(Attribute.UNIT_OWNER, identity)] = owner_name(get(unit, "owner")) or NEUTRAL
            with self._gaps.reading(Part.DAMAGE):
                self._values[Key(Attribute.HITS, identity)] = number(unit, "hits")
                self._values[Key(Attribute.DAMAGE, identity)] = number(unit, "unitDamage")
        return self.by_id[identity]


def is_unit(value: object) -> bool:
    return (isinstance(value, JavaObject) and "Unit" in value.java_class.lineage) or has(value, "transportedBy")


def _identity(key: object) -> tuple[str, tuple[str, int] | None]:
    if class_of(key) == "UUID":
        digits = f"{number(key, 'mostSigBits') % 2**64:016x}{number(key, 'leastSigBits') % 2**64:016x}"
        return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}", None
    match get(key, EXTRA):
        case [bytes(counter), machine] if len(counter) == 4:
            uid = get(machine, "uid")
            session, serial = _session(number(uid, "time"), number(uid, "unique")), int.from_bytes(counter)
            return f"{session}-{serial}", (session, serial)
    raise UnknownForm("a unit has no id")


@lru_cache(maxsize=64)
def _session(time: int, unique: int) -> str:
    return f"{time:x}.{unique % 2**32:x}"


def dice_of(walker: Walker, roll: object) -> Dice:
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
    raise UnknownForm("a roll holds no dice")
