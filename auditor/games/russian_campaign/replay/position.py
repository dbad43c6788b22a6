"""The position after the last event: as data for `auditor state`, and as the next log for `auditor next`."""

from typing import Any

from auditor.games.russian_campaign import COMBINING
from auditor.games.russian_campaign.calendar import LAST_TURN, SIDES, Clock, Side, Weather, first_day, turn_name
from auditor.games.russian_campaign.replay import cities
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import Unit, key_of
from auditor.kit import Unsupported, as_json, did_you_mean, listed, name_key

_PLAYERS = {"Axis": "German", "Soviet": "Soviet"}
_SIDE_WORDS: dict[str, Side] = {
    **dict.fromkeys(("axis", "german", "germans", "germany"), "Axis"),
    **dict.fromkeys(("soviet", "soviets", "russian", "russians", "russia", "ussr"), "Soviet"),
}
_HOW_TO_ORDER = "# To move a unit, take away its `#` and finish its path, as in `39Pz P14-P15-Q15`."
_When = tuple[int, Side, int, Weather | None]  # the turn, the side, the impulse and the weather


def as_table(game: State) -> dict[str, Any]:
    result = game.result
    counts = [_city_count(test, test.holdings) for test in game.city_tests.values() if test.holdings]
    doubtful = dict.fromkeys(unit for unit in game.units if not game.units.is_sure(unit))
    return {
        **game.clock._asdict(),
        "date": game.date and game.date.isoformat(),
        "units": [as_json(unit) | {"in_doubt": unit in doubtful} for unit in game.units],
        "barrages": [battle.turn for battle in game.barrages],
        "cities": counts[-1] if counts else None,
        "result": result and {"winner": result.winner, "reason": result.reason, "turn": result.turn},
        "doubts": [f"{unit.name} may no longer be as the log last showed it" for unit in doubtful],
    }


def _city_count(test: cities.CityTest, held: cities.Holdings) -> dict[str, Any]:
    spans = {"cities": held.cities, "major": held.major}
    exact = {name: span.least if span.least == span.most else None for name, span in spans.items()}
    return {"turn": test.turn, **exact, "minimum_met": test.met}


def next_turn(game: State) -> str:
    return _skeleton(game, _coming(game), ready=False)


def next_turn_of(game: State, side: str) -> str:
    wanted = _SIDE_WORDS.get(name_key(side).removeprefix("the "))
    if wanted is None:
        help = did_you_mean(side, _SIDE_WORDS) or "write --side Axis or --side Soviet"
        raise Unsupported(f"'{side}' is not a side in this game", help=help)
    if game.impulse.start is None:  # only the set-up has been given
        return _skeleton(game, (1, wanted, 1, "clear"), ready=True)
    turn, due, impulse, weather = _coming(game)
    if due != wanted:
        turn, due, impulse, weather = _after(Clock(turn, due, 2, weather))
    return _skeleton(game, (turn, due, impulse, weather), ready=True)


def _skeleton(game: State, when: _When, *, ready: bool) -> str:
    """With `ready`, each of the moving side's units also gets the start of an order."""
    turn, side, impulse, weather = when
    heading = ", ".join(filter(None, (turn_name(turn), weather, f"{_PLAYERS[side]} impulse {impulse}")))
    rules = f"rules {COMBINING.name}" if game.terms.has(COMBINING.name) else None
    grid = game.stated_grid and f"grid {game.stated_grid}"
    lines = ["game The Russian Campaign II", *filter(None, (rules, grid)), "", heading]
    if weather is None:
        lines.append("# weather clear    # or: light mud | mud | snow")
    for owner in (*SIDES, None):
        if units := [unit for unit in game.units if unit.side == owner and unit.status != "removed"]:
            lines += ["", f"# {owner or 'Other'} units", *filter(None, (_unit_line(unit, game) for unit in units))]
    used = [turn_name(then) for then in game.barrage_turns(first_day(turn).year)]
    lines += ["", f"# The barrage was used in {listed(used)}."] if used and side == "Soviet" else [""]
    orders = [f"# {unit.name} {unit.hex}-" for unit in game.units.on_map(side) if unit.hex] if ready else []
    lines += [_HOW_TO_ORDER, *orders] if orders else ["# NAME P14-P15-Q15"]
    lines += ["combat", "# Q16: NAME, NAME v NAME, 16-7 = 2-1, die 3, DR to R18"]
    if impulse == 1 and weather != "mud":
        lines += ["", f"{_PLAYERS[side]} impulse 2", "combat"]
    if side == "Axis" and (needed := cities.needs(turn, game.terms)):
        lines += ["", f"# Germany needs {needed[0]} cities, or {needed[1]} major. Give its count:"]
        lines.append("# cities 0, 0 major")
    return "\n".join(lines) + "\n"


def _coming(game: State) -> _When:
    if game.result:
        raise Unsupported(f"the game is over: the {game.result.winner} side has won by {game.result.reason}")
    return _after(game.clock)


def _after(clock: Clock) -> _When:
    if clock.turn is None or clock.side is None:
        help = "start it with a heading such as `Jul/Aug 1944, clear, Soviet impulse 1`"
        raise Unsupported("the log does not say whose turn it ends in", help=help)
    if clock.awaits_second_impulse:
        return clock.turn, clock.side, 2, clock.weather
    if clock.side == "Axis":
        return clock.turn, "Soviet", 1, clock.weather
    if clock.turn == LAST_TURN:
        raise Unsupported(f"the game is over: {turn_name(LAST_TURN)} is its last turn")
    return clock.turn + 1, "Axis", 1, "snow" if first_day(clock.turn + 1).month == 1 else None


def _unit_line(unit: Unit, game: State) -> str | None:
    words = [unit.nation or unit.side, unit.service, unit.type, unit.size, unit.battlegroup and "battlegroup"]
    combat, movement = unit.combat_factor, unit.movement_factor
    if combat is not None and movement is not None:
        words.append(f"{combat}-{movement}")
    else:
        words += [f"{name} {factor}" for name, factor in (("CF", combat), ("MF", movement)) if factor is not None]
    facts = [" ".join(word for word in words if word)]
    is_sure = game.units.is_sure(unit)
    if unit.status == "on map" and unit.hex:
        facts.append(f"{'' if is_sure else 'expected '}at {unit.hex}")
    elif unit.status and unit.is_lost and is_sure:
        facts.append(unit.status)
    facts += [f"also called {name}" for name in unit.names if key_of(name) != unit.key]
    return f"{unit.name}: {'; '.join(filter(None, facts))}" if any(facts) else None
