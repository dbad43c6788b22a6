"""Holds the objectives that a log pays against those that are due."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from auditor.games.axis_and_allies.events import Income, Note, Phase, pointing
from auditor.games.axis_and_allies.income.estimates import Estimate
from auditor.games.axis_and_allies.income.objectives import Objective, Objectives
from auditor.games.axis_and_allies.income.survey import Survey, collected, is_all_read, modelled_board, studied
from auditor.games.axis_and_allies.income.trial import Trial
from auditor.games.axis_and_allies.replay import State, Turn
from auditor.games.axis_and_allies.wording import money
from auditor.kit import Breach, Check, Doubt, Missing, Notice, Remarks, Standing, listed, name_key

_SWITCH = re.compile(r": Setting switch to (true|false) for (.{1,200}?) attached to (.+)$", re.IGNORECASE)
_BEFORE_THE_END = set(Phase) - {Phase.INCOME, Phase.OTHER}
_TAKE_BACK = "take the money back; if the game is played on another version of the map, give that one or a save"


@dataclass(eq=False, repr=False)
class Account:
    """The objectives of one turn."""

    turn: Turn | None = None
    collection: Income | None = None  # the line that collects from the land
    due: dict[Objective, Estimate] = field(default_factory=dict)
    paid: Counter[Objective] = field(default_factory=Counter)  # in multiples of each one's value
    lines: set[tuple[str, str]] = field(default_factory=set)  # the power and the objective of each


class Books:
    """What the log has paid and switched so far."""

    def __init__(self) -> None:
        self.account = Account()
        self._used: Counter[Objective] = Counter()  # the earlier turns in which each was paid
        self._switches: dict[tuple[str, str], bool] = {}
        self._in_play = False  # whether the log has shown that this game has objectives

    def note(self, note: Note) -> None:
        if match := _SWITCH.search(note.text):
            self._switches[match[3], match[2]] = match[1].lower() == "true"

    def collect(self, income: Income, game: State, check: Check) -> None:
        """TripleA tests all objectives at once, straight after this line."""
        account = self._account_of(game.turn)
        if game.record.is_accepted(income) or account.collection or not modelled_board(game, check):
            return
        survey = Survey(game, income)
        trial, own = Trial(survey, self._switches), studied(game, Objectives).by_holder[game.turn.player]
        account.collection = income
        account.due = {objective: objective.due(survey, trial, self._used[objective]) for objective in own}

    def pay(self, income: Income, game: State, check: Check) -> Remarks:
        account, name, player = self._account_of(game.turn), income.objective or "", income.player or game.turn.player
        claim = f"the {player} collect {money(income.amount, game)} for '{name}'"
        is_repeat = (player, name_key(name)) in account.lines
        account.lines.add((player, name_key(name)))
        again = Breach(income, f"{claim}, which has been paid in this turn already", "remove one of the two lines")
        if not modelled_board(game, check):
            yield from [again] if is_repeat and name.startswith("Objective ") and game.edition.known else []
            return
        namesakes = [each for each in studied(game, Objectives).called(name) if each.payee == player]
        if not namesakes:
            yield self._invented(income, claim, game)
            return
        objective = min(namesakes, key=lambda each: (each.holder != game.turn.player, account.paid[each]))
        self._in_play = True
        times = _times(income, objective)
        if is_repeat and not objective.is_trigger and account.paid[objective]:
            yield again
            return
        account.paid[objective] += 1 if times is None else times
        if game.record.is_accepted(income):
            return
        if times is None:
            account.due.pop(objective, None)  # so that it is not called withheld as well
            worth = money(objective.value or 0, game) + " for each territory" * objective.condition.for_each
            yield Breach(pointing(income, "amount"), f"{claim}, which is worth {worth}", _TAKE_BACK)
        elif when := _wrong_time(income, objective, game):
            yield Breach(income, f"{claim} {when}", f"it is paid at the end of the turn of the {objective.holder}")
        else:
            yield from self._earned(income, objective, claim, game, check)

    def _earned(self, income: Income, objective: Objective, claim: str, game: State, check: Check) -> Remarks:
        survey, paid = Survey(game, income), self.account.paid[objective]
        due = self.account.due.get(objective)
        due = due or objective.due(survey, Trial(survey, self._switches), self._used[objective])
        in_force = objective.in_force(survey)
        if paid > due.most or (paid > due.value and due.doubt and due.is_firm):
            message = f"{claim}, {_excess(objective, due, game)}"
            yield Breach(income, message, _TAKE_BACK, rests_on=[None if paid > due.most else due.doubt])
        elif not (in_force.value or objective.unmodelled):
            yield Breach(income, f"{claim}, though {in_force.why}", rests_on=[in_force.doubt], once=in_force.why)
        elif paid > due.least and due.doubt and not due.is_firm:
            if due.doubt.standing is Standing.ABSENT:
                _pass_over(objective, due.doubt, check)
            else:
                message = f"{claim}; whether it is met is not certain, because {due.doubt.told(income.file)}"
                yield Missing(income, message, due.doubt.help, once=(objective, due.doubt))

    def _invented(self, income: Income, claim: str, game: State) -> Breach:
        from difflib import get_close_matches

        name, objectives = income.objective or "", studied(game, Objectives)
        if payees := dict.fromkeys(each.payee for each in objectives.called(name)):
            return Breach(income, f"{claim}, which the map pays only to the {listed(payees)}", _TAKE_BACK)
        unpaid = {
            each.name: each
            for each in objectives.by_holder[game.turn.player]
            if _digits(each.name) == _digits(name) and _times(income, each) and not self.account.paid[each]
        }
        slip = None
        for meant in get_close_matches(name[:200], unpaid, n=1, cutoff=0.9):
            slip = Doubt(f"the name may be a slip for '{meant}'", "copy the line again from TripleA")
            self.account.paid[unpaid[meant]] += _times(income, unpaid[meant]) or 0
        return Breach(income, f"{claim}, an objective that the map does not have", _TAKE_BACK, rests_on=[slip])

    def withheld(self, game: State, check: Check) -> Remarks:
        """Call when the income phase is over."""
        account, collection = self.account, self.account.collection
        if account.turn is not game.turn or collection is None or not is_all_read(check):
            return
        survey = Survey(game, collection)
        short = dict(self._shortfalls(survey, check))
        account.due = {}
        if not short:
            return
        sums = [f"{money(amount, game)} for '{objective.name}'" for objective, amount in short.items()]
        message = f"the {game.turn.player} do not collect {listed(sums)}, though the position meets "
        message += "that objective" if len(sums) == 1 else "those objectives"
        is_known = self._in_play or game.log.shows_options
        help = "compare the post with its save" if is_known else "this is in order if objectives are off in this game"
        yield Notice(collection, message, help, once=None if is_known else "objectives may be off")

    def _shortfalls(self, survey: Survey, check: Check) -> Iterator[tuple[Objective, int]]:
        for objective, due in self.account.due.items():
            paid = self.account.paid[objective]
            if paid >= due.most or objective.value == 0 or not (self._in_play or objective.in_force(survey).value):
                continue
            owed = due.value if due.doubt and due.is_firm else due.least
            if paid < owed:
                yield objective, (owed - paid) * (objective.value or 0)
            elif due.doubt and not due.is_firm and not paid:
                _pass_over(objective, due.doubt, check)

    def _account_of(self, turn: Turn) -> Account:
        if self.account.turn is not turn:
            self._used.update(list(+self.account.paid))
            self.account = Account(turn)
        return self.account


def _pass_over(objective: Objective, doubt: Doubt, check: Check) -> None:
    what = "income from objectives" if doubt.standing is Standing.ABSENT else f"'{objective.name}'"
    check.not_checked(f"{what} was not checked, because {doubt.told()}", doubt.help)


def _times(income: Income, objective: Objective) -> int | None:
    """How many times a line pays an objective's value; None if it is no amount that the objective can pay."""
    value, amount = objective.value, income.amount
    if value is None or amount == value or (value < 0 and amount <= 0 and income.balance == 0):
        return 1  # a penalty takes no more than there is
    may_multiply = not objective.is_trigger and (objective.condition.for_each or objective.condition.unmodelled)
    return amount // value if may_multiply and value and amount % value == 0 and amount // value >= 0 else None


def _excess(objective: Objective, due: Estimate, game: State) -> str:
    """What is wrong with a payment that is more than is due."""
    times, why = (due.value, f": {due.why}" if due.why else "") if due.is_firm else (due.most, "")
    if not times:
        return f"which is not met{why}"
    if objective.is_trigger and times == 1:
        return "which has been paid in this turn already"
    return f"which can pay no more than {money(times * (objective.value or 0), game)}{why}"


def _wrong_time(income: Income, objective: Objective, game: State) -> str | None:
    if objective.unmodelled or not game.turn.player:
        return None
    if objective.holder != game.turn.player:
        return f"in the turn of the {game.turn.player}"
    is_early = income.phase in _BEFORE_THE_END and not any(collected(game, "territory"))
    return "before the end of their turn" if is_early else None


def _digits(name: str) -> list[str]:
    return re.findall(r"\d+", name)
