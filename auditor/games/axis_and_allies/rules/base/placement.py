"""New units must have been bought, and go where a factory has room for them."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property
from itertools import combinations

from auditor.games.axis_and_allies.board import Territory, UnitType
from auditor.games.axis_and_allies.events import Grant, Phase, Placement, Purchase
from auditor.games.axis_and_allies.facts import DAMAGE, OWNER, TECHS, UNITS, UNPLACED
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import UNLIMITED, Question, Table, Turn
from auditor.games.axis_and_allies.replay.state import NO_MAP
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import answerable, unknown_position
from auditor.games.axis_and_allies.rules.base.tallies import Tallies
from auditor.games.axis_and_allies.usual_units import slip_for
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Breach, Check, Doubt, Missing, Remarks, counted, listed

PLACEMENT = base_rule(
    "aa/placement",
    summary="a power places only what it bought, at factories held since its turn began, and within their capacity",
    explanation="""
        From the text alone, the units placed are held against those bought. Anniversary and Global keep unplaced units
        for later, so there a surplus is unverified unless the earlier turns are known.

        With the position, a unit needs a factory that the power has held all turn, in the territory or next to the sea
        zone, and no factory may exceed its capacity less its damage. Ships are charged to whichever neighbouring
        factory has room. The map's own limits apply too, such as where a factory may be built. A bid needs none.
        Nothing is placed in impassable land, not even by a bid.
    """,
)
_MOST_FACTORIES_COMPARED = 10
_Placed = Counter[frozenset[str]]  # units, by the factories that could have made them


@PLACEMENT.on(Placement)
def place(placement: Placement, game: Table, check: Check) -> Remarks:
    player, board = placement.player or game.turn.player, game.board
    if not player:
        check.not_checked("the text does not say who places these units")
        return
    yield from _was_bought(placement, player, game)
    space = game.space(placement.territory)
    if space and space.impassable and "movement" not in game.map.unmodelled:
        if rule := answerable(PLACEMENT, placement, game):
            message = f"the {player} cannot place {units_text(placement.units)} in {space.name}: it is impassable"
            yield Breach(placement, message, "choose another place", rule=rule, once=(game.turn, space.name))
        return
    if placement.phase != Phase.PLACEMENT:
        return
    if board is None or "placement" in board.unmodelled:
        reason = board.unmodelled["placement"] if board else NO_MAP
        check.not_checked(f"factories and their capacity were not checked, because {reason}")
        return
    if placement.territory not in board.territories or not placement.units.keys() <= board.units.keys():
        return
    site = _Site(game, player, placement.territory)
    if doubt := unknown_position(game):
        check.not_checked(f"factories and their capacity were not checked, because {doubt.told()}")
    for name, count in placement.units.items():
        if fault := site.fault(board.units[name], count):
            message = f"the {player} cannot place {unit_count(count, name)} in {placement.territory}: {fault}"
            if rule := answerable(PLACEMENT, placement, game, name):
                yield Breach(placement, message, "choose another place", rule=rule)
                return
    # Only what this rule accepts is counted, so that one excess is not charged to the next factory too.
    yield from _within_capacity(placement, site, check.notes(dict[Turn, _Placed]).setdefault(game.turn, Counter()))


def _was_bought(placement: Placement, player: str, game: Table) -> Remarks:
    in_hand = game.now.unplaced[player]
    extra = Counter(placement.units) - in_hand
    if not (extra and (rule := answerable(PLACEMENT, placement, game, next(iter(extra))))):
        return
    if game.now.doubt(UNPLACED.of(player)) and not any(map(game.turn.of, (Purchase, Grant))):
        message = f"the {player} place units, and the log does not show what they bought"
        yield Missing(placement, message, "add the purchase of this turn", rule=rule, once=game.turn)
        return
    left = listed(unit_count(in_hand[name], name) if in_hand[name] else f"no {name}" for name in extra)
    placed = units_text({name: placement.units[name] for name in extra})
    message = f"the {player} place {placed} in {placement.territory}, and have {left} left of what they bought"
    slip = None if game.board else _slip(extra, +in_hand)
    yield Breach(placement, message, "place only what was bought", rule=rule, rests_on=[slip or UNPLACED.of(player)])


def _slip(placed: Collection[str], bought: Collection[str]) -> Doubt | None:
    """With no map to check it against, a damaged name reads as a new unit type."""
    for names, others in ((placed, bought), (bought, placed)):
        for name in names:
            if near := slip_for(name, others):
                return Doubt(f"'{name}' may be a slip for '{near}'", "copy the line again from TripleA")
    return None


class _Site:
    """A territory in which a player places. Whatever is in doubt is taken to allow it."""

    def __init__(self, game: Table, player: str, territory: str) -> None:
        self.game, self.board, self.player = game, game.map, player
        self.space = self.board.territories[territory]
        self.start = game.notes(Tallies).before_placing or game.now
        self.rules = self.board.attached("Rules", player)
        self.anywhere = self.rules.flag("placementAnyTerritory")

    def fault(self, unit: UnitType, count: int) -> str | None:
        if not unit.air and unit.sea != self.space.water:
            return "it is a sea zone" if self.space.water else "ships are placed at sea"
        if self.board.options.flag("Unit Placement Restrictions") and (restriction := self._restriction(unit)):
            return restriction
        if needs := self._lacking(unit):
            return f"it is built only where there is {needs}"
        if self.space.water:
            return self._fault_at_sea(unit)
        if reason := self._not_held(self.space.name):
            return reason
        if unit.construction:
            return self._crowded(unit, count)
        return None if self.anywhere or self.factories else "they had no factory there when their turn began"

    @cached_property
    def factories(self) -> frozenset[str]:
        """The territories that can produce for this site."""
        near = [name for name in self.space.neighbours if not self.game.at_sea(name)] if self.space.water else []
        return frozenset(
            name for name in (self.space.name, *near) if not self._not_held(name) and self._capacity(name) is not None
        )

    def capacity(self, territory: str, placement: Placement) -> int:
        question = Question(PLACEMENT.id, placement, self.game, None, territory)
        return self.game.house.limit(question, self._capacity(territory) or 0)

    def _restriction(self, unit: UnitType) -> str | None:
        options, space = unit.options, self.space
        allowed = options.names("unitPlacementOnlyAllowedIn")
        if space.name in options.names("unitPlacementRestrictions") or (allowed and space.name not in allowed):
            return "the map does not allow it there"
        if space.value < (needed := options.number("canOnlyBePlacedInTerritoryValuedAtX", 0)):
            return f"the territory must be worth {needed}, and is worth {space.value}"
        if "canOnlyPlaceInOriginalTerritories" in options.names("special") and space.original_owner != self.player:
            return "it may be built only on land that was theirs at the start of the game"
        return None

    def _lacking(self, unit: UnitType) -> str | None:
        """What the map wants in the producing territory, as Path to Victory wants a harbour for a capital ship."""
        choices, now = unit.options.rows("requiresUnits"), self.game.now
        if not choices or (self.space.water and not self.factories):
            return None
        for site in {self.space.name, *self.factories}:
            for names in choices:
                if all(now.count(site, unit=name) or now.doubt(UNITS.of(site, name)) for name in names):
                    return None
        return listed((" with ".join(names) for names in choices), "or")

    def _fault_at_sea(self, unit: UnitType) -> str | None:
        game, flag = self.game, self.board.options.flag
        if unit.air and unit.carrier_cost is None:
            return "it cannot land on a carrier"
        on_carriers = flag("Produce fighters on carriers") or flag("LHTR Carrier production rules")
        if unit.air and not (on_carriers or game.log.enforced):
            return "in this edition new aircraft are placed on land"
        # Classic's options allow this by agreement, and a summary does not show them.
        if not (flag("WW2V2") or flag("Unit Placement In Enemy Seas") or game.now.doubt(UNITS.of(self.space.name))):
            enemies = [owner for owner, _ in game.now.stack(self.space.name) if game.at_war(self.player, owner)]
            if enemies and not game.log.enforced:
                return f"the {enemies[0]} have ships there"
        if unit.construction or self.rules.flag("placementAnySeaZone") or self.factories:
            return None
        return "it borders no factory that they have held all turn"

    def _not_held(self, territory: str) -> str | None:
        now = self.game.now
        if territory in self.game.turn.conquered and not self.rules.flag("placementCapturedTerritory"):
            return "it was captured in this turn"
        unsure = not self.game.at_sea(territory) and now.doubt(OWNER.of(territory))
        return None if unsure or now.owners.get(territory) == self.player else "it is not theirs"

    def _crowded(self, unit: UnitType, count: int) -> str | None:
        now, name = self.game.now, self.space.name
        if now.doubt(UNITS.of(name, unit.name)) or "consumesUnits" in unit.options:
            return None
        kind = unit.options.text("constructionType", "factory")
        if kind == "factory":
            most = self.board.options.number("maxFactoriesPerTerritory", 1)
        elif kind.endswith("structure"):
            most = unit.options.number("maxConstructionsPerTypePerTerr", 1)
        else:
            return None
        return f"a territory may have only {most}" if now.count(name, unit=unit.name) + count > most else None

    def _capacity(self, territory: str) -> int | None:
        """None where the player has no factory."""
        start, space = self.start, self.board.territories[territory]
        kinds, stack = self.board.factories, start.stack(territory)
        if any(start.doubt(UNITS.of(territory, name)) for name in kinds):
            return UNLIMITED
        own = [name for name in kinds if stack.get(Piece(self.player, name))]
        factories = [unit for name in own if (unit := self.game.unit(name, self.player))]
        if not factories:
            return None
        original = space.original_factory and space.original_owner == self.player
        if self.anywhere or original or "placementPerTerritory" in self.rules:
            return UNLIMITED
        return max(self._output(factory, space) for factory in factories)

    def _output(self, factory: UnitType, space: Territory) -> int:
        start, flag, techs = self.start, self.board.options.flag, self.start.techs_of(self.player)
        if flag("Damage From Bombing Done To Units Instead Of Territories"):
            usual = space.options.number("unitProduction", space.value)
            output = usual if factory.produces is None else factory.produces
            if not start.doubt(DAMAGE.of(space.name, factory.name)) and start.count(space.name, unit=factory.name) == 1:
                output -= start.damage_to(space.name, Piece(self.player, factory.name))
        else:
            output = max(space.value, 0 if flag("WW2V2") or flag("WW2V3") else 1)
        if start.doubt(TECHS.of(self.player)):
            techs = frozenset(self.board.techs)
            factory = self.board.unit(factory.name, frozenset({"increasedFactoryProduction"}))
        effects = (self.board.techs[tech] for tech in techs & self.board.techs.keys())
        needed = min(
            (e.number("minimumTerritoryValueForProductionBonus") for e in effects if "productionBonus" in e), default=0
        )
        return max(0, output + (factory.production_bonus if space.value >= needed else 0))


def _within_capacity(placement: Placement, site: _Site, placed: _Placed) -> Remarks:
    """Hall's condition: the sites that only a set of factories serves may not need more than that set can make."""
    factories = site.factories
    count = sum(n for name, n in placement.units.items() if not site.board.units[name].construction)
    if not (factories and count):
        return
    others = sorted({name for sources in placed if len(sources) > 1 for name in sources} - factories)
    for size in range(len(others) + 1 if len(others) <= _MOST_FACTORIES_COMPARED else 1):
        for group in (factories.union(more) for more in combinations(others, size)):
            capacity = sum(site.capacity(name, placement) for name in group)
            total = count + sum(n for sources, n in placed.items() if sources <= group)
            if total > capacity:
                placed[factories] += max(0, count - (total - capacity))
                yield from _over_capacity(placement, sorted(group), total, capacity, site.game)
                return
    placed[factories] += count


def _over_capacity(placement: Placement, factories: list[str], total: int, capacity: int, game: Table) -> Remarks:
    if rule := answerable(PLACEMENT, placement, game, places=factories):
        makers = f"the {'factory' if len(factories) == 1 else 'factories'} in {listed(factories)}"
        message = f"this makes {counted(total, 'unit')} from {makers}, which can produce {capacity}"
        help = f"place {total - capacity} of them elsewhere"
        yield Breach(placement, message, help, rule=rule, once=(game.turn, *factories))
