"""A battle, from its declaration to its losses."""

from dataclasses import dataclass, field

from auditor.games.russian_campaign.calendar import Clock
from auditor.games.russian_campaign.events import Attack, Code, Result
from auditor.games.russian_campaign.facts import BATTLES
from auditor.games.russian_campaign.odds import Odds
from auditor.games.russian_campaign.units import Status, Unit
from auditor.kit import Doubt, Fact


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
    before: dict[Unit, tuple[Status, str | None, Doubt | None]] = field(default_factory=dict)  # to undo a result

    @property
    def units(self) -> list[Unit]:
        return [*self.attackers, *self.defenders]

    @property
    def fact(self) -> Fact:
        """What the log says of it, over all its lines."""
        return BATTLES.of(*self.attack.hexes[:1])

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
