"""A pack's `[players]`: which person plays which powers or side. It names people, and changes no verdict."""

from collections.abc import Iterator
from typing import NamedTuple

from auditor.core.packs.tables import Node
from auditor.core.sources import name_key


class Seat(NamedTuple):
    person: str
    plays: str  # a power or a side
    game: str | None  # its name in the league's table, or its folder's; None for every game

    def is_in(self, game: str) -> bool:
        return self.game is None or f"/{name_key(self.game)}/" in f"/{name_key(game)}/"


def seats_in(players: Node, game: str | None = None) -> Iterator[Seat]:
    taken: dict[str, str] = {}
    for entry in players.table().values():
        if isinstance(entry.value, dict) and game is None:
            yield from seats_in(entry, entry.name)
            continue
        for item in entry.items():
            if (other := taken.setdefault(name_key(plays := item.as_text()), entry.name)) != entry.name:
                help = 'for a league, give each game a table of its own, as [players."game 1"]'
                raise item.error(f"{other} and {entry.name} cannot both play {plays}", help)
            yield Seat(entry.name, plays, game)
