"""Two-hit battleships outside battle: how a damaged one moves, and how it is repaired."""

from collections.abc import Iterator

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.games.axis_and_allies.board import has_tech
from auditor.games.axis_and_allies.events import DamageSet, Edit, Move, Phase, Repair, Volley
from auditor.games.axis_and_allies.facts import DAMAGE, OWNER, UNITS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import Amendment, Question, State, Table, TurnEnd, amends
from auditor.games.axis_and_allies.replay.accounts import MONEY_RULE
from auditor.games.axis_and_allies.replay.moves import RANGE_RULE
from auditor.games.axis_and_allies.rules.andersson.options import PACK
from auditor.games.axis_and_allies.rules.base import movement
from auditor.games.axis_and_allies.skeleton import reminds
from auditor.games.axis_and_allies.typed.spaces import is_hostile
from auditor.kit import Check, Finding, Rule, Setting, Unread, counted

GROUP = "two-hit-battleships"
_SHIP = "battleship"
_SOURCE = "Andersson, two-hit battleships"
_IN_PORT = """
    setup
    North Sea: UK, 1 bb, 1 damaged bb
    round 2, UK
    {}
"""

DAMAGED_MOVE = ANDERSSON_RULES.rule(
    "aa/bb-damaged-move",
    checked_by=movement.RANGE,
    source=_SOURCE,
    summary="a damaged battleship moves as far as a sound one, and no farther",
    explanation="Its range stays 2 sea zones. Write `1 damaged bb` where it matters which of two ships sails.",
    group="two-hit-battleships",
)


@amends(PACK, GROUP)
class _Clauses(Amendment):
    def clause(self, question: Question) -> Rule | None:
        event, game = question.event, question.game
        if question.rule == MONEY_RULE and isinstance(event, Repair):
            return BINDING
        if question.rule == RANGE_RULE and question.unit == _SHIP and isinstance(event, Move):
            sound = game.now.count(event.origin, game.turn.player, _SHIP) - _damaged(
                game, event.origin, game.turn.player
            )
            return (
                DAMAGED_MOVE
                if event.damaged or (_damaged(game, event.origin, game.turn.player) and sound < event.units[_SHIP])
                else None
            )
        return None


def _damaged(game: State, zone: str, player: str) -> int:
    return game.now.hits[zone][Piece(player, _SHIP)] if zone in game.now.hits else 0


def _ships(repair: Repair) -> int:
    return (repair.units or {}).get(_SHIP, 0)


COMPLEX = Setting("complex", "friendly", "Whose complex will do.", choices=("friendly", "own"))
LOCATION = ANDERSSON_RULES.rule(
    "aa/bb-repair-location",
    source=_SOURCE,
    summary="a battleship is repaired in a friendly sea zone next to a friendly complex",
    explanation="""
        An ally's complex counts. The ship must be there when its turn begins, since repairs come before all movement.
    """,
    settings=[COMPLEX],
    group="two-hit-battleships",
)


def _yards(game: State, zone: str, player: str) -> list[str]:
    """The friendly complexes next to a sea zone."""
    near = game.board.territories[zone].neighbours if game.board else ()
    return [
        name for name in near if game.now.count(name, unit="factory") and game.allied(player, game.now.owners.get(name))
    ]


@LOCATION.on(Repair)
def repair_in_port(repair: Repair, game: Table, check: Check) -> Iterator[Finding]:
    zone, player, now = repair.territory, repair.player or "", game.now
    if not (_ships(repair) and zone and game.board and zone in game.board.territories):
        return
    coast = sorted(name for name in game.board.territories[zone].neighbours if not game.at_sea(name))
    yards = _yards(game, zone, player)
    unsure = next(
        (doubt for name in coast if (doubt := now.doubt(UNITS.of(name, "factory")) or now.doubt(OWNER.of(name)))), None
    )
    message = f"the {player} repair a battleship in {zone}"
    if player == game.turn.player and game.at_sea(zone) and is_hostile(game, zone):
        yield check.violation(repair, f"{message}, where the enemy has ships", help="clear the zone first")
    elif unsure:
        check.not_checked(f"the complex was not checked, because {unsure.told()}")
    elif not (yards and game.at_sea(zone)):
        help = "sail to a zone next to one, and repair the ship in the next turn"
        yield check.violation(repair, f"{message}, which is no sea zone next to a friendly complex", help=help)
    elif check[COMPLEX] == "own" and all(now.owners[name] != player for name in yards):
        help = f"an ally's complex does with {COMPLEX.key}=friendly"
        yield check.violation(repair, f"{message}, where the complex is an ally's", help=help)


@reminds(PACK, GROUP)
def _offer_repairs(game: State, player: str) -> Iterator[str]:
    for zone in sorted(game.now.hits):
        if _damaged(game, zone, player) and _yards(game, zone, player):
            yield f"You may write `repair 1 bb {zone}: DIE DIE`; the sum must then be paid, and the ship stays in port."


PHASE = ANDERSSON_RULES.rule(
    "aa/bb-repair-phase",
    source=_SOURCE,
    summary="a battleship is repaired only in its owner's purchase phase",
    explanation="The repair may stand before or after the purchase, but above every move of the turn.",
    group="two-hit-battleships",
)


@PHASE.on(Repair)
def repair_when_buying(repair: Repair, game: Table, check: Check) -> Iterator[Finding]:
    if not _ships(repair):
        return
    if repair.player != game.turn.player:
        message = f"the {repair.player} repair a battleship in the turn of the {game.turn.player}"
        yield check.violation(repair, message, help="wait for their own purchase phase")
    elif repair.phase != Phase.PURCHASE:
        message = f"the {repair.player} repair a battleship after their purchase phase"
        yield check.violation(repair, message, help="repair it at the start of a turn, before any move")


MAY_BOMBARD = Setting("may-bombard", False, "Whether a ship may bombard from where it lies in the turn of its repair.")
NO_MOVE = ANDERSSON_RULES.rule(
    "aa/bb-repair-no-move",
    source=_SOURCE,
    summary="a battleship stays in port for the turn in which it is repaired",
    explanation="""
        It neither moves nor bombards in that turn, and defends as a sound ship afterwards. Other battleships in the
        zone are free.
    """,
    settings=[MAY_BOMBARD],
    group="two-hit-battleships",
)


def _in_port(game: Table, zone: str) -> int:
    """How many of the mover's battleships there have been repaired in this turn; 0 if the fleet is in doubt."""
    repairs = (repair for repair in game.turn.of(Repair, Phase.PURCHASE) if repair.player == game.turn.player)
    return 0 if game.now.doubt(UNITS.of(zone, _SHIP)) else sum(_ships(r) for r in repairs if r.territory == zone)


@NO_MOVE.on(Move)
def stay_in_port(move: Move, game: Table, check: Check) -> Iterator[Finding]:
    if (leaving := move.units.get(_SHIP)) and (repaired := _in_port(game, move.origin)):
        there = game.now.count(move.origin, game.turn.player, _SHIP)
        sunk = any(fight.opening.territory == move.origin for fight in game.turn.fights)
        if there >= leaving > there - repaired and not sunk:
            message = f"{counted(leaving, 'battleship leaves', 'battleships leave')} {move.origin}"
            message += f", where {repaired} of {there} must stay in port after repairs"
            yield check.violation(move, message, help="it can sail in the next turn", territory=move.origin)


@NO_MOVE.on(Volley)
def hold_fire_in_port(volley: Volley, game: Table, check: Check) -> Iterator[Finding]:
    if volley.purpose != "bombard" or check[MAY_BOMBARD]:
        return
    player = game.turn.player
    zones = {m.origin for m in game.turn.of(Move) if m.destination == volley.territory and game.at_sea(m.origin)}
    sound = sum(game.now.count(zone, player, _SHIP) - _damaged(game, zone, player) for zone in zones)
    repaired = sum(_in_port(game, zone) for zone in zones)
    if sound >= (volley.units or {}).get(_SHIP, 0) > sound - repaired:
        message = f"a battleship that is in port for repairs bombards {volley.territory}"
        yield check.violation(volley, message, help=f"leave out its die, or agree on {MAY_BOMBARD.key}=true")


DICE = Setting("dice", 2, "Dice that are added up to give the cost of one repair.")
DISCOUNT = Setting("discount", False, "Whether Industrial Technology takes 1 IPC off a repair; `pay` claims it.")
COST = ANDERSSON_RULES.rule(
    "aa/bb-repair-cost",
    source=_SOURCE,
    summary="a repair costs the sum of 2 dice",
    explanation="""
        Write `repair 1 bb North Sea: 3 4, pay 7`; with no `pay`, the sum is taken as paid. Industrial Technology gives
        no discount. TripleA's own repairs are free, so a game with that option on breaks this clause, and a repair
        made in edit mode is left to a ruling.
    """,
    settings=[DICE, DISCOUNT],
    group="two-hit-battleships",
)


@COST.on(Repair)
def pay_the_dice(repair: Repair, game: Table, check: Check) -> Iterator[Finding]:
    player, ships = repair.player or game.turn.player, _ships(repair)
    if repair.units is None and repair.count and not game.typed:
        message = f"TripleA repairs {counted(repair.count, 'battleship')} at no cost"
        yield check.violation(repair, message, help="switch off the game options by which units repair their hits")
    if not ships:
        return
    roll, due_dice = _roll_for(repair, game), check[DICE] * ships
    faces = roll.faces or () if roll else ()
    discount = ships * (check[DISCOUNT] and has_tech(game.now.techs_of(player), "industrialTechnology"))
    due = sum(faces) - discount
    if not faces and (repair.cost is None or due_dice <= repair.cost + discount <= 6 * due_dice):
        yield check.unverified(repair, "the dice for this repair are not given", help="add them, as in `: 3 4`")
    elif not faces:
        message = f"the {player} pay {repair.cost} for a repair, which {counted(due_dice, 'die', 'dice')} cannot show"
        yield check.violation(repair, message, help="roll the dice, and pay their sum")
    elif len(faces) != due_dice:
        message = f"{counted(len(faces), 'die is', 'dice are')} rolled to repair {counted(ships, 'battleship')}"
        yield check.violation(repair, message, help=f"roll {check[DICE]} for each ship")
    elif repair.cost != due and repair.cost == game.now.money.get(player) and (repair.cost or 0) < due:
        if check[SHORTFALL] == "violation":
            message = f"the repair costs {due}, and the {player} have only {repair.cost}"
            yield check.under(BINDING).violation(repair, message, help=f"that is allowed with {SHORTFALL.key}=pay-all")
    elif repair.cost not in (due, sum(faces)):
        message = f"the dice for the repair come to {sum(faces)}, and the {player} pay {repair.cost}"
        yield check.violation(repair, message, help=f"pay {due}")


@COST.on(Edit)
def repair_by_edit(edit: Edit, game: Table, check: Check) -> Iterator[Finding]:
    if isinstance(change := edit.change, DamageSet) and not change.bombing and (_SHIP, 0) in change.levels:
        help = "check that it lay next to a complex, in its owner's purchase phase, and that the dice were paid"
        yield check.ruling(edit, "an edit takes the damage off a battleship", help=help)


def _roll_for(repair: Repair, game: Table) -> Volley | None:
    last = game.turn.events[-1] if game.turn.events else None
    return last if isinstance(last, Volley) and (last.purpose, last.line) == ("repair", repair.line) else None


SHORTFALL = Setting(
    "shortfall", "violation", "What holds if the dice ask for more than is in hand.", choices=("violation", "pay-all")
)
BINDING = ANDERSSON_RULES.rule(
    "aa/bb-repair-binding",
    source=_SOURCE,
    summary="a roll for the cost of a repair must be paid",
    explanation="""
        There is no backing out and no second roll. The text does not say what happens if the dice ask for more than
        the power has; by default that is a violation, so a player should keep 12 IPCs until they are rolled.
    """,
    settings=[SHORTFALL],
    group="two-hit-battleships",
)


@BINDING.on(TurnEnd)
def pay_every_roll(end: TurnEnd, game: Table, check: Check) -> Iterator[Finding]:
    events = end.turn.events
    for roll, following in zip(events, [*events[1:], None], strict=True):
        if isinstance(roll, Volley) and roll.purpose == "repair" and not isinstance(following, Repair | Unread):
            cost = sum(roll.faces or ())
            message = f"the {roll.player} roll {cost} for a repair in {roll.territory}, and do not pay it"
            yield check.violation(roll, message, help=f"pay {cost}: the first roll stands")


SUNK = ANDERSSON_RULES.rule(
    "aa/bb-no-repair-when-sunk",
    source=_SOURCE,
    summary="only a damaged battleship that is afloat can be repaired; a sunk one must be bought anew",
    explanation="No more ships may be repaired in a sea zone than lie damaged there.",
    group="two-hit-battleships",
)


@SUNK.on(Repair)
def repair_what_floats(repair: Repair, game: Table, check: Check) -> Iterator[Finding]:
    zone, player, ships = repair.territory or "", repair.player or "", _ships(repair)
    if game.typed and not ships:
        yield check.violation(repair, "only a battleship can be repaired", help="buy a new unit instead")
    elif ships > (damaged := _damaged(game, zone, player)):
        if doubt := game.now.doubt(DAMAGE.of(zone, _SHIP)) or game.now.doubt(UNITS.of(zone, _SHIP)):
            check.not_checked(doubt.told())
        else:
            message = f"the {player} repair {counted(ships, 'battleship')} in {zone}, and have {damaged or 'none'}"
            yield check.violation(repair, f"{message} damaged there", help="a sunk ship comes back only by purchase")
