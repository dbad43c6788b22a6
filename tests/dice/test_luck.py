import json
import random
from inspect import cleandoc

import pytest
from click.testing import CliRunner
from scipy import stats

from auditor.cli.dice import dice
from auditor.core.events import Roll
from auditor.dice.statistics import luck
from auditor.dice.throws import throw
from benchmarks.dice import caught, fair_game
from tests.vassal.recorder import roll, vlog


def summary(*rolls):
    head = """
    TripleA Turn Summary: World War II Classic - Germans, round 1

    Game History

        Round: 1

            Combat - Germans
                Battle in Ukraine
    """
    lines = (
        f"                Germans roll dice for 9 armour in Ukraine, round {n} :  {r}" for n, r in enumerate(rolls, 2)
    )
    return "\n".join([cleandoc(head), *lines, ""]).encode()


def unlikely(report):
    return {(finding.player, finding.verdict) for finding in report.findings if finding.rule == "dice/unlikely"}


def test_loaded_dice_are_raised_and_honest_ones_are_not(audit, shared):
    folder = shared / "triplea/tampered"
    assert unlikely(audit(folder / "d1-loaded-strong/final.tsvg")) == {("Germans", "ruling")}
    assert unlikely(audit(folder / "d-honest/final.tsvg")) == set()


def test_a_save_against_scipy(audit, shared):
    report = audit(shared / "triplea/tampered/d-honest/final.tsvg")
    for name, player in luck(report).players.items():
        rolls = [e for e in report.record.events if isinstance(e, Roll) and (e.player or "unknown") == name]
        chances = [strength / 6 for each in rolls for strength in each.strengths or ()]
        hits, mean = sum(each.hits for each in rolls if each.strengths), sum(chances)
        far = [n for n in range(len(chances) + 1) if abs(n - mean) >= abs(hits - mean) - 1e-9]
        assert (player.hits, player.expected_hits) == (hits, pytest.approx(mean))
        assert player.p_value == pytest.approx(stats.poisson_binom(chances).pmf(far).sum())
        assert player.dice == sum(player.faces.values()) == sum(period.dice for period in player.over_time)
        assert player.over_time[-1].luck_so_far == pytest.approx(hits - mean)


def test_five_hits_from_nineteen_strong_units(audit):
    report = audit(summary())
    faces, strengths = (1,) * 5 + (6,) * 14, (3,) * 14 + (4,) * 5
    report.record.events.append(Roll(file="log", player="Germans", faces=faces, strengths=strengths, hits=5))
    result = luck(report)
    (battle,) = result.extremes
    assert (battle.hits, round(battle.expected_hits, 2), battle.in_words) == (5, 10.33, "about 1 time in 85")
    assert result.battles == 1


def test_an_expected_total_alone_is_marked_inexact(audit):
    (player,) = luck(audit(summary("1/9 hits, 4.50 expected hits"))).players.values()
    assert (player.dice, player.hits, player.expected_hits, player.faces, player.exact) == (9, 1, 4.5, {}, False)
    assert player.p_value == pytest.approx(stats.binomtest(1, 9).pvalue)


def test_hits_with_no_hit_numbers_give_no_figure(audit):
    (player,) = luck(audit(summary("1/9 hits"))).players.values()
    assert (player.dice, player.hits, player.expected_hits, player.p_value, player.unrated_hits) == (
        9,
        None,
        None,
        None,
        1,
    )


@pytest.mark.parametrize(
    ("given", "numbers"),
    [({"faces": (1,), "strengths": (2,)}, None), ({"expected_hits": 2.33}, None), ({}, (6, 6, 2))],
)
def test_under_low_luck_only_the_last_die_is_chance(given, numbers):
    odds = throw(Roll(file="log", dice=1, hits=3, **given), numbers).odds
    assert (odds.chances, odds.hits, odds.sure) == (pytest.approx((1 / 3,)), 1, 2)


def test_a_low_luck_game(audit, shared):
    report = audit(shared / "triplea/games/classic_low_luck/final.tsvg")
    germans = luck(report).players["Germans"]
    rolls = [e for e in report.record.events if isinstance(e, Roll) and e.player == "Germans" and e.purpose == "combat"]
    assert germans.hits >= sum(each.hits for each in rolls) > germans.hits - germans.sure_hits
    assert unlikely(report) == set()


@pytest.mark.parametrize(
    ("button", "faces", "raised"),
    [("1d6", [6] * 12, True), ("1d6", [6] * 4, False), ("1d6", [3, 4] * 30, True), ("Coin", [1, 2] * 30, False)],
)
def test_faces_are_tested_where_the_kind_of_die_is_known(audit, button, faces, raised):
    assert bool(unlikely(audit(vlog([], [roll(face, button=button) for face in faces])))) == raised


def test_more_players_need_odder_dice(audit):
    sixes = [roll(6)] * 6
    assert unlikely(audit(vlog([], sixes)))
    assert not unlikely(audit(vlog([], [*sixes, *(roll(3, f"Player {n}") for n in range(5))])))


def test_void_rolls_are_left_out(audit, tmp_path):
    pack = tmp_path / "judge.toml"
    pack.write_text('[[waivers]]\nvoid = "rolls"\nplayer = "Red"\nreason = "agreed"\n')
    report = audit(vlog([], [*[roll(6)] * 12, roll(2, "Blue")]), rules=[str(pack)])
    assert (list(luck(report).players), luck(report).void_rolls, unlikely(report)) == (["Blue"], 12, set())


def test_the_simulation_tells_fair_from_loaded():
    chance = random.Random(7)
    assert not any(fair_game(chance)[1] for _ in range(10))
    assert all(caught(chance, 300, 1) for _ in range(5))


def test_the_command(tmp_path):
    path = tmp_path / "turn.vlog"
    path.write_bytes(vlog([], [roll("3,4", "Red\x07", "2d6"), roll(7, "Blue", "2d6")]))
    players = json.loads(CliRunner().invoke(dice, [str(path), "--format", "json"]).stdout)["players"]
    assert players["Red\x07"]["faces"] == {"1": 0, "2": 0, "3": 1, "4": 1, "5": 0, "6": 0}
    assert [players["Blue"][key] for key in ("dice", "hits", "expected_hits", "p_value")] == [2, None, None, None]
    assert "Red\ufffd: 2 dice, average 3.50" in CliRunner().invoke(dice, [str(path)]).stdout
    assert CliRunner().invoke(dice, [str(path), "--turn", "3"]).stdout == "The files show no dice.\n"
    assert CliRunner().invoke(dice, [str(tmp_path / "absent")]).exit_code == 2
