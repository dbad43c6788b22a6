"""A battle, from its declaration to its losses."""

from dataclasses import dataclass, field, replace

from auditor.games.russian_campaign.calendar import Clock
from auditor.games.russian_campaign.events import Attack, Code, Fate, Result
from auditor.games.russian_campaign.odds import Odds
from auditor.games.russian_campaign.units import Unit

_ALL_DEFENDERS_LOST: dict[Code, Fate] = {"DE": "eliminated", "DS": "surrendered"}


@dataclass(eq=False)
class Battle:
    """Rules are given it as a moment, once its attack is declared and whenever a later line adds to that."""

    attack: Attack
    clock: Clock
    attackers: list[Unit] = field(default_factory=list)
    defenders: list[Unit] = field(default_factory=list)
    at_av_odds: bool = False
    result: Result | None = None
    excuses: set[str] = field(default_factory=set)
    remnant_hexes: list[str | None] = field(default_factory=list)  # where each of its battlegroups came from
    _before: dict[Unit, Unit] = field(default_factory=dict)

    @property
    def odds(self) -> Odds | None:
        """The odds before support: as stated, or else from the stated totals."""
        attack = self.attack
        if attack.odds:
            return Odds.read(attack.odds)
        if attack.attack_factors and attack.defence_factors and not attack.doubled:
            return Odds.of(attack.attack_factors, attack.defence_factors)
        return None

    @property
    def final_odds(self) -> Odds | None:
        if self.attack.shifted_odds:
            return Odds.read(self.attack.shifted_odds)
        return self.odds

    @property
    def is_av(self) -> bool:
        """Whether it is the 10-1 attack that binds its units for the rest of the impulse."""
        return self.attack.automatic or self.at_av_odds

    @property
    def won_without_a_die(self) -> bool:
        return self.is_av and (self.result is None or self.result.die is None)

    @property
    def applied(self) -> Code | None:
        return self.result.applied if self.result else None

    @property
    def took_dr(self) -> bool:
        """Whether a DR was applied in place of the result rolled."""
        return self.result is not None and self.applied == "DR" and self.result.rolled not in (None, "DR")

    def resolve(self) -> None:
        """Carry out what the result alone tells. Which unit is lost, and where the rest go, is for the log to add."""
        for unit in (*self.attackers, *self.defenders):
            unit.go_back_to(self._before.setdefault(unit, replace(unit)))
        code = self.applied or ("DE" if self.won_without_a_die else None)
        if code in _ALL_DEFENDERS_LOST:
            _lose(self.defenders, _ALL_DEFENDERS_LOST[code])
        elif code in ("EX", "D1", "DR"):
            _suffer(self.defenders, one_lost=code != "DR")
        if code == "AE":
            _lose(self.attackers, "eliminated")
        elif code in ("EX", "A1", "AR"):
            _suffer(self.attackers, one_lost=code != "AR")

    def note_loss(self, lost: Unit) -> None:
        """Once an exchange's loss is named, the other attackers are known to stand where they were."""
        if self.applied == "EX" and lost in self.attackers:
            for unit in self.attackers:
                if not unit.is_lost and unit in self._before:
                    unit.in_doubt = self._before[unit].in_doubt


def _lose(units: list[Unit], fate: Fate) -> None:
    for unit in units:
        unit.lose(fate)


def _suffer(units: list[Unit], *, one_lost: bool) -> None:
    if one_lost and len(units) == 1:
        units[0].lose("eliminated")
    else:
        for unit in units:
            unit.in_doubt = True
