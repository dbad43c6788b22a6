"""What the page offers before Python has started in it: the games, the packs and the samples."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from auditor import __version__
from auditor.core.packs import builtin, builtin_names
from auditor.folders.survey import NOT_TURNS
from auditor.readers.written import TITLES
from web.bridge import audits, files

_DOCUMENTED = re.compile(r"^ *\$ auditor check ((?:samples/\S+ ?)+)$", re.MULTILINE)


def contents(root: Path) -> dict[str, Any]:
    packs = [builtin(name) for name in builtin_names()]
    return {
        "version": __version__,
        "games": [{"id": title.id, "name": title.name} for title in TITLES],
        "packs": [{"id": pack.id, "name": pack.name} for pack in packs if pack.id != "dice"],
        "samples": [_sample(paths, root) for paths in sorted(set(_sets_of_files(root)))],
        "samplePacks": [path.relative_to(root).as_posix() for path in sorted(root.glob("samples/**/*.toml"))],
    }


def _sets_of_files(root: Path) -> Iterator[tuple[Path, ...]]:
    """The files that the manual checks together, and then each other sample by itself."""
    unused = {path for path in root.glob("samples/**/*.*") if path.suffix not in (*NOT_TURNS, ".md")}
    for page in root.glob("docs/*.md"):
        for arguments in _DOCUMENTED.findall(page.read_text(encoding="utf-8")):
            named = [root / name for name in arguments.split()]
            paths = [each for path in named for each in (sorted(path.iterdir()) if path.is_dir() else [path])]
            if all(path.is_file() for path in paths):
                unused -= set(paths)
                yield tuple(paths)
    yield from ((path,) for path in unused)


def _sample(paths: tuple[Path, ...], root: Path) -> dict[str, Any]:
    maps = sorted(paths[0].parent.glob("*.xml"))[:1]
    turns = [_file(path) for path in paths]
    facts = files.examine(turns[0])
    outcome = audits.audit(["html", "markdown", "bbcode"], files=turns, map=_file(maps[0]) if maps else None)
    for mark in outcome["marks"]:
        if mark["rule"] == "input/auditor-fault":
            raise RuntimeError(f"{paths[-1]}: {mark['message']}")
    return {
        "group": facts["title"] if facts["kind"] == "typed log" else facts["kind"].partition(" ")[0],
        "label": " + ".join(path.name for path in paths) if len(paths) < 3 else f"{paths[0].parent.name}, all turns",
        "paths": [path.relative_to(root).as_posix() for path in (*paths, *maps)],
        "verdict": outcome["verdict"],
        "tone": outcome["tone"],
    }


def _file(path: Path) -> files.File:
    return {"name": path.name, "data": path.read_bytes()}
