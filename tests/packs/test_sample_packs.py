"""The sibling lists and the bid rules in samples/packs."""

import pytest

THREE_MISSIONS = "A: interdict B\nA: interdict C\nA: interdict D"
CORPS = "X: German armoured corps; has 3 panzer, 2 infantry\nX: plot 666 through clear, clear, clear"


@pytest.mark.parametrize(
    ("turn", "orders", "rule", "broken_under"),
    [
        ("1, Axis, 22 June 1941, clear", THREE_MISSIONS, "missions-per-hq", "ac"),
        ("3, Axis, 6 July 1941, clear", THREE_MISSIONS, "missions-per-hq", "abc"),
        ("50, Axis, 31 May 1942, clear", THREE_MISSIONS, "missions-per-hq", "ab"),
        ("3, Axis, 6 July 1941, clear", "A: bomb M\nB: bomb M\nC: bomb M", "attacks-per-target", "c"),
        ("3, Axis, 6 July 1941, clear", CORPS, "armour-mix", "ab"),
    ],
)
def test_the_lists_differ_where_their_authors_do(audit, root, turn, orders, rule, broken_under):
    def breaks(letter):
        report = audit(f"game War in Russia\nturn {turn}\n{orders}", rules=[root / f"samples/packs/list-{letter}.toml"])
        return (f"wir/{rule}", "violation") in [(each.rule, each.verdict) for each in report.findings]

    assert "".join(filter(breaks, "abc")) == broken_under


def test_bid_rules_on_a_real_bid(audit, root, shared):
    save = shared / "triplea/games/classic_bid/t01-r1-Russians.tsvg"
    report = audit(save, rules=[root / "samples/packs/anniversary-bids.toml"])
    broken = {each.rule for each in report.findings if each.verdict == "violation"}
    assert "bids/allies-only" in broken
    assert "bids/own-land" not in broken


def test_every_sample_packs_examples_hold(run, root):
    packs = sorted((root / "samples/packs").glob("*.toml"))
    assert {pack.name: run("rules", "--test", pack).exit_code for pack in packs} == {pack.name: 0 for pack in packs}
    assert len(packs) >= 4
