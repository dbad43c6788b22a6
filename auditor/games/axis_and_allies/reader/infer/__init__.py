"""The third pass: resolved statements to events. A handler for each statement adds them to the `Log`."""

from collections.abc import Callable, Mapping
from typing import Any

from auditor.games.axis_and_allies.reader import statements as said
from auditor.games.axis_and_allies.reader.infer import economy, fights, headings, moves, outcomes, volleys
from auditor.games.axis_and_allies.reader.infer.log import Log

Handlers = Mapping[type, Callable[[Log, Any], None]]

HANDLERS: Handlers = {
    said.NewTurn: headings.new_turn,
    said.NewPhase: headings.new_phase,
    said.Round: headings.combat_round,
    said.Position: headings.position,
    said.Holding: headings.holding,
    said.Hold: headings.hold,
    said.Has: headings.has,
    said.Research: economy.research,
    said.Develop: economy.develop,
    said.Buy: economy.buy,
    said.Repair: economy.repair,
    said.Bid: economy.bid,
    said.Deploy: economy.deploy,
    said.Collect: economy.collect,
    said.Pay: economy.pay,
    said.Moves: moves.move,
    said.Mission: moves.mission,
    said.Attack: moves.attack,
    said.Battle: fights.battle,
    said.Lineup: fights.lineup,
    said.Totals: fights.totals,
    said.Intercept: fights.intercept,
    said.Aim: fights.aim,
    said.Setback: fights.setback,
    said.Roll: volleys.roll,
    said.Rocket: volleys.rocket,
    said.Lose: outcomes.lose,
    said.Retreat: outcomes.retreat,
    said.Land: outcomes.land,
    said.Take: outcomes.take,
    said.Win: outcomes.win,
    said.Stalemate: outcomes.stalemate,
    said.Victory: outcomes.victory,
}
