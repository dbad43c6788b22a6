"""What was and was not checked, by topic. It follows from what the engine saw each rule do, so no rule declares it."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from auditor.core.gaps import Gap

_FINISH = "check again once the turn is over"
# Remedies that the cause makes evident, so that its author gave none.
_EVIDENT = {"does not say": "add that to the log", "is not over": _FINISH, "before the end of the turn": _FINISH}


class Use(StrEnum):
    """What became of a rule in force."""

    RAN = "ran"
    STOPPED = "stopped"  # by a gap: it lacked a fact, or never runs on this format
    IDLE = "idle"  # nothing that it looks at happened
    FOREIGN = "foreign"  # it is a rule of another edition


class RuleUse(NamedTuple):
    topic: str
    use: Use


class Opening(NamedTuple):
    """The gaps that one thing would close."""

    topics: list[str]
    in_part: list[str]  # more topics, of which something was checked
    causes: list[str]
    remedy: str
    rules: list[str]


class Coverage(NamedTuple):
    checked: list[str]  # topics
    openings: list[Opening]  # the widest first
    limits: list[Opening]


def coverage(uses: Mapping[str, RuleUse], gaps: Sequence[Gap]) -> Coverage:
    def topic_of(gap: Gap) -> str:
        return gap.topic or gap.part or (uses[gap.rule].topic if gap.rule in uses else _in_words(gap.rule))

    open_gaps = [gap for gap in gaps if not gap.is_limit]
    blind = {gap.rule for gap in open_gaps if gap.is_of_whole_rule}
    seen = {topic for rule, (topic, use) in uses.items() if use is Use.RAN and rule not in blind}
    remedies = {gap.cause: gap.remedy for gap in gaps if gap.remedy}

    def remedy_of(gap: Gap) -> str:
        return gap.remedy or remedies.get(gap.cause, "")

    def opening(alike: Sequence[Gap]) -> Opening:
        topics = set(map(topic_of, alike))
        causes, rules = (list(dict.fromkeys(each)) for each in zip(*((g.cause, g.rule) for g in alike), strict=True))
        remedy = remedy_of(alike[0]) or next((help for sign, help in _EVIDENT.items() if sign in causes[0]), "")
        return Opening(_sorted(topics - seen), _sorted(topics & seen), causes, remedy, rules)

    def openings(these: Iterable[Gap]) -> list[Opening]:
        by_remedy: dict[str, list[Gap]] = {}
        for gap in these:
            by_remedy.setdefault(remedy_of(gap) or gap.topic or gap.cause, []).append(gap)
        return sorted(map(opening, by_remedy.values()), key=lambda each: -len(each.topics))

    return Coverage(
        checked=_sorted(seen - set(map(topic_of, open_gaps))),
        openings=openings(open_gaps),
        limits=openings(gap for gap in gaps if gap.is_limit),
    )


def joined(of_games: Iterable[Mapping[str, RuleUse]]) -> dict[str, RuleUse]:
    """The most that became of each rule in any game."""
    uses: dict[str, RuleUse] = {}
    for of_game in of_games:
        for rule, each in of_game.items():
            uses[rule] = min(each, uses.get(rule, each), key=lambda one: list(Use).index(one.use))
    return uses


def _in_words(rule_id: str) -> str:
    return rule_id.rpartition("/")[2].replace("-", " ")


def _sorted(topics: Iterable[str]) -> list[str]:
    return sorted(topics, key=lambda topic: topic.removeprefix("the ").lower())
