"""The notation can say things that only a house rule allows."""

from auditor.games.axis_and_allies.boards.classic import ASSAULT_GUNS
from auditor.games.axis_and_allies.events import AirBattle, Move, Repair, Technology
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.enforced import classic_without_engine
from auditor.games.axis_and_allies.typed_events import Assets, Declaration
from auditor.kit import Breach, Check, Event, Remarks

_PACK = "classic-andersson"
# By a move's mission or a declaration's topic: the group that allows it, and what it is called.
_DECLARED = {
    "kamikaze": ("kamikaze", "kamikaze attacks"),
    "airlift": ("air-transport", "air transports"),
    "escort": ("fighter-cover", "escorts"),
    "aim": ("flak88", "choice of target for an AA gun"),
}

HOUSE_ONLY = base_rule(
    "aa/house-rule-not-in-force",
    summary="kamikazes, air transports, escorts, repairs and the like need the house rule that brings them",
    explanation="""
        For typed logs. The base game has none of these. If the group plays with them, name the pack in the
        log's `rules` line or with `--rules`.
    """,
)


@HOUSE_ONLY.on(Move, Declaration, Repair, AirBattle, Technology, Assets, when=classic_without_engine)
def need_the_house_rule(event: Event, game: Table, check: Check) -> Remarks:
    if isinstance(event, Move) and event.mission == "entrain":
        yield Breach(event, "Classic has no rail moves", "move the units within their range")
    elif (needed := _needed(event)) and not check.terms.has(_PACK, needed[0]):
        group, name = needed
        help = (
            f"{_PACK}.{group} is switched off" if check.terms.has(_PACK) else f"add `rules {_PACK}` if you play with it"
        )
        yield Breach(event, f"the rules in force have no {name}", help, once=(game.turn, needed))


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
