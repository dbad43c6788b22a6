"""Time and memory against the size of a VASSAL log: `python -m benchmarks.vassal [MB...]`.

A size is what the archive unpacks to. Each log is audited in a process of its own, and the time and memory of an audit
of a tiny log are taken off. Needs a Unix.
"""

import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.measuring import Cost, check, cost
from tests.vassal.recorder import move, piece, roll, seats, vlog


def many_pieces(megabytes: int) -> bytes:
    """As in a real large game, nearly all is the pieces' traits."""
    traits = "/macro;" + "trait," * 600 + "\t"
    pieces = (piece(id, f"Unit {id}", id, id).replace("/mark;", traits + "mark;") for id in range(megabytes * 138))
    return bytes(vlog([*seats(), *pieces], [roll(3)]))


def many_steps(megabytes: int) -> bytes:
    """A hard case: nothing but short steps, each of which is an event, in the densest encoding."""
    steps = (
        move(n % 500, f"Unit {n % 500}", (n % 23 + 1, n % 97), (n % 19 + 1, n % 89)) if n % 4 else roll(n % 6 + 1)
        for n in range(megabytes * 11500)
    )
    return bytes(vlog([*seats(), *(piece(id, f"Unit {id}", id, id) for id in range(500))], steps, encoding="plain"))


def measure(shape: Callable[[int], bytes], megabytes: int) -> tuple[float, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.vlog")
        path.write_bytes(shape(megabytes))
        with zipfile.ZipFile(path) as archive:
            return archive.getinfo("savedGame").file_size / 2**20, cost(check(path))


def main(sizes: list[int]) -> None:
    print("shape        unpacked MB  CPU s  ms per MB  memory MB  memory / size")
    _, idle = measure(many_pieces, 0)
    for shape in (many_pieces, many_steps):
        for megabytes in sizes:
            size, spent = measure(shape, megabytes)
            time, memory = spent.cpu - idle.cpu, spent.megabytes - idle.megabytes
            ratios = f"{time / size * 1000:11.1f}{memory:11.0f}{memory / size:15.2f}"
            print(f"{shape.__name__:12}{size:12.0f}{time:7.2f}{ratios}")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [14, 56, 224])
