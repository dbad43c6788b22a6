"""Helpers for what the checker has to say."""

from collections.abc import Mapping
from dataclasses import replace

from auditor.games.axis_and_allies.events import Fight
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Breach, Doubt, Missing, Remark, Rule


def is_certain(fault: Remark) -> bool:
    """Whether it is a breach with no doubt on it. The checker looks up each fact as it goes, and keeps the doubt."""
    return isinstance(fault, Breach) and not any(fault.rests_on)


def in_doubt(fault: Remark, doubt: Doubt) -> Remark:
    return replace(fault, rests_on=[*fault.rests_on, doubt]) if isinstance(fault, Breach) else fault


def cannot_check(what: str, fight: Fight, reason: str, help: str = "", rule: Rule | None = None) -> Missing:
    return Missing(fight, f"the {what} in {fight.territory} cannot be checked, because {reason}", help, rule=rule)


def named(units: Mapping[str, int]) -> str:
    """`2 armour and 1 fighter`."""
    return units_text({name: count for name, count in sorted(units.items()) if count}) or "nothing"


def between(least: int, most: int, singular: str, plural: str | None = None) -> str:
    """`2 hits`, or `1 to 3 hits`."""
    noun = singular if least == most == 1 else plural or singular + "s"
    return f"{most} {noun}" if least == most else f"{least} to {most} {noun}"
