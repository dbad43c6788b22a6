"""The duties that fall due in the coming turn, for `auditor next`."""

from collections.abc import Iterator

from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.rules.house_1914 import PACK
from auditor.games.axis_and_allies.rules.house_1914.ireland import COST, FIRST_REBELS
from auditor.games.axis_and_allies.rules.house_1914.ireland.britain import tribute
from auditor.games.axis_and_allies.rules.house_1914.ireland.outbreak import TARGET, bonus_due
from auditor.games.axis_and_allies.rules.house_1914.ireland.rebels import reinforcement
from auditor.games.axis_and_allies.rules.house_1914.ireland.revolt import Revolt, german_troops
from auditor.games.axis_and_allies.rules.house_1914.switzerland import GUNS, MEN
from auditor.games.axis_and_allies.skeleton import reminds
from auditor.games.axis_and_allies.ww1 import BRITISH, CAPITALS, GERMANS, RUSSIANS, SWITZERLAND
from auditor.games.axis_and_allies.ww1.land import controller, side_of
from auditor.games.axis_and_allies.ww1.revolution import Revolution, unrest
from auditor.kit import counted


@reminds(PACK, "ireland")
def of_ireland(game: State, player: str) -> Iterator[str]:
    game.house.facts(game)  # takes in a position that no turn has followed yet
    revolt, now = game.notes(Revolt), game.now
    if player == BRITISH:
        owed = tribute(game, now, revolt.revolted)
        if owed is None:
            yield "May be due: tribute for Ireland, 1 IPC for each enemy unit there."
        elif due := min(owed, now.money.get(BRITISH, owed)):
            yield f"Due before you buy: `pay {due} tribute`, to Germany for Ireland."
    if player != GERMANS:
        return
    least, most = reinforcement(game, now, revolt)
    if most:
        yield f"{'Due' if least else 'May be due'} first of all: `raise {counted(most, 'rebel')}`, in Ireland."
    if revolt.rebels.most:
        rebels = " to ".join(map(str, sorted(set(revolt.rebels))))
        yield f"Rebels among your infantry in Ireland: {rebels}. They may not leave it."
    if revolt.revolted is False:
        rising, bonus = f"`Ireland revolts: {game.terms[FIRST_REBELS]} rebels`", bonus_due(now, game)
        line = f"invest {game.terms[COST]}: DIE" + (f" +{bonus}" if bonus else "")
        yield f"You may `{line}` before moving; on a total of {game.terms[TARGET]}, {rising}."
        if german_troops(now):
            yield f"Due at the end of the turn, if your troops are still in Ireland: {rising}."


@reminds(PACK, "revolution")
def of_the_revolution(game: State, player: str) -> Iterator[str]:
    revolution = game.notes(Revolution)
    if player == RUSSIANS and not (revolution.outbreak or revolution.declined):
        # Austria's turn, in the same round, comes just before.
        test = unrest(game, game.turn.round)
        if test.met or test.disputed:
            due = "Due" if test.met else "May be due"
            yield f"{due} at the end of the turn, unless you change this: `Russian Revolution`, as {test.reason}."


@reminds(PACK, "switzerland")
def of_switzerland(game: State, player: str) -> Iterator[str]:
    near = game.board.territories[SWITZERLAND].neighbours if game.board else ()
    if game.now.owners.get(SWITZERLAND) is None and any(game.now.count(name, player) for name in near):
        yield f"If you enter Switzerland: `Switzerland mobilizes {game.terms[MEN]} inf, {game.terms[GUNS]} art`."


@reminds(PACK, "entrain")
def of_the_railways(game: State, player: str) -> Iterator[str]:
    if controller(game.now, CAPITALS[player]) == side_of(player):
        yield f"Once, before any battle, you may `entrain UNITS FROM > {CAPITALS[player]}`."
