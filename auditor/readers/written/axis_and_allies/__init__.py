"""The typed log of Axis & Allies. One grammar and one reader serve every edition; an `Edition` holds what differs."""

from auditor.readers.written.axis_and_allies import classic
from auditor.readers.written.axis_and_allies.context import Context
from auditor.readers.written.axis_and_allies.reader import Reader
from auditor.readers.written.notation import Notation

CLASSIC = Notation("axis-and-allies", classic.FIRST_LOG, lambda record: Reader(Context(classic.edition()), record))


def __getattr__(name: str) -> Notation:
    """`WORLD_WAR_1`, which only a log of 1914 should have to import."""
    if name != "WORLD_WAR_1":
        raise AttributeError(name)
    from auditor.readers.written.axis_and_allies.world_war_1 import NOTATION

    return NOTATION
