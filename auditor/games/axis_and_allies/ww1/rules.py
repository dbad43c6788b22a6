"""What the rules of 1914 have in common: when they run, how sure they can be, and their examples."""

from collections.abc import Callable
from inspect import cleandoc
from typing import TypeVar, Unpack

from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.typed.examples import Examples
from auditor.kit import Check, Details, Finding, Handler, Located, Rule, Unread

H = TypeVar("H", bound=Handler)

_BOXED = ("axis & allies 1914", "world war i 1914")


def in_1914(rule: Rule, *moments: type, typed: bool = False) -> Callable[[H], H]:
    """As `rule.on`, for games of this edition alone; with `typed`, for their typed logs alone."""
    return rule.on(*moments, when=lambda game: game.edition.name == "1914" and (game.typed or not typed))


def breach(check: Check, game: State, at: Located, message: str, **details: Unpack[Details]) -> Finding:
    """A violation, unless the map is a variant, which may have rules of its own."""
    name = game.board.name if game.board else game.setup.name or ""
    return (check.violation if name.casefold() in _BOXED else check.ruling)(at, message, **details)


def neglect(check: Check, game: State, at: Located, message: str, **details: Unpack[Details]) -> Finding:
    """A duty of which the turn says nothing is broken only if all of the turn is there and could be read."""
    whole = game.turn.finished and not game.turn.of(Unread)
    return (check.violation if whole else check.unverified)(at, message, **details)


def examples(log: str, legal: str, illegal: str) -> Examples:
    """Two logs of 1914, with these words in place of `{}`."""
    whole = f"game Axis & Allies 1914\n{cleandoc(log)}"
    return Examples(legal=whole.replace("{}", legal), illegal=whole.replace("{}", illegal))
