"""Artillery and battleships in an amphibious assault. These rows go on top of those for any land battle."""

from auditor.games.axis_and_allies import ARTILLERY_RULES
from auditor.games.axis_and_allies.battle.armies import OFF_THE_COAST, Role
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.tables import Tables, Wave, Who
from auditor.games.axis_and_allies.rules.artillery import ARTILLERY
from auditor.games.axis_and_allies.rules.base.battles import clauses
from auditor.kit import Setting

_clause = clauses(ARTILLERY_RULES, "Baker, amphibious assaults")

WHICH_SILENT = Setting(
    "amphib-silent",
    "all",
    "Which attacking artillery holds its fire in the first round of a landing.",
    choices=("all", "landed-only"),
)
SILENT = _clause(
    "aa/amphib-artillery-silent-first-round",
    summary="{amphib-silent:attacking artillery|artillery that lands} does not fire in the first round of a landing",
    explanation="As the text is worded, that includes artillery that joins the attack over land.",
    settings=[WHICH_SILENT],
)
BOMBARD = Setting("hit", 4, "The highest face on which a bombarding battleship hits.")
BOMBARD_FIRST_ROUND = _clause(
    "aa/amphib-bombard-first-round",
    summary="battleships bombard once, in the first round of a landing, and hit on a {hit}",
    explanation="As in the base game, they do not after a sea battle in their zone.",
    settings=[BOMBARD],
)
VICTIMS_FIRE = Setting("bombard-victims-fire", False, "Whether a bombardment's victims fire back, as in the base game.")
BOMBARD_ORDER = Setting(
    "bombard-order",
    "before-artillery",
    "Whether battleships fire before the defending artillery or after it.",
    choices=("before-artillery", "after-artillery"),
    answers=("before", "after"),
)
BOMBARD_IMMEDIATE = _clause(
    "aa/amphib-bombard-immediate",
    summary=(
        "units that a bombardment hits {bombard-victims-fire:fire back before they are removed|are removed at once}"
    ),
    explanation="""
        In the base game they fire back. The text says both that battleships fire as in that game and that the losses
        are immediate; the second is followed.
    """,
    settings=[VICTIMS_FIRE, BOMBARD_ORDER],
)
EXPOSED = Setting(
    "coastal-ships",
    "surface-ships",
    "Which ships in the landing's sea zone the artillery can hit.",
    choices=("surface-ships", "transports-and-bombarding"),
    answers=("all surface ships", "transports and those that bombard"),
)
HITS_SHIPS = _clause(
    "aa/amphib-artillery-hits-ships",
    summary="defending artillery can hit the assaulting ships, in the first round of a landing only",
    explanation="The attacker picks the loss, as always. Submarines cannot be hit, and nothing else ashore hits ships.",
    settings=[EXPOSED],
)
CARGO_LOST = _clause(
    "aa/amphib-transport-cargo-lost",
    summary="a transport that artillery sinks takes its troops with it",
    explanation="""
        They never fire, and pay for no hit. The log does not say who was on which ship, so it is enough that the
        troops who land fit on the transports that are left.
    """,
)


def amphibious_assault(tables: Tables, field: Battlefield) -> None:
    if field.landings:
        landed = [Role.LANDED] if field[WHICH_SILENT] == "landed-only" else None
        tables.set(SILENT, Who(side="attacker", types=[ARTILLERY], roles=landed, first_round=True), dice=0)
    if field.beaches:
        _bombardment(tables, field)
        _coastal_fire(tables, field)


def _bombardment(tables: Tables, field: Battlefield) -> None:
    ships = field.types(lambda unit: unit.bombards)
    tables.set(BOMBARD_FIRST_ROUND, Who(types=ships, first_round=False), dice=0)
    tables.set(BOMBARD_FIRST_ROUND, Who(types=ships, roles=[Role.ENGAGED]), dice=0)
    tables.set(BOMBARD_FIRST_ROUND, Who(types=ships), strength=field[BOMBARD])
    wave = Wave.BOMBARDMENT if field[BOMBARD_ORDER] == "before-artillery" else Wave.LATE_BOMBARDMENT
    if field[VICTIMS_FIRE]:
        tables.set(None, Who(types=ships), wave=wave, preemptive=False)
    else:
        tables.set(BOMBARD_IMMEDIATE, Who(types=ships), wave=wave, preemptive=True)


def _coastal_fire(tables: Tables, field: Battlefield) -> None:
    if field[EXPOSED] == "surface-ships":
        targets = field.types(lambda unit: not unit.submarine)
    else:
        targets = field.types(lambda unit: not unit.sea or unit.bombards or unit.transport_capacity)
    tables.set(HITS_SHIPS, Who(roles=OFF_THE_COAST), shielded=True)
    guns = Who(side="defender", types=[ARTILLERY], first_round=True)
    tables.set(HITS_SHIPS, guns, targets=Who(types=targets, roles=list(Role)))
    for name in field.types(lambda unit: unit.sea and unit.transport_capacity):
        transports = Who(types=[name], roles=OFF_THE_COAST, first_round=True)
        seats = field.board.units[name].transport_capacity
        tables.set(CARGO_LOST, transports, seats=seats, riders=Who(roles=[Role.LANDED]))
