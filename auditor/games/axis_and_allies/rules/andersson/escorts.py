"""Fighter cover around the air battle: how far escorts fly, and that no aircraft fights twice."""

from collections import Counter

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.games.axis_and_allies.battle.battlefield import Battlefield, interceptors
from auditor.games.axis_and_allies.battle.tables import Tables, amends_battles
from auditor.games.axis_and_allies.events import Lineup, Loss, Move, Side, Volley
from auditor.games.axis_and_allies.replay import Amendment, Question, amends
from auditor.games.axis_and_allies.replay.moves import RANGE_RULE
from auditor.games.axis_and_allies.rules.base import movement
from auditor.games.axis_and_allies.rules.base.battles import BATTLE
from auditor.games.axis_and_allies.rules.base.unenforced.landing_plan import LANDING
from auditor.games.axis_and_allies.unsaid.flights import flies_on
from auditor.games.axis_and_allies.wording import unit_count
from auditor.kit import Breach, Event, Rule, Setting

GROUP = "fighter-cover"
_SOURCE = "Andersson, fighter cover"

RANGE = ANDERSSON_RULES.rule(
    "aa/escort-range",
    checked_by=movement.RANGE,
    source=_SOURCE,
    summary="an escort must fly to the target and on to its landing within a fighter's range",
    explanation="""
        That is 4 spaces, or 6 with Long Range Aircraft. Although escorts turn back before the bombs fall, the target
        counts as a space entered.
    """,
    group=GROUP,
)


@amends(ANDERSSON_RULES.name, GROUP)
class _Escorts(Amendment):
    def permits(self, question: Question) -> bool:
        """A flight home that the log gives is judged at its own line."""
        must_land = question.rule == LANDING.id and self.clause(question) is not None
        return must_land and flies_on(question.game, question.event, question.unit)

    def clause(self, question: Question) -> Rule | None:
        move = question.event
        if question.rule not in (RANGE_RULE, LANDING.id) or not isinstance(move, Move) or question.unit != "fighter":
            return None
        outward = question.game.turn.moves_into(move.origin)
        return RANGE if any(flight.mission in ("escort", "raid") for flight in (move, *outward)) else None


MAY_DEFEND = Setting("interceptors-may-defend", False, "Whether interceptors also fight in the land battle.")
NO_DOUBLE_DUTY = ANDERSSON_RULES.rule(
    "aa/sbr-no-double-duty",
    checked_by=BATTLE,
    source=_SOURCE,
    summary="an aircraft takes part in a raid or in the land battle there, not in both",
    explanation="""
        This holds for bombers, escorts and interceptors alike, the last because the text has them caught on the ground
        if the territory falls.
    """,
    settings=[MAY_DEFEND],
    group=GROUP,
)


@amends_battles(ANDERSSON_RULES.name, GROUP)
def _keep_raiders_out(tables: Tables, field: Battlefield) -> None:
    if not (field.is_battle and field.traits.declares_house_actions):
        return
    _fight_twice(tables, field, "attacker", _raiders(field))
    if not field[MAY_DEFEND]:
        _fight_twice(tables, field, "defender", interceptors(field.game, field.territory))


def _raiders(field: Battlefield) -> Counter[str]:
    """The mover's aircraft that came for the raid, and have survived it so far."""
    flown: Counter[str] = Counter()
    for move in field.arrivals:
        if move.mission in ("raid", "escort"):
            flown.update(move.units)
    on_the_way = (loss for loss in field.game.turn.of(Loss) if loss.territory == field.territory)
    for loss in on_the_way:
        flown.subtract((loss.forces or {}).get(field.attacker, {}))
    return +flown


def _fight_twice(tables: Tables, field: Battlefield, side: Side, engaged: Counter[str]) -> None:
    for name, count in engaged.items():
        owners = (piece for piece in field.game.now.stack(field.territory) if piece.type == name)
        ours = (piece for piece in owners if field.game.allied(field.attacker, piece.owner) == (side == "attacker"))
        there = sum(field.game.now.stack(field.territory)[piece] for piece in ours)
        for event in field.log.events:
            if there >= (fighting := _fighting(event, side, name)) > there - count:
                message = f"{unit_count(fighting, name)} of {there} fight in {field.territory}"
                message += f", after {count} flew in the raid"
                help = "leave those of the raid out of the battle"
                help += f", or agree on {MAY_DEFEND.key}=true" if side == "defender" else ""
                tables.faults.append(Breach(event, message, help, rule=NO_DOUBLE_DUTY))
                return


def _fighting(event: Event, side: Side, name: str) -> int:
    if isinstance(event, Volley) and event.side == side:
        return (event.units or {}).get(name, 0)
    if isinstance(event, Lineup) and event.side == side:
        return sum(units.get(name, 0) for units in event.forces.values())
    return 0
