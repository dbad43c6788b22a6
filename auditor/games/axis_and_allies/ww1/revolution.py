"""When the Russian Revolution breaks out, and what it does."""

from collections.abc import Iterator
from typing import NamedTuple

from auditor.games.axis_and_allies.events import Adjustment, Payment, by
from auditor.games.axis_and_allies.position import Position
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.ww1 import ALLIES, CENTRAL, MOSCOW, RUSSIANS
from auditor.games.axis_and_allies.ww1.land import contested, controller, doubt_about, holders, side_of
from auditor.kit import Event, Setting, listed

REVOLUTION_RULE = "aa/russian-revolution"
FIRST_ROUND = Setting("first-round", 4, "The first round in which the Revolution can happen.")
NEIGHBOURS_HELD = Setting("neighbours", 3, "How many of Moscow's neighbours the Central Powers must control.")
MOSCOW_COUNTS = Setting(
    "contested-moscow-counts",
    "ruling",
    "Whether a contested Moscow can itself be the further Russian territory. No source says.",
    choices=("ruling", "yes", "no"),
    answers=("that goes to a ruling", "yes", "no"),
)
NEIGHBOURS = ("Belarus", "Karelia", "Livonia", "Tatarstan", "Ukraine")
RUSSIA = (MOSCOW, *NEIGHBOURS, "Finland", "Kazakhstan", "Poland", "Sevastopol")


class Unrest(NamedTuple):
    """The test that is made at the end of a Russian turn."""

    met: bool | None
    """None where it is open."""
    reason: str
    disputed: bool = False
    """It is open for want of a rule, and not of a fact."""


class Revolution:
    def __init__(self) -> None:
        self.unrest: Unrest | None = None
        """As Russia's last turn ended."""
        self.outbreak: Event | None = None
        self.treasury: int | None = None
        """What Russia had at the outbreak."""
        self.settled = False
        self.declined = False


def unrest(game: State, round: int | None = None) -> Unrest:
    now, terms, round = game.now, game.terms, round or game.turn.round or 0
    if round < terms[FIRST_ROUND]:
        return Unrest(False, f"it cannot happen before round {terms[FIRST_ROUND]}")
    if doubt := doubt_about(now, *RUSSIA):
        return Unrest(None, doubt.told())
    if side_of(now.owners.get(MOSCOW)) != ALLIES and not contested(now, MOSCOW):
        return Unrest(False, "Moscow has been captured")
    held, needed = [name for name in NEIGHBOURS if controller(now, name) == CENTRAL], terms[NEIGHBOURS_HELD]
    if len(held) < needed:
        which = f" ({listed(held)})" if held else ""
        return Unrest(False, f"the Central Powers control {len(held)} of Moscow's neighbours{which}, and need {needed}")
    core = f"the Central Powers control {listed(held[:needed])}"
    further = [n for n in RUSSIA[1:] if n not in held[:needed] and (contested(now, n) or controller(now, n) == CENTRAL)]
    if contested(now, MOSCOW) and terms[MOSCOW_COUNTS] == "yes":
        further.append(MOSCOW)
    if further:
        return Unrest(True, f"{core}, and are in {further[0]} too")
    if contested(now, MOSCOW) and terms[MOSCOW_COUNTS] == "ruling":
        return Unrest(None, f"{core}, and the only other Russian territory that they contest is Moscow", disputed=True)
    return Unrest(False, f"{core}, but neither control nor contest any other Russian territory")


def at_peace(game: State, position: Position, territory: str) -> bool:
    """Whether the only Allied units there are those of a Russia that has left the war."""
    allies = [owner for owner in holders(position, territory) if side_of(owner) == ALLIES]
    return game.notes(Revolution).outbreak is not None and allies == [RUSSIANS]


def break_out(game: State, at: Event) -> None:
    revolution = game.notes(Revolution)
    if revolution.outbreak is None:
        revolution.outbreak, revolution.treasury = at, game.now.money.get(RUSSIANS)
        if not game.log.enforced:
            game.retired.add(RUSSIANS)


def settle(game: State, at: Event) -> Iterator[Event]:
    """Russia's money goes to the bank, and its units abroad vanish."""
    revolution, now = game.notes(Revolution), game.now
    if revolution.outbreak is None or revolution.settled:
        return
    revolution.settled, where = True, by(RUSSIANS, at)
    revolution.treasury = now.money.get(RUSSIANS) or revolution.treasury
    now.set_money(RUSSIANS, now.money.get(RUSSIANS, 0))
    if now.money[RUSSIANS] > 0:
        yield Payment(**where, amount=now.money[RUSSIANS], reason="revolution")
    for territory in list(now.units):
        if territory not in RUSSIA and (units := now.units_of(territory, RUSSIANS)):
            yield Adjustment(**where, territory=territory, removed={RUSSIANS: dict(units)}, cause="revolution")
