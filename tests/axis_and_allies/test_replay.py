"""What the engine's AI never does, in short invented summaries on the real maps, and in typed logs."""

from pathlib import Path

import pytest

from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.replay import Amendment, Table, house
from auditor.games.axis_and_allies.rules.base.placement import PLACEMENT

SAMPLES = Path(__file__).parents[2] / "samples"
TYPED_SAMPLES = [*SAMPLES.glob("classic/*.turn"), *SAMPLES.glob("1914/*.turn")]
BOARD_RULES = {"aa/money", "aa/placement", "aa/units-not-there", "aa/move-range"}
GAMES = {
    "classic": ("World War II Classic", "world_war_ii_classic/classic.xml"),
    "revised": ("World War II Revised", "world_war_ii_revised"),
    "anniversary": ("World War II v3 1941", "world_war_ii_v3"),
    "global": ("World War II Global 1940 2nd Edition", "world_war_ii_global"),
}
STEPS = {"buy": "Purchase Units", "cm": "Combat Move", "fight": "Combat", "ncm": "Non Combat Move"}
STEPS |= {"place": "Place Units", "end": "Turn Complete"}


class Played:
    def __init__(self, report):
        assert [f.message for f in report.findings if f.verdict == "error"] == []
        self.report, self.now = report, report.replay.now
        self.said = [(f.verdict, f.rule, f.message) for f in report.findings if f.rule in BOARD_RULES]

    def units(self, territory, owner):
        return dict(self.now.units_of(territory, owner))

    def only(self, verdict, rule):
        assert [said[:2] for said in self.said] == [(verdict, rule)], self.said
        return self.said[0][2]


@pytest.fixture
def play(audit, shared):
    """One turn. In round 1 it starts from the set-up, to which `bid` adds units; later the position is unknown."""

    def run(edition, player, *, round=1, bid=(), version=None, with_map=True, **steps):
        name, path = GAMES[edition]
        lines = [f"TripleA Turn Summary for game: {name}{f', version: {version}' if version else ''}", "Game History"]
        lines.append(f"    Round: {round}")
        if round == 1:
            lines += [f"        Bid Purchase - {player}", f"            {player} buy nothing; 0 PU unused"]
            lines += [f"            EDIT: Adding units owned by {units}" for units in bid]
        for step, text in steps.items():
            lines.append(f"        {STEPS[step]} - {player}")
            lines += [f"            {line.strip()}" for line in text.strip().splitlines()]
        return Played(audit("\n".join(lines).encode(), map=shared / "triplea/maps" / path if with_map else None))

    return run


@pytest.fixture
def typed(audit):
    return lambda text: Played(audit(f"game Axis & Allies Classic\n{text}".replace("; ", "\n").encode()))


# Range


def test_range_is_spent_over_the_whole_turn(play):
    out = "1 fighter moved from Russia to Yakut S.S.R.\n1 fighter moved from Yakut S.S.R. to "
    assert play("classic", "Russians", ncm=out + "Russia").said == []
    message = play("classic", "Russians", ncm=out + "Karelia S.S.R.").only("violation", "aa/move-range")
    assert "is 3 spaces" in message
    assert "left there is 2" in message


@pytest.mark.parametrize("onward", ["Yakut S.S.R. to Russia", "Evenki National Okrug to India"])
def test_either_of_two_units_may_have_made_a_move(play, onward):
    moves = """1 fighter moved from Karelia S.S.R. to Russia
        1 fighter moved from Russia to {}
        1 fighter moved from {}"""
    assert play("classic", "Russians", ncm=moves.format(onward.split(" to ")[0], onward)).said == []


def test_a_naval_base_adds_a_space_and_open_water_does_not(play):
    move = "1 submarine moved from {} to {}"
    bid = ["Germans to 113 Sea Zone: 1 submarine", "Germans to 115 Sea Zone: 1 submarine"]
    assert play("global", "Germans", bid=bid, cm=move.format("113 Sea Zone", "109 Sea Zone")).said == []
    too_far = play("global", "Germans", bid=bid, cm=move.format("124 Sea Zone", "104 Sea Zone"))
    assert "the range is 2" in too_far.only("violation", "aa/move-range")


def test_a_capture_on_the_way_lengthens_the_route(play):
    blitz = "1 armour moved from Russia to Russia\nRussians take {} from {}"
    bid = ["Russians to Russia: 1 armour"]
    assert play("classic", "Russians", bid=bid, cm=blitz.format("Sinkiang", "Americans")).only(
        "violation", "aa/move-range"
    )
    assert play("classic", "Russians", round=3, cm=blitz.format("Caucasus", "Germans")).said == []


def test_enemy_ships_and_closed_canals_block(typed):
    blocked = typed("round 1, Russia; round 1, Germany; combat move; 1 bb Central Med SZ > Red Sea")
    assert "cannot move" in blocked.only("violation", "aa/move-range")
    canal = typed("round 1, Russia; round 1, Germany; combat move; 1 bb Central Med SZ > East Med SZ > Red Sea")
    assert "the British have submarine in East Mediteranean Sea Zone" in canal.only("violation", "aa/move-range")


def test_a_canal_opens_only_to_those_who_hold_it(play):
    move = "1 battleship moved from 100 Sea Zone to 99 Sea Zone"
    shut = play("global", "Germans", bid=["Germans to 100 Sea Zone: 1 battleship"], cm=move)
    assert "the Turkish Straits is closed" in shut.only("violation", "aa/move-range")
    assert play("global", "Germans", round=3, cm=move).said == []


def test_a_flight_that_needs_an_unseen_technology_is_unverified(play):
    def fly(to):
        return play("classic", "Russians", round=4, ncm=f"1 fighter moved from Soviet Far East to {to}")

    assert fly("Karelia S.S.R.").said == []
    assert "technology" in fly("East Europe").only("unverified", "aa/move-range")
    assert fly("Algeria").only("violation", "aa/move-range")


def test_paratroops_ride_only_with_the_technology(play):
    drop = "1 bomber and 1 infantry moved from Germany to East Poland"
    assert play("anniversary", "Germans", cm=drop).only("violation", "aa/move-range")
    assert play("anniversary", "Germans", buy="Germans activating Paratroopers", cm=drop).said == []


def test_troops_cannot_cross_the_sea_without_a_transport(play):
    moves = "1 infantry moved from Karelia S.S.R. to Karelia Sea Zone\n{} moved from Karelia Sea Zone to North Sea Zone"
    assert play("classic", "Russians", ncm=moves.format("1 infantry and 1 transport")).said == []
    assert play("classic", "Russians", ncm=moves.format("1 infantry")).only("violation", "aa/move-range")


# Units


def test_an_allys_cargo_sails_with_the_ship(play):
    move = "1 infantry and 1 transport moved from Karelia Sea Zone to North Sea Zone"
    played = play("classic", "Russians", bid=["British to Karelia Sea Zone: 1 infantry"], ncm=move)
    assert (played.said, played.units("North Sea Zone", "British")["infantry"], played.now.doubts()) == ([], 1, [])


def test_whose_cargo_sailed_can_stay_in_doubt(play):
    bid = ["British to Karelia Sea Zone: 1 infantry", "Russians to Karelia Sea Zone: 1 infantry and 1 transport"]
    moves = """1 infantry and 1 transport moved from Karelia Sea Zone to North Sea Zone
        1 infantry moved from Karelia Sea Zone to Karelia S.S.R."""
    played = play("classic", "Russians", bid=bid, ncm=moves)
    assert played.said == []
    assert "whose infantry" in played.now.doubt(UNITS.of("North Sea Zone", "infantry")).reason


def test_an_edit_printed_before_the_moves_may_have_come_after_them(play):
    step = """EDIT: Removing units owned by Russians from Russia: 1 infantry
        4 infantry moved from Russia to Karelia S.S.R.
        2 infantry moved from Evenki National Okrug to Russia"""
    played = play("classic", "Russians", ncm=step)
    assert (played.said, played.units("Russia", "Russians")["infantry"]) == ([], 1)


def test_an_aircraft_shot_down_on_the_way_does_not_arrive(play):
    step = """AA fire in Germany :  1/1 hits
        1 fighter lost in Germany
        1 fighter moved from Karelia S.S.R. to West Europe
        1 fighter moved from Russia to Manchuria"""
    played = play("classic", "Russians", cm=step)
    assert (played.units("West Europe", "Russians"), played.units("Manchuria", "Russians")) == ({}, {"fighter": 1})


def test_scrambled_fighters_die_or_go_home_and_the_others_stay(play):
    fight = """British scrambles 3 units out of United Kingdom to defend against the attack in 109 Sea Zone
        Battle in 109 Sea Zone
        Germans attack with 2 bombers
        British defend with 1 destroyer, 3 fighters and 1 transport
        British win with 1 fighter and 1 transport remaining. Battle score for attacker is 4
        Casualties for British: 1 destroyer and 2 fighters
        Casualties for Germans: 2 bombers
        Moving scrambled unit from 109 Sea Zone back to originating territory: United Kingdom"""
    bid, flight = ["British to United Kingdom: 4 fighters"], "2 bombers moved from Germany to 109 Sea Zone"
    played = play("global", "Germans", bid=bid, cm=flight, fight=fight)
    assert (played.said, played.now.doubts()) == ([], [])
    assert played.units("United Kingdom", "British")["fighter"] == 6 - 2
    assert played.units("109 Sea Zone", "British") == {"transport": 1}


def test_a_defender_whose_carrier_sank_lands_from_its_own_battle(play):
    fight = """Battle in 8 Sea Zone
        Russians attack with 1 submarine
        Germans defend with 1 carrier, 1 fighter and 1 submarine
        Germans win with 1 fighter and 1 submarine remaining. Battle score for attacker is 8
        Casualties for Germans: 1 carrier
        Casualties for Russians: 1 submarine
        Battle in Belorussia
        Russians attack with 1 infantry
        Germans defend with 3 infantry
        Germans win with 3 infantry remaining. Battle score for attacker is -3
        Casualties for Russians: 1 infantry
        1 fighter owned by the Germans forced to land in Western Europe"""
    bid = ["Germans to 8 Sea Zone: 1 carrier and 1 fighter", "Russians to 8 Sea Zone: 1 submarine"]
    played = play("revised", "Russians", bid=bid, cm="1 infantry moved from Karelia S.S.R. to Belorussia", fight=fight)
    assert (played.said, played.units("8 Sea Zone", "Germans")) == ([], {"submarine": 1})
    assert played.units("Western Europe", "Germans")["fighter"] == 2


@pytest.mark.parametrize("verbose", [True, False])
def test_troops_that_sink_with_their_transport_are_lost_once(play, verbose):
    moves = """1 infantry moved from Karelia S.S.R. to Baltic Sea Zone
        1 infantry moved from Baltic Sea Zone to Finland Norway
        3 armour moved from Karelia S.S.R. to Finland Norway
        2 infantry moved from Karelia S.S.R. to Finland Norway"""
    details = """1 transport owned by the Russians and 1 infantry owned by the Russians lost in Baltic Sea Zone
        1 infantry owned by the Russians lost in Finland Norway
        """
    fight = f"""Battle in Baltic Sea Zone
        Russians attack with 1 transport
        Germans defend with 1 submarine and 1 transport
        {details * verbose}Germans win with 1 submarine and 1 transport remaining. Battle score for attacker is -11
        Casualties for Russians: 1 infantry and 1 transport
        Battle in Finland Norway
        Russians attack with 3 armour and 2 infantry
        Germans defend with 1 armour, 1 fighter and 3 infantry
        Russians win, taking Finland Norway from Germans with 3 armour and 2 infantry remaining. Battle score for attacker is 23
        Casualties for Russians: 1 infantry
        Casualties for Germans: 1 armour, 1 fighter and 3 infantry"""  # noqa: E501
    bid = ["Russians to Baltic Sea Zone: 1 transport", "Russians to Karelia S.S.R.: 2 armour"]
    played = play("classic", "Russians", bid=bid, cm=moves, fight=fight)
    assert (played.said, played.now.doubts()) == ([], [])
    assert played.units("Finland Norway", "Russians") == {"armour": 3, "infantry": 2}


def test_a_brief_summary_hides_the_losses_of_an_air_battle(play):
    fight = """Air Battle in United Kingdom
        Germans attacks with 2 units heading to United Kingdom
        British launches 2 interceptors out of United Kingdom
        Air Battle is over, the bombers have all died"""
    played = play("global", "Germans", cm="2 bombers moved from Germany to United Kingdom", fight=fight)
    assert "air battle" in played.now.doubt(UNITS.of("United Kingdom", "fighter")).reason
    assert played.now.doubt(UNITS.of("United Kingdom", "infantry")) is None


def test_units_go_unprinted_with_a_territory_that_is_given_away(play):
    step = """Trigger Mongolia Joins: Russians captures territory Olgiy
        EDIT: Changing ownership of France from French to Germans"""
    played = play("global", "Germans", fight=step)
    assert played.units("Olgiy", "Russians") == {"infantry": 2}
    assert played.units("France", "Germans") == {"airfield": 1, "factory_major": 1}


@pytest.mark.parametrize(("land", "owner"), [("Nigeria", "Germans"), ("Tunisia", "French")])
def test_empty_land_that_troops_appear_in_is_taken_though_no_line_says_so(play, land, owner):
    appear = f"Trigger Partisans: Germans has 1 infantry placed in {land}"
    assert (
        play("global", "Germans", cm=appear, fight=f"Germans creates battle in territory {land}").now.owners[land]
        == owner
    )


def test_a_line_that_cannot_be_read_excuses_what_follows(audit):
    log = "game Axis & Allies Classic\nround 1, Russia\nnon-combat\n{}\n2 arm Evenki > Yakut\n"
    assert [f.rule for f in audit(log.format("").encode()).findings if f.rule in BOARD_RULES] == ["aa/units-not-there"]
    report = audit(log.format("2 arm Rusia Evenky ?").encode())
    assert [f.verdict for f in report.findings if f.rule in BOARD_RULES or f.verdict == "error"] == ["error"]


def test_a_skipped_turn_makes_the_position_unknown(typed):
    played = typed("round 1, Russia; collect 24; round 1, UK; non-combat; 9 inf India > Persia")
    assert "a turn of the Germans is missing" in played.now.doubt(UNITS).reason
    assert played.said == []


@pytest.mark.parametrize("with_map", [True, False])
def test_more_attackers_than_moved_in_need_a_ruling_with_no_position(play, with_map):
    def attack(count):
        fight = f"Battle in Ukraine S.S.R.\nRussians attack with {count} infantry\nGermans defend with 1 infantry"
        move = "2 infantry moved from Caucasus to Ukraine S.S.R."
        return play("classic", "Russians", round=5, with_map=with_map, cm=move, fight=fight)

    assert attack(2).said == []
    assert "1 infantry more than their moves bring" in attack(3).only("ruling", "aa/units-not-there")


# Money


def test_a_wrong_balance_is_reported_once(play):
    buy, end = "Russians buy 7 infantry; Remaining resources: {} PUs; ", "Russians collect 24 PUs; end with {} PUs"
    assert play("classic", "Russians", buy=buy.format(3), end=end.format(27)).said == []
    for closing in (27, 28):
        played = play("classic", "Russians", buy=buy.format(4), end=end.format(closing))
        assert "which leaves 3, not 4" in played.only("violation", "aa/money")


def test_a_neutral_must_be_paid_for_in_full(play):
    step = """1 infantry moved from Caucasus to Turkey
        Russians loses 1 PU for violating Turkeys neutrality.  Correct amount to charge is: 3.  Player should not have been able to make this attack!"""  # noqa: E501
    message = play("classic", "Russians", round=2, with_map=False, cm=step).only("violation", "aa/money")
    assert "pay 1 of the 3 PUs" in message


def test_another_version_of_the_map_proves_no_price(play):
    buy = "Germans buy 2 bombers; Remaining resources: 2 PUs; "
    assert play("global", "Germans", version="3.9.0", buy=buy).only("violation", "aa/money")
    newer = play("global", "Germans", version="4.0.0", buy=buy)
    assert newer.said == []
    assert any("version 4.0.0" in reason for rule, reason in newer.report.not_checked if rule == "aa/money")


def test_a_typed_turn_may_not_overspend_or_overcollect(typed):
    assert typed("round 1, Russia; buy 8 inf; place 8 inf Russia; collect 24").said == []
    assert "have only 24 IPCs" in typed("round 1, Russia; buy 9 inf").only("violation", "aa/money")
    assert "territories pay 24" in typed("round 1, Russia; collect 25").only("violation", "aa/money")


# Placement


def test_ships_are_charged_to_whichever_factory_has_room(play):
    def build(infantry):
        buy = f"Germans buy {infantry} infantry and 2 transports; Remaining resources: {16 - 3 * infantry} PUs; "
        place = f"2 transports placed in 113 Sea Zone\n{infantry} infantry placed in Norway"
        return play("global", "Germans", bid=["Germans to Norway: 1 factory_minor"], buy=buy, place=place)

    assert build(3).said == []
    assert "4 units from the factory in Norway, which can produce 3" in build(4).only("violation", "aa/placement")


@pytest.mark.parametrize(
    ("placement", "reason"),
    [
        ("1 infantry placed in Poland", "no factory there"),
        ("1 infantry placed in Russia", "not theirs"),
        ("1 infantry placed in 113 Sea Zone", "sea zone"),
        ("1 transport placed in 125 Sea Zone", "borders no factory"),
        ("1 factory_minor placed in Albania", "must be worth 2"),
    ],
)
def test_a_unit_needs_a_site_that_can_build_it(play, placement, reason):
    buy = "Germans buy 1 factory_minor, 1 infantry and 1 transport; Remaining resources: 8 PUs; "
    assert reason in play("global", "Germans", buy=buy, place=placement).only("violation", "aa/placement")


def test_a_surplus_may_be_left_from_an_earlier_turn_only_where_units_keep(play):
    turn = {"buy": "Germans buy 2 infantry; Remaining resources: 0 PUs; ", "place": "3 infantry placed in Germany"}
    assert play("revised", "Germans", round=3, with_map=False, **turn).only("violation", "aa/placement")
    assert play("global", "Germans", round=3, with_map=False, **turn).only("unverified", "aa/placement")


def test_nothing_is_built_on_land_just_taken(play):
    take = "1 infantry moved from Caucasus to Ukraine S.S.R.\nRussians take Ukraine S.S.R. from Germans"
    buy, place = "Russians buy 1 factory; Remaining resources: 0 PUs; ", "1 factory placed in Ukraine S.S.R."
    played = play("classic", "Russians", round=6, buy=buy, cm=take, place=place)
    assert "captured in this turn" in played.only("violation", "aa/placement")


# House rules


@pytest.mark.parametrize(
    ("override", "expected"),
    [
        ({}, ["aa/move-range"]),
        ({"limit": lambda self, question, value: value + (question.unit == "infantry")}, []),
        ({"permits": lambda self, question: question.rule == "aa/move-range"}, []),
        ({"clause": lambda self, question: PLACEMENT}, ["aa/placement"]),
    ],
)
def test_a_house_rule_can_change_permit_or_claim_a_finding(typed, monkeypatch, override, expected):
    monkeypatch.setattr(house, "_REGISTERED", list(house._REGISTERED))
    house.amends("axis-and-allies")(type("Club", (Amendment,), override))
    assert [rule for _, rule, _ in typed("round 1, Russia; non-combat; 1 inf Russia > Yakut").said] == expected


@pytest.mark.parametrize("sample", sorted(f"{path.parent.name}/{path.name}" for path in TYPED_SAMPLES))
def test_the_rules_leave_the_position_as_the_replay_alone_does(audit, sample):
    report = audit((SAMPLES / sample).read_bytes())
    alone = Table(report.record)
    for moment in alone.moments():
        report.record.terms.observe(moment, alone)
    assert alone.position() == report.replay.position()


@pytest.mark.parametrize(
    ("turn", "says_so"),
    [
        ("round 4, Germany\nbuy 30 inf", True),
        ("round 4, Germany\nresearch 9 dice", True),
        ("round 4, Germany\nbuy 3 inf, save 80", True),
        ("round 4, Germany, 90 IPCs\nbuy 30 inf", False),
        ("round 4, Germany\ncollect 30", False),
        ("round 1, Russia\nbuy 8 inf", False),
    ],
)
def test_a_lone_turn_whose_cash_is_not_known_says_so(audit, turn, says_so):
    report = audit(f"game Axis & Allies Classic\n{turn}\n".encode())
    assert any(rule == "aa/money" and "cash in hand" in reason for rule, reason in report.not_checked) == says_so


@pytest.mark.parametrize(("zone", "hits"), [("113 Sea Zone", 0), ("91 Sea Zone", 1)])
def test_a_ship_in_global_is_repaired_only_beside_a_naval_base(play, zone, hits):
    hit = "EDIT: Changing unit hit damage for these Germans owned units to: carrier = 1"
    played = play("global", "Germans", bid=[f"Germans to {zone}: 1 carrier"], buy=hit, cm="1 unit repaired.")
    assert played.now.hits[zone].total() == hits
