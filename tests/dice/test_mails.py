"""Dice-server mails, built here from the rolls of real turns."""

import json
from functools import partial

import pytest

from auditor.core.events import Roll, as_json
from auditor.core.sources import Source
from auditor.dice.throws import throw
from auditor.formats.triplea.dice_mails import DiceMail, read_mails
from auditor.formats.triplea.rules.mail_matching import match
from tests.dice import mails
from tests.dice.mails import mbox, new, old

SERVERS = pytest.mark.parametrize("server", [old, new, partial(new, version=2)], ids=["old", "new", "v2"])
MATCHED, DIFFERS, SURPLUS, MISSING = (f"triplea/dice-mail-{n}" for n in ("matched", "differs", "surplus", "missing"))


@pytest.fixture(scope="module")
def save(shared):
    return shared / "triplea/games/classic/t02-r1-Germans.tsvg"


@pytest.fixture(scope="module")
def rolls(audit, save):
    return [event for event in audit(save).record.events if isinstance(event, Roll)]


def sent(server, rolls):
    return [server(roll.description, roll.faces, 2 * at) for at, roll in enumerate(rolls)]


def biggest(rolls):
    return max(range(len(rolls)), key=lambda at: rolls[at].dice)


def other(roll):
    return tuple(face % 6 + 1 for face in roll.faces)


def about_mails(report):
    assert [f.message for f in report.findings if f.verdict == "error"] == []
    return {(f.rule, f.verdict): f for f in report.findings if "dice-mail" in f.rule}


@SERVERS
def test_every_roll_is_matched_in_any_order_and_from_both_players(audit, save, rolls, server):
    box = sent(server, rolls)
    report = audit(save, mbox(reversed(box)), box[0])
    ((kind, finding),) = about_mails(report).items()
    assert kind == (MATCHED, "notice")
    assert finding.message == f"{len(rolls)} of {len(rolls)} rolls match their mails; signatures are not checked"
    assert ("dice.example.org" in finding.evidence.rows[0][-1]) == (server in (old, new))
    assert "@" not in json.dumps(as_json(report.findings))


@SERVERS
def test_other_dice_than_the_save_has(audit, save, rolls, server):
    box, at = sent(server, rolls), biggest(rolls)
    box[at] = server(rolls[at].description, other(rolls[at]), 2 * at)
    found = about_mails(audit(save, mbox(box)))
    assert set(found) == {(MATCHED, "notice"), (DIFFERS, "violation")}
    assert rolls[at].description in found[DIFFERS, "violation"].message


@SERVERS
def test_two_mails_for_one_roll(audit, save, rolls, server):
    at = biggest(rolls)
    first_try = server(rolls[at].description, other(rolls[at]), 2 * at - 1)
    found = about_mails(audit(save, mbox([*sent(server, rolls), first_try])))
    assert set(found) == {(MATCHED, "notice"), (SURPLUS, "ruling")}
    message = found[SURPLUS, "ruling"].message
    assert "two mails for one roll" in message
    assert message.endswith("the turn used the later")
    assert message.count("2026-03-01") == 2


@SERVERS
def test_missing_mails_prove_nothing(audit, save, rolls, server):
    box = [mail for at, mail in enumerate(sent(server, rolls)) if at not in (1, 5, 6, 12)]
    found = about_mails(audit(save, mbox(box)))
    assert set(found) == {(MATCHED, "notice"), (MISSING, "unverified")}
    assert found[MISSING, "unverified"].message == f"4 of {len(rolls)} rolls have no mail: unverified, not disproved"


@SERVERS
def test_no_mail_matches(audit, save, server):
    found = about_mails(audit(save, server("Test", (1,) * 30, 0)))
    assert set(found) == {(SURPLUS, "ruling"), (MISSING, "unverified")}
    assert "perhaps local dice" in found[MISSING, "unverified"].message


@pytest.mark.parametrize("elsewhere", [{"minute": 0, "game": "Other game"}, {"minute": -20_000}])
def test_a_like_roll_of_another_game_or_turn_is_no_violation(audit, save, rolls, elsewhere):
    box, at = sent(old, rolls), biggest(rolls)
    box[at] = old(rolls[at].description, other(rolls[at]), **elsewhere)
    assert set(about_mails(audit(save, mbox(box)))) == {(MATCHED, "notice"), (DIFFERS, "ruling")}


def test_subjects_that_are_cut_short_or_forwarded(audit, save, rolls):
    box = [old(roll.description[:45], roll.faces, at, game="Fwd: League: 7") for at, roll in enumerate(rolls)]
    assert set(about_mails(audit(save, mbox(box)))) == {(MATCHED, "notice")}


def test_a_mail_that_disagrees_with_its_own_link(audit, save, rolls):
    edited = new("", (6, 6), 500, shown=(1, 1))
    assert "link holds 6,6" in about_mails(audit(save, edited))[DIFFERS, "ruling"].message


def test_mails_of_the_accepted_turn_are_neither_needed_nor_left_over(audit, save, rolls):
    before = save.with_name("t01-r1-Russians.tsvg")
    earlier = sum(isinstance(event, Roll) for event in audit(before).record.events)
    for box in (sent(new, rolls), sent(new, rolls)[earlier:]):
        ((_, finding),) = about_mails(audit(before, save, mbox(box))).items()
        assert finding.message.startswith(f"{len(rolls) - earlier} of {len(rolls) - earlier} rolls match")


def test_void_rolls_are_left_out_with_their_mails(audit, save, rolls, tmp_path):
    roll = rolls[biggest(rolls)]
    pack = tmp_path / "judge.toml"
    pack.write_text(f'[[waivers]]\nvoid = "rolls"\nterritory = "{roll.territory}"\nreason = "agreed re-roll"\n')
    box = [*sent(old, rolls), old(roll.description, other(roll), -1)]
    ((_, finding),) = about_mails(audit(save, mbox(box), rules=[str(pack)])).items()
    standing = sum(each.territory != roll.territory for each in rolls)
    assert finding.message.startswith(f"{standing} of {standing} rolls")


@pytest.mark.parametrize(("server", "game"), [(old, "classic_low_luck"), (new, "classic_low_luck"), (new, "v5_1942")])
def test_honest_games_match_from_the_save_and_from_the_text(audit, shared, server, game):
    folder = shared / "triplea/games" / game
    last = folder / "final.tsvg"
    thrown = [event for event in audit(last).record.events if isinstance(event, Roll) and event.faces]
    for file in (last, folder / "final.game-verbose.txt"):
        assert set(about_mails(audit(file, mbox(sent(server, thrown))))) == {(MATCHED, "notice")}


@pytest.mark.parametrize(("faces", "fits"), [((1, 3, 5), True), ((5, 5, 6), True), ((1, 6, 6), False), ((1, 2), False)])
def test_a_summary_is_matched_by_what_its_hits_allow(audit, root, faces, fits):
    mail = old("Germans roll dice for 3 armour in Ukraine, round 2", faces, 0)
    found = {rule for rule, _ in about_mails(audit(root / "samples/dice/turn.txt", mail))}
    assert found == {MATCHED if fits else DIFFERS, MISSING}


def test_the_sample(audit, root):
    folder = root / "samples/dice"
    assert (folder / "marti.mbox").read_bytes() == mails.sample()
    assert set(about_mails(audit(folder / "turn.txt", folder / "marti.mbox"))) == {
        (MATCHED, "notice"),
        (SURPLUS, "ruling"),
    }


def test_a_mail_without_dice_is_an_error(audit, root):
    report = audit(root / "samples/dice/turn.txt", old("Test", ("?",), 0))
    assert [f.file for f in report.findings if f.verdict == "error"] == ["log2"]


def test_mails_pasted_into_one_text():
    text = "Roll-Time: 3/1/2026, 6:05:00 PM\nResults: [3, 6]\n\nRoll-Time: 3/1/2026, 6:01:00 PM\nResults: [2]\n"
    assert [mail.faces for mail in read_mails([Source("pasted", text.encode())])] == [(2,), (3, 6)]


@pytest.mark.parametrize("newest_first", [True, False])
def test_rolls_in_one_second_keep_the_direction_of_the_rest(newest_first):
    mails = [f"Roll-Time: 2026-09-21 14:13:{second} UTC\nResults: [{n}]\n" for n, second in enumerate((20, 20, 31), 1)]
    text = "\n".join(mails[::-1] if newest_first else mails)
    assert [mail.faces for mail in read_mails([Source("pasted", text.encode())])] == [(1,), (2,), (3,)]


def test_an_earlier_like_roll_hides_no_difference():
    line = "Germans roll dice for 1 armour in Ukraine, round 2"
    throws = [throw(Roll(file="save", round=n, faces=(n,), description=line)) for n in (1, 2)]
    box = [DiceMail("mail", (face,), None, f"TripleA:{line}") for face in (1, 6)]
    found = match(throws, box, {throws[1].roll})
    assert [(pair.throw, pair.mail) for pair in found.different] == [(throws[1], box[1])]
    assert found.repeated == []
