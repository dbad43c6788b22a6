"""Units that move or fight must be where the log says."""

from collections import Counter
from collections.abc import Iterable

from auditor.games.axis_and_allies import facts
from auditor.games.axis_and_allies.events import Adjustment, Lineup, Move, Phase
from auditor.games.axis_and_allies.facts import LINES, RELATIONSHIPS
from auditor.games.axis_and_allies.position import Piece, pieces_of
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.replay.fights import absent_defenders
from auditor.games.axis_and_allies.replay.moves import pieces_moved
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import answerable, unknown_position, unseen_bid
from auditor.games.axis_and_allies.rules.base.kinds import at_sea, units_in
from auditor.games.axis_and_allies.rules.base.tallies import Tallies
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Breach, Check, Doubt, Event, Missing, Query, Remarks, listed

UNITS = base_rule(
    "aa/units-not-there",
    summary="units that move or fight must be there, and every defender that is there takes part",
    explanation="""
        The position is followed from the set-up, from a save or from an opening position. A move, or a side in a
        battle, may not name more units than stand in the territory, and a TripleA battle must list every defender.

        The log's word is then taken, and the same units turning up elsewhere are not reported again. Where the log
        leaves it open whose units moved, they are not counted. A first round of turn summaries does not show bids, so
        extra units are unverified wherever a bid could have put them.
    """,
    looks_back=True,
)


class _Reported:
    """What this rule has said, so that one fault is not reported again where its units turn up."""

    def __init__(self) -> None:
        self.conjured: Counter[Piece] = Counter()
        """Units that a reported line added to the board, or took from it if below zero."""
        self.overdrawn: Counter[tuple[str, Piece]] = Counter()
        """Units that a reported move took from a territory, and that a later line may find still there."""

    def explains(self, territory: str, piece: Piece, shortfall: int) -> bool:
        """Whether a shortfall is only the other half of one that has been reported."""
        if self.overdrawn[territory, piece] >= shortfall:
            self.overdrawn[territory, piece] -= shortfall
            return True
        return -self.conjured[piece] >= shortfall


@UNITS.on(Move)
def move_from_stock(move: Move, game: Table, check: Check) -> Remarks:
    if strange := _not_on_map(game, (move.origin, move.destination), move.units):
        help = "check that the map is the one that this game is played on"
        yield Missing(move, f"the map has nothing called {strange}", help, once=strange)
    else:
        yield from _present(move, move.origin, pieces_moved(game, move), "move", game, check)


@UNITS.on(Lineup)
def fight_with_stock(lineup: Lineup, game: Table, check: Check) -> Remarks:
    territory, pieces = lineup.territory, pieces_of(lineup.forces)
    if _not_on_map(game, [territory], (piece.type for piece in pieces)):
        return
    if lineup.side == "attacker":
        if not game.now.known:
            yield from _came_by_moves(lineup, game, check)
        yield from _present(lineup, territory, pieces, "attack with", game, check)
        return
    for base in game.changes.combat.scrambles.bases(territory):
        pieces -= Counter({p: n for p, n in game.now.stack(base).items() if (unit := game.unit(p.type)) and unit.air})
    yield from _present(lineup, territory, pieces, "defend with", game, check)
    yield from _all_defend(lineup, game, check)


def _present(event: Event, territory: str, pieces: Counter[Piece], verb: str, game: Table, check: Check) -> Remarks:
    if not check.knows(unknown_position(game)):
        return
    reported, claims, found = check.notes(_Reported), [], []
    rule, owner = None, ""
    for piece, count in pieces.items():
        there = game.now.stack(territory).get(piece, 0)
        if count <= there:
            continue
        if doubt := game.now.doubt(facts.UNITS.of(territory, piece.type)):
            check.not_checked(f"some units could not be counted, because {doubt.told()}")
            continue
        explained = reported.explains(territory, piece, count - there)
        if not _unseen_bid(game, territory, piece.owner):
            reported.conjured[piece] += count - there
            reported.overdrawn[territory, piece] += there if isinstance(event, Move) and not explained else 0
        if not explained and (clause := answerable(UNITS, event, game, piece.type, places=[territory])):
            rule, owner = clause, piece.owner
            claims.append(unit_count(count, piece.type))
            found.append(unit_count(there, piece.type) if there else f"no {piece.type}")
    if rule:
        place = f"from {territory}" if isinstance(event, Move) else f"in {territory}"
        message = f"the {owner} {verb} {listed(claims)} {place}, where they have {listed(found)}"
        help, bid = "`auditor state` shows where every unit stands", _unseen_bid(game, territory, owner)
        yield Breach(event, message, help, rule=rule, territory=territory, rests_on=[bid])


def _all_defend(lineup: Lineup, game: Table, check: Check) -> Remarks:
    reported, left_out = check.notes(_Reported), []
    for piece, count in absent_defenders(game, lineup).items() if game.now.known and game.log.full_lineups else ():
        if not check.knows(facts.UNITS.of(lineup.territory, piece.type), RELATIONSHIPS):
            continue
        if reported.conjured[piece] < count:
            left_out.append(f"{unit_count(count, piece.type)} of the {piece.owner}")
        reported.conjured[piece] -= count
    if left_out and (rule := answerable(UNITS, lineup, game)):
        message = f"the defence of {lineup.territory} leaves out {listed(left_out)}"
        yield Breach(lineup, message, "every unit there defends; `auditor state` shows them", rule=rule)


def _came_by_moves(lineup: Lineup, game: Table, check: Check) -> Remarks:
    """Even with no position, all who attack a land territory must have moved there in this turn."""
    turn, territory = game.turn, lineup.territory
    shows_all = game.log_at(lineup).drops_lines and turn.shows(Phase.COMBAT_MOVE) and not turn.edited
    if at_sea(game, territory) or not (game.edition.second_world_war and shows_all and check.knows(LINES)):
        return
    arrived = units_in(turn.moves_into(territory))
    for adjustment in turn.of(Adjustment):  # a map's trigger may raise troops behind the lines
        if adjustment.territory == territory and adjustment.added:
            arrived.update(adjustment.added.get(turn.player, {}))
    if extra := Counter(lineup.forces.get(turn.player, {})) - arrived:
        message = f"the {turn.player} attack {territory} with {units_text(extra)} more than their moves bring there"
        yield Query(lineup, message, "only an edit in an earlier turn could have put them there")


def _unseen_bid(game: Table, territory: str, player: str) -> Doubt | None:
    return None if territory in game.notes(Tallies).defences_listed else unseen_bid(game, territory, player)


def _not_on_map(game: Table, territories: Iterable[str], units: Iterable[str]) -> str | None:
    if game.board is None:
        return None
    strange = [name for name in territories if name not in game.board.territories]
    return next(iter(strange + [name for name in units if name not in game.board.units]), None)
