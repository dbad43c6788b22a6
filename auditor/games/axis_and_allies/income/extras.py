"""The smaller sources of money: war bonds, handicaps, units that produce, and the upkeep of relationships."""

from collections.abc import Iterator

from auditor.games.axis_and_allies.board import TECH_NAMES, Board
from auditor.games.axis_and_allies.events import Income, pointing
from auditor.games.axis_and_allies.income.estimates import Estimate, sure, total
from auditor.games.axis_and_allies.income.survey import Survey, collected, is_all_read, modelled_board, studied
from auditor.games.axis_and_allies.income.triggers import Triggers
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.wording import money
from auditor.kit import Breach, Check, Event, Notice, Remarks

_BONDS = {"warBonds", TECH_NAMES["warBonds"]}
_WHAT = {"units": "units or resources", "upkeep": "relationships"}


def check_bonds(income: Income, game: State, check: Check) -> Remarks:
    roller = game.turn.player or income.player or ""  # a power without its capital rolls for a partner
    claim = f"the {income.player} collect {money(income.amount, game)} from war bonds"
    if any(collected(game, "war_bonds")) and game.edition.known:
        yield Breach(income, f"{claim}, which have been paid in this turn already", "remove one of the two lines")
        return
    least, most = 1, 6
    if board := modelled_board(game, check):
        survey = Survey(game, income)
        dice, sides = _bond_dice(survey, roller)
        partners = board.attached("Player", roller).names("shareTechnology")
        if not dice.most:
            yield Breach(income, f"{claim}, and the {roller} do not have that technology", "take the money back")
            return
        if income.player != roller and (income.player not in partners or survey.holds_capital(roller).least):
            help = "they go to a power that shares technology, and only while their owner has no capital"
            yield Breach(income, f"{claim} that are not theirs", help)
            return
        if dice.doubt and not dice.least:
            check.not_checked(f"the right to war bonds was not checked, because {dice.doubt.told()}", dice.doubt.help)
        least, most = max(1, dice.least), dice.most * sides
    if (board or game.edition.known) and not least <= income.amount <= most:
        yield Breach(pointing(income, "amount"), f"{claim}, which pay from {least} to {most}", "roll for them again")


def missing_bonds(at: Event, game: State, check: Check) -> Remarks:
    """Call when the income phase is over."""
    collection = next(collected(game, "territory"), None)
    if not collection or any(collected(game, "war_bonds")) or not modelled_board(game, check):
        return
    if _bond_dice(Survey(game, at), game.turn.player)[0].least and is_all_read(check):
        message = f"the {game.turn.player} have war bonds, and collect nothing from them"
        yield Notice(collection, message, "compare the post with its save")


def _bond_dice(survey: Survey, player: str) -> tuple[Estimate, int]:
    """How many dice a power rolls, and their sides."""
    sources = list(_bond_techs(survey.board))
    dice = total([survey.has_tech(player, names).times(sure(count)) for names, count, _ in sources])
    return dice, max((sides for *_, sides in sources), default=0)


def _bond_techs(board: Board) -> Iterator[tuple[set[str], int, int]]:
    if _BONDS.isdisjoint(board.techs):
        yield _BONDS, 1, board.dice_sides
    for name, effect in board.techs.items():
        count, sides = effect.number("warBondDiceNumber"), effect.number("warBondDiceSides")
        if count > 0 and name != "warBonds":  # which is there under its other name too
            yield _BONDS if name in _BONDS else {name}, count, sides if sides > 0 else board.dice_sides


def check_extra(income: Income, game: State, check: Check) -> Remarks:
    player = income.player or game.turn.player
    claim = f"the {player} collect {money(income.amount, game)}"
    if income.source == "bid":
        if game.edition.known and game.turn.player and not game.turn.bid:
            yield Breach(income, f"{claim} as left over from a bid, outside the bidding", "take the money back")
    elif not modelled_board(game, check):
        return
    elif income.source == "bonus":
        yield from _handicap(income, f"{claim} as a handicap", game, check)
    elif income.source in studied(game, _sources_provided):
        check.not_checked(f"what this map pays for {_WHAT[income.source]} is not modelled")
    elif income.amount > 0:
        message = f"{claim} for their {_WHAT[income.source]}, for which this map pays nothing"
        yield Breach(income, message, "take the money back")


def _sources_provided(game: State) -> set[str]:
    set_later = studied(game, Triggers).properties
    return {
        source
        for source, option in {"units": "createsResourcesList", "upkeep": "upkeepCost"}.items()
        if option.lower() in set_later
        or any(each.options.text(option) not in ("", "default", "0") for each in game.map.attachments)
    }


def _handicap(income: Income, claim: str, game: State, check: Check) -> Remarks:
    options, player = game.map.options, income.player or game.turn.player
    if options.number("AI Bonus Income Flat Rate") or options.number("AI Bonus Income Percentage"):
        check.not_checked("the handicap that old engines give to a computer player is not modelled")
        return
    earned = sum(line.amount for line in collected(game, "territory", "war_bonds", "objective", "units"))
    percent = options.number(f"{player} Income Percentage", 100) - 100
    due = (earned * percent + 50) // 100 + options.number(f"{player}PU Income Bonus")
    if any(collected(game, "bonus")):
        yield Breach(income, f"{claim}, which has been paid in this turn already", "remove one of the two lines")
    elif income.amount > due:
        doubt = Survey(game, income).options_doubt
        yield Breach(income, f"{claim}, and the options give them {due}", rests_on=[doubt], once=player)
