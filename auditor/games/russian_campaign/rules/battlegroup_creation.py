"""When a destroyed unit leaves a battlegroup, and which."""

from typing import get_args

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.events import Code
from auditor.games.russian_campaign.replay.moments import Impulse, Survival
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import ARM, Unit
from auditor.games.russian_campaign.rules import battlegroup_rule, other_reading, undescribed
from auditor.kit import Breach, Check, Fact, Missing, Notice, Query, Remarks, Setting, beyond, listed, ordinal

_NAME_PARENT = "say which unit left it: `battlegroup KG1 from 9i`"

_KINDS = ("Guards", "German Army", "SS", "Luftwaffe", "hq", "leader", "battlegroup")
SOURCES = Setting(
    "battlegroup-sources", ("Guards", "German Army", "SS"), "The units that leave battlegroups.", choices=_KINDS
)
ELIGIBLE_UNIT = battlegroup_rule(
    "trc/battlegroup-eligible-unit",
    summary="only {battlegroup-sources} units leave battlegroups",
    explanation="""
        Headquarters, leaders, Luftwaffe troops and battlegroups leave none. A German unit is Army unless its name or
        description says SS or Luftwaffe, and a Soviet one is Guards only where one of those says so.
    """,
    settings=[SOURCES],
)


def _kind(unit: Unit) -> str | None:
    return "battlegroup" if unit.battlegroup else unit.type if unit.type in ("hq", "leader") else unit.arm


def _parent_facts(survival: Survival, *traits: str) -> list[Fact]:
    """A parent that the line does not name was worked out from the battle."""
    guessed = [] if survival.remnant.unit else [facts.BATTLES, facts.UNITS_IN_PLAY]
    return guessed + (survival.parent.traits(*traits) if survival.parent else [])


@ELIGIBLE_UNIT.on(Survival)
def judge_the_parent(survival: Survival, game: State, check: Check) -> Remarks:
    line, parent = survival.remnant, survival.parent
    candidates = [parent] if parent else survival.battle.defenders if survival.battle else []
    kinds = {_kind(unit) for unit in candidates}
    if kinds and kinds <= set(check[SOURCES]):
        return
    if parent is None:
        yield Missing(line, f"the unit that left {line.battlegroup} is not known", _NAME_PARENT, once="parent")
    elif (kind := _kind(parent)) is None:
        message = f"whether {parent.name} is a Guards, German Army or SS unit is not known"
        yield undescribed(line, message, parent, "Soviet Guards" if parent.side == "Soviet" else "German")
    else:
        message = f"{parent.name} ({kind}) leaves a battlegroup, which only {listed(check[SOURCES])} units do"
        help = "take the battlegroup off the map" + f", or add it to {SOURCES.key}" * (kind in _KINDS)
        yield Breach(line, message, help, rests_on=_parent_facts(survival, *ARM, "type"))


RESULTS = Setting("results", ("EX", "D1", "DE"), "The results that leave a battlegroup.", choices=get_args(Code))
ATTACKER: Setting[bool | None] = Setting(
    "battlegroup-attacker", None, "Whether the attacker's loss in an exchange leaves one too.", kind=bool
)
FROM_AV = Setting("battlegroup-from-av", False, "Whether a unit lost to an automatic victory leaves one.")
MANDATORY = Setting("battlegroup-mandatory", False, "Whether leaving out a battlegroup that is due is a violation.")
ELIGIBLE_RESULT = battlegroup_rule(
    "trc/battlegroup-eligible-result",
    summary="a battlegroup comes only from a unit lost to {results:or}",
    explanation="""
        The text's "Dl" is read as D1. The result applied counts, so an EX changed to a DR leaves none. Nor does an
        automatic victory, a surrender or lack of supply. The text leaves open whether the attacker's loss in an
        exchange leaves one, so that needs a ruling until your group sets it. A battlegroup that was due and is not
        logged gets a notice, unless the attack's line says `no battlegroup` or `cannot retreat`.
    """,
    settings=[RESULTS, ATTACKER, FROM_AV, MANDATORY],
)


@ELIGIBLE_RESULT.on(Survival, needs=[facts.BATTLES])
def judge_the_result(survival: Survival, game: State, check: Check) -> Remarks:
    line, _, parent, battle = survival
    name = parent.name if parent else "a unit"
    help = "take the battlegroup off the map"
    if game.impulse.causes.get(parent) == "supply":
        yield Breach(line, f"{name} leaves a battlegroup, but was lost for lack of supply", help)
    elif battle and battle.won_without_a_die:
        if not check[FROM_AV]:
            message = f"{name} leaves a battlegroup, but was lost to an automatic victory"
            yield Breach(line, message, f"{help}; {other_reading(FROM_AV)}")
    elif battle is None or battle.applied is None:
        message = f"the result that destroyed {name} is not given"
        yield Missing(line, message, "log the attack, with its units and result, above the battlegroup", once=name)
    elif battle.applied not in check[RESULTS]:
        allowed = listed(check[RESULTS], "or")
        message = f"{name} leaves a battlegroup, but the result applied was {battle.applied}, not {allowed}"
        yield Breach(line, message, help)
    elif parent in battle.attackers:
        message = f"{name} leaves a battlegroup, but it was attacking"
        if battle.applied not in ("EX", "A1", "AE"):
            yield Breach(line, f"{message}, and {battle.applied} costs the attacker nothing", help)
        elif check[ATTACKER] is None:
            help = f"agree on a reading, and set {ATTACKER.key} to true or false"
            yield Query(line, f"{message}; the rule speaks of units lost in an EX, but also of the hex attacked", help)
        elif not check[ATTACKER]:
            yield Breach(line, message, f"{help}; {other_reading(ATTACKER)}")


@ELIGIBLE_RESULT.on(Impulse, needs=[facts.ORDERS])
def miss_a_battlegroup(impulse: Impulse, game: State, check: Check) -> Remarks:
    for battle in impulse.fought:
        if not battle.result or battle.applied not in check[RESULTS] or battle.won_without_a_die:
            continue
        lost = [unit for unit in battle.defenders if unit.status == "eliminated" and not impulse.causes.get(unit)]
        due = [unit for unit in lost if _kind(unit) in check[SOURCES]]
        if not due or battle.remnant_hexes or battle.excuses:
            continue
        names = [unit.name for unit in due]
        message = f"{listed(names, 'or')} could leave a battlegroup at {battle.attack.target}, but none is logged"
        help = f"add `{names[0]}: leaves battlegroup`, or end the attack with `no battlegroup` or `cannot retreat`"
        if check[MANDATORY]:
            yield Breach(battle.result, message, help, rests_on=due[0].traits(*ARM, "type"))
        elif check.knows(facts.ORDERS):
            yield Notice(battle.result, message, help)


def _by_service(pools: dict[str, object]) -> dict[str, int]:
    names = {name.casefold(): name for name in _KINDS[:3]}
    if not all(name.casefold() in names and str(size).isdecimal() for name, size in pools.items()):
        raise ValueError('give a number for any of "Guards", "German Army" and "SS", as in {SS = 2}')
    return {names[name.casefold()]: int(str(size)) for name, size in pools.items()}


POOL: Setting[int | None] = Setting("battlegroup-pool", None, "The battlegroup counters in your kit.", kind=int)
POOLS: Setting[dict[str, int]] = Setting(
    "pool-by-service", {}, 'The counters of each of "Guards", "German Army" and "SS".', parse=_by_service
)
COUNTER_MIX = battlegroup_rule(
    "trc/battlegroup-counter-mix",
    summary="a battlegroup needs a free counter",
    explanation="""
        The auditor has no counter list, so the size of the pool comes from your pack. Only the battlegroups that the
        log has put on the map are counted. One counter cannot be on the map twice.
    """,
    settings=[POOL, POOLS],
    example_settings={"trc/battlegroup-counter-mix.battlegroup-pool": 3},
)


@COUNTER_MIX.on(Survival)
def find_a_counter(survival: Survival, game: State, check: Check) -> Remarks:
    line, group, parent, _ = survival
    if group.status == "on map" and group is not parent:
        message = f"the counter {group.name} is already on the map"
        yield Breach(line, message, "use a free counter, or log the loss of this one first", rests_on=[group.position])
        return
    arm = parent.arm if parent and not group.service else group.arm
    pools = {"all": check[POOL], **check[POOLS]}
    mine = {name: size for name, size in pools.items() if name in ("all", arm) and size is not None}
    if not mine:
        reason = f"the number of battlegroup counters is not known; a pack can give it as {POOL.key}"
        check.not_checked(beyond("the number of battlegroup counters", reason, "give it in your pack"))
    for name, size in mine.items():
        in_play = (unit for unit in game.units.on_map(None) if unit.battlegroup and unit is not parent)
        others = [unit for unit in in_play if name in ("all", unit.arm)]
        if len(others) >= size:
            kind = "battlegroup" if name == "all" else f"{name} battlegroup"
            message = f"{group.name} is the {ordinal(len(others) + 1)} {kind} on the map, but the kit has {size}"
            surest = sorted(others, key=game.units.is_sure, reverse=True)[:size]
            rests_on = [unit.position for unit in surest]
            if name != "all":
                rests_on += [fact for unit in (group, *surest) for fact in unit.traits(*ARM)]
                rests_on += _parent_facts(survival, *ARM)
            yield Breach(line, message, "with no counter free, the unit leaves none", rests_on=rests_on)
            return


ANY_SERVICE = Setting("battlegroup-any-service", False, "Whether an Army unit may leave an SS counter, or the reverse.")
MOVEMENT_FACTOR = battlegroup_rule(
    "trc/battlegroup-movement-factor",
    summary="a battlegroup is no faster than the unit that left it",
    explanation="It is also of the same service: Guards, German Army or SS.",
    settings=[ANY_SERVICE],
)


@MOVEMENT_FACTOR.on(Survival)
def compare_with_parent(survival: Survival, game: State, check: Check) -> Remarks:
    line, group, parent, _ = survival
    if parent is None:
        yield Missing(line, f"the unit that left {group.name} is not known", _NAME_PARENT, once="parent")
        return
    own, limit = group.movement_factor, parent.movement_factor
    # "German" alone does not say Army of a counter, as it does of a corps.
    differs = group.arm != parent.arm if group.service else group.nation not in (None, parent.nation)
    if own is not None and limit is not None and own > limit:
        message = f"{group.name} has a movement factor of {own}, but {parent.name} had {limit}"
        rests_on = group.traits("movement_factor") + _parent_facts(survival, "movement_factor")
        yield Breach(line, message, f"use a counter that moves {limit} or less", rests_on=rests_on)
    elif differs and parent.arm in _KINDS[:3] and not check[ANY_SERVICE]:
        message = f"{group.name} ({group.arm}) comes from {parent.name} ({parent.arm})"
        help = f"use a counter of the same service; {other_reading(ANY_SERVICE)}"
        yield Breach(line, message, help, rests_on=group.traits(*ARM) + _parent_facts(survival, *ARM))
    elif own is None or limit is None:
        unknown = group if own is None else parent
        yield undescribed(line, f"the movement factor of {unknown.name} is not given", unknown, "2-4")


LIMIT = Setting("limit", 1, "Battlegroups that may come out of one hex.")
SPAN = Setting(
    "battlegroup-hex-limit",
    "per-combat",
    "Over what it is counted.",
    choices=("per-combat", "per-turn"),
    answers=("each combat", "the whole turn"),
)
ONE_PER_HEX = battlegroup_rule(
    "trc/battlegroup-one-per-hex",
    summary="only {limit:one battlegroup survives|# battlegroups survive} from each hex attacked",
    explanation="The limit holds for each combat, so a hex that is attacked again may give another.",
    settings=[LIMIT, SPAN],
)


@ONE_PER_HEX.on(Survival, needs=[facts.BATTLES])
def count_per_hex(survival: Survival, game: State, check: Check) -> Remarks:
    line, group, parent, battle = survival
    if battle is None or parent in battle.attackers:
        return
    origin, hexes = line.origin, max(len(battle.attack.hexes), 1)
    before = battle.remnant_hexes.count(origin) if origin or hexes == 1 else len(battle.remnant_hexes) // hexes
    if check[SPAN] == "per-turn" and game.clock.turn:
        before = max(before, game.turn.remnants[origin or battle])
    if before >= check[LIMIT]:
        message = f"{group.name} is the {ordinal(before + 1)} battlegroup from {origin or battle.attack.target}"
        yield Breach(line, message, f"only {check[LIMIT]} may survive from a hex: take it off the map")
    elif hexes > 1 and battle.remnant_hexes and None in (origin, *battle.remnant_hexes):
        message = f"the hexes from which the battlegroups at {battle.attack.target} came are not all given"
        yield Missing(line, message, "start each one's path with its hex: `retreats Q16-Q15-Q14`", once="hexes")
