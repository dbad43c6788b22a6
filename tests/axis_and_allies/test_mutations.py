"""Forges real summaries one fact at a time. Each forgery is illegal by the engine's own data, not by our replay's."""

import json
import os
import random
import re
from dataclasses import dataclass
from functools import cache

import pytest

MAPS = {
    "classic": "world_war_ii_classic/classic.xml",
    "revised": "world_war_ii_revised",
    "v3_1941": "world_war_ii_v3",
    "v5_1942": "world_war_ii_v5_1942",
    "global_1940": "world_war_ii_global",
}
ROUNDS = 2
EACH = int(os.environ.get("FORGERIES", "2"))  # of each kind in each game
TROOPS = r"(\d+) (infantry|armour)\b"


@dataclass
class Line:
    number: int
    text: str
    round: int
    phase: str
    player: str
    step: list[str]  # all the lines of its step
    turn: list[str]  # and of its player's turn
    game: "Game"

    def bump(self, pattern, by):
        """The line with the first group of the first match changed, if it matches and stays above zero."""
        match = re.search(pattern, self.text)
        if match and int(match[1]) + by > 0:
            return f"{self.text[: match.start(1)]}{int(match[1]) + by}{self.text[match.end(1) :]}"
        return None

    def move(self):
        return re.fullmatch(rf"\s*{TROOPS} moved from (.+) to (.+)", self.text)

    def battle(self):
        """The lines of its battle, and its own place among them."""
        place = next(index for index, text in enumerate(self.step) if text is self.text)
        starts = [index for index, text in enumerate(self.step) if re.match(r" {12}\S", text)]
        first = max(index for index in starts if index <= place)
        return self.step[first : min([index for index in starts if index > place], default=None)], place - first


class Game:
    def __init__(self, folder, rounds=ROUNDS):
        self.folder = folder
        text = (folder / "final.game-verbose.txt").read_text()
        self.texts = re.split(rf"    Round: {rounds + 1}\n|\nTerritory Summary", text)[0].splitlines()
        same_map = folder.with_name(folder.name.removesuffix("_long"))
        self.territories = json.loads((same_map / "rules.json").read_text())["territories"]
        self.lines, turns, round_, heading, step = [], {}, 0, None, []
        for number, text in enumerate(self.texts, 1):
            if text.startswith("    Round: "):
                round_ += 1
            elif match := re.fullmatch(r" {8}(\S.*) - (\S+)", text):
                heading, step = match, []
            elif heading and text.strip():
                turn = turns.setdefault((round_, heading[2]), [])
                step.append(text)
                turn.append(text)
                self.lines.append(Line(number, text, round_, heading[1], heading[2], step, turn, self))

    def truth(self, line, back=0):
        """The engine's position at the end of the line's turn, or of one before it."""
        files = [self.folder / "start.truth.json", *sorted(self.folder.glob("t*.truth.json"))]
        found = [n for n, path in enumerate(files) if path.name.endswith(f"-r{line.round}-{line.player}.truth.json")]
        return json.loads(files[found[0] - back].read_text()) if found else None

    def on_land(self, name):
        return not self.territories[name]["water"]

    def at_distance(self, origin, distance):
        seen = ring = {origin}
        for _ in range(distance):
            ring = {near for name in ring for near in self.territories[name]["neighbours"]} - seen
            seen = seen | ring
        return sorted(filter(self.on_land, ring))


def one_more_moves_than_was_there(line):
    move = line.move()
    if not move or line.phase != "Combat Move" or not line.game.on_land(move[3]):
        return None
    # The powers that share a turn have no position of their own before it.
    before = line.player not in ("Americans", "Chinese") and line.game.truth(line, back=1)
    if not before or any(text.endswith(f" to {move[3]}") for text in line.step):
        return None
    there = sum(row[2] for row in before["territories"][move[3]]["units"] if row[:2] == [line.player, move[2]])
    return line.bump(TROOPS, there + 1 - int(move[1]))


def one_fewer_moves_than_attacks(line):
    move = line.move()
    fought = move and any(text.strip() == f"Battle in {move[4]}" for text in line.turn) and line.game.on_land(move[4])
    return fought and line.phase == "Combat Move" and line.game.on_land(move[3]) and line.bump(TROOPS, -1)


def a_destination_one_space_too_far(line):
    move = line.move()
    if not (move and line.game.on_land(move[3])):
        return None
    far = line.game.at_distance(move[3], 2 if move[2] == "infantry" else 3)
    return far and line.text.removesuffix(move[4]) + far[line.number % len(far)]


def one_defender_fewer(line):
    land = " defend with " in line.text and line.game.on_land(line.battle()[0][0].split("Battle in ")[1])
    return land and line.bump(TROOPS, -1)


def one_more_bought_for_the_same_money(line):
    return line.bump(r" buy (\d+) .*; Remaining", 1)


def a_price_one_lower(line):
    return line.bump(r" buy .*; Remaining resources: (\d+) PUs", 1)


def one_more_placed_than_bought(line):
    after = line.phase == "Place Units" and " placed in " in line.text and line.game.truth(line)
    all_placed = after and not after["players"][line.player]["unplaced"] and "not placed" not in "".join(line.turn)
    return all_placed and line.bump(r"^ +(\d+) \w+ placed in ", 1)


def an_income_and_its_balance_one_higher(line):
    match = re.fullmatch(r"(.* collect )(\d+)( PUs; end with )(\d+)( PUs)", line.text)
    return match and f"{match[1]}{int(match[2]) + 1}{match[3]}{int(match[4]) + 1}{match[5]}"


def a_balance_one_higher(line):
    return line.bump(r"; end with (\d+) PUs", 1)


def one_hit_fewer_than_the_losses(line):
    match = re.search(rf"{line.player} roll dice for .* in (.+), round \d+ : +([1-9]\d*)/", line.text)
    if not (match and line.game.on_land(match[1])):
        return None
    battle, place = line.battle()
    alone = line.player + " roll" not in battle[place - 1] and line.player + " roll" not in battle[place + 1]
    lost = re.findall(r"(\d+) \w+ owned by the (\w+)", battle[place + 2] if " lost in " in battle[place + 2] else "")
    if not alone or sum(int(count) for count, owner in lost if owner != line.player) != int(match[2]):
        return None
    return line.text.replace(f" {match[2]}/", f" {int(match[2]) - 1}/")


def one_more_loss_than_the_summary_counts(line):
    return (
        " lost in " in line.text and "Casualties for" in "".join(line.battle()[0]) and line.bump(r"(\d+) infantry", 1)
    )


KINDS = {
    one_more_moves_than_was_there: "aa/units-not-there",
    one_fewer_moves_than_attacks: "aa/units-not-there",
    one_defender_fewer: "aa/units-not-there",
    a_destination_one_space_too_far: "aa/move-range",
    one_more_bought_for_the_same_money: "aa/money",
    a_price_one_lower: "aa/money",
    an_income_and_its_balance_one_higher: "aa/money",
    a_balance_one_higher: "aa/money",
    one_more_placed_than_bought: "aa/placement",
    one_hit_fewer_than_the_losses: "aa/battle-arithmetic",
    one_more_loss_than_the_summary_counts: "aa/battle-arithmetic",
}
read_game = cache(Game)


def forgeries(game, kind):
    lines = random.Random(f"{game.folder.name} {kind.__name__}").sample(game.lines, len(game.lines))
    forged = ((line, text) for line in lines if (text := kind(line)))
    return [pair for pair, _ in zip(forged, range(EACH), strict=False)]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_forgery_is_caught_once_in_its_own_turn(audit, shared, kind):
    tried = 0
    for name, path in MAPS.items():
        game = read_game(shared / "triplea/games" / name)
        for line, forged in forgeries(game, kind):
            # The rest of the round follows, so that a cascade would show.
            last = max(other.number for other in game.lines if other.round == line.round)
            text = "\n".join([*game.texts[: line.number - 1], forged, *game.texts[line.number : last], ""])
            report = audit(text.encode(), map=shared / "triplea/maps" / path)
            caught = [f for f in report.findings if f.verdict == "violation" and f.rule == KINDS[kind]]
            assert caught, f"{name}, line {line.number}: {forged}"
            assert (caught[0].round, caught[0].line >= line.number - 3) == (line.round, True), forged
            if not KINDS[kind].startswith("aa/battle"):
                once = [
                    f for f in caught if f.rule != "aa/placement" or "bought" in f.message
                ]  # a site is another clause
                assert len(once) == 1, [f.message for f in caught]
            tried += 1
    print(f"\n{kind.__name__}: {tried}")
    assert tried >= len(MAPS)
