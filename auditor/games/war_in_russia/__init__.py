"""Gary Grigsby's War in Russia, as its players log it by hand."""

from auditor.kit import PACKS, Game, Rulebook, TypedLog

HOUSE_RULES = Rulebook(PACKS / "war-in-russia.toml", f"{__name__}.rules")
GAME = Game(
    id="war-in-russia",
    title="War in Russia",
    replay=f"{__name__}.campaign:Campaign",
    events=f"{__name__}.vocabulary:VOCABULARY",
    logs=[
        TypedLog(
            id="war-in-russia",
            name="War in Russia",
            spellings="(?:garygrigsbys)?warinrussia(?:v?33)?|wir",
            notation=f"{__name__}.reader:NOTATION",
        )
    ],
    rulebooks=[HOUSE_RULES],
    default=[HOUSE_RULES.name],
)
