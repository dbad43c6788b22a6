"""What a line of history leaves unsaid: whose turn it is, which step, and which battle."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from auditor.core.events import Event, Where
from auditor.formats.triplea.summary.names import Names
from auditor.games.axis_and_allies.events import Note, Spots

E = TypeVar("E", bound=Event)
Events = Iterator[Event]
Shape = Callable[..., Iterable[Event]]
S = TypeVar("S", bound=Shape)

SHAPES: dict[str, Shape] = {}

_BALANCE = re.compile(r"\bends? (?:the turn )?with -?\d++(?! (?:Optional\[)?(?:techToken|SuicideAttackToken|VP))")


def may_state_money(text: str) -> bool:
    """Whether a line ends in a balance of something that is not plainly one of the engine's other resources."""
    return _BALANCE.search(text) is not None


def shape(make: S) -> S:
    """Register the function that turns the grammar's line shape of the same name into events."""
    SHAPES[make.__name__] = make
    return make


def shapes(**variants: object) -> Callable[[S], S]:
    """Register one function for several shapes. Its first argument is the value given here for the line's shape."""

    def register(make: S) -> S:
        SHAPES.update({name: partial(make, variant) for name, variant in variants.items()})
        return make

    return register


@dataclass
class OpenFight:
    """The battle, raid or air battle under way."""

    territory: str
    attacker: str
    defender: str | None = None
    combat_round: int | None = None
    cause: str = "combat"  # of the next losses
    stalemate: bool = False


@dataclass
class Context:
    names: Names
    where: Where = field(default_factory=lambda: Where(file=""))  # of the line being read; `player` is the step's
    text: str = ""
    locate: Callable[[int], tuple[int, int]] | None = None  # from an offset in `text` to the file's line and column
    fight: OpenFight | None = None
    captured: str | None = None  # the territory last taken

    @property
    def player(self) -> str:
        return self.where.get("player") or ""

    @property
    def territory(self) -> str | None:
        return self.fight.territory if self.fight else None

    def make(self, kind: type[E], player: str | None = "", /, **facts: Any) -> E:
        """An event at this line, by the step's player unless another is given, or None for an unknown one."""
        given: dict[str, Any] = {**self.where, **facts}
        if player != "":
            given["player"] = player and str(player)
        return kind(**given)

    def note(self, topic: str = "", player: str = "", **facts: Any) -> Note:
        if topic in ("", "resources") and may_state_money(self.text):
            topic = "unread_income"
        return self.make(Note, player, text=self.text, topic=topic, **facts)

    def spots(self, **offsets: int | None) -> Spots | None:
        if self.locate is None:
            return None
        return {name: self.locate(offset) for name, offset in offsets.items() if offset is not None}
