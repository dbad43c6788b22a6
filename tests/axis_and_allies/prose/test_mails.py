"""Whole turns as players write them."""

import random
import re
from pathlib import Path

import pytest

MAILS = sorted((Path(__file__).parent / "mails").glob("*.turn"))
by_mail = pytest.mark.parametrize("path", MAILS, ids=lambda path: path.stem)


def statements(path):
    return [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


@by_mail
def test_each_line_gives_the_events_noted_under_it(path, meanings):
    lines = statements(path)
    found = meanings("\n".join(lines))
    noted = [each for number, line in enumerate(lines, 1) for each in (line, *(f"# {told}" for told in found[number]))]
    assert noted == path.read_text(encoding="utf-8").splitlines()


@by_mail
def test_a_word_that_takes_a_line_back_is_never_passed_over(path, audit):
    lines, dice = statements(path), random.Random(path.name)
    for number in dice.sample(range(2, len(lines)), 2):
        words = lines[number].split()
        words.insert(dice.randint(1, len(words)), dice.choice(["not", "never", "unless", "instead", "cancelled", "if"]))
        log = "\n".join([*lines[:number], " ".join(words), "round 2, Germany", "buy 1 inf"])
        events = audit(log.encode()).record.events
        is_aside = re.match(r"(?i)(?:left|remaining):", words[0])  # The notation does not look into a running count.
        assert is_aside or any(event.kind == "unread" and event.line == number + 1 for event in events), words


@by_mail
def test_no_count_of_the_writers_units_is_passed_over(path, meanings):
    lines, dice = statements(path), random.Random(path.name)
    before = meanings("\n".join(lines))
    counts = [
        (number, found)
        for number, line in enumerate(lines, 1)
        for found in re.finditer(r"(?i)\b\d+(?= (?:inf|art|arm|tank))", line)
        if any(told.startswith(("move", "purchase", "placement", "loss")) for told in before[number])
    ]
    for number, found in dice.sample(counts, min(2, len(counts))):
        line = f"{found.string[: found.start()]}{int(found[0]) + 1}{found.string[found.end() :]}"
        assert meanings("\n".join([*lines[: number - 1], line]))[number] != before[number], line


@by_mail
def test_a_line_that_cannot_be_read_accuses_nobody(path, audit):
    def accusations(lines):
        return {
            (each.rule, each.line) for each in audit("\n".join(lines).encode()).findings if each.verdict == "violation"
        }

    lines = statements(path)
    before = accusations(lines)
    for number in random.Random(path.name).sample(range(1, len(lines)), 2):
        assert accusations([*lines[:number], f"{lines[number]} qqq", *lines[number + 1 :]]) <= before, lines[number]


@by_mail
def test_words_in_any_order_give_events_or_an_error_on_their_line(path, audit):
    lines, dice = statements(path), random.Random(path.name)
    for number in range(3, len(lines), 2):
        words = re.findall(r"\w+|\S", f"{lines[number]} {dice.choice(lines[1:])}")
        lines[number] = " ".join(dice.sample(words, dice.randint(1, min(6, len(words)))))
    errors = [finding for finding in audit("\n".join(lines).encode()).findings if finding.verdict == "error"]
    assert {finding.rule for finding in errors} == {"input/unreadable-line"}
