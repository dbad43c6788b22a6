"""Turns the clauses of one line into drafts and attacks."""

from collections.abc import Sequence
from typing import Literal

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import Clock
from auditor.games.russian_campaign.reader import phrases
from auditor.games.russian_campaign.reader.attacks import AttackLine
from auditor.games.russian_campaign.reader.battles import Battles
from auditor.games.russian_campaign.reader.drafts import Draft, draft
from auditor.games.russian_campaign.reader.mail import (
    accounts,
    aftermath,
    attacking,
    bulletins,
    cities,
    fighting,
    naming,
    orders,
    words,
)
from auditor.games.russian_campaign.reader.mail.actions import action_of
from auditor.games.russian_campaign.reader.mail.clauses import Clause, clauses
from auditor.games.russian_campaign.reader.mail.scene import Scene
from auditor.games.russian_campaign.reader.mail.words import ATTACKS, NAMED, PLACES, RETREATS, Phrase
from auditor.games.russian_campaign.reader.memory import Memory
from auditor.games.russian_campaign.reader.statements import NO_STATEMENT
from auditor.kit import Line, LineError, offset_of

_SECTIONS = ("RAIL", "SEA", "REPLACE", "ARRIVE", "STAND", "LOSE", "LOST", "CITIES")
_SAYS_NOTHING = (*words.LINKS, "PARTY", "PRONOUN", "BACK", "REASON", "NUMBER", "WORD", "HEDGE")
_IN_A_NAME = (*NAMED, *PLACES, "KIND", "WORD", "COMMA", "STOP", "RANK", "TERRAIN", "SIDE")


def read(line: Line, clock: Clock, memory: Memory, battles: Battles) -> list[Draft | AttackLine]:
    found = words.parse(line.text)
    try:
        return _read_phrases(found, line, clock, memory, battles)
    except LineError:
        for unit in (each for each in found if each.token.type == "UNIT"):  # so that `the 52nd` is no second error
            memory.add(phrases.tidy(unit.token))
        raise


def _read_phrases(
    found: list[Phrase], line: Line, clock: Clock, memory: Memory, battles: Battles
) -> list[Draft | AttackLine]:
    is_talk = all(phrase.kind in _SAYS_NOTHING for phrase in found)
    heading, found = bulletins.split_heading(fighting.with_sources(found))
    is_all_heading = all(phrase.kind in (*words.LINKS, "MOVE") for phrase in found)
    if is_talk or (is_all_heading and bulletins.gives_only_a_side(heading, line.text)):
        raise LineError(NO_STATEMENT, help="start a remark with #")
    scene = Scene(line, clock, memory, battles, heading)
    row = clauses(found, memory.knows) if found else []
    spoken = accounts.units_and_hexes(row)
    are_cities = cities.are_told_in(row, scene)
    if are_cities:
        cities.read(scene, row)
    else:
        lead = scene.thread.section
        for clause in row:
            lead = _read_clause(scene, clause, lead, found)
    if _heads_a_section(scene, row, found):
        scene.thread.section, scene.thread.cities = row[0].action, ()
    elif not row or row[0].action not in (None, "ARRIVE", scene.thread.section):
        scene.thread.section = None
    scene.end_fight()
    if not are_cities:
        accounts.refuse_leftovers(scene, spoken)
    memory.thread = scene.thread
    return scene.items


def _heads_a_section(scene: Scene, row: list[Clause], found: list[Phrase]) -> bool:
    """`Rail moves` and `Eliminated:` do, while `I lost.` and `Gone!` do not."""
    if len(row) != 1 or row[0].action not in _SECTIONS or scene.in_battle:
        return False
    is_sentence = row[0].party or row[0].subjects or (row[0].action == "LOST" and found[-1].kind != "COLON")
    return not (is_sentence or any(each.kind in (*NAMED, *PLACES, "NOTHING", "CITY_COUNT") for each in found))


def swallows_words(name: str, memory: Memory) -> Literal["no", "maybe", "yes"]:
    """Whether a name that the notation has read holds words of a sentence."""
    if len(name) == 1 and name.isalpha():
        return "no"
    try:
        found = words.parse(name)
    except LineError:
        return "no"
    kinds = [phrase.kind for phrase in found]
    if any(map(naming.is_count, found)) or (kinds == ["KIND"] and found[0].marks):
        return "yes"
    if any(kind not in _IN_A_NAME for kind in kinds):
        return "yes" if "HEDGE" in kinds or " " in name else "maybe"
    if kinds[-1:] == ["WORD"] and found[-1].token.islower() and memory.knows(found[0].token):
        return "yes"  # as in `39Pz nearly`
    if kinds[:1] == ["WORD"] and kinds[-1] == "UNIT" and memory.knows(found[-1].token):
        return "yes"  # as in `Hopefully 39Pz`
    is_whole = len(found) == 1 and len(found[0].token) == len(name)
    return "no" if is_whole and kinds != ["NUMBER"] else "maybe"


def _read_clause(scene: Scene, clause: Clause, lead: str | None, found: Sequence[Phrase]) -> str | None:
    """Returns the verb that a next clause without one shares, as in `Rail: 9i to Kiev, 10i to Minsk`."""
    scene.begin(clause)
    if not clause.phrases:
        return lead
    action = action_of(scene, clause, scene.shared_verb or lead)
    sentence = _sentence_of(clause, found)
    for phase in clause.take("PHASE"):
        scene.items += [draft(events.CombatPhase, phase.token)] * phase.says("combat")
    if action in (*ATTACKS, "DEFEND"):
        if action != "DEFEND":
            _refuse_opponents_order(clause)
        attacking.attack(scene, clause, sentence)
    elif action == "SUPPORT":
        attacking.promise_support(scene, clause)
    else:
        attacking.go_on(scene, clause, sentence, action)
        if clause.action == "MOVE":  # the result may have turned it into a retreat
            action = action_of(scene, clause, lead)
        if action in (*RETREATS, "LOST", "LOSE", "DESTROY", "LEAVE"):
            aftermath.read(scene, clause, action)
        elif action:
            if action in (*words.MOVES, "REPLACE"):
                _refuse_opponents_order(clause)
            orders.read(scene, clause, action)
    scene.items += bulletins.points(clause.take("POINTS"), scene.line.text.lower())
    scene.finish(clause, used=action is not None)
    if action in (*_SECTIONS, "DESTROY") and (clause.verb is None or _verb_leads(clause)):
        return action
    scene.shared_verb = action if action in (*RETREATS, "RAIL", "SEA", "REPLACE") else None
    return None if clause.verb else lead


def _refuse_opponents_order(clause: Clause) -> None:
    """`You moved 3A to P14` and `your attack on Q16` look back on another turn."""
    is_passive = clause.action in ATTACKS and any(each.after == "BY" for each in clause.subjects)
    if clause.verb and not is_passive:
        yours = [each for each in (clause.verb, *clause.subjects) if "YOUR" in each.marks]
        if clause.party and clause.party.says(r"^(you|u|he)\b") and clause.party.offset < clause.verb.offset:
            yours.append(clause.party)
        if yours:
            raise phrases.fault(yours[0].token, "this tells of the other side's turn", "start a remark with #")


def _verb_leads(clause: Clause) -> bool:
    first = min(clause.phrases, key=lambda phrase: offset_of(phrase.token))
    return first is clause.verb or not clause.subjects


def _sentence_of(clause: Clause, found: Sequence[Phrase]) -> list[Phrase]:
    at = min(offset_of(phrase.token) for phrase in clause.phrases)
    stops = [offset_of(phrase.token) for phrase in found if phrase.kind == "STOP"]
    start = max((stop for stop in stops if stop < at), default=-1)
    end = min((stop for stop in stops if stop > at), default=offset_of(found[-1].token) + 1)
    return [phrase for phrase in found if start < offset_of(phrase.token) < end]
