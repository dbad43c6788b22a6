"""What sets one edition's log apart from another's: its board, its phases and its words."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.reader.phrases import WholeLineError

# By the name that events use, the other ways to write it. One that two names share is refused as ambiguous.
Spellings = Mapping[str, Sequence[str]]
SOLDIERS = "inf, i, man, men, infantryman, infantrymen, soldier, guy, dude, chap, fellow, bloke, grunt"
_NONE: Mapping[str, str] = {}


class Edition(NamedTuple):
    board: Board
    phases: Mapping[Phase, str]  # those of a turn, in order, each with the name of its step
    places: Spellings
    powers: Spellings
    units: Spellings
    victors: Mapping[str, str]  # the alliances, by a word that names one in a claim of victory
    foreign: Mapping[str, str]  # the kinds of statement that it lacks, each with the edition that has it
    missions: Collection[str]
    techs: Spellings = _NONE
    research_cost: int = 0  # of one die
    sides: Spellings = _NONE  # the alliances, if a battle's lines may name the defenders by theirs
    peoples: Mapping[str, str] = _NONE  # the neutrals that raise an army, by a word for that army
    initials: Mapping[str, str] = _NONE  # the units that a letter stands for right after a count, as in `2a`
    rebels: Collection[str] = ()  # the words that mark units as Irish rebels

    def require_mission(self, mission: str | None) -> None:
        if mission and mission not in self.missions:
            raise WholeLineError(f"{self.board.name} has no raids, escorts, airlifts or kamikazes")


def spellings(table: Mapping[str, str]) -> Spellings:
    return {name: others.split(", ") for name, others in table.items()}
