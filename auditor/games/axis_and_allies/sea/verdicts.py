"""Puts what the search finds into words, under the rule that it breaks."""

from collections import Counter
from collections.abc import Hashable, Iterator

from auditor.games.axis_and_allies.events import Move
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.rules.base.doubts import UNSEEN_BID, answerable, moves_at, unseen_bid
from auditor.games.axis_and_allies.rules.base.enforced.loads import ONE_BEACH, TRANSPORTS, UNLOADING
from auditor.games.axis_and_allies.rules.base.kinds import units_in
from auditor.games.axis_and_allies.rules.base.unenforced.balanced import MARINES
from auditor.games.axis_and_allies.rules.base.unenforced.transports import PHASES
from auditor.games.axis_and_allies.sea.holds import Limits, TooHard, fits
from auditor.games.axis_and_allies.sea.hostility import is_plain_transport
from auditor.games.axis_and_allies.sea.search import Deed, Fault, Land, Sail, faults
from auditor.games.axis_and_allies.sea.traffic import Traffic
from auditor.games.axis_and_allies.unsaid.shipping import troops
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Breach, Check, Doubt, Missing, Remarks

# For each of the `Limits`: its rule, the message and the help.
_FAULTS = {
    "no_loading_after_battle": (
        PHASES,
        "{who} cannot board in {zone}, where every transport with room has been in a battle",
        "a transport that fought loads nothing more in that turn",
    ),
    "no_ferrying_after_battle": (
        PHASES,
        "a transport that has been in a battle both loads and unloads in {zone}",
        "after its battle a transport may load or unload, and not both",
    ),
    "guests_wait": (
        UNLOADING,
        "troops board an ally's transport in {zone} and leave it in the same turn",
        "they can land in their next turn",
    ),
    "stays": (
        UNLOADING,
        "a transport that has unloaded in {zone} sails on to {destination}",
        "a transport stays where it unloads",
    ),
    "one_beach": (
        UNLOADING,
        "{who} cannot go from {origin} to {destination} unless a transport unloads into two territories",
        ONE_BEACH,
    ),
}


def judge(traffic: Traffic, phase: str | None, game: Table, check: Check) -> Remarks:
    for zones, moves in traffic.voyages(phase):
        try:
            yield from _Voyages(zones, moves, traffic, game).judge(check)
        except TooHard:
            message = f"there are too many ways to share out the troops among the ships around {zones[0]} to try all"
            yield Missing(moves[-1], message, "look at the loads in TripleA's history", territory=zones[0])


class _Voyages:
    """The moves of one phase in sea zones that they join."""

    def __init__(self, zones: list[str], moves: list[Move], traffic: Traffic, game: Table) -> None:
        self._zones, self._moves, self._traffic, self._game = zones, moves, traffic, game
        self._limits = traffic.shipping.limits(moves[0].phase)
        self._steps = [(move, deed) for move in moves for deed in traffic.shipping.deeds(move)]

    def judge(self, check: Check) -> Remarks:
        game = self._game
        known = [zone for zone in self._zones if self._can_follow(zone, check)]
        found, doubt = list(self._faults(known)), None
        if found and (unbid := [zone for zone in known if not unseen_bid(game, zone, game.turn.player)]) != known:
            certain = list(self._faults(unbid))
            found, doubt = (certain, None) if certain else (found, UNSEEN_BID)
        for fault in found:
            yield from self._report(fault, doubt)

    def _can_follow(self, zone: str, check: Check) -> bool:
        _, hulls, cargo = self._traffic.before[zone]
        if zone not in self._traffic.unknown and fits(hulls, cargo, self._limits):
            return True
        if reason := self._traffic.unknown.get(zone, f"more troops lay in {zone} than its ships hold"):
            check.not_checked(f"the room on transports was not always checked, because {reason}")
        return False

    def _faults(self, known: list[str]) -> Iterator[Fault]:
        fleet = [self._traffic.before[zone] for zone in known]
        return faults(fleet, [deed for _, deed in self._steps], self._limits)

    def _report(self, fault: Fault, doubt: Doubt | None) -> Remarks:
        game, (move, deed) = self._game, self._steps[fault.deed]
        soldiers = troops(game, move.units)
        if fault.limit:
            rule, message, help = _FAULTS[fault.limit]
            places = {"zone": deed.zone, "origin": move.origin, "destination": move.destination}
            message = message.format(who=units_text(soldiers), **places)
        else:
            rule, message = TRANSPORTS, self._no_room(move, deed, units_text(soldiers))
            help = f"a transport holds {game.edition.transport_load}, once in a turn"
        once: Hashable = (move.file, move.line, move.event)
        if not fault.limit and game.edition.balanced_rules and self._has_warships(deed):
            rule, once = MARINES, (game.turn, deed.zone)  # which may have counted this fleet already
        if clause := answerable(rule, move, game, *soldiers):
            rests_on = [doubt, *moves_at(move, *self._zones)]
            yield Breach(move, message, help, rule=clause, once=once, territory=deed.zone, rests_on=rests_on)

    def _has_warships(self, deed: Deed) -> bool:
        hulls = deed.hulls if isinstance(deed, Sail) else self._traffic.before[deed.zone].hulls
        return any(not is_plain_transport(self._game.map.units[hull.name]) for hull in hulls)

    def _no_room(self, move: Move, deed: Deed, who: str) -> str:
        zone = deed.zone
        if isinstance(deed, Sail):
            ships = units_text({hull.name: move.units[hull.name] for hull in deed.hulls})
            if not fits(deed.hulls, deed.cargo, Limits()):
                return f"{ships} cannot carry {who}"
            sails = f"{ships} cannot leave {zone} with {who or 'no troops'}"
            return f"{sails}: troops would be left with no ship, or would have to change ships"
        if isinstance(deed, Land):
            return f"{who} cannot land from {zone}, where no transport has them aboard"
        earlier = self._moves[: self._moves.index(move)]
        lying = Counter(hull.name for hull in self._traffic.before[zone].hulls)
        lying.update(units_in(other for other in earlier if other.destination == zone))
        lying.subtract(units_in(other for other in earlier if other.origin == zone))
        if ships := units_text({name: lying[name] for name in self._traffic.shipping.capacities if lying[name] > 0}):
            return f"{who} cannot board in {zone}: there is not room enough on the {ships} there"
        return f"{who} cannot board in {zone}, where there is no friendly transport"
