"""A side speaks for its own affairs, and tells of the enemy's only what combat has done."""

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.facts import FACTORIES, FATE, POSITION
from auditor.games.war_in_russia.replay.objections.objection import Objection
from auditor.games.war_in_russia.replay.objections.positions import may_have_been_attacked
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.rule_ids import OWN_WORD, STRENGTHS
from auditor.games.war_in_russia.words import Side, with_factories


def to_commanding(game: State) -> Objection:
    return Objection(OWN_WORD, f"gives an order to {game.subject.name}, which is the enemy's", always=True)


def to_revival(game: State) -> Objection | None:
    """The owner goes on using a unit that the enemy has just said he destroyed. One of them is wrong."""
    gone = game.units.forerunner(game.subject)
    if gone and game.testimony.is_hearsay(FATE.of(gone)) and not game.testimony.predates_combat(FATE.of(gone)):
        help = f"agree whether it was; if this is a new unit, declare it, as in `{gone.name}: infantry corps`"
        return Objection(OWN_WORD, f"speaks of {gone.name}, which the enemy says was destroyed", always=True, help=help)
    return None


def to_shelter(fact: ev.BeyondUrals, game: State) -> Objection | None:
    if game.testimony.speaker is Side.AXIS and not game.subject.beyond_urals:
        return Objection(OWN_WORD, f"puts {fact.unit} beyond the Urals, though it is the enemy's")
    return None


def to_factories(fact: ev.Factories, game: State) -> Objection | None:
    """Their owner may convert them once a turn, and gains new ones only as turns go by."""
    testimony, known, stated = game.testimony, FACTORIES.of(fact.side), game.industries[fact.side].stated
    if stated and stated.factories == fact.factories:
        return None
    change = f"leaves the {fact.side} side{with_factories(fact.factories)}"
    change += f", and not{with_factories(stated.factories)}," if stated else ""
    if testimony.is_enemy_of(fact.side):
        return Objection(OWN_WORD, f"{change} though they are the enemy's")
    if stated is None or game.ledger.about(known) or testimony.may_differ(known, fact.side):
        return None
    help = "give the factories once a turn, as they stand when its orders end"
    if testimony.is_of_this_turn(known) and not testimony.predates_combat(known):
        return Objection(STRENGTHS, f"{change} though this turn has stated them already", help=help)
    if sum(fact.factories.values()) != sum(stated.factories.values()) and not testimony.predates_combat(known):
        return Objection(STRENGTHS, f"{change} though no turn has passed", help=help)
    return None


def to_provocation(_: ev.Provoked, game: State) -> Objection | None:
    testimony = game.testimony
    if testimony.is_set_up or testimony.speaker is Side.SOVIET or game.finland.provoked:
        return None
    if Side.SOVIET in game.have_skipped:  # a sealed turn is no excuse, since its receipt would tell
        return None
    return Objection(OWN_WORD, "says that the Soviets have provoked the Finns, which no Soviet turn shows")


def to_relief(_: ev.Relieved, game: State) -> Objection | None:
    """Whoever gave the notice may take it back."""
    unit = game.subject
    if game.testimony.is_enemy_of(unit.side) and unit.cut_off and unit.cut_off_by is not game.testimony.speaker:
        return Objection(OWN_WORD, f"withdraws the notice that {unit.name} is cut off, which only its owner can do")
    return None


def to_removal(order: ev.Destroyed | ev.Disbanded, game: State) -> Objection | None:
    unit, turn = game.subject, game.current
    if game.has_just_fought(game.testimony.speaker):
        if unit.side is turn.side or unit.cut_off or may_have_been_attacked(unit, game):
            return None
        return Objection(OWN_WORD, f"says that {unit.name} is {order.kind}, though no {turn.side} unit is near it")
    if not game.testimony.is_enemy_of(unit.side):
        is_old_news = game.testimony.predates_combat(POSITION.of(unit)) or not unit.whereabouts
        if is_old_news and unit not in turn.ordered:
            return None
    change = f"says that {unit.name} is {order.kind} before the turn's orders have been carried out"
    is_early = unit.cut_off or game.testimony.is_enemy_of(unit.side)
    return Objection(OWN_WORD, change, help="put it after `combat` and the turn's orders", is_early=is_early)
