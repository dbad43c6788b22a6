import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from auditor import catalog

START = "game War in Russia\nturn 5, Axis, clear\n"
FAULTY = {"t.turn": START + "XXIV Pz: plot 66666 through clear, enemy river, clear, clear, clear\ncombat\nsave"}


def test_a_finding_shows_its_line_with_a_caret_on_the_digit(run):
    lines = run("check", "t.turn", files=FAULTY).stdout.splitlines()
    at = lines.index(" --> t.turn:3:16")
    assert lines[at - 1].startswith("violation[wir/river-crossing]: ")
    assert lines[at + 2].startswith("3 | XXIV Pz: plot 66666")
    assert lines[at + 3].startswith("  |                ^ ")
    assert lines[at + 4].startswith("  = house rule 4: ")
    assert lines[at + 5].startswith("  = help: ")
    assert lines[-1].startswith("Rules broken: 1 violation")


def test_the_json_keeps_its_contract(run):
    report = json.loads(run("check", "t.turn", "--format", "json", files=FAULTY).stdout)
    (finding,) = (each for each in report["findings"] if each["verdict"] == "violation")
    place = {"file": "t.turn", "line": 3, "column": 16, "round": 5, "phase": None, "event": None, "player": "Axis"}
    assert finding.items() >= place.items()
    assert report["schema"] == 1
    assert report["summary"].keys() >= {"counts", "packs", "fingerprint", "not_checked", "inputs", "version"}
    digest = hashlib.sha256(Path("t.turn").read_bytes()).hexdigest()
    assert report["summary"]["inputs"] == [{"file": "t.turn", "sha256": digest}]


@pytest.mark.parametrize(
    ("orders", "flags", "status"),
    [
        ("combat\nsave", [], 0),
        ("A: interdict B x3\nC: static attack B\ncombat\nsave", [], 0),
        ("A: interdict B x3\nC: static attack B\ncombat\nsave", ["--strict"], 1),
        ("A: interdict B x4", [], 1),
        ("A: interdict B x4\nnonsense", [], 2),
        ("combat\nsave", ["--set", "wir/nothing.limit=1"], 2),
        ("combat\nsave", ["--set", "limit"], 2),
        ("combat\nsave", ["--rules", "classic-artillery"], 2),
    ],
)
def test_exit_status(run, orders, flags, status):
    assert run("check", "-", *flags, stdin=START + orders).exit_code == status


def test_json_is_printed_for_a_missing_file(run):
    result = run("check", "nothing.turn", "--format", "json")
    assert [each["rule"] for each in json.loads(result.stdout)["findings"]] == ["input/unreadable-file"]
    assert result.exit_code == 2


def test_output_never_overwrites_an_input(run):
    assert run("check", "t.turn", "--output", "./t.turn", files=FAULTY).exit_code == 2
    assert Path("t.turn").read_text().startswith(START)


def test_output_is_written_whole_or_not_at_all(run):
    assert run("check", "t.turn", "--output", "report.txt", files=FAULTY).exit_code == 1
    assert "cannot write" in run("check", "t.turn", "--output", "no/such/folder.txt").stderr
    assert sorted(path.name for path in Path().iterdir()) == ["report.txt", "t.turn"]


def test_events_are_json_lines(run):
    events = [json.loads(line) for line in run("events", "t.turn", files=FAULTY).stdout.splitlines()]
    (plot,) = (event for event in events if event["kind"] == "plot")
    assert plot.items() >= {"unit": "XXIV Pz", "digits": "66666", "line": 3, "turn": 5, "player": "Axis"}.items()


@pytest.mark.parametrize("title", catalog.titles(), ids=lambda title: title.id)
def test_a_new_log_and_its_next_turn_can_be_read(run, title):
    first = run("new", title.id).stdout
    second = run("next", "1.turn", files={"1.turn": first.encode()}).stdout
    assert second.strip()
    assert run("check", "1.turn").exit_code == 0
    assert "error[" not in run("check", "1.turn", "2.turn", files={"2.turn": second.encode()}).stdout


def test_rules_and_explain(run):
    rules = {rule["id"]: rule for rule in json.loads(run("rules", "--format", "json").stdout)["rules"]}
    rule = rules["wir/missions-per-hq"]
    assert (rule["packs"], rule["settings"]["limit"]) == (["war-in-russia"], 3)
    assert rule["examples"].keys() == {"legal", "illegal", "settings"}
    assert "wir/missions-per-hq.limit = 3" in run("explain", "missions-per-hq").stdout
    assert "'wir/missions-per-hq'" in run("explain", "wir/mission-per-hq").stderr


def test_a_closed_pipe_ends_quietly(root):
    command = [sys.executable, "-m", "auditor", "rules", "--format", "json"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_console_that_is_not_utf8_gets_the_report(root, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    log = (START + "Люфтфлот: interdict B x4").encode()
    done = subprocess.run([sys.executable, "-m", "auditor", "check", "-"], cwd=root, input=log, capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"")
    assert "Люфтфлот".encode() in done.stdout


def test_shell_completion(root, monkeypatch):
    for name, value in {"_AUDITOR_COMPLETE": "bash_complete", "COMP_WORDS": "auditor ch", "COMP_CWORD": "1"}.items():
        monkeypatch.setenv(name, value)
    assert subprocess.run([sys.executable, "-m", "auditor"], cwd=root, capture_output=True).stdout == b"plain,check\n"


def test_a_crash_is_ours_and_never_exits_as_a_violation(monkeypatch, capsys):
    from auditor import cli

    monkeypatch.setattr(cli.cli, "main", lambda **_: 1 / 0)
    monkeypatch.setattr(cli.gc, "set_threshold", lambda *_: None)
    with pytest.raises(SystemExit, match="2"):
        cli.main()
    assert "input/auditor-fault" in capsys.readouterr().err
