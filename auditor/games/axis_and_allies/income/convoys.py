"""Holds a log's convoy damage against its dice, the enemy's ships and the worth of the coast."""

from collections.abc import Iterator, Mapping, Sequence

from auditor.games.axis_and_allies.events import Income, Note, Phase, Volley, pointing
from auditor.games.axis_and_allies.facts import LINES
from auditor.games.axis_and_allies.income.blockades import Zone, convoy_zones, loss_bounds
from auditor.games.axis_and_allies.income.survey import Survey, collected, modelled_board, so_far
from auditor.games.axis_and_allies.replay import State
from auditor.games.axis_and_allies.wording import money
from auditor.kit import Breach, Check, Doubt, Missing, Remarks, Standing, counted, listed

_SIDES, _HIGHEST_HIT = 6, 3
_ROLLED = "Convoy Blockades Roll Dice For Cost"
_ALL_LINES = LINES.of(Phase.INCOME)
_COPY_ALL = "copy the whole summary from TripleA"
_CUT_SHORT = Doubt("the text lacks the line that heads the rolls, and may lack some of them", _COPY_ALL)


def check_convoys(income: Income, game: State, check: Check) -> Remarks:
    """`income` is the line that collects from the land, which follows those about convoys."""
    if any(collected(game, "territory")):
        return  # collecting twice is a fault of its own
    rolls = [roll for roll in so_far(game, Volley) if roll.purpose == "convoy"]
    costs = [note for note in game.turn.of(Note) if note.topic == "convoy_cost"]
    yield from (faults := list(_faults_of_text(income, rolls, costs, game)))
    survey = Survey(game, income) if modelled_board(game, check) else None
    if survey and survey.triggers.properties & {"blockade", "blockadezone", "immunetoblockade"}:
        check.not_checked("a trigger of this map changes the rules for convoys, which is not modelled")
        survey = None
    zones = convoy_zones(survey, game.turn.player, {roll.territory for roll in rolls}) if survey else None
    if survey and zones is not None:
        if not rolls:
            yield from _without_dice(income, zones, bool(costs), survey, check)
            return
        yield from _dice_against_ships(income, rolls, zones, check)
    if rolls and not faults and (zones is None or all(roll.territory in zones for roll in rolls)):
        yield from _loss_against_dice(income, rolls, zones, bool(costs), game)


def _faults_of_text(income: Income, rolls: Sequence[Volley], costs: Sequence[Note], game: State) -> Iterator[Breach]:
    for cost in costs:
        if cost.count != income.blockaded:
            message = f"convoy damage costs the {income.player} {money(cost.count or 0, game)}"
            yield Breach(cost, f"{message}, and {income.blockaded} is taken off their income", "the two must agree")
    seen = set()
    for roll in rolls:
        if roll.territory in seen:
            yield Breach(roll, f"convoy damage is rolled twice in {roll.territory}", "each sea zone is rolled for once")
        elif wrong := [face for face in roll.faces or () if not 1 <= face <= _SIDES]:
            yield Breach(roll, f"a convoy die in {roll.territory} shows {wrong[0]}", f"it has {_SIDES} sides")
        seen.add(roll.territory)


def _dice_against_ships(
    income: Income, rolls: Sequence[Volley], zones: Mapping[str, Zone], check: Check
) -> Iterator[Breach]:
    for roll in rolls:
        name, count = roll.territory or "", len(roll.faces or ())
        if name not in zones:
            message = f"convoy damage is rolled in {name}, where the {income.player} have no convoys to lose"
            yield Breach(roll, message, "it is rolled in the map's convoy zones, beside land that pays the power")
        elif not (dice := zones[name].dice).least <= count <= dice.most:
            message = f"{_dice(count)} rolled for convoy damage in {name}, where the enemy's units roll {dice.value}"
            yield Breach(roll, message, "roll again with the right number of dice")
    rolled = {roll.territory for roll in rolls}
    yield from _unrolled(income, {name: zone for name, zone in zones.items() if name not in rolled})
    _note_doubts(zones, check)


def _unrolled(income: Income, zones: Mapping[str, Zone]) -> Iterator[Breach]:
    owed = [
        f"{counted(zone.dice.least, 'die', 'dice')} in {name}"
        for name, zone in sorted(zones.items())
        if zone.coast and zone.dice.least
    ]
    if owed:
        message = f"the {income.player} collect with no roll for convoy damage where the enemy is owed {listed(owed)}"
        yield Breach(income, message, "roll them, and take the loss off the income", rests_on=[_ALL_LINES])


def _note_doubts(zones: Mapping[str, Zone], check: Check) -> None:
    for name, zone in zones.items():
        if (doubt := zone.dice.doubt) and not zone.dice.is_firm:
            where = "" if doubt.standing is Standing.ABSENT else f" in {name}"
            check.not_checked(f"convoy damage{where} was not checked, because {doubt.told()}", doubt.help)


def _without_dice(income: Income, zones: Mapping[str, Zone], is_stated: bool, survey: Survey, check: Check) -> Remarks:
    """With the dice switched off, each die that would have been rolled costs 1."""
    game, rolled = survey.game, survey.option(_ROLLED)
    _note_doubts(zones, check)
    lost = f"the {income.player} lose {money(income.blockaded, game)} to convoy damage"
    least = loss_bounds({name: zone.dice.least for name, zone in zones.items()}, zones)[0]
    most = loss_bounds({name: zone.dice.most for name, zone in zones.items()}, zones)[1]
    if is_stated and least:  # the cost has a line of its own only where dice are rolled
        yield from _unrolled(income, zones)
    elif is_stated and most:
        yield Missing(income, f"{lost}, and the text does not show its dice", _COPY_ALL)
    elif not least <= income.blockaded <= most:
        if rolled.value and least:
            yield from _unrolled(income, zones)
        else:
            due = f"the enemy's ships cost them {_span(least, most)}" if most else "no enemy threatens their convoys"
            yield Breach(income, f"{lost}, and {due}", "correct the income", rests_on=[_ALL_LINES])
    elif least and rolled.value:
        yield Breach(income, f"{lost} with no dice, though {rolled.why}", rests_on=[rolled.doubt], once=rolled.why)


def _loss_against_dice(
    income: Income, rolls: Sequence[Volley], zones: Mapping[str, Zone] | None, is_stated: bool, game: State
) -> Remarks:
    hits = {roll.territory or "": sum(face for face in roll.faces or () if face <= _HIGHEST_HIT) for roll in rolls}
    shown = sum(hits.values())
    least, most = loss_bounds(hits, zones) if zones else (0, shown)
    least = max(least, min(1, shown))  # dice are rolled only where there is something to lose
    if not least <= income.blockaded <= most:
        lost = f"the {income.player} lose {money(income.blockaded, game)} to convoy damage"
        message = f"{lost}, and the dice come to {shown}"
        if most < shown:
            message += f", of which their coast can lose {_span(least, most)}"
        help = f"each die that shows {_HIGHEST_HIT} or less costs its face, up to the worth of the land beside its zone"
        cut = _CUT_SHORT if income.blockaded > most and not is_stated else None
        yield Breach(pointing(income, "amount"), message, help, rests_on=[_ALL_LINES, cut])


def _dice(count: int) -> str:
    return "1 die is" if count == 1 else f"{count} dice are"


def _span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least} to {most}"
