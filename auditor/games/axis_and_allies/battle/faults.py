"""What is wrong with a fight, before it is known which rule will say so."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Located, Rule


class Topic(Enum):
    """Each has a base rule, which speaks where no house clause set the value at fault."""

    ARITHMETIC = auto()
    FORCES = auto()
    DICE = auto()
    HITS = auto()
    ORDER = auto()
    LOSSES = auto()
    RESULT = auto()
    BOMBS = auto()


class Fault(NamedTuple):
    topic: Topic
    at: Located
    message: str
    help: str = ""
    clause: Rule | None = None
    proven: bool = True  # False where the input only lacks a fact


def named(units: Mapping[str, int]) -> str:
    """`2 armour and 1 fighter`."""
    return units_text({name: count for name, count in sorted(units.items()) if count}) or "nothing"


def between(least: int, most: int, singular: str, plural: str | None = None) -> str:
    """`2 hits`, or `1 to 3 hits`."""
    noun = singular if least == most == 1 else plural or singular + "s"
    return f"{most} {noun}" if least == most else f"{least} to {most} {noun}"
