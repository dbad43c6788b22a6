"""Why a rule never runs on one kind of record. Its `when` is tried on the other kinds, so it need declare nothing."""

from copy import copy

from auditor.games.axis_and_allies import typed_events
from auditor.games.axis_and_allies.log_traits import SAVE, SUMMARY, TYPED, LogTraits
from auditor.games.axis_and_allies.replay.state import NO_MAP, State
from auditor.kit import Doubt, Subscription, absent, beyond

_BY_TRIPLEA = "what TripleA itself sees to"
_ENFORCED = beyond(_BY_TRIPLEA, "TripleA enforces this itself, so it is checked only in a typed log")
_ONLY_POSTED = absent(
    "TripleA enforces this, but only its saves show that it did", "add the save that goes with the post"
)
_UNDECLARED = beyond(_BY_TRIPLEA, "it looks at lines that only a typed log has")
_OF_TRIPLEA = beyond("the checks that are made only on TripleA's files", "it is checked only in TripleA's files")


def why_never_run(handler: Subscription, game: State) -> Doubt | None:
    """None if it could have run, or is of another edition."""
    if handler.when(game):
        is_typed_only = all(moment.__module__ == typed_events.__name__ for moment in handler.moments)
        return _UNDECLARED if is_typed_only and not game.log.declares_house_actions else None
    if not (game.edition.known or game.board):  # so it may be of this edition after all
        return absent(NO_MAP)
    if not any(handler.when(_recorded_as(log, game)) for log in (TYPED, SAVE, SUMMARY)):
        return None
    if not game.log.enforced:
        return _OF_TRIPLEA
    return _ONLY_POSTED if game.log.drops_lines else _ENFORCED


def _recorded_as(log: LogTraits, game: State) -> State:
    other = copy(game)
    other.log = log
    return other
