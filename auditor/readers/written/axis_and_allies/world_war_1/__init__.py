"""The typed log of Axis & Allies 1914: the words of Classic, less a movement phase, and a few statements more."""

from auditor.readers.written.axis_and_allies.reader import Reader
from auditor.readers.written.axis_and_allies.world_war_1 import statements, words
from auditor.readers.written.axis_and_allies.world_war_1.context import Front
from auditor.readers.written.notation import Notation

NOTATION = Notation(
    "axis-and-allies", words.FIRST_LOG, lambda record: Reader(Front(words.edition(), statements.OWN), record)
)
