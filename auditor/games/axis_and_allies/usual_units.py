"""What TripleA's usual unit names mean in every edition, for a record that comes with no map."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from auditor.games.axis_and_allies.board import UnitType

# Attack and defence are 1 for a unit that has one in every edition. Hit points are the most that any edition gives.
_TABLE = (
    *(UnitType(name, 1, 1) for name in ("infantry", "marine", "mech_infantry", "cavalry", "artillery", "armour")),
    UnitType("tank", 1, 1, hit_points=2),
    UnitType("aaGun", aa_in_battle=True),
    UnitType("fighter", 1, 1, air=True),
    UnitType("tactical_bomber", 1, 1, air=True),
    UnitType("bomber", 1, 1, air=True, attack_rolls=3),  # a heavy bomber in Classic
    UnitType("transport", sea=True),
    UnitType("submarine", 1, 1, sea=True, submarine=True),
    UnitType("destroyer", 1, 1, sea=True),
    UnitType("cruiser", 1, 1, sea=True),
    UnitType("carrier", sea=True, hit_points=2),
    UnitType("battlecruiser", 1, 1, sea=True, hit_points=2),
    UnitType("battleship", 1, 1, sea=True, hit_points=2),
)
USUAL = {unit.name: unit for unit in _TABLE}
FACILITIES = ("factory", "factory_minor", "factory_major", "airfield", "harbour")


def _names(wanted: Callable[[UnitType], bool]) -> frozenset[str]:
    return frozenset(unit.name for unit in _TABLE if wanted(unit))


TROOPS = _names(lambda unit: unit.land and not unit.aa_in_battle)
AIRCRAFT = _names(lambda unit: unit.air)
SHIPS = _names(lambda unit: unit.sea)

# Games in which no unit rolls more dice than the table gives. Their variants go by other names, and may differ.
STOCK_GAMES = frozenset(
    f"World War II {title}"
    for title in ("Classic", "Revised", "v3 1941", "v3 1942", "v5 1942 Second Edition", "Global 1940 2nd Edition")
)


@lru_cache(maxsize=1024)
def misspelt(name: str) -> str | None:
    """The usual name that is one letter off this one. Maps differ in capitals and in spelling, and number variants."""
    plain = name.lower().rstrip("0123456789")
    usual = {each.lower(): each for each in (*USUAL, *FACILITIES)}
    if plain in (*usual, "armor", "harbor") or len(plain) > 1 + max(map(len, usual)):
        return None
    usual["artillerie"] = "artillery"  # what a damaged plural is left as
    return next((usual[each] for each in usual if _less_a_letter(each) & _less_a_letter(plain)), None)


def _less_a_letter(word: str) -> set[str]:
    return {word[:index] + word[index + 1 :] for index in range(len(word) + 1)}


def slip_for(name: str, others: Iterable[str]) -> str | None:
    """The name among the others of which this one may be a damaged copy: misspelt, or cut short."""
    from difflib import get_close_matches

    if name in USUAL or name in FACILITIES:
        return None
    rest, start = sorted(set(others) - {name}), name.partition(" ")[0]
    near = get_close_matches(name, rest, n=1, cutoff=0.7) or [other for other in rest if other.startswith(start)]
    return near[0] if near else None
