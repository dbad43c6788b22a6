"""The typed log of The Russian Campaign II."""

from auditor.games.russian_campaign.calendar import SIDES
from auditor.games.russian_campaign.events import Attack, Claim, Combination, Journey, Loss, Replacement
from auditor.games.russian_campaign.reader.lines import Reader
from auditor.games.russian_campaign.reader.phrases import KEYWORDS
from auditor.kit import Notation

FIRST_LOG = """\
game The Russian Campaign II
# One statement a line; # starts a comment. The units and hexes below are made up: put your own in their place.
# If you play the optional rule by which battlegroups combine, add: rules russian-campaign-2-combining

# Say once how your map's rows lie: odd rows east | even rows east | slanting east | slanting west
grid odd rows east

# Describe a unit once, when a rule first needs it. 8-7 is its combat factor and its movement factor.
39Pz: German armor 8-7; at P14
9i: German infantry 4-4; at Q14
3A: Soviet infantry army 5-3; at Q16

May/June 1941, clear, German impulse 1
39Pz P14-P15-P16
9i: move Q14-Q15 (woods)
combat
# The hex, the units, the factors and odds, the die, the result, and what came of it.
Q16: 39Pz, 9i v 3A, 12-5 = 2-1, die 4, DR to Q18

German impulse 2
39Pz P16-Q16
# From 1942 to 1944, end each German turn with the cities that Germany holds:
# cities 14, 6 major
"""

NOTATION = Notation(
    first_log=FIRST_LOG,
    reader=Reader,
    keywords=KEYWORDS,
    turn_order=lambda _: SIDES,
    is_order=lambda event: isinstance(event, Attack | Journey | Loss | Replacement | Combination | Claim),
)
