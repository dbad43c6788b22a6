"""The spaces that a map closes to one power: for good, or until it is at war."""

from collections.abc import Iterable
from typing import NamedTuple

from auditor.games.axis_and_allies.board import Attachment
from auditor.games.axis_and_allies.events import Move
from auditor.games.axis_and_allies.facts import MAP, RELATIONSHIPS
from auditor.games.axis_and_allies.replay import Table
from auditor.games.axis_and_allies.rules.base import base_rule
from auditor.games.axis_and_allies.rules.base.doubts import answerable, moves_at
from auditor.games.axis_and_allies.rules.base.enforced import in_second_world_war
from auditor.games.axis_and_allies.rules.base.turn_queries import sound_legs
from auditor.games.axis_and_allies.rules.base.unenforced.peace import is_limited_by_notes
from auditor.games.axis_and_allies.unsaid.spaces import unavoidable
from auditor.games.axis_and_allies.wording import unit_count
from auditor.kit import Breach, Check, Remarks, listed

BOUNDS = base_rule(
    "aa/move-bounds",
    summary="a power keeps out of the spaces that the map closes to it, as it does to one that is still at peace",
    explanation="""
        In Global the United States at peace keeps to its own coast and sea zone 102 in the Atlantic, and away from
        China's coast; Japan at peace with it stays two sea zones from Western United States and Alaska. China stays at
        home, in Anniversary too. The lists are the map's, and so is the war that ends each. They bind aircraft too,
        and a move that can only have passed through. A limit that ends with a war needs the position.
    """,
)
_SPACES = "movementRestrictionTerritories"


class _Bounds(NamedTuple):
    spaces: frozenset[str]
    only_these: bool  # otherwise all but these
    foes: list[str] | None  # a war with any of them lifts it; None if a trigger changes it in another way

    def closes(self, space: str) -> bool:
        return (space in self.spaces) != self.only_these


@BOUNDS.on(Move, needs=[MAP], when=in_second_world_war)
def keep_within_bounds(move: Move, game: Table, check: Check) -> Remarks:
    player, known = game.turn.player, check.notes(dict[str, _Bounds | None])
    if player not in known:
        known[player] = _bounds_of(player, game)
    if (bounds := known[player]) is None or _is_at_war(player, bounds.foes or (), game):
        return
    for leg in sound_legs(game, move):
        ends_there = bounds.closes(move.destination)
        entered = [move.destination] if ends_there else unavoidable(game, move, leg, bounds.closes)
        if not entered or is_limited_by_notes(move, game):
            continue
        if bounds.foes is None:
            check.not_checked(f"the map changes where the {player} may go, in a way that is not modelled")
        elif not bounds.foes or _is_surely_at_peace(player, bounds.foes, game, check):
            message = f"{unit_count(leg.count, leg.unit.name)} cannot "
            message += "enter" if ends_there else f"reach {move.destination} without crossing"
            message += f" {entered[0]}, which is closed to the {player}"
            message += f" until they are at war with the {listed(bounds.foes, 'or')}" if bounds.foes else ""
            if rule := answerable(BOUNDS, move, game, leg.unit.name):
                help = "end the move short of it"
                yield Breach(move, message, help, rule=rule, territory=entered[0], rests_on=moves_at(move))
        return


def _bounds_of(player: str, game: Table) -> _Bounds | None:
    rules = game.map.attached("Rules", player)
    spaces = frozenset(rules.names(_SPACES))
    # Some maps write words such as "original" or "controlled" in place of names.
    if not (spaces and spaces <= game.map.territories.keys() and game.option("Movement By Territory Restricted")):
        return None
    return _Bounds(spaces, rules.text("movementRestrictionType") == "allowed", _war_that_ends_it(player, game))


def _war_that_ends_it(player: str, game: Table) -> list[str] | None:
    attachments, foes = game.map.attachments, []
    conditions = {each.name: each for each in attachments if each.kind == "Rules"}
    for trigger in attachments:
        rows = [row for row in trigger.options.rows("playerProperty") if _SPACES in row]
        if not rows or player not in (trigger.options.names("players") or [trigger.to]):
            continue
        wars = [_foes_in(conditions.get(name), player) for name in trigger.options.names("conditions")]
        sets_others = any(word in game.map.territories for row in rows for word in row)
        if sets_others or not (wars and all(wars)) or trigger.options.flag("invert"):
            return None
        foes += [foe for war in wars for foe in war]
    return list(dict.fromkeys(foes))


def _foes_in(condition: Attachment | None, player: str) -> list[str]:
    """Those with whom a condition asks that the player be at war."""
    if (
        condition is None
        or condition.options.flag("invert")
        or condition.options.text("conditionType") not in ("", "AND")
    ):
        return []
    options = condition.options
    named = options.names("atWarPlayers") if condition.to == player and "0" not in options.names("atWarPlayers") else ()
    pairs = (row[:2] for row in options.rows("relationship") if player in row[:2] and row[2:3] == ["anyWar"])
    return [
        name for name in (*named, *(power for pair in pairs for power in pair)) if name != player and not name.isdigit()
    ]


def _is_at_war(player: str, foes: Iterable[str], game: Table) -> bool:
    return any(game.at_war(player, foe) for foe in foes) and not game.now.doubt(RELATIONSHIPS)


def _is_surely_at_peace(player: str, foes: list[str], game: Table, check: Check) -> bool:
    if game.log.drops_lines or game.setup.posts:
        from auditor.games.axis_and_allies.income.triggers import Triggers  # which few audits need

        unprinted = (each for foe in foes for each in Triggers(game).unprinted_relationships(player, foe))
        if any(relationship.stance == "war" for relationship in unprinted):
            check.not_checked(f"the {player} may have gone to war between two posts", "add a save of this turn")
            return False
    return check.knows(RELATIONSHIPS)
