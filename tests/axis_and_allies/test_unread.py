"""What a line that cannot be read puts in doubt, as a rule would find it in the ledger."""

import pytest

from auditor.games.axis_and_allies.events import Phase, Placement, Purchase
from auditor.games.axis_and_allies.facts import LINES, MAP, MONEY, MOVES, OWNER, TECHS, UNITS, UNPLACED
from auditor.games.axis_and_allies.replay import Table, TurnEnd
from auditor.kit import TURN, Standing

FACTS = {
    "turn": TURN,
    "moves": MOVES,
    "units": UNITS,
    "owner": OWNER,
    "techs": TECHS,
    "unplaced": UNPLACED,
    "own cash": MONEY.of("Russians"),
    "other cash": MONEY.of("Germans"),
}
MOVE = "combat move | 3 inf Karelia > Ukraine"


def classic(log):
    return "game Axis & Allies Classic\n" + log.replace(" | ", "\n")


def summary(*steps):
    head = "TripleA Turn Summary for game: World War II Global 1940 2nd Edition\n\nGame History\n\n    Round: 3\n\n"
    return head + "\n\n".join(" " * 8 + step.replace(" | ", "\n" + " " * 12) for step in steps) + "\n"


@pytest.fixture
def ledgers(audit):
    def at_each(kind, text):
        game = Table(audit(text.encode()).record)
        return [game.ledger.copy() for moment in game.moments() if isinstance(moment, kind)]

    return at_each


def doubted(ledger):
    return {name for name, fact in FACTS.items() if ledger.about(fact)}


@pytest.mark.parametrize(
    ("lines", "hidden"),
    [
        (f"buy 3 inq | {MOVE}", {"turn", "unplaced", "own cash"}),
        ("buy 3 inf | place 3 inf in Rusqia | collect 24", {"turn", "moves", "units", "unplaced"}),
        ("collect 2q4", {"turn", "moves", "own cash"}),
        (
            f"{MOVE} | 1 arm Russia > Karelqa | noncombat move",
            {"turn", "moves", "units", "owner", "own cash", "other cash"},
        ),
        ("3 inf Karelia > Ukrqine | battle Ukraine", set(FACTS)),
        ("collect 24 | rqund 1, Germany | buy 3 inf", set(FACTS)),
    ],
)
def test_a_typed_line_hides_the_phases_in_which_it_may_stand(ledgers, lines, hidden):
    assert doubted(ledgers(TurnEnd, classic(f"round 1, Russia | {lines}"))[0]) == hidden


def test_the_turn_is_in_doubt_from_its_start_and_the_next_is_not(ledgers):
    log = "round 1, Russia | buy 3 inf | place 3 inf in Russia | collect 2q4 | round 1, Germany | buy 3 inf"
    assert [doubted(ledger) for ledger in ledgers(Purchase, classic(log))] == [{"turn", "moves"}, {"own cash"}]


@pytest.mark.parametrize(("line", "may_be_heading"), [("zzz qqq", True), ("2 infantry mqved to Libya", False)])
def test_a_line_of_a_summary_that_counts_units_is_no_heading(ledgers, line, may_be_heading):
    (ledger,) = ledgers(TurnEnd, summary(f"Combat Move - Germans | {line}"))
    assert bool(ledger.about(TURN)) == may_be_heading
    assert ledger.about(MOVES)
    assert ledger.about(LINES.of(Phase.COMBAT_MOVE))
    assert not ledger.about(LINES.of(Phase.PURCHASE))
    assert ledger.about(MAP).standing is ledger.about(UNITS).standing is Standing.ABSENT


def test_a_doubt_outlasts_a_step_of_the_other_half_of_britain(ledgers):
    text = summary(
        "Purchase Units - British | British bqy 3 infantry",
        "Purchase Units - UK_Pacific | UK_Pacific buy 1 infantry; Remaining resources: 0 PUs; ",
        "Place Units - British | 3 infantry placed in United Kingdom",
    )
    assert ledgers(Placement, text)[0].about(LINES.of(Phase.PURCHASE))
