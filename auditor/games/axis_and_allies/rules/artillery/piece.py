"""The artillery piece: its price, its place in the set-up, and how it moves."""

from dataclasses import replace

from auditor.games.axis_and_allies import ARTILLERY_RULES
from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.boards import classic
from auditor.games.axis_and_allies.events import Phase, Volley
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import Amendment, Question, Table, amends
from auditor.games.axis_and_allies.rules.artillery import AA_GUN, ARTILLERY
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.games.axis_and_allies.rules.base.enforced.loads import TRANSPORTS
from auditor.games.axis_and_allies.rules.base.money import MONEY
from auditor.games.axis_and_allies.rules.base.movement import RANGE
from auditor.games.axis_and_allies.rules.base.units import UNITS
from auditor.kit import Breach, Check, Remarks, Rule, Setting

_clause = clauses(ARTILLERY_RULES, "Baker, basic artillery rules")

COST = Setting("artillery-cost", 5, "The price of an artillery unit.")
REPLACES_AA = _clause(
    "aa/artillery-replaces-aa",
    summary="artillery takes the place of the AA gun, which is neither bought nor fired",
    explanation="""
        The text gives no price or set-up, so artillery costs what the gun did, and each gun of the printed set-up
        becomes one artillery. It gives infantry no support.
    """,
    settings=[COST],
    checked_by=MONEY,
)
MOVEMENT = Setting("range", 1, "Territories that artillery moves in a turn.")
MOVE = _clause(
    "aa/artillery-move",
    summary="artillery moves {range:one territory|# territories} a turn",
    explanation="Unlike the AA gun, it may make a combat move.",
    settings=[MOVEMENT],
    checked_by=RANGE,
)


PLUS_INFANTRY = Setting("artillery-plus-infantry", False, "Whether an infantry fits beside it.")
TRANSPORT = _clause(
    "aa/artillery-transport",
    summary="a transport carries one artillery{artillery-plus-infantry:, and an infantry beside it|}",
    explanation="It fills the ship, as the AA gun did, and leaves no room for an infantry.",
    settings=[PLUS_INFANTRY],
    checked_by=TRANSPORTS,
)
ORDINARY_UNIT = _clause(
    "aa/artillery-ordinary-land-unit",
    summary="artillery is lost like any other land unit, and is never captured",
    explanation="It can also take a territory and retreat, and any number of it may stand in one place.",
)


NO_OVERFLIGHT_FIRE = clauses(ARTILLERY_RULES, "Baker, artillery as antiaircraft guns")(
    "aa/artillery-no-overflight-fire",
    summary="artillery does not fire at aircraft that only fly over it",
    explanation="It fires only in a battle or a raid in its own territory.",
)


@amends(ARTILLERY_RULES.name)
class ArtilleryForGuns(Amendment):
    def board(self, board: Board) -> Board:
        piece, cost = replace(classic.board().units[ARTILLERY], movement=self.terms[MOVEMENT]), self.terms[COST]
        piece = replace(piece, transport_cost=1) if self.terms[PLUS_INFANTRY] else piece
        board = board.with_unit(piece, cost, discounted=cost - 1).not_for_sale([AA_GUN])
        supports = tuple(support for support in board.supports if support.giver != ARTILLERY)
        # A TripleA game has the set-up that the engine gave it.
        swapped = board.setup and not self.terms.has("triplea") and _guns_replaced(board.setup)
        return replace(board, supports=supports, setup=swapped or board.setup)

    def limit(self, question: Question, value: int) -> int:
        return 1 if (question.rule, question.unit) == (TRANSPORTS.id, ARTILLERY) else value

    def clause(self, question: Question) -> Rule | None:
        if question.unit == AA_GUN and question.rule in (MONEY.id, UNITS.id):
            return REPLACES_AA
        if question.unit != ARTILLERY:
            return None
        if question.rule == UNITS.id:
            return ORDINARY_UNIT if _overrun(question) else None
        return {RANGE.id: MOVE, TRANSPORTS.id: TRANSPORT}.get(question.rule)


def _guns_replaced(printed: Position) -> Position:
    setup = printed.copy()
    for territory, stack in printed.units.items():
        for piece, count in stack.items():
            if piece.type == AA_GUN:
                setup.remove(territory, piece.owner, {AA_GUN: count})
                setup.add(territory, piece.owner, {ARTILLERY: count})
    return setup


def _overrun(question: Question) -> bool:
    """Whether the mover has just taken this territory from enemy artillery."""
    turn, territory = question.game.turn, question.territory or ""
    enemies = (piece for piece in turn.start.stack(territory) if piece.owner != turn.player)
    return territory in turn.conquered and any(piece.type == ARTILLERY for piece in enemies)


@NO_OVERFLIGHT_FIRE.on(Volley)
def hold_fire_at_passers(volley: Volley, game: Table, check: Check) -> Remarks:
    if volley.phase not in (Phase.COMBAT_MOVE, Phase.NONCOMBAT_MOVE) or volley.purpose != "aa":
        return
    help = "remove the roll, and its losses"
    if ARTILLERY in (volley.units or {}):
        yield Breach(volley, f"artillery fires at aircraft that only pass over {volley.territory}", help)
    elif game.log.enforced:  # elsewhere aa/overflight-fire has said so
        yield Breach(volley, "an AA gun fires, and these rules have none", help, rule=REPLACES_AA)
