"""`auditor events`, `state`, `new` and `next`: what a log holds, and how to write one."""

import json
from collections.abc import Iterator
from typing import Any

import click

from auditor import catalog
from auditor.cli.options import Inputs, format_option, input_options
from auditor.cli.output import write


@click.command()
@input_options
@format_option("json")
def events(format: str, **given: Any) -> None:
    """Print the typed events, as JSON Lines."""
    from auditor.core.events import as_json

    with Inputs(**given).reading() as (record, _):
        write("".join(json.dumps(as_json(event)) + "\n" for event in record.events))


@click.command()
@input_options
@format_option("json", "text")
def state(format: str, **given: Any) -> None:
    """Print the position after the last event."""
    from auditor.core.events import as_json

    with Inputs(**given).reading() as (_, replay):
        position = as_json(replay.position())
        write((json.dumps(position, indent=2) if format == "json" else "\n".join(_outline(position))) + "\n")


@click.command()
@click.argument("game", nargs=-1, required=True)
def new(game: tuple[str, ...]) -> None:
    """Print a commented first log for GAME: war-in-russia, classic, 1914 or russian-campaign-2."""
    from auditor.catalog import find_title
    from auditor.core.errors import did_you_mean

    name, known = " ".join(game), [title.id for title in catalog.titles()]
    title = find_title(name)
    if title is None:
        help = did_you_mean(name, known) or f"the games are {', '.join(known)}"
        raise click.BadParameter(f"{name!r} is no game with a typed log; {help}", param_hint="GAME")
    write(title.notation().first_log)


@click.command("next")
@click.option("--side", metavar="SIDE", help="Write that side's next turn, and list its units with their hexes.")
@input_options
def next_turn(side: str | None, **given: Any) -> None:
    """Print the skeleton of the coming turn, from a typed log so far."""
    from auditor.reports.phrases import safe

    with Inputs(**given).reading() as (_, replay):
        skeleton = replay.next_turn() if side is None else replay.next_turn_of(side)
        write("\n".join(map(safe, skeleton.split("\n"))))


def _outline(value: dict[str, Any], indent: str = "") -> Iterator[str]:
    from auditor.reports.phrases import safe

    for name, item in value.items():
        if isinstance(item, dict) and any(isinstance(part, dict | list) for part in item.values()):
            yield safe(f"{indent}{name}")
            yield from _outline(item, f"{indent}  ")
        elif item not in (None, {}, []):
            yield safe(f"{indent}{name}: {_inline(item)}")


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_inline(item)}" for name, item in value.items() if item is not None)
    return "; ".join(map(_inline, value)) if isinstance(value, list) else str(value)
