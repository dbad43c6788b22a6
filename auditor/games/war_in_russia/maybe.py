"""Three-valued logic, since a log may show that a thing is so, show that it is not, or leave it open."""

from collections.abc import Iterable

Maybe = bool | None


def all_of(*values: Maybe) -> Maybe:
    return False if False in values else None if None in values else True


def any_of(values: Iterable[Maybe]) -> Maybe:
    seen = set(values)
    return True if True in seen else None if None in seen else False


def negated(value: Maybe) -> Maybe:
    return None if value is None else not value


def agreed(values: Iterable[Maybe]) -> Maybe:
    """The answer that every possibility gives, such as each of the three grids."""
    seen = set(values)
    return seen.pop() if len(seen) == 1 else None
