"""No command, in any format, shows a password, a private note or a hidden piece."""

import pytest

from tests.vassal.recorder import PASSWORDS, move, piece, roll, say, seats, shift, undo, vlog

RED, BLUE = PASSWORDS.values()
SECRETS = ("s3cret", "Ambush", "Ghost", "Joker", "7771", "7772", "7773", "my plan")


def position(panzer, row):
    return [
        *seats(),
        f"PNOTES\t{RED}\tmy plan",
        piece(1, "39Pz", *panzer),
        piece(2, f"Depot of {BLUE}", 5, row, board=f"Map {RED}"),
        piece(3, "Ambush", 7771, row, masked_by=BLUE),
        piece(4, "Ghost", 7772, row, hidden_by=RED),
        piece(5, "Joker", 7773, row, board="Blue hand"),
    ]


def files(*opening):
    reported = move(1, f"39Pz {RED}", (1, 1), (2, 2))
    steps = [
        *map(say, opening),
        say(f"oops {RED}", who=BLUE),
        say(f"*** 1d6 = 6 *** {BLUE}"),
        say(f"Q16: 39Pz v {RED}, 8-5 = 3-1"),
        say(f"Q17: 39Pz v 3A, 8-5 = 3-1 ?? {RED}"),
        [shift(3, (7771, 1), (7771, 2), who="Blue"), "CHAT* ? moves A1 &rarr; A2 *"],
        reported,
        roll(2, who=RED, button=f"{BLUE} 1d6"),
        undo(roll(2, who=RED, button=f"{BLUE} 1d6")),
        undo(reported),
        roll(5),
    ]
    return {"1.vlog": vlog(position((50, 50), 1), steps), "2.vlog": vlog(position((9, 9), 30), [roll(4, who="Blue")])}


@pytest.mark.parametrize("opening", [(), ("game The Russian Campaign II", "May/June 1941, clear, German impulse 1")])
@pytest.mark.parametrize(
    "command",
    [
        *(f"check --format {name}" for name in ("text", "json", "sarif", "markdown", "bbcode", "html")),
        *("events", "state", "next", "seal", "dice", "dice --format json"),
    ],
)
def test_no_output_shows_a_secret(run, command, opening):
    shown = run(*command.split(), "1.vlog", "2.vlog", files=files(*opening)).output
    assert [secret for secret in SECRETS if secret in shown] == []
    if command.startswith("check"):
        assert all(words in shown for words in ("position-changed", "undo-after-roll", "3 hidden pieces"))
