"""A unit keeps its nation, its kind and its name, and its divisions change by transfer, loss or reinforcement."""

from collections import Counter

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.facts import AIR_GROUPS, FATE, KIND, PARENT, TROOPS
from auditor.games.war_in_russia.replay.objections.objection import Objection
from auditor.games.war_in_russia.replay.objections.positions import to_appearance
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.rule_ids import FIXED, NAMES, OWN_WORD, STRENGTHS
from auditor.games.war_in_russia.words import TRAINING, Troop, is_division, troop_named
from auditor.kit import Fact, Standing, listed

MOST_REINFORCEMENTS = 2  # divisions that may join a unit from one turn to another with no order


def _is_open(fact: Fact, unit: Unit, game: State) -> bool:
    """Whether the record has no sure value of this fact for the speaker to contradict."""
    doubt = game.ledger.about(fact.of(unit))
    return bool(doubt and doubt.standing > Standing.CONTESTED) or game.testimony.may_differ(fact.of(unit), unit.side)


def to_declaration(fact: ev.Declaration, game: State) -> Objection | None:
    unit, testimony = game.subject, game.testimony
    gone = game.units.forerunner(unit)
    if gone and not gone.may_be(fact.nation, None) and testimony.is_of_this_turn(FATE.of(gone)):
        return Objection(FIXED, f"brings the {gone.nation} {gone.name} back as {fact.nation}", always=True)
    if unit.may_be(fact.nation, fact.formation):
        is_now_a_corps = unit.kind is None and fact.formation is not None
        return to_appearance(unit.hex, unit, game) if is_now_a_corps and unit.hex else None
    if testimony.is_hearsay(KIND.of(unit)) and testimony.speaker is unit.side:
        return None
    before = " ".join(filter(None, (unit.nation, unit.kind)))
    after = " ".join(filter(None, (fact.nation or unit.nation, fact.formation or unit.kind)))
    was_stated = unit.is_kind_stated or not unit.may_be(fact.nation, None)
    always = was_stated and testimony.speaker is not None
    return Objection(FIXED, f"changes {unit.name} from {before} to {after}", always=always)


def to_name(line: ev.Alias | ev.Rename, game: State) -> Objection | None:
    unit = game.subject
    other = game.units.find(line.name, unit.side)
    if other is None or other is unit:
        return None
    change = f"gives {unit.name} the name {line.name}, which is another unit's"
    return Objection(NAMES, change, always=other.nation is not None and isinstance(line, ev.Alias))


def to_parent(fact: ev.Parent, game: State) -> Objection | None:
    unit, testimony = game.subject, game.testimony
    if unit.parent is None or unit.parent is game.units.find(fact.hq, unit.side) or _is_open(PARENT, unit, game):
        return None
    if testimony.predates_combat(PARENT.of(unit)) and not testimony.is_enemy_of(unit.side):
        return None
    change = f"moves {unit.name} from under {unit.parent.name} to {fact.hq} with no order"
    return Objection(STRENGTHS, change, help=f"log it as `{unit.name}: change hq to {fact.hq}`")


def _counted(troops: Counter[Troop], unit: Unit) -> Counter[Troop]:
    """Those that a rule may count, with a nation only where it is not the unit's own."""
    counts: Counter[Troop] = Counter()
    for troop, count in troops.items():
        nation = None if troop.nation == unit.nation else troop.nation
        counts[Troop(troop.kind, nation)] += count if nation or is_division(troop.kind) else 0
    return +counts


def _told(troops: Counter[Troop]) -> str:
    return listed(f"{count} {troop}" for troop, count in troops.items()) or "nothing"


def to_divisions(fact: ev.Divisions, game: State) -> Objection | None:
    unit, testimony, turn = game.subject, game.testimony, game.open_turn
    if testimony.repeats(TROOPS.of(unit), fact.divisions) or _is_open(TROOPS, unit, game):
        return None
    before = _counted(unit.troops, unit)
    after = _counted(Counter({troop_named(kind): count for kind, count in fact.divisions.items()}), unit)
    lost, gained = before - after, after - before
    change = f"changes what {unit.name} has from {_told(before)} to {_told(after)}"
    if {troop.kind for troop in lost} & {troop.kind for troop in gained}:
        return Objection(STRENGTHS, f"{change}, though a division keeps its nation", always=True)
    gained = gained if unit.troops_complete else Counter()
    if not (lost or gained):
        return None
    is_later = testimony.predates_combat(TROOPS.of(unit))
    if testimony.is_enemy_of(unit.side):
        are_losses = is_later and not gained and game.has_just_fought(testimony.speaker)
        return None if are_losses else Objection(OWN_WORD, f"{change}, though it is the enemy's")
    may_be_reinforced = not lost and gained.total() <= MOST_REINFORCEMENTS and not (turn and turn.fought)
    if turn and unit in turn.waiting:
        change += " after its plot,"
    elif is_later and (may_be_reinforced or not gained):
        return None
    help = "log each `transfer`; state losses and reinforcements at the start of the turn, in place of the older list"
    return Objection(STRENGTHS, f"{change} with no transfer", help=help)


def to_transfer(order: ev.Transfer, game: State) -> Objection | None:
    source = game.subject
    if not source.troops_complete or _is_open(TROOPS, source, game):
        return None
    held = _counted(source.troops, source)
    for kind, count in order.units.items():
        troop = troop_named(kind)
        alike = Counter({each: number for each, number in held.items() if each.kind == troop.kind})
        fitting = sum(number for each, number in alike.items() if troop.nation in (None, each.nation or source.nation))
        if fitting >= count or not is_division(troop.kind):
            continue
        change = f"takes {count} {troop} from {source.name}, which has {_told(held)}"
        if source.nation and alike.total() >= count:
            return Objection(STRENGTHS, f"{change}; a division keeps its nation", always=True)
        if count - fitting > MOST_REINFORCEMENTS * game.testimony.predates_combat(TROOPS.of(source)):
            return Objection(STRENGTHS, change)
    return None


def to_air_groups(fact: ev.AirGroups | ev.AllTraining, game: State) -> Objection | None:
    """The owner sets their modes once a turn, before combat."""
    hq, turn = game.subject, game.open_turn
    if hq.air_groups is None or _is_open(AIR_GROUPS, hq, game):
        return None
    told = Counter(fact.groups if isinstance(fact, ev.AirGroups) else {TRAINING: hq.air_groups.total()})
    if told == hq.air_groups:
        return None
    before, after = (
        listed(f"{count} {mode}" for mode, count in groups.items() if count) or "none"
        for groups in (hq.air_groups, told)
    )
    change = f"changes the air groups of {hq.name} from {before} to {after}"
    if game.testimony.is_enemy_of(hq.side):
        return Objection(OWN_WORD, f"{change}, though they are the enemy's")
    if turn is None or not hq.air_groups["active"] or told["active"]:
        return None
    help = "give an HQ's air groups once a turn, before `combat`"
    if turn.fought:
        return Objection(STRENGTHS, f"{change} after the combat phase", help=help)
    if game.testimony.is_of_this_turn(AIR_GROUPS.of(hq)):
        return Objection(STRENGTHS, f"{change}, though this turn has stated them already", help=help)
    return None
