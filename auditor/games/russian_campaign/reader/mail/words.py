"""Parses a line into phrases."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from auditor.games.russian_campaign.reader import phrases
from auditor.games.russian_campaign.reader.phrases import fault
from auditor.games.russian_campaign.reader.statements import NO_STATEMENT
from auditor.kit import GRAMMARS, LineError, LineParser, Token, Transformer, did_you_mean, offset_of, token_at

LINKS = ("COMMA", "AND", "COLON", "STOP")
PLACES = ("HEX", "CITY")
NAMED = ("UNIT", "HQ", "NUMBER", "GROUP")
MENTIONS = (*NAMED, "KIND", "PRONOUN", "ROLE")
MOVES = ("MOVE", "RAIL", "SEA", "JOIN")
ATTACKS = ("ATTACK", "VERSUS")
RETREATS = ("RETREAT", "FALL_BACK")
VERBS = (
    *(*MOVES, *ATTACKS, *RETREATS, "STAY", "STAND", "ARRIVE", "HOLD", "TAKE", "DEFEND", "LOST", "LOSE", "DESTROY"),
    *("LEAVE", "REPLACE", "COMBINE", "CALLED", "CITIES"),
)
ALLY = "^(r[ou]u?m|hun|ita|fin)"  # each has so few units that its name may do for one
_MARKS = ("YOUR", "SOME")
_LONGEST_LINE = 600  # characters; clauses look at one another, so the work grows faster than the line
_IN_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_FIGURES = [*_IN_WORDS.split(), "seventeen", "eighteen", "nineteen", "twenty"]
_SPELLINGS = (*phrases.KEYWORDS, "moves", "attacks", "advances", "stays", "replacements", "rolled", "exchange", "die")


@dataclass(eq=False)
class Phrase:
    """A head, such as a unit, a verb or a ratio, and the preposition that leads to it."""

    kind: str
    token: Token
    after: str | None = None
    marks: tuple[str, ...] = ()  # YOUR or SOME
    parts: list["Phrase"] = field(default_factory=list)  # what describes or places a unit

    @property
    def text(self) -> str:
        return self.token.lower()

    @property
    def figures(self) -> list[int]:
        words = re.findall(r"\d+|[a-z]+", self.text)
        return [int(w) if w.isdigit() else _FIGURES.index(w) + 1 for w in words if w.isdigit() or w in _FIGURES]

    @property
    def offset(self) -> int:
        return offset_of(self.token)

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self.text) is not None

    def having(self, *kinds: str) -> list["Phrase"]:
        return [part for part in self.parts if part.kind in kinds]

    def out_of_place(self) -> LineError:
        word = self.token.strip()
        if self.kind == "HEDGE":
            help = "state only what was done, and start a remark with #"
            return fault(self.token, f"'{word}' may change what the line means", help)
        if self.kind == "WORD":
            if word.lower() in _SPELLINGS:
                return fault(self.token, f"'{word}' lacks the words that go with it", "start a remark with #")
            help = did_you_mean(word, _SPELLINGS) or "if it names a unit, describe that first; start a remark with #"
            return fault(self.token, f"'{word}' is no known word, unit or city", help)
        return fault(self.token, f"it is not clear what '{word}' belongs to", "give each order a line of its own")


class _Phrases(Transformer[Token, Any]):
    def phrase(self, tokens: list[Token]) -> Phrase:
        *leads, kind = (token.type for token in tokens)
        preposition = next((lead for lead in reversed(leads) if lead not in _MARKS), None)
        return Phrase(kind, tokens[-1], preposition, tuple(lead for lead in leads if lead in _MARKS))

    def line(self, children: list[Phrase | Token]) -> list[Phrase]:
        return [child for child in children if isinstance(child, Phrase)]


_PARSER: LineParser[list[Phrase]] = LineParser(GRAMMARS / "russian_campaign_mail.lark", _Phrases(), lexer="basic")


@lru_cache(maxsize=512)  # an audit may read a log several times
def _parsed(text: str) -> list[Phrase] | None:
    return _PARSER.attempt(text)


def parse(text: str) -> list[Phrase]:
    """The phrases are the caller's own, to change."""
    found = _parsed(text) if len(text) <= _LONGEST_LINE else None
    if found is None:
        raise LineError(NO_STATEMENT, help="start a remark with #")
    joined: list[Phrase] = []
    for phrase in (Phrase(each.kind, each.token, each.after, each.marks) for each in found):
        last = joined[-1] if joined else None
        if last and last.kind == phrase.kind == "WORD" and not phrase.after and _are_one_name(last, phrase):
            last.token = token_at("WORD", f"{last.token} {phrase.token}", offset_of(last.token))
        else:
            joined.append(phrase)
    return joined


def _are_one_name(first: Phrase, second: Phrase) -> bool:
    is_next = offset_of(second.token) == offset_of(first.token) + len(first.token) + 1
    return is_next and first.token[0].isupper() and second.token[0].isupper()


def is_proper_name(phrase: Phrase) -> bool:
    """Whether an unknown word is written as a name is, and is no slip for a word of the game."""
    return phrase.token.istitle() and not did_you_mean(phrase.token, _SPELLINGS)
