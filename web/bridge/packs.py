"""The form for a pack, made from its rules' own descriptions, and the pack file that a filled form stands for."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from auditor.choosing import Choice, terms_of
from auditor.core.errors import BadPack
from auditor.core.events import as_json
from auditor.core.rules import Rule
from auditor.core.settings import Setting, shown
from auditor.core.terms import Terms
from auditor.reports import rulebook
from web.bridge.files import File, among

# The rules of the program that a game is played in, which its packs may change too.
_PLAYED_IN = {"axis-and-allies": ["triplea"], "russian-campaign": ["vassal"]}


def form(base: str, packs: Sequence[File] = ()) -> list[dict[str, Any]]:
    """A section for the pack and for each that comes with it, the most particular first."""
    with among(packs):
        terms = _terms(base)
    sections = [
        {
            "name": pack.name,
            "credit": pack.credit,
            "fields": [_field(key, terms) for key in terms.agreement.settings if key.rpartition(".")[0] == pack.id],
            "rules": [_rule(rule, terms) for rule in terms.agreement.rules.values() if rule.pack == pack.id],
        }
        for pack in reversed(terms.agreement.packs.values())
    ]
    return [section for section in sections if section["fields"] or section["rules"]]


def write(name: str, base: str, changes: Mapping[str, object], packs: Sequence[File] = ()) -> dict[str, Any]:
    """The pack's `file`, or else `problems`: by a setting's key, or under "" for the pack as a whole."""
    with among(packs):
        settings = _terms(base).agreement.settings
        values, problems = {}, {}
        for key in changes.keys() & settings.keys():
            try:
                settings[key].read(changes[key])
                values[key] = _as_written(settings[key], changes[key])
            except ValueError as error:
                problems[key] = str(error)
        if problems:
            return {"problems": problems}
        text = _toml(name, base, values)
        draft = Path("the pack being made")  # on disk, where it finds the packs that it extends
        draft.write_text(text, encoding="utf-8")
        try:
            terms = terms_of([draft])
        except BadPack as error:
            return {"problems": {"": error.message}}
    file = {"text": text, "fingerprint": terms.fingerprint, "agreement": rulebook.agreement(terms)}
    return {"problems": {}, "file": file}


def _terms(base: str) -> Terms:
    choice = Choice([base])
    return choice.settle(choice.game, always=_PLAYED_IN.get(choice.game or "", []))


def _rule(rule: Rule, terms: Terms) -> dict[str, Any]:
    return {
        "id": rule.id,
        "source": rule.source,
        "summary": rule.summary,
        "explanation": rule.explanation,
        "legal": rule.legal,
        "illegal": rule.illegal,
        "enabled": _field(f"{rule.id}.enabled", terms),
        "group": _field(f"{rule.pack}.{rule.group}", terms) if rule.group else None,
        "verdict": _field(f"{rule.id}.verdict", terms),
        "fields": [_field(setting.key, terms) for setting in rule.settings],
    }


def _field(key: str, terms: Terms) -> dict[str, Any]:
    """A switch holds a boolean, a list of choices a list, and all else text, as `--set` takes it."""
    setting, value = terms.agreement.settings[key], as_json(terms.usual(key))
    if setting.kind is tuple:
        value = value if setting.choices else ", ".join(map(str, value))
    elif setting.kind is dict:
        value = shown(value)
    elif setting.kind is not bool:
        value = "" if value is None else str(value)
    is_group = any(key == f"{rule.pack}.{rule.group}" for rule in terms.agreement.rules.values())
    # A group's help is its title.
    label, help = (setting.help, "") if is_group else (re.sub("[-_]", " ", setting.name), setting.help)
    about = {"key": key, "label": label, "help": help, "choices": setting.choices}
    return about | {"value": value, "numeric": setting.kind is int}


def _as_written(setting: Setting[Any], value: object) -> object:
    """The value in its plain type, before the rule turns it into something that a file cannot hold."""
    plain: object = Setting(setting.name, None, setting.help, kind=setting.kind).read(value)
    if isinstance(plain, tuple) and any(isinstance(item, int) for item in setting.default or ()):
        return tuple(map(Setting("item", 0, "").read, plain))
    return plain


def _toml(name: str, base: str, values: Mapping[str, object]) -> str:
    tables = defaultdict(list)
    for key, value in sorted(values.items()):
        owner, _, setting = key.rpartition(".")
        heading, label = (f"rules.{shown(owner)}", setting) if "/" in owner else ("settings", shown(key))
        tables[heading].append(f"{label} = {shown(value)}")
    lines = [f"name = {shown(name)}", f"extends = {shown([base])}"]
    for heading, entries in tables.items():
        lines += ["", f"[{heading}]", *entries]
    return "\n".join(lines) + "\n"
