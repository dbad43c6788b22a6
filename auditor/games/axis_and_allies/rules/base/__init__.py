"""The base rules, which are always in force.

The rules at this level hold for every record. `enforced` has those that TripleA would have enforced, `unenforced` those
that it leaves to the players, and `league` what leagues add.
"""

from functools import partial

from auditor.games.axis_and_allies import BASE_RULES

base_rule = partial(BASE_RULES.rule, source="base rules")
