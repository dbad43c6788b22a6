"""What each combat result does to each side. All of it is recalled, so it supports a ruling at most."""

from auditor.games.russian_campaign.events import Code, Role

ROLES: tuple[Role, Role] = ("defender", "attacker")
LOSES_ALL: dict[Role, tuple[Code, ...]] = {"attacker": ("AE",), "defender": ("DE", "DS")}
LOSES_ONE: dict[Role, tuple[Code, ...]] = {"attacker": ("A1", "EX"), "defender": ("D1", "EX")}
RETREATS: dict[Role, tuple[Code, ...]] = {"attacker": ("A1", "AR"), "defender": ("D1", "DR", "EX")}
