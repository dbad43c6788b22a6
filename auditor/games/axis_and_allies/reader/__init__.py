"""The typed log of Axis & Allies. `lines.Reader` takes each line through three passes:

1. `parse` turns its text into `statements`, whatever the edition.
2. `resolve` looks up their names on the edition's board, and settles what a line with no keyword is.
3. `infer` makes events of them, and works out the phase, the battle, the round, the side and the route.

`classic` and `world_war_1` each hold an `Edition`: the data by which their logs differ.
"""

from auditor.games.axis_and_allies.reader import classic, infer
from auditor.games.axis_and_allies.reader.lines import Reader
from auditor.kit import Notation

CLASSIC = Notation(
    first_log=classic.FIRST_LOG,
    reader=lambda record: Reader(classic.edition(), infer.HANDLERS, record),
    turn_order=lambda record: record.setup.board.turn_order,
)
