"""What the house rules make a player tell the opponent, written as lines of a log that give nothing else away."""

from auditor.games.war_in_russia import events as ev
from auditor.games.war_in_russia.replay.state import State
from auditor.games.war_in_russia.replay.turns import Attack, TurnEnd
from auditor.games.war_in_russia.replay.units import Unit
from auditor.games.war_in_russia.words import Side, report_line, with_factories
from auditor.kit import Event, Maybe


class Bulletin:
    """Watches a replay, and keeps each turn's public lines."""

    def __init__(self, game: State, *, with_news: bool) -> None:
        self._game = game
        self._with_news = with_news  # captures, and the fate of units that were never reported cut off
        self.turns: dict[Event, list[str]] = {}
        self._lines: list[str] = []
        self._reported_as: dict[Unit, str] = {}
        self._provoked: Maybe = False
        self._struck_finns = False  # going by the name of a unit that the log never declares

    def note(self, moment: object) -> None:
        if isinstance(moment, ev.News | ev.Disbanded):
            self._note_pocket(moment)
        elif isinstance(moment, ev.Report):
            self._lines.append(report_line(moment.city, moment.factories))
        elif isinstance(moment, ev.Capture) and self._with_news and (moment.side is Side.AXIS or moment.factories):
            self._lines.append(f"{moment.side} captures {moment.city}{with_factories(moment.factories)}")
        elif isinstance(moment, Attack) and self._game.side is Side.SOVIET and (unit := moment.target.unit):
            self._struck_finns |= not moment.step and unit.nation is None and "finn" in unit.name.lower()
        elif isinstance(moment, TurnEnd):
            self._close(moment)

    def _note_pocket(self, news: ev.News | ev.Disbanded) -> None:
        unit = self._game.subject
        if isinstance(news, ev.CutOff):
            name = self._reported_as.setdefault(unit, unit.name)
            self._lines.append(f"{name}: {unit.side}; reported cut off")
            return
        fate = "relieved" if isinstance(news, ev.Relieved) else "destroyed"
        if name := self._reported_as.pop(unit, ""):
            self._lines.append(f"{name}: {unit.side}; {fate}")
        elif not self._with_news:
            return
        elif unit.side is not self._game.side:
            self._lines.append(f"{unit.name}: {unit.side}; {fate}")
        elif unit.nation is None and isinstance(news, ev.News):
            self._lines.append(f"{unit.name}: {fate}")

    def _close(self, end: TurnEnd) -> None:
        provoked = self._game.finland.provocation
        provoked = None if provoked is False and self._struck_finns else provoked
        if provoked is not self._provoked:
            self._lines.append("Finland provoked" if provoked else "Finland perhaps provoked")
        turn, self._provoked = end.turn, provoked
        self.turns[turn.line] = [f"turn {turn.number}, {turn.side}", *["combat"] * turn.fought, *self._lines]
        self._lines = []
