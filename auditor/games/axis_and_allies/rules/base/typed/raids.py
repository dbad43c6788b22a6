"""In a typed log, a raid needs a complex, and the money that it costs is held against its dice."""

from auditor.games.axis_and_allies.battle.faults import Fault, Topic
from auditor.games.axis_and_allies.battle.scene import Scene
from auditor.games.axis_and_allies.battle.tables import Tables, amends_battles
from auditor.games.axis_and_allies.events import Bombing, Volley
from auditor.games.axis_and_allies.facts import UNITS


def _may_have_complex(scene: Scene) -> bool:
    """One that has fallen in this turn was there to be raided."""
    start, site = scene.game.turn.start, scene.territory
    owners = (owner for owner, name in start.stack(site) if scene.board.units[name].factory)
    return any(scene.game.at_war(scene.attacker, owner) for owner in owners) or bool(
        start.doubt(UNITS.of(site, "factory"))
    )


@amends_battles("axis-and-allies")
def pay_for_the_bombs(tables: Tables, scene: Scene) -> None:
    game, course = scene.game, scene.course
    rolled = sum(face for volley in course.all(Volley) if volley.purpose == "bombing" for face in volley.faces or ())
    losses = [bombing for bombing in course.all(Bombing) if not bombing.rocket]
    if game.typed and scene.is_raid and not _may_have_complex(scene):
        message = f"{scene.territory} is raided, and the enemy has no complex there"
        tables.objections.append(Fault(Topic.BOMBS, course.opening, message, "bombers raid only a complex"))
    if not (game.typed and rolled and losses):
        return
    victim, lost = losses[-1].victim or "", sum(bombing.amount for bombing in losses)
    owner, cash = game.bombed_power(scene.territory), game.now.money.get(victim)
    if owner not in (None, victim):
        message = f"the {victim} pay for a raid on {scene.territory}, which belongs to the {owner}"
        tables.objections.append(
            Fault(Topic.BOMBS, losses[-1], message, "start the line with the power that was bombed")
        )
    elif lost not in (rolled, min(rolled, lost if cash is None else cash)):
        message = f"the bombs on {scene.territory} total {rolled}, and the {victim} lose {lost}"
        help = f"they lose {rolled if cash is None else min(rolled, cash)}"
        tables.objections.append(Fault(Topic.BOMBS, losses[-1], message, help))
