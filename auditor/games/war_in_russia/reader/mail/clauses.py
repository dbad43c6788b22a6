"""A clause: one verb, said or understood, with what belongs to it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from auditor.games.war_in_russia.reader.mail.phrases import Phrase

AIR = ("INTERDICT", "AIRFIELD", "BOMB", "AIRLIFT")
AIMED = (*AIR, "STATIC", "ATTACK")
GOING = ("MOVE", "MARCH", "RAIL", "ADVANCE", "RETREAT", "TRANSFER", "SEND", "GIVE", "RECEIVE", "CHANGE_HQ")
RESULTS = ("CAPTURE", "FALL", "LOSE", "DESTROY", "RELIEVE", "REACH", "STOP", "CUT_OFF")

# A verb that says little gives way to one that says more: "moved by rail", "attacks the airfields".
GIVES_WAY_TO = {
    "MOVE": (
        "RAIL",
        "MARCH",
        "PLOT",
        "CHANGE_HQ",
        "TRANSFER",
        "RETREAT",
        "ADVANCE",
        "TRAINING",
        "COMBAT",
        "REACH",
        "AIRLIFT",
    ),
    "ADVANCE": ("PLOT", "RAIL", "MARCH"),
    "RETREAT": ("PLOT", "RAIL", "MARCH"),
    "MARCH": ("PLOT",),
    "SEND": ("RAIL", "MARCH", "SUPPLY", "PLOT", "SAVE", *AIMED),
    "GIVE": ("SUPPLY", "PLOT", "SAVE", "FACTORY", *AIMED),
    "RECEIVE": ("SUPPLY", "PLOT", "FACTORY", "TRANSFER", "CHANGE_HQ", *AIMED, *RESULTS),
    "TRANSFER": ("RAIL", "CHANGE_HQ", "TRAINING", "FACTORY"),
    "ATTACK": ("STATIC", "PLOT", "INTERDICT", "AIRFIELD", "BOMB"),
    "BOMB": ("AIRFIELD",),
    "STAY": ("TRAINING", "CUT_OFF", "GARRISON", "FACTORY"),
    "STOP": ("REACH", "STAY"),
    "FACTORY": ("CAPTURE", "FALL", "LOSE", "BOMB"),
    "CUT_OFF": ("DESTROY", "RELIEVE"),
    "REACH": ("COMBAT", "RAIL", "MARCH"),
}


@dataclass(eq=False)
class Clause:
    joints: list[Phrase]  # those that lead up to it
    phrases: list[Phrase] = field(default_factory=list)  # all but its verbs
    verb: Phrase | None = None
    verbs: set[str] = field(default_factory=set)  # with those that gave way
    echoes: "Clause | None" = None  # the clause whose verb it may borrow
    ends_with: str | None = None  # the joint after it

    @property
    def kind(self) -> str | None:
        return self.verb.kind if self.verb else None

    @property
    def start(self) -> Phrase:
        return self.verb or self.phrases[0]

    @property
    def mentions(self) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.part == "mention"]

    @property
    def subject(self) -> Phrase | None:
        """The unit, or the word for one, that stands before the verb."""
        for phrase in self.mentions:
            if self.verb and phrase.column > self.verb.column:
                break
            is_subject = phrase.is_unit or phrase.is_vague or phrase.kind in ("IT", "YOU")
            if phrase.kind == "YOU" and self.find("NOTICE"):
                continue  # "I notify you that ..."
            if is_subject and phrase.role in (None, "OF") and not phrase.is_denied:
                return phrase
        return None

    @property
    def objects(self) -> list[Phrase]:
        subject = self.subject
        named = (each for each in self.mentions if each.is_unit or each.is_place or each.hex)
        return [each for each in named if each is not subject and each.role not in ("BY", "FROM", "NEAR")]

    @property
    def repeats(self) -> Phrase | None:
        """The word by which it gives the last order once more: "and again", "did it again"."""
        if self.follows("AND", "THEN"):
            return self.find("AGAIN", "PARTLY")
        if self.phrases and self.phrases[0].says("^ditto$") and not self.phrases[1:]:
            return self.phrases[0]
        return self.find("AGAIN") if all(each.kind in ("AGAIN", "IT", "ME") for each in self.phrases) else None

    def follows(self, *kinds: str) -> bool:
        return any(joint.kind in kinds for joint in self.joints)

    def find(self, *kinds: str) -> Phrase | None:
        return next((phrase for phrase in self.phrases if phrase.kind in kinds), None)

    def take(self, wanted: Callable[[Phrase], object]) -> Phrase | None:
        """Use up the first phrase that fits."""
        found = next(filter(wanted, self.phrases), None)
        if found:
            self.phrases.remove(found)
        return found

    def take_all(self, wanted: Callable[[Phrase], object]) -> list[Phrase]:
        found = list(filter(wanted, self.phrases))
        self.phrases = [phrase for phrase in self.phrases if phrase not in found]
        return found

    def copy(self) -> "Clause":
        return replace(self, phrases=list(self.phrases), echoes=None)

    def add_verb(self, verb: Phrase) -> None:
        self.verbs.add(verb.kind)
        if self.verb is None or verb.kind in GIVES_WAY_TO.get(self.verb.kind, ()):
            if self.verb and self.verb.is_denied:
                verb.is_denied = True
            self.verb = verb

    def absorb(self, other: "Clause") -> None:
        if other.verb and not self.verb:
            self.joints = self.joints + [each for each in other.joints if each.kind in ("OPEN", "SO", "AFTER")]
        self.phrases += other.phrases
        self.verbs |= other.verbs
        self.ends_with = other.ends_with
        if other.verb and other.verb.is_denied and self.verb:
            self.phrases.append(replace(other.verb, part="adverb", kind="NO_FACTORIES"))
        elif other.verb:
            self.add_verb(other.verb)
