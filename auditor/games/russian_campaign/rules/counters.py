"""The counters that the second edition removes, and the two leaders."""

import re

from auditor.games.russian_campaign import facts
from auditor.games.russian_campaign.events import Move, Position, Variant
from auditor.games.russian_campaign.replay.moments import Appearance, Battle, Entry
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.replay.units import Unit
from auditor.games.russian_campaign.rules import introduction, rule_11_2, rule_11_3
from auditor.kit import Breach, Check, Remarks, Setting

_REMOVED_KINDS = ("Afrika Korps", "German airborne", "German artillery")
REMOVED = Setting("removed", _REMOVED_KINDS, "The counters that are out of the game.", choices=_REMOVED_KINDS)
NO_VARIANTS = introduction(
    "trc/no-variant-units",
    summary="there is no variant or other scenario{removed:, and these are out of the game: #|}",
    explanation="""
        The Afrika Korps is known by its name or as DAK, and the others by their description. Soviet paratroops stay
        in the game. A `variant` or `scenario` line breaks the rule unless it names the campaign game.
    """,
    settings=[REMOVED],
)


@NO_VARIANTS.on(Appearance)
def find_removed_counter(seen: Appearance, game: State, check: Check) -> Remarks:
    line, unit = seen
    is_dak = re.search(r"afri[ck]a ?[ck]orps|\bdak\b", unit.name, re.IGNORECASE)
    kind = "Afrika Korps" if is_dak else f"{unit.nation} {'airborne' if unit.type == 'paratroop' else unit.type}"
    if kind in check[REMOVED]:
        message = f"{unit.name} is in play, but the second edition has no {kind} counter"
        yield Breach(line, message, "take it out of the game", once=unit)


@NO_VARIANTS.on(Variant)
def find_variant(variant: Variant, game: State, check: Check) -> Remarks:
    if not re.fullmatch(r"(the )?(none|standard|(full )?campaign)( game)?", variant.name, re.IGNORECASE):
        message = f"'{variant.name}' is in use, but the second edition has no variants or other scenarios"
        yield Breach(variant, message, "play the campaign game, or switch this rule off in your pack")


LEADER_MF: Setting[int | None] = Setting(
    "leader-mf", None, "The movement factor of Hitler and Stalin. It outranks the log's.", kind=int
)
NOT_HQ = rule_11_2(
    "trc/leaders-not-hq",
    summary="Hitler and Stalin move as normal units and are not headquarters",
    explanation="""
        They may move in either impulse, and no Stuka or barrage may be traced to them. The rules do not give their
        movement factor, so it comes from the setting, or else from the log.
    """,
    settings=[LEADER_MF],
)


def traced_to_leader(battle: Battle, game: State) -> bool:
    name = battle.attack.support_from
    return name is not None and (game.unit(name) or Unit(name)).type == "leader"


@NOT_HQ.on(Battle)
def trace_support(battle: Battle, game: State, check: Check) -> Remarks:
    attack = battle.attack
    if traced_to_leader(battle, game):
        support, hq = ("barrage", "STAVKA") if attack.support == "barrage" else ("Stuka", "an army group HQ")
        message = f"the {support} on {attack.target} is traced to {attack.support_from}, who is not a headquarters"
        yield Breach(attack, message, f"trace it to {hq}")


NOT_REPLACEABLE = rule_11_3(
    "trc/leaders-not-replaceable",
    summary="Hitler and Stalin cannot be replaced",
    explanation="Unlike STAVKA, a leader who is lost is gone for the rest of the game.",
)


@NOT_REPLACEABLE.on(Entry)
def replace_leader(entry: Entry, game: State, check: Check) -> Remarks:
    if entry.unit.type == "leader":
        message = f"{entry.unit.name} returns as a replacement, which a leader never does"
        yield Breach(entry.replacement, message, "leave the counter off the map")


@NOT_REPLACEABLE.on(Move, Position)
def bring_back_leader(line: Move | Position, game: State, check: Check) -> Remarks:
    leader = game.unit(line.unit)
    if leader and leader.type == "leader" and leader.is_lost:
        message = f"{leader.name} is back on the map after being lost"
        rests_on = [leader.position, facts.really_moved(line)]
        yield Breach(line, message, "leave the counter off the map", rests_on=rests_on)
