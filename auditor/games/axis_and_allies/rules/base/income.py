"""What TripleA adds to a power's income or takes from it. The work is done in `income/`, imported only when needed."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Any

from auditor.games.axis_and_allies.events import Edit, Income, Note, Phase, Repair, Volley
from auditor.games.axis_and_allies.facts import MAP
from auditor.games.axis_and_allies.replay import PhaseEnd, Table
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.kit import Check, Remark, Remarks

OBJECTIVES = base_rule(
    "aa/objectives",
    summary="a national objective is paid once a turn, at the map's value, and only if it is met",
    explanation="""
        For TripleA games. The map's conditions are tried against the position at the moment of collecting. An
        objective that the map lacks, that is not met, or that is paid twice or at another value is a violation. One
        that is met and not paid is a notice. Triggers that pay money count as objectives.

        An objective is unverified if it rests on a kind of condition that is not modelled, or on a part of the
        position that is in doubt. With a map and no position, its name and value are still checked.
    """,
    looks_back=True,
)
CONVOYS = base_rule(
    "aa/convoy-damage",
    summary="enemy ships in a convoy zone roll for damage, and the power loses what the dice show",
    explanation="""
        For TripleA games. Each die that shows 3 or less costs its face, and no territory loses more than it is worth.
        The text alone shows a loss above the dice. With the map and the position, every convoy zone beside the power's
        land must be rolled for, with the dice that the map gives to the enemy's units there, and the loss must be
        exact. Where several zones border one territory, any order of sharing out the damage is accepted.
    """,
)
WAR_BONDS = base_rule(
    "aa/war-bonds",
    summary="war bonds pay one roll a turn, to a power that has the technology",
    explanation="""
        For TripleA games. The dice are the map's, and one six-sided die where there is no map. Bonds that are not paid
        are a notice. TripleA prints only the sum, so a forged figure that the dice could show is not found.
    """,
)
EXTRAS = base_rule(
    "aa/extra-income",
    summary="a power collects nothing from a source that its map and options do not provide",
    explanation="""
        TripleA has lines for money from units, from relationships, from a handicap and from what is left of a bid.
        Each is a violation where the map has no such source, or the bidding is over. A handicap is an option, so one
        above what the options give is unverified in a summary and needs a ruling in a save.
    """,
)
REPAIRS = base_rule(
    "aa/repairs",
    summary="a power repairs no more bombing damage than there is",
    explanation="For TripleA games, with a map and the position. The price of a repair falls under aa/money.",
)


@cache
def _module(name: str) -> Any:
    return import_module(f"auditor.games.axis_and_allies.income.{name}")


def _by_engine(game: Table) -> bool:
    return game.log.enforced


def _has_objectives(game: Table) -> bool:
    attachments = game.board.attachments if game.board and game.log.enforced else ()
    return any(each.name.startswith("objectiveAttachment") or "resource" in each.options for each in attachments)


def _income_from(event: Income | Edit, *sources: str) -> Income | None:
    income = event.change if isinstance(event, Edit) else event
    return income if isinstance(income, Income) and income.source in sources else None


def _books(check: Check) -> Any:
    return check.notes(_module("payments").Books)


@OBJECTIVES.on(Note, when=_has_objectives)
def follow_switches(note: Note, _: Table, check: Check) -> Iterable[Remark]:
    if note.topic == "property_set":
        _books(check).note(note)
    return ()


@OBJECTIVES.on(Income, Edit, when=_has_objectives)
def work_out_objectives(event: Income | Edit, game: Table, check: Check) -> Iterable[Remark]:
    if income := _income_from(event, "territory"):
        _books(check).collect(income, game, check)
    return ()


@OBJECTIVES.on(Income, Edit, when=_by_engine)
def pay_objective(event: Income | Edit, game: Table, check: Check) -> Remarks:
    if income := _income_from(event, "objective"):
        yield from _books(check).pay(income, game, check)


@OBJECTIVES.on(PhaseEnd, when=_has_objectives)
def miss_objectives(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if end.step.phase == Phase.INCOME:
        yield from _books(check).withheld(game, check)


@CONVOYS.on(Income, Edit, when=_by_engine)
def lose_convoys(event: Income | Edit, game: Table, check: Check) -> Remarks:
    if (income := _income_from(event, "territory")) and (income.blockaded or _has_convoys(game)):
        yield from _module("convoys").check_convoys(income, game, check)


def _has_convoys(game: Table) -> bool:
    if game.board:
        return any(unit.convoy_dice for unit in game.board.units.values())
    return game.edition.global_rules or any(roll.purpose == "convoy" for roll in game.turn.of(Volley, Phase.INCOME))


@WAR_BONDS.on(Income, Edit, when=_by_engine)
def pay_war_bonds(event: Income | Edit, game: Table, check: Check) -> Remarks:
    if income := _income_from(event, "war_bonds"):
        yield from _module("extras").check_bonds(income, game, check)


@WAR_BONDS.on(PhaseEnd, when=_by_engine)
def miss_war_bonds(end: PhaseEnd, game: Table, check: Check) -> Remarks:
    if end.step.phase == Phase.INCOME and game.board and game.now.techs_of(game.turn.player):
        yield from _module("extras").missing_bonds(end.last, game, check)


@EXTRAS.on(Income, Edit, when=_by_engine)
def pay_extra(event: Income | Edit, game: Table, check: Check) -> Remarks:
    if income := _income_from(event, "units", "upkeep", "bonus", "bid"):
        yield from _module("extras").check_extra(income, game, check)


@REPAIRS.on(Repair, when=_by_engine)
def mend(repair: Repair, game: Table, check: Check) -> Remarks:
    if repair.units and check.knows(MAP):
        yield from _module("repairs").check_repair(repair, game, check)
