"""Feeds a replay's moments to the rules in force, in one pass."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

from auditor.core.accounting import account
from auditor.core.check import Check
from auditor.core.coverage import RuleUse
from auditor.core.errors import AuditError, BadGame
from auditor.core.events import Event, Located, Where
from auditor.core.findings import ASIDES, Finding, Verdict, file_error, input_finding
from auditor.core.gaps import Gap
from auditor.core.record import Record, Replay
from auditor.core.remarks import Remark
from auditor.core.rules import Rule, Subscription

if TYPE_CHECKING:
    from auditor.core.trials import AuditWithout

Observer = Callable[[object, Replay], None]  # sees every moment before the rules do


class Run:
    """Replays a record, and gathers what its reader, its replay and the rules have to say."""

    def __init__(self, replay: Replay, observers: Sequence[Observer] = ()) -> None:
        self.replay, self.record = replay, replay.record
        self.findings: list[Finding] = []
        self.uses: dict[str, RuleUse] = {}  # what became of each rule in force
        self._observers = [replay.terms.observe, *observers]
        self._checks: dict[Rule, Check] = {}
        self._crashed: set[Rule] = set()
        rules = replay.terms.rules
        self._running = list(dict.fromkeys([*rules, *(rule.checked_by for rule in rules if rule.checked_by)]))
        self._resume_in = _first_round_to_judge(self.record)
        self._subscribers: dict[type, list[tuple[Check, Subscription]]] = {}

    def finish(self, audit_without: "AuditWithout | None" = None) -> tuple[list[Finding], list[Gap]]:
        terms, of_terms = self.record.terms, []
        moment: object = None
        try:
            for moment in chain(self.record.findings, self.replay.moments(), [self.record]):
                if isinstance(moment, Finding):
                    self._keep(moment)
                else:
                    for observe in self._observers:
                        observe(moment, self.replay)
                    self._dispatch(moment)
            if audit_without and self.replay.claims:
                self._weigh_claims(audit_without)
            self.findings += terms.closing_findings(self.replay)
            of_terms = list(terms.not_checked(self.replay))
            self.uses = account(self.replay, self._check_for)
        except AuditError as error:
            self.findings.append(file_error(error))
        except Exception as crash:
            self._report_crash("the replay", crash, moment)
        gaps = chain(self.record.not_checked, *(check.gaps for check in self._checks.values()))
        return self.findings, list(dict.fromkeys(chain(map(self.record.review_gap, gaps), of_terms)))

    def _weigh_claims(self, audit_without: "AuditWithout") -> None:
        from auditor.core.trials import Trials

        in_force = {rule.id for rule in self.record.terms.rules}
        claims = [claim for claim in self.replay.claims if claim.rule in in_force]
        self.findings, on_claims = Trials(self.record, self.findings, audit_without).weigh(claims)
        for finding in on_claims:
            self._keep(finding)

    def _check_for(self, rule: Rule) -> Check:
        if rule not in self._checks:
            self._checks[rule] = Check(rule, self.replay, self._check_for)
        return self._checks[rule]

    def _dispatch(self, moment: object) -> None:
        if self._resume_in is not None and isinstance(moment, Event | Record) and not self._is_past(moment):
            self._resume_in, self._subscribers = None, {}
        subscribers = self._subscribers.get(type(moment))
        if subscribers is None:
            subscribers = self._subscribers[type(moment)] = [
                (self._check_for(rule), subscription)
                for rule in self._running
                if self._resume_in is None or rule.looks_back
                for subscription in rule.handlers
                if isinstance(moment, subscription.moments) and subscription.when(self.replay)
            ]
        for check, (_, handler, needs, _) in subscribers:
            try:
                if not needs or check.knows(*map(check.ledger.lacks, needs)):
                    check.has_run = True
                    for remark in handler(moment, self.replay, check) or ():
                        if not (isinstance(remark, Remark) and isinstance(remark.at, Located)):
                            raise BadGame(f"{check.rule.id} must yield a Breach or its like, pointing at an event")
                        if finding := self._check_for(remark.rule or check.rule).judge(remark, needs):
                            self._keep(finding)
            except Exception as crash:
                if check.rule not in self._crashed:
                    self._crashed.add(check.rule)
                    self._report_crash(f"rule {check.rule.id}", crash, moment)
                    check.not_checked("it failed, through a fault in the auditor")

    def _is_past(self, moment: Event | Record) -> bool:
        return isinstance(moment, Event) and (moment.round or 0) < (self._resume_in or 0)

    def _keep(self, finding: Finding) -> None:
        judged = self.record.terms.judge(finding)
        judged = judged and self.record.review(judged)
        if judged is None or self.record.is_accepted(judged):
            return
        if judged.excerpt is None and judged.rule not in ASIDES:
            judged = replace(judged, excerpt=self.record.quote(judged.file, judged.line, judged.column))
        self.findings.append(judged)

    def _report_crash(self, culprit: str, crash: Exception, moment: object) -> None:
        self.findings.append(fault(culprit, crash, moment.where() if isinstance(moment, Located) else {}))


def _first_round_to_judge(record: Record) -> int | None:
    """The rounds before it are accepted, and are shown only to rules that look back. None if all must be judged."""
    if any(waiver.rule for waiver in record.terms.waivers):  # one for an accepted turn would seem to match nothing
        return None
    first = next((event for event in record.events if not record.is_accepted(event)), None)
    return first.round if first and first is not record.events[0] else None


def fault(culprit: str, crash: Exception, where: Where) -> Finding:
    """Report a crash as ours. Its text is left out, since it could quote a secret from a save."""
    if isinstance(crash, AuditError):
        return file_error(crash)
    import traceback
    from pathlib import PurePath

    frame = traceback.extract_tb(crash.__traceback__)[-1]
    place = f"{type(crash).__name__} in {PurePath(frame.filename).name}, line {frame.lineno}"
    message = f"{culprit} failed ({place}); the fault is the auditor's, not the player's"
    logging.getLogger("auditor").debug(message, exc_info=crash)
    help = "please report it, with this file if you can; `auditor --debug COMMAND` shows the traceback"
    return input_finding("auditor-fault", Verdict.ERROR, where, message, help)
