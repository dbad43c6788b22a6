"""Checks on the dice of any game."""
