"""The command line."""

import json
import sys
from importlib import import_module

import click

from auditor.api import audit
from auditor.core.events import as_json
from auditor.readers.written import find_title


@click.command()
@click.argument("command", type=click.Choice(["check", "events", "state", "next", "new"]))
@click.argument("files", nargs=-1, required=True)
@click.option("--rules", multiple=True)
@click.option("--set", "settings", multiple=True)
@click.option("--map", "map_")
@click.option("--format", "format_", default="text")
@click.option("--all", "everything", is_flag=True)
def main(
    command: str, files: list[str], rules: list[str], settings: list[str], map_: str, format_: str, everything: bool
) -> None:
    """Audit turns of wargames played by e-mail or forum."""
    if command == "new" and (title := find_title(" ".join(files))):
        click.echo(title.notation().first_log, nl=False)
        return
    report = audit(files, rules, dict(item.split("=", 1) for item in settings), map=map_, everything=everything)
    if command == "check" or not (report.record and report.replay):
        click.echo(import_module(f"auditor.reports.{format_}").render(report), nl=False)
        sys.exit(report.exit_status())
    elif command == "events":
        for event in report.record.events:
            click.echo(json.dumps(as_json(event)))
    else:
        click.echo(json.dumps(report.replay.position()) if command == "state" else report.replay.next_turn())
