"""Forges loads, landings and other moves in real summaries. The engine's own data shows each to be illegal."""

import json
import re
from collections import Counter
from functools import cache

import pytest

from tests.axis_and_allies.test_mutations import MAPS, forgeries, read_game

INDENT = " " * 12
EARLY_EDITIONS = ("classic", "revised")
MOVE = re.compile(r" {12}(\d.*) moved from (.+) to (.+)")
TROOPS = {"infantry", "armour", "artillery", "artilleries", "mech_infantry", "mech_infantrys", "aaGun", "aaGuns"}


class Move:
    def __init__(self, match, game):
        self.listed, self.origin, self.destination = match.groups()
        self.units = Counter({name: int(count) for count, name in re.findall(r"(\d+) (\w+)", self.listed)})
        self.ships = self.units["transport"] + self.units["transports"]
        self.troops = sum(self.units[name] for name in TROOPS)
        wet = [not game.on_land(name) for name in (self.origin, self.destination)]
        self.boards, self.lands = self.troops and wet == [False, True], self.troops and wet == [True, False]


def move_on(line):
    """The line's move, unless the engine's position before its turn is not on file."""
    match = MOVE.fullmatch(line.text)
    return match and before(line) and Move(match, line.game)


def moves_in(texts, game):
    return [Move(match, game) for match in map(MOVE.fullmatch, texts) if match]


@cache
def _position(game, round_, player):
    files = [game.folder / "start.truth.json", *sorted(game.folder.glob("t*.truth.json"))]
    found = [n for n, path in enumerate(files) if path.name.endswith(f"-r{round_}-{player}.truth.json")]
    return found and json.loads(files[found[0] - 1].read_text())


def before(line):
    shares_its_turn = line.player == "Americans" and line.game.folder.name == "v3_1941"
    return not shares_its_turn and _position(line.game, line.round, line.player)


def stood(line, place, unit=None, owner=None):
    rows = before(line)["territories"][place]["units"]
    return sum(count for who, name, count, *_ in rows if unit in (None, name) and owner in (None, who))


def transports_ever_in(line, zone):
    arrivals = (move.ships for move in moves_in(line.turn, line.game) if move.destination == zone)
    return stood(line, zone, "transport") + sum(arrivals)


def coasts(line, place, *, land):
    return [name for name in sorted(line.game.territories[place]["neighbours"]) if line.game.on_land(name) == land]


def enemy_of(line):
    return "British" if line.player in ("Germans", "Italians") else None if line.player == "Japanese" else "Germans"


def at_war(line):
    """In Global, only Europe's war is on from the start."""
    return line.game.folder.name != "global_1940" or line.player in ("Germans", "Italians", "British")


def moved(units, origin, destination):
    return f"{INDENT}{units} moved from {origin} to {destination}"


def with_line(line, added):
    return {line.number: f"{line.text}\n{added}"}


def with_edits(line, *additions):
    """Puts units on the board before the turn's first move, as agreed edits do."""
    first = next(other for other in line.game.lines if other.turn is line.turn)
    edits = (f"{INDENT}EDIT: Adding units owned by {owner} to {place}: {units}" for owner, place, units in additions)
    return first.phase in ("Purchase Units", "Research Technology") and with_line(first, "\n".join(edits))


def with_edit(line, *addition):
    return with_edits(line, addition)


def both(*changes):
    return all(changes) and {number: text for change in changes for number, text in change.items()}


def more_board_than_the_ships_hold(line):
    move = move_on(line)
    if not (move and move.boards):
        return None
    extra = f"{2 * transports_ever_in(line, move.destination)} infantry"
    return both(
        with_edit(line, line.player, move.origin, extra), with_line(line, moved(extra, move.origin, move.destination))
    )


def troops_board_where_there_is_no_ship(line):
    move = move_on(line)
    if not (move and move.units.keys() == {"infantry"} and line.game.on_land(move.origin)):
        return None
    empty = [zone for zone in coasts(line, move.origin, land=False) if not transports_ever_in(line, zone)]
    return empty and line.game.on_land(move.destination) and {line.number: moved(move.listed, move.origin, empty[0])}


def a_laden_ship_leaves_one_unit_behind(line):
    move = move_on(line)
    alone = move and move.ships and transports_ever_in(line, move.origin) == move.ships
    return alone and (text := line.bump(r"(\d+) infantry", -1)) and {line.number: text}


def a_transport_unloads_into_two_territories(line):
    move = move_on(line)
    if not (move and move.lands and move.troops == 2 and transports_ever_in(line, move.origin) == 1):
        return None
    others = [name for name in coasts(line, move.origin, land=True) if name != move.destination]
    if not others or (line.game.folder.name, line.phase) == ("classic", "Non Combat Move"):
        return None
    first, second = move.units.elements()
    rows = moved(f"1 {first}", move.origin, others[0]), moved(f"1 {second}", move.origin, move.destination)
    return {line.number: "\n".join(rows)}


def a_transport_sails_on_after_unloading(line):
    move = move_on(line)
    if not (move and move.lands and transports_ever_in(line, move.origin) == 1):
        return None
    if sum(other.lands for other in moves_in(line.turn, line.game) if other.origin == move.origin) > 1:
        return None
    takes_land = " take " in line.game.texts[line.number]
    return not takes_land and with_line(
        line, moved("1 transport", move.origin, coasts(line, move.origin, land=False)[0])
    )


def a_landing_past_a_battleship(line):
    move = move_on(line)
    if not (move and move.lands and line.phase == "Combat Move" and enemy_of(line) and at_war(line)):
        return None
    text = "\n".join(line.turn)
    went_ahead = re.search(rf"taking {move.destination} |{line.player} roll dice for .* in {move.destination},", text)
    overland = any(
        other.troops and other.destination == move.destination and other.origin != move.origin
        for other in moves_in(line.step, line.game)
    )
    quiet = f"Battle in {move.origin}" not in text
    return went_ahead and quiet and not overland and with_edit(line, enemy_of(line), move.origin, "1 battleship")


def troops_board_beside_a_battleship(line):
    move = move_on(line)
    if not (move and move.boards and enemy_of(line) and at_war(line)) or line.game.folder.name in EARLY_EDITIONS:
        return None
    quiet = f"Battle in {move.destination}" not in "\n".join(line.turn)
    return quiet and with_edit(line, enemy_of(line), move.destination, "1 battleship")


def a_transport_loads_after_its_battle(line):
    """An edit gives the winning fleet a transport, which the AI never takes into battle."""
    won = re.fullmatch(rf" +{line.player} win with (.*) remaining.*", line.text)
    if not (won and before(line) and line.game.folder.name not in EARLY_EDITIONS):
        return None
    battle, place = line.battle()
    zone, owners = battle[0].split("Battle in ")[1], before(line)["territories"]
    if line.game.on_land(zone) or transports_ever_in(line, zone) or "attack with" not in battle[1]:
        return None
    later = [other for other in line.game.lines if other.turn is line.turn and other.phase == "Non Combat Move"]
    ports = [name for name in coasts(line, zone, land=True) if owners[name]["owner"] == line.player]
    if not (later and ports and any(" roll dice for " in text and line.player not in text for text in battle)):
        return None
    lineup = {line.number - place + 1: battle[1].replace(" attack with ", " attack with 1 transport, ")}
    boarding = {later[0].number: f"{moved('1 infantry', ports[0], zone)}\n{later[0].text}"}
    edit = with_edits(line, (line.player, zone, "1 transport"), (line.player, ports[0], "1 infantry"))
    return both(edit, lineup, boarding)


def an_allys_aircraft_are_left_with_no_carrier(line):
    move = move_on(line)
    if not (move and move.units["carrier"] == 1 == stood(line, move.origin, "carrier")):
        return None
    ally = {"Japanese": "Germans", "British": "Americans", "Americans": "British"}.get(line.player)
    untouched = not any(other.destination == move.origin for other in moves_in(line.turn, line.game))
    flown = move.units["fighter"] + move.units["fighters"]
    known = ally and (line.game.folder.name != "global_1940" or ally == "Germans")
    return known and untouched and not flown and with_edit(line, ally, move.origin, "1 fighter")


def _walks_in(line):
    """The move of troops that takes an empty territory next to them, printed under it."""
    move, following = move_on(line), line.game.texts[line.number].strip()
    taken = move and line.phase == "Combat Move" and following.startswith(f"{line.player} take {move.destination} from")
    near = taken and move.destination in line.game.territories[move.origin]["neighbours"]
    return near and line.game.on_land(move.origin) and move.troops and move


def a_tank_blitzes_through_a_factory(line):
    move = _walks_in(line)
    if not move or line.game.folder.name == "classic":
        return None
    factory = "1 factory_minor" if line.game.folder.name == "global_1940" else "1 factory"
    holder = before(line)["territories"][move.destination]["owner"]
    edit = with_edits(line, (line.player, move.origin, "1 armour"), (holder, move.destination, factory))
    return both(edit, {line.number: moved("1 armour", move.origin, move.origin)})


def aircraft_take_a_territory(line):
    move = _walks_in(line)
    if not move:
        return None
    flight = {line.number: moved("1 fighter", move.origin, move.destination)}
    return both(with_edit(line, line.player, move.origin, "1 fighter"), flight)


def troops_enter_enemy_land_after_combat(line):
    move = move_on(line)
    if not (move and line.phase == "Non Combat Move" and move.units.keys() == {"infantry"} and at_war(line)):
        return None
    axis, text = ("Germans", "Italians", "Japanese"), "\n".join(line.turn)
    enemies = ("British", "French") if line.player in axis else axis[:2]
    near = coasts(line, move.origin, land=True) if line.game.on_land(move.origin) else []
    held = [name for name in near if before(line)["territories"][name]["owner"] in enemies and name not in text]
    return held and {line.number: moved(move.listed, move.origin, held[0])}


def a_neutral_is_taken_with_no_fee(line):
    move = move_on(line)
    if not (move and move.troops and (line.game.folder.name, line.phase) == ("classic", "Combat Move")):
        return None
    near = coasts(line, move.origin, land=True) if line.game.on_land(move.origin) else []
    neutrals = [name for name in near if not before(line)["territories"][name]["owner"]]
    taken = neutrals and f"{moved(move.listed, move.origin, neutrals[0])}\n{INDENT}{line.player} take {neutrals[0]}"
    return taken and {line.number: f"{taken} from Neutral"}


def a_combat_move_after_the_battles(line):
    move = move_on(line)
    last = move and line.phase == "Non Combat Move" and line.text is line.step[-1]
    return last and len(line.step) > 1 and {line.number: f"        Combat Move - {line.player}\n{line.text}"}


KINDS = {
    more_board_than_the_ships_hold: "aa/transport-load",
    troops_board_where_there_is_no_ship: "aa/transport-load",
    a_laden_ship_leaves_one_unit_behind: "aa/transport-load",
    a_transport_unloads_into_two_territories: "aa/transport-unloading",
    a_transport_sails_on_after_unloading: "aa/transport-unloading",
    a_transport_loads_after_its_battle: "aa/transport-phases",
    a_landing_past_a_battleship: "aa/hostile-sea",
    troops_board_beside_a_battleship: "aa/hostile-sea",
    an_allys_aircraft_are_left_with_no_carrier: "aa/carrier-load",
    a_tank_blitzes_through_a_factory: "aa/blitz",
    aircraft_take_a_territory: "aa/capture",
    troops_enter_enemy_land_after_combat: "aa/noncombat-move",
    a_neutral_is_taken_with_no_fee: "aa/neutrals",
    a_combat_move_after_the_battles: "aa/phase-order",
}


def forged_text(line, changes):
    """The game up to the end of the line's turn. It states that there is no bid, which might have added ships."""
    game, first = line.game, line.game.lines[0]
    last = max(other.number for other in game.lines if other.turn is line.turn)
    texts = [changes.get(number, text) for number, text in enumerate(game.texts[:last], 1)]
    no_bid = [f"        Bid Purchase - {first.player}", f"{INDENT}{first.player} buy nothing; 0 PU unused"]
    return "\n".join([*texts[: first.number - 2], *no_bid, *texts[first.number - 2 :], ""]).encode()


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_forgery_is_caught_in_its_own_turn(audit, shared, kind):
    tried = 0
    due = "unverified" if kind is a_neutral_is_taken_with_no_fee else "violation"  # only a save shows the fee agreed
    for name, path in MAPS.items():
        game = read_game(shared / "triplea/games" / name)
        for line, changes in forgeries(game, kind):
            report = audit(forged_text(line, changes), map=shared / "triplea/maps" / path)
            caught = [f for f in report.findings if f.verdict == due and f.rule == KINDS[kind]]
            assert {(f.round, f.player) for f in caught} == {(line.round, line.player)}, (name, changes)
            tried += 1
    print(f"\n{kind.__name__}: {tried}")
    assert tried
