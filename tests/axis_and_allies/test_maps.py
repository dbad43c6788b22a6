"""The map reader, and the board that it builds."""

import json
import zipfile

import pytest

from auditor.formats.triplea.maps import MapError, downloaded_map, load_map
from auditor.games.axis_and_allies.position import Piece

MAP = """<?xml version="1.0"?>
<!DOCTYPE game SYSTEM "game.dtd">
<game>
  <info name="Two Islands" version="1"/>
  <variableList>
    <variable name="Troops"><element name="infantry"/><element name="armour"/></variable>
    <variable name="Speed"><element name="1"/><element name="2"/></variable>
  </variableList>
  <map>
    <territory name="East"/><territory name="West"/><territory name="Sound" water="true"/>
    <connection t1="East" t2="Sound"/><connection t1="Sound" t2="West"/>
  </map>
  <playerList><player name="Reds"/><player name="Blues"/></playerList>
  <attachmentList>
    <attachment foreach="$Troops$:$Speed$" name="unitAttachment" attachTo="@Troops@" javaClass="a.UnitAttachment">
      <option name="movement" value="@Speed@"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="depot" javaClass="UnitAttachment">
      <option name="givesMovement" count="1" value="$Troops$"/>
    </attachment>
  </attachmentList>
  <initialize>
    <ownerInitialize><territoryOwner territory="East" owner="Reds"/></ownerInitialize>
    <unitInitialize><unitPlacement unitType="infantry" territory="West" quantity="2"/></unitInitialize>
  </initialize>
</game>"""
OTHER = MAP.replace("Two Islands", "Three Islands")
GAMES = {
    "classic": ("world_war_ii_classic/classic.xml", "classic"),
    "revised": ("world_war_ii_revised", "revised"),
    "v3_1941": ("world_war_ii_v3", "anniversary"),
    "v5_1942": ("world_war_ii_v5_1942", "1942"),
    "global_1940": ("world_war_ii_global", "global"),
}


def zipped(path, **members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(f"map/games/{name}.xml", text)
    return path


@pytest.mark.parametrize("game", GAMES)
def test_a_real_map_gives_the_engines_own_facts(shared, game):
    path, edition = GAMES[game]
    board = load_map(shared / "triplea/maps" / path)
    rules = json.loads((shared / "triplea/games" / game / "rules.json").read_text())
    assert (board.name, board.edition.name, board.unmodelled) == (rules["game"], edition, {})
    assert {
        name: {"water": t.water, "production": t.value, "neighbours": sorted(t.neighbours)}
        for name, t in board.territories.items()
    } == rules["territories"]
    assert {name: (u.attack, u.defense, u.movement, u.air, u.sea) for name, u in board.units.items()} == {
        name: (u["attack"], u["defense"], u["movement"], u["air"], u["sea"]) for name, u in rules["unit_types"].items()
    }


def test_technology_changes_values_and_prices(shared):
    board = load_map(shared / "triplea/maps/world_war_ii_classic", "World War II Classic")
    position = board.setup.copy()
    position.techs["Germans"] = frozenset({"Jet Power", "Long Range Aircraft", "Industrial Technology"})
    jet = board.unit("fighter", position.techs_of("Germans"))
    assert (jet.attack, jet.defense, jet.movement) == (3, 5, 6)
    assert [board.prices(position, player)["infantry"] for player in ("Germans", "British")] == [2, 3]


def test_variables_and_loops_are_expanded():
    board = load_map(MAP.encode())
    assert [board.units[name].movement for name in ("infantry", "armour")] == [1, 2]
    assert board.units["depot"].options.amounts("givesMovement") == {"infantry": 1, "armour": 1}
    assert board.setup.owners == {"East": "Reds", "West": None, "Sound": None}
    assert board.setup.stack("West") == {Piece("Neutral", "infantry"): 2}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editors_encoding_changes_nothing(encoding):
    assert load_map(MAP.replace("\n", "\r\n").encode(encoding)) == load_map(MAP.encode())


def test_mechanics_beyond_the_model_are_named():
    board = load_map(MAP.replace('name="givesMovement"', 'name="fuelCost"').encode())
    assert board.unmodelled == {"money": "Two Islands gives depot the option fuelCost, which is not modelled"}


def test_the_game_is_picked_from_a_zip_by_name(tmp_path):
    path = zipped(tmp_path / "islands.zip", two=MAP, three=OTHER)
    assert load_map(path, "Three Islands").name == load_map(path.read_bytes(), "Three Islands").name == "Three Islands"
    with pytest.raises(MapError, match='"Three Islands", "Two Islands", and none of them is "Four Islands"'):
        load_map(path, "Four Islands")


@pytest.mark.parametrize("folder", ["triplea", "Documents/triplea"])
def test_maps_are_found_where_triplea_keeps_them(folder, tmp_path, monkeypatch):
    monkeypatch.delenv("TRIPLEA_MAPS", raising=False)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / folder / "downloadedMaps").mkdir(parents=True)
    zipped(tmp_path / folder / "downloadedMaps/islands.zip", two=MAP)
    assert downloaded_map("Two Islands").name == "Two Islands"


def test_a_downloaded_map_is_found_beside_a_broken_one(tmp_path, monkeypatch):
    monkeypatch.setenv("TRIPLEA_MAPS", str(tmp_path))
    (tmp_path / "broken.zip").write_bytes(b"PK\x03\x04 cut short")
    zipped(tmp_path / "islands-master.zip", two=MAP)
    (tmp_path / "unpacked/map/games").mkdir(parents=True)
    (tmp_path / "unpacked/map/games/three.xml").write_text(OTHER)
    assert [downloaded_map(name).name for name in ("Two Islands", "Three Islands")] == ["Two Islands", "Three Islands"]
    assert downloaded_map("Four Islands") is None


GROWING = "".join(
    f'<variable name="v{n + 1}"><element name="$v{n}$"/><element name="$v{n}$"/></variable>' for n in range(40)
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1 is not well-formed"),
        (MAP[:400], "is not well-formed"),
        ("<html/>", "not a TripleA game"),
        (MAP.replace('SYSTEM "game.dtd"', '[<!ENTITY a "aaaa">]'), "line 2 declares an XML entity"),
        (MAP.replace('version="1.0"', 'version="1.0" encoding="runic"'), "encoding"),
        (MAP.replace('t2="West"', 't2="Wets"'), 'a border names the territory "Wets"'),
        (MAP.replace('quantity="2"', 'quantity="two"'), "quantity should be a whole number"),
        (MAP.replace('<territory name="East"/>', "<territory/>"), "a <territory> has no name"),
        (MAP.replace("$Speed$", "$Pace$"), 'the variable "Pace"'),
        (MAP.replace("</variableList>", f"{GROWING}</variableList>").replace('"Speed"', '"v0"'), "expand to more"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_map_is_refused_with_its_cause(text, cause):
    with pytest.raises(MapError, match=cause):
        load_map(text.encode())


def test_a_missing_map_is_refused(tmp_path):
    with pytest.raises(MapError, match="cannot be read"):
        load_map(tmp_path / "absent.xml")
    with pytest.raises(MapError, match="holds no TripleA game"):
        load_map(tmp_path)
