"""SS Panzers: who buys them, at what price, where they are built, and how they travel and fight."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.tables import Tables, Who, amends_battles
from auditor.games.axis_and_allies.board import Board
from auditor.games.axis_and_allies.boards import classic
from auditor.games.axis_and_allies.boards.classic import SS_PANZER
from auditor.games.axis_and_allies.events import Phase, Placement, Purchase, Step, Technology, by
from auditor.games.axis_and_allies.facts import LINES, TECHS, UNITS, UNPLACED
from auditor.games.axis_and_allies.position import Piece
from auditor.games.axis_and_allies.replay import Amendment, Question, State, Table, amends
from auditor.games.axis_and_allies.replay.accounts import MONEY_RULE, costs
from auditor.games.axis_and_allies.replay.moves import RANGE_RULE
from auditor.games.axis_and_allies.rules.andersson.options import BENEFITS, JET_POWER, PACK, clauses_of
from auditor.games.axis_and_allies.rules.base import movement
from auditor.games.axis_and_allies.rules.base.battles import BATTLE
from auditor.games.axis_and_allies.rules.base.enforced.loads import TRANSPORTS
from auditor.games.axis_and_allies.rules.base.money import MONEY
from auditor.games.axis_and_allies.typed_events import Assets, Holding
from auditor.kit import Breach, Check, Event, Remarks, Rule, Setting, counted

GROUP = "ss-panzers"
_clause = clauses_of(GROUP, "SS Panzers")
_GERMANS = "Germans"

GERMANY_ONLY = _clause(
    "aa/ss-germany-only",
    summary="only Germany buys SS Panzers",
    explanation='Write `ss panzer` in full: "SS" alone also stands for a submarine and a battleship.',
)


@GERMANY_ONLY.on(Purchase)
def sell_to_germany(purchase: Purchase, game: Table, check: Check) -> Remarks:
    if SS_PANZER in purchase.units and purchase.player != _GERMANS:
        yield Breach(purchase, f"the {purchase.player} buy SS Panzers", "buy armor instead")


PRICE = Setting("price", 8, "What an SS Panzer costs.")
DISCOUNT = Setting("discount", True, "Whether Industrial Technology takes 1 IPC off.")
COST = _clause(
    "aa/ss-cost",
    checked_by=MONEY,
    summary="an SS Panzer costs {price:# IPC|# IPCs}",
    explanation="With Industrial Technology it costs 7, since that lowers every price.",
    settings=[PRICE, DISCOUNT],
)

SITE = Setting("site", "germany", "Where they may be placed.", choices=("germany", "any-german-complex"))
BUILD_SITE = _clause(
    "aa/ss-build-site",
    summary="SS Panzers are built {site:in Germany itself|at any German complex}",
    explanation='"In Germany" is read as the territory of that name, and not as every German complex.',
    settings=[SITE],
)


@BUILD_SITE.on(Placement)
def build_at_home(placement: Placement, game: Table, check: Check) -> Remarks:
    elsewhere = placement.territory != "Germany" and check[SITE] == "germany"
    if SS_PANZER in placement.units and placement.player == _GERMANS and elsewhere:
        help = f"place them in Germany, or agree on {SITE.key}=any-german-complex"
        yield Breach(placement, f"SS Panzers are placed in {placement.territory}", help)


MOVEMENT = Setting("limit", 1, "Territories that an SS Panzer moves in a turn.")
MOVE = _clause(
    "aa/ss-move",
    checked_by=movement.RANGE,
    summary="an SS Panzer moves {limit:# territory|# territories}",
    explanation="So it cannot blitz.",
    settings=[MOVEMENT],
)

SIZE = Setting("size", 2, "The room that it takes on a transport, in infantry.")
TRANSPORT = _clause(
    "aa/ss-transport",
    checked_by=TRANSPORTS,
    summary="an SS Panzer may go by transport, and takes the room of {size} infantry",
    explanation="The text gives no size, so it is taken to be that of armor.",
    settings=[SIZE],
)

SS_ATTACK = Setting("attack", 4, "The highest face on which an SS Panzer hits in attack.")
SS_DEFENCE = Setting("defence", 5, "The highest face on which it hits in defence.")
SS_VALUES = _clause(
    "aa/ss-combat-values",
    checked_by=BATTLE,
    summary="an SS Panzer attacks on a {attack} and defends on a {defence}",
    explanation="Each rolls one die.",
    settings=[SS_ATTACK, SS_DEFENCE],
)

CAP = Setting("cap", "none", "How many Germany may have.", choices=("none", "regular-armor-count"))
IN_ADDITION = _clause(
    "aa/ss-in-addition-to-armor",
    summary="SS Panzers are built in addition to regular armor{cap:|, and may not outnumber it}",
    explanation="""
        The text lets them be built "above" regular armor. That is read as a permission, with no cap. A group that reads
        it as one SS Panzer at most for each regular armor can set that.
    """,
    settings=[CAP],
    example_settings={"aa/ss-in-addition-to-armor.cap": "regular-armor-count"},
)


@IN_ADDITION.on(Purchase)
def keep_to_the_cap(purchase: Purchase, game: Table, check: Check) -> Remarks:
    if SS_PANZER not in purchase.units or check[CAP] == "none" or not check.knows(UNITS):
        return
    panzers, armor = (
        sum(stack[Piece(_GERMANS, name)] for stack in game.now.units.values())
        + game.now.unplaced[_GERMANS][name]
        + purchase.units.get(name, 0)
        for name in (SS_PANZER, "armour")
    )
    if panzers > armor:
        message = f"this makes {counted(panzers, 'SS Panzer')} to {armor} regular armor"
        help = f"buy regular armor instead, or agree on {CAP.key}=none"
        yield Breach(purchase, message, help, rests_on=[UNPLACED.of(_GERMANS), LINES.of(Phase.PURCHASE)])


CHOSEN = Setting(
    "choice",
    "first-use",
    "What Germany chose under the Benefits option.",
    choices=("first-use", "jets", "ss-panzers"),
    answers=("whichever it uses first", "Jet Power", "SS Panzers"),
)
NEEDS_BENEFITS = Setting("requires-benefits", False, "Whether there are SS Panzers only under that option.")
INSTEAD_OF_JETS = _clause(
    "aa/ss-instead-of-jets",
    checked_by=BATTLE,
    summary="under the Weapons Development Benefits option, Germany has SS Panzers or starts with Jet Power, not both",
    explanation=f"""
        With `{BENEFITS.key}=true`, a Germany that has an SS Panzer anywhere in the log is taken to have given up its
        jets from the start, until it develops them. Without the option, SS Panzers are simply on sale.
    """,
    settings=[CHOSEN, NEEDS_BENEFITS],
    example_settings={BENEFITS.key: True},
)


@INSTEAD_OF_JETS.on(Purchase)
def buy_if_chosen(purchase: Purchase, game: Table, check: Check) -> Remarks:
    if SS_PANZER not in purchase.units or purchase.player != _GERMANS:
        return
    if check[BENEFITS] and check[CHOSEN] == "jets":
        yield Breach(purchase, "the Germans buy SS Panzers, and chose Jet Power", "buy armor instead")
    elif not check[BENEFITS] and check[NEEDS_BENEFITS]:
        message = "the Germans buy SS Panzers in a game without the Weapons Development Benefits"
        yield Breach(purchase, message, f"buy something else, or agree on {NEEDS_BENEFITS.key}=false")


def _gave_up_jets(game: State) -> bool:
    if not game.terms[BENEFITS] or game.terms[CHOSEN] != "first-use":
        return game.terms[BENEFITS] and game.terms[CHOSEN] == "ss-panzers"
    return any(
        SS_PANZER in (event.units if isinstance(event, Purchase) else (event.forces or {}).get(_GERMANS, ()))
        for event in game.record.events
        if isinstance(event, Holding) or (isinstance(event, Purchase) and event.player == _GERMANS)
    )


@amends_battles(PACK, GROUP)
def _panzers_and_fighters(tables: Tables, field: Battlefield) -> None:
    if not field.is_battle:
        return
    tables.set(SS_VALUES, Who(side="attacker", types=[SS_PANZER]), strength=field[SS_ATTACK])
    tables.set(SS_VALUES, Who(side="defender", types=[SS_PANZER]), strength=field[SS_DEFENCE])
    game = field.game
    propellers = JET_POWER not in game.now.techs_of(_GERMANS) and not game.now.doubt(TECHS.of(_GERMANS))
    if field[BENEFITS] and propellers:
        fighters = Who(side="defender", types=["fighter"], owners=[_GERMANS])
        tables.set(INSTEAD_OF_JETS, fighters, strength=field.board.units["fighter"].defense)


@amends(PACK, GROUP)
class _SsPanzers(Amendment):
    _begun = False

    def board(self, board: Board) -> Board:
        terms = self.terms
        unit = replace(classic.board().units[SS_PANZER], movement=terms[MOVEMENT], transport_cost=terms[SIZE])
        return board.with_unit(unit, terms[PRICE], discounted=terms[PRICE] - terms[DISCOUNT])

    def implied(self, moment: object, game: State) -> Iterator[Event]:
        if self._begun or not isinstance(moment, Step) or moment.phase in (Phase.SETUP, Phase.BID):
            return
        self._begun = True
        stated = (event for event in game.record.events if isinstance(event, Assets) and event.player == _GERMANS)
        developed = any(JET_POWER in assets.techs and (assets.line or 0) < (moment.line or 0) for assets in stated)
        if _gave_up_jets(game) and not developed:
            yield Technology(**by(_GERMANS, moment), name=JET_POWER, change="lost")

    def clause(self, question: Question) -> Rule | None:
        if question.unit != SS_PANZER:
            return None
        if question.rule == MONEY_RULE:
            return COST if _mispriced(question) else None
        return {RANGE_RULE: MOVE, TRANSPORTS.id: TRANSPORT}.get(question.rule)


def _mispriced(question: Question) -> bool:
    """Whether the fault is in the price paid, and not in spending more than there is."""
    purchase, game = question.event, question.game
    assert isinstance(purchase, Purchase)
    prices, cash = costs(game, purchase), game.now.money.get(purchase.player or "")
    if purchase.cost is not None:
        return purchase.cost not in prices
    return purchase.balance is not None and cash is not None and cash - purchase.balance not in prices
