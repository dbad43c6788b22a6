"""The base rules of Axis & Allies 1914, where they differ from those of the other editions."""

from functools import partial

from auditor.core.rules import rule

base_rule = partial(rule, source="base rules of 1914")
