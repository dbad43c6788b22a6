"""House rule 8: where the Finns may go, and what they may attack."""

from collections.abc import Iterator

from auditor.games.war_in_russia import HOUSE_RULES, settings
from auditor.games.war_in_russia.doubts import Topic
from auditor.games.war_in_russia.events import Move, Position
from auditor.games.war_in_russia.maybe import Maybe, all_of, negated
from auditor.games.war_in_russia.routes import Plotted
from auditor.games.war_in_russia.rules import other_reading
from auditor.games.war_in_russia.rules.finnish_orders import Act, Clause, Moment, deed_of, judge
from auditor.games.war_in_russia.settings import FINLAND, PROVOCATION_LIFTS, SVIR, hex_at
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import Attack
from auditor.games.war_in_russia.words import Side
from auditor.kit import Check, Finding, Hex, Setting

_MAP = "grid odd rows east\nelsewhere clear\nregion Finland 36,0..48,5\nregion South of Svir 43,7..60,20"
_PLACES = {
    "leningrad": ("Leningrad", settings.LENINGRAD),
    "supply hex": ("Leningrad's supply hex", settings.SUPPLY_HEX),
    "north city": ("the city north of Leningrad", settings.NORTH_CITY),
}

BARRED = Setting(
    "barred", ("leningrad", "supply hex", "north city"), "The places that Finns may not attack.", choices=tuple(_PLACES)
)
RELEASE_LIFTS = Setting("release_lifts_8a", True, "Whether this ban ends when the Germans take Leningrad.")
LENINGRAD = HOUSE_RULES.rule(
    "wir/finnish-leningrad",
    source="house rule 8",
    summary="Finns may not attack Leningrad, its supply hex or the city north of it",
    explanation="""
        Static attacks, air missions and plots into a hex with a Soviet corps are all attacks. A Finnish unit is a
        Finnish corps or HQ, or any corps that holds a Finnish division. The ban ends when the Germans take Leningrad; a
        Soviet provocation does not end it.
    """,
    settings=[BARRED, RELEASE_LIFTS],
)
SVIR_LINE = HOUSE_RULES.rule(
    "wir/finnish-svir",
    source="house rule 8",
    summary="Finns may not advance or attack south of the Svir until the Germans take Leningrad",
    explanation="The log gives the area as `region South of Svir`. Every step of a plot counts, as do marches and air missions.",
)
LAST_ROW = Setting("finnish_last_row", 11, "The southernmost row that Finns may enter.")
BEFORE_RELEASE = Setting("before_release", True, "Whether the limit also holds before the Germans take Leningrad.")
ATTACKS_BEYOND = Setting("attacks_beyond", True, "Whether static and air attacks may reach past that row.")
ROW_LIMIT = HOUSE_RULES.rule(
    "wir/finnish-row-limit",
    source="house rule 8",
    summary="Finns stay on or north of row 11",
    explanation="""
        Every step of a plot counts, before release as well as after it. Static and air attacks may reach further. A
        Finnish HQ beyond the row, or a corps that is stated there with no order to show how it came, needs a ruling.
    """,
    settings=[LAST_ROW, BEFORE_RELEASE, ATTACKS_BEYOND],
)
OUTSIDE = HOUSE_RULES.rule(
    "wir/finnish-outside-finland",
    source="house rule 8",
    summary="Finns attack only inside Finland until they are released or provoked",
    explanation="""
        The log gives the territory as `region Finland`. The Finns are provoked, from that line on, when the Soviets
        attack a Finnish unit by air or ground, or enter that region. Moving into Soviet land unopposed is no attack.
    """,
)


def _still_binds(lifted_by: tuple[str, ...], game: State) -> Maybe:
    """Whether no provocation has lifted a clause, given the settings under which one would."""
    return negated(game.finland.provoked) if game.terms[PROVOCATION_LIFTS] in lifted_by else True


def _verb(act: Act) -> str:
    return "attacks" if act.attacks else "advances to"


@LENINGRAD.on(Plotted, Attack)
def spare_leningrad(moment: Moment, game: State, check: Check) -> Iterator[Finding]:
    if not (deed := deed_of(moment, game, check)) or (check[RELEASE_LIFTS] and game.finland.released):
        return
    names = {hex_at(check[_PLACES[place][1]]): _PLACES[place][0] for place in check[BARRED]}

    def test(act: Act, hex: Hex | None) -> Maybe:
        if hex is None or hex not in names:
            return hex and False
        return act.attacks or (False if game.field.holder(hex) is Side.AXIS else None)

    clause = Clause(
        _still_binds(("every limit",), game),
        test,
        lambda _, hex: f"attacks {names[hex]} at {hex}",
        "attack Leningrad or a hex beside it",
        "leave it to a German unit",
        is_local=True,
    )
    yield from judge(deed, clause, game, check)


@SVIR_LINE.on(Plotted, Attack, Move)
def stay_north_of_the_svir(moment: Moment, game: State, check: Check) -> Iterator[Finding]:
    if not (deed := deed_of(moment, game, check)) or game.finland.released:
        return
    south, finland = game.chart.region(check[SVIR]), game.chart.region(check[FINLAND])

    def test(act: Act, hex: Hex | None) -> Maybe:
        if hex and south is None and finland is not None and hex in finland:
            return False
        return None if hex is None or south is None else hex in south

    lifted = other_reading(PROVOCATION_LIFTS, "svir too") if game.finland.provoked else ""
    clause = Clause(
        _still_binds(("svir too", "every limit"), game),
        test,
        lambda act, hex: f"{_verb(act)} {hex}, south of the Svir, before the Germans have taken Leningrad",
        "attack or advance south of the Svir",
        f"stay north of the river; if Leningrad has fallen, add `Axis captures Leningrad`{lifted}",
        region="" if south else check[SVIR],
        is_local=south is not None,
    )
    yield from judge(deed, clause, game, check)


@ROW_LIMIT.on(Plotted, Attack, Move)
def stay_north_of_the_row(moment: Moment, game: State, check: Check) -> Iterator[Finding]:
    if not (deed := deed_of(moment, game, check)) or not (check[BEFORE_RELEASE] or game.finland.released):
        return
    row = check[LAST_ROW]

    def test(act: Act, hex: Hex | None) -> Maybe:
        return (act.enters or not check[ATTACKS_BEYOND]) and hex and hex.y > row

    clause = Clause(
        _still_binds(("every limit",), game),
        test,
        lambda act, hex: f"{_verb(act)} {hex}, south of row {row}",
        f"attack or advance south of row {row}",
        f"stay on or north of row {row}",
    )
    for finding in judge(deed, clause, game, check):
        check.first_time("beyond", deed.unit)
        is_query = deed.unit.is_hq and isinstance(moment, Move) and finding.verdict == "violation"
        yield (
            check.ruling(deed.order, finding.message, help="agree whether the limit binds HQs") if is_query else finding
        )


@ROW_LIMIT.on(Position)
def query_strays(fact: Position, game: State, check: Check) -> Iterator[Finding]:
    if fact.hex.y > check[LAST_ROW] and not fact.expected and game.finland.is_finnish(unit := game.subject(fact)):
        binds = (check[BEFORE_RELEASE] or game.finland.released) and _still_binds(("every limit",), game)
        if binds and check.first_time("beyond", unit):
            message = f"{unit.name} stands at {fact.hex}, south of row {check[LAST_ROW]} with no order to explain it"
            yield check.ruling(fact, message, help="move it back north, or agree that it was forced there")


@OUTSIDE.on(Plotted, Attack)
def attack_only_at_home(moment: Moment, game: State, check: Check) -> Iterator[Finding]:
    if not (deed := deed_of(moment, game, check)) or game.finland.released:
        return
    finland, on = game.chart.region(check[FINLAND]), game.doubts.on
    clause = Clause(
        negated(game.finland.provoked),
        lambda act, hex: all_of(act.attacks, None if hex is None or finland is None else hex not in finland),
        lambda _, hex: f"attacks {hex}, outside Finland, while the Finns are neither released nor provoked",
        "attack outside Finland",
        "leave it out; if the Soviets have attacked Finns or entered Finland, add `Finland provoked`",
        region="" if finland else check[FINLAND],
        doubt=on(Topic.REGION) or on(Topic.PROVOCATION) or on(Topic.ATTACK, Side.SOVIET) or on(Topic.PLOT, Side.SOVIET),
    )
    yield from judge(deed, clause, game, check)
