"""The games: their events, their state and their rules. They know no file format."""
