"""`auditor check FOLDER`: a league's games, on all cores."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click

from auditor.cli.options import Inputs
from auditor.cli.output import is_terminal, refuse_to_overwrite, wants_colour, write
from auditor.core.report import exit_status
from auditor.league import Job, audit_folders
from auditor.reports import standings as tables

_BATCHES_PER_CORE = 16


def check_folders(
    inputs: Inputs, format: str, output: Path | None, *, strict: bool, whole_log: bool, verbose: bool, jobs: int | None
) -> int:
    index = _index_file(output) if format == "html" else None
    pages = index and index.with_name("games" if index.name == "index.html" else f"{index.stem}-games")
    for page in (index, *(pages.glob("game-*.html") if pages else ())):
        refuse_to_overwrite(page)
    job = Job(
        inputs.rules,
        inputs.settings,
        inputs.map,
        inputs.trust_packs,
        whole_log,
        verbose,
        keep_findings=format in ("json", "sarif"),
        tells_secrets=format == "text" and output is None and is_terminal(),
        pages=pages,
    )
    cores = jobs or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
    # Workers leave Ctrl-C to this process, which ends quietly.
    pool = ProcessPoolExecutor(min(cores, 60), initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))

    def spread(stage: str, work: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
        batch = 1 + len(items) // (cores * _BATCHES_PER_CORE)
        results = pool.map(work, items, chunksize=batch) if min(cores, len(items)) > 1 else map(work, items)
        with click.progressbar(results, len(items), stage, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
            yield from bar

    try:
        if pages:
            pages.mkdir(parents=True, exist_ok=True)
        standings = audit_folders([Path(name) for name in inputs.files], job, spread)
    except OSError as error:
        raise click.ClickException(f"cannot write {error.filename!r}: {error.strerror}") from None
    finally:
        pool.shutdown(cancel_futures=True)
    for game in standings.games:
        game.page = f"{pages.name}/{game.page}" if pages else None
    write(tables.render(standings, format, colour=output is None and wants_colour(), verbose=verbose), index or output)
    return exit_status(standings.counts, strict=strict)


def _index_file(output: Path | None) -> Path:
    if output is None:
        raise click.UsageError("a league's HTML is an index and a page a game, so it needs --output FOLDER")
    return output if output.suffix.lower() in (".html", ".htm") else output / "index.html"
