"""Kamikazes up to the battle: who may fly, how far, at what, and when that is declared."""

from collections import Counter

from auditor.games.axis_and_allies.events import Move, Phase
from auditor.games.axis_and_allies.facts import LINES, UNITS
from auditor.games.axis_and_allies.replay import Amendment, Engagement, Question, Table, amends
from auditor.games.axis_and_allies.replay.moves import RANGE_RULE
from auditor.games.axis_and_allies.rules.andersson.options import PACK, clauses_of
from auditor.games.axis_and_allies.rules.base import movement
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Breach, Check, Event, Missing, Remarks, Rule, Setting, counted, listed

GROUP = "kamikaze"
_clause = clauses_of(GROUP, "kamikaze attacks")


def _is_strike(event: Event) -> bool:
    return GROUP in (getattr(event, "mission", None), getattr(event, "topic", None))


def _zone(strike: Move | Declaration) -> str:
    return strike.destination if isinstance(strike, Move) else strike.territory or ""


POWERS = Setting("powers", ("Japanese",), "The powers that may fly kamikazes.")
TYPES = Setting("units", ("fighter",), "The unit types that may.")
WHO = _clause(
    "aa/kamikaze-japan-fighters-only",
    summary="only a {powers:or} {units:or} flies kamikaze attacks",
    explanation="Any number of them may.",
    settings=[POWERS, TYPES],
)


@WHO.on(Move, Declaration)
def fly_japanese_fighters(strike: Move | Declaration, game: Table, check: Check) -> Remarks:
    if not _is_strike(strike):
        return
    powers, units = (tuple(name.casefold() for name in check[setting]) for setting in (POWERS, TYPES))
    allowed = (strike.player or "").casefold() in powers
    barred = {name: n for name, n in (strike.units or {}).items() if not allowed or name.casefold() not in units}
    if barred:
        message = f"the {strike.player} send {units_text(barred)} on a kamikaze attack"
        help = f"only a {listed(check[POWERS], 'or')} {listed(check[TYPES], 'or')} may"
        yield Breach(strike, message, help, once=(game.turn, _zone(strike), *barred))


RANGE = _clause(
    "aa/kamikaze-range",
    checked_by=movement.RANGE,
    summary="a kamikaze may spend its whole range on the way out, and no more",
    explanation="That is 4 spaces, or 6 with Long Range Aircraft. It needs no place to land.",
)


@amends(PACK, GROUP)
class _OneWay(Amendment):
    def clause(self, question: Question) -> Rule | None:
        return RANGE if question.rule == RANGE_RULE and _is_strike(question.event) else None


TARGETS = Setting("targets", ("battleship", "carrier", "transport"), "The unit types that a kamikaze may fly at.")
TARGET = _clause(
    "aa/kamikaze-target",
    summary="a kamikaze flies at an enemy {targets:or} in its sea zone",
    explanation="The target is named by its type, as in `kamikaze at carrier`. Nothing on land or in the air will do.",
    settings=[TARGETS],
)


@TARGET.on(Move, Declaration)
def fly_at_a_ship(strike: Move | Declaration, game: Table, check: Check) -> Remarks:
    if not _is_strike(strike):
        return
    zone, target = _zone(strike), strike.target
    # A strike may be repeated in the battle when its target has already sunk.
    ships = (*game.turn.start.stack(zone), *game.now.stack(zone))
    there = any(name == target and game.at_war(strike.player, owner) for owner, name in ships)
    if not game.at_sea(zone):
        message = f"a kamikaze flies to {zone}, which is land"
    elif target and target not in check[TARGETS]:
        message = f"a kamikaze cannot be aimed at a {target}"
    elif target and not there and check.knows(UNITS.of(zone, target)):
        message = f"the enemy has no {target} in {zone}"
    else:
        return
    help = f"choose an enemy {listed(check[TARGETS], 'or')}"
    yield Breach(strike, message, help, territory=zone, once=(game.turn, zone, target))


TARGET_AT = Setting(
    "target-at", "combat-move", "When the target must be named.", choices=("combat-move", "battle-start")
)
DECLARED = _clause(
    "aa/kamikaze-declared-in-combat-move",
    summary="a kamikaze attack is declared with its combat move{target-at:|, and its target when the battle begins}",
    explanation="""
        No more fighters may strike than were declared, and the target is named then too. A strike need not be
        repeated under the `battle` line; if it is, it must agree with the moves.
    """,
    settings=[TARGET_AT],
)


@DECLARED.on(Move)
def declare_before_combat(move: Move, game: Table, check: Check) -> Remarks:
    if _is_strike(move) and move.phase != Phase.COMBAT_MOVE:
        message = "a kamikaze attack is declared after the combat move"
        yield Breach(move, message, "move this line above the turn's first battle")


@DECLARED.on(Engagement)
def strike_as_declared(fight: Engagement, game: Table, check: Check) -> Remarks:
    zone = fight.opening.territory
    flights = [move for move in game.turn.moves_into(zone, Phase.COMBAT_MOVE) if _is_strike(move)]
    strikes = [strike for strike in fight.of(Declaration) if _is_strike(strike)]
    if not strikes:
        for flight in flights:
            if flight.target is None:
                yield Missing(flight, "this kamikaze's target is not named", "add `at carrier`, or the like")
        return
    declared, used = _by_target(flights), _by_target(strikes)
    if used.total() > declared.total() and not game.turn.of(Move, Phase.COMBAT_MOVE):
        yield Missing(strikes[0], "the log does not show this kamikaze's combat move", "add that move")
    elif used.total() > declared.total():
        message = f"{counted(used.total(), 'kamikaze strikes', 'kamikazes strike')} in {zone}"
        help = "end the combat move of each with `kamikaze at TARGET`"
        yield Breach(strikes[-1], f"{message}, and {declared.total()} were declared", help, rests_on=[LINES])
    elif check[TARGET_AT] == "combat-move" and (changed := [target for target in used - declared if target]):
        message = f"more kamikazes fly at the {changed[0]} than were aimed at it in the combat move"
        help = f"name it in the move, or agree on {TARGET_AT.key}=battle-start"
        yield Breach(strikes[-1], message, help, rests_on=[LINES])


def _by_target(strikes: list[Move] | list[Declaration]) -> Counter[str | None]:
    counts: Counter[str | None] = Counter()
    for strike in strikes:
        counts[strike.target] += sum((strike.units or {}).values())
    return counts
