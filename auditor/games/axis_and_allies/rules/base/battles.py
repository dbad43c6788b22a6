"""The base rules of combat. One checker finds the faults of them all, and of the house clauses that amend them."""

from collections.abc import Iterator
from functools import partial

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.battle.arithmetic import contradiction
from auditor.games.axis_and_allies.battle.checker import review
from auditor.games.axis_and_allies.battle.course import SIDES, Course
from auditor.games.axis_and_allies.battle.familiar import FAMILIAR, STOCK_GAMES
from auditor.games.axis_and_allies.battle.faults import Fault, Topic
from auditor.games.axis_and_allies.battle.habits import Habits
from auditor.games.axis_and_allies.battle.limits import beyond_the_model
from auditor.games.axis_and_allies.battle.scene import Scene, course_of
from auditor.games.axis_and_allies.battle.unseen import self_evident
from auditor.games.axis_and_allies.events import Battle, Move, Step, Volley
from auditor.games.axis_and_allies.replay import Engagement, Table
from auditor.games.axis_and_allies.replay.state import NO_MAP
from auditor.kit import Check, Finding, Rule, Rulebook, Verdict, listed

_SOURCE = "base rules"

BATTLE = BASE_RULES.rule(
    "aa/battle-dice",
    source=_SOURCE,
    summary="each unit that may fire rolls its dice once a round, and no other does",
    explanation="""
        An AA gun rolls once, a die for each aircraft. Ships bombard in the first round of a landing, unless they have
        just fought at sea. A unit that is hit still fires in that round, unless it was struck first. Dice that a typed
        log leaves out are unverified. A TripleA summary needs its map for this.
    """,
)


def _part(name: str, summary: str, explanation: str) -> Rule:
    return BASE_RULES.rule(
        name,
        source=_SOURCE,
        summary=summary,
        explanation=explanation,
        checked_by=BATTLE,
    )


ARITHMETIC = _part(
    "aa/battle-arithmetic",
    "hits agree with dice, losses with hits, and survivors with those who started",
    """
    TripleA never contradicts itself, so a summary that does has been altered. No map is needed. Low Luck, hits on a
    side that is already wiped out, cargo, damaged ships and defenceless transports are all allowed for. A brief
    summary has no dice, so only its survivors and casualties are compared. A battle that lacks a line-up or its result
    is unverified.
    """,
)
FORCES = _part(
    "aa/battle-forces",
    "only units that are in a battle can be lost in it, or leave it",
    "The units in a battle are those that its line-ups list, or else those that stand in the territory.",
)
HITS = _part(
    "aa/battle-hits",
    "a die hits if it shows no more than its unit's attack or defence",
    """
    The values are the map's, with support and technology. Where units of one type differ, as when only some infantry
    are supported, the dice may be shared out among them in any way. A save gives the strength of each die, and a newer
    summary their total; an older one gives neither.
    """,
)
ORDER = _part(
    "aa/battle-order",
    "units that are hit by an AA gun or by a submarine's first strike do not fire",
    """
    Dice servers roll a round all at once, so it is the number of dice that is judged, not the order of the lines.
    Where battles last a set number of rounds, a further round is reported here too.
    """,
)
LOSSES = _part(
    "aa/battle-losses",
    "each hit costs one casualty, among the units that it can hit",
    """
    Submarines cannot hit aircraft, AA guns hit nothing else, and in later editions aircraft need a destroyer to hit
    submarines. Hits for which no target is left are wasted. Cargo goes down with its ship and pays for no hit.
    """,
)
_TRADE = ("Germany rolls 1 arm: 1; 1 ftr: 5", "Russia rolls 1 inf: 2", "Russia loses 1 inf")
RESULT = _part(
    "aa/battle-result",
    "a territory falls when its defenders are gone and a land unit is left; only attackers retreat, and all together",
    """
    Submarines may withdraw on their own, and aircraft need not be listed in a retreat. Nobody retreats from a landing
    in Classic. TripleA enforces all this, so only typed logs are checked.
    """,
)
BOMBS = _part(
    "aa/raid-dice",
    "each bomber that gets through rolls its dice for damage, and no other does",
    "A bomber that is shot down does not bomb. Heavy bombers roll as many dice as the map gives them.",
)

_RULES = {
    Topic.ARITHMETIC: ARITHMETIC,
    Topic.FORCES: FORCES,
    Topic.DICE: BATTLE,
    Topic.HITS: HITS,
    Topic.ORDER: ORDER,
    Topic.LOSSES: LOSSES,
    Topic.RESULT: RESULT,
    Topic.BOMBS: BOMBS,
}
_NEED_DICE = (BATTLE, HITS, ORDER, LOSSES)


def clauses(book: Rulebook, source: str) -> "partial[Rule]":
    """A way to make the rules of a house pack that are rows in the battle tables."""
    return partial(book.rule, source=source, checked_by=BATTLE)


class _Notes:
    habits: Habits | None = None


def habits_of(game: Table, check: Check) -> Habits:
    notes = check.under(BATTLE).notes(_Notes)
    notes.habits = notes.habits or Habits(game.record.events, game.board)
    return notes.habits


@BATTLE.on(Engagement)
def check_fight(fight: Engagement, game: Table, check: Check) -> Iterator[Finding]:
    habits = habits_of(game, check)
    said: set[tuple[Rule, bool]] = set()
    for fault in _faults(course_of(fight, game), game, habits, check):
        speaker = fault.clause or _RULES[fault.topic]
        if (speaker, fault.proven) not in said:
            said.add((speaker, fault.proven))
            verdict = Verdict.VIOLATION if fault.proven else Verdict.UNVERIFIED
            help, territory = _help(fault, speaker), fight.opening.territory
            # A save has no line to show which battle is meant.
            message = fault.message if fault.at.line or territory in fault.message else f"{territory}: {fault.message}"
            yield check.under(speaker).finding(verdict, fault.at, message, help=help, territory=territory)


def _help(fault: Fault, speaker: Rule) -> str:
    keys = listed((setting.key for setting in speaker.settings), "or")
    other = f"if your group plays this differently, see {keys}" if keys and fault.proven else ""
    return "; ".join(filter(None, (fault.help, other)))


def _faults(course: Course, game: Table, habits: Habits, check: Check) -> Iterator[Fault]:
    if not course.events:
        return
    stock_units = game.board is None and game.setup.name in STOCK_GAMES
    if obscured := _obscured(course, game):
        topic = Topic.DICE if game.typed else Topic.ARITHMETIC
        message = f"the fight in {course.territory} cannot be checked, because {obscured}"
        yield Fault(topic, course.opening, message, proven=False)
    elif not game.typed and (fault := contradiction(course, habits, stock_units=stock_units)):
        yield fault
    else:
        _own_up(course, game, check)
        yield from _against_the_board(course, game, habits, check)


def _obscured(course: Course, game: Table) -> str | None:
    if not game.typed and course.paratroops_shot_down:
        return "paratroops seem to have been shot down with their bombers"
    if any(volley.purpose == "aa" for volley in course.dice) and course.territory in _drop_zones(game):
        return "the log does not say which of its troops came by air, under the guns' fire"
    return course.obscured


def _drop_zones(game: Table) -> Iterator[str]:
    """Where troops were sent in Global's Airborne Attack Move."""
    airborne = False
    for event in game.turn.events:
        if isinstance(event, Step):
            airborne = "airborne" in event.name.lower()
        elif airborne and isinstance(event, Move):
            yield event.destination


def _against_the_board(course: Course, game: Table, habits: Habits, check: Check) -> Iterator[Fault]:
    board = game.board
    if board is None:
        _not_checked(check, NO_MAP)
        return
    if not game.typed and not course.all(Volley):
        return
    scene = Scene(course, game, board, habits)
    if reason := beyond_the_model(scene) or scene.unknown:
        if not game.typed and reason == scene.unknown and not scene.is_battle:
            check.under(BOMBS).not_checked(reason)
        elif game.typed or check.first_time(reason):
            message = f"the dice in {course.territory} cannot be checked, because {reason}"
            help = "list both sides with `attacks with` and `defends with` lines" if game.typed else ""
            yield Fault(Topic.DICE, course.opening, message, help, proven=False)
        if game.typed and game.edition.name == "classic" and scene.is_battle:
            yield from self_evident(scene)
    elif game.typed or not scene.is_battle or len(course.lineups) == len(SIDES):
        reading = review(scene)
        game.hit_numbers.update(reading.hit_numbers.items())
        yield from reading.faults


def _own_up(course: Course, game: Table, check: Check) -> None:
    """Say what a TripleA record cannot show."""
    volleys = course.dice
    if game.typed or not isinstance(course.opening, Battle):
        return
    if game.printed(course.opening) and course.losses_unlisted:
        left_out = "the hits and each round's losses" if volleys else "the dice"
        _not_checked(check, f"a brief summary leaves out {left_out}; post it with the battle details")
    elif game.board and any(
        not (volley.faces or volley.expected_hits is not None) and volley.dice for volley in volleys
    ):
        check.under(HITS).not_checked("this summary gives neither the faces nor the strength of its dice; add the save")
    if not game.board and (strange := {name for volley in volleys for name in volley.units or ()} - FAMILIAR):
        check.under(ARITHMETIC).not_checked(f"with no map, hits by or on {min(strange)} cannot be matched to losses")


def _not_checked(check: Check, reason: str) -> None:
    house = (rule for rule in check.terms.rules if rule.checked_by is BATTLE and rule.pack != BATTLE.pack)
    for each in (*_NEED_DICE, *house):
        check.under(each).not_checked(reason)
