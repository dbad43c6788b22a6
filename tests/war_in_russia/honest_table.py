"""A small game of War in Russia that keeps every rule, and two players who write it down carelessly."""

from dataclasses import dataclass
from itertools import groupby, product

from auditor.kit import Grid, Hex

GRID = Grid.ODD_ROWS_EAST
SIDES = ("Axis", "Soviet")
COLUMNS, ROWS = range(8, 36), range(24, 35)
RIVERS, SWAMPS = (22, 27), {Hex(x, y) for x in (17, 24, 25) for y in (32, 33)}
DIGITS = ({"6": "E", "9": "NE", "3": "SE"}, {"4": "W", "7": "NW", "1": "SW"})
FIXED = [
    f"grid {GRID}",
    "east edge 75",
    f"river {' '.join(f'{x},24..{x},34' for x in RIVERS)}",
    f"swamp {' '.join(map(str, sorted(SWAMPS)))}",
    "elsewhere clear",
    "Axis holds 0,20..20,40",
    "Soviet holds 21,0..75,40",
    "42nd Army: Soviet army; at 40,7; has 3 rifle",
    "23rd Army: Soviet army; at 40,6; has 1 rifle",
]
SPELLINGS = {
    "German armoured corps": ("{} Pz", "{}th Panzer Corps", "the {}. Panzerkorps"),
    "German infantry corps": ("{} Corps", "{}th Infantry Corps", "{} AK"),
    "German hq": ("Luftflotte {}", "LF {}", "{}th Luftflotte"),
    "Soviet mech corps": ("{}th Mech Corps", "{} Mechanized Corps", "{} Mech"),
    "Soviet army": ("{}th Army", "{}A", "the {} Army"),
    "Soviet hq": ("{}th Front", "Front {}", "{} Front HQ"),
}


@dataclass(eq=False)
class Piece:
    number: int
    kind: str
    hex: Hex
    strength: int = 3
    told_at: Hex | None = None  # where its owner's logs last had it

    @property
    def side(self):
        return int(self.kind.startswith("Soviet"))

    @property
    def is_hq(self):
        return self.kind.endswith("hq")

    @property
    def is_mobile(self):
        return "armoured" in self.kind or "mech" in self.kind

    @property
    def has(self):
        kinds = ("panzer", "tank") if self.is_mobile else ("infantry", "rifle")
        return "has nothing" if self.is_hq else f"has {self.strength} {kinds[self.side]}"


class Table:
    def __init__(self, dice):
        self.dice = dice
        self.holder = {Hex(x, y): int(x > 20) for x, y in product(COLUMNS, ROWS)}
        kinds = list(SPELLINGS)
        self.pieces = [
            Piece(30 + 20 * side + row, kinds[3 * side + row % 2], Hex(20 + side, row))
            for side, row in product((0, 1), range(25 + dice.randrange(2), 34, 3))
        ]
        self.pieces += [Piece(4, "German hq", Hex(18, 29)), Piece(5, "Soviet hq", Hex(24, 29))]

    def name(self, piece):
        return self.dice.choice(SPELLINGS[piece.kind]).format(piece.number)

    def of(self, side):
        return [piece for piece in self.pieces if piece.side == side]

    def at(self, hex):
        return next((piece for piece in self.pieces if piece.hex == hex), None)

    def declared(self, piece):
        piece.told_at = piece.hex
        return f"{self.name(piece)}: {piece.kind}; at {piece.hex}; {piece.has}"

    def set_up(self):
        return [*FIXED, *map(self.declared, self.pieces)]

    def front(self):
        runs = ([], [])
        for row in ROWS:
            for side, run in groupby(COLUMNS, lambda x, row=row: self.holder[Hex(x, row)]):
                columns = list(run)
                runs[side].append(f"{columns[0]},{row}..{columns[-1]},{row}")
        return [f"{side} holds {' '.join(areas)}" for side, areas in zip(SIDES, runs, strict=True) if areas]

    def within(self, piece, steps):
        """The empty hexes that it can come to over friendly ground."""
        reached = {piece.hex}
        for _ in range(steps):
            reached |= {near for hex in reached for near in GRID.neighbours(hex) if self.holder.get(near) == piece.side}
        return sorted(hex for hex in reached if not self.at(hex))

    def is_in_the_line(self, hq, hex):
        return any(not enemy.is_hq and GRID.distance(enemy.hex, hex) <= 1 for enemy in self.of(1 - hq.side))

    def redeploy(self, piece):
        """Its line, which gives a new hex whether or not it gives the move."""
        hexes = self.within(piece, self.dice.choice((2, 2, 9)))
        if piece.is_hq:
            hexes = [hex for hex in self.within(piece, 9) if not self.is_in_the_line(piece, hex)]
            if not hexes:
                self.pieces.remove(piece)
                return [f"{self.name(piece)}: disbanded"]
        parts = [f"at {piece.hex}"] if piece.hex != piece.told_at or self.dice.random() < 0.3 else []
        if hexes and (self.dice.random() < 0.4 or (piece.is_hq and self.is_in_the_line(piece, piece.hex))):
            piece.hex = self.dice.choice(hexes)
            march = f"{'move' if piece.is_hq else 'march'} to {piece.hex}"
            parts = self.dice.choice([[f"at {piece.hex}"], [*parts, march], [march]])
        piece.told_at = piece.hex
        if not piece.is_hq and self.dice.random() < 0.3:
            piece.strength += self.dice.randrange(2)
            parts.append(piece.has)
        return [f"{self.name(piece)}: {'; '.join(parts)}"] if parts else []

    def plot(self, piece):
        digits, path = "", [piece.hex]
        while len(path) <= (5 if piece.is_mobile else 2):
            digit = self.dice.choice(list(DIGITS[piece.side]))
            hex = GRID.step(path[-1], DIGITS[piece.side][digit])
            is_hostile = self.holder.get(hex) != piece.side
            more = "0" + digit if is_hostile and hex.x in RIVERS else digit
            if hex not in self.holder or len(digits + more) > 5:
                break
            digits, path = digits + more, [*path, hex]
            if is_hostile and hex in SWAMPS:
                break
        return digits, path

    def advance(self, piece, path):
        """Carry out as much of a plot as the dice allow, and yield what the mover tells of the enemy."""
        for step, hex in enumerate(path[1:], 2):
            other = self.at(hex)
            if (other and other.side == piece.side) or self.dice.random() < 0.1:
                return
            if other:
                ways = [way for way in self.within(other, 2) if way not in path[step:]]
                if not ways or self.dice.random() < 0.1:
                    self.pieces.remove(other)
                    yield f"{self.name(other)}: destroyed"
                else:
                    other.hex, other.strength = self.dice.choice(ways), max(other.strength - 1, 1)
                    told = (f"retreats to {other.hex}", f"at {other.hex}", f"at {other.hex}; {other.has}")
                    yield from [f"{self.name(other)}: {self.dice.choice(told)}"] if self.dice.random() < 0.6 else ()
            piece.hex, self.holder[hex] = hex, piece.side
            for near in GRID.neighbours(hex):  # the front is wider than the corps's way
                is_clear = near in self.holder and near.x not in RIVERS and near not in SWAMPS
                if is_clear and not self.at(near) and self.dice.random() < 0.1:
                    self.holder[near] = piece.side

    def turn(self, number, side):
        dice = self.dice
        seen = [f"{self.name(each)}: at {each.hex}" for each in self.of(1 - side) if dice.random() < 0.4]
        parts = [[f"turn {number}, {SIDES[side]}, clear"], [*self.front(), *seen]]
        yield from (line for part in dice.sample(parts, 2) for line in part)
        for piece in self.of(side):
            yield from self.redeploy(piece)
        if dice.random() < 0.3 and (hexes := self.within(dice.choice(self.of(side)), 3)):
            kind = list(SPELLINGS)[3 * side + dice.randrange(2)]
            self.pieces.append(piece := Piece(100 + 10 * number + side, kind, dice.choice(hexes)))
            yield self.declared(piece)
        plots = {piece: self.plot(piece) for piece in self.of(side) if not piece.is_hq and dice.random() < 0.7}
        plots = {piece: plot for piece, plot in plots.items() if plot[0]}
        yield from (f"{self.name(piece)}: plot {digits}" for piece, (digits, _) in plots.items())
        yield "combat"
        news = [line for piece, (_, path) in plots.items() for line in self.advance(piece, path)]
        is_brief = dice.random() < 0.5
        ends = ["all plots carried out"] if is_brief else []
        for piece, (_, path) in plots.items():
            piece.told_at = piece.hex
            if not is_brief or piece.hex != path[-1]:
                ends.append(f"{self.name(piece)}: {dice.choice(('reached', 'reached', 'at'))} {piece.hex}")
        parts = [news, ends, self.front() if dice.random() < 0.5 else []]
        yield from (line for part in dice.sample(parts, 3) for line in part)
        yield "save"
