"""The editions and their variants: which rules and values each has, so that no rule need ask which one it is."""

import re
from functools import lru_cache
from typing import Any, NamedTuple


class Edition(NamedTuple):
    """The defaults are what most editions on the Second World War have."""

    name: str  # a variant has its edition's
    known: bool = True  # whether its rules are known at all
    second_world_war: bool = True  # it has the rules and the sides that those editions share
    as_boxed: bool = True  # otherwise the map may have rules of its own

    # Turns. The first three serve where there is no map to tell.
    turn_order: tuple[str, ...] = ()
    turns_in_round: int | None = None
    first_player: str = "Russians"
    noncombat_phase: bool = True

    # Moving
    classic_rules: bool = False  # the rules that Classic alone has, and its house packs
    transport_load: str = "1 land unit and 1 infantry"
    one_beach: bool = True  # a transport unloads into one territory even after combat; TripleA may let it do more
    strict_transports: bool = False  # a transport acts in one phase, and unloads all that it took on for an assault
    second_unloading: bool = False  # a transport may unload again where it has just assaulted; TripleA refuses it
    new_carriers_count: bool = True  # aircraft may attack trusting to a carrier that is yet to be placed

    # Fighting
    contested_land: bool = False  # a battle lasts one round, and both sides may stay in the territory
    aircraft_open_retreat: bool = False  # the space from which aircraft came is a way back
    battles_in_order: bool = False  # raids first, then amphibious assaults, then the rest
    defender_choices: bool = True  # the defender may have to be asked something before the dice are rolled
    defenceless_transports: bool = False  # they are lost last; this serves where there is no map to tell
    fixed_alliances: bool = True

    # Buying. These serve where there is no map to tell.
    keeps_unplaced: bool = False
    must_place: bool = False  # so that a turn which buys and shows no placement lacks a step
    shares_research_bill: bool = False

    # Rules that come as a set
    global_rules: bool = False  # Global 1940's: politics, neutrals, the Dutch, two British economies, victory cities
    starts_at_peace: bool = False  # no neutral has been attacked before the first turn
    balanced_rules: bool = False  # Balanced Mod's: Vichy, guerrillas, marines, and a capital plundered once
    bomber_price_by_version: bool = False
    great_war_rules: bool = False  # 1914's: mines, the Revolution, mobilization and America's entry


_FIVE: dict[str, Any] = {
    "turn_order": ("Russians", "Germans", "British", "Japanese", "Americans"),
    "turns_in_round": 5,
}

CLASSIC = Edition(
    name="classic",
    **_FIVE,
    must_place=True,
    classic_rules=True,
    transport_load="2 infantry, or 1 other land unit",
    one_beach=False,
    aircraft_open_retreat=True,
    defender_choices=False,
)
REVISED = Edition(name="revised", **_FIVE, must_place=True, second_unloading=True)
EDITION_1942 = Edition(name="1942", **_FIVE, strict_transports=True, battles_in_order=True, defenceless_transports=True)
ANNIVERSARY = Edition(
    name="anniversary",
    turn_order=("Germans", "Russians", "Japanese", "British", "Italians", "Chinese", "Americans"),
    turns_in_round=7,
    first_player="Germans",
    strict_transports=True,
    battles_in_order=True,
    defenceless_transports=True,
    keeps_unplaced=True,
)
GLOBAL = Edition(
    name="global",
    turn_order=(
        "Germans", "Russians", "Japanese", "Americans", "Chinese", "British", "UK_Pacific",
        "Italians", "ANZAC", "French",
    ),
    turns_in_round=10,
    first_player="Germans",
    strict_transports=True,
    battles_in_order=True,
    defenceless_transports=True,
    fixed_alliances=False,
    keeps_unplaced=True,
    shares_research_bill=True,
    global_rules=True,
    starts_at_peace=True,
)  # fmt: skip
EDITION_1914 = Edition(
    name="1914",
    second_world_war=False,
    as_boxed=False,
    turn_order=("AustroHungarians", "Russians", "Germans", "French", "British", "Ottomans", "Italians", "Americans"),
    turns_in_round=8,
    noncombat_phase=False,
    transport_load="any 2 units",
    one_beach=False,
    contested_land=True,
    defender_choices=False,
    fixed_alliances=False,
    great_war_rules=True,
)
UNKNOWN = Edition(
    name="other",
    known=False,
    second_world_war=False,
    as_boxed=False,
    transport_load="what the map says",
    one_beach=False,
    fixed_alliances=False,
    keeps_unplaced=True,
    shares_research_bill=True,
)

# A game's name is all that tells its edition. The first pattern that it holds decides.
_EDITIONS = (
    (r"(world war i|allies) 1914", EDITION_1914),
    (r"(world war ii|ww2).*(global|(europe|pacific) 1940|path to victory)|global (194|setup)", GLOBAL),
    (r"(world war ii|ww2) ?v5|1942 second edition", EDITION_1942),
    (r"(world war ii|ww2) ?v3|anniversary", ANNIVERSARY),
    (r"world war ii revised|ww2 ?v2", REVISED),
    (r"(world war ii|allies) classic|classic: iron blitz", CLASSIC),
)
# Each of these that the name holds then changes its edition.
_VARIANTS: tuple[tuple[Edition, str, dict[str, Any]], ...] = (
    (REVISED, r"LHTR", {"strict_transports": True}),
    (ANNIVERSARY, r"(v3|anniversary)(?!.*1941)", {"turn_order": ()}),
    (GLOBAL, r"europe|pacific", {"turn_order": ()}),
    (GLOBAL, r"1942", {"starts_at_peace": False}),
    (GLOBAL, r"balanced? mod", {"balanced_rules": True, "bomber_price_by_version": True}),
    (GLOBAL, r"path to victory", {"balanced_rules": True, "new_carriers_count": False}),
    (EDITION_1914, r"^(axis & allies|world war i) 1914$", {"as_boxed": True}),
)


@lru_cache(maxsize=16)
def edition_of(game: str) -> Edition:
    """The rules by which a game of this name is played."""
    edition = base = next((row for pattern, row in _EDITIONS if re.search(pattern, game, re.IGNORECASE)), UNKNOWN)
    for varied, pattern, changes in _VARIANTS:
        if varied is base and re.search(pattern, game, re.IGNORECASE):
            edition = edition._replace(**changes)
    return edition
