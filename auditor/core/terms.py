"""The terms of one audit: which rules are in force, and with what settings."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar, cast

from auditor.core import packs
from auditor.core.errors import BadPack, did_you_mean
from auditor.core.findings import Finding
from auditor.core.packs import Pack
from auditor.core.rules import PACK_SETTINGS, RULES, Rule
from auditor.core.settings import Setting, setting_key

T = TypeVar("T")


class Terms:
    def __init__(self, chosen: Iterable[Pack], settings: Mapping[str, object], load: Callable[[str], None]) -> None:
        self._packs: dict[str, Pack] = {}
        self._values: dict[str, Any] = {}
        self._known: dict[str, Setting[Any]] = {}
        self._all: dict[str, Rule] = {}
        self._load = load
        for pack in chosen:
            self._add(pack)
        for key, value in settings.items():
            self._set(key, value)
        self.packs = list(self._packs)
        self.rules = [rule for rule in self._all.values() if self.in_force(rule.id)]
        self._refuse_clashes()

    def __getitem__(self, setting: Setting[T]) -> T:
        return cast("T", self._values.get(setting.key, setting.default))

    def in_force(self, rule_id: str) -> bool:
        rule = self._all.get(rule_id)
        if rule is None or not self._values.get(f"{rule.id}.enabled", rule.enabled):
            return False
        return self.has(rule.pack, rule.group)

    def has(self, pack: str, group: str | None = None) -> bool:
        """Whether a built-in pack is in force, and that group of it switched on."""
        return pack in self._packs and (group is None or self._values[f"{pack}.{group}"])

    def judge(self, finding: Finding) -> Finding | None:
        if finding.rule.startswith("input/"):
            return finding
        if not self.in_force(finding.rule):
            return None
        rule = self._all[finding.rule]
        return replace(finding, clause=f"{rule.source}: {rule.summary}")

    def _add(self, pack: Pack) -> None:
        if pack.id in self._packs:
            return
        for parent in pack.extends:
            self._add(packs.load(parent))
        self._packs[pack.id] = pack
        self._load(pack.id)
        for rule in RULES.values():
            if rule.pack == pack.id:
                self._all[rule.id] = rule
                self._known[f"{rule.id}.enabled"] = Setting("enabled", rule.enabled, "")
                self._known |= {setting.key: setting for setting in rule.settings}
        self._known |= {key: setting for key, setting in PACK_SETTINGS.items() if key.startswith(f"{pack.id}.")}
        for name, group in pack.groups.items():
            self._known[f"{pack.id}.{name}"] = Setting(name, True, group["title"])
            self._values[f"{pack.id}.{name}"] = group.get("enabled", True)
        for key, value in pack.settings.items():
            self._set(key, value)
        for rule_id, table in pack.rules.items():
            for name, value in table.items():
                self._set(f"{rule_id}.{name}", value)

    def _set(self, key: str, value: object) -> None:
        found = next((known for known in self._known if setting_key(known) == setting_key(key)), None)
        if found is None:
            raise BadPack(f"there is no setting '{key}'", help=did_you_mean(key, self._known))
        try:
            self._values[found] = self._known[found].read(value)
        except ValueError as error:
            raise BadPack(f"{key}: {error}") from None

    def _refuse_clashes(self) -> None:
        for pack in self._packs.values():
            for clash in pack.clashes:
                if all(self.has(*name.split(".")) for name in clash["between"]):
                    raise BadPack(f"{' and '.join(clash['between'])} cannot be played together: {clash['reason']}")
