"""Reads TripleA's turn summaries and saves, and joins them with each other and with the map."""
