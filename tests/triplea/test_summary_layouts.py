"""A summary gives the same events however it was copied, and its findings point into the user's own file."""

import html
import json
import re
import textwrap
from collections import Counter
from email.message import EmailMessage

import pytest

from auditor import Source
from auditor.core.events import Unread, as_json
from auditor.formats.mail import parts
from auditor.formats.triplea.summary.syntax import parse


def each_line(change):
    return lambda text: "\n".join(change(line) for line in text.split("\n"))


def wrapped(width):
    return each_line(lambda line: textwrap.fill(line, width, break_long_words=False))


def flat(text):
    return "\n".join(" ".join(line.split()) for line in text.split("\n") if line.strip())


quoted = each_line(lambda line: f"> {line}")


def mail(text, subtype="plain", **headers):
    message = EmailMessage()
    message["Subject"], message["Date"] = "Our game", "Tue, 3 Mar 2026 19:04:00 +0000"
    message.set_content(text, subtype=subtype, **headers)
    return message


LAYOUTS = {
    "flat": flat,
    "tabs": lambda text: text.replace("    ", "\t"),
    "rendered code block": each_line(lambda line: line.removeprefix("    ")),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "fenced": lambda text: f"My turn:\n```text\n{text}\n```\nYour go - good luck!",
    "escaped Markdown": lambda text: text.replace("_", "\\_").replace("Game History", "**Game History**"),
    "BBCode": lambda text: f"[quote author=x date=1]\n[code]{text.rstrip()}[/code]\n[/quote]\nOuch, [b]2 hits[/b].",
    "chatter": lambda text: f"Hi,\n1 infantry moved from A to B, as agreed.\n{text}\n2 tanks moved from A to B\nBye",
    "flat with chatter": lambda text: f"Here it is\n{flat(text)}\nGood luck - Sam\n2 tanks moved from A to B",
    "quoted twice": lambda text: quoted(quoted(text)),
    "quoted, wrapped": lambda text: "On Monday you wrote:\n" + quoted(wrapped(70)(text)),
    "wrapped narrow": wrapped(50),
    "wrapped twice": lambda text: quoted(wrapped(68)(wrapped(76)(text))),
    "flat, wrapped": lambda text: wrapped(72)(flat(text)),
    "answered inline": lambda text: quoted(text).replace(">         Place", "Why there?\n>         Place"),
    "HTML source": lambda text: "<pre><br/>" + text.replace("\n", "<br/>") + "</pre>",
    "HTML mail": lambda text: mail(
        html.escape(text).replace(" ", "&nbsp;").replace("\n", "<br>\n"), "html"
    ).as_string(),
    "base64 mail": lambda text: mail(text, cte="base64").as_string(),
}


def facts(report):
    assert [(f.line, f.message) for f in report.findings if f.verdict == "error"] == []
    placeless = ("file", "line", "column", "spots")
    return [{k: v for k, v in as_json(event).items() if k not in placeless} for event in report.record.events]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("post", ["global_1940/t01-r1-Germans.post.txt", "classic/t02-r1-Germans.post.txt"])
def test_a_layout_changes_no_event(audit, shared, post, layout):
    text = (shared / "triplea/games" / post).read_text()
    assert facts(audit(LAYOUTS[layout](text).encode())) == facts(audit(text.encode()))


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if "mail" not in name])
def test_an_error_points_at_its_word_in_any_layout(audit, root, layout):
    text = (root / "samples/triplea/germans-round-1.txt").read_text()
    text = LAYOUTS[layout](text.replace("; Remaining resources", "; Remaining resuorces"))
    (error,) = [finding for finding in audit(text.encode()).findings if finding.verdict == "error"]
    assert text.split("\n")[error.line - 1][error.column - 1 :][: error.width] == "resuorces"
    assert error.help == "did you mean 'resources'?"


@pytest.mark.parametrize("layout", [str, flat, LAYOUTS["quoted, wrapped"], LAYOUTS["flat, wrapped"]])
@pytest.mark.parametrize("damage", [("moved from", "teleported off"), (" attack with ", " ? "), ("end with", "")])
def test_a_damaged_line_never_vanishes_into_its_neighbour(audit, root, layout, damage):
    text = (root / "samples/triplea/germans-round-1.txt").read_text()
    report = audit(layout(text.replace(*damage, 1)).encode())
    assert "input/unreadable-line" in {finding.rule for finding in report.findings}
    assert "unread" in {event.kind for event in report.record.events}


@pytest.mark.parametrize("words", [" roll dice for ", " lost in ", "Casualties for "])
@pytest.mark.parametrize(("layout", "damage"), [(str, quoted), (quoted, lambda line: line.lstrip("> "))])
def test_a_line_whose_quoting_is_damaged_is_in_doubt_and_not_dropped(audit, root, layout, damage, words):
    lines = layout((root / "samples/triplea/germans-round-1.txt").read_text()).split("\n")
    index = next(index for index, line in enumerate(lines) if words in line)
    lines[index] = damage(lines[index])
    findings = audit("\n".join(lines).encode()).findings
    assert {finding.verdict for finding in findings} == {"unverified"}
    assert [finding.line for finding in findings if finding.rule == "input/ambiguous-line"] == [index + 1]


@pytest.mark.parametrize(
    "damage",
    [
        (r"attack with 4 fighters", "attack with 4 fihgters"),
        (r"attack with 4 fighters", "attack with 4 fig"),
        (r"Russians defend with 1 transport", "Russians defend with 1 trans port"),
        (r"Germans: 2 fighters", "Germans: 2 fi"),
        (r"(buy .*)infantry", r"\1infamtry"),
        (r"infantry placed", "infamtry placed"),
    ],
)
def test_with_no_map_a_damaged_unit_name_accuses_nobody(audit, root, damage):
    text = re.sub(*damage, (root / "samples/triplea/germans-round-1.txt").read_text(), count=1)
    findings = audit(text.encode()).findings
    assert findings
    assert all(finding.verdict == "unverified" and "may be a slip for" in finding.message for finding in findings)


def test_prose_far_from_a_summary_is_not_parsed(audit, root):
    text = (root / "samples/triplea/germans-round-1.txt").read_text()
    prose = "".join(f"Thought number {number} on our game.\n" for number in range(5000))
    expected = facts(audit(text.encode()))
    parsed = parse.cache_info().misses
    assert facts(audit((prose + text + prose).encode())) == expected
    assert parse.cache_info().misses - parsed < 1500  # the lines next to it are tried in several joins


def test_a_long_aside_hides_no_battle_of_a_summary_that_has_lost_its_indents(audit, root):
    lines = [line.strip() for line in (root / "samples/triplea/germans-round-1.txt").read_text().splitlines()]
    battle = next(number for number, line in enumerate(lines) if line.startswith("Battle in"))
    talk = [*lines[:battle], *["Now for the part that I dread."] * 60, *lines[battle:]]

    def kinds(log):
        return [type(event) for event in audit("\n".join(log).encode()).record.events if type(event) is not Unread]

    assert kinds(talk) == kinds(lines)


def test_every_whole_game_is_read_without_an_error(audit, shared):
    for game in ("boxed_1914", "classic_bid", "classic_low_luck", "global_1940", "great_war", "revised", "v3_1941"):
        report = audit(shared / "triplea/games" / game / "final.game-verbose.txt")
        assert [f.message for f in report.findings if f.rule.startswith(("input/", "triplea/"))] == [], game


@pytest.mark.parametrize("number", ["01", "02", "04", "05", "06", "08", "10"])
def test_each_dialect_gives_its_facts(audit, shared, number):
    told = json.loads(next((shared / "triplea/posts").glob(f"{number}-*.json")).read_text())
    (expected,) = told["summaries"]
    report = audit(shared / "triplea/posts" / told["file"])
    (post,) = report.record.posts
    events = facts(report)

    def of(*kinds):
        return [event for event in events if event["kind"] in kinds]

    assert (post.kind, post.game, post.version) == (expected["kind"], expected["game"], expected["map_version"])
    assert {event["round"] for event in events} == {expected["round"]}
    assert list(dict.fromkeys(step["player"] for step in of("step"))) == expected["players"]
    moves = Counter(move["phase"] for move in of("move"))
    assert [moves["combat_move"], moves["noncombat_move"], moves.total()] == list(expected["moves"].values())
    assert {purchase["player"]: purchase["units"] for purchase in of("purchase")} == expected["bought"]
    balances = {income["player"]: income["balance"] for income in of("income") if income["balance"] is not None}
    stated = {row.player: row.money for row in post.trailers.production if row.player in expected["players"]}
    assert stated | balances == expected["pus_end"]
    assert [c["territory"] for c in of("capture") if c["phase"] == "combat_move"] == expected["taken_by_move"]
    assert [(f["territory"], f["attacker"]) for f in of("battle", "raid")] == [
        (battle["territory"], battle["attacker"]) for battle in expected["battles"]
    ]
    for battle in expected["battles"]:
        here = [event for event in events if event.get("territory") == battle["territory"]]
        assert next((event["winner"] for event in here if event["kind"] == "result"), None) == battle["winner"]
        assert any(event["kind"] == "capture" for event in here) == battle["captured"]
        assert max(event.get("combat_round") or 0 for event in here) == (battle["combat_rounds"] or 0)
    assert len(of("edit")) == expected.get("edits", 0)
    assert len(of("comment")) == expected.get("comments", 0)
    assert len(of("relationship")) == expected.get("relationship_changes", 0)
    if "placed" in expected:
        assert {placement["territory"]: placement["units"] for placement in of("placement")} == expected["placed"]
    assert any(f.rule == "triplea/incomplete" for f in report.findings) != expected.get("complete", True)
    assert_optional_facts(expected, events)


def assert_optional_facts(expected, events):
    def of(kind, **wanted):
        return [event for event in events if event["kind"] == kind and wanted.items() <= event.items()]

    shots = [roll for roll in of("roll") if roll["purpose"] in ("combat", "aa")]
    found = {
        "scrambled_units": sum(scramble["count"] for scramble in of("scramble")),
        "edited_moves": sum(edit["change"]["kind"] == "move" for edit in of("edit")),
        "tech_spent": sum(research["cost"] for research in of("research")),
        "tech_dice": [face for roll in of("roll", purpose="research") for face in roll["faces"]],
        "dice_rolled": sum(roll["dice"] for roll in shots),
        "low_luck": all(roll["dice"] <= 1 for roll in shots) and any(roll["hits"] > roll["dice"] for roll in shots),
    }
    assert {key: found[key] for key in expected if key in found} == {
        key: expected[key] for key in found & expected.keys()
    }
    if "bid" in expected:
        assert [purchase["balance"] for purchase in of("purchase", phase="bid")] == [expected["bid"]["unused"]]
    for battle in expected["battles"]:
        place = battle["territory"]
        assert of("raid" if "raid" in battle["kind"] else battle["kind"], territory=place)
        assert next((r["destination"] for r in of("retreat", territory=place)), None) == battle.get("retreated_to")
        assert sum(bombing["amount"] for bombing in of("bombing", territory=place)) == battle.get("damage", 0)
        if "bombarding" in battle:
            assert of("roll", territory=place, units=battle["bombarding"])


def test_the_bid_in_a_copied_log_has_its_size_and_its_fault(audit, shared):
    post = shared / "triplea/posts/10-revised-bid-detailed-log.txt"
    (expected,) = json.loads(post.with_suffix(".json").read_text())["summaries"]

    def faults(**limits):
        settings = {f"aa/bid-limits.{name.replace('_', '-')}": limit for name, limit in limits.items()}
        report = audit(post, settings=settings, map=shared / "triplea/maps/world_war_ii_revised")
        return [finding.message for finding in report.findings if finding.verdict == "violation"]

    assert faults(size=expected["bid"]["total"]) == []
    assert len(faults(size=expected["bid"]["total"] - 1)) == 1
    (crowded,) = faults(per_territory=1)
    assert "Libya" in crowded


def test_a_mail_gives_its_plain_body_and_its_attachments():
    message = mail("plain words")
    message.add_alternative("<p>rich words</p>", subtype="html")
    message.add_attachment(b"\x1f\x8b\0", maintype="application", subtype="octet-stream", filename="turn.tsvg")
    (body, _), (save, _) = parts(Source("in.eml", message.as_bytes()))
    assert (body.name, body.text.strip(), body.subject, body.sent.day) == ("in.eml", "plain words", "Our game", 3)
    assert (save.name, save.data, save.subject) == ("in.eml/turn.tsvg", b"\x1f\x8b\0", "Our game")


def test_a_mailbox_gives_each_message_and_keeps_links():
    mails = [mail("first\nFrom here on"), mail('<a href="https://dice.invalid/1">verify</a>', "html")]
    box = b"".join(b"From a@example.invalid Tue Mar  3\n" + message.as_bytes() + b"\n" for message in mails)
    found = [(part.name, part.text.strip()) for part, _ in parts(Source("box", box))]
    assert found == [("box#1", "first\nFrom here on"), ("box#2", "verify <https://dice.invalid/1>")]


def test_a_forwarded_mail_is_opened_too():
    outer = mail("see below")
    outer.add_attachment(mail("the turn"))
    assert [part.text.strip() for part, _ in parts(Source("in.eml", outer.as_bytes()))] == ["see below", "the turn"]
