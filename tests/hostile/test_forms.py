"""A log as a mail program, a forum or its writer dressed it gives the findings of the bare log."""

import html
import re
from email.message import EmailMessage
from pathlib import Path

import pytest

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
LOGS = (
    "1914/faulty.turn",
    "war-in-russia/faulty.turn",
    "classic/andersson-faulty.turn",
    "russian-campaign/faulty.turn",
)
SUMMARY = (SAMPLES / "triplea/germans-round-1-altered.txt").read_text(encoding="utf-8")
LOG = "game War in Russia\nturn 5, Axis, clear\nXXIV Pz: plot 66 through enemy river, clear\ncombat\nsave\n"


def mail(text, attachment=None, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "axis@example.org", "my turn"
    message.set_content(text, **options)
    if attachment:
        message.add_attachment(attachment.encode(), "application", "octet-stream", filename="f\xfcnf.turn")
    return bytes(message)


def broken(line, end):
    return re.sub(r"^(\S.{25,}?) (?=\w)", rf"\1{end}", line)


def flowed(text, end=" \n", parameters=""):
    lines = (f" {line}" if line.startswith(" ") else broken(line.rstrip(), end) for line in text.split("\n"))
    return f"Subject: a\nContent-Type: text/plain; format=flowed{parameters}\n\n" + "\n".join(lines)


def outlook(text):
    return "".join("<p class=MsoNormal>" + broken(html.escape(line), "\n") + "</p>\n" for line in text.split("\n"))


ANY_TEXT = {
    "a title that starts with game": lambda text: f"Game 3: Bob v Ann\n{text}",
    "a title that starts with rules": lambda text: f"Rules as agreed last week\n{text}",
    "double spaces": lambda text: text.replace(" ", "  "),
    "tags on the first and last lines": lambda text: f'[quote="Bob"][code]{text.rstrip()}[/code][/quote]',
    "a signature": lambda text: f"{text}\n-- \nBob\n555 0100\n",
    "a telephone's signature": lambda text: f"{text}\nSent from my iPhone\n",
    "a flowed mail": flowed,
    "a flowed mail with added spaces": lambda text: flowed(text, "  \n", "; delsp=yes"),
    "a mail from Outlook": lambda text: mail(outlook(text), subtype="html"),
    "a mail saved as UTF-16": lambda text: mail(text, cte="base64").decode().encode("utf-16"),
    "a mail with old Mac line ends": lambda text: mail(text, cte="base64").replace(b"\n", b"\r"),
    "a mail below a blank line": lambda text: b"\r\n" + mail(text, cte="quoted-printable"),
    "a covering note": lambda text: mail("Game on!\nYour move.\n", text),
}
TYPED = {
    "bullets": lambda text: re.sub(r"(?m)^", "- ", text),
    "a word processor's bullets": lambda text: re.sub(r"(?m)^(?=.)", "\u2022\t", text),
    "bold": lambda text: re.sub(r"(?m)^((?:game|turn|round) .*|combat)$", r"**\1**", text),
    "full-width punctuation": lambda text: text.replace(":", "\uff1a").replace(", ", "\uff0c"),
    "a second game line": lambda text: text + text.partition("\n")[0],
    "a full stop after the rules": lambda text: re.sub(r"(?m)^(game|rules) .*", r"\g<0>.", text),
}


@pytest.fixture(scope="module")
def verdicts(audit):
    def run(content):
        findings = audit(content if isinstance(content, bytes) else content.encode()).findings
        return sorted((finding.rule, finding.verdict) for finding in findings if finding.verdict != "notice")

    return run


@pytest.mark.parametrize("log", LOGS)
@pytest.mark.parametrize("form", ANY_TEXT | TYPED)
def test_a_typed_log(form, log, verdicts):
    text = (SAMPLES / log).read_text(encoding="utf-8")
    assert verdicts((ANY_TEXT | TYPED)[form](text)) == verdicts(text) != []


@pytest.mark.parametrize("form", ANY_TEXT)
def test_a_summary(form, verdicts):
    assert verdicts(ANY_TEXT[form](SUMMARY)) == verdicts(SUMMARY) != []


def test_a_summary_may_be_titled_with_its_game(verdicts):
    assert verdicts(f"Game: Axis & Allies Classic\n{SUMMARY}") == verdicts(SUMMARY)


@pytest.mark.parametrize("log", LOGS)
def test_a_title_is_no_attack(log, audit):
    text = (SAMPLES / log).read_text(encoding="utf-8")
    assert 1 not in [event.line for event in audit(f"Barbarossa: Bob v Ann\n{text}").record.events]


@pytest.mark.parametrize("log", LOGS)
def test_a_full_stop_loses_nothing(log, audit):
    text = re.sub(r" *#.*", "", (SAMPLES / log).read_text(encoding="utf-8"))
    bare, stopped = (audit(each).record.events for each in (text, re.sub(r"(?m)(?<=.)$", ".", text)))
    assert [event.kind for event in stopped] == [event.kind for event in bare]


def test_markup_does_not_shift_the_caret(audit):
    def column(log):
        return next(each.column for each in audit(log).findings if each.rule == "wir/river-crossing")

    assert column(LOG.replace("XXIV Pz", "- [b]XXIV Pz[/b]")) == column(LOG) + len("- [b][/b]")


def test_a_signature_hides_no_statement(verdicts):
    assert ("wir/river-crossing", "violation") in verdicts(LOG.replace("XXIV", "--\nXXIV"))


@pytest.mark.parametrize("name", ["Bob", "Chase", "March", "Skip"])
@pytest.mark.parametrize("closing", ["\n", "Cheers,\n"])
@pytest.mark.parametrize("sample", ["classic/andersson-faulty", "war-in-russia/faulty", "russian-campaign/faulty"])
def test_a_name_that_is_a_verb_too_only_signs_the_mail(sample, closing, name, audit, root):
    log = (root / f"samples/{sample}.turn").read_text()
    assert len(audit(f"{log}{closing}{name}\n".encode()).events) == len(audit(log.encode()).events)


def test_a_game_line_hides_no_statement(verdicts):
    assert ("input/unreadable-line", "error") in verdicts(f"{LOG}game War in Russia{' ' * 300}combat")


def test_a_misspelt_pack_is_no_heading(audit):
    assert "'war-in-rusia' is not" in audit(f"rules war-in-rusia and more\n{LOG}").findings[0].message


def test_a_log_with_a_subject_is_no_mail(verdicts):
    assert verdicts("Subject: my turn\n" + LOG.replace("game War in Russia", "game: WiR\n")) == verdicts(LOG)


def test_a_mail_in_latin_1_may_hold_curly_quotes(verdicts):
    body = LOG.replace("66", "\u201c66\u201d").encode("cp1252")
    assert verdicts(b"Subject: a\nContent-Type: text/plain; charset=iso-8859-1\n\n" + body) == verdicts(LOG)


def test_an_attachment_keeps_its_name(audit):
    assert {finding.file for finding in audit(mail("Hello", LOG)).findings} == {"log1/f\xfcnf.turn"}


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (SAMPLES / "triplea/saves/two-rivers.xml", "--map"),
        (SAMPLES / "packs/friday-club.toml", "--rules"),
        (f"<!DOCTYPE html><pre>{LOG}</pre>", "web page"),
    ],
)
def test_a_file_in_the_wrong_place_is_named_for_what_it_is(content, advice, audit):
    (finding,) = audit(content).findings
    assert advice in finding.message
