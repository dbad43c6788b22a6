"""Builds a rule's pair of examples from one log, so that what tells them apart stands out."""

from inspect import cleandoc
from typing import TypedDict


class Examples(TypedDict):
    legal: str
    illegal: str


def examples(log: str, legal: str, illegal: str) -> Examples:
    """Two Classic logs, with these words in place of `{}`."""
    whole = f"game Axis & Allies Classic\n{cleandoc(log)}"
    return Examples(legal=whole.replace("{}", legal), illegal=whole.replace("{}", illegal))
