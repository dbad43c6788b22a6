"""Feeds a replay's moments to the rules in force, in one pass."""

import logging
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, NamedTuple, TypedDict, TypeVar, Unpack

from auditor.core.errors import AuditError
from auditor.core.events import Event, Located, Where
from auditor.core.evidence import Evidence
from auditor.core.findings import ASIDES, GRAVITY, Finding, Verdict, file_error, input_finding
from auditor.core.ledger import AS_RECORDED, PACKS_AGREED, TURN, Doubt, Fact, Ledger, Standing, worst
from auditor.core.record import Record, Replay
from auditor.core.remarks import Breach, Missing, Notice, Query, Remark
from auditor.core.rules import Rule, Subscription
from auditor.core.settings import Setting

T = TypeVar("T")
Observer = Callable[[object, Replay], None]  # sees every moment before the rules do

_WHEN_SURE = {Breach: Verdict.VIOLATION, Query: Verdict.RULING, Missing: Verdict.UNVERIFIED, Notice: Verdict.NOTICE}
_BY_STANDING = {
    Standing.CONTESTED: Verdict.RULING,
    Standing.IN_DOUBT: Verdict.UNVERIFIED,
    Standing.ABSENT: Verdict.UNVERIFIED,
}


class Details(TypedDict, total=False):
    """What a rule may add to a finding, or put in place of what its event says."""

    help: str
    column: int | None
    width: int | None
    label: str
    player: str | None
    territory: str | None
    evidence: Evidence | None


class NotChecked(NamedTuple):
    rule: str
    reason: str


@dataclass
class Outcome:
    findings: list[Finding] = field(default_factory=list)
    not_checked: dict[NotChecked, None] = field(default_factory=dict)  # an ordered set


class Check:
    """One rule's view of an audit: its settings, and its notes."""

    def __init__(self, rule: Rule, run: "_Run") -> None:
        self.rule = rule
        self.terms = run.record.terms
        # What a line of play may have hidden has no bearing on a rule about the files themselves.
        self._informant = run.replay if rule.of_play else run.record
        self._run = run
        self._seen: set[Hashable] = set()
        self._notes: dict[Callable[[], Any], Any] = {}

    def __getitem__(self, setting: Setting[T]) -> T:
        """The value in force now. A pack may change it from one turn to the next, so do not keep it."""
        return self.terms[setting]

    def violation(self, at: Located, message: str, **details: Unpack[Details]) -> Finding:
        return self.finding(Verdict.VIOLATION, at, message, **details)

    def ruling(self, at: Located, message: str, **details: Unpack[Details]) -> Finding:
        return self.finding(Verdict.RULING, at, message, **details)

    def unverified(self, at: Located, message: str, **details: Unpack[Details]) -> Finding:
        return self.finding(Verdict.UNVERIFIED, at, message, **details)

    def notice(self, at: Located, message: str, **details: Unpack[Details]) -> Finding:
        return self.finding(Verdict.NOTICE, at, message, **details)

    def finding(self, verdict: Verdict, at: Located, message: str, **details: Unpack[Details]) -> Finding:
        given: dict[str, Any] = {**at.where(), "territory": getattr(at, "territory", None), **details}
        return Finding(rule=self.rule.id, verdict=verdict, message=message, **given)

    @property
    def ledger(self) -> Ledger:
        return self._informant.ledger

    def doubt_among(self, facts: Iterable[Fact | Doubt | None]) -> Doubt | None:
        return worst(self.ledger.about(each) if isinstance(each, Fact) else each for each in facts)

    def knows(self, *facts: Fact | Doubt | None) -> bool:
        """Whether these facts are sure. If one is not, the rule is listed as not checked, for that reason."""
        if doubt := self.doubt_among(facts):
            self.not_checked(doubt.told())
        return doubt is None

    def not_checked(self, reason: str) -> None:
        """Say at the report's end that this rule has a blind spot here, where no fact is the cause."""
        if self.terms.in_force(self.rule.id):
            self._run.outcome.not_checked[NotChecked(self.rule.id, reason)] = None

    def first_time(self, *key: Hashable) -> bool:
        """True once for each key, so that a missing fact is asked for once and not once a turn."""
        if key in self._seen:
            return False
        self._seen.add(key)
        return True

    def notes(self, make: Callable[[], T]) -> T:
        """This rule's own running notes, made on first use."""
        if make not in self._notes:
            self._notes[make] = make()
        notes: T = self._notes[make]
        return notes

    def under(self, rule: Rule) -> "Check":
        """Speak for another rule, such as the house clause that set the value at fault."""
        return self._run.check_for(rule)


def run(record: Record, replay: Replay, observers: Sequence[Observer] = ()) -> Outcome:
    """Replay the record and gather what its reader, its replay and the rules have to say."""
    return _Run(record, replay).finish([record.terms.observe, *observers])


class _Run:
    def __init__(self, record: Record, replay: Replay) -> None:
        self.record = record
        self.outcome = Outcome(not_checked={NotChecked(*entry): None for entry in record.not_checked})
        self.replay = replay
        self._said: dict[Hashable, int] = {}  # the gravest verdict so far, by rule and `once`
        self._checks: dict[Rule, Check] = {}
        rules = record.terms.rules
        self._running = list(dict.fromkeys([*rules, *(rule.checked_by for rule in rules if rule.checked_by)]))
        self._resume_in = _first_round_to_judge(record)
        self._subscribers: dict[type, list[tuple[Check, Subscription]]] = {}

    def check_for(self, rule: Rule) -> Check:
        if rule not in self._checks:
            self._checks[rule] = Check(rule, self)
        return self._checks[rule]

    def finish(self, observers: Sequence[Observer]) -> Outcome:
        terms = self.record.terms
        moment: object = None
        try:
            for moment in chain(self.record.findings, self.replay.moments(), [self.record]):
                if isinstance(moment, Finding):
                    self._keep(moment)
                else:
                    for observe in observers:
                        observe(moment, self.replay)
                    self._dispatch(moment)
            self.outcome.findings += terms.closing_findings(self.replay)
            self.outcome.not_checked |= {NotChecked(*entry): None for entry in terms.not_checked(self.replay)}
        except AuditError as error:
            self.outcome.findings.append(file_error(error))
        except Exception as crash:
            self._report_crash("the replay", crash, moment)
        return self.outcome

    def _dispatch(self, moment: object) -> None:
        if self._resume_in is not None and isinstance(moment, Event | Record) and not self._is_past(moment):
            self._resume_in, self._subscribers = None, {}
        subscribers = self._subscribers.get(type(moment))
        if subscribers is None:
            subscribers = self._subscribers[type(moment)] = [
                (self.check_for(rule), subscription)
                for rule in self._running
                if self._resume_in is None or rule.looks_back or rule.check
                for subscription in rule.handlers
                if isinstance(moment, subscription.moments) and subscription.when(self.replay)
            ]
        for check, (_, handler, needs, _) in subscribers:
            try:
                if not needs or check.knows(*map(check.ledger.lacks, needs)):
                    for remark in handler(moment, self.replay, check):
                        if finding := self._verdict_on(remark, check, needs):
                            self._keep(finding)
            except Exception as crash:
                if check.first_time("crashed"):
                    self._report_crash(f"rule {check.rule.id}", crash, moment)
                    check.not_checked("it failed, through a fault in the auditor")

    def _is_past(self, moment: Event | Record) -> bool:
        return isinstance(moment, Event) and (moment.round or 0) < (self._resume_in or 0)

    def _verdict_on(self, remark: Remark | Finding, check: Check, needs: Sequence[Fact]) -> Finding | None:
        if isinstance(remark, Finding):
            return remark
        check = self.check_for(remark.rule) if remark.rule else check
        doubt = None
        if isinstance(remark, Breach):
            if remark.cleared_by is not None and not self._is_shaky(remark.cleared_by, check):
                return None
            narrowed = {each.name for each in (*remark.rests_on, remark.cleared_by) if isinstance(each, Fact)}
            whole = [fact for fact in needs if fact.name not in narrowed]
            its_turn = self.replay.doubtful_turns.get((remark.at.round, remark.at.player))
            of_play = (
                (TURN, its_turn, *map(self.record.ledger.about, (PACKS_AGREED, AS_RECORDED)))
                if check.rule.of_play
                else ()
            )
            doubt = check.doubt_among([remark.cleared_by, *remark.rests_on, *whole, *of_play])
        if doubt and self._repeats(remark, doubt, check):
            return None
        verdict = _BY_STANDING[doubt.standing] if doubt else _WHEN_SURE[type(remark)]
        if remark.once is not None:
            key, gravity = (check.rule, remark.once), GRAVITY.get(verdict, 0)
            if self._said.get(key, -1) >= gravity:
                return None
            self._said[key] = gravity
        return remark.finding(check.rule.id, verdict, doubt)

    def _repeats(self, remark: Remark, doubt: Doubt, check: Check) -> bool:
        """Under a doubt about the whole record a rule may misfire in every turn, so one breach stands for them all."""
        if doubt is not self.record.ledger.about(AS_RECORDED) or self.record.is_accepted(remark.at):
            return False
        check.not_checked(f"only its first finding is given, because {doubt.told()}")
        return not check.first_time(doubt)

    def _is_shaky(self, fact: Fact | Doubt, check: Check) -> bool:
        """Whether a pass that rests on this fact is to be reported. If it is absent, the rule was not checked."""
        doubt = check.doubt_among([fact])
        return doubt is not None and (doubt.standing is not Standing.ABSENT or check.knows(doubt))

    def _keep(self, finding: Finding) -> None:
        judged = self.record.terms.judge(finding)
        judged = judged and self.record.review(judged)
        if judged is None or self.record.is_accepted(judged):
            return
        if judged.excerpt is None and judged.rule not in ASIDES:
            judged = replace(judged, excerpt=self.record.quote(judged.file, judged.line, judged.column))
        self.outcome.findings.append(judged)

    def _report_crash(self, culprit: str, crash: Exception, moment: object) -> None:
        self.outcome.findings.append(fault(culprit, crash, moment.where() if isinstance(moment, Located) else {}))


def _first_round_to_judge(record: Record) -> int | None:
    """The rounds before it are accepted, and are shown only to rules that look back. None if all must be judged."""
    if any(waiver.rule for waiver in record.terms.waivers):  # one for an accepted turn would seem to match nothing
        return None
    first = next((event for event in record.events if not record.is_accepted(event)), None)
    return first.round if first and first is not record.events[0] else None


def fault(culprit: str, crash: Exception, where: Where) -> Finding:
    """Report a crash as ours. Its text is left out, since it could quote a secret from a save."""
    import traceback
    from pathlib import PurePath

    frame = traceback.extract_tb(crash.__traceback__)[-1]
    place = f"{type(crash).__name__} in {PurePath(frame.filename).name}, line {frame.lineno}"
    message = f"{culprit} failed ({place}); the fault is the auditor's, not the player's"
    logging.getLogger("auditor").debug(message, exc_info=crash)
    help = "please report it, with this file if you can; `auditor --debug` before the command shows the traceback"
    return input_finding("auditor-fault", Verdict.ERROR, where, message, help)
