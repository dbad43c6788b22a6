"""Where a log of 1914 stands as it is read."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any

from auditor.games.axis_and_allies.events import (
    Bombing,
    Damage,
    Loss,
    Move,
    Payment,
    Phase,
    Purchase,
    Raid,
    Retreat,
    Step,
    Volley,
)
from auditor.games.axis_and_allies.reader.context import Context, E, F
from auditor.games.axis_and_allies.reader.edition import Edition
from auditor.games.axis_and_allies.reader.stacks import Stack
from auditor.games.axis_and_allies.reader.syntax import Phrase, Phrases, Word
from auditor.games.axis_and_allies.reader.world_war_1.words import PEOPLES
from auditor.games.axis_and_allies.typed import Declaration, Holding
from auditor.games.axis_and_allies.ww1 import GERMANS, IRELAND, NEUTRALS, usual_patron
from auditor.kit import Event, Line, Token, Tree

_NOT_IN_1914 = {"research", "develop", "rocket", "intercept", "aim", "setback"}
_REBELS = ("rebel", "rebels", "irish")
_VIA = re.compile(r"(?i)\b(?:via|through|thru)\b")
_OWN: dict[str, Callable[..., None]] = {}

ENTRAIN = re.compile(r"(?i)\b(?:entrain|rail|by +train)")
NO_MISSIONS = "has no raids, escorts, airlifts or kamikazes"


def statement(handler: F) -> F:
    """Register the reader of a statement that is new in 1914, or means more in it."""
    _OWN[handler.__name__] = handler
    return handler


def names_rebels(words: Phrase) -> bool:
    return any(word.text in _REBELS for word in words)


class Front(Context):
    def __init__(self, edition: Edition) -> None:
        super().__init__(edition)
        self.patrons: dict[str, str] = {}
        """Who commands each neutral's army."""
        self.entered: dict[str, tuple[int | None, str | None]] = {}
        """The round and the power of the turn in which the log first puts units in a place."""
        self.hazard: Volley | None = None
        """The dice for mines or a barrage, while only losses have followed them."""
        self.train_heading: tuple[Line, Token] | None = None
        self._purchase: Purchase | None = None
        self._rebels: dict[int, int] = {}
        """The rebels that the statement in hand names, by their column."""

    def carry_out(self, node: Tree) -> None:
        self._rebels = {}
        if node.data in _NOT_IN_1914:
            raise self.error(f"{self.board.name} has no such statement", "it belongs to Classic; check the `game` line")
        if node.data in _OWN:
            _OWN[node.data](self, *node.children)
        else:
            super().carry_out(node)

    def enter(self, phase: Phase) -> None:
        """There is one movement phase. A late entrain does not reopen it, since its own clause reports that."""
        phase = Phase.COMBAT_MOVE if phase == Phase.NONCOMBAT_MOVE else phase
        if not (phase == Phase.COMBAT_MOVE and self.past(phase) and ENTRAIN.search(self.line.text)):
            super().enter(phase)

    def stacks(self, phrases: Phrases, *, placed: bool = False) -> list[Stack]:
        stacks = super().stacks(phrases, placed=placed)
        self._rebels |= {stack.words[0].column: stack.count for stack in stacks if names_rebels(stack.words)}
        return [replace(stack, owner=GERMANS) if self._foreign_rebels(stack) else stack for stack in stacks]

    def _foreign_rebels(self, stack: Stack) -> bool:
        """Rebels are Germany's, whoever's line names them."""
        return names_rebels(stack.words) and (self.now.player != GERMANS or self.now.phase == Phase.SETUP)

    def words(self, text: str) -> Phrase:
        """Words that the line in hand implies, as if it began with them."""
        return tuple(Word(part.lower(), self.indent, part) for part in text.split())

    def neutral(self, who: Phrase | None) -> str | None:
        """The neutral that these words name, if they name one and no power."""
        if not who or self.names.powers.meanings(who):
            return None
        if land := PEOPLES.get(who[-1].text):
            return land
        if who[-1].text in ("neutral", "neutrals") and self.now.fight:
            places = {self.now.fight.territory}
        else:
            places = self.names.places.meanings(who)
        return min(places) if len(places) == 1 and places <= NEUTRALS.keys() else None

    def actor(self, who: Phrase | None) -> str:
        """A neutral or the rebels may be named for the power that commands them."""
        if who and names_rebels(who):
            self.mover()
            return GERMANS
        if neutral := self.neutral(who):
            return self.patrons.setdefault(neutral, self.now.defender or usual_patron(neutral, self.mover()))
        return super().actor(who)

    def emit(self, kind: type[E], player: str | None = None, **fields: Any) -> E:
        if kind in (Raid, Bombing) or fields.get("mission") not in (None, "entrain"):
            raise self.error(f"{self.board.name} {NO_MISSIONS}")
        if kind not in (Loss, Damage):
            self.hazard = None
        if self._rebels and kind in (Move, Loss, Holding) and fields.get("origin", fields.get("territory")) == IRELAND:
            # Rebels are German infantry on the board, so the count goes ahead of the event that it qualifies.
            super().emit(Declaration, topic="rebels", territory=IRELAND, amount=sum(self._rebels.values()))
            self._rebels = {}
        event = super().emit(kind, player, **(fields | self._corrections(kind, fields)))
        if isinstance(event, Move):
            self.entered.setdefault(event.destination, (self.now.round, self.now.player))
        elif isinstance(event, Holding):
            self.entered.setdefault(event.territory, (None, None))
        self._mind_the_balance(event)
        return event

    def _corrections(self, kind: type[Event], fields: dict[str, Any]) -> dict[str, Any]:
        rounds = self.now.rounds
        if kind is Step and self.now.phase == Phase.COMBAT_MOVE:
            return {"name": "Movement"}
        if kind is Retreat and fields["submerged"] and rounds.number > 1 and not rounds.fired:
            # To submerge at the head of a round is to do so after the last.
            return {"combat_round": rounds.number - 1}
        if fields.get("mission") == "entrain" and _VIA.search(self.line.text):
            # `via` may name only some of the spaces on the way, and then a route is searched for.
            spaces = self.board.territories
            if any(there not in spaces[here].neighbours for here, there in pairwise(fields["route"] or ())):
                return {"route": None}
        return {}

    def _mind_the_balance(self, event: Event) -> None:
        """`save 0` may or may not allow for a payment that stands below it, so it is then left to be worked out."""
        if isinstance(event, Purchase | Step):
            self._purchase = event if isinstance(event, Purchase) and event.balance is not None else None
        elif isinstance(event, Payment) and self._purchase:
            self.amendments.append((self._purchase, [replace(self._purchase, balance=None)]))
            self._purchase = None
