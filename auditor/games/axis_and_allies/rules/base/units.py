"""Units that move or fight must be where the log says."""

from collections import Counter
from collections.abc import Iterable, Iterator

from auditor.games.axis_and_allies import BASE_RULES, facts
from auditor.games.axis_and_allies.events import Adjustment, Lineup, Move, Phase
from auditor.games.axis_and_allies.facts import RELATIONSHIPS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import Question, Table
from auditor.games.axis_and_allies.replay.fights import absent_defenders, pieces_of
from auditor.games.axis_and_allies.replay.moves import pieces_moved
from auditor.games.axis_and_allies.replay.state import BIDS_UNSEEN, NO_MAP
from auditor.games.axis_and_allies.wording import unit_count
from auditor.kit import Check, Event, Finding, Unread, listed

_TURN = """
    game Axis & Allies Classic
    round 1, Russia
    non-combat
    1 inf Evenki > Russia
    {} inf Russia > Karelia
"""
UNITS = BASE_RULES.rule(
    "aa/units-not-there",
    source="base rules",
    summary="units that move or fight must be there, and every defender that is there takes part",
    explanation="""
        The position is followed from the set-up, from a save or from an opening position. A move, or a side in a
        battle, may not name more units than stand in the territory, and a TripleA battle must list every defender.

        The log's word is then taken, and the same units turning up elsewhere are not reported again. Where the log
        leaves it open whose units moved, they are not counted. A first round of turn summaries does not show bids, so
        extra units are unverified wherever a bid could have put them.
    """,
)


class _Tally:
    def __init__(self) -> None:
        self.conjured: Counter[Piece] = Counter()
        """Units that a reported line added to the board, or took from it if below zero."""
        self.overdrawn: Counter[tuple[str, Piece]] = Counter()
        """Units that a reported move took from a territory, and that a later line may find still there."""
        self.revealed: set[str] = set()
        """Territories whose defenders a battle has listed, so that no unseen bid is left there."""

    def explains(self, territory: str, piece: Piece, shortfall: int) -> bool:
        """Whether a shortfall is only the other half of one that has been reported."""
        if self.overdrawn[territory, piece] >= shortfall:
            self.overdrawn[territory, piece] -= shortfall
            return True
        return -self.conjured[piece] >= shortfall


@UNITS.on(Move)
def move_from_stock(move: Move, game: Table, check: Check) -> Iterator[Finding]:
    if strange := _not_on_map(game, (move.origin, move.destination), move.units):
        if check.first_time(strange):
            help = "check that the map is the one that this game is played on"
            yield check.unverified(move, f"the map has nothing called {strange}", help=help)
        return
    yield from _present(move, move.origin, pieces_moved(game, move), "move", game, check)


@UNITS.on(Lineup)
def fight_with_stock(lineup: Lineup, game: Table, check: Check) -> Iterator[Finding]:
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
    check.notes(_Tally).revealed.add(territory)


def _present(
    event: Event, territory: str, pieces: Counter[Piece], verb: str, game: Table, check: Check
) -> Iterator[Finding]:
    if not game.now.known:
        doubt = game.now.doubt(facts.UNITS)
        check.not_checked(doubt.told() if doubt else NO_MAP)
        return
    tally, claims, found = check.notes(_Tally), [], []
    judge, owner = None, None
    for piece, count in pieces.items():
        there = game.now.stack(territory).get(piece, 0)
        if count <= there:
            continue
        if doubt := game.now.doubt(facts.UNITS.of(territory, piece.type)):
            check.not_checked(f"some units could not be counted, because {doubt.told()}")
            continue
        explained = tally.explains(territory, piece, count - there)
        if not _may_be_bid(game, tally, territory, piece.owner):
            tally.conjured[piece] += count - there
            tally.overdrawn[territory, piece] += there if isinstance(event, Move) and not explained else 0
        if not explained and (named := game.house.judge(check, Question(UNITS.id, event, game, piece.type, territory))):
            judge, owner = named, piece.owner
            claims.append(unit_count(count, piece.type))
            found.append(unit_count(there, piece.type) if there else f"no {piece.type}")
    if judge is None or owner is None:
        return
    place = f"from {territory}" if isinstance(event, Move) else f"in {territory}"
    message = f"the {owner} {verb} {listed(claims)} {place}, where they have {listed(found)}"
    if _may_be_bid(game, tally, territory, owner):
        yield judge.unverified(
            event, message, help=f"the rest may be from a bid, but {BIDS_UNSEEN}", territory=territory
        )
    else:
        yield judge.violation(event, message, help="`auditor state` shows where every unit stands", territory=territory)


def _all_defend(lineup: Lineup, game: Table, check: Check) -> Iterator[Finding]:
    tally, absent = check.notes(_Tally), []
    for piece, count in absent_defenders(game, lineup).items() if game.now.known and not game.typed else ():
        if game.now.doubt(facts.UNITS.of(lineup.territory, piece.type)) or game.now.doubt(RELATIONSHIPS):
            continue
        if tally.conjured[piece] < count:
            absent.append(f"{unit_count(count, piece.type)} of the {piece.owner}")
        tally.conjured[piece] -= count
    if absent and (judge := game.house.judge(check, Question(UNITS.id, lineup, game, None, lineup.territory))):
        message = f"the defence of {lineup.territory} leaves out {listed(absent)}"
        yield judge.violation(lineup, message, help="every unit there defends; `auditor state` shows them")


def _came_by_moves(lineup: Lineup, game: Table, check: Check) -> Iterator[Finding]:
    """Even with no position, all who attack a land territory must have moved there in this turn."""
    turn, territory = game.turn, lineup.territory
    on_land = not game.at_sea(territory) if game.board else "sea zone" not in territory.lower()
    whole = game.printed(lineup) and turn.shows(Phase.COMBAT_MOVE) and not (turn.edited or turn.of(Unread))
    if game.edition.name in ("1914", "other") or not (on_land and whole):
        return
    arrived: Counter[str] = Counter()
    for move in turn.of(Move):
        if move.destination == territory:
            arrived.update(move.units)
    for adjustment in turn.of(Adjustment):  # a map's trigger may raise troops behind the lines
        if adjustment.territory == territory and adjustment.added:
            arrived.update(adjustment.added.get(turn.player, {}))
    if extra := Counter(lineup.forces.get(turn.player, {})) - arrived:
        units = listed(unit_count(count, name) for name, count in extra.items())
        message = f"the {turn.player} attack {territory} with {units} more than their moves bring there"
        yield check.ruling(lineup, message, help="only an edit in an earlier turn could have put them there")


def _may_be_bid(game: Table, tally: _Tally, territory: str, player: str) -> bool:
    return territory not in tally.revealed and may_hold_bid(game, territory, player)


def may_hold_bid(game: Table, territory: str, player: str) -> bool:
    """Whether a bid that the log does not show could have put a player's units here."""
    board = game.board
    if not game.bids_unseen or board is None or board.setup is None or territory not in board.territories:
        return False
    space = board.territories[territory]
    near = [territory, *(space.neighbours if space.water else ())]
    return any(game.allied(player, board.setup.owners.get(name)) or board.setup.count(name, player) for name in near)


def _not_on_map(game: Table, territories: Iterable[str], units: Iterable[str]) -> str | None:
    if game.board is None:
        return None
    strange = [name for name in territories if name not in game.board.territories]
    return next(iter(strange + [name for name in units if name not in game.board.units]), None)
