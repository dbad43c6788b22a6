"""The statements that are new in 1914, and those that mean more in it than in Classic."""

from collections.abc import Sequence

from auditor.games.axis_and_allies.events import Adjustment, Phase, Volley
from auditor.games.axis_and_allies.reader import infer
from auditor.games.axis_and_allies.reader.infer import economy, fights, ireland, moves, outcomes
from auditor.games.axis_and_allies.reader.infer.log import Log
from auditor.games.axis_and_allies.reader.phrases import Faces, WholeLineError, fault, is_nothing, typed
from auditor.games.axis_and_allies.reader.statements import Journey, Place, UnitList, Who, units_of
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.games.axis_and_allies.ww1 import ARMY, CAPITALS, NEUTRALS, RUSSIANS, SHIPS
from auditor.games.axis_and_allies.ww1.control import barracks


def train(log: Log, journey: Journey, who: Who | None = None) -> None:
    """With no destination, or only waypoints as in `from Alsace via Ruhr, Hanover`, it goes to the capital."""
    log.edition.require_mission(journey.mission)
    turn, capital = log.turn, CAPITALS[log.mover()]
    if who and who.one() != turn.player:
        raise fault(who.words, "only the power whose turn it is entrains", "check the `round` line above")
    moves.enter_movement(log)
    if not journey.units.phrases:
        turn.train_heading = log.line
    elif not is_nothing(journey.units.phrases):
        if journey.open_ended and not _ends_in_capital(log, journey):
            journey = journey._replace(stops=(*journey.stops, _implied(capital)))
        objective, turn.objective = turn.objective, capital
        moves.set_out(log, journey)
        turn.objective = objective


def move(log: Log, journeys: Sequence[Journey], label: Place | None = None) -> None:
    if log.turn.train_heading == log.last_line and _ends_in_capital(log, journeys[-1]):
        journeys = [journey._replace(mission="entrain", target=None) for journey in journeys]
    moves.move(log, journeys, label)


def _ends_in_capital(log: Log, journey: Journey) -> bool:
    return bool(journey.stops) and journey.stops[-1].route()[-1].ashore == {CAPITALS[log.mover()]}


def _implied(territory: str) -> Place:
    return Place((), {territory}, {territory})


def deploy(log: Log, who: Who | None, units: UnitList, site: Place | None) -> None:
    """A neutral's army is placed at any point of a turn, and begins no placement phase. Troops go to the capital."""
    stacks = units.stacks
    sites = {log.territory(place, stack) if (place := stack.place or site) else None for stack in stacks}
    if len(sites) == 1 and (neutral := next(iter(sites))) and _is_mustering(log, neutral):
        economy.check_site(stacks, site)
        muster(log, neutral, units, who if who and log.actor(who) != log.mover() else None)
    elif sites == {None} and len(homes := barracks(log.actor(who))) == 1 and all(s.unit in ARMY for s in stacks):
        economy.deploy(log, who, units, _implied(homes[0]))
    else:
        economy.deploy(log, who, units, site)


def _is_mustering(log: Log, territory: str) -> bool:
    """Whether units that are placed there are the army of a neutral that this turn is the first to enter."""
    turn = log.turn
    if territory not in NEUTRALS or log.entered.get(territory) != (turn.round, turn.player):
        return False
    return turn.phase == Phase.COMBAT_MOVE or log.side_of(NEUTRALS[territory]) == "attacker"


def muster(log: Log, neutral: str, units: UnitList, patron: Who | None) -> None:
    army = units.stacks
    log.mover()
    power = patron.one() if patron else next((stack.owner for stack in army if stack.owner), None)
    if power:
        log.patrons[neutral] = power
    log.emit(Declaration, topic="mobilization", territory=neutral, units=units_of(army) or None, target=power)
    if log.turn.phase == Phase.COMBAT:
        log.turn.scene = neutral


def hazard(log: Log, who: Who | None, kind: str, place: Place | None, faces: Faces | None, hits: int | None) -> None:
    """Mines, and the artillery's fire at a landing. Both come before the battle."""
    turn, mines = log.turn, kind == "mines"
    site = place.one(afloat=mines) if place else _only_arrival(log, afloat=mines)
    if turn.fight and turn.fight.territory == site:
        raise WholeLineError("these dice are rolled before the battle", "move this line above the `battle` line")
    if turn.phase == Phase.COMBAT:
        turn.phase = None  # A new step closes the battle above.
    log.enter(Phase.COMBAT if turn.phase is None or not mines else Phase.COMBAT_MOVE)
    where, dice = log.where() | {"player": log.actor(who) if who else None}, len(faces) if faces else None
    log.add(Volley(**where, purpose=kind, territory=site, faces=faces, dice=dice, hits=hits))
    turn.hazard = site
    turn.scene = site if log.past(Phase.COMBAT_MOVE) else None


def _only_arrival(log: Log, *, afloat: bool) -> str:
    """The one sea zone that this turn's ships have sailed to, or the one beach that its troops have landed on."""
    voyages = (move for move in log.turn.moves if log.is_water(move.origin))
    ends = {move.destination for move in voyages if log.is_water(move.destination) == afloat}
    if len(ends) != 1:
        example = "mines SZ 9: 4 1" if afloat else "barrage Kiel: 2 5"
        raise WholeLineError("where these dice are rolled is not said", f"write it as in `{example}`")
    return ends.pop()


def lose(log: Log, who: Who | None, units: UnitList, cause: str | None, owner: str | None = None) -> None:
    """Under a hazard's dice the place may be left out. What is mined on its way is taken off at the end of it."""
    if log.turn.hazard is None:
        outcomes.lose(log, who, units, cause, owner)
        return
    player = owner or log.actor(who)
    for stack in units.stacks:
        site = log.territory(stack.place, stack) if stack.place else log.turn.hazard
        outcomes.fall(log, player, [stack], _journeys_end(log, stack.unit, site), None)


def _journeys_end(log: Log, unit: str, site: str) -> str:
    """Where this turn's moves have left a ship that entered a space, or troops that were shipped through it."""
    first = 1 if unit in SHIPS else 0
    for move in log.turn.moves:
        if unit in move.units and site in (move.route or (move.origin, move.destination))[first:]:
            site = move.destination
            if unit in SHIPS or not log.is_water(site):
                break
    return site


def submerge(log: Log, who: Who | None, units: UnitList) -> None:
    """To submerge at the head of a round is to do so after the last."""
    rounds = log.turn.rounds
    at_head = rounds.number > 1 and not rounds.fired
    outcomes.retreat(log, who, units, None, rounds.number - 1 if at_head else rounds.number)


def absorb(log: Log, who: Who | None) -> None:
    """What tanks absorb is worked out from the dice and the losses, so a line that says it adds nothing."""
    fights.current(log)


def contest(log: Log, place: Place | None) -> None:
    """`Poland is contested`, as the end of a battle."""
    fight = log.turn.fight
    if fight is None or (place and place.one() != fight.territory):
        help = "the audit works that out by itself; start a remark with #"
        raise WholeLineError("`contested` ends a battle, and none has begun there", help)
    outcomes.stalemate(log)


def take(log: Log, who: Who | None, place: Place, loser: Who | None, survivors: UnitList) -> None:
    """Contested land may pass to a defender, in the attacker's turn."""
    player = log.actor(who)
    if log.side_of(player) == "defender" and not log.is_water(place.one()):
        log.emit(Adjustment, player, territory=place.one(), owner=player, cause="claim")
    else:
        outcomes.take(log, who, place, loser, survivors)


def revolution(log: Log, who: Who | None, declined: str | None) -> None:
    words = who.words if who else ()
    if not {word.text for word in words} <= {"the", "russia", "russian", "no"}:
        help = "write `Russian Revolution`, or `Revolution declined`"
        raise fault(words, f"'{typed(words)}' begins no statement", help)
    if words and words[0].text == "no":
        return
    if log.turn.phase != Phase.SETUP and log.mover() == RUSSIANS:
        log.reach(Phase.INCOME)
    log.emit(Declaration, topic="revolution-declined" if declined else "revolution")


_OWN = (train, move, deploy, muster, hazard, lose, submerge, absorb, contest, take, revolution, *ireland.HANDLERS)
HANDLERS: infer.Handlers = {**infer.HANDLERS, **{handler.__name__: handler for handler in _OWN}}
