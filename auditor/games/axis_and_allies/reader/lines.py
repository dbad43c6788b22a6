"""Reads the lines of a typed Axis & Allies log in order: headings here, statements in the modules beside this."""

import re
from collections.abc import Iterable, Iterator
from copy import copy

from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.log_traits import TYPED
from auditor.games.axis_and_allies.reader import economy, fights, idiom, moves, opening, volleys
from auditor.games.axis_and_allies.reader.context import Adrift, Context, Standing, statement
from auditor.games.axis_and_allies.reader.stacks import HARMED, lead_of, money_in
from auditor.games.axis_and_allies.reader.syntax import (
    KEYWORDS,
    Phrase,
    Phrases,
    Throw,
    faces_in,
    fault,
    number_in,
    parse,
    typed,
)
from auditor.games.axis_and_allies.replay import Setup
from auditor.kit import Event, Line, LineError, Record, Token, Tree, Unread, Where, did_you_mean

_NOTHING = frozenset({"none", "nothing", "no attacks", "no moves", "n/a"})
_ASIDES = frozenset({"ool", "order of loss", "left", "remaining", "survivors"})
"""Labels of lists that change nothing: a wish about losses to come, and a dice server's running count."""
_ATTACKS = frozenset({"combat", "combat phase", "attacks"})
"""Mails head their combat moves with these. Once those are made, the same words begin the battles."""
_TURN_HEADING = re.compile(r" *(?:round|turn) *\d+[ ,:]+\w+[^:]*$", re.IGNORECASE)
_FIGHT_HEADING = re.compile(r" *(?:\w+ +)?(?:battle|raid)\b[^>]*$", re.IGNORECASE)
_SHORT_ROUND = re.compile(r" *r *(?P<number>\d{1,2})\b *:?", re.IGNORECASE)
_NUMBERED_ATTACK = re.compile(r"[> ]*# *\d+ *[-:.] *(?P<place>[^\W\d][^(#]*)")


class Reader:
    def __init__(self, context: Context, record: Record) -> None:
        self._context = context
        self._record = record
        context.earlier = record.events
        record.setup = Setup(board=context.board, log=TYPED)

    def where(self, line: Line) -> Where:
        self._context.line = line
        return self._context.where()

    def read(self, line: Line) -> Iterable[Event]:
        context = self._context
        skipped = self._comments_before(line)
        context.last_line, context.line, context.events, context.amendments = context.line, line, [], []
        for comment in skipped:
            _note_numbered_attack(context, comment)
        before = copy(context.now)
        try:
            text = _after_short_round(context, line.text.rstrip(".; ") or line.text)
            if text.strip() and not idiom.is_idle(text):
                _read(context, parse(text))
        except Adrift:
            context.now = before
            return [Unread(text=line.text.strip(), **context.where())]
        except LineError:
            context.now = _after_failure(before, line.text)
            raise
        for old, new in context.amendments:
            events = context.events if old in context.events else self._record.events
            index = next(index for index in reversed(range(len(events))) if events[index] is old)
            events[index : index + 1] = new
        return context.events

    def _comments_before(self, line: Line) -> Iterable[str]:
        last = self._context.line
        return self._record.texts.get(line.file, ())[last.number if last.file == line.file else 0 : line.number - 1]


def _note_numbered_attack(context: Context, comment: str) -> None:
    """Club mails head each attack `#1 - Ukr (3 inf)`. Here that is a comment, but it still names the objective."""
    if heading := _NUMBERED_ATTACK.match(comment):
        places = context.names.places.named(heading["place"])
        context.now.objective = next(iter(places)) if len(places) == 1 else None


def _after_short_round(context: Context, text: str) -> str:
    """`R2` is the next round of a battle that is still going on, and otherwise Russia's turn. Returns what is left."""
    now, heading = context.now, _SHORT_ROUND.match(text)
    if not (heading and now.fight) or fights.is_over(context):
        return text
    number, russia_is_next = int(heading["number"]), now.player == context.board.turn_order[-1]
    if number - now.rounds.number not in (0, 1) or (russia_is_next and number - 1 == now.round):
        return text
    now.rounds = now.rounds.after_heading(number)
    return " " * heading.end() + text[heading.end() :]


def _after_failure(before: Standing, text: str) -> Standing:
    """What stands under a heading that cannot be read must not be laid to the turn or the battle above it."""
    if _TURN_HEADING.match(text) and not (before.fight and re.search(r"(?i)\b(?:rolls?|loses?|retreats?)\b", text)):
        return Standing(lost_turn=True)
    if _FIGHT_HEADING.match(text):
        before.fight, before.roller, before.lost_fight = None, None, True
    return before


def _read(context: Context, line: Tree) -> None:
    heading = line.children[0] if line.children[0].data != "statements" else None
    statements = list(_joined(line.children[-1].children)) if line.children[-1].data == "statements" else []
    if heading is None:
        pass
    elif heading.data == "round_heading":
        statements = _round(context, int(heading.children[0]), statements)
    elif heading.data == "phase_heading":
        _phase(context, " ".join(heading.children[0].lower().split()))
    else:
        opening.begin(context, heading.children[0])
    for node in statements:
        if isinstance(node, int):
            context.state_cash(node)
        else:
            context.carry_out(node)


def _joined(statements: list[Tree | int]) -> Iterator[Tree | int]:
    """Put the groups of `rolls 3 inf: 1 4 6; 2 arm: 3 5` back together, so that they make one volley."""
    roll: Tree | None = None
    for node in statements:
        if roll and not isinstance(node, int) and node.data == "further_group":
            roll.children[-1] = Tree("groups", [*roll.children[-1].children, node])
            continue
        if roll:
            yield roll
        roll = (
            Tree(node.data, list(node.children)) if not isinstance(node, int) and node.data.endswith("roll") else None
        )
        if roll is None:
            yield node
    if roll:
        yield roll


def _round(context: Context, number: int, statements: list[Tree | int]) -> list[Tree | int]:
    """`round 2, Germany` begins a turn, and `round 2` within a battle a combat round. Returns what is left to read."""
    first = statements[0] if statements else None
    if first is not None and not isinstance(first, int) and first.data == "bare":
        phrases, paid, _ = first.children
        if context.now.fight is None or not any(word.text.isdecimal() for word in phrases[0]):
            _begin_turn(context, number, phrases, paid)
            return statements[1:]
    if context.now.fight is None and not (context.now.lost_fight or context.now.lost_turn):
        raise context.error("whose turn this is is not said", f"name the power, as in `round {number}, Germany`")
    if number < 1:
        raise context.error("the first combat round is round 1")
    fights.current(context)
    context.now.rounds = context.now.rounds.after_heading(number)
    return statements


def _begin_turn(context: Context, number: int, phrases: Phrases, cash: Token | None) -> None:
    power, *rest = phrases
    player = context.names.powers.get(power)
    if number < 1:
        raise context.error("the first round is round 1")
    context.begin_turn(number, player)
    if cash:
        context.state_cash(number_in(cash))
    for phrase in rest:
        if (amount := money_in(phrase)) is None:
            raise fault(
                phrase, f"'{typed(phrase)}' is no amount of money", "only the cash in hand may follow the power"
            )
        context.state_cash(amount)


@statement
def turn(context: Context, phrases: Phrases, number: Token, cash: Token | None) -> None:
    _begin_turn(context, int(number), phrases, cash)


def _phase(context: Context, heading: str) -> None:
    if heading.startswith("n"):
        context.enter(Phase.NONCOMBAT_MOVE)
    elif heading.startswith("move"):
        moves.enter_movement(context)
    elif heading == "cm" or "move" in heading or (heading in _ATTACKS and not context.past(Phase.PURCHASE)):
        context.enter(Phase.COMBAT_MOVE)
        context.now.headed = True
    else:
        context.enter(Phase.COMBAT)


@statement
def bare(context: Context, phrases: Phrases, paid: Token | None, saved: int | None) -> None:
    """A list with no keyword: `G2`, `Ger 34/35`, or units that are bought, moved, placed or hit, by the phase."""
    *power, last = first = phrases[0]
    if len(phrases) == 1 and typed(first).lower() in _NOTHING:
        return
    if power and context.names.powers.meanings(power) and len(last.text) < 14:
        if last.text.isdecimal():
            _begin_turn(context, int(last.text), (tuple(power), *phrases[1:]), paid)
            return
        if re.fullmatch(r"\d+/\d+", last.text):
            economy.collect(context, tuple(power), *map(int, last.text.split("/")))
            return
    if len(phrases) == 1 and _heads_a_battle(context, first):
        return
    lead = lead_of(first, context.names)
    if not lead and phrases[-1][-1].text in HARMED:
        lead = first[: context.names.powers.leading(first)]
    known = first[0].text.isdecimal() or context.names.units.leading(first)
    if not (known or (lead and (context.names.places.meanings(lead) or context.names.powers.meanings(lead)))):
        words = lead or first
        raise _misspelt_keyword(words) or fault(words, f"'{typed(words)}' is no statement", "start a remark with #")
    _units_alone(context, lead, phrases, paid, saved)


def _heads_a_battle(context: Context, words: Phrase) -> bool:
    """Open the battle that a line such as `Karelia:` stands for, once the moves are made."""
    places = context.names.places.meanings(words) & {move.destination for move in context.now.moves}
    if context.now.phase != Phase.COMBAT or len(places) != 1 or context.names.powers.meanings(words):
        return False
    fights.open_battle(context, min(places))
    return True


def _misspelt_keyword(words: Phrase) -> LineError | None:
    for size in (2, 1):
        for start in range(min(2, len(words) - size + 1)):
            part = words[start : start + size]
            near = did_you_mean(
                typed(part), (keyword for keyword in KEYWORDS if keyword.count(" ") == size - 1), most=1
            )
            if near and len(typed(part)) > 2 and typed(part)[0].lower() == near.split("'")[1][0]:
                return fault(part, f"'{typed(part)}' begins no statement", near)
    return None


def _units_alone(context: Context, lead: Phrase, phrases: Phrases, paid: Token | None, saved: int | None) -> None:
    now, rest = context.now, (phrases[0][len(lead) :], *phrases[1:])
    if opening.stating(context) and lead:
        opening.holding(context, lead, rest)
    elif now.fight and now.roller and paid:
        volleys.further_group(context, phrases, None, None, None, Throw(faces_in(paid), None))
    elif now.phase == Phase.COMBAT and phrases[-1][-1].text in HARMED:
        _damage(context, lead, rest)
    elif now.phase == Phase.PURCHASE and not lead and not any(s.place for s in context.stacks(phrases, placed=True)):
        economy.buy(context, None, phrases, paid, None, saved)
    elif now.phase == Phase.PLACEMENT:
        economy.place(context, None, rest, lead)
    else:
        moves.bare_move(context, phrases)


def _damage(context: Context, who: Phrase, units: Phrases) -> None:
    stacks = context.stacks(units, placed=True)
    for stack in stacks:
        if stack.words[-1].text not in HARMED or not (who or stack.owner):
            raise fault(stack.words, "whose ship is damaged is not said", "write it as in `UK 1 bb damaged`")
    fights.take_losses(context, fights.party(context, who) if who else stacks[0].owner or "", stacks, None)


@statement
def labelled(context: Context, label: Phrases, items: Phrases) -> None:
    """`Karelia: 3 inf`, in a position, a placement or under an `attack` line."""
    if typed(label[0]).lower() in _ASIDES:
        return
    if label[0][-1].text.isdecimal() and context.names.powers.meanings(label[0][:-1]) and money_in(items[0]):
        bare(context, (*label, *items), None, None)  # `G2: 32 IPCs`
        return
    is_asset = money_in(items[0]) is not None or context.names.techs.meanings(items[0])
    if opening.stating(context) and is_asset and context.names.powers.meanings(label[0]):
        opening.has(context, label[0], items)
    elif opening.stating(context):
        for place in label:
            opening.holding(context, place, items)
    elif context.now.phase == Phase.PLACEMENT:
        economy.place(context, None, items, label[0])
    elif context.now.phase == Phase.COMBAT and items[-1][-1].text in HARMED:
        _damage(context, label[0], items)
    elif context.now.objective:
        moves.bare_move(context, ((*label[0], *items[0]), *items[1:]))
    else:
        help = "a position goes under a `setup` or `position` line, and dice after `rolls`"
        raise _misspelt_keyword(label[0]) or fault(label[0], f"'{typed(label[0])}' begins no statement here", help)


@statement
def hold(context: Context, who: Phrase | None, places: Phrases | None, survivors: Phrases | None) -> None:
    if opening.stating(context):
        opening.holds(context, who, places)
    else:
        fights.held(context, who, places, survivors)
