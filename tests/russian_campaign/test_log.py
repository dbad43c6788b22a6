"""The typed log: what its lines mean, what a bad one costs, and the logs that the auditor writes itself."""

import datetime
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditor.core.errors import Unsupported
from auditor.core.events import Roll, as_json
from auditor.games.russian_campaign.odds import Odds
from auditor.games.russian_campaign.reader import FIRST_LOG

SOVIET = "Jul/Aug 1944, clear, Soviet impulse 1"
ATTACK = "Q16: 3Gd, 5Gd v 39Pz, 16-7 = 2-1, barrage (STAVKA N14) = 5-1, die 3, EX, defender takes DR to R18"


def events(report):
    return [{key: value for key, value in as_json(event).items() if key != "column"} for event in report.record.events]


def kinds(report):
    return [event.kind for event in report.record.events]


def said(report):
    return [(finding.rule, finding.verdict) for finding in report.findings]


def test_a_turn_as_players_write_it(play):
    report = play(f"{SOVIET} | 3Gd (8-6) P14-P15-Q15 | {ATTACK}")
    _, unit, move, attack, roll, result, retreat = report.record.events
    assert report.findings == []
    assert (unit.combat_factor, unit.movement_factor, move.route) == (8, 6, ("P14", "P15", "Q15"))
    assert (attack.attackers, attack.defenders) == (("3Gd", "5Gd"), ("39Pz",))
    assert (attack.attack_factors, attack.defence_factors, attack.odds, attack.shifted_odds) == (16, 7, "2-1", "5-1")
    assert isinstance(roll, Roll)
    assert (roll.faces, roll.player) == ((3,), "Soviet")
    assert (result.rolled, result.applied, result.chosen_by, retreat.destination) == ("EX", "DR", "defender", "R18")
    assert {event["turn"] for event in events(report)} == {20}
    game = report.replay
    assert (game.date, game.weather, game.unit("39pz").hex) == (datetime.date(1944, 7, 1), "clear", "R18")


@pytest.mark.parametrize(
    ("reply", "after"),
    [("", []), (" | M14: die 1, C", []), (" | M14: die 2, EX", ["loss"]), (" | M14: DR", ["retreat"])],
)
def test_only_the_order_for_the_result_that_came_up_is_an_event(play, reply, after):
    found = kinds(play(f"{SOVIET} | M14: 3-1  EX 9i  DR: L12{reply}"))
    assert [kind for kind in found if kind not in ("roll", "result")] == ["heading", "attack", *after]


def test_a_dr_taken_in_a_later_message_undoes_the_exchange(play):
    game = play(f"{SOVIET} | M14: 3Gd v 9i, 3-1, EX 3Gd, DR: M12 | M14: die 3, EX", "M14: defender takes DR").replay
    assert not game.unit("3Gd").is_lost
    assert (game.unit("9i").status, game.unit("9i").hex) == ("on map", "M12")


def test_a_reply_that_quotes_the_orders_repeats_nothing(play):
    orders = f"{SOVIET} | 3Gd (8-2) P14-P15-P16 | Q16: 3Gd v 9i, 2-1, barrage (range 2) = 5-1"
    report = play(orders, " | ".join(f"> {line}" for line in orders.split(" | ")) + " | Q16: die 3, C")
    assert [finding.rule for finding in report.findings] == ["input/copy"]
    assert (kinds(report).count("move"), kinds(report).count("attack")) == (1, 1)


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        (SOVIET, "Turn 20: Russian, weather clear, first impulse"),
        (SOVIET, "SOVIET IMPULSE 1 - July-August '44 - Clear"),
        (SOVIET, "Russian turn, Aug 1944, clear weather, 1st impulse:"),
        ("9i: move P14-P15-Q15", "9i p14 - p15 - q15"),
        ("9i: move P14-P15-Q15", "9i moves from P14 to P15 to Q15."),
        ("9i: move P14-P15-Q15", "9i: P14 -> P15 -> Q15"),
        ("9i: move P4-P5 (woods)", "9i: move P04-P05 through forest"),
        ("39Pz: German armor 8-7; at Q16", "39Pz: german Panzer (8-7), at q16"),
        ("SS1: SS panzergrenadier", "SS1: Waffen-SS panzer grenadier"),
        ("Q16: a, b v c1, 16-7 = 2-1, die 3, EX", "Q16: a + b vs. c1; 16 v 7 = 2:1; rolled 3 = exchange"),
        ("Q16: a v b, 2-1, die 3, C", "q16: a against b, odds 2 to 1, roll: 3, result contact"),
        ("Q16: 2-1, barrage (STAVKA N14) = 5-1", "Q16: 2-1 with artillery barrage from STAVKA N14, 5-1"),
        ("cities 10, 6 major", "Germany holds 10 cities, of which 6 are major"),
        ("cities 10, 6 major", "German cities: 4 minor, 6 major"),
        ("replacement points 10", "10 replacement points"),
        ("9i: replaced on KG1", "9i: replaces KG1"),
    ],
)
def test_other_spellings_mean_the_same(play, plain, other):
    assert "unread" not in kinds(play(plain))
    assert events(play(other)) == events(play(plain))


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("3Gd: mvoe A1-A2", 6, "'move'"),
        ("3Gd: Soviet Gaurds", 13, "'guards'"),
        ("3Gd: move A1-A2 (mountian)", 18, "'mountain'"),
        ("3Gd: move A1-A2-A3 through clear", 20, "2 hexes"),
        ("Q16: 3Gd v 9i, barage, 2-1", 16, "'barrage'"),
        ("Q16: 2-1, die 7", 11, "cannot show 7"),
        ("Q16: 2-1, die 3, EX, DR", 22, "defender takes DR"),
        ("Q16: 16-0", 6, "can be 0"),
        ("Good luck with this one!", 1, "start a remark with #"),
        ("citeis 10", 1, "'cities'"),
        ("Feb/Mar 1943", 1, "Jan/Feb"),
        ("Jul/Aug 1940", 1, "outside the game"),
        ("turn 5, Jul/Aug 1944", 9, "Jan/Feb 1942"),
        ("cities 4, 6 major", 11, "more major"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(play, line, column, words):
    (error,) = play(line).findings
    assert (error.verdict, error.line, error.column) == ("error", 2, column)
    assert words in f"{error.message} {error.help}"


@pytest.mark.parametrize(
    ("log", "line", "garbled"),
    [
        (f"{SOVIET} | K4: 3Gd v 9i, 10-1 | LINE | 3Gd K3-K4", "impulse 2", "impluse 2"),
        ("turn 10, Soviet | LINE | K4: 2-1, C, defender takes DR", "turn 11: Soviet", "trun 11: Soviet"),
        (f"{SOVIET} | STAVKA: at K1 | LINE | K9: 2-1, barrage = 5-1", "STAVKA: move to K4", "STAVKA: mvoe to K4"),
        (f"{SOVIET} | STAVKA: at K1 | LINE | STAVKA: replaced", "STAVKA: eliminated", "STAVKA: elimnated"),
        ("turn 14, Axis, impulse 2 | cities 9/5 | LINE | Soviet impulse 1 | 3A K1-K2", "cities 10", "citeis 10"),
        ("turn 14, Axis, impulse 1 | KG1: German | LINE | KG1 K1-K2 (zoc)", "KG1: SS", "KG1: SS batlegroup"),
    ],
)
def test_an_unread_line_accuses_nobody(play, log, line, garbled):
    def verdicts(text):
        return {finding.verdict for finding in play(log.replace("LINE", text)).findings}

    assert "violation" in verdicts("# nothing")
    assert not verdicts(line) & {"violation", "error"}
    assert verdicts(garbled) & {"violation", "error"} == {"error"}


def test_each_side_may_have_a_unit_of_one_name(play):
    game = play(
        f"{SOVIET} | 4A: Soviet 8-3; at K1 | 4A: Rumanian 2-3; at K2 | K2: 4A v 4A, 8-2 = 4-1, die 2, DR to K4"
    ).replay
    assert {unit.side: unit.hex for unit in game.units} == {"Soviet": "K1", "Axis": "K4"}


def test_a_unit_may_be_given_a_second_name(play):
    _, alias, position = play("39Pz: German armor; also called Schmidt; at P14").record.events
    assert (alias.unit, alias.alias, position.hex) == ("39Pz", "Schmidt", "P14")


def test_several_units_may_move_on_one_line(play):
    moves = play("3Gd P14-P15-Q15, SS1, 5Gd P13-P14").record.events
    assert [(move.unit, move.destination) for move in moves] == [("3Gd", "Q15"), ("SS1", "P14"), ("5Gd", "P14")]


def test_a_groups_own_rule_sees_the_turn_and_the_support(play, tmp_path):
    pack = tmp_path / "club.toml"
    check = """check = 'forbid attack where support = "barrage" and turn < 21'"""
    pack.write_text(f'name = "Club"\nextends = ["russian-campaign-2"]\n[rules."club/late"]\ntext = "No."\n{check}\n')
    report = play(f"{SOVIET} | K4: 2-1 | {ATTACK}", rules=[str(pack)])
    assert [(finding.rule, finding.verdict, finding.line) for finding in report.findings] == [
        ("club/late", "violation", 4)
    ]


def test_turns_out_of_order_are_an_error(play):
    assert ("input/turn-order", "error") in said(play(f"{SOVIET}\nturn 3, Soviet"))


def test_a_forfeit_is_the_result_and_ends_the_game(play):
    report = play("Jul/Aug 1943, German impulse 2 | cities 9, 5 major")
    assert said(report) == [("trc/german-city-minimum", "notice")]
    assert report.replay.position()["result"] == {"winner": "Soviet", "reason": "forfeit", "turn": 14}
    with pytest.raises(Unsupported, match="over"):
        report.replay.next_turn()


def test_the_first_log_and_the_clean_sample_have_no_findings(audit, root):
    assert audit(FIRST_LOG.encode()).findings == []
    assert audit(root / "samples/russian-campaign/clean.turn").findings == []


def test_the_clean_sample_is_clean_under_the_games_own_pack_and_with_the_option(audit, root):
    path = root / "samples/russian-campaign/clean.turn"
    assert audit(path, rules=["russian-campaign-2"]).findings == []
    with_option = audit(re.sub(rb"(?m)^# (?=rules|KG2)", b"", path.read_bytes()))
    assert with_option.findings == []
    assert with_option.replay.unit("47Pz").status == "on map"


@pytest.mark.parametrize(
    ("line", "column"),
    [
        ("9i: leaves battlegroup K1 (infantry 1-4), retreats M14-M13-M12", 24),
        ("M14: 3Gd v 9i, 2-1, die 6, DE, battlegroup K1 (infantry 1-4) from 9i to M12", 44),
    ],
)
def test_a_name_that_looks_like_a_hex_is_called_that(play, line, column):
    (finding,) = play(line).findings
    assert (finding.message, finding.column) == ("K1 cannot name a unit", column)


@pytest.mark.parametrize(
    "orders",
    ["2 to 1. If EX lose 9i", "2-1, if EX loses 9i, if DR retreat to L12", "2-1 EX lose 9i, DR retreat to L12"],
)
def test_an_order_in_words_for_a_result_that_did_not_come_up_is_no_event(play, orders):
    report = play(f"Jul/Aug 1941, clear, German impulse 1 | Q18: {orders} | Q18: die 3, Dl")  # the rules' own misprint
    assert report.findings == []
    assert [event.kind for event in report.record.events[1:]] == ["attack", "roll", "result"]
    assert report.record.events[-1].rolled == "D1"


def test_the_faulty_sample_breaks_just_the_rules_that_it_names(audit, root):
    path = root / "samples/russian-campaign/faulty.turn"
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    marked = [(number, rule, "violation") for number, line in lines for rule in re.findall(r"trc/\S+", line)]
    assert sorted((finding.line, finding.rule, finding.verdict) for finding in audit(path).findings) == sorted(marked)


def test_the_next_turn_restates_the_position(audit, root):
    path = root / "samples/russian-campaign/clean.turn"
    before = audit(path).replay
    skeleton = before.next_turn().encode()

    def placed(game):
        return {unit["name"]: unit for unit in game.position()["units"] if unit["status"] == "on map" and unit["hex"]}

    assert b"Sep/Oct 1943, German impulse 1" in skeleton
    assert placed(audit(skeleton).replay) == placed(before)
    assert said(audit(path, skeleton)) == [("trc/german-city-minimum", "unverified")]


@given(st.integers(1, 200), st.integers(1, 200))
def test_odds_are_the_best_whole_ratio_that_the_factors_reach(attack, defence):
    def is_reached(odds):
        left, right = map(int, str(odds).split("-"))
        return attack * right >= defence * left

    odds = Odds.of(attack, defence)
    assert is_reached(odds)
    assert not is_reached(Odds(odds.column + 1))


WORDS = re.findall(r"\S+", f"{ATTACK} KG1: leaves battlegroup replaced on at K1-K2 (zoc) combine into cities 0 AV DE:")


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=7), max_size=12))
def test_every_line_is_read_or_reported(play, lines):
    texts = [" ".join([("Q16:", "KG1:")[number % 2], *words]) for number, words in enumerate(lines)]
    report = play(" | ".join([SOVIET, *texts]))
    errors = [finding.line for finding in report.findings if finding.verdict == "error"]
    assert errors == [event.line for event in report.record.events if event.kind == "unread"]
