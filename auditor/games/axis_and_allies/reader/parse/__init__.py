"""The first pass: a line's text to statements. It knows no edition, no board and no turn."""

import re
from functools import lru_cache

from auditor.games.axis_and_allies.reader.parse.respelling import respelt
from auditor.games.axis_and_allies.reader.parse.transformer import ToStatements
from auditor.games.axis_and_allies.reader.statements import Statement
from auditor.kit import GRAMMARS, LineError, LineParser

_LABELS = {
    "WORD": "a name",
    **dict.fromkeys(("NUMBER", "ROUND_NUMBER"), "a number"),
    "AMOUNT": "an amount of money",
    "PAID": "a cost such as (24)",
    "DICE_COUNT": "a number of dice",
    **dict.fromkeys(("FACES", "BRACKETS", "RUN", "LOOSE_FACES", "SUM"), "dice such as 1 4 6"),
    "HITS": "hits such as = 2 hits",
    "STRENGTH": "a hit number such as @2",
    "PHASE": "a phase such as combat move",
    "OPENING": "'setup'",
    "REST": "'empty' or 'as set up'",
    **dict.fromkeys(("MISSION", "ENTRAINS"), "a mission such as raid"),
    "STANCE": "'attacks with'",
    "FIRES": "'rolls'",
    "SIDE": "'attacker:'",
    "HAZARD": "'mines'",
    "BONUS": "a bonus such as +1",
    "_ARROW": "'>'",
    "_COMMA": "','",
    "_COLON": "':'",
    "_SEMICOLON": "';'",
    "LEFT_OVER": "'saves'",
    "IN_HAND": "'total'",
    "_AT_SIGN": "'at'",
    "_SUCCESSES": "the end of the line",
    "_LANDING": "'land'",
    "_VERSUS": "'v.'",
}
_KEYWORDS = (
    "round, buy, repair, research, develop, bid, place, collect, pay, has, battle, raid, kamikaze, escort, carrying, "
    "rolls, bombards, bombs, intercepts, aims, attacks, defends, loses, retreats, submerges, takes, holds, wins, "
    "entrain, mobilizes, invest, revolts, raise, revolution, victory, setup, position, combat move, noncombat move"
)
KEYWORDS = tuple(_KEYWORDS.split(", "))
# By a word that shows what a line is meant to say, a line that says such a thing.
_MODELS = {
    r"buy|purchase": "buy 4 inf, 2 arm (22), save 3",
    r"repair": "repair 1 bb North Sea: 3 4, pay 7",
    r"research|tech": "research 2 dice: 6 3",
    r"place": "place 3 inf in Germany, 1 trn in Baltic",
    r"collect|income": "collect 32, total 35",
    r"roll|bomb(?:s|ard)|hit": "Germany rolls 3 inf: 1 4 6; 2 arm: 3 5",
    r"los[est]": "Russia loses 2 inf, 1 arm",
    r"retreat": "Germany retreats to EEu",
    r"take|capture": "Germany takes Karelia with 2 arm",
    r"battle\b": "battle Karelia",
    r"round|turn": "round 2, Germany",
    r"from\b|to\b|\w *-*>": "3 inf, 2 arm EEu > Kar",
}
_NOTHING_HAPPENS = re.compile(
    r" *(?:no +(?:tech|research|losses|casualties|battles?|attacks?|(?:non[- ]?)?combat(?: +moves?)?|moves?|ncm)"
    r"|end(?: +of)? +turn|done|\w+ +(?:continues|presses +on))[.!]?",
    re.IGNORECASE,
)
_PARSER: LineParser[tuple[Statement, ...]] = LineParser(
    GRAMMARS / "axis_and_allies.lark", ToStatements(), _LABELS, vocabulary=KEYWORDS
)


@lru_cache(maxsize=4096)  # Headings and many orders come back turn after turn.
def parse_line(text: str) -> tuple[Statement, ...] | None:
    """None if the grammar refuses it."""
    return () if not text.strip() or _NOTHING_HAPPENS.fullmatch(text) else _PARSER.attempt(respelt(text))


def refusal(text: str) -> LineError:
    """Why the grammar refuses a line. That is slow to work out, and is wasted on one that is read as prose."""
    try:
        _PARSER.parse(respelt(text))
    except LineError as error:
        models = (model for words, model in _MODELS.items() if re.search(rf"(?i)\b(?:{words})", text))
        if not error.help and (model := next(models, None)):
            error.help = f"write it as in `{model}`"
        return error
    return LineError("this line is not understood")
