"""Tells a typed log by its `game` line, and a receipt from a log."""

import re

from auditor.catalog import find_title
from auditor.core.notation import GAME_LINE
from auditor.core.sources import Source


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
