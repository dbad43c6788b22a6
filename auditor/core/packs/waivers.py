"""A judge's waivers. They live in a pack, never in a log, and what they waive still shows in the report."""

from dataclasses import dataclass, field
from pathlib import PureWindowsPath

from auditor.core.packs.tables import Node
from auditor.core.sources import name_key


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
        from auditor.core.schema import WaiverTable

        table = node.validated(WaiverTable)
        place = table.model_dump(exclude={"reason", "judge", "rule", "void", "branch"}, exclude_none=True)
        return cls(
            reason=table.reason,
            node=node,
            judge=table.judge,
            rule=table.rule and table.rule.lower(),
            voids_rolls=bool(table.void),
            branch=table.branch,
            place={name.replace("turn", "round"): value for name, value in place.items()},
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
