"""Times a typed Classic turn against a War in Russia turn: in a fresh process, and once warm."""

import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import auditor
from auditor.readers.written.axis_and_allies.syntax import parse

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
TURNS = {"Classic": SAMPLES / "classic/andersson-faulty.turn", "War in Russia": SAMPLES / "war-in-russia/faulty.turn"}
ROUNDS = 7


def cold(turn: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "auditor", "check", str(turn)], capture_output=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def warm(turn: Path) -> float:
    parse.cache_clear()
    start = time.process_time()
    auditor.audit(turn)
    return time.process_time() - start


def main() -> None:
    for measure in (cold, warm):
        rounds = [[measure(turn) for turn in TURNS.values()] for _ in range(ROUNDS)]
        classic, other = (median(times) for times in zip(*rounds, strict=True))
        figures = f"Classic {classic * 1000:.0f} ms, War in Russia {other * 1000:.0f} ms"
        print(f"{measure.__name__}: {figures}, ratio {classic / other:.2f}")


if __name__ == "__main__":
    main()
