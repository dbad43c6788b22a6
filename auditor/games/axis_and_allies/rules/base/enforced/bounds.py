"""The spaces that a map closes to one power: for good, or until it is at war."""

from collections.abc import Callable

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


@BOUNDS.on(Move, needs=[MAP], when=in_second_world_war)
def keep_within_bounds(move: Move, game: Table, check: Check) -> Remarks:
    player = game.turn.player
    if not (is_closed := _closed_to(player, game)):
        return
    for leg in sound_legs(game, move):
        entered = [move.destination] if is_closed(move.destination) else unavoidable(game, move, leg, is_closed)
        if not entered or is_limited_by_notes(move, game):
            continue
        foes = _war_that_ends_it(player, game)
        if foes is None:
            check.not_checked(f"the map changes where the {player} may go, in a way that is not modelled")
        elif not foes or _is_at_peace(player, foes, game, check):
            message = f"{unit_count(leg.count, leg.unit.name)} cannot "
            message += "enter" if entered[0] == move.destination else f"reach {move.destination} without crossing"
            message += f" {entered[0]}, which is closed to the {player}"
            message += f" until they are at war with the {listed(foes, 'or')}" if foes else ""
            if rule := answerable(BOUNDS, move, game, leg.unit.name):
                help = "end the move short of it"
                yield Breach(move, message, help, rule=rule, territory=entered[0], rests_on=moves_at(move))
        return


def _closed_to(player: str, game: Table) -> Callable[[str], bool] | None:
    board = game.map
    rules = board.attached("Rules", player)
    if not rules.text(_SPACES) or not game.option("Movement By Territory Restricted"):
        return None
    spaces, only_these = frozenset(rules.names(_SPACES)), rules.text("movementRestrictionType") == "allowed"
    # Some maps write words such as "original" or "controlled" in place of names.
    return (lambda space: (space in spaces) != only_these) if spaces <= board.territories.keys() else None


def _war_that_ends_it(player: str, game: Table) -> list[str] | None:
    """The powers with any of which a war lifts the limit. None if a trigger changes it in another way."""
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


def _is_at_peace(player: str, foes: list[str], game: Table, check: Check) -> bool:
    if any(game.at_war(player, foe) and not game.now.doubt(RELATIONSHIPS) for foe in foes):
        return False
    if game.log.drops_lines or game.setup.posts:
        from auditor.games.axis_and_allies.income.triggers import Triggers  # which few audits need

        unprinted = (each for foe in foes for each in Triggers(game).unprinted_relationships(player, foe))
        if any(relationship.stance == "war" for relationship in unprinted):
            check.not_checked(f"the {player} may have gone to war between two posts", "add a save of this turn")
            return False
    return check.knows(RELATIONSHIPS)
