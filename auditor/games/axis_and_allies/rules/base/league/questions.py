"""The choices that a defender has before the dice. By mail the attacker clicks for both, and so must ask."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from auditor.games.axis_and_allies import BASE_RULES
from auditor.games.axis_and_allies.board import UnitType
from auditor.games.axis_and_allies.events import (
    AirBattle,
    Fight,
    Move,
    Note,
    Phase,
    Purchase,
    Raid,
    Retreat,
    Scramble,
    Volley,
)
from auditor.games.axis_and_allies.replay import PhaseEnd, Table, TurnEnd
from auditor.games.axis_and_allies.rules.base.doubts import unknown_position
from auditor.games.axis_and_allies.rules.base.kinds import types_of
from auditor.games.axis_and_allies.rules.base.powers import side_of
from auditor.games.axis_and_allies.rules.base.turn_queries import landings
from auditor.games.axis_and_allies.rules.base.unenforced.airfields import MOST_OF_A_KIND
from auditor.games.axis_and_allies.rules.base.unenforced.scrambling import has_defenders, scramblers
from auditor.kit import Check, Notice, Remarks, counted, listed

ASK = BASE_RULES.rule(
    "aa/ask-first",
    source="league practice",
    summary="the attacker asks before rolling if the defender could scramble, intercept, submerge or use a kamikaze",
    explanation="""
        It takes a map and the position. A log that ends with its combat move gets a notice for each such choice, to put
        to the opponent. Once the dice are rolled, there is a notice for each that was not taken, since a defender who
        was not asked may have the combat rolled again. No file shows whether they were, so it is never a violation.
        Nothing is said of a turn that the other side has accepted by playing on.
    """,
)
_KAMIKAZES = 6


class _Choice(NamedTuple):
    kind: str
    site: str
    at: Move
    option: str
    """Completes "the defender can"."""


def _awaits_answer(game: Table) -> bool:
    """Whether this is one of the turns that end the log, after which the other side has not bought or moved."""
    deeds = (event for event in reversed(game.record.events) if isinstance(event, Move | Purchase))
    _, last_run = next(groupby(deeds, key=lambda deed: side_of(game, deed.player or "")), ("", ()))
    return any((deed.round, deed.player or "") == (game.turn.round, game.turn.player) for deed in last_run)


@ASK.on(PhaseEnd, when=lambda game: game.log.enforced and game.edition.defender_choices)
def list_the_choices(end: PhaseEnd, game: Table, check: Check) -> tuple[()]:
    moves = game.turn.of(Move, Phase.COMBAT_MOVE) if end.step.phase == Phase.COMBAT_MOVE else []
    if not (moves and _awaits_answer(game) and check.knows(unknown_position(game))):
        return ()
    beaches = dict(landings(game))
    sites = {move.destination: move for move in reversed(moves)} | beaches
    choices = check.notes(list[_Choice])
    choices.clear()
    for site, move in sites.items():
        enemies = _units(game, site, lambda owner: game.at_war(game.turn.player, owner))
        own = _units(game, site, lambda owner: owner == game.turn.player)
        if site in beaches or (own and enemies):
            options = {
                "scramble": _scramble(game, site),
                "intercept": _intercept(game, site, own, enemies),
                "submerge": _submerge(game, site, own, enemies),
                "kamikaze": _kamikaze(game, site, own),
            }
            choices += [_Choice(kind, site, move, option) for kind, option in options.items() if option]
    return ()


def _units(game: Table, site: str, wanted: Callable[[str], bool]) -> list[UnitType]:
    units = ((game.unit(name), count) for (owner, name), count in game.now.stack(site).items() if wanted(owner))
    return [unit for unit, count in units if unit for _ in range(min(count, MOST_OF_A_KIND))]


def _scramble(game: Table, site: str) -> str | None:
    bases = scramblers(game, site) if game.at_sea(site) or has_defenders(game, site) else {}
    return f"scramble up to {sum(bases.values())} to {site}, from {listed(bases)}" if bases else None


def _intercept(game: Table, site: str, own: list[UnitType], enemies: list[UnitType]) -> str | None:
    fighters = sum(unit.options.flag("canIntercept") for unit in enemies)
    target = any(unit.factory or unit.options.flag("canBeDamaged") for unit in enemies)
    if not (fighters and target and game.map.options.flag("Raids May Be Preceeded By Air Battles")):
        return None
    bombers = any(unit.strategic_bomber for unit in own)
    return f"intercept a raid on {site} with up to {counted(fighters, 'fighter')}" if bombers else None


def _submerge(game: Table, site: str, own: list[UnitType], enemies: list[UnitType]) -> str | None:
    flag, boats = game.map.options.flag, sum(unit.submarine for unit in enemies)
    # Where aircraft cannot hit submarines, an attack by air alone gives them nothing to dive from.
    threatened = any(unit.attack and (unit.sea or not flag("Air Attack Sub Restricted")) for unit in own)
    if boats and threatened and flag("Submersible Subs") and not any(unit.destroyer for unit in own):
        return f"submerge {counted(boats, 'submarine')} in {site}"
    return None


def _kamikaze(game: Table, site: str, own: list[UnitType]) -> str | None:
    if not (game.map.options.flag("Use Kamikaze Suicide Attacks") and game.at_war(game.turn.player, "Japanese")):
        return None
    if not any(unit.sea and unit.defense and not unit.submarine for unit in own) or not _is_kamikaze_zone(game, site):
        return None
    used = sum(roll.dice or 0 for turn in game.turns for roll in turn.of(Volley) if roll.purpose == "kamikaze")
    return f"use kamikazes in {site}, if any are left" if used < _KAMIKAZES else None


def _is_kamikaze_zone(game: Table, site: str) -> bool:
    triggers = (each.options for each in game.map.attachments if "territoryProperty" in each.options)
    return game.map.territories[site].options.flag("kamikazeZone") or any(
        "kamikazeZone" in options.names("territoryProperty") and site in options.names("territories")
        for options in triggers
    )


@ASK.on(TurnEnd)
def ask_the_defender(end: TurnEnd, game: Table, check: Check) -> Remarks:
    choices, turn = check.notes(list[_Choice]), end.turn
    if not choices or choices[0].at not in turn.legs:
        return
    rolled = bool(turn.fights) or turn.finished or turn.shows(Phase.NONCOMBAT_MOVE)
    for choice in choices:
        if not rolled:
            help = "ask your opponent first; if you guess wrong, they may have the whole combat rolled again"
            yield Notice(choice.at, f"the defender can {choice.option}", help, territory=choice.site)
        elif _was_passed_up(choice, game):
            at = next((fight for fight in turn.of(Fight) if fight.territory == choice.site), choice.at)
            message = f"the defender could {choice.option}, and did not"
            yield Notice(at, message, "check that this was their own choice", territory=choice.site)
    choices.clear()


def _could_dive(site: str, game: Table) -> bool:
    """In Revised a submarine must first live through a round."""
    if game.board and game.board.options.flag("Sub Retreat Before Battle"):
        return any(fight.territory == site for fight in game.turn.of(Fight))
    later = (roll for roll in game.turn.of(Volley) if (roll.territory, roll.side) == (site, "defender"))
    names = (name for roll in later if (roll.combat_round or 1) > 1 for name in roll.units or ())
    return any(unit.submarine for unit in types_of(game, names))


def _was_passed_up(choice: _Choice, game: Table) -> bool:
    turn, site = game.turn, choice.site
    if choice.kind == "scramble":
        return not any(scramble.territory == site for scramble in turn.of(Scramble))
    if choice.kind == "kamikaze":
        return not any(roll.purpose == "kamikaze" for roll in turn.of(Volley))
    if choice.kind == "submerge":
        dived = any(retreat.submerged and retreat.territory == site for retreat in turn.of(Retreat))
        return _could_dive(site, game) and not dived
    raided = any(isinstance(fight, Raid | AirBattle) and fight.territory == site for fight in turn.of(Fight))
    rose = any((note.topic, note.territory) == ("interceptors", site) and note.count for note in turn.of(Note))
    return raided and not rose
