"""What a save may cost to read. A 15-round game of Global 1940 uses under a tenth of each limit."""

MEGABYTE = 1 << 20

FILE_BYTES = 16 * MEGABYTE
STREAM_BYTES = 48 * MEGABYTE
OBJECTS = 2_000_000
VALUES = 10_000_000
MEMBERS = 1_000_000
DEPTH = 10_000
CLASSES = 5_000
FIELDS = 2_000
ANCESTORS = 100
HISTORY_LINES = 200_000
HISTORY_TEXT = 8_000_000
NAMES = 5_000
NAME_LENGTH = 500
LINE_LENGTH = 20_000
# A stream can name one huge list a million times over, so what is visited is counted as well as what is stored.
VISITS = 10_000_000
VISITS_PER_CHANGE = 20


class SaveError(Exception):
    """The bytes are not a save that can be read. The message completes "this save ..."."""

    def __init__(self, message: str, help: str = "ask for the file again, as an attachment") -> None:
        super().__init__(message)
        self.help = help


class Damaged(SaveError):
    """No Java program wrote these bytes."""

    def __init__(self, detail: str) -> None:
        super().__init__(f"is damaged: {detail}")


class UnknownForm(SaveError):
    """The stream is sound, but lacks a field or holds a class that no known engine does."""

    def __init__(self, detail: str) -> None:
        help = "a newer auditor may know this version of TripleA; until then, check the turn's summary"
        super().__init__(f"is in a form that this auditor cannot read: {detail}", help)
        self.detail = detail


class TooLarge(SaveError):
    def __init__(self, limit: int, things: str) -> None:
        super().__init__(f"is beyond the limit of {limit:,} {things}", "no game that people play comes near this limit")
