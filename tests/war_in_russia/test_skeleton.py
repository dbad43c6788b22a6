"""`auditor next --side`."""

import pytest

from auditor.kit import Unsupported

LOG = """
    game War in Russia
    grid odd rows east
    XXIV Pz: German armoured corps; at 20,30; has 2 panzer
    VII Corps: German corps; at 20,32
    IX Corps: German corps
    2nd Pz Group: German hq; at 10,30
    13th Army: Soviet army; at 30,30
    turn 5, Axis, 20 July 1941, rain
    XXIV Pz: plot 6 through clear
    combat
    save
"""


def statements(skeleton):
    return [code for line in skeleton.splitlines()[1:] if (code := line.partition("#")[0].strip())]


def test_a_sides_skeleton_lists_its_own_units_with_their_hexes(audit):
    skeleton = audit(LOG).replay.next_turn_of("axis")
    assert statements(skeleton) == [
        "turn 6, Axis, 27 July 1941",
        "2nd Pz Group: at 10,30",
        "XXIV Pz: expected at 21,30",
        "VII Corps: at 20,32",
        "combat",
        "save",
    ]
    assert "# IX Corps:" in skeleton


def test_the_second_side_is_given_the_turns_date_and_weather(audit):
    skeleton = audit(LOG).replay.next_turn_of("Russians")
    assert statements(skeleton)[:2] == ["turn 5, Soviet, 20 July 1941, rain", "13th Army: at 30,30"]


@pytest.mark.parametrize("side", ["Axis", "Soviet"])
@pytest.mark.parametrize("count", [1, 2, 5, 6])
def test_a_sides_skeleton_moves_nobody_and_makes_no_claim(audit, root, side, count):
    files = sorted((root / "samples/war-in-russia/campaign").glob("*.turn"))[:count]
    before = audit(*files).replay
    after = audit(*files, before.next_turn_of(side)).replay
    assert after.claims == []
    assert after.position()["units"] == before.position()["units"]


def test_a_side_that_the_game_lacks_is_refused(audit):
    with pytest.raises(Unsupported, match="no side called 'Allies'"):
        audit(LOG).replay.next_turn_of("Allies")


def test_the_command_takes_a_side(run):
    assert "turn 5, Soviet" in run("next", "--side", "Soviet", "a.turn", files={"a.turn": LOG.encode()}).stdout
