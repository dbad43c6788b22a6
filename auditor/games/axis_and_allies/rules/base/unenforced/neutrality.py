"""Global's neutral countries. TripleA forgets which of them have been attacked, so the game's turns are asked."""

from auditor.games.axis_and_allies.events import Capture, Phase
from auditor.games.axis_and_allies.facts import OWNER
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.replay.continuity import begins_game
from auditor.games.axis_and_allies.rules.base.powers import BRITAIN
from auditor.games.axis_and_allies.rules.base.tallies import Tallies
from auditor.kit import Doubt

NEUTRAL_POWERS = ("Neutral_Axis", "Neutral_Allies", "Neutral_True", "Mongolians")


def whole_history(game: State) -> bool:
    """Whether the log has every turn since the first."""
    if not game.turns or game.turns[0].round != 1:
        return False
    if game.board is None:
        return len(game.turns) == 1 and game.turn.player == "Germans" and game.edition.starts_at_peace
    return begins_game(game.board, game.record.events) and all(turn.start.known for turn in game.turns)


def was_attacked(game: State, territory: str) -> bool:
    """Whether the log shows an attack on a neutral, in this turn or an earlier one."""
    return territory in game.notes(Tallies).attacked or bool(game.turn.moves_into(territory, Phase.COMBAT_MOVE))


def unseen_attack(game: State, territory: str) -> Doubt | None:
    """Why an attack that the log does not show may have opened a neutral all the same."""
    if whole_history(game):
        return None
    return Doubt(f"{territory} may have been attacked in a turn that is not given", "add a save, or every earlier turn")


def claimed(game: State) -> dict[str, Capture]:
    """The friendly neutrals that have joined the mover in this turn."""
    captures = game.turn.of(Capture, Phase.NONCOMBAT_MOVE) if game.edition.global_rules else []
    return {capture.territory: capture for capture in captures if capture.previous_owner in NEUTRAL_POWERS}


def still_neutral(game: State, territory: str) -> bool:
    return game.now.owners.get(territory) in NEUTRAL_POWERS and not game.now.doubt(OWNER.of(territory))


def is_vichy(game: State, territory: str) -> bool:
    """Whether a neutral is French land that an armistice made so."""
    return game.board is not None and game.board.territories[territory].original_owner == "French"


def open_to_aircraft(game: State, territory: str) -> str | None:
    """Why the mover may fly over land that TripleA can close to aircraft."""
    owner = game.now.owners.get(territory)
    if still_neutral(game, territory):
        if was_attacked(game, territory):
            return f"it forgets that {territory} has been attacked, which opens it to aircraft"
        if game.edition.balanced_rules and is_vichy(game, territory):
            return f"Vichy land such as {territory} may be overflown"
    japans_turn = game.edition.global_rules and game.turn.player == "Japanese"
    if japans_turn and owner in (*BRITAIN, "French") and not game.at_war("Japanese", owner):
        return "Japan may fly over British and French land before it is at war with them"
    return None
