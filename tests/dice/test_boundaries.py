"""The limits of `dice/unlikely`, and of what a dice mail agrees with."""

import pytest

from auditor.core.events import Roll
from auditor.dice.throws import throw
from auditor.formats.triplea.dice_mails import DiceMail
from auditor.formats.triplea.rules.mail_matching import agrees
from tests.vassal.recorder import roll, vlog


@pytest.mark.parametrize(("one_in", "rules"), [(1000, []), (999, ["input/bad-pack"])])
def test_the_limit_may_not_be_looser_than_one_in_a_thousand(audit, one_in, rules):
    report = audit(vlog([], [roll(3)]), settings={"dice/unlikely.one_in": one_in})
    assert [finding.rule for finding in report.findings] == rules


@pytest.mark.parametrize(("one_in", "verdicts"), [(11_663, ["ruling"]), (11_665, [])])
def test_six_sixes_are_as_odd_as_one_game_in_11_664(audit, one_in, verdicts):
    """6**6, halved since six ones are as far from fair, and halved again for the two tests made."""
    report = audit(vlog([], [roll(6)] * 6), settings={"dice/unlikely.one_in": one_in})
    assert [finding.verdict for finding in report.findings] == verdicts


@pytest.mark.parametrize(("buttons", "is_checked"), [([], True), (["1d6"], True), (["Coin"], False)])
def test_dice_of_no_known_kind_are_listed_as_not_checked(audit, buttons, is_checked):
    report = audit(vlog([], [roll(1, button=button) for button in buttons]))
    assert ("dice/unlikely" not in dict(report.not_checked)) == is_checked


@pytest.mark.parametrize(
    ("faces", "possible_hits"),
    [((1, 1), [2]), ((1, 3), [1, 2]), ((2, 3), [1]), ((3, 4), [0, 1]), ((4, 4), [0])],
)
def test_a_mail_agrees_with_the_hits_that_some_sharing_of_its_dice_gives(faces, possible_hits):
    """An infantry that hits on 1, and a tank that hits on 3."""
    throws = [throw(Roll(file="turn", dice=2, hits=hits), (1, 3)) for hits in range(3)]
    assert [hits for hits, each in enumerate(throws) if agrees(each, DiceMail("mail", faces, None))] == possible_hits
