"""A report can be sent to the opponent."""

import json
import random
import re
from pathlib import Path

import pytest

import auditor
from auditor.reports import FORMATS
from auditor.sealing import seal
from tests.defaults.inputs import SAMPLES, TOO_MANY, mail, turn
from tests.vassal.recorder import say, vlog
from tests.vassal.test_rules import position

LOGS = [[path] for path in sorted(SAMPLES.glob("*/*.turn"))] + [sorted(SAMPLES.glob("*/campaign/*.turn"))]
POSTS = sorted(SAMPLES.rglob("*.txt"))


def in_every_format(report):
    return "\n".join(auditor.render(report, format) for format in FORMATS)


def marker(dice):
    return "zq" + "".join(dice.choices("bcdfghjklm", k=6))


def letter(text, dice):
    return f"Hi {marker(dice)},\n\n{text}\nCheers\n{marker(dice)}\n-- \n{marker(dice)} <{marker(dice)}@example.org>\n"


@pytest.mark.parametrize("as_mail", [False, True])
@pytest.mark.parametrize("paths", LOGS, ids=lambda paths: f"{paths[0].parent.name}/{paths[0].name}")
def test_no_comment_chatter_or_innocent_line_is_shown(audit, paths, as_mail):
    dice = random.Random(1)
    texts = [letter(re.sub(r"(?m)$", lambda _: f"  # {marker(dice)}", path.read_text()), dice) for path in paths]
    report = audit(*(mail(text) if as_mail else text.encode() for text in texts))
    assert report.counts["violation"] == audit(*paths).counts["violation"]
    assert report.counts["error"] == 0
    shown = in_every_format(report) + seal(report)[0].text()
    assert "zq" not in shown
    assert "zq" in auditor.render(report, "html", whole_log=True)
    flagged = " ".join(f"{each.excerpt} {each.message} {each.help}" for each in report.findings)
    lines = {line.partition("#")[0].strip() for path in paths for line in path.read_text().splitlines()}
    innocent = [line for line in lines if ":" in line and len(line) > 15 and line not in flagged]
    assert innocent
    assert [line for line in innocent if line in in_every_format(report)] == []


@pytest.mark.parametrize("path", POSTS, ids=lambda path: path.name)
@pytest.mark.parametrize("line_end", ["\n", "<br>"])
def test_no_other_line_of_a_post_is_shown(audit, path, line_end):
    report = audit(letter(path.read_text(), random.Random(1)).replace("\n", line_end).encode())
    assert report.counts["violation"] == audit(path).counts["violation"]
    flagged = " ".join(each.excerpt or "" for each in report.findings)
    innocent = [line.strip() for line in path.read_text().splitlines() if len(line.strip()) > 30]
    shown = in_every_format(report)
    assert [text for text in ("zq", *innocent) if text in shown and text not in flagged] == []
    assert "zq" not in flagged


def test_a_narrowed_report_shows_no_comment(audit):
    shown = in_every_format(audit(turn(5, orders=f"{TOO_MANY} # zq"), turn=5))
    assert (TOO_MANY in shown, "zq" in shown) == (True, False)


def test_a_statement_in_vassals_chat_loses_its_comment(audit):
    report = audit(vlog(position(), [say("game The Russian Campaign II"), say("Q16: 39Pz v 3A, 12-5 = 9-1 # zq")]))
    assert any(finding.excerpt for finding in report.findings)
    assert "zq" not in in_every_format(report)


def test_no_address_is_shown_wherever_it_stands(audit):
    log = turn(5, orders="write to bo.private@example.org: please")
    report = audit(auditor.Source("from bo.private@example.org.eml", log.encode()))
    assert report.counts["error"] == 1
    assert "private" not in in_every_format(report)


@pytest.mark.parametrize(("folder", "name"), [("ann/games", "t.turn"), (".", "~/games/t.turn")])
def test_files_are_named_without_the_home_folder(run, tmp_path, monkeypatch, folder, name):
    log, pack = tmp_path / "ann/games/t.turn", tmp_path / "ann/games/auditor.toml"
    run("--version", files={log: turn(5, orders=TOO_MANY), pack: "extends = ['war-in-russia']"})
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "ann"))
    monkeypatch.chdir(folder)
    for given in (log, log.parent):
        for format in FORMATS:
            run("check", given, "--format", format, "--jobs", 1, "--output", tmp_path / "report.html")
            assert str(tmp_path / "ann") not in (tmp_path / "report.html").read_text()
    assert Path(json.loads(run("check", log, "--format", "json").stdout)["summary"]["inputs"][0]["file"]) == Path(name)
