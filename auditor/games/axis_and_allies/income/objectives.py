"""A map's national objectives, with its triggers that pay money, and how often each is due."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from auditor.games.axis_and_allies.board import Attachment
from auditor.games.axis_and_allies.income.conditions import Condition, Conditions, Unmodelled, whole
from auditor.games.axis_and_allies.income.estimates import MANY, Estimate, all_of, doubted, sure
from auditor.games.axis_and_allies.income.survey import Survey, studied
from auditor.games.axis_and_allies.income.trial import Trial, unmodelled
from auditor.games.axis_and_allies.income.triggers import Triggers
from auditor.games.axis_and_allies.replay import State
from auditor.kit import counted, name_key

_PRINTED_PREFIXES = {"objectiveAttachment": "Objective ", "triggerAttachment": "Trigger "}


@dataclass(eq=False, repr=False)
class Objective:
    name: str  # as TripleA prints it
    holder: str  # it is tested at the end of this power's turn
    payee: str
    condition: Condition
    is_trigger: bool  # which prints a line for each time that it pays; an objective prints one for all
    value: int | None  # None if it is not known
    uses: int  # the turns in which it may pay; negative for no limit
    unmodelled: str  # why neither its time nor its condition can be checked

    def in_force(self, survey: Survey) -> Estimate:
        """Whether the game's options have it paid."""
        return all_of([survey.option(name) for name in ("National Objectives", "Use Triggers")[: 1 + self.is_trigger]])

    def due(self, survey: Survey, trial: Trial, used: int) -> Estimate:
        """How many times its value is owed now, if it has been paid in so many earlier turns."""
        if self.unmodelled:
            return doubted(0, unmodelled(self.unmodelled), most=MANY)
        met = all_of(
            [self._uses_left(survey, used), survey.holds_capital(self.holder), trial.outcome(self.condition).met]
        )
        return met.times(self._multiple(trial))

    def _uses_left(self, survey: Survey, used: int) -> Estimate:
        if self.uses < 0:
            return sure(1)
        if used >= self.uses:
            return sure(0, f"it is paid only {counted(self.uses, 'time')} in a game, and has been")
        # A trigger's other effects use it up as well.
        return Estimate(0, 0, 1, survey.past) if self.is_trigger else doubted(1, survey.past)

    def _multiple(self, trial: Trial) -> Estimate:
        if not self.is_trigger:
            return trial.outcome(self.condition).multiple
        parts = self.condition.parts
        counting = [part for part in parts if part.for_each or part.unmodelled]
        if not counting:
            return sure(1)
        if len(counting) == 1 and self.condition.parts_needed[0] == len(parts) and not self.condition.inverted:
            multiple = trial.outcome(counting[0]).multiple
            return multiple._replace(value=max(1, multiple.value), least=max(1, multiple.least))
        return Estimate(1, 1, MANY, unmodelled("takes its multiple from one of several conditions"))


class Objectives:
    def __init__(self, game: State) -> None:
        self.by_holder: defaultdict[str, list[Objective]] = defaultdict(list)
        self._by_name: defaultdict[str, list[Objective]] = defaultdict(list)
        conditions, triggers = Conditions(game), studied(game, Triggers)
        # Of two with one name and one holder, TripleA keeps the later.
        for attachment in {(each.to, each.name): each for each in game.map.attachments}.values():
            for objective in _objectives_in(attachment, conditions, triggers):
                self.by_holder[objective.holder].append(objective)
                self._by_name[name_key(objective.name)].append(objective)

    def called(self, name: str) -> list[Objective]:
        """Several powers may each have one of the same name."""
        return self._by_name.get(name_key(name), [])


def _objectives_in(attachment: Attachment, conditions: Conditions, triggers: Triggers) -> Iterator[Objective]:
    options, is_trigger = attachment.options, attachment.kind == "Trigger"
    is_rewritten = attachment.name in triggers.rewritten
    if is_trigger and not (options.text("resource") == "PUs" or is_rewritten):
        return
    if not (is_trigger or (attachment.kind == "Rules" and attachment.name.startswith("objectiveAttachment"))):
        return
    value, uses, reason = None, -1, ""
    if is_trigger and (options.text("when") or attachment.name in triggers.activated):
        reason = "is fired at a time of its own"
    try:
        if is_rewritten:
            raise Unmodelled("is rewritten by a trigger")
        value = whole(options.text("resourceCount" if is_trigger else "objectiveValue", "0"))
        uses = whole(options.text("uses", "-1"))
    except Unmodelled as unknown:
        reason = str(unknown)
    payees = options.names("players") if is_trigger else ()
    name, condition = _printed(attachment.name), conditions.of(attachment)
    for payee in dict.fromkeys(payees or [attachment.to]):
        yield Objective(name, attachment.to, payee, condition, is_trigger, value, uses, reason)


def _printed(name: str) -> str:
    for prefix, printed in _PRINTED_PREFIXES.items():
        if name.startswith(prefix):
            name = printed + name.removeprefix(prefix)
    return " ".join(name.replace("_", " ").split())
