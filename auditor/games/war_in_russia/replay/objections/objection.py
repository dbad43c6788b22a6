"""What is wrong with taking a line at its word."""

from typing import NamedTuple

from auditor.kit import Event, Standing


class Objection(NamedTuple):
    """The audit applies the line all the same, and a trial shows what that decides."""

    rule: str
    change: str  # completes "this line ..."
    always: bool = False  # whether it needs a ruling even if it decides nothing
    help: str = ""
    is_early: bool = False  # it will be true once the combat phase is over, so a trial only puts it off
    is_overruled: bool = False  # it goes against the user's own pack, and is not applied
    standing: Standing = Standing.CONTESTED  # or IN_DOUBT, if one more fact from its writer would settle it


class Overruled(NamedTuple):
    """The moment that stands in place of such a line."""

    line: Event
    change: str
