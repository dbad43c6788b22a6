"""Where each piece is, as a log's commands move it."""

from collections.abc import Iterable
from copy import copy

from auditor.formats.vassal.commands import NOWHERE, UNKNOWN, Command, Pile, Place, Put, Remove, Shift


class Position:
    def __init__(self) -> None:
        self.names: dict[str, str] = {}  # of pieces; stacks and decks have none
        self._places: dict[str, Place] = {}
        self._covered: set[str] = set()
        self._decks: set[str] = set()
        self._piles: dict[str, Pile] = {}  # as last stated
        self._parents: dict[str, str] = {}  # a piece in a pile is wherever the pile is
        # VASSAL merges what lands on a stack by rules that are in the module, not in the log. So when a stack
        # leaves a place, whatever had been dropped there may or may not go with it.
        self._dropped: dict[Place, set[str]] = {}
        self._carriers: dict[str, str] = {}

    def after(self, steps: Iterable[Iterable[Command]]) -> "Position":
        later = Position()
        vars(later).update({name: copy(part) for name, part in vars(self).items()})
        later._dropped = {place: set(ids) for place, ids in self._dropped.items()}
        for step in steps:
            for command in step:
                later.apply(command)
        return later

    def place(self, id: str) -> Place:
        return self._places.get(self._parents.get(id, id), NOWHERE)

    def other_place(self, id: str) -> Place | None:
        """Where the piece may be instead, if the log leaves that in doubt."""
        carrier = self._carriers.get(id) or self._carriers.get(self._parents.get(id, id))
        if carrier is not None:
            return self._places.get(carrier, NOWHERE)
        return UNKNOWN if self.place(id) == UNKNOWN else None

    def is_hidden(self, id: str) -> bool:
        return id in self._covered or self._parents.get(id) in self._decks

    def apply(self, command: Command) -> None:
        if isinstance(command, Put):
            self._put(command)
        elif isinstance(command, Pile):
            self._pile(command)
        elif isinstance(command, Shift):
            self._shift(command)
        elif isinstance(command, Remove):
            self._remove(command.id)

    def _put(self, put: Put) -> None:
        if put.name is not None:
            self.names[put.id] = put.name
        (self._covered.add if put.covered else self._covered.discard)(put.id)
        if put.id not in self._parents:
            self._settle(put.id, put.place)
        elif put.name is None and put.place not in (NOWHERE, UNKNOWN, self.place(put.id)):
            pile = self._parents[put.id]
            self._settle(put.id, put.place)
            self._carriers[put.id] = pile

    def _pile(self, pile: Pile) -> None:
        origin = self.place(pile.id)
        for id in self._release(pile.id):
            self._settle(id, origin)
        if origin != pile.place:
            self._carry_off(pile.id, origin)
        self._piles[pile.id] = pile
        self._settle(pile.id, pile.place)
        if pile.deck:
            self._decks.add(pile.id)
        for id in pile.members:
            self._settle(id, pile.place)
            self._parents[id] = pile.id

    def _shift(self, shift: Shift) -> None:
        is_piece = shift.id in self.names
        self._settle(shift.id, shift.place)
        if not is_piece:
            self._carry_off(shift.id, shift.origin)
        self._dropped.setdefault(shift.place, set()).add(shift.id)
        pile = self._parents.get(shift.onto or "", shift.onto)
        if is_piece and pile in self._decks and self.place(pile) == shift.place:
            self._parents[shift.id] = pile

    def _remove(self, id: str) -> None:
        place = self.place(id)
        for member in self._release(id):
            self._settle(member, place)
            self._carriers[member] = id
        self._settle(id, NOWHERE)
        self.names.pop(id, None)

    def _release(self, id: str) -> list[str]:
        """Forget a pile, and say which of its members were still in it."""
        pile = self._piles.pop(id, None)
        return [member for member in pile.members if self._parents.get(member) == id] if pile else []

    def _settle(self, id: str, place: Place) -> None:
        left = self._places.get(id, NOWHERE)
        if dropped := self._dropped.get(left):
            dropped.discard(id)
            if not dropped:
                del self._dropped[left]
        self._parents.pop(id, None)
        self._carriers.pop(id, None)
        self._places[id] = place

    def _carry_off(self, stack: str, origin: Place) -> None:
        for id in self._dropped.pop(origin, set()) - {stack}:
            self._carriers[id] = stack
