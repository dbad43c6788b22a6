"""One line as it is being read: whom it speaks of, and the drafts that it has given so far."""

from dataclasses import dataclass, field, replace
from typing import Any

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.reader.mail import troops
from auditor.games.war_in_russia.reader.mail.clauses import Clause
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.story import Story
from auditor.games.war_in_russia.reader.statements import MOST_REPEATS, Draft, Drafts, declared
from auditor.games.war_in_russia.words import Side, nation_named
from auditor.kit import Hex, name_key

_FOR_A_CORPS = (ev.SpecialSupply, ev.StaticAttack, ev.Plot)


@dataclass
class Thread:
    """What one line hands on to the next."""

    subject: Phrase | None = None
    is_heading: bool = False  # the subject stood alone on its line, above its orders
    order: Clause | None = None  # the last, for "too"
    target: Phrase | None = None  # the last, for "same hex"
    section: Phrase | None = None  # the verb of a heading such as "Rail moves:"
    combat_is_implied: bool = False  # by a heading, so that "combat run" is not a second one
    is_broken: bool = False  # the line above was refused, so nothing may lean on it
    is_talk: bool = False  # a heading such as "Plans for next turn" stands above


@dataclass
class Scene:
    story: Story
    thread: Thread
    phrases: list[Phrase]
    drafts: Drafts = field(default_factory=list)

    @property
    def side(self) -> Side | None:
        return self.story.turn.side

    @property
    def fought(self) -> bool:
        return self.story.turn.fought or self.has_told(ev.Combat)

    def has_told(self, event: type[ev.Statement], unit: Phrase | None = None) -> bool:
        return any(
            draft.event is event and (unit is None or draft.fields["unit"] == unit.text) for draft in self.drafts
        )

    def has_plot(self, unit: Phrase) -> bool:
        return self.story.turn.has_plotted(unit.text) or self.has_told(ev.Plot, unit)

    def find(self, *kinds: str) -> Phrase | None:
        return next((phrase for phrase in self.phrases if phrase.kind in kinds and not phrase.is_denied), None)

    def joint_between(self, one: Phrase, other: Phrase, *kinds: str) -> bool:
        first, last = sorted((one.column, other.column))
        return any(each.kind in kinds and first < each.column < last for each in self.phrases)

    def tell(self, event: type[ev.Statement], at: Phrase, /, **fields: Any) -> None:
        self.drafts.append(Draft(event, at.column, fields))

    def tell_of(self, unit: Phrase, event: type[ev.Statement], at: Phrase, /, **fields: Any) -> None:
        for each in unit.items:
            if event in _FOR_A_CORPS and troops.is_division(each):
                raise each.error(f"{each.text} is a division, and this is an order for a corps")
            if troops.is_bare_count(each) and not self._is_corps_so_numbered(each):
                raise each.unclear(f"'{each.text}' may be so many divisions, or a corps", f"{each.text} Corps")
            is_enemy = self.side and "ENEMY" in (unit.owner, each.owner)
            side = self.side and (self.side.enemy if is_enemy else self.side if each.owner == "OWN" else None)
            self.tell(event, at, unit=each.text, side=side, **fields)

    def _is_corps_so_numbered(self, unit: Phrase) -> bool:
        """The log has named it, or it is armour and stands in no list, as in "3 Pz plots 66"."""
        is_listed = any(item.column == unit.column for each in self.phrases if each.others for item in each.items)
        return self.story.knows_unit(unit.text) or (unit.says("pz|panzer|tank") and not is_listed)

    def describe(self, unit: Phrase) -> None:
        """Tell, once, what stands beside a unit's name: its hex, its divisions and its HQ."""
        for each in unit.items if unit.is_unit else ():
            one = replace(each, others=[], owner=each.owner or unit.owner)
            if each.sort:
                first, _, rest = each.sort.text.partition(" ")
                said = (first, rest) if nation_named(first) else (None, each.sort.text)
                self.tell(ev.Declaration, each.sort, unit=each.text, **declared(*said))
            if each.hex:
                if unit.others and not all(item.hex for item in unit.items):
                    raise each.hex.unclear(f"{each.hex.text} may be the hex of one of these units, or of them all")
                self.place(one, each.hex)
            if each.troops:
                self.list_troops(one, each.troops)
            if each.parent:
                self.tell_of(one, ev.Parent, each.parent, hq=each.parent.text)
        for each in unit.items if unit.is_unit else ():
            each.sort = each.hex = each.troops = each.parent = None

    def place(self, unit: Phrase, where: Phrase) -> None:
        """After combat, the hex of a corps that was plotted is how far it got."""
        if where.others:
            raise where.others[0].left_over()
        if (hex := self.hex_of(where)) is None or troops.is_division(unit):
            return
        told = [
            fields["hex"] for event, _, fields in self.drafts if event is ev.Position and fields["unit"] == unit.text
        ]
        if told and told[-1] != hex and not (self.fought or self.has_told(ev.Move, unit)):
            raise where.unclear(f"this gives {unit.text} a second hex", f"{unit.text}: march to {hex}")
        if self.fought and unit.owner != "ENEMY" and self.has_plot(unit):
            self.arrive(unit, where, destination=str(hex), hex=hex)
        else:
            self.tell_of(unit, ev.Position, where, hex=hex)

    def arrive(self, unit: Phrase, at: Phrase, /, **way: Any) -> None:
        """A plot ends once. What the line has said of that so far can only have been vaguer, or where it began."""
        for draft in [each for each in self.drafts if each.event is ev.Reached and each.fields["unit"] == unit.text]:
            if draft.fields.get("hex") not in (None, way.get("hex"), self.story.hex_of(unit.text)):
                raise at.unclear(f"this gives {unit.text} a second hex", f"{unit.text}: reached {way['destination']}")
            self.drafts.remove(draft)
        self.tell_of(unit, ev.Reached, at, **way)

    def list_troops(self, unit: Phrase, held: Phrase) -> None:
        if corps := next((each for each in held.others if each.kind != "TROOP"), None):
            raise corps.left_over()
        before = [each for each in self.phrases if each.column < held.column][-1:]
        if any(each.kind == "CITY" and not each.role for each in before):
            raise held.error("a garrison needs a line of its own", "write `Leningrad garrison: 4 divisions`")
        is_reason = any(each.says("^(?:as|since|because)$") and each.column < held.column for each in self.phrases)
        is_partial = self.find("PARTLY") or ((is_reason or held.says("^an? ")) and not held.others)
        if is_partial and unit.kind != "HQ" and troops.is_one_on_foot(held):
            self.tell_of(unit, ev.Includes, held, division=str(troops.troop_of(held)))
        elif is_partial or (unit.kind == "HQ" and not all(map(_is_counted, held.items))):
            example = f"{unit.text}: has 2 motorized, 1 infantry"
            raise held.unclear(f"this may not be all the divisions of {unit.text}", example)
        elif not held.says("groups?$"):
            self.tell_of(unit, ev.Divisions, held, divisions=troops.counts_of(held.items, is_whole_corps=True))

    def hex_of(self, place: Phrase) -> Hex | None:
        if place.kind == "NORTH_CITY":
            return self.story.north_city
        if place.kind == "HEX":
            return place.as_hex
        return place.hex.as_hex if place.hex else self.story.cities.get(name_key(place.text))

    def actor(self, clause: Clause, *roles: str | None) -> Phrase:
        """The unit that a clause is about: its subject, a unit in one of these roles, or the one last spoken of."""
        unit = clause.subject
        clause.take(lambda phrase: phrase is unit)
        if unit is None or unit.is_vague:
            unit = clause.take(lambda each: (each.is_unit or each.kind == "IT") and each.role in roles) or unit
        if unit is None or not unit.is_unit:
            unit = self._last_spoken_of(clause, unit)
        elif unit is not self.thread.subject:
            self.thread.is_heading = False
        self.thread.subject = unit
        self.describe(unit)
        return unit

    def _last_spoken_of(self, clause: Clause, word: Phrase | None) -> Phrase:
        unit = self.thread.subject
        is_news = clause.kind in ("DESTROY", "DISBAND", "RELIEVE", "CUT_OFF") and not (clause.joints or word)
        if is_news or any(
            each.kind == "CITY" and not each.role and each.column < clause.start.column for each in clause.phrases
        ):
            unit = None  # "Minsk pocket destroyed" is not about the corps of the line above
        if unit and word and word.says("^(?:they|both)$") and not unit.others:
            unit = None
        listed = [item for each in self.phrases for item in each.others if item.is_unit and self._is_object(each)]
        if clause.kind == "PLOT" and word is None and listed and listed[-1].column < clause.start.column:
            raise listed[-1].unclear(f"it is not clear whether this plot is for {listed[-1].text}")
        is_pronoun = word is None or word.kind == "IT" or word.says("^(?:corps|korps|army|hq)$")
        may_be_others = clause.find("SOMEONE") or (clause.find("ALL") and not clause.find("CLEAR"))
        if not (unit and is_pronoun) or (may_be_others and word is None and not self.drafts):
            raise (word or clause.start).error(
                "this does not name the unit", "put its name first, as in `XXIV Pz: ...`"
            )
        if word and word.hex:
            self.place(unit, word.hex)
        return unit

    def _is_object(self, mention: Phrase) -> bool:
        return any(each.part == "verb" and each.column < mention.column for each in self.phrases)

    def times(self, clause: Clause, *, by_number: bool = False) -> int:
        counts = clause.take_all(lambda each: each.kind == "TIMES" or (by_number and self._is_count(each)))
        if len({count.number for count in counts}) > 1:
            raise counts[1].unclear("this order has two counts")
        if counts and not 1 <= counts[0].number <= MOST_REPEATS:
            raise counts[0].unclear(f"an order may be given from 1 to {MOST_REPEATS} times")
        return counts[0].number if counts else 1

    def _is_count(self, phrase: Phrase) -> bool:
        """A small number that counts nothing else, as those of "3 groups" and "for 5" do."""
        after = next((each for each in self.phrases if each.column > phrase.column), None)
        is_of_a_thing = after is not None and after.kind in ("AIR_GROUPS", "REMARK", "GROUP") and not after.role
        is_small = phrase.kind == "NUMBER" and not phrase.says(r"\d.")
        return is_small and phrase.role in (None, "WITH", "AT") and not is_of_a_thing


def _is_counted(phrase: Phrase) -> bool:
    return troops.is_division(replace(phrase, kind="TROOP"))
