"""The page's Python, run natively."""

import json

import pytest

from auditor.choosing import terms_of
from auditor.core.packs import builtin_names
from auditor.core.sources import Source
from web.bridge import call


def ask(name, /, **arguments):
    return json.loads(call(name, arguments))["result"]


def fields_of(base, packs=()):
    for section in ask("packForm", base=base, packs=packs):
        yield from section["fields"]
        for rule in section["rules"]:
            yield from (rule["enabled"], rule["verdict"], *rule["fields"])


@pytest.mark.parametrize("base", builtin_names())
def test_every_value_in_a_form_means_the_same_when_written_out(base):
    shown = {field["key"]: field["value"] for field in fields_of(base) if field["value"] != ""}
    written = ask("packFile", name="Same", base=base, changes=shown)
    assert written["problems"] == {}
    terms = terms_of([Source("same.toml", written["file"]["text"].encode())])
    assert shown
    assert terms.changes == {}
    assert terms.fingerprint == written["file"]["fingerprint"]


def test_rule_that_a_groups_pack_drops_can_be_ticked_again():
    text = b'extends = ["war-in-russia"]\n[rules."wir/river-crossing"]\nenabled = false\n'
    packs, key = [{"name": "club.toml", "data": text}], "wir/river-crossing.enabled"
    assert [field["value"] for field in fields_of("club.toml", packs) if field["key"] == key] == [False]
    written = ask("packFile", name="Again", base="club.toml", changes={key: True}, packs=packs)
    assert written["file"]["fingerprint"] == terms_of(["war-in-russia"]).fingerprint


def test_bad_value_is_a_problem_of_its_own_field():
    changes = {"wir/attacks-per-target.limit": "-1", "wir/missions-per-hq.limit": "2"}
    written = ask("packFile", name="Bad", base="war-in-russia", changes=changes)
    assert list(written["problems"]) == ["wir/attacks-per-target.limit"]
    assert "file" not in written


@pytest.mark.parametrize(
    "oldest_first",
    [
        {"z": "game War in Russia\nturn 1, Axis", "m": "game War in Russia\nturn 2, Axis"},
        {"t1": "game War in Russia\nturn 1, Axis", "t2": "turn 2, Axis", "t10": "game War in Russia\nturn 3, Axis"},
    ],
)
def test_typed_logs_are_ordered_by_their_turns(oldest_first):
    names = list(reversed(oldest_first))
    files = [{"name": name, "data": oldest_first[name].encode()} for name in names]
    facts = [ask("examine", file=file) for file in files]
    assert ask("order", files=files, facts=facts) == list(oldest_first)


def test_next_of_an_unreadable_log_is_refused_in_words():
    answer = json.loads(call("nextLog", {"files": [{"name": "turn-01.turn", "data": b""}]}))
    assert answer == {"refusal": "turn-01.turn: the file is empty"}
