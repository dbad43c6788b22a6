"""Another author's game, with its grammar and its pack, works in every command."""

import json

import pytest

START = "game Skirmish\nGuard at 1\nturn 1, Red\n"
FILES = {
    "legal.turn": f"{START}Guard marches to 3",
    "far.turn": f"{START}Guard marches to 4",
    "game/1.turn": f"{START}Guard marches to 3",
    "game/2.turn": "game Skirmish\nturn 2, Red\nGuard marches to 9",
    "club.toml": """
        extends = ["skirmish"]
        [rules."club/no-bridge"]
        check = "forbid march where milestone = 3"
    """,
}


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("check legal.turn", 0, "No violation"),
        ("check far.turn", 1, "Guard marches 3 miles; the limit is 2"),
        ("check far.turn --set skirmish/range.miles=3", 0, "No violation"),
        ("check far.turn --format html", 1, "skirmish/range"),
        ("check game --jobs 1", 1, "Guard marches 6 miles"),
        ("check legal.turn --rules club.toml", 1, "club/no-bridge"),
        ("rules", 0, "skirmish/one-march"),
        ("rules skirmish --format markdown", 0, "# The rules of Skirmish"),
        ("rules --test skirmish", 0, "3 rules tested, 0 failed"),
        ("explain skirmish/range", 0, "Guard marches to 4"),
        ("events legal.turn", 0, '"kind": "march"'),
        ("state legal.turn", 0, '"Guard": 3'),
        ("new skirmish", 0, "game Skirmish"),
        ("next legal.turn", 0, "turn 2, Red"),
        ("dice legal.turn", 0, "no dice"),
        ("seal legal.turn", 0, '"game": "Skirmish"'),
    ],
)
def test_a_command(line, status, words, command):
    done = command(*line.split(), files=FILES)
    assert (done.returncode, words in done.stdout) == (status, True), done.stdout + done.stderr


def test_a_sealed_turn_can_be_proved(command):
    receipt = command("seal", "legal.turn", files=FILES).stdout
    assert command("check", "legal.turn", "--seal", "receipt", files={"receipt": receipt}).returncode == 0


def test_a_mistyped_line_is_explained(command):
    done = command("check", "log", "--format=json", files={"log": f"{START}Guard marhces to 3"})
    (error,) = json.loads(done.stdout)["findings"]
    help = "did you mean 'marches'? The nearest line that can be read is `Guard marches to 3`"
    assert (error["line"], error["column"], error["help"]) == (4, 7, help)


@pytest.mark.parametrize(("name", "status"), [("miles", 0), ("mlies", 2)])
def test_an_installed_pack_changes_settings_as_any_other_does(name, status, site, command):
    with (site / "skirmish/rules/skirmish.toml").open("a") as pack:
        pack.write(f'[settings]\n"skirmish/range.{name}" = 3\n')
    assert command("check", "far.turn", files=FILES).returncode == status
