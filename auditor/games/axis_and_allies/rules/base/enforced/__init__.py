"""The rules that TripleA enforces as a game is played.

Those on moves hold for every record, since a post can be edited and the engine has faults. The rest are for a game that
was played without an engine.
"""

from auditor.games.axis_and_allies.replay import State


def without_engine(game: State) -> bool:
    return not game.log.enforced


def in_second_world_war(game: State) -> bool:
    return game.edition.second_world_war


def classic_without_engine(game: State) -> bool:
    return without_engine(game) and game.edition.classic_rules
