"""Tries a map's conditions against the position."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from auditor.games.axis_and_allies.board import TECH_NAMES
from auditor.games.axis_and_allies.facts import OWNER
from auditor.games.axis_and_allies.income.conditions import Condition, Quota, TerritoryTest
from auditor.games.axis_and_allies.income.estimates import MANY, Estimate, all_of, any_of, between, doubted, sure, total
from auditor.games.axis_and_allies.income.survey import Side, Survey
from auditor.games.axis_and_allies.wording import unit_count
from auditor.kit import Doubt, counted, listed, worst

_MOST_NAMED = 3


class Outcome(NamedTuple):
    met: Estimate
    multiple: Estimate = sure(1)  # how many times it pays, if it is met


def unmodelled(reason: str) -> Doubt:
    return Doubt(f"it {reason}, and that is not modelled", "look it up in TripleA's Objectives panel")


class Trial:
    def __init__(self, survey: Survey, switches: Mapping[tuple[str, str], bool]) -> None:
        """`switches` are those that the log has set so far, by the holder and the name of their condition."""
        self._survey, self._switches = survey, switches
        self._outcomes: dict[Condition, Outcome] = {}

    def outcome(self, condition: Condition) -> Outcome:
        if condition not in self._outcomes:
            truths, multiple = [], sure(1)
            for truth, count in self._tests(condition):
                truths.append(truth)
                multiple = count if count and condition.for_each else multiple
                if not truth.most:
                    break
            met = all_of(truths)
            if condition.inverted and condition.for_each:
                multiple = doubted(1, unmodelled("pays for each territory under an inverted condition"), most=MANY)
            self._outcomes[condition] = Outcome(met.negated() if condition.inverted else met, multiple)
        return self._outcomes[condition]

    def _tests(self, condition: Condition) -> Iterator[tuple[Estimate, Estimate | None]]:
        """Whether each test is passed, and what it has counted."""
        survey, holder = self._survey, condition.holder
        if condition.parts:
            yield between(*condition.parts_needed, [self.outcome(part).met for part in condition.parts]), None
        if not condition.switch or condition.name in survey.triggers.switched:
            yield self._switch(condition), None
        if condition.rounds:
            yield survey.in_rounds(condition.rounds), None
        if condition.option:
            yield survey.option(condition.option), None
        for test in condition.territories:
            yield self._territories(test, condition)
        if condition.enemies:
            yield _filled(condition.enemies, lambda enemy: survey.related(holder, enemy, "anyWar"))
        if condition.techs:
            yield _filled(condition.techs, lambda tech: survey.has_tech(holder, _names_of(tech)))
        for relationship in condition.relationships:
            yield survey.related(*relationship), None
        if condition.unmodelled:
            yield doubted(0, unmodelled(condition.unmodelled)), doubted(1, unmodelled(condition.unmodelled), most=MANY)

    def _switch(self, condition: Condition) -> Estimate:
        survey, name = self._survey, condition.name
        on = self._switches.get((condition.holder, name), condition.switch)
        doubt = survey.past or survey.unprinted(name) if name in survey.triggers.switched else None
        return doubted(on, doubt, f"{name} is switched {'on' if on else 'off'}")

    def _territories(self, test: TerritoryTest, condition: Condition) -> tuple[Estimate, Estimate]:
        survey, side = self._survey, self._side(test, condition.players)
        places, doubt = self._group(test, condition.players) if test.group else (test.places, None)
        if doubt:
            return doubted(0, doubt), doubted(0, doubt, most=MANY)
        if test.test == "Ownership":
            truths = [survey.held(place, side) for place in places]
        else:
            quotas = self._quotas(test, condition.units)
            truths = [self._garrison(place, test, side, quotas) for place in places]
        needed = len(places) if test.needed is None else test.needed
        count = total(truths)
        passed = count.value >= needed and not condition.for_each
        deciding = [place for place, truth in zip(places, truths, strict=True) if bool(truth.value) == passed]
        if condition.for_each:
            why = f"it is met in {counted(count.value, 'territory', 'territories')}"
            why += f", {listed(place for place in places if place not in deciding)}" if count.value else ""
        else:
            why = listed(self._described(place, test, side, condition) for place in deciding[:_MOST_NAMED])
        count = count._replace(why=why)
        return count.at_least(needed), count

    def _side(self, test: TerritoryTest, players: Sequence[str]) -> Side:
        if test.whose == "direct":
            return lambda power: sure(power in players)
        if test.whose != "allied":
            return self._survey.side(players, "anyWar")
        allies = self._survey.side(players, "anyAllied")
        return (lambda power: sure(0) if power in players else allies(power)) if test.test == "Exclusion" else allies

    def _group(self, test: TerritoryTest, players: Sequence[str]) -> tuple[Sequence[str], Doubt | None]:
        """The territories that a word such as "original" stands for, and why they may be others."""
        survey, group = self._survey, test.group or ""
        board, doubts = survey.board, list[Doubt | None]()
        if group == "map":
            return list(board.territories), None
        if test.test == "Ownership" and (group == "enemy" or (group, test.whose) == ("original", "allied")):
            side = survey.side(players, "anyWar" if group == "enemy" else "anyAllied")
            players = [power for power in board.players if side(power).value]
            doubts += (side(power).doubt for power in board.players)
        places: dict[str, None] = {}
        if not group.startswith("controlled"):
            places |= {name: None for name, space in board.territories.items() if space.original_owner in players}
            if "originalowner" in survey.triggers.properties:
                doubts.append(unmodelled("rests on first owners that a trigger changes"))
        if group.startswith("controlled") or group == "all":
            places |= {name: None for name, owner in survey.now.owners.items() if owner in players}
            doubts.append(survey.now.doubt(OWNER))
        spaces = [board.territories[name] for name in sorted(places) if name in board.territories]
        if group.endswith("NoWater"):
            spaces = [space for space in spaces if not (space.water or space.impassable)]
            if any(board.attached("Rules", player).text("movementRestrictionTerritories") for player in players):
                doubts.append(unmodelled("rests on the land that a power may enter"))
        if not spaces:
            doubts.append(unmodelled("asks for no territory at all, which engines read differently"))
        return [space.name for space in spaces], worst(doubts)

    def _quotas(self, test: TerritoryTest, given: Sequence[Quota]) -> list[tuple[int, dict[str, int]]]:
        """For each limit on the units in a place, its number and the types that count."""
        units = self._survey.board.units
        counts = {
            name
            for name, unit in units.items()
            if test.whose != "enemySurface"
            or not (unit.submarine or (unit.transport_capacity and not unit.options.flag("isCombatTransport")))
        }
        anything = Quota(int(test.test == "Presence"), tuple(units))
        quotas = [*given, anything] if test.test == "Presence" else given or [anything]
        return [(quota.number, dict.fromkeys(counts.intersection(quota.names), 1)) for quota in quotas]

    def _garrison(
        self, place: str, test: TerritoryTest, side: Side, quotas: Sequence[tuple[int, dict[str, int]]]
    ) -> Estimate:
        def crowded(quotas: Sequence[tuple[int, dict[str, int]]]) -> Estimate:
            counts = [(self._survey.units(place, side, types), most) for most, types in quotas]
            excesses = [count.at_least(most + 1) for count, most in counts if count.most > most]
            return any_of(excesses) if excesses else sure(0)

        if test.test == "Presence":
            return all_of([self._survey.units(place, side, types).at_least(least) for least, types in quotas])
        clear = crowded(quotas).negated()
        if test.whose != "enemySurface" or clear.least:
            return clear
        # Engine 1.9 takes the troops on a transport for surface ships, and later ones do not.
        units = self._survey.board.units
        ships = crowded([(most, {name: 1 for name in types if units[name].sea}) for most, types in quotas]).negated()
        return ships._replace(least=0, doubt=ships.doubt or clear.doubt) if ships.most else ships

    def _described(self, place: str, test: TerritoryTest, side: Side, condition: Condition) -> str:
        now = self._survey.now
        if test.test == "Ownership":
            return f"{place} is held by {f'the {owner}' if (owner := now.owners.get(place)) else 'nobody'}"
        types = self._quotas(test, condition.units)[0][1]
        there = (piece for piece in now.stack(place) if piece.type in types and side(piece.owner).value)
        if piece := next(there, None):
            return f"the {piece.owner} have {unit_count(now.stack(place)[piece], piece.type)} in {place}"
        return f"{place} has none of the units that count"


def _filled(quota: Quota, holds: Callable[[str], Estimate]) -> tuple[Estimate, Estimate | None]:
    truths = [holds(name) for name in quota.names]
    return (between(quota.number, MANY, truths), total(truths)) if quota.number else (between(0, 0, truths), None)


def _names_of(tech: str) -> set[str]:
    return next(({option, name} for option, name in TECH_NAMES.items() if tech in (option, name)), {tech})
