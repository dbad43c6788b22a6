"""What a verdict in this game may rest on. The comment on each says how `of` picks out a part of it."""

from auditor.kit import Fact

MAP = Fact("the map")
UNITS = Fact("where units stand")  # a territory, then a unit type
OWNER = Fact("who holds each territory")  # a territory
DAMAGE = Fact("the damage to ships and facilities")  # a territory, then a unit type
MONEY = Fact("each power's cash")  # a power
TECHS = Fact("each power's technologies")  # a power
RELATIONSHIPS = Fact("who is at war with whom")
UNPLACED = Fact("the units that wait to be placed")  # a power

# All that the turn has said in a phase. A breach that consists in something not being done rests on this.
LINES = Fact("everything that was done in the turn", lasting=False)  # a phase
# Besides an unread line, an edit puts this in doubt, once the purchase is over. An edit that comes later in the turn
# may have put something right, so from the turn's start it doubts `MOVES.of(territory)` for each place that it touches.
MOVES = Fact("the turn's moves and battles", lasting=False)  # a territory

# The facts that a Position holds, with their names in `auditor state`.
OF_POSITION = {
    UNITS: "units",
    OWNER: "owner",
    DAMAGE: "damage",
    MONEY: "money",
    TECHS: "techs",
    RELATIONSHIPS: "relationships",
    UNPLACED: "unplaced",
}
