"""Accounts for every rule in force once a run is over, so that none can have been passed over in silence."""

from collections.abc import Callable

from auditor.core.check import Check
from auditor.core.coverage import RuleUse, Use
from auditor.core.gaps import Gap
from auditor.core.record import Replay
from auditor.core.rules import Rule, Subscription


def account(replay: Replay, check_for: Callable[[Rule], Check]) -> dict[str, RuleUse]:
    """What became of each rule. One that this format never runs gets a gap, as does one whose checker has a gap."""
    occasions = replay.occasions([event for event in replay.record.events if not replay.record.is_accepted(event)])

    def had_occasion(rule: Rule) -> bool:
        return occasions.get(rule.topic, True)

    def has_run(rule: Rule) -> bool:
        if rule.checked_by:
            return check_for(rule).has_run or has_run(rule.checked_by)
        return check_for(rule).has_run or not rule.handlers  # one with no handler is applied by the replay

    def could_run(rule: Rule) -> bool:
        return any(each.when(replay) and not replay.why_never_run(each) for each in _handlers(rule))

    def gaps_of(rule: Rule) -> list[Gap]:
        doubts = () if has_run(rule) or could_run(rule) else map(replay.why_never_run, rule.handlers)
        of_format = (Gap.of(rule.id, doubt)._replace(is_moot=not had_occasion(rule)) for doubt in doubts if doubt)
        gaps = [*check_for(rule).gaps, *of_format]
        # Within a pack, a checker that runs says for itself which of its rows it could not apply.
        if (checker := rule.checked_by) and (checker.pack != rule.pack or not has_run(rule)):
            gaps += [gap._replace(rule=rule.id) for gap in gaps_of(checker)]
        return gaps

    def use_of(rule: Rule) -> Use:
        if has_run(rule):
            return Use.RAN
        if check_for(rule).gaps:
            return Use.STOPPED
        return Use.IDLE if could_run(rule) else Use.FOREIGN

    for rule in replay.terms.rules:
        check_for(rule).gaps = dict.fromkeys(gaps_of(rule))
    return {rule.id: RuleUse(rule.topic, use_of(rule), had_occasion(rule)) for rule in replay.terms.rules}


def _handlers(rule: Rule) -> list[Subscription]:
    return [*rule.handlers, *(_handlers(rule.checked_by) if rule.checked_by else ())]
