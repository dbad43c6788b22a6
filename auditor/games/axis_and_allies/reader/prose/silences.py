"""The clauses that give no event: nothing is done, units stay, or the turn is over."""

from auditor.games.axis_and_allies.reader.prose.context import Context
from auditor.games.axis_and_allies.reader.prose.parts import PARTIES, Clause, Stray, classes
from auditor.games.axis_and_allies.reader.prose.topics import DENIABLE

_OF_STAYING = classes("stay left hold me they there all both other home defend to move plus with safe")


def _quiet(context: Context, clause: Clause) -> None:
    """`No combat`, `no return fire`. Whether any was due is for the rules to say."""
    context.log.mover()
    if not clause.has(*DENIABLE):
        clause.take("stack")
    clause.take_if(lambda part: part.kind != "stack" and context.side(part))
    # Of a place that the turn has moved to, `no attack in Poland` may take that move back.
    clause.take_if(lambda part: part.kind == "in" and part.name and not context.entered(context.place(part)))
    clause.finish(DENIABLE | classes("quiet air no empty there have roll dice"))


def _stay(context: Context, clause: Clause) -> None:
    """Units that stay need no order. With a second place, the clause may be a move."""
    context.log.mover()
    places = 0  # named since the last units
    for part in clause.parts:
        places = 0 if part.kind == "stack" else places + (context.is_place(part) and not context.is_mover(part))
        if places > 1:
            raise Stray(part)
    clause.take("stack", "name", "in", "number")
    clause.finish(_OF_STAYING)


def _press(context: Context, clause: Clause) -> None:
    clause.take_if(context.is_mover)
    clause.finish(classes("press attack"))


def _done(context: Context, clause: Clause) -> None:
    clause.take_if(context.power)
    clause.finish(("done", "section", "next", "round", "all", *PARTIES))


def _research(context: Context, clause: Clause) -> None:
    """Research that is done is for the notation."""
    raise Stray(clause.whole)


READERS = {"quiet": _quiet, "stay": _stay, "press": _press, "done": _done, "research": _research}
