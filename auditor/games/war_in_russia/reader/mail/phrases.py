"""The phrases of a line, as the grammar finds them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from auditor.games.war_in_russia.reader.mail.harmless import is_filler, is_remark
from auditor.games.war_in_russia.reader.statements import Unclear
from auditor.kit import GRAMMARS, Hex, LineError, LineParser, PostLex, Token, Transformer, Tree, column_of, v_args

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {
    **{word: value for value, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split())},
    **{word: value for value, word in enumerate(_ORDINALS.split(), 1)},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    "a": 1,
    "an": 1,
    "once": 1,
    "twice": 2,
    "thrice": 3,
    "twentieth": 20,
}
_PARTS = {
    "VERB": """
        PLOT CARRIED_OUT SUPPLY CHANGE_HQ TRANSFER SEND GIVE RECEIVE RENAME DISBAND MOVE MARCH RAIL ADVANCE RETREAT
        CANNOT_RETREAT STAY STOP REACH ATTACK STATIC INTERDICT AIRFIELD BOMB AIRLIFT TRAINING CAPTURE FALL LOSE CUT_OFF
        RELIEVE DESTROY FACTORY GARRISON COMBAT SAVE
    """,
    "PREPOSITION": "TO FROM AT ON OF FOR BY WITH UNDER THROUGH NEAR",
    "OWNER": "OWN ENEMY FRIENDLY",
    "THING": """
        HQ CORPS TROOP NUMBERED SEVERAL SORT GROUP IT ME YOU SIDE HEX THERE NORTH_CITY DIRECTION TERRAIN CLEAR WEATHER
        DATE PART_DATE TURN STOCK MODEL NUMBER NAME
    """,
    "ADVERB": """
        TIMES AGAIN EACH ALL TOO WILL FIRST SLOT NONE NOTICE URALS ACTIVE AIR_GROUPS MOD UNSURE AS_PLOTTED ROUGHLY
        HOSTILE AFTER_COMBAT BEFORE_COMBAT OTHER_TURN OUTCOME PARTLY TOPIC
    """,
    "ASIDE": "IDIOM MEASURE",
    "JOINT": "COMMA AND OR THEN AFTER BEFORE EXCEPT SO COLON OPEN CLOSE FULL_STOP QUERY",
}
_PART_OF = {kind: part for part, kinds in _PARTS.items() for kind in kinds.split()}


@dataclass(eq=False)
class Phrase:
    """`kind`, `role` and `owner` are names of the grammar's terminals."""

    part: str  # verb, mention, adverb, aside, denial or joint
    kind: str
    text: str
    column: int
    role: str | None = None  # the preposition before it
    owner: str | None = None
    others: list["Phrase"] = field(default_factory=list)  # the rest of a list that it heads
    hex: "Phrase | None" = None  # where it is said to be
    troops: "Phrase | None" = None  # what it is said to hold
    parent: "Phrase | None" = None  # the HQ that it is said to be under
    sort: "Phrase | None" = None  # what it is declared to be
    is_denied: bool = False
    is_described: bool = False  # "is" or the like follows it

    @property
    def is_unit(self) -> bool:
        return self.kind in ("HQ", "CORPS", "TROOP", "NAMED")

    @property
    def is_place(self) -> bool:
        return self.kind in ("HEX", "CITY", "NAME", "THERE", "NORTH_CITY")

    @property
    def is_vague(self) -> bool:
        """Whether it speaks of forces without naming them: "the panzers", "your corps"."""
        return self.kind in ("GROUP", "SORT")

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self.text, re.IGNORECASE) is not None

    @property
    def items(self) -> list["Phrase"]:
        return [self, *self.others]

    @property
    def as_hex(self) -> Hex:
        return Hex(*map(int, self.text.split(",")))

    @property
    def number(self) -> int:
        """The number in it, in figures or in words."""
        if figures := re.search(r"\d+", self.text):
            return int(figures[0])
        words = re.findall("[a-z]+", self.text.lower().replace("a pair", "two"))
        return sum(_VALUES.get(word) or _VALUES.get(word.removesuffix("th"), 0) for word in words)

    def error(self, message: str, help: str = "") -> LineError:
        return LineError(message, self.column, width=len(self.text), help=help)

    def left_over(self) -> LineError:
        return self.error(f"it is not clear what '{self.text}' does in this line", "write one order or fact to a line")

    def unclear(self, message: str, *readings: str) -> Unclear:
        help = "write " + " or ".join(f"`{reading}`" for reading in readings) if readings else ""
        return Unclear(message, self.column, width=len(self.text), help=help)


class _Tagger(PostLex):
    """Shows the parser only each word's part. The word itself, with its kind, is that token's value."""

    always_accept = tuple(_PART_OF)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        return (Token.new_borrow_pos(_PART_OF.get(word.type, word.type), word, word) for word in stream)


def _phrase(part: str, token: Token) -> Phrase:
    return Phrase(part, token.value.type, " ".join(token.split()), column_of(token))


@v_args(inline=True)
class _Phrases(Transformer[Token, Any]):
    def line(self, *parts: list[Phrase]) -> list[Phrase]:
        phrases, depth = list(chain(*parts)), 0
        for phrase in phrases:
            depth = max(depth + (phrase.kind == "OPEN") - (phrase.kind == "CLOSE"), 0)
            if depth and phrase.text == ";":  # it ends no sentence inside brackets
                phrase.kind = "COMMA"
        return phrases

    def run(self, *parts: Phrase) -> list[Phrase]:
        """A stray preposition or owner goes to what follows it, as in "to take", "by rail" or "your move"."""
        phrases: list[Phrase] = []
        strays: dict[str, str] = {}
        for phrase in parts:
            if phrase.kind == "NAME" and is_filler(phrase.text):
                if phrases and phrase.says("^(?:is|are|was|were|sits|stands|lies)$"):
                    phrases[-1].is_described = True
                strays |= {part: kind for part, kind in (("preposition", phrase.role), ("owner", phrase.owner)) if kind}
                continue
            if phrase.kind == "NAME" and is_remark(phrase.text):
                phrase.part, phrase.kind = "aside", "REMARK"
            if phrase.says("^join") and not any(each.part == "mention" for each in parts[parts.index(phrase) :]):
                phrase.part, phrase.kind = "aside", "REMARK"  # "joins in"
            if phrase.part in ("preposition", "owner"):
                strays[phrase.part] = phrase.kind
                continue
            phrase.role, phrase.owner = phrase.role or strays.get("preposition"), phrase.owner or strays.get("owner")
            phrases.append(phrase)
            if phrase.part != "adverb" or phrase.kind in ("TOPIC", "URALS", "NOTICE"):
                strays.clear()
        return phrases

    def mention(self, *parts: Phrase) -> Phrase:
        said = {phrase.part: phrase.kind for phrase in parts}
        thing = parts[-1]
        thing.role, thing.owner = said.get("preposition"), said.get("owner")
        return thing

    def joint(self, token: Token) -> list[Phrase]:
        return [_phrase("joint", token)]

    numbering = joint

    def thing(self, token: Token) -> Phrase:
        return _phrase("mention", token)

    def __default__(self, rule: str, children: list[Any], meta: object) -> Any:
        if rule.startswith("_"):
            return Tree(rule, children)
        return _phrase(str(rule), children[0])


PARSER: LineParser[list[Phrase]] = LineParser(
    GRAMMARS / "war_in_russia_mail.lark", _Phrases(), lexer="basic", tagger=_Tagger()
)
