"""One line of a mail while it is being read. Nothing outside changes until all of it is understood."""

import re
from collections.abc import Sequence

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import Clock, Side
from auditor.games.russian_campaign.reader import phrases
from auditor.games.russian_campaign.reader.attacks import AttackLine
from auditor.games.russian_campaign.reader.battles import Battle, Battles
from auditor.games.russian_campaign.reader.drafts import Draft, MadeUpName, clock_after
from auditor.games.russian_campaign.reader.mail import naming
from auditor.games.russian_campaign.reader.mail.clauses import Clause
from auditor.games.russian_campaign.reader.mail.fighting import Fight
from auditor.games.russian_campaign.reader.mail.routes import hex_of
from auditor.games.russian_campaign.reader.mail.words import ALLY, NAMED, PLACES, Phrase
from auditor.games.russian_campaign.reader.memory import Memory, Thread
from auditor.games.russian_campaign.reader.phrases import fault
from auditor.kit import Line, listed, name_key, offset_of, token_at

RETREATING = {"AR": "attacker", "A1": "attacker", "DR": "defender", "D1": "defender", "EX": "defender"}


class Scene:
    def __init__(self, line: Line, clock: Clock, memory: Memory, battles: Battles, heading: list[Draft]) -> None:
        self.line, self.memory = line, memory
        self.items: list[Draft | AttackLine] = [*heading]
        self.thread = memory.thread.copy()
        self.clock, self.battles = clock, battles
        if heading and heading[0].event is events.Heading:
            self.clock = clock_after(heading, clock)
            self.thread = Thread(support=self.thread.support)
            self.battles = battles if self.clock.continues(clock) else Battles()
        self.fight: Fight | None = None
        self.in_battle = False  # whether the line has told of one
        self.label: str | None = None
        self.support: Phrase | None = None  # the last Stuka or barrage named
        self.remnant: Draft | None = None  # a battlegroup whose retreat may follow
        self.host: str | None = None  # a battlegroup whose place a replacement has taken
        self.shared_verb: str | None = None  # as in `9i retreats to K7 and 10i to K8`
        self.last_move: list[Phrase] = []  # its places
        self.settled: set[Phrase] = set()  # the units and hexes that are resolved, or passed over for a reason
        self.topic: tuple[str, ...] = ()  # the units that the last clause of this sentence was about

    @property
    def side(self) -> Side | None:
        return self.clock.side

    @property
    def has_result(self) -> bool:
        """Whether the battle in hand has come to something that losses and retreats may follow from."""
        if self.fight:
            return bool(self.fight.code or self.fight.result or self.fight.line.attack.get("automatic"))
        return self.battles.last is not None and not self.battles.last.is_open

    def begin(self, clause: Clause) -> None:
        if clause.opens_sentence:
            self.topic, self.shared_verb = (), None
        core = [offset_of(each.token) for each in clause.phrases if each not in clause.details]
        for nothing in clause.having("NOTHING"):  # as in `3A no move to P14`
            if clause.subjects and offset_of(clause.subjects[0].token) < offset_of(nothing.token) < max(core):
                raise Phrase("HEDGE", nothing.token).out_of_place()
        for label in clause.take("LABEL"):
            self.end_fight()
            self.label = re.findall(r"\d[\d.]*\d|\d|[a-z]+", label.text)[-1]

    def finish(self, clause: Clause, *, used: bool = False) -> None:
        """Refuses the line if any of the clause has found no role."""
        if clause.take("NOTHING") or clause.action in ("LOSE", "LOST"):
            clause.take("SIDE")  # as in `Losses: Axis 9i. Soviet nil`
        clause.take("TERRAIN", "SKY")
        stated = {"WEATHER": self.clock.weather, "SIDE": self.side}
        for detail in clause.details if used else (*clause.subjects, *clause.objects, *clause.places, *clause.details):
            is_now = detail.kind == "IMPULSE" and detail.says("2|two|ii|sec") == (self.clock.impulse == 2)
            said = phrases.side(detail.token) if detail.kind == "SIDE" else detail.text
            if not (is_now or stated.get(detail.kind) == said or detail.kind == "PRONOUN"):
                raise detail.out_of_place()

    def start_fight(self, line: AttackLine, battle: Battle | None = None) -> Fight:
        self.end_fight()
        line.label, self.label = self.label, None
        if battle:
            line.battle, line.attack = battle.number, dict(battle.attack)
        else:
            self.thread.fallen = ()
        self.items.append(line)
        is_own = battle is None or battle.file == self.line.file
        self.fight, self.in_battle = Fight(line, battle.result if battle else {}, is_writers_attack=is_own), True
        return self.fight

    def resume(self, at: Phrase, battle: Battle | None = None) -> Fight:
        """The battle that these words go on with."""
        if self.fight and (battle is None or battle.number == self.fight.line.battle):
            return self.fight
        battle = battle or self.battles.by_label.get(self.label or "") or self.battles.last
        if battle is None:
            help = "start the line with the hex attacked, as in `Q16: die 4, DR to Q18`"
            raise fault(at.token, f"it is not clear which attack '{at.token}' belongs to", help)
        return self.start_fight(AttackLine(token_at("TARGET", battle.target, offset_of(at.token)), self.side), battle)

    def end_fight(self) -> None:
        if self.fight:
            self.fight.finish()
        self.fight = None

    @property
    def attacked(self) -> str | None:
        """The target of the battle in hand."""
        if self.fight:
            return str(self.fight.line.target)
        return self.battles.last.target if self.battles.last else None

    def force(self, role: str) -> tuple[str, ...]:
        if self.fight:
            return self.fight.force(role)
        return tuple(self.battles.last.attack.get(f"{role}s", ())) if self.battles.last else ()

    def must_retreat(self, mentions: Sequence[Phrase]) -> bool:
        """Whether these units are on the side that the last result drives back."""
        result = self.fight.result if self.fight else self.battles.last.result if self.battles.last else {}
        role = RETREATING.get(result.get("applied") or result.get("rolled") or "")
        if role is None or not all(mention.kind in NAMED for mention in mentions):
            return role is not None
        force = self.force(role)
        return {*map(name_key, self.names(mentions, None, force))} <= {*map(name_key, force)}

    def is_old_group(self, mention: Phrase) -> bool:
        """Whether `the battlegroup at M12` is on the map already."""
        return any(
            place.after in ("AT", None) and self.memory.groups_at(hex_of(place)) for place in mention.having("HEX")
        )

    def names(self, mentions: Sequence[Phrase], side: Side | None, likely: Sequence[str] = ()) -> list[str]:
        """The units meant. A pronoun means those that last acted."""
        if not any(mention.kind in NAMED for mention in mentions):
            last = self.topic or self.thread.subjects
            if mentions and mentions[0].marks and not mentions[0].says(ALLY):  # `a unit` and `your units` are others
                raise fault(mentions[0].token, "it is not clear which units these are", "give their names")
            if mentions and mentions[0].kind == "KIND":
                own_name = [phrases.tidy(mentions[0].token)] * mentions[0].says(ALLY)
                return naming.of_kind(mentions[0], last) or own_name
            return self._counted(mentions[0], last) if mentions else list(last)
        for mention in mentions:
            if mention.kind not in NAMED:
                raise mention.out_of_place()
        self.settled.update(mentions)
        found = naming.names(mentions, self.memory, side, likely)
        return [unit for each, name in zip(mentions, found, strict=True) for unit in self._groups(each, name)]

    def _counted(self, pronoun: Phrase, last: tuple[str, ...]) -> list[str]:
        """`both` may mean the units of the last two lines, but only if no others have moved."""
        count = 2 if pronoun.says("both|pair") else next(iter(pronoun.figures), None)
        movers = self.thread.movers
        if len(last) != count and len(movers) == count and not self.topic:
            return list(movers)
        is_short = pronoun.says("^(the[my]|everyone|all units)") and len(last) == 1 < len(movers) and not self.topic
        if not last or is_short or count not in (None, len(last)) or (pronoun.says("^(it|him)$") and len(last) > 1):
            raise fault(pronoun.token, f"it is not clear whom '{pronoun.token}' means", "give the units' names")
        return list(last)

    def _groups(self, mention: Phrase, name: str) -> list[str]:
        """A battlegroup goes by its name, its parent's or its hex, or else is the last one spoken of."""
        if mention.kind != "GROUP":
            is_parents = mention.having("GROUP") and not mention.says("kg|bg")
            return [MadeUpName(f"{name} battlegroup") if is_parents else name]
        for given in mention.having("UNIT"):
            return [phrases.tidy(given.token)]
        for place in mention.having(*PLACES):
            count, name = 2 if mention.says("s$") else 1, f"{hex_of(place) or place.token} battlegroup"
            known = self.memory.groups_at(hex_of(place))
            if len(known) > count:
                raise fault(mention.token, "more battlegroups than that are there", f"write {listed(known, 'or')}")
            return [*known, name, f"{name} 2"][:count]
        if self.thread.group is None or mention.says("s$"):
            raise fault(mention.token, "it is not clear which battlegroup this is", "give its name or its hex")
        return [self.thread.group]
