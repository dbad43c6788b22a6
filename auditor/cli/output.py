"""Writes to the terminal or to a file."""

import errno
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from auditor.core.findings import Finding


def is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def wants_colour() -> bool:
    return is_terminal() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def print_findings(findings: Iterable["Finding"]) -> None:
    from auditor.reports.text import finding_lines

    for finding in findings:
        click.echo("\n".join(finding_lines(finding, colour=wants_colour())), err=True)


def refuse_to_overwrite(output: Path | None) -> None:
    """Only a report can be made again. Any other file may be someone's one copy."""
    if output is None or not os.path.isfile(output) or not output.stat().st_size:  # noqa: PTH113 (Path's may raise)
        return
    from auditor.core.errors import UnreadableFile
    from auditor.core.sources import Source
    from auditor.reports.recognise import is_report

    try:
        problem = None if is_report(Source.from_path(output)) else "it is no report of the auditor's"
    except UnreadableFile as error:
        problem = error.message
    if problem:
        message = f"{str(output)!r} exists, and {problem}; choose another name, or delete it first"
        raise click.BadParameter(message, param_hint="--output")


def silence() -> None:
    """After a write has failed, so that the last flush does not fail too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _print(text: str) -> None:
    if sys.stdout is None:
        raise click.ClickException("cannot write the output: it is closed")
    try:
        click.echo(text, nl=False)
    except OSError as error:
        silence()
        # A reader that has gone, as `head` does, changes no exit status. Windows calls that an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise click.ClickException(f"cannot write the output: {error.strerror}") from None


def write(text: str, output: Path | None = None) -> None:
    """Print the text, or put it in a file all at once, so that a failure leaves no half of one."""
    if output is None or str(output) == "-":
        _print(text)
        return
    refuse_to_overwrite(output)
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
