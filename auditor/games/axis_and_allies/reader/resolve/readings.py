"""Settles what a statement says where that depends on the names in it: `Kar 3 inf` may be a position or a move."""

import re
from collections.abc import Callable
from typing import Any

from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.reader import statements as said
from auditor.games.axis_and_allies.reader.parse import KEYWORDS
from auditor.games.axis_and_allies.reader.phrases import (
    Phrase,
    Phrases,
    Place,
    Target,
    UnitList,
    Who,
    WholeLineError,
    Word,
    faces_in,
    fault,
    is_nothing,
    money_in,
    typed,
    without,
)
from auditor.games.axis_and_allies.reader.resolve.names import Names
from auditor.games.axis_and_allies.reader.resolve.stacks import after, lead_of, read_stacks, unit_in
from auditor.games.axis_and_allies.reader.turn import Turn
from auditor.games.axis_and_allies.ww1 import GERMANS, IRELAND
from auditor.kit import LineError, did_you_mean

Meant = list[said.Statement]

_NOTHING = frozenset({"none", "nothing", "no attacks", "no moves", "n/a"})
# Labels of lists that change nothing: a wish about losses to come, and a dice server's running count.
_ASIDES = frozenset({"ool", "order of loss", "left", "remaining", "survivors"})
_HARMED = frozenset({"damaged", "hit", "sunk"})  # the words that end a report such as `UK 1 bb damaged`


def _round(heading: said.Round, names: Names, turn: Turn) -> Meant:
    """`round 2, Germany` begins a turn, and `round 2` within a battle a combat round."""
    number, rest = heading
    if rest and not (turn.fight and any(word.text.isdecimal() for word in rest.phrases[0])):
        return [said.NewTurn(number, Who(rest.phrases[0]), rest.paid, rest.phrases[1:])]
    return [said.Round(number), *(_bare(rest, names, turn) if rest else ())]


def _bare(line: said.Bare, names: Names, turn: Turn) -> Meant:
    """`G2`, `Ger 34/35`, `Karelia` as a battle's heading, or a list of units."""
    first, *others = line.phrases
    power, last = first[:-1], first[-1].text
    if not others and typed(first).lower() in _NOTHING:
        return []
    if power and names.powers.meanings(power) and len(last) < 14:
        if last.isdecimal():
            return [said.NewTurn(int(last), Who(power), line.paid, tuple(others))]
        if re.fullmatch(r"\d+/\d+", last):
            return [said.Collect(Who(power), *map(int, last.split("/")))]
    if not others and turn.phase == Phase.COMBAT and not names.powers.meanings(first):
        attacked = names.places.meanings(first) & {move.destination for move in turn.moves}
        if len(attacked) == 1:
            return [said.Battle("land", Place(first, attacked))]
    lead = lead_of(first, names)
    if not lead and line.phrases[-1][-1].text in _HARMED:
        lead = first[: names.powers.leading(first)]
    known = first[0].text.isdecimal() or names.units.leading(first)
    if not (known or (lead and (names.places.meanings(lead) or names.powers.meanings(lead)))):
        words = lead or first
        raise _misspelt_keyword(words) or fault(words, f"'{typed(words)}' is no statement", "start a remark with #")
    return _units_alone(line, lead, names, turn)


def _units_alone(line: said.Bare, lead: Phrase, names: Names, turn: Turn) -> Meant:
    """By the phase, they stand somewhere, roll, are hit, are bought, are placed or move."""
    phrases, rest = line.phrases, after(lead, line.phrases)
    if turn.phase == Phase.SETUP and lead:
        return [_holding(lead, rest, names)]
    if turn.fight and turn.roller and line.die:
        group = said.Group(UnitList(phrases, placed=True), faces_in(line.die))
        return _roll(said.Roll(None, None, (group,)), names, turn)
    if turn.phase == Phase.COMBAT and phrases[-1][-1].text in _HARMED:
        return _damage(lead, rest, names)
    if turn.phase == Phase.PURCHASE and not lead and not any(s.place for s in read_stacks(phrases, names, placed=True)):
        return [said.Buy(None, UnitList(phrases), line.paid, line.saved)]
    if turn.phase == Phase.PLACEMENT:
        return _deploy(said.Deploy(None, UnitList(rest), Place(lead) if lead else None), names, turn)
    return [said.Moves((said.Journey(UnitList(phrases, placed=True)),))]


def _labelled(line: said.Labelled, names: Names, turn: Turn) -> Meant:
    """`Karelia: 3 inf`, in a position, a placement or under an `attack` line."""
    label, items = line.label[0], line.items
    if said.Contest not in names.edition.foreign:  # A position may call land contested, which its units show anyway.
        items = tuple(item for item in items if typed(item).lower() != "contested") or items
    if typed(label).lower() in _ASIDES:
        return []
    if label[-1].text.isdecimal() and names.powers.meanings(label[:-1]) and money_in(items[0]):
        return _bare(said.Bare((*line.label, *items)), names, turn)  # `G2: 32 IPCs`
    if turn.phase == Phase.SETUP:
        if names.powers.meanings(label) and (money_in(items[0]) is not None or names.techs.meanings(items[0])):
            return _has(said.Has(Who(label), items), names, turn)
        return [_holding(place, items, names) for place in line.label]
    if turn.phase == Phase.PLACEMENT:
        return _deploy(said.Deploy(None, UnitList(items), Place(label)), names, turn)
    if turn.phase == Phase.COMBAT and items[-1][-1].text in _HARMED:
        return _damage(label, items, names)
    if turn.objective:
        return [said.Moves((said.Journey(UnitList((label + items[0], *items[1:]), placed=True)),))]
    help = "a position goes under a `setup` or `position` line, and dice after `rolls`"
    raise _misspelt_keyword(label) or fault(label, f"'{typed(label)}' begins no statement here", help)


def _misspelt_keyword(words: Phrase) -> LineError | None:
    for size in (2, 1):
        keywords = [keyword for keyword in KEYWORDS if keyword.count(" ") == size - 1]
        for start in range(min(2, len(words) - size + 1)):
            part = words[start : start + size]
            near = did_you_mean(typed(part), keywords, most=1)
            if near and len(typed(part)) > 2 and typed(part)[0].lower() == near.split("'")[1][0]:
                return fault(part, f"'{typed(part)}' begins no statement", near)
    return None


def _holding(place: Phrase, items: Phrases, names: Names) -> said.Holding:
    owner = items[0] if names.powers.meanings(items[0]) else lead_of(items[0], names)
    return said.Holding(Place(place), Who(owner) if owner else None, UnitList(after(owner, items)))


def _damage(who: Phrase, units: Phrases, names: Names) -> Meant:
    stacks = read_stacks(units, names, placed=True)
    for stack in stacks:
        if stack.words[-1].text not in _HARMED or not (who or stack.owner):
            raise fault(stack.words, "whose ship is damaged is not said", "write it as in `UK 1 bb damaged`")
    owner = stacks[0].owner if stacks and not who else None
    return [said.Lose(Who(who) if who else None, UnitList(units, placed=True), owner=owner)]


def _has(has: said.Has, names: Names, turn: Turn) -> Meant:
    amounts = [amount for amount in (has.money, *map(money_in, has.items)) if amount is not None]
    others = [] if is_nothing(has.items) else [item for item in has.items if money_in(item) is None]
    if not (turn.phase == Phase.SETUP and has.who) and (others or not amounts):
        words = (*others, *has.items)[0]
        help = "state a technology under `setup` or `position`, or gain it with `develop`"
        raise fault(words, f"'{typed(words)}' is no amount of money", help)
    return [has._replace(money=amounts[-1] if amounts else None, techs=tuple(map(names.techs.get, others)))]


def _develop(develop: said.Develop, names: Names, turn: Turn) -> Meant:
    return [develop._replace(tech=names.techs.get(develop.words))]


def _deploy(deploy: said.Deploy, names: Names, turn: Turn) -> Meant:
    """The site may stand before the units. All that Germany can place in Ireland is rebels, whatever it calls them."""
    phrases, words = deploy.units.phrases, deploy.site.words if deploy.site else ()
    if phrases and not words:
        words = lead_of(phrases[0], names)
        phrases = after(words, phrases)
    site = Place(without(words, "in")) if words else None

    def are_rebels(units: Phrase) -> bool:
        in_ireland = names.places.meanings((words or units)[-1:]) == {IRELAND}
        return names.are_rebels(units) or (in_ireland and turn.player == GERMANS)

    rebels = tuple(filter(are_rebels, phrases)) if names.edition.rebels else ()
    others = tuple(phrase for phrase in phrases if phrase not in rebels)
    meant: Meant = [said.Rebels(deploy.who, UnitList(rebels, placed=True), None if others else site)] if rebels else []
    return [*meant, said.Deploy(deploy.who, UnitList(others, placed=True), site)] if others or not rebels else meant


def _mobilize(line: said.Mobilize, names: Names, turn: Turn) -> Meant:
    """`Serbia mobilizes 3 inf`, `Russia mobilizes Serbia`, or a power's placement by another word."""
    who, phrases = line.who and names.who(line.who.words, turn), line.units.phrases
    if who and who.neutral:
        return [line._replace(neutral=who.neutral)]
    if who and who.place and names.edition.peoples:
        raise fault(who.words, f"'{typed(who.words)}' is no neutral that has an army to raise")
    if len(phrases) == 1 and (neutral := names.neutral(phrases[0], turn)):
        return [line._replace(units=UnitList(), neutral=neutral)]
    if line.patron:
        help = "leave out `for` and what follows it"
        raise fault(line.patron.words, "only a neutral mobilizes for another power", help)
    return _deploy(said.Deploy(line.who, line.units, line.site), names, turn)


def _mission(line: said.Mission, names: Names, turn: Turn) -> Meant:
    """With no way to go, `raid` heads a raid, and `kamikaze` in a battle declares a strike."""
    journey = line.journey
    mission, subject, target = journey.mission, journey.units.phrases, journey.target
    names.edition.require_mission(mission)
    has_legs = journey.cargo.phrases or journey.origin or journey.stops
    travels = has_legs or any(word.text == "-" for phrase in subject for word in phrase)
    if mission == "raid" and not travels:
        return [said.Battle("raid", Place(without(target.words if target else subject[0], "in", "of")))]
    if mission == "kamikaze" and not travels and turn.phase == Phase.COMBAT:
        target = target and Target(target.words, unit_in(target.words, names))
        return [said.Aim(None, UnitList(subject), target, "kamikaze")]
    if mission == "raid" and journey.cargo.phrases and names.places.meanings(subject[0]):
        stops = (*journey.stops, Place(subject[0]))  # `SBR UK with 1 bmb from Ger`
        return [said.Mission(journey._replace(units=journey.cargo, cargo=UnitList(), stops=stops, target=None))]
    return [line]


def _subject(words: Phrase, names: Names) -> tuple[Phrase, Phrase]:
    """Split `Russia AA` or `Germany 3 inf` into the power and the units."""
    size = 0 if names.units.leading(words) else names.powers.leading(words)
    return (words[:size], words[size:]) if size or names.units.leading(words) else (words, ())


def _rolled_by(roll: said.Roll, who: Phrase, units: Phrases) -> Meant:
    if not (units and units[0]):
        raise WholeLineError("which units roll is not said", "write it as in `Germany rolls 3 inf: 1 4 6; 2 arm: 3 5`")
    first = roll.groups[0]._replace(units=UnitList(units, placed=True))
    return [said.Roll(Who(who) if who else None, roll.verb or "rolls", (first, *roll.groups[1:]))]


def _nameless_roll(roll: said.Roll, names: Names, turn: Turn) -> Meant:
    who, units = _subject(roll.who.words, names) if roll.who else ((), ())
    return _rolled_by(roll, who, (units,) if units else roll.groups[0].units.phrases)


def _roll(roll: said.Roll, names: Names, turn: Turn) -> Meant:
    """A group with no verb goes on from the last roll, unless a power stands in front of it or it is an AA gun's."""
    if roll.verb is None:
        phrases = roll.groups[0].units.phrases
        who, units = _subject(phrases[0], names)
        is_gun = any(names.edition.board.units[name].aa_in_battle for name in names.units.meanings(units))
        if is_gun or (who and names.powers.meanings(who)):
            return _rolled_by(roll, who, (units, *phrases[1:]))
    return [roll]


def _lose(loss: said.Lose, names: Names, turn: Turn) -> Meant:
    if turn.hazard or turn.heading_unread:
        return [loss]  # Mines or a barrage are the cause, or may be, whatever the line calls them.
    phrases, cause = loss.units.phrases, _cause(loss.reason, names) if loss.reason else None
    money = money_in(phrases[0]) if len(phrases) == 1 else None
    if money is None:
        return [loss._replace(cause=cause)]
    if cause == "kamikaze":  # `loses 2 kamikazes`
        fighters = (*phrases[0], Word("fighter", phrases[0][-1].column, ""))
        return [said.Lose(loss.who, UnitList((fighters,), placed=True), cause=cause)]
    return [said.Lose(loss.who, UnitList(), money=money)]


def _cause(words: Phrase, names: Names) -> str:
    text = " ".join(word.text for word in words)
    if "kamikaze" in text:
        return "kamikaze"
    if text in ("fuel", "no fuel", "crash"):
        return "no_landing"
    return "aa" if text != "combat" and names.edition.board.units[unit_in(words, names)].aa_in_battle else "combat"


def _win(win: said.Win, names: Names, turn: Turn) -> Meant:
    """Outside a battle, what an alliance wins is the game."""
    side = _victor(win.who, names)
    return [said.Victory(win.who, side) if side and not turn.fight else win]


def _victory(victory: said.Victory, names: Names, turn: Turn) -> Meant:
    return [victory._replace(side=_victor(victory.who, names))]


def _victor(who: Who | None, names: Names) -> str | None:
    victors = names.edition.victors
    return next((victors[word.text] for word in who.words if word.text in victors), None) if who else None


READINGS: dict[type, Callable[[Any, Names, Turn], Meant]] = {
    said.Round: _round,
    said.Bare: _bare,
    said.Labelled: _labelled,
    said.Has: _has,
    said.Develop: _develop,
    said.Deploy: _deploy,
    said.Mobilize: _mobilize,
    said.Mission: _mission,
    said.Train: _mission,
    said.NamelessRoll: _nameless_roll,
    said.Roll: _roll,
    said.Lose: _lose,
    said.Win: _win,
    said.Victory: _victory,
}
