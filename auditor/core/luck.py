"""Luck by player, in a form that a report can chart. `dice.statistics.luck` works it out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Period:
    """A player's dice in one round or, where the files have no rounds, in one file."""

    round: int | None
    file: str | None
    dice: int
    mean: float | None  # of the faces
    hits: int | None
    expected_hits: float | None
    luck_so_far: float | None  # hits less expected hits, from the start to this period's end


@dataclass(frozen=True)
class PlayerLuck:
    dice: int
    faces: dict[int, int]  # empty where the files give no faces
    mean: float | None
    hits: int | None  # None, like the next three, where no die's hit number is known
    expected_hits: float | None
    p_value: float | None  # the two-sided chance of hits this far from expected
    in_words: str | None
    exact: bool  # False if some rolls gave only an expected total, which makes `p_value` a little too large
    sure_hits: int  # those of `hits` that Low Luck gave with no roll
    unrated_dice: int  # dice that count towards neither `hits` nor `expected_hits`
    unrated_hits: int  # what those hit, where the files say
    over_time: list[Period]


@dataclass(frozen=True)
class BattleLuck:
    """One player's dice in one battle."""

    player: str
    battle: str
    file: str
    line: int | None
    event: int | None
    round: int | None
    dice: int
    hits: int
    expected_hits: float
    chance: float  # one-sided: of this few hits or, above the expected number, this many
    in_words: str


@dataclass(frozen=True)
class Luck:
    players: dict[str, PlayerLuck]
    extremes: list[BattleLuck]  # the least likely first
    battles: int  # how many they were picked from, counting each player's part in a battle
    void_rolls: int
