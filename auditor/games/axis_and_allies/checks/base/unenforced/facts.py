"""What these rules share: which editions have them, what can be told with no map, and when a finding is proof."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from inspect import cleandoc
from typing import Literal

from auditor.core.engine import Check
from auditor.core.events import Event, Unread
from auditor.core.findings import Finding
from auditor.games.axis_and_allies.events import (
    Battle,
    Capture,
    Casualties,
    Edit,
    Gap,
    Loss,
    Move,
    Phase,
    Retreat,
    Treasury,
    Volley,
)
from auditor.games.axis_and_allies.position import Doubt
from auditor.games.axis_and_allies.replay import Engagement, Question, State
from auditor.games.axis_and_allies.replay.state import NO_MAP
from auditor.games.axis_and_allies.typed.examples import Examples

GENERAL = "the rules that TripleA leaves to the players"
GLOBAL_NOTES = "the notes of TripleA's Global 1940 map"
BALANCED_NOTES = "the notes of Balanced Mod and Path to Victory"
GLOBAL = "World War II Global 1940 2nd Edition"
AXIS = ("Germans", "Italians", "Japanese")

Domain = Literal["land", "sea", "air"]
_USUAL_UNITS: dict[Domain, tuple[str, ...]] = {
    "land": ("infantry", "marine", "artillery", "mech_infantry", "armour", "aaGun"),
    "sea": ("transport", "submarine", "destroyer", "cruiser", "carrier", "battleship"),
    "air": ("fighter", "tactical_bomber", "bomber"),
}
_ATTACK_PHASES = (Phase.COMBAT_MOVE, Phase.COMBAT)
_BEFORE_MOVING = (Phase.SETUP, Phase.BID, Phase.RESEARCH, Phase.PURCHASE, Phase.POLITICS)


def summaries(game: str, steps: str, legal: str, illegal: str, round: int = 1) -> Examples:
    """A rule's examples as two TripleA summaries, with these words in place of `{}`."""
    whole = f"TripleA Move Summary for game: {game}\nGame History\nRound: {round}\n{cleandoc(steps)}"
    return Examples(legal=whole.replace("{}", legal), illegal=whole.replace("{}", illegal))


def named(game: State, pattern: str) -> bool:
    """Whether the game's name holds these words, which is all that tells a variant from its edition."""
    return bool(re.search(pattern, game.board.name if game.board else game.setup.name or "", re.IGNORECASE))


def is_balanced(game: State) -> bool:
    """Balanced Mod, or Path to Victory, which takes over its rules."""
    return game.edition == "global" and named(game, "balanced? mod|path to victory")


def has_later_rules(game: State) -> bool:
    """Anniversary and what followed it. The tournament rules for Revised came to the same on transports."""
    return game.edition in ("anniversary", "1942", "global") or (game.edition == "revised" and named(game, "LHTR"))


def applies(game: State, check: Check) -> bool:
    """Whether this is one of the five editions on the Second World War. An unknown game is said to go unchecked."""
    if game.edition == "other":
        check.not_checked(f"the rules of {game.board.name} are not known" if game.board else NO_MAP)
    return game.edition not in ("other", "1914")


def has_position(game: State, check: Check) -> bool:
    """Whether the map and the units on it are known. If not, the rule is said to go unchecked."""
    if not game.now.known and (doubt := game.now.doubt("units")):
        check.not_checked(doubt.reason)
    return game.board is not None and game.now.known


def at_sea(game: State, territory: str) -> bool:
    return game.at_sea(territory) if game.board else "sea zone" in territory.lower()


def domain(game: State, name: str) -> Domain | None:
    if game.board is None:
        return next((kind for kind, names in _USUAL_UNITS.items() if name in names), None)
    unit = game.board.units.get(name)
    return None if unit is None else "air" if unit.air else "sea" if unit.sea else "land"


def only(game: State, units: Mapping[str, int], *domains: Domain) -> Counter[str]:
    return Counter({name: count for name, count in units.items() if domain(game, name) in domains})


def is_facility(game: State, name: str) -> bool:
    unit = game.unit(name)
    return unit.construction if unit else name.startswith(("factory", "airfield", "harbour"))


def net_arrivals(moves: Iterable[Move], territory: str) -> Counter[str]:
    """The units that these moves bring to a territory, less those that they take from it; a count may be negative."""
    net: Counter[str] = Counter()
    for move in moves:
        if move.destination == territory:
            net.update(move.units)
        if move.origin == territory:
            net.subtract(move.units)
    return net


def surely_moved(game: State, territory: str, name: str) -> int:
    """How many of the mover's units of a type there have certainly moved in the combat move, or retreated."""
    unit, count = game.unit(name), 0
    for move in game.turn.of(Move, Phase.COMBAT_MOVE):
        if move.origin == territory and (unit is None or unit.movement > 1):
            count = max(0, count - move.units.get(name, 0))  # those that left may be the ones that came
        count += move.units.get(name, 0) if move.destination == territory else 0
    ledger = (game.turn.moved.get((territory, name)) or Counter()).total()
    for retreat in game.turn.of(Retreat):
        if retreat.destination == territory:
            count += ledger if retreat.units is None else retreat.units.get(name, 0)
    return min(count, ledger)


def landings(game: State, phase: Phase = Phase.COMBAT_MOVE) -> Iterator[tuple[str, Move]]:
    """Each move of this turn that puts troops ashore, after the sea zone that they leave."""
    for move in game.turn.of(Move, phase):
        last = move.route[-2] if move.route and len(move.route) > 1 else move.origin
        if at_sea(game, last) and not at_sea(game, move.destination) and only(game, move.units, "land"):
            yield last, move


def won_from_enemy(game: State) -> set[str]:
    """The land that the mover's troops have taken in this turn, and in which none of them stood before."""
    turn = game.turn
    entered = {move.destination for move in turn.of(Move, Phase.COMBAT_MOVE)}
    entered.update(battle.territory for battle in turn.of(Battle))
    return {
        capture.territory
        for capture in turn.of(Capture)
        if capture.phase in _ATTACK_PHASES
        and capture.territory in turn.conquered
        and not at_sea(game, capture.territory)
        and (capture.previous_owner != "Dutch" or turn.player in AXIS)
        # A freed capital hands back distant lands in the same words, and only the owners tell those apart.
        and (capture.territory in entered or not turn.start.doubt("owner", capture.territory))
    }


def fought(fight: Engagement) -> bool:
    """Whether dice were rolled in it. A brief summary shows that only by the losses."""
    return any(isinstance(event, Volley | Loss | Casualties) for event in fight.events)


def muddle(game: State) -> str | None:
    """What keeps this turn's moves from being taken as they stand."""
    for event in game.turn.events:
        if event.phase in _BEFORE_MOVING:
            continue
        if isinstance(event, Unread):
            return f"line {event.line} could not be read"
        if isinstance(event, Gap):
            return event.reason
        if isinstance(event, Edit) and not isinstance(event.change, Treasury):
            return "this turn has edits, which may account for it"
    return None


def breach(
    check: Check,
    game: State,
    at: Event,
    message: str,
    help: str,
    *,
    doubt: Doubt | str | None = None,
    unit: str | None = None,
    territory: str | None = None,
) -> Iterator[Finding]:
    """Report a broken rule as the house would have it: as a violation, unless something leaves it in doubt."""
    judge = game.house.judge(check, Question(check.rule.id, at, game, unit, territory))
    if judge is None:
        return
    if reason := (doubt.reason if isinstance(doubt, Doubt) else doubt) or muddle(game):
        yield judge.unverified(at, message, help=f"this is not certain, because {reason}", territory=territory)
    else:
        yield judge.violation(at, message, help=help, territory=territory)
