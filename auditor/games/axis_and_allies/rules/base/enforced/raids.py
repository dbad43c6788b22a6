"""In a typed log, a raid needs a complex, and the money that it costs is held against its dice."""

from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.tables import Tables, amends_battles
from auditor.games.axis_and_allies.facts import UNITS
from auditor.games.axis_and_allies.rules.base.battles import BOMBS
from auditor.kit import Breach, Remarks


@amends_battles("axis-and-allies")
def pay_for_the_bombs(tables: Tables, field: Battlefield) -> None:
    if field.traits.enforced:
        return
    if field.is_raid and not _may_have_complex(field):
        message = f"{field.territory} is raided, and the enemy has no complex there"
        tables.faults.append(Breach(field.log.opening, message, "bombers raid only a complex", rule=BOMBS))
    tables.faults += _payment(field)


def _may_have_complex(field: Battlefield) -> bool:
    """One that has fallen in this turn was there to be raided."""
    game, start, site = field.game, field.game.turn.start, field.territory
    owners = (owner for owner, name in start.stack(site) if field.board.units[name].factory)
    return any(game.at_war(field.attacker, owner) for owner in owners) or bool(start.doubt(UNITS.of(site, "factory")))


def _payment(field: Battlefield) -> Remarks:
    game, losses = field.game, field.log.bombings
    rolled = sum(face for volley in field.log.bomb_dice for face in volley.faces or ())
    if not (rolled and losses):
        return
    victim, lost = losses[-1].victim or "", sum(bombing.amount for bombing in losses)
    owner, cash = game.bombed_power(field.territory), game.now.money.get(victim)
    if owner not in (None, victim):
        message = f"the {victim} pay for a raid on {field.territory}, which belongs to the {owner}"
        yield Breach(losses[-1], message, "start the line with the power that was bombed", rule=BOMBS)
    elif lost not in (rolled, min(rolled, lost if cash is None else cash)):
        message = f"the bombs on {field.territory} total {rolled}, and the {victim} lose {lost}"
        yield Breach(losses[-1], message, f"they lose {rolled if cash is None else min(rolled, cash)}", rule=BOMBS)
