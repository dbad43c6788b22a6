"""No restatement or respelling makes an illegal example clean."""

import random
import re

import pytest

from auditor.catalog import all_rules
from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import LAST_TURN, turn_name
from auditor.games.russian_campaign.geography import GRIDS, hex_name

RULES = [rule for rule in all_rules() if rule.pack == "russian-campaign-2"]
SPELLINGS = {
    "Pz": ("the {}th Pz", "{} Panzer Corps", "{}. Panzerkorps"),
    "A": ("the {}th Army", "{} Army"),
    "Gd": ("{}Gds", "{} Guards", "{}th Guards Army"),
    "i": ("{} Inf", "the {}th Corps"),
}
TRIES = 2  # of each kind, on each example


def heading(event, later):
    return f"{turn_name(min(event.stated_turn + later, LAST_TURN))}, {event.side} impulse {event.stated_impulse}"


def restatements(report, text):
    """By kind, lines that say again, and differently, what the example has said."""
    units = [unit.name for unit in report.replay.units]
    hexes = sorted({word for word in re.findall(r"\w+", text) if hex_name(word) == word})
    attacks = [event for event in report.record.events if isinstance(event, events.Attack)]
    headings = [event for event in report.record.events if isinstance(event, events.Heading) and event.stated_turn]

    def of_units(*sayings):
        return [f"{unit}: {saying}" for unit in units for saying in sayings]

    return {
        "grid": [f"grid {grid}" for grid in GRIDS],
        "terrain": [f"{terrain} {place}" for place in hexes for terrain in ("clear", "woods")],
        "city": [f"{size}city Tula {place}" for place in hexes for size in ("", "major ")],
        "entry": [f"{side} entry hexes {place}" for place in hexes for side in ("German", "Soviet")],
        "nation": of_units("German", "Finnish", "Soviet", "SS", "Guards"),
        "kind": of_units("mountain", "armor", "infantry", "panzergrenadier", "hq", "battlegroup", "corps"),
        "factors": of_units("1-1", "4-9", "40-9"),
        "hex": of_units("at Z40", "expected at Z40", "stays"),
        "loss": of_units("eliminated", "surrendered", "removed"),
        "retreat": of_units("retreats to Z40"),
        "alias": of_units("also called Schmidt", *(f"also called {unit}" for unit in units)),
        "weather": [f"weather {weather}" for weather in ("clear", "mud", "snow")],
        "heading": [heading(each, 0) for each in headings[:1]],
        "totals": ["replacement points 99", "cities 20, 10 major"],
        "attack": [f"{each.target}: {words}" for each in attacks for words in ("1-1", "die 1, C", "result DE")],
    }


def respellings(lines):
    """Every way to give one unit another spelling from one line on."""
    for number, suffix in sorted(set(re.findall(r"\b(\d+)(Pz|A|Gd|i)\b", "\n".join(lines)))):
        name = re.compile(rf"\b{number}{suffix}\b")
        for start in [index for index, line in enumerate(lines) if name.search(line)][1:]:
            for spelling in SPELLINGS[suffix]:
                yield [*lines[:start], *(name.sub(spelling.format(number), line) for line in lines[start:])]


def is_restatement(saying, above):
    """The first word on a unit or an attack restates nothing."""
    subject, colon, _ = saying.partition(":")
    return not colon or subject in "\n".join(above)


def rewritings(report, text, dice):
    """Each kind of line is put in below the first heading, since what stands above that is the agreed set-up."""
    lines = text.splitlines()
    opening = next(event for event in report.record.events if isinstance(event, events.Heading))
    first = opening.line
    for later in (1, 6):  # below any order, a later date would be the next turn, and no restatement
        yield [*lines[:first], heading(opening, later), *lines[first:]]
    for sayings in restatements(report, text).values():
        tries = [(saying, at) for saying in sayings for at in range(first, len(lines) + 1)]
        tries = [(saying, at) for saying, at in tries if is_restatement(saying, lines[:at])]
        for saying, at in dice.sample(tries, min(TRIES, len(tries))):
            yield [*lines[:at], saying, *lines[at:]]
    respelt = list(respellings(lines))
    yield from dice.sample(respelt, min(TRIES, len(respelt)))


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_an_illegal_example_is_never_made_clean(audit, rule):
    options = {"rules": [rule.pack], "settings": rule.example_settings}
    clean = []
    for lines in rewritings(audit(rule.illegal, **options), rule.illegal, random.Random(rule.id)):
        findings = audit("\n".join(lines), **options).findings
        assert "input/unreadable-line" not in [finding.rule for finding in findings], lines
        if all(finding.verdict == "notice" or finding.rule == "input/no-play" for finding in findings):
            clean.append(lines)
    assert clean == []
