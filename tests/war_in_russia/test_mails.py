"""Turns written as mails: what each line is read as, and which lines must be refused.

The files in mails/ are model-written, by models that had not seen the grammar, and their greetings are left out. The
reading after each `# =>` is model-labelled. Lines are joined by ` | ` here, and `;` parts one line's events.
"""

import re
from collections import Counter, defaultdict
from itertools import accumulate, groupby
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.core.events import as_json
from auditor.formats.typed import nearest
from auditor.games.war_in_russia.reader.lines import Reader

MAILS = sorted((Path(__file__).parent / "mails").glob("*.turn"))
PLACE_IN_LOG = ("file", "line", "column", "event", "round", "player", "turn", "moves", "side", "nation", "expected")
AXIS, SOVIET = "turn 5, Axis, clear", "turn 5, Soviet, clear"
FOUGHT = f"{AXIS} | XXIV Pz: at 20,30; plot 666 | combat"


def short(value):
    if isinstance(value, dict):
        return "+".join(f"{count} {kind}" for kind, count in value.items()) or "none"
    if isinstance(value, list) and value and isinstance(value[0], list) and isinstance(value[0][0], str):
        return "+".join(f"{'enemy ' * bool(enemy)}{ground}" for ground, enemy in value)
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def described(event):
    fields = {name: value for name, value in as_json(event).items() if name not in PLACE_IN_LOG and value is not None}
    kind = fields.pop("kind")
    if "crosses" in fields:
        fields["crosses"] = f"somewhere {short(fields['crosses'])}"
    values = [event.round, event.player] if kind == "turn" else []
    return f"{kind}({' / '.join(dict.fromkeys(map(short, [*values, *fields.values()])))})"


def readings(report):
    """By line: its events, or `error`."""
    events = defaultdict(list)
    for event in report.events:
        events[event.line].append("error" if event.kind == "unread" else described(event))
    runs = {line: [(text, len(list(same))) for text, same in groupby(texts)] for line, texts in events.items()}
    return {line: "; ".join(text + f" x{count}" * (count > 1) for text, count in run) for line, run in runs.items()}


@pytest.fixture
def log(audit):
    def run(text):
        report = audit("\n".join(["game War in Russia", *text.split(" | "), "save"]))
        assert "input/auditor-fault" not in [finding.rule for finding in report.findings]
        return report

    return run


@pytest.mark.parametrize("path", MAILS, ids=lambda path: path.stem)
def test_each_line_of_a_mail_is_read_as_it_is_marked(audit, path):
    marks = (line.partition("# => ")[2] for line in path.read_text(encoding="utf-8").splitlines())
    assert readings(audit(path)) == {number: mark for number, mark in enumerate(marks, 1) if mark}


MINSK, KIEV = "air_mission(LF1 / bomb / Minsk)", "air_mission(LF1 / bomb / Kiev)"
SUPPLY = "special_supply(XXIV Pz)"
READ = {
    f"{AXIS} | 16A: air supply -> II corps": "air_mission(16A / supply / II corps)",
    f"{AXIS} | LF1: bomb Minsk and Kiev": f"{MINSK}; {KIEV}",
    f"{AXIS} | LF1: bomb Minsk and Kiev twice each": f"{MINSK} x2; {KIEV} x2",
    f"{AXIS} | LF1: bomb Minsk x2 and Kiev once": f"{MINSK} x2; {KIEV}",
    f"{AXIS} | LF1: bomb Minsk again": MINSK,
    f"{AXIS} | LF1: bomb Minsk (2 groups)": MINSK,
    f"{AXIS} | LF1: bomb Minsk 3 times": f"{MINSK} x3",
    f"{AXIS} | LF1 bombs Minsk, and again": f"{MINSK} x2",
    f"{AXIS} | LF1 flew three bombing missions, two on Minsk and one on Kiev": f"{MINSK} x2; {KIEV}",
    f"{AXIS} | Minsk was bombed by LF1": MINSK,
    f"{AXIS} | LF1: | bombs Minsk twice": f"{MINSK} x2",
    f"{AXIS} | LF1 did not bomb Minsk or Kiev": None,
    f"{AXIS} | LF1 will bomb Minsk next turn": None,
    f"Blood and Iron: Soviet army | {AXIS} | LF1: bomb Blood and Iron": "air_mission(LF1 / bomb / Blood and Iron)",
    f"Blood and Iron: German corps | {AXIS} | Blood and Iron: plot 66": "plot(Blood and Iron / 66)",
    f"Geyr: German corps | {AXIS} | Geyr plots 66": "plot(Geyr / 66)",
    f"{AXIS} | XXIV Pz and XLVI Pz: special supply": f"{SUPPLY}; special_supply(XLVI Pz)",
    f"{AXIS} | 2) XXIV Pz: plot 66": "plot(XXIV Pz / 66)",
    f"{AXIS} | 2.5 XXIV Pz: plot 66": "plot(XXIV Pz / 66)",
    f"{AXIS} | XXIV Pz: at 20,30 | XXIV plots 66 :)": "plot(XXIV Pz / 66)",
    f"{AXIS} | V Corps enters the mountains at 52,44 (plot 3)": "plot(V Corps / 3 / mountain)",
    f"{AXIS} | LF1 airlifts to II Korps (Demyansk pocket)": "air_mission(LF1 / supply / II Korps)",
    f"{SOVIET} | 1st Tank Army (3 tank corps, 1 rifle div)": "divisions(1st Tank Army / 3 tank+1 rifle)",
    f"{AXIS} | XXIV Pz at 30,20: plot 66": "position(XXIV Pz / 30,20); plot(XXIV Pz / 66)",
    f"{AXIS} | XXIV Pz: has 10 Pz, 11 Pz": "divisions(XXIV Pz / 2 panzer)",
    f"{AXIS} | XXIV Pz: has 2 panzer. Plot 66": "divisions(XXIV Pz / 2 panzer); plot(XXIV Pz / 66)",
    f"{AXIS} | V Corps (5, 35, 161 ID)": "divisions(V Corps / 3 infantry)",
    f"{AXIS} | V Corps plots 066 instead of 66": "plot(V Corps / 066)",
    f"{AXIS} | V Corps marches east": "move(V Corps / march / east / E)",
    f"{AXIS} | XXIV Pz gets special supply after changing HQ to 4th Army": f"change_hq(XXIV Pz / 4th Army); {SUPPLY}",
    f"{AXIS} | XXIV Pz: 10 Mot -> XLVI Pz": "transfer(XXIV Pz / 1 motorized / XLVI Pz)",
    f"{AXIS} | 10 Mot Div: XXIV Pz -> XLVI Pz": "transfer(XXIV Pz / 1 motorized / XLVI Pz)",
    f"{AXIS} | Static attacks: | V Corps -> 29,22": "static_attack(V Corps / 29,22)",
    f"{AXIS} | Rail moves: | V Corps -> 29,22": "move(V Corps / rail / 29,22)",
    f"{AXIS} | Special supply: | XXIV Pz": SUPPLY,
    f"{AXIS} | XXIV Pz: special supply | XXIV Pz (special supply) plots 66": "plot(XXIV Pz / 66)",
    f"{AXIS} | XXIV Pz to 4th Army, before special supply | XXIV Pz: special supply": None,
    f"{AXIS} | XXIV Pz: special supply | XXIV Pz gets special supply": SUPPLY,
    f"{AXIS} | Your 10th Army is cut off": None,
    f"{AXIS} | The save file is attached": None,
    f"{SOVIET} | Opponent, my 10th Army is cut off": "cut_off(10th Army)",
    f"{SOVIET} | 24th Army: Reserve Front -> Western Front": "change_hq(24th Army / Western Front)",
    f"{SOVIET} | 5th Army withdraws east, plot 66": "plot(5th Army / 66)",
    f"{SOVIET} | Factories lost at Gomel: none": "report(Gomel / none)",
    f"{FOUGHT} | XXIV Pz did not move": "reached(XXIV Pz / 20,30)",
    f"{FOUGHT} | Minsk pocket destroyed": None,
    f"{FOUGHT} | Cities taken: Gomel, Krivoi Rog": "capture(Gomel); capture(Krivoi Rog)",
    f"{FOUGHT} | All plots carried out except XXIV Pz, at 21,30": "plots_carried_out(); reached(XXIV Pz / 21,30)",
    f"{SOVIET} | 5th Army (45,16; 4 rifle) plots 4": "position(5th Army / 45,16); divisions(5th Army / 4 rifle); "
    "plot(5th Army / 4)",
    f"{AXIS} | V Corps has an infantry div and plots 66": "includes(V Corps / infantry); plot(V Corps / 66)",
    f"{AXIS} | V Corps plots 066 over the Don (enemy river, no bridge)": "plot(V Corps / 066 / somewhere enemy river)",
    f"{AXIS} | V Corps plots 66 over the Don and the Donets": "plot(V Corps / 66 / somewhere river+river)",
    f"{AXIS} | V Corps plots 66, avoiding the swamp": "plot(V Corps / 66)",
    f"{AXIS} | V Corps sits in the swamp and plots 66": "plot(V Corps / 66)",
    f"{AXIS} | V Corps plots 66 and took Minsk": "plot(V Corps / 66); capture(Minsk)",
    f"{AXIS} | V Corps, German infantry corps": "declaration(V Corps / infantry corps)",
    f"{AXIS} | LF1 bombs Minsk and so does LF2": f"{MINSK}; air_mission(LF2 / bomb / Minsk)",
    f"{AXIS} | LF1 bombs Minsk, 13th Army is at 30,20": f"{MINSK}; position(13th Army / 30,20)",
    f"{AXIS} | Took 10 Mot Div from XXIV Pz and gave it to III Pz": "transfer(XXIV Pz / 1 motorized / III Pz)",
    f"{AXIS} | V Corps to 4th Army | same for VI Corps": "change_hq(VI Corps / 4th Army)",
    f"{AXIS} | V Corps plots 66, there is no river bridge": "plot(V Corps / 66)",
    f"{AXIS} | LF1 bombs Minsk; ditto": f"{MINSK} x2",
    f"{AXIS} | Movement & combat": None,
    f"{AXIS} | Air combat": None,
    f"{AXIS} | Static attacks: | V Corps 29,22": "static_attack(V Corps / 29,22)",
    f"{FOUGHT} | XXIV Pz stopped in the swamp at 22,30": "reached(XXIV Pz / 22,30)",
    f"{FOUGHT} | XXIV Pz was checked at 22,30": "reached(XXIV Pz / 22,30)",
    f"{FOUGHT} | XXIV Pz was at 20,30, now at 22,30": "reached(XXIV Pz / 22,30)",
    f"{FOUGHT} | XXIV Pz never got to 23,30": "reached(XXIV Pz / an unnamed hex)",
    f"{FOUGHT} | Ran another combat": "combat()",
    "clear, 20 July 1941, Axis, turn five": "turn(5 / Axis / 1941-07-20 / clear)",
    "Turn 5 | Side: Soviet | Weather: snow, so swamps count as clear": "turn(5 / Soviet / snow)",
}


@pytest.mark.parametrize(("text", "reading"), READ.items())
def test_a_line_is_read(log, text, reading):
    found = readings(log(text))
    assert "error" not in found.values()
    assert found.get(text.count(" | ") + 2) == reading


@pytest.mark.parametrize(
    "line",
    [
        "LF1: bomb Minsk, not Kiev",
        "LF1: bomb Minsk if clear",
        "LF1: bomb Minsk or Kiev",
        "LF1: bomb Minsk instead",
        "LF1: bomb Minsk cancelled",
        "LF1 bombs Minsk many times",
        "LF1 bombs Minsk more than 3 times",
        "LF1 bombs Minsk twice, 4 in total",
        "LF1 bombs Minsk and the weak Kiev",
        "LF1 bombs Minsk Kiev",
        "LF1 flew four bombing missions, two on Minsk and one on Kiev",
        "LF1 wants to bomb Minsk",
        "LF1 bombed Minsk last turn",
        "LF1 did not bomb Minsk twice",
        "LF1 did not bomb Minsk, but Kiev",
        "Did LF1 bomb Minsk?",
        "Cancel special supply",
        "XXIV Pz needs special supply",
        "XXIV Pz special supply 2",
        "XXIV Pz plots 66 63",
        "XXIV Pz plots 66 47 Pz plots 63",
        "XXIV Pz plots 66, XLVI Pz",
        "XXIV Pz at 20,30, at 25,30",
        "XXIV Pz has a panzer division and plots 66666",
        "XXIV Pz, which includes 3 infantry divisions, plots 66666",
        "All corps get special supply except XXIV Pz",
        "Special supply to XXIV Pz and the weak XLVI Pz",
        "I have 3 heavy tank factories",
        "Kassel factory switched to Tiger",
        "XXIV Pz at 20,30 |  | plot 66",
        "XXIV Pz at 20,30 | A plot 66",
        "XXIV Pz plots 66 | It crosses by the rail bridge",
        "LF1 bombs Minsk | combat | LF1 bombed Minsk well",
        "Plots and static attacks: | V Corps -> 29,22",
        "Static attacks: | V Corps -> 29,22 |  | IX Corps -> 30,22",
        "Static attacks: | IX Corps at 30,22",
        "Plans for next turn | XXIV Pz gets special supply",
        "Correction: plot 66",
        "Gave special supply",
        "XXIV Pz, 2 panzer and 2 infantry, plots 666",
        "3 rifle get special supply",
        "XXIV Pz has 2 panzer and some infantry",
        "XXIV Pz will be at 25,30 next turn",
        "XXIV Pz plots 66 plus 3 more hexes",
        "XXIV Pz plots 66 over the river, the bridge is useless",
        "XXIV Pz plots 66 | First hex is swamp",
        "XXIV Pz at 20,30 | XLVI Pz at 20,31 | Both get special supply",
        "XXIV Pz gets special supply before changing HQ",
        "XXIV Pz gets special supply before its HQ change",
        "XXIV Pz should get special supply",
        "XXIV Pz HQ: 2 Pz Grp",
        "V Corps to 4th Army and back",
        "V Corps enters 21,30",
        "V Corps static attacks 21,30 | V Corps also attacks 21,31",
        "V Corps killed 200 men",
        "LF1 failed to bomb Minsk",
        "LF1 did not only bomb Minsk",
        "LF1 bombs Minsk, one extra",
        "LF1 bombs Minsk, supported by LF2",
        "Romanians to Italy",
        "LF1 harasses 13th Army",
        "LF1 stops bombing Minsk",
        "LF1 bombs Minsk with 3 groups",
        "LF1 interdicts 13th Army, 3 damage",
        "LF1 bombs Minsk, as LF2 did",
        "LF1 bombs Minsk in reply to your bombing of Ploesti",
        "V Corps static attacks 21,30 | VI Corps joins in",
        "XXIV Pz replenished",
        "V Corps wants 25,30",
        "LF1: air supply to 29th Army. Leningrad garrison 4 rifle divs",
        "V Corps has 3 inf divs and Special supply: XXXIX Pz, XXIV Pz (1x each)",
        "III Pz has 2 pz, 1 mot and the 71st Infantry Division has gone off to the West Front",
        "Special supply to III Pz, and the Italian mot corps (no infantry) plots 666",
        "XXIV Pz plots 66 since it has two infantry divisions",
        "XXIV Pz plots 66 over the road bridge",
        "special supply: XL pz, XLVIII pz (both after the hq change)",
    ],
)
def test_a_line_that_may_hide_or_undo_an_order_is_refused(log, line):
    assert readings(log(f"{AXIS} | {line}")).get(line.count(" | ") + 3) == "error"


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("V Corps attacks 29,22", ["V Corps: static attack 29,22", "V Corps: plot 6"]),
        ("LF1 hits 13th Army", ["LF1: interdict 13th Army", "LF1: bomb 13th Army"]),
        ("V Corps advances to 29,22", ["V Corps: march to 29,22", "V Corps: plot 66"]),
        ("3 Pz from XXIV Pz to XLVI Pz", ["3 panzer divisions", "1 panzer division"]),
        ("24 Pz to 2 Pz Group", ["24 Pz: change hq to 2 Pz Group", "send 24 Pz Division to 2 Pz Group"]),
        ("V Corps is cut off", ["V Corps: reported cut off", "your V Corps is cut off"]),
        ("V Corps at 20,30 | Special supply", ["V Corps: special supply", "Special supply:"]),
        ("LF1: bomb Minsk and Kiev x2", ["x2 each"]),
        ("LF1 interdicst 13th Army twice", ["LF1 interdicts 13th Army twice"]),
        ("V Corps marchs to 20,30", ["V Corps marches to 20,30"]),
    ],
)
def test_an_error_offers_the_lines_that_would_be_read(log, line, offers):
    (error,) = [finding for finding in log(f"{AXIS} | {line}").findings if finding.verdict == "error"]
    assert [offer for offer in offers if f"`{offer}`" not in error.help] == []


RIVER = "grid odd rows east | river 21,30 | Soviet holds 21,0..60,60 | V Corps: German corps; at 20,30"
MOT = "mod Possum | Italian Mot Corps: Italian motorized corps"
URALS = "Ural HQ: Soviet hq; beyond the Urals; air groups 2 active"


@pytest.mark.parametrize(
    ("text", "rule", "verdicts"),
    [
        (f"{SOVIET} | Leningrad has 3 divisions, the city north of it 1", "leningrad-garrison", []),
        (f"{SOVIET} | Leningrad has 2 divisions, the city north of it 1", "leningrad-garrison", ["violation"]),
        (f"{SOVIET} | Leningrad has 3 divisions", "leningrad-garrison", ["unverified"]),
        (f"{RIVER} | {AXIS} | V Corps plots 6 over the river", "river-crossing", ["violation"]),
        (f"{RIVER} | {AXIS} | V Corps plots 66 over the Bug", "river-crossing", ["violation"]),
        (f"{RIVER} | {AXIS} | V Corps plots 66, over the rail bridge", "river-crossing", ["unverified"]),
        (f"{AXIS} | V Corps plots 66 over the river", "river-crossing", ["unverified"]),
        (f"{MOT} | {AXIS} | Italian Mot Corps has infantry in it and plots 666", "minor-motorized-plot", ["violation"]),
        (f"{MOT} | {AXIS} | Italian Mot Corps has an infantry div and plots 66", "minor-motorized-plot", []),
        (f"{MOT} | {AXIS} | Italian Mot Corps plots 666", "minor-motorized-plot", ["unverified"]),
        (f"{URALS} | {SOVIET}", "urals-training", ["violation"]),
        (f"{URALS} | {SOVIET} | Ural HQ has all its air groups in training", "urals-training", []),
    ],
)
def test_what_only_a_mail_can_say_reaches_the_rules(log, text, rule, verdicts):
    assert [each.verdict for each in log(f"{text} | combat").findings if each.rule == f"wir/{rule}"] == verdicts


def test_a_full_list_may_follow_a_mention_of_infantry(log):
    report = log(f"{SOVIET} | 16th Army has infantry and plots 44 | 16th Army: has 4 rifle | combat")
    assert [each.message for each in report.findings if each.verdict in ("ruling", "violation")] == []


def test_a_greeting_and_a_sign_off_do_not_load_the_reader_of_mails(audit, monkeypatch):
    monkeypatch.delattr(Reader, "_mail")
    report = audit(f"Hi Ann,\ngame War in Russia\n{AXIS}\ncombat\nsave\n\nCheers,\nBob")
    assert readings(report) == {3: "turn(5 / Axis / clear)", 4: "combat()", 5: "save()"}


def marked_orders(side):
    """The lines of that side's mails, before combat, with their readings."""
    for path in MAILS:
        text = path.read_text(encoding="utf-8").partition("combat()")[0]
        for line in text.splitlines()[:-1] if f"/ {side}" in text else ():
            words, _, reading = line.partition("  # => ")
            if reading and not reading.startswith(("turn(", "error")):
                yield re.sub(r"^(?:\d+[.)]\d*|[a-h]\.|-) +", "", words).rstrip("."), reading


def tally(reading):
    events = Counter()
    for event in filter(None, reading.split("; ")):
        text, _, times = event.partition(") x")
        events[text.rstrip(")")] += int(times or 1)
    return events


@pytest.fixture
def read_apart(log, monkeypatch):
    """The reading of each text's last line, each in a turn of its own. No help is searched for, as that is slow."""
    monkeypatch.setattr(nearest, "with_nearest_lines", lambda findings, *_: findings)

    def run(side, texts):
        found = {}
        for start in range(0, len(texts), 20):  # a file may hold only so many errors
            turns = [f"turn {number}, {side} | {text}" for number, text in enumerate(texts[start : start + 20], 1)]
            last_lines = list(accumulate((turn.count(" | ") + 1 for turn in turns), initial=1))[1:]
            read = readings(log(" | ".join(turns)))
            found |= {text: read.get(last, "") for text, last in zip(texts[start:], last_lines, strict=False)}
        return found

    return run


@pytest.fixture(params=["Axis", "Soviet"])
def orders(request, read_apart):
    """A side, and a sample of its lines that are read the same without the lines above them."""
    marked = dict(Random(19).sample(list(marked_orders(request.param)), 80))
    alone = read_apart(request.param, list(marked))
    whole = {text: reading for text, reading in marked.items() if alone[text] == reading}
    assert len(whole) > 50
    return request.param, whole


def test_two_lines_made_one_say_what_both_did_or_are_refused(orders, read_apart):
    side, lines = orders
    random = Random(19)
    pairs = [(*random.sample(sorted(lines), 2), random.choice([". ", "; ", ", and "])) for _ in range(150)]
    due = {first + joint + second: tally(lines[first]) + tally(lines[second]) for first, second, joint in pairs}
    read = {text: reading for text, reading in read_apart(side, list(due)).items() if reading != "error"}
    assert len(read) > len(due) / 2
    assert {text: reading for text, reading in read.items() if tally(reading) != due[text]} == {}


def test_every_hex_of_a_line_is_in_its_events():
    """But for one on a plot's way, a bombed city's, or a division's, which stands where its corps does."""
    for text, reading in (*marked_orders("Axis"), *marked_orders("Soviet")):
        lost = [hex for hex in re.findall(r"\b\d\d,\d\d?\b", text) if hex not in reading]
        assert not lost or re.search(r"plot\(|/ bomb /|Div\)", reading), text


def test_an_order_that_is_put_off_or_hedged_is_not_read_as_given(orders, read_apart):
    side, lines = orders
    hedges = ["Next turn, {}", "Last turn {}", "I hope {}", "My plan: {}", "Plans: | {}", "Maybe {}", "{} if possible"]
    hedges += ["{} when the mud ends", "{} two turns ago", "{}, almost", "{} eventually", "{}?"]
    random = Random(19)
    given = sorted(text for text, reading in lines.items() if ORDER.search(reading) and "." not in text)
    texts = [random.choice(hedges).format(random.choice(given)) for _ in range(120)]
    assert {text: reading for text, reading in read_apart(side, texts).items() if ORDER.search(reading)} == {}


@pytest.mark.parametrize("above", ["XXIV Pz frobs", "V Corps at 20,30 | XXIV Pz frobs"])
def test_an_order_that_leans_on_a_refused_line_is_refused(read_apart, above):
    starts = ["", "Then ", "It then ", "Having changed its headquarters, it "]
    ends = ["special supply", "was given special supply", "plots 66", "marched to 20,31", "static attacks 21,30"]
    read = read_apart("Axis", [f"{above} | {start}{end}" for start in starts for end in ends])
    assert {text: reading for text, reading in read.items() if reading != "error"} == {}


ORDER = re.compile(r"\b(?:plot|special_supply|change_hq|move|static_attack|air_mission|transfer|send)\(")
WORDS = sorted(
    {word for path in MAILS for line in path.read_text().splitlines() for word in line.split("#")[0].split()}
)


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=7).map(" ".join), min_size=10, max_size=20))
def test_no_jumble_of_a_mails_words_is_a_fault_of_the_auditor(audit, lines):
    report = audit("\n".join(["game War in Russia", AXIS, *lines]))
    assert "input/auditor-fault" not in [finding.rule for finding in report.findings]
