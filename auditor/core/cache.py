"""Keeps what is slow to build from one run to the next: the grammars' parse tables and pydantic's schemas.

Both are pickled, so the cache may live only in a folder that no other user can write to. Without one, all is rebuilt.
"""

import os
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

T = TypeVar("T")


def cache_file(name: str, variant: str) -> Path | None:
    """A file of its own for each installation, version of Python and `variant`."""
    try:
        home = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
        folder = (Path(home) if home and Path(home).is_absolute() else Path.home() / ".cache") / "pbem-auditor"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    is_private = sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
    if not (is_private and os.access(folder, os.W_OK)):
        return None
    return folder / f"{name}-{zlib.crc32(ascii((__file__, sys.version, variant)).encode()):08x}.cache"


def remembered(name: str, variant: str, build: Callable[[], T]) -> T:
    """What `build` gave in an earlier run, unless one of our modules that it may have used has changed since."""
    path = cache_file(name, variant)
    if path is None:
        return build()
    with suppress(Exception), path.open("rb") as file:  # a missing or damaged file is only rebuilt
        if all(_changed_at(module) == time for module, time in pickle.load(file).items()):
            return cast("T", pickle.load(file))
    value = build()
    ours = (module.__file__ for key, module in list(sys.modules.items()) if key.startswith("auditor."))
    draft = path.with_suffix(f".{os.getpid()}")
    with suppress(OSError, pickle.PicklingError, AttributeError):
        draft.write_bytes(pickle.dumps({file: _changed_at(file) for file in ours if file}) + pickle.dumps(value))
        draft.replace(path)
    return value


@cache
def _changed_at(file: str) -> int:
    return os.stat(file).st_mtime_ns  # noqa: PTH116 - making a Path takes longer than the call
