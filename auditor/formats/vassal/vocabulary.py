"""What a group's own rules may say of a VASSAL log."""

from dataclasses import replace

from auditor.core.events import Event
from auditor.core.language.vocabulary import Vocabulary, events_in
from auditor.core.record import Replay
from auditor.formats.vassal import events

# Each log is one player's turn, whatever the game.
VOCABULARY = Vocabulary(
    title="a VASSAL log",
    events=events_in(events),
    opens_turn=(events.Log,),
    turn_key=lambda log: log.file,
    closes_turn=(events.Log,),
)


def of_game(game: Vocabulary) -> Vocabulary:
    """For a log whose chat may, or may not, state the turn in a game's own notation."""

    def omissions(replay: Replay, kind: str) -> dict[Event, str]:
        told = replay.record.events
        if kind in VOCABULARY.kinds() or any(isinstance(event, game.opens_turn) for event in told):
            return {}
        logs = (event for event in told if isinstance(event, events.Log))
        return dict.fromkeys(logs, f"the log's chat does not state the turn in the notation of {game.title}")

    return replace(
        game,
        events=game.events + VOCABULARY.events,
        opens_turn=(*game.opens_turn, events.Log),
        stands_for_turn=(events.Log,),
        turn_key=lambda opener: (VOCABULARY if isinstance(opener, events.Log) else game).turn_key(opener),
        omissions=omissions,
    )
