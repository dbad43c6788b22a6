"""The rules of Axis & Allies, in a package for each pack."""
