"""The revolt in Ireland. `revolt` follows it through the game, and the clauses judge each turn at its end."""

from auditor.games.axis_and_allies import HOUSE_RULES_1914
from auditor.games.axis_and_allies.rules.house_1914 import clauses
from auditor.kit import Setting

clause = clauses("Revolt in Ireland", "ireland")

REBEL_CAP = Setting("cap", 4, "The most rebels that there may be.")
FIRST_REBELS = Setting("rebels", 2, "The rebels that a revolt raises at once.")
COST = Setting("cost", 3, "What one die costs.")
CRUSHED_IS_FINAL = HOUSE_RULES_1914.setting(
    Setting("ireland-crushed-is-final", False, "Whether tribute and new rebels end for good once a revolt is crushed."),
)
