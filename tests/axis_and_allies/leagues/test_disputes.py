"""Bids, and the defender's choices."""

import pytest


def limits(**settings):
    return {f"aa/bid-limits.{name.replace('_', '-')}": value for name, value in settings.items()}


BID = [
    "British to Egypt: 1 artillery",
    "British to 98 Sea Zone: 1 submarine",
    "Changing PUs for Russians from 37 to 39",
]


@pytest.mark.parametrize(
    ("more", "settings", "words"),
    [
        (["Germans to Poland: 9 bombers"], {}, None),
        (
            [],
            {"size": 12, "receiver": "Allies", "per_territory": 1, "places": "with-own-units", "banned": "bomber"},
            None,
        ),
        ([], {"size": 11}, "worth 12 PUs, and the limit is 11"),
        ([], {"receiver": "axis"}, "goes to the Axis"),
        (["ANZAC to Egypt: 1 infantry"], {"per_territory": 1}, "2 units in Egypt"),
        (["ANZAC to Egypt: 1 infantry"], {"places": "with-own-units"}, None),
        (["ANZAC to Egypt: 1 infantry"], {"places": "own-land"}, "which is not theirs"),
        (["British to Kenya: 1 infantry"], {"places": "own-land"}, None),
        (["British to Kenya: 1 infantry"], {"places": "with-own-units"}, "no unit at the start"),
        (["British to 105 Sea Zone: 1 destroyer"], {"places": "own-land"}, "no unit at the start"),
        (["British to India: 1 infantry"], {"places": "own-land"}, None),
        (["Russians to Russia: 1 bomber"], {"banned": "Bombers"}, "bid 1 bomber"),
        (["Chinese to Yunnan: 1 artillery"], {"banned": ["Chinese artillery"]}, "the Chinese bid 1 artillery"),
        (["British to Egypt: 1 bomber", "Removing units owned by British from Egypt: 1 bomber"], {"size": 12}, None),
    ],
)
def test_a_bid_made_by_edits(play, more, settings, words):
    played = play("global", "Germans", given=[*BID, *more], settings=limits(**settings), cm="")
    assert words in played.only("violation", "bid-limits").message if words else played.quiet


def test_an_edit_after_the_first_move_is_no_bid(play):
    turn = {
        "cm": "1 infantry moved from Romania to Yugoslavia",
        "ncm": "EDIT: Adding units owned by Germans to Poland: 1 bomber",
    }
    assert play("global", "Germans", settings=limits(size=0), **turn).of("bid-limits") == []


def test_the_engines_own_bid_steps(audit, shared):
    def broken(**settings):
        report = audit(
            shared / "triplea/games/classic_bid/final.game-brief.txt",
            map=shared / "triplea/maps/world_war_ii_classic/classic.xml",
            settings=limits(**settings),
        )
        return [f.message for f in report.findings if f.rule == "aa/bid-limits"]

    assert broken(size=18, receiver="Axis") == []
    assert broken(size=17) == ["the bid of the Axis is worth 18 PUs, and the limit is 17"]


def test_a_summary_that_hides_the_bid_says_so(play):
    assert (
        "bids"
        in dict(play("global", "Germans", round=2, cm="", settings=limits(size=9)).report.not_checked)["aa/bid-limits"]
    )


ATTACK = "1 battleship moved from 113 Sea Zone to 110 Sea Zone"


def test_ask_about_a_scramble_before_rolling_and_check_afterwards(play, battle):
    before = play("global", "Germans", cm=ATTACK).only("notice", "ask-first")
    assert before.message == "the defender can scramble up to 3 to 110 Sea Zone, from United Kingdom"
    assert before.help.startswith("ask your opponent first")
    fight = battle("110 Sea Zone", "Germans", "1 battleship", "British", "1 battleship and 1 cruiser")
    assert play("global", "Germans", cm=ATTACK, fight=fight).only("notice", "ask-first").message.endswith("and did not")
    scramble = "British scrambles 1 units out of United Kingdom to defend against the attack in 110 Sea Zone\n"
    assert play("global", "Germans", cm=ATTACK, fight=scramble + fight).of("ask-first") == []


@pytest.mark.parametrize(
    ("next_turn", "verdicts"),
    [
        ("Purchase Units - Russians", ["notice"]),
        ("Purchase Units - Russians\nRussians buy nothing; Remaining resources: 37 PUs;", []),
    ],
)
def test_a_defender_who_plays_on_has_accepted_the_turn(play, battle, next_turn, verdicts):
    fight = battle("110 Sea Zone", "Germans", "1 battleship", "British", "1 battleship and 1 cruiser")
    assert play("global", "Germans", cm=ATTACK, fight=fight, ncm="", end=next_turn).of("ask-first") == verdicts


@pytest.mark.parametrize(
    ("edition", "player", "given", "move", "words"),
    [
        (
            "global",
            "Germans",
            [],
            "2 bombers moved from Germany to United Kingdom",
            "intercept a raid on United Kingdom with up to 3",
        ),
        (
            "global",
            "Germans",
            ["British to 112 Sea Zone: 2 submarines"],
            "1 battleship moved from 113 Sea Zone to 112 Sea Zone",
            "submerge 2",
        ),
        (
            "global",
            "Germans",
            ["British to 112 Sea Zone: 1 submarine", "Germans to 113 Sea Zone: 1 destroyer"],
            "1 destroyer moved from 113 Sea Zone to 112 Sea Zone",
            None,
        ),
        ("global", "Germans", ["Removing units owned by British from United Kingdom: 1 airfield"], ATTACK, None),
        (
            "global",
            "Americans",
            ["Editing Political Relationship for Americans and Japanese from Neutrality to War"],
            "1 destroyer moved from 35 Sea Zone to 20 Sea Zone",
            "use kamikazes in 20 Sea Zone",
        ),
        ("global", "Germans", [], "4 infantry moved from Holland Belgium to Normandy Bordeaux", None),
        (
            "path",
            "Germans",
            [],
            "4 infantry moved from Holland Belgium to Normandy Bordeaux",
            "scramble up to 1 to Normandy Bordeaux, from France",
        ),
    ],
)
def test_the_other_questions(play, edition, player, given, move, words):
    played = play(edition, player, given=given, buy="", cm=move)
    assert words in played.only("notice", "ask-first").message if words else played.of("ask-first") == []


def test_fighters_that_did_not_scramble_are_still_there(play):
    fight = """British scrambles 3 units out of United Kingdom to defend against the attack in 109 Sea Zone
        Battle in 109 Sea Zone
        Germans attack with 2 bombers
        British defend with 1 destroyer, 3 fighters and 1 transport
        Germans win with 2 bombers remaining. Battle score for attacker is 45
        Casualties for British: 1 destroyer, 3 fighters and 1 transport"""
    given = ["British to United Kingdom: 4 fighters"]
    played = play("global", "Germans", given=given, cm="2 bombers moved from Germany to 109 Sea Zone", fight=fight)
    assert played.quiet
    assert played.report.replay.now.count("United Kingdom", "British", "fighter") == 6 - 3


def rounds(site, attackers, defenders, *losses):
    lines = [f"Battle in {site}", f"Germans attack with {attackers}", f"British defend with {defenders}"]
    for number, lost in enumerate(losses, 2):
        lines += [f"Germans roll dice for {attackers} in {site}, round {number} : 1/2 hits"]
        lines += [f"1 {lost} owned by the British lost in {site}"]
    return "\n".join(lines)


@pytest.mark.parametrize("with_map", [True, False])
def test_losses_that_are_not_cheapest_first_are_a_ruling(play, with_map):
    def fought(*losses):
        return play(
            "global",
            "Germans",
            round=3,
            with_map=with_map,
            fight=rounds("Egypt", "2 armour", "1 aaGun, 1 fighter and 2 infantry", *losses),
        )

    assert fought("aaGun", "infantry", "infantry", "fighter").quiet
    found = fought("infantry", "fighter", "infantry").only("ruling", "order-of-loss")
    assert found.message == "in round 2 of the battle in Egypt the defender loses 1 fighter, and keeps 1 infantry"


@pytest.mark.parametrize(
    ("attackers", "defenders", "departs"),
    [
        ("2 fighters", "1 cruiser and 1 destroyer", True),
        ("2 fighters", "1 cruiser and 1 transport", False),
        ("2 fighters", "1 cruiser and 1 submarine", False),
        ("2 destroyers", "1 cruiser and 1 submarine", True),
        ("2 submarines", "1 carrier, 1 cruiser and 1 fighter", False),
        ("2 destroyers", "1 carrier, 1 cruiser and 1 fighter", True),
    ],
)
def test_only_a_unit_that_could_take_the_hit_is_a_cheaper_choice(play, attackers, defenders, departs):
    played = play("global", "Germans", round=3, fight=rounds("91 Sea Zone", attackers, defenders, "cruiser"))
    assert played.of("order-of-loss") == ["ruling"] * departs


@pytest.mark.parametrize(
    ("order", "lost", "verdicts"),
    [
        ([], "bomber", ["ruling"]),
        (["Bombers", "fighter"], "bomber", []),
        (["bomber", "fighter"], "fighter", ["ruling"]),
        (["tank", "infantry"], "bomber", ["ruling"]),
    ],
)
def test_losses_in_the_agreed_order_need_no_ruling(play, order, lost, verdicts):
    fight = rounds("Egypt", "2 armour", "1 bomber and 1 fighter", lost)
    played = play("global", "Germans", round=3, fight=fight, settings={"aa/order-of-loss.order": order})
    assert played.of("order-of-loss") == verdicts


def test_an_agreed_order_with_a_misspelt_unit_is_not_applied_in_silence(play):
    fight = rounds("Egypt", "2 armour", "1 bomber and 1 fighter", "bomber")
    played = play("global", "Germans", round=3, fight=fight, settings={"aa/order-of-loss.order": ["bommber"]})
    assert any("bommber" in gap.reason for gap in played.report.not_checked)


def test_a_kamikaze_picks_its_own_victim(typed):
    turn = """setup; Hawaii SZ: US, 1 ac, 1 trn; round 1, Japan; combat move; 1 ftr Caroline SZ > Hawaii SZ{}
        battle Hawaii SZ; Japan rolls 1 ftr: 1; US loses 1 ac"""
    assert typed(turn.format("")).of("order-of-loss") == ["ruling"]
    assert typed(turn.format(" kamikaze at ac"), rules=["classic-andersson"]).of("order-of-loss") == []
