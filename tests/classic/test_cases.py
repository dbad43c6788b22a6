"""Whole turns as players type them, each with every finding that it must get.

A case begins `== title -> rule ...`, with `?` before a rule that is unverified and `~` before a notice. Rulings are
left out: these dice are made up, and these defenders choose their own losses.
"""

import json
import re
from pathlib import Path

import pytest

PACKS = {"base": "", "andersson": "classic-andersson", "artillery": "classic-artillery"}
MARKS = {"violation": "", "error": "", "unverified": "?", "notice": "~"}
GROUPS = {
    "two-hit-battleships": "bb ",
    "kamikaze": "kamikaze ",
    "air-transport": ("lift ", "drop ", "para "),
    "assault-guns": "guns ",
    "flak88": "88 ",
    "ss-panzers": "ss ",
    "fighter-cover": ("escort ", "intercept "),
    "new-complexes": ("setback ", "economic "),
}


def cases(name):
    text = (Path(__file__).parent / "cases" / f"{name}.txt").read_text(encoding="utf-8")
    for block in re.split(r"(?m)^== ", text)[1:]:
        heading, _, lines = block.partition("\n")
        title, _, expected = heading.partition(" -> ")
        yield title, lines, sorted(expected.split())


def found(classic, pack, lines, **settings):
    for key, value in re.findall(r"(?m)^# set (\S+)=(.*)", lines):
        settings[key] = json.loads(value) if value in ("true", "false") or value.isdecimal() else value
    heading = f"rules {pack}\n" if pack and not re.search("(?m)^rules ", lines) else ""
    findings = classic(heading + lines, settings=settings).findings
    return sorted(MARKS[f.verdict] + f.rule.removeprefix("aa/") for f in findings if f.verdict in MARKS)


@pytest.mark.parametrize(
    ("pack", "lines", "expected"),
    [pytest.param(pack, *case, id=f"{name}: {title}") for name, pack in PACKS.items() for title, *case in cases(name)],
)
def test_case(classic, pack, lines, expected):
    assert found(classic, pack, lines) == expected


@pytest.mark.parametrize("group", GROUPS)
def test_a_group_needs_no_other(classic, group):
    others = {f"classic-andersson.{other}": False for other in GROUPS if other != group}
    shared = (
        "kamikaze plus one hit",
        "kamikaze bb absorbs",
        "kamikaze target holds",
        "guns ss",
        "guns defend",
        "88 pairing",
        "kamikaze and normal",
        "kamikaze from a",
    )
    for title, lines, expected in cases("andersson"):
        if title.startswith(GROUPS[group]) and not title.startswith(shared):
            assert found(classic, "classic-andersson", lines, **others) == expected, title
