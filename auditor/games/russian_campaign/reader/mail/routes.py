"""Makes a path of a clause's places."""

from collections.abc import Sequence
from itertools import takewhile

from auditor.games.russian_campaign.events import Step
from auditor.games.russian_campaign.reader import phrases
from auditor.games.russian_campaign.reader.mail.clauses import Clause
from auditor.games.russian_campaign.reader.mail.words import MOVES, PLACES, Phrase
from auditor.games.russian_campaign.reader.phrases import Fields, fault
from auditor.kit import offset_of

ONWARDS = ("TO", "ARROW", "DASH")
_LONGEST_WAY = 60  # hexes


def hex_of(place: Phrase | None) -> str | None:
    return phrases.hex_of(place.token) if place and place.kind == "HEX" else None


def own_place(mentions: Sequence[Phrase], index: int) -> Phrase | None:
    """A unit's place, or the one that ends its list, as in `9i and 10i in Berlin`."""
    return next((place for mention in mentions[index:] for place in mention.having(*PLACES)), None)


class Route:
    """Where a clause takes its units."""

    def __init__(self, clause: Clause, attacked: str | None = None) -> None:
        self._attacked = attacked  # for a retreat, whose list of hexes may leave out where it starts
        self._places = clause.places
        self._ground = clause.take("TERRAIN", "ZOC")
        self._distances = clause.take("DISTANCE")
        self._one_each = bool(clause.take("RESPECTIVELY"))
        for back in clause.take("BACK"):  # as in `to P14 and back`
            if (
                clause.action in MOVES
                and clause.places
                and back.offset > clause.places[-1].offset
                and not self._distances
            ):
                raise fault(back.token, "the line does not say where the way back ends", "give its hex")
        for extra in self._distances[1:]:
            raise extra.out_of_place()

    @property
    def parts(self) -> bool:
        """Whether each unit has a hex of its own, as in `to T11 and U11 respectively`."""
        return self._one_each

    def fields(self, start: Phrase | None, index: int = 0, among: int = 1) -> Fields:
        """The fields of a `Journey`, for one of the clause's units, which is named with this place."""
        origin, way = self._ends(start, index, among)
        if self._one_each and len(way) == among:
            way = [way[index]]
        elif len(way) > 1 and (
            self._one_each or (among != 1 and way[0].after == "TO" and way[-1].after in (None, "AND"))
        ):
            first, last = way[0].token, way[-1].token
            help = f"write `to {first} to {last}` or `to {first} and {last} respectively`, with a hex for each unit"
            raise fault(last, "this may be one path, or a hex for each unit", help)
        steps = self._of_stated_length(self._steps(way))
        return {"origin": hex_of(origin), "steps": tuple(Step(**step) for step in steps)}

    def _steps(self, way: list[Phrase]) -> list[Fields]:
        """Each place, with the terrain and zone that are said of it."""
        steps: list[Fields] = [{"hex": hex_of(place)} for place in way]
        for ground in self._ground:
            before = [index for index, place in enumerate(way) if offset_of(place.token) < offset_of(ground.token)]
            if ground.kind == "ZOC":
                steps = steps or [{}]
                is_clear = ground.says(r"^(no|out|clear|avoid|away)")
                for step in steps if is_clear and ground.says("avoid|entering") else [steps[(before or [-1])[-1]]]:
                    step["enemy_zoc"] = not is_clear
            elif (
                (terrain := phrases.TERRAINS.get(ground.text.removesuffix("es"))) and steps and not ground.says("river")
            ):
                if ground.after == "VIA" and len(before) == len(steps) > 1:
                    raise ground.out_of_place()
                if ground.after == "VIA" and len(steps) == 1:
                    steps.insert(0, terrain)
                elif ground.after != "FROM" and (before or ground.after in ONWARDS):
                    steps[(before or [0])[-1]] |= terrain
        return steps

    def _of_stated_length(self, steps: list[Fields]) -> list[Fields]:
        if not self._distances:
            return [] if steps == [{"hex": None}] else steps
        length = min((self._distances[0].figures or [1])[0], _LONGEST_WAY)
        if len(steps) > 1 and len(steps) != length:
            raise fault(self._distances[0].token, "this distance is not that of the path", "give every hex of it")
        return [{}] * (length - len(steps)) + steps

    def _ends(self, start: Phrase | None, index: int, among: int) -> tuple[Phrase | None, list[Phrase]]:
        places = [*filter(None, [start]), *self._places]
        origins = [place for place in places if place.after == "FROM"]
        if len(origins) == 1:  # as in `3A and 4A from R15 and R16`
            others = [*takewhile(lambda place: place.after == "AND", places[places.index(origins[0]) + 1 :])]
            if others and len(others) + 1 != among:
                raise others[0].out_of_place()
            places = [place for place in places if place not in (*origins, *others)]
            origins = [[*origins, *others][index if others else 0]]
        if not origins and len(places) > 1 and (places[0] is start or places[0].after in (None, "DASH")):
            is_list = self._attacked and places[1].after in (None, "AND") and hex_of(places[0]) != self._attacked
            origins = [] if is_list else places[:1]
        elif not origins and start and start.after == "AT" and self._distances:
            origins = [start]
        way = [place for place in places if not any(place is origin for origin in origins)]
        if len(origins) > 1:
            raise fault(origins[1].token, "a move has one start", "give each move a line of its own")
        detour = next((number for number, place in enumerate(way) if place.after == "VIA"), 0)
        if detour and not any(place.after == "TO" for place in way[detour:]):  # as in `to P16 via P15`
            way = way[detour:] + way[:detour]
        if len(way) == 2 and way[0].kind != way[1].kind and way[1].after in (None, "AT"):  # as in `to Kiev (M14)`
            way = [place for place in way if place.kind == "HEX"]
        return (origins[0] if origins else None), way
