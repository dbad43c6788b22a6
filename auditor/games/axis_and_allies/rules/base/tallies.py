"""What the base rules need to know of the game so far, and the position does not hold."""

from collections import Counter

from auditor.games.axis_and_allies.events import (
    Adjustment,
    Edit,
    Fight,
    Lineup,
    Move,
    Payment,
    Phase,
    Placement,
    Relationship,
    Step,
)
from auditor.games.axis_and_allies.facts import MOVES
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import Amendment, State, Turn, amends
from auditor.games.axis_and_allies.replay.unread import BEFORE_MOVING
from auditor.games.axis_and_allies.rules.base.kinds import is_facility
from auditor.games.axis_and_allies.rules.base.powers import with_partner
from auditor.kit import Doubt, Event

_EDITED = Doubt("an edit in this turn may account for it, or have put it right later")


class Tallies:
    def __init__(self) -> None:
        self.attacked: set[str] = set()
        """Every territory that has seen a fight."""
        self.defences_listed: set[str] = set()
        """Territories whose defenders a battle has listed, so that no unseen bid is left there."""
        self.first_plunder: dict[str | None, Payment] = {}
        """For a power, what it paid when its capital first fell."""
        self.first_drop: dict[tuple[Turn, str], str] = {}
        """Where the first paratroops of a turn went from each air base."""
        self.given_to_pacific: dict[Edit, Counter[str]] = {}
        """The units that an edit gave to UK_Pacific, and no later one took back."""
        self.before_placing: Position | None = None
        """The position when the latest placement phase began."""


def is_airborne(game: State) -> bool:
    return game.step is not None and "airborne" in game.step.name.lower()


@amends("axis-and-allies")
class _KeepTallies(Amendment):
    _step: Step | None = None

    def after(self, event: Event, game: State) -> None:
        tallies = game.notes(Tallies)
        match event:
            case Step():
                if self._step is None or (self._step.round, self._step.player) != (event.round, event.player):
                    _doubt_edited_places(event, game)
                self._step = event
                if event.phase == Phase.PLACEMENT and game.board and not game.turn.of(Placement):
                    tallies.before_placing = game.now.copy()
            case Move() if is_airborne(game):
                tallies.first_drop.setdefault((game.turn, event.origin), event.destination)
            case Fight():
                tallies.attacked.add(event.territory)
            case Lineup(side="defender"):
                tallies.defences_listed.add(event.territory)
            case Payment(reason="capital"):
                tallies.first_plunder.setdefault(event.player, event)
            case Edit(change=Adjustment() as change):
                _count_pacific_units(event, change, game)


def _doubt_edited_places(step: Step, game: State) -> None:
    """Players mend a slip by edit once it is noticed, which may be phases later."""
    for power in with_partner(step.player or ""):
        for edit in game.ahead.turns.get((step.round, power), ()):
            match edit.change if isinstance(edit, Edit) and edit.phase not in BEFORE_MOVING else None:
                case Relationship():
                    game.put_in_doubt(MOVES, _EDITED)
                case Move(origin=origin, destination=destination):
                    game.put_in_doubt(MOVES, _EDITED, origin, destination)
                case change if territory := getattr(change, "territory", None):
                    game.put_in_doubt(MOVES, _EDITED, territory)


def _count_pacific_units(edit: Edit, change: Adjustment, game: State) -> None:
    given = game.notes(Tallies).given_to_pacific
    removed = Counter((change.removed or {}).get("UK_Pacific"))
    for earlier in reversed(given) if removed else ():
        if isinstance(earlier.change, Adjustment) and earlier.change.territory == change.territory:
            given[earlier], removed = given[earlier] - removed, removed - given[earlier]
    if added := (change.added or {}).get("UK_Pacific"):
        given[edit] = Counter({name: count for name, count in added.items() if not is_facility(game, name)})
