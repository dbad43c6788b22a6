"""What the latest turns bought, took, lost and earned."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, takewhile

from auditor.games.axis_and_allies.battle.scoring import most_hits
from auditor.games.axis_and_allies.events import (
    Bombing,
    Capture,
    Casualties,
    Edit,
    Income,
    Loss,
    Move,
    Purchase,
    Technology,
    Volley,
)
from auditor.games.axis_and_allies.replay.state import State
from auditor.games.axis_and_allies.replay.turn import Turn
from auditor.games.axis_and_allies.wording import money, units_text
from auditor.kit import Digest, counted, in_brief, listed

_MOST_TURNS = 4
_MOST_EDITS = 3
_LONGEST_EDIT = 100  # characters
_NOT_FIRE = ("bombing", "rocket", "convoy", "research", "repair", "revolt")
_SOURCES = {"territory": "land", "objective": "objectives", "war_bonds": "war bonds", "bonus": "a bonus"}


def digest(game: State) -> list[Digest]:
    """Of the last turn, and of those that its allies played just before it."""
    played = [turn for turn in game.turns if any(map(turn.of, (Purchase, Move, Income, Edit)))]
    latest = [turn for turn in played[-_MOST_TURNS:] if not game.record.is_accepted(turn.events[-1])]
    of_one_side = takewhile(lambda turn: game.allied(turn.player, latest[-1].player), reversed(latest))
    return [_digest(turn, game) for turn in reversed(list(of_one_side))]


def _digest(turn: Turn, game: State) -> Digest:
    bought = sum((Counter(each.units) for each in turn.of(Purchase)), Counter[str]())
    edits = [edit.text[:_LONGEST_EDIT] for edit in turn.of(Edit)]
    lines = {
        "Bought": _with_value(bought, turn.player, turn, game),
        "Developed": listed(dict.fromkeys(each.name for each in turn.of(Technology) if each.change != "lost")),
        "Took": _taken(turn, game),
        "Lost": "; ".join(f"{who}: {_with_value(units, who, turn, game)}" for who, units in _losses(turn).items()),
        "Bombed": in_brief(f"{each.territory or each.victim} for {each.amount}" for each in turn.of(Bombing)),
        "Income": _income(turn, game),
        "Edits": edits and f"{counted(len(edits), 'edit')}: {in_brief(edits, _MOST_EDITS)}",
    }
    title = f"{turn.player}, round {turn.round}" if turn.round else turn.player
    fire = [_scored(volley, game) for volley in turn.of(Volley) if volley.purpose not in _NOT_FIRE]
    return Digest(title, {label: text for label, text in lines.items() if text}, fire)


def _scored(volley: Volley, game: State) -> Volley:
    """A typed roll need not count its hits. The replay knows what each die needed, group by group."""
    needed = game.hit_numbers.get(volley, ())
    if volley.hits is not None or not volley.faces or len(needed) != len(volley.faces):
        return volley
    groups, numbers = [faces for _, _, faces in volley.groups or ()] or [volley.faces], iter(needed)
    hits = sum(most_hits(faces, list(islice(numbers, len(faces)))) for faces in groups)
    return replace(volley, faces=None, dice=len(needed), strengths=needed, hits=hits)


def _with_value(units: Counter[str], owner: str, turn: Turn, game: State) -> str:
    """Neutrals have no prices of their own, so the mover's stand in."""
    prices: Mapping[str, int] = {}
    if game.board:
        prices = {**game.board.prices(turn.start, turn.player), **game.board.prices(turn.start, owner)}
    if not (units := +units) or not units.keys() <= prices.keys():
        return units_text(units)
    return f"{units_text(units)} ({money(sum(prices[name] * count for name, count in units.items()), game)})"


def _taken(turn: Turn, game: State) -> str:
    places = list(dict.fromkeys(each.territory for each in turn.of(Capture) if not game.at_sea(each.territory)))
    spaces = [space for place in places if (space := game.space(place))]
    worth = f" (worth {money(sum(space.value for space in spaces), game)})" if spaces else ""
    return in_brief(places) + worth


def _losses(turn: Turn) -> dict[str, Counter[str]]:
    lost: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in _lines_of_loss(turn):
        for owner, units in (getattr(line, "forces", None) or {line.player or "others": line.units}).items():
            lost[owner].update(units)
    return {owner: units for owner, units in lost.items() if +units}


def _lines_of_loss(turn: Turn) -> Iterator[Loss | Casualties]:
    """A battle may give its losses round by round, summed up at its end, or both."""
    summed_up = {loss for fight in turn.fights if fight.of(Casualties) for loss in fight.of(Loss)}
    yield from turn.of(Casualties)
    yield from (loss for loss in turn.of(Loss) if loss not in summed_up and loss.cause != "consumed")


def _income(turn: Turn, game: State) -> str:
    incomes = [each for each in turn.of(Income) if each.player == turn.player]
    if not incomes:
        return ""
    parts = Counter[str]()
    for each in incomes:
        parts[_SOURCES.get(each.source, each.source)] += each.amount
    text = money(parts.total(), game)
    if len(parts) > 1:
        text += f" ({', '.join(f'{amount} from {source}' for source, amount in parts.items())})"
    if blockaded := sum(each.blockaded for each in incomes):
        text += f", after {blockaded} lost to convoy raids"
    return text if incomes[-1].balance is None else f"{text}; {incomes[-1].balance} in hand"
