"""The words of Axis & Allies Classic."""

from functools import cache

from auditor.games.axis_and_allies.boards import classic
from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.reader import infer, notation
from auditor.games.axis_and_allies.reader.edition import SOLDIERS, Edition, spellings

_FIRST_LOG = """\
game Axis & Allies Classic
# rules classic-andersson          # or classic-artillery; with no such line, the base game
# Germany bids 9: 2 inf Libya, 1 inf Ukraine

# To start in the middle of a game, state the position:
# setup                            # the printed set-up, but for the lines under it
# Karelia: Germany, 3 inf, 1 ic
# Germany has 35 IPCs, Jet Power

# One statement a line. Change this first turn into your own.
round 1, Russia
buy 8 inf

combat move
3 inf, 1 arm Kar > Ukr
5 inf Cau > Ukr
2 arm Rus > Cau > Ukr              # the route may be left out

battle Ukraine                     # dice may be left out, and are then not checked
Russia rolls 8 inf: 1 1 1 2 3 4 5 6; 3 arm: 1 2 3
Germany rolls 3 inf: 2 4 6; 2 arm: 3 5; 1 ftr: 4
Germany loses 3 inf, 2 arm, 1 ftr
Russia loses 2 inf
Russia takes Ukraine

noncombat move
4 inf Rus > Kar

place 8 inf in Karelia
collect 27
"""
_PHASES = {
    Phase.RESEARCH: "Research",
    Phase.PURCHASE: "Purchase",
    Phase.COMBAT_MOVE: "Combat Move",
    Phase.COMBAT: "Combat",
    Phase.NONCOMBAT_MOVE: "Non Combat Move",
    Phase.PLACEMENT: "Placement",
    Phase.INCOME: "Income",
}
_OF_1914 = ("train", "hazard", "absorb", "contest", "revolution")
_OF_IRELAND = ("invest", "revolt_roll", "revolt", "rebels", "tribute")
_POWERS = {
    "Russians": "Russia, Russian, USSR, Soviet, Soviets, Soviet Union, Rus, SU, R",
    "Germans": "Germany, German, Ger, G",
    "British": "UK, Britain, Great Britain, United Kingdom, England, Brit, Brits, GB, B",
    "Japanese": "Japan, Jap, Jpn, J",
    "Americans": "US, USA, America, American, United States, A",
}
# "SS" has long meant a submarine in one club and a battleship in another.
_UNITS = {
    "infantry": f"{SOLDIERS}, paratroop, paratrooper, para",
    "armour": "armor, arm, tank, tnk, panzer, pz, assault gun",
    "fighter": "ftr, fig, fgt, f, jg, jet, jet fighter, jftr, interceptor",
    "bomber": "bmb, bmr, bom, heavy bomber, hbmb, hbmr",
    "transport": "trn, tra, trans, tp, tt, tranny, trannies, tran, trannie",
    "submarine": "sub, ub, u-boat, super sub, ss",
    "carrier": "ac, cv, fzt, aircraft carrier",
    "battleship": "bb, bs, bship, ss",
    "aaGun": "aa, aa gun, a/a, a/a gun, aaa, anti-aircraft, anti-aircraft gun, fla, flak, 88",
    "factory": "ic, fab, complex, complexes, industrial complex, factories",
    "artillery": "art, arty, ari, rtl",
    classic.SS_PANZER: "ss panzer, ss pz, ss arm, ss armor, ss armour, ss tank, ssp, ss",
}
_NICKNAMES = {  # A name that several share is told by where the units are, or else refused.
    "Hawaii Sea Zone": ("Pearl Harbor", "Pearl Harbour", "Pearl"),
    **dict.fromkeys(("East Canada", "West Canada"), ("Canada",)),
    **{f"{part} Mediteranean Sea Zone": ("Med", "Mediterranean") for part in ("West", "Central", "East")},
    **{f"{part} Sea Zone": ("Atlantic",) for part in ("North Atlantic", "South Atlantic", "West Spain")},
}
_TECHS = {
    "Jet Power": "jet, jets, jet fighters, jftr",
    "Rockets Advance": "rockets, rocket, ra, ro",
    "Super subs": "super sub, super submarines, ss",
    "Long Range Aircraft": "long range, long range air, lr, lra",
    "Industrial Technology": "industrial tech, industry, it",
    "Heavy Bomber": "heavy bombers, hb, hbmb, hbmr",
    classic.ASSAULT_GUNS: "assault gun, ag",
}


@cache
def _edition() -> Edition:
    return Edition(
        classic.board(),
        _PHASES,
        places={row.name: (*row.spellings, *_NICKNAMES.get(row.name, ())) for row in classic.rows()},
        powers=spellings(_POWERS),
        units=spellings(_UNITS),
        victors={"axis": "Axis", "allies": "Allies", "allied": "Allies"},
        foreign=dict.fromkeys((*_OF_1914, *_OF_IRELAND), "1914"),
        missions=("raid", "escort", "airlift", "kamikaze", "entrain"),
        techs=spellings(_TECHS),
        research_cost=classic.RESEARCH_COST,
        sides={"Axis": [], "Allies": ["Allied"]},
    )


NOTATION = notation(_FIRST_LOG, _edition, infer.HANDLERS)
