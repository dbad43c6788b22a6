"""Assault Guns: how a power comes by them, and what they do in battle."""

from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.battle.tables import Tables, Who, amends_battles
from auditor.games.axis_and_allies.board import Board, Support
from auditor.games.axis_and_allies.boards.classic import ASSAULT_GUNS, RESEARCH_TABLE, SS_PANZER
from auditor.games.axis_and_allies.events import Purchase, Technology, Volley
from auditor.games.axis_and_allies.facts import TECHS
from auditor.games.axis_and_allies.replay import Amendment, Question, Table, amends
from auditor.games.axis_and_allies.replay.accounts import MONEY_RULE
from auditor.games.axis_and_allies.rules.andersson.options import BENEFITS, PACK, clauses_of, with_techs
from auditor.games.axis_and_allies.rules.base.battles import BATTLE
from auditor.games.axis_and_allies.rules.base.enforced.weapons import by_the_table
from auditor.kit import Breach, Check, Remarks, Rule, Setting

GROUP = "assault-guns"
_clause = clauses_of(GROUP, "assault guns")
_INDUSTRY = "Industrial Technology"
_SOVIETS = "Russians"

CHOICE = Setting(
    "choice",
    "either",
    "What a 5 gives: either development, and later the other; only one of them ever; or always Assault Guns.",
    choices=("either", "exclusive", "replaces-table-entry"),
    answers=("either, and later the other", "only one of them ever", "always Assault Guns"),
)
ACQUIRED = _clause(
    "aa/assault-guns-acquired",
    summary="Assault Guns are developed in place of Industrial Technology",
    explanation="""
        On a 5 on the table of developments the player chooses between the two, and a later 5 gives the other. A power
        that takes Assault Guns pays the full price for its units.
    """,
    settings=[CHOICE],
)


@ACQUIRED.on(Technology)
def develop_on_a_five(tech: Technology, game: Table, check: Check) -> Remarks:
    if tech.change != "discovered" or tech.name not in (ASSAULT_GUNS, _INDUSTRY):
        return
    other = _INDUSTRY if tech.name == ASSAULT_GUNS else ASSAULT_GUNS
    help = f"take back this development, or agree on {CHOICE.key}=either"
    if check[CHOICE] == "replaces-table-entry" and tech.name == _INDUSTRY:
        yield Breach(tech, f"the {tech.player} take {_INDUSTRY}, which {other} have replaced", help)
    elif check[CHOICE] == "exclusive" and other in game.now.techs_of(tech.player or ""):
        message = f"the {tech.player} take {tech.name}, and have {other} already"
        yield Breach(tech, message, help, rests_on=[TECHS.of(tech.player or "")])
    elif tech.name == ASSAULT_GUNS and any(volley.purpose == "research" for volley in game.turn.of(Volley)):
        yield from by_the_table(tech, RESEARCH_TABLE.index(_INDUSTRY) + 1, game, check)


SOVIET_START = _clause(
    "aa/assault-guns-soviet-start",
    checked_by=BATTLE,
    summary="the USSR starts with Assault Guns only under the Weapons Development Benefits option",
    explanation=f"""
        Set `{BENEFITS.key}=true` to play with that option. Without it, Soviet armor defends on 2 until the USSR has
        developed Assault Guns like any other power.
    """,
)

ATTACK = Setting("attack", 2, "The highest face on which supported infantry hits.")
MATCHED = Setting("infantry", 1, "Infantry that each armor supports.")
SUPPORT = _clause(
    "aa/assault-guns-support",
    checked_by=BATTLE,
    summary=(
        "with Assault Guns, each attacking armor raises {infantry:one infantry's attack|the attack of # infantry} to"
        " {attack}"
    ),
    explanation="""
        The pairs are counted afresh in each round. Where the infantry roll together, any of the dice may be the
        supported ones; write `2 inf @2` to say which.
    """,
    settings=[ATTACK, MATCHED],
)
DEFENCE = Setting("defence", 3, "The highest face on which armor hits in defence, with Assault Guns.")
ARMOR_DEFENCE = _clause(
    "aa/assault-guns-armor-defence",
    checked_by=BATTLE,
    summary="with Assault Guns, armor defends on a {defence}",
    explanation="All of that power's armor is improved at once and for nothing. Other powers' armor defends on a 2.",
    settings=[DEFENCE],
)
NOT_SS = _clause(
    "aa/assault-guns-not-ss",
    checked_by=BATTLE,
    summary="SS Panzers are not assault guns",
    explanation="They support no infantry, and their defence is not raised.",
)


@amends_battles(PACK, GROUP)
def assault_guns(tables: Tables, field: Battlefield) -> None:
    units = field.board.units
    if not field.is_battle or not {"armour", "infantry"} <= units.keys():
        return
    owners = frozenset(player for player in field.board.players if ASSAULT_GUNS in field.game.now.techs_of(player))
    tables.tech_dependent |= {"armour", "infantry"}
    tables.set(ARMOR_DEFENCE, Who(side="defender", types=["armour"]), strength=units["armour"].defense)
    tables.set(ARMOR_DEFENCE, Who(side="defender", types=["armour"], owners=owners), strength=field[DEFENCE])
    if field.attacker in owners:
        bonus = field[ATTACK] - units["infantry"].attack
        support = Support("armour", frozenset({"infantry"}), bonus=bonus, number=field[MATCHED], kind=ASSAULT_GUNS)
        tables.supports.append((support, NOT_SS if field.count("attacker", SS_PANZER) else SUPPORT))
    # In the first round, Soviet armor that fires as assault guns can only be claiming the head start.
    if _SOVIETS not in owners and not field.game.now.doubt(TECHS.of(_SOVIETS)) and field.log.opening.round == 1:
        soviet_armor = Who(side="defender", types=["armour"], owners=[_SOVIETS])
        tables.set(SOVIET_START, soviet_armor, strength=units["armour"].defense)


@amends(PACK, GROUP)
class _AssaultGuns(Amendment):
    def board(self, board: Board) -> Board:
        return with_techs(board, {_SOVIETS: ASSAULT_GUNS}) if self.terms[BENEFITS] else board

    def clause(self, question: Question) -> Rule | None:
        """Paying Industrial Technology's prices is taking both developments for one roll."""
        purchase, game = question.event, question.game
        if question.rule != MONEY_RULE or not isinstance(purchase, Purchase) or game.board is None:
            return None
        player, cheap = purchase.player or "", game.board.price_lists.get("productionIndustrialTechnology", {})
        techs, cash = game.now.techs_of(player), game.now.money.get(player)
        paid = cash - purchase.balance if cash is not None and purchase.balance is not None else None
        discounted = sum(cheap.get(name, 0) * count for name, count in purchase.units.items())
        unearned = ASSAULT_GUNS in techs and _INDUSTRY not in techs and discounted in (purchase.cost, paid)
        return ACQUIRED if unearned else None
