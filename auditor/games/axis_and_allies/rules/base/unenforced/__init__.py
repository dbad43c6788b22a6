"""The rules of the game that TripleA leaves to the players."""
