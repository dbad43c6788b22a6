"""The ways in which players put the statements of 1914."""

import pytest

GERMANY = "setup | round 1, Germany"
REVOLT = "setup | Ireland: Germany, 2 rebels"


def infantry(report, territory, power="Germans"):
    return report.replay.position()["territories"][territory]["units"].get(power, {}).get("infantry", 0)


@pytest.mark.parametrize(
    "lines",
    [
        "Entrain: 3 inf from Alsace to Berlin",
        "entrained 3 inf Alsace-Ruhr-Hanover-Berlin",
        "rail 3 inf Alsace > Berlin",
        "3 inf Alsace > Berlin (entrain)",
        "3 inf Alsace > Berlin by rail",
        "3 inf entrain from Alsace to Berlin",
        "Germany entrains 3 inf from Alsace",
        "Germany entrain 3 inf Alsace > Berlin",
        "entrain from Alsace: 3 inf",
        "entrain Alsace > Berlin: 3 inf",
        "entrain 3 inf Alsace > Berlin (via Ruhr, Hanover)",
        "entrain 3 inf from Alsace to Berlin through Ruhr and Hanover",
        "entrain 3 inf Alsace to Berlin via Hanover",
        "entrain 3 inf from Alsace via Ruhr",
        "entrain 3 inf from Alsace via Ruhr, Hanover",
        "Entrain: | 3 inf Alsace > Berlin | 1 inf Kiel > Ruhr",
        "Entrain: | Alsace > Berlin: 3 inf",
        "Entrain: | 3 inf Alsace > Berlin via Ruhr",
        "Entrain: | 3 inf Hanover > Kiel | entrain 3 inf Alsace > Berlin",
        "entrain: none | 3 inf Hanover > Berlin",
    ],
)
def test_three_infantry_reach_berlin(play, lines):
    report = play(f"{GERMANY} | {lines}")
    assert (report.findings, infantry(report, "Berlin")) == ([], 16)


def test_only_the_power_whose_turn_it_is_entrains(play):
    (error,) = play(f"{GERMANY} | Austria entrains 3 inf from Tyrolia").findings
    assert (error.verdict, error.message) == ("error", "only the power whose turn it is entrains")


def test_rebels_are_counted_for_the_event_that_names_them(play):
    log = f"{REVOLT}, 1 inf | round 2, Britain | battle Ireland | Germany loses 1 inf; Germany loses 1 rebel"
    *_, soldier, count, rebel = play(log).record.events
    assert (soldier.kind, count.topic, count.amount, rebel.kind) == ("loss", "rebels", 1, "loss")


def test_rebels_have_no_turn_of_their_own(play):
    assert [finding.message for finding in play("round 2, rebels").findings] == ["'rebels' is no power of this game"]


def test_a_whole_route_after_via_is_the_one_judged(play, verdicts):
    log = "setup | Ruhr: Germany, 1 inf, 1 French inf | round 1, Germany | entrain 3 inf Alsace > Berlin via Ruhr, Han"
    assert verdicts(play(log)) == ["entrain-route-clear"]


@pytest.mark.parametrize(
    ("lines", "rebels"),
    [
        ("invest 3 in Ireland, roll 4", 0),
        ("spend 3 on Ireland: 4 (+1)", 0),
        ("invest 3: 4 +1 = 5, no revolt", 0),
        ("invest 3 | Germany rolls 4 +1 | Ireland does not revolt", 0),
        ("buy 8 inf, 2 art (32), save 0 | invest 3: 4", 0),
        ("buy 8 inf, 2 art (32), save 3 | invest 3: 4", 0),
        ("invest 3 | Irish revolt roll: 5+1 | Irish revolt | place 2 rebels", 2),
        ("invest 3: 5 +1, Ireland revolts: 2 Irish inf", 2),
        ("invest 3: 6 | Revolt in Ireland: 2 rebels", 2),
        ("invest 3: 6 | Ireland rebels: place 2 rebels", 2),
        ("invest 3: 6 | Ireland revolts | place | Ireland: 2 rebels", 2),
        ("invest 3: 6 | Ireland revolts | place in Ireland: 2 rebels", 2),
        ("invest 3: 6 | Ireland revolts | add 2 rebels", 2),
    ],
)
def test_germany_stirs_up_ireland(play, lines, rebels):
    report = play(f"{GERMANY} | {lines} | collect")
    assert (report.findings, infantry(report, "Ireland")) == ([], rebels)


def test_a_balance_above_a_payment_hides_no_overspending(play, verdicts):
    assert verdicts(play(f"{GERMANY} | buy 11 inf (33), save 2 | invest 3: 4")) == ["money"]


@pytest.mark.parametrize("line", ["tribute {}", "tribute: {} IPCs to Germany", "pay tribute of {}", "forfeit {} IPCs"])
def test_britain_pays(play, verdicts, line):
    found = [verdicts(play(f"{REVOLT} | round 3, Britain | {line.format(amount)}")) for amount in (2, 1)]
    assert found == [[], ["ireland-tribute"]]


@pytest.mark.parametrize(
    "line",
    [
        "Romanians mobilize 5 inf, 1 art",
        "Russia activates Romania",
        "Russia mobilizes 5 inf, 1 art in Romania",
        "place 5 inf, 1 art in Romania",
        "place | Romania: 5 inf, 1 art",
    ],
)
def test_a_friend_raises_its_army(play, line):
    report = play(f"setup | round 1, Russia | 1 inf Ukraine > Romania | {line} | collect 28")
    assert (report.findings, infantry(report, "Romania", "Russians")) == ([], 6)


@pytest.mark.parametrize(
    "line",
    [
        "Swiss mobilize 5 inf, 1 art as Italian",
        "Switzerland mobilizes 5 Italian inf, 1 Italian art",
        "Italy places 5 inf, 1 art in Switzerland",
    ],
)
def test_the_swiss_army_is_given_to_a_power(play, line):
    report = play(f"{GERMANY} | 6 inf Munich > Switzerland | {line}")
    assert (report.findings, infantry(report, "Switzerland", "Italians")) == ([], 5)


def test_bought_units_in_a_neutral_that_was_entered_before_are_no_muster(play, verdicts):
    log = "setup | Romania: Russia, 1 inf | round 2, Russia | buy 1 inf | 1 inf Ukr > Romania | place 1 inf in Romania"
    assert verdicts(play(log)) == ["place-in-capital"]


@pytest.mark.parametrize("ending", ["contested", "Holland is contested", "Result: Holland remains contested"])
def test_a_battle_ends_contested(play, ending):
    dice = "Germany rolls 2 inf: 5 6 | Dutch roll 3 inf: 4 5 6; 1 art: 5"
    report = play(f"{GERMANY} | 2 inf Ruhr > Holland | battle Holland | {dice} | {ending} | collect 35")
    assert (report.findings, report.replay.position()["contested"]) == ([], ["Holland"])


def test_new_units_go_to_the_capital_and_ships_to_the_harbour_named(play):
    report = play(f"{GERMANY} | buy 2 inf, 1 sub | place 2 inf | place 1 sub in Kiel | collect 35")
    assert (report.findings, infantry(report, "Berlin")) == ([], 15)
    assert report.replay.position()["territories"]["SZ 10"]["units"]["Germans"]["submarine"] == 1


def test_an_attacker_breaks_off_at_sea(play):
    log = "setup | round 1, Britain | 1 cruiser SZ 2 > SZ 7 | battle SZ 7 | G rolls 2 sub: 2 4 | UK rolls 1 cruiser: 5"
    assert play(f"{log} | Britain breaks off | collect 30").findings == []


def test_air_supremacy_is_an_air_battle(play):
    log = """
        setup | Poland: Russia, 1 inf, 1 ftr, 1 German inf, 1 German ftr | round 2, Germany | air supremacy Poland
        Germany rolls 1 ftr: 2 | Russia rolls 1 ftr: 3 | Russia loses 1 ftr
        battle Poland | Germany rolls 1 inf: 4; 1 ftr: 5 | Russia rolls 1 inf: 6 | collect 35
    """
    assert play(log).findings == []


def test_a_position_may_call_land_contested(play):
    report = play("setup | Poland: contested, 4 Russian inf, 6 German inf | round 2, Germany | collect 35")
    assert (report.findings, report.replay.position()["contested"]) == ([], ["Poland"])


@pytest.mark.parametrize(
    "lines",
    [
        "2 sub SZ 7 > SZ 8 | mines: 1 4 | Germany loses 1 sub",
        "2 sub SZ 7 > SZ 8 | Britain rolls mines SZ 8: 1 4 | Germany loses 1 sub to mines",
        "2 sub SZ 5 > SZ 9 > SZ 8 | mines SZ 9: 1 4 | Germany loses 1 sub in SZ 9 | mines SZ 8: 3",
    ],
)
def test_one_of_two_submarines_is_mined(play, lines):
    report = play(f"{GERMANY} | {lines} | collect 35")
    assert report.findings == []
    assert report.replay.position()["territories"]["SZ 8"]["units"] == {"Germans": {"submarine": 1}}


@pytest.mark.parametrize("lost", ["1 trn, 2 inf", "1 trn"])
@pytest.mark.parametrize("convoy", ["1 trn carrying 2 inf", "2 inf"])
def test_troops_sink_with_a_transport_that_is_mined(play, convoy, lost):
    log = f"setup | SZ 10: empty | Kiel: Germany, empty | round 1, Britain | {convoy} Lon > SZ 9 > SZ 10 > Kiel"
    report = play(f"{log} | mines SZ 10: 1 | Britain loses {lost} | collect 30")
    assert (report.findings, infantry(report, "Kiel", "British")) == ([], 0)


def test_to_submerge_at_the_head_of_a_round_is_to_do_so_after_the_last(play, verdicts):
    log = """
        setup | SZ 3: Britain, 1 bb | round 1, Germany | 2 sub SZ 7 > SZ 3 | battle SZ 3
        Germany rolls 2 sub: 5 6 | UK rolls 1 bb: 5 | round 2 | Germany submerges 1 sub
        Germany rolls {} | UK rolls 1 bb: 6 | Germany retreats
    """
    found = [verdicts(play(log.format(dice))) for dice in ("1 sub: 4", "2 sub: 4 4")]
    assert found == [[], ["sub-submerge-after-round"]]


@pytest.mark.parametrize(
    "lines",
    [
        "place 1 21 sub in SZ 10",
        "place 10 1 sub in SZ 10",
        "1 2 sub SZ 7 > SZ 8",
        "entrain 2 4 inf Alsace > Berlin",
        "3 inf Alsace > Switzerland | place 1 2 inf in Switzerland",
        "2 inf Prussia > Poland | battle Poland | Germany rolls 1 inf 2: 4 5",
    ],
)
def test_a_stray_number_is_not_taken_for_a_sea_zone(play, lines):
    (error,) = (finding for finding in play(f"{GERMANY} | {lines}").findings if finding.verdict == "error")
    assert error.message.endswith("is not understood here")
