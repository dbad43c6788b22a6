"""A statement that is taken on one player's word."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from auditor.core.events import Event
from auditor.core.ledger import Standing

ClaimKey = tuple[str, int | None, int | None, Standing]


@dataclass(frozen=True)
class Claim:
    """A statement with no cause in the log, or one that is not its writer's to make. See `Replay.accepts`.

    `change` completes "this line ...", and gives both values: "changes 9i from 4-4 to 16-4". With a `standing` of
    IN_DOUBT the claim is the auditor's own reading, which only the writer can confirm: "is taken to name a new unit,
    and not XXIV Pz".
    """

    at: Event
    change: str
    _: KW_ONLY
    rule: str  # the id that it is reported under
    by: str | None  # the player who wrote it, if the log shows that
    always: bool = False  # whether to report it even if it decides no verdict
    standing: Standing = Standing.CONTESTED
    help: str = ""  # in place of the usual one, which says how the other side can agree

    @property
    def key(self) -> ClaimKey:
        """The same in every reading of the log."""
        return self.at.file, self.at.line, self.at.column, self.standing


Refusal = Callable[[Claim], bool]
