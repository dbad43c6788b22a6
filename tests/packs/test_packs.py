"""Choosing, extending and changing packs."""

import json
import re

import pytest

RULE = "wir/missions-per-hq"
CLUB = f'extends = ["war-in-russia"]\n[rules."{RULE}"]\n'


def verdicts(report, rule=RULE):
    return [finding.verdict for finding in report.findings if finding.rule == rule]


@pytest.mark.parametrize(
    ("change", "count", "expected"),
    [
        ("", 3, []),
        ("limit = 2", 3, ["violation"]),
        ("limit = 2", 2, []),
        ("enabled = false", 9, []),
        ('verdict = "ruling"', 4, ["ruling"]),
        ('Verdict = "Notice"', 4, ["notice"]),
    ],
)
def test_a_pack_changes_a_rule(under, missions, change, count, expected):
    assert verdicts(under(CLUB + change, missions(count, "5, Axis, clear"))) == expected


def test_a_rule_that_is_off_is_listed_as_not_checked(under, missions):
    assert (RULE, "switched off") in under(CLUB + "enabled = false", missions(1, "5, Axis")).not_checked


def test_a_pack_that_drops_the_default_pack_says_so(under, missions):
    report = under('name = "Ours"', missions(9, "5, Axis"))
    assert verdicts(report) == []
    assert "war-in-russia" in dict(report.not_checked)


@pytest.mark.parametrize("pack", ["", "# Friday club"])
def test_an_empty_pack_is_refused(under, missions, pack):
    (error,) = under(pack, missions(9, "5, Axis")).findings
    assert (error.verdict, error.file) == ("error", "club.toml")
    assert "empty" in error.message


def test_the_command_line_overrides_the_pack(under, missions):
    assert verdicts(under(CLUB + "limit = 1", missions(3, "5, Axis"), settings={f"{RULE}.limit": "3"})) == []


def test_the_fingerprint_follows_the_terms_and_not_their_layout(under, audit, missions):
    log = missions(1, "5, Axis")
    two = under(CLUB + "limit = 2", log).fingerprint
    assert two == under(f'name = "B"\nextends = "war-in-russia"\n[settings]\n"{RULE}.limit" = 2', log).fingerprint
    assert two == audit(log, settings={f"{RULE}.limit": 2}).fingerprint
    assert two != audit(log).fingerprint == under(CLUB + "limit = 3", log).fingerprint


@pytest.mark.parametrize(
    ("pack", "line", "words"),
    [
        (CLUB + "limt = 2", 3, "'limit'"),
        (CLUB + '\n\nlimit = "many"', 5, "not a whole number"),
        (CLUB + 'verdict = "violaton"', 3, "'violation'"),
        ('extends = ["war-in-russia"]\n\n[rules."wir/mission-per-hq"]\nlimit = 2', 3, RULE),
        ('name = "x"\nextends = ["war-in-rusia"]', 2, "'war-in-russia'"),
        ('name = "x"\nextend = ["war-in-russia"]', 2, "'extends'"),
        ('name = "x"\ngame = "war-in-rusia"', 2, "'war-in-russia'"),
        (f'[rules."{RULE}"]\nlimit = 2', 1, "extends"),
        (CLUB + "limit = ", 3, "not valid TOML"),
        ("rules = 3", 1, "must be a table"),
        (CLUB + f'[[rules."{RULE}".when]]\nfrom = 2\n[[rules."{RULE}".when]]\nfrom = 3\nlimi = 1', 7, "'limit'"),
        (CLUB + f'[[rules."{RULE}".when]]\nlimit = 1', 3, "needs from, until or side"),
        (CLUB + 'side = "Axsi"', 3, "'Axis'"),
        (CLUB + f'[[waivers]]\nrule = "{RULE}"', 3, "needs its reason"),
        ('[rules."wir/mine"]\ncheck = "forbid plot"', 1, "club/"),
    ],
)
def test_a_mistake_is_an_error_at_its_line(under, missions, pack, line, words):
    report = under(pack, missions(1, "5, Axis"))
    (finding,) = report.findings
    assert (finding.rule, finding.file, finding.line) == ("input/bad-pack", "club.toml", line)
    assert words in finding.message + finding.help
    assert report.exit_status() == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_from_a_word_processor_reads_the_same(run, missions, encoding):
    pack = f'name = "Café"\r\nextends\u00a0= ["war-in-russia"]\r\n[rules."{RULE}"]\r\nlimit = 2'
    pack = re.sub('"(.*)"', "\u201c\\1\u201d", pack)
    files = {"club.toml": pack.encode(encoding), "a.turn": missions(3, "5, Axis")}
    assert run("check", "a.turn", "--rules", "club.toml", files=files).exit_code == 1


def test_a_pack_extends_its_neighbour(run, missions):
    files = {
        "p/league.toml": CLUB + "limit = 1",
        "p/club.toml": 'extends = ["league.toml"]',
        "a": missions(2, "5, Axis"),
    }
    assert run("check", "a", "--rules", "p/club.toml", files=files).exit_code == 1


@pytest.mark.parametrize(
    ("parent", "words"),
    [("../secret.toml", "its own folder"), ("club.toml", "extends itself"), ("notes.txt", "no pack called")],
)
def test_a_pack_reads_nothing_but_packs_in_its_folder(run, missions, parent, words):
    files = {"secret.toml": "hush = 1", "p/notes.txt": "hush = 1", "p/club.toml": f'extends = ["{parent}"]'}
    result = run("check", "a", "--rules", "p/club.toml", files=files | {"a": missions(1, "5, Axis")})
    assert result.exit_code == 2
    assert words in result.output
    assert "hush" not in result.output


def test_a_pack_beside_the_input_applies_and_is_announced(run, missions):
    files = {"game/auditor.toml": CLUB + "enabled = false", "game/a.turn": missions(4, "5, Axis")}
    result = run("check", "game/a.turn", "--format", "json", files=files)
    (notice,) = (each for each in json.loads(result.stdout)["findings"] if each["rule"] == "input/folder-pack")
    assert f"switches off {RULE}" in notice["message"]
    assert result.exit_code == 0
    assert run("check", "game/a.turn", "--rules", "war-in-russia").exit_code == 1


@pytest.mark.parametrize("named", ["lax.toml", "vassal"])
def test_a_log_cannot_choose_a_pack_that_lets_it_off(run, missions, named):
    files = {"lax.toml": CLUB + "enabled = false", "a.turn": missions(4, "5, Axis") + f"rules {named}\n".encode()}
    result = run("check", "a.turn", files=files)
    assert f"violation[{RULE}]" in result.output
    assert f"'{named}' is not a built-in pack for this game" in result.output


def test_a_waiver_leaves_its_finding_in_the_report(under, missions):
    pack = CLUB + f'[[waivers]]\nrule = "{RULE}"\nturn = 5\nreason = "a misclick"'
    report = under(pack, missions(4, "5, Axis", "6, Axis"))
    found = [(each.round, each.verdict, each.waived, each.waiver) for each in report.findings if each.rule == RULE]
    assert found == [(5, "notice", "violation", "a misclick"), (6, "violation", None, None)]
    assert verdicts(report, "input/unused-waiver") == []


def test_a_waiver_that_matches_nothing_is_a_notice(under, missions):
    report = under(CLUB + f'[[waivers]]\nrule = "{RULE}"\nplayer = "Soviet"\nreason = "x"', missions(4, "5, Axis"))
    assert verdicts(report) == ["violation"]
    assert [(f.verdict, f.line) for f in report.findings if f.rule == "input/unused-waiver"] == [("notice", 3)]


def test_the_agreement_has_the_fingerprint_that_reports_print(run, missions):
    files = {"club.toml": CLUB + "limit = 2", "a.turn": missions(1, "5, Axis")}
    agreement = run("rules", "club.toml", "--format", "markdown", files=files).stdout
    report = json.loads(run("check", "a.turn", "--rules", "club.toml", "--format", "json").stdout)
    assert report["summary"]["fingerprint"] in agreement
    assert f"sets {RULE}.limit to 2 (was 3)" in agreement
    assert "wir/river-crossing" in agreement


@pytest.mark.parametrize(
    ("pack", "words"),
    [("a." * 400_000 + "a=1", "dots"), ("".join(f"[rules.r{n}]\n" for n in range(501)), "500 rules")],
    ids=["key", "rules"],
)
def test_a_pack_that_would_take_for_ever_is_refused(under, pack, words):
    assert words in under(pack, "game WiR").findings[0].message


def test_a_pack_pasted_with_its_fence_is_read(under):
    assert under("```toml\nextends = 'war-in-russia'\n```", "game WiR").packs == ["war-in-russia", "club.toml"]


def test_an_agreement_is_headed_by_the_pack_that_was_named(run):
    assert run("rules", "axis-and-allies", "--format", "markdown").stdout.startswith("# The base rules of Axis")
