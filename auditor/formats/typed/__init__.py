"""Logs that players type: one statement a line, under a `game` line that names the notation."""
