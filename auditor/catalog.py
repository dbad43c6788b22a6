"""Where each game, reader and built-in pack lives. They are imported only when an audit needs them."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import TYPE_CHECKING, cast

from auditor.core import packs
from auditor.core.errors import did_you_mean
from auditor.core.packs import Pack
from auditor.core.record import Game, Record, Replay, Request
from auditor.core.rules import RULES, Rule
from auditor.core.sources import Source
from auditor.core.wording import listed

if TYPE_CHECKING:
    from auditor.core.language.vocabulary import Vocabulary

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
_AUTOMATIC = ("axis-and-allies", "triplea", "vassal", "dice")
_UNKNOWN_GAME = Game(id="", title="an unknown game", replay=Replay)


def game(game_id: str | None) -> Game:
    return cast("Game", import_module(_GAMES[game_id]).GAME) if game_id else _UNKNOWN_GAME


def check_game(pack: Pack) -> None:
    """Refuse a pack whose `game` is none of ours."""
    for each in pack.lineage():
        if "game" in each.sections and each.game not in _GAMES:
            help = did_you_mean(each.game or "", _GAMES) or f"the games are {listed(_GAMES)}"
            raise each.sections["game"].error(f"there is no game '{each.game}'", help)


def vocabularies(game: str | None, packs: Sequence[str]) -> "list[Vocabulary]":
    """What a group's own rules may speak of: one game's words, or each game's if the packs name none."""
    modules = [_GAMES[game]] if game else [] if "vassal" in packs else list(_GAMES.values())
    found: list[Vocabulary] = [import_module(f"{module}.vocabulary").VOCABULARY for module in modules]
    if game and "vassal" not in packs:
        return found
    from auditor.readers.vassal import vocabulary as vassal

    return [vassal.of_game(found[0])] if game else [*found, vassal.VOCABULARY]


def is_automatic(pack: str) -> bool:
    """Whether a pack comes with a format or a game, so that nobody has to name it."""
    return pack in _AUTOMATIC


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
    for pack in _CHECKS:
        load_rules(pack)
    return [RULES[rule_id] for pack in _CHECKS for rule_id in packs.builtin(pack).written("rules")]
