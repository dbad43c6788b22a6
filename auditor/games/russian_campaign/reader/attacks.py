"""What one line says of a battle."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.calendar import Side, enemy_of
from auditor.games.russian_campaign.geography import hex_name
from auditor.games.russian_campaign.odds import Odds
from auditor.games.russian_campaign.reader import drafts, phrases
from auditor.games.russian_campaign.reader.drafts import Draft, Named, Parts, draft
from auditor.games.russian_campaign.reader.phrases import Fields, fault
from auditor.kit import Token, Tree, column_of, did_you_mean, name_key

_LONG_CODES = {"CONTACT": "C", "EXCHANGE": "EX", "DL": "D1"}  # the rules themselves misprint D1
_CLAUSE_WORDS = ("barrage", "stuka", "doubled", "defender", "attacker", "battlegroup", "die")
_RANGE = re.compile(r"(?:at +)?(?:(?:range|distance) *(\d{1,3})|(\d{1,3}) +hex(?:es)?(?: +away)?)", re.IGNORECASE)


class AttackLine:
    """What one line says of a battle."""

    def __init__(self, target: Token, side: Side | None) -> None:
        self.target = target
        self.side = side
        self.label: str | None = None  # the number that a mail gives the attack
        self.battle: int | None = None  # the one that it adds to, where its target does not tell
        self.attack: Fields = {}
        self.result: Fields = {}
        self.result_at = target
        self.described: list[Draft] = []
        self.orders: dict[str, list[Draft]] = {}  # by the result that they wait for
        self.awaited: str | None = None  # the result for which orders are being given
        self.aftermath: list[Draft] = []

    @property
    def hexes(self) -> tuple[str, ...]:
        names = [hex_name(word) for word in re.split(r"(?i)(?:[ ,/&+]|\band\b)+", self.target.strip())]
        return tuple(dict.fromkeys(filter(None, names))) if all(names) else ()

    @property
    def filling(self) -> list[Draft]:
        """Where the next loss or retreat belongs."""
        return self.orders[self.awaited] if self.awaited else self.aftermath

    def await_result(self, code: str) -> None:
        self.awaited = code
        self.orders.setdefault(code, [])

    def add_die(self, token: Token, face: int) -> None:
        self.result["die"], self.result_at, self.awaited = face, token, None

    def add_ratio(self, token: Token, left: int, right: int) -> None:
        """Ratios come in the order: totals, odds, odds after support. Any may be left out."""
        if not (left and right):
            raise fault(token, "neither side of a ratio can be 0")
        known, odds, are_odds = self.attack, str(Odds.of(left, right)), 1 in (left, right)
        if are_odds and "support" in known and "shifted_odds" not in known:
            known["shifted_odds"] = odds
        elif "shifted_odds" in known and "odds" not in known:  # the support was named before both odds
            known["odds"], known["shifted_odds"] = known["shifted_odds"], odds
        elif are_odds and "odds" not in known:
            known["odds"] = odds
        elif are_odds and "attack_factors" not in known:  # the last ratio was totals, such as 12-1
            known["attack_factors"], known["defence_factors"] = phrases.numbers(known["odds"])
            known["odds"] = odds
        elif "attack_factors" not in known:
            known["attack_factors"], known["defence_factors"] = left, right
        else:
            raise fault(token, f"'{token}' is one ratio too many", "write `16-7 = 2-1, barrage = 5-1`")


class WrittenAttack(AttackLine):
    """An attack line of the notation, gathered clause by clause."""

    def __init__(self, tree: Tree[Any], side: Side | None) -> None:
        super().__init__(Parts(tree.children).tokens[0], side)
        kinds = [clause.data for clause in Parts(tree.children).trees]
        self._lists_orders = kinds.count("outcome") > 1 and any(kind.startswith("battle_") for kind in kinds)
        for clause in tree.children[1:]:
            if isinstance(clause, Token):
                self._word(clause)
            else:
                getattr(self, f"_{clause.data}")(Parts(clause.children))  # a method for each rule, as in a Transformer

    def _word(self, word: Token) -> None:
        if word.type == "DIE":
            if "die" in self.result:
                raise fault(word, "an attack has one die", "give each attack a line of its own")
            self.add_die(word, phrases.die(word))
        elif word.type in ("DOUBLED", "AUTOMATIC"):
            self.attack[word.type.lower()] = True
        elif word.type in ("CANNOT_RETREAT", "NO_BATTLEGROUP"):
            reason = "no retreat" if word.type == "CANNOT_RETREAT" else "no battlegroup"
            self.filling.append(draft(events.Excuse, word, reason=reason))

    def _forces(self, parts: Parts) -> None:
        for force, side in zip(parts.trees, (self.side, enemy_of(self.side)), strict=True):
            units = [_checked(unit) for unit in Parts(force.children).names()]
            self.attack[str(force.data)] = tuple({name_key(unit.name): unit.name for unit in units}.values())
            self.described += [item for unit in units for item in unit.described(side=side)]

    def _odds(self, parts: Parts) -> None:
        self.add_ratio(parts.tokens[0], *phrases.numbers(parts.tokens[0]))

    def _support(self, parts: Parts) -> None:
        word, *rest = parts.tokens
        if "support" in self.attack:
            raise fault(word, "an attack's line may name one barrage or one Stuka")
        self.attack["support"] = "stuka" if "stuka" in word.lower() else "barrage"
        text = " ".join(token.strip("()") for token in rest).replace(",", " ")
        if distance := _RANGE.search(text):
            self.attack["support_range"] = int(distance[1] or distance[2])
        words = [word for word in _RANGE.sub("", text).split() if word.lower() not in ("at", "in", "from")]
        if words and hex_name(words[-1]):
            self.attack["support_hex"] = hex_name(words.pop())
        if any(char.isdigit() for char in "".join(words)) and "stavka" in text.lower():
            raise fault(rest[0], "this is neither STAVKA's hex nor a range", "write `(STAVKA N14)` or `(range 5)`")
        if words:
            self.attack["support_from"] = " ".join(words)

    def _outcome(self, parts: Parts) -> None:
        """A result code is what was rolled if it follows the die or stands alone, and else heads an order."""
        token = parts.all("CODE")[0]
        code, lead = code_of(token), (parts["RESULT_IS"] or "").lower().strip(" :")
        items = list(_order_items(parts, code))
        stands_alone = not (items or parts["COLON"] or self.orders or self.result or self._lists_orders)
        if lead != "if" and "rolled" not in self.result and ("die" in self.result or lead or stands_alone):
            self.result["rolled"], self.result_at, self.awaited = code, token, None
            self.orders.setdefault(code, []).extend(items)
        elif "rolled" in self.result and not (items or parts["COLON"] or lead):
            help = f"if the result was changed, write `defender takes {code}`"
            raise fault(token, "the line gives two results", help)
        else:
            self.await_result(code)
            self.filling.extend(items)

    def _swap(self, parts: Parts) -> None:
        words, code = parts.tokens[0], code_of(parts.tokens[1])
        if self.awaited:
            raise fault(words, "a choice of result cannot be an order in advance", "write it after the die and result")
        self.result |= {"applied": code, "chosen_by": phrases.role(words)}
        self.result_at = words
        self.aftermath += _order_items(parts, code)

    def _battle_loss(self, parts: Parts) -> None:
        for token in parts.all("NAME"):
            self.filling.append(draft(events.Loss, token, unit=_checked(Named(token)).name))

    def _battle_retreat(self, parts: Parts) -> None:
        self.filling.append(draft(events.Retreat, parts.tokens[0], role=phrases.role(parts.tokens[0]), **parts.path()))

    def _battle_remnant(self, parts: Parts) -> None:
        source = parts["FROM"]
        names = {bool(source and column_of(name) > column_of(source)): name for name in parts.all("NAME")}
        parent = phrases.tidy(names[True]) if True in names else None
        self.filling.extend(drafts.remnant(parts, names.get(False), parent, parent or (*self.hexes, self.target)[0]))


def code_of(token: Token) -> str:
    return _LONG_CODES.get(token.upper(), token.upper())


def _order_items(parts: Parts, code: str) -> Iterator[Draft]:
    """After a result, a name is a loss and a hex is a retreat; a name just before a hex with `to` retreats there.

    A comma parts the two where the result costs a unit: in `D1 4A, retreats to M17` it is the others who go.
    """
    tokens = parts.all("NAME", "LOST", "TO", "RETREATS", "THEN_GOES", "PATH")
    ways_on = ("TO", "RETREATS", *("PATH", "THEN_GOES") * (code in ("DR", "AR")))
    role = "attacker" if code.startswith("A") else "defender"
    unit, from_start = None, True
    for token, following in pairwise([*tokens, Token("END", "")]):
        if token.type == "NAME":
            unit = _checked(Named(token)).name
            if following.type not in ways_on:
                yield drafts.loss(unit, following) if following.type == "LOST" else draft(events.Loss, token, unit=unit)
                unit = None
        elif token.type == "PATH":
            yield draft(events.Retreat, token, unit=unit, role=role, **phrases.path([token], from_start=from_start))
            unit = None
        from_start = token.type != "TO"


def _checked(unit: Named) -> Named:
    """Free text swallows a misspelt keyword, which must not pass for a unit."""
    first = unit.name.split()[0]
    if first.isalpha() and first.lower() not in ("stavka", "stalin") and (near := did_you_mean(first, _CLAUSE_WORDS)):
        raise fault(unit.token, f"'{unit.name}' does not look like a unit", near)
    return unit
