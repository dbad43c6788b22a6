"""A league's folder: sorting its files into games, and auditing each."""
