from auditor.kit import EVERYTHING, TURN, Doubt, Fact, Ledger, absent, contested

UNITS, MONEY = Fact("units"), Fact("money")
STALE, UNTOLD, CHANGED = Doubt("stale"), absent("untold"), contested("changed")


def test_a_doubt_covers_the_parts_of_a_fact_and_the_whole_but_no_other_part():
    ledger = Ledger()
    ledger.doubt(UNITS.of("Kiev"), STALE)
    asked = [UNITS, UNITS.of("Kiev"), UNITS.of("Kiev", "tank"), UNITS.of("Minsk"), MONEY]
    assert list(map(ledger.about, asked)) == [STALE, STALE, STALE, None, None]


def test_a_part_can_be_confirmed_until_the_whole_is_doubted_again():
    ledger = Ledger()
    ledger.doubt(EVERYTHING, STALE)
    ledger.confirm(UNITS.of("Kiev"))
    assert list(map(ledger.about, [UNITS.of("Kiev"), UNITS.of("Minsk"), UNITS, MONEY])) == [None, STALE, STALE, STALE]
    ledger.doubt(UNITS, CHANGED)
    assert (ledger.about(UNITS.of("Kiev")), ledger.about(UNITS.of("Minsk"))) == (CHANGED, STALE)


def test_only_a_fact_that_is_absent_as_a_whole_is_lacking():
    ledger = Ledger()
    ledger.doubt(UNITS.of("Kiev"), UNTOLD)
    ledger.doubt(MONEY, UNTOLD)
    ledger.doubt(EVERYTHING, STALE)
    assert (ledger.lacks(UNITS), ledger.about(UNITS), ledger.lacks(MONEY)) == (None, UNTOLD, UNTOLD)


def test_a_new_turn_settles_only_the_facts_of_a_turn_and_leaves_a_copy_alone():
    ledger = Ledger()
    ledger.doubt(EVERYTHING, STALE)
    before = ledger.copy()
    ledger.begin_turn()
    ledger.confirm(MONEY)
    assert list(map(ledger.about, [TURN, UNITS, MONEY])) == [None, STALE, None]
    assert list(map(before.about, [TURN, UNITS, MONEY])) == [STALE, STALE, STALE]
