"""Enters in a record's ledger what the files do not show."""

from typing import TYPE_CHECKING

from auditor.core.events import Unread
from auditor.core.findings import Verdict, input_finding
from auditor.core.gaps import Gap
from auditor.core.ledger import AS_RECORDED, Doubt, absent, beyond, contested
from auditor.core.wording import listed
from auditor.formats.triplea import facts
from auditor.formats.triplea.record import ADD_THEIR_SAVE, ADD_YOUR_SAVE, TripleARecord
from auditor.formats.triplea.save.parts import Part
from auditor.games.axis_and_allies.board import Board

if TYPE_CHECKING:
    from auditor.formats.triplea.save.chain import Chain

# Without one of these, any turn may be misread. The other parts are of the position, which has its own facts.
_UNDER_ALL_PLAY = (Part.MOVES, Part.DICE, Part.UNIT_OWNERS, Part.OPTIONS, Part.BORDERS, Part.VALUES, Part.MAP)
_OPTIONAL = "checked if you add them"
_HELP = "a newer auditor may know this version of TripleA; if you both use the same one, ask for the save again"


def enter_doubts(record: TripleARecord) -> None:
    chain, doubt = record.chain, record.ledger.doubt
    if not record.dice_mails:
        doubt(facts.DICE_MAILS, beyond("the dice server's mails", "it needs the dice server's mails", _OPTIONAL))
    if not any(record.retold):
        reason = "it needs a summary together with its save"
        why = absent(reason, ADD_THEIR_SAVE) if record.posts else beyond("forum posts", reason, _OPTIONAL)
        doubt(facts.SUMMARY_OF_SAVE, why)
    if not (chain and chain.links):
        help = ADD_THEIR_SAVE if chain is None or record.ends_with_a_post else ADD_YOUR_SAVE
        doubt(facts.SECOND_SAVE, absent("it needs two saves: the last agreed one, then the new one", help))
    if chain is None:
        doubt(facts.SAVE, absent("it needs the save, and not only a summary", ADD_THEIR_SAVE))
        return
    if chain.first_accepted:
        reason = f"all that {chain.first.file} holds is taken as agreed; --all checks that too"
        doubt(facts.FIRST_SAVE, beyond("the play before the first save", reason))
    if about_setup := _doubt_about_setup(chain):
        doubt(facts.MAP_SETUP, about_setup)
    if chain.links and record.ends_with_a_post:
        reason = "the last post tells of play that no save holds"
        record.not_checked.append(Gap("input/post-without-save", reason, ADD_THEIR_SAVE, "tampering in the last post"))
    _enter_unknown_parts(record, chain)
    for event in record.events:
        if isinstance(event, Unread) and event.line is None:
            doubt(facts.HISTORY.of(event.round), Doubt("the save has a line in this round that could not be read"))


def _enter_unknown_parts(record: TripleARecord, chain: "Chain") -> None:
    by_cause: dict[tuple[str, str], list[str]] = {}
    for part, save in chain.lacking.items():
        doubt = absent(f"{save.file} does not show {part.value} in a known form", _HELP)
        record.ledger.doubt(part.fact, doubt)
        if part in _UNDER_ALL_PLAY:
            record.ledger.doubt(AS_RECORDED, doubt)
        by_cause.setdefault((save.file, save.gaps[part]), []).append(part.value)
    for (file, reason), parts in by_cause.items():
        message = f"this save does not show {listed(parts, 'or')} in a known form ({reason})"
        message += ", so nothing that needs that is checked"
        record.findings += [input_finding("unknown-form", Verdict.UNVERIFIED, {"file": file}, message, _HELP)]


def _doubt_about_setup(chain: "Chain") -> Doubt | None:
    saved, own = chain.board, chain.map
    if not (own and own.setup):
        file = chain.first.file
        reason = f"units slipped into {file} with no record show only against the save before it, or --map"
        return (
            beyond("the game's set-up", reason, "give the map with --map")
            if chain.links
            else absent(reason, ADD_YOUR_SAVE)
        )
    if not saved.version:  # which no save of 2.7 or later states, so the map's rules must tell
        is_same = (saved.territories, saved.price_lists) == (own.territories, own.price_lists)
        reason = "the save's territories or prices are not those of --map"
    else:
        is_same = _version(saved) == _version(own)
        reason = f"the save is of version {saved.version} of the map, and --map is version {own.version}"
    return None if is_same else contested(f"{reason}, whose set-up may differ")


def _version(board: Board) -> list[str]:
    parts = board.version.split(".")
    while parts[-1:] == ["0"]:
        parts.pop()
    return parts
