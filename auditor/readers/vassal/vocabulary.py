"""What a group's own rules may say of a VASSAL log."""

from auditor.core.language.vocabulary import Vocabulary, events_in
from auditor.readers.vassal import events

# Each log is one player's turn, whatever the game.
VOCABULARY = Vocabulary(
    title="a VASSAL log",
    events=events_in(events),
    opens_turn=(events.Log,),
    turn_key=lambda log: log.file,
    closes_turn=(events.Log,),
)
