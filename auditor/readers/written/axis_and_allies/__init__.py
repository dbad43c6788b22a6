"""The typed log of Axis & Allies. One grammar and one reader serve every edition; an `Edition` holds what differs."""

from auditor.readers.written.axis_and_allies import classic
from auditor.readers.written.axis_and_allies.reader import Reader
from auditor.readers.written.notation import Notation

CLASSIC = Notation("axis-and-allies", classic.FIRST_LOG, lambda record: Reader(classic.edition(), record))
