"""Which editions and variants have a rule, and who their powers are."""

import re
from functools import lru_cache

from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.replay.state import NO_MAP
from auditor.kit import Check

GENERAL = "the rules that TripleA leaves to the players"
GLOBAL_NOTES = "the notes of TripleA's Global 1940 map"
BALANCED_NOTES = "the notes of Balanced Mod and Path to Victory"

AXIS = ("Germans", "Italians", "Japanese")
BRITAIN = ("British", "UK_Pacific")
LATER_EDITIONS = ("anniversary", "1942", "global")


def named(game: State, pattern: str) -> bool:
    """Whether the game's name holds these words, which is all that tells a variant from its edition."""
    return _holds(game.board.name if game.board else game.setup.name or "", pattern)


@lru_cache(maxsize=16)
def _holds(name: str, pattern: str) -> bool:
    return bool(re.search(pattern, name, re.IGNORECASE))


def is_balanced(game: State) -> bool:
    """Balanced Mod, or Path to Victory, which takes over its rules."""
    return game.edition.name == "global" and named(game, "balanced? mod|path to victory")


def has_later_rules(game: State) -> bool:
    """Anniversary and what followed it. The tournament rules for Revised came to the same on transports."""
    return game.edition.name in LATER_EDITIONS or (game.edition.name == "revised" and named(game, "LHTR"))


def applies(game: State, check: Check) -> bool:
    """Whether this is one of the five editions on the Second World War. An unknown game is said to go unchecked."""
    if game.edition.name == "other":
        check.not_checked(f"the rules of {game.board.name} are not known" if game.board else NO_MAP)
    return game.edition.name not in ("other", "1914")


def side_of(game: State, power: str) -> str:
    """The side that a power wins or loses with, whether or not it is at war yet."""
    alliances = game.board.alliances.get(power) if game.board else None
    is_ally = "Allies" in alliances if alliances else power not in AXIS
    return "Allies" if is_ally else "Axis"


def with_partner(power: str) -> tuple[str, ...]:
    """A power, with the other half of Britain if it is one of the two."""
    return BRITAIN if power in BRITAIN else (power,)
