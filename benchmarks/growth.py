"""How the cost grows with the input."""

import gc
import shutil
import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import auditor
from benchmarks import inputs, vassal
from benchmarks.measuring import TRIPLEA, against_first, check, in_turn, over


def ten_times() -> Iterator[str]:
    """Ten times the input, against the usual. Measured within one process, so that start-up hides nothing."""
    history = (TRIPLEA / "games/classic_long/final.game-verbose.txt").read_text()
    tenth = history[: history.index("\n\n", len(history) // 10)]
    pairs: dict[str, tuple[str | bytes, str | bytes]] = {
        "War in Russia, 1,000 lines": (inputs.war_in_russia(1_000), inputs.war_in_russia(10_000)),
        "Classic, 10 rounds": (inputs.classic(10), inputs.classic(100)),
        "Classic, a turn of 180 moves": (inputs.long_turn(180), inputs.long_turn(1_800)),
        "Russian Campaign, 60 attacks": (inputs.russian_campaign(60), inputs.russian_campaign(600)),
        "TripleA text, 2 rounds": (tenth, history),
        "TripleA save, 2 rounds": (
            (TRIPLEA / "games/classic/t10-r2-Americans.tsvg").read_bytes(),
            (TRIPLEA / "games/classic_long/final.tsvg").read_bytes(),
        ),
        "VASSAL log, 1 MB": (vassal.many_steps(1), vassal.many_steps(10)),
    }
    for name, pair in pairs.items():
        usual, large = (each.encode() if isinstance(each, str) else each for each in pair)
        times = [(_cpu(usual), _cpu(large)) for _ in range(6)][1:]
        slower = median(second / first for first, second in times)
        larger = _memory(large) / _memory(usual)
        yield f"{name:34}{slower:5.1f} times the time, {larger:4.1f} times the memory{over(max(slower, larger), 12)}"


def _audit(data: bytes) -> None:
    errors = [each.message for each in auditor.audit(auditor.Source("input", data)).findings if each.verdict == "error"]
    if errors:
        raise SystemExit(f"the input has an error: {errors[0]}")


def _cpu(data: bytes) -> float:
    _forget()
    start = time.process_time()
    _audit(data)
    return time.process_time() - start


def _memory(data: bytes) -> int:
    _forget()
    tracemalloc.start()
    _audit(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _forget() -> None:
    """Empty our caches of parsed lines, which would let a second audit of the same input skip the parser."""
    gc.collect()
    for cached in gc.get_objects():
        is_ours = type(cached).__name__ == "_lru_cache_wrapper" and cached.__module__.startswith("auditor.")
        if is_ours and cached.cache_parameters()["maxsize"]:
            cached.cache_clear()


def league() -> Iterator[str]:
    """A league of 200 games on two cores against one, and its memory against that of 20."""
    game = TRIPLEA / "games/classic"
    with TemporaryDirectory() as folder:
        for size in (20, 200):
            for number in range(size):
                home = Path(folder, str(size), f"game-{number}")
                home.mkdir(parents=True)
                for save in sorted(game.glob("t*.tsvg"))[number % 10 :][:2]:
                    shutil.copy(save, home)
        commands = {
            "200 games, one core": check(f"{folder}/200", "--jobs", "1"),
            "200 games, two cores": check(f"{folder}/200", "--jobs", "2"),
            "20 games, one core": check(f"{folder}/20", "--jobs", "1"),
        }
        yield from against_first(in_turn(commands, runs=2))
