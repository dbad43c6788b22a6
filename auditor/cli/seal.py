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

    A secret-proof zip is written beside the log. Keep it, and send it to nobody: with it,
    `auditor check LOG --seal RECEIPT` proves the log later.
    """
    from auditor import sealing
    from auditor.reports.phrases import safe

    inputs = Inputs(**given)
    refuse_to_overwrite(output)
    report = inputs.audit()
    if errors := [finding for finding in report.findings if finding.verdict == "error"]:
        print_findings(errors)
        click.echo("Nothing was sealed, since a sealed log cannot be corrected.", err=True)
        raise click.exceptions.Exit(2)
    with refusals():
        receipt, key = sealing.seal(report, previous)
        beside = [*(source.name for source in reversed(sealing.logs_in(report))), str(output or "")]
        proof = sealing.keep(key, report.sources, sealing.folders_of(beside))
    write(receipt.text(), output)
    click.echo(safe(f"Keep {proof}, and do not send it: it holds your log, and proves this receipt."), err=True)
    if report.counts["violation"]:
        click.echo("The receipt admits a violation; `auditor check` shows it.", err=True)
    raise click.exceptions.Exit(report.exit_status())
