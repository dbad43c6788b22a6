"""The position after the last event: as data for `auditor state`, and as the next log for `auditor next`."""

from typing import Any

from auditor.games.russian_campaign import cities, settings
from auditor.games.russian_campaign.calendar import LAST_TURN, SIDES, Clock, first_day, turn_name
from auditor.games.russian_campaign.state import State
from auditor.games.russian_campaign.units import Unit
from auditor.kit import Unsupported, as_json, listed

_PLAYERS = {"Axis": "German", "Soviet": "Soviet"}


def as_table(game: State) -> dict[str, Any]:
    result = game.result
    counted = [test for test in game.city_tests.values() if test.holdings]
    doubtful = dict.fromkeys(unit for unit in game.units if not game.units.is_sure(unit))
    return {
        **game.clock._asdict(),
        "date": game.date and game.date.isoformat(),
        "units": [as_json(unit) | {"in_doubt": unit in doubtful} for unit in game.units],
        "barrages": [battle.clock.turn for battle in game.barrages],
        "cities": _city_count(counted[-1]) if counted else None,
        "result": result and {"winner": result.winner, "reason": result.reason, "turn": result.turn},
        "doubts": [f"{unit.name} may no longer be as the log last showed it" for unit in doubtful],
    }


def _city_count(test: cities.CityTest) -> dict[str, Any]:
    assert test.holdings
    spans = {"cities": test.holdings.cities, "major": test.holdings.major}
    exact = {name: span.least if span.least == span.most else None for name, span in spans.items()}
    return {"turn": test.turn, **exact, "minimum_met": test.met}


def next_turn(game: State) -> str:
    if game.result:
        raise Unsupported(f"the game is over: the {game.result.winner} side has won by {game.result.reason}")
    turn, side, impulse, weather = _coming(game.clock)
    assert turn is not None
    assert side is not None
    heading = ", ".join(filter(None, (turn_name(turn), weather, f"{_PLAYERS[side]} impulse {impulse}")))
    lines = ["game The Russian Campaign II", *_terms(game), "", heading]
    if weather is None:
        lines.append("# weather clear    # or: light mud | mud | snow")
    for owner in (*SIDES, None):
        if units := [unit for unit in game.units if unit.side == owner and unit.status != "removed"]:
            lines += ["", f"# {owner or 'Other'} units", *filter(None, (_unit_line(unit, game) for unit in units))]
    lines += ["", *_reminders(game, turn, side), "# NAME P14-P15-Q15", "combat"]
    lines.append("# Q16: NAME, NAME v NAME, 16-7 = 2-1, die 3, DR to R18")
    if impulse == 1 and weather != "mud":
        lines += ["", f"{_PLAYERS[side]} impulse 2", "combat"]
    if side == "Axis" and (needed := cities.needs(turn, game.terms)):
        lines += [
            "",
            f"# Germany needs {needed[0]} cities, or {needed[1]} major. Give its count:",
            "# cities 0, 0 major",
        ]
    return "\n".join(lines) + "\n"


def _coming(clock: Clock) -> Clock:
    if clock.turn is None or clock.side is None:
        help = "start it with a heading such as `Jul/Aug 1944, clear, Soviet impulse 1`"
        raise Unsupported("the log does not say whose turn it ends in", help=help)
    if clock.impulse == 1 and clock.weather != "mud":
        return clock._replace(impulse=2)
    if clock.side == "Axis":
        return clock._replace(side="Soviet", impulse=1)
    if clock.turn == LAST_TURN:
        raise Unsupported(f"the game is over: {turn_name(LAST_TURN)} is its last turn")
    return Clock(clock.turn + 1, "Axis", 1, "snow" if first_day(clock.turn + 1).month == 1 else None)


def _terms(game: State) -> list[str]:
    combining = f"{settings.PACK}-combining"
    return [f"rules {combining}"] * game.terms.has(combining) + [f"grid {game.stated_grid}"] * bool(game.stated_grid)


def _reminders(game: State, turn: int, side: str) -> list[str]:
    year = first_day(turn).year
    turns = [battle.clock.turn for battle in game.barrages if battle.clock.turn]
    used = [turn_name(then) for then in turns if first_day(then).year == year]
    return [f"# The barrage was used in {listed(used)}."] if used and side == "Soviet" else []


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
    return f"{unit.name}: {'; '.join(filter(None, facts))}" if any(facts) else None
