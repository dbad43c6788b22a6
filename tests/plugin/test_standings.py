"""The engine picks each verdict. The example game has no code for unread lines, so these are the defaults."""

import json

import pytest


@pytest.mark.parametrize(
    ("lines", "verdicts", "unchecked"),
    [
        pytest.param("Guard marches to 3", [], False, id="a pass on a sure fact"),
        pytest.param("Guard marches to 4", ["violation"], False, id="a breach on a sure fact"),
        pytest.param("Guard at 1;Guard marches to 3", [], False, id="an honest restatement"),
        pytest.param("Guard at 2;Guard marches to 3", [], False, id="a contested fact that decides nothing"),
        pytest.param("Guard at 5;Guard marches to 6", ["ruling"], False, id="a pass on a contested fact"),
        pytest.param("Guard at 5;Guard at 5;Guard marches to 6", ["ruling"], False, id="saying it twice"),
        pytest.param("Guard at 5;Guard marches to 9", ["violation"], False, id="a breach with either value"),
        pytest.param("Scout marches to 9", [], True, id="a pass on an absent fact"),
        pytest.param("Guard marches to 4;?", ["unverified", "error"], True, id="an unread line later in the turn"),
        pytest.param("?;turn 2, Red;Guard marches to 5", ["error", "unverified"], True, id="one in an earlier turn"),
        pytest.param("?;turn 2, Red;Guard marches to 2", ["error", "unverified"], True, id="a pass in doubt"),
        pytest.param("?;turn 2, Red;Guard at 3;Guard marches to 6", ["error", "violation"], False, id="confirmed"),
        pytest.param("Guard marches to 4;turn 2, Red;?", ["violation", "error"], False, id="one in a later turn"),
        pytest.param(
            "Guard marches to 2;trun 2, Red;Guard at 2;Guard marches to 3",
            ["error", "unverified"],
            False,
            id="an unread heading",
        ),
    ],
)
def test_the_verdict_follows_from_the_standing(lines, verdicts, unchecked, command):
    log = "game Skirmish\nGuard at 1\nturn 1, Red\n" + lines.replace(";", "\n").replace("?", "Guard 4 ? 3")
    report = json.loads(command("check", "log", "--format=json", files={"log": log}).stdout)
    assert [finding["verdict"] for finding in report["findings"]] == verdicts
    assert ("skirmish/range" in {entry["rule"] for entry in report["summary"]["not_checked"]}) == unchecked


@pytest.mark.parametrize(
    ("first", "second", "verdict"), [("", "Guard 4 ? 3", "violation"), ("Guard 4 ? 3", "", "unverified")]
)
def test_a_rule_that_looks_back_at_the_end_rests_on_the_turn_of_its_breach(first, second, verdict, site, command):
    with (site / "skirmish/house_rules.py").open("a") as rules:
        rules.write("from auditor.kit import Record\n@ONE_MARCH.on(Record)\ndef look_back(record, road, check):\n")
        rules.write("    yield Breach(record.events[1], 'late')\n")
    log = f"game Skirmish\nGuard at 1\nturn 1, Red\n{first}\nturn 2, Red\n{second}"
    findings = json.loads(command("check", "log", "--format=json", files={"log": log}).stdout)["findings"]
    assert [each["verdict"] for each in findings if each["rule"] == "skirmish/one-march"] == [verdict]


def test_a_missing_turn_is_named_and_accuses_nobody(command):
    log = "game Skirmish\nGuard at 1\nturn 1, Red\nGuard marches to 2\nturn 5, Red\nGuard marches to 9"
    findings = json.loads(command("check", "log", "--format=json", files={"log": log}).stdout)["findings"]
    assert [(each["rule"], each["verdict"]) for each in findings] == [
        ("input/missing-turn", "unverified"),
        ("skirmish/range", "unverified"),
    ]
