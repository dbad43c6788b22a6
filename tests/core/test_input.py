"""Files as people save them, and files that are no log at all."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditor.core.sources import decode

LOG = 'game War in Russia\nturn 5, Axis, clear\nFührer Pz: plot "66" through enemy river, clear\ncombat\nsave\n'


def essence(report):
    return [
        (finding.rule, finding.verdict, finding.line, finding.column, finding.message) for finding in report.findings
    ]


@pytest.mark.parametrize(
    "saved",
    [
        *(LOG.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        *(LOG.replace("\n", end).encode() for end in ("\r\n", "\r", "\r\r\n", "  \n")),
        *(LOG.replace(" ", space).encode() for space in ("\t", "\u00a0")),
        LOG.replace('"66"', "\u201c66\u201d").encode("cp1252"),
        LOG.replace("ü", "u\u0308").encode(),
    ],
)
def test_every_way_of_saving_gives_the_same_findings(audit, saved):
    clean = essence(audit(LOG.encode()))
    assert ("wir/river-crossing", "violation") in [each[:2] for each in clean]
    assert essence(audit(saved)) == clean


def test_a_quoted_log_under_a_heading_is_read(audit):
    report = audit(("My turn, at last!\n" + "".join(f"> {line}\n" for line in LOG.splitlines())).encode())
    assert ("input/heading", "notice", 1) in [each[:3] for each in essence(report)]
    assert ("wir/river-crossing", "violation", 4, 20) in [each[:4] for each in essence(report)]


def test_a_log_in_a_mail_is_read(audit):
    report = audit(
        b"From: a@example.invalid\nSubject: turn 5\nContent-Type: text/plain; charset=utf-8\n\n" + LOG.encode()
    )
    assert report.counts["violation"] == 1


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (bytes(range(256)), "binary"),
        (b"%PDF-1.7", "PDF"),
        (b"Dear Bob,\nno turn this week.\n", "no typed log"),
        (b"game War in Rusia\n", "'War in Russia'"),
    ],
)
def test_an_unreadable_file_gets_one_sentence(audit, data, words):
    report = audit(data)
    (finding,) = report.findings
    assert words in finding.message + finding.help
    assert (finding.file, report.exit_status()) == ("log1", 2)


def test_files_of_two_games_are_refused(audit):
    (finding,) = audit(LOG, "game The Russian Campaign II").findings
    assert (finding.rule, finding.file) == ("input/mismatched-files", "log2")


@given(st.sampled_from([b"", b"game War in Russia\n", b"Game History\n", b"\x1f\x8b", b"PK\x03\x04"]), st.binary())
def test_any_bytes_give_a_report(audit, start, rest):
    assert audit(start + rest).exit_status() in (0, 1, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("extra", ["\u00d7", "\u00b0", "\u00bd \u20ac \u201ex\u201c", "\u2022\t", "\x1b[0m"])
def test_one_odd_character_misleads_no_decoding(encoding, extra):
    assert decode(f"{LOG}# {extra}".encode(encoding)) == f"{LOG}# {extra}"


@pytest.mark.parametrize("encoding", ["shift_jis", "gbk", "cp1251"])
def test_a_comment_in_a_code_page_spoils_no_log(audit, encoding):
    log = LOG.replace("ü", "ue")
    assert essence(audit(f"{log}# \u0403\u3001\u041f".encode(encoding, "ignore"))) == essence(audit(log))
