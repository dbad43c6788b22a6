"""What a verdict in this game may rest on. The replay enters in the ledger what is wrong with each."""

from dataclasses import dataclass

from auditor.games.russian_campaign.events import Move
from auditor.kit import Doubt, Event, Fact, absent, contested

# These two go by a name's key and then by the unit, so that a name can be doubted before its unit is known.
POSITIONS = Fact("where units stand, and which are lost")  # see Unit.position
DESCRIPTIONS = Fact("each unit's nation, kind and factors")  # see Unit.traits
UNITS_IN_PLAY = Fact("that a hex holds no more units than the log shows")

GRID = Fact("how the map's rows lie")
TERRAIN = Fact("the terrain")  # by hex
PLACES = Fact("the map's cities and entry hexes")

DATE = Fact("the date")
IMPULSE = Fact("which impulse it is")
EARLIER_TURNS = Fact("the earlier Soviet turns of the year")
ORDERS = Fact("all that was ordered in the turn", lasting=False)
BATTLES = Fact("the odds and results of the turn's attacks", lasting=False)  # by hex: see Battle.fact

ADD_HEADING = "start each impulse with a heading such as `Jul/Aug 1944, clear, Soviet impulse 1`"
NO_DATE = absent("no heading says which turn it is", ADD_HEADING)
NO_IMPULSE = absent("no heading says which impulse it is", ADD_HEADING)
_ONLY_REPORTED = contested("VASSAL reports a retreat or a corrected slip as a move", "ask the player which this was")
_ONLY_RESTATED = contested("the log gives it a new hex and no move", "write the move with its whole path, or `rail to`")

# The rules under which the replay's claims are reported.
FIXED_FACTS = "trc/fixed-facts"
OWN_UNITS = "trc/own-units"
SHARED_TURN = "trc/shared-turn"
UNIT_NAMES = "trc/unit-names"


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Unlogged(Move):
    """The move that a unit must have made, for its own side to give it a new hex. No reader makes one."""

    spare: int = 0  # earlier impulses in which it may have come part of the way


def really_moved(event: Event) -> Doubt | None:
    """What keeps a move from counting as one."""
    if isinstance(event, Unlogged):
        return _ONLY_RESTATED
    return _ONLY_REPORTED if isinstance(event, Move) and event.reported else None
