"""What each line of a history entitles the engine to change.

The engine writes some changes before the line that tells of them, and others after a whole batch of lines. So the
lines of a phase are pooled, and a change is explained if any of them accounts for it.
"""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache, reduce
from operator import or_

from auditor.formats.triplea.save.model import Line, Unit
from auditor.formats.triplea.summary.context import may_state_money
from auditor.formats.triplea.summary.names import plural

# Plain numbers, since these are joined for every line of a long game and enum.Flag is slow at that.
CREATE, DESTROY, CARRY, SHIFT, GAIN, SPEND, SEIZE, CAPTURE, HAND_OVER, DAMAGE, TECH, DIPLOMACY, RULES, ANYWHERE = (
    1 << bit for bit in range(14)
)
NOTHING = 0
# CREATE, DESTROY and GAIN are held to the amounts that the line states, CARRY to the units stored with it, and CAPTURE
# to the territories that it names, unless it is ANYWHERE. SHIFT moves any unit. SPEND is a power's own money, SEIZE
# anyone's.
_GRANTS: tuple[tuple[int, tuple[str, ...]], ...] = (
    (CARRY | SPEND | HAND_OVER, (" moved from ",)),
    (CARRY | CREATE | DAMAGE, (" placed in ",)),
    (CREATE | SPEND | GAIN, (" buy ",)),
    (CREATE | GAIN, (" creates ",)),
    (CREATE, (" builds ", " gained by ", " added in ", "Adding units owned by ")),
    (CREATE | DESTROY | DAMAGE, (" transformed into ", " into different units")),
    (DESTROY | DAMAGE, (" lost in ", " killed by ", " being upgraded or consumed", " removed in ")),
    (DESTROY, ("Casualties for ", " could not land", " were not placed", " has removed ", "Removing units owned by ")),
    (DESTROY, (" destroys some ", "Some non-combat units are destroyed")),
    (DESTROY | SEIZE | ANYWHERE, ("Remove all resources and units from",)),
    (SHIFT, (" retreat", " to land in ", " undo move ")),
    (SHIFT | SEIZE, (" scramble", "Scrambled unit")),
    (SHIFT | CAPTURE, (" picks territory ", " receives territory ", " places ", "Assigning Territories")),
    (CAPTURE | HAND_OVER | DAMAGE, (" takes ", " captures territory ", " has abandoned ", "Changing ownership of ")),
    (CAPTURE | HAND_OVER | ANYWHERE, ("Giving back territories",)),
    (HAND_OVER, (" change ownership", "Units Change Ownership", " undo move ")),
    (HAND_OVER | DAMAGE, ("Battle in ", " battle in territory ", " lands units in ")),
    (DAMAGE | SEIZE, ("ombing raid", "Rocket", "rocket attack", "Kamikaze Suicide Attack")),
    (DAMAGE | SPEND, (" repair", "Units damaged", "Changing unit ", " undo move ")),
    (GAIN | SEIZE, (" captures ", " destroys ", " spend ", " national objective ", "EDIT: Changing ")),
    (GAIN, (" collect", " retains ", " from War Bonds", "Units generate ")),
    (GAIN | SPEND, ("Giving ", " pays ", " taxes ", "Technology Tokens")),
    (SPEND, (" neutrality.", " collect -", " collects -", " generate -", " removes resources: ")),
    (TECH | RULES, (" activating ", " activates ", " giving technology ", "ing Technology ", " with tech advances")),
    (TECH | RULES, (": Setting ", " discover ")),
    (RULES, (" production frontier ", " added to ", " removed from ", " production rules", "TwoHitBattleships")),
    (DIPLOMACY, ("Relationship for ", " treaty", " on each other")),
)
_PHRASES = tuple((phrase, grant) for grant, phrases in _GRANTS for phrase in phrases)
_INERT = re.compile(
    r"Game Loaded|Cleaning up |Recording Battle|Resetting and |Setting uses |Preparing Airbases|Adding original owners"
    r"|Initializing Units|Turning o(n|ff) Edit Mode| rolls? |Rolls to resolve|No more available tech| rockets"
    r"|Convoy Blockades| achieve | won the game|Note to players|(Turn|Move) Summary| access to |Trigger Rolling"
    r"| changes chance for "
)
_COUNT = re.compile(r"(\d{1,9}) (?=(.{1,80}))")
_MONEY = re.compile(r"(\d{1,9}) ?(?:Optional\[)?PU", re.IGNORECASE)
_NUMBER = re.compile(r"(\d{1,9}) \D*$")
_MONEY_EDIT = re.compile(r"Changing PUs for .* from (\d{1,9}) to (\d{1,9})$")
_BALANCE = re.compile(r"; (?:[^;]{0,100} )?ends? with |; Remaining |, (?:who|and) ends ")


def grant_of(line: Line) -> int:
    text = line.text
    if line.dice or line.is_comment or text.startswith("Note to players"):
        return NOTHING
    if len(line.route) > 1 and not text.startswith("EDIT") and " moved from " in text:
        return _GRANTS[0][0]
    return _grant_in(text)


@lru_cache(maxsize=1024)
def _grant_in(text: str) -> int:
    grant = NOTHING
    for phrase, granted in _PHRASES:
        if phrase in text:
            grant |= granted
    return grant


def is_understood(line: Line) -> bool:
    return bool(line.is_comment or grant_of(line) or _INERT.search(line.text))


class Allowance:
    """What the lines of one phase account for. Whatever is claimed is used up."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = [(line, grant_of(line)) for line in lines]
        self.grants = reduce(or_, (grant for _, grant in self._lines), NOTHING)
        self._left: dict[tuple[int, str], int] = {}

    def claim(self, grant: int, what: str, amount: int) -> int:
        """Takes units of a type, or for GAIN a player's money. Returns how much of `amount` is not covered."""
        key = grant, what
        if key not in self._left:
            count = _money_for if grant == GAIN else _units_of
            self._left[key] = sum(count(line, what) for line in self._granting(grant))
        covered = min(amount, self._left[key])
        self._left[key] -= covered
        return amount - covered

    def carries(self, unit: Unit, destination: str) -> bool:
        if self.grants & SHIFT:
            return True
        return (unit.id, destination) in self._carried or (unit.id, None) in self._carried

    def captures(self, territory: str) -> bool:
        return bool(self.grants & ANYWHERE) or territory in self._captured

    @cached_property
    def _carried(self) -> set[tuple[str, str | None]]:
        lines = self._granting(CARRY)
        return {(unit.id, line.route[-1] if line.route else None) for line in lines for unit in line.units}

    @cached_property
    def _captured(self) -> str:
        return "\n".join({line.text for line in self._granting(CAPTURE)})

    def _granting(self, grant: int) -> Iterable[Line]:
        return (line for line, granted in self._lines if granted & grant)


def _units_of(line: Line, unit_type: str) -> int:
    if " into different units" in line.text or " destroys some " in line.text or "units are destroyed" in line.text:
        return sum(unit.type == unit_type for unit in line.units)
    if line.text.startswith("Casualties for "):  # sums up what the lines before it have said
        return 0
    names = (unit_type[:80], plural(unit_type)[:80], "units.")
    return sum(int(count) for count, after in _COUNT.findall(line.text) if after.startswith(names))


def _money_for(line: Line, player: str) -> int:
    if player not in line.text:
        return 0
    if edit := _MONEY_EDIT.search(line.text):
        return max(0, int(edit[2]) - int(edit[1]))
    # An income in an unknown wording may be money under any name.
    amounts = _NUMBER if may_state_money(line.text) and not _MONEY.search(line.text) else _MONEY
    return sum(map(int, amounts.findall(_BALANCE.split(line.text, maxsplit=1)[0])))
