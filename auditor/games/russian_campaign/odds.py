"""Odds, and the columns of a results table."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Odds(NamedTuple):
    """A whole ratio, counted in columns from 1-1: 3-1 is 2, and 1-3 is -2."""

    column: int

    @classmethod
    def of(cls, attack: int, defence: int, rounding: str = "defender") -> "Odds":
        """The odds of two totals, both above zero."""
        larger, smaller = max(attack, defence), min(attack, defence)
        if rounding == "nearest":
            ratio = (2 * larger + smaller - (attack < defence)) // (2 * smaller)
        else:
            ratio = larger // smaller if attack >= defence else -(-larger // smaller)
        return cls(ratio - 1 if attack >= defence else 1 - ratio)

    @classmethod
    def read(cls, text: str) -> "Odds":
        match = re.fullmatch(r" *([1-9]\d{0,3}) *[-:] *([1-9]\d{0,3}) *", text)
        if not match or "1" not in match.groups():
            raise ValueError(f"'{text}' is not written as odds are, such as 3-1 or 1-2")
        return cls.of(int(match[1]), int(match[2]))

    def columns_to(self, higher: "Odds", table: Iterable["Odds"]) -> int:
        """The size of a shift: by the table's columns where it has both, and else by whole ratios."""
        columns = sorted(table)
        if self in columns and higher in columns:
            return columns.index(higher) - columns.index(self)
        return higher.column - self.column

    def __str__(self) -> str:
        return f"{self.column + 1}-1" if self.column >= 0 else f"1-{1 - self.column}"
