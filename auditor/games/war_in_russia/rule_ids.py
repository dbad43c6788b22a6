"""The rules under which the replay's claims are reported. They are declared in rules/record.py."""

FIXED = "wir/fixed-facts"
OWN_WORD = "wir/own-word"
POSITIONS = "wir/positions"
STRENGTHS = "wir/strengths"
CALENDAR = "wir/calendar"
NAMES = "wir/names"
