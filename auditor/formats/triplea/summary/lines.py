"""Frees a summary's lines of quoting and markup, and remembers where each character stood."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import unescape
from typing import NamedTuple

_MASK = "\0"  # stands in for each character of markup, so that columns keep their place
_BREAK = re.compile(r"<br\s*/?>|</(?:p|div)>", re.IGNORECASE)
_FREE_TEXT = re.compile(r"Note to players |COMMENT: | have just won the game")
_LINE_END = re.compile(r"(?:\s|<br\s*/?>|</\w+>)*+$", re.IGNORECASE)
_LINE_START = re.compile(
    r"(?:<br\s*/?>)*+(?:$|\s{2}|&nbsp;|Round: |[\w ]{1,40} - "
    r"|[^<]{0,300}?(?:\d PU|; Remaining| moved from | placed in ))"
)
_QUOTING = re.compile(r"(?:[ \0]{0,3}>)+ ?")
_MAY_HOLD_MARKUP = re.compile(r"[][<&*`#\\]|•|.TripleA ")
_ENTITY = re.compile(r"&(?:\w{2,6}|#\w{1,6});")
_TAGS = re.compile(
    r"\[/?(?:quote|code|pre|tt|spoiler|b|i|u|size|color|font|left|center|indent)(?:[ =][^][]{0,200})?\]"
    r"|</?(?:pre|code|p|div|span|b|i|u|em|strong|font|blockquote|html|body|h\d)(?: [^<>]{0,500})?>"
    r"|\*\*|`+(?:text$)?|\\(?=[_*.()-]|$)",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(r"(?<![^ \0>])(?:#{1,6}|[*•]) ")
_GAME_LINE = re.compile(r"TripleA (?:Turn Summary|Move Summary|Manual Gamesave Post) for game:")
_OLDER_MAIL = re.compile(r"-{2,} ?(?:Original|Forwarded) Message ?-{2,}", re.IGNORECASE)


class Piece(NamedTuple):
    """A run of characters on one line of the file, with its markup masked."""

    line: int
    offset: int
    masked: str


@dataclass(slots=True)
class Line:
    text: str  # trimmed, with single spaces
    pieces: tuple[Piece, ...]  # several where a mail program wrapped it
    indent: int
    depth: int  # how many times it has been quoted
    after_blank: bool

    @property
    def width(self) -> int:
        """Of its last piece, as it stood in the file."""
        return len(self.pieces[-1].masked.rstrip())

    def joined(self, rest: "Line") -> "Line":
        """A wrap may also fall after the hyphen in a name."""
        space = "" if self.text.endswith("-") and not self.text.endswith(" -") else " "
        return Line(self.text + space + rest.text, self.pieces + rest.pieces, self.indent, self.depth, self.after_blank)

    def locate(self, offset: int = 0) -> tuple[int, int]:
        """The line and column in the file of a character of `text`."""
        first = self.pieces[0]
        start = first.masked.find(self.text)
        if start >= 0:
            return first.line, first.offset + start + offset + 1
        wanted = offset - self.text.count(" ", 0, offset)
        spot = (first.line, first.offset + 1)
        for piece in self.pieces:
            for index, char in enumerate(piece.masked):
                if char != _MASK and not char.isspace():
                    if wanted == 0:
                        return piece.line, piece.offset + index + 1
                    wanted -= 1
                    spot = (piece.line, piece.offset + index + 2)
        return spot


def clean_lines(raw_lines: Sequence[str]) -> Iterator[Line]:
    """Every line that holds any text."""
    after_blank, older_mails = True, 0
    for piece in _pieces(raw_lines):
        masked, depth = _mask(piece.masked)
        visible = masked.replace(_MASK, "")
        text = " ".join(visible.split())
        if text:
            indent = len(visible) - len(visible.lstrip())
            yield Line(text, (Piece(piece.line, piece.offset, masked),), indent, depth + older_mails, after_blank)
            older_mails += text.startswith("--") and bool(_OLDER_MAIL.match(text))
        after_blank = not text


def _pieces(raw_lines: Sequence[str]) -> Iterator[Piece]:
    for number, raw in enumerate(raw_lines, 1):
        start = 0
        for found in _breaks(raw) if "<" in raw else ():
            yield Piece(number, start, raw[start : found.start()])
            start = found.end()
        if start == 0 or raw[start:].strip():
            yield Piece(number, start, raw[start:])


def statement_at(raw: str, column: int) -> str:
    """A web page may hold a whole thread on one line. All but the piece at this column is blanked."""
    _, start, text = [piece for piece in _pieces([raw]) if piece[1] < column][-1]
    return " " * start + text


def _breaks(raw: str) -> Iterator[re.Match[str]]:
    """The tags that end a line. A map's notification or a player's comment may hold such tags as its own text."""
    start, is_free_text = 0, False
    for found in _BREAK.finditer(raw):
        is_free_text = is_free_text or bool(_FREE_TEXT.search(raw, start, found.start()))
        # Where tags end the lines of a whole post, its next line is known by its indentation or by its words.
        if not is_free_text or (_LINE_START if start else _LINE_END).match(raw, found.end()):
            yield found
            start, is_free_text = found.end(), False


def _mask(raw: str) -> tuple[str, int]:
    """The line with its markup masked, and how many times it is quoted."""
    marked = _MAY_HOLD_MARKUP.search(raw)
    if marked:
        raw = _TAGS.sub(lambda tag: _MASK * len(tag[0]), raw)
        raw = _ENTITY.sub(lambda entity: unescape(entity[0]).replace("\xa0", " ").rjust(len(entity[0]), _MASK), raw)
    depth = 0
    if quoting := _QUOTING.match(raw):
        raw, depth = _MASK * quoting.end() + raw[quoting.end() :], quoting[0].count(">")
    if marked and (header := _GAME_LINE.search(raw)) and "COMMENT:" not in raw:
        raw = _MASK * header.start() + raw[header.start() :]
    elif marked and (lead_in := _LEAD_IN.match(raw, len(raw) - len(raw.lstrip(" \0")))):
        raw = raw[: lead_in.start()] + _MASK * len(lead_in[0]) + raw[lead_in.end() :]
    return raw, depth
