"""The clauses of a mail that tell of a battle: who attacks, at what odds, with what support and result."""

import re
from collections.abc import Iterable, Sequence

from auditor.games.russian_campaign import events
from auditor.games.russian_campaign.odds import Odds
from auditor.games.russian_campaign.reader import phrases
from auditor.games.russian_campaign.reader.attacks import AttackLine, code_of
from auditor.games.russian_campaign.reader.drafts import draft
from auditor.games.russian_campaign.reader.mail.clauses import Clause
from auditor.games.russian_campaign.reader.mail.routes import hex_of
from auditor.games.russian_campaign.reader.mail.words import PLACES, Phrase
from auditor.games.russian_campaign.reader.phrases import Fields, fault
from auditor.kit import name_key, offset_of, token_at

DETAILS = (
    *("RATIO", "DIE", "CODE", "SUPPORT", "SHIFT", "DOUBLED", "AUTOMATIC", "CHOOSE", "INSTEAD", "AS_ASKED", "IF"),
    *("TRAPPED", "NO_GROUP", "STRENGTH"),
)


def with_sources(found: list[Phrase]) -> list[Phrase]:
    """In a line with a Stuka or a barrage, marks the HQ that it is traced to, and its hex."""
    supports = [phrase for phrase in found if phrase.kind == "SUPPORT"]
    kept: list[Phrase] = []
    for index, phrase in enumerate(found):
        following = found[index + 1] if index + 1 < len(found) else phrase
        last = next((each for each in reversed(kept[-2:]) if each.text != "("), phrase)
        moves = following.kind in ("MOVE", "RAIL", "STAY", "REPLACE") or following.after == "TO"
        moves &= last.kind != "SUPPORT" or following.kind not in PLACES
        if supports and phrase.kind == "HQ" and phrase.says("stavka") != is_stuka(supports[0]) and not moves:
            phrase.kind = "SOURCE"
        elif last.kind == "SOURCE" and phrase.kind in PLACES and phrase.after in (None, "AT") and not last.parts:
            last.parts.append(phrase)
            continue
        kept.append(phrase)
    return kept


def is_stuka(support: Phrase) -> bool:
    return support.says("stuka|air")


def support_fields(support: Phrase | None, sources: Iterable[Phrase], ranges: Iterable[Phrase]) -> Fields:
    fields: Fields = {"support": "stuka" if is_stuka(support) else "barrage"} if support else {}
    for source in sources:
        fields |= {"support_from": phrases.tidy(source.token)} if source.token else {}
        for place in filter(None, map(hex_of, source.parts)):
            fields["support_hex"] = place
    for distance in ranges:
        if fields.setdefault("support_range", (distance.figures or [1])[0]) != (distance.figures or [1])[0]:
            raise fault(distance.token, "the line gives two ranges")
    return fields


def target_key(name: str) -> str:
    return name_key(name).replace(" ", "")


class Fight:
    """What a line adds to one battle."""

    def __init__(self, line: AttackLine, result_so_far: Fields, *, is_writers_attack: bool) -> None:
        self.line = line
        self._before = result_so_far
        self._is_writers_attack = is_writers_attack
        self._ratios: list[Phrase] = []
        self._strengths: list[Phrase] = []
        self._shifts: list[Phrase] = []

    @property
    def result(self) -> Fields:
        return self._before | self.line.result

    @property
    def code(self) -> str | None:
        """The result that losses and retreats now follow from: one that is ordered for, or the one applied."""
        return self.line.awaited or self.result.get("applied") or self.result.get("rolled")

    def force(self, role: str) -> tuple[str, ...]:
        return tuple(self.line.attack.get(f"{role}s", ()))

    def add(self, clause: Clause, sentence: Sequence[Phrase]) -> None:
        line = self.line
        self._ratios += clause.take("RATIO")
        self._strengths += clause.take("STRENGTH")
        self._shifts += clause.take("SHIFT")
        line.attack |= {flag.kind.lower(): True for flag in clause.take("DOUBLED", "AUTOMATIC")}
        for support in clause.take("SUPPORT"):
            self.support(support_fields(support, (), ()), support)
        if "support" in line.attack:
            ranges = clause.take("DISTANCE") if _ranged(clause) else ()
            line.attack |= support_fields(None, clause.take("SOURCE"), ranges)
        details = clause.take(*DETAILS)
        _refuse_conditions(details, sentence)
        for last, detail in zip([None, *details], details, strict=False):
            if detail.kind == "DIE":
                if "die" in self.result:
                    raise fault(detail.token, "an attack has one die", "say which attack this die is for")
                line.add_die(
                    detail.token, phrases.die(token_at("DIE", str(detail.figures[-1]), offset_of(detail.token)))
                )
            elif detail.kind == "CODE":
                self._add_code(detail, last, clause, sentence)
            elif detail.kind in ("TRAPPED", "NO_GROUP"):
                reason = "no retreat" if detail.kind == "TRAPPED" else "no battlegroup"
                line.filling.append(draft(events.Excuse, detail.token, reason=reason))

    def support(self, fields: Fields, at: Phrase) -> None:
        if self.line.attack.get("support", fields["support"]) != fields["support"]:
            raise fault(at.token, "an attack may have one barrage or one Stuka")
        self.line.attack |= fields

    def _add_code(self, phrase: Phrase, last: Phrase | None, clause: Clause, sentence: Sequence[Phrase]) -> None:
        line, code, kinds = self.line, code_of(phrase.token), {each.kind for each in sentence}
        is_chosen = last is not None and last.kind == "CHOOSE"
        if (last and last.kind == "IF") or (phrase.after == "ON" and "die" not in self.result) or line.awaited:
            if is_chosen:
                raise fault(phrase.token, "a choice of result cannot be an order in advance", "write it after the die")
            line.await_result(code)
        elif "rolled" not in self.result and not is_chosen:
            line.result["rolled"], line.result_at = code, phrase.token
        elif code == self.code or (code == self.result.get("rolled") and not is_chosen):
            return
        elif is_chosen or kinds & {"INSTEAD", "AS_ASKED"}:
            chooser = "defender" if "AS_ASKED" in kinds else self._role_of(clause.party)
            line.result |= {"applied": code, "chosen_by": chooser}
            line.result_at = phrase.token
        else:
            help = f"if the result was changed, write `defender takes {code}`"
            raise fault(phrase.token, "the attack is given two results", help)

    def _role_of(self, party: Phrase | None) -> str | None:
        if party is None or party.token.type == "ROLE":
            return phrases.role(party.token if party else None)
        return self.role_of(party) if self._is_writers_attack or party.token.type == "SIDE" else None

    def role_of(self, party: Phrase) -> str:
        if party.token.type == "SIDE":
            return "attacker" if phrases.side(party.token) == self.line.side else "defender"
        return "attacker" if bool(re.match(r"(i|we|mine)\b", party.text)) == self._is_writers_attack else "defender"

    def finish(self) -> AttackLine:
        """Ratios wait until now, since what they are depends on whether the attack has support."""
        line = self.line
        if self._strengths:
            if len(self._strengths) > 2:
                raise self._strengths[2].out_of_place()
            line.attack |= zip(
                ("attack_factors", "defence_factors"), (s.figures[0] for s in self._strengths), strict=False
            )
        last: list[int] = []
        for ratio in sorted(self._ratios, key=lambda each: 1 in each.figures[-2:]):  # totals may follow their odds
            figures = ratio.figures[-2:]
            if figures == last:
                continue
            if 1 in last and "support" not in line.attack and not _reduces_to(last, figures):
                raise fault(ratio.token, "the odds change, and nothing says why", "name the Stuka or the barrage")
            line.add_ratio(ratio.token, *figures)
            last = figures
        if self._shifts and "support" not in line.attack:
            raise fault(
                self._shifts[0].token, "the odds are shifted, and nothing says why", "name the Stuka or the barrage"
            )
        return line


def _refuse_conditions(details: list[Phrase], sentence: Sequence[Phrase]) -> None:
    """`if` and `instead` are read only of a result."""
    has_result = any(each.kind == "CODE" for each in sentence)
    for detail, following in zip(details, [*details[1:], None], strict=False):
        is_loose_if = detail.kind == "IF" and not (following and following.kind == "CODE")
        if is_loose_if or (detail.kind == "INSTEAD" and not has_result):
            raise Phrase("HEDGE", detail.token).out_of_place()


def _ranged(clause: Clause) -> bool:
    return clause.action not in ("RETREAT", "FALL_BACK", "MOVE", "LEAVE") and not any(
        subject.kind == "GROUP" for subject in clause.subjects
    )


def _reduces_to(totals: list[int], odds: list[int]) -> bool:
    return 0 not in (*totals, *odds) and Odds.of(odds[0], odds[1]) in (
        Odds.of(totals[0], totals[1] * n) for n in (1, 2)
    )
