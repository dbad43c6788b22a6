"""What a group's own rules may say of an Axis & Allies game."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

from auditor.games.axis_and_allies import events
from auditor.games.axis_and_allies.board import has_tech
from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.facts import MONEY, OWNER, RELATIONSHIPS, TECHS, UNITS
from auditor.games.axis_and_allies.position import NEUTRAL, Position
from auditor.games.axis_and_allies.replay import Table
from auditor.kit import Event, Field, Lookup, Type, Unread, Vocabulary, events_in, folded, spelled

TERRITORY, PLAYER, UNIT, SIDE = "territory", "player", "unit type", "side"

_BATTLE_DETAILS = ("roll", "lineup", "loss", "damage", "retreat")
# For a summary without its map.
_WW2_SIDES = dict.fromkeys(("Germans", "Italians", "Japanese"), "Axis") | dict.fromkeys(
    ("Americans", "ANZAC", "British", "Chinese", "French", "Russians", "UK_Pacific"), "Allies"
)


def _names(game: Table, domain: str) -> Collection[str] | None:
    board = game.board
    if board is None:
        return None
    sides = {*board.players, *(side for sides in board.alliances.values() for side in sides)}
    return {TERRITORY: board.territories, PLAYER: {*board.players, NEUTRAL}, UNIT: board.units, SIDE: sides}.get(domain)


def _fact(parameters: tuple[str, ...], result: Field, help: str, answer: Callable[..., Any]) -> Lookup:
    """A fact that needs the map, asked with the map's own spelling of each name."""

    def ask(game: Table, *names: str) -> Any:
        found = [spelled(name, _names(game, domain)) for domain, name in zip(parameters, names, strict=True)]
        return None if game.board is None or None in found else answer(game, *found)

    return Lookup(parameters, result, help, ask)


def _owner(position: Position, territory: str) -> str | None:
    return None if position.doubt(OWNER.of(territory)) else position.owners.get(territory) or NEUTRAL


def _units(position: Position, territory: str, player: str | None = None) -> Counter[str] | None:
    if position.doubt(UNITS.of(territory)):
        return None
    return position.units_in(territory) if player is None else +position.units_of(territory, player)


def _money(game: Table, player: str) -> int | None:
    return None if game.now.doubt(MONEY.of(player)) else game.now.money.get(player)


def _at_war(game: Table, first: str, second: str) -> bool | None:
    return None if game.now.doubt(RELATIONSHIPS) else game.at_war(first, second)


def _knows(game: Table, player: str, technology: str) -> bool | None:
    player = spelled(player, _names(game, PLAYER)) or player
    return has_tech(game.now.techs_of(player), technology) or (None if game.now.doubt(TECHS.of(player)) else False)


def _is_on_side(game: Table, player: str, side: str) -> bool | None:
    if game.board is None:
        return _is_on_side_without_map(game, player, side)
    sides = game.board.alliances.get(spelled(player, game.board.players) or "", frozenset())
    return spelled(side, {player, *sides}) is not None


def _is_on_side_without_map(game: Table, player: str, side: str) -> bool | None:
    if game.edition.second_world_war and player in _WW2_SIDES and spelled(side, _WW2_SIDES.values()):
        return folded(side) == folded(_WW2_SIDES[player])
    names_a_power = spelled(side, _WW2_SIDES) or spelled(side, {event.player or "" for event in game.record.events})
    return folded(side) == folded(player) if names_a_power else None


def _omissions(game: Table, kind: str) -> dict[Event, str]:
    told = game.record.events
    if kind in _BATTLE_DETAILS:
        fought, rolled = ({each.file for each in told if isinstance(each, of)} for of in (events.Battle, events.Volley))
        brief = (step for step in told if isinstance(step, events.Step) and step.file in fought - rolled)
        return dict.fromkeys(brief, "the input tells of battles without their dice and details")
    shortfalls = getattr(game.record, "shortfalls", ())
    return {each.step: "a summary lacks part of its turn" for each in shortfalls}


_PLAYER, _UNITS, _NUMBER, _TRUTH = (
    Field(Type.TEXT, PLAYER),
    Field(Type.COUNTS, UNIT),
    Field(Type.NUMBER),
    Field(Type.TRUTH),
)
_FACTS = {
    "owner": _fact((TERRITORY,), _PLAYER, "owner", lambda game, at: _owner(game.now, at)),
    "owner_at_start": _fact(
        (TERRITORY,), _PLAYER, "owner at the start of the turn", lambda game, at: _owner(game.turn.start, at)
    ),
    "units_in": _fact((TERRITORY,), _UNITS, "units there", lambda game, at: _units(game.now, at)),
    "units_of": _fact(
        (PLAYER, TERRITORY), _UNITS, "player's units there", lambda game, who, at: _units(game.now, at, who)
    ),
    "is_sea": _fact((TERRITORY,), _TRUTH, "space's being sea", Table.at_sea),
    "value": _fact((TERRITORY,), _NUMBER, "territory's value", lambda game, at: game.board.territories[at].value),
    "money": _fact((PLAYER,), _NUMBER, "player's money", _money),
    "at_war": _fact((PLAYER, PLAYER), _TRUTH, "state of war", _at_war),
    "on_side": Lookup((PLAYER, SIDE), _TRUTH, "player's being on that side", _is_on_side),
    "has_technology": Lookup((PLAYER, "technology"), _TRUTH, "player's having that technology", _knows),
}

VOCABULARY = Vocabulary(
    title="Axis & Allies",
    events=events_in(events),
    opens_turn=(events.Step,),
    turn_key=lambda step: (step.round, step.player, step.phase == Phase.BID),
    closes_turn=(events.Income,),
    hides=(Unread, events.Gap),
    # A typed move says what is special about it, while TripleA's text does not.
    unsaid={"mission": lambda context: "none" if context.replay.log.declares_house_actions else None},
    omissions=_omissions,
    facts=_FACTS,
    domains=dict.fromkeys(("territory", "origin", "destination", "route"), TERRITORY)
    | dict.fromkeys(("player", "attacker", "winner", "owner", "previous_owner", "victim", "to", "powers"), PLAYER)
    | dict.fromkeys(("units", "cargo", "damaged", "survivors"), UNIT)
    | {"phase": "phase"},
    choices={"phase": tuple(Phase)},
    names=_names,
    usual_names=frozenset((*_WW2_SIDES, *_WW2_SIDES.values())),
    sides=("Axis", "Allies", "Central Powers"),
    is_on_side=_is_on_side,
)
