"""House rule 8: where the Finns may go, and what they may attack."""

from auditor.games.war_in_russia import HOUSE_RULES, settings
from auditor.games.war_in_russia.events import Move, Position
from auditor.games.war_in_russia.facts import KIND, PROVOCATION, REGIONS
from auditor.games.war_in_russia.replay.finnish_orders import Act, Deed
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.rules import other_reading
from auditor.games.war_in_russia.rules.finnish_clauses import NO_RELEASE, Clause, judge
from auditor.games.war_in_russia.settings import FINLAND, PROVOCATION_LIFTS, SVIR, hex_at
from auditor.games.war_in_russia.words import Side
from auditor.kit import Breach, Check, Fact, Hex, Maybe, Query, Remarks, Setting, all_of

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
    explanation="""
        The log gives the area as `region South of Svir`. Every step of a plot counts, as do marches and air missions.
    """,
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


def _liftable(game: State, *readings: str) -> list[Fact]:
    """What a clause rests on, if a provocation lifts it under these readings or under "every limit"."""
    return [PROVOCATION] if game.terms[PROVOCATION_LIFTS] in ("every limit", *readings) else []


def _is_lifted(game: State, *readings: str) -> bool:
    return game.finland.provoked and bool(_liftable(game, *readings))


def _verb(act: Act) -> str:
    return "attacks" if act.attacks else "advances to"


@LENINGRAD.on(Deed)
def spare_leningrad(deed: Deed, game: State, check: Check) -> Remarks:
    if isinstance(deed.order, Move) or _is_lifted(game) or (check[RELEASE_LIFTS] and game.finland.released):
        return
    names = {hex_at(check[_PLACES[place][1]]): _PLACES[place][0] for place in check[BARRED]}

    def test(act: Act, hex: Hex | None) -> Maybe:
        if hex is None or hex not in names:
            return hex and False
        return act.attacks or (False if game.field.holder(hex) is Side.AXIS else None)

    clause = Clause(
        test,
        say=lambda _, hex: f"attacks {names[hex]} at {hex}",
        risk="attack Leningrad or a hex beside it",
        help="leave it to a German unit",
        rests_on=[*_liftable(game), *NO_RELEASE],
        is_local=True,
    )
    yield from judge(deed, clause, game, check)


@SVIR_LINE.on(Deed, needs=[REGIONS])
def stay_north_of_the_svir(deed: Deed, game: State, check: Check) -> Remarks:
    if game.finland.released or _is_lifted(game, "svir too"):
        return
    south, finland = game.chart.region(check[SVIR]), game.chart.region(check[FINLAND])

    def test(act: Act, hex: Hex | None) -> Maybe:
        if hex and south is None and finland is not None and hex in finland:
            return False
        return None if hex is None or south is None else hex in south

    lifted = other_reading(PROVOCATION_LIFTS, "svir too") if game.finland.provoked else ""
    clause = Clause(
        test,
        say=lambda act, hex: f"{_verb(act)} {hex}, south of the Svir, before the Germans have taken Leningrad",
        risk="attack or advance south of the Svir",
        help=f"stay north of the river; if Leningrad has fallen, add `Axis captures Leningrad`{lifted}",
        rests_on=[*_liftable(game, "svir too"), *NO_RELEASE],
        region="" if south else check[SVIR],
        is_local=south is not None,
    )
    yield from judge(deed, clause, game, check)


def _row_binds(game: State, check: Check) -> bool:
    return (check[BEFORE_RELEASE] or game.finland.released) and not _is_lifted(game)


@ROW_LIMIT.on(Deed)
def stay_north_of_the_row(deed: Deed, game: State, check: Check) -> Remarks:
    if not _row_binds(game, check):
        return
    row, is_hq_move = check[LAST_ROW], deed.unit.is_hq and isinstance(deed.order, Move)
    clause = Clause(
        lambda act, hex: (act.enters or not check[ATTACKS_BEYOND]) and hex and hex.y > row,
        say=lambda act, hex: f"{_verb(act)} {hex}, south of row {row}",
        risk=f"attack or advance south of row {row}",
        help="agree whether the limit binds HQs" if is_hq_move else f"stay on or north of row {row}",
        rests_on=_liftable(game),
        remark=Query if is_hq_move else Breach,
    )
    yield from judge(deed, clause, game, check)


@ROW_LIMIT.on(Position)
def query_strays(fact: Position, game: State, check: Check) -> Remarks:
    row = check[LAST_ROW]
    if fact.hex.y <= row or fact.expected or not game.finland.is_finnish(unit := game.subject):
        return
    if _row_binds(game, check) and game.finland.furthest_ordered.get(unit, 0) <= row:
        message = f"{unit.name} stands at {fact.hex}, south of row {row} with no order to explain it"
        help = "move it back north, or agree that it was forced there"
        yield Query(fact, message, help, rests_on=[*_liftable(game), KIND.of(unit)], once=("stray", unit))


@OUTSIDE.on(Deed, needs=[REGIONS, PROVOCATION])
def attack_only_at_home(deed: Deed, game: State, check: Check) -> Remarks:
    if isinstance(deed.order, Move) or game.finland.released or game.finland.provoked:
        return
    finland = game.chart.region(check[FINLAND])
    clause = Clause(
        lambda act, hex: all_of([act.attacks, None if hex is None or finland is None else hex not in finland]),
        say=lambda _, hex: f"attacks {hex}, outside Finland, while the Finns are neither released nor provoked",
        risk="attack outside Finland",
        help="leave it out; if the Soviets have attacked Finns or entered Finland, add `Finland provoked`",
        rests_on=NO_RELEASE,
        region="" if finland else check[FINLAND],
    )
    yield from judge(deed, clause, game, check)
