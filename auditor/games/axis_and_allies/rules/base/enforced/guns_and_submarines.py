"""Classic's limits on AA guns and on withdrawing submarines."""

from auditor.games.axis_and_allies.events import Move, Placement, Retreat
from auditor.games.axis_and_allies.facts import LINES, UNITS
from auditor.games.axis_and_allies.replay import Table, TurnEnd
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.enforced import classic_without_engine
from auditor.kit import Breach, Check, Remarks

_GUN = "aaGun"

ONE_GUN = base_rule(
    "aa/one-aa-gun",
    summary="a territory holds one AA gun",
    explanation="For typed Classic logs. Guns are counted when the turn ends, so one may arrive before another leaves.",
)


@ONE_GUN.on(TurnEnd, when=classic_without_engine)
def keep_one_gun(end: TurnEnd, game: Table, check: Check) -> Remarks:
    turn = end.turn
    if not turn.finished:
        return
    arrivals: dict[str, Move | Placement] = {move.destination: move for move in turn.of(Move) if _GUN in move.units}
    arrivals |= {placed.territory: placed for placed in turn.of(Placement) if _GUN in placed.units}
    for land, line in arrivals.items():
        guns = game.now.count(land, unit=_GUN)
        if guns > 1 and not game.at_sea(land):
            message = f"{land} is left with {guns} AA guns"
            yield Breach(line, message, "put this one elsewhere", rests_on=[LINES, UNITS.of(land, _GUN)])


WITHDRAWAL = base_rule(
    "aa/submarine-withdrawal",
    summary="a submarine withdraws to a neighbouring sea zone",
    explanation="For typed Classic logs. Either side's may, after any round, and it need not have come that way.",
)


@WITHDRAWAL.on(Retreat, when=classic_without_engine)
def withdraw_next_door(retreat: Retreat, game: Table, check: Check) -> Remarks:
    zone, refuge = retreat.territory, retreat.destination
    if game.board is None or refuge is None or refuge == zone:
        return
    leaving = retreat.units or game.now.units_of(zone, retreat.player or game.turn.player)
    ships = {name for name in leaving if game.board.units[name].sea}
    if ships == {"submarine"} and not (game.at_sea(refuge) and refuge in game.board.territories[zone].neighbours):
        message = f"a submarine withdraws to {refuge}, which is no sea zone next to {zone}"
        yield Breach(retreat, message, "name a neighbouring sea zone")
