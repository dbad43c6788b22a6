"""Axis & Allies, in every edition."""
