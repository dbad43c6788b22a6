"""The installed games and packs. A game, ours as anyone's, is found through an entry point of `auditor.games`."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib import import_module
from importlib.metadata import entry_points
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from auditor.core import packs
from auditor.core.errors import BadGame, did_you_mean
from auditor.core.game import Game, TypedLog
from auditor.core.language.vocabulary import Vocabulary
from auditor.core.notation import Notation
from auditor.core.packs import Pack
from auditor.core.packs.tables import Node
from auditor.core.record import Replay
from auditor.core.resources import PACKS
from auditor.core.rules import Rule, Rulebook
from auditor.core.sources import Source
from auditor.core.wording import listed

if TYPE_CHECKING:
    from auditor.core.language.own_rules import OwnRules

T = TypeVar("T")

# These belong to no game, and come with a format or with dice.
TRIPLEA = Rulebook(
    PACKS / "triplea.toml",
    "auditor.formats.triplea.rules",
    of_play=False,
    topics={
        "dice against the server's mails": "dice-mail",
        "edits": "edit",
        "missing steps": "incomplete moves-under-combat",
        "the post against its save": "summary-differs",
        "tampering": "",
    },
)
VASSAL = Rulebook(
    PACKS / "vassal.toml",
    "auditor.formats.vassal.rules",
    of_play=False,
    topics={"undos": "undo interrupted", "typed rolls": "typed-roll", "changes between logs": "position"},
)
DICE = Rulebook(PACKS / "dice.toml", "auditor.dice.rules", of_play=False, topics={"luck": "unlikely"})
_COMMON = (TRIPLEA, VASSAL, DICE)
_UNKNOWN_GAME = Game(id="", title="an unknown game", replay=Replay, events=())


class Title(NamedTuple):
    """A typed log, with the game that it is of."""

    id: str
    name: str
    game: str
    log: TypedLog

    def notation(self) -> Notation:
        return self.log.load()


@cache
def games() -> dict[str, Game]:
    found = []
    for entry in sorted(entry_points(group="auditor.games")):
        with BadGame.on_crash(entry.value):
            loaded = entry.load()
        if not isinstance(loaded, Game):
            raise BadGame(f"the entry point {entry.value} is not a Game")
        found.append((loaded.id, loaded))
    if not found:
        raise BadGame("no game is installed", help="install the auditor again")
    return _by_name("games", found)


def game(game_id: str | None) -> Game:
    return games()[game_id] if game_id else _UNKNOWN_GAME


@cache
def titles() -> tuple[Title, ...]:
    found = (Title(log.id, log.name, each.id, log) for each in games().values() for log in each.logs)
    return tuple(_by_name("typed logs", ((title.id, title) for title in found)).values())


@lru_cache(maxsize=64)
def find_title(name: str) -> Title | None:
    return next((title for title in titles() if title.log.is_called(name)), None)


@cache
def rulebooks() -> dict[str, Rulebook]:
    books = [*(book for each in games().values() for book in each.rulebooks), *_COMMON]
    found = _by_name("packs", ((book.name, book) for book in books))
    for each in games().values():
        if unknown := [name for name in (*each.default, *each.always) if name not in found]:
            raise BadGame(f"the game {each.id} wants the pack {unknown[0]}, which is in none of its `rulebooks`")
    return found


def pack_names() -> list[str]:
    return sorted(rulebooks())


@cache
def pack(name: str) -> Pack:
    """An installed pack."""
    return _loader().installed(name)


def packs_of(game_id: str) -> list[str]:
    return sorted(book.name for book in game(game_id).rulebooks)


def load_pack(given: str | PathLike[str] | Source | Pack, beside: Sequence[Source] = ()) -> Pack:
    """An installed pack by its name, or a group's own. One given as a Source may extend only those `beside` it."""
    loaded = _loader().load(given, beside)
    for each in loaded.lineage():
        if "game" in each.sections and each.game not in games():
            help = did_you_mean(each.game or "", games()) or f"the games are {listed(games())}"
            raise each.sections["game"].error(f"there is no game '{each.game}'", help)
    return loaded


def is_automatic(name: str) -> bool:
    """Whether a pack comes with a format or a game, so that nobody has to name it."""
    return any(name == book.name for book in _COMMON) or any(name in each.always for each in games().values())


def rules_of(name: str) -> list[Rule]:
    with BadGame.on_crash(f"the rules of {name}"):
        rules = rulebooks()[name].rules
    groups = [None, *pack(name).written("groups")]
    if stray := next((rule for rule in rules if rule.group not in groups), None):
        raise BadGame(f"{stray.id} is in the group '{stray.group}', which {name}.toml does not have")
    return sorted(rules, key=lambda rule: groups.index(rule.group))


def all_rules() -> list[Rule]:
    return list(_by_name("rules", ((rule.id, rule) for name in rulebooks() for rule in rules_of(name))).values())


def vocabularies(game_id: str | None, in_force: Sequence[str]) -> list[Vocabulary]:
    """What a group's own rules may speak of: one game's words, or each game's if the packs name none."""
    if game_id and VASSAL.name not in in_force:
        return [game(game_id).vocabulary()]
    vassal = import_module("auditor.formats.vassal.vocabulary")
    if game_id:
        return [vassal.of_game(game(game_id).vocabulary())]
    return [*(each.vocabulary() for each in games().values() if VASSAL.name not in in_force), vassal.VOCABULARY]


def own_rules(game_id: str | None, in_force: Sequence[str], checks: Sequence[Node]) -> "OwnRules":
    from auditor.core.language.own_rules import OwnRules  # only for packs that use the rule language

    return OwnRules(vocabularies(game_id, in_force), checks)


@cache
def _loader() -> packs.Loader:
    owners = {book.name: each.id for each in games().values() for book in each.rulebooks}
    return packs.Loader({name: (book.file, owners.get(name)) for name, book in rulebooks().items()})


def _by_name(what: str, named: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, T] = {}
    for name, each in named:
        if found.setdefault(name, each) is not each:
            raise BadGame(f"two installed {what} are called {name}", help="rename one, or uninstall its package")
    return found
