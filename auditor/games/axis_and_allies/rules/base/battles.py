"""The base rules of combat. The checker in `battle/` finds their faults, and `fights.py` reports them."""

from functools import partial

from auditor.games.axis_and_allies import BASE_RULES
from auditor.kit import Rule, Rulebook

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
    return BASE_RULES.rule(name, source=_SOURCE, summary=summary, explanation=explanation, checked_by=BATTLE)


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


def clauses(book: Rulebook, source: str, group: str | None = None) -> "partial[Rule]":
    """A way to make the rules of a house pack that are rows in the battle tables."""
    return partial(book.rule, source=source, group=group, checked_by=BATTLE)
