"""`auditor seal`."""

from pathlib import Path
from typing import Any

import click

from auditor.cli.options import Inputs, format_option, input_options, refusals
from auditor.cli.output import print_findings, refuse_to_overwrite, write


@click.command()
@input_options
@format_option("json")
@click.option("--previous", metavar="RECEIPT", help="The last receipt.  [default: the last one among FILES]")
@click.option("--output", "-o", type=click.Path(path_type=Path), help="Write the receipt to this file.")
def seal(format: str, previous: str | None, output: Path | None, **given: Any) -> None:
    """Print a receipt of an audit, to send in place of a log that would give away positions.

    Keep the log unchanged: `auditor check LOG --seal RECEIPT` proves it later.
    """
    from auditor import sealing

    inputs = Inputs(**given)
    refuse_to_overwrite(output, [*inputs.files, *inputs.rules, previous])
    report = inputs.audit()
    if errors := [finding for finding in report.findings if finding.verdict == "error"]:
        print_findings(errors)
        click.echo("Nothing was sealed, since a sealed log cannot be corrected.", err=True)
        raise click.exceptions.Exit(2)
    with refusals():
        write(sealing.seal(report, previous).text(), output)
    if report.counts["violation"]:
        click.echo("The receipt admits a violation; `auditor check` shows it.", err=True)
    raise click.exceptions.Exit(report.exit_status())
