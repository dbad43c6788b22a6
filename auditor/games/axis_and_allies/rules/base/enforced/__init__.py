"""The rules that an engine would have enforced, for a game that was played without one."""

from auditor.games.axis_and_allies.replay import State


def without_engine(game: State) -> bool:
    return not game.log.enforced


def classic_without_engine(game: State) -> bool:
    return without_engine(game) and game.edition.classic_rules
