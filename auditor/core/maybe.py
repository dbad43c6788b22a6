"""Three-valued logic, since the input may show that a thing is so, show that it is not, or leave it open."""

from collections.abc import Iterable

Maybe = bool | None


def negate(truth: Maybe) -> Maybe:
    return None if truth is None else not truth


def any_of(truths: Iterable[Maybe]) -> Maybe:
    result: Maybe = False
    for truth in truths:
        if truth:
            return True
        if truth is None:
            result = None
    return result


def all_of(truths: Iterable[Maybe]) -> Maybe:
    return negate(any_of(map(negate, truths)))


def unanimous(truths: Iterable[Maybe]) -> Maybe:
    """The answer that every possibility gives, or None if they differ."""
    seen = set(truths)
    return seen.pop() if len(seen) == 1 else None
