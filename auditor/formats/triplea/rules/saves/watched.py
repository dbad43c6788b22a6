"""Which values of a map's attachments are rules of the game, and not the engine's own notes."""

from auditor.formats.triplea.save.model import Attribute, Key, Save

_WHOLE = {"Unit", "Territory", "UnitSupport", "TechAbility", "Canal", "RelationshipType"}
_PARTS = {
    "Tech": {"techcost"},
    "Rules": {"objectivevalue", "placementanyterritory", "placementanyseazone", "unlimitedproduction"},
    "Trigger": {"resourcecount", "placement", "purchase", "tech"},
}
# The first is set as the game starts and as land is captured. The engine fills in the others when it first needs them.
_EXCEPT = {"originalowner", "cannottarget", "cannotbetargetedby"}


def is_watched(save: Save, key: Key) -> bool:
    if key.attribute is not Attribute.VALUE:
        return True
    attachment, _, option = key.detail.rpartition(".")
    kind = save.attachment_kinds.get((key.subject, attachment), "")
    return option not in _EXCEPT if kind in _WHOLE else option in _PARTS.get(kind, ())
