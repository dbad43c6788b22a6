"""Air transports up to the drop: what is carried, from where, when and how far."""

from collections import Counter
from typing import TypeGuard

from auditor.games.axis_and_allies.battle.armies import Role
from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.tables import Tables, Who, amends_battles
from auditor.games.axis_and_allies.board import has_tech
from auditor.games.axis_and_allies.events import Move, Phase, Volley
from auditor.games.axis_and_allies.facts import OWNER, TECHS, UNITS
from auditor.games.axis_and_allies.replay import Amendment, Question, State, Table, Turn, amends
from auditor.games.axis_and_allies.replay.moves import RANGE_RULE
from auditor.games.axis_and_allies.rules.andersson.options import PACK, clauses_of, must_use
from auditor.games.axis_and_allies.rules.base import movement
from auditor.games.axis_and_allies.rules.base.battles import BATTLE
from auditor.games.axis_and_allies.rules.base.unenforced.landing_plan import LANDING
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.games.axis_and_allies.unsaid.flights import flies_on, walks_for_a_passenger
from auditor.games.axis_and_allies.unsaid.outcomes import fighting
from auditor.games.axis_and_allies.unsaid.spaces import is_hostile, is_neutral, unavoidable
from auditor.games.axis_and_allies.wording import unit_count, units_text
from auditor.kit import Breach, Check, Event, Remarks, Rule, Setting, counted, listed

GROUP = "air-transport"
_clause = clauses_of(GROUP, "air transports")


def _is_airlift(event: Event) -> TypeGuard[Move]:
    return isinstance(event, Move) and event.mission == "airlift"


def _carriers(move: Move) -> Counter[str]:
    return Counter(move.units) - Counter(move.cargo)


class _Airfield:
    """The airlifts of one turn to and from one territory."""

    def __init__(self) -> None:
        self.took_off = False
        # Of those that have ended here:
        self.carriers = Counter[str]()
        self.cargo = Counter[str]()
        self.flights: set[tuple[object, ...]] = set()


class _Airfields(dict[tuple[Turn, str], _Airfield]):
    pass


def _airfield(game: State, territory: str) -> _Airfield:
    return game.notes(_Airfields).get((game.turn, territory)) or _Airfield()


def _flight(move: Move) -> tuple[object, ...]:
    return move.phase, frozenset(move.units.items())


@amends(PACK, GROUP)
class _Traffic(Amendment):
    def after(self, event: Event, game: State) -> None:
        if _is_airlift(event):
            airfields = game.notes(_Airfields)
            airfields.setdefault((game.turn, event.origin), _Airfield()).took_off = True
            goal = airfields.setdefault((game.turn, event.destination), _Airfield())
            goal.carriers.update(_carriers(event))
            goal.cargo.update(event.cargo)
            goal.flights.add(_flight(event))


CARRIERS = Setting("carriers", ("bomber",), "The unit types that may carry.")
CARGO = Setting("cargo", ("infantry",), "The unit types that may be carried.")
ALLIED = Setting("allied", False, "Whether an ally's infantry may be carried.")
WHO = _clause(
    "aa/airlift-units",
    summary="only a {carriers:or} carries, and only {cargo:or}",
    explanation="The infantry must be the mover's own. Give fighters that fly along a line of their own.",
    settings=[CARRIERS, CARGO, ALLIED],
)


@WHO.on(Move)
def carry_infantry_in_bombers(move: Move, game: Table, check: Check) -> Remarks:
    if not _is_airlift(move):
        return
    help = f"a {listed(check[CARRIERS], 'or')} carries {listed(check[CARGO], 'or')}"
    if wrong := {name: count for name, count in (move.cargo or {}).items() if name not in check[CARGO]}:
        yield Breach(move, f"{units_text(wrong)} cannot go by air", help)
    elif not _carriers(move).keys() & set(check[CARRIERS]):
        yield Breach(move, f"{units_text(_carriers(move))} cannot carry troops", help)
    elif move.cargo and game.at_sea(move.destination):
        yield Breach(move, f"troops cannot be set down in {move.destination}", "end the flight on land")
    elif not check[ALLIED] and (allies := (move.owners or {}).keys() - {move.player}):
        message = f"the {move.player} fly troops of the {listed(sorted(allies))}"
        yield Breach(move, message, f"carry only your own infantry, or agree on {ALLIED.key}=true")


SEATS = Setting("limit", 1, "Infantry that one bomber carries in a turn.")
CAPACITY = _clause(
    "aa/airlift-capacity",
    summary="a bomber carries {limit} infantry in a turn",
    explanation="Heavy Bombers carry no more. A bomber that has set its infantry down cannot fetch another.",
    settings=[SEATS],
)


@CAPACITY.on(Move)
def carry_one_each(move: Move, game: Table, check: Check) -> Remarks:
    bombers = sum(count for name, count in _carriers(move).items() if name in check[CARRIERS])
    if _is_airlift(move) and bombers and sum((move.cargo or {}).values()) > bombers * check[SEATS]:
        message = f"{counted(bombers, 'bomber')} cannot carry {units_text(move.cargo or {})}"
        yield Breach(move, message, f"each carries {check[SEATS]}")


BANS = Setting(
    "bans",
    "all-combat",
    "What a carrying bomber may not do.",
    choices=("all-combat", "sbr-only"),
    answers=("fight at all", "raid"),
)
NO_BOMBING = _clause(
    "aa/airlift-no-bombing",
    checked_by=BATTLE,
    summary="a bomber that carries infantry flies no bombing mission in that turn",
    explanation="That is read to cover battles as well as raids: it neither fires nor takes a hit there.",
    settings=[BANS],
)
_ONE_JOB = "a bomber carries or bombs, and not both in one turn"


def _attacks(move: Move, game: Table) -> bool:
    return move.phase == Phase.COMBAT_MOVE and not move.mission and bool(fighting(game, move.destination, enemy=True))


@NO_BOMBING.on(Declaration, Move)
def carry_or_bomb(order: Declaration | Move, game: Table, check: Check) -> Remarks:
    if isinstance(order, Declaration):
        if order.topic == "raid":
            yield Breach(order, "a bomber that carries infantry is sent on a raid", help=_ONE_JOB)
    elif order.mission == "raid" or (check[BANS] == "all-combat" and _attacks(order, game)):
        carried = _airfield(game, order.origin).carriers["bomber"]
        if must_use(order, "bomber", carried, game, check):
            job = "a raid" if order.mission else "a battle"
            message = f"a bomber that has carried infantry to {order.origin} goes on to {job}"
            yield Breach(order, message, help=_ONE_JOB)


@amends_battles(PACK, GROUP)
def _keep_carriers_out(tables: Tables, field: Battlefield) -> None:
    if field.is_battle and field[BANS] == "all-combat":
        tables.set(NO_BOMBING, Who(roles=[Role.AIRLIFT]), dice=0, shielded=True)
    carried = sum(_carriers(move)["bomber"] for move in field.arrivals if _is_airlift(move))
    there = field.game.now.count(field.territory, field.attacker, "bomber")
    for volley in field.log.all(Volley) if field.is_raid and carried else ():
        if volley.purpose == "bombing" and there >= (volley.units or {}).get("bomber", 0) > there - carried:
            message = f"{counted(there - carried, 'bomber')} can raid {field.territory}; the rest carried infantry"
            tables.set_aside(Breach(volley, message, _ONE_JOB, rule=NO_BOMBING))


EXTRA_STEP = Setting("extra-step", False, "Whether the infantry may also walk, before or after the flight.")
SAME_ORIGIN = _clause(
    "aa/airlift-same-origin",
    summary=(
        "a bomber and its infantry set out from {extra-step:one territory, and the infantry may also walk|the"
        " territory in which both began the turn}"
    ),
    explanation="As with a transport by sea, the infantry neither walks to the airfield nor walks on from the drop.",
    settings=[EXTRA_STEP],
)


@SAME_ORIGIN.on(Move)
def fly_or_walk(move: Move, game: Table, check: Check) -> Remarks:
    if _is_airlift(move) or check[EXTRA_STEP]:
        return
    origin, airfield = move.origin, _airfield(game, move.origin)
    help = f"let the infantry fly or walk but not both, or agree on {EXTRA_STEP.key}=true"
    for name in check[CARGO]:
        if must_use(move, name, airfield.cargo[name], game, check):
            yield Breach(move, f"{name} that was flown to {origin} moves on in the same turn", help)
        elif airfield.took_off and check.knows(UNITS.of(origin, name)) and walks_for_a_passenger(game, move, name):
            yield Breach(move, f"more {name} flies or walks from {origin} than began the turn there", help)


@SAME_ORIGIN.on(Move)
def embark_together(move: Move, game: Table, check: Check) -> Remarks:
    if not _is_airlift(move):
        return
    origin, airfield = move.origin, _airfield(game, move.origin)
    if _flight(move) in airfield.flights:
        return  # The same flight goes on, in a second line.
    fetched = any((last.line, last.units) == (move.line, _carriers(move)) for last in game.turn.moves_into(origin)[-1:])
    for name in move.units:
        carried, arrived = name in (move.cargo or {}), game.turn.moved.get((origin, name), Counter()).total()
        if carried and check[EXTRA_STEP]:
            continue
        if not ((fetched and not carried) or must_use(move, name, arrived, game, check)):
            continue
        if not carried and airfield.flights:
            message = f"a {name} that has carried infantry to {origin} takes on another"
            yield Breach(move, message, "a bomber makes one such flight in a turn", rule=CAPACITY)
        else:
            message = f"{unit_count(move.units[name], name)} on this flight did not begin the turn in {origin}"
            yield Breach(move, message, "both must start from the same territory", territory=origin)
        return


PHASE = _clause(
    "aa/airlift-phase",
    summary="an airlift over or into enemy or neutral land is a combat move",
    explanation="""
        After combat it may cross only friendly land and the sea. With no route given, any such way within range will
        do. Crossing a neutral costs the usual 3 IPCs.
    """,
)


@PHASE.on(Move)
def cross_the_enemy_in_combat(move: Move, game: Table, check: Check) -> Remarks:
    def unfriendly(space: str) -> bool:
        return not game.at_sea(space) and (is_hostile(game, space) or is_neutral(game, space))

    if not _is_airlift(move) or move.phase == Phase.COMBAT_MOVE:
        return
    for leg in game.turn.legs[move][:1]:
        if crossed := unavoidable(game, move, leg, unfriendly):
            message = f"this airlift enters {listed(crossed)} after combat"
            yield Breach(move, message, "make it a combat move, or fly round", territory=crossed[0])
        else:
            # Land that is in doubt was taken to be friendly.
            check.knows(*(OWNER.of(space) for space in (leg.route or ())[1:] if not game.at_sea(space)))


SPACES = Setting("limit", 4, "The range of a bomber that carries infantry.")
LONG_RANGE = Setting("long-range", 4, "The same, with Long Range Aircraft.")
COUNTS = Setting(
    "counts",
    "whole-flight",
    "What that range must cover.",
    choices=("whole-flight", "outbound"),
    answers=("the whole flight", "the way out"),
)
RANGE = _clause(
    "aa/airlift-range",
    checked_by=movement.RANGE,
    summary="a bomber that carries infantry has a range of {limit}",
    explanation="""
        Those {limit} spaces are for {counts:the way out and the way home together|the way out}. With Long Range
        Aircraft they are {long-range}.
    """,
    settings=[SPACES, LONG_RANGE, COUNTS],
)


def _range(game: State) -> int:
    player = game.turn.player
    far = has_tech(game.now.techs_of(player), "longRangeAir") or game.now.doubt(TECHS.of(player))
    return max(game.terms[SPACES], game.terms[LONG_RANGE] if far else 0)


@amends(PACK, GROUP)
class _Laden(Amendment):
    def limit(self, question: Question, value: int) -> int:
        laden = question.rule == RANGE_RULE and _is_airlift(question.event) and question.unit in self.terms[CARRIERS]
        return _range(question.game) if laden and self.terms[COUNTS] == "whole-flight" else value

    def permits(self, question: Question) -> bool:
        """A flight home that the log gives is judged at its own line."""
        move = question.event
        return question.rule == LANDING.id and _is_airlift(move) and flies_on(question.game, move, question.unit)

    def clause(self, question: Question) -> Rule | None:
        move = question.event
        if question.rule == RANGE_RULE and isinstance(move, Move) and question.unit in self.terms[CARRIERS]:
            return RANGE if _is_airlift(move) or _airfield(question.game, move.origin).flights else None
        return RANGE if question.rule == LANDING.id and _is_airlift(move) else None


@RANGE.on(Move)
def fly_out_within_range(move: Move, game: Table, check: Check) -> Remarks:
    for leg in game.turn.legs[move][:1] if _is_airlift(move) and check[COUNTS] == "outbound" else ():
        if _range(game) < leg.distance <= leg.full_range:
            message = f"this airlift flies {counted(leg.distance, 'space')} to {move.destination}"
            yield Breach(move, message, f"a laden bomber flies {_range(game)}")
