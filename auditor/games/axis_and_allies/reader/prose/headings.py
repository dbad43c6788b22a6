"""What a sentence may begin with: the heading of a turn, a phase, a battle or a combat round."""

from collections.abc import Callable, Sequence
from itertools import dropwhile, takewhile

from auditor.games.axis_and_allies.events import Phase
from auditor.games.axis_and_allies.reader.prose.context import Context
from auditor.games.axis_and_allies.reader.prose.parts import (
    PAUSES,
    Clause,
    Part,
    Stray,
    classes,
    first_of,
    has,
    kinds_in,
    spoken,
)
from auditor.games.axis_and_allies.reader.prose.scenes import (
    battle_named,
    begin_battle,
    begin_unnamed_battle,
    require_battle,
    with_site_detached,
)
from auditor.games.axis_and_allies.reader.statements import Who

_PHASES = {"cm": "combat move", "ncm": "noncombat move", "move": "movement", "attack": "attacks", "battle": "attacks"}
_STEPS = {"buy": Phase.PURCHASE, "place": Phase.PLACEMENT, "muster": Phase.PLACEMENT, "collect": Phase.INCOME}
_TITLES = classes("research roll dice land cash lose spend ipc sea") | {*_PHASES, *_STEPS}
_OF_TURN = classes("round me for in next")

Opening = Callable[[], list[Part]]
"""Tells a heading, and gives the rest of its sentence."""


def heading_of(context: Context, sentence: list[Part]) -> Opening | None:
    sentence = with_site_detached(context, sentence)
    said = spoken(sentence)
    if parts := _turn_heading(context, sentence):
        return lambda: _begin_turn(context, parts, sentence[len(parts) :])
    titles = [part for part in said if not _is_writer(context, part)]
    if titles and _TITLES.issuperset(kinds_in(titles)):  # `My combat moves`, `Mobilisation and income`
        return lambda: _begin_phase(context, titles, [])
    if site := battle_named(context, sentence):
        return lambda: begin_battle(context, site, sentence)
    if number := _combat_round(context, said):
        return lambda: _begin_round(context, number, sentence)
    label = first_of(dropwhile(lambda part: part.kind in ("in", "for", "me") and not part.name, said))
    if label.kind in ("cm", "ncm", "battle") and not has(said, "no"):  # `In non-combat, 2 inf go ...`
        rest = sentence[sentence.index(label) + 1 :]
        return lambda: _begin_phase(context, [label], rest[1:] if first_of(rest).kind == "move" else rest)
    return None


def _is_writer(context: Context, part: Part) -> bool:
    player = context.log.turn.player
    return part.kind == "me" or (part.kind == "name" and player is not None and context.power(part) == player)


def _turn_heading(context: Context, sentence: Sequence[Part]) -> list[Part]:
    """The parts at its start that name a power and a round, in any order: `Japan's first turn`, `rd 1 germany`."""
    kinds = {*_OF_TURN, *PAUSES, "number", "ordinal"}
    run = list(takewhile(lambda part: part.kind == "name" or (part.kind in kinds and not part.name), sentence))
    powers = [part for part in run if context.power(part)]
    figures = [part for part in run if part.number is not None]
    if not (powers and figures and _may_begin_turn(context, figures, sentence[len(run) :], sentence[-1])):
        return []
    number = next((part for part in figures if part.kind == "round"), figures[0])
    return run[: max(run.index(powers[0]), run.index(number)) + 1]


def _may_begin_turn(context: Context, figures: Sequence[Part], rest: Sequence[Part], last: Part) -> bool:
    """Within a turn, `round 2 Germany 1 4` and `Germany 3` may as well give dice or money."""
    turn, is_round = context.log.turn, figures[0].kind == "round"
    is_due = figures[0].number in (turn.round, (turn.round or 0) + 1)
    if turn.phase == Phase.COMBAT or turn.scene:
        return is_round and is_due and not figures[1:] and (not rest or has(rest, "money")) and last.kind != "colon"
    return is_round or not turn.player or (is_due and not rest and turn.phase == Phase.INCOME)


def _begin_turn(context: Context, parts: list[Part], rest: list[Part]) -> list[Part]:
    heading = Clause("", parts)
    power = first_of(part for part in parts if context.power(part))
    number = first_of(part for part in reversed(parts) if part.number is not None).number
    heading.take_if(lambda part: part is power or part.number == number)
    if other := heading.take_if(lambda part: part.number is not None):
        raise Stray(other[0])
    heading.finish(_OF_TURN)
    context.tell("new_turn", number, Who((power.word,), context.power(power)), None, ())
    rest = [part for part in rest if not (part.kind in ("round", "next") and part.number in (None, number))]
    if [part.kind for part in spoken(rest)] in (["money"], ["number"]):
        context.tell("cash", spoken(rest)[0].number)
        return []
    return rest


def _begin_phase(context: Context, titles: Sequence[Part], rest: list[Part]) -> list[Part]:
    """Of two phases in one title, the second begins with its first statement."""
    log, kind = context.log, "ncm" if has(titles, "ncm") else titles[0].kind
    log.mover()
    if kind == "land" and log.past(Phase.COMBAT_MOVE) and Phase.NONCOMBAT_MOVE in log.phases:
        kind = "ncm"
    if kind in _PHASES and not (kind == "battle" and log.turn.phase == Phase.COMBAT):
        context.tell("new_phase", _PHASES[kind])
    elif kind in _STEPS:
        log.enter(_STEPS[kind])
    elif kind in ("roll", "dice") and log.turn.phase == Phase.COMBAT_MOVE:
        log.enter(Phase.COMBAT)
    if kind == "battle" and titles[0].text.startswith(("sea", "naval", "land")):
        begin_unnamed_battle(context, titles[0])
    return rest


def _combat_round(context: Context, said: Sequence[Part]) -> Part | None:
    turn = context.log.turn
    rounds = (part for part in said[:3] if part.kind == "anew" or (part.kind == "round" and part.number))
    return next(rounds, None) if turn.phase == Phase.COMBAT or turn.scene else None


def _begin_round(context: Context, number: Part, sentence: Sequence[Part]) -> list[Part]:
    rest = [part for part in sentence if part is not number and part.kind != "battle"]
    if spoken(rest):  # It cannot be a turn's heading, then.
        require_battle(context, number.word)
    context.tell("combat_round", number.number or context.log.turn.rounds.number + 1)
    return rest
