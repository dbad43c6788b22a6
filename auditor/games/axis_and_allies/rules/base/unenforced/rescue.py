"""Whether the aircraft that were lost for want of a landing place could have been saved."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.events import Loss, Phase, Placement, Step
from auditor.games.axis_and_allies.replay import PhaseEnd, Table, TurnEnd
from auditor.games.axis_and_allies.rules.base.unenforced import airfields
from auditor.games.axis_and_allies.rules.base.unenforced.decks import Deck, most_landed
from auditor.games.axis_and_allies.rules.base.unenforced.editions import GENERAL, applies
from auditor.games.axis_and_allies.rules.base.unenforced.proof import breach, has_position
from auditor.games.axis_and_allies.rules.base.unenforced.this_turn import (
    crashes,
    whole_turn,
)
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Check, Finding

RESCUE = BASE_RULES.rule(
    "aa/aircraft-abandoned",
    source=GENERAL,
    summary="aircraft that survive combat must be landed if they can be",
    explanation="""
        An aircraft may be lost for want of a landing place only if no plan would have saved more of them. It is a
        violation where the carriers alone could have done so, by sailing to where the aircraft ended. Where an aircraft
        would have had to fly elsewhere it is a ruling, since its true route may have left it less range.
    """,
)


@dataclass
class _Chances:
    """What could still be done when the non-combat move began."""

    step: Step | None = None
    doomed: int = 0
    """The aircraft that no plan saves, even with the most range that they may have."""
    decks: list[Deck] = field(default_factory=list)
    """Where the carriers could certainly go."""
    at_sea: list[str] = field(default_factory=list)
    """For each aircraft that ended its move at sea, the zone."""


def _will_lose_aircraft(game: Table) -> bool:
    """Plans are costly, and few turns need one."""
    return any(isinstance(event, Loss) and event.cause == "no_landing" for event in whole_turn(game, game.turn.player))


@RESCUE.on(Step)
def weigh_the_chances(step: Step, game: Table, check: Check) -> tuple[()]:
    opens = step.phase == Phase.NONCOMBAT_MOVE and not game.turn.shows(Phase.NONCOMBAT_MOVE)
    if opens and _will_lose_aircraft(game) and applies(game, check) and has_position(game, check):
        chances = check.notes(_Chances)
        flights = [
            flight.zones
            for territory, unit, movement in airfields.aloft(game)
            for left in movement.elements()
            if (flight := airfields.without_field(game, territory, unit, left, set()))
        ]
        chances.step, chances.decks, chances.at_sea = step, airfields.decks(game, proven=True), []
        chances.doomed = len(flights) - most_landed(flights, chances.decks).at_least
    return ()


@RESCUE.on(PhaseEnd)
def count_those_at_sea(end: PhaseEnd, game: Table, check: Check) -> tuple[()]:
    chances = check.notes(_Chances)
    if end.step.phase == Phase.NONCOMBAT_MOVE and chances.step:
        groups = [(zone, unit.name, movement.total()) for zone, unit, movement in airfields.aloft(game)]
        groups += [(loss.territory or "", name, n) for loss in crashes(game) for name, n in loss.units.items()]
        chances.at_sea = [
            zone
            for zone, name, n in groups
            if _fits_deck(game, zone, name)
            for _ in range(min(n, airfields.MOST_OF_A_KIND))
        ]
    return ()


def _fits_deck(game: Table, zone: str, name: str) -> bool:
    unit = game.unit(name)
    return game.at_sea(zone) and unit is not None and unit.carrier_cost is not None


@RESCUE.on(TurnEnd)
def save_what_can_be_saved(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    chances, losses = check.notes(_Chances), crashes(game)
    if chances.step is None or chances.step.player != end.turn.player:
        return
    chances.step = None
    if not losses or (game.board and game.board.options.flag("Kamikaze Airplanes")):
        return
    lost = sum((Counter(loss.units) for loss in losses), Counter[str]())
    ditched = sum(
        n for loss in losses for name, n in loss.units.items() if _fits_deck(game, loss.territory or "", name)
    )
    built = [
        Deck(unit.carrier_capacity * count, frozenset({placement.territory}))
        for placement in end.turn.of(Placement)
        for name, count in placement.units.items()
        if (unit := game.unit(name)) and airfields.lands_on_new_carriers(game)
    ]
    best = most_landed([frozenset({zone}) for zone in chances.at_sea], chances.decks + built).at_least
    at, what = losses[0], f"the {end.turn.player} lose {units_text(lost)} for want of a landing place"
    if (saved := best - (len(chances.at_sea) - ditched)) > 0:
        doubt = next((why for fact, why in game.now.doubts() if any(map(game.at_sea, map(str, fact.subject)))), None)
        message, help = f"{what}, though carriers were free to pick up {saved}", "move a carrier to them"
        yield from breach(check, game, at, message, help, doubt=doubt, territory=at.territory)
    elif (saved := lost.total() - chances.doomed) > 0:
        message = f"{what}, though {saved} could have landed if they flew to their battles by the shortest way"
        yield check.ruling(at, message, help="an aircraft that can be saved must be; check the range that it had left")
