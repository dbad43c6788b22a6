"""A judge's waivers. They live in a pack, never in a log, and what they waive still shows in the report."""

from dataclasses import dataclass, field
from pathlib import PureWindowsPath

from auditor.core.packs.tables import Node
from auditor.core.settings import Setting
from auditor.core.sources import name_key
from auditor.core.wording import listed

_NUMBERS = ("round", "turn", "line", "event")
_NAMES = ("player", "territory", "file")
_KINDS = ("rule", "void", "branch")
_VOID = Setting("void", "rolls", "", choices=("rolls",))


@dataclass(eq=False)
class Waiver:
    """Waives the findings of `rule`, voids rolls, or names the valid `branch` among competing saves."""

    reason: str
    node: Node
    judge: str = ""
    rule: str | None = None
    voids_rolls: bool = False
    branch: str | None = None  # a file's name, or the start of its SHA-256
    place: dict[str, int | str] = field(default_factory=dict)
    used: bool = False

    @classmethod
    def read(cls, node: Node) -> "Waiver":
        table = node.table(("reason", "judge", *_KINDS, *_NUMBERS, *_NAMES))
        if "reason" not in table or not table["reason"].as_text().strip():
            raise node.error("a waiver needs its reason", 'add reason = "..."')
        if sum(kind in table for kind in _KINDS) != 1:
            raise node.error(f"a waiver needs exactly one of {listed(_KINDS, 'or')}")
        place: dict[str, int | str] = {name: table[name].as_text() for name in _NAMES if name in table}
        place |= {name.replace("turn", "round"): table[name].as_number() for name in _NUMBERS if name in table}
        return cls(
            reason=table["reason"].as_text(),
            node=node,
            judge=table["judge"].as_text() if "judge" in table else "",
            rule=table["rule"].as_text().lower() if "rule" in table else None,
            voids_rolls="void" in table and bool(table["void"].read(_VOID)),
            branch=table["branch"].as_text() if "branch" in table else None,
            place=place,
        )

    def covers(self, item: object) -> bool:
        """Whether a finding or an event lies in the place that this waiver names. A match counts as a use."""
        matches = all(_comparable(name, getattr(item, name, None)) == _comparable(name, wanted)
                      for name, wanted in self.place.items())  # fmt: skip
        self.used |= matches
        return matches

    @property
    def grounds(self) -> str:
        return f"{self.reason} ({self.judge})" if self.judge else self.reason

    def __str__(self) -> str:
        what = f"{self.rule} is waived" if self.rule else "rolls are void"
        what = f"{self.branch} is the valid branch" if self.branch else what
        where = ", ".join(f"{name} {value}" for name, value in self.place.items())
        return f"{what}{f' for {where}' if where else ''}: {self.grounds}"


def _comparable(name: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    return name_key(PureWindowsPath(value).name if name == "file" else value)
