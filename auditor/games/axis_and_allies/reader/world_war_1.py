"""The typed log of Axis & Allies 1914: that of Classic, less a movement phase, and with a few statements more."""

from functools import cache

from auditor.games.axis_and_allies.boards import ww1
from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.reader import notation
from auditor.games.axis_and_allies.reader.edition import SOLDIERS, Edition, spellings
from auditor.games.axis_and_allies.reader.infer.world_war_1 import HANDLERS
from auditor.games.axis_and_allies.ww1 import ALLIES, CENTRAL
from auditor.games.axis_and_allies.ww1.control import BASES

_FIRST_LOG = """\
game Axis & Allies 1914
# rules 1914                       # entraining, the revolt in Ireland and the rest; with no such line, the base game

# To start in the middle of a game, state the position:
# setup                            # the printed set-up, but for the lines under it
# Poland: Russia, 4 inf, 6 German inf
# Germany has 35 IPCs

# One statement a line. Change this first turn into your own.
round 1, Austria
buy 6 inf, 2 art

movement
6 inf, 2 art Trieste > Serbia
Serbia mobilizes 3 inf, 1 art      # a neutral raises its army when it is first entered
6 inf Vienna > Trieste
# entrain 6 inf Tyrolia > Vienna   # with `rules 1914`, once a turn

battle Serbia                      # one round; dice may be left out, and are then not checked
Austria rolls 6 inf: 1 2 4 5 6 6; 2 art: 4 5
Serbia rolls 3 inf: 2 4 6; 1 art: 5
Serbia loses 2 inf
Austria loses 1 inf                # both sides stay, and Serbia is contested

place 6 inf, 2 art in Vienna
collect 26

# With `rules 1914`, these fall due later, and `auditor next` says when:
# invest 3: 5 +1                   # Germany, before moving: the IPCs, the die and its bonus
# Ireland revolts: 2 rebels
# raise 1 rebel                    # at the start of each later German turn
# pay 3 tribute                    # Britain, before buying
# Russian Revolution               # at the end of a Russian turn
"""
_PHASES = {
    Phase.PURCHASE: "Purchase",
    Phase.COMBAT_MOVE: "Movement",
    Phase.COMBAT: "Combat",
    Phase.PLACEMENT: "Placement",
    Phase.INCOME: "Income",
}
_OF_CLASSIC = ("research", "develop", "rocket", "intercept", "aim", "setback")
_POWERS = {
    "AustroHungarians": "Austria, Austria-Hungary, Austrian, Austro-Hungarian, Aus, AH",
    "Russians": "Russia, Russian, Rus, R",
    "Germans": "Germany, German, Ger, G",
    "French": "France, Fra, Fr",
    "British": "Britain, UK, Great Britain, United Kingdom, British Empire, England, Brit, GB, B",
    "Ottomans": "Ottoman, Ottoman Empire, Turkey, Turk, Turkish, Ott, OE, O",
    "Italians": "Italy, Italian, Ita, It",
    "Americans": "US, USA, America, American, United States",
}
_PEOPLES = {
    "Afghanistan": "afghan afghans",
    "Albania": "albanian albanians",
    "Arabia": "arab arabs",
    "Belgium": "belgian belgians",
    "Bulgaria": "bulgarian bulgarians",
    "Denmark": "danish danes",
    "Empire of Ethiopia": "ethiopian ethiopians",
    "Greece": "greek greeks",
    "Holland": "dutch",
    "Norway": "norwegian norwegians",
    "Persia": "persian persians",
    "Portugal": "portuguese",
    "Romania": "romanian romanians",
    "Serbia": "serbs serbian serbians",
    "Spain": "spanish",
    "Sweden": "swedish swedes",
    "Switzerland": "swiss",
}
_UNITS = {
    "infantry": (
        f"{SOLDIERS}, supported inf, unsupported inf, "
        "rebel, rebel inf, rebel infantry, irish inf, irish rebel, irish rebel inf"
    ),
    "artillery": "art, arty, gun, artilleries, rebel art, rebel artillery",
    "tank": "tnk, arm, armor, armour, supported tank, rebel tank",
    "fighter": "ftr, fig, fgt, f, plane, rebel ftr, rebel fighter",
    "battleship": "bb, bs, bship, dreadnought",
    "cruiser": "ca, cru, cr, crs",
    "submarine": "sub, ss, ub, u-boat",
    "transport": "trn, tra, trans, tp, tt, tranny, trannies",
}


@cache
def _edition() -> Edition:
    harbours = {zone: (f"{port} SZ",) for zone, port in BASES.items()}
    return Edition(
        ww1.board(),
        _PHASES,
        places={row.name: harbours.get(row.name, ()) if row.water else row.spellings for row in ww1.rows()},
        powers=spellings(_POWERS),
        units=spellings(_UNITS),
        victors={"central": CENTRAL, "cp": CENTRAL, "allies": ALLIES, "allied": ALLIES, "entente": ALLIES},
        foreign=dict.fromkeys(_OF_CLASSIC, "Classic"),
        missions=("entrain",),
        peoples={word: land for land, words in _PEOPLES.items() for word in words.split()},
        initials={"a": "artillery", "t": "tank", "c": "cruiser"},
        rebels=("rebel", "rebels", "irish"),
    )


NOTATION = notation(_FIRST_LOG, _edition, HANDLERS)
