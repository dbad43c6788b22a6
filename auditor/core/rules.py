"""A rule: its id, clause, explanation, settings, examples and checks, all in one place."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from inspect import cleandoc
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from auditor.core.findings import Finding
from auditor.core.packs import builtin
from auditor.core.packs.listings import listings
from auditor.core.settings import Setting

if TYPE_CHECKING:
    from auditor.core.engine import Check

T = TypeVar("T")
Handler = Callable[[Any, Any, "Check"], Iterable[Finding]]
H = TypeVar("H", bound=Handler)

RULES: dict[str, "Rule"] = {}
PACK_SETTINGS: dict[str, Setting[Any]] = {}


class Subscription(NamedTuple):
    moments: tuple[type, ...]
    handler: Handler
    when: Callable[[Any], object]


@dataclass(eq=False)
class Rule:
    id: str
    pack: str
    source: str
    summary: str
    explanation: str
    group: str | None = None
    settings: tuple[Setting[Any], ...] = ()
    legal: str | None = None
    illegal: str | None = None
    example_settings: Mapping[str, object] = field(default_factory=dict)
    checked_by: "Rule | None" = None
    only_doubts: bool = False  # it accuses nobody, so its illegal example is `unverified`
    check: str | None = None  # a group's own rule, in the rule language
    handlers: list[Subscription] = field(default_factory=list)

    def on(self, *moments: type, when: Callable[[Any], object] = lambda replay: True) -> Callable[[H], H]:
        """Have a generator `(moment, replay, check)` called for every moment of these types.

        `when` is asked once whether a replay concerns it at all.
        """

        def subscribe(handler: H) -> H:
            self.handlers.append(Subscription(moments, handler, when))
            return handler

        return subscribe


def rule(
    id: str,
    *,
    source: str,
    summary: str,
    explanation: str,
    legal: str | None,
    illegal: str | None,
    settings: Iterable[Setting[Any]] = (),
    example_settings: Mapping[str, object] | None = None,
    checked_by: Rule | None = None,
    only_doubts: bool = False,
) -> Rule:
    """Register a rule, which a pack in rules/ must list.

    `source` names the clause ("house rule 4") and `summary` paraphrases it in one lower-case line. `legal` and
    `illegal` are whole logs, run with the rule's pack and `example_settings`; None where no text can show it.
    A rule that is only a row in another rule's tables names that rule in `checked_by`.
    """
    if id in RULES:
        raise ValueError(f"two rules are called {id}")
    if id not in listings():
        raise ValueError(f"no pack in rules/ lists {id}")
    pack, table = listings()[id]
    RULES[id] = made = Rule(
        id=id,
        pack=pack,
        source=source,
        summary=summary,
        explanation=cleandoc(explanation),
        group=table.get("group"),
        settings=tuple(settings),
        legal=legal and cleandoc(legal) + "\n",
        illegal=illegal and cleandoc(illegal) + "\n",
        example_settings=example_settings or {},
        checked_by=checked_by,
        only_doubts=only_doubts,
    )
    for setting in made.settings:
        if setting.key != setting.name:
            raise ValueError(f"{setting.key} is shared with {id}, so it belongs to the pack")
        setting.adopt(id, table)
    return made


def pack_setting(pack: str, setting: Setting[T]) -> Setting[T]:
    """Register a setting that several rules of a pack share."""
    setting.adopt(pack, builtin(pack).written("settings"))
    PACK_SETTINGS[setting.key] = setting
    return setting
