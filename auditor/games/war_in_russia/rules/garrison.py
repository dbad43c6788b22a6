"""House rule 8: the garrisons that face the Finns."""

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.facts import ARRIVALS, CITIES, CONTROL, FATE, POSITION, TROOPS
from auditor.games.war_in_russia.replay.field import undeclared
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.turns import TurnEnd
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.settings import LENINGRAD, NORTH_CITY, hex_at
from auditor.games.war_in_russia.words import Side
from auditor.kit import Breach, Check, Hex, Missing, Query, Remarks, Setting, counted

IN_LENINGRAD = Setting("leningrad_divisions", 3, "Divisions that must be in Leningrad.")
IN_NORTH_CITY = Setting("north_city_divisions", 1, "Divisions that must be in the city north of it.")
AFTER_RELEASE = Setting("after_release", False, "Whether the garrisons are still owed once the Finns are released.")
GARRISON = HOUSE_RULES.rule(
    "wir/leningrad-garrison",
    source="house rule 8",
    summary=(
        "the Soviets keep {leningrad_divisions:# division|# divisions} in Leningrad and {north_city_divisions} in the"
        " city north of it"
    ),
    explanation="""
        Each city is judged when a Soviet turn ends, while the Soviets hold it and the Finns are not released. Any
        division counts, in a corps or an HQ. The units stated at a hex are all that are there, but a hex with none is
        unverified, unless its garrison left in that turn or the turn gives a count, as in `Leningrad has 4 divisions`.
        If the garrison is reported cut off, a ruling is asked for.
    """,
    settings=[IN_LENINGRAD, IN_NORTH_CITY, AFTER_RELEASE],
)


@GARRISON.on(TurnEnd, needs=[POSITION, TROOPS, CITIES])
def keep_garrisons(end: TurnEnd, game: State, check: Check) -> Remarks:
    if end.turn.side is Side.SOVIET and (check[AFTER_RELEASE] or not game.finland.released):
        for name, place, needed in (
            ("Leningrad", LENINGRAD, IN_LENINGRAD),
            ("the city north of Leningrad", NORTH_CITY, IN_NORTH_CITY),
        ):
            hex = hex_at(check[place])
            if check[needed] and game.chart.holder(hex) is not Side.AXIS:
                yield from _judge(f"{name} ({hex})", hex, check[needed], game, check)


def _divisions(units: list[Unit]) -> int:
    return sum(sum(unit.known_divisions().values()) for unit in units)


def _judge(name: str, hex: Hex, needed: int, game: State, check: Check) -> Remarks:
    at, stated = game.current.line, game.units.at(hex, Side.SOVIET)
    if (count := _divisions(stated)) >= needed:
        check.knows(*map(POSITION.of, stated))
        return
    duty = f"{name} needs {counted(needed, 'division')}"
    if (told := game.current.garrisons.get(hex)) and not stated and hex not in game.current.origins.values():
        if told.divisions < needed:
            help = f"put {counted(needed - told.divisions, 'more division')} there"
            yield Breach(told, f"{duty}, but has {told.divisions}", help, rests_on=[ARRIVALS.of(Side.SOVIET)])
        return
    perhaps = [unit for side in (Side.SOVIET, None) for unit in game.units.around(hex, 0, side) if unit not in stated]
    has_left = hex in game.current.origins.values()
    if not stated and (perhaps or not has_left):
        line = f"NAME: Soviet army; at {hex}; has {needed} rifle"
        if perhaps:
            line = f"{perhaps[0].name}: {'at X,Y' if perhaps[0].side else 'Soviet army'}"
        yield Missing(at, f"{duty}, but the log places no Soviet unit there", f"add `{line}`", once=hex)
        return
    if unlisted := next((unit for unit in stated + perhaps if not unit.troops_complete), None):
        message = f"{duty}, but the log does not list those of {unlisted.name}"
        yield Missing(at, message, f"add `{unlisted.name}: has ...`", once=unlisted)
        return
    helper = perhaps[0] if count + _divisions(perhaps) >= needed else None
    rests_on = [
        (game.field.doubt_about(helper) or undeclared(helper)) if helper else None,
        ARRIVALS.of(Side.SOVIET),
        CONTROL.of(Side.AXIS),
        *(fact.of(unit) for unit in stated for fact in (POSITION, TROOPS, FATE)),
        *map(TROOPS.of, perhaps),
    ]
    if any(unit.cut_off for unit in stated):
        message = f"{duty} and has {count}, but is cut off"
        yield Query(at, message, "agree whether more could be sent", rests_on=rests_on, once=helper or (hex, count))
    else:
        help = f"put {counted(needed - count, 'more division')} there"
        yield Breach(at, f"{duty}, but has {count} when the turn ends", help, rests_on=rests_on, once=helper)
