"""Works out what a power is owed at the end of its turn besides the worth of its land, and holds a log against it.

The mechanics are those of TripleA's engine and the values are the map's. `rules/base/income.py` declares the rules, and
imports a module from here only when a turn needs it.
"""
