"""The opponent does not pick the rules."""

import pytest

from tests.defaults.inputs import CLASSIC, OVERSPEND, RUSSIA, SAVES, TOO_MANY, said, turn
from tests.vassal.recorder import roll, undo, vlog
from tests.vassal.test_rules import position

WIR = "extends = ['war-in-russia']\n"
RULE = "wir/missions-per-hq"
MISSIONS = {"t.turn": turn(1, orders="A: interdict B x2; interdict C x2")}
AIRLIFT = "round 1, Germany\nnoncombat move\n1 bmb carrying 1 inf Ger > EEu > Ukr\n"


def silencers(rule):
    return [
        f"[rules.'{rule}']\nenabled = false",
        f"[rules.'{rule}']\nverdict = 'notice'",
        f"[[waivers]]\nrule = '{rule}'\nreason = 'agreed'",
    ]


@pytest.mark.parametrize("pack", [*silencers("triplea/unexplained-change"), "nonsense"])
def test_a_found_pack_hides_no_tampering(check, pack):
    files = {
        "1.tsvg": SAVES["1-sent"],
        "2.tsvg": SAVES["2-tampered"],
        "auditor.toml": f"extends=['axis-and-allies']\n{pack}",
    }
    for given in (["1.tsvg", "2.tsvg"], ["."]):
        report = check(*given, files=files)
        assert said(report, "violation") == [("triplea/unexplained-change", "violation")]
        assert "switched off" not in str(report["summary"]["not_checked"])


@pytest.mark.parametrize(
    ("files", "pack", "broken"),
    [
        ({"1.tsvg": SAVES["1-sent"], "2.tsvg": SAVES["2-tampered"]}, "extends=['1914']", "triplea/unexplained-change"),
        ({"1.turn": RUSSIA, "2.turn": OVERSPEND}, "extends=['classic-artillery', 'classic-andersson']", "aa/money"),
        (MISSIONS, f"{WIR}[settings]\nmap = '???'", RULE),
    ],
)
def test_a_found_pack_that_cannot_be_played_hides_nothing(check, files, pack, broken):
    report = check(*files, files=files | {"auditor.toml": pack})
    assert said(report, "error", "violation") == [("input/bad-pack", "error"), (broken, "violation")]
    assert report["findings"][0]["file"] == "auditor.toml"


def test_a_wrong_setting_is_not_blamed_on_a_found_pack(check):
    report = check("t.turn", "--set", f"{RULE}.limit=many", files=MISSIONS | {"auditor.toml": WIR})
    assert [(each["rule"], each["file"]) for each in report["findings"]] == [("input/bad-pack", None)]


def test_a_found_pack_chooses_no_branch(check):
    files = {
        "a.tsvg": SAVES["2-reply"],
        "b.tsvg": SAVES["2-replayed"],
        "auditor.toml": "[[waivers]]\nbranch='b.tsvg'\nreason='x'",
    }
    assert ("triplea/history-rewritten", "violation") in said(check("a.tsvg", "b.tsvg", files=files))
    assert said(check("a.tsvg", "b.tsvg", "--trust-packs"), "violation") == []


@pytest.mark.parametrize(
    "pack", [*silencers("vassal/undo-after-roll"), "[rules.'vassal/undo-after-roll']\nverdict='violation'"]
)
def test_a_found_pack_changes_no_finding_on_a_vassal_log(check, pack):
    files = {"a.vlog": vlog(position(), [roll(1), undo(roll(1))]), "auditor.toml": pack}
    assert said(check("a.vlog", files=files)) == [("vassal/undo-after-roll", "ruling")]


@pytest.mark.parametrize(
    "pack", [*(WIR + each for each in silencers(RULE)), f"{WIR}[rules.'{RULE}']\nlimit = 4", "game = 'war-in-russia'"]
)
def test_what_a_found_pack_clears_needs_a_ruling(check, pack):
    report = check("t.turn", files=MISSIONS | {"auditor.toml": pack})
    [finding] = [each for each in report["findings"] if each["rule"] == RULE]
    assert (finding["verdict"], finding["line"], "clears this violation" in finding["message"]) == ("ruling", 3, True)
    assert said(check("t.turn", "--rules", "auditor.toml")) == said(check(".", "--trust-packs")) == []


def test_a_found_pack_may_be_stricter_and_take_a_setting(check):
    files = {"t.turn": turn(1, orders="A: interdict B x3"), "auditor.toml": f"{WIR}[rules.'{RULE}']\nlimit = 2"}
    assert said(check("t.turn", files=files)) == [(RULE, "violation")]
    files = {"r.turn": RUSSIA, "auditor.toml": "extends = ['classic-andersson']"}
    assert said(check("r.turn", "--set", "classic-andersson.kamikaze=false", files=files), "error") == []


def test_a_found_pack_that_clears_nothing_draws_no_ruling(check):
    assert said(check("t.turn", files={"t.turn": turn(1, orders=TOO_MANY), "auditor.toml": WIR}), "ruling") == []


@pytest.mark.parametrize("in_one_file", [False, True])
def test_a_later_rules_line_changes_nothing(audit, in_one_file):
    logs = [RUSSIA, f"rules classic-andersson\n{AIRLIFT}"]
    report = audit(*(["".join(logs)] if in_one_file else logs))
    assert ("input/rules-changed", "ruling") in said(report)
    assert ("classic-andersson" in report.packs, report.exit_status()) == (False, 1)
    assert said(audit(*logs, rules=["classic-andersson"]), "ruling", "violation") == []


@pytest.mark.parametrize(
    "logs",
    [
        [f"rules classic-andersson\n{RUSSIA}", AIRLIFT],
        [f"rules classic-andersson\n{RUSSIA}", f"rules classic-andersson\n{AIRLIFT}"],
        [CLASSIC, f"rules classic-andersson\n{RUSSIA}", AIRLIFT],
        [f"{RUSSIA}rules classic-andersson\n", AIRLIFT],
    ],
)
def test_packs_that_are_named_as_the_game_begins_hold(audit, logs):
    assert said(audit(*logs), "ruling", "violation") == []


def test_a_later_file_cannot_drop_a_pack(audit):
    report = audit(f"rules classic-andersson\n{RUSSIA}", f"rules axis-and-allies\n{AIRLIFT}")
    assert (said(report, "ruling"), "classic-andersson" in report.packs) == ([("input/rules-changed", "ruling")], True)


@pytest.mark.parametrize(
    ("above", "below", "rules", "verdict"),
    [
        ("rules russian-campaign-2-combinig", "", [], "unverified"),
        ("rulse russian-campaign-2-combining", "", [], "unverified"),
        ("", "rules russian-campaign-2-combinig", [], "violation"),
        ("rules russian-campaign-2-combinig", "", ["russian-campaign-2"], "violation"),
    ],
)
def test_an_unread_rules_line_accuses_nobody_if_it_could_have_counted(above, below, rules, verdict, audit, root):
    game, _, turn = (root / "rules/examples/trc/battlegroup-combine-conditions.legal.turn").read_text().partition("\n")
    report = audit(f"{game}\n{above}\n{turn}{below}".encode(), rules=rules)
    assert [each.verdict for each in report.findings if "optional rule is not in force" in each.message] == [verdict]
    assert report.exit_status() == 2
