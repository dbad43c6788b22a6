"""A whole audit of a save against TripleA's own time just to load it.

    python -m benchmarks.triplea_saves [SAVE] [RUNS]

Both are whole processes from a cold start, run in turn so that they meet the same load on the machine. Needs a Unix,
a JDK, Debian's triplea package and the driver in ../shared.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

TRIPLEA = Path(__file__).resolve().parents[2] / "shared/triplea"


def measure(command):
    """Seconds on the clock, seconds of CPU, and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command[0]} ended with status {process.returncode}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def main(save=TRIPLEA / "games/global_1940_long/final.tsvg", runs=7):
    commands = {
        "auditor check": [sys.executable, "-m", "auditor", "check", save],
        "TripleA's load": [TRIPLEA / "driver/run.sh", f"bench={save}", "repeat=1"],
    }
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    rounds = [[measure(command) for command in commands.values()] for _ in range(int(runs) + 1)]
    # The first round compiles the driver and fills the caches.
    medians = [
        [statistics.median(figures) for figures in zip(*each, strict=True)] for each in zip(*rounds[1:], strict=True)
    ]
    print(f"{f'median of {runs}':16} clock s   CPU s  memory MB")
    for name, (clock, cpu, memory) in zip(commands, medians, strict=True):
        print(f"{name:16}{clock:8.2f}{cpu:8.2f}{memory:11.0f}")
    print(f"{'ratio':16}{medians[0][0] / medians[1][0]:8.2f}{medians[0][1] / medians[1][1]:8.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
