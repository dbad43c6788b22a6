"""A turn's heading, whose parts may come in any order and on several lines."""

from collections.abc import Iterable
from typing import Any

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.reader.dates import read_date
from auditor.games.war_in_russia.reader.mail import places
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.story import TurnSoFar
from auditor.games.war_in_russia.reader.statements import Draft, Drafts
from auditor.games.war_in_russia.words import WEATHERS, side_named
from auditor.kit import did_you_mean

_PARTS = ("TURN", "SIDE", "DATE", "PART_DATE", "WEATHER", "CLEAR", "MOD")
_BESIDE_THEM = ("TERRAIN", "ME", "IT", "TOPIC", "ALL", "AGAIN", "FIRST", "TOO")


def is_heading(phrases: list[Phrase]) -> bool:
    is_whole = {"TURN", "SIDE", "DATE"} <= {phrase.kind for phrase in phrases}

    def belongs(phrase: Phrase) -> bool:
        is_verb_of_a_turn = phrase.says("^(?:move|moves|moving|follows?)$") and phrase.owner != "ENEMY"
        is_other_turn = phrase.kind == "TURN" and (
            phrase.owner == "ENEMY" or phrase.role not in (None, "FOR", "OF", "TO")
        )
        known = phrase.kind in (*_PARTS, *_BESIDE_THEM) or phrase.part in ("aside", "joint", "denial")
        is_title = is_whole and phrase.kind == "NAME" and phrase.text.istitle()  # "Barbarossa, turn 1, Axis"
        known |= is_title and not did_you_mean(phrase.text.lower(), WEATHERS)
        return (known or is_verb_of_a_turn or _tells_of_frost(phrase)) and not is_other_turn

    return any(phrase.kind in _PARTS for phrase in phrases) and all(map(belongs, phrases))


def _tells_of_frost(phrase: Phrase) -> bool:
    return phrase.kind == "STOP" or phrase.text.lower() in places.RIVERS


def parts_of(phrases: list[Phrase]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    is_remark = False  # from here on: "..., so swamps count as clear", "no mud"
    for phrase in phrases:
        is_weather = phrase.kind in ("WEATHER", "CLEAR")
        if phrase.kind in _PARTS and not (is_weather and is_remark) and (part := _part(phrase)):
            name, value = part
            if fields.setdefault(name, value) != value:
                raise phrase.unclear(f"a turn has one {name.replace('player', 'side')}, and this is a second")
        is_remark |= phrase.kind in ("TERRAIN", "NOT", "BEFORE", "AFTER", "REMARK")
        is_remark &= phrase.kind not in ("FULL_STOP", "TOPIC")
    return fields


def _part(phrase: Phrase) -> tuple[str, object] | None:
    word = phrase.text.lower()
    if phrase.kind == "TURN":
        return "round", phrase.number
    if phrase.kind == "SIDE":
        return "player", side_named(word).value
    if phrase.kind == "DATE":
        try:
            return "date", read_date(word)
        except ValueError as error:
            raise phrase.unclear(str(error), "20 July 1941") from None
    return next((("weather", weather) for weather in WEATHERS if word.startswith(weather)), None)


def heading(phrases: list[Phrase], turn: TurnSoFar, below: Iterable[list[Phrase]]) -> Drafts:
    """`below` gives the heading lines that follow this one, which may hold the turn's number or its side."""
    first = next(phrase for phrase in phrases if phrase.kind in _PARTS)
    drafts = [Draft(ev.Mod, each.column, {"name": each.text}) for each in phrases if each.kind == "MOD"]
    if not (fields := parts_of(phrases)):
        return drafts
    is_open = turn.side is not None and not turn.has_orders
    for other in map(parts_of, below):
        if set(fields) == {"round"} and "round" in other:
            break  # "Here is my turn 5", above its heading
        fields = {name: other[name] for name in ("round", "player") if name in other} | fields
    if "round" not in fields:
        is_of_this_turn = turn.side and fields.get("player", turn.side) == turn.side
        if is_of_this_turn and not is_open and fields == {"weather": turn.weather}:
            return drafts
        if not (is_of_this_turn and (is_open or (set(fields) == {"weather"} and not turn.fought))):
            raise first.error("this does not say which turn it is", "write `turn 5, Axis, 20 July 1941, clear`")
        fields["round"] = turn.number
    if "player" not in fields:
        if fields["round"] != turn.number or turn.side is None or turn.fought or (first.kind == "TURN" and not is_open):
            raise first.error(
                "the turn does not say whose it is", f"write `turn {fields['round']}, Axis` or `..., Soviet`"
            )
        fields["player"] = turn.side.value
    return [*drafts, Draft(ev.Turn, first.column, fields)]
