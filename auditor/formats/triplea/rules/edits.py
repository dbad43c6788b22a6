"""Changes made in edit mode, each put before a person with what they need to judge it."""

from collections import Counter
from dataclasses import dataclass, field
from textwrap import shorten

from auditor.catalog import TRIPLEA
from auditor.core.check import Check
from auditor.core.events import Event
from auditor.core.record import Record
from auditor.core.remarks import Query, Remarks
from auditor.core.wording import listed
from auditor.formats.triplea.rules.known_limits import known_limit
from auditor.games.axis_and_allies import events as aa
from auditor.games.axis_and_allies.replay import Question, Table
from auditor.games.axis_and_allies.replay.turn import TurnEnd

EDIT = TRIPLEA.rule(
    "triplea/edit",
    source="TripleA's edit mode",
    summary="a change made in edit mode needs the opponent's consent",
    explanation="""
        In edit mode TripleA enforces no rule. Most edits are agreed corrections, and no file shows consent, so each
        is a ruling. It gives the comments beside the edit, says whether dice had been rolled that turn, and prices
        the change from the map where there is one. A battle fought in edit mode is one ruling, since its dice and
        losses can be picked freely. Switching edit mode on and off with no change is not reported.
        Where an edit has the shape of one that makes up for a known limit of the engine, the ruling says which.
        """,
)

_PARTS_OF_A_FIGHT = (aa.Fight, aa.Lineup, aa.Volley, aa.Loss, aa.Damage, aa.Retreat, aa.Result, aa.Casualties)
_LONGEST_COMMENT = 300
Worth = dict[str, int]  # PUs gained, by power


@dataclass
class _Edit:
    edit: aa.Edit
    step: int  # which of the turn's steps it falls in
    after_dice: bool
    in_fight: bool


@dataclass
class _TurnEdits:
    """The edits and comments since the last turn ended."""

    listed: list[_Edit] = field(default_factory=list)
    comments: list[tuple[int, str]] = field(default_factory=list)
    steps: int = 0
    rolled: bool = False
    fighting: bool = False
    fight_listed: bool = False

    def add(self, event: Event) -> None:
        change = event.change if isinstance(event, aa.Edit) else event
        if isinstance(change, aa.Step | aa.Fight):
            self.steps += isinstance(change, aa.Step)
            self.fighting, self.fight_listed = isinstance(change, aa.Fight), False
        if isinstance(event, aa.Comment):
            self.comments.append((self.steps, event.text))
        elif isinstance(event, aa.Edit):
            in_fight = self.fighting and isinstance(change, (*_PARTS_OF_A_FIGHT, aa.Capture, aa.Bombing))
            if not (in_fight and self.fight_listed):
                self.listed.append(_Edit(event, self.steps, self.rolled, in_fight))
            self.fight_listed |= in_fight
        self.rolled |= isinstance(change, aa.Volley | aa.Casualties | aa.Bombing)  # a brief summary prints no rolls

    def comments_beside(self, each: _Edit) -> list[str]:
        """Those in the edit's own step or, failing that, the steps next to it."""
        own = [text for step, text in self.comments if step == each.step]
        return own or [text for step, text in self.comments if abs(step - each.step) == 1]


@EDIT.on(aa.Step, aa.Fight, aa.Volley, aa.Casualties, aa.Bombing, aa.Comment, aa.Edit)
def note_event(event: Event, _: Table, check: Check) -> tuple[()]:
    check.notes(_TurnEdits).add(event)
    return ()


@EDIT.on(TurnEnd, Record)
def report_edits(_: object, table: Table, check: Check) -> Remarks:
    edits = check.notes(_TurnEdits)
    edits.listed = [each for each in edits.listed if not table.house.permits(Question(EDIT.id, each.edit, table))]
    worths = [_worth(each.edit.change, table) for each in edits.listed]
    for each, worth in zip(edits.listed, worths, strict=True):
        facts = ["made after dice were rolled" if each.after_dice else "made before this turn's dice"]
        facts += [f"worth {_in_pus(worth)}"] if worth else []
        facts += [_net(worths)] if worth and len(worths) > 1 else []
        facts += [f'comment: "{shorten(text, _LONGEST_COMMENT)}"' for text in edits.comments_beside(each)[:3]]
        what = "a battle was fought in edit mode" if each.in_fight else "edit"
        help = "check that both players agreed to it"
        if worth is None and table.board is None:
            help += "; with --map or a save, its worth in PUs is given too"
        if limit := known_limit(each.edit, table):
            facts.append(limit)
        territory = getattr(each.edit.change, "territory", None)
        yield Query(each.edit, f"{what}: {each.edit.text} ({'; '.join(facts)})", help=help, territory=territory)
    edits.listed, edits.comments, edits.rolled = [], [], False


def _worth(change: Event | None, table: Table) -> Worth | None:
    """None where units changed whose price is not known."""
    if isinstance(change, aa.Treasury) and change.player and change.before is not None:
        return {change.player: change.balance - change.before}
    if not isinstance(change, aa.Adjustment):
        return {}
    worth: Counter[str] = Counter()
    for sign, forces in ((1, change.added), (-1, change.removed)):
        for owner, units in (forces or {}).items():
            for unit, count in units.items():
                price = _price(unit, owner, table)
                if price is None:
                    return None
                worth[owner] += sign * count * price
    return dict(worth)


def _price(unit: str, owner: str, table: Table) -> int | None:
    if table.board is None:
        return None
    lists = (table.board.prices(table.now, owner), *table.board.price_lists.values())
    return next((prices[unit] for prices in lists if unit in prices), None)


def _net(worths: list[Worth | None]) -> str:
    net: Counter[str] = Counter()
    for worth in worths:
        net.update(worth or {})
    unpriced = ", besides units of unknown price" if None in worths else ""
    return f"this turn's edits come to {_in_pus(dict(net))}{unpriced}"


def _in_pus(worth: Worth) -> str:
    return listed(f"{amount:+} {'PU' if abs(amount) == 1 else 'PUs'} for {power}" for power, amount in worth.items())
