"""Which corps and divisions have had special supply in a turn."""

from collections import defaultdict
from dataclasses import dataclass, field

from auditor.games.war_in_russia.events import SpecialSupply


def _by_kind() -> defaultdict[str, int]:
    return defaultdict(int)


@dataclass(slots=True)
class Rations:
    """What one unit has had this turn."""

    supply: SpecialSupply | None = None
    changed_first: bool = False  # whether it changed its HQ before that
    surely_fed: defaultdict[str, int] = field(default_factory=_by_kind)  # divisions that were supplied elsewhere
    maybe_fed: defaultdict[str, int] = field(default_factory=_by_kind)
    joined_hungry: defaultdict[str, int] = field(default_factory=_by_kind)  # those that came after its own supply
    fed_by: SpecialSupply | None = None

    def feed(self, order: SpecialSupply) -> None:
        self.supply = self.supply or order
        self.joined_hungry.clear()

    def transfer(self, destination: "Rations", kind: str, count: int, held: int | None) -> None:
        """So many divisions of a kind go, out of `held` if that is known."""
        surely, maybe = self._fed_among(kind, count, held)
        self.surely_fed[kind] = max(self.surely_fed[kind] - maybe, 0)
        self.maybe_fed[kind] = max(self.maybe_fed[kind] - surely, 0)
        destination.surely_fed[kind] += surely
        destination.maybe_fed[kind] += maybe
        destination.joined_hungry[kind] += count - surely
        if maybe:
            destination.fed_by = self.supply or self.fed_by

    def _fed_among(self, kind: str, count: int, held: int | None) -> tuple[int, int]:
        """The fewest and the most supplied divisions among those that leave."""
        if self.supply:
            return max(count - self.joined_hungry[kind], 0), count
        hungry = count if held is None else max(held - self.surely_fed[kind], 0)
        most = min(count, self.maybe_fed[kind])
        return min(max(count - hungry, 0), most), most
