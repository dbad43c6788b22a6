"""What a typed log needs besides: the rules that TripleA would have enforced, and what its writer leaves unsaid."""

from auditor.games.axis_and_allies.replay import State


def is_typed(game: State) -> bool:
    return game.typed


def is_typed_classic(game: State) -> bool:
    return game.typed and game.edition.name == "classic"
