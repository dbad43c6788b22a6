"""Two-hit battleships outside battle: how a damaged one moves, and how it is repaired."""

from collections.abc import Iterator

from auditor.games.axis_and_allies.board import has_tech
from auditor.games.axis_and_allies.events import DamageSet, Edit, Move, Phase, Repair, Volley
from auditor.games.axis_and_allies.facts import DAMAGE, LINES, MONEY, OWNER, TECHS, UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import Amendment, Question, State, Table, TurnEnd, amends
from auditor.games.axis_and_allies.replay.accounts import MONEY_RULE
from auditor.games.axis_and_allies.replay.moves import RANGE_RULE
from auditor.games.axis_and_allies.rules.andersson.options import PACK, clauses_of, must_use
from auditor.games.axis_and_allies.rules.base import movement
from auditor.games.axis_and_allies.skeleton import reminds
from auditor.games.axis_and_allies.unsaid.spaces import is_hostile
from auditor.kit import Breach, Check, Missing, Query, Remarks, Rule, Setting, counted

GROUP = "two-hit-battleships"
SHIP = "battleship"
_clause = clauses_of(GROUP, "two-hit battleships")

DAMAGED_MOVE = _clause(
    "aa/bb-damaged-move",
    checked_by=movement.RANGE,
    summary="a damaged battleship moves as far as a sound one, and no farther",
    explanation="Its range stays 2 sea zones. Write `1 damaged bb` where it matters which of two ships sails.",
)


@amends(PACK, GROUP)
class _Clauses(Amendment):
    def clause(self, question: Question) -> Rule | None:
        event, game = question.event, question.game
        if question.rule == MONEY_RULE and isinstance(event, Repair):
            return BINDING
        if question.rule == RANGE_RULE and question.unit == SHIP and isinstance(event, Move):
            damaged = damaged_in(game, event.origin, game.turn.player)
            sound = game.now.count(event.origin, game.turn.player, SHIP) - damaged
            return DAMAGED_MOVE if event.damaged or (damaged and sound < event.units[SHIP]) else None
        return None


def damaged_in(game: State, zone: str, player: str) -> int:
    return game.now.hits_on(zone, Piece(player, SHIP))


def _ships(repair: Repair) -> int:
    return (repair.units or {}).get(SHIP, 0)


COMPLEX = Setting("complex", "friendly", "Whose complex will do.", choices=("friendly", "own"))
LOCATION = _clause(
    "aa/bb-repair-location",
    summary=(
        "a battleship is repaired in a friendly sea zone next to {complex:a friendly complex|a complex of its own"
        " power}"
    ),
    explanation="""
        An ally's complex counts. The ship must be there when its turn begins, since repairs come before all movement.
    """,
    settings=[COMPLEX],
)


def _yards(game: State, zone: str, player: str) -> list[str]:
    """The friendly complexes next to a sea zone."""
    near = game.board.territories[zone].neighbours if game.board else ()
    return [
        name for name in near if game.now.count(name, unit="factory") and game.allied(player, game.now.owners.get(name))
    ]


@LOCATION.on(Repair)
def repair_in_port(repair: Repair, game: Table, check: Check) -> Remarks:
    zone, player, now = repair.territory, repair.player or "", game.now
    if not (_ships(repair) and zone and game.board and zone in game.board.territories):
        return
    coast = sorted(name for name in game.board.territories[zone].neighbours if not game.at_sea(name))
    yards = _yards(game, zone, player)
    message = f"the {player} repair a battleship in {zone}"
    if player == game.turn.player and game.at_sea(zone) and is_hostile(game, zone):
        yield Breach(repair, f"{message}, where the enemy has ships", "clear the zone first")
    elif not check.knows(*(fact for name in coast for fact in (UNITS.of(name, "factory"), OWNER.of(name)))):
        return
    elif not (yards and game.at_sea(zone)):
        help = "sail to a zone next to one, and repair the ship in the next turn"
        yield Breach(repair, f"{message}, which is no sea zone next to a friendly complex", help)
    elif check[COMPLEX] == "own" and all(now.owners[name] != player for name in yards):
        help = f"repair it beside a complex of your own, or agree on {COMPLEX.key}=friendly"
        yield Breach(repair, f"{message}, where the complex is an ally's", help)


@reminds(PACK, GROUP)
def _offer_repairs(game: State, player: str) -> Iterator[str]:
    for zone in sorted(game.now.hits):
        if damaged_in(game, zone, player) and _yards(game, zone, player):
            yield f"You may write `repair 1 bb {zone}: DIE DIE`; the sum must then be paid, and the ship stays in port."


PHASE = _clause(
    "aa/bb-repair-phase",
    summary="a battleship is repaired only in its owner's purchase phase",
    explanation="The repair may stand before or after the purchase, but above every move of the turn.",
)


@PHASE.on(Repair)
def repair_when_buying(repair: Repair, game: Table, check: Check) -> Remarks:
    if not _ships(repair):
        return
    if repair.player != game.turn.player:
        message = f"the {repair.player} repair a battleship in the turn of the {game.turn.player}"
        yield Breach(repair, message, "wait for their own purchase phase")
    elif repair.phase != Phase.PURCHASE:
        message = f"the {repair.player} repair a battleship after their purchase phase"
        yield Breach(repair, message, "repair it at the start of a turn, before any move")


MAY_BOMBARD = Setting("may-bombard", False, "Whether a ship may bombard from where it lies in the turn of its repair.")
NO_MOVE = _clause(
    "aa/bb-repair-no-move",
    summary="a battleship stays in port for the turn in which it is repaired",
    explanation="""
        It neither moves nor bombards in that turn, and defends as a sound ship afterwards. Other battleships in the
        zone are free. Where the log does not say which of them sails, any lawful choice will do; if every choice sends
        a damaged ship to attack or bombard, that is a violation.
    """,
    settings=[MAY_BOMBARD],
)


def in_port(game: State, zone: str) -> int:
    """How many of the mover's battleships there have been repaired in this turn."""
    repairs = game.turn.of(Repair, Phase.PURCHASE)
    return sum(_ships(repair) for repair in repairs if (repair.player, repair.territory) == (game.turn.player, zone))


def beaches(game: State, territory: str | None) -> set[str]:
    """The sea zones from which troops have landed there."""
    return {move.origin for move in game.turn.moves_into(territory or "") if game.at_sea(move.origin)}


@NO_MOVE.on(Move)
def stay_in_port(move: Move, game: Table, check: Check) -> Remarks:
    zone = move.origin
    if SHIP in move.units and must_use(move, SHIP, repaired := in_port(game, zone), game, check):
        there = game.now.count(zone, game.turn.player, SHIP)
        message = f"{counted(move.units[SHIP], 'battleship leaves', 'battleships leave')} {zone}"
        message += f", where {repaired} of {there} must stay in port after repairs"
        yield Breach(move, message, "it can sail in the next turn", territory=zone)


@NO_MOVE.on(Volley)
def hold_fire_in_port(volley: Volley, game: Table, check: Check) -> Remarks:
    if volley.purpose != "bombard" or check[MAY_BOMBARD]:
        return
    player, zones = game.turn.player, beaches(game, volley.territory)
    sound = sum(game.now.count(zone, player, SHIP) - damaged_in(game, zone, player) for zone in zones)
    repaired = sum(in_port(game, zone) for zone in zones)
    fleet = [fact.of(zone, SHIP) for zone in sorted(zones) for fact in (UNITS, DAMAGE)]
    if repaired and check.knows(*fleet) and sound >= (volley.units or {}).get(SHIP, 0) > sound - repaired:
        message = f"a battleship that is in port for repairs bombards {volley.territory}"
        yield Breach(volley, message, f"leave out its die, or agree on {MAY_BOMBARD.key}=true")


DICE = Setting("dice", 2, "Dice that are added up to give the cost of one repair.")
DISCOUNT = Setting("discount", False, "Whether Industrial Technology takes 1 IPC off a repair; `pay` claims it.")
COST = _clause(
    "aa/bb-repair-cost",
    summary="a repair costs {dice:the roll of a die|the sum of # dice}",
    explanation="""
        Write `repair 1 bb North Sea: 3 4, pay 7`; with no `pay`, the sum is taken as paid. Industrial Technology gives
        no discount. TripleA's own repairs are free, so a game with that option on breaks this clause, and a repair
        made in edit mode is left to a ruling.
    """,
    settings=[DICE, DISCOUNT],
)


@COST.on(Repair)
def pay_the_dice(repair: Repair, game: Table, check: Check) -> Remarks:
    player, ships = repair.player or game.turn.player, _ships(repair)
    if repair.units is None and repair.count and game.log.enforced:
        message = f"TripleA repairs {counted(repair.count, 'battleship')} at no cost"
        yield Breach(repair, message, "switch off the game options by which units repair their hits")
    if not ships:
        return
    roll, due_dice = _roll_for(repair, game), check[DICE] * ships
    faces = roll.faces or () if roll else ()
    discount = ships * (check[DISCOUNT] and has_tech(game.now.techs_of(player), "industrialTechnology"))
    due = sum(faces) - discount
    price = [TECHS.of(player)] if check[DISCOUNT] else []
    if not faces and (repair.cost is None or due_dice <= repair.cost + discount <= 6 * due_dice):
        yield Missing(repair, "the dice for this repair are not given", "add them, as in `: 3 4`")
    elif not faces:
        message = f"the {player} pay {repair.cost} for a repair, which {counted(due_dice, 'die', 'dice')} cannot show"
        yield Breach(repair, message, "roll the dice, and pay their sum", rests_on=price)
    elif len(faces) != due_dice:
        message = f"{counted(len(faces), 'die is', 'dice are')} rolled to repair {counted(ships, 'battleship')}"
        yield Breach(repair, message, f"roll {check[DICE]} for each ship")
    elif repair.cost != due and repair.cost == game.now.money.get(player) and (repair.cost or 0) < due:
        if check[SHORTFALL] == "violation":
            message = f"the repair costs {due}, and the {player} have only {repair.cost}"
            help = f"keep enough in hand for the highest roll, or agree on {SHORTFALL.key}=pay-all"
            yield Breach(repair, message, help, rule=BINDING, rests_on=[MONEY.of(player), *price])
    elif repair.cost not in (due, sum(faces)):
        message = f"the dice for the repair come to {sum(faces)}, and the {player} pay {repair.cost}"
        yield Breach(repair, message, f"pay {due}", rests_on=price)


@COST.on(Edit)
def repair_by_edit(edit: Edit, game: Table, check: Check) -> Remarks:
    if isinstance(change := edit.change, DamageSet) and not change.bombing and (SHIP, 0) in change.levels:
        help = "check that it lay next to a complex, in its owner's purchase phase, and that the dice were paid"
        yield Query(edit, "an edit takes the damage off a battleship", help)


def _roll_for(repair: Repair, game: Table) -> Volley | None:
    last = game.turn.events[-1] if game.turn.events else None
    return last if isinstance(last, Volley) and (last.purpose, last.line) == ("repair", repair.line) else None


SHORTFALL = Setting(
    "shortfall", "violation", "What holds if the dice ask for more than is in hand.", choices=("violation", "pay-all")
)
BINDING = _clause(
    "aa/bb-repair-binding",
    summary="a roll for the cost of a repair must be paid{shortfall:|, as far as the money in hand goes}",
    explanation="""
        There is no backing out and no second roll. The text does not say what happens if the dice ask for more than
        the power has; by default that is a violation, so a player should keep 12 IPCs until they are rolled.
    """,
    settings=[SHORTFALL],
)


@BINDING.on(TurnEnd)
def pay_every_roll(end: TurnEnd, game: Table, check: Check) -> Remarks:
    events = end.turn.events
    for roll, following in zip(events, [*events[1:], None], strict=True):
        if isinstance(roll, Volley) and roll.purpose == "repair" and not isinstance(following, Repair):
            cost = sum(roll.faces or ())
            message = f"the {roll.player} roll {cost} for a repair in {roll.territory}, and do not pay it"
            yield Breach(roll, message, f"pay {cost}: the first roll stands", rests_on=[LINES.of(roll.phase)])


SUNK = _clause(
    "aa/bb-no-repair-when-sunk",
    summary="only a damaged battleship that is afloat can be repaired; a sunk one must be bought anew",
    explanation="No more ships may be repaired in a sea zone than lie damaged there.",
)


@SUNK.on(Repair)
def repair_what_floats(repair: Repair, game: Table, check: Check) -> Remarks:
    zone, player, ships = repair.territory or "", repair.player or "", _ships(repair)
    if not ships:
        if game.log.declares_house_actions:
            yield Breach(repair, "only a battleship can be repaired", "buy a new unit instead")
        return
    damaged = damaged_in(game, zone, player)
    if ships > damaged and check.knows(DAMAGE.of(zone, SHIP), UNITS.of(zone, SHIP)):
        message = f"the {player} repair {counted(ships, 'battleship')} in {zone}, and have {damaged or 'none'}"
        yield Breach(repair, f"{message} damaged there", "a sunk ship comes back only by purchase")
