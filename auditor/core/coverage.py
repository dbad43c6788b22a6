"""What was and was not checked, by topic. It follows from what the engine saw each rule do, so no rule declares it."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from auditor.core.gaps import Gap


class Use(StrEnum):
    """What became of a rule in force."""

    RAN = "ran"
    STOPPED = "stopped"  # by a gap: it lacked a fact, or never runs on this format
    IDLE = "idle"  # nothing that it looks at happened
    FOREIGN = "foreign"  # it is a rule of another edition


class RuleUse(NamedTuple):
    topic: str
    use: Use
    had_occasion: bool = True  # whether anything happened on its topic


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
    lively = {each.topic for each in uses.values() if each.had_occasion}
    seen = {each.topic for rule, each in uses.items() if each.use is Use.RAN and rule not in blind} & lively
    remedies = {gap.cause: gap.remedy for gap in gaps if gap.remedy}

    def remedy_of(gap: Gap) -> str:
        return gap.remedy or remedies.get(gap.cause, "")

    def opening(alike: Sequence[Gap]) -> Opening:
        topics = {topic_of(gap) for gap in alike if not gap.is_moot} or set(map(topic_of, alike))
        causes, rules = (list(dict.fromkeys(each)) for each in zip(*((g.cause, g.rule) for g in alike), strict=True))
        return Opening(_sorted(topics - seen), _sorted(topics & seen), causes, remedy_of(alike[0]), rules)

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
            uses[rule] = min(
                each, uses.get(rule, each), key=lambda one: (not one.had_occasion, list(Use).index(one.use))
            )
    return uses


def _in_words(rule_id: str) -> str:
    return rule_id.rpartition("/")[2].replace("-", " ")


def _sorted(topics: Iterable[str]) -> list[str]:
    return sorted(topics, key=lambda topic: topic.removeprefix("the ").lower())
