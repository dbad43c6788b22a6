"""The last check on a line: each unit and hex that it names has reached an event, or was passed over for a reason."""

from collections.abc import Iterator, Mapping

from auditor.games.russian_campaign.events import Step
from auditor.games.russian_campaign.geography import hex_name
from auditor.games.russian_campaign.reader.attacks import AttackLine
from auditor.games.russian_campaign.reader.drafts import Draft
from auditor.games.russian_campaign.reader.mail.clauses import Clause
from auditor.games.russian_campaign.reader.mail.routes import hex_of
from auditor.games.russian_campaign.reader.mail.scene import Scene
from auditor.games.russian_campaign.reader.mail.words import Phrase

_COUNTED = ("UNIT", "HQ", "NUMBER", "HEX")


def units_and_hexes(row: list[Clause]) -> list[Phrase]:
    """To be noted before the clauses are read, which takes them apart."""
    heads = [phrase for clause in row for phrase in clause.phrases]
    hexes = [part for head in heads for part in head.having("HEX")]
    return [phrase for phrase in (*heads, *hexes) if phrase.kind in _COUNTED]


def refuse_leftovers(scene: Scene, spoken: list[Phrase]) -> None:
    hexes = set(_hexes_in([scene.items, scene.thread.support]))
    for phrase in spoken:
        if phrase not in scene.settled and hex_of(phrase) not in hexes:
            raise phrase.out_of_place()


def _hexes_in(value: object) -> Iterator[str]:
    match value:
        case str():
            yield from filter(None, [hex_name(value)])
        case Step():
            yield from _hexes_in(value.hex)
        case Draft():
            yield from _hexes_in(value.fields)
        case AttackLine():
            yield from _hexes_in([value.hexes, value.attack, value.orders, value.aftermath])
        case Mapping():
            yield from _hexes_in(list(value.items()))
        case list() | tuple():
            for each in value:
                yield from _hexes_in(each)
