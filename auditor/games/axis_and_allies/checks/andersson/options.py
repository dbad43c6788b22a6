"""What several of Andersson's groups share."""

from auditor.core.rules import pack_setting
from auditor.core.settings import Setting

PACK = "classic-andersson"
BENEFITS = pack_setting(
    PACK,
    Setting(
        "weapons-benefits",
        False,
        "The rulebook's Weapons Development Benefits: Germany starts with Jet Power and Japan with Super Subs.",
    ),
)
