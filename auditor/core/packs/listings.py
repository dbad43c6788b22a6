"""What the built-in packs say of our rules: where each belongs, and its numbers and lists."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from auditor.core.packs.files import builtin, builtin_names


class Listing(NamedTuple):
    pack: str
    table: Mapping[str, Any]


@cache
def listings() -> dict[str, Listing]:
    """By rule id. A rule belongs to the eldest pack that names it; those that extend that pack only change it."""
    found: dict[str, Listing] = {}
    for name in builtin_names():
        for pack in builtin(name).lineage():
            for rule_id, table in pack.written("rules").items():
                found.setdefault(rule_id, Listing(pack.id, table))
    return found
