"""Logs that players type: one statement a line, under a `game` line that names the notation."""

import re
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, cast

from auditor.core.record import Record, Request
from auditor.core.sources import Source, name_key

if TYPE_CHECKING:
    from auditor.readers.written.notation import Notation

# What a mail or a forum puts around a line: tags and bold anywhere, and quoting and bullets in front.
MARKUP = r"\[/?(?:code|quote|spoiler|pre|tt|b|i|u)(?:[ =][^][\n]{0,200})?\]|\*\*"
MARGIN = rf"(?:[>| ]++|[-*\u2022] |{MARKUP}){{0,50}}+"
_TITLE = rf"(?:(?!{MARKUP})[^#\n]){{0,200}}(?!{MARKUP})[^#\s]"
GAME_LINE = re.compile(rf"^{MARGIN}game(?: *+:| ++(?!history\b)) *+(?P<title>{_TITLE})", re.IGNORECASE | re.MULTILINE)


class Title(NamedTuple):
    """A game that has a typed log."""

    id: str
    name: str
    spellings: str  # a regular expression, matched without case, spaces and punctuation
    location: str

    def notation(self) -> "Notation":
        module, _, name = self.location.partition(":")
        return cast("Notation", getattr(import_module(f"{__name__}.{module}"), name))


_AXIS_AND_ALLIES = "(?:axis(?:and|n)?allies|aa|aanda)"
TITLES = (
    Title("war-in-russia", "War in Russia", "(?:garygrigsbys)?warinrussia(?:v?33)?|wir", "war_in_russia:NOTATION"),
    Title(
        "classic",
        "Axis & Allies Classic",
        f"{_AXIS_AND_ALLIES}?classic|{_AXIS_AND_ALLIES}(?:2nd|second)edition",
        "axis_and_allies:CLASSIC",
    ),
    Title("1914", "Axis & Allies 1914", f"{_AXIS_AND_ALLIES}?(?:wwi|ww1)?1914", "axis_and_allies:WORLD_WAR_1"),
    Title(
        "russian-campaign-2",
        "The Russian Campaign II",
        "(?:(?:the)?russiancampaign|trc)(?:ii|2)?",
        "russian_campaign:NOTATION",
    ),
)


@lru_cache(maxsize=64)
def find_title(name: str) -> Title | None:
    bare = re.sub(r"[\W_]+", "", name_key(name))
    return next((title for title in TITLES if re.fullmatch(title.spellings, bare)), None)


def title_line(text: str) -> re.Match[str] | None:
    """The first `game` line that names a game, and so is no mere remark such as "Game on!"."""
    return next((found for found in GAME_LINE.finditer(text) if find_title(found["title"])), None)


def title_in(text: str) -> str | None:
    """The proper name of the game that it names."""
    stated = title_line(text)
    title = find_title(stated["title"]) if stated else None
    return title.name if title else None


def is_receipt(source: Source) -> bool:
    return '"auditor_receipt"' in source.text


def read(sources: Sequence[Source], request: Request) -> Record:
    if any(map(is_receipt, sources)):
        from auditor.readers.written.sealed import read_with_receipts

        return read_with_receipts(sources, request)
    from auditor.readers.written.campaign import read_campaign

    return read_campaign(sources, request)
