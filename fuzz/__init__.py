"""Fuzzes every reader through a whole audit. `python -m fuzz --help` says how."""
