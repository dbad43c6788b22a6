"""Where aircraft end the turn."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from auditor.games.axis_and_allies.events import Lineup, Move, Phase, Result
from auditor.games.axis_and_allies.facts import MOVES, RELATIONSHIPS, UNITS
from auditor.games.axis_and_allies.replay import Table, TurnEnd
from auditor.games.axis_and_allies.rules.base.doubts import (
    UNFINISHED,
    answerable,
    moves_at,
    unknown_position,
    unseen_bid,
)
from auditor.games.axis_and_allies.rules.base.kinds import at_sea, only, types_of, units_in
from auditor.games.axis_and_allies.rules.base.turn_queries import crashes, net_arrivals, won_from_enemy
from auditor.games.axis_and_allies.rules.base.unenforced import airfields, applies, general_rule, global_rule
from auditor.games.axis_and_allies.rules.base.unenforced.neutrality import (
    claimed,
    still_neutral,
    unseen_attack,
    was_attacked,
)
from auditor.games.axis_and_allies.typed_events import Declaration
from auditor.games.axis_and_allies.wording import units_text
from auditor.kit import Breach, Check, Missing, Remarks, counted

PLACE = general_rule(
    "aa/landing-place",
    summary="aircraft end the turn on land that was friendly when it began, or on a carrier with room",
    explanation="""
        Land taken in this turn is no landing place. An aircraft that flies to a wrong place after combat and stays
        there is a violation, and so is one that TripleA's whole turn leaves on the land that it helped to take. One
        that is otherwise left where it fought is unverified, as a line may be missing.

        A note such as `(land Kar)` is held to the same, and to the aircraft's range, even if the log stops before the
        flight home. It lapses if the aircraft is lost, or a later move lands it elsewhere.
    """,
)
NEUTRAL = global_rule(
    "aa/neutral-landing",
    summary="no aircraft lands in a friendly neutral, even in the turn in which it joins, unless it has been attacked",
    explanation="For Global. Whether it was ever attacked takes a save, or every turn since the first.",
    checked_by=PLACE,
)
_WHERE_TO_LAND = "land on a carrier, or on land that has been friendly all turn"


@PLACE.on(TurnEnd)
def come_down(end: TurnEnd, game: Table, check: Check) -> Remarks:
    turn = end.turn
    has_landed = turn.finished or turn.shows(Phase.NONCOMBAT_MOVE) or turn.of(Move, Phase.NONCOMBAT_MOVE)
    if turn.bid or not has_landed or not applies(game, check):
        return
    last = {move.destination: move for move in turn.of(Move) if only(game, move.units, "air")}
    if game.now.known:
        later = turn.of(Move, Phase.NONCOMBAT_MOVE)
        carriers = (move for move in later if any(unit.carrier_capacity for unit in types_of(game, move.units)))
        last = {move.origin: move for move in carriers} | last
    elif last:
        check.knows(unknown_position(game))
    won, joined = won_from_enemy(game), claimed(game)
    for territory, move in last.items():
        friendly_neutral = still_neutral(game, territory) and game.allied(turn.player, game.now.owners[territory])
        if at_sea(game, territory):
            yield from _on_deck(territory, move, game, check)
        elif territory in joined or friendly_neutral:
            yield from _in_neutral(territory, move, game)
        elif territory in won:
            came = _came(territory, game) or _victors_left(territory, game)
            yield from _on_wrong_land(territory, "was taken in this turn", move, came, game, check)
        elif game.board and game.now.known and not airfields.may_be_field(game, territory):
            yield from _on_wrong_land(territory, "is not friendly", move, _came(territory, game), game, check)


def _crashed_in(game: Table, territory: str) -> Counter[str]:
    return units_in(loss for loss in crashes(game) if loss.territory == territory)


def _came(territory: str, game: Table) -> Counter[str]:
    """The aircraft that flew there after combat, and neither flew on nor were removed."""
    came = only(game, net_arrivals(game, territory, Phase.NONCOMBAT_MOVE), "air") - _crashed_in(game, territory)
    # Those that a note sends there stay, however many others leave.
    noted = units_in(note for note in _notes(game) if note.territory == territory != note.origin)
    arrived = units_in(game.turn.moves_into(territory, Phase.NONCOMBAT_MOVE))
    return came | (noted & arrived & _certain_aircraft(game, territory))


def _victors_left(territory: str, game: Table) -> Counter[str]:
    """The aircraft that lived through the battle there and stayed. Only TripleA is sure to tell of every move."""
    turn = game.turn
    left = Counter[str]()
    if not game.log.states_consequences or not (turn.finished and turn.shows(Phase.NONCOMBAT_MOVE)):
        return left
    for fight in turn.fights:
        wins = [result for result in fight.of(Result) if (result.territory, result.winner) == (territory, turn.player)]
        lineups = [lineup for lineup in fight.of(Lineup) if lineup.side == "attacker"]
        if wins and lineups:
            left = Counter(wins[-1].survivors) & Counter(lineups[0].forces.get(turn.player))
    left.update(net_arrivals(game, territory, Phase.NONCOMBAT_MOVE))
    return only(game, left, "air") - _crashed_in(game, territory)


def _in_neutral(territory: str, move: Move, game: Table) -> Remarks:
    if (came := _came(territory, game)) and not was_attacked(game, territory):
        message = f"{units_text(came)} cannot land in {territory}, which was neutral when the turn began"
        help = "land elsewhere; it is a landing place from the turn after it joins"
        rests_on = [unseen_attack(game, territory), *moves_at(move)]
        yield Breach(move, message, help, rule=NEUTRAL, territory=territory, rests_on=rests_on)


def _on_wrong_land(territory: str, why: str, move: Move, came: Counter[str], game: Table, check: Check) -> Remarks:
    if not came:
        yield from _never_landed(territory, move, game, check)
    elif rule := answerable(PLACE, move, game, next(iter(came)), places=[territory]):
        message = f"{units_text(came)} cannot land in {territory}, which {why}"
        yield Breach(move, message, _WHERE_TO_LAND, rule=rule, territory=territory, rests_on=moves_at(move))


def _certain_aircraft(game: Table, territory: str) -> Counter[str]:
    aircraft = only(game, game.now.units_of(territory, game.turn.player), "air")
    aircraft -= units_in(move for move in game.turn.moves_into(territory) if move.mission == "kamikaze")
    return Counter({name: n for name, n in aircraft.items() if not game.now.doubt(UNITS.of(territory, name))})


def _never_landed(territory: str, move: Move, game: Table, check: Check) -> Remarks:
    left = _certain_aircraft(game, territory)
    for _, aircraft in _unflown_notes(territory, game):
        left -= aircraft
    if left and game.turn.finished and check.knows(game.ledger.about_whole(MOVES)):
        message = f"the log does not say where {units_text(left)} landed from {territory}"
        yield Missing(move, message, "add the move after combat, or the loss", territory=territory)


def _on_deck(zone: str, move: Move, game: Table, check: Check) -> Remarks:
    player, own = game.turn.player, _certain_aircraft(game, zone)
    if game.board is None or not own or not check.knows(UNITS.of(zone), RELATIONSHIPS):
        return
    places, new_carriers = airfields.places_in(game, zone), airfields.lands_on_new_carriers(game)
    ashore = Counter({name: n for name, n in own.items() if game.board.units[name].carrier_cost is None})
    surplus = ashore.total() + max(0, own.total() - ashore.total() - places)
    if not surplus or (new_carriers and any(zone in deck.zones for deck in airfields.new_decks(game))):
        return
    if move.phase != Phase.NONCOMBAT_MOVE:
        yield from _never_landed(zone, move, game, check)
        return
    room = f"carriers have {counted(places, 'place')} for them" if places else "no carrier has room for them"
    message = f"the {player} leave {units_text(ashore or own)} in {zone}, "
    message += "though no carrier can take them" if ashore else f"where {room}"
    doubts = [UNFINISHED if game.log.enforced and not game.turn.finished else None]
    if not ashore:
        doubts.append(unseen_bid(game, zone, player))
        partners = airfields.builders(game)[1:] if new_carriers else []  # they place after the mover's turn has ended
        doubts += [airfields.unseen_carrier(game, partner, {zone}) for partner in partners]
    if rule := answerable(PLACE, move, game, next(iter(ashore or own)), places=[zone]):
        help = f"land {surplus} of them elsewhere"
        yield Breach(move, message, help, rule=rule, territory=zone, rests_on=[*doubts, *moves_at(move)])


def _notes(game: Table) -> list[Declaration]:
    return [note for note in game.turn.of(Declaration) if note.topic == "landing"]


@PLACE.on(TurnEnd, when=lambda game: not game.log.states_consequences and game.edition.second_world_war)
def name_a_landing_place(end: TurnEnd, game: Table, check: Check) -> Remarks:
    """Judges the notes whose aircraft are still over their battle. Any other has become a move, or has lapsed."""
    for site in dict.fromkeys(note.origin or "" for note in _notes(game)):
        for note, aircraft in _unflown_notes(site, game):
            place, unit = note.territory or "", next(iter(aircraft))
            if (why := _unfit(site, place, aircraft, game)) and (rule := answerable(PLACE, note, game, unit)):
                message = f"{units_text(aircraft)} cannot land in {place}, which {why}"
                yield Breach(note, message, _WHERE_TO_LAND, rule=rule, rests_on=[MOVES])


def _unflown_notes(site: str, game: Table) -> Iterator[tuple[Declaration, Counter[str]]]:
    """Each note with those of its aircraft that are still there. Any that are gone are taken to have had a note."""
    turn, notes = game.turn, [note for note in _notes(game) if note.origin == site]
    flown: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    for move in turn.moves_from(site, Phase.NONCOMBAT_MOVE):
        if move.destination != site:
            flown[move.destination].update(move.units)
        elif game.at_sea(site):
            return  # they have come down on the spot, and the decks there are counted
    brought = turn.start.units_of(site, turn.player) + units_in(turn.moves_into(site, Phase.COMBAT_MOVE))
    unnoted = brought - units_in(turn.moves_from(site, Phase.COMBAT_MOVE)) - units_in(notes)
    aloft = only(game, game.now.units_of(site, turn.player), "air") - unnoted - _came(site, game)
    for note in notes:
        if aircraft := aloft & (Counter(note.units) - flown[note.territory]):
            yield note, aircraft
            aloft -= aircraft
        flown[note.territory] -= Counter(note.units)


def _unfit(site: str, place: str, aircraft: Counter[str], game: Table) -> str | None:
    """Why these aircraft certainly cannot fly from their battle to this place and stay there."""
    kinds = types_of(game, aircraft)
    if game.at_sea(place):
        if any(unit.carrier_cost is None for unit in kinds):
            return "is a sea zone, and no carrier can take them"
        # Until the turn is over, a carrier may still sail there.
        certain = game.turn.finished and not game.now.doubt(UNITS.of(place))
        arriving = Counter() if place == site else aircraft
        if certain and (_certain_aircraft(game, place) + arriving).total() > airfields.places_in(game, place):
            return "has no carrier with room for them"
    elif not airfields.may_be_field(game, place):
        return "was taken in this turn" if place in game.turn.conquered else "is not friendly"
    for unit in kinds:
        left = max(game.turn.moved.get((site, unit.name), ()), default=unit.movement)
        if place not in game.mover(unit).reach(site, left):
            return f"is out of range from {site} with {counted(left, 'move')} left"
    return None
