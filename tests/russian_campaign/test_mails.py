"""Turns written as mails. Those in mails/ are model-written, by models that had not seen the grammar."""

import random
import re
from collections import defaultdict
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.core.events import as_json

MAILS = sorted(Path(__file__).with_name("mails").glob("*.turn"))
DOUBTFUL = ("at P16 and P17", "(I suggest V20).", "+ 5 Gds U12", "(4-3s) AA13", "to AA13 and BB13")
# Beyond the grammar, or telling of an attack that is refused before them.
REFUSED = {
    "6-1": ("your 1-7 cavalry", "not any more", "attack with three", "Die is 5", "on O10"),
    "7-1": ("Together they", "Those three"),
    "7-3": ("gonna", "next to Sevastopol", "leaves one too", "Sevastopol 8 vs"),
}
GERMAN = "Jul/Aug 1943, clear, German impulse 1"
SOVIET = "Jul/Aug 1943, clear, Soviet impulse 1"
FIGHT = "Q16: 3Gd, 5A v 9i, 2-1"


def errors(report):
    return [finding for finding in report.findings if finding.verdict == "error"]


def meaning(report):
    """The events, without their places in the file. An attack that later lines add to counts as it ends up."""
    assert errors(report) == []
    found = {}
    for index, event in enumerate(report.record.events):
        fields = {key: value for key, value in as_json(event).items() if value not in (None, False)}
        key = (event.kind, event.battle) if event.kind in ("attack", "result") else index
        ignored = ("line", "column", "role", "battle")
        found[key] = {name: value for name, value in fields.items() if name not in ignored}
    return list(found.values())


@pytest.mark.parametrize("path", MAILS, ids=lambda path: path.stem)
def test_a_mail_is_read_but_for_its_doubtful_lines(audit, path):
    lines = path.read_text(encoding="utf-8").splitlines()
    report, doubtful = audit(path), (*DOUBTFUL, *REFUSED.get(path.stem, ()))
    expected = [number for number, line in enumerate(lines, 1) if any(words in line for words in doubtful)]
    assert [error.line for error in errors(report)] == expected
    assert [event.line for event in report.record.events if event.kind == "unread"] == expected


@pytest.mark.parametrize(
    ("mail", "plain"),
    [
        ("It is July/August 1943, the Russian turn, and the weather is clear.", "Jul/Aug 1943, clear, Soviet"),
        ("ger may/jun 42 | imp 1", "May/June 1942, German | impulse 1"),
        ("I threw a 4 for the weather, which gave Light Mud.", "light mud, weather die 4"),
        ("Schedule 3 - Second impulse", "impulse 2"),
        ("57Pz -> O15", "57Pz: move to O15"),
        ("24, 47 Pz to M14.", "24 Pz, 47 Pz: move to M14"),
        ("3pz 8-7 + 14pz 7-7 > V12", "3pz (8-7), 14pz (7-7): move to V12"),
        ("30 and 54 inf (both 4-4) to EE16", "30 inf (4-4), 54 inf (4-4): move to EE16"),
        ("I moved the 5th Guards and the 6th Guards from P9 to Q11.", "5th Guards, 6th Guards P9-Q11"),
        ("16A moves from N12 to N14 via N13", "16A N12-N13-N14"),
        ("- 3. Guards and 57. Army to BB12", "3. Guards, 57. Army: move to BB12"),
        ("13A walked to O10, where 3Gd joined it.", "13A: move to O10 | 3Gd: move to O10"),
        ("3A and 4A to T11 and U11 respectively", "3A: move to T11 | 4A: move to U11"),
        ("3A and 4A move from R15 and R16 to S17", "3A R15-S17 | 4A R16-S17"),
        ("KG1 is removed and 8Gd takes its place", "KG1: removed | 8Gd: replaces KG1"),
        ("Replacement points: 18 workers + 2 Archangel = 20", "replacement points 20"),
        ("I lost. | 3A: at P14", "3A: at P14"),
        ("Replacements: 9i and 10i, both at Berlin", "9i, 10i: replaced at Berlin"),
        ("9i and 10i go both to O15", "9i, 10i: move to O15"),
        ("Axis losses: 40 Pz. Soviet losses: 3A", "40 Pz: eliminated | 3A: eliminated"),
        ("11A moves to J13 to cover Kalinin", "11A: move to J13"),
        ("39Pz then P14-P15", "39Pz P14-P15"),
        ("9i falls back from M13 to M15", "9i M13-M15"),
        ("KG3 moves to J10, into your ZOC", "KG3: move to J10 (zoc)"),
        ("Rail: 40i Berlin to Warsaw", "40i: rail to Warsaw"),
        ("Rail moves: | 20A P14-P20 | Movement | 21A P1-P2", "20A: rail P14-P20 | 21A P1-P2"),
        ("Rail moves: | 20A P14-P20 |  | 21A P1-P2", "20A: rail P14-P20 | 21A P1-P2"),
        ("39 Pz holds L15.", "39 Pz: at L15"),
        ("I had 18 replacement points to spend.", "replacement points 18"),
        ("Replacements | 40A in Tula", "40A: replaced at Tula"),
        ("38A at Saratov, cost 4", "38A: replaced at Saratov for 4"),
        ("The last 3 points go on 7A at Kharkov.", "7A: replaced at Kharkov for 3"),
        ("With the last point I replaced STAVKA in Moscow.", "STAVKA: replaced at Moscow for 1"),
        ("9i comes back on KG1, which is removed", "9i: replaced on KG1"),
        ("replace KG2 with 8i", "8i: replaces KG2"),
        ("KG1 and KG2 combined to form 10i at J10", "KG1, KG2: combine into 10i at J10"),
        (f"{GERMAN} | i have 13 cities at end of 2nd imp, 6 major", f"{GERMAN} | cities 13, 6 major"),
        (f"{GERMAN} | I now hold Riga, Kiev, Minsk and Lwow", f"{GERMAN} | cities Riga, Kiev, Minsk, Lwow"),
        (f"{SOVIET} | I still hold Moscow and Tula", SOVIET),
        ("1 Rum is eliminated, out of supply", "1 Rum: eliminated out of supply"),
        ("41Pz moves to G15 | 56Pz joins it there from H17", "41Pz: move to G15 | 56Pz H17-G15"),
        ("41Pz H1-H2 | 9i to P2 | 56Pz joins 41Pz", "41Pz H1-H2 | 9i: move to P2 | 56Pz: move to H2"),
        *((f"{label} 39Pz to P14", "39Pz: move to P14") for label in ("[1]", "1/", "1 -", "ii.", "Move 1:", "Next,")),
        ("After that 39Pz makes for P14", "39Pz: move to P14"),
        ("Move 39Pz P14", "39Pz: move to P14"),
        ("My replacement, the 2nd Infantry Corps, came in at Warsaw.", "2nd Infantry Corps: replaced at Warsaw"),
        ("39Pz P13 P14 P15", "39Pz P13-P14-P15"),
        ("39Pz to P15 and takes P16", "39Pz: move to P15 | 39Pz: move to P16"),
        ("Losses: Axis 46 Pz, Hungarian 2nd. Russian nil.", "46 Pz, Hungarian 2nd: eliminated"),
        (f"{GERMAN} | City count 14/7", f"{GERMAN} | cities 14, 7 major"),
    ],
)
def test_a_sentence_means_what_the_notation_does(play, mail, plain):
    assert meaning(play(mail)) == meaning(play(plain))


@pytest.mark.parametrize(
    ("mail", "plain"),
    [
        ("3Gd and 5A attack 9i at Q16 at 2 to 1", FIGHT),
        ("9i at Q16 is attacked by 3Gd and 5A, 2:1", FIGHT),
        ("Attack #1: Q16 | Attackers: 3Gd, 5A | Defender: 9i | Odds: 2-1", FIGHT),
        ("3Gd + 5A (13) vs 9i (4) Q16 = 3-1", "Q16: 3Gd, 5A v 9i, 13-4 = 3-1"),
        ("3Gd 5A v 9i Q16 2-1 d4 DE", f"{FIGHT}, die 4, DE"),
        ("3Gd, 5A hit 9i in Q16 | That's 2-1. | rolled 4 | Result: DE", f"{FIGHT}, die 4, DE"),
        ("3Gd, 5A hit 9i in Q16, 2-1 | A 4, so DE", f"{FIGHT}, die 4, DE"),
        ("1) 3Gd, 5A v 9i at Q16, 2-1 | 2) 7A v Q2 | 1) die 4, DE", f"{FIGHT} | Q2: 7A v x | Q16: die 4, DE"),
        (
            "3Gd to P15 | 5A to P16 | Both attack 9i at Q16, 2-1",
            f"3Gd: move to P15 | 5A: move to P16 | {FIGHT}",
        ),
        (
            "Barrage on Q16, four hexes from STAVKA | 3Gd, 5A attack 9i there at 2-1, raised to 5-1 by the barrage",
            f"{FIGHT}, barrage (STAVKA range 4) = 5-1",
        ),
        ("Barrage on Q16 | Q16: 3Gd, 5A v 9i, 5-1", "Q16: 3Gd, 5A v 9i, barrage = 5-1"),
        (
            "Barrage on 9i in Q16 | 3Gd, 5A v 9i, 2-1 (12 v 6), 5-1",
            "Q16: 3Gd, 5A v 9i, 12-6 = 2-1, barrage = 5-1",
        ),
        ("Stuka #1 -> Q16 | 3Gd, 5A v 9i at Q16, 5-1", "Q16: 3Gd, 5A v 9i, Stuka = 5-1"),
        ("No. 1: 3Gd + 5A v. 9i at Q16. 2-1. Die 4 = DE.", f"{FIGHT}, die 4, DE"),
        ("3Gd, 5A vs 9i Q16 2:1 (4) DR to Q18", f"{FIGHT}, die 4, DR to Q18"),
        ("3Gd and 5A attack 9i at Q16, 2-1, barrage still available", FIGHT),
        ("3Gd and 5A attack 9i at Q16 from P14 and P15, 2-1", f"3Gd: at P14 | 5A: at P15 | {FIGHT}"),
        ("AV on 9i at Q16: 3Gd, 10-1, removed", "Q16: 3Gd v 9i, 10-1, AV | 9i: eliminated"),
        (f"{FIGHT} | die 4, D1 9i, retreats to Q18", f"{FIGHT}, die 4, D1 9i, defender retreats to Q18"),
        (f"{FIGHT}, die 4, D1 | 9i lost, retreat to Q18", f"{FIGHT}, die 4, D1 9i, defender retreats to Q18"),
        (f"{FIGHT} | die 1, A1 5A, back to Q10", f"{FIGHT}, die 1, A1 5A, attacker retreats to Q10"),
        (f"{FIGHT} | die 1, A1 5A and 3Gd retreats to Q10", f"{FIGHT}, die 1, A1 5A, 3Gd retreats to Q10"),
        (f"{FIGHT} | die 4, DR, your 9i goes to Q18", f"{FIGHT}, die 4, DR 9i to Q18"),
        (f"{FIGHT}, die 4, DR | they advance to Q16", f"{FIGHT}, die 4, DR | 3Gd, 5A: move to Q16"),
        ("3Gd, 5A v 9i at Q16, 2-1, die 1, A1 5A", f"{FIGHT}, die 1, A1 5A"),
        ("3Gd, 5A v 9i at Q16, 2-1, die 1, A1 5A, back to Q10", f"{FIGHT}, die 1, A1 5A, attacker retreats to Q10"),
        ("3Gd overruns 9i at Q16 (10-1)", "Q16: 3Gd v 9i, 10-1, AV"),
        (
            f"{FIGHT} | The die was a 3, an Exchange, but you took a DR instead",
            f"{FIGHT}, die 3, EX, defender takes DR",
        ),
        (f"{FIGHT} | die 3, EX, I take a DR instead", f"{FIGHT}, die 3, EX, attacker takes DR"),
        (
            f"{FIGHT} | die 3, EX, so as you asked DR, and 9i goes to Q18",
            f"{FIGHT}, die 3, EX, defender takes DR 9i to Q18",
        ),
        (f"{FIGHT} | rolled 1, AR, and both went back to Q10", f"{FIGHT}, die 1, AR to Q10"),
        (
            f"{FIGHT} | die 1, A1. I lose the 5th, the Guards retreat to Q10",
            f"{FIGHT}, die 1, A1 5A, 3Gd retreats to Q10",
        ),
        (f"{FIGHT}, die 5, DR | 9i ret Q17, Q18", f"{FIGHT}, die 5, DR | 9i: retreats to Q17-Q18"),
        (
            f"{FIGHT}, die 6, DE | 9i dies but leaves an infantry battlegroup, which I retreat to Q18",
            f"{FIGHT}, die 6, DE | 9i: eliminated; leaves battlegroup (infantry) to Q18",
        ),
        (
            "3Gd, 5A attack 9i at Q16, 2-1. If EX lose 5A; if DR retreat to Q18 | Q16: die 5, DR",
            f"{FIGHT}, EX 5A, DR: Q18 | Q16: die 5, DR",
        ),
    ],
)
def test_a_battle_told_in_sentences_means_what_the_notation_does(play, mail, plain):
    def told(log):
        events = meaning(play(f"{SOVIET} | {log}"))
        return [event for event in events if event.get("target") != "Q2"]

    assert told(mail) == told(plain)


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("39Pz will move to P14", "'will' may change"),
        ("39Pz not P14-P15", "'not' may change"),
        ("39Pz to P14, cancelled", "'cancelled' may change"),
        ("39Pz to P14 or P15", "'or' may change"),
        ("39Pz no move to P14", "'no move' may change"),
        ("39Pz moves to P14 instead of P15", "'instead'"),
        ("Q16: 39Pz except 9i v 3A, 2-1", "'except' may change"),
        ("5A attacks R22 if the weather is clear", "'if' may change"),
        ("3A moves to P14 stealthily", "'stealthily' is no known word"),
        ("3A moves to P14 with barrage", "'barrage'"),
        ("3A moves to P14 to cover P15 P16", "'P16'"),
        ("3A moves to P14 in snow", "'snow'"),
        ("3A moves to P14 in the second impulse", "'second impulse'"),
        ("3A to P14, 4A", "what 4A does"),
        ("1 Gds to P1 | Total: 19 pts, 1 lost", "may be a count"),
        ("3A attacks Q1, die 3, C | 4A -> Q19. 3-1", "no attack goes with"),
        ("Germany up.", "no heading"),
        ("German turn | I still hold Kiev", "or only some"),
        ("39Pz to P14 | 39Pz sneakily P14-P15", "'sneakily'"),
        ("2 Gds to P1 | 3A moves to P14 2 to P15", "'2'"),
        ("They attack P14", "whom 'They' means"),
        ("3A advances", "does not say where"),
        ("3A to V19, 15-1", "where the units go, or what they attack"),
        ("3A P14", "`3A to P14` or `3A at P14`"),
        ("3A and 4A go to P16 and P17", "respectively"),
        ("3A retreats to P14", "may be a move, or a retreat"),
        ("3A attacks 9i 1-2", "`9i (1-2)` for its factors"),
        ("3A attacks Q17 and then Q18", "attacked too"),
        ("3A attacks Q17, 2-1, 5-1", "nothing says why"),
        ("3A attacks Q17, die 3, die 6", "one die"),
        ("3A attacks Q17, die 3, C, DE", "two results"),
        ("3A attacks Q17 | 4A attacks Q19 | rolled 4, DE", "Q17 or Q19"),
        ("3 Tank to P1 | 3 Guards to P2 | The 3rd attacks P3", "3 Tank or 3 Guards"),
        ("3A to P1 | 4A to P2 | 5A to P3 | Both attack P4", "'Both'"),
        ("3Gd and 4Gd attack Q17, die 1, A1, eliminated", "3Gd or 4Gd"),
        ("Soviet cities 5", "only the cities that Germany holds"),
        ("You hold Kiev, Minsk, Riga and Lwow, and I hold Moscow", "both sides' cities"),
        ("3A moves from H17", "does not say where"),
        ("3A to P1 | 3A: at P5 | 4A joins 3A", "does not say where"),
        ("3A to P1 | 4A joins 3A in the attack on P2", "'attack'"),
        ("3Gd, 5A attack 9i, 10i at Q17, die 3, EX, I lose a corps", "which unit"),
        ("3A joins 4A", "does not say where"),
        ("3A moves to P14 and back", "the way back"),
        ("3A moves to P14 and attacks", "no target"),
        ("3A moves to P14 and returns", "'returns'"),
        ("3A moves 5 hexes P12-P13-P14", "not that of the path"),
        ("3A is going to move to P14", "only a plan"),
        ("3A moves to P14 to attack Q16", "only a plan"),
        ("3A moves to P14 because 4A moves to P15", "'moves'"),
        ("3A moves to P14 behind 4A, which moves to P13", "'which'"),
        ("3A returns to P14", "or be replaced there"),
        ("3A was at P14", "'was' may change"),
        ("Did 3A move to P14", "'Did' may change"),
        ("The attack on Q16 is off", "'is off' may change"),
        ("You moved 9i to P14", "the other side's turn"),
        ("Your attack on Q16 was 2-1", "the other side's turn"),
        ("4 hexes from STAVKA", "what STAVKA does"),
        ("I take P15", "'P15'"),
        ("3A attacks Q16 from P14 and P15", "'P14'"),
        ("3A dies along with 4A", "'4A'"),
        ("2 tanks move to P14", "may be a count"),
        ("I lose 2 corps", "may be a count"),
        ("3A to P1 | a unit moves to P15", "which units"),
        ("3A to P1 | 4A (5-3) too", "what 4A does"),
        ("3A to P1 | Hopefully 3A P1-P2", "'Hopefully'"),
        ("3A attacks Q17, die 3, EX. Do you take a DR", "'Do' may change"),
        ("3Gd attacks 9i at Q17, die 3, EX | 9i dies | the Guards leave a battlegroup", "which unit"),
    ],
)
def test_a_doubtful_sentence_is_refused(play, log, words):
    (error,) = errors(play(f"{SOVIET} | {log}"))
    assert error.line == 3 + log.count(" | ")
    assert words in f"{error.message} {error.help}"


@pytest.mark.parametrize("words", ["D1 9i, retreats to Q18", "D1 9i; to Q18", "D1 9i and retreats to Q18"])
def test_a_comma_parts_the_loss_from_the_retreat_of_the_others(play, words):
    fight = f"{SOVIET} | Q16: 3Gd, 5A v 9i, 10i, 2-1, die 4"
    assert meaning(play(f"{fight}, {words}")) == meaning(play(f"{fight}, D1 9i, defender retreats to Q18"))


def test_cities_listed_one_to_a_line_add_up(play):
    *_, held = play(f"{GERMAN} | Cities held: | - Kiev (major) | - Minsk, Riga").record.events
    assert (held.names, held.major_names) == (("Kiev", "Minsk", "Riga"), ("Kiev",))


def test_a_die_after_an_unread_attack_goes_to_no_earlier_one(play):
    report = play(f"{SOVIET} | 3A attacks Q17 | 4A atacks Q19 | rolled 4, DE")
    assert [error.line for error in errors(report)] == [4, 5]


@pytest.mark.parametrize("sequel", ["3A falls back to P12", "eliminated", "it attacks Q20", "4A joins it"])
def test_what_points_back_to_an_unread_line_is_refused_too(play, sequel):
    report = play(f"{SOVIET} | 3A to P14 | 3A atacks Q19 | {sequel}")
    assert [error.line for error in errors(report)] == [4, 5]


def test_a_misspelt_sentence_is_offered_mended(play):
    (error,) = errors(play(f"{SOVIET} | 4A atacks Q19 at 2-1"))
    assert "`4A attacks Q19 at 2-1`" in error.help


def test_a_barrage_that_no_attack_takes_up_is_reported(play):
    def reported(log):
        return [
            finding.line for finding in play(f"{SOVIET} | {log}").findings if finding.rule == "input/unused-barrage"
        ]

    assert reported("Barrage on Q16 | 3A attacks Kursk at 5-1") == [3]
    assert reported("Barrage on Q16 | impulse 2 | 3A attacks Q16 at 5-1") == [3]
    assert reported("Barrage on Q16 | 3A attacks Q16 at 5-1") == []


def test_a_rule_is_checked_through_a_mail(play):
    report = play("Russians, Jul/Aug 42, clear | imp 1 | Barrage on Q16 | 3Gd attacks it at 2-1, up 3 to 5-1")
    assert ("trc/barrage-yearly-limit", "violation") in [(each.rule, each.verdict) for each in report.findings]


def test_a_reply_may_quote_a_die(play):
    report = play(f"{SOVIET} | 3Gd attacks 9i at Q16, 2-1 | rolled 3, EX", "> rolled 3, EX | Q16: defender takes DR")
    assert errors(report) == []
    assert [event.applied for event in report.record.events if event.kind == "result"] == ["EX", "DR"]


LINES = [line.split() for path in MAILS for line in path.read_text(encoding="utf-8").splitlines()[1:] if line]
SPLICED = st.builds(
    lambda head, tail, cut: " ".join(head[:cut] + tail[cut:]), *[st.sampled_from(LINES)] * 2, st.integers(0, 6)
)


@settings(max_examples=30)
@given(st.lists(SPLICED, max_size=20))
def test_every_spliced_sentence_is_read_or_reported(play, lines):
    report = play(" | ".join([SOVIET, *lines, "impulse 2"]))
    assert {error.rule for error in errors(report)} <= {"input/unreadable-line", "input/turn-order"}


CLAUSES = sorted({part for line in LINES for part in re.split(r"[,;.] | and ", " ".join(line)) if part})
HEX = re.compile(r"\b(?!A1\b|D1\b|SS)([A-Z])\1?\d\d?\b")
ORDER = re.compile(r"(?i)\d\w* (moves?|goes|walks?|rails?|attacks?|hits?|vs?|retreats?|is eliminated|dies) ")
DIE = re.compile(r"(?i)\b(?:die|rolled|rolled a) ([1-6])\b")
PASSED_OVER = re.compile(r"(?i)stuka|barrage|partisan|next to|lose|lost|elim|dead|remov|came off")


@pytest.mark.parametrize("seed", range(3))
def test_a_line_that_is_read_loses_no_hex_die_or_order(play, seed):
    pick = random.Random(seed)
    mixed = [pick.choice([", ", ". ", " and ", " "]).join(pick.sample(CLAUSES, 2)) for _ in range(150)]
    lines = [line for path in MAILS[seed::3] for line in path.read_text(encoding="utf-8").splitlines()[1:] if line]
    lines = [line for line in (*lines, SOVIET, *mixed) if not re.search(r"[|#]", line)]
    report = play(" | ".join(lines))
    attacks = [event for event in report.record.events if event.kind == "attack"]
    told = defaultdict(list)
    for event in report.record.events:
        told[event.line].append(event)
    for number, line in enumerate(lines, 2):
        if any(event.kind == "unread" for event in told[number]):
            continue
        fields = str([as_json(event) for event in told[number]])
        fields += str([event.target for event in attacks if event.line < number])  # to restate one adds no event
        assert told[number] or not ORDER.search(line), line
        assert all(f"'faces': [{face}]" in fields for face in DIE.findall(line)), line
        assert PASSED_OVER.search(line) or all(place[0] in fields for place in HEX.finditer(line)), line
