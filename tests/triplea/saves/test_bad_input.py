"""Whatever the bytes, the answer is a report or a clear refusal."""

import gzip
import random
import struct
from array import array

import pytest

from auditor import Source
from auditor.formats.triplea.save import limits
from auditor.formats.triplea.save.classes import JavaObject
from auditor.formats.triplea.save.file import read_save
from auditor.formats.triplea.save.limits import SaveError
from auditor.formats.triplea.save.stream import MAGIC, Stream
from tests.triplea.saves.engine import DATA
from tests.triplea.saves.java import Obj, array_list, packed, stream, utf

OBJECT_ARRAY = b"\x75\x72" + utf("[Ljava.lang.Object;") + bytes(8) + b"\x02\x00\x00\x78\x70"
ANOTHER_ARRAY = b"\x75\x71\x00\x7e\x00\x00"


@pytest.fixture(scope="module")
def sent(root):
    return root / "samples/triplea/saves/1-sent.tsvg"


@pytest.fixture(scope="module")
def reply(root):
    return (root / "samples/triplea/saves/2-reply.tsvg").read_bytes()


def refusal(audit, content):
    report = audit(content)
    [finding] = report.findings
    assert (finding.rule, report.exit_status()) == ("input/unreadable-file", 2)
    return finding.message


def nested_arrays(depth):
    one = struct.pack(">i", 1)
    return MAGIC + OBJECT_ARRAY + one + (ANOTHER_ARRAY + one) * (depth - 1) + b"\x70"


def test_a_truncated_save_is_refused(reply, audit):
    assert refusal(audit, reply[:-3]) == refusal(audit, reply[:500]) == "this save is cut short"
    assert "end too early" in refusal(audit, packed(gzip.decompress(reply)[:-30]))


def test_a_corrupt_save_is_refused(reply, audit):
    assert "cannot be unpacked" in refusal(audit, reply[:900] + bytes(40) + reply[940:])


@pytest.mark.parametrize("content", [b"a letter", stream("a Java string"), stream(Obj("a.Thing"))])
def test_other_gzip_files_are_refused(content, audit):
    assert refusal(audit, packed(content)) == "this save does not hold a TripleA game"


def test_a_save_that_was_unpacked_on_the_way_reads_the_same(reply, audit):
    plain, twice = gzip.decompress(reply), packed(reply)
    assert audit(plain).replay.position() == audit(twice).replay.position() == audit(reply).replay.position()


def test_sizes_are_limited(audit):
    assert "48 MB unpacked" in refusal(audit, packed(MAGIC + bytes(limits.STREAM_BYTES)))
    assert "16 MB" in refusal(audit, b"\x1f\x8b" + bytes(limits.FILE_BYTES))
    assert "entries in one list" in refusal(audit, packed(MAGIC + OBJECT_ARRAY + b"\x7f\xff\xff\xff"))
    assert "end too early" in refusal(audit, packed(stream(array("i", [1]))[:-8] + b"\x7f\xff\xff\xff"))


def test_depth_is_limited_by_us_and_not_by_python(audit):
    value = Stream(nested_arrays(limits.DEPTH)).read()
    for _ in range(limits.DEPTH):
        [value] = value
    assert value is None
    assert "levels of nesting" in refusal(audit, packed(nested_arrays(limits.DEPTH + 1)))


def test_deep_objects_are_limited_too(audit):
    link = stream(Obj("a.Link", next=None))[:-1]
    assert "levels of nesting" in refusal(audit, packed(link + b"\x73\x71\x00\x7e\x00\x00" * limits.DEPTH * 2))


@pytest.mark.parametrize(
    "limit", ["OBJECTS", "VALUES", "MEMBERS", "CLASSES", "FIELDS", "HISTORY_LINES", "HISTORY_TEXT", "NAMES", "VISITS"]
)
def test_each_count_is_limited(limit, reply, monkeypatch):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(SaveError, match="beyond the limit of 10 "):
        read_save("reply", reply)


def test_a_change_that_contains_itself_is_refused(game, audit, monkeypatch):
    monkeypatch.setattr(limits, "VISITS", 50_000)
    loop = Obj(DATA + "CompositeChange")
    loop.fields["changes"] = array_list([loop, loop])
    game.change(lambda _: loop)
    assert "references to follow" in refusal(audit, game.save())


def test_javas_own_spelling_of_text_is_read():
    encoded = b"\xc0\x80 \xc3\xa9 \xed\xa0\xbd\xed\xb8\x80 \xed\xa0\xbd"
    reader = Stream(MAGIC + b"\x7c" + struct.pack(">q", len(encoded)) + encoded)
    assert reader.read() == "\0 \xe9 \U0001f600 \ufffd"


@pytest.mark.parametrize("seed", range(4))
def test_mutated_bytes_never_crash_an_audit(seed, sent, reply, audit):
    data, dice, read = gzip.decompress(reply), random.Random(seed), set()
    for _ in range(25):
        mutant = bytearray(data)
        for _ in range(dice.choice([1, 1, 3])):
            at = dice.randrange(4, len(mutant))
            mutant[at : at + dice.choice([0, 1, 1, 1, 1, 9])] = [dice.choice([0, 0xFF, *dice.randbytes(2), 0x70, 0x78])]
        read.add(audit(sent, bytes(mutant)).record is not None)
    assert read == {True, False}


def graph_mutator(dice):
    """Stands in for Stream.read. It keeps the stream well formed, and puts the wrong things in its fields."""
    read = Stream.read

    def mutated(self):
        value = read(self)
        if isinstance(value, JavaObject) and value.java_class.name == "GameData":
            by_class = {}
            for held in self._handles:
                if isinstance(held, JavaObject) and held.values:
                    by_class.setdefault(held.java_class.name, []).append(held)
            for _ in range(dice.choice([1, 2, 4])):
                values = dice.choice(dice.choice(list(by_class.values()))).values
                at = dice.randrange(len(values))
                if isinstance(values[at], list) and len(values[at]) > 1:  # a collection's members
                    values, at = values[at], dice.randrange(1, len(values[at]))
                alike = [held for held in self._handles if type(held) is type(values[at])]
                wrong = (
                    [-1, 0, 2**31 - 1] if isinstance(values[at], int) else [None, "", *dice.choices(alike or [""], k=4)]
                )
                values[at] = dice.choice(wrong)
        return value

    return mutated


@pytest.mark.parametrize("seed", range(4))
def test_mutated_objects_never_crash_an_audit(seed, sent, reply, audit, monkeypatch):
    monkeypatch.setattr(Stream, "read", graph_mutator(random.Random(seed)))
    reports = [audit(sent, Source("reply", reply), everything=True) for _ in range(25)]
    assert {report.record is not None for report in reports} == {True, False}
