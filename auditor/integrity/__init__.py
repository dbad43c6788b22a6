"""Checks on a file's own record, and on one file against the last."""
