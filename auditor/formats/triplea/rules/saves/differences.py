"""A difference between two states of a game, put into words."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.core.evidence import Differences
from auditor.formats.triplea.rules.saves.reporting import table
from auditor.formats.triplea.save.gaps import Part
from auditor.formats.triplea.save.model import Fact, Holder, Save, Topic, Value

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


def fact_difference(save: Save, fact: Fact, old: Value, new: Value) -> Difference:
    territory = fact.subject if fact.topic is Topic.OWNER else None
    values = shown(fact, old), shown(fact, new)
    return Difference(fact.part, named(save, fact), " to ".join(values), territory, values)


def named(save: Save, fact: Fact) -> str:
    topic, subject, detail = fact
    if topic in (Topic.UNIT_OWNER, Topic.HITS, Topic.DAMAGE):
        subject = _unit_named(save, subject)
    option = detail.rpartition(".")[2]
    return {
        Topic.OWNER: f"the owner of {subject}",
        Topic.UNIT_OWNER: f"the owner of {subject}",
        Topic.HITS: f"the hits on {subject}",
        Topic.DAMAGE: f"the bombing damage on {subject}",
        Topic.TECH: f"the technology {detail} of {subject}",
        Topic.RELATIONSHIP: f"the relationship of {subject} and {detail}",
        Topic.PRICE_LIST: f"the price list of {subject}",
        Topic.OFFER: f"the offer {detail} in the price list {subject}",
        Topic.PRICE: f"the price {subject}",
        Topic.OPTION: f'the option "{subject}"',
        Topic.BORDERS: f"the borders of {subject}",
        Topic.VALUE: f"the {_OPTIONS.get(option, option)} of {subject}",
    }[topic]


def shown(fact: Fact, value: Value) -> str:
    if isinstance(value, bool) or fact.topic in (Topic.TECH, Topic.OFFER):
        return "on" if value else "off"
    if value is None:
        return "nobody" if fact.topic is Topic.OWNER else "unset"
    return ", ".join(value) or "none" if isinstance(value, tuple) else str(value)


def _unit_named(save: Save, unit_id: str) -> str:
    unit = save.units.get(unit_id)
    if unit is None:
        return "a unit"
    holder = save.whereabouts.get(unit)
    return f"1 {unit.type} of {save.snapshot.owner_of(unit)}" + (f" in {holder.name}" if holder else "")
