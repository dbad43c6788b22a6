"""For every format and every rule in force, the rule ran or is named in the coverage."""

import json
import re
from pathlib import Path

import pytest

import auditor
from auditor.catalog import all_rules
from auditor.core.gaps import Gap
from auditor.core.rules import Rulebook
from auditor.games.axis_and_allies.events import Move, Scramble
from auditor.kit import PACKS
from auditor.sealing import seal

ROOT = Path(__file__).parents[2]
SAVES = "samples/triplea/saves/1-sent.tsvg", "samples/triplea/saves/2-reply.tsvg"
POST = "samples/triplea/germans-round-1.txt"
LOGS = "samples/vassal/1-red.vlog", "samples/vassal/2-blue.vlog"
OURS = [
    (["samples/war-in-russia/campaign"], []),
    (["samples/war-in-russia/faulty.turn"], ["samples/packs/friday-club.toml"]),
    (["tests/judge/released/02-axis.receipt"], []),
    (["samples/russian-campaign/clean.turn"], ["russian-campaign-2-combining"]),
    (["samples/classic/andersson-game.turn"], []),
    (["samples/classic/artillery-game.turn"], []),
    (["samples/1914/house-rules-game.turn"], []),
    ([POST], []),
    ([POST], ["classic-andersson"]),
    (["samples/dice/turn.txt", "samples/dice/marti.mbox"], []),
    (SAVES[1:], []),
    (SAVES, []),
    ([*SAVES, "samples/triplea/saves/2-reply.txt"], []),
    (LOGS[:1], []),
    (LOGS, ["russian-campaign-2"]),
]
REAL = [
    (["classic/t01-r1-Russians.tsvg", "classic/t02-r1-Germans.tsvg"], ["classic-artillery"]),
    (["classic/final.game-brief.txt"], ["classic-andersson"]),
    (["boxed_1914/final.tsvg"], ["1914"]),
    (["global_1940/t01-r1-Germans.post.txt"], []),
    (["global_1940/t01-r1-Germans.tsvg", "global_1940/t02-r1-Russians.tsvg"], []),
]


@pytest.fixture
def called(monkeypatch):
    """The rules whose handlers are called, as seen from outside the engine."""
    seen = set()

    def watched(rule, handler):
        return lambda *arguments: (seen.add(rule.id), handler(*arguments))[1]

    for rule in all_rules():
        handlers = [each._replace(handler=watched(rule, each.handler)) for each in rule.handlers]
        monkeypatch.setattr(rule, "handlers", handlers)
    return seen


def summary_of(report):
    return json.loads(auditor.render(report, "json"))["summary"]


def assert_accounted_for(report, called):
    summary, rules = summary_of(report), {rule.id: rule for rule in report.record.terms.rules}
    coverage = summary["coverage"]
    assert sorted(rule for ids in coverage["rules"].values() for rule in ids) == sorted(rules) != []

    def was_called(rule):
        return rule.id in called or (was_called(rule.checked_by) if rule.checked_by else not rule.handlers)

    built_in = {id for id, rule in rules.items() if not rule.check}
    assert set(coverage["rules"]["ran"]) & built_in == {id for id in built_in if was_called(rules[id])}
    named = {rule for gap in (*coverage["gaps"], *coverage["limits"]) for rule in gap["rules"]}
    assert set(coverage["rules"]["stopped"]) <= named == {entry["rule"] for entry in summary["not_checked"]}
    short, long = auditor.render(report).partition("\n\n")[0], auditor.render(report, verbose=True)
    assert [topic for gap in coverage["gaps"] for topic in gap["topics"] + gap["in_part"] if topic not in short] == []
    assert rules.keys() <= set(re.findall(r"[\w-]+/[\w-]+", long))
    assert [id for id in rules if id in short] == []
    assert len(short.splitlines()) <= 8


@pytest.mark.parametrize(("files", "packs"), OURS)
def test_every_rule_ran_or_is_named(audit, called, files, packs):
    rules = [ROOT / pack if pack.endswith(".toml") else pack for pack in packs]
    assert_accounted_for(audit(*(ROOT / file for file in files), rules=rules), called)


@pytest.mark.parametrize(("files", "packs"), REAL)
def test_every_rule_ran_or_is_named_in_real_games(audit, called, shared, files, packs):
    assert_accounted_for(audit(*(shared / "triplea/games" / file for file in files), rules=packs), called)


def test_no_rule_of_an_edition_passes_for_anothers_on_some_format(audit):
    typed, post = (
        summary_of(audit(ROOT / file, rules=["classic-andersson"]))["coverage"]["rules"]
        for file in ("samples/classic/andersson-game.turn", POST)
    )
    assert set(typed["foreign"]) == set(post["foreign"])
    assert "aa/vichy" in typed["foreign"]


@pytest.fixture
def rewrite(monkeypatch):
    """Give a rule one handler in place of its own, as a new rule's author would write it."""

    def give(**options):
        (rule,) = (rule for rule in all_rules() if rule.id == "aa/moved-twice")
        monkeypatch.setattr(rule, "handlers", [])
        rule.on(Move, **options)(lambda move, game, check: ())
        return rule.id

    return give


def test_a_rule_for_typed_logs_only_is_a_gap_in_a_post_and_a_limit_in_saves(audit, rewrite):
    rule = rewrite(when=lambda game: not game.log.enforced)
    post, saves = (summary_of(audit(*(ROOT / file for file in files))) for files in ([POST], SAVES))
    assert any(rule in gap["rules"] and "save" in gap["help"] for gap in post["coverage"]["gaps"])
    assert any(rule in limit["rules"] for limit in saves["coverage"]["limits"])
    assert (rule in saves["coverage"]["rules"]["stopped"], saves["outcome"]) == (True, "clean")


def test_a_post_says_in_words_what_was_checked_and_what_would_close_the_rest(audit):
    variant = (ROOT / POST).read_bytes().replace(b"Classic", b"Classic 3rd Edition")  # which has no built-in board
    _, checked, gap, outside, *_ = auditor.render(audit(variant)).splitlines()
    assert re.fullmatch(r"Checked: .*dice against losses.*money.*", checked)
    assert re.fullmatch(
        r"Not checked: .*moves.*prices.*\. Add the save that you sent, and the one that came back\.", gap
    )
    assert "moves" not in checked
    assert outside.startswith("Outside this audit")
    assert [topic for topic in ("victory", "bids") if topic in checked + gap] == []


CLASSIC = "game Axis & Allies Classic\nround 1, Russia\nbuy 8 inf\n"
OTHERS = "".join(f"round 1, {power}\nbuy 1 inf\n" for power in ("Germany", "UK", "Japan", "US"))
TRC = "game The Russian Campaign II\nJul/Aug 1941, clear, German impulse 1\n"
WIR = "game War in Russia\nturn 5, Axis, clear\n"


@pytest.mark.parametrize(
    ("log", "more", "topic"),
    [
        (CLASSIC, "1 inf Rus > Kar", "moves"),
        (CLASSIC + "1 inf Rus > Kar\n", "1 ftr Rus > Kar", "aircraft"),
        (CLASSIC, "place 8 inf in Kar", "placement"),
        (TRC, "K14: 41Pz v 5A, 10-1, AV", "automatic victories"),
        (WIR, "LF1: bomb Kiev", "air missions"),
    ],
)
def test_a_topic_is_checked_only_if_something_happened_on_it(audit, log, more, topic):
    assert topic not in audit(log).coverage.checked
    assert topic in audit(f"{log}{more}\n").coverage.checked


def test_two_saves_claim_only_the_topics_of_their_turn(audit, shared):
    saves = [shared / "triplea/games/classic" / name for name in ("t01-r1-Russians.tsvg", "t02-r1-Germans.tsvg")]
    report = audit(*saves)
    assert {"battles", "moves"} <= set(report.coverage.checked)
    assert {"bids", "victory"}.isdisjoint(report.coverage.checked)


def test_a_line_that_was_not_read_is_said_not_to_be_checked(audit):
    assert "Not checked: 1 line that could not be read." in auditor.render(audit(f"{CLASSIC}flurb 3\n"))


def test_a_doubt_brings_its_own_remedy(audit):
    report = audit(f"{CLASSIC}{OTHERS}round 2, Russia\n9 inf Kar > Rus\n")
    assert "add each `place` line" in [opening.remedy for opening in report.coverage.openings]


def test_a_receipt_alone_is_not_said_to_check_what_it_hides(audit):
    coverage = audit(ROOT / "tests/judge/released/02-soviet.receipt").coverage
    assert "plots" not in coverage.checked
    assert "plots" in coverage.openings[0].topics


def test_many_gaps_stay_a_few_lines_and_lose_no_topic(audit):
    report = audit(ROOT / "samples/classic/artillery-game.turn")
    report.gaps += [Gap(f"club/rule-{number}", "it is so", f"add thing {number}") for number in range(9)]
    head = auditor.render(report).partition("\n\n")[0]
    assert (report.outcome, head.count("Not checked")) == ("partial", 5)
    assert [number for number in range(9) if f"rule {number}" not in head] == []


def test_a_rule_takes_the_first_topic_that_fits_or_else_its_name():
    book = Rulebook(PACKS / "dice.toml", topics={"aircraft": "landing", "placement": "place"})
    names = ("landing-place", "placement", "misplaced-convoy")
    rules = [book.rule(f"x/{name}", source="", summary="", explanation="", has_examples=False) for name in names]
    assert [rule.topic for rule in rules] == ["aircraft", "placement", "misplaced convoy"]


def test_gaps_with_one_cause_share_its_remedy(audit):
    report = audit(ROOT / "samples/classic/artillery-game.turn")
    report.gaps += [
        Gap("aa/money", "prices were not checked, because line 3 could not be read"),
        Gap("aa/move-range", "line 3 could not be read", "mend it"),
    ]
    assert "Not checked: prices (and in part moves), because line 3 could not be read. Mend it." in auditor.render(
        report
    )


def test_a_rule_that_this_format_could_run_has_no_gap_for_lack_of_an_occasion(audit, rewrite):
    id = rewrite(when=lambda game: not game.log.enforced)
    next(rule for rule in all_rules() if rule.id == id).on(Scramble)(lambda scramble, game, check: ())
    report = audit(*(ROOT / file for file in SAVES))
    assert (report.uses[id].use, id in dict(report.not_checked)) == ("idle", False)


def test_a_rule_for_other_formats_leaves_a_receipts_verdict_as_it_was(audit, rewrite):
    id = rewrite(when=lambda game: game.log.enforced)
    report = audit(ROOT / "samples/classic/artillery-game.turn")
    assert (id in dict(report.not_checked), report.outcome) == (True, "clean")
    assert seal(report)[0].verdict == "No violation found."
