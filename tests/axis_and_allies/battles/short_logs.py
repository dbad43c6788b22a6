"""Short typed logs: a position, the moves that bring on one fight, and then its lines."""

from collections.abc import Sequence


def log(position: Sequence[str], power: str, moves: Sequence[str], *lines: str) -> str:
    opening = ["game Axis & Allies Classic", "setup", *position, f"round 2, {power}"]
    return "\n".join([*opening, *(["combat move", *moves] if moves else []), *lines])


def karelia(attackers: str, defenders: str, *lines: str, given: Sequence[str] = ()) -> str:
    """Germany attacks Karelia over land."""
    position = [f"East Europe: Germany, {attackers}", f"Karelia: Russia, {defenders}", *given]
    return log(position, "Germany", [f"{attackers} EEu > Kar"], "battle Karelia", *lines)


def east_europe(attackers: str, defenders: str, *lines: str, given: Sequence[str] = ()) -> str:
    """Russia attacks East Europe over land."""
    position = [f"Karelia: Russia, {attackers}", f"East Europe: Germany, {defenders}", *given]
    return log(position, "Russia", [f"{attackers} Kar > EEu"], "battle East Europe", *lines)


def north_sea(attackers: str, defenders: str, *lines: str) -> str:
    """The German fleet attacks the British."""
    position = [f"Baltic Sea Zone: Germany, {attackers}", f"North Sea: UK, {defenders}"]
    return log(position, "Germany", [f"{attackers} Baltic Sea Zone > North Sea"], "battle North Sea", *lines)


def landing(ships: str, troops: str, defenders: str, *lines: str) -> str:
    """The British land in West Europe."""
    position = [f"North Sea: UK, {ships}", f"United Kingdom: UK, {troops}", f"West Europe: Germany, {defenders}"]
    return log(position, "UK", [f"{troops} UK > North Sea > WEu"], "battle West Europe", *lines)


def raid(bombers: str, defenders: str, *lines: str, escorts: str = "", cost: int = 0) -> str:
    """The British bomb Germany."""
    aircraft = ", ".join(filter(None, [bombers, escorts]))
    position = [f"West Europe: UK, {aircraft}", f"Germany: Germany, 1 ic, {defenders}"]
    moves = [f"{units} WEu > Ger {mission}" for units, mission in ((bombers, "raid"), (escorts, "escort")) if units]
    return log(position, "UK", moves, "raid Germany", *lines, *([f"Germany loses {cost} IPCs"] if cost else []))
