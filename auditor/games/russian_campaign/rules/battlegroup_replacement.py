"""Replacements that enter on a battlegroup."""

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.events import Attack, Move, Position
from auditor.games.russian_campaign.replay.moments import Appearance, Entry, Impulse
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import ARM, Unit
from auditor.games.russian_campaign.rules import battlegroup_rule, describe, is_violation, other_reading, undescribed
from auditor.kit import Breach, Check, Event, Missing, Remarks, Setting, absent, listed


def _needs_a_battlegroup(entry: Entry, game: State) -> bool:
    """Whether it names one, or enters on a hex that the log does not show to be a normal entry point."""
    line = entry.replacement
    if line.battlegroup:
        return True
    listed_hexes = game.map.entry_hexes.get(entry.unit.side or "Axis", ())
    terrain = line.terrain or game.map.terrain.get(line.hex or "")
    return line.hex is not None and terrain not in ("city", "edge") and line.hex not in listed_hexes


def _hosts(entry: Entry, game: State) -> list[Unit]:
    return [host for host in entry.hosts if host.battlegroup is not False] if _needs_a_battlegroup(entry, game) else []


ENTRY = battlegroup_rule(
    "trc/battlegroup-replacement-entry",
    summary="a replacement may enter on a battlegroup's hex, and keeps all its movement",
    explanation="""
        It pays its usual price, and supply and zones of control there are not tested. The auditor has no map, so the
        normal entry points are the cities that the log names or marks, and the hexes of an `entry hexes` line. Entering
        anywhere else without a battlegroup is a violation once such a line is given.
    """,
)


@ENTRY.on(Entry)
def enter_on_a_battlegroup(entry: Entry, game: State, check: Check) -> Remarks:
    line, unit, place, hosts = entry
    if line.battlegroup:
        yield from _enter_on(hosts[0], entry, game)
    elif not hosts and _needs_a_battlegroup(entry, game):
        message = f"{unit.name} enters at {place}, where the log shows no battlegroup and no normal entry point"
        help = f"write `replaced on NAME` for a battlegroup, or `replaced at {place} (city)` or `(edge)`"
        unlisted = None if unit.side in game.map.entry_hexes else absent("its side's entry hexes are not given")
        groups = (other.position for other in game.units if other.battlegroup)
        yield Breach(line, message, help, rests_on=[unlisted, facts.PLACES, facts.UNITS_IN_PLAY, facts.ORDERS, *groups])


def _enter_on(host: Unit, entry: Entry, game: State) -> Remarks:
    line, name = entry.replacement, entry.unit.name
    if host in game.used_up:
        return  # another clause's fault
    if not host.battlegroup and host.type:
        message = f"{name} enters on {host.name}, which is not described as a battlegroup"
        help = f"if it is one, {describe(host, 'battlegroup')}"
        yield Breach(line, message, help, rests_on=host.traits("battlegroup"))
    elif host.is_lost and host not in game.impulse.removed:
        message = f"{name} enters on {host.name}, which is no longer on the map"
        yield Breach(line, message, "use a battlegroup that is, or a normal entry point", rests_on=[host.position])
    elif line.hex and host.hex and line.hex != host.hex:
        message = f"{name} enters at {line.hex}, but {host.name} is at {host.hex}"
        help = f"enter at {host.hex}, or log the battlegroup's move first"
        yield Breach(line, message, help, rests_on=[host.position, facts.UNITS_IN_PLAY if host.is_lost else None])
    elif host.status is None:
        message = f"the log does not show {host.name} on the map"
        yield undescribed(line, message, host, "German infantry battlegroup 1-4; at K10")


CONSUMES = battlegroup_rule(
    "trc/battlegroup-replacement-consumes",
    summary="a battlegroup is removed for each replacement that enters on it",
    explanation="""
        `replaced on KG1` removes it, and it may not be used again until another unit leaves that counter. After
        `replaced at` a battlegroup's hex, the same impulse must have `KG1: removed`.
    """,
)


@CONSUMES.on(Entry)
def share_a_battlegroup(entry: Entry, game: State, check: Check) -> Remarks:
    if entry.replacement.battlegroup:
        yield from _reuse(entry.hosts[0], entry.replacement, f"takes in {entry.unit.name} too", game, check)


@CONSUMES.on(Appearance)
def use_it_afterwards(seen: Appearance, game: State, check: Check) -> Remarks:
    line, group = seen
    if isinstance(line, Attack):
        yield from _reuse(group, line, f"fights at {line.target}", game, check)
    elif isinstance(line, Move | Position):
        yield from _reuse(group, line, "moves" if isinstance(line, Move) else "is still on the map", game, check)


def _reuse(group: Unit, line: Event, deed: str, game: State, check: Check) -> Remarks:
    entry = game.used_up.get(group)
    # After a gap in the log, the counter may have come back as another unit's remnant.
    if entry and group.is_lost and check.knows(group.position):
        message = f"{group.name} {deed}, although {entry.unit.name} has already taken its place"
        help = "one battlegroup is removed for each replacement"
        yield Breach(line, message, help, rests_on=[facts.really_moved(line)], once=(entry.replacement, deed))


@CONSUMES.on(Impulse)
def remove_one_for_each(impulse: Impulse, game: State, check: Check) -> Remarks:
    spare = {group for group in impulse.removed if group not in game.used_up}
    for entry in impulse.entries:
        hosts = [] if entry.replacement.battlegroup else _hosts(entry, game)
        if gone := next((host for host in hosts if host in spare), None):
            spare.remove(gone)
        elif hosts:
            names = listed((host.name for host in hosts), "or")
            message = f"{entry.unit.name} enters on {names} at {entry.hex}, but no battlegroup is removed for it"
            mark = "if the hex is a normal entry point, mark it `(city)` or `(edge)`"
            rests_on = [facts.ORDERS, facts.PLACES, *(host.position for host in hosts)]
            yield Breach(entry.replacement, message, f"write `replaced on {hosts[0].name}`; {mark}", rests_on=rests_on)


SS_ARMOR = Setting("ss-armor-via-pzg", True, "Whether SS armor, too, may enter on a panzergrenadier battlegroup.")
TYPE = battlegroup_rule(
    "trc/battlegroup-replacement-type",
    summary="a replacement is of its battlegroup's type and service, but German armor may use panzergrenadiers",
    explanation="""
        A Soviet replacement must be a Guards unit, and the German Army and the SS never stand in for each other. The
        exception for armor holds within the SS too.
    """,
    settings=[SS_ARMOR],
)


@TYPE.on(Entry)
def match_the_battlegroup(entry: Entry, game: State, check: Check) -> Remarks:
    hosts = [host for host in _hosts(entry, game) if host.battlegroup or not host.type]
    hosts = [host for host in hosts if host in game.impulse.removed] or hosts
    misfits = [misfit for host in hosts for misfit in _misfit(entry, host, check)]
    if hosts and len(misfits) == len(hosts):  # any host will do, so the one that may yet fit speaks
        yield min(misfits, key=lambda misfit: is_violation(misfit, check))


def _misfit(entry: Entry, host: Unit, check: Check) -> Remarks:
    line, unit = entry.replacement, entry.unit
    rests_on = [] if line.battlegroup else [host.position, facts.PLACES, facts.UNITS_IN_PLAY]
    host_arm = "Guards" if host.side == "Soviet" else host.arm  # there are no other Soviet battlegroups
    armor_on_grenadiers = (unit.type, host.type) == ("armor", "panzergrenadier") and unit.side != "Soviet"
    barred_to_ss = armor_on_grenadiers and unit.service == "SS" and not check[SS_ARMOR]
    if unit.arm == "ordinary Soviet":
        message = f"{unit.name} enters on {host.name}, but is not a Guards unit"
        yield Breach(line, message, "only Guards replace Soviet battlegroups", rests_on=rests_on + unit.traits(*ARM))
    elif unit.arm and host_arm and unit.arm != host_arm:
        message = f"{unit.name} ({unit.arm}) enters on {host.name} ({host_arm})"
        rests_on += unit.traits(*ARM) + host.traits(*ARM)
        yield Breach(line, message, "use a battlegroup of its own service", rests_on=rests_on)
    elif unit.type and host.type and unit.type != host.type and (barred_to_ss or not armor_on_grenadiers):
        message = f"{unit.name} ({unit.type}) enters on {host.name} ({host.type})"
        help = "use a battlegroup of its own type" + f"; {other_reading(SS_ARMOR)}" * barred_to_ss
        yield Breach(line, message, help, rests_on=rests_on + unit.traits("type") + host.traits("type"))
    elif not (unit.arm and unit.type and host_arm and host.type):
        unknown = host if unit.arm and unit.type else unit
        words = "Soviet Guards infantry" if unit.side == "Soviet" else "German infantry"
        yield Missing(line, f"the service and type of {unknown.name} are not both given", describe(unknown, words))
