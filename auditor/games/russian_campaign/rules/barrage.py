"""The Soviet artillery barrage."""

from typing import get_args

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.calendar import Weather, turn_name
from auditor.games.russian_campaign.events import Step
from auditor.games.russian_campaign.geography import Span
from auditor.games.russian_campaign.odds import Odds
from auditor.games.russian_campaign.replay.moments import Battle
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import Unit
from auditor.games.russian_campaign.rules import ADD_GRID, barrage_rule, other_reading, recalled
from auditor.games.russian_campaign.rules.counters import traced_to_leader
from auditor.games.russian_campaign.rules.odds import odds_facts, shift_of
from auditor.games.russian_campaign.settings import AV_ODDS, RESULTS_TABLE, numbers_by_year
from auditor.kit import Breach, Check, Missing, Notice, Query, Remarks, Setting, absent, counted, listed, ordinal


def _is_new_barrage(battle: Battle, game: State) -> bool:
    """An Axis barrage breaks one clause, and is not held against the others as well."""
    return battle.attack.support == "barrage" and game.clock.side != "Axis" and battle not in game.barrages


SHIFT = Setting("barrage-shift", 3, "Columns by which the barrage raises the odds.")
IMPULSE = Setting("barrage-impulse", "first", "In which impulse it may be used.", choices=("first", "either"))
FOR_AV = Setting("barrage-av", True, "Whether its shift may be counted towards an automatic victory.")
AS_STUKA = barrage_rule(
    "trc/barrage-as-stuka",
    summary=(
        "the barrage raises the odds of a Soviet attack as a Stuka does, by up to {barrage-shift:one column|# columns}"
    ),
    explanation="""
        Columns are whole ratios, or those of your own results table. That Stukas fly only in the first impulse is not
        confirmed, so a barrage in the second gets a notice.
    """,
    settings=[SHIFT, IMPULSE, FOR_AV],
)


@AS_STUKA.on(Battle)
def use_as_stuka(battle: Battle, game: State, check: Check) -> Remarks:
    attack, shift = battle.attack, shift_of(battle, game)
    if attack.support != "barrage":
        return
    if game.clock.side == "Axis":
        message = f"the Axis attack on {attack.target} uses the barrage, which is Soviet"
        yield Breach(attack, message, "resolve it without the shift")
    elif shift is None:
        message = f"the odds at {attack.target} before and after the barrage are not both given"
        yield Missing(attack, message, "write them as in `16-7 = 2-1, barrage = 5-1`", once="odds")
    elif shift[2] > check[SHIFT]:
        message = f"the barrage raises {shift[0]} to {shift[1]}, by {shift[2]} columns; it gives {check[SHIFT]}"
        help = f"lower the odds; if your table skips columns, enter it as {RESULTS_TABLE.key}"
        yield Breach(attack, message, help, rests_on=odds_facts(battle))
    elif attack.automatic and not check[FOR_AV] and shift[0] < Odds(check[AV_ODDS] - 1):
        message = f"the automatic victory at {attack.target} counts the barrage's shift"
        yield Breach(
            attack,
            message,
            f"roll for it, since under your rules a barrage gives no automatic victory ({FOR_AV.key})",
            rests_on=odds_facts(battle),
        )
    elif game.clock.impulse == 2 and check[IMPULSE] == "first":
        message = "the barrage is used in the second impulse, and a Stuka may be limited to the first"
        yield Notice(attack, message, recalled(IMPULSE))


HEXES = Setting("hexes", 5, "How far the defender may be from STAVKA.")
WHICH = Setting(
    "barrage-range",
    "all-hexes",
    "Which defending hexes must be in range.",
    choices=("all-hexes", "any-hex"),
    answers=("all of them", "any one"),
)
WHEN = Setting(
    "barrage-range-at",
    "combat",
    "When STAVKA's hex is taken.",
    choices=("combat", "impulse-start"),
    answers=("at the combat", "as the impulse starts"),
)
RANGE = barrage_rule(
    "trc/barrage-range",
    summary="the barrage falls within {hexes:one hex|# hexes} of STAVKA",
    explanation="""
        STAVKA must be on the map. The range is the plain distance from where it stands at the attack, not counting its
        own hex, to every hex attacked. A range that the log states is preferred to one worked out from hex names.
    """,
    settings=[HEXES, WHICH, WHEN],
)


@RANGE.on(Battle)
def measure_range(battle: Battle, game: State, check: Check) -> Remarks:
    attack = battle.attack
    if attack.support != "barrage" or game.clock.side == "Axis" or traced_to_leader(battle, game):
        return
    stavka = game.unit("STAVKA") or Unit("STAVKA")
    if attack.support_from and not Unit(attack.support_from).is_stavka:
        message = f"the barrage on {attack.target} is traced to {attack.support_from}"
        stranger = None if game.unit(attack.support_from) else absent("that may be another name for STAVKA")
        yield Breach(attack, message, "trace it to STAVKA, as in `barrage (STAVKA N14)`", rests_on=[stranger])
    elif stavka.is_lost and (game.units.is_sure(stavka) or not (attack.support_hex or attack.support_range)):
        message = f"the barrage on {attack.target} is fired while STAVKA is off the map"
        help = "it needs STAVKA; if that has returned, log the replacement"
        yield Breach(attack, message, help, rests_on=[stavka.position])
    elif attack.support_range is not None and attack.support_range > check[HEXES]:
        message = f"{attack.target} is {attack.support_range} hexes from STAVKA; the barrage reaches {check[HEXES]}"
        yield Breach(attack, message, "resolve the attack without the barrage")
    else:
        yield from _measure(battle, stavka, game, check)


def _measure(battle: Battle, stavka: Unit, game: State, check: Check) -> Remarks:
    attack, reach = battle.attack, check[HEXES]
    start, logged = attack.support_hex or stavka.hex, game.units.sure_hex(stavka)
    if check[WHEN] == "impulse-start" and stavka in game.impulse.moves:
        start = logged = game.impulse.moves[stavka][0].origin
    targets = attack.hexes or tuple(filter(None, [game.map.city(attack.target)]))
    if not (start and targets):
        if attack.support_range is None:
            message = f"the distance from STAVKA to {attack.target} is not known"
            yield Missing(attack, message, "write `barrage (STAVKA N14)` or `barrage (range 4)`", once="range")
        return
    target, span = _range(start, targets, game, check)
    message = f"{target} is {span} hexes from STAVKA at {start}; the barrage reaches {reach}"
    evidence = game.map.picture(start, [Step(hex=target)], 0)
    if attack.support_range is not None:
        if span.least > reach and (attack.support_hex or logged):
            help = f"the log gives the range as {attack.support_range}: count it on the map"
            yield Query(attack, message, help, evidence=evidence)
    elif span.least > reach:
        help = "resolve the attack without the barrage"
        help += f"; {other_reading(WHICH, 'any-hex')}" * (len(targets) > 1 and check[WHICH] == "all-hexes")
        rests_on = [facts.GRID, battle.fact, None if attack.support_hex else stavka.position]
        rests_on += [] if attack.hexes else [facts.PLACES]
        yield Breach(attack, message, help, rests_on=rests_on, evidence=evidence)
    elif span.most > reach:
        yield Missing(attack, message, ADD_GRID, evidence=evidence)
    elif logged and _range(logged, targets, game, check)[1].least > reach:
        message = f"the barrage is traced to {start}, but the log last put STAVKA at {logged}, out of range"
        yield Query(attack, message, "if STAVKA has moved, log its move")
    elif not attack.support_hex:
        message = f"the barrage on {attack.target} is in range if STAVKA is still at {start}"
        yield Breach(attack, message, cleared_by=stavka.position, once="STAVKA's hex")


def _range(start: str, targets: tuple[str, ...], game: State, check: Check) -> tuple[str, Span]:
    """The hex that decides, and the range on the grids that the map may have."""
    pick = max if check[WHICH] == "all-hexes" else min
    distances = {target: game.map.distances(start, target) for target in targets}
    by_grid = [pick(lengths) for lengths in zip(*distances.values(), strict=True)]
    return pick(targets, key=lambda target: sum(distances[target])), Span(min(by_grid), max(by_grid))


WEATHER = Setting("weather", ("clear",), "The weather in which the barrage may be used.", choices=get_args(Weather))
CLEAR_WEATHER = barrage_rule(
    "trc/barrage-clear-weather",
    summary="the barrage is used only if the weather is {weather:or}",
    explanation="""
        The weather is the one that the turn's heading states. Jan/Feb is always snow, so a log that calls it clear
        asks for a ruling.
    """,
    settings=[WEATHER],
)


@CLEAR_WEATHER.on(Battle)
def fire_in_weather(battle: Battle, game: State, check: Check) -> Remarks:
    if not _is_new_barrage(battle, game):
        return
    attack, midwinter = battle.attack, game.date is not None and game.date.month == 1
    weather = game.weather or ("snow" if midwinter else None)
    if weather is None:
        message = f"the weather for the barrage on {attack.target} is not given"
        help = "put it in the turn's heading, or add `weather clear`"
        yield Missing(attack, message, help, once=("weather", game.clock.turn))
    elif weather not in check[WEATHER]:
        message = f"the barrage on {attack.target} is used in {weather}"
        yield Breach(attack, message, f"it needs {listed(check[WEATHER], 'or')} weather")
    elif midwinter and "snow" not in check[WEATHER]:
        message = f"the barrage is used in a Jan/Feb turn that the log calls {weather}, but Jan/Feb is always snow"
        yield Query(attack, message, "check the date, and the weather table that you agreed on")


USES = Setting(
    "uses",
    {"1943": 1, "1944": 2, "1945": 2},
    "Barrages allowed in each year. A year left out keeps its default.",
    parse=numbers_by_year,
)
CARRY_OVER = Setting("barrage-carry-over", False, "Whether a barrage that was not used may be kept for a later year.")
YEARLY_LIMIT = barrage_rule(
    "trc/barrage-yearly-limit",
    summary="the most barrages are {uses}",
    explanation="There is none before 1943, and one that is not used in its year lapses.",
    settings=[USES, CARRY_OVER],
)


@YEARLY_LIMIT.on(Battle)
def count_the_year(battle: Battle, game: State, check: Check) -> Remarks:
    if not _is_new_barrage(battle, game):
        return
    if game.date is None:
        yield Missing(battle.attack, "the year of this barrage is not known", facts.ADD_HEADING, once="date")
        return
    year, allowance = game.date.year, USES.default | check[USES]
    saved = 0
    for past in range(1941, year):
        saved = max(saved + allowance.get(str(past), 0) - len(game.barrage_turns(past)), 0)
    used, own = game.barrage_turns(year), allowance.get(str(year), 0)
    allowed = own + saved * check[CARRY_OVER]
    if len(used) < allowed:
        check.knows(facts.EARLIER_TURNS)
        return
    earlier = listed(dict.fromkeys(map(turn_name, used)))
    message = f"this is the {ordinal(len(used) + 1)} barrage of {year}, after {earlier}; the year allows {allowed}"
    help = "resolve the attack without it" + f"; {other_reading(CARRY_OVER)}" * (len(used) < own + saved)
    yield Breach(battle.attack, message if allowed else f"there is no barrage in {year}", help)


PER_TURN = Setting("limit", 1, "Barrages allowed in one turn.")
ONCE_A_TURN = barrage_rule(
    "trc/barrage-once-per-turn",
    summary="the barrage is used at most {limit:once|# times} in a turn",
    explanation="The two impulses are one turn. An attack that a later message restates or resolves counts once.",
    settings=[PER_TURN],
)


@ONCE_A_TURN.on(Battle)
def count_the_turn(battle: Battle, game: State, check: Check) -> Remarks:
    if not _is_new_barrage(battle, game):
        return
    turn = game.clock.turn
    earlier = [other.attack.target for other in game.barrages if turn in (other.turn, None)]
    if len(earlier) < check[PER_TURN]:
        return
    after = f" after {listed(earlier[:3])}" if earlier else ""
    allowed = f"{turn_name(turn) if turn else 'a turn'} allows {counted(check[PER_TURN], 'barrage')}"
    message = f"the barrage falls on {battle.attack.target}{after}, but {allowed}"
    once = None if turn else "date"
    yield Breach(battle.attack, message, "resolve this attack without it", rests_on=[facts.DATE], once=once)
