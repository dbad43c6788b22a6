"""Each number in a rule of 1914, from both sides."""

import pytest

G = "round 3, Germany"
CHANNEL = "setup | Picardy: France, 1 inf, 10 British inf | round 2, Britain"
DUEL = "setup | SZ 3: Britain, 1 bb | round 1, Germany | 2 sub SZ 7 > SZ 3 | battle SZ 3"
UNSEEN_IRELAND = "position | London: Britain, 1 inf | round 3, Britain"
REBELS = "setup | Ireland: Germany, {} rebels | " + G
ALLIES_TRAIN = f"setup | Alsace: Germany, 1 inf, 2 Austrian inf | {G} | entrain 2 Austrian inf Alsace > Berlin"
EARLY = {"aa/sub-submerge-after-round.early": True}
LIFETIME = {"aa/ireland-rebel-cap.counted": "lifetime"}


@pytest.mark.parametrize(
    ("log", "settings", "expected"),
    [
        (f"setup | {G} | entrain 1 inf Als > Ruhr > Han > Ber", {"aa/entrain-contiguous-path.shortest": True}, []),
        (f"setup | {G} | entrain 1 inf Als > Ruhr > Ber", {}, ["entrain-contiguous-path"]),
        (f"{CHANNEL} | entrain 2 inf Pic > SZ 9 > Lon", {"aa/entrain-sea-transport.capacity": 2}, []),
        (
            f"{CHANNEL} | entrain 3 inf Pic > SZ 9 > Lon",
            {"aa/entrain-sea-transport.capacity": 2},
            ["entrain-sea-transport"],
        ),
        (
            "setup | Alsace: Germany, 1 inf, 1 art, 1 tank, 1 ftr | round 5, Germany"
            " | entrain 1 inf, 1 art, 1 tank, 1 ftr Alsace > Berlin",
            {},
            [],
        ),
        ("setup | SZ 11: Germany, 1 trn, 1 inf | round 1, Germany | 1 ftr Berlin > SZ 11 | collect 35", {}, []),
        (
            "setup | SZ 11: Germany, 1 trn, 2 inf | round 1, Germany | 1 ftr Berlin > SZ 11 | collect 35",
            {},
            ["fighter-landing"],
        ),
        (f"{DUEL} | G rolls 2 sub: 5 5 | UK rolls 1 bb: 1 | G loses 1 sub | G submerges 1 sub", {}, []),
        (f"{DUEL} | G rolls 2 sub: 5 5 | UK rolls 1 bb: 5 | G submerges 2 sub", {}, []),
        (f"{UNSEEN_IRELAND} | pay 8 tribute", {}, ["unverified ireland-tribute"]),
        (f"{UNSEEN_IRELAND} | pay 9 tribute", {}, ["ireland-tribute"]),
        (f"setup | {G} | invest 3: 5 +1 | Ireland revolts: 2 rebels", {"aa/ireland-revolt-roll.exact": True}, []),
        (f"setup | {G} | invest 3: 4 +1 | Ireland revolts: 2 rebels", {}, ["ireland-revolt-roll"]),
        (f"{REBELS.format(3)} | raise 1 rebel", LIFETIME, []),
        (f"{REBELS.format(4)} | raise 1 rebel", LIFETIME, ["ireland-rebel-cap"]),
        (f"{REBELS.format(4)} | collect", LIFETIME, []),
        (ALLIES_TRAIN, {}, ["entrain-single-origin"]),
        (ALLIES_TRAIN, {"aa/entrain-single-origin.pieces": "any"}, []),
        (f"setup | SZ 11: Germany, 1 trn, 1 inf | {G} | entrain 1 inf SZ 11 > Berlin", {}, ["entrain-single-origin"]),
        (f"setup | Ruhr: Germany, 1 Fr inf | {G} | entrain 1 inf Als > Ruhr > Han > Ber", {}, ["entrain-route-clear"]),
        (f"setup | {G} | invest 3: 2 3", {}, ["ireland-investment"]),
        (f"setup | {G} | invest 3: 2 3", {"aa/ireland-investment.max-dice": 2}, ["ireland-investment"]),
        (f"setup | {G} | Austria invests 3: 2", {}, ["ireland-investment"]),
        (f"position | Berlin: Germany, 1 inf | {G} | invest 3: 2 +1", {}, ["unverified ireland-ship-bonus"]),
        (f"position | Berlin: Germany, 1 inf | {G} | invest 3: 2 +2", {}, ["ireland-ship-bonus"]),
        (f"setup | SZ 18: Germany, 1 damaged bb | {G} | repair 1 bb SZ 18", {}, []),
        (f"setup | SZ 9: Germany, 1 damaged bb | {G} | repair 1 bb SZ 9", {}, ["ruling naval-base"]),
        (f"setup | {G} | buy 1 sub | place 1 sub in SZ 18", {}, ["ruling naval-base"]),
        (f"{DUEL} | G rolls 1 sub: 5 | UK rolls 1 bb: 5 | G submerges 2 sub", EARLY, []),
        (f"{DUEL} | G rolls 2 sub: 5 5 | G submerges 2 sub | UK rolls 1 bb: 5", EARLY, ["sub-submerge-after-round"]),
    ],
)
def test_a_turn(play, verdicts, log, settings, expected):
    assert verdicts(play(log, settings=settings)) == expected


def test_fallen_rebels_count_for_a_lifetime(play, verdicts):
    log = """
        setup | Ireland: Germany, 4 rebels, 1 inf, 1 British inf | round 3, Britain | pay 5 tribute
        battle Ireland | Britain rolls 1 inf: 1 | Germany rolls 5 inf: 4 4 5 5 6 | Germany loses 1 rebel
        round 3, Ottomans | round 3, Italy | round 3, USA | round 4, Austria | round 4, Russia | round 4, Germany
    """
    assert verdicts(play(f"{log}    collect", settings=LIFETIME)) == []
    assert verdicts(play(f"{log}    raise 1 rebel | collect", settings=LIFETIME)) == ["ireland-rebel-cap"]


@pytest.mark.parametrize(("leaving", "expected"), [(2, []), (3, ["ireland-rebels-stay"])])
def test_only_the_troops_that_are_no_rebels_may_sail(play, verdicts, leaving, expected):
    log = f"setup | Ireland: Germany, 4 rebels, 2 inf | SZ 7: Germany, 2 trn | {G} | {leaving} inf Ireland > SZ 7"
    assert verdicts(play(log)) == expected


@pytest.mark.parametrize(("sunk", "expected"), [(2, []), (1, ["unverified mines"])])
def test_ships_that_mines_have_sunk_risk_no_more(play, verdicts, sunk, expected):
    log = "setup | SZ 9: empty | round 1, Germany | 2 sub SZ 7 > SZ 8 > SZ 9"
    log += f" | mines SZ 8: 1 {'1' if sunk == 2 else '4'} | loses {sunk} sub in SZ 8 | collect 35"
    assert verdicts(play(log)) == expected


@pytest.mark.parametrize(("cruisers", "rules"), [(1, {"input/no-play"}), (0, {"input/bad-pack"})])
def test_an_extra_fleet_has_at_least_one_ship(play, cruisers, rules):
    report = play("round 1, Austria", settings={"aa/setup-german-ships.ships": {"SZ 24": {"cruiser": cruisers}}})
    assert {finding.rule for finding in report.findings} == rules


def test_a_move_that_is_too_long_takes_nothing_on_its_way(play, verdicts):
    log = "setup | SZ 11: Britain, 1 trn, 1 inf | Kiel: Germany, 1 inf | round 3, Britain | 1 inf SZ 11 > Kiel"
    assert verdicts(play(f"{log} | battle Kiel | UK rolls 1 inf: 5 | Germany rolls 1 inf: 5")) == ["move-range"]
