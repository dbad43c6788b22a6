"""The revolt in Ireland. `ledger` follows it through the game, and the clauses judge each turn's page at its end."""

from auditor.core.rules import pack_setting
from auditor.core.settings import Setting
from auditor.games.axis_and_allies.checks.house_1914 import PACK, clauses

clause = clauses("Revolt in Ireland")

REBEL_CAP = Setting.in_pack("cap", int, "The most rebels that there may be.")
FIRST_REBELS = Setting.in_pack("rebels", int, "The rebels that a revolt raises at once.")
COST = Setting.in_pack("cost", int, "What one die costs.")
CRUSHED_IS_FINAL = pack_setting(
    PACK,
    Setting("ireland-crushed-is-final", False, "Whether tribute and new rebels end for good once a revolt is crushed."),
)
