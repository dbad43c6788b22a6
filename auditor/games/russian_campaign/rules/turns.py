"""What both sides share in a turn: its date, its weather and the order of its impulses."""

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.calendar import first_day, turn_name
from auditor.games.russian_campaign.events import Attack, Cities, Combination, Heading, Move, Replacement, TurnEvent
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.rules import base_rule, recalled, record_rule
from auditor.kit import Check, Query, Remarks, Setting, listed

_Turns = Setting[tuple[str, ...]]
_SEASONS = ("Jan/Feb", "Mar/Apr", "May/June", "Jul/Aug", "Sep/Oct", "Nov/Dec")

SHARED_TURN = record_rule(
    facts.SHARED_TURN,
    summary="both sides share a turn's date and weather, and each impulse is played once",
    explanation="""
        A change of weather within a turn asks for a ruling, and so do orders in an impulse that play has gone past. So
        does a new date in mid-turn, a second total of replacement points, or a second count of cities with no play
        between, if it decides a verdict. A reply may quote headings and orders freely.
    """,
)


@SHARED_TURN.on(Move, Attack, Replacement, Combination, Cities)
def play_it_again(order: TurnEvent, game: State, check: Check) -> Remarks:
    (turn, side, impulse, _), heading = game.clock, game.impulse.start
    if not (game.impulse.is_repeated and heading) or facts.really_moved(order):
        return
    if turn:
        message = f"the {side} side plays impulse {impulse or 1} of {turn_name(turn)}, which play has already gone past"
        help = "correct the heading or, if this replaces what was sent before, leave that out"
    else:
        message = f"the {side} side starts its turn again, with no new date and no enemy turn between"
        help = "give the heading its date"
    yield Query(heading, message, help, once=heading)


ALWAYS_SNOW: _Turns = Setting("always-snow", ("Jan/Feb",), "The turns that always have snow.", choices=_SEASONS)
MAY_SNOW: _Turns = Setting("may-snow", ("Nov/Dec", "Mar/Apr"), "The other turns that may have snow.", choices=_SEASONS)
ALWAYS_CLEAR: _Turns = Setting(
    "always-clear", ("May/June", "Jul/Aug"), "The turns that are always clear.", choices=_SEASONS
)
WEATHER = base_rule(
    "trc/weather",
    summary="the weather is one that the time of year allows",
    explanation="""
        There is always snow in {always-snow}, and there may be in {may-snow}. It is clear in {always-clear}. The
        weather table is not known, and tournaments use their own, so other weather asks for a ruling.
    """,
    settings=[ALWAYS_SNOW, MAY_SNOW, ALWAYS_CLEAR],
)


@WEATHER.on(Heading)
def look_at_the_sky(heading: Heading, game: State, check: Check) -> Remarks:
    turn, weather = game.clock.turn, game.weather
    if not (turn and weather):
        return
    season = _SEASONS[first_day(turn).month // 2]
    snowy = (*check[ALWAYS_SNOW], *check[MAY_SNOW])
    if season in check[ALWAYS_SNOW] and weather != "snow":
        setting, why = ALWAYS_SNOW, f"{season} always has snow"
    elif season in check[ALWAYS_CLEAR] and weather != "clear":
        setting, why = ALWAYS_CLEAR, f"{season} is always clear"
    elif weather == "snow" and season not in snowy:
        setting, why = MAY_SNOW, f"snow falls only in {listed(snowy) or 'other games'}"
    else:
        return
    message = f"the weather of {turn_name(turn)} is given as {weather}, but {why}"
    yield Query(heading, message, recalled(setting), once=(turn, weather))
