"""The rules of the second edition, a file a topic. Here is what several of them need."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from auditor.games.russian_campaign import SECOND_EDITION
from auditor.games.russian_campaign.replay.units import Unit
from auditor.kit import Breach, Check, Doubt, Located, Missing, Notice, Query, Remark, Setting, absent

ADD_GRID = "say how the map's rows lie, such as `grid odd rows east`"

# Each declares the rules that come from one part of the text.
base_rule = partial(SECOND_EDITION.rule, source="the base game")
record_rule = partial(SECOND_EDITION.rule, source="the record of play")
introduction = partial(SECOND_EDITION.rule, source="the introduction")
rule_11_2 = partial(SECOND_EDITION.rule, source="rule 11.2")
rule_11_3 = partial(SECOND_EDITION.rule, source="rule 11.3")
rule_13_8 = partial(SECOND_EDITION.rule, source="rule 13.8")
rule_16_2 = partial(SECOND_EDITION.rule, source="rule 16.2")
rule_24 = partial(SECOND_EDITION.rule, source="rule 24")
battlegroup_rule = partial(SECOND_EDITION.rule, source="the battlegroup rule")
combining_rule = partial(SECOND_EDITION.rule, source="the optional battlegroup rule")
barrage_rule = partial(SECOND_EDITION.rule, source="the artillery barrage rule")


def other_reading(setting: Setting[Any], value: object = "true") -> str:
    return f"if your group reads it otherwise, set {setting.key}={value}"


def recalled(setting: Setting[Any]) -> str:
    """The help of a Query, which is all that a base rule taken from a summary can support."""
    return f"this base rule is not confirmed: check your rulebook, and set {setting.key} if it differs"


def describe(unit: Unit, words: str) -> str:
    return f"describe it before this line, as in `{unit.name}: {words}`"


def undescribed(at: Located, message: str, unit: Unit, words: str) -> Missing:
    return Missing(at, message, describe(unit, words), once=(unit, words))


def untyped(unit: Unit, words: str) -> Doubt | None:
    """A description that gives no type does not say what a unit is not."""
    return None if unit.type else absent(f"the type of {unit.name} is not given", describe(unit, words))


def is_violation(remark: Remark, check: Check) -> bool:
    return type(remark) is Breach and not check.doubt_among(remark.rests_on)


def gravest(remarks: Iterable[Remark], check: Check) -> list[Remark]:
    """A line with several faults under one clause gets one finding: the first of those that say the most."""

    def rank(remark: Remark) -> tuple[bool, bool]:
        is_sure = isinstance(remark, Breach) and not check.doubt_among(remark.rests_on)
        return not is_sure, isinstance(remark, Query if is_sure else Notice)

    return sorted(remarks, key=rank)[:1]
