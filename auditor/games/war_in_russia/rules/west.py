"""House rule 9: which allies may serve in the west."""

import re
from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.events import ChangeHq, Divisions, Move, Order, Parent, Send, Transfer
from auditor.games.war_in_russia.facts import KIND, PARENT, TROOPS
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.turns import Transferred
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.rules import other_reading
from auditor.games.war_in_russia.words import AIR_GROUP, NATIONS, Side, nation_in, troop_named
from auditor.kit import Breach, Check, Fact, Missing, Query, Remarks, Setting, UnitKey, listed, name_key, unit_key

_NATIONS = (*NATIONS, "Rumanian")
_PARTS = re.compile(r"\b(?:with|and|including|plus)\b|[+&]", re.IGNORECASE)
# What players call the two HQs, by the name that the settings give first.
_USUAL_NAMES = {
    "West Front": ("West", "OB West", "Oberbefehlshaber West", "Westfront", "West Theatre", "West Theater", "France"),
    "Italian Front": (
        "Italy",
        "Italy Front",
        "Italian",
        "Italian Theatre",
        "Italian Theater",
        "OB South",
        "OB Südwest",
    ),
}
_IDLE_WORDS = frozenset({"hq", "front", "command", "german", "axis", "in", "of"})
_OF_THE_EAST = frozenset(
    {"okh", "okw", "east", "group", "army", "corps", "luftflotte", "north", "centre", "reserve", "finland", "finnish"}
)
_OF_THE_WEST = frozenset({"west", "italy", "france"})
WEST_FRONT = Setting[tuple[str, ...]]("west_front", ("West Front", "Western Front"), "The names of the West Front HQ.")
ITALIAN_FRONT = Setting[tuple[str, ...]]("italian_front", ("Italian Front",), "The names of the Italian Front HQ.")
BARRED_WEST = Setting[tuple[str, ...]](
    "barred_from_west",
    ("Hungarian", "Romanian", "Finnish", "Italian"),
    "Nations that may not go to the West Front.",
    choices=_NATIONS,
)
BARRED_ITALY = Setting[tuple[str, ...]](
    "barred_from_italy",
    ("Hungarian", "Romanian", "Finnish"),
    "Nations that may not go to the Italian Front.",
    choices=_NATIONS,
)
WESTERN_UNITS = Setting(
    "western_units", "all", "Whether air groups are barred too.", choices=("all", "ground only"), answers=("yes", "no")
)
PARENT_COUNTS = Setting("parent_counts", True, "Whether putting a corps under one of these HQs sends it there.")
WEST = HOUSE_RULES.rule(
    "wir/minor-allies-west",
    source="house rule 9",
    summary=(
        "no {barred_from_west:or} unit goes to the West Front, and no {barred_from_italy:or} unit to the Italian Front"
    ),
    explanation="""
        Divisions, smaller units and air groups are each judged by their own nation. Making one of these HQs a corps's
        parent sends the corps and all that it holds, as does a transfer into such a corps. A unit that the set-up has
        `under` one of them is taken to have been put there by the game; a later line that puts it there needs a ruling.
        The usual names are known, such as OB West, France and Italy. An HQ that is neither declared nor plainly an
        eastern one is asked about.
    """,
    settings=[WEST_FRONT, ITALIAN_FRONT, BARRED_WEST, BARRED_ITALY, WESTERN_UNITS, PARENT_COUNTS],
)


class _Party(NamedTuple):
    """Whatever goes to an HQ."""

    name: str
    nations: set[str | None]
    rests_on: list[Fact]  # what shows those nations
    how_to_declare: str


def _make_up(unit: Unit | None) -> list[Fact]:
    return [KIND.of(unit), TROOPS.of(unit)] if unit else []


@WEST.on(Send)
def judge_sending(order: Send, game: State, check: Check) -> Remarks:
    if check[WESTERN_UNITS] == "all" or troop_named(order.unit).kind != AIR_GROUP:
        corps = game.units.find(order.unit, game.side, None)
        nations: set[str | None] = {*corps.nations(), corps.nation or order.nation} if corps else {order.nation}
        main, *parts = _PARTS.split(order.unit)
        if parts and not corps:
            nations = {nation_in(main), *filter(None, map(nation_in, parts))}
        help = f"put its nation first, as in `send German {order.unit} to {order.destination}`"
        party = _Party(order.unit, nations, _make_up(corps), help)
        yield from _judge(order, party, game.recipient, game, check)


@WEST.on(ChangeHq, Move)
def judge_corps(order: ChangeHq | Move, game: State, check: Check) -> Remarks:
    if check[PARENT_COUNTS] if isinstance(order, ChangeHq) else not (order.hex or order.direction):
        unit, hq = game.subject, game.recipient if isinstance(order, ChangeHq) else Unit(order.destination)
        help = f"declare it, as in `{unit.name}: German infantry corps`"
        party = _Party(unit.name, {*unit.nations(), unit.nation}, _make_up(unit), help)
        yield from _judge(order, party, hq, game, check)


@WEST.on(Transferred)
def judge_transfer(move: Transferred, game: State, check: Check) -> Remarks:
    if _front(source := game.subject, check) != _front(game.recipient, check):
        troops = [troop for troop in move.troops if troop.kind != AIR_GROUP or check[WESTERN_UNITS] == "all"]
        help = f"name the nation, as in `transfer 1 German infantry`, or declare {source.name}"
        what = f"the {listed(dict.fromkeys(troop.kind for troop in troops))} from {source.name}"
        party = _Party(what, {troop.nation for troop in troops}, [*_make_up(source), PARENT.of(source)], help)
        yield from _judge(move.order, party, game.recipient, game, check)


@WEST.on(Parent, Divisions)
def query_restated_postings(fact: Parent | Divisions, game: State, check: Check) -> Remarks:
    """A fact may do what an order may not: put a unit that the log has shown in the east under a western HQ."""
    unit = game.subject
    if unit.side is not Side.AXIS or game.testimony.speaker is not Side.AXIS:
        return
    if isinstance(fact, Parent):
        is_eastern = (unit.parent or unit.whereabouts) and _front(unit, check) is None and check[PARENT_COUNTS]
        front = _front(game.units.find(fact.hq, Side.AXIS) or Unit(fact.hq), check) if is_eastern else None
        nations = unit.nations()
    else:
        front = _front(unit, check) if unit.troops_complete else None
        nations = {nation for kind in fact.divisions if (nation := troop_named(kind).nation)} - unit.nations()
    if front and (offending := _offending(nations, front[1])):
        message = f"this line puts {listed(offending)} troops under {front[0].name}, where they may not serve"
        yield Query(fact, message, "keep them in the east, or agree that the game put them there")


def _offending(nations: Set[str | None], barred: tuple[str, ...]) -> list[str]:
    return sorted(nation for nation in {name.replace("Rumanian", "Romanian") for name in barred} if nation in nations)


def _ask_about_hq(order: Order, party: _Party, hq: Unit, game: State, check: Check) -> Remarks:
    """It may be one of the two, under a name that is not known."""
    is_known = hq.nation or hq.whereabouts or hq.parent or game.chart.town(hq.name)
    key = unit_key(hq.name)
    is_eastern = key.numbers or key.words & _OF_THE_EAST or isinstance(order, Move | Transfer)  # a city, or a corps
    if is_known or (is_eastern and not key.words & _OF_THE_WEST):
        return
    if _offending(party.nations, (*check[BARRED_WEST], *check[BARRED_ITALY])):
        message = f"{party.name} goes to {hq.name}, which may be the West Front or the Italian Front"
        help = f"if it is in the east, declare it, as in `{hq.name}: German hq`; if not, use the HQ's usual name"
        yield Missing(order, message, help, once=key)


def _judge(order: Order, party: _Party, destination: Unit, game: State, check: Check) -> Remarks:
    if game.side is not Side.AXIS:
        return
    if (front := _front(destination, check)) is None:
        yield from _ask_about_hq(order, party, destination, game, check)
        return
    hq, barred = front
    goes = f"{party.name} goes to {hq.name}"
    if offending := _offending(party.nations, barred):
        help = "keep it in the east"
        help += other_reading(PARENT_COUNTS, False) if isinstance(order, ChangeHq) or hq is not destination else ""
        rests_on = [*party.rests_on, None if hq is destination else PARENT.of(destination)]
        yield Breach(order, f"{goes}, where no {listed(offending, 'or')} unit may serve", help, rests_on=rests_on)
    elif None in party.nations and barred:
        yield Missing(order, f"{goes}, but its nation is not given", party.how_to_declare, once=name_key(party.name))


def _front(unit: Unit, check: Check) -> tuple[Unit, tuple[str, ...]] | None:
    """The western HQ that a unit is, or is under, and the nations barred from it."""
    for hq in (unit, unit.parent) if unit.parent and check[PARENT_COUNTS] else (unit,):
        names = {_bare(name) for name in (hq.name, *hq.names)}
        for front, barred in ((WEST_FRONT, BARRED_WEST), (ITALIAN_FRONT, BARRED_ITALY)):
            if names & _spellings(check[front]):
                return hq, check[barred]
    return None


@lru_cache(maxsize=16)
def _spellings(names: tuple[str, ...]) -> set[UnitKey]:
    return {_bare(each) for name in map(str, names) for each in (name, *_USUAL_NAMES.get(name, ()))}


@lru_cache(maxsize=1024)
def _bare(name: str) -> UnitKey:
    key = unit_key(name)
    return key._replace(words=key.words - _IDLE_WORDS)
