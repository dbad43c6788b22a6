"""A wrong declaration fails at once, with a message for its author."""

import pytest

LOG = {"log": "game Skirmish\nGuard at 1\nturn 1, Red\nGuard marches to 3"}


def spoil(site, file, right, wrong):
    path = site / "skirmish" / file
    assert right in path.read_text()
    path.write_text(path.read_text().replace(right, wrong))


@pytest.mark.parametrize(
    ("file", "right", "wrong", "words"),
    [
        ("__init__.py", "GAME =", "PLAY =", "skirmish:GAME cannot be loaded: AttributeError"),
        ("__init__.py", "    replay=Road,\n", "", "missing 1 required keyword-only argument: 'replay'"),
        ("__init__.py", "replay=Road", 'replay="skirmish.replay:Rode"', "skirmish.replay:Rode cannot be loaded"),
        ("__init__.py", "[RULES.name]", "RULES.name", "the `default` of the game skirmish must be a list"),
        ("__init__.py", "[RULES.name]", '["other"]', "wants the pack other, which is in none of its `rulebooks`"),
        ("__init__.py", '    id="skirmish"', '    id="war-in-russia"', "two installed games are called war-in-russia"),
        ("house_rules.py", "skirmish.toml", "rules.toml", "rules.toml is missing"),
        ("house_rules.py", "skirmish/one-march", "skirmish/range", "two rules are called skirmish/range"),
        ("house_rules.py", "skirmish/one-march", "One March", "'One March' cannot be a rule's id"),
        ("house_rules.py", "skirmish/one-march", "skirmish/stray", "skirmish/stray has no legal example"),
        ("house_rules.py", 'source="rule 2",', 'source="rule 2", group="x",', "skirmish.toml does not have"),
        ("house_rules.py", 'Setting("miles"', 'Setting("until"', "cannot have a setting called 'until'"),
        ("house_rules.py", '"miles", 2', '"miles", 2.5', "the setting 'miles' cannot be a float"),
        ("house_rules.py", "ONE_MARCH.on(March)", "ONE_MARCH.on", "as in @RULE.on(Move)"),
        ("house_rules.py", "needs=[POSITIONS]", "needs=POSITIONS", "`needs` takes a list of Facts"),
        ("house_rules.py", "march_once(march: March, ", "march_once(", "must take the moment, the replay and a Check"),
        ("house_rules.py", "    settings=[MILES],\n", "", "skirmish/range reads 'miles', which is in no rule's"),
        ("house_rules.py", 'Breach(march, f"{march.unit} may', 'Breach(road, f"{march.unit} may', "at an event"),
        ("events.py", ", eq=False)", ")", "Turn needs @dataclass("),
        ("events.py", "@dataclass(frozen=True, slots=True, kw_only=True, eq=False)", "", "Position needs @dataclass("),
        ("events.py", '    kind = "march"\n', "", 'March needs a line such as kind = "move"'),
        ("events.py", 'kind = "march"', 'kind: str = "march"', "with no annotation"),
        ("events.py", "    opens_turn = True\n", "", "no event has opens_turn = True"),
        ("replay.py", "        super().__init__(record)\n", "", "must be a Replay, and call super().__init__"),
        ("skirmish.lark", "| march", "| walk", "the grammar skirmish.lark cannot be loaded: GrammarError"),
    ],
)
def test_a_wrong_declaration(file, right, wrong, words, site, command):
    spoil(site, file, right, wrong)
    done = command("check", "log", files=LOG)
    said = " ".join((done.stdout + done.stderr).split())
    assert (done.returncode, words in said, "Traceback" in said) == (2, True, False), said


@pytest.mark.parametrize("line", ["rules", "new skirmish", "explain range", "check .", "seal log", "state log"])
def test_every_command_says_so(line, site, command):
    spoil(site, "__init__.py", "GAME =", "PLAY =")
    done = command(*line.split(), files=LOG)
    assert (done.returncode, "cannot be loaded" in done.stdout + done.stderr) == (2, True), done.stdout + done.stderr


def test_a_crash_shows_its_traceback_only_on_request(site, command):
    spoil(site, "house_rules.py", "if march.unit in road.marched:", "if road.milestones['a secret']:")
    plain, debugging = command("check", "log", files=LOG), command("--debug", "check", "log")
    assert (plain.returncode, "secret" in plain.stdout + plain.stderr, "--debug" in plain.stdout) == (2, False, True)
    assert "in march_once" in debugging.stderr
    assert "KeyError: 'a secret'" in debugging.stderr
