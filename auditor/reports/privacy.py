"""What no report may show, wherever it turns up: mail addresses, and the path of the user's home folder."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Any

_ADDRESS = re.compile(r"(?<![\w.+%-])[\w.+%-]++@(?:[\w-]{1,63}+\.){1,8}[^\W\d_]{2,}")


def withheld(text: str) -> str:
    if "@" in text:
        text = _ADDRESS.sub("(address withheld)", text)
    return _without_home(text) if os.sep in text else text


def masked(line: str) -> str:
    """The line with its addresses covered, and every other character in its column."""
    return _ADDRESS.sub(lambda address: "\u2022" * len(address[0]), line) if "@" in line else line


def withheld_in(value: Any) -> Any:
    """A JSON value with all its texts so treated."""
    if isinstance(value, dict):
        return {key: withheld_in(item) for key, item in value.items()}
    if isinstance(value, list):
        return [withheld_in(item) for item in value]
    return withheld(value) if isinstance(value, str) else value


def _without_home(text: str) -> str:
    """A file under the working folder is named from there, so that a program can still open it."""
    for home in _spellings(os.path.expanduser("~")):  # noqa: PTH111 (Path's raises where there is no home)
        if home in text:
            if (here := Path.cwd()).is_relative_to(home):
                text = text.replace(f"{here}{os.sep}", "")
            text = re.sub(rf"(?:\.\.[/\\])*(?:\.\.|(?<!\w)){re.escape(home)}(?![\w-])", "~", text)
    return text


@cache
def _spellings(home: str) -> list[str]:
    paths = (Path(home), Path(home).resolve()) if Path(home).is_absolute() else ()
    return sorted({str(path) for path in paths if path != path.parent}, key=len, reverse=True)
