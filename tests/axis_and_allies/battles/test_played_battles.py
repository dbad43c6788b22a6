"""Random battles, fought honestly by a referee that shares no code with the checker, and then forged."""

import random
from collections import Counter

import pytest

from tests.axis_and_allies.battles.short_logs import karelia, north_sea

VALUES = {
    "inf": (1, 2),
    "arm": (3, 2),
    "art": (2, 2),
    "ftr": (3, 4),
    "bmb": (4, 1),
    "sub": (2, 2),
    "trn": (0, 1),
    "ac": (1, 3),
    "bb": (4, 4),
    "damaged": (0, 3),
}
AIR = {"ftr", "bmb"}
GAMES = {
    "land": (karelia, [], ["inf", "arm", "ftr", "bmb"], ["inf", "arm", "ftr"]),
    "artillery": (karelia, ["classic-artillery"], ["inf", "arm", "art", "ftr"], ["inf", "art", "bmb"]),
    "sea": (north_sea, [], ["sub", "trn", "ac", "bb"], ["sub", "trn", "ac", "bb"]),
    "two-hit": (north_sea, ["classic-andersson"], ["sub", "trn", "bb"], ["sub", "ac", "bb"]),
}


def written(units):
    return ", ".join(f"{count} {name}" for name, count in Counter(units).items()).replace("damaged", "bb")


class Referee:
    def __init__(self, game, seed):
        self.luck = random.Random(seed)
        self.frame, self.rules, *kinds = GAMES[game]
        self.sides = [self.luck.choices(each, k=self.luck.randint(2, 7)) for each in kinds]
        self.opening = [written(side) for side in self.sides]
        self.powers = ("Germany", "Russia" if self.frame is karelia else "UK")
        self.two_hits = game == "two-hit"
        self.lines = []
        for number in range(1, 5):
            if all(self.sides):
                self.fight(number)

    def fight(self, number):
        self.lines.append(f"round {number}")
        # Each unit is its status as the round began, and its status now.
        self.units = [[[name, name] for name in side] for side in self.sides]
        self.harm = []
        self.take(1, self.roll(0, {"sub", "art"}))
        self.take(0, self.roll(1, {"art"}))
        ordinary = VALUES.keys() - {"art"}
        on_defenders, on_attackers = self.roll(0, ordinary - {"sub"}), self.roll(1, ordinary)
        self.take(1, on_defenders)
        self.take(0, on_attackers)
        self.lines += self.harm
        self.sides = [[now for _, now in side] for side in self.units]

    def roll(self, side, kinds):
        firing = Counter(began for began, _ in self.units[side] if began in kinds and VALUES[began][side])
        dice = {name: [self.luck.randint(1, 6) for _ in range(count)] for name, count in firing.items()}
        if dice:
            groups = (f"{written([name] * len(faces))}: {' '.join(map(str, faces))}" for name, faces in dice.items())
            self.lines.append(f"{self.powers[side]} rolls {'; '.join(groups)}")
        return [name for name, faces in dice.items() for face in faces if face <= VALUES[name][side]]

    def take(self, side, hits):
        for shooter in sorted(hits, key=lambda name: name != "sub"):
            if targets := [unit for unit in self.units[side] if shooter != "sub" or unit[0] not in AIR]:
                unit = self.luck.choice(targets)
                if self.two_hits and unit[1] == "bb":
                    unit[1] = "damaged"
                    self.harm.append(f"{self.powers[side]} 1 bb damaged")
                else:
                    self.units[side] = [other for other in self.units[side] if other is not unit]
                    self.harm.append(f"{self.powers[side]} loses {written([unit[1]])}")

    def log(self, lines=None):
        return self.frame(*self.opening, *(lines or self.lines), "noncombat move")


@pytest.mark.parametrize("game", GAMES)
def test_an_honest_battle_has_no_finding(battle_findings, game):
    for seed in range(40):
        referee = Referee(game, seed)
        assert battle_findings(referee.log(), rules=referee.rules) == [], referee.log()


@pytest.mark.parametrize("game", ["land", "artillery", "sea"])
def test_a_loss_left_out_of_the_last_round_is_caught(battle_findings, game):
    referees = [Referee(game, seed) for seed in range(30)]
    forgeable = [r for r in referees if "loses" in r.lines[-1] and sum("loses" in line for line in r.lines) > 1]
    assert len(forgeable) > 10
    for referee in forgeable:
        found = battle_findings(referee.log(referee.lines[:-1]), rules=referee.rules)
        assert [finding.verdict for finding in found] == ["violation"], referee.log()
