"""Cuts battles and dice out of real summaries, and forges retreats. The engine's own lines show each to be illegal."""

import re

import pytest

from tests.axis_and_allies.test_mutations import MAPS, forgeries, read_game
from tests.axis_and_allies.test_sea_mutations import INDENT, forged_text, moves_in

GAMES = MAPS | {"classic_long": MAPS["classic"], "global_1940_long": MAPS["global_1940"]}
ROUNDS = 5
EARLY_EDITIONS = ("classic", "classic_long", "revised")
IMPASSABLE = {"revised": "Sahara", "v3_1941": "Sahara", "global_1940": "Himalayas"}
MISS = re.compile(r" +AA fire in .* : +0/\d+ hits")


def site_of(line, heading="Battle in "):
    first = line.phase == "Combat" and line.battle()[0][0].strip()
    return first and first.startswith(heading) and first.removeprefix(heading)


def arrivals(line, site):
    return [
        move for move in moves_in(line.turn[: line.turn.index(line.step[0])], line.game) if move.destination == site
    ]


def is_overland(line, site):
    marches = [move for move in arrivals(line, site) if move.troops]
    return line.game.on_land(site) and marches and not any(move.lands for move in marches)


def a_battle_is_cut_out(line):
    site = site_of(line)
    if not (site and line.battle()[1] == 0 and is_overland(line, site) and "roll dice" in "".join(line.battle()[0])):
        return None
    return dict.fromkeys(range(line.number, line.number + len(line.battle()[0])), "")


def a_sea_battle_is_cut_out(line):
    site = site_of(line)
    text = site and line.battle()[1] == 0 and not line.game.on_land(site) and "\n".join(line.battle()[0])
    warships = text and all(
        re.search(rf"{verb} with .*(battleship|cruiser|destroyer)", text) for verb in ("attack", "defend")
    )
    return warships and dict.fromkeys(range(line.number, line.number + len(line.battle()[0])), "")


def an_attacker_stays_out_of_the_battle(line):
    site = site_of(line)
    fewer = site and " attack with " in line.text and is_overland(line, site) and line.bump(r"(\d+) infantry", -1)
    return fewer and {line.number: fewer}


def the_guns_do_not_fire_at_an_attack(line):
    fought = site_of(line) and "roll dice" in "".join(line.battle()[0])
    return fought and MISS.fullmatch(line.text) and {line.number: ""}


def the_guns_do_not_fire_at_a_raid(line):
    alone = site_of(line, "Strategic bombing raid in ") and "".join(line.battle()[0]).count("AA fire") == 1
    # A turn with no other dice reads like an honest brief summary.
    return alone and "roll dice" in "".join(line.turn) and MISS.fullmatch(line.text) and {line.number: ""}


def an_aircraft_that_is_hit_in_passing_flies_on(line):
    """The AI never flies over a gun, so the shot is forged too."""
    flies = line.game.folder.name in EARLY_EDITIONS and line.phase == "Combat Move" and line.text is line.step[0]
    flight = flies and re.search(r"(?:fighter|bomber)s? moved from .* to (.*)", "\n".join(line.step))
    return flight and {line.number: f"{INDENT}        AA fire in {flight[1]} :  1/1 hits\n{line.text}"}


def a_bombarded_unit_does_not_fire(line):
    site = line.game.folder.name not in EARLY_EDITIONS and site_of(line)
    roll = re.search(r"roll dice for (\d+) infantry in .*, round 2 : +(\d+)/(\d+) hits", line.text)
    if not (site and roll and line.game.on_land(site)) or line.player in line.text or roll[2] == roll[3]:
        return None
    shelled = re.search(r"for \d+ (battleship|cruiser).* : +[1-9]", "\n".join(line.battle()[0]))
    fewer = line.text.replace(f"{roll[1]} infantry", f"{int(roll[1]) - 1} infantry")
    return shelled and {line.number: fewer.replace(f"/{roll[3]}", f"/{int(roll[3]) - 1}") if roll[1] != "1" else ""}


def defending_transports(line):
    """The owner of the defender's transports, in an edition in which they are defenceless."""
    site = line.game.folder.name not in EARLY_EDITIONS and site_of(line)
    lineup = site and re.search(r"(\w+) defend with [^;\n]*transport", "\n".join(line.battle()[0]))
    return lineup and lineup[1]


def a_transport_is_lost_before_a_warship(line):
    owner = defending_transports(line)
    warship = owner and re.search(rf"\b1 (destroyer|cruiser) owned by the {owner}.* lost in ", line.text)
    return (
        warship
        and "transport" not in line.text
        and {
            line.number: line.text.replace(f"1 {warship[1]} owned by the {owner}", f"1 transport owned by the {owner}")
        }
    )


def the_attacker_retreats_from_transports(line):
    owner = defending_transports(line)
    swept = owner and re.fullmatch(rf" +\d+ transports? owned by the {owner} lost in .*", line.text)
    left = swept and re.search(rf"{line.player} win.* with (\d.*) remaining", "\n".join(line.battle()[0]))
    if not (left and (came := arrivals(line, site_of(line)))):
        return None
    battle, place = line.battle()
    if " lost in " in battle[place + 1]:  # its escort's loss is printed after it
        return None
    rest = dict.fromkeys(range(line.number, line.number + len(battle) - place), "")
    return rest | {line.number: f"{INDENT}    {left[1]} retreated to {came[0].origin}"}


def seaborne_troops_retreat(line):
    site = site_of(line)
    left = site and re.search(rf"{line.player} win, taking .* with .*?(\d+ infantry)", line.text)
    marches = [move for move in arrivals(line, site) if "infantry" in move.units] if left else []
    landed = marches and all(move.lands for move in marches)
    return landed and {line.number: f"{INDENT}    {left[1]} retreated to {marches[0].origin}\n{line.text}"}


def troops_are_placed_in_impassable_land(line):
    placed = re.fullmatch(r"( +\d+ infantry placed in ).*", line.text)
    waste = IMPASSABLE.get(line.game.folder.name)
    return placed and waste and {line.number: placed[1] + waste}


def chinese_troops_leave_china(line):
    into_burma = line.player == "Chinese" and line.text.endswith(" infantry moved from Yunnan to Burma")
    return into_burma and {line.number: line.text.replace("Burma", "Shan State")}


def american_ships_cross_the_atlantic_at_peace(line):
    at_peace = (line.game.folder.name, line.player, line.round) == ("global_1940", "Americans", 1)
    voyage = f"{INDENT}1 cruiser moved from 101 Sea Zone to 91 Sea Zone"
    return at_peace and line.phase == "Non Combat Move" and line.text is line.step[0] and {line.number: voyage}


KINDS = {
    a_battle_is_cut_out: "aa/battle-owed",
    a_sea_battle_is_cut_out: "aa/battle-owed",
    an_attacker_stays_out_of_the_battle: "aa/battle-owed",
    the_guns_do_not_fire_at_an_attack: "aa/battle-flak",
    the_guns_do_not_fire_at_a_raid: "aa/battle-flak",
    an_aircraft_that_is_hit_in_passing_flies_on: "aa/overflight-fire",
    a_bombarded_unit_does_not_fire: "aa/battle-dice",
    a_transport_is_lost_before_a_warship: "aa/transports-last",
    the_attacker_retreats_from_transports: "aa/retreat-barred",
    seaborne_troops_retreat: "aa/retreat-barred",
    troops_are_placed_in_impassable_land: "aa/placement",
    chinese_troops_leave_china: "aa/move-bounds",
    american_ships_cross_the_atlantic_at_peace: "aa/move-bounds",
}


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_forgery_is_caught_in_its_own_turn(audit, shared, kind):
    tried = 0
    for name, path in GAMES.items():
        game = read_game(shared / "triplea/games" / name, ROUNDS)
        for line, changes in forgeries(game, kind):
            report = audit(forged_text(line, changes), map=shared / "triplea/maps" / path)
            caught = [f for f in report.findings if f.verdict == "violation" and f.rule == KINDS[kind]]
            begins = min(other.number for other in game.lines if other.turn is line.turn)
            assert {(f.round, f.line >= begins) for f in caught} == {(line.round, True)}, (name, changes)
            tried += 1
    print(f"\n{kind.__name__}: {tried}")
    assert tried
