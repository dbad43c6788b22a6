"""Words that put a whole line in doubt wherever they stand, since they put an order off, hedge it or may hide one."""

from collections.abc import Iterator
from itertools import takewhile
from math import inf

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.reader.mail.clauses import AIMED
from auditor.games.war_in_russia.reader.mail.phrases import Phrase
from auditor.games.war_in_russia.reader.mail.scene import Scene
from auditor.games.war_in_russia.reader.statements import Unclear

_HOPE = r"^(?:plan(?:s|ning)?|hop(?:e[sd]?|ing|efully)|want|wish|inten[dt]|expect|idea|suppos|assum|th(?:ink|ought))"
_COUNTED = (*AIMED, "SUPPLY", "PLOT")  # orders that a house rule would miss
_OF_THE_PAST = (ev.Report, ev.Reached, ev.Capture, ev.Save, ev.Combat, ev.News, ev.Position, ev.Holds)


def refuse_if_doubtful(scene: Scene) -> None:
    if doubt := next(_doubts(scene), None):
        raise doubt


def is_of_another_time(phrase: Phrase) -> bool:
    return phrase.kind == "OTHER_TURN" or (phrase.kind == "REMARK" and phrase.says(_HOPE))


def _doubts(scene: Scene) -> Iterator[Unclear]:
    phrases, drafts = scene.phrases, scene.drafts
    orders = [draft for draft in drafts if not issubclass(draft.event, _OF_THE_PAST)]
    first_verb = next((each.column for each in phrases if each.part == "verb"), inf)
    for phrase, following in zip(phrases, [*phrases[1:], None], strict=False):
        sentence = _rest_of_sentence(phrase, phrases)
        leads_in = phrase.column < first_verb and any(draft.column in sentence for draft in orders)
        is_condition = phrase.kind == "SO" and phrase.says("^when$") and orders
        is_last_word = following is None or following.part == "joint"
        takes_back = drafts and is_last_word and phrase.says("^(?:almost|nearly|hopefully)$")
        takes_back = takes_back or (phrase.kind == "OTHER_TURN" and orders and _trails(phrase, phrases))
        if (is_of_another_time(phrase) and leads_in) or is_condition or takes_back:
            yield phrase.unclear(f"with '{phrase.text}', it is not clear whether this was done; say only what was")
        if phrase.kind == "QUERY" and orders and not scene.joint_between(phrases[0], phrase, "FULL_STOP"):
            yield phrase.unclear("a question is not read as an order")
        if phrase.kind == "BEFORE" and following and following.kind == "IDIOM" and following.says("hq"):
            yield following.unclear("this does not name the new HQ", "special supply, then change hq to NAME")
    own = next((each for each in phrases if each.is_unit and each.owner != "ENEMY"), None)
    if own and not (drafts or scene.fought or first_verb < inf) and (remark := scene.find("REMARK")):
        yield remark.unclear(f"'{remark.text}' may be an order for {own.text}; name the order, or put `#` before it")
    is_excused = drafts or scene.find("WILL", "OTHER_TURN", "NONE", "NOT") or phrases[-1].kind == "COLON"
    order = next((each for each in phrases if each.kind in _COUNTED and not each.is_denied), None)
    if own and order and not is_excused:
        yield order.unclear(f"it is not clear who has this order; write it as `{own.text}: ...`")
    total = scene.find("TOTAL")
    if total and total.number != sum(draft.event in (ev.AirMission, ev.StaticAttack) for draft in drafts):
        yield total.unclear(f"the attacks that follow do not add up to {total.text}")


def _trails(phrase: Phrase, phrases: list[Phrase]) -> bool:
    """Whether no verb of its own stands between it and the last comma or the like."""
    before = takewhile(lambda each: each.part != "joint", reversed(phrases[: phrases.index(phrase)]))
    return phrase.role != "FROM" and not any(each.part == "verb" for each in before)


def _rest_of_sentence(start: Phrase, phrases: list[Phrase]) -> range:
    ends = (each.column for each in phrases if each.column > start.column and each.kind in ("FULL_STOP", "SO"))
    return range(start.column, next(ends, 10**6))
