"""House rule 8: the garrisons that face the Finns."""

from collections.abc import Iterator

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.doubts import Topic
from auditor.games.war_in_russia.rules import accuse, ask_once
from auditor.games.war_in_russia.settings import LENINGRAD, NORTH_CITY, hex_at
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import TurnEnd
from auditor.games.war_in_russia.words import Side
from auditor.kit import Check, Finding, Hex, Setting, counted

IN_LENINGRAD = Setting("leningrad_divisions", 3, "Divisions that must be in Leningrad.")
IN_NORTH_CITY = Setting("north_city_divisions", 1, "Divisions that must be in the city north of it.")
AFTER_RELEASE = Setting("after_release", False, "Whether the garrisons are still owed once the Finns are released.")
GARRISON = HOUSE_RULES.rule(
    "wir/leningrad-garrison",
    source="house rule 8",
    summary="the Soviets keep 3 divisions in Leningrad and 1 in the city north of it",
    explanation="""
        Each city is judged when a Soviet turn ends, while the Soviets hold it and the Finns are not released. Any
        division counts, in a corps or an HQ. The units stated at a hex are all that are there, but a hex with none is
        unverified. If the garrison is reported cut off, a ruling is asked for.
    """,
    settings=[IN_LENINGRAD, IN_NORTH_CITY, AFTER_RELEASE],
)


@GARRISON.on(TurnEnd)
def keep_garrisons(end: TurnEnd, game: State, check: Check) -> Iterator[Finding]:
    if end.turn.side is Side.SOVIET and (check[AFTER_RELEASE] or not game.finland.released):
        for name, place, needed in (
            ("Leningrad", LENINGRAD, IN_LENINGRAD),
            ("the city north of Leningrad", NORTH_CITY, IN_NORTH_CITY),
        ):
            hex = hex_at(check[place])
            if check[needed] and game.field.holder(hex) is not Side.AXIS:
                yield from _judge(f"{name} ({hex})", hex, check[needed], game, check)


def _judge(name: str, hex: Hex, needed: int, game: State, check: Check) -> Iterator[Finding]:
    turn, stated = game.current, game.units.at(hex, Side.SOVIET)
    count = sum(sum(unit.known_divisions().values()) for unit in stated)
    if count >= needed:
        return
    duty = f"{name} needs {counted(needed, 'division')}"
    perhaps = [unit for side in (Side.SOVIET, None) for unit in game.units.around(hex, 0, side) if unit not in stated]
    unlisted = [unit for unit in stated + perhaps if not unit.troops_complete]
    if not stated:
        help = (
            f"add `{perhaps[0].name}: at X,Y`" if perhaps else f"add `NAME: Soviet army; at {hex}; has {needed} rifle`"
        )
        yield from ask_once(check, hex, turn.line, f"{duty}, but the log places no Soviet unit there", help=help)
    elif unlisted:
        message = f"{duty}, but the log does not list those of {unlisted[0].name}"
        yield from ask_once(check, unlisted[0], turn.line, message, help=f"add `{unlisted[0].name}: has ...`")
    elif count + sum(sum(unit.known_divisions().values()) for unit in perhaps) >= needed:
        message = f"{duty}, and has them only if {perhaps[0].name} is there"
        yield from ask_once(check, perhaps[0], turn.line, message, help=f"add `{perhaps[0].name}: Soviet; at X,Y`")
    elif any(unit.cut_off for unit in stated):
        if check.first_time("cut off", hex, count):
            yield check.ruling(
                turn.line, f"{duty} and has {count}, but is cut off", help="agree whether more could be sent"
            )
    else:
        doubt = game.hidden_unit(Side.SOVIET) or game.doubts.on(Topic.CAPTURE) or turn.doubt
        help = f"put {counted(needed - count, 'more division')} there"
        yield accuse(check, turn.line, f"{duty}, but has {count} when the turn ends", unless=doubt, help=help)
