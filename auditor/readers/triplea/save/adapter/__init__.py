"""Turns the objects of any engine from 1.9 on into one model. Nothing outside this package knows a Java name.

Classes are matched by their simple names, and fields by their names without `m_`. Where engines differ, each spelling
is listed at the place of use, the newest first.
"""

from auditor.readers.triplea.save import limits
from auditor.readers.triplea.save.adapter.game import GameReader
from auditor.readers.triplea.save.adapter.history import HistoryReader
from auditor.readers.triplea.save.adapter.values import engine_of
from auditor.readers.triplea.save.graph import class_of, get
from auditor.readers.triplea.save.limits import SaveError, TooLarge
from auditor.readers.triplea.save.model import Save
from auditor.readers.triplea.save.stream import Stream

OLDEST_ENGINE = (1, 9)
_OLD_HELP = "open it in the TripleA that wrote it, and check the text of its history instead"


def adapt(file: str, stream: Stream) -> Save:
    version = stream.read()
    if class_of(version) != "Version":
        raise SaveError("does not hold a TripleA game")
    engine = engine_of(version)
    if engine[:2] < OLDEST_ENGINE:
        raise SaveError(f"was written by TripleA {engine.label}, and only saves from 1.9 on can be read", _OLD_HELP)
    data = stream.read()
    game = GameReader(data, _delegates(stream))
    history = HistoryReader(game).read(get(data, "gameHistory"))
    unit_types = {unit.type for unit in game.units.by_id.values()}
    if max(map(len, (game.map.territories, game.map.players, game.map.steps, unit_types))) > limits.NAMES:
        raise TooLarge(limits.NAMES, "territories, players, phases or unit types")
    return Save(file, engine, game.map, game.attachment_kinds, game.units.by_id, game.snapshot, history, game.now)


def _delegates(stream: Stream) -> dict[str, tuple[str, str]]:
    """The class and the title of each delegate, by its name. They follow the game, each with a state of its own."""
    delegates = {}
    while stream.read() == "<DelegateStart>":
        name, title, java_class, marker = (stream.read() for _ in range(4))
        if marker == "<DelegateData>":
            stream.read()
        if isinstance(name, str) and isinstance(java_class, str):
            delegates[name] = java_class.rpartition(".")[2], title if isinstance(title, str) else ""
    return delegates
