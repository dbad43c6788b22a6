"""What kind of dice a button rolls. Only the module knows, so its name and its results must tell."""

import re
from collections.abc import Iterable

from auditor.core.events import Where
from auditor.formats.vassal import chat
from auditor.formats.vassal.chat import Dice
from auditor.formats.vassal.commands import DiceResult, Step
from auditor.formats.vassal.events import ButtonRoll

_NAMED = re.compile(r"(?<![a-z0-9])(?P<dice>[0-9]{1,3})? ?[dw](?P<sides>[1-9][0-9]{0,2})(?![0-9])", re.IGNORECASE)
_ALTERED = re.compile(r"[+-] ?[0-9]|\b(?:keep|drop|best|worst|high|low)", re.IGNORECASE)
_SQUAD_LEADER = re.compile(r"\b(?:DR|dr)$")
_USUAL_SIDES = (6, 8, 10, 12, 20, 100)


def rolls_in(step: Step) -> dict[int, Dice]:
    """The step's rolls, by the index of the line that reports each."""
    lines = {at: part for at, part in enumerate(step) if isinstance(part, str) and not chat.typed(part)}
    rolls = {at: dice for at, line in lines.items() if (dice := chat.dice(line))}
    result = None if rolls else next((part for part in step if isinstance(part, DiceResult)), None)
    if result and (values := chat.numbers(result.value)):
        # A module may word its report freely. A result that no line shows is a secret roll, and stays so.
        for at, line in lines.items():
            if result.value in re.findall(r"[0-9]+(?:,[0-9]+)*", chat.readable(line)):
                return {at: Dice(result.button, values, chat.signature(line))}
    return rolls


class Buttons:
    def __init__(self, rolls: Iterable[Dice]) -> None:
        self._ranges: dict[tuple[str, bool], tuple[int, int]] = {}  # by button, and whether it gave one value alone
        for dice in rolls:
            self._widen(dice)

    def _widen(self, dice: Dice) -> tuple[int, int]:
        """The lowest and highest values that this button has shown."""
        key = dice.button, len(dice.values) == 1
        values = (*self._ranges.get(key, ()), *dice.values)
        self._ranges[key] = min(values), max(values)
        return self._ranges[key]

    def roll(self, dice: Dice, where: Where, *, description: str, undone: bool) -> ButtonRoll:
        lowest, highest = self._widen(dice)
        named = _NAMED.search(dice.button)
        count = int(named["dice"] or len(dice.values)) if named else len(dice.values)
        sides = int(named["sides"]) if named else next((n for n in _USUAL_SIDES if n >= highest), 6)
        plain = 1 <= lowest <= highest <= sides and not _ALTERED.search(dice.button)
        maybe_total = not named and len(dice.values) == 1 and highest > 6
        single = plain and count == len(dice.values) and not maybe_total
        return ButtonRoll(
            faces=dice.values if single else None,
            dice=count if single or named else None,
            sides=sides if single or named else 6,
            sides_known=bool(named or _SQUAD_LEADER.search(dice.button)),
            total=None if single else sum(dice.values),
            description=description,
            undone=undone,
            **where,
        )
