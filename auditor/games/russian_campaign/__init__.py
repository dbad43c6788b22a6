"""The Russian Campaign, as amended by its designer's second edition."""

from auditor.kit import PACKS, Game, Rulebook, TypedLog

_TOPICS = {
    "battlegroups": "battlegroup",
    "barrages": "barrage",
    "automatic victories": "av-",
    "replacements": "replace stavka",
    "moves": "move zones",
    "odds": "odds",
    "combat results": "result substitution retreat die attack eliminated",
    "counters": "leaders variant",
    "victory": "city sudden-death",
    "weather": "weather",
    "restated facts": "fixed own-units shared-turn unit-names",
}

SECOND_EDITION = Rulebook(PACKS / "russian-campaign-2.toml", f"{__name__}.rules", topics=_TOPICS)
COMBINING = Rulebook(PACKS / "russian-campaign-2-combining.toml")
GAME = Game(
    id="russian-campaign",
    title="The Russian Campaign II",
    replay=f"{__name__}.replay.campaign:Campaign",
    events=f"{__name__}.vocabulary:VOCABULARY",
    logs=[
        TypedLog(
            id="russian-campaign-2",
            name="The Russian Campaign II",
            spellings="(?:(?:the)?russiancampaign|trc)(?:ii|2)?",
            notation=f"{__name__}.reader:NOTATION",
            sides=("Axis", "Soviet"),
        )
    ],
    rulebooks=[SECOND_EDITION, COMBINING],
    default=[SECOND_EDITION.name],
    always=["dice"],
)
