"""The base game, in typed logs."""

import pytest

FRONT = "setup | Poland: Russia, 2 inf, 3 German inf | round 2, Germany"
SERBIA = "round 1, Austria | 5 inf Budapest > Serbia"
RIPE = "setup | Belarus: Germany, 1 inf | Livonia: Germany, 1 inf | Ukraine: Austria, 1 inf"
COAST = "setup | Picardy: France, 2 inf, 3 British inf, 4 German inf"
PEACE = "setup | Russian Revolution | Belarus: Germany, 3 inf | Poland: Russia, 2 inf, 3 German inf | round 5, Germany"
MISS = "Russia rolls 2 inf: 5 6"


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (f"{FRONT} | collect 35", []),
        (f"{FRONT} | collect 38", ["money"]),
        ("setup | Poland: Russia, 2 inf, 3 German inf | round 2, Russia | collect 25", ["money"]),
        (f"{FRONT} | 1 inf Poland > Livonia", ["contested-move"]),
        (f"{FRONT.replace('setup', 'setup | Livonia: Russia, 1 inf, 1 German inf')} | 1 inf Poland > Livonia", []),
        (f"{FRONT.replace('setup', 'setup | Livonia: Russia, 1 inf, 1 AH inf')} | 1 inf Pol > Liv", ["contested-move"]),
        (f"{FRONT.replace('setup', 'setup | Galicia: Austria, 1 German inf')} | 1 inf Poland > Galicia", []),
        (f"{COAST} | round 2, Britain | 2 inf Picardy > SZ 9 > London", []),
        (f"{COAST} | round 2, Britain | 2 inf Picardy > SZ 9 | collect 30", []),
        (f"{COAST} | round 2, Britain | 2 inf Picardy > SZ 9 > SZ 8 > Brest", ["contested-move"]),
        (f"{COAST} | round 2, Britain | 1 inf Picardy > SZ 9 | 1 inf SZ 9 > Belgium", ["contested-move"]),
        (f"{COAST} | round 2, Britain | 1 inf Picardy > SZ 9 | 1 inf London > SZ 9 | 1 inf SZ 9 > Belgium", []),
        (f"{PEACE} | 1 inf Belarus > Poland | collect 37", []),
        (f"{PEACE} | battle Poland | Germany rolls 3 inf: 4 5 6 | {MISS}", ["ruling armistice"]),
        (f"{PEACE.replace('setup', 'setup | Moscow: Russia, empty')} | 1 inf Belarus > Moscow", ["ruling armistice"]),
        (f"{RIPE} | Poland: Germany, 1 inf | round 4, Russia | collect 15 | revolution | Russia has 0 IPCs", []),
        ("setup | round 1, Germany | 1 ftr Berlin > SZ 11", ["unverified fighter-landing"]),
        ("setup | SZ 11: Germany, 1 trn | round 1, Germany | 1 ftr Berlin > SZ 11 | collect 35", []),
        ("position | Silesia: Germany, 1 inf | round 2, Germany | 1 inf Poland > Livonia", []),
        ("setup | round 1, Germany | 1 inf Berlin > Hanover > Ruhr", ["move-range"]),
        ("setup | round 1, Germany | 1 inf Berlin > Hanover | noncombat move | 1 inf Berlin > Kiel", []),
        (f"{FRONT} | battle Poland | Germany rolls 3 inf: 4 5 6 | {MISS} | 1 inf Berlin > Kiel", ["phase-order"]),
        (
            f"{FRONT} | battle Poland | Germany rolls 3 inf: 4 5 6 | {MISS} | Germany retreats",
            ["land-battle-one-round"],
        ),
        (f"{FRONT} | battle Poland | Germany rolls 3 inf: 1 5 6 | {MISS} | Russia loses 1 inf | collect 35", []),
        (f"{FRONT} | battle Poland | Germany rolls 3 inf: 1 2 6 | {MISS} | Russia loses 2 inf | collect 38", []),
        (f"{FRONT} | battle Poland | collect 38", ["unverified phase-order"]),
        (f"{FRONT} | battle Poland | Germany takes Poland with 2 inf | collect 38", ["unverified battle-dice"]),
        (f"{FRONT} | Germany takes Poland", ["unverified capture"]),
        (f"{FRONT} | 3 inf Poland > Prussia | Russia takes Poland", []),
        ("setup | round 1, Germany | 1 ftr Berlin > Holland | collect 35", ["army-needs-infantry"]),
        ("setup | round 1, Germany | buy 1 inf | 13 inf Berlin > Kiel | place 1 inf in Berlin | collect 35", []),
        ("setup | round 1, Germany | 13 inf Berlin > Kiel", ["unverified army-needs-infantry"]),
        ("setup | round 1, Germany | buy 1 inf | place 1 inf in Kiel", ["place-in-capital"]),
        ("setup | round 1, Britain | 1 inf, 1 art London > SZ 9 > Picardy | collect 30", []),
        ("setup | round 1, Britain | 3 inf London > SZ 9 > Picardy | collect 30", ["transport-load"]),
        ("setup | round 1, Germany | 2 sub SZ 7 > SZ 8 | collect 35", ["unverified mines"]),
        ("setup | round 1, Germany | 2 sub SZ 7 > SZ 8 | mines SZ 8: 1 4 | loses 1 sub in SZ 8 | collect 35", []),
        (f"{SERBIA} | collect 26", ["must-attack"]),
        (f"{SERBIA} | battle Serbia | Austria rolls 5 inf: 3 4 5 6 6 | Russia rolls 3 inf: 4 5 6; 1 art: 4", []),
        (
            f"{SERBIA} | battle Serbia | Austria rolls 5 inf: 3 4 5 6 6 | Serbia rolls 2 inf: 4 5; 1 art: 4",
            ["ruling neutral-mobilization"],
        ),
        ("setup | round 1, France | 1 inf Picardy > Belgium | collect 26", []),
        ("setup | round 1, Germany | 1 inf Kamerun > Belgian Congo | collect 36", []),
        (f"{RIPE} | Poland: Germany, 1 inf | round 4, Russia | round 4, Germany", []),
        (f"{RIPE} | round 4, Russia | Russian Revolution", ["russian-revolution"]),
        (f"{RIPE} | Moscow: Russia, 1 inf, 1 German inf | round 4, Russia | revolution", ["ruling russian-revolution"]),
        ("position | round 4, Russia | Russian Revolution", ["unverified russian-revolution"]),
        ("setup | Russian Revolution | round 5, Russia", ["russian-revolution"]),
        ("setup | Russian Revolution | Paris: Germany, 1 inf | round 5, Germany | Central Powers win", ["victory"]),
        ("setup | Berlin: France, 1 inf | Vienna: Italy, 1 inf | round 5, Italy | Allies win", []),
        ("setup | Berlin: France, 1 inf | Vienna: Italy, 1 inf | round 5, Italy | collect", ["notice victory"]),
        ("setup | round 1, Germany | entrain 3 inf Alsace > Berlin", ["house-rule-not-in-force"]),
        ("setup | round 1, Germany | invest 3: 4", ["house-rule-not-in-force"]),
    ],
)
def test_a_turn(play, verdicts, log, expected):
    assert verdicts(play(log, rules=())) == expected


@pytest.mark.parametrize(
    ("attackers", "lines", "expected"),
    [
        ("1 inf, 1 tank", "Germany rolls 1 inf: 6; 1 tank: 6 | Russia rolls 2 inf: 1 6", []),
        ("1 inf, 1 tank", "Germany rolls 1 inf: 6; 1 tank: 6 | Russia rolls 2 inf: 1 2 | collect", ["battle-losses"]),
        ("1 inf, 1 tank", "Germany rolls 1 inf: 6; 1 tank: 6 | Russia rolls 2 inf: 1 6 | tank absorbs 1 hit", []),
        (
            "1 inf, 1 tank",
            "Germany rolls 1 inf: 6; 1 tank: 6 | Russia rolls 2 inf: 1 2 | tank absorbs 2 hits | collect",
            ["battle-losses"],
        ),
        ("1 inf, 1 art, 1 ftr", f"Germany rolls 1 inf: 6; 1 art: 4; 1 ftr: 6 | {MISS} | Russia loses 1 inf", []),
        ("1 inf, 1 art", f"Germany rolls 1 inf: 6; 1 art: 4 | {MISS} | Russia loses 1 inf", ["battle-losses"]),
        (
            "1 inf, 1 art",
            f"Germany rolls 1 inf: 4; 1 art: 6 | {MISS} | Russia loses 1 inf",
            ["ruling artillery-support"],
        ),
        ("1 inf, 1 art", f"Germany rolls 1 inf: 5; 1 art: 6 | {MISS} | Russia loses 1 inf", ["battle-losses"]),
        ("2 inf, 1 art", f"Germany rolls 2 inf: 1 2; 1 art: 6 | {MISS} | Russia loses 1 inf", ["battle-losses"]),
        ("1 inf, 1 art", f"Germany rolls 1 supported inf: 3; 1 art: 6 | {MISS} | Russia loses 1 inf", []),
        (
            "1 inf",
            f"Germany rolls 1 inf: 6 | {MISS} | battle Poland | Germany rolls 1 inf: 5 | {MISS}",
            ["land-battle-one-round"],
        ),
        ("1 inf, 1 art", f"Germany rolls 1 inf: 6 | {MISS} | Germany rolls 1 art: 4", []),
    ],
)
def test_a_land_battle(play, verdicts, attackers, lines, expected):
    log = f"setup | Poland: Russia, 2 inf | Silesia: Germany, {attackers} | round 4, Germany | {attackers} Sil > Pol"
    assert verdicts(play(f"{log} | battle Poland | {lines}", rules=())) == expected


def test_submarines_have_no_first_shot_and_defend_on_a_two(play, verdicts):
    log = """
        setup | SZ 3: Britain, 1 cruiser | round 1, Germany | 1 sub SZ 7 > SZ 3 | battle SZ 3
        Germany rolls 1 sub: 2 | Britain rolls 1 cruiser: 3 | Britain loses 1 cruiser | Germany loses 1 sub
    """
    assert verdicts(play(log, rules=())) == []
    assert verdicts(play(log)) == ["sub-hits-preemptive"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("2 inf, 2 ftr London > SZ 9 > Picardy", []),
        ("1 inf, 1 ftr London > SZ 9 > SZ 8 > SZ 15 > Bordeaux", []),
        ("1 trn carrying 1 inf, 1 ftr London > SZ 9 > SZ 8 > SZ 15 > Bordeaux", []),
        ("1 inf, 1 ftr London > SZ 9 | 1 trn SZ 9 > SZ 8 > SZ 15 | 1 inf, 1 ftr SZ 15 > Bordeaux", []),
        ("1 inf, 1 ftr London > SZ 9 | 1 trn SZ 9 > SZ 8 > SZ 15", []),
        ("2 inf, 1 ftr London > SZ 9 > SZ 8 > SZ 15 > Bordeaux", ["transport-load"]),
        ("2 inf, 1 ftr London > SZ 9", ["fighter-landing"]),
    ],
)
def test_a_fighter_flies_beside_a_transport_or_takes_room_on_it(play, verdicts, lines, expected):
    log = f"setup | London: Britain, 6 inf, 2 ftr | round 2, Britain | {lines} | collect 30"
    assert verdicts(play(log, rules=())) == expected


def test_a_fighter_sinks_with_its_transport_and_does_not_fire(play):
    report = play("""
        setup | SZ 3: USA, 1 trn, 1 inf, 1 ftr | round 5, Germany | 2 sub SZ 7 > SZ 3 | battle SZ 3
        Germany rolls 2 sub: 1 5 | USA loses 1 trn | collect 35
    """)
    assert report.findings == []
    assert report.replay.position()["territories"]["SZ 3"]["units"] == {"Germans": {"submarine": 2}}


def test_without_the_errata_an_allys_land_is_no_refuge_from_the_front(play, verdicts):
    log = f"{FRONT.replace('setup', 'setup | Galicia: Austria, 1 German inf')} | 1 inf Poland > Galicia"
    assert verdicts(play(log, settings={"aa/contested-move.errata": False})) == ["contested-move"]


@pytest.mark.parametrize(("income", "owner"), [(32, "British"), (30, "French")])
def test_an_ally_that_clears_a_contested_neutral_may_take_it(play, income, owner):
    report = play(f"""
        setup | Belgium: France, 1 German inf, 2 British inf | round 2, Britain | battle Belgium
        Britain rolls 2 inf: 1 5 | Germany rolls 1 inf: 5 | Germany loses 1 inf | collect {income}
    """)
    assert (report.findings, report.replay.position()["territories"]["Belgium"]["owner"]) == ([], owner)


@pytest.mark.parametrize(("land", "expected"), [("Serbia", []), ("Poland", ["money"])])
def test_only_its_first_owner_is_sure_of_land_in_which_all_have_fallen(play, verdicts, land, expected):
    log = f"""
        setup | {land}: Russia, 1 inf, 1 Austrian inf | round 2, Russia | battle {land}
        Russia rolls 1 inf: 1 | Austria rolls 1 inf: 2 | Austria loses 1 inf | Russia loses 1 inf
    """
    assert verdicts(play(f"{log}    collect {25 if land == 'Serbia' else 22}")) == expected


def test_land_that_one_side_leaves_falls_to_the_other(play):
    report = play("setup | Poland: Russia, 2 inf, 3 German inf | round 2, Russia | 2 inf Poland > Livonia | collect 22")
    assert report.findings == []
    assert report.replay.position()["territories"]["Poland"]["owner"] == "Germans"


@pytest.mark.parametrize(("line", "in_doubt"), [("repair 1 bb SZ 10", False), ("buy 1 inf", True)])
def test_a_free_repair_is_in_doubt_unless_it_is_logged(play, line, in_doubt):
    report = play(f"setup | SZ 10: Germany, 1 damaged bb | round 2, Germany | {line}")
    assert bool(report.replay.position()["doubts"]) == in_doubt


def test_a_neutral_army_belongs_to_the_first_power_that_moves_it(play, verdicts):
    log = """
        setup | round 1, Ottomans | 1 inf Constantinople > Greece | battle Greece
        Turkey rolls 1 inf: 6 | Greece rolls 3 inf: 1 5 6; 1 art: 6 | Turkey loses 1 inf
        round 1, Italy | 2 inf Greece > Albania | collect 18
    """
    assert verdicts(play(log, rules=())) == []


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("research 1 die: 6", "Axis & Allies 1914 has no such statement"),
        ("raid Paris", "Axis & Allies 1914 has no raids, escorts, airlifts or kamikazes"),
        ("Poland mobilizes 3 inf", "'Poland' is no neutral that has an army to raise"),
        ("place 1 rebel in Wales", "rebels rise in Ireland, and not in 'Wales'"),
        ("Poland revolts", "'Poland' cannot revolt"),
        ("invest 3: 7", "a die cannot show 7"),
        ("1 inf Berlin > SZ 31", "'SZ 31' is no place on this board"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(play, line, said):
    assert [finding.message for finding in play(f"setup | round 1, Germany | {line}").findings] == [said]


def test_a_pack_of_the_other_edition_is_refused(audit, play, verdicts):
    assert verdicts(play("round 1, Austria", rules=["classic-andersson"])) == ["error input/bad-pack"]
    classic = "game Axis & Allies Classic\nround 1, Russia\n"
    assert verdicts(audit(classic, rules=["1914"])) == ["error input/bad-pack"]
    assert "1914" in audit(classic + "Ireland revolts").findings[0].help


def test_the_first_log_and_each_next_one_are_clean(run):
    log = run("new", "1914").output.replace("# rules 1914 ", "rules 1914 ")
    for _ in range(9):
        assert run("check", "--strict", "-", stdin=log).exit_code == 0
        log += run("next", "-", stdin=log).output
    assert "round 2, Russians" in log
