"""Works out each turn's income afresh, to set beside what the engine paid."""

from collections import Counter

from auditor.games.axis_and_allies.events import Income, Note, Volley
from auditor.games.axis_and_allies.income.blockades import convoy_zones, loss_bounds
from auditor.games.axis_and_allies.income.objectives import Objectives
from auditor.games.axis_and_allies.income.survey import Survey, studied, unedited
from auditor.games.axis_and_allies.income.trial import Trial
from auditor.games.axis_and_allies.replay.accounts import land_income

RULES = {"aa/objectives", "aa/convoy-damage", "aa/war-bonds", "aa/extra-income", "aa/repairs"}


def said(report):
    return [(f.verdict, f.message) for f in report.findings if f.rule in RULES]


def incomes(report):
    """Ours and the engine's, each by round, power and source."""
    game, ours, engines, used = type(report.replay)(report.replay.record), Counter(), Counter(), Counter()
    for moment in game.moments():
        income = unedited(moment)
        if isinstance(income, Income) and income.source in ("territory", "objective"):
            engines[income.round, income.player, income.objective or "land"] += income.amount
            if income.source == "territory":
                ours.update({(income.round, income.player, name): n for name, n in _due(game, income, used)})
    return +ours, +engines


def _due(game, income, used):
    survey = Survey(game, income)
    rolls = {roll.territory: roll.faces for roll in game.turn.of(Volley) if roll.purpose == "convoy"}
    zones = convoy_zones(survey, income.player, rolls)
    assert {name: zone.dice.value for name, zone in zones.items() if zone.dice.value} == {
        name: len(faces) for name, faces in rolls.items()
    }
    assert len([note for note in game.turn.of(Note) if note.topic == "convoy_cost"]) == bool(rolls)
    least, most = loss_bounds({name: sum(n for n in faces if n <= 3) for name, faces in rolls.items()}, zones)
    assert least == most
    yield "land", sum(land_income(game, income.player).values()) - least
    for objective in studied(game, Objectives).by_holder[income.player]:
        due = objective.due(survey, Trial(survey, {}), used[objective])
        assert due.is_firm, objective.name
        used[objective] += bool(due.value)
        yield objective.name, due.value * objective.value * objective.in_force(survey).value
