"""Statistics over the rolls of any game. `statistics.luck(report)` is the way in."""
