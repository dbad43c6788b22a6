from itertools import takewhile
from typing import TYPE_CHECKING

from auditor.catalog import TRIPLEA
from auditor.core.check import Check
from auditor.core.record import Replay
from auditor.core.remarks import Query, Remark, Remarks
from auditor.core.wording import counted
from auditor.formats.triplea import facts
from auditor.formats.triplea.record import TripleARecord
from auditor.formats.triplea.rules.saves.fights import Fight, fights_of, rolls
from auditor.formats.triplea.rules.saves.reporting import at_most, shortened, table
from auditor.formats.triplea.save.model import Entry, Phase, Save
from auditor.games.axis_and_allies import events

if TYPE_CHECKING:
    from auditor.formats.triplea.save.chain import Chain

Rolls = dict[Fight, list[str]]

RELOAD = TRIPLEA.rule(
    "triplea/reload-in-combat",
    source="TripleA's history",
    summary="the game is not loaded in the middle of a battle phase",
    explanation="""
    TripleA notes each time that a game is loaded. In play by mail that is at the end of the opponent's turn. A load
    inside the player's own battle phase is what rolling a battle again looks like, but also what waiting for the
    defender's choice of casualties looks like, so a person must judge. A dice server's mails will show whether
    anything else was rolled.

    TripleA writes its note at the end of the phase, whenever in it the load was. So the finding can tell the rolls
    before the load from those after it only if the save that was loaded is among the files.

    A player who goes back to a save from before the battle phase leaves no such trace.
    """,
)
_HELP = "that is harmless if they were waiting for the defender's choice; if not, compare the dice server's mails"


@RELOAD.on(TripleARecord, needs=[facts.SAVE])
def find_reloads(record: TripleARecord, _: Replay, check: Check) -> Remarks:
    chain = record.saves
    for save, entries in chain.stretches():
        loads = (entry for entry in entries if entry.is_load and entry.phase.kind is events.Phase.COMBAT)
        for load in at_most(loads, check):
            yield _reload(chain, save, load)


def _reload(chain: "Chain", save: Save, load: Entry) -> Remark:
    rolled = _rolls_in(save, load.phase)
    message = f"the game was loaded inside the battle phase of {load.phase.player}"
    loaded = _made_during(chain, save, load.phase)
    if loaded is None:
        when = {"before or after the load": rolled}
        message += f", in which the dice were: {_summed_up(rolled)}"
        if rolled:
            message += "; any of them may have come after the load (add the save that was loaded, to see which)"
    else:
        before = _rolls_in(loaded, load.phase)
        after = {fight: made[len(before.get(fight, ())) :] for fight, made in rolled.items()}
        when = {"before the load": before, "after the load": after}
        message += f"; rolled before the load: {_summed_up(before)}; after it: {_summed_up(after)}"
    rows = [
        (label, fight.territory, roll)
        for label, fights in when.items()
        for fight, made in fights.items()
        for roll in made
    ]
    return Query(save.at(load), message, _HELP, evidence=table(("When", "Where", "Roll"), rows) if rows else None)


def _made_during(chain: "Chain", save: Save, phase: Phase) -> Save | None:
    """The last save of the chain that was made in this phase, and that `save` continues."""
    ancestors = (link.earlier for link in takewhile(lambda link: link.continues, chain.lineage(save)))
    return next((earlier for earlier in ancestors if earlier.now.is_step(phase)), None)


def _rolls_in(save: Save, phase: Phase) -> Rolls:
    fights = fights_of(entry for entry in save.history if entry.phase.is_step(phase))
    return {fight: made for fight, lines in fights.items() if (made := rolls(lines))}


def _summed_up(fights: Rolls) -> str:
    told = [f"{counted(len(made), 'roll')} in {fight.title}" for fight, made in fights.items() if made]
    return shortened(told) or "none"
