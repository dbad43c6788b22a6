"""What a line's names and pronouns stand for: who `you` is, and which units `both fighters` are."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from auditor.games.axis_and_allies.board import UnitType
from auditor.games.axis_and_allies.events import Side
from auditor.games.axis_and_allies.reader.infer import Handlers
from auditor.games.axis_and_allies.reader.infer.log import Log
from auditor.games.axis_and_allies.reader.phrases import WholeLineError, Word, fault, is_plural
from auditor.games.axis_and_allies.reader.prose.memory import Force, Memory
from auditor.games.axis_and_allies.reader.prose.parts import PARTIES, Ambiguous, Part, Stray, WordError, classes
from auditor.games.axis_and_allies.reader.prose.tagging import alliance_named
from auditor.games.axis_and_allies.reader.resolve.names import Names
from auditor.games.axis_and_allies.reader.statements import Place, Stack, UnitList, Who
from auditor.games.axis_and_allies.ww1 import NEUTRALS
from auditor.kit import LineError

MOVE_MODEL = "write it as in 3 inf EEu > Kar"

_MOST_UNITS = 999
_UNCOUNTABLE = classes("infantry inf armour armor arm artillery art arty men")


def listing(stacks: Sequence[Stack], word: Word | None = None) -> UnitList:
    """`word` stands for units that are not named."""
    return UnitList(tuple(stack.words for stack in stacks) or (((word,),) if word else ()), True, stacks)


def distinct(stacks: Sequence[Stack]) -> UnitList:
    """A list that names the same units twice may give a total, a correction or what is left."""
    seen = set()
    for stack in stacks:
        key = (stack.unit, stack.owner, stack.damaged, stack.rebel, stack.place and frozenset(stack.place.ashore))
        if key in seen:
            raise Ambiguous(stack.words[0], "more of the same units, or a new count of them", "give each count once")
        seen.add(key)
    return listing(stacks)


def known_place(territory: str, word: Word) -> Place:
    return Place((word,), {territory}, {territory})


def known_stack(unit: str, count: int, word: Word, place: Place | None = None) -> Stack:
    return Stack(unit, count, (word,), None, damaged=False, hit=False, counted=True, rebel=False, place=place)


def count_of(stack: Part) -> int | None:
    """None where the words mean all that there are, as in `the fighters`."""
    if stack.number is not None or stack.is_said("both"):
        return 2 if stack.number is None else stack.number
    if stack.name is None:
        is_many = not stack.text.endswith(("ship", "plane", "unit"))
    else:
        is_whole = stack.name.text in _UNCOUNTABLE and stack.is_said("the", "other", *PARTIES)
        is_many = is_whole or is_plural(stack.name.text)
    return None if is_many or stack.is_said("all") else 1


def unclear(part: Part) -> LineError:
    return WordError(part.word, "does not say which units, and how many", "write a count and a unit, as in 3 inf")


class Context:
    """One line's view of the log, and what its earlier clauses leave for the later."""

    def __init__(self, log: Log, names: Names, handlers: Handlers) -> None:
        self.log, self.names, self._handlers = log, names, handlers
        self.memory, self.kinds = Memory(log), log.board.units
        self.has_heading = False  # whether the line has begun a battle
        self.subject: Part | None = None  # of the sentence
        self.unit: str | None = None  # the type last named
        self.rollers: set[Side] = set()
        self.fired: list[Part] = []  # the stacks that last rolled, each with its side for a trait
        self.has_missed = False  # whether those missed
        self.fallen: list[Part] = []  # the stack last lost, likewise

    def tell(self, kind: str, *parts: Any) -> None:
        """Hand a statement to its handler."""
        if kind not in self._handlers or kind in self.log.edition.foreign:
            raise WholeLineError(f"{self.log.board.name} has no such statement", "check the `game` line")
        self._handlers[kind](self.log, *parts)

    # Places

    def place(self, part: Part) -> Place:
        if not part.name:
            raise Stray(part)
        return self.names.places.place((part.name,))

    def is_place(self, part: Part) -> bool:
        return part.name is not None and part.kind != "stack" and bool(self.names.places.meanings((part.name,)))

    def entered(self, place: Place) -> set[str]:
        """Those of its meanings that this turn has moved to. A coast's name may stand for the sea off it."""
        reached = self.memory.reached()
        return reached.intersection(place.ashore) or reached.intersection(place.afloat)

    def is_here(self, place: Place) -> bool:
        """Whether it is that of the battle in hand."""
        fight = self.log.turn.fight
        return fight is not None and fight.territory in (self.entered(place) or place.ashore | place.afloat)

    # Powers

    def power(self, part: Part) -> str | None:
        return self.names.powers.find([part.name]) if part.name and part.kind != "stack" else None

    def who(self, part: Part) -> Who | None:
        """The power, side or neutral that a name stands for."""
        who = self.names.who((part.name,), self.log.turn) if part.name and part.kind != "stack" else None
        return who if who and (who.power or who.side or who.neutral) else None

    def is_mover(self, part: Part) -> bool:
        return part.kind in ("me", "attacker") or (part.kind == "name" and self.power(part) == self.log.mover())

    def side(self, part: Part) -> Side | None:
        """The side that a party or a name stands for, or that a stack is said to be on."""
        if part.kind == "stack":
            is_defence = any(trait.text in ("defenders", "defending") for trait in part.traits)
            return "defender" if is_defence else self.first_side(part.traits)
        if part.kind in (*PARTIES, "attack"):
            return "attacker" if part.kind in ("me", "attacker", "attack") else "defender"
        if part.kind != "name" or part.name is None:
            return None
        if alliance := alliance_named(self.names, part.name.text):
            return self.log.side_of(alliance)
        who = self.who(part)
        return who and ("defender" if who.neutral else self.log.side_of(who.power or who.side))

    def first_side(self, parts: Iterable[Part]) -> Side | None:
        return next((side for part in parts if (side := self.side(part))), None)

    def owner(self, stack: Part) -> Part | None:
        """The word that says whose a stack is."""
        return next((trait for trait in stack.traits if self.side(trait)), None)

    def speaker(self, side: Side, named: Part | None, word: Word) -> Who | None:
        """Who stands for a side in a statement. None is the mover."""
        log = self.log
        if (who := named and self.who(named)) or side == "attacker":
            return who or None
        if log.edition.sides or log.turn.defender:
            return Who((word,), side="defender")
        site = log.turn.fight.territory if log.turn.fight else ""
        is_invaded = site in NEUTRALS and log.entered.get(site) == (log.turn.round, log.turn.player)
        if is_invaded and log.side_of(NEUTRALS[site]) == "defender":
            return Who((word,), neutral=site)
        return self.defender(site, word)

    def defender(self, site: str, word: Word) -> Who:
        power = self.log.turn.defender or self.memory.sole_enemy(site)
        return Who((word,), power, None if power else "defender")

    # Units

    def types(self, stack: Part) -> list[UnitType]:
        """Those that its words cover."""
        if stack.name:
            return [self.kinds[self.names.units.get([stack.name])]]
        if stack.is_said("ships", "planes"):
            return [kind for kind in self.kinds.values() if (kind.sea if stack.is_said("ships") else kind.air)]
        return [kind for kind in self.kinds.values() if not (kind.infrastructure or kind.factory)]

    def are(self, stacks: Iterable[Part], quality: str) -> bool:
        """Whether all these units have a quality of `UnitType`, such as `air`."""
        return all(getattr(kind, quality) for stack in stacks for kind in self.types(stack))

    def among(self, stack: Part, force: Force | None) -> Force:
        """The units of a force that its words cover."""
        names = {kind.name for kind in self.types(stack)}
        return Counter({unit: count for unit, count in (force or {}).items() if count > 0 and unit in names})

    def stacks(self, stack: Part, force: Force | None = None, place: Place | None = None) -> list[Stack]:
        """`force` supplies what the words leave out: the count of `the fighters`, or the types of `both ships`."""
        count, found = count_of(stack), self.among(stack, force)
        if count is not None and (stack.name or len(found) == 1):
            found = Counter({self.types(stack)[0].name if stack.name else min(found): count})
        elif not found or count not in (None, found.total()):
            raise unclear(stack)
        if found.total() > _MOST_UNITS:
            raise fault([stack.word], f"a stack may hold at most {_MOST_UNITS} units")
        self.unit = next(iter(found))
        owner = next((power for trait in stack.traits if (power := self.power(trait))), None)
        damaged, rebel = stack.is_said("damaged"), self.names.are_rebels((stack.name or stack.word,))
        plain = (known_stack(unit, number, stack.word, place) for unit, number in found.items() if number)
        return [each._replace(owner=owner, damaged=damaged, rebel=rebel) for each in plain]

    def own_stacks(self, stack: Part, force: Force | None = None) -> list[Stack]:
        """Those of a purchase or a placement, which can be nobody else's, and come from nowhere."""
        if self.side(stack) == "defender" or any(t.kind == "name" and not self.is_mover(t) for t in stack.traits):
            raise Stray(stack)
        return self.stacks(stack, force)

    def repeated(self, figure: Part, unit: str | None = None) -> Part:
        """A number as a stack of the type last named: `two from Manchuria`."""
        if not (unit := unit or self.unit):
            raise unclear(figure)
        return figure._replace(kind="stack").with_name(unit.lower())
