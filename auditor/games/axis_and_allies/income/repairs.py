"""Holds the repair of bombing damage against the damage that there is."""

from auditor.games.axis_and_allies.events import Loss, Repair
from auditor.games.axis_and_allies.facts import DAMAGE, UNITS
from auditor.games.axis_and_allies.income.survey import studied, unedited
from auditor.games.axis_and_allies.replay import State
from auditor.kit import Breach, Check, Doubt, Remarks, counted

_CARRIED_OVER = Doubt("an upgrade or a capture may have left damage that the log does not state")


def check_repair(repair: Repair, game: State, check: Check) -> Remarks:
    now, player = game.now, repair.player or game.turn.player
    for name, points in (repair.units or {}).items():
        unit = game.unit(name)
        if unit is None or unit.hit_points > 1:
            continue
        # The two halves of Britain hand their facilities back and forth, so an ally's count too.
        damage = sum(
            amount
            for stack in now.damage.values()
            for piece, amount in stack.items()
            if piece.type == name and game.allied(player, piece.owner)
        )
        if points <= damage:
            continue
        sites = [site for site in now.units if now.count(site, player, name)]
        doubts = [fact.of(site, name) for site in sites for fact in (DAMAGE, UNITS)]
        unseen = _CARRIED_OVER if studied(game, _has_unstated_damage) else None
        if check.knows(*doubts, *map(game.ledger.about_whole, (DAMAGE, UNITS)), unseen):
            message = f"the {player} repair {counted(points, 'point')} of damage to {name}, which has {damage}"
            yield Breach(repair, message, "repair no more than the raids have done")


def _has_unstated_damage(game: State) -> bool:
    losses = (event for event in map(unedited, game.record.events) if isinstance(event, Loss))
    on_capture = (unit.options.text("whenCapturedSustainsDamage", "0") for unit in game.map.units.values())
    return any(loss.cause == "consumed" for loss in losses) or any(points != "0" for points in on_capture)
