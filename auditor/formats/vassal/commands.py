"""The commands that matter to an audit, reduced to the facts that it needs."""

import re
from sys import intern
from typing import NamedTuple

from auditor.formats.vassal.sequences import split

Place = str  # "map;x;y", in pixels
NOWHERE: Place = ""
UNKNOWN: Place = "?"

_COVERS = ("obs;", "hide;")  # the Mask and Invisible traits
_NUMBER = re.compile(r"-?[0-9]{1,10}")
_MAX_TRAITS = 100_000


class Put(NamedTuple):
    """A piece is added, or with no `name` changed."""

    id: str
    name: str | None
    place: Place
    covered: bool


class Pile(NamedTuple):
    """A stack or a deck is added or changed."""

    id: str
    place: Place
    members: tuple[str, ...]
    deck: bool


class Shift(NamedTuple):
    """A piece or a stack is moved, perhaps onto another."""

    id: str
    place: Place
    origin: Place
    onto: str | None
    password: str | None


class Remove(NamedTuple):
    id: str


class DiceResult(NamedTuple):
    """A dice button keeps its result in a property, whatever the wording of its report."""

    button: str
    before: str
    value: str


class UndoMark(NamedTuple):
    """One of the two brackets round an undo."""


class Seat(NamedTuple):
    name: str
    side: str


PieceCommand = Put | Pile | Shift | Remove
Command = PieceCommand | DiceResult | UndoMark | str  # a string is a line of the chat window
Step = tuple[Command, ...]


class _Traits(NamedTuple):
    """Where the masks lie in a piece's chain of traits, which its state parallels."""

    length: int
    covers: tuple[int, ...]


class Decoder:
    """Decodes one file's commands in order, and gathers its players and their passwords."""

    def __init__(self) -> None:
        self.seats: dict[str, Seat] = {}  # by password
        self.owners: set[str] = set()  # passwords or sides that moved or hid a piece
        self._piles: dict[str, bool] = {}  # whether each is a deck
        self._traits: dict[str, _Traits] = {}

    def decode(self, text: str) -> Command | None:
        """None for a command of no concern here; modules add their own. Raises ValueError for a broken one."""
        if text.startswith("CHAT"):
            return intern(text[4:]) if text.startswith("CHAT***") else text[4:]  # dice lines recur
        if text[:2] in ("+/", "D/", "M/", "-/"):
            return self._piece_command(split(text, "/", 11))
        if text.startswith("UNDO\t"):
            return UndoMark()
        if text.startswith(("PLAYER\t", "MutableProperty\t")):
            match split(text, "\t", 4):
                case ["PLAYER", password, name, side, *_]:
                    self.seats[password] = Seat(name, side)
                case ["MutableProperty", key, before, value, *_] if key.endswith("_result"):
                    return DiceResult(intern(key.removesuffix("_result")), intern(before), intern(value))
        return None

    def _piece_command(self, fields: list[str]) -> PieceCommand:
        match fields:
            case ["+", id, kind, state, *_]:
                return self._add(intern(id), kind, state)
            case ["D", id, state, *_]:
                return self._set(intern(id), None, state)
            case ["M", id, board, x, y, onto, old_board, old_x, old_y, *rest]:
                password = self._owner(rest[1]) if len(rest) > 1 else None
                under = None if onto == "null" else intern(onto)
                return Shift(intern(id), _place(board, x, y), _place(old_board, old_x, old_y), under, password)
            case ["-", id, *_]:
                return Remove(intern(id))
        raise ValueError("too few fields")

    def _add(self, id: str, kind: str, state: str) -> Put | Pile:
        self._piles.pop(id, None)
        self._traits.pop(id, None)
        if kind == "stack" or kind.startswith("deck;"):
            self._piles[id] = kind != "stack"
        elif any(cover in kind for cover in _COVERS):
            chain = kind.split("\t", _MAX_TRAITS)
            covers = tuple(at for at, trait in enumerate(chain) if trait.lstrip("'").startswith(_COVERS))
            self._traits[id] = _Traits(len(chain), covers)
        return self._set(id, _name(kind), state)

    def _set(self, id: str, name: str | None, state: str) -> Put | Pile:
        if id not in self._piles:
            fields = split(state[state.rfind("\t") + 1 :].strip("'"), ";", 3)
            return Put(id, name, _place(*fields[:3]), self._covered(id, state))
        fields = split(state, ";")
        deck = self._piles[id]
        members = split(fields[4], ",") if deck and len(fields) > 4 else [] if deck else fields[3:]
        return Pile(id, _place(*fields[:3]), tuple(intern(m) for m in members if m and not m.startswith("@@")), deck)

    def _covered(self, id: str, state: str) -> bool:
        traits = self._traits.get(id)
        if traits is None or not traits.covers:
            return False
        chain = state.split("\t", _MAX_TRAITS)
        if len(chain) != traits.length:
            return True  # its mask cannot be found, so it may be on
        owners = [self._owner(split(chain[at].strip("\\'"), ";", 1)[0]) for at in traits.covers]
        return any(owners)

    def _owner(self, field: str) -> str | None:
        if field in ("", "null"):
            return None
        self.owners.add(field)
        return intern(field)


def _name(kind: str) -> str:
    """The name in the innermost trait: `piece;clone key;delete key;image;name`."""
    innermost = kind[kind.rfind("\t") + 1 :]
    for _ in range(min(kind.count("\t'"), 100)):
        innermost = innermost.removesuffix("'")
    fields = split(innermost, ";", 5)
    return intern(fields[4][:200]) if len(fields) > 4 else ""


def _place(board: str, x: str = "", y: str = "") -> Place:
    if board == "null":
        return NOWHERE
    return intern(f"{board[:200]};{x};{y}") if _NUMBER.fullmatch(x) and _NUMBER.fullmatch(y) else UNKNOWN
