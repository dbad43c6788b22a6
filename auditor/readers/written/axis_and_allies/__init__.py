"""The typed log of Axis & Allies. One grammar and one reader serve every edition; an `Edition` holds what differs."""

from auditor.readers.written.axis_and_allies import classic
from auditor.readers.written.axis_and_allies.context import Context
from auditor.readers.written.axis_and_allies.reader import Reader
from auditor.readers.written.notation import Notation

CLASSIC = Notation(
    game="axis-and-allies",
    first_log=classic.FIRST_LOG,
    reader=lambda record: Reader(Context(classic.edition()), record),
    turn_order=lambda record: record.setup.board.turn_order,
    is_order=lambda event: event.player is not None,
)


def __getattr__(name: str) -> Notation:
    """`WORLD_WAR_1`, which only a log of 1914 should have to import."""
    if name != "WORLD_WAR_1":
        raise AttributeError(name)
    from auditor.readers.written.axis_and_allies.world_war_1 import NOTATION

    return NOTATION
