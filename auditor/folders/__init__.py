"""Sorts files into games and turns: a folder's, a zip's, or those dropped on the page."""
