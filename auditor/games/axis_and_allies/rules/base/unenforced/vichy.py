"""Balanced Mod and Path to Victory: the armistice, and what it does to French land and ships."""

from collections import Counter

from auditor.games.axis_and_allies.events import Adjustment, Capture, Edit, Move, Phase
from auditor.games.axis_and_allies.facts import MOVES, OWNER, UNITS
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import Table, Turn, TurnEnd
from auditor.games.axis_and_allies.replay.moves import pieces_moved
from auditor.games.axis_and_allies.rules.base.doubts import EDITED, unknown_position
from auditor.games.axis_and_allies.rules.base.kinds import Domain, domain, is_facility
from auditor.games.axis_and_allies.rules.base.powers import AXIS
from auditor.games.axis_and_allies.rules.base.unenforced import balanced_rule, in_balanced
from auditor.games.axis_and_allies.rules.base.unenforced.neutrality import is_vichy, whole_history
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Breach, Check, Missing, Remarks

VICHY = balanced_rule(
    "aa/vichy",
    summary="the armistice comes only on its conditions, costs the Allies their aircraft there, and moors the fleet",
    explanation="""
        For Balanced Mod and Path to Victory. French Equatorial Africa and the New Hebrides always stay French; the
        rest takes a map and the position. When France's turn begins, the Axis must hold France and Normandy and never
        have held Southern France, where no other Ally may have land units. Any land with such units stays French.
        Other Allies' aircraft on land that turns are lost, and the Vichy fleet never moves.

        An armistice that is due and does not come is unverified, since the players may have switched it off.
    """,
    looks_back=True,
)
_OWNER, _ZONE_LIBRE = "Neutral_Axis", "Southern France"
_OCCUPIED, _FREE = ("France", "Normandy Bordeaux"), ("French Equatorial Africa", "New Hebrides")


def _allies(position: Position, territory: str, kind: Domain, game: Table) -> Counter[str]:
    """The units that Allies other than France certainly have there."""
    units: Counter[str] = Counter()
    for (owner, name), count in position.stack(territory).items():
        allied = owner != "French" and "Allies" in game.map.alliances.get(owner, ())
        sure = not position.doubt(UNITS.of(territory, name))
        if allied and sure and domain(game, name) == kind and not is_facility(game, name):
            units[name] += count
    return units


def _obstacle(game: Table) -> str | None:
    """What certainly stands in the way of an armistice in this turn."""
    start = game.turn.start
    for territory in _OCCUPIED:
        if start.owners.get(territory) not in AXIS and not start.doubt(OWNER.of(territory)):
            return f"the Axis do not hold {territory}"
    captures = (capture for turn in game.turns for capture in turn.of(Capture))
    if any(capture.territory == _ZONE_LIBRE and capture.player in AXIS for capture in captures):
        return f"the Axis have held {_ZONE_LIBRE}"
    troops = _allies(start, _ZONE_LIBRE, "land", game)
    return f"the Allies have {units_text(troops)} in {_ZONE_LIBRE}" if troops else None


@VICHY.on(Adjustment, when=in_balanced)
def stay_free(change: Adjustment, game: Table, check: Check) -> Remarks:
    if change.owner == _OWNER and change.territory in _FREE:
        message = f"{change.territory} turns Vichy, though it always stays French"
        yield Breach(change, message, "give it back by edit", rests_on=[MOVES.of(change.territory)])


@VICHY.on(TurnEnd, when=in_balanced)
def sign_the_armistice(end: TurnEnd, game: Table, check: Check) -> Remarks:
    turn = end.turn
    if turn.player != "French" or turn.bid or not (check.knows(unknown_position(game)) and game.board):
        return
    turned = {
        change.territory: change
        for change in turn.of(Adjustment)
        if change.owner == _OWNER and change.territory in game.board.territories and change.territory
        if is_vichy(game, change.territory)
    }
    # The conditions are read from the turn's start, and an edit may have come between that and the armistice.
    edited = EDITED if turn.edited else None
    if not turned:
        yield from _overdue(turn, game)
    elif turn.start.owners.get(_ZONE_LIBRE) != _OWNER and (obstacle := _obstacle(game)):
        first, message = next(iter(turned)), f"France signs the armistice, though {obstacle}"
        yield Breach(turned[first], message, "give the land back to France by edit", rests_on=[edited, MOVES.of(first)])
    else:
        for territory, change in turned.items():
            if troops := _allies(turn.start, territory, "land", game):
                message = f"{territory} turns Vichy, though the Allies have {units_text(troops)} there"
                yield Breach(change, message, "give it back by edit", rests_on=[edited, MOVES.of(territory)])
            elif turn.finished and (aircraft := _allies(game.now, territory, "air", game)):
                message = f"the Allies keep {units_text(aircraft)} in {territory}, which has turned Vichy"
                yield Breach(change, message, "remove them by edit", rests_on=[MOVES.of(territory)])


def _overdue(turn: Turn, game: Table) -> Remarks:
    unsure = any(turn.start.doubt(about.of(place)) for about in (OWNER, UNITS) for place in (*_OCCUPIED, _ZONE_LIBRE))
    french = turn.start.owners.get(_ZONE_LIBRE) == game.now.owners.get(_ZONE_LIBRE) == "French"
    signed = any(change.owner == _OWNER for earlier in game.turns for change in earlier.of(Adjustment))
    due = french and not (unsure or signed or _obstacle(game)) and whole_history(game)
    if due and turn.shows(Phase.COMBAT_MOVE) and game.map.options.flag("Use Vichy Rules"):
        message = "the conditions of the armistice are met, and the log shows none"
        yield Missing(turn.events[0], message, "check that the game is played without the Vichy rules", once="due")


@VICHY.on(Move, Edit, when=in_balanced)
def leave_the_fleet_in_port(event: Move | Edit, game: Table, check: Check) -> Remarks:
    move = event.change if isinstance(event, Edit) else event
    if not (isinstance(move, Move) and game.now.count(move.origin, _OWNER)):
        return
    pieces = pieces_moved(game, move, edited=move is not event)
    ships = {name: count for (owner, name), count in pieces.items() if owner == _OWNER and domain(game, name) == "sea"}
    others = any(owner != _OWNER and name in ships for owner, name in game.now.stack(move.origin))
    if ships and (move.owners or (not others and check.knows(UNITS.of(move.origin)))):
        message = f"{units_text(ships)} of the Vichy fleet cannot leave {move.origin}"
        yield Breach(event, message, "it stays there until it is scuttled or France is freed")
