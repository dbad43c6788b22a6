"""Holds the balances that a history states against those that its changes add up to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from auditor.formats.triplea.save.model import MONEY, Entry, Payment, Save

_STATED = re.compile(r" (?:buy|repair) .*Remaining resources:.*? (\d{1,9}) PUs?;| collect .*; end with (\d{1,9}) PU")
_CAPPED_PAYMENTS = (2, 6)  # from this engine on, a payment takes no more than the player has


class Statement(NamedTuple):
    entry: Entry
    player: str
    slipped_in: int
    """Money that the player holds in the save, and that arrived after this line with no record."""


class Slip(NamedTuple):
    """Money that arrived with no record, between two lines that state a player's balance."""

    player: str
    amount: int
    after: Entry
    by: Entry | None


def takes_what_there_is(save: Save, entry: Entry) -> bool:
    """Whether a payment of this event may be recorded in full, and yet have taken less."""
    return not save.engine.is_before(_CAPPED_PAYMENTS) and "Purchase" not in entry.phase.delegate


def hidden_shortfalls(save: Save) -> Counter[str]:
    """The most by which rewinding overstates each player's money: the payments that left him with nothing."""
    balances, shortfalls = save.start.resources.copy(), Counter[str]()
    for entry in save.history:
        for change in entry.changes:
            if isinstance(change, Payment) and change.resource == MONEY:
                balances[change.player, MONEY] += change.amount
                emptied = change.amount < 0 and not balances[change.player, MONEY]
                plundered = any(" while taking " in line.text for line in entry.lines)  # which takes the exact sum
                if emptied and not plundered and takes_what_there_is(save, entry):
                    shortfalls[change.player] -= change.amount
    return shortfalls


def statements(save: Save) -> Iterator[Statement]:
    balances = {player: save.start.resources[player, MONEY] for player in save.map.players}
    for entry in save.history:
        player = entry.phase.player
        stated = _STATED.match(entry.text, len(player)) if player and entry.text.startswith(player) else None
        for change in entry.changes:
            if isinstance(change, Payment) and change.resource == MONEY and change.player in balances:
                balances[change.player] += change.amount
                if stated and change.player == player:
                    yield Statement(entry, player, balances[player] - int(stated[1] or stated[2]))
                    stated = None


def slips(save: Save) -> Iterator[Slip]:
    """One line that is out could be a quirk of the engine's wording. Two in a row that agree are not."""
    by_player = defaultdict(list)
    for statement in statements(save):
        by_player[statement.player].append(statement)
    for player, stated in by_player.items():
        runs = [list(run) for _, run in groupby(stated, key=lambda statement: statement.slipped_in)]
        levels = [run for run in runs if len(run) > 1 or not run[0].slipped_in]
        for before, after in pairwise(levels):
            if amount := before[-1].slipped_in - after[0].slipped_in:
                yield Slip(player, amount, before[-1].entry, after[0].entry)
        if levels and levels[-1][-1].slipped_in:
            yield Slip(player, levels[-1][-1].slipped_in, levels[-1][-1].entry, None)
