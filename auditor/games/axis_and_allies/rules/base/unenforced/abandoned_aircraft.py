"""Whether the aircraft that were lost for want of a landing place could have been saved."""

from auditor.games.axis_and_allies.events import Loss, Phase, Placement, Step
from auditor.games.axis_and_allies.facts import MOVES
from auditor.games.axis_and_allies.replay import Amendment, State, Table, Turn, TurnEnd, amends
from auditor.games.axis_and_allies.rules.base.doubts import answerable, unknown_position
from auditor.games.axis_and_allies.rules.base.kinds import units_in
from auditor.games.axis_and_allies.rules.base.turn_queries import crashes, whole_turn
from auditor.games.axis_and_allies.rules.base.unenforced import airfields, applies, general_rule
from auditor.games.axis_and_allies.rules.base.unenforced.carrier_matching import Deck, most_landed
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Breach, Check, Event, Query, Remarks

RESCUE = general_rule(
    "aa/aircraft-abandoned",
    summary="aircraft that survive combat must be landed if they can be",
    explanation="""
        An aircraft may be lost for want of a landing place only if no plan would have saved more of them. It is a
        violation where the carriers alone could have done so, by sailing to where the aircraft ended. Where an aircraft
        would have had to fly elsewhere it is a ruling, since its true route may have left it less range.
    """,
)


class _Chances:
    """What could still be done when a turn's non-combat move began."""

    def __init__(self, game: State) -> None:
        flights = [
            flight.zones
            for territory, unit, movement in airfields.aloft(game)
            for left in movement.elements()
            if (flight := airfields.without_field(game, territory, unit, left, set()))
        ]
        self.decks = airfields.decks(game, proven=True)
        self.doomed = len(flights) - most_landed(flights, self.decks).at_least
        """The aircraft that no plan saves, even with the most range that they may have."""
        self.at_sea: list[str] | None = None
        """Once that phase is over, the zone of each aircraft that ended its move at sea."""


def _will_lose_aircraft(game: State) -> bool:
    """Plans are costly, and few turns need one."""
    return any(isinstance(event, Loss) and event.cause == "no_landing" for event in whole_turn(game, game.turn.player))


@amends("axis-and-allies")
class _WeighChances(Amendment):
    def after(self, event: Event, game: State) -> None:
        if not isinstance(event, Step):
            return
        by_turn = game.notes(dict[Turn, _Chances])
        if chances := by_turn.get(game.turn):
            if event.phase != Phase.NONCOMBAT_MOVE and chances.at_sea is None:
                chances.at_sea = _at_sea(game)
        elif event.phase == Phase.NONCOMBAT_MOVE and game.board and game.now.known and _will_lose_aircraft(game):
            by_turn[game.turn] = _Chances(game)


def _at_sea(game: State) -> list[str]:
    groups = [(zone, unit.name, movement.total()) for zone, unit, movement in airfields.aloft(game)]
    groups += [(loss.territory or "", name, n) for loss in crashes(game) for name, n in loss.units.items()]
    fitting = ((zone, min(n, airfields.MOST_OF_A_KIND)) for zone, name, n in groups if _fits_deck(game, zone, name))
    return [zone for zone, n in fitting for _ in range(n)]


def _fits_deck(game: State, zone: str, name: str) -> bool:
    unit = game.unit(name)
    return game.at_sea(zone) and unit is not None and unit.carrier_cost is not None


@RESCUE.on(TurnEnd)
def save_what_can_be_saved(end: TurnEnd, game: Table, check: Check) -> Remarks:
    chances, losses = game.notes(dict[Turn, _Chances]).get(end.turn), crashes(game)
    if not (losses and applies(game, check)):
        return
    if chances is None:
        check.knows(unknown_position(game))
        return
    if game.board and game.board.options.flag("Kamikaze Airplanes"):
        return
    lost, at_sea = units_in(losses), _at_sea(game) if chances.at_sea is None else chances.at_sea
    ditched = sum(
        n for loss in losses for name, n in loss.units.items() if _fits_deck(game, loss.territory or "", name)
    )
    built = [
        Deck(unit.carrier_capacity * count, frozenset({placement.territory}))
        for placement in end.turn.of(Placement)
        for name, count in placement.units.items()
        if (unit := game.unit(name)) and airfields.lands_on_new_carriers(game)
    ]
    best = most_landed([frozenset({zone}) for zone in at_sea], chances.decks + built).at_least
    at, what = losses[0], f"the {end.turn.player} lose {units_text(lost)} for want of a landing place"
    if (saved := best - (len(at_sea) - ditched)) > 0:
        doubt = next((why for fact, why in game.now.doubts() if any(map(game.at_sea, map(str, fact.subject)))), None)
        message, help = f"{what}, though carriers were free to pick up {saved}", "move a carrier to them"
        if rule := answerable(RESCUE, at, game):
            yield Breach(at, message, help, rule=rule, rests_on=[doubt, MOVES.of(at.territory)])
    elif (saved := lost.total() - chances.doomed) > 0:
        message = f"{what}, though {saved} could have landed if they flew to their battles by the shortest way"
        yield Query(at, message, "an aircraft that can be saved must be; check the range that it had left")
