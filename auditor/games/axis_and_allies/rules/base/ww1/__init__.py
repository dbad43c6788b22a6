"""The base rules of Axis & Allies 1914, where they differ from those of the other editions."""

from functools import partial

from auditor.games.axis_and_allies import BASE_RULES

base_rule = partial(BASE_RULES.rule, source="base rules of 1914")
