"""Pack files: TOML that chooses rules and holds their settings."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from auditor.core.errors import BadPack, did_you_mean
from auditor.core.resources import data_dir
from auditor.core.sources import Source


@dataclass(frozen=True)
class Pack:
    id: str  # a built-in pack's name, or a user's file
    name: str
    game: str | None = None
    extends: list[str] = field(default_factory=list)
    credit: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    groups: dict[str, dict[str, Any]] = field(default_factory=dict)
    clashes: list[dict[str, Any]] = field(default_factory=list)
    rules: dict[str, dict[str, Any]] = field(default_factory=dict)


def builtin_names() -> list[str]:
    return sorted(path.stem for path in data_dir("rules").glob("*.toml"))


@cache
def builtin(name: str) -> Pack:
    if name not in builtin_names():
        help = did_you_mean(name, builtin_names()) or f"the packs are {', '.join(builtin_names())}"
        raise BadPack(f"there is no pack called '{name}'", help=help)
    return Pack(id=name, **tomllib.loads((data_dir("rules") / f"{name}.toml").read_text(encoding="utf-8")))


def load(name: str) -> Pack:
    if not name.endswith(".toml"):
        return builtin(name)
    try:
        return Pack(id=name, **tomllib.loads(Source.from_path(name).text))
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise BadPack(str(error), file=name) from None
