"""Makes a Board of a map's plain data."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from auditor.games.axis_and_allies.board.data import Attachment, MapData, MapError, Offer, Options
from auditor.games.axis_and_allies.board.limits import unmodelled
from auditor.games.axis_and_allies.board.model import Board, Canal, Relationship, Territory
from auditor.games.axis_and_allies.board.units import (
    TECH_NAMES,
    UnitType,
    by_either_name,
    standard_techs,
    supports,
    unit_type,
)
from auditor.games.axis_and_allies.editions import edition_of
from auditor.games.axis_and_allies.facts import MONEY
from auditor.games.axis_and_allies.position import Position


def build_board(data: MapData) -> Board:
    """Raises MapError if the data names something that it does not define, or holds a senseless value."""
    attached: defaultdict[str, list[Attachment]] = defaultdict(list)
    for attachment in data.attachments:
        attached[attachment.kind].append(attachment)
    units = _units(attached["Unit"], data.options)
    territories = _territories(data, {a.to: a.options for a in attached["Territory"]})
    alliances: defaultdict[str, frozenset[str]] = defaultdict(frozenset)
    for player, alliance in data.alliances:
        alliances[player] |= {alliance}
    ends = [step.player for step in data.steps if step.player and "EndTurn" in step.delegate]
    return Board(
        name=data.name,
        version=data.version,
        edition=edition_of(data.name),
        dice_sides=data.dice_sides,
        territories=territories,
        canals=_canals(attached["Canal"], units),
        units=units,
        supports=supports(units, attached["UnitSupport"]),
        techs=standard_techs(units, data.options) | by_either_name({a.to: a.options for a in attached["TechAbility"]}),
        price_lists=_price_lists(data, units),
        repair_prices=_prices(data.repair_lists.get("repair") or next(iter(data.repair_lists.values()), [])),
        players=tuple(data.players),
        alliances=dict(alliances),
        relationships={a.to: _relationship(a) for a in attached["RelationshipType"]},
        steps=tuple(data.steps),
        turn_order=tuple(dict.fromkeys(ends or data.players)),
        options=data.options,
        editable=data.editable,
        attachments=tuple(data.attachments),
        setup=data.setup and _setup(data.setup, data, units, attached["Tech"]),
        unmodelled=unmodelled(data),
    )


def _units(attachments: Iterable[Attachment], options: Options) -> dict[str, UnitType]:
    units = {attachment.to: unit_type(attachment.to, attachment.options) for attachment in attachments}
    # The game option overrides the unit's own value, in both directions.
    two_hits = options.flag("Two hit battleship")
    if "battleship" in units and two_hits != (units["battleship"].hit_points > 1):
        units["battleship"] = replace(units["battleship"], hit_points=2 if two_hits else 1)
    return units


def _territories(data: MapData, attached: Mapping[str, Options]) -> dict[str, Territory]:
    neighbours: dict[str, set[str]] = {name: set() for name in data.territories}
    for first, second in data.borders:
        _require((first, second), neighbours, "a border names the territory")
        neighbours[first].add(second)
        neighbours[second].add(first)
    first_owners = data.setup.owners if data.setup else {}
    territories = {}
    for name, water in data.territories.items():
        options = attached.get(name) or Options()
        territories[name] = Territory(
            name,
            water,
            frozenset(neighbours[name]),
            value=options.number("production", options.number("productionOnly")),
            capital_of=options.text("capital") or None,
            original_owner=options.text("originalOwner") or options.text("occupiedTerrOf") or first_owners.get(name),
            original_factory=options.flag("originalFactory"),
            impassable=options.flag("isImpassable") or options.flag("isImpassible"),
            options=options,
        )
    return territories


def _canals(attachments: Iterable[Attachment], units: Mapping[str, UnitType]) -> tuple[Canal, ...]:
    ends: defaultdict[str, list[Attachment]] = defaultdict(list)
    for attachment in attachments:
        ends[attachment.options.text("canalName")].append(attachment)
    canals = []
    for name, pair in ends.items():
        options = pair[0].options
        exempt = options.names("excludedUnits") or [unit.name for unit in units.values() if unit.air]
        between, land = frozenset(end.to for end in pair), frozenset(options.names("landTerritories"))
        canals.append(Canal(name, between, land, frozenset(units if "ALL" in exempt else units.keys() & exempt)))
    return tuple(sorted(canals, key=lambda canal: canal.name))


def _price_lists(data: MapData, units: Mapping[str, UnitType]) -> dict[str, dict[str, int]]:
    lists = {name: _prices(offers) for name, offers in data.price_lists.items()}
    if "productionShipyards" in lists:
        ashore = {unit: n for unit, n in lists.get("production", {}).items() if unit in units and not units[unit].sea}
        lists["productionShipyards"] = ashore | lists["productionShipyards"]
    return lists


def _prices(offers: Iterable[Offer]) -> dict[str, int]:
    return {unit: offer.costs.get("PUs", 0) for offer in offers for unit in offer.results}


def _relationship(attachment: Attachment) -> Relationship:
    stance = attachment.options.text("archeType", "war").lower()
    return Relationship(attachment.to, stance if stance in ("allied", "neutral") else "war", attachment.options)


def _setup(given: Position, data: MapData, units: Mapping[str, UnitType], techs: Iterable[Attachment]) -> Position:
    setup = given.copy()
    _require((*setup.owners, *setup.units), data.territories, "the set-up names the territory")
    _require((piece.type for stack in setup.units.values() for piece in stack), units, "the set-up names the unit")
    setup.owners = dict.fromkeys(data.territories) | setup.owners
    if not setup.doubt(MONEY):
        setup.money = dict.fromkeys(data.players, 0) | setup.money
    for attachment in techs:
        if known := {name for option, name in TECH_NAMES.items() if attachment.options.flag(option)}:
            setup.techs[attachment.to] = setup.techs_of(attachment.to) | known
    return setup


def _require(names: Iterable[str], defined: Mapping[str, object], what: str) -> None:
    for name in names:
        if name not in defined:
            raise MapError(f'{what} "{name}", which the map does not define')
