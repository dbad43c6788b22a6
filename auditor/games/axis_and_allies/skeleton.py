"""Writes the outline of the coming turn, with what its player has and what falls due in it."""

from collections.abc import Callable, Iterable, Iterator

from auditor.games.axis_and_allies.facts import OWNER, TECHS
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.replay.accounts import land_income
from auditor.games.axis_and_allies.wording import unit_count, units_text

Reminder = Callable[[State, str], Iterable[str]]
_REMINDERS: list[tuple[str, str | None, Reminder]] = []
_MOST_DOUBTS = 5


def reminds(pack: str, group: str | None = None) -> Callable[[Reminder], Reminder]:
    """Have a function `(game, player)` give lines to put at the head of that player's turn, as comments."""

    def register(reminder: Reminder) -> Reminder:
        _REMINDERS.append((pack, group, reminder))
        return reminder

    return register


def next_turn(game: State) -> str:
    round, player = _whose_turn(game)
    packs = [
        name
        for name in game.terms.packs
        if game.terms.merged.packs[name].is_builtin and name not in ("axis-and-allies", "dice")
    ]
    cash = game.now.money.get(player)
    due = (line for pack, group, lines in _REMINDERS if game.terms.has(pack, group) for line in lines(game, player))
    return "\n".join(
        [
            f"game {game.map.name}",
            *([f"rules {', '.join(packs)}"] if packs else []),
            "",
            f"round {round}, {player}" + ("" if cash is None or cash < 0 else f", {cash} IPCs"),
            *(f"# {line}" for line in (*_warnings(game, player), *due, *_forces(game, player))),
            "",
            *_phases(game, player),
            "",
        ]
    )


def _whose_turn(game: State) -> tuple[int, str]:
    order = game.map.turn_order
    if not game.turns:
        return 1, order[0]
    last = game.turns[-1]
    coming = (divmod(order.index(last.player) + ahead, len(order)) for ahead in range(1, len(order) + 1))
    laps, index = next(turn for turn in coming if order[turn[1]] not in game.retired)
    return (last.round or 1) + laps, order[index]


def _warnings(game: State, player: str) -> Iterator[str]:
    if game.turns and not game.turns[-1].finished:
        yield f"The turn of the {game.turns[-1].player} has no `collect` line, so it may not be over."
    if not (game.map.holds_capital(game.now, player) or game.now.doubt(OWNER)):
        yield "The enemy holds your capital: you buy and collect nothing until it is freed."
    if techs := game.now.techs_of(player):
        yield f"Technology: {', '.join(sorted(techs))}."
    doubts = [*game.ledger.entries(TECHS), *game.now.doubts()]  # technology first: territories could fill the list
    reasons = list(dict.fromkeys(doubt.told() for _, doubt in doubts))
    yield from (f"In doubt: {reason}." for reason in reasons[:_MOST_DOUBTS])
    if len(reasons) > _MOST_DOUBTS:
        yield "`auditor state` lists the other doubts."


def _forces(game: State, player: str) -> Iterator[str]:
    places = sorted(
        (name for name in game.now.units if game.now.count(name, player)), key=lambda n: (game.at_sea(n), n)
    )
    if places:
        yield "Your units:"
    fronts = game.house.facts(game).get("contested", ())
    for name in places:
        units = game.now.units_of(name, player)
        hits = (unit_count(n, unit) for unit in units if (n := game.now.hits[name][Piece(player, unit)]))
        remarks = [*(f"{ships} damaged" for ships in hits), *(["contested"] if name in fronts else [])]
        yield "; ".join([f"  {name}: {units_text(dict(sorted(units.items())))}", *remarks])


def _phases(game: State, player: str) -> Iterator[str]:
    delegates = [step.delegate for step in game.map.steps if step.player == player]
    two_moves = game.edition.noncombat_phase
    if "TechnologyDelegate" in delegates:
        yield "# research 1 die: 6"
    yield from ("# buy 3 inf", "", "combat move" if two_moves else "movement", "# 2 inf FROM > TO", "")
    yield from ("# battle PLACE", f"# {player} roll 2 inf: 1 4")
    yield from ("# DEFENDER rolls 1 inf: 5", "# DEFENDER loses 1 inf", "")
    if two_moves:
        yield from ("noncombat move", "")
    yield "# place 3 inf in PLACE"
    if game.now.doubt(OWNER) or not game.map.holds_capital(game.now, player):
        yield "collect"
    else:
        yield f"collect  # your land is worth {sum(land_income(game, player).values())} before this turn's captures"
