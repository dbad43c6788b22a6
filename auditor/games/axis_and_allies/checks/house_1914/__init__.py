"""The house rules for Axis & Allies 1914."""

from functools import partial

from auditor.core.rules import Rule, rule

PACK = "1914"


def clauses(heading: str) -> "partial[Rule]":
    """A way to make the rules that stand under one heading of the text."""
    return partial(rule, source=f"1914 house rules, {heading}")
