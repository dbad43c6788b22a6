"""Where units come from: a lost one returns only as a replacement, and a battlegroup only out of a lost one."""

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.events import Attack, Move, Position
from auditor.games.russian_campaign.replay.moments import Appearance, Entry, Merger, Survival, Withdrawal
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import Unit
from auditor.games.russian_campaign.rules import base_rule, battlegroup_rule
from auditor.kit import Check, Event, Query, Remarks

STAY_LOST = base_rule(
    "trc/eliminated-units",
    summary="an eliminated unit returns only as a replacement, and one that has surrendered never does",
    explanation="""
        A lost unit that moves, fights or is given a hex asks for a ruling, since its replacement may be missing from
        the log. So does replacing a unit that is on the map. After turns that the files leave out, nothing is asked.
    """,
)


@STAY_LOST.on(Appearance)
def come_back(seen: Appearance, game: State, check: Check) -> Remarks:
    line, unit = seen
    if unit in game.used_up:
        return  # a battlegroup's clause speaks, as the leaders' and STAVKA's do of a move or a hex
    if isinstance(line, Attack):
        yield from _revived(unit, line, f"fights at {line.target}", game)
    elif facts.really_moved(line) and unit in game.impulse.battles_of:
        return  # VASSAL reports its way to the box
    elif isinstance(line, Move | Position) and not (unit.type == "leader" or unit.is_stavka):
        yield from _revived(unit, line, "moves" if isinstance(line, Move) else "is back on the map", game)


@STAY_LOST.on(Withdrawal)
def retreat_from_the_grave(withdrawal: Withdrawal, game: State, check: Check) -> Remarks:
    line, units, battle = withdrawal
    for unit in units:
        if battle is None or unit in battle.losses:  # otherwise the result's own rule speaks
            yield from _revived(unit, line, "retreats", game)


def _revived(unit: Unit, line: Event, deed: str, game: State) -> Remarks:
    if unit.is_lost and game.units.is_sure(unit) and not (game.is_set_up and isinstance(line, Position)):
        fate = "has surrendered" if unit.status == "surrendered" else f"was {unit.status}"
        message = f"{unit.name} {deed}, but it {fate}{f' at {unit.hex}' if unit.hex else ''} and has not been replaced"
        help = f"if it has been, log that first: `{unit.name}: replaced at CITY`"
        yield Query(line, message, "log the unit that left it" if unit.battlegroup else help)


@STAY_LOST.on(Entry)
def replace_the_living(entry: Entry, game: State, check: Check) -> Remarks:
    line, unit = entry.replacement, entry.unit
    if unit.type == "leader" or unit.is_stavka or not game.units.is_sure(unit):
        return
    if unit.status == "on map":
        message = f"{unit.name} is replaced while it is still on the map{f', at {unit.hex}' if unit.hex else ''}"
        yield Query(line, message, f"if it was lost, say so first: `{unit.name}: eliminated`")
    elif unit.status == "surrendered":
        message = f"{unit.name} is replaced although it surrendered"
        yield Query(line, message, "that such a unit is gone for good is not confirmed: check your rulebook")


PARENT = battlegroup_rule(
    "trc/battlegroup-parent",
    summary="every battlegroup is the remnant of one unit that was lost in combat",
    explanation="""
        A ruling is asked for if the parent was not in the battle or has left a battlegroup already, or if a battlegroup
        is bought as a replacement. One that first turns up after its side has played, where no logged result could have
        left it, is asked about when it takes in a replacement or combines. It is asked about at once if the log starts
        with the game, or with a file of set-up that gives that side's forces.
    """,
)


@PARENT.on(Survival)
def find_the_parent(survival: Survival, game: State, check: Check) -> Remarks:
    line, group, parent, battle = survival
    if parent is None:
        return
    if parent in game.parents and not (battle and line.origin in battle.remnant_hexes):  # which one-per-hex reports
        why = f"has already left {game.parents[parent]}"
    elif battle and battle.is_named("defender") and parent not in (*battle.units, *battle.left_out):
        why = f"was not in the attack on {battle.attack.target}"
    elif battle and not battle.is_named("defender") and (place := game.units.standing_at(parent)):
        why = "" if parent in battle.units or place in battle.attack.hexes else f"stands at {place}"
    elif battle is None and (place := game.units.standing_at(parent)):
        why = f"has not been attacked at {place}"
    else:
        return
    if why:
        help = "take the battlegroup off the map, or log the attack that destroyed its parent"
        yield Query(line, f"{group.name} comes from {parent.name}, which {why}", help, rests_on=[facts.BATTLES])


@PARENT.on(Appearance)
def turn_up(seen: Appearance, game: State, check: Check) -> Remarks:
    line, unit = seen
    if game.foundlings.get(unit) is line and (unit.side in game.mustered or game.is_from_the_start):
        yield from _foundling(unit, game)


@PARENT.on(Entry)
def take_in_a_replacement(entry: Entry, game: State, check: Check) -> Remarks:
    if entry.unit.battlegroup:
        message = f"{entry.unit.name} is a battlegroup, and enters as a replacement"
        yield Query(entry.replacement, message, "a battlegroup comes only out of a unit that is lost in combat")
    elif entry.hosts and all(host in game.foundlings for host in entry.hosts):
        yield from _foundling(entry.hosts[0], game)


@PARENT.on(Merger)
def combine(merger: Merger, game: State, check: Check) -> Remarks:
    for group in merger.battlegroups:
        yield from _foundling(group, game)


def _foundling(group: Unit, game: State) -> Remarks:
    if line := game.foundlings.get(group):
        message = f"the battlegroup {group.name} turns up, but no unit in the log has left it"
        help = "log the attack that left it or, if it is older than the log, add it to the set-up"
        yield Query(line, message, help, rests_on=[game.ledger.about(facts.UNITS_IN_PLAY)], once=group)
