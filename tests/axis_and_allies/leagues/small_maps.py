"""Writes a map in TripleA's XML from one of the tables in maps/."""

import tomllib
from itertools import combinations
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

PHASES = {
    "Purchase": "PurchaseDelegate",
    "CombatMove": "MoveDelegate",
    "Battle": "BattleDelegate",
    "NonCombatMove": "MoveDelegate",
    "Place": "PlaceDelegate",
    "EndTurn": "EndTurnDelegate",
}


def table(name):
    return tomllib.loads((Path(__file__).with_name("maps") / f"{name}.toml").read_text(encoding="utf-8"))


def as_xml(game):
    root = Element("game")
    add(root, "info", name=game["name"], version=game.get("version", ""))
    _powers(root, game)
    _units(root, game)
    for row in game["territories"].strip().splitlines():
        _territory(root, *(cell.strip() for cell in row.split("|")), game.get("Territory", {}))
    for kind in ("RelationshipType", "Player", "Rules", "TechAbility"):
        for target, options in game.get(kind, {}).items():
            attach(root, kind, target, options)
    for name, canal in game.get("canals", {}).items():
        for zone in canal["between"]:
            attach(root, "Canal", f"{zone} Sea Zone", {"canalName": name, "landTerritories": canal["land"]})
    for options in map(dict, game.get("named", [])):
        kind, target, name = (options.pop(key) for key in ("kind", "to", "name"))
        attach(root, kind, target, options, name)
    for name, value in game["options"].items():
        add(root, "propertyList/property", name=name, value=value)
    return tostring(root, encoding="unicode")


def add(parent, path, **attributes):
    *sections, tag = path.split("/")
    for section in sections:
        parent = parent.find(section) if parent.find(section) is not None else SubElement(parent, section)
    written = {key: str(value).lower() if isinstance(value, bool) else str(value) for key, value in attributes.items()}
    return SubElement(parent, tag, written)


def attach(root, kind, target, options, name=None):
    name = name or f"{kind[0].lower()}{kind[1:]}Attachment"
    attachment = add(root, "attachmentList/attachment", name=name, attachTo=target, javaClass=f"{kind}Attachment")
    for option, values in options.items():
        for value in values if isinstance(values, list) else [values]:
            add(attachment, "option", name=option, value=value)


def _powers(root, game):
    for delegate in dict.fromkeys(PHASES.values()):
        add(root, "gamePlay/delegate", name=delegate, javaClass=delegate)
    for power in [*game["money"], *game.get("bystanders", [])]:
        add(root, "playerList/player", name=power)
        side = "Axis" if power in game["axis"] else "Allies" if power in game["money"] else power
        add(root, "playerList/alliance", player=power, alliance=side)
    for power, money in game["money"].items():
        add(root, "initialize/resourceInitialize/resourceGiven", player=power, resource="PUs", quantity=money)
        for phase, delegate in PHASES.items():
            add(root, "gamePlay/sequence/step", name=power + phase, delegate=delegate, player=power)
    pairs = {}
    for kind, first, second in game.get("relationships", []):
        pairs |= {frozenset((one, other)): kind for one in first.split() for other in second.split() if one != other}
    for pair in combinations([*game["money"], *game.get("bystanders", [])], 2) if pairs else ():
        kind = pairs.get(frozenset(pair), "Neutrality")
        add(root, "initialize/relationshipInitialize/relationship", player1=pair[0], player2=pair[1], type=kind)


def _units(root, game):
    for list_name in ("production", "repair"):
        add(root, f"production/{list_name}Frontier", name=list_name)
    for unit, options in game["Unit"].items():
        attach(root, "Unit", unit, {name: value for name, value in options.items() if name != "cost"})
        prices = {"production": options["cost"]} | ({"repair": 1} if "maxDamage" in options else {})
        for list_name, price in prices.items():
            rule = add(root, f"production/{list_name}Rule", name=unit)
            add(rule, "cost", resource="PUs", quantity=price)
            add(rule, "result", resourceOrUnit=unit, quantity=1)
            add(root, f"production/{list_name}Frontier/frontierRules", name=unit)


def _territory(root, name, value, owner, units, borders, extras):
    def full(short):
        return f"{short} Sea Zone" if short.isdecimal() else short

    add(root, "map/territory", name=full(name), water=name.isdecimal())
    for neighbour in filter(None, borders.split(", ")):
        add(root, "map/connection", t1=full(name), t2=full(neighbour))
    attach(root, "Territory", full(name), {"production": value or 0, **extras.get(full(name), {})})
    if owner and not name.isdecimal():
        add(root, "initialize/ownerInitialize/territoryOwner", territory=name, owner=owner)
    for count, *guest, unit in map(str.split, filter(None, units.split(", "))):
        stack = {"territory": full(name), "owner": "".join(guest) or owner, "unitType": unit, "quantity": count}
        add(root, "initialize/unitInitialize/unitPlacement", **stack)
