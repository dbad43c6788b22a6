"""Battles, raids and air battles.

`review` is the way in. It has `rounds` follow a fight and hold it against `tables`. Those are filled from the map by
`standard` and amended by house rules, or filled from the usual units by `unmapped`.
"""
