"""Unit types, the support that they give each other, and what technology does to them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from auditor.games.axis_and_allies.board.data import Attachment, Options

TECH_NAMES = {
    "superSub": "Super subs",
    "jetPower": "Jet Power",
    "shipyards": "Shipyards",
    "aARadar": "AA Radar",
    "longRangeAir": "Long Range Aircraft",
    "heavyBomber": "Heavy Bomber",
    "improvedArtillerySupport": "Improved Artillery Support",
    "rocket": "Rockets Advance",
    "paratroopers": "Paratroopers",
    "increasedFactoryProduction": "Increased Factory Production",
    "warBonds": "War Bonds",
    "mechanizedInfantry": "Mechanized Infantry",
    "industrialTechnology": "Industrial Technology",
    "destroyerBombard": "Destroyer Bombard",
}
"""The engine's own technologies: the option that grants each, and its name. Logs use either, by the map."""


def has_tech(techs: frozenset[str], option: str) -> bool:
    """Whether a player's technologies include one of `TECH_NAMES`, under either of its names."""
    return option in techs or TECH_NAMES[option] in techs


@dataclass(frozen=True, slots=True)
class UnitType:
    """A unit's values before technology and support. What has no field here is in `options`."""

    name: str
    attack: int = 0
    defense: int = 0
    movement: int = 0
    hit_points: int = 1
    attack_rolls: int = 1
    defense_rolls: int = 1
    air_attack: int = 0
    air_defense: int = 0
    air: bool = False
    sea: bool = False
    submarine: bool = False
    destroyer: bool = False
    blitzes: bool = False
    bombards: bool = False
    strategic_bomber: bool = False
    infrastructure: bool = False
    """Captured with its territory and never a casualty: factories, bases, and AA guns before 1940."""
    factory: bool = False
    construction: bool = False
    """Placed without a factory."""
    aa_in_battle: bool = False
    aa_in_raid: bool = False
    aa_overflight: bool = False
    aa_strength: int = 1
    noncombat_only: bool = False
    transport_cost: int | None = None
    transport_capacity: int = 0
    carrier_cost: int | None = None
    carrier_capacity: int = 0
    produces: int | None = None
    """How many units a factory places in a turn; None if that is the value of its territory."""
    production_bonus: int = 0
    convoy_dice: int = 0
    options: Options = field(default_factory=Options, compare=False, repr=False)

    @property
    def land(self) -> bool:
        return not (self.air or self.sea)

    @property
    def freight(self) -> bool:
        """Whether at sea it is a transport's load, as troops are, and the fighters of 1914."""
        return self.land or (self.air and self.transport_cost is not None and self.carrier_cost is None)


@dataclass(frozen=True, slots=True)
class Support:
    """Each `giver` in a battle adds `bonus` to `number` of the `receivers`."""

    giver: str
    receivers: frozenset[str]
    bonus: int = 1
    number: int = 1
    on_attack: bool = True
    on_defense: bool = False
    kind: str = "ArtyOld"
    """A unit receives only one support of each kind."""
    players: frozenset[str] | None = None
    """Whose units give it; None for everyone's."""
    doubled_by_tech: bool = False
    """Improved Artillery Support doubles `number`."""
    name: str = ""
    options: Options = field(default_factory=Options, compare=False, repr=False)


def unit_type(name: str, options: Options) -> UnitType:
    """A unit type from its options, with the shorthands `isFactory`, `isAA` and `isSub` spelled out."""
    flag, number = options.flag, options.number
    factory, gun = flag("isFactory"), flag("isAA")

    def optional(option: str) -> int | None:
        value = number(option, -1)
        return value if value >= 0 else None

    return UnitType(
        name,
        attack=number("attack"),
        defense=number("defense"),
        movement=number("movement"),
        hit_points=2 if flag("isTwoHit") else number("hitPoints", 1),
        attack_rolls=number("attackRolls", 1),
        defense_rolls=number("defenseRolls", 1),
        air_attack=number("airAttack"),
        air_defense=number("airDefense"),
        air=flag("isAir"),
        sea=flag("isSea"),
        submarine=flag("isSub") or (flag("canEvade") and flag("isFirstStrike")),
        destroyer=flag("isDestroyer"),
        blitzes=flag("canBlitz"),
        bombards=flag("canBombard"),
        strategic_bomber=flag("isStrategicBomber"),
        infrastructure=flag("isInfrastructure", factory or gun),
        factory=flag("canProduceUnits", factory),
        construction=flag("isConstruction", factory),
        aa_in_battle=flag("isAAforCombatOnly", gun),
        aa_in_raid=flag("isAAforBombingThisUnitOnly", gun),
        aa_overflight=flag("isAAforFlyOverOnly", gun),
        aa_strength=number("attackAA", 1),
        noncombat_only=flag("canNotMoveDuringCombatMove", gun or flag("isAAmovement")),
        transport_cost=optional("transportCost"),
        transport_capacity=optional("transportCapacity") or 0,
        carrier_cost=optional("carrierCost"),
        carrier_capacity=optional("carrierCapacity") or 0,
        produces=optional("canProduceXUnits"),
        convoy_dice=optional("blockade") or 0,
        options=options,
    )


def supports(units: Mapping[str, UnitType], attachments: Iterable[Attachment]) -> tuple[Support, ...]:
    """The support that a map spells out, and that of its units marked `artillery`."""
    found = [_support(attachment) for attachment in attachments]
    supportable = frozenset(name for name, unit in units.items() if unit.options.flag("artillerySupportable"))
    # A save holds the marked artillery's support twice: as the mark, and as an attachment of this kind.
    spelled_out = {support.giver for support in found if support.kind == "ArtyOld"}
    for name, unit in units.items():
        if unit.options.flag("artillery") and name not in spelled_out:
            number = max(1, unit.options.number("unitSupportCount", 1))
            found.append(Support(name, supportable, number=number, doubled_by_tech=True))
    return tuple(found)


def _support(attachment: Attachment) -> Support:
    options = attachment.options
    return Support(
        attachment.to,
        frozenset(options.names("unitType")),
        bonus=options.number("bonus"),
        number=options.number("number"),
        on_attack="offence" in options.names("side"),
        on_defense="defence" in options.names("side"),
        kind=options.text("bonusType").rpartition(":")[2],
        players=frozenset(options.names("players")),
        doubled_by_tech=options.flag("impArtTech"),
        name=attachment.name,
        options=options,
    )


def standard_techs(units: Mapping[str, UnitType], options: Options) -> dict[str, Options]:
    """What the engine's own technologies do, in the form in which a map describes one of its own."""
    every = units.values()
    fighters = [unit for unit in every if unit.air and not unit.strategic_bomber]
    bombers = [unit for unit in every if unit.strategic_bomber]
    jets = (
        ("attackBonus", "airAttackBonus") if options.flag("WW2V3 Tech Model") else ("defenseBonus", "airDefenseBonus")
    )
    heavy = ("attackRollsBonus", "defenseRollsBonus") if options.flag("LHTR Heavy Bombers") else ("attackRollsBonus",)
    heavy_dice = options.number("Heavy Bomber Dice Rolls", 2)
    submarines = [unit for unit in every if unit.submarine]

    def bonus(names: Iterable[str], amount: int, receivers: Iterable[UnitType]) -> list[tuple[str, str]]:
        return [(name, f"{amount}:{unit.name}") for unit in receivers for name in names]

    effects = {
        "longRangeAir": bonus(["movementBonus"], 2, (unit for unit in every if unit.air)),
        "aARadar": bonus(["radarBonus"], 1, (unit for unit in every if unit.aa_in_battle or unit.aa_in_raid)),
        "superSub": bonus(["attackBonus"], 1, submarines)
        + bonus(["defenseBonus"], options.number("Super Sub Defence Bonus"), submarines),
        "jetPower": bonus(jets, 1, fighters),
        "heavyBomber": [row for unit in bombers for row in bonus(heavy, heavy_dice - unit.attack_rolls, [unit])],
        "increasedFactoryProduction": [
            *bonus(["productionBonus"], 2, (unit for unit in every if unit.factory)),
            ("minimumTerritoryValueForProductionBonus", "3"),
            ("repairDiscount", "50"),
        ],
        "destroyerBombard": [("unitAbilitiesGained", f"{unit.name}:canBombard") for unit in every if unit.destroyer],
    }
    return by_either_name({tech: Options(rows) for tech, rows in effects.items()})


def by_either_name(techs: Mapping[str, Options]) -> dict[str, Options]:
    other_names = TECH_NAMES | {name: option for option, name in TECH_NAMES.items()}
    return {other_names.get(name, name): effect for name, effect in techs.items()} | dict(techs)


def improved(unit: UnitType, tech: Options) -> UnitType:
    """A unit type with one technology's bonuses added."""

    def bonus(name: str) -> int:
        return tech.amounts(name).get(unit.name, 0)

    gained = {ability for row in tech.rows("unitAbilitiesGained") if row[0] == unit.name for ability in row[1:]}
    return replace(
        unit,
        attack=unit.attack + bonus("attackBonus"),
        defense=unit.defense + bonus("defenseBonus"),
        movement=unit.movement + bonus("movementBonus"),
        attack_rolls=unit.attack_rolls + bonus("attackRollsBonus"),
        defense_rolls=unit.defense_rolls + bonus("defenseRollsBonus"),
        air_attack=unit.air_attack + bonus("airAttackBonus"),
        air_defense=unit.air_defense + bonus("airDefenseBonus"),
        aa_strength=unit.aa_strength + bonus("radarBonus"),
        production_bonus=unit.production_bonus + bonus("productionBonus"),
        blitzes=unit.blitzes or "canBlitz" in gained,
        bombards=unit.bombards or "canBombard" in gained,
    )
