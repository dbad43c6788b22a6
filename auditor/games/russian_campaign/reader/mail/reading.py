"""Turns the clauses of one line into drafts and attacks."""

from collections.abc import Sequence

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import Clock, enemy_of
from auditor.games.russian_campaign.reader import phrases
from auditor.games.russian_campaign.reader.attacks import AttackLine
from auditor.games.russian_campaign.reader.battles import Battles
from auditor.games.russian_campaign.reader.drafts import Draft, draft
from auditor.games.russian_campaign.reader.mail import aftermath, attacking, bulletins, fighting, orders, words
from auditor.games.russian_campaign.reader.mail.actions import action_of
from auditor.games.russian_campaign.reader.mail.clauses import Clause, clauses
from auditor.games.russian_campaign.reader.mail.scene import Scene
from auditor.games.russian_campaign.reader.mail.words import ATTACKS, NAMED, PLACES, RETREATS, Phrase
from auditor.games.russian_campaign.reader.memory import Memory
from auditor.games.russian_campaign.reader.statements import NO_STATEMENT
from auditor.kit import Line, LineError, offset_of

_SECTIONS = ("RAIL", "SEA", "REPLACE", "ARRIVE", "STAND", "LOSE", "LOST", "CITIES")
_SAYS_NOTHING = (*words.LINKS, "PARTY", "PRONOUN", "BACK", "REASON", "NUMBER", "WORD", "HEDGE")
_IN_A_NAME = (
    "UNIT",
    "HQ",
    "KIND",
    "GROUP",
    "WORD",
    "CITY",
    "HEX",
    "NUMBER",
    "COMMA",
    "STOP",
    "RANK",
    "TERRAIN",
    "SIDE",
)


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
    if all(
        phrase.kind in _SAYS_NOTHING and not (phrase.kind == "WORD" and memory.knows(phrase.token)) for phrase in found
    ):
        raise LineError(NO_STATEMENT, help="start a remark with #")
    heading, found = bulletins.split_heading(fighting.with_sources(found))
    scene = Scene(line, clock, memory, battles, heading)
    row = clauses(found, memory.knows) if found else []
    if any(map(_is_of_cities, row)) or (scene.thread.section == "CITIES" and row and not any(c.subjects for c in row)):
        _read_cities(scene, row)
    else:
        lead = scene.thread.section
        for clause in row:
            lead = _read_clause(scene, clause, lead, found)
    if (
        len(row) == 1
        and row[0].verb
        and not any(each.kind in (*NAMED, *PLACES, "NOTHING", "CITY_COUNT") for each in found)
    ):
        scene.thread.section = row[0].action if row[0].action in _SECTIONS and not scene.in_battle else None
    elif not row or row[0].action not in (None, "ARRIVE", scene.thread.section):
        scene.thread.section = None
    return scene.close()


def swallows_words(name: str, memory: Memory) -> bool | None:
    """Whether a name that the notation read holds words of a sentence. None if it only may."""
    try:
        found = words.parse(name)
    except LineError:
        return False
    kinds = [phrase.kind for phrase in found]
    if memory.knows(name) or (len(name) == 1 and name.isalpha()):
        return False
    has_unit = any(kind in NAMED for kind in kinds)
    if any(kind not in _IN_A_NAME for kind in kinds):
        return True if has_unit or "HEDGE" in kinds or len(name.split()) > 1 else None
    is_whole = len(found) == 1 and len(found[0].token) == len(name)
    return False if is_whole and kinds != ["NUMBER"] else None


def _is_of_cities(clause: Clause) -> bool:
    is_list = clause.action == "HOLD" and not clause.subjects and any(place.kind == "CITY" for place in clause.places)
    return is_list or clause.action == "CITIES" or bool(clause.having("CITY_COUNT"))


def _read_cities(scene: Scene, row: list[Clause]) -> None:
    holder = scene.side
    for clause in row:
        if clause.action == "TAKE":  # what was taken this turn is not all that is held
            scene.finish(Clause(subjects=clause.subjects + clause.objects, details=clause.details))
        elif clause.verb and clause.action not in ("HOLD", "CITIES"):
            raise clause.verb.out_of_place()
        for party in filter(None, (clause.party, *clause.having("SIDE"))):
            is_other = party.says(r"^(you|u\b|he)")
            holder = (
                phrases.side(party.token) if party.token.type == "SIDE" else enemy_of(holder) if is_other else holder
            )
    if holder is None and any(clause.party for clause in row):
        holder = "Soviet"  # with no side known, no rule counts them
    if not any(clause.action == "TAKE" for clause in row[:2] if not clause.having("CITY_COUNT")) or len(row) > 2:
        scene.items += bulletins.cities([clause for clause in row if clause.action != "TAKE"], holder)


def _read_clause(scene: Scene, clause: Clause, lead: str | None, found: Sequence[Phrase]) -> str | None:
    """Returns the verb that a next clause without one shares, as in `Rail: 9i to Kiev, 10i to Minsk`."""
    scene.begin(clause)
    if not clause.phrases:
        return lead
    action = action_of(scene, clause, scene.shared_verb or lead)
    sentence = _sentence_of(clause, found)
    if action in (*ATTACKS, "DEFEND"):
        attacking.attack(scene, clause, sentence)
    elif action == "SUPPORT":
        attacking.promise_support(scene, clause)
    else:
        attacking.go_on(scene, clause, sentence, action)
        action = (
            action_of(scene, clause, lead) if clause.action == "MOVE" else action
        )  # the result may now drive it back
        if action in (*RETREATS, "LOST", "LOSE", "DESTROY", "LEAVE"):
            aftermath.read(scene, clause, action)
        elif action:
            orders.read(scene, clause, action)
    scene.items += bulletins.points(clause.take("POINTS"), scene.line.text.lower())
    for phase in clause.take("PHASE"):
        scene.items += [draft(events.CombatPhase, phase.token)] * phase.says("combat")
    scene.finish(clause, used=action is not None)
    if action in (*_SECTIONS, "DESTROY") and (clause.verb is None or _verb_leads(clause)):
        return action
    scene.shared_verb = action if action in (*RETREATS, "RAIL", "SEA", "REPLACE") else None
    return None if clause.verb else lead


def _verb_leads(clause: Clause) -> bool:
    first = min(clause.phrases, key=lambda phrase: offset_of(phrase.token))
    return first is clause.verb or not clause.subjects


def _sentence_of(clause: Clause, found: Sequence[Phrase]) -> list[Phrase]:
    at = min(offset_of(phrase.token) for phrase in clause.phrases)
    stops = [offset_of(phrase.token) for phrase in found if phrase.kind == "STOP"]
    start = max((stop for stop in stops if stop < at), default=-1)
    end = min((stop for stop in stops if stop > at), default=offset_of(found[-1].token) + 1)
    return [phrase for phrase in found if start < offset_of(phrase.token) < end]
