"""Battles, raids and air battles.

`arithmetic` checks a TripleA record against itself and needs no map. `checker` walks a fight round by round
and holds it against `tables`, which `standard` fills from the board and house rules amend.
"""
