"""Receipts: what they hide, what they tell the opponent, and what they prove."""

import json
from pathlib import Path

import pytest

SOVIET = """
    game War in Russia
    Hidden Guards: Soviet infantry corps; at 47,16; has 3 rifle
    VI Finnish: Finnish infantry corps
    turn 10, Soviet, clear
    Secret Front: interdict VI Finnish
    Hidden Guards: march to 48,17
    3rd Army: reported cut off
    combat
    save
    """
AXIS = """
    game War in Russia
    region Finland 36,0..48,5
    VI Finnish: Finnish infantry corps; at 46,5; has 2 infantry
    turn 10, Axis, clear
    combat
    save
    turn 11, Axis, clear
    VI Finnish: static attack 47,6
    combat
    save
    turn 12, Axis, clear
    combat
    save
    """


def found(result, verdict):
    return [each["rule"] for each in json.loads(result.stdout)["findings"] if each["verdict"] == verdict]


@pytest.fixture
def receipt(run):
    assert run("seal", "s.turn", "--output", "s.receipt", files={"s.turn": SOVIET}).exit_code == 0
    return Path("s.receipt")


@pytest.fixture
def verify(run):
    return lambda *files: run("check", *(files or ["s.turn"]), "--seal", "s.receipt", "--format", "json")


def test_a_receipt_holds_the_public_lines_and_no_secret(receipt):
    text = receipt.read_text()
    assert "3rd Army: Soviet; reported cut off" in text
    assert [secret for secret in ("Hidden", "Secret", "47,16", "48,17", "rifle", "s.turn") if secret in text] == []


def test_two_receipts_of_one_log_cannot_be_told_to_be(run, receipt):
    assert json.loads(run("seal", "s.turn").stdout)["inputs"] != json.loads(receipt.read_text())["inputs"]


def test_the_opponents_audit_reads_the_public_lines(run, receipt):
    alone = run("check", "a.turn", "--format", "json", files={"a.turn": AXIS})
    together = run("check", "a.turn", receipt, "--format", "json")
    assert found(alone, "violation") == ["wir/finnish-outside-finland"]
    assert found(together, "violation") == ["wir/pocket-deadline"]


def test_the_sealed_log_is_proved_however_it_was_mailed(receipt, verify):
    Path("s.turn").write_bytes(Path("s.turn").read_text().replace("\n", "\r\n").encode("utf-16"))
    receipt.write_text("Here it is:\n" + "".join(f"> {line}\n" for line in receipt.read_text().splitlines()))
    assert "input/seal" in found(verify(), "notice")
    assert verify().exit_code == 0


@pytest.mark.parametrize(
    ("old", "new"), [("48,17", "48,18"), ("save\n", "save\n3rd Army: relieved\n"), ("combat\n", "")]
)
def test_a_changed_log_is_caught(receipt, verify, old, new):
    Path("s.turn").write_text(Path("s.turn").read_text().replace(old, new))
    assert "input/seal-mismatch" in found(verify(), "violation")


def test_a_log_may_grow_by_later_turns(receipt, verify):
    Path("s.turn").write_text(Path("s.turn").read_text() + "\nturn 11, Soviet, clear\ncombat\nsave\n")
    assert "input/seal" in found(verify(), "notice")


def test_a_receipt_that_hides_a_violation_is_caught(run, verify):
    result = run("seal", "s.turn", files={"s.turn": SOVIET.replace("VI Finnish\n", "VI Finnish x4\n")})
    forged = json.loads(result.stdout)
    assert (result.exit_code, forged["rules"]["wir/missions-per-hq"]) == (1, {"violation": 1})
    forged["rules"]["wir/missions-per-hq"] = {}
    Path("s.receipt").write_text(json.dumps(forged))
    assert "input/seal-untrue" in found(verify(), "violation")


def test_a_receipt_that_drops_a_public_line_is_caught(receipt, verify):
    forged = json.loads(receipt.read_text())
    forged["public"].remove("3rd Army: Soviet; reported cut off")
    receipt.write_text(json.dumps(forged))
    assert found(verify(), "violation") == ["input/seal-untrue"]


def test_other_terms_leave_the_verdict_unverified(receipt, verify):
    result = verify("s.turn", "--set", "wir/missions-per-hq.limit=2")
    assert "input/seal" in found(result, "unverified")
    assert found(result, "violation") == []


def test_receipts_chain(run, receipt):
    files = {"t.turn": "turn 11, Soviet, clear\ncombat\nsave"}
    run("seal", "s.turn", "t.turn", "--previous", receipt, "--output", "t.receipt", files=files)
    assert json.loads(Path("t.receipt").read_text())["turns"] == [[11, "Soviet"]]
    assert "was not given" in run("check", "s.turn", "t.turn", "--seal", "t.receipt").stdout
    both = run("check", "s.turn", "t.turn", "--seal", receipt, "--seal", "t.receipt").stdout
    assert (both.count("told the truth"), "was not given" in both) == (2, False)
    assert run("check", "t.turn", "s.receipt", "--seal", "t.receipt").exit_code == 2


def test_a_damaged_receipt_is_an_error(receipt, verify):
    receipt.write_text(receipt.read_text()[:200])
    assert found(verify(), "error") == ["input/unreadable-file"]


def test_a_log_with_an_error_is_not_sealed(run):
    result = run("seal", "s.turn", files={"s.turn": SOVIET + "nonsense"})
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_log_may_grow_by_what_next_prints(run, receipt, verify):
    Path("s.turn").write_text(Path("s.turn").read_text() + run("next", "s.turn").stdout)
    assert "input/seal" in found(verify(), "notice")


def test_leaving_a_sealed_file_out_accuses_nobody(run, verify):
    files = {"map.turn": "game WiR\nriver 2,2", "s.turn": SOVIET, "t.turn": "turn 11, Soviet, clear\ncombat\nsave"}
    run("seal", "map.turn", "s.turn", "--output", "s.receipt", files=files)
    result = verify("s.turn", "t.turn")
    assert (found(result, "error"), found(result, "violation")) == (["input/seal-mismatch"], [])


def test_at_the_games_end_both_sides_logs_prove_all_the_receipts(run, root):
    game = root / "samples/war-in-russia/campaign"
    chart, receipts = game / "00-map-and-units.turn", []
    for name in ("01-axis", "01-soviet", "02-axis", "02-soviet", "03-axis"):
        side = name[3:]
        own = [log for log in sorted(game.glob(f"*{side}.turn")) if log.stem <= name]
        run("seal", chart, *own, *(each for each in receipts if side not in each), "--output", name)
        receipts.append(name)
    result = run("check", game, *(f"--seal={each}" for each in receipts))
    assert (result.stdout.count("told the truth"), result.stdout.splitlines()[-1]) == (5, "No violation found.")


def test_a_violation_that_a_receipt_admits_is_put_to_its_reader(run):
    run("seal", "s.turn", "-o", "s.receipt", files={"s.turn": SOVIET.replace("VI Finnish\n", "VI Finnish x4\n")})
    assert found(run("check", "s.receipt", "--format", "json"), "ruling") == ["input/sealed"]
