"""Builds a rule's pair of examples as TripleA summaries."""

from inspect import cleandoc

from auditor.games.axis_and_allies.typed.examples import Examples

GLOBAL = "World War II Global 1940 2nd Edition"
BALANCED = "World War II Global 1940 Balanced Mod3, version: 4.0"


def summaries(game: str, steps: str, legal: str, illegal: str, round: int = 1) -> Examples:
    """A rule's examples as two TripleA summaries, with these words in place of `{}`."""
    whole = f"TripleA Move Summary for game: {game}\nGame History\nRound: {round}\n{cleandoc(steps)}"
    return Examples(legal=whole.replace("{}", legal), illegal=whole.replace("{}", illegal))
