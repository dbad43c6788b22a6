"""Finds the mechanics of a map that go beyond what is modelled, so that the checks they touch can stand down."""

from collections.abc import Iterator

from auditor.games.axis_and_allies.board.data import MapData
from auditor.games.axis_and_allies.board.model import RuleArea

# Each row: the kind of attachment (or "Game" for a game option), the areas put in doubt, and the options that do so.
_BEYOND: tuple[tuple[str, tuple[RuleArea, ...], str], ...] = (
    ("Unit", ("money",), "fuelCost, fuelFlatCost"),
    ("Unit", ("units",), "whenHitPointsDamagedChangesInto, whenHitPointsRepairedChangesInto"),
    ("Unit", ("units", "battle"), "isSuicide, isSuicideOnHit, isSuicideOnAttack, isSuicideOnDefense"),
    ("Unit", ("battle",), "offensiveAttackAA, maxRoundsAA, chooseBestRoll"),
    ("Unit", ("battle",), "canNotTarget, canNotBeTargetedBy, bombard"),
    ("Territory", ("battle", "movement"), "territoryEffect"),
    ("Territory", ("money",), "convoyRoute, resources"),
    ("Trigger", ("battle", "movement", "placement"), "unitProperty"),
    ("Trigger", ("money",), "productionRule"),
    ("Game", ("money",), "Pacific Theater"),
)
_UNSET = {"", "false", "0", "-1"}
_DEFAULTS = {"maxRoundsAA": "1"}


def unmodelled(data: MapData) -> dict[RuleArea, str]:
    """The first reason found for each area."""
    reasons: dict[RuleArea, str] = {}
    for areas, reason in _mechanics(data):
        for area in areas:
            reasons.setdefault(area, f"{data.name} {reason}, which is not modelled")
    return reasons


def _mechanics(data: MapData) -> Iterator[tuple[tuple[RuleArea, ...], str]]:
    for kind, areas, names in _BEYOND:
        holders = [(a.to, a.options) for a in data.attachments if a.kind == kind]
        for name in names.split(", "):
            for holder, options in [("the game", data.options)] if kind == "Game" else holders:
                value = options.text(name).lower()
                if value not in _UNSET and value != _DEFAULTS.get(name):
                    yield areas, f"gives {holder} the option {name}"
    for trigger in (a for a in data.attachments if a.kind == "Trigger"):
        if "production" in trigger.options.names("territoryProperty"):
            yield ("money", "placement"), "changes the value of a territory during play"
    if data.options.number("Multiply PUs", 1) != 1:
        yield ("money",), "multiplies all money"
    if any("RandomStart" in step.delegate for step in data.steps):
        yield ("money", "units", "movement", "placement"), "starts from a random set-up"
    for offers in data.price_lists.values():
        sold = [unit for offer in offers for unit in offer.results]
        if len(sold) != len(set(sold)) or any(sum(offer.results.values()) != 1 for offer in offers):
            yield ("money",), "sells units in bundles or at several prices"
