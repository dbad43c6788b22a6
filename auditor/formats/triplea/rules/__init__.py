"""Checks on what TripleA's summaries and saves say of themselves."""
