"""What several of this game's rules need."""

from collections.abc import Iterable
from typing import Any

from auditor.games.russian_campaign.state import State
from auditor.games.russian_campaign.units import Unit
from auditor.kit import Breach, Doubt, Located, Missing, Notice, Query, Remark, Setting, absent

ADD_GRID = "say how the map's rows lie, such as `grid odd rows east`"


def other_reading(setting: Setting[Any], value: object = "true") -> str:
    return f"if your group reads it otherwise, set {setting.key}={value}"


def recalled(setting: Setting[Any]) -> str:
    """The help of a Query, which is all that a base rule taken from a summary can support."""
    return f"this base rule is not confirmed: check your rulebook, and set {setting.key} if it differs"


def describe(unit: Unit, words: str) -> str:
    return f"describe it before this line, as in `{unit.name}: {words}`"


def undescribed(at: Located, message: str, unit: Unit, words: str) -> Missing:
    return Missing(at, message, describe(unit, words), once=(unit, words))


def untyped(unit: Unit, words: str) -> Doubt | None:
    """A description that gives no type does not say what a unit is not."""
    return None if unit.type else absent(f"the type of {unit.name} is not given", describe(unit, words))


def is_proven(remark: Remark, game: State) -> bool:
    return isinstance(remark, Breach) and not any(
        each if isinstance(each, Doubt) else each and game.ledger.about(each) for each in remark.rests_on
    )


def gravest(remarks: Iterable[Remark | None], game: State) -> Remark | None:
    """A line with several faults under one clause gets one finding: the first of those that say the most."""
    return min(
        filter(None, remarks),
        key=lambda remark: isinstance(remark, Query) if is_proven(remark, game) else 2 + isinstance(remark, Notice),
        default=None,
    )
