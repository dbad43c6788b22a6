"""Describes rules: the list, one rule's explanation, and the manual's page for a pack."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from auditor import catalog
from auditor.core.events import as_json
from auditor.core.rules import Rule
from auditor.core.settings import Setting, shown
from auditor.core.terms import Terms
from auditor.core.wording import listed
from auditor.reports.markdown import escape
from auditor.reports.phrases import safe

_WIDTH = 100


def document(all_terms: Iterable[Terms]) -> dict[str, Any]:
    """`auditor rules --format json`. A rule that the players switched off is left out."""
    rules: dict[str, Any] = {}
    packs: dict[str, Any] = {}
    for terms in all_terms:
        dropped = terms.switched_off()
        for rule in terms.merged.rules.values():
            if rule.id not in dropped:
                rules.setdefault(rule.id, _rule_entry(rule, terms))
        for pack in terms.merged.packs.values():
            shared = {setting.name: _setting_entry(setting, terms) for setting in _pack_settings(pack.id, terms)}
            entry = {"id": pack.id, "name": pack.name, "credit": pack.credit, "game": pack.game, "settings": shared}
            packs.setdefault(pack.id, entry | {"extends": [parent.id for parent in pack.parents]})
    return {"rules": list(rules.values()), "packs": list(packs.values())}


def _rule_entry(rule: Rule, terms: Terms) -> dict[str, Any]:
    heirs = [name for name in catalog.pack_names() if rule.pack in (pack.id for pack in catalog.pack(name).lineage())]
    examples = {"legal": rule.legal, "illegal": rule.illegal, "settings": as_json(dict(rule.example_settings))}
    return {
        "id": rule.id,
        "packs": list(dict.fromkeys([rule.pack, *heirs])),
        "group": rule.group,
        "enabled": terms.may_hold(rule),
        "source": rule.source,
        "summary": terms.summary(rule),
        "explanation": terms.explanation(rule),
        "settings": {setting.name: as_json(terms.usual(setting.key)) for setting in rule.settings},
        "setting_details": {setting.name: _setting_entry(setting, terms) for setting in rule.settings},
        "examples": examples if rule.legal or rule.illegal else None,
        "examples_in_words": {kind: rule.described(kind) for kind in rule.examples}
        if rule.described("legal")
        else None,
    }


def _setting_entry(setting: Setting[Any], terms: Terms) -> dict[str, Any]:
    kinds = {bool: "switch", int: "number", str: "text", tuple: "list", dict: "table"}
    value = as_json(terms.usual(setting.key))
    return {"value": value, "type": kinds[setting.kind], "choices": list(setting.choices), "help": setting.help}


def listing(all_terms: Iterable[Terms]) -> str:
    """A line a rule, under its pack."""
    lines: dict[str, list[str]] = {}
    for terms in all_terms:
        for pack, rules in groupby(terms.merged.rules.values(), lambda rule: rule.pack):
            rows = [(rule.id, terms.summary(rule) + ("" if terms.may_hold(rule) else " (off)")) for rule in rules]
            width = max(len(rule_id) for rule_id, _ in rows)
            heading = f"{pack}: {terms.merged.packs[pack].name}"
            lines.setdefault(pack, [heading, *(f"  {rule_id:{width}}  {summary}" for rule_id, summary in rows), ""])
    return _joined([*(line for block in lines.values() for line in block), "`auditor explain RULE` says more."])


def explanation(rule: Rule, terms: Terms) -> str:
    pack = terms.merged.packs[rule.pack]
    group = f", group {rule.group}" if rule.group else ""
    lines = [rule.id, *_wrapped(f"{rule.source}: {terms.summary(rule)}"), ""]
    lines += _wrapped(f"In the pack {pack.id}{group}{'' if terms.may_hold(rule) else '; it is switched off'}.")
    lines += _wrapped(f"Credit: {pack.credit}") if pack.credit else []
    for paragraph in re.split(r"\n\n+|\n(?=- )", terms.explanation(rule)):
        lines += ["", *_wrapped(paragraph)]
    if rule.settings:
        lines += ["", "Settings"]
    for setting in rule.settings:
        lines += [f"  {setting.key} = {_value(setting, terms)}", *_wrapped(_about(setting), "      ")]
    with_settings = listed(f"{key}={shown(value)}" for key, value in rule.example_settings.items())
    for title, log in (
        ("Legal", rule.legal or rule.described("legal")),
        ("Illegal", rule.illegal or rule.described("illegal")),
    ):
        if log:
            heading = f"{title}, with {with_settings}" if with_settings else title
            heading += ", under the usual settings" * any(each.key in terms.changes for each in rule.settings)
            lines += ["", heading, *(f"  {line}".rstrip() for line in log.splitlines())]
    return _joined(lines)


def reference(terms: Terms) -> str:
    """The page of the manual for one built-in pack: each of its own rules, on or off, with its examples."""
    pack = terms.merged.last_chosen
    lines = [
        f"# {pack.name}",
        "",
        f"The pack `{pack.id}`. This page is generated from the code by `python -m docs.generate`.",
    ]
    lines += ["", f"Credit: {escape(pack.credit)}"] if pack.credit else []
    if shared := _pack_settings(pack.id, terms):
        lines += ["", f"Settings of the whole pack, each set as `{pack.id}.NAME`:", "", *_settings_list(shared, terms)]
    for rule in terms.merged.rules.values():
        if rule.pack == pack.id:
            lines += _rule_section(rule, terms)
    return "\n".join([*lines, "", "`auditor explain RULE` shows a rule's legal and illegal examples."]) + "\n"


def _rule_section(rule: Rule, terms: Terms) -> Iterator[str]:
    yield from ("", f"## {escape(rule.id)}", "", f"**{escape(rule.source)}**: {escape(terms.summary(rule))}")
    if not terms.may_hold(rule):
        yield from ("", "Off unless a pack switches it on.")
    yield from ("", terms.explanation(rule))  # our own Markdown
    if rule.settings:
        yield from ("", *_settings_list(rule.settings, terms))


def _settings_list(settings: Iterable[Setting[Any]], terms: Terms) -> list[str]:
    return [f"- `{each.name}` = {escape(_value(each, terms))}. {_about(each)}" for each in settings]


def _pack_settings(pack: str, terms: Terms) -> list[Setting[Any]]:
    return [setting for key, setting in terms.merged.settings.items() if key.rpartition(".")[0] == pack]


def _value(setting: Setting[Any], terms: Terms) -> str:
    varies = setting.key in terms.merged.provisions
    return str(terms.changes[setting.key]) if varies else shown(terms.usual(setting.key))


def _about(setting: Setting[Any]) -> str:
    about = setting.help.rstrip(".") + "."
    return f"{about} Choices: {', '.join(setting.choices)}." if setting.choices else about


def _wrapped(text: str, indent: str = "") -> list[str]:
    flowed = " ".join(text.split())
    return textwrap.wrap(flowed, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)


def _joined(lines: Iterable[str]) -> str:
    return "\n".join(map(safe, lines)) + "\n"
