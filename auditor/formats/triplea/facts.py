"""What the checks on TripleA's files rest on. Each part of a save is a fact too: see `Part`."""

from auditor.core.ledger import Fact

SAVE = Fact("a save")
SECOND_SAVE = Fact("a second save")
FIRST_SAVE = Fact("the history in the first save")  # absent where that save is accepted
MAP_SETUP = Fact("the set-up in your own copy of the map")
HISTORY = Fact("the lines of the save's history")  # of a round
SUMMARY_OF_SAVE = Fact("a summary together with its save")
DICE_MAILS = Fact("the dice server's mails")
