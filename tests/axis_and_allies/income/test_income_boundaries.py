"""Short invented turns on a small map of our own, on each side of every boundary."""

import subprocess
import sys
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditor.games.axis_and_allies.income.blockades import possible_losses
from tests.axis_and_allies.income.reckoning import RULES, said
from tests.axis_and_allies.leagues.small_maps import as_xml, table

HEAD = "TripleA Turn Summary for game: World War II Global 1940 2nd Edition\nGame History\n"
TERRITORIES = """
Germany | 5 | Germans | 1 factory_major, 2 infantry, 1 armour | Norway, Poland, 1, 2
Norway | 2 | Germans | | 2
Poland | 3 | British | | Russia
Russia | 4 | Russians | 1 infantry |
1 | | | |
2 | | | |
"""
COLLECT = "Germans collect 7 PUs; end with 37 PUs"
TAKE_POLAND = "1 armour moved from Germany to Poland\nGermans take Poland from British"
HOLD_POLAND = {"directOwnershipTerritories": "1:Poland"}


@pytest.fixture
def turn(audit, tmp_path):
    """The first German turn, on a map where they have this objective. In a later round the position is unknown."""
    numbers = count()

    def run(end, objective=None, *, edits=(), moves="", buy="", round=1, bids=True, named=(), options=None):
        game = table("global") | {"territories": TERRITORIES, "canals": {}, "Rules": {}, "Player": {}}
        game["Territory"] = {f"{zone} Sea Zone": {"blockadeZone": True} for zone in (1, 2)}
        game["Territory"]["Germany"] = {"capital": "Germans"}
        game["Unit"]["submarine"]["blockade"], game["Unit"]["cruiser"]["blockade"] = 2, 1
        game["options"] |= dict.fromkeys(["National Objectives", "Convoy Blockades Roll Dice For Cost"], True)
        game["options"] |= {"Use Triggers": True, **(options or {})}
        own = {"kind": "Rules", "to": "Germans", "name": "objectiveAttachment_Fine_Prize", "objectiveValue": 5}
        game["named"] = [*named, *([own | objective] if objective is not None else [])]
        path = tmp_path / f"{next(numbers)}.xml"
        path.write_text(as_xml(game), encoding="utf-8")
        lines = [f"{HEAD}Round: {round}"]
        lines += ["Bid Purchase - Germans", "Germans buy nothing; 0 PU unused"] * (round == 1 and bids)
        lines += ["Purchase Units - Germans", *(f"EDIT: {edit}" for edit in edits), buy]
        lines += ["Combat Move - Germans", moves, "Turn Complete - Germans", end]
        return audit("\n".join(lines).encode(), map=path)

    return run


def prize(amount=5, name="Objective Fine Prize", player="Germans"):
    return f"\n{name}: {player} met a national objective for an additional {amount} PUs; end with 42 PUs"


def ships(zone, units, owner="British"):
    return f"Adding units owned by {owner} to {zone} Sea Zone: {units}"


def verdicts(report):
    return [verdict for verdict, _ in said(report)]


def gaps(report):
    return " ".join(gap.reason for gap in report.not_checked if gap.rule in RULES)


@pytest.mark.parametrize(
    ("objective", "met", "unmet", "why"),
    [
        (HOLD_POLAND, {"moves": TAKE_POLAND}, {}, "Poland is held by the British"),
        ({**HOLD_POLAND, "invert": True}, {}, {"moves": TAKE_POLAND}, "Poland is held by the Germans"),
        (
            {"alliedOwnershipTerritories": "original"},
            {"edits": ["Changing ownership of Norway from Germans to Italians"]},
            {"edits": ["Changing ownership of Norway from Germans to Russians"]},
            "Norway is held by the Russians",
        ),
        (
            {"directPresenceTerritories": "1:Norway", "unitPresence": "2:infantry:armour"},
            {"moves": "1 armour and 1 infantry moved from Germany to Norway"},
            {"moves": "1 armour moved from Germany to Norway"},
            "the Germans have 1 armour in Norway",
        ),
        (
            {"enemySurfaceExclusionTerritories": "1 Sea Zone"},
            {"edits": [ships(1, "1 transport"), ships(1, "1 destroyer", "Russians")]},
            {"edits": [ships(1, "1 destroyer")]},
            "the British have 1 destroyer in 1 Sea Zone",
        ),
        (
            {"alliedExclusionTerritories": "controlled"},
            {},
            {"edits": ["Adding units owned by Italians to Norway: 1 fighter"]},
            "the Italians have 1 fighter in Norway",
        ),
        (
            {"atWarPlayers": "0:Russians"},
            {},
            {"edits": ["Editing Political Relationship for Germans and Russians from Neutrality to War"]},
            "the relationship of the Germans and the Russians is War",
        ),
        ({"rounds": "1:3-+"}, {"round": 3}, {"round": 2}, "it is round 2"),
        (
            {"techs": "1:rocket"},
            {"edits": ["Adding Technology Rockets Advance for Germans"]},
            {},
            "do not have Rockets",
        ),
    ],
)
def test_an_objective_is_paid_only_where_it_is_met(turn, objective, met, unmet, why):
    assert said(turn(COLLECT + prize(), objective, **met)) == []
    assert said(turn(COLLECT, objective, **unmet)) == []
    [(verdict, message)] = said(turn(COLLECT + prize(), objective, **unmet))
    assert verdict == "violation"
    assert why in message.partition("which is not met: ")[2]
    assert verdicts(turn(COLLECT, objective, **met)) == ([] if "round" in met else ["notice"])


@pytest.mark.parametrize(("amount", "found"), [(10, []), (15, ["violation"]), (11, ["violation"]), (5, ["notice"])])
def test_an_objective_for_each_territory(turn, amount, found):
    objective = {"directOwnershipTerritories": "each:Germany:Norway:Poland"}
    assert verdicts(turn(COLLECT + prize(amount), objective)) == found


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ({"end": COLLECT + prize(4)}, "which is worth 5 PUs"),
        ({"end": COLLECT + prize() + prize()}, "paid in this turn already"),
        ({"end": COLLECT + prize() + prize(player="Italians")}, "pays only to the Germans"),
        ({"end": COLLECT + prize() + prize(name="EDIT: Objective Loot")}, "that the map does not have"),
        ({"end": COLLECT, "buy": prize()}, "before the end of their turn"),
        ({"end": prize(), "edits": ["Changing ownership of Germany from Germans to British"]}, "hold their capital"),
    ],
)
def test_an_objective_that_is_met_is_still_paid_wrongly(turn, steps, words):
    [(verdict, message)] = said(turn(objective={"rounds": "1"}, **steps))
    assert (verdict, words in message) == ("violation", True)


def test_an_objective_is_used_up(turn):
    again = f"{COLLECT}{prize()}\nRound: 2\nTurn Complete - Germans\n{COLLECT}{prize()}"
    assert verdicts(turn(again, {"uses": 2})) == []
    assert verdicts(turn(again, {"uses": 1})) == ["violation"]


def test_a_slip_in_a_name_accuses_nobody(turn):
    assert verdicts(turn(COLLECT + prize(name="Objective Fine Prise"), {})) == ["unverified"]


@pytest.mark.parametrize(
    "objective",
    [
        {"destroyedTUV": "20:currentRound"},
        {"relationship": "Germans:British:anyWar:2"},
        {"conditions": "objectiveAttachment_Fine_Prize"},
        {"conditions": "nothing"},
        {"directOwnershipTerritories": "1:Atlantis"},
        {"rounds": "soon"},
        {"uses": "many"},
    ],
)
def test_what_is_not_modelled_is_unverified_by_name(turn, objective):
    [(verdict, message)] = said(turn(COLLECT + prize(), objective))
    assert (verdict, "'Objective Fine Prize'" in message, "not modelled" in message) == ("unverified", True, True)
    assert "'Objective Fine Prize'" in gaps(turn(COLLECT, objective))


def test_a_test_that_fails_decides_beside_one_that_is_not_modelled(turn):
    assert verdicts(turn(COLLECT + prize(), {**HOLD_POLAND, "destroyedTUV": "20:currentRound"})) == ["violation"]


def test_a_position_in_doubt_is_unverified_and_an_unknown_one_is_not_checked(turn):
    assert verdicts(turn(COLLECT + prize(), HOLD_POLAND, moves="1 armour mvd to Poland")) == ["unverified"]
    unknown = turn(COLLECT + prize(), HOLD_POLAND, round=4)
    assert (said(unknown), "position at the start" in gaps(unknown)) == ([], True)
    assert verdicts(turn(COLLECT + prize(6), HOLD_POLAND, round=4)) == ["violation"]


def test_a_bid_that_no_post_shows_may_meet_an_objective(turn):
    for place, verdict in [("Norway", "unverified"), ("Russia", "violation")]:
        assert verdicts(turn(COLLECT + prize(), {"directPresenceTerritories": place}, bids=False)) == [verdict]


def test_a_summary_may_have_other_options_than_its_map(turn):
    off = {"National Objectives": False}
    assert verdicts(turn(COLLECT, {}, options=off)) == []
    assert verdicts(turn(COLLECT + prize(), {}, options=off)) == ["unverified"]
    assert verdicts(turn(COLLECT + prize(), {"gameProperty": "Prizes"})) == ["unverified"]
    assert verdicts(turn(COLLECT + prize(), {"gameProperty": "Prizes"}, options={"Prizes": True})) == []


@pytest.mark.parametrize(("when", "verdict"), [("before", "violation"), ("after", "unverified")])
def test_a_trigger_after_the_post_may_have_changed_a_relationship(turn, when, verdict):
    war = {"relationshipChange": "Germans:Russians:any:War", "when": f"{when}:FrenchEndTurn"}
    named = [{"kind": "Trigger", "to": "French", "name": "triggerAttachment_War", **war}]
    assert verdicts(turn(COLLECT + prize(), {"atWarPlayers": "1:Russians"}, named=named)) == [verdict]


def test_a_switch_is_followed(turn):
    flip = {"playerAttachmentName": "objectiveAttachment_Fine_Prize:RulesAttachment", "playerProperty": "true:switch"}
    named = [{"kind": "Trigger", "to": "Germans", "name": "triggerAttachment_Flip", **flip}]
    line = "Trigger Flip: Setting switch to true for objectiveAttachment_Fine_Prize attached to Germans"
    assert verdicts(turn(COLLECT + prize(), {"switch": False}, named=named, moves=line)) == []
    assert verdicts(turn(COLLECT + prize(), {"switch": False}, named=named)) == ["violation"]


def test_an_owner_that_is_edited_among_the_moves_is_not_sure(turn):
    """The edit is printed first, though it may have taken the capture back."""
    moves = f"EDIT: Changing ownership of Poland from Germans to British\n{TAKE_POLAND}"
    report = turn(COLLECT + prize(), {**HOLD_POLAND, "invert": True}, moves=moves)
    assert verdicts(report) == ["unverified"]
    assert [f.message for f in report.findings if f.rule == "aa/money" and "territories" in f.message] == []


def convoys(loss, *rolls):
    lines = [f"Total Cost from Convoy Blockades: {loss}"] * bool(rolls)
    lines += [f"Rolling for Convoy Blockade Damage in {zone} Sea Zone. Rolls: {dice}" for zone, dice in rolls]
    return "\n".join(
        [*lines, f"Germans collect {7 - loss} PUs{f' ({loss} lost to blockades)' * bool(loss)}; end with 9 PUs"]
    )


SUB, FLEET = [ships(1, "1 submarine")], [ships(1, "1 submarine"), ships(2, "1 cruiser and 1 submarine")]


@pytest.mark.parametrize(
    ("edits", "end", "found"),
    [
        (SUB, convoys(3, (1, "3,4")), []),
        (SUB, convoys(2, (1, "3,4")), ["violation"]),
        (SUB, convoys(5, (1, "3,3")), []),
        (SUB, convoys(6, (1, "3,3")), ["violation"]),
        (SUB, convoys(0, (1, "4")), ["violation"]),
        (SUB, convoys(0, (1, "4,7")), ["violation"]),
        (SUB, convoys(0, (1, "4,4"), (1, "4,4")), ["violation"]),
        (SUB, convoys(0), ["violation"]),
        (SUB, "Total Cost from Convoy Blockades: 0\n" + convoys(0), ["violation"]),
        (SUB, convoys(3, (1, "3,4")).replace("Blockades: 3", "Blockades: 1"), ["violation"]),
        (SUB, convoys(2), ["unverified"]),  # right for a game with the dice switched off
        (SUB, "Rolling for Convoy ~ in 1 Sea\n" + convoys(0), []),  # the line is an error
        (FLEET, convoys(7, (1, "3,3"), (2, "3,3,3")), []),
        (FLEET, convoys(6, (1, "3,3"), (2, "3,3,3")), ["violation"]),
        (FLEET, convoys(3, (1, "3,4")), ["violation"]),
        ([ships(1, "1 submarine", "Russians")], convoys(0), []),
        ([], convoys(1), ["violation"]),
    ],
)
def test_convoy_damage(turn, edits, end, found):
    assert verdicts(turn(end, edits=edits)) == found


def test_with_the_dice_off_each_one_costs_1(turn):
    options = {"Convoy Blockades Roll Dice For Cost": False}
    found = [verdicts(turn(convoys(loss), edits=SUB, options=options)) for loss in (1, 2, 3)]
    assert found == [["violation"], [], ["violation"]]


def test_an_excerpt_may_begin_among_the_convoy_rolls(audit):
    lines = convoys(5, (1, "3,4"), (2, "2")).splitlines()
    found = [verdicts(audit("\n".join([HEAD, *lines[start:]]).encode())) for start in range(4)]
    assert found == [[], [], ["unverified"], []]


@given(st.lists(st.tuples(st.integers(1, 9), st.sets(st.sampled_from("abcd"), min_size=1)), max_size=3), st.randoms())
def test_any_order_of_sharing_out_is_among_the_possible_losses(zones, chance):
    worth = {"a": 1, "b": 2, "c": 3, "d": 6}
    left = dict(worth)
    for damage, coast in chance.sample(zones, len(zones)):
        for land in sorted(sorted(coast), key=lambda land: (sum(land in z[1] for z in zones) > 1, chance.random())):
            share = min(damage, left[land])
            damage, left[land] = damage - share, left[land] - share
    losses = possible_losses([(damage, {land: worth[land] for land in coast}) for damage, coast in zones])
    assert not losses or sum(worth.values()) - sum(left.values()) in losses


def test_war_bonds(turn):
    def bonds(*amounts, edits=("Adding Technology War Bonds for Germans",)):
        lines = "".join(f"\nGermans collect {amount} PUs from War Bonds; end with 40 PUs" for amount in amounts)
        return verdicts(turn(COLLECT + lines, edits=edits))

    assert [bonds(1), bonds(6), bonds()] == [[], [], ["notice"]]
    assert [bonds(0), bonds(7), bonds(2, 2), bonds(2, edits=())] == [["violation"]] * 4


@pytest.mark.parametrize(
    ("line", "options", "found"),
    [
        ("Germans collects 3 PUs; ends with 40 PUs total", {}, ["violation"]),
        ("Giving Germans 3 PUs PUs; end with 40 PUs", {}, ["unverified"]),
        ("Giving Germans 3 PUs PUs; end with 40 PUs", {"GermansPU Income Bonus": 3}, []),
        ("Giving Germans 150% income for 4 PUs; end with 41 PUs", {"Germans Income Percentage": 150}, []),
        ("Giving Germans 150% income for 5 PUs; end with 42 PUs", {"Germans Income Percentage": 150}, ["unverified"]),
    ],
)
def test_other_sources_of_money(turn, line, options, found):
    assert verdicts(turn(f"{COLLECT}\n{line}", options=options)) == found


@pytest.mark.parametrize(
    ("points", "cost", "discount", "rules"),
    [
        (5, 5, False, []),
        (6, 6, False, ["aa/repairs"]),
        (5, 3, False, ["aa/money"]),
        (5, 3, True, []),
        (5, 2, True, ["aa/money"]),
    ],
)
def test_repairs(turn, points, cost, discount, rules):
    edits = ["Changing unit bombing damage for these Germans owned units to: factory_major = 5"]
    edits += ["Adding Technology Increased Factory Production for Germans"] * discount
    line = f"Germans repair damage of {points}x factory_major; Remaining resources: {30 - cost} PUs;"
    assert [f.rule for f in turn("", edits=edits, buy=line).findings if f.verdict == "violation"] == rules


def test_a_typed_turn_imports_none_of_this(root):
    script = """if True:
        import sys, auditor
        assert auditor.audit(auditor.Source("turn", b"game Axis & Allies Classic\\nR1\\nbuy 8 inf\\ncollect 24")).events
        print([name for name in sys.modules if "axis_and_allies.income" in name])
    """
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).strip() == "[]"
