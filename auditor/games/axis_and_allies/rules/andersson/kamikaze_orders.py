"""Kamikazes up to the battle: who may fly, how far, at what, and when that is declared."""

from collections import Counter
from collections.abc import Iterator

from auditor.games.axis_and_allies import ANDERSSON_RULES, facts
from auditor.games.axis_and_allies.events import Move, Phase
from auditor.games.axis_and_allies.replay import Amendment, Engagement, Question, Table, amends
from auditor.games.axis_and_allies.replay.moves import RANGE_RULE
from auditor.games.axis_and_allies.rules.andersson.options import PACK
from auditor.games.axis_and_allies.rules.base import movement
from auditor.games.axis_and_allies.typed import Declaration
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Check, Event, Finding, Rule, Setting, Unread, counted, listed

GROUP = "kamikaze"
_SOURCE = "Andersson, kamikaze attacks"
_OFF_HAWAII = """
    setup
    Japan: Japan, 3 ftr, 1 bmb, 1 ic
    Hawaii SZ: US, 1 ac, 1 trn, 1 sub
    West Canada SZ: US, 1 trn
    West Panama SZ: US, 1 trn
    round 2, Japan
    combat move
    {}
"""


def _is_strike(event: Event) -> bool:
    return GROUP in (getattr(event, "mission", None), getattr(event, "topic", None))


POWERS = Setting("powers", ("Japanese",), "The powers that may fly kamikazes.")
UNITS = Setting("units", ("fighter",), "The unit types that may.")
WHO = ANDERSSON_RULES.rule(
    "aa/kamikaze-japan-fighters-only",
    source=_SOURCE,
    summary="only Japanese fighters fly kamikaze attacks",
    explanation="Any number of them may.",
    settings=[POWERS, UNITS],
    group="kamikaze",
)


@WHO.on(Move, Declaration)
def fly_japanese_fighters(strike: Move | Declaration, game: Table, check: Check) -> Iterator[Finding]:
    if not _is_strike(strike):
        return
    powers, units = (tuple(name.casefold() for name in check[setting]) for setting in (POWERS, UNITS))
    allowed = (strike.player or "").casefold() in powers
    barred = {name: n for name, n in (strike.units or {}).items() if not allowed or name.casefold() not in units}
    place = strike.destination if isinstance(strike, Move) else strike.territory
    if barred and check.first_time(game.turn, place, *barred):
        message = f"the {strike.player} send {units_text(barred)} on a kamikaze attack"
        yield check.violation(
            strike, message, help=f"only a {listed(check[POWERS], 'or')} {listed(check[UNITS], 'or')} may"
        )


RANGE = ANDERSSON_RULES.rule(
    "aa/kamikaze-range",
    checked_by=movement.RANGE,
    source=_SOURCE,
    summary="a kamikaze may spend its whole range on the way out, and no more",
    explanation="That is 4 spaces, or 6 with Long Range Aircraft. It needs no place to land.",
    group="kamikaze",
)


@amends(PACK, GROUP)
class _OneWay(Amendment):
    def clause(self, question: Question) -> Rule | None:
        return RANGE if question.rule == RANGE_RULE and _is_strike(question.event) else None


TARGETS = Setting("targets", ("battleship", "carrier", "transport"), "The unit types that a kamikaze may fly at.")
TARGET = ANDERSSON_RULES.rule(
    "aa/kamikaze-target",
    source=_SOURCE,
    summary="a kamikaze flies at an enemy ship in its sea zone, but never at a submarine",
    explanation="The target is named by its type, as in `kamikaze at carrier`. Nothing on land or in the air will do.",
    settings=[TARGETS],
    group="kamikaze",
)


@TARGET.on(Move, Declaration)
def fly_at_a_ship(strike: Move | Declaration, game: Table, check: Check) -> Iterator[Finding]:
    if not _is_strike(strike):
        return
    zone, target = strike.destination if isinstance(strike, Move) else strike.territory or "", strike.target
    if not check.first_time(game.turn, zone, target):
        return
    there = any(name == target and game.at_war(strike.player, owner) for owner, name in game.now.stack(zone))
    help = f"choose an enemy {listed(check[TARGETS], 'or')}"
    if not game.at_sea(zone):
        yield check.violation(strike, f"a kamikaze flies to {zone}, which is land", help=help, territory=zone)
    elif target and target not in check[TARGETS]:
        yield check.violation(strike, f"a kamikaze cannot be aimed at a {target}", help=help, territory=zone)
    elif target and not (there or game.now.doubt(facts.UNITS.of(zone, target))):
        yield check.violation(strike, f"the enemy has no {target} in {zone}", help=help, territory=zone)


TARGET_AT = Setting(
    "target-at", "combat-move", "When the target must be named.", choices=("combat-move", "battle-start")
)
DECLARED = ANDERSSON_RULES.rule(
    "aa/kamikaze-declared-in-combat-move",
    source=_SOURCE,
    summary="a kamikaze attack is declared with its combat move",
    explanation="""
        No more fighters may strike than were declared, and the target is named then too. A strike need not be
        repeated under the `battle` line; if it is, it must agree with the moves.
    """,
    settings=[TARGET_AT],
    group="kamikaze",
)


@DECLARED.on(Move)
def declare_before_combat(move: Move, game: Table, check: Check) -> Iterator[Finding]:
    if _is_strike(move) and move.phase != Phase.COMBAT_MOVE:
        message = "a kamikaze attack is declared after the combat move"
        yield check.violation(move, message, help="move this line above the turn's first battle")


@DECLARED.on(Engagement)
def strike_as_declared(fight: Engagement, game: Table, check: Check) -> Iterator[Finding]:
    zone, moves = fight.opening.territory, game.turn.of(Move, Phase.COMBAT_MOVE)
    flights = [move for move in moves if move.destination == zone and _is_strike(move)]
    strikes = [strike for strike in fight.of(Declaration) if _is_strike(strike)]
    if not strikes:
        for flight in flights:
            if flight.target is None:
                yield check.unverified(
                    flight, "this kamikaze's target is not named", help="add `at carrier`, or the like"
                )
        return
    declared, used = _by_target(flights), _by_target(strikes)
    if used.total() > declared.total() and (game.turn.of(Unread) or not moves):
        yield check.unverified(strikes[0], "the log does not show this kamikaze's combat move", help="add that move")
    elif used.total() > declared.total():
        message = f"{counted(used.total(), 'kamikaze strikes', 'kamikazes strike')} in {zone}"
        help = "end the combat move of each with `kamikaze at TARGET`"
        yield check.violation(strikes[-1], f"{message}, and {declared.total()} were declared", help=help)
    elif check[TARGET_AT] == "combat-move" and (changed := [target for target in used - declared if target]):
        message = f"more kamikazes fly at the {changed[0]} than were aimed at it in the combat move"
        yield check.violation(
            strikes[-1], message, help=f"name it in the move, or agree on {TARGET_AT.key}=battle-start"
        )


def _by_target(strikes: list[Move] | list[Declaration]) -> Counter[str | None]:
    counts: Counter[str | None] = Counter()
    for strike in strikes:
        counts[strike.target] += sum((strike.units or {}).values())
    return counts
