"""Which rule answers for a breach that concerns several unit types or territories at once."""

from collections.abc import Iterable

from auditor.games.axis_and_allies.replay import Question
from auditor.kit import Rule


def answerable_for_any(rule: Rule, questions: Iterable[Question]) -> Rule | None:
    """The house has its say if it has one on any of them. None if it permits the breach."""
    answers = (question.game.house.answerable(rule, question) for question in questions)
    return next((answer for answer in answers if answer is not rule), rule)
