"""Research, rockets, and what a power without its capital may not do."""

from auditor.games.axis_and_allies.board import has_tech
from auditor.games.axis_and_allies.boards.classic import RESEARCH_TABLE
from auditor.games.axis_and_allies.events import Phase, Purchase, Research, Technology, Volley
from auditor.games.axis_and_allies.facts import LINES, OWNER, TECHS, UNITS
from auditor.games.axis_and_allies.replay import State, Table, shortest_route
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.enforced import without_engine
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.kit import Breach, Check, Event, Missing, Remarks, Setting, counted

RESEARCH = base_rule(
    "aa/research",
    summary="research dice are bought and rolled once a turn, and each 6 earns one roll on the table of developments",
    explanation="""
        For typed Classic logs. The table is 1 Jet Power, 2 Rockets, 3 Super Subs, 4 Long Range Aircraft, 5 Industrial
        Technology, 6 Heavy Bombers. A development that the power has already is rolled again: list all those dice
        after `develop`, the deciding one last. It is in force at once. Dice left out make it unverified.
    """,
)


@RESEARCH.on(Research, when=without_engine)
def research_once(research: Research, game: Table, check: Check) -> Remarks:
    if any(volley.purpose == "research" for volley in game.turn.of(Volley)):
        message = f"the {research.player} buy more research dice after seeing the first ones"
        yield Breach(research, message, "buy all the dice of a turn before rolling any")


@RESEARCH.on(Volley, when=without_engine)
def roll_what_was_bought(volley: Volley, game: Table, check: Check) -> Remarks:
    if volley.purpose == "research" and (bought := game.turn.of(Research)[-1].dice) != volley.dice:
        message = f"the {volley.player} buy {counted(bought or 0, 'research die', 'research dice')}"
        yield Breach(volley, f"{message} and roll {volley.dice}", "roll one die for each that is bought")


@RESEARCH.on(Technology, when=without_engine)
def develop_by_the_table(tech: Technology, game: Table, check: Check) -> Remarks:
    turn, player = game.turn, tech.player or ""
    if tech.change != "discovered" or not check.knows(LINES):
        return
    rolls = [volley for volley in turn.of(Volley) if volley.purpose == "research"]
    bought = sum(research.dice or 0 for research in turn.of(Research))
    sixes = sum(volley.hits or 0 for volley in rolls) if rolls else bought
    gained = 1 + sum(earlier.change == "discovered" for earlier in turn.of(Technology))
    if player != turn.player or tech.phase not in (Phase.RESEARCH, Phase.PURCHASE):
        message = f"the {player} develop {tech.name} outside their own research phase"
        yield Breach(tech, message, "put it at the start of their turn")
    elif not bought:
        yield Missing(tech, f"{tech.name} is developed with no research", "add `research 2 dice: 6 3`")
    elif gained > sixes:
        earned = f"roll {counted(sixes, 'six', 'sixes')}" if rolls else f"buy {counted(bought, 'die', 'dice')}"
        message = f"the {player} {earned}, and gain {counted(gained, 'development')}"
        yield Breach(tech, message, "each 6 earns one development")
    elif not rolls:
        yield Missing(tech, "the research dice are not given", "add them, as in `research 2 dice: 6 3`")
    elif tech.name in RESEARCH_TABLE:
        yield from by_the_table(tech, RESEARCH_TABLE.index(tech.name) + 1, game, check)


def by_the_table(tech: Technology, due: int, game: Table, check: Check) -> Remarks:
    """Hold a development against the dice on its line, of which the last must show `due`."""
    last, player = game.turn.events[-1], tech.player or ""
    faces = last.faces if isinstance(last, Volley) and last.purpose == "breakthrough" else None
    if not faces:
        yield Missing(tech, f"the roll that gave {tech.name} is not given", f"add `: {due}` to this line")
    elif faces[-1] != due:
        message = f"a {faces[-1]} on the table gives {RESEARCH_TABLE[faces[-1] - 1]}, not {tech.name}"
        yield Breach(tech, message, f"{tech.name} takes a {due}")
    elif faces[:-1] and check.knows(TECHS.of(player)):
        for face in faces[:-1]:
            if RESEARCH_TABLE[face - 1] not in game.now.techs_of(player):
                message = f"the {player} roll again after a {face}, though they lack {RESEARCH_TABLE[face - 1]}"
                yield Breach(tech, message, "only a development that is owned already is rolled again")
                return


ROCKET_RANGE = Setting("rocket-range", 3, "How many spaces a rocket flies.")
ROCKETS = base_rule(
    "aa/rockets",
    summary=(
        "with Rockets, one AA gun a turn rolls one die against an enemy complex within {rocket-range:# space|# spaces}"
    ),
    explanation="For typed Classic logs. The victim loses as many IPCs as the die shows, or all that it has.",
    settings=[ROCKET_RANGE],
)


@ROCKETS.on(Declaration)
def launch(rocket: Declaration, game: Table, check: Check) -> Remarks:
    if rocket.topic == "rocket" and (fault := _rocket_fault(rocket, game)):
        yield Breach(rocket, f"the {rocket.player} cannot fire this rocket: {fault}", "remove the attack")


def _rocket_fault(rocket: Declaration, game: Table) -> str | None:
    now, board, player = game.now, game.map, rocket.player or ""
    origin, target = rocket.origin or "", rocket.territory or ""
    if player != game.turn.player or rocket.phase in (Phase.PLACEMENT, Phase.INCOME):
        return "rockets are fired in a power's own turn, before it places units"
    if any(earlier.topic == "rocket" for earlier in game.turn.of(Declaration)):
        return "they have fired one in this turn already"
    if not (has_tech(now.techs_of(player), "rocket") or now.doubt(TECHS.of(player))):
        return "they have not developed Rockets"
    distance = len(shortest_route(board, origin, target, lambda here, there: True) or ()) - 1
    if distance > game.terms[ROCKET_RANGE]:
        return f"{target} is {distance} spaces from {origin}, and the range is {game.terms[ROCKET_RANGE]}"
    launcher = "aaGun" if "aaGun" in board.prices(now, player) else "artillery"
    if not (now.count(origin, player, launcher) or now.doubt(UNITS.of(origin, launcher))):
        return f"they have no {'AA gun' if launcher == 'aaGun' else launcher} in {origin}"
    complexes = (owner for owner, name in now.stack(target) if board.units[name].factory)
    if not (any(game.at_war(player, owner) for owner in complexes) or now.doubt(UNITS.of(target))):
        return f"the enemy has no complex in {target}"
    return None


@ROCKETS.on(Volley, when=without_engine)
def roll_one_die(volley: Volley, game: Table, check: Check) -> Remarks:
    if volley.purpose == "rocket" and volley.dice != 1:
        yield Breach(volley, f"a rocket rolls one die, not {volley.dice}", "keep the first")


CAPITAL = base_rule(
    "aa/capital",
    summary="a power whose capital the enemy holds buys nothing",
    explanation="""
        For typed logs. It buys neither units nor research until the capital is freed. That it loses its money to the
        captor, and collects none, is checked by `aa/money`; the plunder need not be logged.
    """,
)


def lost_capital(event: Event, game: State) -> str | None:
    player, board = event.player or "", game.board
    if not (board and isinstance(event, Purchase | Research)) or event.phase == Phase.BID:
        return None
    lost = (name for name in board.capitals(player) if not game.now.doubt(OWNER.of(name)))
    return None if board.holds_capital(game.now, player) else next(lost, None)


@CAPITAL.on(Purchase, Research, when=without_engine)
def buy_with_a_capital(event: Event, game: Table, check: Check) -> Remarks:
    if capital := lost_capital(event, game):
        message = f"the {event.player} spend money while the enemy holds their capital, {capital}"
        yield Breach(event, message, "they can buy again once it is freed")
