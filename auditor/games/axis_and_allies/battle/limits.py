"""Mechanics of a map that the battle tables cannot express, so that the checker stands down."""

from auditor.games.axis_and_allies.battle.battlefield import Battlefield
from auditor.games.axis_and_allies.board import Support, UnitType

_UNSET = ("", "false", "0", "-1")
_UNIT_OPTIONS = ("mayOverStackAA", "willNotFireIfPresent", "damageableAA")


def beyond_the_model(field: Battlefield) -> str | None:
    """The board knows of those that touch a whole game. The rest matter only where their units fight."""
    board = field.board
    if "battle" in board.unmodelled:
        return board.unmodelled["battle"]
    if field.unknown:
        return None
    present = sorted({unit.type for army in field.armies.values() for unit in army})
    oddities = [f"gives {name} {what}" for name in present if (what := _odd_unit(board.units[name], field))]
    givers = (support.giver for support in board.supports if support.giver in present and _odd_support(support))
    oddities += [f"gives {name} support of a special kind" for name in givers]
    if field.log.opening.round in (None, 1) and board.attached("Rules", field.attacker).flag(
        "dominatingFirstRoundAttack"
    ):
        oddities.append("has a surprise attack in the first round")
    return f"{board.name} {oddities[0]}, which is not modelled" if oddities else None


def _odd_unit(unit: UnitType, field: Battlefield) -> str | None:
    options = unit.options
    if options.flag("isFirstStrike") and not unit.submarine:
        return "a first strike"
    if not (unit.aa_in_raid if field.is_raid else unit.aa_in_battle):
        return None
    if options.number("attackAAmaxDieSides", -1) not in (-1, 0, field.board.dice_sides):
        return "dice of its own"
    return next((f"the option {name}" for name in _UNIT_OPTIONS if options.text(name).lower() not in _UNSET), None)


def _odd_support(support: Support) -> bool:
    """Support that gives dice, weakens the enemy, or stacks."""
    options = support.options
    stacks = options.text("bonusType").rpartition(":")[0] not in ("", "1")
    return stacks or bool({*options.names("dice"), *options.names("faction")} - {"strength", "allied"})
