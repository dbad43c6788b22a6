"""Time and memory against the size of a VASSAL log: `python -m benchmarks.vassal [MB...]`.

A size is what the archive unpacks to. Each log is audited in a process of its own, and the time and memory of an audit
of a tiny log are taken off. Needs a Unix.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.vassal.recorder import move, piece, roll, seats, vlog

AUDIT = "import auditor, sys; sys.exit(auditor.audit(sys.argv[1]).exit_status())"


def many_pieces(megabytes):
    """As in a real large game, nearly all is the pieces' traits."""
    traits = "/macro;" + "trait," * 600 + "\t"
    pieces = (piece(id, f"Unit {id}", id, id).replace("/mark;", traits + "mark;") for id in range(megabytes * 138))
    return vlog([*seats(), *pieces], [roll(3)])


def many_steps(megabytes):
    """The worst case: nothing but short steps, each of which is an event."""
    steps = (
        move(n % 500, f"Unit {n % 500}", (n % 23 + 1, n % 97), (n % 19 + 1, n % 89)) if n % 4 else roll(n % 6 + 1)
        for n in range(megabytes * 4700)
    )
    return vlog([*seats(), *(piece(id, f"Unit {id}", id, id) for id in range(500))], steps)


def measure(shape, megabytes):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.vlog")
        # A child starts with its parent's peak memory, so the log is built in another.
        subprocess.run([sys.executable, "-m", __spec__.name, "write", shape, str(megabytes), path], check=True)
        _, status, usage = os.wait4(os.posix_spawn(sys.executable, [sys.executable, "-c", AUDIT, path], os.environ), 0)
        assert status == 0
        size = zipfile.ZipFile(path).getinfo("savedGame").file_size / 2**20
    return size, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main(sizes):
    print("shape        unpacked MB  CPU s  ms per MB  memory MB  memory / size")
    _, idle_time, idle_memory = measure("many_pieces", 0)
    for shape in ("many_pieces", "many_steps"):
        for megabytes in sizes:
            size, time, memory = measure(shape, megabytes)
            time, memory = time - idle_time, memory - idle_memory
            print(f"{shape:12}{size:12.0f}{time:7.2f}{time / size * 1000:11.1f}{memory:11.0f}{memory / size:15.2f}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["write"]:
        Path(sys.argv[4]).write_bytes(globals()[sys.argv[2]](int(sys.argv[3])))
    else:
        main([int(size) for size in sys.argv[1:]] or [14, 56, 224])
