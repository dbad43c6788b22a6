"""Players are known in a log by their passwords, which must reach no output."""

import re
from collections.abc import Sequence

from auditor.formats.vassal.logfile import LogFile

_SHORTEST = 4  # striking a shorter one out of every word that holds it would garble the text, and give it away


class Passwords:
    def __init__(self, logs: Sequence[LogFile]) -> None:
        self._seats = {password: seat for log in logs for password, seat in log.seats.items()}
        public = {word for seat in self._seats.values() for word in seat}
        secrets = {*self._seats, *(owner for log in logs for owner in log.owners)} - public
        words = sorted((word for word in secrets if len(word) >= _SHORTEST), key=len, reverse=True)
        self._pattern = re.compile("|".join(re.escape(word[:200]) for word in words) or "(?!)")

    def player(self, password: str | None) -> str | None:
        seat = self._seats.get(password or "")
        return self.struck(seat.name or seat.side) if seat else None

    def struck(self, text: str) -> str:
        """The text, with any password that was typed or reported in it struck out."""
        return self._pattern.sub("[hidden]", text)
