"""House rule 9: which allies may serve in the west."""

import re
from functools import lru_cache
from typing import NamedTuple

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.events import ChangeHq, Move, Order, Send
from auditor.games.war_in_russia.facts import KIND, PARENT, TROOPS
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.turns import Transferred
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.rules import other_reading
from auditor.games.war_in_russia.words import AIR_GROUP, NATIONS, Side, nation_in, troop_named
from auditor.kit import Breach, Check, Fact, Missing, Remarks, Setting, listed, name_key

_NATIONS = (*NATIONS, "Rumanian")
_PARTS = re.compile(r"\b(?:with|and|including|plus)\b|[+&]", re.IGNORECASE)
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
WESTERN_UNITS = Setting("western_units", "all", "Whether air groups are barred too.", choices=("all", "ground only"))
PARENT_COUNTS = Setting("parent_counts", True, "Whether putting a corps under one of these HQs sends it there.")
WEST = HOUSE_RULES.rule(
    "wir/minor-allies-west",
    source="house rule 9",
    summary="no Hungarians, Romanians or Finns go to the West or Italian Front, and no Italians to the West Front",
    explanation="""
        Divisions, smaller units and air groups are each judged by their own nation. Making one of these HQs a corps's
        parent sends the corps and all that it holds, as does a transfer into such a corps. A unit that is only stated
        to be `under` one of them is taken to have been put there by the game.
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
    if check[PARENT_COUNTS] if isinstance(order, ChangeHq) else order.hex is None:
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


def _judge(order: Order, party: _Party, destination: Unit, game: State, check: Check) -> Remarks:
    if game.side is not Side.AXIS or (front := _front(destination, check)) is None:
        return
    hq, barred = front
    goes = f"{party.name} goes to {hq.name}"
    if offending := sorted(party.nations & {name.replace("Rumanian", "Romanian") for name in barred}, key=str):
        help = "keep it in the east"
        help += other_reading(PARENT_COUNTS, False) if isinstance(order, ChangeHq) or hq is not destination else ""
        rests_on = [*party.rests_on, None if hq is destination else PARENT.of(destination)]
        yield Breach(order, f"{goes}, where no {listed(offending, 'or')} unit may serve", help, rests_on=rests_on)
    elif None in party.nations and barred:
        yield Missing(order, f"{goes}, but its nation is not given", party.how_to_declare, once=name_key(party.name))


def _front(unit: Unit, check: Check) -> tuple[Unit, tuple[str, ...]] | None:
    """The western HQ that a unit is, or is under, and the nations barred from it."""
    for hq in (unit, unit.parent) if unit.parent and check[PARENT_COUNTS] else (unit,):
        names = {_bare(name) for name in (hq.name, *hq.former_names[:1])}
        for front, barred in ((WEST_FRONT, BARRED_WEST), (ITALIAN_FRONT, BARRED_ITALY)):
            if any(_bare(str(name)) in names for name in check[front]):
                return hq, check[barred]
    return None


@lru_cache(maxsize=1024)
def _bare(name: str) -> str:
    return re.sub(r"^the | hq$", "", name_key(name).rstrip("."))
