"""The audit of a whole game's text, with its map, against the audit of its save; and how time grows with length.

    python -m benchmarks.triplea_text [RUNS]

Whole processes from a cold start, run in turn so that they meet the same load on the machine. Needs ../shared.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

TRIPLEA = Path(__file__).resolve().parents[2] / "shared/triplea"
GAME = TRIPLEA / "games/global_1940_long"
MAP = TRIPLEA / "maps/world_war_ii_global/ww2global40_2nd_edition.xml"


def cpu_seconds(arguments):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    done = subprocess.run([sys.executable, "-m", "auditor", "check", *arguments], capture_output=True, check=False)
    if done.returncode > 1:
        sys.exit(done.stdout.decode() + done.stderr.decode())
    return spent() - before


def main(runs=7):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    text = (GAME / "final.game-verbose.txt").read_text()
    with tempfile.TemporaryDirectory() as folder:
        jobs = {"save": [GAME / "final.tsvg"], "text": [GAME / "final.game-verbose.txt", "--map", MAP]}
        for rounds in (1, 5, 10):
            part = Path(folder, f"{rounds}.txt")
            part.write_text(text.partition(f"    Round: {rounds + 1}\n")[0])
            jobs[f"text to round {rounds}"] = [part, "--map", MAP]
        lines = {name: len(job[0].read_bytes().splitlines()) for name, job in jobs.items() if name != "save"}
        # The first pass fills the caches.
        passes = [[cpu_seconds(job) for job in jobs.values()] for _ in range(int(runs) + 1)][1:]
    seconds = dict(zip(jobs, map(statistics.median, zip(*passes, strict=True)), strict=True))
    print(f"{f'median of {runs}':18} CPU s  to the save  ms for each line after round 1")
    for name, took in seconds.items():
        more = lines.get(name, 0) - lines["text to round 1"]
        growth = f"{1000 * (took - seconds['text to round 1']) / more:.3f}" if more > 0 else ""
        print(f"{name:18}{took:6.2f}{took / seconds['save']:13.2f}  {growth}")


if __name__ == "__main__":
    main(*sys.argv[1:])
