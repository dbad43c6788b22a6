"""What a rule says follows from the settings in force."""

import json
import re
from html.parser import HTMLParser

import pytest

import auditor
from auditor import catalog
from auditor.core.errors import BadGame
from auditor.core.settings import Setting
from auditor.core.templates import filled, names_in

RULES = catalog.all_rules()
CLUB = """
    name = "Tom & <b>Jerry</b>"
    extends = ["1914"]
    [rules."aa/swiss-income"]
    value = 2
    [rules."aa/entrain-once-per-turn"]
    verdict = "notice"
    [rules."aa/entrain-before-combat"]
    enabled = false
    [[when]]
    from = 3
    "aa/ireland-investment.cost" = 5
"""


@pytest.mark.parametrize(
    ("template", "setting", "value", "words"),
    [
        ("{x:once|# times}", Setting("x", 3, ""), 1, "once"),
        ("{x:once|# times}", Setting("x", 3, ""), 0, "0 times"),
        ("{x:may|may not}", Setting("x", True, ""), False, "may not"),
        ("{x:near|far|off}", Setting("x", "a", "", choices=("a", "b", "c")), "c", "off"),
        ("{x:at most #|any}", Setting("x", None, "", kind=int), None, "any"),
        ("{x:at most #|any}", Setting("x", None, "", kind=int), 0, "at most 0"),
        ("{x:or}", Setting("x", ("a",), ""), ("{x}", "b#", "c"), "{x}, b# or c"),
        ("{x}", Setting("x", {}, ""), {"1943": 1, "1944": 2}, "1 in 1943 and 2 in 1944"),
    ],
)
def test_a_template_is_filled(template, setting, value, words):
    assert filled(template, {"x": setting}, lambda _: value) == words


def test_a_name_that_is_no_setting_is_the_authors_error():
    with pytest.raises(BadGame, match="'limt' is no setting"):
        filled("{limt}", {}, lambda _: 1)


def test_every_rule_can_be_worded_under_every_choice():
    for rule in RULES:
        for text in (rule.wording, rule.explanation):
            for setting in map(rule.template_settings.get, names_in(text)):
                values = (
                    setting.choices if setting.kind is str else {bool: (True, False), int: (1, 7)}.get(setting.kind)
                )
                for value in values or [setting.default]:
                    words = rule.worded(lambda each, s=setting, v=value: v if each is s else each.default, text)
                    assert not re.search("[{|}]", words), rule.id


def test_the_list_and_the_explanation_give_the_number_in_force(run):
    changed = ("--set", "aa/swiss-income.value=2")
    listed = json.loads(run("rules", "1914", *changed, "--format", "json").stdout)["rules"]
    assert "Switzerland is worth 2 IPCs" in [rule["summary"] for rule in listed]
    assert "Switzerland is worth 2 IPCs" in run("explain", "aa/swiss-income", *changed).stdout


def test_a_finding_gives_the_limit_that_holds_in_its_turn(audit):
    pack = b"""extends = "war-in-russia"
        [rules."wir/missions-per-hq"]
        limit = 2
        [[rules."wir/missions-per-hq".when]]
        from = 6
        limit = 1
    """
    log = "game War in Russia\n" + "".join(f"turn {n}, Axis, clear\nLF1: bomb Kiev x3\ncombat\nsave\n" for n in (5, 6))
    findings = audit(log, rules=[auditor.Source("club.toml", pack)]).findings
    assert {(each.round, each.clause.partition("at most ")[2]) for each in findings} == {
        (5, "2 air missions of one kind a turn"),
        (6, "1 air mission of one kind a turn"),
    }


def test_no_summary_spells_out_a_number_that_a_setting_can_change():
    words = {1: "one|once", 2: "two|twice", 3: "three", 4: "four", 5: "five", 6: "six"}
    for rule in RULES:
        fixed = re.sub(r"\{.*?\}", "", rule.wording)
        for setting in (each for each in rule.settings if type(each.default) is int):
            if setting.name not in names_in(rule.wording):
                assert not re.search(rf"\b({setting.default}|{words.get(setting.default)})\b", fixed), setting.key


class Text(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.parts, self.tags = [], set()
        self.feed(html.partition("<body>")[2])

    def handle_data(self, data):
        self.parts.append(data)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)


def test_the_agreement_reads_as_house_rules(run):
    page = Text(run("rules", "club.toml", "--format", "html", files={"club.toml": CLUB}).stdout)
    body, foot = "\n".join(page.parts).split("For the auditor")
    played, dropped = body.split("Rules that we do not play")
    assert "Switzerland is worth 2 IPCs" in played
    assert "From turn 3: in its purchase phase Germany may pay 5 IPCs" in played
    assert re.search(r"A power entrains once a turn.*\nA breach is only noted", played)
    assert "An entrain comes before" in dropped
    assert "An entrain comes before" not in played
    assert "aa/swiss-income.value to 2" in foot
    assert page.parts[0] == "Tom & <b>Jerry</b>"
    assert "b" not in page.tags


@pytest.mark.parametrize("pack", catalog.pack_names())
def test_no_id_or_raw_setting_stands_in_an_agreements_body(pack, run):
    body = "\n".join(Text(run("rules", pack, "--format", "html").stdout).parts).partition("For the auditor")[0]
    assert "Agreed by" in body
    assert not re.findall(r"\b(?:aa|wir|trc|triplea|vassal|dice)/[a-z]|[`=\[\]{}]|[a-z]_[a-z]|\b(?:true|false)\b", body)
