from auditor.catalog import TRIPLEA
from auditor.core.check import Check
from auditor.core.record import Replay
from auditor.core.remarks import Breach, Remarks
from auditor.formats.triplea import facts
from auditor.formats.triplea.record import TripleARecord
from auditor.formats.triplea.rules.saves.differences import named, shown
from auditor.formats.triplea.rules.saves.reporting import doubt_from, shortened, table, turns_in
from auditor.formats.triplea.save.comparison import Comparison
from auditor.formats.triplea.save.model import RULE_ATTRIBUTES, Assignment, Attribute, Key
from auditor.formats.triplea.save.parts import Part

OPTION_CHANGED = TRIPLEA.rule(
    "triplea/option-changed",
    source="TripleA's game options",
    summary="options, prices and unit values stay as they were in the previous save",
    explanation="""
    Whoever loads a save can change its options on the start screen, and that leaves no line in the history. This rule
    compares two saves: the game's switches and numbers, the dice, prices, the values of units, territories, support
    and technologies, and the borders. What a trigger or a technology changed is in the history, and does not count.
    Nor do who plays a side, and the settings for mail, forums and the dice server, which are never printed.

    The finding goes to the first turn after the earlier save, since options are set as a game is loaded.
    """,
)
_PARTS = (Part.OPTIONS, Part.PRICES, Part.BORDERS, Part.VALUES)
_HELP = "if this was not agreed, ask for the turn to be played again from the last agreed save"


@OPTION_CHANGED.on(TripleARecord, needs=[facts.SECOND_SAVE])
def compare_options(record: TripleARecord, _: Replay, check: Check) -> Remarks:
    parts = {part for part in _PARTS if check.knows(part.fact)}
    for link in record.saves.links:
        earlier, later = link.earlier, link.later
        rows = [
            (named(later, key), *(shown(key, save.snapshot.values.get(key)) for save in (earlier, later)))
            for key in _changed(link)
            if key.attribute.part in parts
        ]
        if earlier.map.dice_sides != later.map.dice_sides and Part.OPTIONS in parts:
            rows.insert(0, ("the sides of a die", str(earlier.map.dice_sides), str(later.map.dice_sides)))
        if rows:
            told = shortened([f"{what} was changed from {old} to {new}" for what, old, new in rows])
            yield Breach(
                later.at(next(iter(turns_in(link.news)), None)),
                f"{told} since {earlier.file}, with no event for it",
                _HELP,
                rests_on=[doubt_from(later.changes[link.shared_changes :])],
                evidence=table(("What", earlier.file, later.file), rows),
            )


def _changed(link: Comparison) -> list[Key]:
    earlier, later = link.earlier, link.later
    before, after = earlier.snapshot.values, later.snapshot.values
    unshared = [*earlier.changes[link.shared_changes :], *later.changes[link.shared_changes :]]
    recorded = {change.key for change in unshared if isinstance(change, Assignment)}
    # Setting one option of an attachment can set others, so a recorded change answers for the whole attachment.
    excused = {key.attachment for key in recorded if key.attribute is Attribute.VALUE and later.is_watched(key)}
    changed = []
    for key in sorted({key for key, _ in before.items() ^ after.items() if key.attribute in RULE_ATTRIBUTES}):
        old, new = before.get(key), after.get(key)
        if not (earlier.has_room_for(key) and later.has_room_for(key)):
            continue  # One engine has options that another lacks.
        if key.attribute is Attribute.VALUE:
            if later.is_watched(key) and key.attachment not in excused:
                changed.append(key)
        elif key.attribute is Attribute.PRICE and None in (old, new):
            continue  # The offer came or went, which is a value of its own.
        elif key not in recorded and (old or None) != (new or None):
            changed.append(key)
    return changed
