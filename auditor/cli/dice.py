"""`auditor dice`: luck by player."""

import json
from typing import Any

import click

from auditor.cli.options import Inputs, format_option, input_options
from auditor.cli.output import print_findings, write


@click.command()
@input_options
@click.option(
    "--turn", "--round", type=click.IntRange(min=0), metavar="N", help="Count only the dice of this turn (round)."
)
@format_option("text", "json")
def dice(format: str, turn: int | None, **given: Any) -> None:
    """Show each player's luck: faces, hits against expected hits, and how rare that is."""
    from auditor.core.events import as_json
    from auditor.dice import text
    from auditor.dice.statistics import luck
    from auditor.reports.phrases import safe

    report = Inputs(**given).audit(everything=True)
    errors = [finding for finding in report.findings if finding.verdict == "error"]
    print_findings(errors)
    result = luck(report, turn=turn)
    if format == "json":
        write(json.dumps(as_json(result), indent=2) + "\n")
    elif report.record:
        write("".join(f"{safe(line)}\n" for line in text.lines(result)))
        print_findings(finding for finding in report.findings if finding.rule == "dice/unlikely")
    if errors:
        raise click.exceptions.Exit(2)
