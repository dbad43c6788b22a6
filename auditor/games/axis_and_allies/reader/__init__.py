"""The typed log of Axis & Allies. One grammar and one reader serve every edition; an `Edition` holds what differs."""

from auditor.games.axis_and_allies.reader import classic
from auditor.games.axis_and_allies.reader.context import Context
from auditor.games.axis_and_allies.reader.lines import Reader
from auditor.kit import Notation

CLASSIC = Notation(
    first_log=classic.FIRST_LOG,
    reader=lambda record: Reader(Context(classic.edition()), record),
    turn_order=lambda record: record.setup.board.turn_order,
)
