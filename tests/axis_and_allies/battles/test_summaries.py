"""Small TripleA summaries, for what the engine's AI seldom does."""

import re

import pytest

from auditor.games.axis_and_allies.battle.battlefield import log_of

HEADING = "Game History\n\n    Round: 3\n\n        Combat - Germans\n"


def summary(place, attackers, defenders, *lines):
    steps = [f"Battle in {place}", f"Germans attack with {attackers}", f"British defend with {defenders}", *lines]
    body = "\n".join(" " * (16 if index else 12) + line for index, line in enumerate(steps))
    return f"{HEADING}{body}\n\n        Non Combat Move - Germans\n".encode()


def rolls(player, units, place, result, number=1):
    return f"{player} roll dice for {units} in {place}, round {number + 1} : {result}"


def egypt(attack, attackers="2 artilleries and 3 infantry", lost=1):
    fallen = f"{lost} infantry owned by the British lost in Egypt"
    dice = rolls("Germans", attackers, "Egypt", attack), rolls("British", "4 infantry", "Egypt", "0/4 hits")
    return summary("Egypt", attackers, "4 infantry", *dice, fallen)


def verdicts(findings):
    return [(f.verdict, f.rule) for f in findings]


@pytest.fixture(scope="module")
def anniversary(shared):
    return shared / "triplea/maps/world_war_ii_v3"


def test_expected_hits_must_match_the_strength_with_support(battle_findings, anniversary):
    assert battle_findings(egypt("1/5 hits, 1.50 expected hits"), map=anniversary) == []
    # With the technologies unknown, Improved Artillery Support could explain a stronger attack.
    found = battle_findings(egypt("1/5 hits, 1.67 expected hits"), map=anniversary)
    assert verdicts(found) == [("unverified", "aa/battle-hits")]
    found = battle_findings(egypt("1/2 hits, 1.33 expected hits", "2 armour"), map=anniversary)
    assert verdicts(found) == [("violation", "aa/battle-hits")]


def test_an_extra_die_needs_the_map_to_be_seen(battle_findings, audit, anniversary):
    forged = egypt("1/3 hits", "2 armour")
    assert verdicts(battle_findings(forged, map=anniversary)) == [("violation", "aa/battle-dice")]
    assert battle_findings(forged) == []
    assert "aa/battle-dice" in {entry.rule for entry in audit(forged).not_checked}


@pytest.mark.parametrize(("hits", "honest"), [(1, False), (2, True), (3, True), (4, False)])
def test_low_luck_hits_lie_next_to_the_expected(battle_findings, hits, honest):
    dice = (
        rolls("Germans", "5 armour", "Egypt", f"{hits}/1 hits, 2.50 expected hits"),
        rolls("British", "6 infantry", "Egypt", "2/0 hits, 2.00 expected hits"),
        f"{hits} infantry owned by the British and 2 armour owned by the Germans lost in Egypt",
    )
    found = battle_findings(summary("Egypt", "5 armour", "6 infantry", *dice))
    assert verdicts(found) == ([] if honest else [("violation", "aa/battle-arithmetic")])


def at_sea(attackers, defenders, *lines):
    return summary("12 Sea Zone", attackers, defenders, *lines)


def test_a_submarine_cannot_hit_aircraft(battle_findings):
    def lost(unit):
        strike = rolls("Germans", "1 submarine", "12 Sea Zone", "1/1 hits")
        return at_sea(
            "1 submarine", "1 carrier and 1 fighter", strike, f"1 {unit} owned by the British lost in 12 Sea Zone"
        )

    assert battle_findings(lost("carrier")) == []
    assert verdicts(battle_findings(lost("fighter"))) == [("violation", "aa/battle-arithmetic")]


def test_a_fresh_battleship_may_take_both_its_hits_at_once(battle_findings, anniversary):
    log = at_sea(
        "2 bombers",
        "1 battleship and 1 cruiser",
        rolls("Germans", "2 bombers", "12 Sea Zone", "2/2 hits"),
        rolls("British", "1 battleship and 1 cruiser", "12 Sea Zone", "0/2 hits"),
        "1 battleship owned by the British lost in 12 Sea Zone",
    )
    assert battle_findings(log, map=anniversary) == []


@pytest.mark.parametrize(("fleet", "honest"), [("2 cruisers", False), ("1 cruiser and 1 destroyer", True)])
def test_a_destroyer_lets_the_victims_of_submarines_fire(battle_findings, anniversary, fleet, honest):
    log = at_sea(
        "1 submarine",
        fleet,
        rolls("Germans", "1 submarine", "12 Sea Zone", "1/1 hits"),
        rolls("British", fleet, "12 Sea Zone", "0/2 hits"),
        "1 cruiser owned by the British lost in 12 Sea Zone",
    )
    assert verdicts(battle_findings(log, map=anniversary)) == ([] if honest else [("violation", "aa/battle-order")])


def test_in_1914_a_fighter_goes_down_with_its_transport(battle_findings):
    log = at_sea(
        "2 submarines",
        "1 fighter and 1 transport",
        "1 transport owned by the British and 1 fighter owned by the British lost in 12 Sea Zone",
        "Germans win with 2 submarines remaining. Battle score for attacker is 12",
        "Casualties for British: 1 fighter and 1 transport",
    )
    assert battle_findings(log) == []


def test_a_post_in_the_middle_of_a_round_is_not_blamed_for_the_losses_to_come(battle_findings):
    whole = summary("Egypt", "2 armour", "4 infantry", rolls("Germans", "2 armour", "Egypt", "2/2 hits"))
    assert verdicts(battle_findings(whole)) == [("violation", "aa/battle-arithmetic")]
    assert battle_findings(whole.partition(b"\n\n        Non Combat")[0]) == []


def test_an_unreadable_line_leaves_its_battle_unverified(battle_findings):
    log = egypt("1/5 hits").replace(b"1 infantry owned by", b"one infantry owned by")
    assert {f.verdict for f in battle_findings(log)} == {"error", "unverified"}


def test_a_raid_cannot_cost_more_than_its_dice(battle_findings):
    def raid(cost):
        return f"""
            Game History

                Round: 3

                    Combat - British
                        Strategic bombing raid in Germany
                                AA fire in Germany :  0/2 hits
                            Bombing raid in Germany rolls: 2,3 and costs: {cost} PUs.
                            Bombing raid costs {cost} PUs
        """

    assert battle_findings(raid(4)) == battle_findings(raid(5)) == []
    assert verdicts(battle_findings(raid(6))) == [("violation", "aa/battle-arithmetic")]


def test_a_vast_battle_is_left_unverified(battle_findings, anniversary):
    found = battle_findings(egypt("1/5000 hits", "5000 armour"), map=anniversary)
    assert verdicts(found) == [("unverified", "aa/battle-dice")]


def test_aircraft_leave_unlisted_with_those_who_came_over_land(battle_findings, anniversary):
    log = summary(
        "Egypt",
        "1 armour, 1 fighter and 1 infantry",
        "1 infantry",
        rolls("Germans", "1 armour, 1 fighter and 1 infantry", "Egypt", "0/3 hits"),
        rolls("British", "1 infantry", "Egypt", "0/1 hits"),
        "1 armour retreated to Libya",
        rolls("Germans", "1 infantry", "Egypt", "0/1 hits", 2),
        rolls("British", "1 infantry", "Egypt", "0/1 hits", 2),
        rolls("Germans", "1 infantry", "Egypt", "1/1 hits", 3),
        rolls("British", "1 infantry", "Egypt", "0/1 hits", 3),
        "1 infantry owned by the British lost in Egypt",
        "Germans win, taking Egypt from British with 1 infantry remaining. Battle score for attacker is 3",
        "Casualties for British: 1 infantry",
    )
    assert battle_findings(log, map=anniversary) == []


def test_paratroops_lost_to_a_gun_are_no_proof_of_forgery(battle_findings):
    lost = "1 bomber owned by the Germans and 1 infantry owned by the Germans lost in Egypt"
    log = summary("Egypt", "1 bomber and 1 infantry", "1 aaGun and 1 infantry", "AA fire in Egypt :  1/1 hits", lost)
    assert verdicts(battle_findings(log)) == [("unverified", "aa/battle-arithmetic")]


def test_a_great_fleet_whose_damage_is_unknown_is_still_checked(battle_findings, shared):
    fleet = "4 battleships and 4 carriers"
    log = at_sea(
        fleet,
        fleet,
        rolls("Germans", fleet, "12 Sea Zone", "1/4 hits"),
        rolls("British", fleet, "12 Sea Zone", "0/8 hits"),
        "Units damaged: 1 carrier owned by the British",
    )
    assert battle_findings(log, map=shared / "triplea/maps/world_war_ii_global") == []


def test_the_rounds_of_an_air_battle_are_told_apart(audit):
    exchange = f"{' ' * 20}Attackers Fire,  :  0/1 hits\n{' ' * 20}Defenders Fire,  :  0/1 hits\n"
    game = audit(f"{HEADING}{' ' * 12}Air Battle in Poland\n{exchange * 2}".encode()).replay
    (fight,) = game.turn.fights
    assert [(each.number, len(each.events)) for each in log_of(fight, game).rounds] == [(1, 2), (2, 2)]


def test_a_map_beyond_the_model_says_why(battle_findings, anniversary, tmp_path):
    plain = (anniversary / "WW2v3-1941.xml").read_text()
    odd = '<option name="canBlitz" value="true"/>'
    (tmp_path / "odd.xml").write_text(plain.replace(odd, odd + '<option name="isFirstStrike" value="true"/>'))
    (finding,) = battle_findings(egypt("1/3 hits", "2 armour"), map=tmp_path / "odd.xml")
    assert (finding.verdict, "gives armour a first strike" in finding.message) == ("unverified", True)


def test_a_bombardment_by_ships_of_unknown_damage_is_unverified_under_the_house_rule(battle_findings):
    place = "West Europe"
    log = summary(
        place,
        "1 infantry",
        "1 infantry",
        rolls("Germans", "2 battleships", place, "0/2 hits"),
        rolls("Germans", "1 infantry", place, "0/1 hits"),
        rolls("British", "1 infantry", place, "0/1 hits"),
    )
    assert verdicts(battle_findings(log, rules=["classic-andersson"])) == [("unverified", "aa/bb-damaged-no-bombard")]


WON = (
    rolls("Germans", "2 armour", "Egypt", "1/2 hits"),
    rolls("British", "1 infantry", "Egypt", "0/1 hits"),
    "1 infantry owned by the British lost in Egypt",
    "Germans win, taking Egypt from British with 2 armour remaining. Battle score for attacker is 3",
    "Casualties for British: 1 infantry",
)


def won(old="", new="", *more):
    return summary("Egypt", "2 armour", "1 infantry", *WON, *more).replace(old.encode(), new.encode())


def reasons(report):
    return " ".join(entry.reason for entry in report.not_checked)


@pytest.mark.parametrize("line", ["Germans attack with 2 armour", "British defend with 1 infantry", WON[3]])
def test_a_battle_that_lacks_a_line_is_not_passed_in_silence(battle_findings, line):
    assert battle_findings(won()) == []
    assert verdicts(battle_findings(won(f"{' ' * 16}{line}\n"))) == [("unverified", "aa/battle-arithmetic")]


def test_a_side_cannot_be_listed_twice(battle_findings):
    (found,) = battle_findings(won("British defend", f"British defend with 2 infantry\n{' ' * 16}British defend"))
    assert (found.verdict, found.line) == ("violation", 9)


def test_an_edit_after_a_battle_does_not_hide_it(battle_findings):
    edit = "Turning on Edit Mode", "EDIT: Changing PUs for Germans from 1 to 2", "EDIT: Turning off Edit Mode"
    assert battle_findings(won("", "", *edit)) == []
    assert verdicts(battle_findings(won("1/2 hits", "0/2 hits", *edit))) == [("violation", "aa/battle-arithmetic")]


@pytest.mark.parametrize(
    ("right", "slip"),
    [("the British", "the Britsh"), ("infantry owned", "infantri owned"), ("Germans roll", "Germns roll")],
)
def test_a_misspelt_name_accuses_nobody(battle_findings, right, slip):
    (found,) = battle_findings(won(right, slip))
    assert found.verdict == "unverified"
    assert "may be a slip for" in found.message


@pytest.mark.parametrize(("game", "caught"), [("World War II Revised", True), ("World War II Revised Plus", False)])
def test_an_extra_die_needs_no_map_in_a_stock_game(battle_findings, game, caught):
    found = battle_findings(f"TripleA Turn Summary for game: {game}\n".encode() + won("1/2 hits", "1/3 hits"))
    assert [(f.verdict, f.excerpt[f.column - 1]) for f in found] == [("violation", "3")] * caught


def test_the_newest_brief_summary_has_faces_and_no_losses(audit, battle_findings, anniversary):
    dice = rolls("Germans", "2 armour", "Egypt", "2,5"), rolls("British", "1 infantry", "Egypt", "6")
    brief = summary("Egypt", "2 armour", "1 infantry", *dice, *WON[3:])
    assert battle_findings(brief, map=anniversary) == []
    assert "leaves out the hits and each round's losses" in reasons(audit(brief, map=anniversary))


def test_a_battle_won_without_dice_is_not_called_brief(audit, anniversary):
    ending = (
        "Germans win with 1 fighter remaining. Battle score for attacker is 7",
        "Casualties for British: 1 transport",
    )
    sides = "7 Sea Zone", "1 fighter", "1 transport"
    verbose = summary(*sides, "1 transport owned by the British lost in 7 Sea Zone", *ending)
    assert "brief" not in reasons(audit(verbose, map=anniversary))
    assert "brief" in reasons(audit(summary(*sides, *ending), map=anniversary))


def test_guns_may_fire_on_airborne_troops(battle_findings, shared):
    drop = "Airborne Attack Move - Germans\n2 armour moved from Greece to Egypt\nCombat - Germans"
    shot = "British roll AA dice in Egypt : 1/2 hits\n1 armour owned by the Germans lost in Egypt"
    log = summary("Egypt", "2 armour", "1 aaGun and 1 infantry", shot).replace(b"Combat - Germans", drop.encode())
    found = battle_findings(log.replace(b"armour", b"infantry"), map=shared / "triplea/maps/world_war_ii_global")
    assert verdicts(found) == [("unverified", "aa/battle-arithmetic")]


@pytest.mark.parametrize(("old", "new", "due"), [("", "", None), ("is 3", "is 4", 3), ("infantry", "artillery", 4)])
def test_the_score_gives_away_a_casualty_swapped_on_every_line(audit, anniversary, old, new, due):
    found = [f for f in audit(won(old, new), map=anniversary).findings if f.rule == "aa/battle-score"]
    assert [(f.verdict, f.line, f.message[-1]) for f in found] == ([("ruling", 12, str(due))] if due else [])


def test_a_map_may_give_a_familiar_unit_two_hits(battle_findings, anniversary, tmp_path):
    dice = (
        rolls("Germans", "2 fighters", "7 Sea Zone", "2/2 hits"),
        rolls("British", "2 cruisers", "7 Sea Zone", "0/2 hits"),
    )
    log = summary("7 Sea Zone", "2 fighters", "2 cruisers", *dice, "1 cruiser owned by the British lost in 7 Sea Zone")
    assert verdicts(battle_findings(log, map=anniversary)) == [("violation", "aa/battle-arithmetic")]
    xml = next(anniversary.glob("*.xml")).read_text(encoding="utf-8")
    sturdy = re.sub(r'(?s)(attachTo="cruiser".*?"hitPoints" value=)"1"', r'\1"2"', xml, count=1)
    (tmp_path / "sturdy.xml").write_text(sturdy, encoding="utf-8")
    assert battle_findings(log, map=tmp_path / "sturdy.xml") == []


@pytest.mark.parametrize(("dice", "expected"), [(3, []), (4, [("violation", "aa/battle-arithmetic")])])
def test_with_no_map_a_heavy_bomber_rolls_three_dice_at_most(audit, dice, expected):
    fire = rolls("Germans", "1 bomber", "Egypt", f"0/{dice} hits"), rolls("British", "1 infantry", "Egypt", "0/1 hits")
    post = b"TripleA Turn Summary for game: World War II Classic\n" + summary("Egypt", "1 bomber", "1 infantry", *fire)
    assert verdicts(f for f in audit(post).findings if f.verdict == "violation") == expected


@pytest.mark.parametrize(("hits", "dice", "is_possible"), [(1, 0, True), (2, 0, False), (2, 1, True), (3, 1, False)])
def test_low_luck_gives_one_hit_more_only_with_its_die(battle_findings, hits, dice, is_possible):
    attack = f"{hits}/{dice} hits, 1.50 expected hits"
    assert (battle_findings(egypt(attack, lost=hits)) == []) == is_possible


@pytest.mark.parametrize(("units", "expected"), [(2000, []), (2001, [("unverified", "aa/battle-dice")])])
def test_a_battle_is_checked_up_to_two_thousand_units_a_side(battle_findings, anniversary, units, expected):
    found = battle_findings(egypt(f"1/{units} hits", f"{units} armour"), map=anniversary)
    assert verdicts(found) == expected
