"""Turns the objects of any engine from 1.9 on into one model. Nothing outside this package knows a Java name.

Classes are matched by their simple names, and fields by their names without `m_`. Where engines differ, each spelling
is listed at the place of use, the newest first. A save is read by what it holds, not by its version: TripleA ignores
that, so its sender can write there what he likes.
"""

from auditor.formats.triplea.save import limits
from auditor.formats.triplea.save.adapter.game import GameReader
from auditor.formats.triplea.save.adapter.history import EntryReader
from auditor.formats.triplea.save.adapter.values import version_label
from auditor.formats.triplea.save.graph import class_of, get, has
from auditor.formats.triplea.save.limits import SaveError, TooLarge
from auditor.formats.triplea.save.model import Engine, Save
from auditor.formats.triplea.save.stream import Stream

OLDEST_ENGINE = (1, 9)
_OLD_HELP = "open it in the TripleA that wrote it, and check the text of its history instead"


def adapt(file: str, stream: Stream) -> Save:
    engine = Engine(version_label(stream.read()))
    if engine.is_before(OLDEST_ENGINE):
        raise SaveError(f"was written by TripleA {engine.label}, and only saves from 1.9 on can be read", _OLD_HELP)
    data = None if stream.at_end() else stream.read()
    if class_of(data) != "GameData" and not has(data, "gameHistory"):
        raise SaveError("does not hold a TripleA game")
    game = GameReader(data, _delegates(stream))
    history = EntryReader(game).read(get(data, "gameHistory"))
    unit_types = {unit.type for unit in game.units.by_id.values()}
    if max(map(len, (game.map.territories, game.map.players, game.map.steps, unit_types))) > limits.NAMES:
        raise TooLarge(limits.NAMES, "territories, players, phases or unit types")
    return Save(
        file=file,
        engine=engine,
        map=game.map,
        attachment_kinds=game.attachments.kinds,
        attachment_options=game.attachments.declared,
        has_player_options=game.has_player_options,
        units=game.units.by_id,
        snapshot=game.snapshot,
        history=history,
        now=game.now,
        gaps=dict(game.gaps),
    )


def _delegates(stream: Stream) -> dict[str, tuple[str, str]]:
    """The class and the title of each delegate, by its name. They follow the game, each with a state of its own."""
    delegates = {}
    while not stream.at_end() and stream.read() == "<DelegateStart>":
        name, title, java_class, marker = (stream.read() for _ in range(4))
        if marker == "<DelegateData>":
            stream.read()
        if isinstance(name, str) and isinstance(java_class, str):
            delegates[name] = java_class.rpartition(".")[2], title if isinstance(title, str) else ""
    return delegates
