"""The receipt that a player sends in place of a log that would give away positions."""

import hashlib
import hmac
import json
from bisect import bisect_left
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from auditor.core.errors import UnreadableFile
from auditor.core.sources import Source

_HASH_ROUNDS = 100_000
_MOST_INPUTS = 500
_MOST_PUBLIC_LINES = 2000
_LONGEST = 2**20  # characters

Digest = Annotated[str, StringConstraints(pattern="^[0-9a-f]{32,64}$")]
OneLine = Annotated[str, StringConstraints(pattern="^[^\r\n]*$")]


class SealedInput(BaseModel, frozen=True):
    hash: Digest
    lines: int | None = None  # in format 1


class Key(BaseModel, frozen=True):
    """What it takes to test a log against a receipt. The player keeps it until the log is to be proved."""

    auditor_proof: Literal[1] = 1
    salt: Digest
    lines: list[int | None]  # of each input; None for an opponent's receipt that the audit read

    @property
    def digest(self) -> str:
        return _digest(self.model_dump())


class Receipt(BaseModel, frozen=True):
    """Format 1 holds its own key, and so lets anyone test guesses at the log. Format 2 holds only the key's hash."""

    auditor_receipt: Literal[1, 2] = 2
    game: OneLine
    turns: list[tuple[int, str]]
    verdict: str
    rules: dict[str, dict[str, int]]  # each rule's findings, counted by verdict
    not_checked: list[str]
    public: Annotated[list[OneLine], Field(max_length=_MOST_PUBLIC_LINES)]
    packs: list[str]
    fingerprint: str
    version: str
    previous: Digest | None
    salt: Digest | None = None  # in format 1
    proof: Digest | None = None  # in format 2
    inputs: Annotated[list[SealedInput], Field(min_length=1, max_length=_MOST_INPUTS)]

    @classmethod
    def read(cls, source: Source) -> "Receipt":
        """Words before and after it, and a reply's quoting, are passed over."""
        if len(source.text) > _LONGEST:
            raise UnreadableFile(f"a receipt may hold at most {_LONGEST >> 20} MB", file=source.name)
        text = "\n".join(line.lstrip("> ") for line in source.lines)
        try:
            return cls.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
        except ValidationError as error:
            problem = error.errors()[0]
            cause = ": ".join([*map(str, problem["loc"]), problem["msg"]])
            message = f"this is not a whole receipt of a format that this version knows ({cause})"
            raise UnreadableFile(message, file=source.name, help="ask for it again, as an attachment") from None

    @property
    def digest(self) -> str:
        """The same however the receipt was laid out or mailed."""
        return _digest(self.model_dump(exclude={"proof"} if self.auditor_receipt == 1 else None))

    @property
    def own_key(self) -> Key | None:
        return Key(salt=self.salt, lines=[each.lines for each in self.inputs]) if self.salt else None

    def text(self) -> str:
        return self.model_dump_json(indent=2, exclude={"salt": True, "inputs": {"__all__": {"lines"}}}) + "\n"

    def as_log(self, source: Source) -> Source:
        """The public lines as a typed log, each on the line that it has in the receipt where that can be found."""
        lines = [f"game {self.game}"]
        places: dict[str, list[int]] = {}
        for index, written in enumerate(source.lines):
            places.setdefault(written.strip("> ,"), []).append(index)
        for line in self.public:
            indexes = places.get(json.dumps(line, ensure_ascii=False), [])
            nearest = bisect_left(indexes, len(lines))
            gap = indexes[nearest] - len(lines) if nearest < len(indexes) else 0
            lines += [*[""] * gap, line]
        return Source(source.name, "\n".join(lines).encode())


def _digest(fields: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()


def log_lines(source: Source) -> list[str]:
    """What is sealed of a log: its lines, comments too, whatever encoding and line ends a mail gave it."""
    return "\n".join(line.rstrip() for line in source.lines).rstrip().split("\n")


def log_hash(lines: list[str], salt: str, format: int = 2) -> str:
    """Format 1 published its salt, and so made the hash slow against guesses."""
    text = "\n".join(lines).encode(errors="replace")
    if format > 1:
        return hmac.digest(salt.encode(), text, "sha256").hex()
    return getattr(hashlib, "pbkdf2_hmac", pbkdf2_without_openssl)("sha256", text, salt.encode(), _HASH_ROUNDS).hex()


def pbkdf2_without_openssl(name: str, password: bytes, salt: bytes, rounds: int) -> bytes:
    """For the browser's Python, whose hashlib has no PBKDF2."""
    keyed, block, total = hmac.new(password, digestmod=name), salt + b"\0\0\0\1", 0
    for _ in range(rounds):
        step = keyed.copy()
        step.update(block)
        total ^= int.from_bytes(block := step.digest())
    return total.to_bytes(len(block))
