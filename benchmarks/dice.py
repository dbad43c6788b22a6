"""How often `dice/unlikely` is raised: `python -m benchmarks.dice [GAMES]`.

Fair games are fought battle by battle, so that the number of dice depends on how they fell, as it does in play. Each is
tested after every round. Then one player of five gets loaded dice, to show how many it takes to see that.
"""

import random
import sys
from collections.abc import Iterator, Sequence

from auditor.core.events import Roll
from auditor.dice.rules.unlikely import ONE_IN
from auditor.dice.suspicion import suspicions
from auditor.dice.throws import Throw, throw

PLAYERS = "ABCDE"
ROUNDS = 10


def volley(chance: random.Random, player: str, strengths: Sequence[int], bias: float = 0.0) -> Throw:
    """With chance `bias`, a die is the lower of two."""
    faces = tuple(min(chance.choices(range(1, 7), k=1 + (chance.random() < bias))) for _ in strengths)
    return throw(Roll(file="", player=player, faces=faces, dice=len(faces), strengths=tuple(strengths)))


def battle(chance: random.Random, attacker: str) -> Iterator[Throw]:
    defender = chance.choice(PLAYERS.replace(attacker, ""))
    attack = sorted(chance.choices((1, 1, 2, 3, 3, 4), k=chance.randint(2, 9)))
    defence = sorted(chance.choices((1, 2, 2, 2, 4), k=chance.randint(1, 6)))
    while attack and defence:
        fire = volley(chance, attacker, attack), volley(chance, defender, defence)
        assert fire[0].odds
        assert fire[1].odds
        attack, defence = attack[fire[1].odds.hits :], defence[fire[0].odds.hits :]
        yield from fire


def raised(throws: Sequence[Throw]) -> set[str]:
    return {suspicion.player for suspicion in suspicions(throws) if suspicion.chance * ONE_IN.default < 1}


def fair_game(chance: random.Random) -> tuple[bool, bool, int]:
    """Whether the rule is raised at the end, whether after any round, and how many dice were rolled."""
    throws: list[Throw] = []
    verdicts = []
    for _ in range(ROUNDS):
        throws += [each for player in PLAYERS for _ in range(2) for each in battle(chance, player)]
        verdicts.append(bool(raised(throws)))
    return verdicts[-1], any(verdicts), sum(each.dice for each in throws)


def caught(chance: random.Random, dice: int, bias: float) -> bool:
    strengths = chance.choices((1, 2, 2, 3, 4), k=dice)
    return "A" in raised([volley(chance, name, strengths, bias if name == "A" else 0) for name in PLAYERS])


def main(games: int) -> None:
    chance = random.Random(1)
    at_end, ever, dice = map(sum, zip(*(fair_game(chance) for _ in range(games)), strict=True))
    print(f"{games} fair games of {dice // games} dice: raised at the end in {at_end}, after any round in {ever}")
    sizes = (50, 100, 200, 500, 1000, 2000)
    print("loaded dice seen, of 100 games\nshare loaded" + "".join(f"{size:6}" for size in sizes))
    for bias in (1, 0.5, 0.25, 0.1):
        seen = (sum(caught(chance, size, bias) for _ in range(100)) for size in sizes)
        print(f"{bias:12.0%}" + "".join(f"{count:6}" for count in seen), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
