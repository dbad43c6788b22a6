"""The totals that TripleA states, held against each other. They agree on any map, unless the record was altered."""

from collections import Counter
from collections.abc import Iterator
from math import ceil, floor

from auditor.games.axis_and_allies.battle.armies import FIGHTING, Armies, types_of
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.faults import cannot_check, named
from auditor.games.axis_and_allies.battle.log import ENEMY, SIDES, FightLog, types_named
from auditor.games.axis_and_allies.battle.observed import ObservedOptions
from auditor.games.axis_and_allies.events import (
    Battle,
    Damage,
    Lineup,
    Loss,
    Raid,
    Result,
    Retreat,
    Side,
    Volley,
    pointing,
)
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.rules.base.battles import ARITHMETIC
from auditor.games.axis_and_allies.usual_units import AIRCRAFT, SHIPS, TROOPS, USUAL, slip_for
from auditor.kit import Breach, Event, Located, Missing, Remark, Remarks, counted

_ROUNDING = 0.011  # expected hits are printed to two places


def contradiction(at: Located, message: str, number: str = "hits") -> Breach:
    help = "TripleA does not write this: compare the post with the saved game"
    return Breach(pointing(at, number) if isinstance(at, Event) else at, message, help, rule=ARITHMETIC)


def misspelling(log: FightLog) -> Remark | None:
    """A damaged name reads as a new one, and the sums fail through no fault of the player's."""
    listed = {name for lineup in log.all(Lineup) for name in _names_in(lineup)}
    used = {name for event in log.events if not isinstance(event, Lineup) for name in _names_in(event)}
    for event in log.events:
        for name in sorted(set(_names_in(event)) & (listed ^ used)):
            if near := slip_for(name, listed | used):
                message = f"the battle in {log.territory} does not add up, but '{name}' may be a slip for '{near}'"
                return Missing(event, message, "copy the line again from TripleA", rule=ARITHMETIC)
    return None


def _names_in(event: Event) -> Iterator[str]:
    """The powers and unit types that a line names."""
    yield from filter(None, (event.player, getattr(event, "winner", None)))
    yield from getattr(event, "forces", None) or ()
    yield from types_named(event)


def line_by_line(log: FightLog, observed: ObservedOptions, *, usual_dice: bool) -> Remarks:
    """What can be compared without following the armies."""
    for volley in log.all(Volley):
        if volley.purpose in ("combat", "bombard", "aa", "air_battle"):
            yield from _hits_against_dice(volley, observed)
        if usual_dice:
            yield from _dice_against_units(volley)
    if isinstance(log.opening, Battle):
        yield from _lineups(log)
    elif any(volley.hits is not None for volley in log.all(Volley)) and not observed.breaks_off(log.events[-1]):
        yield from _aircraft_against_hits(log)
    if isinstance(log.opening, Raid):
        yield from _bombs_against_dice(log)


def at_the_end(field: Battlefield, left: Armies) -> Remarks:
    """A battle's closing lines, against what its rounds have left."""
    log = field.log
    cut_short = field.observed.breaks_off(log.events[-1])
    if log.summary and not log.result:
        yield _lacks(log, "the line that gives its result")
    if log.result and not log.is_brief:
        yield from _summary_against_rounds(log, log.result, cut_short=cut_short)
    if not (log.is_brief and cut_short):
        yield from _survivors(field, left)


def _lineups(log: FightLog) -> Remarks:
    """Deleting a line must not switch off the sums that rest on it."""
    first: dict[Side, Lineup] = {}
    for lineup in log.all(Lineup):
        if first.setdefault(lineup.side, lineup).forces != lineup.forces:
            yield contradiction(lineup, f"the {lineup.side}s in {log.territory} are listed twice, with other units")
    if (absent := [side for side in SIDES if side not in first]) and (log.dice or log.summary):
        yield _lacks(log, f"the line that lists its {absent[0]}s")


def _lacks(log: FightLog, what: str) -> Missing:
    return cannot_check("battle", log.opening, f"it lacks {what}", "ask for the whole summary, or the save", ARITHMETIC)


def _dice_against_units(volley: Volley) -> Remarks:
    units, dice = volley.units or {}, volley.dice or 0
    if units and units.keys() <= USUAL.keys() and dice > sum(USUAL[name].attack_rolls * n for name, n in units.items()):
        yield contradiction(volley, f"{counted(dice, 'die', 'dice')} cannot be rolled for {named(units)}", "dice")


def _hits_against_dice(volley: Volley, observed: ObservedOptions) -> Remarks:
    hits, dice, expected, units = volley.hits, volley.dice, volley.expected_hits, volley.units or {}
    if hits is None or dice is None:
        return
    # Anti-aircraft fire has a Low Luck option of its own.
    low_luck = dice <= 1 and (volley.purpose == "aa" or observed.low_luck(volley) is not False)
    if hits > dice and not low_luck and not (volley.purpose == "aa" and observed.low_luck(volley)):
        source = counted(dice, "die", "dice")
    elif low_luck and expected is not None and not _low_luck_allows(hits, dice, expected):
        source = f"a strength of {expected:.2f} expected hits"
    elif low_luck and units and units.keys() <= USUAL.keys() and hits > sum(units.values()) + units.get("bomber", 0):
        source = f"{named(units)}, even under Low Luck"
    else:
        return
    yield contradiction(volley, f"{counted(hits, 'hit')} cannot come from {source}")


def _low_luck_allows(hits: int, dice: int, expected: float) -> bool:
    certain = floor(expected + _ROUNDING)
    return certain <= hits <= min(certain + dice, ceil(expected + _ROUNDING))


def _aircraft_against_hits(log: FightLog) -> Remarks:
    """A raid has no line-ups to count down from."""
    for side in SIDES:
        volleys = [volley for volley in log.dice if log.firing_side(volley) != side]
        losses = [loss for loss in log.losses if log.share([loss], side)]
        lost, hits = log.by_type(losses, side), sum(volley.hits or 0 for volley in volleys)
        # Guns roll no more dice than there are aircraft, so none of their hits is spare.
        short = isinstance(log.opening, Raid) and hits > lost.total() and not log.all(Damage)
        if lost.keys() <= AIRCRAFT and (lost.total() > hits or short):
            message = f"the {side}s take {counted(hits, 'hit')} over {log.territory} but lose {named(lost)}"
            yield contradiction(volleys[-1] if volleys else losses[0], message)


def _bombs_against_dice(log: FightLog) -> Remarks:
    """Damage may be capped, so it is only ever too high."""
    rolls = [volley.faces or () for volley in log.bomb_dice]
    rolled, done = sum(map(sum, rolls)), sum(bombing.amount for bombing in log.bombings)
    if rolls and all(rolls) and done > rolled:
        message = f"the raid on {log.territory} does {done} damage with dice that total {rolled}"
        yield contradiction(log.bombings[-1], message)


def _summary_against_rounds(log: FightLog, result: Result, *, cut_short: bool) -> Remarks:
    local = [loss for loss in log.losses if loss.territory in (None, log.territory)]
    for side in SIDES:
        summed, here, anywhere = (log.share(lines, side) for lines in (log.summary, local, log.all(Loss)))
        for piece in {**summed, **here}:
            # Cargo that had landed, and aircraft left with no deck, are lost elsewhere and may not be summed up here.
            if here[piece] <= summed[piece] <= anywhere[piece]:
                continue
            if (line := _summary_line(log, piece.owner)) or not cut_short:
                message = f"the casualty summary gives the {piece.owner} {summed[piece]} {piece.type} lost"
                yield contradiction(line or result, f"{message}, but the rounds add up to {here[piece]}")


def _summary_line(log: FightLog, player: str) -> Loss | None:
    return next((line for line in log.summary if line.player == player), None)


def _survivors(field: Battlefield, left: Armies) -> Remarks:
    log, result = field.log, field.log.result
    if result is None or result.winner is None:
        return
    winner, counted_types = log.side_of(result.winner), AIRCRAFT | (SHIPS if field.at_sea else TROOPS)
    sure = {
        side: {unit: n for unit, n in army.items() if unit.role in FIGHTING and unit.type in counted_types}
        for side, army in left.items()
    }
    if result.survivors is not None:
        most, least, claimed = types_of(left[winner]), types_of(sure[winner]), Counter(result.survivors)
        gone = log.by_type(log.all(Retreat), winner)
        for name in {**claimed, **least}:
            listed = name in counted_types and not field.may_be_unlisted(Piece(result.winner, name))
            if claimed[name] < least[name] or (listed and claimed[name] > most[name] + gone[name]):
                message = f"the {result.winner} end with {claimed[name]} {name} in {log.territory}"
                yield contradiction(result, f"{message}, but those that started, less those lost, come to {most[name]}")
    # An attacker is beaten once none of its units can fire.
    standing = {unit: n for unit, n in sure[ENEMY[winner]].items() if winner == "attacker" or USUAL[unit.type].attack}
    if standing:
        owner, units = next(iter(standing)).owner, named(types_of(standing))
        message = f"the {result.winner} win in {log.territory}, but the {owner} still have {units}"
        yield contradiction(_summary_line(log, owner) or result, f"{message}, neither lost nor withdrawn")
