"""Sorts one folder's files into games, oldest turn first.

Joining two games would accuse honest players, while splitting one only checks less; so files stay together only as
long as neither their content nor their names speak against it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from auditor.core.sources import name_key
from auditor.folders.survey import Entry
from auditor.readers.identify import Family

_TOKEN = re.compile(r"(?P<game>(?:game|match|table|g)[ _#-]?\d+)|(?P<turn>(?:turn|round|[tr])[ _-]?\d+)|\d+|[^\W\d_]+")
_MARK = re.compile(
    r"""(?<![a-z]) (?:game|match|table|g) [ _\#-]{0,2} 0* (\d+)
      | (?<![^ _-]) (?!(?:19|20)\d\d(?!\d)) ([1-9]\d{2,6}) [ _-] (?=[tr]?\d{1,2}(?!\d)|turn|round)  # then a turn
      | (?<![a-z]) ([a-z]+) [ _-] vs? \.? [ _-] ([a-z]+)""",
    re.VERBOSE,
)
_TRAILING_TURN = re.compile(r"(?:^|[ _-])(?:turn|round|[tr])[ _-]?\d*[ _-]*$", re.IGNORECASE)
_OF_ANY_GAME = frozenset(
    ("move", "turn", "summary", "post", "save", "log", "dice", "mail", "brief", "verbose", "receipt", "sealed")
)


class Game(NamedTuple):
    name: str
    family: Family | None
    title: str | None
    files: tuple[Path, ...]


class _Name(NamedTuple):
    """What a file's name says of its game, less its turn and its player."""

    prefix: tuple[str, ...]  # the words before the first number
    words: tuple[str, ...]
    numbers: tuple[int, ...]  # those that are not marked as turns
    marks: frozenset[str]  # what can only be a game's: `game 7`, a forum topic's number, `ann v bo`

    @classmethod
    def of(cls, entry: Entry) -> "_Name":
        players = [name_key(player) for _, player in entry.turns]
        words: list[str] = []
        numbers: list[int] = []
        prefix = None
        stem = name_key(entry.path.name.partition(".")[0])
        for token in _TOKEN.finditer(stem):
            word = token[0]
            if token["turn"] or word.isdecimal():
                prefix = tuple(words) if prefix is None else prefix
                numbers += [] if token["turn"] else [int(word)]
            elif word not in _OF_ANY_GAME and not any(len(word) > 2 and player.startswith(word) for player in players):
                words.append(word)
        return cls(tuple(words) if prefix is None else prefix, tuple(words), tuple(numbers), _marks(stem))


def _marks(text: str) -> frozenset[str]:
    return frozenset(mark for match in _MARK.finditer(name_key(text)) for mark in match.groups() if mark)


_Named = tuple[Entry, _Name]
_EVER_FINER: tuple[Callable[[_Named], Hashable], ...] = (
    lambda named: _marks(named[0].subject),
    lambda named: named[1].words,
    lambda named: named[1].numbers[:1],
    lambda named: named[1].numbers[:2],
    lambda named: named[0].path.name.partition(".")[0],
    lambda named: named[0].path,
)


def sort_into_games(entries: Sequence[Entry], home: Path, root: Path) -> Iterator[Game]:
    """The entries are readable, and lie in `home` or its parts."""
    for kin in _grouped(_with_titles(entries), lambda named: (named[0].family, named[0].title)):
        agreed = [named for named in kin if named[0].form == "log" and not named[0].turns]
        played = [named for named in kin if named not in agreed]
        for alike in _grouped(played, lambda named: (named[1].prefix, named[1].marks)) or [[]]:
            for game in _split(alike, _EVER_FINER):
                yield _game(
                    [*_agreed_for(game, agreed, played), *oldest_first([entry for entry, _ in game])],
                    game or agreed,
                    home,
                    root,
                )


def _with_titles(entries: Sequence[Entry]) -> list[_Named]:
    """Saves of one game take one name, and bare histories the title of their only neighbours."""
    titles: dict[Family | None, set[str]] = defaultdict(set)
    relatives: dict[str, Counter[_Name]] = defaultdict(Counter)
    for entry in entries:
        titles[entry.family] |= {entry.title} if entry.title else set()
        for unit_id in entry.unit_ids:
            relatives[unit_id][_Name.of(entry)] += 1

    def named(entry: Entry) -> _Named:
        only = next(iter(titles[entry.family])) if len(titles[entry.family]) == 1 else None
        names = max((relatives[unit_id] for unit_id in sorted(entry.unit_ids)), key=Counter.total, default=None)
        return entry._replace(title=entry.title or only), names.most_common(1)[0][0] if names else _Name.of(entry)

    return [named(entry) for entry in entries]


def _agreed_for(game: Sequence[_Named], agreed: Sequence[_Named], played: Sequence[_Named]) -> list[Entry]:
    """A typed log with no turn is a map or a roster: one game's if it bears that game's name, else everyone's."""
    mine, anyones = ({name.prefix for _, name in each if name.prefix} for each in (game, played))

    def named_after(name: _Name, prefixes: set[tuple[str, ...]]) -> bool:
        return any(name.words[: len(prefix)] == prefix for prefix in prefixes)

    return [entry for entry, name in agreed if named_after(name, mine) or not named_after(name, anyones)]


def _split(group: list[_Named], keys: Sequence[Callable[[_Named], Hashable]]) -> Iterator[list[_Named]]:
    if _is_one_game(group) or not keys:
        yield group
    else:
        for part in _grouped(group, keys[0]):
            yield from _split(part, keys[1:])


def _is_one_game(group: Sequence[_Named]) -> bool:
    if len({_marks(entry.subject) for entry, _ in group if not entry.unit_ids} - {frozenset()}) > 1:
        return False
    for (one, _), (other, _) in combinations(group, 2):
        if one.unit_ids and other.unit_ids and not one.unit_ids & other.unit_ids:
            return False
        same_turn = one.form and one.form == other.form and one.turns[-1:] == other.turns[-1:]
        if same_turn and one.path.name.partition(".")[0] != other.path.name.partition(".")[0]:
            return False
    rounds = sorted({number for entry, _ in group for number, _ in entry.turns})
    return len({name.words for _, name in group}) < 2 or all(b - a == 1 for a, b in pairwise(rounds))


def oldest_first(entries: Sequence[Entry]) -> list[Entry]:
    """The files of one game, in the order of play."""
    order = max((entry.turn_order for entry in entries), key=len, default=())

    def age(entry: Entry) -> tuple[object, ...]:
        number, player = entry.turns[-1] if entry.turns else (0, "")
        rank = order.index(player) if player in order else len(order)
        in_name = [int(digits) for digits in re.findall(r"\d+", entry.path.name)]
        # Of two typed logs of one turn, the Axis one sorts first, as it is played.
        return number, rank, entry.length if entry.unit_ids else 0, in_name, player * (entry.form == "log"), entry.made

    return sorted(entries, key=age)


def _game(entries: Sequence[Entry], named: Sequence[_Named], home: Path, root: Path) -> Game:
    stems = [entry.path.name.partition(".")[0] for entry, _ in named]
    shared = [parts[0] for parts in takewhile(_all_equal, zip(*(re.split("([ _-])", s) for s in stems), strict=False))]
    folder = home.relative_to(root)
    name = (folder / _TRAILING_TURN.sub("", "".join(shared)).strip(" _-")).as_posix()
    files = tuple(entry.path for entry in entries)
    return Game(root.resolve().name if name == "." else name, entries[-1].family, entries[-1].title, files)


def _all_equal(parts: Sequence[str]) -> bool:
    return len(set(parts)) == 1


def _grouped(items: Iterable[_Named], key: Callable[[_Named], Hashable]) -> list[list[_Named]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())
