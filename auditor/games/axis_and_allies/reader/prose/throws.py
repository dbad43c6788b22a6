"""Finds in a clause about dice which figures are dice, which are hits and which count units, and whose each are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from auditor.games.axis_and_allies.events import Side
from auditor.games.axis_and_allies.reader.phrases import Word, faces_in, fault
from auditor.games.axis_and_allies.reader.prose.context import Context, count_of, unclear
from auditor.games.axis_and_allies.reader.prose.memory import ENEMY
from auditor.games.axis_and_allies.reader.prose.parts import (
    PARTIES,
    PAUSES,
    Ambiguous,
    Clause,
    Part,
    Spot,
    Stray,
    classes,
    first_of,
    spoken,
    spots,
)
from auditor.kit import token_at

_IDLE = classes("roll raid bombard take land have with for by to from in at versus equals gain plus all both other")
_IDLE |= classes("dice there safe ordinal left") | set(PAUSES)
_REPLY = r"back|repl|answer|respond|return|retaliat"
_MOST_DICE = 100


@dataclass(eq=False)
class Throw:
    """Units that roll together, as far as the line tells of them."""

    word: Word
    party: Part | None = None
    side: Side | None = None
    stacks: list[Part] = field(default_factory=list)
    faces: list[int] = field(default_factory=list)
    hits: int | None = None
    strength: int | None = None
    dice: Part | None = None  # how many are said to be rolled
    is_alone: bool = False  # its hits are no total of the throws before it
    is_total: bool = False  # they are those of the whole round: `3 hits altogether`
    hits_first: bool = False  # its dice follow its hits
    is_closed: bool = False  # its units followed its dice

    @property
    def is_thrown(self) -> bool:
        return bool(self.faces) or self.hits is not None


def faces_of(part: Part) -> list[int]:
    """Dice may be run together, as in `146`."""
    if part.kind == "faces":
        return faces_of(part.traits[0]) * min(part.number or 0, _MOST_DICE)
    return list(faces_in(token_at("FACES", str(part.number), part.word.column - 1)))


class Throws:
    def __init__(self, context: Context, clause: Clause) -> None:
        self._context, self._parts = context, clause.parts
        self._throws = [Throw(clause.word)]
        self._is_aiming = False
        self._used: Part | None = None  # a figure that the word before it has taken
        self.sites: list[Part] = []
        self.money: Part | None = None  # what bombs cost
        for spot in spots(clause.parts):
            if spot.part is not self._used:
                self._add(spot)
        self.thrown = [throw for throw in self._throws if throw.is_thrown]
        self.idle = [stack for throw in self._throws if not throw.is_thrown for stack in throw.stacks]

    @property
    def _throw(self) -> Throw:
        return self._throws[-1]

    def _next(self, part: Part) -> Throw:
        """The throw in hand, or a new one of its side if that has been thrown."""
        if self._throw.is_thrown:
            self._throws.append(Throw(part.word, self._throw.party, self._throw.side))
        return self._throw

    def _add(self, spot: Spot) -> None:
        part = spot.part
        is_power = part.kind == "name" and self._context.side(part) and spot.before.kind != "raid"
        if part.kind == "stack":
            self._stack(spot)
        elif is_power or part.kind in (*PARTIES, "attack", "defend"):
            self._party(spot)
        elif part.name:
            self.sites.append(part)
        elif part.kind in ("number", "faces", "face"):
            self._number(spot)
        elif part.kind == "hits":
            self._count_of_hits(part)
        elif part.kind == "hit":
            self._hit(spot)
        elif part.kind in ("miss", "no"):
            self._miss(spot)
        else:
            self._sign(spot)

    def _sign(self, spot: Spot) -> None:
        part, throw = spot.part, self._throw
        is_score = part.kind == "versus" or (part.kind == "to" and not throw.faces)
        if part.kind == "money" and not self.money and sum(throw.faces) in (0, part.number):
            self.money = part
        elif part.kind == "dice" and part.number is not None:
            self._next(part).dice = part
        elif part.kind == "equals":
            throw.is_total |= any(word in part.text for word in ("total", "all", "together"))
        elif is_score and throw.is_thrown and spot.after.kind in ("number", "hits"):  # `3 hits to 4`
            throw.side = throw.side or "attacker"
            self._throws.append(Throw(part.word, None, ENEMY[throw.side]))
        elif part.kind == "roll" and re.search(_REPLY, part.text) and not (throw.party or throw.is_thrown):
            throw.side = "defender"
        elif part.kind not in _IDLE:
            raise Stray(part)

    def _party(self, spot: Spot) -> None:
        part, throw, before = spot.part, self._throw, spot.before.kind
        side, is_verb = self._context.side(part) or "defender", part.kind in ("attack", "defend")
        has_rolled = throw.is_thrown or self._throws[1:] or self._context.memory.volleys("attacker")
        if part.kind == "they" and not has_rolled:
            raise Ambiguous(part.word, "the attackers or the defenders", "name the power")
        if throw.is_thrown and before in ("in", "versus"):  # `2 hits on you`
            throw.side = throw.side or ENEMY[side]
        elif throw.is_thrown and before in ("for", "by", "to", "from") and throw.party is None:  # `2 hits for me`
            throw.party, throw.side = part, side
        elif is_verb and not throw.is_thrown and (throw.stacks or throw.party):
            throw.side = throw.side or side
        else:
            throw = self._next(part)
            throw.party, throw.side = part, side

    # Units

    def _stack(self, spot: Spot) -> None:
        context, part, throw = self._context, spot.part, self._throw
        if self._is_target(spot):
            return
        if self._counts_a_die(spot):
            throw.faces += faces_of(part)
            part = part._replace(number=None)
        is_labelled = spot.before.kind in ("for", "with", "from", "by", "in") or spot.after.text == ")"
        if throw.is_thrown and not throw.stacks and is_labelled:  # `4 for the carrier`, `1, 3 (infantry)`
            throw.is_closed = True
        else:
            throw = self._next(part)
        if side := context.side(part):
            if throw.stacks and throw.side not in (None, side):
                raise Stray(part)
            throw.party, throw.side = context.owner(part) or (throw.party if throw.side == side else None), side
        throw.stacks.append(part)

    def _is_target(self, spot: Spot) -> bool:
        """`The subs fire at the cruiser`. Only a gun's aim matters, and the notation has a line for that."""
        context, throw, before = self._context, self._throw, spot.before.kind
        is_object = before in ("roll", "in", "versus") or (self._is_aiming and before in ("plus", "and"))
        self._is_aiming = is_object and bool(throw.stacks) and not (throw.is_thrown or spot.part.text[0].isdecimal())
        shooters = [stack for stack in throw.stacks if stack.kind == "stack"]
        if self._is_aiming and context.are(shooters, "aa_in_battle") and not context.are([spot.part], "air"):
            raise Stray(spot.part)
        return self._is_aiming

    def _counts_a_die(self, spot: Spot) -> bool:
        """Whether the 6 in `inf 1 4 6 tank 5` is the last die of the infantry, and no count of tanks."""
        part, throw = spot.part, self._throw
        has_comma = spot.before.text == "," and bool(throw.faces) and throw.hits is None
        may_be = (has_comma or spot.before.kind in ("number", "stack")) and not throw.is_closed
        if not (may_be and part.text[0].isdecimal() and 1 <= (part.number or 0) <= 6):
            return False
        runs_on = not has_comma or spot.before.touches(part)
        if throw.stacks and throw.stacks[-1].number is not None:
            return runs_on and len(throw.faces) == throw.stacks[-1].number - 1
        if runs_on and (throw.stacks or has_comma):
            return True
        following = takewhile(lambda each: each.kind in ("number", "roll", "at", *PAUSES), spot.rest)
        fits = sum(each.kind == "number" for each in following) == part.number
        if fits != has_comma:
            raise Ambiguous(part.word, "a count of units, or a die and then a unit", "put `;` after the dice")
        return not fits

    # Figures

    def _number(self, spot: Spot) -> None:
        part, throw, before, after = spot.part, self._throw, spot.before.kind, spot.after.kind
        coming = [each.kind for each in spoken(spot.rest)]
        if (
            throw.faces
            and after == "miss"
            and (throw.hits is not None or (spot.after.text == "misses" and part.number != 1))
        ):
            return  # `2 hits, 3 misses`
        if not throw.faces and self._sets_dice(spot, coming):
            return
        if after == "roll" and (not throw.stacks or (throw.is_thrown and before in (*PAUSES, "other"))):
            self._next(part).stacks.append(part)  # `the other eight rolled`
        elif throw.faces and before in ("equals", "gain", "for"):
            self._score(part)
        elif throw.hits is not None and not (
            throw.faces or before in ("with", "colon", "roll") or spot.before.text == "("
        ):
            if after != "for":
                raise Stray(part)
            self._throws.append(Throw(part.word, hits=part.number))  # `4 hits for me, 4 for the French`
        elif not throw.is_thrown and coming[:1] != ["number"] and self._gives_hits(coming):
            throw.hits = part.number
        else:
            throw.hits_first |= throw.hits is not None and not throw.faces
            is_over = throw.is_closed or (throw.hits is not None and not throw.hits_first)
            (self._next(part) if is_over else throw).faces += faces_of(part)

    def _sets_dice(self, spot: Spot, coming: Sequence[str]) -> bool:
        """Takes either figure of `8 @ 1`, before the dice."""
        is_label = spot.after.kind == "colon" and coming[:1] != ["hits"]
        is_wanted = spot.before.text.startswith("need") or (spot.before.text == "hit on" and not self._is_single())
        if spot.after.kind in ("at", "in") and not spot.after.name and coming[1:2] in (["number"], ["face"]):
            self._throw.dice = spot.part
        elif spot.before.kind in ("at", "in") and coming[:1] in (["number"], ["roll"], ["hits"], ["dice"]):
            self._throw.strength = spot.part.number
        elif is_label or is_wanted or (spot.after.kind, spot.before.kind) == ("via", "stack"):
            raise Stray(spot.part)
        else:
            return False
        return True

    def _gives_hits(self, coming: Sequence[str]) -> bool:
        """Whether a figure alone counts hits: `I got 3 hits, you got 2`; `hits: me 3, you 2`; `Italy scores 4`."""
        earlier = [each for each in self._throws if each.is_thrown]
        scores = any(part.text.startswith(("scor", "inflict")) for part in self._parts)
        if self._parts[0].text == "hits" or (scores and not self._throw.stacks and coming[:1] != ["hits"]):
            return True
        return bool(earlier) and not (any(each.faces for each in earlier) or earlier[-1].is_alone)

    # Hits

    def _is_single(self) -> bool:
        return not self._throw.faces and [count_of(stack) for stack in self._throw.stacks] == [1]

    def _count_of_hits(self, part: Part) -> None:
        throw = self._throw
        if part.text.endswith("hit") and (part.number or 0) > 1 and self._is_single():  # `ftr 3 hit`
            throw.faces, throw.hits, throw.is_alone = faces_of(part), 1, True
        else:
            self._score(part)

    def _hit(self, spot: Spot) -> None:
        throw, figure = self._throw, first_of(spot.rest[spot.after.kind == "colon" :])
        is_verb = spot.after.kind == "with" and not (throw.is_thrown or throw.stacks)  # `you hit back with 2 and 5`
        if is_verb or (spot.part.text == "hits" and not spot.earlier):
            return
        if throw.faces and spot.before.kind in ("all", "both"):
            throw.hits, throw.is_alone = len(throw.faces), True
        elif len(throw.faces) == 1 or self._is_single():
            throw.hits, throw.is_alone = 1, True
        elif figure.kind == "number":  # `hits: 3`
            self._score(figure)
            self._used = figure
        else:
            raise unclear(spot.part)

    def _miss(self, spot: Spot) -> None:
        is_object = spot.before.kind in ("in", "at", "versus") or spot.after.kind in ("stack", "colon", "number")
        if spot.part.kind == "no" and is_object:
            raise Stray(spot.part)
        if self._throw.hits is None:
            self._throw.hits, self._throw.is_alone = 0, spot.before.kind != "all"

    def _score(self, figure: Part) -> None:
        """A second count of hits is the total of the first ones."""
        throw = self._throw
        own = sum(each.hits or 0 for each in self._throws if each.side == throw.side)
        earlier = sum(volley.hits or 0 for volley in self._context.memory.volleys(throw.side or "attacker"))
        if throw.hits is None:
            throw.hits = figure.number
        elif figure.number not in (own, own + earlier):
            message = f"the hits before it make {own}, and not {figure.number}"
            raise fault([figure.word], message, "give each side its own line")
