"""What the parser makes of a line: events that lack only their place in the game."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from auditor.games.russian_campaign.calendar import Clock
from auditor.games.russian_campaign.events import Description, Heading, Loss, Remnant
from auditor.games.russian_campaign.reader import phrases
from auditor.games.russian_campaign.reader.phrases import Fields
from auditor.kit import Event, Token, Tree, column_of


class Draft(NamedTuple):
    event: type[Event]
    column: int
    fields: Fields

    def having(self, **fields: Any) -> "Draft":
        return self._replace(fields=self.fields | fields)


class Named(NamedTuple):
    """A unit's name, with the brackets that may follow it."""

    token: Token
    note: Token | None = None

    @property
    def name(self) -> str:
        return phrases.tidy(self.token)

    def described(self, **fields: Any) -> Iterator[Draft]:
        if self.note:
            yield draft(Description, self.token, unit=self.name, **(fields | phrases.description([self.note])))


class Parts:
    """The children of a grammar rule, found by their terminal's name."""

    def __init__(self, children: Sequence[object]) -> None:
        self.tokens = [child for child in children if isinstance(child, Token)]
        self.trees: list[Tree[Any]] = [child for child in children if isinstance(child, Tree)]

    def __getitem__(self, terminal: str) -> Token | None:
        return next((token for token in self.tokens if token.type == terminal), None)

    def all(self, *terminals: str) -> list[Token]:
        return [token for token in self.tokens if token.type in terminals]

    def path(self) -> Fields:
        return phrases.path(self.all("PATH"), from_start=self["TO"] is None, through=self["THROUGH"])

    def names(self) -> list[Named]:
        found: list[Named] = []
        for token in self.tokens:
            if token.type == "NOTE":
                found[-1] = Named(found[-1].token, token)
            else:
                found.append(Named(token))
        return found


def draft(event: type[Event], at: Token, **fields: Any) -> Draft:
    return Draft(event, column_of(at), fields)


def clock_after(items: Sequence[object], clock: Clock) -> Clock:
    """The clock once a line has been read. A heading comes first among its items."""
    if items and isinstance(first := items[0], Draft) and first.event is Heading:
        return clock.after(Heading(file="", **first.fields).clock)
    return clock


def loss(unit: str, word: Token, cause: Token | None = None) -> Draft:
    said = word.lower()
    fate = "surrendered" if "surrender" in said else "removed" if "removed" in said else "eliminated"
    reason = cause and ("supply" if "suppl" in cause.lower() else "no retreat")
    return draft(Loss, word, unit=unit, fate=fate, cause=reason)


class MadeUpName(str):
    """The name of a battlegroup that the log leaves unnamed. The reader numbers any later one of the same name."""


def remnant(parts: Parts, given_name: str | None, parent: str | None, named_after: str) -> list[Draft]:
    name = phrases.tidy(given_name) if given_name else MadeUpName(f"{named_after} battlegroup")
    traits = phrases.description(parts.all("NOTE")) | {"battlegroup": True}
    flight = {"chosen_by": phrases.role(parts["CHOSEN_BY"]), "surrounded": parts["CANNOT_RETREAT"] is not None}
    return [
        draft(Description, parts.tokens[0], unit=name, **traits),
        draft(Remnant, parts.tokens[0], battlegroup=name, unit=parent, **flight, **parts.path()),
    ]
