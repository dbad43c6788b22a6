"""The optional rule by which two German Army battlegroups become a corps."""

from dataclasses import replace

from auditor.games.russian_campaign import COMBINING, facts
from auditor.games.russian_campaign.events import CombatPhase
from auditor.games.russian_campaign.replay.moments import Battle, Merger, Movement
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import ARM
from auditor.games.russian_campaign.rules import (
    combining_rule,
    describe,
    gravest,
    is_violation,
    other_reading,
    undescribed,
    untyped,
)
from auditor.kit import Breach, Check, Missing, Query, Remarks, Setting, counted, listed

_OPTION_ON = {"trc/battlegroup-combine-conditions.allowed": True}

ALLOWED = Setting("allowed", False, "Whether the optional rule is played.")
MAY_ATTACK = Setting("combined-may-attack", False, "Whether the new corps may attack in the phase in which it forms.")
CONDITIONS = combining_rule(
    "trc/battlegroup-combine-conditions",
    summary="by option, two stacked German Army battlegroups may become an Army corps in a German combat phase",
    explanation="""
        The option is off unless you play the pack russian-campaign-2-combining. The combat phase of either impulse will
        do; a combination is in the movement phase if a move or the `combat` line follows it. The corps is free. That it
        comes from the eliminated units, and does not attack at once, is a reading, and asks for a ruling.
    """,
    settings=[ALLOWED, MAY_ATTACK],
    example_settings=_OPTION_ON,
)


@CONDITIONS.on(Merger)
def combine(merger: Merger, game: State, check: Check) -> Remarks:
    found = [*_occasion(merger, game, check), *_members(merger), *_places(merger, game)]
    for remark in gravest(found, check):  # after a violation, its timing is not reported as well
        yield replace(remark, once=merger.combination) if is_violation(remark, check) else remark


def _occasion(merger: Merger, game: State, check: Check) -> Remarks:
    line, names = merger.combination, listed(merger.combination.battlegroups)
    if not check[ALLOWED]:
        help = f"if you agreed on it, add `rules {COMBINING.name}` to the log, or set {ALLOWED.key}=true"
        yield Breach(line, f"{names} combine, but that optional rule is not in force", help)
    if game.clock.side == "Soviet":
        yield Breach(line, f"{names} combine in a Soviet turn", "wait for a German combat phase")
    elif game.clock.side is None:
        yield Missing(line, f"whose turn it is when {names} combine is not known", facts.ADD_HEADING)
    if len(merger.battlegroups) != 2:
        message = f"{merger.corps.name} is formed from {counted(len(merger.battlegroups), 'battlegroup')}"
        yield Breach(line, message, "a corps takes exactly two")


def _members(merger: Merger) -> Remarks:
    line = merger.combination
    for unit in (*merger.battlegroups, merger.corps):
        if unit.arm is None and unit is not merger.corps:  # a corps is what its battlegroups make it
            message = f"whether {unit.name} belongs to the German Army is not known"
            yield Missing(line, message, describe(unit, "German infantry"))
        elif unit.arm not in ("German Army", None):
            message = f"{unit.name} ({unit.arm}) is part of a combination"
            help = "only German Army battlegroups combine, into an Army corps"
            yield Breach(line, message, help, rests_on=unit.traits(*ARM))
    for unit in merger.battlegroups:
        if not unit.battlegroup:
            message = f"{unit.name} combines, but is not described as a battlegroup"
            rests_on = [untyped(unit, "battlegroup"), *unit.traits("battlegroup")]
            yield Breach(line, message, f"if it is one, {describe(unit, 'battlegroup')}", rests_on=rests_on)


def _places(merger: Merger, game: State) -> Remarks:
    line, groups, corps = merger
    hexes = {group.hex for group in groups if group.hex}
    if lost := next((group for group in groups if group.is_lost), None):
        yield Breach(line, f"{lost.name} combines, but is not on the map", "use one that is", rests_on=[lost.position])
    elif len(hexes) > 1:
        message = f"{listed(f'{group.name} at {group.hex}' for group in groups)} combine, but are not stacked"
        yield Breach(line, message, "move them into one hex first", rests_on=[group.position for group in groups])
    elif unplaced := next((group for group in groups if not game.units.sure_hex(group)), None):
        message = f"whether {listed(line.battlegroups)} are stacked is not known"
        yield Missing(line, message, f"add `{unplaced.name}: at HEX` above")
    elif line.hex and line.hex not in hexes:
        message = f"{corps.name} is formed at {line.hex}, but its battlegroups are at {listed(hexes)}"
        yield Breach(line, message, "form it in their hex", rests_on=[group.position for group in groups])
    if corps.status in ("on map", "surrendered") and game.units.is_sure(corps):
        message = f"{corps.name} is formed, but it {'is on the map' if corps.status == 'on map' else 'surrendered'}"
        yield Query(line, message, "form a corps that has been eliminated")


@CONDITIONS.on(Movement, CombatPhase)
def combine_while_moving(later: Movement | CombatPhase, game: State, check: Check) -> Remarks:
    if game.impulse.in_combat or (isinstance(later, Movement) and facts.really_moved(later.move)):
        return
    for line, _, _ in game.impulse.mergers:
        message = f"{listed(line.battlegroups)} combine during movement"
        help = "they combine in the combat phase: write it after `combat`"
        yield Breach(line, message, help, rests_on=[facts.IMPULSE, facts.ORDERS], once=line)


@CONDITIONS.on(Battle)
def attack_at_once(battle: Battle, game: State, check: Check) -> Remarks:
    for merger in game.impulse.mergers:
        if merger.corps in battle.attackers and not check[MAY_ATTACK] and game.clock.impulse:
            message = f"{merger.corps.name} attacks in the combat phase in which it was formed"
            yield Query(battle.attack, message, other_reading(MAY_ATTACK))


INFANTRY_CF = Setting("infantry-limit", 4, "The strongest corps that two infantry battlegroups may form.")
MOBILE_CF = Setting("panzergrenadier-limit", 8, "The strongest corps that two panzergrenadier battlegroups may form.")
_FORMS: dict[tuple[str, ...], tuple[tuple[str, ...], Setting[int] | None]] = {
    ("infantry", "infantry"): (("infantry",), INFANTRY_CF),
    ("infantry", "panzergrenadier"): (("panzergrenadier", "infantry"), None),
    ("panzergrenadier", "panzergrenadier"): (("armor", "panzergrenadier"), MOBILE_CF),
}
RESULT = combining_rule(
    "trc/battlegroup-combine-result",
    summary="the corps that two battlegroups form depends on their types",
    explanation="""
        Two of infantry form infantry with a combat factor of up to {infantry-limit}. One of infantry and one of
        panzergrenadiers form either type, of any strength. Two of panzergrenadiers form armor or panzergrenadiers, with
        a factor of up to {panzergrenadier-limit}.
    """,
    settings=[INFANTRY_CF, MOBILE_CF],
    example_settings=_OPTION_ON,
)


@RESULT.on(Merger)
def look_up_the_corps(merger: Merger, game: State, check: Check) -> Remarks:
    line, groups, corps = merger
    if len(groups) != 2:
        return
    if unknown := next((unit for unit in (*groups, corps) if unit.type is None), None):
        yield undescribed(line, f"the type of {unknown.name} is not given", unknown, "infantry")
        return
    pair = tuple(sorted(str(group.type) for group in groups))
    types, limit = _FORMS.get(pair, ((), None))
    formed = f"{' and '.join(pair)} battlegroups form {corps.name}"
    rests_on = [fact for unit in (*groups, corps) for fact in unit.traits("type")]
    if corps.type not in types:
        help = f"they may form {listed(types, 'or')}" if types else "only infantry and panzergrenadiers combine"
        yield Breach(line, f"{formed}, which is {corps.type}", help, rests_on=rests_on)
    elif limit and corps.combat_factor is None:
        yield undescribed(line, f"the combat factor of {corps.name} is not given", corps, "4-4")
    elif limit and (corps.combat_factor or 0) > check[limit]:
        message = f"{formed}, with a combat factor of {corps.combat_factor}; the limit is {check[limit]}"
        yield Breach(line, message, "form a weaker corps", rests_on=[*rests_on, *corps.traits("combat_factor")])
