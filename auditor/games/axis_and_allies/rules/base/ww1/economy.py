"""What may be bought and where it goes, repairs, and the armies that neutrals raise."""

from auditor.games.axis_and_allies.events import Phase, Placement, Purchase, Repair
from auditor.games.axis_and_allies.facts import LINES, OWNER
from auditor.games.axis_and_allies.replay import Question, Table, TurnEnd
from auditor.games.axis_and_allies.rules.base.ww1 import base_rule
from auditor.games.axis_and_allies.wording import units_text
from auditor.games.axis_and_allies.ww1 import ARMY, NEUTRALS, SHIPS, TANK
from auditor.games.axis_and_allies.ww1.control import BASES, barracks
from auditor.games.axis_and_allies.ww1.land import side_of
from auditor.games.axis_and_allies.ww1.lookahead import declared
from auditor.games.axis_and_allies.ww1.neutrals import GUNS, MOBILIZATION_RULE, UNITS_PER_IPC, Musters
from auditor.games.axis_and_allies.ww1.rules import unenforced_1914
from auditor.kit import Breach, Check, Query, Remarks, Setting, listed

FIRST_TANKS = Setting("round", 4, "The first round in which tanks may be bought.")
TANKS = base_rule(
    "aa/tanks-from-round-4",
    summary="tanks cannot be bought before round {round}",
    explanation="For typed logs; TripleA's map enforces it.",
    settings=[FIRST_TANKS],
)


@TANKS.on(Purchase, when=unenforced_1914)
def wait_for_tanks(purchase: Purchase, game: Table, check: Check) -> Remarks:
    if TANK in purchase.units and (purchase.round or 0) < check[FIRST_TANKS]:
        message = f"the {purchase.player} buy tanks in round {purchase.round}"
        yield Breach(purchase, message, f"tanks are on sale from round {check[FIRST_TANKS]}")


NEW_UNITS = base_rule(
    "aa/place-in-capital",
    summary="new land and air units go in the capital, and Britain's in India too",
    explanation="For typed logs; TripleA's map enforces it. A contested capital will do.",
)


@NEW_UNITS.on(Placement, when=unenforced_1914)
def place_at_home(placement: Placement, game: Table, check: Check) -> Remarks:
    player, site = game.turn.player, placement.territory
    army = {unit: count for unit, count in placement.units.items() if unit in ARMY}
    # Land that is not theirs is aa/placement's to report, and so are troops at sea.
    theirs = game.now.owners.get(site) == player or game.now.doubt(OWNER.of(site))
    if army and placement.phase == Phase.PLACEMENT and theirs and site not in barracks(player):
        message = f"the {player} place {units_text(army)} in {site}"
        yield Breach(placement, message, f"place them in {listed(barracks(player), 'or')}")


BASE_ZONES = Setting("zones", BASES, "The sea zones that have a naval base, each with the territory of the base.")
NAVAL_BASE = base_rule(
    "aa/naval-base",
    summary="ships are placed at their own power's naval bases, and battleships are repaired at friendly ones",
    explanation="""
        For typed logs. The bases are taken from TripleA's map, and the rule from memory of the rulebook, so a breach
        is a ruling. Repair is free, and need not be logged.
    """,
    settings=[BASE_ZONES],
)


@NAVAL_BASE.on(Placement, Repair, when=unenforced_1914)
def use_a_base(event: Placement | Repair, game: Table, check: Check) -> Remarks:
    player, zone, bases = game.turn.player, event.territory or "", check[BASE_ZONES]
    if event.phase == Phase.BID or not game.at_sea(zone) or (event.units or {}).keys().isdisjoint(SHIPS):
        return
    holder, repairs = game.now.owners.get(bases.get(zone, "")), isinstance(event, Repair)
    if zone in bases and not check.knows(OWNER.of(bases[zone])):
        return
    if holder != player and not (repairs and side_of(holder) == side_of(player)):
        own = listed((name for name, port in bases.items() if game.now.owners.get(port) == player), "or")
        message = f"the {player} {'repair' if repairs else 'place'} {units_text(event.units or {})} in {zone}"
        help = f"{f'their bases are in {own}' if own else 'they hold none'}; {BASE_ZONES.key} lists the bases"
        yield Query(event, f"{message}, where they have no naval base", help)


MOBILIZATION = base_rule(
    MOBILIZATION_RULE,
    summary=(
        "a neutral that is entered raises {units-per-ipc:a unit|# units} for each IPC of its value,"
        " {artillery:one|#} of them artillery"
    ),
    explanation="""
        For typed logs. Write `Serbia mobilizes 3 inf, 1 art`, or leave it out: the army is then the one that defends
        in the battle, or else the usual one. An aligned neutral's army and land go to its own power, also when a
        friend walks in. Any other's go to a power of the invader's enemies: the one named, as in `for Italy`, or the
        first to roll for them or move them. The size of the army is from memory, so another is a ruling.
    """,
    settings=[UNITS_PER_IPC, GUNS],
)


@MOBILIZATION.on(TurnEnd, when=unenforced_1914)
def raise_the_army(end: TurnEnd, game: Table, check: Check) -> Remarks:
    turn, raised = end.turn, game.notes(Musters).raised
    fresh = {name: muster for name, muster in raised.items() if muster.entry in turn.legs}
    for line in declared(turn.events, "mobilization"):
        if line.territory not in fresh:
            message = f"{line.territory} mobilizes, but this turn is not the first to enter it"
            yield Query(line, message, "a neutral mobilizes once; this line adds no units", rests_on=[LINES])
    for name, muster in fresh.items():
        at, question = muster.shown_by or muster.entry, Question(MOBILIZATION.id, muster.entry, game, None, name)
        if game.house.answerable(MOBILIZATION, question) is not MOBILIZATION:
            continue
        if muster.units != muster.due:
            message = f"{name} raises {units_text(muster.units)}, where {units_text(muster.due)} are usual"
            yield Query(
                at, message, f"check the army's size in the rulebook; {UNITS_PER_IPC.key} sets it", rests_on=[LINES]
            )
        elif (ally := NEUTRALS[name]) and muster.patron != ally and ally not in game.retired:
            message = f"{name} mobilizes for the {muster.patron}, and is aligned with the {ally}"
            yield Query(at, message, f"its army and its land go to the {ally}")
        elif not ally and side_of(muster.patron) == side_of(turn.player):
            message = f"{name} mobilizes for the {muster.patron}, on the side of its invader"
            yield Query(at, message, "name a power of the other side")
