"""The notation can say things that only a house rule allows."""

from collections.abc import Iterator

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.boards.classic import ASSAULT_GUNS
from auditor.games.axis_and_allies.events import AirBattle, Move, Repair, Technology
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.rules.base.typed import is_typed_classic
from auditor.games.axis_and_allies.typed import Assets, Declaration
from auditor.kit import Check, Event, Finding

_PACK = "classic-andersson"
# By a move's mission or a declaration's topic: the group that allows it, and what it is called.
_DECLARED = {
    "kamikaze": ("kamikaze", "kamikaze attacks"),
    "airlift": ("air-transport", "air transports"),
    "escort": ("fighter-cover", "escorts"),
    "aim": ("flak88", "choice of target for an AA gun"),
}

HOUSE_ONLY = BASE_RULES.rule(
    "aa/house-rule-not-in-force",
    source="base rules",
    summary="kamikazes, air transports, escorts, repairs and the like need the house rule that brings them",
    explanation="""
        For typed logs. The base game has none of these. If the group plays with them, name the pack in the
        log's `rules` line or with `--rules`.
    """,
)


@HOUSE_ONLY.on(Move, Declaration, Repair, AirBattle, Technology, Assets, when=is_typed_classic)
def need_the_house_rule(event: Event, game: Table, check: Check) -> Iterator[Finding]:
    if isinstance(event, Move) and event.mission == "entrain":
        yield check.violation(event, "Classic has no rail moves", help="move the units within their range")
    elif (needed := _needed(event)) and not check.terms.has(_PACK, needed[0]) and check.first_time(game.turn, needed):
        group, name = needed
        help = (
            f"{_PACK}.{group} is switched off" if check.terms.has(_PACK) else f"add `rules {_PACK}` if you play with it"
        )
        yield check.violation(event, f"the rules in force have no {name}", help=help)


def _needed(event: Event) -> tuple[str, str] | None:
    match event:
        case Move(mission=str(name)) | Declaration(topic=name):
            return _DECLARED.get(name)
        case Repair():
            return "two-hit-battleships", "repairs"
        case AirBattle():
            return "fighter-cover", "interceptors"
        case Technology(name=name) if name == ASSAULT_GUNS:
            return "assault-guns", ASSAULT_GUNS
        case Assets(techs=techs) if ASSAULT_GUNS in techs:
            return "assault-guns", ASSAULT_GUNS
    return None
