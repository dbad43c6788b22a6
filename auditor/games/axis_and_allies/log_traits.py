"""What each kind of record shows, so that no rule need ask which kind it is reading."""

from typing import NamedTuple


class LogTraits(NamedTuple):
    enforced: bool
    """An engine refused illegal moves, kept the phases in order and did the sums."""
    declares_house_actions: bool
    """A house-rule action is stated in words. Otherwise it shows only as edits, or not at all."""
    states_consequences: bool
    """What follows from the orders is written down: income, cargo, landings and the survivors of a battle."""
    full_lineups: bool
    """A battle's line-up lists every unit that is there."""
    owes_dice: bool
    """Dice that are not written down are missing, and were not just left out for brevity."""
    in_order: bool
    """The lines are in the order in which they were played."""
    drops_lines: bool
    """Some of what happened is never printed, such as a move's route or the end of a battle that nobody fought."""
    shows_bids: bool
    shows_options: bool
    """The options of the map at hand are those that were played."""
    currency: str
    how_to_show: str
    """How a player supplies a part of the position, with `{}` for the place."""

    def ask_for(self, place: str) -> str:
        """The help for a finding that wants to know what stands in a place."""
        return self.how_to_show.format(place)


TYPED = LogTraits(
    enforced=False,
    declares_house_actions=True,
    states_consequences=False,
    full_lineups=False,
    owes_dice=True,
    in_order=True,
    drops_lines=False,
    shows_bids=True,
    shows_options=True,
    currency="IPC",
    how_to_show="state the position of {}",
)
SAVE = LogTraits(
    enforced=True,
    declares_house_actions=False,
    states_consequences=True,
    full_lineups=True,
    owes_dice=False,
    in_order=True,
    drops_lines=False,
    shows_bids=True,
    shows_options=True,
    currency="PU",
    how_to_show="add a save of this turn",
)
HISTORY = SAVE._replace(in_order=False, drops_lines=True, shows_options=False)  # a whole game, exported as text
SUMMARY = HISTORY._replace(shows_bids=False)
