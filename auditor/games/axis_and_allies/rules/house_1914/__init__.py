"""The house rules for Axis & Allies 1914."""

from functools import partial

from auditor.games.axis_and_allies import HOUSE_RULES_1914
from auditor.kit import Rule

PACK = HOUSE_RULES_1914.name


def clauses(heading: str, group: str) -> "partial[Rule]":
    """A way to make the rules that stand under one heading of the text."""
    return partial(HOUSE_RULES_1914.rule, group=group, source=f"1914 house rules, {heading}")
