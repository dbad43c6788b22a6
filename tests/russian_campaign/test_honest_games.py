"""Random games that keep every rule draw no finding, however their players write them down."""

import random
from dataclasses import dataclass

import pytest

from auditor.games.russian_campaign.calendar import turn_name
from auditor.kit import Grid, Hex

GRID = Grid.ODD_ROWS_EAST
GAME = "game The Russian Campaign II"
PLAYERS = ("German", "Soviet")
TURNS = {1: "clear", 2: "clear", 3: "light mud"}
STYLES = ("paths", "ends", "at")


def name_of(cell):
    return f"{chr(64 + cell.y)}{cell.x}"


@dataclass(eq=False)
class Piece:
    number: int
    side: int
    cell: Hex

    def name(self, dice):
        return dice.choice([("{}i", "{} Corps"), ("{}A", "{}th Army")][self.side]).format(self.number)


class Table:
    """A small board, with Rumanians against Soviet cavalry so that no battlegroup is due."""

    def __init__(self, dice, style):
        self.dice, self.style = dice, style
        self.pieces = [Piece(10 + row, side, Hex(10 + 3 * side, row)) for side in (0, 1) for row in range(8, 15)]

    def set_up(self):
        kinds = ("Rumanian infantry", "Soviet cavalry")
        units = (f"{each.name(self.dice)}: {kinds[each.side]} 4-3; at {name_of(each.cell)}" for each in self.pieces)
        return [f"grid {GRID}", *units]

    def nearest(self, piece, cell):
        return min((GRID.distance(cell, other.cell) for other in self.pieces if other.side != piece.side), default=9)

    def move(self, piece, impulse):
        path = [piece.cell]
        is_pinned = impulse == 2 and self.nearest(piece, piece.cell) == 1
        for _ in range(0 if is_pinned else self.dice.randrange(4)):
            in_zone = self.nearest(piece, path[-1]) == 1
            cells = [cell for cell in self.around(path[-1]) if self.nearest(piece, cell) > in_zone and cell not in path]
            if not cells or (in_zone and len(path) > 1):
                break
            path.append(min(self.dice.choices(cells, k=2), key=lambda cell: self.nearest(piece, cell)))
        piece.cell, name, end = path[-1], piece.name(self.dice), name_of(path[-1])
        if len(path) > 1:
            whole = "-".join(map(name_of, path))
            yield {"paths": f"{name}: move {whole}", "ends": f"{name}: move to {end}", "at": f"{name}: at {end}"}[
                self.style
            ]

    def around(self, centre):
        return [cell for cell in GRID.neighbours(centre) if 2 < cell.x < 30 and 2 < cell.y < 24]

    def fight(self, side):
        fought = set()
        for target in dict.fromkeys(each.cell for each in self.pieces if each.side != side):
            defenders = [each for each in self.pieces if each.cell == target]
            near = (each for each in self.pieces if each.side == side and GRID.distance(each.cell, target) == 1)
            attackers = [each for each in near if each not in fought]
            if not attackers or not defenders or fought & {*defenders}:
                continue
            fought |= {*attackers, *defenders}
            code = self.dice.choice(["A1", "AR", "C", "EX", "DR", "DR", "D1", "DE"])
            forces = " v ".join(", ".join(each.name(self.dice) for each in force) for force in (attackers, defenders))
            yield f"{name_of(target)}: {forces}, die {self.dice.randint(1, 6)}, {code}"
            yield from self.suffer(attackers, code in ("A1", "EX"), code in ("A1", "AR"))
            yield from self.suffer(defenders, len(defenders) if code == "DE" else code in ("D1", "EX"), code[0] in "DE")

    def suffer(self, force, losses, retreats):
        for piece in force[:losses]:
            self.pieces.remove(piece)
            yield f"{piece.name(self.dice)}: eliminated"
        for piece in force[losses:] if retreats else ():
            ways = [(first, end) for first in self.around(piece.cell) for end in self.around(first)]
            ways = [way for way in ways if all(self.nearest(piece, cell) > 1 for cell in way)]
            if ends := [end for _, end in ways if GRID.distance(piece.cell, end) == 2]:
                piece.cell = self.dice.choice(ends)
                yield f"{piece.name(self.dice)}: {'at' if self.style == 'at' else 'retreats to'} {name_of(piece.cell)}"
            else:
                self.pieces.remove(piece)
                yield f"{piece.name(self.dice)}: eliminated, cannot retreat"

    def turn(self, turn, side):
        known = [f"{each.name(self.dice)}: at {name_of(each.cell)}" for each in self.pieces]
        restated = self.dice.sample(known, self.dice.randrange(len(known) + 1))
        cut = self.dice.randrange(len(restated) + 1)
        yield from restated[:cut]
        for impulse in (1, 2):
            yield f"{turn_name(turn)}, {TURNS[turn]}, {PLAYERS[side]} impulse {impulse}"
            yield from restated[cut:] if impulse == 1 else ()
            for piece in [each for each in self.pieces if each.side == side]:
                yield from self.move(piece, impulse)
            yield from self.fight(side)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(5))
def test_an_honest_game_draws_no_finding(audit, seed, style):
    table = Table(random.Random(seed), style)
    files = [table.set_up(), *(list(table.turn(turn, side)) for turn in TURNS for side in (0, 1))]
    report = audit(*("\n".join([GAME, *lines]) for lines in files))
    assert sum(event.kind == "result" for event in report.record.events) > 3
    assert [(each.file, each.line, each.message) for each in report.findings] == []
    assert report.replay.claims == []


@pytest.mark.parametrize("side", [0, 1], ids=PLAYERS)
@pytest.mark.parametrize("style", STYLES)
def test_one_sides_logs_alone_draw_no_accusation(audit, style, side):
    table = Table(random.Random(10), style)
    files = [table.set_up()]
    for turn in TURNS:
        files.append([list(table.turn(turn, each)) for each in (0, 1)][side])
    report = audit(*("\n".join([GAME, *lines]) for lines in files))
    assert any(event.kind == "result" for event in report.record.events)
    assert [each.message for each in report.findings if each.verdict in ("violation", "ruling")] == []
