"""Replacements that enter on a battlegroup."""

from auditor.games.russian_campaign import SECOND_EDITION, facts
from auditor.games.russian_campaign.battles import Battle
from auditor.games.russian_campaign.events import Position
from auditor.games.russian_campaign.moments import Entry, ImpulseEnd, Movement
from auditor.games.russian_campaign.rules.battlegroup_creation import SOURCE
from auditor.games.russian_campaign.rules.common import describe, is_proven, other_reading, undescribed
from auditor.games.russian_campaign.state import State
from auditor.games.russian_campaign.units import ARM, Unit
from auditor.kit import Breach, Check, Event, Missing, Remark, Remarks, Setting, absent, listed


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


ENTRY = SECOND_EDITION.rule(
    "trc/battlegroup-replacement-entry",
    source=SOURCE,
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
        yield from _enter_on(hosts[0], entry, game, check)
    elif not hosts and _needs_a_battlegroup(entry, game):
        message = f"{unit.name} enters at {place}, where the log shows no battlegroup and no normal entry point"
        help = f"write `replaced on NAME` for a battlegroup, or `replaced at {place} (city)` or `(edge)`"
        unlisted = None if unit.side in game.map.entry_hexes else absent("its side's entry hexes are not given")
        groups = (other.position for other in game.units if other.battlegroup)
        yield Breach(line, message, help, rests_on=[unlisted, facts.PLACES, facts.UNITS_IN_PLAY, facts.ORDERS, *groups])


def _enter_on(host: Unit, entry: Entry, game: State, check: Check) -> Remarks:
    line, name = entry.replacement, entry.unit.name
    if host in game.used_up:
        return  # another clause's fault
    if not host.battlegroup and host.type:
        message = f"{name} enters on {host.name}, which is not described as a battlegroup"
        yield Breach(
            line, message, f"if it is one, {describe(host, 'battlegroup')}", rests_on=host.traits("battlegroup")
        )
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


CONSUMES = SECOND_EDITION.rule(
    "trc/battlegroup-replacement-consumes",
    source=SOURCE,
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


@CONSUMES.on(Movement)
def move_it_afterwards(movement: Movement, game: State, check: Check) -> Remarks:
    yield from _reuse(movement.unit, movement.move, "moves", game, check)


@CONSUMES.on(Position)
def keep_it_afterwards(position: Position, game: State, check: Check) -> Remarks:
    if not position.expected:
        yield from _reuse(game.unit(position.unit), position, "is still on the map", game, check)


@CONSUMES.on(Battle)
def fight_with_it_afterwards(battle: Battle, game: State, check: Check) -> Remarks:
    for unit in battle.units:
        yield from _reuse(unit, battle.attack, f"fights at {battle.attack.target}", game, check)


def _reuse(group: Unit | None, line: Event, deed: str, game: State, check: Check) -> Remarks:
    entry = game.used_up.get(group) if group else None
    # After a gap in the log, the counter may have come back as another unit's remnant.
    if group and entry and group.is_lost and check.knows(group.position):
        message = f"{group.name} {deed}, although {entry.unit.name} has already taken its place"
        help = "one battlegroup is removed for each replacement"
        yield Breach(line, message, help, rests_on=[facts.really_moved(line)], once=(entry.replacement, deed))


@CONSUMES.on(ImpulseEnd)
def remove_one_for_each(_: ImpulseEnd, game: State, check: Check) -> Remarks:
    spare = {group for group in game.impulse.removed if group not in game.used_up}
    for entry in game.impulse.entries:
        hosts = [] if entry.replacement.battlegroup else _hosts(entry, game)
        if gone := next((host for host in hosts if host in spare), None):
            spare.remove(gone)
        elif hosts:
            names = listed((host.name for host in hosts), "or")
            message = f"{entry.unit.name} enters on {names} at {entry.hex}, but no battlegroup is removed for it"
            help = (
                f"write `replaced on {hosts[0].name}`; if the hex is a normal entry point, mark it `(city)` or `(edge)`"
            )
            rests_on = [facts.ORDERS, facts.PLACES, *(host.position for host in hosts)]
            yield Breach(entry.replacement, message, help, rests_on=rests_on)


SS_ARMOR = Setting("ss-armor-via-pzg", True, "Whether SS armor, too, may enter on a panzergrenadier battlegroup.")
TYPE = SECOND_EDITION.rule(
    "trc/battlegroup-replacement-type",
    source=SOURCE,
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
    misfits = [_misfit(entry, host, check) for host in hosts]
    if misfits and all(misfits):
        yield max(filter(None, misfits), key=lambda remark: not is_proven(remark, game))  # any of them will do


def _misfit(entry: Entry, host: Unit, check: Check) -> Remark | None:
    line, unit = entry.replacement, entry.unit
    rests_on = [] if line.battlegroup else [host.position, facts.PLACES, facts.UNITS_IN_PLAY]
    if unit.arm == "ordinary Soviet":
        message = f"{unit.name} enters on {host.name}, but is not a Guards unit"
        return Breach(line, message, "only Guards replace Soviet battlegroups", rests_on=rests_on + unit.traits(*ARM))
    host_arm = "Guards" if host.side == "Soviet" else host.arm  # there are no other Soviet battlegroups
    if unit.arm and host_arm and unit.arm != host_arm:
        message = f"{unit.name} ({unit.arm}) enters on {host.name} ({host_arm})"
        rests_on += unit.traits(*ARM) + host.traits(*ARM)
        return Breach(line, message, "use a battlegroup of its own service", rests_on=rests_on)
    armor_on_grenadiers = (unit.type, host.type) == ("armor", "panzergrenadier") and unit.side != "Soviet"
    barred_to_ss = armor_on_grenadiers and unit.service == "SS" and not check[SS_ARMOR]
    if unit.type and host.type and unit.type != host.type and (barred_to_ss or not armor_on_grenadiers):
        message = f"{unit.name} ({unit.type}) enters on {host.name} ({host.type})"
        help = "use a battlegroup of its own type" + f"; {other_reading(SS_ARMOR)}" * barred_to_ss
        return Breach(line, message, help, rests_on=rests_on + unit.traits("type") + host.traits("type"))
    unknown = unit if not (unit.arm and unit.type) else host if not (host_arm and host.type) else None
    if unknown:
        words = "Soviet Guards infantry" if unit.side == "Soviet" else "German infantry"
        return Missing(line, f"the service and type of {unknown.name} are not both given", describe(unknown, words))
    return None
