"""Reads TripleA's printed history: turn summaries, move summaries and whole-game logs."""
