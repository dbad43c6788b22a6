"""A difference between two states of a game, put into words."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.core.evidence import Differences
from auditor.formats.triplea.rules.saves.reporting import table
from auditor.formats.triplea.save.model import UNIT_ATTRIBUTES, Attribute, Holder, Key, Save, Value
from auditor.formats.triplea.save.parts import Part

_OPTIONS = {
    "hitpoints": "hit points",
    "attackrolls": "attack dice",
    "defenserolls": "defense dice",
    "production": "income",
}


class Difference(NamedTuple):
    part: Part
    what: str
    how: str
    territory: str | None = None
    values: tuple[object, object] | None = None
    """What it should be and what it is, where both are known."""

    @classmethod
    def of_units(cls, holder: Holder, owner: str, unit_type: str, count: int) -> "Difference":
        if holder.in_hand:
            return cls(Part.UNITS, f"{unit_type} of {owner} waiting to be placed", f"{count:+}")
        return cls(Part.UNITS, f"{unit_type} of {owner} in {holder.name}", f"{count:+}", holder.name)

    @classmethod
    def of_resource(cls, player: str, resource: str, amount: int) -> "Difference":
        return cls(Part.MONEY, f"{resource} of {player}", f"{amount:+}")

    @classmethod
    def of_value(cls, save: Save, key: Key, old: Value, new: Value) -> "Difference":
        territory = key.subject if key.attribute is Attribute.OWNER else None
        values = shown(key, old), shown(key, new)
        return cls(key.attribute.part, named(save, key), " to ".join(values), territory, values)

    def __str__(self) -> str:
        return f"{self.how} {self.what}" if self.how[0] in "+-" else f"{self.what} changed from {self.how}"


def table_of(differences: Sequence[Difference]) -> Differences:
    if not any(found.values for found in differences):
        return table(("What", "Unexplained change"), [(found.what, found.how) for found in differences])
    rows = [(found.what, *map(str, found.values or ("", "")), found.how) for found in differences]
    return table(("What", "Should be", "Is", "Unexplained change"), rows)


def named(save: Save, key: Key) -> str:
    subject = "a unit" if key.attribute in UNIT_ATTRIBUTES else key.subject
    if key.attribute in UNIT_ATTRIBUTES and (unit := save.units.get(key.subject)):
        holder = save.whereabouts.get(unit)
        subject = f"1 {unit.type} of {save.snapshot.owner_of(unit)}" + (f" in {holder.name}" if holder else "")
    return key.attribute.wording.format(subject=subject, detail=key.detail, option=_OPTIONS.get(key.option, key.option))


def shown(key: Key, value: Value) -> str:
    if isinstance(value, bool) or key.attribute in (Attribute.TECH, Attribute.OFFER):
        return "on" if value else "off"
    if value is None:
        return "nobody" if key.attribute is Attribute.OWNER else "unset"
    return ", ".join(value) or "none" if isinstance(value, tuple) else str(value)
