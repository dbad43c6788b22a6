"""Plays a campaign's events, and keeps the state that rules read."""
