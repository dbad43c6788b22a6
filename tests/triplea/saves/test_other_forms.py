"""Real saves as another engine might write them: a field gone, a class renamed, a set in another order."""

import gzip
import random
from contextlib import contextmanager

import pytest

from auditor import Source
from auditor.formats.triplea.save import file
from auditor.formats.triplea.save.classes import EXTRA, JavaClass, JavaObject
from auditor.formats.triplea.save.stream import MAGIC, Stream

PAIRS = [
    ("people/game4/01-R1.tsvg", "people/game4/02-G1.tsvg"),
    ("modern/tampered/2.5/1-sent.tsvg", "modern/tampered/2.5/2-honest.tsvg"),
    ("modern/tampered/2026-08/1-sent.tsvg", "modern/tampered/2026-08/2-honest.tsvg"),
]
# With no names, phases or lines of history there is no game to check.
ESSENTIAL = {
    "gameName", "name", "map", "territories", "playerList", "players", "unitTypeList", "unitTypes", "sequence", "steps",
    "currentIndex", "round", "player", "gameHistory", "writers", "Writers", "eventName", "text", "roundNo", "stepName",
    "gamePlayer", "playerID", "playerId",
}  # fmt: skip


class Graph:
    """A save that is parsed once, and then stands in for its stream in as many audits as wanted."""

    def __init__(self, path):
        stream = Stream(gzip.decompress(path.read_bytes()))
        self.source, self.values = Source(path.name, MAGIC + path.name.encode()), []
        while not stream.at_end():
            self.values.append(stream.read())
        self.objects = [held for held in stream._handles if isinstance(held, JavaObject)]
        classes = (held for held in stream._handles if isinstance(held, JavaClass))
        self.classes = [kind for kind in classes if not kind.full_name.startswith(("java.", "com.google.", "["))]

    def opened(self):
        self._left = self.values[::-1]
        return self

    def read(self):
        return self._left.pop()

    def at_end(self):
        return not self._left

    def release(self):
        pass


@pytest.fixture
def graphs(corpus, monkeypatch):
    def parse(*names):
        found = [Graph(corpus / name) for name in names]
        by_content = {graph.source.data: graph for graph in found}
        monkeypatch.setattr(file, "Stream", lambda content: by_content[content].opened())
        return found

    return parse


class Watched(dict):
    """A class's fields, which remember those that the reader asked for."""

    def __init__(self, slots):
        super().__init__(slots)
        self.used = set()

    def __getitem__(self, name):
        self.used.add(name)
        return super().__getitem__(name)

    def get(self, name):
        return self[name] if name in self else None  # noqa: SIM401


@contextmanager
def without(fields):
    kept = [(kind, kind.slots) for kind, _ in fields]
    for kind, names in fields:
        kind.slots = {name: slot for name, slot in kind.slots.items() if name not in names}
    yield
    for kind, slots in kept:
        kind.slots = slots


def verdicts(report):
    return {(found.rule, found.verdict, found.event) for found in report.findings}


def assert_costs_only_checks(report, whole, lost):
    assert {verdict for _, verdict, _ in verdicts(report) - verdicts(whole)} <= {"unverified"}, lost


@pytest.mark.parametrize("pair", PAIRS)
def test_an_absent_field_costs_only_the_checks_that_need_it(pair, graphs, audit):
    sent, reply = graphs(*pair)
    for kind in reply.classes:
        kind.slots = Watched(kind.slots)
    whole = audit(sent.source, reply.source)
    used = [(kind, name) for kind in reply.classes for name in sorted(kind.slots.used - ESSENTIAL - {EXTRA})]
    attachments = [kind for kind in reply.classes if kind.name.endswith("Attachment")]  # read whole, not by name
    unused = [
        (kind, kind.slots.keys() - kind.slots.used - {EXTRA}) for kind in reply.classes if kind not in attachments
    ]
    options = [(kind, name) for kind in attachments for name in kind.slots]
    assert len(used) > 50
    with without(unused):
        assert audit(sent.source, reply.source).findings == whole.findings
    for kind, name in [*used, *random.Random(1).sample(options, 15)]:
        with without([(kind, {name})]):
            assert_costs_only_checks(audit(sent.source, reply.source), whole, f"{kind.name}.{name}")


def test_an_absent_field_hides_no_cheat_in_another_part(graphs, audit):
    sent, reply = graphs("modern/tampered/2.7/1-sent.tsvg", "modern/tampered/2.7/2-units.tsvg")
    with without([(kind, {"resources"}) for kind in reply.classes if kind.name == "GamePlayer"]):
        gap, cheat = audit(sent.source, reply.source).findings
    assert (gap.rule, gap.verdict, "the players' money" in gap.message) == ("input/unknown-form", "unverified", True)
    assert (cheat.verdict, "+3 infantry" in cheat.message) == ("violation", True)


@pytest.mark.parametrize("field", ["renderingData", "connections", "properties", "water"])
def test_a_part_under_all_play_leaves_one_unverified_finding_for_each_rule(field, graphs, audit):
    [save] = graphs("people/game4/05-A1.tsvg")
    with without([(kind, {field}) for kind in save.classes]):
        report = audit(save.source)
    of_play = [found for found in report.findings if found.rule.startswith("aa/") and found.verdict != "notice"]
    assert {found.verdict for found in of_play} <= {"unverified"}
    doubted = [found.rule for found in of_play if "in a known form" in found.message]
    assert len(doubted) == len(set(doubted))
    assert "input/unknown-form" in {found.rule for found in report.findings}


def test_a_save_with_no_history_is_not_called_damaged(graphs, audit):
    [save] = graphs("people/game4/01-R1.tsvg")
    with without([(kind, {"gameHistory"}) for kind in save.classes]):
        [finding] = audit(save.source).findings
    assert finding.verdict == "error"
    assert "has no gameHistory" in finding.message
    assert "damaged" not in finding.message


def shuffle(collection, dice):
    """Puts a hash set or a hash map in another order, as loading a save may."""
    kind = collection.java_class
    if kind.name in ("HashSet", "HashMap"):
        written, width = collection.values[kind.slots[EXTRA]], 1 + (kind.name == "HashMap")
        entries = [written[at : at + width] for at in range(1, len(written), width)]
        dice.shuffle(entries)
        written[1:] = [value for entry in entries for value in entry]


@pytest.mark.parametrize(
    "pair",
    [
        *PAIRS,
        ("modern/tampered/2.7/1-sent.tsvg", "modern/tampered/2.7/2-unlabelled.tsvg"),
        ("modern/2.7_global_pbem/t01-r1-Germans.tsvg", "modern/2.7_global_pbem/t03-r1-Japanese.tsvg"),
    ],
)
def test_the_order_of_a_set_or_a_map_changes_nothing(pair, graphs, audit):
    saves, dice = graphs(*pair), random.Random(1)

    def outcome():
        report = audit(*(save.source for save in saves), everything=True)
        return [(found.rule, found.verdict, found.message) for found in report.findings], report.replay.position()

    before = outcome()
    for _ in range(2):
        for held in (held for save in saves for held in save.objects):
            shuffle(held, dice)
        assert outcome() == before


@pytest.mark.parametrize("option", ["alliedOwnershipTerritories", "objectiveValue"])
def test_objectives_are_not_judged_without_an_option_that_they_rest_on(option, graphs, audit):
    sent, reply = graphs("people/game8/02-R1.tsvg", "people/game8/03-G1.tsvg")
    kind = next(kind for kind in reply.classes if kind.name == "RulesAttachment")
    with without([(kind, {option})]):
        report = audit(sent.source, reply.source)
    assert [found.message for found in report.findings if found.rule == "aa/objectives"] == []
    assert [option.lower() in gap.reason for gap in report.not_checked if gap.rule == "aa/objectives"] == [True]
