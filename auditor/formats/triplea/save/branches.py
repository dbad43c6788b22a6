"""Applies a judge's ruling on which of several competing saves is the valid one."""

from collections.abc import Iterable, Sequence
from pathlib import PureWindowsPath
from typing import NamedTuple

from auditor.core.packs.waivers import Waiver
from auditor.core.wording import listed
from auditor.formats.triplea.save.comparison import compare, same_game
from auditor.formats.triplea.save.model import Save

_SHORTEST_DIGEST = 6


class BranchRuling(NamedTuple):
    valid: Save
    set_aside: Sequence[Save]
    """Those that neither lead to the valid one nor continue it."""
    grounds: str


def choose(saves: Sequence[Save], waivers: Iterable[Waiver]) -> tuple[Sequence[Save], list[BranchRuling]]:
    """The saves that are on the valid line of play, and what each waiver did to them."""
    rulings = []
    for waiver in waivers:
        if waiver.branch and (valid := _named(saves, waiver.branch, waiver)):
            waiver.used = True
            if rivals := [save for save in saves if _competes(save, valid)]:
                rulings.append(BranchRuling(valid, rivals, waiver.grounds))
                saves = [save for save in saves if save not in rivals]
    return saves, rulings


def _named(saves: Sequence[Save], branch: str, waiver: Waiver) -> Save | None:
    wanted = PureWindowsPath(branch).parts  # which takes either kind of slash

    def fits(save: Save) -> bool:
        # A save that came in a mail is called reply.eml/game.tsvg, and either name will do.
        parts = PureWindowsPath(save.file).parts
        by_name = wanted in (parts[-len(wanted) :], parts[-len(wanted) - 1 : -1])
        return by_name or (len(branch) >= _SHORTEST_DIGEST and save.digest.startswith(branch.lower()))

    found = [save for save in saves if fits(save)]
    if any(_competes(save, found[-1]) for save in found):
        message = f"the branch '{branch}' could be {listed((save.file for save in found), 'or')}"
        raise waiver.node.error(message, "name it by the start of its SHA-256, which the report prints")
    return found[-1] if found else None


def _competes(one: Save, other: Save) -> bool:
    if one is other or not same_game(one, other):
        return False
    comparison = compare(one, other)
    return not (comparison.continues or comparison.backwards)
