"""How a battle ends: it is won, held, contested or given up."""

from collections import Counter
from dataclasses import replace

from auditor.games.axis_and_allies.events import Loss, Phase, Result, Side, Volley
from auditor.games.axis_and_allies.reader.infer import fights
from auditor.games.axis_and_allies.reader.phrases import fault
from auditor.games.axis_and_allies.reader.prose.context import MOVE_MODEL, Context, known_place, listing
from auditor.games.axis_and_allies.reader.prose.lineups import (
    OF_FORCES,
    Troops,
    lineup,
    note_left,
    stacks_of,
    take_site,
    take_troops,
)
from auditor.games.axis_and_allies.reader.prose.parts import Ambiguous, Clause, Part, Stray, classes, spoken
from auditor.games.axis_and_allies.reader.prose.scenes import require_battle
from auditor.games.axis_and_allies.reader.statements import Place, Who, units_of


def is_conquest(clause: Clause) -> bool:
    """`Persia is now British`."""
    return [part.kind for part in spoken(clause.parts)][:2] == ["name", "name"] and not clause.has("stack")


def ends_battle_in_hand(context: Context, clause: Clause) -> bool:
    places = (context.place(part) for part in clause.parts if context.is_place(part) and not context.power(part))
    is_end = clause.topic in ("take", "hold", "contest") and context.log.turn.fight is not None
    return is_end and all(map(context.is_here, places))


def _require_here(context: Context, place: Place | None, clause: Clause) -> None:
    site = require_battle(context, clause.word).territory
    if place and not context.is_here(place):
        raise fault(place.words, f"the battle in hand is in {site}")


def _party(context: Context, clause: Clause) -> Part | None:
    return next((part for part in clause.parts if part.kind != "stack" and context.side(part)), None)


def _own_troops(context: Context, clause: Clause, side: Side) -> list[Troops]:
    troops = take_troops(context, clause, side)
    if others := [each.stack for each in troops if each.side != side]:
        raise Stray(others[0])
    return troops


def _take(context: Context, clause: Clause) -> None:
    log, turn, place, loser = context.log, context.log.turn, take_site(context, clause), clause.one("from", named=True)
    if place is None:
        site = turn.scene or (turn.phase == Phase.COMBAT_MOVE and context.memory.last_goal())
        place = known_place(site or fights.current(log).territory, clause.word)
    turn.scene = None
    _check_worth(context, clause, place)
    clause.parts = [p._replace(kind="name") if p.kind == "to" and context.power(p) else p for p in clause.parts]
    captor = _party(context, clause)
    side = (captor and context.side(captor)) or "attacker"
    troops = _own_troops(context, clause, side)
    clause.finish(OF_FORCES | classes("take hold move to gain safe"))
    if troops and turn.phase != Phase.COMBAT:
        named, came = Counter(units_of(stacks_of(context, troops))), context.memory.arrived()[place.one()]
        if named - came:
            raise fault([troops[0].stack.word], "where these units move from is not said", MOVE_MODEL)
        troops = [] if named == came else troops  # If all are there, they may have walked in, with no battle.
    who, previous = context.speaker(side, captor, clause.word), loser and Who((loser.word,), context.power(loser))
    context.tell("take", who, place, previous, listing(stacks_of(context, troops)))


def _check_worth(context: Context, clause: Clause, place: Place) -> None:
    """`Ukraine taken, +3`."""
    if figure := clause.one("number", "money"):
        is_money = figure.kind == "money" or clause.has("plus", "gain")
        if not is_money or figure.number != context.log.board.territories[place.one()].value:
            raise Stray(figure)


def _hold(context: Context, clause: Clause) -> None:
    """`You hold with 1 inf`, `I win`, `Baltic cleared`, `I hold Ukraine`."""
    turn, place = context.log.turn, take_site(context, clause)
    winner, side = _party(context, clause), context.first_side(clause.parts)
    if side is None and (clause.has("win") or turn.wipe_out or context.memory.force("defender") == Counter()):
        side = "attacker"
    if side is None and (not place or clause.has("stack")):
        raise Ambiguous(clause.word, "said of the attacker or of the defender", "name the power")
    troops = _own_troops(context, clause, side := side or "defender")
    clause.finish(OF_FORCES | classes("hold win battle"))
    _require_here(context, place, clause)
    if troops or turn.wipe_out or not turn.fight_is_over:
        context.tell("win", context.speaker(side, winner, clause.word), listing(stacks_of(context, troops)))


def _left(context: Context, clause: Clause) -> None:
    """Under `Ukraine taken`, the attackers that are left are its survivors."""
    log = context.log
    _require_here(context, take_site(context, clause), clause)
    troops = take_troops(context, clause, context.side(context.subject) if context.subject else None)
    clause.finish(OF_FORCES | classes("safe both") | (set() if troops else {"no"}))
    result = next((event for event in reversed(context.memory.battle()) if isinstance(event, Result)), None)
    winners = [each for each in troops if each.side == "attacker"]
    if winners and result and (result.survivors, result.winner) == (None, log.mover()) and not log.turn.wipe_out:
        log.complete(result, replace(result, survivors=units_of(stacks_of(context, winners))))
        troops = [each for each in troops if each not in winners]
    note_left(context, troops)


def _contest(context: Context, clause: Clause) -> None:
    """Before any dice, `Poland is contested` may head the battle there. After them, it ends it."""
    log, turn, place = context.log, context.log.turn, take_site(context, clause)
    log.mover()
    if "contest" in log.edition.foreign:
        raise Stray(clause.whole)
    is_in_hand = turn.fight is not None and (not place or context.is_here(place))
    if place and not is_in_hand and turn.phase == Phase.COMBAT and clause.has("attack"):
        clause.take("contest")
        context.tell("battle", "land", place)
        if clause.has("stack"):
            lineup(context, clause)
    elif place and turn.phase == Phase.COMBAT_MOVE and clause.has("attack"):
        turn.scene = place.one()
    troops = take_troops(context, clause)
    clause.finish(OF_FORCES | classes("contest both each"))
    if is_in_hand:  # Elsewhere it is a battle that is over, or land where none is fought.
        note_left(context, troops)
        if not turn.fight_is_over and any(isinstance(event, Volley | Loss) for event in context.memory.battle()):
            context.tell("contest", place)


def _retreat(context: Context, clause: Clause) -> None:
    submerges, site = clause.has("submerge"), clause.one("from", "in", named=True)
    refuge = None if submerges else clause.one("to", named=True)
    _require_here(context, site and context.place(site), clause)
    side, party = context.first_side(clause.parts) or "attacker", _party(context, clause)
    troops = _own_troops(context, clause, side)
    clause.finish(OF_FORCES | classes("retreat submerge move to home"))
    who = context.speaker(side, party or (troops[0].owner if troops else None), clause.word)
    if who and who.side:
        who = context.defender(fights.current(context.log).territory, clause.word)
    units = listing(stacks_of(context, (e for e in troops if e.stack.name or e.stack.is_said("ships", "planes"))))
    if submerges:
        context.tell("submerge", who, units)
    else:
        context.tell("retreat", who, units, refuge and context.place(refuge))


READERS = {"take": _take, "hold": _hold, "left": _left, "contest": _contest, "retreat": _retreat}
