"""The base rules, which are always in force."""
