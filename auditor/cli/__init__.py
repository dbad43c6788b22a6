"""The command line. Commands import what they need when they run, so that starting is quick."""

import atexit
import gc
import io
import sys

import click

from auditor.cli.check import check
from auditor.cli.dice import dice
from auditor.cli.logs import events, new, next_turn, state
from auditor.cli.rules import explain, rules
from auditor.cli.seal import seal
from auditor.version import __version__

_EXAMPLES = """\b
Examples:
  auditor check turn05.turn             audit a typed log
  auditor check mine.tsvg theirs.tsvg   is this my save, plus one honest turn?
  auditor new war-in-russia             start a log
  auditor explain wir/river-crossing    read a rule

Exit status: 0 no violation, 1 a violation, 2 an error in the input or the call.
"""


@click.group(
    commands=[check, rules, explain, events, state, new, next_turn, dice, seal],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=_EXAMPLES,
)
@click.version_option(__version__, prog_name="auditor")
@click.option("--debug", is_flag=True, help="If the auditor or a game fails, show the traceback.")
def cli(debug: bool) -> None:
    """Audit turns of wargames played by e-mail or forum against the players' house rules."""
    if debug:
        import logging

        logging.basicConfig(format="%(message)s")
        logging.getLogger("auditor").setLevel(logging.DEBUG)


def main() -> None:
    # Most objects live to the end, so searching them for garbage, during the run or after it, only costs time.
    atexit.register(gc.freeze)
    gc.set_threshold(500_000, 20, 20)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A redirected report is UTF-8 everywhere; a console shows what it can.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        sys.exit(cli.main(prog_name="auditor", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except click.Abort:
        sys.exit(130)
    except OSError as error:  # a full disk, say
        from auditor.cli.output import silence

        silence()
        click.echo(f"Error: cannot write {error.filename or 'the output'}: {error.strerror}", err=True)
        sys.exit(2)
    except Exception as crash:  # Python's own exit status would mean a violation
        from auditor.cli.output import print_findings
        from auditor.core.engine import fault

        print_findings([fault("the command", crash, {})])
        sys.exit(2)
