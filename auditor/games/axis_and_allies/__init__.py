"""Axis & Allies, in every edition."""

from auditor.kit import PACKS, Game, Rulebook, TypedLog

_NAME = "(?:axis(?:and|n)?allies|aa|aanda)"

BASE_RULES = Rulebook(PACKS / "axis-and-allies.toml", f"{__name__}.rules.base")
ANDERSSON_RULES = Rulebook(PACKS / "classic-andersson.toml", f"{__name__}.rules.andersson")
ARTILLERY_RULES = Rulebook(PACKS / "classic-artillery.toml", f"{__name__}.rules.artillery")
HOUSE_RULES_1914 = Rulebook(PACKS / "1914.toml", f"{__name__}.rules.house_1914")
GAME = Game(
    id="axis-and-allies",
    title="Axis & Allies",
    replay=f"{__name__}.battle.review:TableWithHitNumbers",
    events=f"{__name__}.vocabulary:VOCABULARY",
    logs=[
        TypedLog(
            id="classic",
            name="Axis & Allies Classic",
            spellings=f"{_NAME}?classic|{_NAME}(?:2nd|second)edition",
            notation=f"{__name__}.reader.classic:NOTATION",
        ),
        TypedLog(
            id="1914",
            name="Axis & Allies 1914",
            spellings=f"{_NAME}?(?:wwi|ww1)?1914",
            notation=f"{__name__}.reader.world_war_1:NOTATION",
        ),
    ],
    rulebooks=[BASE_RULES, ANDERSSON_RULES, ARTILLERY_RULES, HOUSE_RULES_1914],
    always=[BASE_RULES.name, "dice"],
)
