"""What a map's triggers can change, and which of those changes no post shows."""

from collections import defaultdict
from collections.abc import Iterator

from auditor.games.axis_and_allies.board import Attachment
from auditor.games.axis_and_allies.board.model import Relationship
from auditor.games.axis_and_allies.replay import State

_PROPERTIES = ("playerProperty", "territoryProperty", "unitProperty", "relationshipTypeProperty")
_TARGETS = ("changeOwnership", "placement", "removeUnits", "playerAttachmentName")


class Triggers:
    def __init__(self, game: State) -> None:
        self._board = board = game.map
        self.activated: set[str] = set()
        """The triggers that another trigger, or a player's action, fires."""
        self.properties: set[str] = set()
        """The options that a trigger sets, in lower case, mixed with their values."""
        self.rewritten: set[str] = set()
        """The conditions and triggers of which a trigger changes more than the switch."""
        self.switched: set[str] = set()
        triggers = {}
        for attachment in board.attachments:
            if attachment.kind in ("Trigger", "UserAction"):
                self._enter(attachment)
                triggers[attachment.name] = attachment
        self.unprinted_targets: set[str] = set()
        """The territories and conditions that can change between one post and the next."""
        self._unprinted_changes: defaultdict[frozenset[str], list[Relationship]] = defaultdict(list)
        for trigger in self._unprinted(triggers):
            self.unprinted_targets.update(name for option in _TARGETS for name in trigger.options.names(option))
            for row in trigger.options.rows("relationshipChange"):
                if relationship := board.relationships.get(row[-1]):
                    self._unprinted_changes[frozenset(row[:2])].append(relationship)

    def unprinted_relationships(self, first: str, second: str) -> list[Relationship]:
        """Those that two powers may have entered between one post and the next."""
        return self._unprinted_changes.get(frozenset((first, second)), [])

    def _enter(self, trigger: Attachment) -> None:
        # A map's XML and a save give a property and its value in opposite orders, so both ends are looked at.
        options = trigger.options
        self.activated.update(row[0] for row in options.rows("activateTrigger"))
        self.properties.update(word.lower() for option in _PROPERTIES for word in options.names(option))
        for row in options.rows("playerProperty"):
            changed = self.switched if "switch" in (row[0], row[-1]) else self.rewritten
            changed.update(options.names("playerAttachmentName"))

    def _unprinted(self, triggers: dict[str, Attachment]) -> Iterator[Attachment]:
        """A turn is posted before its last step ends, and no post holds the steps that belong to no power."""
        steps = self._board.steps
        unseen = {f"after:{step.name}" for step in steps if "EndTurn" in step.delegate or not step.player}
        unseen |= {f"before:{step.name}" for step in steps if not step.player}
        waiting = [name for name, each in triggers.items() if unseen & set(map(":".join, each.options.rows("when")))]
        while waiting:
            if trigger := triggers.pop(waiting.pop(), None):
                waiting += [row[0] for row in trigger.options.rows("activateTrigger")]
                yield trigger
