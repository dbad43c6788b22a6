"""The work for a turn grows in step with its moves. Calls are counted, since time varies."""

import cProfile
import pstats

import pytest


def classic(n):
    stacks = [f"Germany: Germany, {n} inf, {n} ftr, {n} arm", f"Baltic Sea Zone: Germany, {n} trn"]
    attacks = ["1 arm Ger > Eastern Europe > Karelia", "1 ftr Ger > Karelia", "1 inf Ger > Baltic Sea Zone > Karelia"]
    later = ["1 inf Ger > Eastern Europe", "1 ftr Karelia > Eastern Europe", "1 trn Baltic Sea Zone > North Sea Zone"]
    head = ["game Axis & Allies Classic", "rules classic-andersson", "setup", *stacks, "round 2, Germany"]
    return [*head, "combat move", *attacks * n, "noncombat move", *later * n, "collect"]


def landing_notes(n):
    head = ["game Axis & Allies Classic", "setup", f"Germany: Germany, {n} ftr", "round 2, Germany", "combat move"]
    return [*head, *["1 ftr Ger > Karelia (land Eastern Europe)"] * n, "battle Karelia", "Germany retreats", "collect"]


def great_war(n):
    head = ["game Axis & Allies 1914", "rules 1914", "setup", f"Berlin: Germany, {2 * n} inf, {n} art, {n} ftr"]
    moves = ["1 inf Berlin > Silesia", "1 art Berlin > Kiel", "1 ftr Berlin > Kiel", "1 inf Berlin > SZ 11"]
    return [*head, "round 2, Germany", *moves * n, "collect"]


def summary(n):
    def step(name, *moves):
        return [f"        {name} - Germans", *(f"            1 {move}" for move in moves * n), ""]

    return [
        "TripleA Turn Summary for game: World War II Global 1940 2nd Edition\n\nGame History\n\n    Round: 3\n",
        *step("Combat Move", "infantry moved from Germany to Poland", "fighter moved from Germany to Poland"),
        *step("Non Combat Move", "infantry moved from Germany to 114 Sea Zone", "fighter moved from Poland to Germany"),
    ]


@pytest.mark.parametrize("log", [classic, landing_notes, great_war, summary])
def test_eight_times_the_moves_take_no_more_than_nine_times_the_calls(audit, log):
    def calls(n):
        profile = cProfile.Profile()
        report = profile.runcall(audit, "\n".join(log(n)).encode())
        assert not [finding.message for finding in report.findings if finding.verdict == "error"]
        return pstats.Stats(profile).total_calls

    calls(1)  # to load the grammar and the rules
    base = calls(1)
    assert calls(161) - base <= 9 * (calls(21) - base)
