"""Turns the names in a line into the map's own, with or without the map."""

import re
from collections.abc import Iterable

from lark import Token

from auditor.core.errors import LineError, did_you_mean
from auditor.core.parsing import column_of, offset_of
from auditor.formats.triplea.summary.syntax import Stack
from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.events import Forces, Units
from auditor.games.axis_and_allies.position import NEUTRAL

_IRREGULAR = {"infantry": "infantry", "armour": "armour", "artillery": "artilleries", "factory": "factories"}
_SINGULARS = {many: one for one, many in _IRREGULAR.items()}
# What is left of a damaged "owned by the", of a list that has lost a word, or of a bad copy.
_DEBRIS = re.compile(r" (?:owned|by|the) \S+ |\S+ \S+ (?:by|the) |\band \d|^\W+$")


class Ambiguous(LineError):
    """A line that is well formed, and has two readings."""


def plural(unit: str) -> str:
    """The engine's own plural, which gives `mech_infantrys`."""
    return _IRREGULAR.get(unit) or (f"{unit[:-3]}men" if unit.endswith("man") else f"{unit}s")


def singular(units: str) -> str:
    return _SINGULARS.get(units) or (f"{units[:-3]}man" if units.endswith("men") else units.removesuffix("s"))


class Names:
    def __init__(self, board: Board | None) -> None:
        self.board = board
        self.places: set[str] = set(board.territories) if board else set()  # with no map, those seen so far
        self.strangers: list[str] = []  # the names that the map was found to lack
        self._singulars = {plural(unit): unit for unit in board.units} if board else {}

    def unit(self, name: Token, number: int = 1) -> str:
        if self.board is None:
            if _DEBRIS.search(name):
                help = "units are written like '2 infantry owned by the Germans'"
                raise LineError(f"'{name}' is not a unit type", column_of(name), width=len(name), help=help)
            return str(name) if number == 1 else singular(name)
        if name in self._singulars and (number != 1 or name not in self.board.units):
            return self._singulars[name]
        if name not in self.board.units:
            raise self._unknown("unit type", name, offset_of(name), [*self.board.units, *self._singulars])
        return str(name)

    def units(self, stacks: Iterable[Stack]) -> Units:
        units: Units = {}
        for stack in stacks:
            name = self.unit(stack.name, stack.number)
            units[name] = units.get(name, 0) + stack.number
        return units

    def forces(self, stacks: list[Stack]) -> Forces | None:
        """None unless the line names every owner."""
        if not all(stack.owner for stack in stacks):
            return None
        by_owner: dict[str, list[Stack]] = {}
        for stack in stacks:
            if stack.owner:
                by_owner.setdefault(self.power(stack.owner), []).append(stack)
        return {owner: self.units(owned) for owner, owned in by_owner.items()}

    def power(self, name: Token) -> str:
        if self.board and name not in self.board.players and name != NEUTRAL:
            raise self._unknown("power", name, offset_of(name), self.board.players)
        return str(name)

    def place(self, name: str, start: int | None = None) -> str:
        if name not in self.places:
            if self.board:
                raise self._unknown("territory", name, getattr(name, "start", start), self.places)
            self.places.add(str(name))
        return str(name)

    def ends(self, text: Token) -> tuple[str, str]:
        """Split `A to B`, where either name may itself hold ` to `."""
        words = text.split(" to ")
        splits = [(" to ".join(words[:cut]), " to ".join(words[cut:])) for cut in range(1, len(words))]
        start = offset_of(text)
        if len(splits) > 1:
            known = [(origin in self.places) + (destination in self.places) for origin, destination in splits]
            splits = [split for split, count in zip(splits, known, strict=True) if count == max(known)]
            if len(splits) > 1 and (self.board is None or max(known) == 2):
                message = f"this move may start in '{splits[0][0]}' or in '{splits[1][0]}'"
                raise Ambiguous(message, start + 1, width=len(text), help="give the map with --map, or a save")
        origin, destination = splits[0]
        return self.place(origin, start), self.place(destination, start + len(text) - len(destination))

    def _unknown(self, what: str, name: str, start: int | None, known: Iterable[str]) -> LineError:
        self.strangers.append(str(name))
        help = did_you_mean(name, known) or "check that the map is the one that this game is played on"
        return LineError(f"the map has no {what} called '{name}'", (start or 0) + 1, width=len(name), help=help)
