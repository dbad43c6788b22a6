"""Joins the lines of one battle: its declaration with orders in advance, the die, the defender's choice."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.geography import hex_name
from auditor.games.russian_campaign.reader import phrases
from auditor.games.russian_campaign.reader.attacks import AttackLine
from auditor.games.russian_campaign.reader.drafts import Draft, draft
from auditor.games.russian_campaign.reader.phrases import Fields
from auditor.kit import column_of, name_key, unit_key

_MOST_RECENT = 8


@dataclass
class Battle:
    number: int
    target: str
    file: str  # in which it was declared
    attack: Fields = field(default_factory=dict)
    result: Fields = field(default_factory=dict)
    orders: dict[str, list[Draft]] = field(default_factory=dict)
    may_be_settled: bool = False

    @property
    def is_open(self) -> bool:
        return not (self.result or self.attack.get("automatic"))

    def is_continued_by(self, line: AttackLine) -> bool:
        if "die" in self.result and "die" in line.result:
            return False
        return all(
            {*map(unit_key, self.attack[force])} & {*map(unit_key, line.attack[force])}
            for force in ("attackers", "defenders")
            if force in self.attack and force in line.attack
        )


class Battles:
    """The battles of the current impulse, to which later lines may add."""

    def __init__(self) -> None:
        self._by_target: dict[frozenset[str], list[Battle]] = {}
        self._count = 0
        self.by_number: dict[int, Battle] = {}
        self.by_label: dict[str, Battle] = {}
        self.by_unit: dict[str, Battle] = {}  # each unit's latest, by its name's key
        self.last: Battle | None = None  # the one that a mail is telling of
        self.some_are_unread = False  # or may be

    def close(self) -> None:
        for known in (self._by_target, self.by_number, self.by_label, self.by_unit):
            known.clear()
        self.last, self.some_are_unread = None, False

    def lose_track(self) -> None:
        """After a line that could not be read, which may have told of the last battle or of another."""
        if self.last:
            self.last.may_be_settled = True
        self.last, self.some_are_unread = None, True

    def waiting(self) -> list[Battle]:
        """Those of the latest battles that a die may be for."""
        latest = list(islice(reversed(self.by_number.values()), _MOST_RECENT))
        return [battle for battle in reversed(latest) if battle.is_open and not battle.may_be_settled]

    def at(self, target: str) -> Battle | None:
        fought = self._by_target.get(frozenset([hex_name(target) or name_key(target)]))
        return fought[-1] if fought else None

    def read(self, line: AttackLine, file: str) -> Iterator[Draft]:
        yield from line.described
        battle, is_new = (self.by_number[line.battle], False) if line.battle else self._battle_of(line, file)
        self.last = self.by_number[battle.number] = battle
        self.by_label |= {line.label: battle} if line.label else {}
        for name in (*line.attack.get("attackers", ()), *line.attack.get("defenders", ())):
            self.by_unit[name_key(name)] = battle
        known = {"battle": battle.number, "target": ", ".join(line.hexes) or phrases.tidy(line.target)}
        if is_new or battle.attack != battle.attack | line.attack:
            battle.attack |= line.attack
            yield draft(events.Attack, line.target, hexes=line.hexes, **known, **battle.attack)
        battle.orders |= {code: items for code, items in line.orders.items() if items}
        aftermath = line.aftermath
        if battle.result != battle.result | line.result:
            if "die" in line.result:
                purpose = f"attack on {known['target']}"
                yield draft(events.DieRoll, line.result_at, faces=(line.result["die"],), dice=1, description=purpose)
            battle.result |= line.result
            result: Fields = {"applied": battle.result.get("rolled")} | battle.result
            yield draft(events.Result, line.result_at, **known, **result)
            overruled = {item.event for item in aftermath} & {events.Retreat, events.Remnant}
            ordered = [item for item in battle.orders.get(result["applied"], ()) if item.event not in overruled]
            aftermath = [*(item._replace(column=column_of(line.result_at)) for item in ordered), *aftermath]
        elif applied := battle.result.get("applied", battle.result.get("rolled")):
            aftermath = [*line.orders.get(applied, ()), *aftermath]
        for item in aftermath:
            yield item if item.event is events.Description else _in_battle(item, battle)

    def _battle_of(self, line: AttackLine, file: str) -> tuple[Battle, bool]:
        earlier = self._by_target.setdefault(frozenset(line.hexes or [name_key(line.target)]), [])
        continued = [battle for battle in earlier[-_MOST_RECENT:] if battle.is_continued_by(line)]
        if continued:
            return continued[0 if "die" in line.result else -1], False
        self._count += 1
        earlier.append(Battle(self._count, str(line.target), file))
        return earlier[-1], True


def _in_battle(item: Draft, battle: Battle) -> Draft:
    """An order such as `EX SS1` names a unit, although it looks like a hex."""
    if item.event is events.Retreat and item.fields["steps"] and not item.fields["origin"]:
        for name in (*battle.attack.get("attackers", ()), *battle.attack.get("defenders", ())):
            if name.upper() == item.fields["steps"][0].hex:
                return Draft(events.Loss, item.column, {"unit": name, "battle": battle.number})
    return item.having(battle=battle.number)
