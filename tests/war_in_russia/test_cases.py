"""Logs that are marked with the findings due. The marks are model-labelled.

Marks are comments, several to a line if split by `;`. One that stands alone is about any line.

    # => VERDICT RULE    that finding
    # => passes RULE     no finding of that rule
    # => error           the line cannot be read
    # set: NAME=VALUE    a setting for the log

Violations and errors must be exactly the marked ones. A line `--- title` starts another log in the same file.
"""

import re
from collections import Counter
from pathlib import Path

import pytest


def logs():
    for path in sorted(Path(__file__).parent.glob("cases/**/*.turn")):
        head, *rest = re.split(r"^--- (.*)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
        if not rest:
            yield pytest.param(head, id=path.stem)
        for title, body in zip(rest[::2], rest[1::2], strict=True):
            yield pytest.param(head + body, id=f"{path.stem}: {title}")  # each starts with the file's opening lines


def marks_in(log):
    for number, line in enumerate(log.splitlines(), 1):
        code, _, marks = line.partition("# =>")
        for mark in filter(str.strip, marks.split(";")):
            verdict, _, rule = mark.strip().partition(" ")
            yield verdict, rule, number if code.strip() else None


@pytest.mark.parametrize("log", list(logs()))
def test_a_log_gets_the_findings_that_it_is_marked_with(audit, log):
    settings = dict(re.findall(r"# set: (.*?)=(.*)", log))
    findings = audit(re.sub("#.*", "", log).encode(), settings=settings).findings
    marks = list(marks_in(log))
    assert marks
    for verdict, rule, line in marks:
        found = [f for f in findings if rule in ("", f.rule) and line in (None, f.line)]
        if verdict == "passes":
            assert [f.message for f in found] == []
        else:
            assert verdict in [f.verdict for f in found], f"line {line}: {rule}"
    exact = Counter((f.verdict, f.line) for f in findings if f.verdict in ("violation", "error"))
    assert exact == Counter((verdict, line) for verdict, _, line in marks if verdict in ("violation", "error"))
