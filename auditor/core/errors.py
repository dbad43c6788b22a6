"""The ways in which an audit can fail, each with a sentence fit for a player."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class AuditError(Exception):
    """Something that stops the audit of a file. It is reported as an `error` finding, never as a traceback."""

    rule = "input/unreadable-file"

    def __init__(self, message: str, *, file: str | None = None, line: int | None = None, help: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.file = file
        self.line = line
        self.help = help


class UnreadableFile(AuditError):
    """A whole file is missing, empty, corrupt, too large or of no known kind."""


class MismatchedFiles(AuditError):
    """The files are not consecutive records of one game."""

    rule = "input/mismatched-files"


class BadPack(AuditError):
    """A pack, a rule id or a setting is wrong."""

    rule = "input/bad-pack"


class BadGame(AuditError):
    """An installed game is wrongly declared. The message is for its author."""

    rule = "input/bad-game"

    @classmethod
    @contextmanager
    def on_crash(cls, what: str) -> Iterator[None]:
        """For loading a game's code. That reads no input, so a crash's own words can give nothing away."""
        try:
            yield
        except AuditError:
            raise
        except Exception as crash:
            message = f"{what} cannot be loaded: {type(crash).__name__}: {crash}"
            logging.getLogger("auditor").debug(message, exc_info=crash)
            raise cls(
                message, help="mend or uninstall that game; `auditor --debug COMMAND` shows the traceback"
            ) from crash


class Unsupported(AuditError):
    """The command makes no sense for this input."""

    rule = "input/unsupported"


class LineError(Exception):
    """One line cannot be read. The rest of its file still can."""

    def __init__(self, message: str, column: int = 1, *, width: int = 1, help: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.column = column
        self.width = width
        self.help = help


def did_you_mean(word: str, known: Iterable[str], *, most: int = 3) -> str:
    """Ask after the nearest known spellings; empty if none is near."""
    from difflib import SequenceMatcher, get_close_matches

    spellings = {name.casefold(): name for name in known}
    near = get_close_matches(word.casefold(), spellings, n=most, cutoff=0.65)
    likeness = {name: SequenceMatcher(None, word.casefold(), name).ratio() for name in near}
    best = [f"'{spellings[name]}'" for name in near if likeness[name] >= likeness[near[0]] - 0.08]
    return f"did you mean {' or '.join(best)}?" if best else ""
