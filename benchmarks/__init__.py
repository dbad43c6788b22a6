"""Measures the auditor beside a peer in the same run. docs/speed.md has the figures and the method."""
