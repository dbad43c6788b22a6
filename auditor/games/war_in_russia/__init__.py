"""Gary Grigsby's War in Russia, as its players log it by hand.

`reader` turns lines into `events`. `replay` plays them: it resolves names, keeps the state and every tally, enters in
the ledger which `facts` are not sure, and makes a claim of each line that its `objections` find at odds with the
record. `rules` only read that state, and say which facts each breach rests on.
"""

from auditor.kit import PACKS, Game, Rulebook, TypedLog

_TOPICS = {
    "saving": "save",
    "supply": "supply",
    "the Finns": "finnish",
    "the Urals": "urals",
    "Leningrad's garrison": "garrison",
    "where HQs stand": "hq-",
    "factories": "factor",
    "the Western fronts": "west",
    "plots": "plot terrain river armour-mix",
    "pockets": "pocket",
    "air missions": "attacks-per missions-per",
    "the record": "fixed-facts own-word positions strengths calendar names",
}

HOUSE_RULES = Rulebook(PACKS / "war-in-russia.toml", f"{__name__}.rules", topics=_TOPICS)
GAME = Game(
    id="war-in-russia",
    title="War in Russia",
    replay=f"{__name__}.replay.campaign:Campaign",
    events=f"{__name__}.vocabulary:VOCABULARY",
    logs=[
        TypedLog(
            id="war-in-russia",
            name="War in Russia",
            spellings="(?:garygrigsbys)?warinrussia(?:v?33)?|wir",
            notation=f"{__name__}.reader:NOTATION",
            sides=("Axis", "Soviet"),
        )
    ],
    rulebooks=[HOUSE_RULES],
    default=[HOUSE_RULES.name],
)
