"""Runs inside Pyodide at build time, and packs up all the Python that the page needs, ready to start.

Auditing the samples here proves that the package runs on Pyodide. It also makes the parsers' tables, and shows which
modules are worth sending as bytecode; a browser would otherwise make both anew at every visit.
"""

import json
import marshal
import sys
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from web.contents import contents

_NO_SOURCE_TO_CHECK = bytes([1, *[0] * 11])  # the rest of a .pyc file's header, as in PEP 552


def prepare(home: Path, checkout: Path, stage: Path) -> None:
    (stage / "contents.json").write_text(json.dumps(contents(checkout)), encoding="utf-8")
    used = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    used |= {str(path) for path in (home / "auditor").rglob("*.py")}
    paths = sorted(path for path in home.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    _pack(stage / "python.zip", home, ((str(path.relative_to(home)), path.read_bytes()) for path in paths), used)
    library = next(Path(entry) for entry in sys.path if entry.endswith(".zip"))
    with ZipFile(library) as archive:
        _pack(stage / "python_stdlib.zip", library, ((name, archive.read(name)) for name in archive.namelist()), used)


def _pack(target: Path, root: Path, files: Iterable[tuple[str, bytes]], used: set[str]) -> None:
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=9) as archive:
        for name, data in files:
            if name.endswith(".py") and str(root / name) in used:
                code = compile(data, str(root / name), "exec", dont_inherit=True)
                archive.writestr(f"{name}c", MAGIC_NUMBER + _NO_SOURCE_TO_CHECK + marshal.dumps(code))
            else:
                archive.writestr(name, data)
