"""Receipts: what they hide, what they tell the opponent, and what they prove."""

import json
import shutil
import zipfile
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
    game = shutil.copytree(root / "samples/war-in-russia/campaign", Path("game"))
    chart, receipts = game / "00-map-and-units.turn", []
    for name in ("01-axis", "01-soviet", "02-axis", "02-soviet", "03-axis"):
        side = name[3:]
        own = [log for log in sorted(game.glob(f"*{side}.turn")) if log.stem <= name]
        run("seal", chart, *own, *(each for each in receipts if side not in each), "--output", name)
        receipts.append(name)
    result = run("check", game, *(f"--seal={each}" for each in receipts))
    assert (result.stdout.count("told the truth"), result.stdout.splitlines()[-1]) == (5, "Clean. No violation found.")


def test_a_violation_that_a_receipt_admits_is_put_to_its_reader(run):
    run("seal", "s.turn", "-o", "s.receipt", files={"s.turn": SOVIET.replace("VI Finnish\n", "VI Finnish x4\n")})
    assert found(run("check", "s.receipt", "--format", "json"), "ruling") == ["input/sealed"]


def test_a_receipt_gives_nothing_to_test_a_guess_against(run, receipt, tmp_path, monkeypatch):
    assert {"salt", "lines"}.isdisjoint(
        [*json.loads(receipt.read_text()), *json.loads(receipt.read_text())["inputs"][0]]
    )
    (tmp_path / "opponent").mkdir()
    shutil.copy(receipt, "opponent")
    monkeypatch.chdir("opponent")
    answers = [
        found(run("check", "g.turn", "--seal", receipt, "--format", "json", files={"g.turn": guess}), "error")
        for guess in (SOVIET, SOVIET.replace("48,17", "48,18"))
    ]
    assert answers == [["input/seal"]] * 2


def test_sealing_again_loses_no_proof(run, receipt, verify):
    assert run("seal", "s.turn", "--output", receipt).exit_code == 2
    assert run("seal", "s.turn", "--output", "other.receipt").exit_code == 0
    assert "input/seal" in found(verify(), "notice")


def test_the_proof_holds_the_log_that_was_sealed(receipt, verify):
    [proof] = Path().glob("secret-proof-*.zip")
    Path("s.turn").unlink()
    assert "input/seal" in found(verify(proof), "notice")
    assert b"48,17" in zipfile.ZipFile(proof).read("001/s.turn")


def test_a_proof_may_be_named(receipt, verify):
    [proof] = Path().glob("secret-proof-*.zip")
    proof.rename("from-bo.bin")
    assert found(verify(), "error") == ["input/seal"]
    assert "input/seal" in found(verify("s.turn", "--proof", "from-bo.bin"), "notice")


def test_nothing_is_sealed_if_the_proof_cannot_be_kept(run, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    result = run("seal", "s.turn", files={"s.turn": SOVIET})
    assert (result.exit_code, result.stdout, [path.name for path in Path().iterdir()]) == (2, "", ["s.turn"])


WON = AXIS.replace("VI Finnish: static attack 47,6\n    combat", "combat\n3rd Army: destroyed\n9th Army: destroyed")
WON += "Axis captures Minsk with 1 artillery factory"


def test_only_the_answer_to_a_notice_is_published(run, receipt):
    public = json.loads(run("seal", "a.turn", receipt, files={"a.turn": WON}).stdout)["public"]
    assert [line for line in public if not line.startswith(("turn", "combat"))] == ["3rd Army: Soviet; destroyed"]


@pytest.mark.parametrize(
    ("log", "read", "verdicts"),
    [(WON, ["s.receipt"], []), (WON, [], ["unverified"]), (AXIS, ["s.receipt"], ["violation"])],
)
def test_a_turn_sealed_without_the_notice_is_not_accused(run, receipt, log, read, verdicts):
    run("seal", "a.turn", *read, "-o", "a.receipt", files={"a.turn": log})
    findings = json.loads(run("check", "s.turn", "a.receipt", "--format", "json").stdout)["findings"]
    assert [each["verdict"] for each in findings if each["rule"] == "wir/pocket-deadline"] == verdicts


def test_receipts_of_format_1_still_prove(run, root):
    receipts = sorted(Path(__file__).with_name("released").glob("*.receipt"))
    result = run("check", root / "samples/war-in-russia/campaign", *(f"--seal={each}" for each in receipts), "--strict")
    assert (result.stdout.count("told the truth"), result.exit_code) == (2, 0)


def test_a_report_on_a_receipt_gives_no_hash_of_ones_own_log(run, receipt):
    report = json.loads(run("check", "a.turn", receipt, "--format", "json", files={"a.turn": AXIS}).stdout)
    assert [bool(each["sha256"]) for each in report["summary"]["inputs"]] == [False, True]
