"""Checks on a TripleA save, and on each save against the one before it."""
