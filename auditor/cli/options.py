"""The arguments that every command which reads a turn shares."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import click

from auditor.cli.output import print_findings

if TYPE_CHECKING:
    from auditor.core.record import Record, Replay
    from auditor.core.report import Report

F = TypeVar("F", bound=Callable[..., Any])


class Inputs(NamedTuple):
    files: Sequence[str]
    rules: Sequence[str]
    settings: dict[str, str]
    map: str | None
    trust_packs: bool

    def audit(self, **options: Any) -> "Report":
        from auditor.api import audit
        from auditor.core.sources import MAX_FILE_BYTES, Source

        typed_in = sys.stdin.buffer.read(MAX_FILE_BYTES) if "-" in self.files and sys.stdin else b""
        files = [Source("<stdin>", typed_in) if name == "-" else name for name in self.files]
        return audit(files, self.rules, self.settings, map=self.map, trust_packs=self.trust_packs, **options)

    @contextmanager
    def reading(self) -> Iterator[tuple["Record", "Replay"]]:
        """For a command that prints something other than a report: errors go to standard error, and exit 2."""
        report = self.audit()
        errors = [finding for finding in report.findings if finding.verdict == "error"]
        print_findings(errors)
        if report.record is None or report.replay is None:
            raise click.exceptions.Exit(2)
        with refusals():
            yield report.record, report.replay
        if errors:
            raise click.exceptions.Exit(2)


@contextmanager
def refusals() -> Iterator[None]:
    """Print an AuditError as a finding, and exit 2."""
    from auditor.core.errors import AuditError
    from auditor.core.findings import file_error

    try:
        yield
    except AuditError as error:
        print_findings([file_error(error)])
        raise click.exceptions.Exit(2) from None


def _pairs(context: click.Context, parameter: click.Parameter, values: Sequence[str]) -> dict[str, str]:
    for value in values:
        if "=" not in value:
            raise click.BadParameter(f"{value!r} has no value; write RULE.NAME=VALUE")
    return {key.strip(): value.strip() for key, _, value in (each.partition("=") for each in values)}


rules_option = click.option(
    "--rules", multiple=True, metavar="PACK", help="A built-in pack or a .toml file. May be repeated."
)
settings_option = click.option(
    "--set", "settings", multiple=True, metavar="RULE.NAME=VALUE", callback=_pairs, help="Change one setting."
)
_files_argument = click.argument("files", nargs=-1, required=True, type=click.Path(readable=False))
_map_option = click.option(
    "--map", type=click.Path(readable=False), metavar="GAME.xml", help="A TripleA map: its XML, folder or zip."
)
_trust_option = click.option(
    "--trust-packs", is_flag=True, help="Take an auditor.toml beside the input, or in a league's folders, as your own."
)


def input_options(command: F) -> F:
    """Adds `files`, `rules`, `settings`, `map` and `trust_packs`, which together make `Inputs`."""
    return _files_argument(rules_option(settings_option(_map_option(_trust_option(command)))))


def format_option(*formats: str) -> Callable[[F], F]:
    choice = click.Choice(formats, case_sensitive=False)
    return click.option("--format", type=choice, default=formats[0], show_default=True, help="How to print it.")
