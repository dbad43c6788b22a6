"""Checks on a VASSAL log's own record, and on one log against the last."""
