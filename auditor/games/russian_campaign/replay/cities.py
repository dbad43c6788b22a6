"""The German city minimum: what a log's city line amounts to, and whether it is enough."""

from typing import NamedTuple

from auditor.games.russian_campaign import settings
from auditor.games.russian_campaign.calendar import first_day
from auditor.games.russian_campaign.events import Cities
from auditor.games.russian_campaign.geography import Span
from auditor.kit import Located, Terms, name_key

_ANY_NUMBER = 999


class Holdings(NamedTuple):
    cities: Span
    major: Span
    strangers: tuple[str, ...] = ()  # names that the group's list lacks


class CityTest(NamedTuple):
    """The count at the end of a German turn."""

    at: Located
    turn: int
    needs: tuple[int, int]  # cities, or else major cities
    holdings: Holdings | None

    @property
    def met(self) -> bool | None:
        """None if the log does not settle it."""
        held, (cities, major) = self.holdings, self.needs
        if held and (held.cities.least >= cities or held.major.least >= major):
            return True
        return False if held and held.cities.most < cities and held.major.most < major else None


def needs(turn: int, terms: Terms) -> tuple[int, int] | None:
    year = str(first_day(turn).year)
    cities = terms[settings.CITIES_NEEDED].get(year, settings.CITIES_NEEDED.default.get(year))
    major = terms[settings.MAJOR_NEEDED].get(year, settings.MAJOR_NEEDED.default.get(year, _ANY_NUMBER))
    return (cities, major) if cities else None


def told(line: Cities) -> str:
    """The counts, as the line gives them."""
    total, major = (len(line.names), len(line.major_names) or None) if line.names else (line.total, line.major)
    return f"{'some' if total is None else total}{'' if major is None else f' with {major} major'}"


def holdings(line: Cities, terms: Terms, major_cities: set[str] | None) -> Holdings:
    """`major_cities` has the keys of those that the log calls major, or is None if it may have called others so."""
    held = _by_name(line, terms, major_cities) if line.names else _by_count(line)
    if terms[settings.CITIES_COUNT] == "minor-only":
        minor = Span(max(held.cities.least - held.major.most, 0), held.cities.most - held.major.least)
        return held._replace(cities=minor)
    return held


def _by_count(line: Cities) -> Holdings:
    cities = Span(line.major or 0, _ANY_NUMBER) if line.total is None else Span(line.total, line.total)
    return Holdings(cities, Span(0, cities.most) if line.major is None else Span(line.major, line.major))


def _by_name(line: Cities, terms: Terms, major_cities: set[str] | None) -> Holdings:
    """The group's own lists outrank the marks in the log."""
    names = {name_key(name): name for name in line.names}
    if terms[settings.CITIES_SCOPE] == "soviet-only":
        for home in terms[settings.HOME_CITIES]:
            names.pop(name_key(home), None)
    listed_major = set(map(name_key, terms[settings.MAJOR_CITIES]))
    listed = listed_major | set(map(name_key, (*terms[settings.CITIES], *terms[settings.HOME_CITIES])))
    strangers = names.keys() - listed if terms[settings.CITIES] else set()
    known = names.keys() - strangers
    major = listed_major or {*(major_cities or ()), *map(name_key, line.major_names)}
    is_complete = listed_major or (major and major_cities is not None)
    sure = len(known & major)
    return Holdings(
        Span(len(known), len(names)),
        Span(sure, sure + len(strangers) if is_complete else len(names)),
        tuple(name for key, name in names.items() if key in strangers),
    )
