"""Our board of 1914 as a TripleA map, and an invented first round on it as TripleA would print it."""

from xml.etree.ElementTree import Element, tostring

from auditor.games.axis_and_allies.boards import ww1
from tests.axis_and_allies.leagues.small_maps import PHASES, add, attach

SWISS_ARMY = {("Neutral_True", "infantry"): 1, ("Neutral_True", "artillery"): 1}  # TripleA's map has it there already
STEPS = ("Puchase Units", "Combat Move", "Combat", "Combat Move", "Place Units", "Turn Complete")
GERMAN_MOVE = "3 artilleries and 11 infantry moved from Munich to Switzerland"
GERMAN_BATTLE = """Battle in Switzerland
    Germans attack with 3 artilleries and 11 infantry
    Neutral_True defend with 1 artillery and 1 infantry
    Germans win, taking Switzerland from Neutral_True with 3 artilleries and 11 infantry remaining. \
Battle score for attacker is 7
    Casualties for Neutral_True: 1 artillery and 1 infantry"""
# For each power: its capital, what it buys, the money that is left, and its income.
TURNS = {
    "AustroHungarians": ("Vienna", "8 infantry", 2, 26),
    "Russians": ("Moscow", "2 artilleries and 5 infantry", 2, 25),
    "Germans": ("Berlin", "11 infantry", 2, 36),
    "French": ("Paris", "8 infantry", 0, 24),
    "British": ("London", "9 infantry", 3, 30),
    "Ottomans": ("Constantinople", "5 infantry", 1, 16),
    "Italians": ("Rome", "4 infantry", 2, 14),
    "Americans": ("United States of America", "6 infantry", 2, 20),
}


def first_round():
    lines = ["Game History", "", "    Round: 1"]
    for power, (capital, units, left, income) in TURNS.items():
        entries = (
            f"{power} buy {units}; Remaining resources: {left} PUs; ",
            GERMAN_MOVE if power == "Germans" else "",
            GERMAN_BATTLE if power == "Germans" else "",
            "",
            f"{units} placed in {capital}",
            f"{power} collect {income} PUs; end with {left + income} PUs",
        )
        for step, entry in zip(STEPS, entries, strict=True):
            lines += ["", f"        {step} - {power}", *(" " * 12 + line for line in entry.splitlines())]
    return "\n".join(lines)


def map_xml():
    board, root = ww1.board(), Element("game")
    add(root, "info", name="World War I 1914", version="1.0")
    _powers(root, board)
    _territories(root, board)
    add(root, "production/productionFrontier", name="production")
    for unit, price in board.price_lists["production"].items():
        rule = add(root, "production/productionRule", name=unit)
        add(rule, "cost", resource="PUs", quantity=price)
        add(rule, "result", resourceOrUnit=unit, quantity=1)
        add(root, "production/productionFrontier/frontierRules", name=unit)
    for each in board.attachments:
        attach(root, each.kind, each.to, dict(each.options.items()), each.name)
    for name, value in board.options.items():
        add(root, "propertyList/property", name=name, value=value)
    return tostring(root, encoding="unicode")


def _powers(root, board):
    for delegate in dict.fromkeys(PHASES.values()):
        add(root, "gamePlay/delegate", name=delegate, javaClass=delegate)
    for power in board.players:
        add(root, "playerList/player", name=power)
        add(root, "playerList/alliance", player=power, alliance=min(board.alliances[power]))
        money = board.setup.money[power]
        add(root, "initialize/resourceInitialize/resourceGiven", player=power, resource="PUs", quantity=money)
        for phase, delegate in PHASES.items():
            add(root, "gamePlay/sequence/step", name=power + phase, delegate=delegate, player=power)
    add(root, "playerList/player", name="Neutral_True")


def _territories(root, board):
    for name, space in board.territories.items():
        add(root, "map/territory", name=name, water=space.water)
        for neighbour in sorted(space.neighbours):
            add(root, "map/connection", t1=name, t2=neighbour)
        swiss = name == "Switzerland"
        if owner := "Neutral_True" if swiss else board.setup.owners.get(name):
            add(root, "initialize/ownerInitialize/territoryOwner", territory=name, owner=owner)
        for (power, unit), count in (SWISS_ARMY if swiss else board.setup.stack(name)).items():
            stack = {"territory": name, "owner": power, "unitType": unit, "quantity": count}
            add(root, "initialize/unitInitialize/unitPlacement", **stack)
