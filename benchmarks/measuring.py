"""Times whole processes."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from math import inf
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TRIPLEA = ROOT.parent / "shared/triplea"
OVER = "OVER THE LIMIT"

Command = Sequence[str | Path]

# A child starts with its parent's peak memory, so it is started by a small process that then reports on it.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""
# An installed package has its bytecode.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float

    def against(self, peer: "Cost") -> str:
        ratios = f"{self.seconds / peer.seconds:5.2f} times (CPU {self.cpu / peer.cpu:.2f})"
        return f"{self.seconds:6.2f} s {self.megabytes:4.0f} MB {ratios}"


def python(*arguments: str | Path) -> Command:
    return [sys.executable, *arguments]


def check(*arguments: str | Path) -> Command:
    return python("-m", "auditor", "check", *arguments)


def cost(command: Command) -> Cost:
    report = subprocess.check_output(python("-c", _LAUNCHER, *command), cwd=ROOT, env=_ENVIRONMENT, text=True)
    status, seconds, cpu, peak = map(float, report.split())
    if status not in (0, 1):
        sys.exit(f"{' '.join(map(str, command))} ended with status {status:.0f}")
    return Cost(seconds, cpu, peak / (2**20 if sys.platform == "darwin" else 2**10))


def in_turn(commands: Mapping[str, Command], runs: int) -> dict[str, Cost]:
    """The medians of taking the commands in turn, so that all meet the same load. A first pass fills the caches."""
    passes = [[cost(command) for command in commands.values()] for _ in range(runs + 1)][1:]
    by_command = zip(commands, zip(*passes, strict=True), strict=True)
    return {name: Cost(*map(median, zip(*costs, strict=True))) for name, costs in by_command}


def against_first(costs: Mapping[str, Cost], limit: float = inf, megabytes: float = inf) -> list[str]:
    """A line for each cost. The first is the peer's, and the others are held to these limits."""
    (first, peer), *others = costs.items()
    lines = [f"{first:34}{peer.against(peer)}"]
    for name, each in others:
        marks = over(each.seconds / peer.seconds, limit) + over(each.megabytes, megabytes)
        lines.append(f"{name:34}{each.against(peer)}{marks}")
    return lines


def over(figure: float, limit: float) -> str:
    return f" {OVER} of {limit:g}" if figure > limit else ""
