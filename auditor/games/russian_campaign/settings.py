"""Settings that several rules share, or that the replay itself reads."""

from typing import Any, get_args

from auditor.games.russian_campaign import SECOND_EDITION
from auditor.games.russian_campaign.events import Code
from auditor.games.russian_campaign.geography import GRIDS
from auditor.games.russian_campaign.odds import Odds
from auditor.kit import Setting


def numbers_by_year(table: dict[Any, Any]) -> dict[str, int]:
    for year, number in table.items():
        if str(year) not in map(str, range(1941, 1946)) or type(number) is not int or number < 0:
            raise ValueError(f"'{year} = {number}' is not a year of the game and a whole number, such as 1943 = 10")
    return {str(year): number for year, number in table.items()}


def _results_table(table: dict[str, Any]) -> dict[str, list[str]]:
    columns = {}
    for odds, cells in table.items():
        codes = cells.replace(",", " ").split() if isinstance(cells, str) else cells
        if not isinstance(codes, list | tuple) or len(codes) != 6:
            raise ValueError(f"the column {odds} needs six results, for the die's faces 1 to 6")
        if unknown := [code for code in codes if str(code).upper() not in get_args(Code)]:
            raise ValueError(f"'{unknown[0]}' in the column {odds} is not one of {', '.join(get_args(Code))}")
        columns[str(Odds.read(odds))] = [code.upper() for code in codes]
    return columns


def _city_list(name: str, help: str) -> Setting[tuple[str, ...]]:
    return SECOND_EDITION.setting(Setting(name, (), help, parse=lambda names: tuple(map(str, names))))


GRID = SECOND_EDITION.setting(
    Setting(
        "grid",
        "unknown",
        "How the map's rows lie. It overrides a log's `grid` line; with neither, every grid is tried.",
        choices=("unknown", *(grid.value for grid in GRIDS)),
    ),
)
RESULTS_TABLE: Setting[dict[str, list[str]]] = SECOND_EDITION.setting(
    Setting(
        "results-table", {}, "Your results table: for each odds, the results of dice 1 to 6.", parse=_results_table
    ),
)
CITIES = _city_list("cities", "The cities on your map. Major ones need not be repeated here.")
MAJOR_CITIES = _city_list("major-cities", "The major cities on your map.")
HOME_CITIES = _city_list("home-cities", "The cities outside the Soviet Union, for `cities-scope=soviet-only`.")
AV_ODDS = SECOND_EDITION.setting(Setting("av-odds", 10, "The odds, to 1, of an automatic victory."))

# These belong to trc/german-city-minimum. The replay reads them, since a forfeit is part of the position.
CITIES_NEEDED = Setting(
    "cities", {"1942": 12, "1943": 10, "1944": 7}, "Cities that Germany needs, by year.", parse=numbers_by_year
)
MAJOR_NEEDED = Setting(
    "major-cities", {"1942": 8, "1943": 6, "1944": 4}, "Major cities that will do instead.", parse=numbers_by_year
)
CITIES_COUNT = Setting(
    "cities-count",
    "all",
    "Which cities make up the first number.",
    choices=("all", "minor-only"),
    answers=("all of them", "those that are not major"),
)
CITIES_SCOPE = Setting(
    "cities-scope",
    "whole-map",
    "Whether the Axis home cities count.",
    choices=("whole-map", "soviet-only"),
    answers=("yes", "no"),
)
CITY_TEST = Setting(
    "city-test",
    "every-turn",
    "Whether Germany must meet the minimum in every turn, or in one turn of each year.",
    choices=("every-turn", "once-per-year"),
)
CITY_MINIMUM: list[Setting[Any]] = [CITIES_NEEDED, MAJOR_NEEDED, CITIES_COUNT, CITIES_SCOPE, CITY_TEST]
