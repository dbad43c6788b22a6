"""Raids on built and captured complexes, which cost production as well as money."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.tables import Tables, amends_battles
from auditor.games.axis_and_allies.events import Bombing, Phase, Purchase, Raid, Treasury, Volley
from auditor.games.axis_and_allies.facts import LINES, OWNER
from auditor.games.axis_and_allies.replay import Amendment, Engagement, Question, State, Table, amends
from auditor.games.axis_and_allies.replay.accounts import MONEY_RULE, costs
from auditor.games.axis_and_allies.rules.andersson.options import PACK, clauses_of
from auditor.games.axis_and_allies.rules.base.battles import BATTLE
from auditor.games.axis_and_allies.rules.base.placement import PLACEMENT
from auditor.games.axis_and_allies.skeleton import reminds
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.kit import Breach, Check, Event, Missing, Remarks, Rule, Setting, Terms, counted

GROUP = "new-complexes"
_clause = clauses_of(GROUP, "new complexes")


def is_new(game: State, territory: str, owner: str | None) -> bool:
    space = game.board.territories.get(territory) if game.board else None
    return space is not None and not (space.original_factory and space.original_owner == owner)


def _bombs(raid: Engagement) -> list[int]:
    """The dice of the bombers that got through; where the log gives only their cost, that."""
    faces = [face for volley in raid.of(Volley) if volley.purpose == "bombing" for face in volley.faces or ()]
    return faces or [bombing.amount for bombing in raid.of(Bombing) if bombing.amount and not bombing.rocket]


SCOPE = _clause(
    "aa/sbr-new-complex-scope",
    summary="a raid cuts production only at a complex that was built or captured",
    explanation="""
        An original complex in its first owner's hands, also after it is retaken, loses only money. Rockets cut no
        production. The setback is worked out from the dice; a log may also state it, as in `setback 2`.
    """,
)

ECONOMIC = _clause(
    "aa/sbr-economic-setback",
    checked_by=BATTLE,
    summary="a raid on a new complex costs its owner the total of the bombers' dice",
    explanation="""
        The loss is limited by the cash in hand. A log that gives the dice and no loss is unverified until the victim
        states a balance, which is then held to that total.
    """,
)

TABLE = Setting("table", (1, 1, 2, 2, 3, 3), "Units of production lost for each total of the dice, from 1 upward.")
ABOVE = Setting(
    "above-table",
    "extend",
    "What a higher total does to production.",
    choices=("extend", "cap"),
    answers=("the table goes on in step", "no more than the table's last entry"),
)
POOLING = Setting(
    "dice",
    "pooled",
    "Whether the table is read once, or for each die.",
    choices=("pooled", "per-die"),
    answers=("once", "for each die"),
)
TURNS = Setting("turns", 1, "For how many of its owner's turns a setback lasts.")
MILITARY = _clause(
    "aa/sbr-military-setback",
    checked_by=PLACEMENT,
    summary="a raid's dice take units off what a new complex can place: {table} as their total rises",
    explanation="""
        The table stops at 6, and is carried on in the same steps. All the dice of a raid are added up first. The text
        does not say how long the setback lasts; it is read as the owner's next placement only.
        Those of two raids add up.
    """,
    settings=[TABLE, ABOVE, POOLING, TURNS],
)


def _setback_of(bombs: Sequence[int], terms: Terms) -> int:
    table = terms[TABLE]

    def looked_up(total: int) -> int:
        if not table or total < 1:
            return 0
        laps, rest = divmod(total - 1, len(table))
        return table[-1] if laps and terms[ABOVE] == "cap" else laps * table[-1] + table[rest]

    return sum(map(looked_up, bombs)) if terms[POOLING] == "per-die" else looked_up(sum(bombs))


def setback(game: State, territory: str, owner: str, *, coming: bool = False) -> int:
    """What raids have taken off a complex in its owner's current turn, or in the `coming` one."""
    lost, turns_left = 0, game.terms[TURNS]
    for turn in reversed(game.turns if coming else game.turns[:-1]) if is_new(game, territory, owner) else ():
        turns_left -= turn.player == owner
        stale = game.turn.round is not None and (turn.round or 0) < game.turn.round - game.terms[TURNS]
        if turns_left <= 0 or stale or turn.start.owners.get(territory, owner) != owner:
            break
        raids = (fight for fight in turn.fights if isinstance(fight.opening, Raid))
        lost += sum(_setback_of(_bombs(raid), game.terms) for raid in raids if raid.opening.territory == territory)
    return lost


@reminds(PACK, GROUP)
def _warn_of_setbacks(game: State, player: str) -> Iterator[str]:
    for territory in game.now.territories_of(player):
        if lost := setback(game, territory, player, coming=True):
            yield f"Raids take {counted(lost, 'unit')} off what the complex in {territory} can place in this turn."


@amends(PACK, GROUP)
class _Setbacks(Amendment):
    def _lost(self, question: Question) -> int:
        asks = question.rule == PLACEMENT.id and question.unit is None and question.territory
        return setback(question.game, question.territory or "", question.game.turn.player) if asks else 0

    def limit(self, question: Question, value: int) -> int:
        return max(0, value - self._lost(question))

    def clause(self, question: Question) -> Rule | None:
        return MILITARY if self._lost(question) else None


@SCOPE.on(Engagement)
def state_the_setback(raid: Engagement, game: Table, check: Check) -> Remarks:
    territory = raid.opening.territory
    setbacks = [line for line in raid.of(Declaration) if line.topic == "setback"]
    if not (setbacks and check.knows(OWNER.of(territory), game.turn.start.doubt(OWNER.of(territory)))):
        return
    victim, due = game.bombed_power(territory), _setback_of(_bombs(raid), check.terms)
    for stated in setbacks if victim else ():
        if not is_new(game, territory, victim):
            if stated.amount:
                message = f"a setback is put on the complex in {territory}, which is its owner's original one"
                yield Breach(stated, message, "it loses only money")
        elif _bombs(raid) and stated.amount != due:
            message = f"the raid takes {counted(due, 'unit')} off the production of {territory}, not {stated.amount}"
            help = f"write `setback {due}`, or leave it out"
            yield Breach(stated, message, help, rule=MILITARY, rests_on=[LINES.of(Phase.COMBAT)])


def _unsaid_loss(raid: Engagement, game: State) -> bool:
    territory = raid.opening.territory
    new = (victim := game.bombed_power(territory)) is not None and is_new(game, territory, victim)
    return new and bool(_bombs(raid)) and not (game.log.states_consequences or raid.of(Bombing))


class _BalancesToCome(dict[str | None, Event]):
    """For each power, the last line of the log that states its balance, until that line is reached."""


@ECONOMIC.on(Engagement)
def surrender_the_money(raid: Engagement, game: Table, check: Check) -> Remarks:
    if not _unsaid_loss(raid, game):
        return
    victim, due = game.bombed_power(raid.opening.territory), sum(_bombs(raid))
    balance = game.notes(_BalancesToCome).get(victim)
    if (balance is None or balance in raid.events) and check.knows(LINES.of(Phase.COMBAT)):
        message = f"the log does not show that the {victim} paid the {due} IPCs for this raid"
        yield Missing(raid.opening, message, f"add `{victim} lose {due} IPCs`")


@amends(PACK, GROUP)
class _Debts(Amendment):
    _begun = False

    def after(self, event: Event, game: State) -> None:
        balances = game.notes(_BalancesToCome)
        if not self._begun:
            self._begun = True
            stated = (line for line in game.record.events if getattr(line, "balance", None) is not None)
            balances.update((line.player, line) for line in stated)
        if balances.get(event.player) is event:
            del balances[event.player]

    def clause(self, question: Question) -> Rule | None:
        """Cash that is stated or spent as if the bombs had never fallen."""
        game, cash = question.game, question.event
        if question.rule != MONEY_RULE or not isinstance(cash, Treasury | Purchase):
            return None
        claimed = cash.before if isinstance(cash, Treasury) else sum(costs(game, cash)[:1]) + (cash.balance or 0)
        since = takewhile(lambda turn: turn.player != cash.player, reversed(game.turns[:-1]))
        raids = (fight for turn in since for fight in turn.fights if _unsaid_loss(fight, game))
        owed = sum(sum(_bombs(raid)) for raid in raids if game.now.owners.get(raid.opening.territory) == cash.player)
        return ECONOMIC if 0 < (claimed or 0) - game.now.money.get(cash.player or "", 0) <= owed else None


@amends_battles(PACK, GROUP)
def _answer_for_the_money(tables: Tables, field: Battlefield) -> None:
    """The base game asks the same of every raid, and has raised any objection by now."""
    if is_new(field.game, field.territory, field.game.bombed_power(field.territory)):
        tables.faults = [
            replace(fault, rule=ECONOMIC) if isinstance(fault.at, Bombing) else fault for fault in tables.faults
        ]
