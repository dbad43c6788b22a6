"""Where each game, reader and built-in pack lives. They are imported only when an audit needs them."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import cast

from auditor.core import packs
from auditor.core.record import Game, Record, Replay, Request
from auditor.core.rules import RULES, Rule
from auditor.core.sources import Source

_GAMES = {
    "war-in-russia": "auditor.games.war_in_russia",
    "axis-and-allies": "auditor.games.axis_and_allies",
    "russian-campaign": "auditor.games.russian_campaign",
}
_CHECKS = {
    "war-in-russia": "auditor.games.war_in_russia.checks",
    "axis-and-allies": "auditor.games.axis_and_allies.checks.base",
    "classic-andersson": "auditor.games.axis_and_allies.checks.andersson",
    "classic-artillery": "auditor.games.axis_and_allies.checks.artillery",
    "1914": "auditor.games.axis_and_allies.checks.house_1914",
    "russian-campaign-2": "auditor.games.russian_campaign.checks",
    "triplea": "auditor.integrity.triplea",
    "vassal": "auditor.integrity.vassal",
    "dice": "auditor.dice.checks",
}
_UNKNOWN_GAME = Game(id="", title="an unknown game", replay=Replay)


def game(game_id: str | None) -> Game:
    return cast("Game", import_module(_GAMES[game_id]).GAME) if game_id else _UNKNOWN_GAME


def reader(family: str) -> Callable[[Sequence[Source], Request], Record]:
    return cast("Callable[[Sequence[Source], Request], Record]", import_module(f"auditor.readers.{family}").read)


@cache
def load_rules(pack: str) -> None:
    """Import every module of a built-in pack's checks, which registers its rules."""
    if pack in _CHECKS:
        package = import_module(_CHECKS[pack])
        for module in walk_packages(getattr(package, "__path__", []), f"{package.__name__}."):
            import_module(module.name)


def all_rules() -> list[Rule]:
    for pack in packs.builtin_names():
        load_rules(pack)
    return sorted(RULES.values(), key=lambda rule: list(_CHECKS).index(rule.pack))
