"""Reads the statements of the base game that are new in 1914, and those that mean more in it than in Classic."""

from auditor.games.axis_and_allies.events import Adjustment, Damage, Loss, Phase, Victory, Volley
from auditor.games.axis_and_allies.reader import economy, fights, opening
from auditor.games.axis_and_allies.reader.context import HANDLERS
from auditor.games.axis_and_allies.reader.stacks import Stack, forces_of, units_of
from auditor.games.axis_and_allies.reader.syntax import (
    Phrase,
    Phrases,
    Throw,
    fault,
    typed,
)
from auditor.games.axis_and_allies.reader.world_war_1 import ireland
from auditor.games.axis_and_allies.reader.world_war_1.context import Front, statement
from auditor.games.axis_and_allies.typed import Declaration
from auditor.games.axis_and_allies.ww1 import ALLIES, ARMY, CENTRAL, NEUTRALS, RUSSIANS, SHIPS, SIDES
from auditor.games.axis_and_allies.ww1.control import barracks
from auditor.kit import Token, Tree

_ALLIANCES = {"central": CENTRAL, "cp": CENTRAL, "allies": ALLIES, "allied": ALLIES, "entente": ALLIES}


@statement
def mobilize(
    front: Front, who: Phrase | None, units: Phrases | None, site: Phrase | None, patron: Phrase | None
) -> None:
    """`Serbia mobilizes 3 inf`, `Russia mobilizes Serbia`, or a power's placement by another word."""
    if neutral := front.neutral(who):
        _muster(front, neutral, front.stacks(units or ()), patron)
    elif who and not front.names.powers.meanings(who) and front.names.places.meanings(who):
        raise fault(who, f"'{typed(who)}' is no neutral that has an army to raise")
    elif units and len(units) == 1 and (neutral := front.neutral(units[0])):
        _muster(front, neutral, [], patron)
    elif patron:
        raise fault(patron, "only a neutral mobilizes for another power", "leave out `for` and what follows it")
    else:
        place(front, who, units, site)


@statement
def place(front: Front, who: Phrase | None, units: Phrases | None, site: Phrase | None = None) -> None:
    """Rebels and the armies of neutrals are placed at any point of a turn, and begin no placement phase."""
    irish = tuple(phrase for phrase in units or () if ireland.are_rebels(front, phrase, site))
    others = tuple(phrase for phrase in units or () if phrase not in irish)
    if irish:
        ireland.rebels(front, who, irish, None if others else site)
    stacks = front.stacks(others, placed=True)
    sites = {front.place(words, stack) if (words := stack.place or site) else None for stack in stacks}
    if len(sites) == 1 and (neutral := next(iter(sites))) and _is_mustering(front, neutral):
        _muster(front, neutral, stacks, who if who and front.actor(who) != front.mover() else None)
    elif sites == {None} and len(homes := barracks(front.actor(who))) == 1 and all(s.unit in ARMY for s in stacks):
        economy.place(front, who, others, front.words(homes[0]))
    elif others or not irish:
        economy.place(front, who, others or None, site)


def _is_mustering(front: Front, place: str) -> bool:
    """Whether units that are placed there are the army of a neutral that this turn is the first to enter."""
    now = front.now
    if place not in NEUTRALS or front.entered.get(place) != (now.round, now.player):
        return False
    return now.phase == Phase.COMBAT_MOVE or front.side_of(NEUTRALS[place]) == "attacker"


def _muster(front: Front, neutral: str, army: list[Stack], patron: Phrase | None) -> None:
    front.mover()
    power = front.names.powers.get(patron) if patron else next((stack.owner for stack in army if stack.owner), None)
    if power:
        front.patrons[neutral] = power
    front.emit(Declaration, topic="mobilization", territory=neutral, units=units_of(army) or None, target=power)


@statement
def hazard(front: Front, who: Phrase | None, word: Token, place: Phrase | None, throw: Throw) -> None:
    """Mines, and the artillery's fire at a landing. Both come before the battle."""
    mines = "mine" in word.lower()
    if place:
        territory = front.names.places.get(place[1:] if place[0].text == "in" and place[1:] else place, afloat=mines)
    else:
        territory = _only_arrival(front, afloat=mines)
    if front.now.fight and front.now.fight.territory == territory:
        raise front.error("these dice are rolled before the battle", "move this line above the `battle` line")
    if front.now.phase == Phase.COMBAT:
        front.now.phase = None  # A new step closes the battle above.
    front.enter(Phase.COMBAT if front.now.phase is None or not mines else Phase.COMBAT_MOVE)
    where = front.where()
    where["player"] = (who and front.actor(who)) or None
    dice = len(throw.faces) if throw.faces else None
    purpose = "mines" if mines else "barrage"
    front.hazard = Volley(**where, purpose=purpose, territory=territory, faces=throw.faces, dice=dice, hits=throw.hits)
    front.events.append(front.hazard)


def _only_arrival(front: Front, *, afloat: bool) -> str:
    """The one sea zone that this turn's ships have sailed to, or the one beach that its troops have landed on."""
    voyages = (move for move in front.now.moves if front.is_water(move.origin))
    ends = {move.destination for move in voyages if front.is_water(move.destination) == afloat}
    if len(ends) != 1:
        example = "mines SZ 9: 4 1" if afloat else "barrage Kiel: 2 5"
        raise front.error("where these dice are rolled is not said", f"write it as in `{example}`")
    return ends.pop()


@statement
def loss(front: Front, who: Phrase | None, units: Phrases, cause: Tree | None) -> None:
    """Under a hazard's dice the place may be left out. What is mined on its way is taken off at the end of it."""
    zone = front.hazard.territory if front.hazard else None
    if zone is None:
        fights.loss(front, who, units, cause)
        return
    player = front.actor(who)
    for stack in front.stacks(units, placed=True):
        site = front.place(stack.place, stack) if stack.place else zone
        kind, site = Damage if stack.hit else Loss, _journeys_end(front, stack.unit, site)
        front.emit(kind, player, territory=site, units=units_of([stack]), forces=forces_of([stack], player))


def _journeys_end(front: Front, unit: str, site: str) -> str:
    """Where this turn's moves have left a ship that entered a space, or troops that were shipped through it."""
    first = 1 if unit in SHIPS else 0
    for move in front.now.moves:
        if unit in move.units and site in (move.route or (move.origin, move.destination))[first:]:
            site = move.destination
            if unit in SHIPS or not front.is_water(site):
                break
    return site


@statement
def absorb(front: Front, who: Phrase | None) -> None:
    """What tanks absorb is worked out from the dice and the losses, so a line that says it adds nothing."""
    fights.current(front)


@statement
def contest(front: Front, where: Phrase | None) -> None:
    """`Poland is contested`, as the end of a battle."""
    fight = front.now.fight
    if fight is None or (where and front.place(where) != fight.territory):
        help = "the audit works that out by itself; start a remark with #"
        raise front.error("`contested` ends a battle, and none has begun there", help)
    fights.stalemate(front)


@statement
def labelled(front: Front, label: Phrases, items: Phrases) -> None:
    """A position may call land contested, which its units show anyway."""
    rest = tuple(item for item in items if typed(item).lower() != "contested")
    HANDLERS["labelled"](front, label, rest or items)


@statement
def take(front: Front, who: Phrase | None, place: Phrase, origin: Tree | None, survivors: Phrases | None) -> None:
    """Contested land may pass to a defender, in the attacker's turn."""
    player = front.actor(who)
    if front.side_of(player) == "defender" and not front.is_water(front.place(place)):
        front.emit(Adjustment, player, territory=front.place(place), owner=player, cause="claim")
    else:
        fights.take(front, who, place, origin, survivors)


@statement
def win(front: Front, who: Phrase | None, survivors: Phrases | None) -> None:
    if _alliance(who) and not front.now.fight:
        victory(front, who, None)
    else:
        fights.win(front, who, survivors)


@statement
def victory(front: Front, who: Phrase | None, named: Phrase | None) -> None:
    words = named or who
    side = _alliance(words) or SIDES[front.actor(words)]
    front.reach(Phase.INCOME)
    front.emit(Victory, text=front.line.text.strip(), side=side)


def _alliance(words: Phrase | None) -> str | None:
    return next((_ALLIANCES[word.text] for word in words or () if word.text in _ALLIANCES), None)


@statement
def revolution(front: Front, who: Phrase | None, declined: Token | None) -> None:
    if who and not {word.text for word in who} <= {"the", "russia", "russian", "no"}:
        raise fault(who, f"'{typed(who)}' begins no statement", "write `Russian Revolution`, or `Revolution declined`")
    if who and who[0].text == "no":
        return
    if not opening.stating(front) and front.mover() == RUSSIANS:
        front.reach(Phase.INCOME)
    front.emit(Declaration, topic="revolution-declined" if declined else "revolution")
