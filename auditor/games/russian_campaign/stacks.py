"""Finds what is on the map by its hex, so that no look-up grows with the roster."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from auditor.games.russian_campaign.geography import locate
from auditor.kit import Hex

T = TypeVar("T")


class Stacks(Generic[T]):
    """A piece whose hex is not known is filed under None."""

    def __init__(self) -> None:
        self.pieces: dict[T, Hex | None] = {}
        self._at: defaultdict[Hex | None, dict[T, None]] = defaultdict(dict)

    def put(self, piece: T, name: str | None) -> None:
        self.lift(piece)
        cell = self.pieces[piece] = locate(name) if name else None
        self._at[cell][piece] = None

    def lift(self, piece: T) -> None:
        if piece in self.pieces:
            del self._at[self.pieces.pop(piece)][piece]

    def at(self, name: str | None) -> list[T]:
        return list(self._at.get(locate(name) if name else None, ()))

    def around(self, names: Iterable[str]) -> list[T]:
        """Those within a row and a number of these hexes, which takes in their neighbours on every grid."""
        centres = filter(None, map(locate, names))
        cells = dict.fromkeys(
            Hex(x + east, y + south) for x, y in centres for east in (-1, 0, 1) for south in (-1, 0, 1)
        )
        return [piece for cell in cells for piece in self._at.get(cell, ())]
