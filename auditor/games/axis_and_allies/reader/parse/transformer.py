"""Makes statements as Lark parses. Each attribute takes the parts of the grammar's rule of the same name.

A statement whose rule has no attribute here keeps the rule's name and parts.
"""

import re
from typing import Any

from auditor.games.axis_and_allies.events import Side
from auditor.games.axis_and_allies.reader.phrases import (
    Faces,
    Phrase,
    Phrases,
    WholeLineError,
    Word,
    faces_in,
    fault,
    without,
)
from auditor.games.axis_and_allies.reader.statements import Group, Journey, Place, Statement, Target, UnitList, Who, say
from auditor.kit import LineError, Token, Transformer, Tree, column_of, v_args

_PARTS = re.compile(r"(?i)x\d+$|\d+(?:/\d+)?|[^\W\d_](?:[^\W\d_]|[.'/])*?(?=x\d+$)|[^\W\d_](?:[^\W\d_]|[.'/])*|-")
_DIGITS = re.compile(r"\d+")
_CARRIED_OVER = r"(?i)sav|left|bank|hand|last|cash|carr|prev|kept|spare|unspent"
_MISSIONS = {
    "kamikaze": "kamikaze",
    "raid|sbr|bomb": "raid",
    "escort": "escort",
    "airlift|paradrop": "airlift",
    "train|rail": "entrain",
}
_ROLLS = ("roll", "nameless_roll", "side_roll")  # the last part of each is its groups

_Throw = tuple[Faces | None, int | None]  # the dice, and the hits that are claimed


def _number(token: str | int | None) -> int | None:
    """The first number in a token such as `(24 IPCs)`; 0 in one such as `no hits`."""
    if token is None:
        return None
    digits = _DIGITS.search(str(token))
    return int(digits[0]) if digits else 0


def _word(token: Token) -> Phrase:
    return (Word(token.lower(), column_of(token), str(token)),)


def _side(token: Token) -> Side:
    return "attacker" if token.lower().startswith("att") else "defender"


def _mission(word: Token) -> str:
    return next(name for words, name in _MISSIONS.items() if re.search(words, word.casefold()))


def _one_place(label: Phrases) -> Place:
    if label[1:]:
        raise fault(label[1], "a move has one origin here", "give each origin its own line")
    return Place(without(label[0], "from"))


def _journey(units: Phrases, *legs: Tree[Token] | None, **fields: Any) -> Journey:
    """Fold the legs, in whatever order they are written. `origin`, `cargo` and `landing` are fields as they stand."""
    stops: list[Place] = []
    kinds: list[str] = []
    detour: int | None = None
    for leg in filter(None, legs):
        parts: list[Any] = leg.children
        if leg.data == "purpose":
            fields["mission"], fields["target"] = _mission(parts[0]), parts[1] and Target(parts[1])
            if fields["mission"] in ("raid", "escort") and parts[1] and not stops:
                stops.append(Place(parts[1]))
        elif leg.data in ("step", "via"):
            # In `A > D via B > C`, all that follows `via` comes before D.
            detour = -1 if leg.data == "via" and stops else detour
            stops.insert(len(stops) if detour is None else detour, parts[-1])
            kinds.append("to" if leg.data == "step" and "to" in parts[0].lower().split() else leg.data)
        else:
            fields[str(leg.data)] = leg.data == "by_sea" or parts[0]
    fields |= {"via": "via" in kinds, "open_ended": kinds[:1] == ["via"] and "to" not in kinds}
    return Journey(UnitList(units, placed=True), stops=tuple(stops), **fields)


@v_args(inline=True)
class ToStatements(Transformer[Token, Any]):
    place, target = Place, Target
    NUMBER = ROUND_NUMBER = AMOUNT = HITS = STRENGTH = BONUS = staticmethod(_number)
    saving = cost = paying = dice_bought = staticmethod(_number)
    SIDE = STANCE = staticmethod(_side)
    dice = staticmethod(faces_in)

    def line(self, *parts: Any) -> tuple[Statement, ...]:
        """Joins `round 2` to a `Germany` after it, and `rolls 3 inf: 1 4 6` to a `; 2 arm: 3 5`."""
        line: list[Statement] = []
        for statement in self.statements(*parts):
            kind, head = line[-1] if line else say("")
            if kind == "round_heading" and not head[1:] and statement.kind == "bare":
                line[-1] = say(kind, *head, *statement.parts)
            elif kind in _ROLLS and statement.kind == "further_group":
                line[-1] = say(kind, *head[:-1], head[-1] + statement.parts)
            else:
                line.append(statement)
        return tuple(line)

    def statements(self, *parts: Statement | Tree[Any] | list[Statement] | None) -> list[Statement]:
        """A part is a list where one wording makes several statements."""
        flat = (each for part in parts if part for each in (part if isinstance(part, list) else [part]))
        return [say(str(each.data), *each.children) if isinstance(each, Tree) else each for each in flat]

    # Names

    def phrase(self, *tokens: Token) -> Phrase:
        words: list[Word] = []
        for token in tokens:
            if token.isalpha() or token.isdecimal():
                words += _word(token)
            else:
                column = column_of(token)
                words += (Word(part[0].lower(), column + part.start(), part[0]) for part in _PARTS.finditer(token))
        if not words:
            raise LineError(f"'{tokens[0]}' is no name or number", column_of(tokens[0]))
        return tuple(words)

    def who(self, words: Phrase | None) -> Who | None:
        return Who(words) if words else None

    def units(self, phrases: Phrases | None) -> UnitList:
        return UnitList(phrases or ())

    def placed_units(self, phrases: Phrases | None) -> UnitList:
        return UnitList(phrases or (), placed=True)

    def _all(self, *parts: Any) -> tuple[Any, ...]:
        return parts

    phrases = places = journey = groups = lots = _all

    # Headings and positions

    def bare(self, phrases: Phrases, paid: Token | None, saved: int | None) -> Statement:
        return say("bare", phrases, _number(paid), saved, paid)

    def turn(self, phrases: Phrases, number: int, cash: Token | None) -> Statement:
        return say("new_turn", number, Who(phrases[0]), _number(cash), phrases[1:])

    def phase_heading(self, token: Token) -> Statement:
        heading = " ".join(token.lower().split())
        if heading.startswith(("n", "move")):
            return say("new_phase", "noncombat move" if heading.startswith("n") else "movement")
        if heading == "cm" or "move" in heading:
            return say("new_phase", "combat move")
        return say("new_phase", "attacks" if heading in ("combat", "combat phase", "attacks") else "combat")

    def opening_heading(self, token: Token) -> Statement:
        return say("position", "set-up" if token.lower().startswith("set") else "unknown")

    def REST(self, token: Token) -> str:
        return "empty" if token.lower() == "empty" else "set-up"

    # Money

    def collect(self, who: Who | None, amount: int | None, balance: Token | None) -> Statement:
        """In `16 + 3 Bulgaria = 19` all is income, and so it may be in `16 + 3 = 19`. The turn will tell."""
        figures = [int(digits) for digits in _DIGITS.findall(balance or "")]
        if balance and figures[1:] and not re.search(_CARRIED_OVER, balance):
            adds_up, is_labelled = (
                (amount or 0) + figures[0] == figures[1],
                re.search(r"(?i)\b(?!ipc)[a-z].*=", balance),
            )
            if adds_up or is_labelled:
                message = f"'{balance.strip()}' is no sum of the income and the money saved"
                raise LineError(message, column_of(balance), width=len(balance), help="write `collect 27, total 30`")
        return say("collect", who, amount, figures[-1] if figures else None)

    def buy(
        self, who: Who | None, units: Phrases | None, paid: Token | None, lots: Any, saved: int | None
    ) -> Statement:
        cost = _number(paid)
        if units and lots:
            *priced, total = lots  # `4 inf (12), 2 arm (10)`, perhaps with a total
            units = sum(priced[::2], units)
            cost = _number(total) if total else cost and cost + sum(_number(price) or 0 for price in priced[1::2])
        return say("buy", who, UnitList(units or ()), cost, saved)

    def site_first(self, who: Who | None, sites: Phrases, units: UnitList) -> Statement:
        if sites[1:]:
            raise fault(sites[1], "units are placed in one territory at a time", "give each its own line")
        return say("deploy", who, units, Place(sites[0]))

    # Moves

    def move(self, *journeys: tuple[Any, ...]) -> Statement:
        return say("move", tuple(_journey(*parts) for parts in journeys))

    def labelled_move(self, label: Phrases, move: Statement) -> Statement:
        return say("move", *move.parts, _one_place(label))

    def way_first(self, way: tuple[Any, ...], units: Phrases) -> Statement:
        return say("move", (_journey(units, *way[1:], origin=_one_place(way[0])),))

    def mission(self, word: Token, units: Phrases, *parts: Any) -> Statement:
        *legs, target = parts
        return say("mission", _journey(units, *legs, mission=_mission(word), target=target))

    def attack(self, who: Who | None, place: Place, move: Statement | None) -> list[Statement]:
        return self.statements(say("attack", who, place), move)

    # Battles

    def battle(self, word: Token, place: Place) -> Statement:
        return say("battle", word.lower().split()[0], place)

    def aim(self, who: Who | None, gun: Phrase, target: Target) -> Statement:
        return say("aim", who, UnitList((gun,)), target)

    def throw(self, dice: Faces | Token, hits: int | None) -> _Throw:
        return faces_in(dice) if isinstance(dice, Token) else dice, hits

    def hits_alone(self, hits: int) -> _Throw:
        return None, hits

    def group(self, units: Phrases, at: int | None, target: Target | None, over: Place | None, throw: _Throw) -> Group:
        return Group(UnitList(units, placed=True), *throw, at, target, over)

    def nameless_roll(self, who: Who | None, verb: Token, throw: _Throw) -> Statement:
        """Its units are in `who`, as in `AA rolls 1 4`, or in the verb, as in `Germany bombs: 4`."""
        bombers = ((Word("bomber", column_of(verb), str(verb)),),) if verb.lower() == "bombs" else ()
        return say("nameless_roll", who, verb, (Group(UnitList(bombers, placed=True), *throw),))

    def labelled_roll(self, who: Phrases, groups: tuple[Group, ...]) -> Statement:
        if who[1:]:
            raise fault(who[1], "dice are rolled for one power at a time", "give each power its own line")
        return say("roll", Who(who[0]), "rolls", groups)

    def cause(self, words: Phrase | Token) -> Phrase:
        """Of the missions, only a kamikaze's is a cause of its own."""
        if not isinstance(words, Token):
            return words
        return (Word("kamikaze" if _mission(words) == "kamikaze" else "combat", column_of(words), str(words)),)

    def retreat(self, who: Who | None, units: UnitList, destination: Place | None, survivors: UnitList) -> Statement:
        return say("retreat", who, units if units.phrases else survivors, destination)

    def taken(self, place: Place, captor: Who | None, survivors: UnitList) -> Statement:
        return say("take", captor, place, None, survivors)

    # 1914

    def train(self, word: Token, *parts: Any) -> Statement:
        legs, units = parts[:-1], parts[-1] if parts else ()
        if legs and not isinstance(legs[0], Tree):
            legs = (Tree("origin", [Place(legs[0][0])]), *legs[1:])
        return say("train", _journey(units, *legs, mission=_mission(word)))

    def own_train(self, who: Who, *parts: Any) -> Statement:
        return say("train", *self.mission(*parts).parts, who)

    def hazard(self, who: Who | None, word: Token, place: Phrase | None, throw: _Throw) -> Statement:
        site = Place(without(place, "in")) if place else None
        return say("hazard", who, "mines" if "mine" in word.lower() else "barrage", site, *throw)

    def invest(self, who: Who | None, amount: int, where: Phrase | None, *roll: Any) -> list[Statement]:
        faces, bonus, upshot = roll
        if bonus is not None and not faces:
            raise WholeLineError("the die is not given", "write it as in `invest 3: 5 +1`")
        return self.statements(say("invest", who, amount, where), self.revolt_roll(who, *roll) if faces else upshot)

    def revolt_roll(self, who: Who | None, dice: Faces | Token, bonus: int | None, upshot: Any) -> list[Statement]:
        faces = faces_in(dice) if isinstance(dice, Token) else dice
        return self.statements(say("revolt_roll", who, faces, bonus), upshot)

    def revolt(self, who: Who | None, units: UnitList) -> list[Statement]:
        return self.statements(say("revolt", who, True), say("rebels", None, units) if units.phrases else None)

    def calm(self, who: Who | None) -> Statement:
        return say("revolt", who, False)
