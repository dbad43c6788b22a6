import json
import lzma
import random
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditor.core.events import as_json
from auditor.core.sources import Source
from auditor.formats.vassal import container, sequences
from auditor.formats.vassal.logfile import read_file
from tests.vassal.recorder import (
    ENCODINGS,
    ESC,
    PASSWORDS,
    archive,
    encode,
    move,
    piece,
    roll,
    say,
    seats,
    sequence,
    shift,
    stream,
    vlog,
)

START = [*seats(), piece(1, "2/9 SS", 50, 50)]
STEPS = [move(1, "Großdeutschland", (1, 1), (2, 2)), roll("3,4", button="2d6"), say("привет")]


def events(report, kind):
    return [event for event in report.record.events if event.kind == kind]


def refusal(report):
    (finding,) = report.findings
    assert (finding.verdict, finding.file) == ("error", "log1")
    return finding.message


@pytest.mark.parametrize("zipped", [True, False])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_gives_the_same_events(audit, encoding, zipped):
    report = audit(vlog(START, STEPS, encoding) if zipped else encode(stream(START, STEPS), encoding))
    _, moved, rolled, said = report.record.events
    assert (moved.units, moved.origin, moved.destination, moved.player) == ({"Großdeutschland": 1}, "A1", "B2", "Red")
    assert (rolled.faces, rolled.player, rolled.event, rolled.line) == ((3, 4), "Red", 2, None)
    assert (said.kind, said.text) == ("chat", "привет")
    assert report.findings == []
    assert any("rolled only once" in reason for _, reason in report.not_checked)


@pytest.mark.parametrize(
    ("name", "rolls"),
    {"3d6": 6, "full": 23, "4players": 35, "multiple-1": 15, "multiple-1a": 10, "multiple-2": 6, "empty": 0}.items(),
)
def test_real_logs_give_their_known_rolls(audit, shared, name, rolls):
    report = audit(shared / f"vassal/files/{name}.vlog")
    assert report.findings == []
    assert len(events(report, "roll")) == rolls
    assert all(event.player and event.faces for event in events(report, "roll"))


def test_the_guided_tour(audit, shared):
    report = audit(shared / "vassal/files/tour.log")
    assert report.findings == []
    assert report.record.events[0].steps == 114
    assert len(events(report, "move")) == 20
    assert any(reason.startswith("12 steps moved") for _, reason in report.not_checked)
    assert "Jagd Pz Tiger CA = 4" in {event.unit for event in events(report, "move")}
    assert "rkinney" not in json.dumps(as_json(report.record.events))


def test_a_real_save(audit, shared):
    path = shared / "vassal/files/arnhem-setup.vsav"
    assert [finding.rule for finding in audit(path, path).findings] == ["input/no-play"]
    log = read_file(Source.from_path(path))
    assert (log.steps, log.start.names["102"]) == ([], "A 2/9SS")


@given(st.lists(st.text("ab/\\';", max_size=5), min_size=1, max_size=5))
def test_splitting_undoes_joining(tokens):
    assert sequences.split(sequence("/", *tokens), "/") == tokens


COMMAND = st.text("ab'\t", max_size=3).map("CHAT{}".format)


@given(st.lists(st.lists(COMMAND, min_size=1, max_size=3), min_size=1, max_size=4), st.booleans(), st.integers(1, 9))
def test_commands_keep_their_steps_across_any_chunks(steps, nested, size):
    steps = [["", *step] for step in steps] if nested else steps
    data = sequence(ESC, *(sequence(ESC, *step) for step in steps)).encode()
    found = list(sequences.commands(data[at : at + size] for at in range(0, len(data), size)))
    assert found == [(int(at > 0), command) for step in steps for at, command in enumerate(step)]


@pytest.mark.parametrize(
    ("line", "faces", "total", "sides", "known"),
    [
        ("*** 2d6 = 3,4 *** <Red>", (3, 4), None, 6, True),
        ("*** 2d6 = 5 *** &lt;Red&gt;", None, 5, 6, True),
        ("*** 1d10 = 8 *** &lt;Red&gt;", (8,), None, 10, True),
        ("*** 1d10 = 0 *** &lt;Red&gt;", None, 0, 10, True),
        ("*** 1d6+1 = 3 *** &lt;Red&gt;", None, 3, 6, True),
        ("*** Weather = <b>2</b> *** &lt;Red&gt;", (2,), None, 6, False),
        ("*** Combat = 11 *** &lt;Red&gt;", None, 11, 6, False),
        ("*** Symbols = [4] *** &lt;Red&gt;", (4,), None, 6, False),
        ("*** (Rally DR) 4,1 ***   <Red>   [1 / 2   avg   5.00]<Hull>", (4, 1), None, 6, True),
    ],
)
def test_what_a_dice_report_tells(audit, line, faces, total, sides, known):
    (event,) = events(audit(vlog(START, [[f"CHAT{line}"]])), "roll")
    assert (event.faces, event.total, event.sides, event.sides_known) == (faces, total, sides, known)
    assert event.player == "Red"


def test_a_reworded_report_is_a_roll_and_a_secret_roll_is_not(audit):
    result = "MutableProperty\t2d6_result\t1,1\t5,2\tModule"
    steps = [["CHAT* &lt;Red&gt; throws 5,2", result], ["CHAT* Red rolls in secret", result], [*say("5,2"), result]]
    assert [(e.event, e.faces, e.player) for e in events(audit(vlog(START, steps)), "roll")] == [(1, (5, 2), "Red")]


@pytest.mark.parametrize(
    "line",
    [
        "&lt;Red&gt; - *** 1d6 = 6 *** &lt;Red&gt;",
        "<Red> - *** 1d6 = 6 *** <Red>",
        "<b> - *** 1d6 = 6 *** <b>",
        "&lt;Red&gt; - ok<br>*** 1d6 = 6 *** <Red>",
        "&lt;Red&gt; - ok\n*** (Rally DR) 1,1 *** <Red>",
    ],
)
def test_typed_chat_is_no_roll(audit, line):
    report = audit(vlog(START, [[f"CHAT{line}"], say("* 39 Pz moves A1 -> B2 *"), say("* UNDO: it")]))
    assert [event.kind for event in report.record.events] == ["log", "chat", "chat", "chat"]
    assert [(f.rule, f.verdict, f.event) for f in report.findings] == [("vassal/typed-roll", "notice", 1)]


def test_a_password_in_the_chat_is_struck_out(audit):
    steps = [say(f"oops {PASSWORDS['Red']}"), [f"CHAT* owner is {PASSWORDS['Blue']}"], [shift(1, (0, 0), (1, 1))]]
    report = audit(vlog([*START, "PNOTES\tx\tmy secret plan"], steps))
    assert [event.text for event in report.record.events[1:]] == ["oops [hidden]", "owner is [hidden]"]


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ({"[Content_Types].xml": "", "word/document.xml": ""}, "a Word document"),
        ({"classic/map/games/classic.xml": ""}, "a TripleA map"),
        ({"buildFile.xml": "", "moduledata": ""}, "a VASSAL module"),
        ({"savedGame": "!VOXZ00"}, "!VOXZ encoding"),
        ({"savedGame": "!VCSZ00"}, "!VCSZ encoding"),
        ({"savedGame": ""}, "no VASSAL game"),
        ({"savedGame": "!VCSK"}, "damaged"),
        ({"savedGame": "!VCSK00zz"}, "damaged"),
        ({"savedGame": lzma.compress(stream(START))[:-20]}, "damaged"),
        ({"savedGame": stream(START)[:-20]}, "cut short"),
        ({"savedGame": stream(START, [["M/1/r3d-s3cret"]])}, "a piece in step 1 is cut short"),
    ],
)
def test_other_archives_are_refused_by_name(audit, entries, words):
    assert words in refusal(audit(archive(entries)))


def test_a_method_that_cannot_be_bounded_is_refused(audit):
    assert "never uses" in refusal(audit(archive({"savedGame": stream(START)}, zipfile.ZIP_BZIP2)))


@pytest.mark.parametrize("encoding", ["hex", "xz"])
@pytest.mark.parametrize(
    ("module", "limit"),
    [(container, "MAX_UNPACKED_BYTES"), (sequences, "MAX_COMMAND_BYTES"), (sequences, "MAX_COMMANDS")],
)
def test_limits(audit, monkeypatch, encoding, module, limit):
    monkeypatch.setattr(module, limit, 1000)
    assert "limit" in refusal(audit(vlog(START, [say("a" * 200_000), *[say("b")] * 1000], encoding)))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_damaged_file_never_crashes(audit, encoding):
    whole, chance = vlog(START, STEPS, encoding), random.Random(1)
    assert "damaged" in refusal(audit(whole[:-30]))
    for _ in range(150):
        data = bytearray(whole)
        data[chance.randrange(4, len(data))] = chance.randrange(256)
        report = audit(bytes(data))
        assert report.exit_status() == 2 or len(report.record.events) == 4


def test_memory_stays_under_three_times_the_unpacked_size(audit):
    position = [piece(id, f"Unit {id}", id, id) + ";x" * 400 for id in range(1500)]
    data = vlog(position, [move(id, f"Unit {id}", (1, id), (2, id)) for id in range(1500)], "plain")
    peaks = []
    for _ in range(2):  # the first may pay for imports, or for Python's own table of strings to grow
        tracemalloc.start()
        report = audit(data)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert len(events(report, "move")) == 1500
    assert min(peaks) < 3 * len(stream(position))


@pytest.mark.parametrize("line", ["* 39 Pz created in C10 *", "* 39 Pz 在 C10 创建 *"])
def test_a_piece_is_created_in_english_or_chinese(audit, line):
    [event] = [event for event in audit(vlog(START, [[f"CHAT{line}"]])).record.events if event.kind == "created"]
    assert (event.unit, event.destination) == ("39 Pz", "C10")
