"""House rules 14 and 15: how often one target may be attacked, and how often one HQ may fly."""

from collections import Counter
from collections.abc import Hashable, Iterator

from auditor.games.war_in_russia import HOUSE_RULES
from auditor.games.war_in_russia.events import AirMission
from auditor.games.war_in_russia.routes import STATIC, Plotted
from auditor.games.war_in_russia.rules import other_reading
from auditor.games.war_in_russia.rules.plotting import pointing
from auditor.games.war_in_russia.state import State
from auditor.games.war_in_russia.turns import Attack, Target, TurnEnd
from auditor.kit import Check, Finding, Setting, name_key, ordinal

ATTACK_LIMIT = Setting("limit", 3, "Attacks that one target may suffer in a turn.")
TARGET_KEY = Setting("target_key", "object", "Whether all that is in one hex is one target.", choices=("object", "hex"))
TARGET_KINDS = Setting(
    "target_kinds", "together", "Whether each kind of attack has a limit of its own.", choices=("together", "each kind")
)
GROUND_ATTACKS = Setting(
    "ground_attacks",
    "ruling",
    "What becomes of static attacks and plots into the target's hex. Ruling: one is asked if they pass the limit.",
    choices=("ruling", "counted", "ignored"),
)
ATTACKS = HOUSE_RULES.rule(
    "wir/attacks-per-target",
    source="house rule 14",
    summary="no airfield, city or combat unit is attacked more than 3 times a turn",
    explanation="""
        Interdiction, airfield attacks and bombing count together, from all HQs, whether or not they got through. A city
        and a unit in it are two targets. The rule's words cover ground attacks too, but other groups' lists speak of
        air alone, so a ruling is asked for where only ground attacks take the count past the limit. An `S` in a plot
        names no target, and is not counted.
    """,
    settings=[ATTACK_LIMIT, TARGET_KEY, TARGET_KINDS, GROUND_ATTACKS],
)

MISSION_LIMIT = Setting("limit", 3, "Missions of one kind that an HQ may fly in a turn.")
MISSION_SCOPE = Setting(
    "mission_scope",
    "per turn",
    "How the rule ends; its text breaks off.",
    choices=("per turn", "per turn and per target"),
)
LIMITED_MISSIONS = Setting(
    "limited_missions", "every kind", "Whether air supply is limited too.", choices=("every kind", "attacks only")
)
MISSIONS = HOUSE_RULES.rule(
    "wir/missions-per-hq",
    source="house rule 15",
    summary="an HQ flies at most 3 air missions of one kind a turn",
    explanation="""
        The rule's text breaks off, and "a turn" is inferred from other groups' lists. A mission is one order, however
        many groups fly, and counts against the HQ that launches it.
    """,
    settings=[MISSION_LIMIT, MISSION_SCOPE, LIMITED_MISSIONS],
)

_NOUNS = {"interdict": "interdiction", "airfield": "airfield attack", "bomb": "bombing raid", "supply": "air supply"}


def _counts() -> Counter[Hashable]:
    return Counter()


@ATTACKS.on(TurnEnd)
@MISSIONS.on(TurnEnd)
def start_afresh(end: TurnEnd, game: State, check: Check) -> Iterator[Finding]:
    check.notes(_counts).clear()
    yield from ()


@MISSIONS.on(AirMission)
def count_missions(order: AirMission, game: State, check: Check) -> Iterator[Finding]:
    if order.mission == "supply" and check[LIMITED_MISSIONS] == "attacks only":
        return
    hq, flown, limit = game.own(order.hq), check.notes(_counts), check[MISSION_LIMIT]
    of_kind = (hq, order.mission)
    on_target = (*of_kind, game.units.find(order.target, game.side.enemy, game.side) or name_key(order.target))
    flown[of_kind] += 1
    flown[on_target] += 1
    per_turn = check[MISSION_SCOPE] == "per turn"
    if (count := flown[of_kind if per_turn else on_target]) > limit:
        what = f"{ordinal(count)} {_NOUNS[order.mission]}" + ("" if per_turn else f" on {order.target}")
        help = 'fly it from another HQ, or leave it out ("per turn" is inferred, as the rule\'s text breaks off)'
        help += other_reading(MISSION_SCOPE, "per turn and per target") if flown[on_target] <= limit else ""
        yield check.violation(order, f"{hq.name} flies its {what} this turn; the limit is {limit}", help=help)


@ATTACKS.on(Attack)
def count_attacks(attack: Attack, game: State, check: Check) -> Iterator[Finding]:
    order, target = attack.order, attack.target
    kind = order.mission if isinstance(order, AirMission) else "ground"
    if check[TARGET_KEY] == "hex" and target.hex is None and check.first_time(target.unit or target.town):
        line = f"{target.name}: at X,Y" if target.unit else f"city {target.name} X,Y"
        message = f"attacks are counted by hex, but the log does not say where {target.name} is"
        yield check.unverified(order, message, help=f"add `{line}`")
    if over := _count(target, kind, check):
        is_proven, message, help = over
        yield (check.violation if is_proven else check.ruling)(order, message, help=help)


@ATTACKS.on(Plotted)
def count_advances(plotted: Plotted, game: State, check: Check) -> Iterator[Finding]:
    """A plot into a hex with an enemy corps attacks it."""
    if STATIC in plotted.order.digits and check[GROUND_ATTACKS] != "ignored":
        check.not_checked("an S in a plot names no target, and was not counted")
    if not plotted.start_is_sure:
        return
    struck = set()
    for step, *others in zip(*(route.steps for route in plotted.routes), strict=True):
        if step.hex is None or any(other.hex != step.hex for other in others):
            continue
        for corps in game.field.corps_at(step.hex, game.side.enemy)[:1]:
            if corps not in struck and (over := _count(Target(corps.name, step.hex, corps), "ground", check)):
                is_proven, message, help = over
                details = pointing(plotted, game, step.slot, f"this step attacks {corps.name}")
                details["help"] = help
                yield (check.violation if is_proven else check.ruling)(plotted.order, message, **details)
            struck.add(corps)


def _count(target: Target, kind: str, check: Check) -> tuple[bool, str, str] | None:
    """Count one attack. Past the limit: whether that is beyond dispute, what happened, and the help."""
    ground = check[GROUND_ATTACKS]
    if kind == "ground" and ground == "ignored":
        return None
    by_hex = check[TARGET_KEY] == "hex" and target.hex
    key = (by_hex or target.unit or target.town or target.hex, check[TARGET_KINDS] == "together" or kind)
    made, limit = check.notes(_counts), check[ATTACK_LIMIT]
    is_counted = kind != "ground" or ground == "counted"
    made[key] += 1
    made[key, "counted"] += is_counted
    name = f"hex {target.hex}" if by_hex else target.name
    if is_counted and made[key, "counted"] > limit:
        message = f"{name} is attacked for the {ordinal(made[key, 'counted'])} time this turn; the limit is {limit}"
        return True, message, "choose another target"
    if made[key] > limit:
        message = f"{name} is attacked for the {ordinal(made[key])} time this turn, if ground attacks count"
        return False, message, f"agree whether they do, and set {GROUND_ATTACKS.key} to counted or ignored"
    return None
