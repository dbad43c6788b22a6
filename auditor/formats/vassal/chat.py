"""What the lines of the chat window say. A player's own line always starts with a name, so it can pass for no other."""

import html
import re
from typing import NamedTuple

from auditor.core.sources import plain

_LONGEST_REPORT = 2000  # a longer line is no move or roll, which also bounds the patterns' work

_NAME = r"(?:&lt;(?P<name>.{0,100}?)&gt;|<(?P<old_name>[^<>]{0,100})>)"
_TYPED = re.compile(rf"{_NAME} -(?: |$)(?P<text>.*)", re.DOTALL)
_SIGNED = re.compile(rf"\*\*\*\s*{_NAME}")
_ESCAPED_NAME = re.compile(r"&lt;(.{1,100}?)&gt;")
_UNDONE = re.compile(
    r"\* (?:UNDO|FORTRYD|DESHACER|Annulation|ANNULLA|巻き戻し|ONGEDAAN MAKEN|WSTECZ|撤销) ?[:\uff1a] ?", re.IGNORECASE
)
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|font|span|div|p|br|hr|img|html|body|big|small|sub|sup|table|tr|td|th)\b[^<>]*>",
    re.IGNORECASE,
)
_VALUES = r"(?P<values>-?[0-9]{1,6}(?: ?, ?-?[0-9]{1,6})*)"
_DICE = re.compile(rf"\*\*\* ?(?:\((?P<aside>[^()]{{1,100}})\)|(?P<button>[^=]{{0,100}}?) ?=) ?\[?{_VALUES}\]? ?\*\*\*")
_MOVE = re.compile(r"\* ?[!?~|`]? ?(?P<unit>.+?) (?:moves|从) (?P<route>.*)")
_ARROW = re.compile(r" ?(?:->|\u2192)(?: 移动到)? ?")
_CREATED = re.compile(r"\* ?[!?~|`]? ?(?P<unit>.+?) (?:created in|在(?= .+ 创建$)) (?P<place>.+?)(?: 创建)?$")


class Typed(NamedTuple):
    speaker: str
    text: str


class Dice(NamedTuple):
    button: str
    values: tuple[int, ...]
    player: str | None


class Moved(NamedTuple):
    unit: str
    origin: str | None  # None for a new piece
    destination: str


def typed(line: str) -> Typed | None:
    found = _TYPED.match(line)
    return Typed(_speaker(found), plain(html.unescape(found["text"])).strip()) if found else None


def undone(line: str) -> str | None:
    """The line that this one takes back, in any of VASSAL's languages."""
    found = _UNDONE.match(line)
    return line[found.end() :] if found else None


def dice(line: str) -> Dice | None:
    found = _DICE.match(readable(line)) if line.startswith("*") and len(line) <= _LONGEST_REPORT else None
    if found is None:
        return None
    signed = _SIGNED.search(line, 3)
    player = _speaker(signed) if signed else signature(line)
    return Dice(found["aside"] or found["button"], numbers(found["values"]), player or None)


def imitates_dice(text: str) -> bool:
    return _DICE.search(readable(text[:_LONGEST_REPORT])) is not None


def numbers(text: str) -> tuple[int, ...]:
    """The values in `3,4`; none if the text is anything else."""
    return tuple(map(int, text.split(","))) if re.fullmatch(_VALUES, text) else ()


def signature(line: str) -> str | None:
    found = _ESCAPED_NAME.search(line, 0, _LONGEST_REPORT)
    return readable(found[1]) if found else None


def moved(line: str) -> Moved | None:
    if len(line) > _LONGEST_REPORT:
        return None
    text = readable(line).rstrip("* ")
    if (move := _MOVE.match(text)) and len(ends := _ARROW.split(move["route"])) == 2:
        return Moved(move["unit"], *ends)
    created = _CREATED.match(text)
    return Moved(created["unit"], None, created["place"]) if created else None


def readable(line: str) -> str:
    """The line as the chat window shows it."""
    return " ".join(html.unescape(_TAG.sub("", line)).split())


def _speaker(found: re.Match[str]) -> str:
    return readable(found["name"] or found["old_name"] or "")
