"""What the lines of a typed Classic log are read as."""

import re
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditor.games.axis_and_allies import events as aa
from auditor.games.axis_and_allies.boards import classic as board
from auditor.games.axis_and_allies.reader.classic import NOTATION
from auditor.games.axis_and_allies.reader.infer.world_war_1 import HANDLERS
from auditor.games.axis_and_allies.reader.parse import parse_line
from auditor.games.axis_and_allies.reader.parse.transformer import ToStatements
from auditor.games.axis_and_allies.reader.resolve.readings import Readings
from tests.vassal.recorder import say, seats, vlog

KARELIA, UKRAINE = "Karelia S.S.R.", "Ukraine S.S.R."


@pytest.fixture(scope="module")
def read(classic):
    def run(lines, kind, heading="round 2, Germany"):
        report = classic(f"{heading}\n{lines}")
        assert [finding.message for finding in report.findings if finding.verdict == "error"] == []
        return [event for event in report.record.events if isinstance(event, kind)]

    return run


@pytest.fixture(scope="module")
def errors(classic):
    return lambda lines: [finding for finding in classic(lines).findings if finding.verdict == "error"]


def test_a_turn_in_progress_gives_the_events_of_triplea(classic):
    report = classic("""
        rules classic-andersson
        round 2, Germany
        buy 4 inf, 2 ss panzers
        combat move
        3 inf, 2 arm EEu > Kar
        1 bmb carrying 1 inf Ger > EEu > Kar
        battle Karelia
        Germany rolls 3 inf: 1 4 6; 2 arm: 3 5
    """)
    purchase, march, drop, battle, roll = (event for event in report.record.events if event.kind != "step")
    assert {finding.verdict for finding in report.findings} <= {"unverified"}
    assert (purchase.player, purchase.round, purchase.units) == ("Germans", 2, {"infantry": 4, "ssPanzer": 2})
    assert (march.units, march.origin, march.destination) == ({"infantry": 3, "armour": 2}, "East Europe", KARELIA)
    assert (drop.mission, drop.cargo, drop.route) == ("airlift", {"infantry": 1}, ("Germany", "East Europe", KARELIA))
    assert (battle.territory, battle.attacker) == (KARELIA, "Germans")
    assert (roll.side, roll.groups) == ("attacker", (("infantry", 3, (1, 4, 6)), ("armour", 2, (3, 5))))


@pytest.mark.parametrize(
    "line",
    [
        "3 inf, 1 arm Kar > Ukr",
        "3 INF + 1 ARM Kar->Ukr",
        "3inf 1arm Kar - Ukr",
        "3i and 1 pz Kar-Ukr.",
        "inf x3, tank from Karelia to Ukraine",
        "infx3, 1 x armor to Ukraine S.S.R. from Karelia SSR",
        "3 infantry, 1 armour Karel → Ukra",
        "move 3 inf, 1 arm Kar => Ukr",
        "Combat: 3 inf, 1 arm Kar > Ukr",
        "> > 3 inf, 1 arm Kar > Ukr  # quoted",
        "attack Ukr with 3 inf, 1 arm from Kar",
        "attack Ukraine\nKar: 3 inf, 1 arm",
        "#1 - Ukr (3 INF, 2 ARM, 1 FTR)\nKar 3 INF, 1 ARM",
    ],
)
def test_a_move_as_people_write_it(read, line):
    (move,) = read(line, aa.Move)
    assert (move.units, move.route, move.phase) == ({"infantry": 3, "armour": 1}, (KARELIA, UKRAINE), "combat_move")


@pytest.mark.parametrize("way", ["Rus-Cau-Ukr", "Rus > Cau > Ukr", "Rus to Ukr via Cau", "from Rus via Cau to Ukr"])
def test_a_route(read, way):
    assert read(f"1 ftr {way}", aa.Move)[0].route == ("Russia", "Caucasus", UKRAINE)


def test_a_route_that_is_left_out_is_absent(read):
    assert read("1 ftr Rus > Ukr", aa.Move)[0].route is None


def test_a_hyphen_may_belong_to_a_name(read):
    assert read("1 arm Egy-Kenya-Rhodesia-Congo", aa.Move)[0].route == ("Anglo Sudan Egypt", "Kenya-Rhodesia", "Congo")


def test_several_origins_share_a_destination(read):
    moves = read("3 inf Kar, 2 arm Cau > Ukr", aa.Move)
    assert [(move.origin, move.destination) for move in moves] == [(KARELIA, UKRAINE), ("Caucasus", UKRAINE)]


def test_a_crossing_loads_sails_and_lands(read):
    moves = read("1 trn carrying 2 inf Ger > Baltic > North Sea > UK", aa.Move)
    assert [(move.units, move.destination) for move in moves] == [
        ({"infantry": 2}, "Baltic Sea Zone"),
        ({"transport": 1, "infantry": 2}, "North Sea Zone"),
        ({"infantry": 2}, "United Kingdom"),
    ]


def test_a_crossing_needs_no_sea_zone_where_only_one_fits(read):
    assert [move.destination for move in read("2 inf UK > Norway", aa.Move)] == ["North Sea Zone", "Finland Norway"]


def test_every_name_and_short_form_on_the_board_finds_its_space(read):
    spellings = [
        (f"{name} SZ" if row.water and name != row.name else name, row.name)
        for row in board.rows()
        for name in (row.name, *row.spellings)
    ]
    moves = read("\n".join(f"1 bmb Germany > {typed}" for typed, _ in spellings), aa.Move)
    assert [move.destination for move in moves] == [name for _, name in spellings]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("1 ftr Ger > UK SZ", "North Sea Zone"),
        ("1 ftr Ger > E Can SZ", "East Canada Sea Zone"),
        ("1 ftr Ger > Eastern Europe", "East Europe"),
        ("1 ftr Ger > Fin/Nor", "Finland Norway"),
        ("1 ftr Ger > Sinki", "Sinkiang"),
        ("1 ftr Ger > Libya SZ", "Central Mediteranean Sea Zone"),
        ("1 ftr Ger > Hawaii", "Hawaiian Islands"),
        ("1 bb Japan > Hawaii", "Hawaii Sea Zone"),
    ],
)
def test_places(read, typed, name):
    assert read(typed, aa.Move)[0].destination == name


@pytest.mark.parametrize("heading", ["round 3, Japan", "Turn 3: Japanese", "J3", "Japan, round 3", "JPN 3 (25)"])
def test_turn_headings(read, heading):
    (purchase,) = read("buy 1 inf", aa.Purchase, heading)
    assert (purchase.round, purchase.player) == (3, "Japanese")


@pytest.mark.parametrize(
    "line",
    [
        "Germany rolls 3 inf: 1 5 4; 1 arm: 2 = 2 hits",
        "Germany rolls 3 inf: 154, 1 arm: 2 (2 hits)",
        "Attacker: 3 Inf (1,5,4) 1 Arm (2) = 2 hits",
        "rolls 3 inf: 1, 5, 4 = 1 hit; 1 arm: 2 = 1 hit",
    ],
)
def test_dice(read, line):
    (volley,) = read(f"battle Kar\n{line}", aa.Volley)
    assert (volley.player, volley.faces, volley.hits) == ("Germans", (1, 5, 4, 2), 2)
    assert volley.groups == (("infantry", 3, (1, 5, 4)), ("armour", 1, (2,)))


@pytest.mark.parametrize(
    "line", ["collect 27, total 30", "Income: $27, now 30 IPCs", "collects 27 IPCs total 30", "Ger 27/30"]
)
def test_income(read, line):
    assert [(income.amount, income.balance) for income in read(line, aa.Income)] == [(27, 30)]


def test_the_forum_roller_names_no_units(read):
    (volley,) = read("battle Kar\nGermany rolls 3@1: (1, 5, 4); 1@3: (2)", aa.Volley)
    assert (volley.units, volley.strengths) == (None, (1, 1, 1, 3))


@pytest.mark.parametrize(
    ("rolls", "rounds"),
    [
        ("G 2 inf; R 1 inf; G 2 inf; R 1 inf", [1, 1, 2, 2]),
        ("G 2 inf; G 1 inf; R 1 inf", [1, 1, 1]),
        ("R 1 inf; G 2 inf; R 1 inf; G 2 inf", [1, 1, 2, 2]),
        ("G 1 art; R 1 art; G 1 inf; R 1 inf; G 1 art", [1, 1, 1, 1, 2]),
        ("G 1 inf; R 1 inf; G 1 art; G 1 inf", [1, 1, 2, 2]),
        ("R 1 aa; G 1 ftr; R 1 inf; G 1 ftr", [1, 1, 1, 2]),
    ],
)
def test_combat_rounds_are_told_apart_unnumbered(read, rolls, rounds):
    lines = [f"{roll[0]} rolls {roll[2:]}: 6" for roll in rolls.split("; ")]
    assert [volley.combat_round for volley in read("\n".join(["battle Kar", *lines]), aa.Volley)] == rounds


def test_an_intercepted_raid_is_an_air_battle_and_then_a_raid(read):
    lines = (
        "raid UK\nUK intercepts with 1 ftr\nUK rolls 1 ftr: 4\nGermany rolls 1 bmb: 2\nUK rolls aa: 3\nbombs 1 bmb: 5"
    )
    events = read(lines, aa.Fight | aa.Volley)
    assert [getattr(event, "purpose", event.kind) for event in events] == [
        *("air_battle", "air_battle", "air_battle"),
        *("raid", "aa", "bombing"),
    ]


def test_a_mail_in_section_style(classic):
    report = classic("""
        R1 (24)
        Buy: 8 inf (24), save 0
        Combat: 3 inf, 1 arm Kar > Ukr; 1 ftr Rus-Cau-Ukr
        Result: Ukr taken w/ 1 arm
        NCM: 1 ftr Ukr > Kar
        Place: 8 inf Kar
        Collect: 27
    """)
    state = report.replay.position()
    assert {finding.verdict for finding in report.findings} <= {"unverified"}
    assert state["territories"][UKRAINE] == {"owner": "Russians", "units": {"Russians": {"armour": 1}}}
    assert (state["money"]["Russians"], state["doubts"]) == (27, [])


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("buy 2 SS", 7, "could mean battleship, ssPanzer or submarine"),
        ("1 inf Car > Ukr", 7, "could mean Caroline Islands or Carribean Sea Zone"),
        ("1 ftr Ger > Australia SZ", 13, "could mean North Australia Sea Zone"),
        ("1 inf Karlia > Ukr", 7, "did you mean 'Karelia'"),
        ("2 figthers Ger > Ukr", 3, "did you mean 'fighter'"),
        ("batle Karelia", 1, "did you mean 'battle'"),
        ("3 inf Kar", 7, "no destination"),
        ("3 inf > Kar", 1, "moves from is not said"),
        ("place 3 inf", 7, "is placed is not said"),
        ("Germany rolls 2 inf: 1 2", 1, "none has begun"),
        ("battle Kar; Germany rolls 2 inf: 1 7", 36, "cannot show 7"),
        ("buy 99999999999 inf", 5, "at most 999"),
        ("Good luck to you", 1, "no unit"),
    ],
)
def test_an_error_points_at_its_cause_and_the_audit_goes_on(classic, line, column, words):
    report = classic(f"round 2, Germany\n{line}\ncollect 30")
    (error,) = (finding for finding in report.findings if finding.verdict == "error")
    assert (error.line, error.column) == (3, column)
    assert words in f"{error.message} {error.help}"
    assert report.record.events[-1].kind == "income"


def test_lines_under_a_heading_that_cannot_be_read_are_not_laid_to_the_turn_above(broken):
    found = broken("round 1, Russia\ncollect 24\nround 1, Germny\nbuy 10 inf\n4 inf Ger > EEu\nround 1, UK\nbuy 1 inf")
    assert found == ["'Germny' is no power of this game"]


def test_dice_under_a_battle_that_cannot_be_read_are_not_laid_to_the_battle_above(classic):
    report = classic("round 2, Germany\nbattle Kar\nbattle Cacausus\nGermany rolls 1 inf: 1\nRussia loses 1 inf")
    assert [event.kind for event in report.record.events[-3:]] == ["unread"] * 3
    assert [finding.line for finding in report.findings if finding.verdict == "error"] == [4]


def test_the_first_log_is_clean(audit):
    assert audit(NOTATION.first_log).findings == []


_VOCABULARY = """round 2 0 , : ; > - ( ) @ = x x3 1 6 3i inf arm bb trn bmb ftr aa ic ss panzer damaged Germany UK
Kar Ukr
Baltic SZ buy battle raid rolls loses takes holds with carrying via from at over kamikaze escort setup position has
bids place collect pay repair research develop retreats intercepts aims hits nothing empty attack wins taken rocket
attacker: total v. land elsewhere stalemate submerges setback combat ncm 3/4 ² ½ jets"""
_OPENINGS = ["", "setup", "round 1, Russia", "G1\nbattle Kar", "G1\nraid UK", "G1\nplace", "G1\nattack Kar"]


@given(
    st.sampled_from(_OPENINGS),
    st.lists(
        st.lists(st.sampled_from(_VOCABULARY.split()), min_size=1, max_size=7).map(" ".join), min_size=10, max_size=40
    ),
)
def test_no_jumble_of_the_notations_words_crashes_the_audit(classic, opening, lines):
    report = classic("\n".join([opening, *lines]), rules=["classic-andersson"])
    assert report.record is not None


def test_every_line_in_the_manuals_tables_can_be_parsed(root):
    manual = (root / "docs/classic.md").read_text(encoding="utf-8")
    rows = [row for row in manual.partition("## A turn")[2].splitlines() if row.startswith("|")]
    lines = [line for row in rows for line in re.findall(r"`([^`]+)`", row) if " " in line and line[0] != "="]
    assert len(lines) > 50
    assert [line for line in lines if not parse_line(line)] == []


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ("round 2, Germany", ["round_heading"]),
        ("NCM: 1 ftr Ukr > Kar; 2 inf Rus > Kar", ["new_phase", "move", "move"]),
        ("attack Ukr with 3 inf from Kar", ["attack", "move"]),
        ("Germany rolls 3 inf: 1 4 6; 2 arm: 3 5; Russia loses 1 inf", ["roll", "lose"]),
        ("invest 3: 5 +1, Ireland revolts: 2 rebels", ["invest", "revolt_roll", "revolt", "rebels"]),
        ("no tech", []),
    ],
)
def test_a_line_is_parsed_with_no_board_and_no_turn(line, kinds):
    statements = parse_line(line)
    assert [statement.kind for statement in statements] == kinds
    assert "Tree(" not in repr(statements)


def test_some_pass_takes_up_every_statement_of_the_grammar(root):
    grammar = (root / "grammars/axis_and_allies.lark").read_text(encoding="utf-8")
    kinds = set(re.findall(r"\w+", grammar.partition("\n_statement:")[2].partition("\n\n")[0]))
    assert len(kinds) > 50
    assert kinds - {*vars(ToStatements), *vars(Readings), *HANDLERS} == set()


_COMPLETED = [
    ["buy 5 inf, save 3", "research 1 die: 2"],
    ["repair 1 bb Baltic: 3 4", "pay 6", "pay 7"],
    ["1 ftr Ger > Kar > EEu", "battle Kar", "Germany rolls 1 ftr: 4"],
    ["1 bmb Ger > UK", "battle UK", "Germany bombs: 4"],
    ["raid UK", "UK intercepts with 1 ftr"],
    ["battle Kar", "Russia rolls aa at fighter: 3", "Russia rolls aa at bomber: 4", "Russia rolls aa at bomber: 5"],
    ["battle Kar", "Russia AA fires 3", "1 inf: 4"],
]


def _meaning(report):
    assert [finding.message for finding in report.findings if finding.verdict == "error"] == []
    unplaced = dict.fromkeys(("file", "line", "column", "event"))
    return [(event.kind, asdict(event) | unplaced) for event in report.record.events if event.kind != "log"]


@pytest.mark.parametrize("lines", _COMPLETED)
def test_a_draft_is_completed_alike_on_its_own_line_and_in_a_vassal_chat(audit, lines):
    game = ["game Axis & Allies Classic", "G2"]
    apart = _meaning(audit("\n".join([*game, *lines])))
    chat = audit(vlog(seats(), [say(line.replace(">", "to")) for line in (*game, *lines)]))
    assert [event for event in _meaning(chat) if event[0] != "chat"] == apart
    assert all(event.line is None for event in chat.record.events)
    assert _meaning(audit("\n".join([*game, "; ".join(lines)]))) == apart


@pytest.mark.parametrize("lines", _COMPLETED)
def test_a_line_that_fails_completes_no_draft(classic, lines):
    above = "\n".join(["G2", *lines[:-1]])
    *kept, last = classic(f"{above}\n{lines[-1]}; buy 1 xyz").record.events
    assert (last.kind, list(map(asdict, kept))) == ("unread", list(map(asdict, classic(above).record.events)))


def test_a_draft_is_still_completed_below_a_line_that_cannot_be_read(classic):
    events = classic("G2\nrepair 1 bb Baltic: 3 4\n???\npay 6").record.events
    assert [(event.kind, event.cost) for event in events if event.kind in ("repair", "payment")] == [("repair", 6)]


@pytest.mark.parametrize(
    "line",
    [
        "Russia aims aa at 0 arm",
        "Russia rolls aa at nothing: 1",
        "kamikaze 1 ftr at 0 bb",
        "Russia loses 1 inf to 0 aa",
    ],
)
def test_a_name_for_no_unit_is_an_error(errors, line):
    (error,) = errors(f"G2\nbattle Kar\n{line}")
    assert (error.line, "names no unit" in error.message) == (4, True)


@pytest.mark.parametrize("line", ["UK 1 bb damaged", "UK: 1 bb damaged", "UK, 1 bb damaged", "1 UK bb damaged"])
def test_a_report_of_damage(read, line):
    assert [(hit.player, hit.units) for hit in read(f"battle Baltic\n{line}", aa.Damage)] == [
        ("British", {"battleship": 1})
    ]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("place 1 21 sub in Baltic", "1"),
        ("place xyz 2 inf in Germany", "xyz"),
        ("place Italy 2 inf, 1 arm in Germany", "Italy"),
        ("place 2 inf Italy > Germany", "Germany"),
        ("place\n1 2 inf Germany", "1"),
        ("1 2 inf EEu > Kar", "1"),
        ("1 2 inf from EEu > Kar", "1"),
        ("do not send 2 inf from EEu > Kar", "do not send"),
        ("Norway 2 inf from EEu > Kar", "Norway"),
        ("Norway 2 inf EEu > Kar", "Norway"),
        ("2 inf EEu from Germany > Kar", "Germany"),
        ("1 trn Baltic carrying 1 inf EEu, 1 inf Germany > Norway", "Germany"),
        ("1 trn Baltic carrying 1 inf EEu, 1 sub West Med > Norway", "West Med"),
        ("1 trn carrying 1 inf arm from Baltic > North Sea", "arm"),
        ("battle Kar\nGermany rolls 3 inf 2: 1 4 6", "2"),
        ("battle Kar\nGermany rolls 2 inf arm: 1 4 6", "arm"),
        ("Russia rolls aa 5 over Kar: 3", "5"),
        ("battle Baltic\nUS lands 1 ftr in UK, 1 ftr in Kar", "Kar"),
    ],
)
def test_no_word_of_a_unit_list_is_passed_over_in_silence(errors, lines, words):
    (error,) = errors(f"G2\n{lines}")
    assert f"'{words}'" in error.message
    assert lines.splitlines()[-1][error.column - 1 :].startswith(words)


@pytest.mark.parametrize(
    "line",
    [
        "Germany 2 inf EEu > Kar",
        "Germany moves 2 inf from EEu to Kar",
        "then send 2 inf from EEu to Kar",
        "EEu 2 inf from East Europe > Kar",
        "Kar 2 inf from EEu > Kar",
        "1. 2 inf EEu > Kar",
        "12) 2 inf from EEu > Kar",
        "a) 2 inf EEu > Kar",
        "attack Kar\nKar: 2 inf EEu",
        "attack Kar\nKar: 2 inf from EEu",
    ],
)
def test_words_that_add_nothing_may_stand_before_a_move(read, line):
    (move,) = read(line, aa.Move)
    assert (move.units, move.origin, move.destination) == ({"infantry": 2}, "East Europe", KARELIA)


@pytest.mark.parametrize("aside", ["attacking", "(supported)", "EEu", "(German)"])
def test_words_that_add_nothing_may_follow_the_units_of_a_roll(read, aside):
    (roll,) = read(f"battle Kar\nGermany rolls 2 inf {aside}: 1 4", aa.Volley)
    assert (roll.units, roll.territory) == ({"infantry": 2}, KARELIA)


@pytest.mark.parametrize(
    ("between", "moves"),
    [([], 0), (["good luck"], 1), (["good luck", "3 inf 2 arm 1 xyz EEu to Kar"], 1)],
)
def test_in_a_vassal_log_chat_may_be_all_there_is_of_a_battle(audit, between, moves):
    lines = ["game Axis & Allies Classic", "G2", "battle Kar", *between, "2 inf Ger to EEu"]
    events = audit(vlog(seats(), [say(line) for line in lines])).record.events
    assert [event.phase for event in events if isinstance(event, aa.Move)] == ["noncombat_move"] * moves


@pytest.mark.parametrize("pause", [" ", ", ", ": ", " - ", "; ", " -> "])
def test_any_pause_may_follow_the_number_of_a_round(read, pause):
    (purchase,) = read("buy 1 inf", aa.Purchase, heading=f"round 3{pause}Japan")
    assert (purchase.round, purchase.player) == (3, "Japanese")


def test_a_framed_place_heads_its_battle(classic):
    report = classic("round 1, Japan\n2 inf Kwangtung > China\n== CHINA ==\nI roll inf 1,3")
    assert [event.territory for event in report.events if event.kind == "battle"] == ["China"]


def test_a_place_on_the_way_is_not_taken_for_the_destination(classic):
    report = classic("round 1, Russia\nThe 2 tanks from Russia came in by way of the Caucasus")
    assert [finding.verdict for finding in report.findings] == ["error"]
