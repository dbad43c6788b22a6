"""House rule 15: how often an HQ may fly."""

from collections import Counter
from collections.abc import Iterator

from auditor.core.engine import Check
from auditor.core.findings import Finding
from auditor.core.rules import rule
from auditor.core.settings import Setting
from auditor.core.sources import name_key
from auditor.core.wording import ordinal
from auditor.games.war_in_russia.campaign import Campaign
from auditor.games.war_in_russia.events import AirMission

LIMIT = Setting("limit", 3, "Missions of one kind that an HQ may fly in a turn.")
MISSIONS = rule(
    "wir/missions-per-hq",
    pack="war-in-russia",
    source="house rule 15",
    summary="an HQ flies at most 3 air missions of one kind a turn",
    explanation="The rule's text breaks off; 'a turn' is our completion of it.",
    settings=[LIMIT],
    legal="game War in Russia\nturn 5, Axis, clear\nLuftflotte 2: bomb Minsk x3",
    illegal="game War in Russia\nturn 5, Axis, clear\nLuftflotte 2: bomb Minsk x3; bomb Kiev",
)


@MISSIONS.on(AirMission)
def count_missions(mission: AirMission, game: Campaign, check: Check) -> Iterator[Finding]:
    flown: Counter[object] = check.notes(Counter)
    key = (mission.round, mission.player, name_key(mission.hq), mission.mission)
    flown[key] += 1
    if flown[key] > check[LIMIT]:
        message = f"this is {mission.hq}'s {ordinal(flown[key])} mission of its kind this turn"
        yield check.violation(mission, message, help="fly it from another HQ")
