"""The Russian Campaign, as amended by its designer's second edition."""

from auditor.core.record import Game
from auditor.games.russian_campaign.replay import Campaign

GAME = Game(
    id="russian-campaign",
    title="The Russian Campaign II",
    replay=Campaign,
    always=("dice",),
    default=("russian-campaign-2",),
)
