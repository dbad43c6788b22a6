import re

import pytest

WIR = "game War in Russia\nturn 5, Axis, clear"
TRC = "game The Russian Campaign II\nJul/Aug 1941, clear, German impulse 1"
CLASSIC = "game Axis & Allies Classic\nround 1, Russia"


def errors(report):
    return [finding for finding in report.findings if finding.verdict == "error"]


@pytest.mark.parametrize(
    ("heading", "typed", "offered"),
    [
        (WIR, "XXIV Pz: plto 666", "XXIV Pz: plot 666"),
        (WIR, "XXIV Pz: specail suply", "XXIV Pz: special supply"),
        (WIR, "LF1: interdcit 13th Army x3; bomv Minsk", "LF1: interdict 13th Army x3; bomb Minsk"),
        (WIR, "A: plot 66 through enemy rivver, clear", "A: plot 66 through enemy river, clear"),
        (WIR, "> XXIV Pz: plto 666  # my secret", "XXIV Pz: plot 666"),
        (TRC, "39Pz: mvoe P14-P15", "39Pz: move P14-P15"),
        (TRC, "Q16: 39Pz v 3A, 2-1, dei 4, DR", "Q16: 39Pz v 3A, 2-1, die 4, DR"),
        (CLASSIC, "plcae 3 inf in Russia", "place 3 inf in Russia"),
        (CLASSIC, "3 inf Karelai > Ukraine", "3 inf Karelia > Ukraine"),
        (CLASSIC, "3 inf Kar > Ukr with great hope", "3 inf Kar > Ukr # with great hope"),
    ],
)
def test_the_help_offers_a_line_that_is_read(heading, typed, offered, audit):
    (error,) = errors(audit(f"{heading}\n{typed}"))
    assert re.findall("`(.*?)`", error.help)[-1] == offered
    assert not errors(audit(f"{heading}\n{offered}"))


@pytest.mark.parametrize("ending", ["not really", "or zzz 555"])
def test_words_that_may_change_an_order_are_not_offered_as_a_comment(ending, audit):
    (error,) = errors(audit(f"{WIR}\nXXIV Pz: plot 666 {ending}"))
    assert "666 #" not in error.help


@pytest.mark.parametrize("typed", ["XII Corps: bridge to", "XII Corps: plot plot", "XII Corps: transfer to to"])
def test_the_word_that_was_typed_is_never_suggested(typed, audit):
    (error,) = errors(audit(f"{WIR}\n{typed}"))
    assert not set(re.findall("'(.*?)'", error.help)) & set(typed.split())
