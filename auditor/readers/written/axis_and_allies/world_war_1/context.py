"""Where a log of 1914 stands as it is read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from auditor.games.axis_and_allies.events import Bombing, Loss, Move, Phase, Raid, Step
from auditor.games.axis_and_allies.typed import Declaration, Holding
from auditor.games.axis_and_allies.ww1 import GERMANS, IRELAND, NEUTRALS, SWITZERLAND, usual_patron
from auditor.readers.written.axis_and_allies.context import Context, E
from auditor.readers.written.axis_and_allies.edition import Edition
from auditor.readers.written.axis_and_allies.stacks import Stack
from auditor.readers.written.axis_and_allies.syntax import Node, Phrase, Phrases

_NOT_IN_1914 = {"research", "develop", "rocket", "intercept", "aim", "setback"}
_REBELS = ("rebel", "rebels")


def names_rebels(words: Phrase) -> bool:
    return any(word.text in _REBELS for word in words)


class Front(Context):
    def __init__(self, edition: Edition, own: Mapping[str, Callable[..., None]]) -> None:
        """`own` are the readers of the statements that are new in 1914, or mean more in it."""
        super().__init__(edition)
        self.patrons: dict[str, str] = {}
        """Who commands each neutral's army."""
        self._own = own
        self._rebels: dict[int, int] = {}
        """The rebels that the statement in hand names, by their column."""

    def carry_out(self, node: Node) -> None:
        self._rebels = {}
        if node.data in _NOT_IN_1914:
            raise self.error(f"{self.board.name} has no such statement", "it belongs to Classic; check the `game` line")
        if node.data in self._own:
            self._own[node.data](self, *node.children)
        else:
            super().carry_out(node)

    def enter(self, phase: Phase) -> None:
        """There is one movement phase. A late entrain does not reopen it, since its own clause reports that."""
        phase = Phase.COMBAT_MOVE if phase == Phase.NONCOMBAT_MOVE else phase
        if not (phase == Phase.COMBAT_MOVE and self.past(phase) and "entrain" in self.line.text.lower()):
            super().enter(phase)

    def stacks(self, phrases: Phrases, *, placed: bool = False) -> list[Stack]:
        stacks = super().stacks(phrases, placed=placed)
        self._rebels |= {stack.words[0].column: stack.count for stack in stacks if names_rebels(stack.words)}
        return [replace(stack, owner=GERMANS) if self._foreign_rebels(stack) else stack for stack in stacks]

    def _foreign_rebels(self, stack: Stack) -> bool:
        """Rebels are Germany's, whoever's line names them."""
        return names_rebels(stack.words) and (self.now.player != GERMANS or self.now.phase == Phase.SETUP)

    def neutral(self, who: Phrase | None) -> str | None:
        """The neutral that these words name, if they name one and no power."""
        if not who or self.names.powers.meanings(who):
            return None
        if who[-1].text == "swiss":
            return SWITZERLAND
        if who[-1].text in ("neutral", "neutrals") and self.now.fight:
            places = {self.now.fight.territory}
        else:
            places = self.names.places.meanings(who)
        return min(places) if len(places) == 1 and places <= NEUTRALS.keys() else None

    def actor(self, who: Phrase | None) -> str:
        """A neutral or the rebels may be named for the power that commands them."""
        if who and (names_rebels(who) or who[-1].text == "irish"):
            self.mover()
            return GERMANS
        if neutral := self.neutral(who):
            return self.patrons.setdefault(neutral, self.now.defender or usual_patron(neutral, self.mover()))
        return super().actor(who)

    def emit(self, kind: type[E], player: str | None = None, **fields: Any) -> E:
        if kind in (Raid, Bombing) or fields.get("mission") not in (None, "entrain"):
            raise self.error(f"{self.board.name} has no raids, escorts, airlifts or kamikazes")
        if kind is Step and self.now.phase == Phase.COMBAT_MOVE:
            fields["name"] = "Movement"
        if self._rebels and kind in (Move, Loss, Holding) and fields.get("origin", fields.get("territory")) == IRELAND:
            # Rebels are German infantry on the board, so the count goes ahead of the event that it qualifies.
            super().emit(Declaration, topic="rebels", territory=IRELAND, amount=sum(self._rebels.values()))
            self._rebels = {}
        return super().emit(kind, player, **fields)
