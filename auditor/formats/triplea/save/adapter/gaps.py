"""Keeps what cannot be read of a save from costing more than the part that it belongs to."""

from collections.abc import Iterator
from contextlib import contextmanager

from auditor.formats.triplea.save.limits import UnknownForm
from auditor.formats.triplea.save.parts import Part


class GapLog(dict[Part, str]):
    def note(self, reason: str, *parts: Part) -> None:
        for part in parts:
            self.setdefault(part, reason)

    @contextmanager
    def reading(self, *parts: Part) -> Iterator[None]:
        """Leaves the block at an absent field or an unknown class, and notes that these parts have a gap."""
        try:
            yield
        except UnknownForm as error:
            self.note(error.detail, *parts)
