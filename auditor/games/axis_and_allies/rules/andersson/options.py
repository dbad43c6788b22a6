"""What several of Andersson's groups share."""

from auditor.games.axis_and_allies import ANDERSSON_RULES
from auditor.kit import Setting

PACK = "classic-andersson"
BENEFITS = ANDERSSON_RULES.setting(
    Setting(
        "weapons-benefits",
        False,
        "The rulebook's Weapons Development Benefits: Germany starts with Jet Power and Japan with Super Subs.",
    ),
)
