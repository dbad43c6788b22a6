"""The logs in samples/vassal/. `python -m tests.vassal.samples` writes them again."""

from pathlib import Path

from tests.vassal.recorder import PASSWORDS, move, piece, pixels, roll, say, seats, undo, vlog


def position(panzer, army, guards):
    return [
        *seats(),
        piece(1, "39 Pz", *pixels(panzer)),
        piece(2, "4th Army", *pixels(army)),
        piece(3, "3 Guards", *pixels(guards)),
        piece(4, "Reserve", *pixels((9, 9)), masked_by=PASSWORDS["Blue"]),
    ]


def build():
    red = [
        say("Attacking at E11."),
        move(1, "39 Pz", (3, 10), (4, 11)),
        slip := move(2, "4th Army", (3, 12), (4, 13)),
        undo(slip),
        move(2, "4th Army", (3, 12), (4, 12)),
        roll(4),
    ]
    retreat = move(3, "3 Guards", (5, 11), (6, 11), "Blue")
    faulty = [roll(1, "Blue"), undo(roll(1, "Blue")), roll(6, "Blue"), say("*** 1d6 = 6 *** <Blue>", "Blue")]
    return {
        "1-red.vlog": vlog(position((3, 10), (3, 12), (5, 11)), red),
        "2-blue.vlog": vlog(position((3, 10), (3, 12), (5, 11)), [*red, retreat, roll(2, "Blue")]),
        "2-blue-faulty.vlog": vlog(position((4, 11), (4, 12), (5, 14)), faulty),
    }


if __name__ == "__main__":
    for name, data in build().items():
        Path("samples/vassal", name).write_bytes(data)
