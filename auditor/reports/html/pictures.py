"""Draws a finding's evidence."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import atan2, degrees, hypot

from auditor.core.evidence import Differences, Evidence, HexCell, HexPath, Route
from auditor.core.hexes import Grid, Hex
from auditor.core.wording import listed
from auditor.reports.html.markup import Html, table, tag, with_code

_CELL = 48  # pixels, so that a plot of five moves fits a phone. A drawing is never shrunk, for the sake of its text
_HEX_CORNERS = ((0, -0.577), (0.5, -0.289), (0.5, 0.289), (0, 0.577), (-0.5, 0.289), (-0.5, -0.289))
_SQUARE_CORNERS = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
_TERRAINS = ("river", "bridge", "swamp", "mountain", "woods", "forest", "city")


def picture(evidence: Evidence) -> Html:
    if isinstance(evidence, Differences):
        return table(evidence.headings, evidence.rows)
    return _route(evidence) if isinstance(evidence, Route) else _hex_maps(evidence)


def _route(route: Route) -> Html:
    stops = (
        tag("li", name, class_=f"{'sea' if name in route.seas else 'land'}{' fault' if index == route.fault else ''}")
        for index, name in enumerate(route.territories)
    )
    return tag(
        "figure",
        tag("ol", stops, class_="route"),
        tag("figcaption", with_code(route.caption)) if route.caption else None,
    )


def _hex_maps(path: HexPath) -> Html:
    grid = Grid(path.grid)
    maps = [_hex_map(grid, path.cells, path.fault, f"As plotted: {path.plot}" if path.plot else "As moved")]
    if path.legal_cells:
        maps.append(_hex_map(grid, path.legal_cells, None, f"Legal: {path.legal_plot}" if path.legal_plot else "Legal"))
    return tag("div", maps, class_="maps") if path.cells else Html()


def _hex_map(grid: Grid, cells: Sequence[HexCell], fault: int | None, caption: str) -> Html:
    hexes = [Hex(cell.x, cell.y) for cell in cells]
    entered = dict(zip(reversed(hexes), reversed(cells), strict=True))
    around = {near for each in entered for near in grid.neighbours(each)} - entered.keys()
    at_fault = hexes[fault] if fault is not None and fault < len(hexes) else None
    xs, ys = zip(*(_centre(grid, each) for each in entered), strict=True)
    margin = _CELL * 0.6
    width, height = max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
    drawing = tag(
        "svg",
        (_outline(grid, each, "around") for each in sorted(around)),
        (_outline(grid, each, _terrain(cell) or "clear") for each, cell in entered.items()),
        _outline(grid, at_fault, "fault") if at_fault else None,
        _steps(grid, hexes, fault),
        (_label(grid, each, cell) for each, cell in entered.items()),
        viewBox=f"{min(xs) - margin:.0f} {min(ys) - margin:.0f} {width:.0f} {height:.0f}",
        width=f"{width:.0f}",
        role="img",
        aria_label=caption if fault is None else f"{caption}; step {fault} is at fault",
    )
    return tag("figure", tag("div", drawing, class_="scrolls"), tag("figcaption", caption, _legend(cells)))


def _legend(cells: Sequence[HexCell]) -> Iterator[Html]:
    """A hex has no room for its terrain's name."""
    slots: dict[tuple[str, bool], list[str]] = {}
    for slot, cell in enumerate(cells):
        is_pause = slot > 0 and (cells[slot - 1].x, cells[slot - 1].y) == (cell.x, cell.y)
        if (terrain := _terrain(cell)) and not is_pause:
            slots.setdefault((terrain, bool(cell.enemy)), []).append(str(slot or "the start"))
    for (terrain, is_enemy), where in slots.items():
        yield tag("span", f"{'enemy ' * is_enemy}{terrain} at {listed(where)}", class_=f"key {terrain}")


def _terrain(cell: HexCell) -> str | None:
    return next((name for name in _TERRAINS if name in (cell.terrain or "")), None)


def _centre(grid: Grid, cell: Hex) -> tuple[float, float]:
    x, y = grid.centre(cell)
    return x * _CELL, y * _CELL


def _outline(grid: Grid, cell: Hex, style: str) -> Html:
    x, y = _centre(grid, cell)
    corners = _SQUARE_CORNERS if grid is Grid.SQUARES else _HEX_CORNERS
    return tag(
        "polygon", points=" ".join(f"{x + dx * _CELL:.1f},{y + dy * _CELL:.1f}" for dx, dy in corners), class_=style
    )


def _label(grid: Grid, place: Hex, cell: HexCell) -> Html:
    x, y = _centre(grid, place)
    return _text(cell.label, x, y - 10, "label")


def _steps(grid: Grid, hexes: Sequence[Hex], fault: int | None) -> Iterator[Html]:
    """An arrow for each move, and in each hex the number of the first slot spent there."""
    for slot, (before, after) in enumerate(pairwise(hexes), 1):
        if before != after:
            (x, y), (to_x, to_y) = _centre(grid, before), _centre(grid, after)
            end = hypot(to_x - x, to_y - y) - 11
            place = f"translate({x:.1f} {y:.1f}) rotate({degrees(atan2(to_y - y, to_x - x)):.0f})"
            shape = f"M12 0H{end:.0f}m-6 -4l6 4l-6 4"
            yield tag("path", d=shape, transform=place, class_="arrow fault" if slot == fault else "arrow")
    for place_on_map in dict.fromkeys(hexes):
        slots = [str(slot) for slot, each in enumerate(hexes) if each == place_on_map and slot]
        x, y = _centre(grid, place_on_map)
        yield tag("circle", cx=f"{x:.1f}", cy=f"{y:.1f}", r=8, class_="slot" if slots else "slot start")
        yield _text(slots[0] if slots else "", x, y + 4, "slot")
        if any(before == after == place_on_map for before, after in pairwise(hexes)):
            yield _text("pause", x, y + 19, "pause")


def _text(words: str, x: float, y: float, style: str | None = None) -> Html:
    return tag("text", words, x=f"{x:.1f}", y=f"{y:.1f}", class_=style) if words else Html()
