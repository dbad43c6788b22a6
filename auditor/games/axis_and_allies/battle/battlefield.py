"""The facts about one fight that its tables depend on, and the armies that begin it."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, product
from typing import TypeVar

from auditor.games.axis_and_allies.battle.armies import FIGHTING, OFF_THE_COAST, Army, Role, Unit, spread
from auditor.games.axis_and_allies.battle.log import SIDES, FightLog, Round
from auditor.games.axis_and_allies.battle.observed import ObservedOptions
from auditor.games.axis_and_allies.board import Board, UnitType
from auditor.games.axis_and_allies.events import (
    AirBattle,
    Battle,
    Damage,
    Lineup,
    Loss,
    Move,
    Phase,
    Raid,
    Result,
    Side,
    Volley,
)
from auditor.games.axis_and_allies.facts import DAMAGE, UNITS
from auditor.games.axis_and_allies.position import Piece, pieces_of
from auditor.games.axis_and_allies.replay import Engagement, State, Turn
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.kit import Doubt, Setting

T = TypeVar("T")

_MOST_SPREADS = 1000  # of damage over one kind of unit; well past the point at which the checker gives up


def log_of(fight: Engagement, game: State) -> FightLog:
    players = game.board.players if game.board and not game.log.enforced else ()
    return FightLog(fight.opening, fight.events, (p for p in players if game.allied(p, fight.opening.attacker)))


def interceptors(game: State, territory: str) -> Counter[str]:
    """The defender's aircraft that rose against a raid there in this turn, and came back."""
    risen: Counter[str] = Counter()
    for fight in game.turn.fights:
        if isinstance(fight.opening, AirBattle) and fight.opening.territory == territory:
            log = log_of(fight, game)
            risen += log.by_type(log.all(Lineup), "defender")
            risen -= log.lost("defender")
    return risen


def overflights(turn: Turn) -> dict[Volley, Counter[str]]:
    """Each volley at aircraft on their way to a battle, with the losses that follow it."""
    shots: dict[Volley, Counter[str]] = {}
    lost: Counter[str] = Counter()
    for event in turn.events:
        if event.phase == Phase.COMBAT_MOVE and isinstance(event, Volley) and event.purpose == "aa":
            lost = shots[event] = Counter()
        elif event.phase == Phase.COMBAT_MOVE and isinstance(event, Loss):
            lost.update(event.units)
    return shots


class Battlefield:
    values_known = True  # whether the board gives each unit's dice and hit numbers

    def __init__(self, log: FightLog, game: State, board: Board, observed: ObservedOptions) -> None:
        self.log, self.game, self.board, self.observed = log, game, board, observed
        self.territory, self.attacker = log.territory, log.opening.attacker
        self.at_sea = game.at_sea(self.territory)
        self.is_battle = isinstance(log.opening, Battle)
        self.is_raid = isinstance(log.opening, Raid)
        self.is_air_battle = isinstance(log.opening, AirBattle)
        self.traits = game.log_at(log.opening)
        self.earlier = [fight for fight in game.turn.fights if fight.opening.territory == self.territory]

    def renumbered(self, shift: int) -> "Battlefield":
        return Battlefield(self.log.renumbered(shift), self.game, self.board, self.observed) if shift else self

    def __getitem__(self, setting: Setting[T]) -> T:
        return self.game.terms[setting]

    def option(self, name: str) -> bool:
        return self.board.options.flag(name)

    def types(self, wanted: Callable[[UnitType], object]) -> frozenset[str]:
        return frozenset([name for name, unit in self.board.units.items() if wanted(unit)])

    def stats(self, unit: Unit) -> UnitType:
        return self.board.unit(unit.type, self.game.now.techs_of(unit.owner))

    def fighting(self, army: Army) -> Army:
        """Those that must be beaten, as guns, cargo and onlookers need not."""
        return Counter({u: n for u, n in army.items() if u.role in FIGHTING and not self.stats(u).infrastructure})

    def low_luck(self, volley: Volley) -> bool | None:
        """None where the dice may have been rolled either way."""
        if not self.traits.enforced:
            guns = volley.purpose == "aa" and self.option("Low Luck for AntiAircraft")
            return guns or self.option("Low Luck")
        seen = self.observed.low_luck(volley)
        return None if volley.purpose == "aa" and not seen else seen

    def declared(self, topic: str) -> list[Declaration]:
        return [event for event in self.log.all(Declaration) if event.topic == topic]

    def count(self, side: Side, unit_type: str, role: Role | None = None) -> int:
        return sum(n for unit, n in self.armies[side].items() if unit.type == unit_type and role in (None, unit.role))

    def may_be_unlisted(self, piece: Piece) -> bool:
        """Whether such a unit may be there although the armies lack it, as cargo is not always in a line-up."""
        return self.at_sea and self.board.units[piece.type].land

    @cached_property
    def earlier_rounds(self) -> list[Round]:
        """Those under an earlier heading, where a second mail takes the battle up again."""
        parts = (fight for fight in self.earlier if type(fight.opening) is type(self.log.opening))
        return [each for fight in parts if not fight.of(Result) for each in log_of(fight, self.game).rounds]

    @cached_property
    def gap(self) -> Round | None:
        """The first round whose number skips one that the log does not give."""
        last = max((each.number for each in self.earlier_rounds), default=0)
        for each in self.log.rounds if self.traits.owes_dice else ():
            if each.number > last + 1:
                return each
            last = max(last, each.number)
        return None

    def unseen_losses(self, current: Round) -> Doubt | None:
        """Why fewer units may be left in this round than the losses so far imply."""
        if self.gap and current.number >= self.gap.number:
            return Doubt(f"round {self.gap.number - 1} is not given", "add each round, with its dice and losses")
        return None

    @cached_property
    def arrivals(self) -> list[Move]:
        return self.game.turn.moves_into(self.territory, Phase.COMBAT_MOVE)

    @cached_property
    def landings(self) -> list[Move]:
        from_the_sea = [] if self.at_sea else filter(self._beach_of, self.arrivals)
        return [move for move in from_the_sea if not self.types(lambda unit: unit.land).isdisjoint(move.units)]

    @cached_property
    def beaches(self) -> list[str]:
        """The sea zones from which ships may support the attack. A summary can leave the landing itself in doubt."""
        if not self.is_battle or self.at_sea:
            return []
        if self.arrivals and not self.traits.enforced:
            return sorted({self._beach_of(move) or "" for move in self.landings})
        return sorted(filter(self.game.at_sea, self.board.territories[self.territory].neighbours))

    def _beach_of(self, move: Move) -> str | None:
        previous = move.route[-2] if move.route and len(move.route) > 1 else move.origin
        return previous if self.game.at_sea(previous) and move.mission != "airlift" else None

    @cached_property
    def unknown(self) -> str | None:
        """Why it cannot be told who fights, if that is so."""
        if self.territory not in self.board.territories:
            return f"the map has no {self.territory}"
        if strange := sorted(self.log.types - self.board.units.keys()):
            return f"the map has no unit called {strange[0]}"
        doubt = self.game.now.doubt(UNITS.of(self.territory))
        listed = self.is_battle and len(self.log.lineups) == len(SIDES)
        return doubt.told() if doubt and not listed else None

    @cached_property
    def armies(self) -> dict[Side, Army]:
        """Both sides as the fight begins, damage aside."""
        return {"attacker": self._attackers() + self._offshore(), "defender": self._defenders()}

    def starts(self, side: Side, hit_points: Callable[[Unit], int]) -> Iterator[Army]:
        """Every way in which one side's damage may lie."""
        army = self.armies[side]
        sturdy = {unit.piece: hit_points(unit) - 1 for unit in army if hit_points(unit) > 1}
        frail = Counter({unit: count for unit, count in army.items() if unit.piece not in sturdy} if sturdy else army)
        for choice in product(
            *(islice(self._damaged(army, piece, spare), _MOST_SPREADS) for piece, spare in sturdy.items())
        ):
            yield sum(choice, frail)

    def _damaged(self, army: Army, piece: Piece, spare: int) -> Iterator[Army]:
        now, kinds = self.game.now, [unit for unit in army if unit.piece == piece]
        places = self.beaches if kinds[0].role in OFF_THE_COAST else [self.territory]
        fighting = sum(army[unit] for unit in kinds)
        hits = sum(now.hits_on(place, piece) for place in places)
        absent = sum(now.stack(place).get(piece, 0) for place in places) - fighting
        doubtful = absent < 0 or any(now.doubt(DAMAGE.of(p, piece.type)) or now.doubt(UNITS.of(p)) for p in places)
        room = fighting * spare
        least, most = (0, room) if doubtful else (min(room, max(0, hits - absent * spare)), min(room, hits))
        for total in range(least, most + 1):
            yield from spread(Counter({unit: army[unit] for unit in kinds}), total, spare)

    def _present(self, side: Side) -> Counter[Piece]:
        if self._goes_by_lineup(side):
            return self._listed(side)
        belongs = self.game.allied if side == "attacker" else self.game.at_war
        stack = self.game.now.stack(self.territory)
        there = Counter({piece: n for piece, n in stack.items() if n > 0 and belongs(self.attacker, piece.owner)})
        if self.traits.full_lineups or not self.unknown:
            return there
        return there | self._rolled_for(side)

    def _goes_by_lineup(self, side: Side) -> bool:
        """Where the position is known, a typed line-up cannot excuse a defender from the battle."""
        known = not (self.traits.full_lineups or self.game.now.doubt(UNITS.of(self.territory)))
        all_defend = side == "defender" and self.is_battle and known and self.game.edition.classic_rules
        return side in self.log.lineups and not all_defend

    def _listed(self, side: Side) -> Counter[Piece]:
        if self.traits.full_lineups:
            return self.log.share([self.log.lineups[side]], side)
        # Each ally may have a line of its own, and the guns are often left out.
        listed = self.log.share([lineup for lineup in self.log.all(Lineup) if lineup.side == side], side)
        unlisted = self.types(lambda unit: unit.aa_in_battle) - {piece.type for piece in listed}
        guns = (piece for piece in self._rolled_for(side) if piece.type in unlisted and side == "defender")
        return listed + Counter(guns)

    def _rolled_for(self, side: Side) -> Counter[Piece]:
        """The fewest units that explain a side's dice."""
        most: Counter[Piece] = Counter()
        for current in self.log.rounds:
            volleys = self.log.volleys(current, side)
            most |= sum((pieces_of({volley.player or "": volley.units or {}}) for volley in volleys), Counter[Piece]())
        return most

    def _attackers(self) -> Army:
        army: Army = Counter()
        for piece, count in self._present("attacker").items():
            stats = self.board.units[piece.type]
            if piece.owner != self.attacker or (self.at_sea and stats.freight):
                army[Unit(*piece, Role.CARGO)] = count if self.is_battle else 0
            elif self.is_battle or stats.air or stats.air_attack:
                army += self._by_mission(piece, count)
        return +army

    def _by_mission(self, piece: Piece, count: int) -> Army:
        army: Army = Counter()
        for role, aim, declared in self._missions(piece.type):
            army[Unit(*piece, role, aim=aim)] += min(declared, count - army.total())
        spare = count - army.total()
        if self.is_battle:
            unsaid = self.earlier and not (self.traits.enforced or self._raid_declared)
            raided = unsaid and self.board.units[piece.type].air
            army[Unit(*piece, Role.BYSTANDER if raided else Role.PLAIN)] += spare
        elif not self._raid_declared or self.traits.enforced or (self.is_air_battle and not army.total()):
            army[Unit(*piece, Role.BYSTANDER)] += spare
        return army

    @cached_property
    def _raid_declared(self) -> bool:
        return any(move.mission == "raid" for move in self.arrivals)

    def _missions(self, name: str) -> Iterator[tuple[Role, str, int]]:
        flown = sum(m.units.get(name, 0) for m in self.arrivals if m.mission in ("raid", "escort"))
        losses = (loss for fight in self.earlier if not isinstance(fight.opening, Battle) for loss in fight.of(Loss))
        flown = flown and max(0, flown - self.log.by_type(losses, "attacker")[name])
        if not self.is_battle:
            yield Role.RAIDER if self.board.units[name].strategic_bomber else Role.ESCORT, "", flown
            return
        if "attacker" not in self.log.lineups:
            yield Role.BYSTANDER, "", flown
        strikes: list[Declaration | Move] = [*self.declared("kamikaze")]
        for strike in strikes or [move for move in self.arrivals if move.mission == "kamikaze"]:
            yield Role.KAMIKAZE, strike.target or "", (strike.units or {}).get(name, 0)
        for move in self.arrivals:
            if move.mission == "airlift":
                yield Role.DROPPED if name in (move.cargo or {}) else Role.AIRLIFT, "", self._delivered(move, name)
        if self.landings and self.board.units[name].land:
            yield Role.LANDED, "", sum(move.units.get(name, 0) for move in self.landings)

    def _delivered(self, move: Move, name: str) -> int:
        """Those that set out, less any shot down on the way."""
        shots = overflights(self.game.turn).items()
        downed = sum(lost[name] for shot, lost in shots if not move.route or shot.territory in move.route)
        return max(0, move.units.get(name, 0) - downed)

    def _defenders(self) -> Army:
        army: Army = Counter()
        listed = self._goes_by_lineup("defender")
        aloft = Counter[str]() if listed else interceptors(self.game, self.territory)
        for piece, count in self._present("defender").items():
            stats = self.board.units[piece.type]
            if self.is_air_battle:
                can_rise = stats.air or stats.air_defense
                army[Unit(*piece, Role.PLAIN if listed else Role.BYSTANDER)] = count if can_rise else 0
            elif self.at_sea and stats.freight:
                army[Unit(*piece, Role.CARGO)] = count
            else:
                army[Unit(*piece, Role.BYSTANDER)] = risen = min(count, aloft[piece.type])
                army[Unit(*piece)] = count - risen
                aloft[piece.type] -= risen
        return +army

    def _offshore(self) -> Army:
        army: Army = Counter()
        for zone in self.beaches:
            # TripleA lets ships bombard after a battle in which they had nothing to do.
            battles = (fight for fight in self.game.turn.fights if fight.opening.territory == zone)
            fought = any(not self.traits.enforced or fight.of(Volley) for fight in battles)
            for piece, count in self.game.now.stack(zone).items():
                if self.board.units[piece.type].sea and self.game.allied(self.attacker, piece.owner):
                    silent = fought or piece.owner != self.attacker
                    army[Unit(*piece, Role.ENGAGED if silent else Role.OFFSHORE)] += count
        if any(self.game.now.doubt(UNITS.of(zone)) for zone in self.beaches):
            army |= self._ships_named()
        return +army

    def _ships_named(self) -> Army:
        """Where the position is in doubt, the log is believed."""
        named: Counter[str] = Counter()
        for volley in self.log.all(Volley):
            named |= Counter(volley.units or {})
        for kind in (Loss, Damage):
            named += self.log.by_type(self.log.all(kind), "attacker")
        ships = (name for name in named if self.board.units[name].sea)
        return Counter({Unit(self.attacker, name, Role.OFFSHORE): named[name] for name in ships})
