"""Reads TripleA save files."""
