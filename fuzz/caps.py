"""A cap on the processor time and memory of a stretch of code. Needs Linux."""

import re
import resource
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Hang(BaseException):
    """Not an Exception, which an audit would catch."""


@contextmanager
def capped(seconds: float = 10, megabytes: int = 500) -> Iterator[None]:
    """Raises Hang or MemoryError. Only this process's own time counts, so a busy machine changes little."""
    in_use = int(re.findall(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[0]) << 10
    before = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (in_use + (megabytes << 20), before[1]))
    signal.signal(signal.SIGVTALRM, _interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        resource.setrlimit(resource.RLIMIT_DATA, before)


def _interrupt(*_: object) -> None:
    raise Hang
