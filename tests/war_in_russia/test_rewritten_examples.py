"""No illegal example is made clean by one more line that restates a fact, or by one name that is spelt anew."""

import re
from random import Random

import pytest

from auditor import catalog

RULES = [rule for rule in catalog.all_rules() if rule.id.startswith("wir/")]
HOUSE_RULES = [rule for rule in RULES if rule.topic != "the record"]  # the others' examples are rewritten already
SEED = 19
RESPELLINGS = [
    lambda name: f"the {name}",
    lambda name: f"{name}.",
    lambda name: name.replace(" ", ""),
    lambda name: re.sub(r"(\d+)(?:st|nd|rd|th)", r"\1", name),
    lambda name: re.sub(r"\bPz\b", "Panzer Corps", name.replace("Luftflotte", "LF").replace("West Front", "W Front")),
    lambda name: name.replace("XXIV", "24th").replace("XIV", "14").replace("VII", "7th").replace("13th", "XIII"),
    lambda name: re.sub("([a-z])([a-z])([a-z])", r"\1\3\2", name, count=1),
]


def restatements(game, chance):
    """Of each kind of fact, for each unit, city and side. A unit is put further off than an unlogged move would go."""
    yield from (
        "east edge 90",
        "grid squares",
        "mod Vanilla",
        "first side Soviet",
        "elsewhere clear",
        "Finland provoked",
    )
    yield from ("bridge 20,30 21,30 22,30", "river 0,0..75,60", "region Finland 0,0..75,60", "city Leningrad 1,1")
    for side in ("Axis", "Soviet"):
        yield from (f"{side} holds 0,0..75,60", f"{side} factories 20 light", f"{side} captures Leningrad")
    for unit in game.units.all:
        far = f"{chance.randrange(5, 12)},{chance.randrange(45, 60)}"
        nation = "Soviet" if unit.side == "Soviet" else chance.choice(["German", "Hungarian"])
        for clause in (
            *(f"at {far}", f"expected at {far}", "beyond the Urals", "under Reserve", "also called Spare"),
            *(nation, "hq", "armoured corps", "infantry corps"),
            *("has 9 panzer", "has 4 mountain", "has nothing", "air groups 4 training", "relieved"),
        ):
            yield f"{unit.name}: {clause}"


def is_flagged(report, rule):
    """The rule, or a line that clears it, is still reported. The examples' own lack of a `save` does not count."""
    about = [f for f in report.findings if rule.id in f.rule + f.message and "does not say when" not in f.message]
    return any(f.verdict != "notice" for f in about) or any(f.verdict in ("ruling", "error") for f in report.findings)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_no_restatement_clears_an_illegal_example(audit, rule):
    chance, lines = Random(f"{SEED} {rule.id}"), rule.illegal.splitlines()
    last_heading = max(number for number, line in enumerate(lines) if line.startswith("turn"))
    passed = []
    for line in restatements(audit(rule.illegal).replay, chance):
        place = chance.randint(last_heading + 1, len(lines))
        if not is_flagged(audit("\n".join([*lines[:place], line, *lines[place:]])), rule):
            passed.append((place, line))
    assert passed == []


@pytest.mark.parametrize("rule", HOUSE_RULES, ids=lambda rule: rule.id)
def test_no_respelling_clears_an_illegal_example(audit, rule):
    game = audit(rule.illegal).replay
    names = {name for unit in game.units.all for name in unit.names} | {town.name for town in game.chart.towns}
    logs = {
        rule.illegal[: mention.start()] + respell(name) + rule.illegal[mention.end() :]
        for name in names
        for mention in re.finditer(rf"\b{name}\b", rule.illegal)
        for respell in RESPELLINGS
    }
    assert [log for log in sorted(logs) if not is_flagged(audit(log), rule)] == []
