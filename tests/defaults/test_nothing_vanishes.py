"""Every file, attachment and turn is audited, or named in a finding."""

import zipfile
from email import message_from_bytes, policy

import pytest

from auditor.formats import archives
from tests.defaults.inputs import CLASSIC, OVERSPEND, RUSSIA, SAMPLES, SAVES, TOO_MANY, mail, said, turn, zipped
from tests.triplea.test_summary_rules import TURN

QUOTED = "".join(f"> {line}\n" for line in turn(4).splitlines())
CAUGHT = ("wir/missions-per-hq", "violation")
MISSING = ("input/missing-turn", "unverified")
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(50)
MAP = zipped({"map/games/rivers.xml": (SAMPLES / "triplea/saves/two-rivers.xml").read_bytes(), "map/notes.txt": "hi"})


@pytest.mark.parametrize(
    ("content", "verdict"),
    [
        (b"{\\rtf1 turn 5}", "error"),
        (b"%PDF-1.7", "error"),
        (zipped({"word/document.xml": ""}), "error"),
        (bytes(range(256)), "error"),
        (b"", "error"),
        ("my plans for the zq weekend", "unverified"),
        (PICTURE, "notice"),
        (MAP, "notice"),
        ("extends = ['war-in-russia']", "notice"),
    ],
    ids=range(9),
)
def test_an_attachment_that_is_not_audited_is_named_and_stops_nothing(audit, content, verdict):
    report = audit(mail(turn(5, orders=TOO_MANY), odd=content))
    assert [(each.verdict, each.excerpt) for each in report.findings if each.file == "log1/odd"] == [(verdict, None)]
    assert CAUGHT in said(report)


def test_a_turn_in_a_mail_needs_no_game_line_beside_an_earlier_one(audit):
    later = turn(5, orders=TOO_MANY, game=False)
    for files in ([mail(QUOTED, t5=later)], [turn(4), mail("Your move.", t5=later)], [turn(4), mail(later)]):
        assert CAUGHT in said(audit(*files))
        assert said(audit(*files), "error") == []


def test_a_quoted_turn_is_played_once(audit):
    quoted = "".join(f"> {line}\n" for line in RUSSIA.splitlines())
    reply = mail(f"round 1, Germany\nbuy 10 inf\n\nCheers\nBo\n\nOn Monday, Ann wrote:\n{quoted}")
    assert said(audit(RUSSIA, reply), "error", "violation") == []


@pytest.mark.parametrize(
    ("logs", "is_missing"),
    [
        ([turn(1), turn(1, "Soviet"), turn(2)], False),
        ([turn(1), turn(2)], False),
        ([turn(1), turn(3)], True),
        ([turn(1), turn(1, "Soviet"), turn(2, "Soviet")], True),
        ([turn(1) + turn(5, game=False)], True),
        ([RUSSIA, OVERSPEND], False),
        ([RUSSIA, OVERSPEND.replace("Germany", "UK")], True),
        ([f"game TRC\nturn {number}, Axis\n9i: moves A1-A2" for number in (1, 2)], False),
        ([f"game TRC\nturn {number}, Axis\n9i: moves A1-A2" for number in (1, 3)], True),
        ([TURN, TURN.replace("Germans", "British")], False),
        ([TURN, TURN.replace("Germans", "Japanese")], True),
        ([TURN, TURN.replace("Round: 2", "Round: 3")], True),
    ],
)
def test_a_missing_turn_is_unverified(audit, logs, is_missing):
    assert (MISSING in said(audit(*logs))) == is_missing


@pytest.mark.parametrize(
    "logs",
    [
        ["game War in Russia"],
        ["game War in Russia\nriver 2,2"],
        [f"{CLASSIC}round 1, Russia"],
        [turn(1), "game War in Russia\n# nothing"],
        [SAVES["1-sent"], SAVES["1-sent"]],
    ],
    ids=range(5),
)
def test_a_file_with_no_play_is_unverified(audit, logs):
    report = audit(*logs)
    assert (said(report), report.exit_status(), report.exit_status(strict=True)) == (
        [("input/no-play", "unverified")],
        0,
        1,
    )


def test_a_zip_is_taken_as_its_files_in_their_order(audit):
    logs = zipped({"a.turn": OVERSPEND, "z.turn": RUSSIA, "__MACOSX/._a.turn": bytes(9), "map.png": PICTURE})
    saves = zipped({"a.tsvg": SAVES["2-tampered"], "b.tsvg": SAVES["1-sent"]})
    assert said(audit(logs), "violation") == said(audit(mail("Hi", z=logs)), "violation") == [("aa/money", "violation")]
    assert said(audit(saves)) == [("triplea/unexplained-change", "violation")]


def test_a_folder_reads_its_zips_and_passes_over_its_map(check):
    files = {
        "1.turn": turn(1),
        "more.zip": zipped({"3": turn(3, orders=TOO_MANY, game=False), "2": turn(2, game=False)}),
    }
    report = check(".", files=files | {"map.zip": MAP})
    assert (CAUGHT in said(report), said(report, "error", "unverified")) == (True, [])


def test_a_zipped_map_is_told_by_its_content(audit):
    [finding] = audit(MAP).findings
    assert "--map" in finding.help


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_BYTES"])
def test_the_limits_count_the_zips_within_a_zip(audit, monkeypatch, limit):
    inner = zipped({"1": turn(1), "2": turn(2)})
    monkeypatch.setattr(archives, limit, 2 if limit == "MAX_FILES" else len(inner) + 1)
    [finding] = audit(zipped({"inner.zip": inner})).findings
    assert "beyond the limit" in finding.message


def test_a_zip_that_cannot_be_unpacked_safely_is_refused_by_name(audit):
    [finding] = audit(zipped({"1.turn": turn(1)}, zipfile.ZIP_BZIP2)).findings
    assert (finding.file, finding.verdict) == ("log1/1.turn", "error")


@pytest.mark.parametrize("name", ["2.png", "2.xml", "README", "2.csv"])
def test_a_turn_is_audited_under_any_name(check, name):
    assert CAUGHT in said(check(".", files={"1.turn": turn(1), name: turn(2, orders=TOO_MANY)}))


def test_every_file_that_a_folder_passes_over_is_named(check):
    files = {f"{number}.png": PICTURE for number in range(9)} | {".old/1.turn": turn(1), ".2.turn": turn(2)}
    [finding] = check(".", files=files | {"1.turn": turn(1)})["findings"]
    assert all(name.partition("/")[0] in finding["message"] for name in files)


@pytest.mark.parametrize("game", [True, False])
@pytest.mark.parametrize(
    ("greeting", "sign_off"),
    [
        ("Hi Ann,\n\nhere is my turn 5.\n", "\nCheers\nBo"),
        ("Ann,", "\nWhat awful dice! I hope for better.\n\nBest regards,\nBo Smith\nTel: 555 0100"),
        ("Hello!", "Good luck in turn 6!"),
        ("Dear Ann", "\n- Bo"),
    ],
)
def test_a_greeting_and_a_sign_off_are_no_errors(audit, greeting, sign_off, game):
    assert said(audit(turn(4), mail(f"{greeting}\n{turn(5, game=game)}{sign_off}"))) == []


@pytest.mark.parametrize(
    "ending",
    ["\nLuft: intredict 13th Army", "\nCheers\nLuft: intredict 13th Army", "sav", "\nLuft bombs 3 hexes\nCheers"],
)
def test_a_mistyped_order_is_no_sign_off(audit, ending):
    assert said(audit(mail(turn(5) + ending)), "error") == [("input/unreadable-line", "error")]


GERMANY = "round 1, Germany\nbuy 10 inf\nplace 10 inf in Germany\ncollect 32\n"


@pytest.mark.parametrize(
    "logs",
    [
        [RUSSIA, f"{GERMANY}\nOn Monday Ann wrote:\n> place 8 inf in Karelia\n> collect 24"],
        [RUSSIA, f"> buy 8 inf\n{GERMANY}"],
        [CLASSIC + GERMANY + "".join(f"> {line}\n" for line in RUSSIA.splitlines())],
    ],
)
def test_the_lines_that_a_reply_quotes_are_not_its_own_orders(audit, logs):
    assert said(audit(*logs)) == []


@pytest.mark.parametrize(
    "ending",
    [
        "\nCheers,\nBo\nP.S. Sorry, my wife is ill: we are away till 5 May",
        "Note: new address 12 High St",
        "\nNext turn may be late: moving house.",
        "\n-----Original Message-----\nFrom: Ann\nSent: Monday\nSubject: Re: turn 4",
    ],
)
@pytest.mark.parametrize("log", [turn(5), RUSSIA, "game TRC\nturn 1, Axis\n9i: moves A1-A2\n"], ids=range(3))
def test_an_afterthought_is_no_error(audit, log, ending):
    assert said(audit(mail(log + ending)), "error") == []


def test_a_turn_cannot_hide_among_the_litter_of_a_zip(audit):
    assert CAUGHT in said(audit(zipped({"1": turn(1), "__MACOSX/2": turn(2, orders=TOO_MANY)})))


def test_a_mails_html_is_audited_if_it_differs_from_its_plain_text(audit):
    message = message_from_bytes(mail(turn(5, orders=TOO_MANY.replace("x4", "x1"))), policy=policy.default)
    message.add_alternative(f"<pre>{turn(5, orders=TOO_MANY)}</pre>", subtype="html")
    assert CAUGHT in said(audit(bytes(message)))
