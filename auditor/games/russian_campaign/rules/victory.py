"""How the game may end early: never by sudden death, and by forfeit if Germany holds too few cities."""

from auditor.games.russian_campaign import facts, settings
from auditor.games.russian_campaign.calendar import first_day, turn_name
from auditor.games.russian_campaign.events import Attack, Claim, Move, Replacement
from auditor.games.russian_campaign.replay.cities import CityTest, needs
from auditor.games.russian_campaign.replay.state import State
from auditor.games.russian_campaign.rules import other_reading, rule_24
from auditor.kit import Breach, Check, Event, Missing, Notice, Query, Remarks, did_you_mean

_GIVE_COUNT = "end the German second impulse with a line such as `cities 11, 5 major`"

NO_SUDDEN_DEATH = rule_24(
    "trc/no-sudden-death",
    summary="nobody wins by sudden death",
    explanation="""
        Play goes on when a side holds the objectives of the first edition. A win claimed on other grounds than those,
        a forfeit or a resignation is left to a judge.
    """,
)


@NO_SUDDEN_DEATH.on(Claim)
def claim_a_win(claim: Claim, game: State, check: Check) -> Remarks:
    if claim.grounds == "sudden death":
        message = "a win is claimed by sudden death, which the second edition does not have"
        yield Breach(claim, message, "play on")
    elif claim.grounds == "other" and game.result is None:
        message = "a win is claimed on grounds that the log cannot show"
        yield Query(claim, message, "a judge must confirm it; sudden death is no longer a way to win")


MINIMUM = rule_24(
    "trc/german-city-minimum",
    summary=(
        "Germany forfeits if it ends {city-test:a turn|every turn} of a year with fewer cities than {cities}, and"
        " fewer major cities than {major-cities}"
    ),
    explanation="""
        It needs 12 cities or 8 major ones in 1942, 10 or 6 in 1943, and 7 or 4 in 1944, at the end of its second
        impulse, even where mud cancels that impulse. Falling short once loses. Major cities count among the cities,
        and so do the Axis home cities: agree on that before you start, since it can decide a game.

        A forfeit is no offence, and is reported as the game's result. Playing on after it is a violation, and so is
        claiming one that is not due.
    """,
    settings=settings.CITY_MINIMUM,
)


@MINIMUM.on(CityTest)
def count_cities(test: CityTest, game: State, check: Check) -> Remarks:
    held, when = test.holdings, turn_name(test.turn)
    if held is None:
        message = f"the cities that Germany holds at the end of {when} are not given"
        yield Missing(test.at, message, _GIVE_COUNT, once="count")
    elif test.met is None and held.strangers:
        stranger = held.strangers[0]
        near = did_you_mean(stranger, (*check[settings.CITIES], *check[settings.MAJOR_CITIES]))
        message = f"Germany meets its minimum only if '{stranger}' counts, and your pack lists no such city"
        yield Missing(
            test.at, message, near or f"if it counts as a city, add it to your pack's list, {settings.CITIES.key}"
        )
    elif test.met is None:
        message = f"whether Germany meets its minimum in {when} depends on a count that the line leaves out"
        yield Missing(test.at, message, "give both counts, as in `cities 9, 6 major`")
    elif game.result and game.result.at is test.at:
        help = f"if you count the cities otherwise, see {settings.CITIES_SCOPE.key} and {settings.CITY_TEST.key}"
        yield Notice(test.at, f"game result: Germany forfeits and the Soviet side wins. {_tally(test)}", help)
    elif not test.met:
        yield Notice(test.at, _tally(test), "it must meet the minimum in one turn of this year")


def _tally(test: CityTest) -> str:
    assert test.holdings
    cities, major = (
        str(span.least) if span.least == span.most else f"at most {span.most}" if not test.met else f"{span.least}+"
        for span in (test.holdings.cities, test.holdings.major)
    )
    needed = f"it needs {test.needs[0]} cities or {test.needs[1]} major"
    return f"Germany ends {turn_name(test.turn)} with {cities} cities and {major} major; {needed}"


@MINIMUM.on(Move, Attack, Replacement)
def play_on(event: Event, game: State, check: Check) -> Remarks:
    result = game.result
    if result and result.reason == "forfeit" and result.turn:
        message = f"play goes on, although Germany forfeited the game in {turn_name(result.turn)}"
        help = f"stop, or correct the city count; {other_reading(settings.CITY_TEST, 'once-per-year')}"
        doubt = facts.really_moved(event)
        yield Breach(event, message, help, rests_on=[doubt], once=("played on", doubt))


@MINIMUM.on(Claim)
def claim_a_forfeit(claim: Claim, game: State, check: Check) -> Remarks:
    if claim.grounds == "resignation":
        winner = {"Axis": "the Soviet side", "Soviet": "the Axis"}.get(claim.side or game.clock.side or "")
        yield Notice(claim, f"game result: {winner or 'the other side'} wins by resignation")
    if claim.grounds != "forfeit" or game.result:
        return
    turn = game.clock.turn
    if turn is None:
        yield Missing(claim, "a forfeit is claimed in a turn that is not known", facts.ADD_HEADING, once="date")
        return
    test, last_test = game.city_tests.get(turn), game.city_tests.get(turn - 1)
    safe_last_turn = needs(turn - 1, check.terms) is None or (last_test and last_test.met)
    if needs(turn, check.terms) is None and safe_last_turn:
        yield Breach(claim, f"a forfeit is claimed, but {turn_name(turn)} has no city minimum", "play on")
    elif test and (test.met or (test.met is False and first_day(turn + 1).month != 1)):
        yield Breach(claim, f"a forfeit is claimed that is not due. {_tally(test)}", "play on")
    elif game.clock.side == "Axis" and game.clock.impulse == 1 and test is None and safe_last_turn:
        message = "a forfeit is claimed in the first impulse, but cities are counted only at the end of the second"
        yield Breach(claim, message, "play the second impulse first")
    else:
        message = "a forfeit is claimed, but the log has no count from the end of a German second impulse to show it"
        yield Missing(claim, message, _GIVE_COUNT)
