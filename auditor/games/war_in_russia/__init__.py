"""Gary Grigsby's War in Russia, as its players log it by hand."""

from auditor.core.record import Game
from auditor.games.war_in_russia.campaign import Campaign

GAME = Game(id="war-in-russia", title="War in Russia", replay=Campaign, default=("war-in-russia",))
