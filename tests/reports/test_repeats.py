"""Repeats of one rule are counted, and none is lost."""

import json
import re

import pytest

import auditor

RULE = "wir/missions-per-hq"


def campaign(turns):
    played = (
        f"turn {number}, Axis, clear\nHQ{number}: interdict B x2; interdict C x2\ncombat\nsave\n" for number in turns
    )
    return ("game War in Russia\n" + "".join(played)).encode()


@pytest.fixture(scope="module")
def report(audit):
    return audit(campaign(range(1, 31)))


@pytest.mark.parametrize("format", ["text", "markdown", "bbcode"])
def test_the_first_is_given_in_full_and_the_others_by_their_places(report, format):
    output = auditor.render(report, format)
    assert (output.count("house rule 15"), output.count("30 times")) == (1, 1)
    told = re.findall(r"also at line (\d+)", output) + re.findall(r"\d+", re.search("more: lines (.*)", output)[1])
    assert list(map(int, told)) == [finding.line for finding in report.findings if finding.rule == RULE][1:]


@pytest.mark.parametrize("format", ["text", "markdown", "bbcode", "html"])
def test_the_verbose_form_gives_each_in_full(report, format):
    output = auditor.render(report, format, verbose=True)
    assert (output.count("house rule 15"), "30 times" in output) == (30, False)


def test_programs_get_each_finding(report):
    findings = json.loads(auditor.render(report, "json"))["findings"]
    results = json.loads(auditor.render(report, "sarif"))["runs"][0]["results"]
    assert [each["rule"] for each in findings].count(RULE) == [each["ruleId"] for each in results].count(RULE) == 30


def test_a_few_repeats_keep_their_messages(audit):
    assert re.findall(r"also at line \d+: (HQ\d)", auditor.render(audit(campaign([1, 2, 3])))) == ["HQ2", "HQ3"]


def test_the_gravest_come_first(audit):
    output = auditor.render(audit(campaign([1]).replace(b"interdict C x2", b"interdict C") + campaign([5])[19:]))
    verdicts = re.findall(r"^(\w+)\[", output, re.MULTILINE)
    assert (verdicts[0], "unverified" in verdicts) == ("violation", True)


@pytest.mark.parametrize("whole_log", [False, True])
def test_a_page_folds_the_others_under_the_first(report, browser, whole_log):
    page = browser.new_page()
    page.set_content(auditor.render(report, "html", whole_log=whole_log))
    cards = page.locator(".finding:visible", has_text=RULE)
    assert (cards.count(), page.locator(".again.violation").count()) == (1, 29 * whole_log)
    page.click(".repeats.violation summary")
    assert cards.count() == 30
    page.uncheck("#show-violation")
    assert page.locator("section :is(.finding, .again, .repeats).violation:visible").count() == 0


def test_a_long_campaigns_foot_names_only_its_last_files(run):
    files = {f"{number}.turn": campaign([number]) for number in range(1, 9)}
    short, long = (run("check", *files, *option, files=files).stdout for option in ([], ["--verbose"]))
    assert (short.count("SHA-256"), "5 earlier files" in short, long.count("SHA-256")) == (3, True, 8)


def test_fifteen_rounds_fit_a_hundred_lines(audit, shared):
    report = audit(shared / "triplea/games/global_1940_long/final.tsvg")
    assert len(report.findings) > 10
    assert len(auditor.render(report).splitlines()) < 100
