"""A difference between two states of a game, put into words."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.core.evidence import Differences
from auditor.formats.triplea.rules.saves.reporting import table
from auditor.formats.triplea.save.model import Attribute, Holder, Key, Save, Value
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

    def __str__(self) -> str:
        return f"{self.how} {self.what}" if self.how[0] in "+-" else f"{self.what} changed from {self.how}"


def table_of(differences: Sequence[Difference]) -> Differences:
    if not any(found.values for found in differences):
        return table(("What", "Unexplained change"), [(found.what, found.how) for found in differences])
    rows = [(found.what, *map(str, found.values or ("", "")), found.how) for found in differences]
    return table(("What", "Should be", "Is", "Unexplained change"), rows)


def units_difference(holder: Holder, owner: str, unit_type: str, count: int) -> Difference:
    if holder.in_hand:
        return Difference(Part.UNITS, f"{unit_type} of {owner} waiting to be placed", f"{count:+}")
    return Difference(Part.UNITS, f"{unit_type} of {owner} in {holder.name}", f"{count:+}", holder.name)


def resource_difference(player: str, resource: str, amount: int) -> Difference:
    return Difference(Part.MONEY, f"{resource} of {player}", f"{amount:+}")


def value_difference(save: Save, key: Key, old: Value, new: Value) -> Difference:
    territory = key.subject if key.attribute is Attribute.OWNER else None
    values = shown(key, old), shown(key, new)
    return Difference(key.part, named(save, key), " to ".join(values), territory, values)


def named(save: Save, key: Key) -> str:
    attribute, subject, detail = key
    if attribute in (Attribute.UNIT_OWNER, Attribute.HITS, Attribute.DAMAGE):
        subject = _unit_named(save, subject)
    option = detail.rpartition(".")[2]
    return {
        Attribute.OWNER: f"the owner of {subject}",
        Attribute.UNIT_OWNER: f"the owner of {subject}",
        Attribute.HITS: f"the hits on {subject}",
        Attribute.DAMAGE: f"the bombing damage on {subject}",
        Attribute.TECH: f"the technology {detail} of {subject}",
        Attribute.RELATIONSHIP: f"the relationship of {subject} and {detail}",
        Attribute.PRICE_LIST: f"the price list of {subject}",
        Attribute.OFFER: f"the offer {detail} in the price list {subject}",
        Attribute.PRICE: f"the price {subject}",
        Attribute.OPTION: f'the option "{subject}"',
        Attribute.BORDERS: f"the borders of {subject}",
        Attribute.VALUE: f"the {_OPTIONS.get(option, option)} of {subject}",
    }[attribute]


def shown(key: Key, value: Value) -> str:
    if isinstance(value, bool) or key.attribute in (Attribute.TECH, Attribute.OFFER):
        return "on" if value else "off"
    if value is None:
        return "nobody" if key.attribute is Attribute.OWNER else "unset"
    return ", ".join(value) or "none" if isinstance(value, tuple) else str(value)


def _unit_named(save: Save, unit_id: str) -> str:
    unit = save.units.get(unit_id)
    if unit is None:
        return "a unit"
    holder = save.whereabouts.get(unit)
    return f"1 {unit.type} of {save.snapshot.owner_of(unit)}" + (f" in {holder.name}" if holder else "")
