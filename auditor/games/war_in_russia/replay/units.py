"""What is known of one corps or HQ."""

from collections import Counter
from dataclasses import dataclass, field

from auditor.games.war_in_russia.words import Formation, Side, Troop, is_division
from auditor.kit import Hex, Located

Hexes = tuple[Hex, ...]

MOTORIZED_NATIONS = ("Hungarian", "Romanian", "Italian")


@dataclass(eq=False, slots=True)
class Unit:
    """A corps or an HQ. It keeps its identity through a rename. What the log has not said is None."""

    name: str
    side: Side | None = None
    nation: str | None = None
    kind: Formation | None = None
    is_kind_stated: bool = False  # otherwise it is only taken for an HQ
    parent: "Unit | None" = None
    names: dict[str, None] = field(default_factory=dict)  # all that it has had, as an ordered set
    former_names: list[str] = field(default_factory=list)
    last_mention: int = 0  # greater for the unit that a later line names
    gone: bool = False
    last_seen: Hexes = ()  # where it may have been when it went
    namesake: "Unit | None" = None  # one that was gone when the log first named this one, and had a name like it

    hex: Hex | None = None  # where the log shows it to be
    expected: Hex | None = None  # where it should be, if only that is known
    whereabouts: Hexes = ()  # every hex at which it is or may be
    stated_expected: Hex | None = None  # an `expected at` that no plot has outdated; any other is our own guess
    sightings: int = 0  # how often the log has said where it is

    troops: Counter[Troop] = field(default_factory=Counter)
    troops_complete: bool = False  # otherwise `troops` is only what it is known to have been given
    air_groups: Counter[str] | None = None
    air_groups_stated: Located | None = None

    beyond_urals: bool = False
    waived_shelter: bool = False
    cut_off: bool = False
    cut_off_by: Side | None = None  # who wrote the notice
    attacked: bool = False

    @property
    def description(self) -> str:
        return " ".join(filter(None, (self.nation, self.kind or "unit")))

    @property
    def is_hq(self) -> bool:
        return self.kind is Formation.HQ

    @property
    def is_corps(self) -> bool | None:
        return None if self.kind is None else self.kind is not Formation.HQ

    @property
    def is_minor_armour(self) -> bool:
        """The only mobile corps that these nations have is the mod's motorized one, whatever a log calls it."""
        return self.kind is Formation.ARMOURED and self.nation in MOTORIZED_NATIONS

    @property
    def divisions(self) -> dict[str, int] | None:
        """Its divisions by kind; None unless the log has listed them all."""
        return self.known_divisions() if self.troops_complete else None

    def known_divisions(self) -> dict[str, int]:
        counts: dict[str, int] = {}
        for troop, count in self.troops.items():
            if count and is_division(troop.kind):
                counts[troop.kind] = counts.get(troop.kind, 0) + count
        return counts

    def may_be(self, nation: str | None, kind: Formation | None) -> bool:
        """Whether the log has said nothing against its being of this nation and kind."""
        pairs = ((self.nation, nation), (self.kind, kind))
        return all(None in (known, told) or known == told for known, told in pairs)

    def nations(self) -> set[str]:
        """Its own nation and those of its parts."""
        parts = (troop.nation for troop, count in self.troops.items() if count)
        return {nation for nation in (self.nation, *parts) if nation}

    def give_up(self, troop: Troop, count: int) -> Counter[Troop]:
        """Take troops out, and say whose they are. Its own nation's go first where the order names none."""
        taken: Counter[Troop] = Counter()
        for held in sorted(self.troops, key=lambda held: held.nation not in (None, self.nation)):
            nation = held.nation or self.nation
            if held.kind == troop.kind and troop.nation in (None, nation):
                share = min(self.troops[held], count - taken.total())
                self.troops[held] -= share
                taken[Troop(held.kind, nation)] += share
        if short := count - taken.total():
            taken[Troop(troop.kind, troop.nation or self.nation)] += short
            if is_division(troop.kind):  # the last `has` must be out of date
                self.troops, self.troops_complete = Counter(), False
        return +taken
