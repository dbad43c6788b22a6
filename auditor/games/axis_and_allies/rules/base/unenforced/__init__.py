"""The rules of the game that TripleA leaves to the players."""

from functools import partial

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.replay.state import NO_MAP
from auditor.kit import Check, Doubt, beyond

general_rule = partial(BASE_RULES.rule, source="the rules that TripleA leaves to the players")
global_rule = partial(BASE_RULES.rule, source="the notes of TripleA's Global 1940 map")
balanced_rule = partial(BASE_RULES.rule, source="the notes of Balanced Mod and Path to Victory")


def in_global(game: State) -> bool:
    return game.edition.global_rules


def in_balanced(game: State) -> bool:
    return game.edition.balanced_rules


def applies(game: State, check: Check) -> bool:
    """Whether this is one of the editions on the Second World War. An unknown game is said to go unchecked."""
    if not game.edition.known:
        check.not_checked(_unknown_rules(game.board.name) if game.board else NO_MAP)
    return game.edition.second_world_war


def _unknown_rules(name: str) -> Doubt:
    return beyond(f"any rules of {name} that TripleA leaves to the players", f"the rules of {name} are not known")
