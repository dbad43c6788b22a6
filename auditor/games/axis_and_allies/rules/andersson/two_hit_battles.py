"""Two-hit battleships in battle."""

from dataclasses import replace

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.games.axis_and_allies.battle.armies import Role
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.faults import named
from auditor.games.axis_and_allies.battle.tables import Tables, Who, amends_battles
from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.events import Damage
from auditor.games.axis_and_allies.facts import DAMAGE
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import Amendment, amends
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.kit import Breach, Setting

GROUP = "two-hit-battleships"
_SHIP = "battleship"
_clause = clauses(ANDERSSON_RULES, "Andersson, two-hit battleships", GROUP)

HITS = Setting("hits", 2, "Hits that it takes to sink a battleship.")
TWO_HITS = _clause(
    "aa/bb-two-hits",
    summary="it takes {hits:one hit|# hits} to sink a battleship, and fewer damage it",
    explanation="Both hits may land in one round. Damage lasts from battle to battle until it is repaired.",
    settings=[HITS],
)

MIDBATTLE = Setting(
    "bb-damaged-midbattle",
    "stops-firing",
    "What a battleship does once it is damaged in its own attack.",
    choices=("stops-firing", "keeps-firing"),
    answers=("it stops firing", "it keeps firing"),
)
JOINS = Setting(
    "bb-damaged-joins",
    "barred",
    "Whether a damaged battleship may sail into a battle just to take a hit.",
    choices=("barred", "allowed"),
    answers=("no", "yes"),
)
NO_ATTACK = _clause(
    "aa/bb-damaged-no-attack",
    summary="a damaged battleship does not attack",
    explanation="""
        One that is damaged during its own attack stays in the battle, and stops firing from the next round. Sailing an
        already damaged ship into a battle counts as attacking.
    """,
    settings=[MIDBATTLE, JOINS],
)

NO_BOMBARD = _clause(
    "aa/bb-damaged-no-bombard",
    summary="a damaged battleship does not bombard",
    explanation="A landing has no more bombardment dice than there are undamaged battleships off the coast.",
)

DEFENCE = Setting("defence", 3, "The highest face on which a damaged battleship hits in defence.")
DAMAGED_DEFENCE = _clause(
    "aa/bb-damaged-defence",
    summary="a damaged battleship defends on a {defence}",
    explanation="This holds for every round that it begins damaged.",
    settings=[DEFENCE],
)

PRIOR_STATUS = _clause(
    "aa/bb-fires-at-prior-status",
    summary="a battleship returns fire as it stood before that round's hits",
    explanation="""
        A fresh ship that is hit still fires on a 4 in that round, and on a 3 from the next. That goes for a
        submarine's first strike too, unless it sinks the ship.
    """,
)


@amends(ANDERSSON_RULES.name, GROUP)
class SturdyBattleships(Amendment):
    def board(self, board: Board) -> Board:
        ship = board.units.get(_SHIP)
        return board.with_unit(replace(ship, hit_points=max(1, self.terms[HITS]))) if ship else board


@amends_battles(ANDERSSON_RULES.name, GROUP)
def two_hit_battleships(tables: Tables, field: Battlefield) -> None:
    if _SHIP not in field.board.units or not field.is_battle:
        return
    ships = [_SHIP]
    tables.set(TWO_HITS, Who(types=ships), hit_points=field.board.units[_SHIP].hit_points)
    if not field.at_sea:
        tables.set(NO_BOMBARD, Who(types=ships, roles=[Role.OFFSHORE], damaged=True), dice=0)
        return
    attacking = Who(types=ships, side="attacker", damaged=True)
    if field[MIDBATTLE] == "stops-firing":
        tables.set(NO_ATTACK, attacking, dice=0)
    else:
        tables.set(NO_ATTACK, replace(attacking, first_round=True), dice=0)
        tables.set(NO_ATTACK, replace(attacking, first_round=False), optional=True)
    hit_here = bool(field.log.share(field.log.all(Damage), "defender"))
    if hit_here:
        fresh = Who(types=ships, side="defender", damaged=False)
        tables.set(PRIOR_STATUS, fresh, strength=field.board.units[_SHIP].defense)
    defending = Who(types=ships, side="defender", damaged=True)
    tables.set(PRIOR_STATUS if hit_here else DAMAGED_DEFENCE, defending, strength=field[DEFENCE])
    if field[JOINS] == "barred" and (joined := _sailed_in_damaged(field)):
        message = f"{named({_SHIP: joined})} sailed into the battle in {field.territory} already damaged"
        tables.faults.append(Breach(field.log.opening, message, rule=NO_ATTACK))


def _sailed_in_damaged(field: Battlefield) -> int:
    now, start, piece = field.game.now, field.game.turn.start, Piece(field.attacker, _SHIP)
    if now.doubt(DAMAGE.of(field.territory, _SHIP)) or not any(_SHIP in move.units for move in field.arrivals):
        return 0
    return max(0, now.hits_on(field.territory, piece) - start.hits_on(field.territory, piece))
