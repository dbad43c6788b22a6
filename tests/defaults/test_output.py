"""No file is lost, and the auditor's own output is never taken for a turn."""

import subprocess
import sys
from pathlib import Path

import pytest

from auditor.reports import FORMATS
from tests.conftest import require
from tests.defaults.inputs import SAMPLES, SAVES, TOO_MANY, mail, said, turn

FAULTY = {"t.turn": turn(1, orders=TOO_MANY)}


def shell(command):
    require(sys.platform != "win32", "a POSIX shell")
    command = command.replace("auditor", f"'{sys.executable}' -m auditor")
    return subprocess.run(command, shell=True, capture_output=True, text=True)


@pytest.mark.parametrize("command", ["check", "seal"])
@pytest.mark.parametrize(
    "content",
    [
        SAVES["1-sent"],
        turn(2).encode(),
        b"river 2,2",
        b"extends = ['war-in-russia']",
        mail("Hi"),
        b'{"auditor_receipt": 1}',
    ],
    ids=["save", "log", "map", "pack", "mail", "receipt"],
)
def test_only_a_report_is_written_over(run, command, content):
    assert run(command, "t.turn", "--output", "mine.html", files=FAULTY | {"mine.html": content}).exit_code == 2
    assert Path("mine.html").read_bytes() == content


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "given", [["t.turn"], ["."], ["t.turn", "--turn", "1"], [SAMPLES / "triplea/germans-round-1-altered.txt"]]
)
def test_a_report_may_lie_in_the_games_folder_and_be_made_again(run, check, format, given):
    for _ in range(2):
        assert run("check", *given, "--format", format, "-o", "report.htm", "--jobs", 1, files=FAULTY).exit_code == 1
    assert said(check(".")) == said(check("t.turn")) != []


def test_a_turn_cannot_be_dressed_as_a_report(check):
    files = {"1.turn": turn(1), "2.txt": f"Input: x\n{turn(2, orders=TOO_MANY)}\nNo violation found."}
    assert ("wir/missions-per-hq", "violation") in said(check(".", files=files))


def test_output_may_be_redirected_into_the_folder(run):
    run("--version", files={"01.turn": turn(1)})
    for command in ("auditor next . > 02.turn", "auditor check . > report.txt", "auditor check * > report.txt") * 2:
        done = shell(command)
        assert (done.returncode, done.stderr) == (0, ""), command
    assert "turn 2, Axis" in Path("02.turn").read_text()
    assert "unverified[input/" not in Path("report.txt").read_text()


@pytest.mark.parametrize(
    "command", ["check t.turn > /dev/full", "check t.turn >&-", "check t.turn -o /dev/full", "--help > /dev/full"]
)
def test_a_full_disk_or_a_closed_output_is_a_plain_message(run, command):
    require(Path("/dev/full").exists(), "/dev/full")
    run("--version", files=FAULTY)
    done = shell(f"auditor {command}")
    assert (done.returncode, done.stderr.startswith("Error: cannot write"), done.stderr.count("\n")) == (2, True, 1)


@pytest.mark.parametrize("format", FORMATS)
def test_a_turn_below_a_report_is_neither_passed_over_nor_written_over(run, format):
    run("check", ".", "--format", format, "-o", "post.htm" + "l" * (format == "html"), "--jobs", 1, files=FAULTY)
    [post] = Path().glob("post.htm*")
    post.write_text(post.read_text() + turn(2, game=False))
    assert run("check", "t.turn", "-o", post).exit_code == 2
