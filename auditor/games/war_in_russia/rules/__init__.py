"""The fifteen house rules, a file a topic, and what their checks have in common."""

from collections.abc import Hashable, Iterator
from typing import Any, Unpack

from auditor.games.war_in_russia.units import Unit
from auditor.kit import Check, Details, Finding, Located, Setting

GRID_HELP = "say which grid the map has: `grid odd rows east`, `grid even rows east` or `grid squares`"


def accuse(check: Check, at: Located, message: str, *, unless: Located | None, **details: Unpack[Details]) -> Finding:
    """A violation, unless a line that could not be read may hold the excuse."""
    if unless is None:
        return check.violation(at, message, **details)
    place = f"line {unless.line}" if unless.file == at.file else f"line {unless.line} of {unless.file}"
    details["help"] = f"mend {place} and check again"
    return check.unverified(at, f"{message}, unless {place}, which could not be read, says otherwise", **details)


def ask_once(check: Check, key: Hashable, at: Located, message: str, **details: Unpack[Details]) -> Iterator[Finding]:
    """Ask for a missing fact, the first time that it is missed."""
    if check.first_time(key):
        yield check.unverified(at, message, **details)


def what_to_add(*units: Unit) -> str:
    """The line that would settle whether these units are near each other."""
    for unit in units:
        if unit.hex is None:
            return f"add `{unit.name}: at X,Y`"
        if unit.side is None or unit.kind is None:
            return f"give the nation and kind of {unit.name}, such as `German armoured corps` or `Soviet hq`"
    return GRID_HELP


def other_reading(setting: Setting[Any], value: object) -> str:
    """The end of a help text, for a finding that another reading of the rule would not give."""
    return f"; this is legal with the setting {setting.key}={str(value).lower().replace(' ', '-')}"
