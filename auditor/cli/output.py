"""Writes to the terminal or to a file."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from auditor.core.findings import Finding

_REPORTS = (".html", ".json", ".sarif")  # never read as turns, so a league's folder may hold them


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def print_findings(findings: Iterable["Finding"]) -> None:
    from auditor.reports.text import finding_lines

    for finding in findings:
        click.echo("\n".join(finding_lines(finding, colour=wants_colour())), err=True)


def refuse_to_overwrite(output: Path | None, inputs: Iterable[str | None]) -> None:
    if output and output.is_file():
        for path in (Path(name) for name in inputs if name and Path(name).exists()):
            in_folder = output.resolve().is_relative_to(path.resolve()) and output.suffix.lower() not in _REPORTS
            if in_folder or output.samefile(path):
                raise click.BadParameter(f"{str(output)!r} is one of the inputs", param_hint="--output")


def write(text: str, output: Path | None = None) -> None:
    """Print the text, or put it in a file all at once, so that a failure leaves no half of one."""
    if output is None or str(output) == "-":
        click.echo(text, nl=False)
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
