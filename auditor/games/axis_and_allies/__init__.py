"""Axis & Allies, in every edition."""

from auditor.kit import PACKS, Game, Rulebook, TypedLog

_NAME = "(?:axis(?:and|n)?allies|aa|aanda)"

_TOPICS = {
    "dice against losses": "battle-arithmetic",
    "bids": "bid",
    "turn order": "phase-order turn-order one-movement-phase",
    "research": "research rockets tech",
    "politics": "neutral undeclared axis-in russia us- vichy armistice",
    "transports": "transport cargo unescorted marines load unload hostile",
    "aircraft": "aircraft landing fighter carrier overflight paratroop",
    "placement": "place unplaced factory building uk-pacific naval-base tanks guerrillas",
    "money": "money price income plunder convoy objective war-bonds repairs",
    "battles": "capital battle raid artillery barrage retreat order-of-loss ask-first submarine mines attack assault",
    "moves": "move blitz units position army aa-gun house-rule capture",
    "victory": "victory",
}

BASE_RULES = Rulebook(PACKS / "axis-and-allies.toml", f"{__name__}.rules.base", topics=_TOPICS)
STRICT_RULES = Rulebook(PACKS / "axis-and-allies-strict.toml")
ANDERSSON_RULES = Rulebook(
    PACKS / "classic-andersson.toml", f"{__name__}.rules.andersson", topics={"Andersson's rules": ""}
)
ARTILLERY_RULES = Rulebook(
    PACKS / "classic-artillery.toml", f"{__name__}.rules.artillery", topics={"Baker's artillery": ""}
)
HOUSE_RULES_1914 = Rulebook(
    PACKS / "1914.toml", f"{__name__}.rules.house_1914", topics={"the house rules for 1914": ""}
)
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
    rulebooks=[BASE_RULES, STRICT_RULES, ANDERSSON_RULES, ARTILLERY_RULES, HOUSE_RULES_1914],
    always=[BASE_RULES.name, "dice"],
)
