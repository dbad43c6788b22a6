from auditor.core.ledger import Doubt, Fact, Ledger, absent

UNITS, CASH = Fact("units"), Fact("cash")
VAGUE, UNREAD = Doubt("the log is vague"), Doubt("a line could not be read")


def ledger_of(*doubts):
    ledger = Ledger()
    for fact, why in doubts:
        ledger.doubt(fact, why)
    return ledger


def test_each_doubt_is_listed_once_with_the_largest_part():
    ledger = ledger_of((UNITS.of("Libya", "armour"), VAGUE), (UNITS, UNREAD))
    ledger.confirm(UNITS.of("Egypt"))
    assert ledger.entries(UNITS) == [(UNITS, UNREAD), (UNITS.of("Libya", "armour"), VAGUE)]
    assert ledger.entries(UNITS.of("India")) == [(UNITS.of("India"), UNREAD)]
    assert ledger.entries(UNITS.of("Egypt")) == ledger.entries(CASH) == []


def test_a_doubt_on_a_part_is_not_one_on_the_whole():
    ledger = ledger_of((UNITS.of("Libya"), VAGUE))
    assert (ledger.about(UNITS), ledger.about_whole(UNITS)) == (VAGUE, None)


def test_a_withdrawn_doubt_leaves_that_of_the_whole():
    ledger = ledger_of((UNITS.of("Libya", "armour"), VAGUE), (UNITS.of("Egypt", "armour"), VAGUE))
    ledger.doubt(UNITS.of("Egypt"), UNREAD)
    for place in ("Libya", "Egypt", "India"):
        ledger.withdraw(UNITS.of(place, "armour"))
    assert ledger.entries(UNITS) == [(UNITS.of("Egypt"), UNREAD)]


def test_only_the_named_facts_are_adopted_and_nothing_is_shared():
    ledger, other = ledger_of((UNITS, absent("there is no map")), (CASH, VAGUE)), ledger_of((UNITS.of("Libya"), VAGUE))
    ledger.adopt(other, [UNITS])
    other.doubt(UNITS, UNREAD)
    assert (ledger.entries(UNITS), ledger.about(CASH)) == ([(UNITS.of("Libya"), VAGUE)], VAGUE)
