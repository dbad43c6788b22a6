"""Writes to the terminal or to a file."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from auditor.core.findings import Finding


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def print_findings(findings: Iterable["Finding"]) -> None:
    from auditor.reports.text import finding_lines

    for finding in findings:
        click.echo("\n".join(finding_lines(finding, colour=wants_colour())), err=True)


def refuse_to_overwrite(output: Path | None, inputs: Iterable[str | None]) -> None:
    if output and output.is_file():
        for path in (Path(name) for name in inputs if name and Path(name).exists()):
            if output.samefile(path) or (output.resolve().is_relative_to(path.resolve()) and not _is_report(output)):
                raise click.BadParameter(f"{str(output)!r} is one of the inputs", param_hint="--output")


def _is_report(path: Path) -> bool:
    """A league's folder may hold its own earlier reports."""
    from auditor.folders.survey import is_paperwork

    return path.suffix.lower() in (".html", ".json", ".sarif") and is_paperwork(path)


def _print(text: str) -> None:
    """A reader that has gone, as `head` does, changes no exit status."""
    try:
        click.echo(text, nl=False)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush would fail too


def write(text: str, output: Path | None = None) -> None:
    """Print the text, or put it in a file all at once, so that a failure leaves no half of one."""
    if output is None or str(output) == "-":
        _print(text)
        return
    is_device = output.exists() and not output.is_file()
    target = output if is_device else output.resolve()
    draft = target if is_device else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.write_text(text, encoding="utf-8", errors="replace")
        if not is_device:
            draft.replace(target)
    except OSError as error:
        raise click.ClickException(f"cannot write {str(output)!r}: {error.strerror}") from None
    finally:
        if not is_device and draft.exists():
            draft.unlink()
