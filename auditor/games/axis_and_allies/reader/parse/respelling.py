"""Turns of phrase that the grammar need not know: each is blanked, or respelt in place, so that columns hold."""

import re

_PAUSE_BEFORE = "carrying|via|kamikaze|raid|sbr|escort|land(?:ing)?|sav(?:e|ed|ing)|keep|pay|paid|target|round|turn"
_PADDING = "|".join(
    (
        # What frames a heading or numbers a list, and a closing stop.
        r"^ *(?:[-=]{2,}|\d{1,2}[.)](?= +[a-z]{3})|(?:\d{1,2}[.)]|[a-z]\))(?= +\d+ *[a-z])|phase +\d *[:.-])",
        r"[-=]{2,}$|[.!:,]$",
        rf",(?= *(?:{_PAUSE_BEFORE})s?\b)|[:-](?= *(?:round|turn) *\d)|(?<=\d)\.(?= +[a-z])",
        # Standing orders to the opponent, and notes that repeat what the rules or the moves say.
        r"\b(?:saac|taac|kaac|(?:to|for) +(?:shore +)?bombard(?:ment)?)\b",
        r"\((?:wi|walk[- ]?in|mt|sa|blitz|bombard|sunk|sneak attack|first strike)\)",
        r"\(\d{1,3} +(?:(?:moves?|ipcs?) +)?left\)",
        r"\bthe(?= +(?!game|war|revolt))|\bno(?= +(?:purchase|buy))|(?<=retreats )(?:all|everything)\b",
        # Brackets round words. Those round a number hold a price or dice.
        r"\((?= *(?!no\b|hit|miss|total|now)[a-z])",
    )
)
_NEXT_STATEMENT = r"(?<= )/(?= )|,(?= *[a-z]+ +(?:loses?|rolls?|takes|retreats)\b)"
_CHARGE = r"\battack(?:s|ing)?(?= +(?!with\b|w/)[a-z])"  # as in `3 inf EEu attack Kar`
_RESPELT = re.compile(rf"{_PADDING}|(?P<stop>{_NEXT_STATEMENT})|(?P<charge>{_CHARGE})", re.IGNORECASE)
_WAYPOINTS = r"(?i)\(? *\b(?:via|through|thru)\b[^;:>]*$"
_PAUSE = r"(?i),(?: *and\b)?|\band\b"
RAIL = re.compile(r"(?i)\b(?:entrain|rail|by +train)")


def respelt(text: str) -> str:
    """The line as the grammar reads it."""
    starts_with_units = text.lstrip()[:1].isdecimal()

    def respell(found: re.Match[str]) -> str:
        if found["charge"]:
            return ">".ljust(len(found[0])) if starts_with_units else found[0]
        return ";" if found["stop"] else " " * len(found[0])

    return _RESPELT.sub(respell, re.sub(_WAYPOINTS, _as_route, text) if RAIL.search(text) else text)


def _as_route(waypoints: re.Match[str]) -> str:
    """A train's `(via Ruhr, Hanover)` becomes ` via Ruhr> Hanover `. In other moves a comma begins the next move."""
    return re.sub(_PAUSE, lambda pause: ">".ljust(len(pause[0])), re.sub(r"[()]", " ", waypoints[0]))
