"""A map's conditions, read alike from its XML and from a save."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from auditor.games.axis_and_allies.board import TECH_NAMES, Attachment, Options
from auditor.games.axis_and_allies.income.estimates import MANY
from auditor.games.axis_and_allies.income.survey import studied
from auditor.games.axis_and_allies.income.triggers import Triggers
from auditor.games.axis_and_allies.replay import State

# In the order in which TripleA tests them. Where a condition pays for each territory, the last test gives the number.
TERRITORY_TESTS = (
    ("direct", "Presence"),
    ("allied", "Presence"),
    ("enemy", "Presence"),
    ("direct", "Exclusion"),
    ("allied", "Exclusion"),
    ("enemy", "Exclusion"),
    ("enemySurface", "Exclusion"),
    ("allied", "Ownership"),
    ("direct", "Ownership"),
)
GROUPS = ("original", "originalNoWater", "enemy", "controlled", "controlledNoWater", "all", "map")

_MODELLED = """conditions conditionType invert switch rounds turns gameProperty players unitPresence relationship
    atWarPlayers atWarCount techs techCount objectiveValue uses countEach eachMultiple territoryCount"""
_NO_TESTS = """movementRestrictionTerritories movementRestrictionType productionPerXTerritories placementPerTerritory
    maxPlacePerTerritory placementAnyTerritory placementAnySeaZone placementCapturedTerritory unlimitedProduction
    placementInCapitalRestricted dominatingFirstRoundAttack negateDominatingFirstRoundAttack"""
_KNOWN = {
    *f"{_MODELLED} {_NO_TESTS}".lower().split(),
    *(f"{whose}{test}Territories".lower() for whose, test in TERRITORY_TESTS),
}
_UNSET = ("", "false", "0", "-1")  # a save lists every option, whether or not the map gives it
_SPAN = re.compile(r"(\d{1,10})(?:-(\d{1,10}|\+))?")
_WHOLE = re.compile(r"-?\d{1,10}")
_DEEPEST = 40


class Unmodelled(Exception):
    """Its text completes "because the objective ..."."""


class TerritoryTest(NamedTuple):
    whose: str
    test: str
    needed: int | None  # None for all of them
    places: tuple[str, ...]
    group: str | None  # one of GROUPS, in place of a list


class Quota(NamedTuple):
    """So many of these must hold. A number of 0 means that none may."""

    number: int
    names: tuple[str, ...]


@dataclass(eq=False, repr=False)
class Condition:
    """It holds if all its tests do, or with `inverted` if any does not."""

    name: str
    holder: str
    inverted: bool = False
    parts: tuple["Condition", ...] = ()
    parts_needed: tuple[int, int] = (0, 0)  # the fewest and the most
    switch: bool = True
    rounds: tuple[tuple[int, int], ...] = ()
    option: str = ""
    players: tuple[str, ...] = ()
    territories: tuple[TerritoryTest, ...] = ()
    units: tuple[Quota, ...] = ()  # what counts as presence, or is the most that an exclusion allows
    enemies: Quota | None = None
    techs: Quota | None = None
    relationships: tuple[tuple[str, str, str], ...] = ()
    for_each: bool = False
    unmodelled: str = ""  # a further test, which cannot be made


class Conditions:
    """Reads each condition when it is first wanted, since a map may have hundreds that no objective rests on."""

    def __init__(self, game: State) -> None:
        self._board, self._triggers = game.map, studied(game, Triggers)
        self._named: defaultdict[str, list[Attachment]] = defaultdict(list)
        for attachment in self._board.attachments:
            if attachment.kind == "Rules":
                self._named[attachment.name].append(attachment)
        self._read: dict[tuple[str, str], Condition] = {}

    def of(self, attachment: Attachment, depth: int = 0) -> Condition:
        """The condition that an objective or a trigger sets. One that cannot be read is wholly `unmodelled`."""
        key = attachment.to, attachment.name
        if key not in self._read:
            self._read[key] = Condition(attachment.name, attachment.to, unmodelled="rests on itself")
            try:
                self._read[key] = self._condition(attachment, depth)
            except Unmodelled as reason:
                self._read[key] = Condition(attachment.name, attachment.to, unmodelled=str(reason))
        return self._read[key]

    def _condition(self, attachment: Attachment, depth: int) -> Condition:
        options, name, holder = attachment.options, attachment.name, attachment.to
        if name in self._triggers.rewritten or depth > _DEEPEST:
            raise Unmodelled(f"rests on {name}, which {'lies too deep' if depth > _DEEPEST else 'a trigger rewrites'}")
        names = (*options.names("conditions"), *options.names("trigger"))
        parts = tuple(self._part(part, depth + 1) for part in names if part)
        needed, inverted = _parts_needed(options.text("conditionType", "AND"), len(parts)), options.flag("invert")
        if attachment.kind == "Trigger":
            if not parts:
                raise Unmodelled("has no condition")
            by_chance = options.text("chance", "1:1") != "1:1"
            return Condition(name, holder, inverted, parts, needed, unmodelled="is left to chance" * by_chance)
        tests = [(whose, test, options.text(f"{whose}{test}Territories")) for whose, test in TERRITORY_TESTS]
        relationships = options.rows("relationship")
        lasting = any(len(row) > 3 and row[3] not in ("-1", "0") for row in relationships)
        return Condition(
            name,
            holder,
            inverted,
            parts,
            needed,
            switch=options.flag("switch", True),
            rounds=tuple(map(_span, (*options.names("rounds"), *options.names("turns")))),
            option=options.text("gameProperty"),
            players=_among(options.names("players") or [holder], self._board.players),
            territories=tuple(self._territory_test(whose, test, text) for whose, test, text in tests if text),
            units=tuple({quota.names: quota for quota in map(self._unit_quota, options.rows("unitPresence"))}.values()),
            enemies=_quota(options, "atWarPlayers", "atWarCount", self._board.players),
            techs=_quota(options, "techs", "techCount", {*self._board.techs, *TECH_NAMES, *TECH_NAMES.values()}),
            relationships=() if lasting else tuple(map(self._relationship, relationships)),
            for_each=any(text.startswith("each:") for *_, text in tests),
            unmodelled="asks how long a relationship has lasted" if lasting else _unknown_test(options),
        )

    def _part(self, name: str, depth: int) -> Condition:
        found = self._named[name]
        if not found or found.count(found[0]) < len(found):
            raise Unmodelled(f"rests on {name}, which the map {'defines in several ways' if found else 'lacks'}")
        return self.of(found[0], depth)

    def _territory_test(self, whose: str, test: str, text: str) -> TerritoryTest:
        first, *rest = text.split(":")
        needed = 1 if first == "each" else int(first) if _WHOLE.fullmatch(first) else None
        names = [first, *rest] if needed is None else rest
        if needed is not None and needed < 1:
            raise Unmodelled("asks for no territory at all, which engines read differently")
        if len(names) == 1 and names[0] in GROUPS:
            return TerritoryTest(whose, test, needed, (), names[0])
        return TerritoryTest(whose, test, needed, _among(names, self._board.territories), None)

    def _unit_quota(self, row: list[str]) -> Quota:
        count, *names = row
        is_any = [name.lower() for name in names] == ["any"]
        return Quota(whole(count), tuple(self._board.units) if is_any else _among(names, self._board.units))

    def _relationship(self, row: list[str]) -> tuple[str, str, str]:
        _among(row[2:3], {*self._board.relationships, "anyWar", "anyAllied", "anyNeutral"})
        _among(row[:2], self._board.players)
        return row[0], row[1], row[2]


def whole(text: str) -> int:
    if not _WHOLE.fullmatch(text.strip()):
        raise Unmodelled(f"has '{text[:40]}' where a number belongs")
    return int(text)


def _among(names: Iterable[str], known: Collection[str]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(names))
    for name in distinct or [""]:
        if name not in known:
            raise Unmodelled(f"names '{name[:40]}', which the map does not define")
    return distinct


def _span(text: str) -> tuple[int, int]:
    if not (match := _SPAN.fullmatch(text)):
        raise Unmodelled(f"has '{text[:40]}' where a number or a range belongs")
    return int(match[1]), MANY if match[2] == "+" else int(match[2] or match[1])


def _parts_needed(kind: str, count: int) -> tuple[int, int]:
    return {"AND": (count, count), "OR": (1, count), "XOR": (1, 1)}.get(kind.upper()) or _span(kind)


def _quota(options: Options, name: str, count_name: str, known: Collection[str]) -> Quota | None:
    """The XML puts the count before the list. A save keeps it apart."""
    if not (rows := options.rows(name)):
        return None
    if count_name in options:
        return Quota(whole(options.text(count_name)), _among(options.names(name), known))
    first, *rest = rows[-1]
    return Quota(int(first), _among(rest, known)) if _WHOLE.fullmatch(first) else Quota(0, _among(rows[-1], known))


def _unknown_test(options: Options) -> str:
    for name, value in options.items():
        if name == "isai" or not (name in _KNOWN or value in _UNSET or (name, value) == ("chance", "1:1")):
            return f"has a condition of the kind '{name[:40]}'"
    return ""
