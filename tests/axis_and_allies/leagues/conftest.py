"""Short invented summaries on small maps of our own."""

from functools import cache
from inspect import cleandoc

import pytest

from auditor.catalog import all_rules
from tests.axis_and_allies.leagues.small_maps import as_xml, table

GLOBAL = "World War II Global 1940 2nd Edition"
BALANCED = "World War II Global 1940 Balanced Mod3"
GAMES = {
    "classic": "World War II Classic",
    "revised": "World War II Revised",
    "anniversary": "World War II v3 1941",
    "global": GLOBAL,
    "balanced": BALANCED,
    "path": "WW2 Path to Victory",
    "lhtr": "World War II Revised LHTR",
}
STEPS = {
    "buy": "Purchase Units",
    "politics": "Politics",
    "cm": "Combat Move",
    "airborne": "Airborne Attack Move",
    "fight": "Combat",
    "ncm": "Non Combat Move",
    "late_buy": "Purchase Units",
    "place": "Place Units",
    "end": "Turn Complete",
}
STRICT = ["axis-and-allies-strict"]
GLOBAL_ORDER = ["Germans", "Russians", "Japanese", "Americans", "Chinese", "British", "UK_Pacific", "Italians", "ANZAC"]


@pytest.fixture(scope="session")
def league_rules():
    def is_ours(rule):
        modules = [each.handler.__module__ for each in (rule.checked_by or rule).handlers]
        return any(".base.unenforced." in module or ".base.league." in module for module in modules)

    return {rule.id for rule in all_rules() if is_ours(rule)}


@pytest.fixture(scope="session")
def map_for(tmp_path_factory):
    """A variant's map is Global's under its name, with the few options in which they differ here."""

    @cache
    def write(edition):
        game = table("global" if edition in ("balanced", "path") else edition) | {"name": GAMES[edition]}
        if edition == "path":
            game["options"]["Scramble To Sea Only"] = False
            game["Unit"]["carrier"]["requiresUnits"] = "harbour:factory_major"
        path = tmp_path_factory.mktemp("map") / f"{edition}.xml"
        path.write_text(as_xml(game), encoding="utf-8")
        return path

    return write


class Played:
    def __init__(self, report, rules):
        assert [f.message for f in report.findings if f.verdict == "error"] == []
        self.report = report
        self.findings = [f for f in report.findings if f.rule in rules]

    def of(self, rule):
        """The verdicts given under one rule."""
        return [str(f.verdict) for f in self.report.findings if f.rule == f"aa/{rule}"]

    def only(self, verdict, rule):
        """The one finding of these rules, notices of other rules apart."""
        found = [f for f in self.findings if f.verdict != "notice" or f.rule == f"aa/{rule}"]
        assert [(f.verdict, f.rule) for f in found] == [(verdict, f"aa/{rule}")], [f.message for f in found]
        return found[0]

    @property
    def quiet(self):
        assert [f.message for f in self.findings if f.verdict != "notice"] == []
        return True

    @property
    def edits(self):
        return " ".join(f.message for f in self.report.findings if f.rule == "triplea/edit")


def _edit(line):
    """`Germans to Poland: 1 armour` adds units; any other line is the edit's own text."""
    return (
        f"EDIT: {line}"
        if line.startswith(("Changing", "Editing", "Removing"))
        else f"EDIT: Adding units owned by {line}"
    )


@pytest.fixture
def play(audit, map_for, league_rules):
    """One turn. In round 1 the powers before it pass, and `given` changes the set-up; later the position is unknown."""

    def run(edition, player, *, round=1, given=(), with_map=True, settings=None, version=None, rules=(), **steps):
        name = GAMES[edition] + (f", version: {version}" if version else "")
        lines = [f"TripleA Turn Summary for game: {name}", "Game History", f"    Round: {round}"]
        if round == 1:
            order = GLOBAL_ORDER if edition in ("global", "balanced", "path") else [player]
            lines += [f"        Bid Purchase - {order[0]}", f"            {order[0]} buy nothing; 0 PU unused"]
            lines += [f"            {_edit(line)}" for line in given]
            for power in order[: order.index(player)] if player in order else order:
                lines += [f"        {STEPS[step]} - {power}" for step in ("buy", "cm", "ncm", "place", "end")]
        for step, text in steps.items():
            lines.append(f"        {STEPS[step]} - {player}")
            lines += [f"            {line.strip()}" for line in text.strip().splitlines()]
        options = {"map": map_for(edition) if with_map else None, "settings": settings or {}, "rules": rules}
        return Played(audit("\n".join(lines).encode(), **options), league_rules)

    return run


@pytest.fixture
def typed(audit, league_rules):
    def run(text, **options):
        log = f"game Axis & Allies Classic\n{cleandoc(text)}".replace("; ", "\n")
        return Played(audit(log.encode(), **options), league_rules)

    return run


@pytest.fixture(scope="session")
def battle():
    """A brief summary's battle, which the attacker loses to the last unit with no loss to the defender."""

    def text(site, attacker, attackers, defender, defenders):
        return f"""Battle in {site}
            {attacker} attack with {attackers}
            {defender} defend with {defenders}
            {defender} win with {defenders} remaining. Battle score for attacker is -1
            Casualties for {attacker}: {attackers}
            """

    return text
