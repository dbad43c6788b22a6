"""Gathers a line's phrases into clauses: a verb, with its subjects, objects, places and details."""

from collections.abc import Callable
from dataclasses import dataclass, field

from auditor.games.russian_campaign.reader.mail.senses import settled
from auditor.games.russian_campaign.reader.mail.words import (
    ATTACKS,
    LINKS,
    MENTIONS,
    MOVES,
    NAMED,
    PLACES,
    VERBS,
    Phrase,
)
from auditor.games.russian_campaign.reader.phrases import fault

_TRANSITIVE = (*ATTACKS, "DEFEND", "LOSE", "DESTROY", "LEAVE", "REPLACE", "COMBINE", "CALLED", "JOIN")
_OPENS_A_RESULT = ("DIE", "CODE", "IF", "CHOOSE", "LABEL")


@dataclass
class Clause:
    verb: Phrase | None = None
    subjects: list[Phrase] = field(default_factory=list)
    objects: list[Phrase] = field(default_factory=list)
    places: list[Phrase] = field(default_factory=list)
    details: list[Phrase] = field(default_factory=list)
    party: Phrase | None = None  # I, you, or a side
    opens_sentence: bool = False

    @property
    def action(self) -> str | None:
        return self.verb.kind if self.verb else None

    @property
    def phrases(self) -> list[Phrase]:
        return [*self.subjects, *filter(None, [self.verb]), *self.objects, *self.places, *self.details]

    def having(self, *kinds: str) -> list[Phrase]:
        return [detail for detail in self.details if detail.kind in kinds]

    def take(self, *kinds: str) -> list[Phrase]:
        """Details are taken as they find their role. Any that is left over has none."""
        found, self.details = self.having(*kinds), [each for each in self.details if each.kind not in kinds]
        return found


def clauses(found: list[Phrase], is_unit: Callable[[str], bool]) -> list[Clause]:
    row = settled(found, is_unit)
    done = [Clause(opens_sentence=True)]
    index = 0
    while index < len(row):
        phrase, clause = row[index], done[-1]
        if phrase.kind in MENTIONS:
            index = _add_mentions(done, row, index)
            continue
        index += 1
        if phrase.kind == "STOP":
            done.append(Clause(opens_sentence=True))
        elif phrase.kind in VERBS:
            _add_verb(done, phrase)
        elif phrase.kind in PLACES and _is_retreat(phrase, row[index - 2], clause):
            phrase.after = "TO"
            done.append(Clause(Phrase("RETREAT", row[index - 2].token), places=[phrase]))
        elif phrase.kind in PLACES:
            clause.places.append(phrase)
        elif phrase.kind == "PARTY":
            if clause.verb and (clause.objects or clause.places or clause.subjects):
                done.append(Clause())
            done[-1].party = phrase
        elif phrase.kind in _OPENS_A_RESULT and clause.action not in (None, *ATTACKS, "DEFEND"):
            done.append(Clause(details=[phrase]))
        elif phrase.kind not in LINKS:
            clause.details.append(phrase)
    return [clause for clause in done if clause.phrases]


def _is_retreat(place: Phrase, before: Phrase, clause: Clause) -> bool:
    """As in `9i v 3A at Q16, DR to Q18`."""
    has_hex = clause.places or any(each.having(*PLACES) for each in clause.objects)
    leads_there = place.after in ("TO", "ARROW") or (place.after is None and bool(has_hex))
    return clause.action in ATTACKS and before in clause.having("CODE") and leads_there


def _add_verb(done: list[Clause], verb: Phrase) -> None:
    clause = done[-1]
    if clause.action in ATTACKS and verb.kind in ("VERSUS", "DEFEND") and not clause.having("DIE", "CODE"):
        if not clause.subjects:  # as in `Attack: 39Pz v 3A`
            clause.subjects, clause.objects = clause.objects, []
        clause.verb = Phrase("VERSUS", verb.token)
    elif clause.verb is None and not _does_without_verb(clause):
        clause.verb = verb
    elif clause.action in MOVES and verb.kind == "MOVE" and not any(p.after == "TO" for p in clause.places):
        return  # as in `moves up and occupies P14`
    elif clause.action == verb.kind == "ARRIVE" and not clause.places:
        return  # as in `Reinforcement 4A arrives`
    elif {clause.action, verb.kind} <= {"CITIES", "HOLD"} or (clause.action == verb.kind and len(clause.phrases) == 1):
        return
    else:
        done.append(Clause(verb))


def _does_without_verb(clause: Clause) -> bool:
    """As `9i to P14` and `9i on 3A, 10-1` do."""
    is_attack = clause.objects and clause.having("RATIO", "AUTOMATIC")
    return bool(clause.subjects and (is_attack or any(place.after in ("TO", "ARROW") for place in clause.places)))


def _add_mentions(done: list[Clause], row: list[Phrase], start: int) -> int:
    """Adds the list of units that starts here, and returns where it ends."""
    clause, first = done[-1], row[start]
    end, members, commas = start + 1, [first], []
    while end < len(row):
        links = 0
        while links < 2 and end + links < len(row) and row[end + links].kind in ("COMMA", "AND"):
            links += 1
        member = row[end + links] if end + links < len(row) else first
        if member is first or member.kind not in NAMED or first.kind not in NAMED or member.after:
            break
        commas += [len(members)] * any(link.text in (",", "then", "but") for link in row[end : end + links])
        if commas and not links and clause.action in ATTACKS:  # as in `9i attacks 3A, 10i 4A`
            raise member.out_of_place()
        members.append(member)
        end += links + 1
    following = row[end] if end < len(row) else Phrase("STOP", first.token)
    has_own_verb = following.kind in VERBS and following.kind != "DEFEND" and not following.after
    has_own_verb &= not (following.kind == "VERSUS" and not clause.subjects)
    goes_on = following.kind == "BACK" or (following.kind in PLACES and following.after in ("TO", "ARROW", "DASH"))
    role = _role(clause, first, row[start - 1] if start else first)
    is_agent = role is clause.subjects
    if role is not None and clause.verb and (has_own_verb or (goes_on and not is_agent and clause.action != "LEAVE")):
        if len(members) > 1:  # the list ends one clause and starts the next
            cut = commas[0] if len(commas) == 1 else 1 if len(members) == 2 else None
            if cut is None:
                help = "end the first order with a full stop or a semicolon"
                raise fault(members[1].token, f"'{members[1].token}' may belong to what is before it or after it", help)
            role += members[:cut]
            role, members = None, members[cut:]
        elif has_own_verb and (role or row[start - 1].kind in LINKS):
            role = None
    if role is None:
        done.append(Clause(subjects=members))
    else:
        role += members
    return end


def _role(clause: Clause, first: Phrase, before: Phrase) -> list[Phrase] | None:
    """The part of this clause that a list of units fills, or None if it starts another."""
    if clause.verb is None:
        if first.after == "ON" or (first.after in ("OF", "FROM") and clause.subjects):
            return clause.objects
        is_open = not clause.subjects or (first.after == "WITH" and not clause.places) or before.kind in ("AND",)
        return clause.subjects if is_open and not (clause.subjects and (clause.places or clause.objects)) else None
    if clause.action in ATTACKS:
        if clause.having("DIE", "CODE"):
            return None
        is_listed = before.kind == "COLON" and clause.action == "ATTACK" and not clause.subjects
        if first.after in ("WITH", "BY") or is_listed:
            return clause.subjects
        return None if clause.objects and first.kind not in NAMED else clause.objects
    if first.after in ("ON", "OF", "FROM", "WITH", "TO", "FOR", "BY") and before.kind not in LINKS:
        return clause.objects
    if not clause.objects and (
        clause.action == "COMBINE" or (before is clause.verb and first.kind == "GROUP" and clause.subjects)
    ):
        return clause.objects
    if clause.action in _TRANSITIVE and not clause.objects and (before is clause.verb or not clause.subjects):
        return clause.objects
    return clause.subjects if not (clause.subjects or clause.objects or _is_complete(clause, before)) else None


def _is_complete(clause: Clause, before: Phrase) -> bool:
    return before.kind in ("COMMA", "AND") or (bool(clause.places) and before.kind != "COLON")
