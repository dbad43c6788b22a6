"""How 1914's battles differ, and the two hazards that come before them: mines, and fire at a landing."""

from collections.abc import Iterable
from itertools import takewhile

from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.faults import cannot_check
from auditor.games.axis_and_allies.battle.tables import Tables, Wave, Who, amends_battles
from auditor.games.axis_and_allies.board import Support
from auditor.games.axis_and_allies.events import Adjustment, Battle, Capture, Damage, Loss, Move, Volley
from auditor.games.axis_and_allies.facts import LINES, OWNER, UNITS
from auditor.games.axis_and_allies.replay import Engagement, State, Table, Turn, TurnEnd
from auditor.games.axis_and_allies.rules.base.battles import BATTLE
from auditor.games.axis_and_allies.rules.base.enforced.land_and_sea import CAPTURE
from auditor.games.axis_and_allies.rules.base.ww1 import base_rule
from auditor.games.axis_and_allies.rules.base.ww1.economy import BASE_ZONES
from auditor.games.axis_and_allies.ww1 import ARMY, ARTILLERY, FIGHTER, INFANTRY, SHIPS, SUBMARINE, TANK, TROOPS
from auditor.games.axis_and_allies.ww1.land import contested, enemies, holders, side_of, strength
from auditor.kit import Breach, Check, Doubt, Missing, Query, Remarks, Setting, counted

ONE_ROUND = base_rule(
    "aa/land-battle-one-round",
    summary="a land battle lasts one round, and the survivors of both sides stay",
    explanation="Nobody retreats. A territory in which both sides are left is contested, and pays nobody.",
    checked_by=BATTLE,
)
BONUS = Setting("bonus", 1, "What artillery adds to the attack of an infantry or a tank.")
_WIDEST_BONUS = 2
PAIRED = Setting("supports", 1, "How many units each artillery supports.")
SUPPORT = base_rule(
    "aa/artillery-support",
    summary=(
        "each attacking artillery adds {bonus} to the attack of {supports:one infantry or tank|# infantry or tanks}"
    ),
    explanation="""
        For typed logs. The size of the bonus and the pairing are from memory, so hits that do not fit them are a
        ruling. Hits that no bonus would account for are a violation, under the rules for any battle.
    """,
    settings=[BONUS, PAIRED],
    checked_by=BATTLE,
)


def _by_hand(game: State) -> bool:
    """Whether 1914 is played without an engine, which would bring its own map's version of these rules."""
    return game.edition.great_war_rules and not game.log.enforced


@amends_battles("axis-and-allies")
def fight_as_in_1914(tables: Tables, field: Battlefield) -> None:
    if not (_by_hand(field.game) and field.is_battle):
        return
    if field.at_sea:
        tables.set(None, Who(types=[SUBMARINE]), wave=Wave.GENERAL, preemptive=False)
        return
    tables.last_round = (1, ONE_ROUND)
    tables.set(ONE_ROUND, Who(), may_retreat=False)
    tables.set(None, Who(side="attacker", types=[TANK]), absorbs=1)
    if field.count("attacker", ARTILLERY):
        support = Support(ARTILLERY, frozenset({INFANTRY, TANK}), field[BONUS], field[PAIRED])
        tables.supports.append((support, SUPPORT if _turns_on_support(field) else None))
    guns = [v for v in field.log.dice if v.side == "defender" and ARTILLERY in (v.units or {})]
    if field.count("attacker", FIGHTER) and field.count("defender", FIGHTER):
        help = f"put `air battle {field.territory}` above the `battle` line, and fight it until one side has no fighter"
        reason = "both sides have fighters, so air supremacy is open"
        tables.set_aside(cannot_check("battle", field.log.opening, reason, help))
    elif field.landings and guns[1:]:
        help = f"put `barrage {field.territory}`, with its dice and losses, above the `battle` line"
        reason = "the artillery's fire at the landing is mixed in with it"
        tables.set_aside(cannot_check("battle", field.log.opening, reason, help))


def _turns_on_support(field: Battlefield) -> bool:
    """Whether some reading of the artillery's bonus, from none to the widest, gives the hits that are claimed."""
    log = field.log
    volleys = [volley for volley in log.dice if log.firing_side(volley) == "attacker"]
    if not all(volley.faces and volley.groups for volley in volleys):
        return True
    dice = [(unit, face) for volley in volleys for unit, _, faces in volley.groups or () for face in faces]
    least = sum(face <= field.board.units[unit].attack for unit, face in dice)
    most = sum(face <= field.board.units[unit].attack + max(_WIDEST_BONUS, field[BONUS]) for unit, face in dice)
    claims = [log.lost("defender").total()]
    if log.result and log.side_of(log.result.winner) == "attacker":
        claims = [sum(field.count("defender", unit) for unit in ARMY)]
    if stated := [volley.hits for volley in volleys if volley.hits is not None]:
        claims.append(sum(stated))
    return any(least <= claim <= most for claim in claims)


@ONE_ROUND.on(Engagement, when=_by_hand)
def attack_once(fight: Engagement, game: Table, check: Check) -> Remarks:
    """A battle's heading may be repeated, as when its dice come in two mails, but no attacker fires twice."""
    place, player = fight.opening.territory, game.turn.player
    if game.at_sea(place) or not isinstance(fight.opening, Battle):
        return
    now = _fired([fight], player)
    before = _fired((each for each in game.turn.fights if each.opening.territory == place), player)
    repeated = (now & before) - {None}
    if repeated or (now and before and None in now | before):
        doubt = None if repeated else Doubt("some of their dice name no units", "name the units that roll")
        message = f"the {player} attack {place} a second time in this turn"
        yield Breach(fight.opening, message, "a land battle lasts one round; remove this one", rests_on=[doubt])


def _fired(fights: Iterable[Engagement], player: str) -> set[str | None]:
    """The unit types that a power rolls for, with None for dice that name none."""
    volleys = (v for fight in fights for v in fight.of(Volley) if v.player == player and v.purpose == "combat")
    return {unit for volley in volleys for unit in volley.units or [None]}


@CAPTURE.on(Capture, Adjustment, when=_by_hand)
def take_what_is_cleared(event: Capture | Adjustment, game: Table, check: Check) -> Remarks:
    territory, player = event.territory or "", event.player or ""
    if isinstance(event, Adjustment) and event.cause != "claim":
        return
    fought = any(battle.territory == territory for battle in game.turn.of(Battle))
    crossed = any(territory in (move.route or ())[1:-1] for move in game.turn.of(Move))
    if (fought and isinstance(event, Capture)) or crossed:
        return
    if not check.knows(LINES, game.turn.start.doubt(UNITS.of(territory))):
        return
    if not any(side_of(owner) == side_of(player) for owner in holders(game.now, territory, TROOPS)):
        message = f"the {player} take {territory}, where their side has no land unit"
        yield Breach(event, message, "add the move above this line; fighters take nothing")
    elif enemies(game.now, territory, player):
        message = f"the {player} take {territory}, and the log does not show the end of its defenders"
        yield Missing(event, message, f"put `battle {territory}` and its losses above this line")


MINE_HITS = Setting("hits-on", 1, "The highest face on which a mine hits.")
MINES = base_rule(
    "aa/mines",
    summary="each ship that enters a sea zone with an enemy naval base risks a mine, which hits on a {hits-on}",
    explanation="""
        For typed logs. Write `mines SZ 9: 4 1` after the move, and then the loss. The rule is from
        memory, so a breach is a ruling. Dice that are left out are unverified.
    """,
    settings=[MINE_HITS],
)


@MINES.on(TurnEnd, when=_by_hand)
def risk_the_mines(end: TurnEnd, game: Table, check: Check) -> Remarks:
    turn, bases = end.turn, game.terms[BASE_ZONES]
    entered: dict[str, tuple[Move, int]] = {}
    for move in turn.of(Move):
        ships = sum(count for unit, count in move.units.items() if unit in SHIPS)
        for zone in (move.route or (move.origin, move.destination))[1:] if ships else ():
            holder = side_of(turn.start.owners.get(bases.get(zone, "")))
            if holder not in (None, side_of(turn.player)) and check.knows(turn.start.doubt(OWNER.of(bases[zone]))):
                first, before = entered.get(zone, (move, 0))
                entered[zone] = first, before + ships
    for zone, (move, ships) in entered.items():
        afloat = ships - _mined_on_the_way(turn, move, zone)
        if afloat > 0:
            yield from _hazard(turn, check, move, "mines", zone, afloat, check[MINE_HITS])


def _mined_on_the_way(turn: Turn, move: Move, zone: str) -> int:
    passed = move.route[1 : move.route.index(zone, 1)] if move.route else ()
    volleys = (volley for volley in turn.of(Volley) if volley.purpose == "mines" and volley.territory in passed)
    sunk = (event for volley in volleys for event in _harm(turn, volley) if isinstance(event, Loss))
    return sum(min(loss.units.get(ship, 0), move.units.get(ship, 0)) for loss in sunk for ship in SHIPS)


BARRAGE_HITS = Setting("hits-on", 3, "The highest face on which artillery hits troops that are landing.")
BARRAGE = base_rule(
    "aa/barrage",
    summary="defending artillery fires once at troops that land from the sea, before the battle",
    explanation="""
        For typed logs. Write `barrage Kiel: 2 5` above the battle, and then the losses. It does not
        fire at reinforcements for land that was contested already. The details are from memory, so a breach is a
        ruling. Dice that are left out are unverified.
    """,
    settings=[BARRAGE_HITS],
)


@BARRAGE.on(Battle, when=_by_hand)
def face_the_guns(battle: Battle, game: Table, check: Check) -> Remarks:
    turn, beach = game.turn, battle.territory
    landings = (move for move in turn.of(Move) if move.destination == beach and game.at_sea(move.origin))
    troops = sum(count for move in landings for unit, count in move.units.items() if unit in TROOPS)
    if not troops or game.at_sea(beach) or contested(turn.start, beach):
        return
    if not check.knows(UNITS.of(beach), OWNER.of(beach)):
        return
    if guns := strength(game.now, beach, enemies(game.now, beach, turn.player), [ARTILLERY]):
        yield from _hazard(turn, check, battle, "barrage", beach, guns, check[BARRAGE_HITS], most=troops)


def _hazard(
    turn: Turn, check: Check, at: Move | Battle, name: str, place: str, dice: int, hit: int, most: int | None = None
) -> Remarks:
    """Hold the dice of one hazard against the number due, and against the losses that follow them."""
    volleys = [volley for volley in turn.of(Volley) if (volley.purpose, volley.territory) == (name, place)]
    if not check.knows(LINES):
        return
    if not volleys or not all(volley.faces for volley in volleys):
        if turn.finished or turn.fights or isinstance(at, Battle):
            help = f"add `{name} {place}:` with {counted(dice, 'die', 'dice')}, and any losses"
            yield Missing(at, f"the dice for the {name} in {place} are not given", help, territory=place)
        return
    faces = [face for volley in volleys for face in volley.faces or ()]
    hits, taken = min(sum(face <= hit for face in faces), most or dice), sum(_hits_taken(turn, v) for v in volleys)
    if len(faces) != dice:
        message = f"the {name} in {place} should have {counted(dice, 'die', 'dice')}, not {len(faces)}"
        yield Query(volleys[0], message, "roll again, or agree which dice count")
    elif hits != taken and (isinstance(at, Battle) or turn.events[-1] is not volleys[-1]):
        message = f"the dice for the {name} in {place} give {counted(hits, 'hit')}, and the log takes {taken}"
        yield Query(volleys[-1], message, "list each loss under this line")


def _harm(turn: Turn, volley: Volley) -> list[Loss | Damage]:
    after = takewhile(lambda event: isinstance(event, Loss | Damage), turn.events[turn.events.index(volley) + 1 :])
    return [event for event in after if isinstance(event, Loss | Damage)]


def _hits_taken(turn: Turn, volley: Volley) -> int:
    kinds = SHIPS if volley.purpose == "mines" else TROOPS
    return sum(count for event in _harm(turn, volley) for unit, count in event.units.items() if unit in kinds)
