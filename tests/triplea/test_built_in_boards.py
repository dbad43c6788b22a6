"""A post of Classic or 1914 that comes with no map is held to the built-in board."""

from dataclasses import replace

import pytest

import auditor
from auditor.formats.triplea.maps import load_map
from auditor.games.axis_and_allies.boards.posted import board_for

CLASSIC, WW1 = "World War II Classic", "World War I 1914"
XMLS = {CLASSIC: "world_war_ii_classic/classic.xml", WW1: "world_war_i_1914/world_war_i_1914.xml"}
TOO_FAR = "1 infantry moved from Germany to Russia"


def post(game, move, buy="1 infantry; Remaining resources: 0 PUs;", before=""):
    lines = [f"TripleA Turn Summary for game: {game}", "Game History", "Round: 3", "Purchase Units - Germans", before]
    return "\n".join([*lines, f"Germans buy {buy}", "Combat Move - Germans", move]).encode()


def faults(report):
    return [(f.verdict, f.rule) for f in report.findings if f.verdict != "notice" and f.rule.startswith(("aa", "in"))]


@pytest.mark.parametrize(
    ("game", "near", "far"),
    [
        (CLASSIC, "Germany to East Europe", "Germany to Russia"),
        (f"{CLASSIC}, version: 2.0", "Germany to East Europe", "Germany to Russia"),
        (f"{CLASSIC}, version: 2.0.0", "Germany to East Europe", "Germany to Russia"),
        (f"{WW1}, version: 1.0", "Berlin to Kiel", "Berlin to Ruhr"),
    ],
)
def test_ranges_are_checked_at_once(audit, game, near, far):
    assert faults(audit(post(game, f"1 infantry moved from {near}"))) == []
    assert faults(audit(post(game, f"1 infantry moved from {far}"))) == [("violation", "aa/move-range")]


@pytest.mark.parametrize("game", XMLS)
@pytest.mark.parametrize(("left", "due"), [(4, []), (7, [("violation", "aa/money")])])
def test_prices_are_checked_at_once(audit, game, left, due):
    before = "EDIT: Changing PUs for Germans from 9 to 10"
    assert faults(audit(post(game, "", f"2 infantry; Remaining resources: {left} PUs;", before))) == due


@pytest.mark.parametrize(
    "game",
    [f"{CLASSIC} 3rd Edition", "Classic: Iron Blitz 3rd Edition", f"{CLASSIC}, version: 1.6", f"{WW1} Balanced"],
)
def test_a_variant_or_another_version_is_not_held_to_it(audit, game):
    report = audit(post(game, TOO_FAR))
    assert (faults(report), report.replay.board) == ([], None)


@pytest.mark.parametrize(
    ("line", "stranger"),
    [
        ("1 infantry moved from Germany to Bavaria", "Bavaria"),
        ("1 destroyer moved from Baltic Sea Zone to North Sea Zone", "destroyer"),
        ("1 artillery moved from Germany to East Europe", "artillery"),
        ("Combat Move - Italians", "Italians"),
        ("Objective 1: Germans met a national objective for an additional 5 PUs; end with 5 PUs", "Objective 1"),
    ],
)
def test_nor_is_a_post_that_names_what_the_board_lacks(audit, line, stranger):
    report = audit(post(CLASSIC, f"{TOO_FAR}\n{line}"))
    assert (faults(report), report.replay.board) == ([], None)
    assert f"nothing called '{stranger}'" in auditor.render(report, "json")


def test_the_report_says_that_the_stock_map_was_assumed(audit):
    text = auditor.render(audit(post(CLASSIC, "1 infantry moved from Germany to East Europe")))
    assert "changes to the stock map" in text
    assert "there is no map" not in text


def test_classics_players_choose_whether_a_bombarded_unit_fires_back(audit):
    battle = """1 infantry moved from Baltic Sea Zone to Karelia S.S.R.
        Combat - Germans
        Battle in Karelia S.S.R.
        Germans attack with 1 infantry
        Russians defend with 2 infantry
        Germans roll dice for 1 battleship in Karelia S.S.R., round 2 : 1/1 hits
        Germans roll dice for 1 infantry in Karelia S.S.R., round 2 : 1/1 hits
        Russians roll dice for {0} infantry in Karelia S.S.R., round 2 : 0/{0} hits
        2 infantry owned by the Russians lost in Karelia S.S.R.
        Germans win, taking Karelia S.S.R. from Russians with 1 infantry remaining. Battle score for attacker is 6
        Casualties for Russians: 2 infantry"""
    for firing in (1, 2):
        assert faults(audit(post(CLASSIC, battle.replace("  ", "").format(firing)))) == []


@pytest.mark.parametrize("game", XMLS)
def test_the_boards_are_triplea_s(shared, game):
    own, real = board_for(game, None), load_map(shared / "triplea/maps" / XMLS[game])

    def lie(board):
        spaces = (space for space in board.territories.values() if not space.name.startswith("Coastal Barrage"))
        return {space.name: (space.water, space.neighbours, space.value, space.impassable) for space in spaces}

    assert (own.name, own.players, own.turn_order, lie(own)) == (real.name, real.players, real.turn_order, lie(real))
    assert own.price_lists == real.price_lists
    assert own.units == {name: real.units[name] for name in own.units}
    assert [canal[:3] for canal in own.canals] == [canal[:3] for canal in real.canals]
    assert own.editable <= real.editable
    assert {replace(each, name="") for each in own.supports} == {
        replace(each, name="") for each in real.supports if each.giver in own.units
    }
    assert "units" in own.unmodelled or (own.setup.units, own.setup.money) == (real.setup.units, real.setup.money)


def accusations(report):
    return {(f.rule, f.line) for f in report.findings if f.verdict in ("violation", "ruling", "error")}


def test_no_real_classic_post_is_accused_of_more_than_with_its_map(audit, shared):
    posts = [*shared.glob("triplea/games/classic*/*.post.txt"), *shared.glob("triplea/posts/*classic*.txt")]
    assert len(posts) > 25
    for path in posts:
        report = audit(path)
        assert report.replay.board
        assert [f.message for f in report.findings if f.verdict in ("violation", "error")] == [], path
        if found := accusations(report):
            assert found <= accusations(audit(path, map=shared / "triplea/maps" / XMLS[CLASSIC]))


def test_nor_is_the_1914_game(audit, shared):
    history = (shared / "triplea/games/boxed_1914/final.game-verbose.txt").read_bytes()
    text = f"TripleA Turn Summary for game: {WW1}, version: 1.0\n\n".encode() + history
    report = audit(text)
    assert report.replay.board
    assert accusations(report) <= accusations(audit(text, map=shared / "triplea/maps" / XMLS[WW1]))


def test_nor_is_a_fresh_game_with_a_bid_and_other_options(audit, shared, run_engine, tmp_path):
    changed = (
        "Germans bid:12,Naval Bombard Casualties Return Fire:false,Two hit battleship:true,Submersible Subs:true,"
        "Partial Amphibious Retreat:true,Always on AA:true,Heavy Bomber Dice Rolls:2,neutralCharge:0"
    )
    options = [f"xml={shared / 'triplea/maps' / XMLS[CLASSIC]}", f"out={tmp_path}", f"option={changed}"]
    options += ["seed=23", "rounds=2", "detail=2", "weak=all", "tree=0"]
    run_engine(*options)
    posts = sorted(tmp_path.glob("t*.post.txt"))
    for run in [posts, *([each] for each in posts)]:
        assert [f.message for f in audit(*run).findings if f.verdict in ("violation", "error")] == []


def flight(*fire, detailed=True):
    """A fighter that can reach its target only over the gun in Karelia or the one in Russia."""
    lines = [f"TripleA Turn Summary for game: {CLASSIC}", "Game History", "Round: 1"]
    lines += ["Purchase Units - Russians", "Russians buy nothing; Remaining resources: 24 PUs;"]
    lines += ["Turn Complete - Russians", "Russians collect 24 PUs; end with 48 PUs"]
    lines += ["Combat Move - Germans", *fire, "1 fighter moved from East Europe to Evenki National Okrug"]
    lines += ["Combat - Germans", "Battle in Evenki National Okrug", "Germans attack with 1 fighter"]
    lines += ["Russians defend with 2 infantry"]
    dice = [
        "Germans roll dice for 1 fighter in Evenki National Okrug, round 2 : 0/1 hits",
        "Russians roll dice for 2 infantry in Evenki National Okrug, round 2 : 1/2 hits",
        "1 fighter owned by the Germans lost in Evenki National Okrug",
    ]
    end = [
        "Russians win with 2 infantry remaining. Battle score for attacker is -12",
        "Casualties for Germans: 1 fighter",
    ]
    return "\n".join([*lines, *(dice if detailed else []), *end]).encode()


@pytest.mark.parametrize(
    ("log", "due"),
    [
        (flight("AA fire in Karelia S.S.R. : 0/1 hits", "AA fire in Russia : 0/1 hits"), []),
        (flight(), ["violation"]),
        (flight(detailed=False), []),
        (flight("AA fire in Karelia S.S.R. : 0/1 hits", "AA fire in Russia : 1/1 hits"), ["violation"]),
    ],
    ids=["fired at", "not fired at", "brief", "hit, and not lost"],
)
def test_a_flight_over_a_gun_draws_its_fire(audit, log, due):
    assert [f.verdict for f in audit(log).findings if f.rule == "aa/overflight-fire"] == due
