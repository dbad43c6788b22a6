"""The third pass: resolved statements to events.

A statement's handler has the name of its kind. It is given the `Log`, to which it adds, and the statement's parts.
"""

from collections.abc import Callable, Mapping

from auditor.games.axis_and_allies.reader.infer import economy, fights, headings, moves, outcomes, volleys

Handlers = Mapping[str, Callable[..., None]]

HANDLERS: Handlers = {
    handler.__name__: handler
    for topic in (headings, economy, moves, fights, volleys, outcomes)
    for handler in topic.HANDLERS
}
