"""Finds the summaries in a text, and sorts their lines into steps, trailers and chatter."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from auditor.core.events import Event, Where
from auditor.core.sources import Source
from auditor.formats.triplea.summary.excerpts import excerpts, opens_excerpt
from auditor.formats.triplea.summary.history import phase_of
from auditor.formats.triplea.summary.lines import Line, clean_lines
from auditor.formats.triplea.summary.syntax import Statement, misspelling, parse, shape_of
from auditor.formats.triplea.summary.trailers import Trailers, read_trailers
from auditor.formats.triplea.summary.wrapping import unwrap
from auditor.games.axis_and_allies.events import Phase

_OPENERS = ("title", "game_line", "history")  # in the order in which a post has them
_MAY_BE_FRAME = re.compile(r"TripleA |Game History$|Combat Hit |Territory Summary|Production/|Dice Statistics")
_MOST_RESPELT = 100  # trying one line is slow, and prose would ask for thousands
_PROSE_RUN = 40  # so many unknown lines in a row are no summary, however it was wrapped
_POWER = re.compile(r"[^\Wa-z][\w.'-]*(?: [\w.'-]+){0,2}")
_ENGINE_WORDS = re.compile(
    r"^\d+ \S.{0,999} (?:moved|placed|lost) (?:from|in)\b|^\S+ (?:collect|buy) \d|^EDIT:|\d PUs?; |; Remaining"
    r"|(?:;|, who|, and) (?:\S+ )?ends? (?:the turn )?with\b| roll dice for | owned by the |^Casualties for "
    r"| have just won the game|^Battle in | (?:attack|defend) with \d"
)
_HALF_A_MOVE = re.compile(r"^\d.{0,999}?(?:moved|from.{1,99}to ?[A-Z\d])|moved ?from.{1,99}to ?[A-Z\d]")


@dataclass(eq=False)
class Section:
    """One step of the history."""

    post: "Post" = field(repr=False)
    name: str  # empty for the lines above a round's first heading
    round: int | None
    player: str | None
    phase: Phase
    heading: Line
    lines: list[Line] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    headed: bool = True  # if not, its name, phase and player are told by its lines, and `heading` is the first

    def where(self, line: Line | None = None) -> Where:
        """Of one of its lines, or else of its heading."""
        where = self.post.where(line or self.heading)
        return {**where, "round": self.round, "phase": self.phase.value, "player": self.player}


@dataclass(eq=False)
class Post:
    """One printout of the history: of a turn, part of one, or the whole game."""

    source: Source
    start: Line
    kind: str | None = None  # Turn Summary, Move Summary or Manual Gamesave Post; None for a copied log
    game: str | None = None
    version: str | None = None  # the map's
    sections: list[Section] = field(default_factory=list)
    trailer_lines: list[Line] = field(default_factory=list)

    @property
    def events(self) -> list[Event]:
        return [event for section in self.sections for event in section.events]

    @property
    def trailers(self) -> Trailers:
        return read_trailers(self.trailer_lines)

    @property
    def is_detailed(self) -> bool:
        """Engines since 2018 print this table with the battle details, and only then."""
        return any(line.text.startswith("Combat Hit Differential Summary") for line in self.trailer_lines)

    @property
    def breaks_off(self) -> bool:
        """Whether it stops in the middle of a turn. A log copied between turns ends with the next one's heading."""
        last = self.sections[-1]
        begun = last.lines or self.kind or any(section.player == last.player for section in self.sections[-2:-1])
        return bool(last.player and begun) and last.phase not in (Phase.INCOME, Phase.OTHER)

    def where(self, line: Line) -> Where:
        number, column = line.locate()
        return Where(file=self.source.name, line=number, column=column)


def find_posts(source: Source) -> list[Post]:
    """The posts in a text, with their lines sorted and not yet read."""
    found = (_Sorter(source, block).sort() for block in _blocks(clean_lines(source.lines)))
    posts = [post for each in found for post in each if post.sections]
    # Beside a whole post, lines with no heading are a quotation from it.
    return [post for post in posts if any(section.headed for section in post.sections)] or posts


def _blocks(lines: Iterator[Line]) -> Iterator[list[Line]]:
    """Cut the text before each post's first line."""
    block: list[Line] = []
    rank = len(_OPENERS)
    for line in lines:
        shape = shape_of(line.text) if _MAY_BE_FRAME.match(line.text) else ""
        if shape in _OPENERS:
            if block and _OPENERS.index(shape) <= rank:
                yield block
                block = []
            rank = _OPENERS.index(shape)
        elif line.text.startswith("Round: "):
            rank = len(_OPENERS)
        block.append(line)
    if block:
        yield block


class _Sorter:
    """Sorts one block of lines. Whatever follows the trailers is looked through again, for a post with no header."""

    def __init__(self, source: Source, lines: Sequence[Line]) -> None:
        self._source = source
        self._lines = lines
        self._round: int | None = None
        self._step_indent = 0
        self._respellings = _MOST_RESPELT

    def sort(self) -> Iterator[Post]:
        rest = self._lines
        while rest:
            cut = _first(rest, lambda line: bool(_MAY_BE_FRAME.match(line.text)) and shape_of(line.text) == "trailer")
            end = cut + _first(rest[cut:], _resumes_history)
            post = Post(self._source, rest[0], trailer_lines=list(rest[cut:end]))
            self._sort_history(post, unwrap(list(_without_prose(rest[:cut]))))
            _head_excerpt(post)
            if not post.sections and post.game:
                post.sections.append(Section(post, "", self._round, None, Phase.OTHER, post.start))
            yield post
            rest = rest[end:]

    def _sort_history(self, post: Post, lines: list[Line]) -> None:
        self._round, self._step_indent = None, 0
        doubtful: list[Line] = []  # unknown lines, which are chatter unless the summary goes on below them
        opener: Line | None = None  # the latest heading of a round or a step
        for line in lines:
            statement = parse(line.text)
            if statement and statement.data in _OPENERS:
                _read_header(post, statement)
                continue
            heading = self._heading(post, line, statement)
            is_round = statement is not None and statement.data == "round"
            if not (heading or is_round):
                if opener is None:
                    if not opens_excerpt(line):
                        continue
                    post.sections.append(Section(post, "", None, None, Phase.OTHER, line, headed=False))
                    opener = line
                if line.depth != opener.depth:  # a reply, or else a line whose quoting was damaged
                    doubtful += [line] if _sounds_like_the_engine(line, statement) else []
                    continue
                if not self._belongs(post, line, statement, doubtful):
                    doubtful.append(line)
                    continue
                doubtful.append(line)
            kept = [each for each in doubtful if opener and opener.depth in (each.depth, line.depth)]
            if opener and kept:
                self._current(post, opener).lines += kept
            doubtful = []
            if heading:
                post.sections.append(heading)
                self._step_indent, opener = line.indent, line
            elif statement and is_round:
                self._round, opener = int(str(statement.children[0])), line

    def _current(self, post: Post, opener: Line) -> Section:
        if not post.sections or post.sections[-1].heading is not opener:
            phase = Phase.SETUP if self._round == 1 else Phase.OTHER
            post.sections.append(Section(post, "", self._round, None, phase, opener))
        return post.sections[-1]

    def _heading(self, post: Post, line: Line, statement: Statement | None) -> Section | None:
        if statement and statement.data != "step":
            return None
        name, _, player = line.text.partition(" - ")
        phase = phase_of(name)
        in_place = line.after_blank and line.indent > 1 and self._round is not None
        in_place = (
            in_place and line.indent == (self._step_indent or line.indent) and not _ENGINE_WORDS.search(line.text)
        )
        if not in_place:
            known = any(section.player == player for section in post.sections[-3:])
            named = statement is not None and len(name.split()) <= 4 and (not player or _POWER.fullmatch(player))
            if not (named and (phase or (known and name.istitle()))):
                return None
        if phase is Phase.COMBAT_MOVE and post.sections and post.sections[-1].phase is Phase.COMBAT:
            same_turn = (post.sections[-1].round, post.sections[-1].player) == (self._round, player)
            phase = Phase.NONCOMBAT_MOVE if same_turn else phase  # some maps give both moves one name
        return Section(post, name, self._round, player or None, phase or Phase.OTHER, line)

    def _belongs(self, post: Post, line: Line, statement: Statement | None, doubtful: list[Line]) -> bool:
        """Whether a line is the engine's, though it may be damaged."""
        if line.indent > self._step_indent > 0:
            return True
        over = bool(post.sections) and post.sections[-1].phase is Phase.INCOME
        if over and (any(each.depth == line.depth for each in doubtful) or (line.after_blank and self._step_indent)):
            return False
        return _sounds_like_the_engine(line, statement) or self._is_misspelt(line)

    def _is_misspelt(self, line: Line) -> bool:
        if line.after_blank or not self._respellings or not any(char.isdigit() for char in line.text):
            return False
        self._respellings -= 1
        return bool(_HALF_A_MOVE.search(line.text) or misspelling(line.text))


def _head_excerpt(post: Post) -> None:
    """Give the lines above a post's first heading the steps that they belong to, unless they are talk about it."""
    if not post.sections or post.sections[0].headed:
        return
    first, *rest = post.sections
    runs_on = not rest or (rest[0].round is None and rest[0].heading.depth == first.heading.depth)
    is_talk = not runs_on or (rest and (post.kind or not all(parse(line.text) for line in first.lines)))
    post.sections[:1] = [
        Section(post, kind.name, None, player, kind.phase, lines[0], lines, headed=False)
        for kind, player, lines in excerpts([] if is_talk else first.lines)
    ]


def _sounds_like_the_engine(line: Line, statement: Statement | None) -> bool:
    readable = statement is not None and statement.data not in ("step", "roll_notice", "victory")
    return readable or bool(_ENGINE_WORDS.search(line.text))


def _without_prose(lines: Sequence[Line]) -> Iterator[Line]:
    """Leave out what is far from any summary. A line is slow to parse, and slowest when it fails."""
    unknown = _PROSE_RUN
    for line in lines:
        if _MAY_BE_FRAME.match(line.text) or _resumes_history(line) or _ENGINE_WORDS.search(line.text):
            unknown = 0
        if unknown < _PROSE_RUN:
            unknown = 0 if parse(line.text) else unknown + 1
            yield line
        elif line.indent:
            yield line


def _resumes_history(line: Line) -> bool:
    if line.text.startswith("Round: "):
        return shape_of(line.text) == "round"
    return " - " in line.text and " : " not in line.text and phase_of(line.text.partition(" - ")[0]) is not None


def _first(lines: Sequence[Line], wanted: Callable[[Line], bool]) -> int:
    return next((index for index, line in enumerate(lines) if wanted(line)), len(lines))


def _read_header(post: Post, statement: Statement) -> None:
    if statement.data == "history":
        return
    post.kind, rest = map(str, statement.children)
    if statement.data == "game_line":
        game, _, version = rest.partition(", version:")
        post.game, post.version = game, version.strip() or None
