"""What version 0.1 stored comes through whole."""

import zipfile
from hashlib import sha256
from io import BytesIO

from tests.web.test_checking import FAULTY, SAVES, SENT, TAMPERED
from web.bridge.files import examine

CLUB = b'name = "Club"\nextends = ["war-in-russia"]\n[rules."wir/river-crossing"]\nenabled = false\n'
CHILD = b'name = "Child"\nextends = ["club.toml"]\n[rules."wir/missions-per-hq"]\nlimit = 4\n'
CIRCLE = b'name = "Circle"\nextends = ["circle.toml"]\n'
MAP = SAVES / "two-rivers.xml"
STORE = """async ({ texts, lists }) => {
    for (const [key, text] of Object.entries(texts)) localStorage.setItem(`pbem-auditor:${key}`, JSON.stringify(text));
    const revived = JSON.parse(JSON.stringify(lists), (key, value) => (key === "data" ? new Uint8Array(value) : value));
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("keyval-store"));
    for (const [key, value] of Object.entries(revived)) {
        await done(database.transaction("keyval", "readwrite").objectStore("keyval").put(value, `pbem-auditor:${key}`));
    }
}"""


def file(name, data):
    return {"name": name, "data": list(data)}


def stored_by_the_first_version():
    facts = {
        "kind": "TripleA save",
        "sha256": sha256(SENT.read_bytes()).hexdigest(),
        "family": "triplea",
        "title": "Two Rivers",
        "form": "",
        "turns": [[1, "Northerners"]],
        "turnOrder": ["Northerners", "Southerners"],
        "unitIds": examine({"name": "", "data": SENT.read_bytes()})["unitIds"],
        "length": 30,
        "made": 0,
    }
    save = {"file": file(SENT.name, SENT.read_bytes()), "facts": facts}
    logs = [{"name": "faulty.turn", "text": FAULTY.read_text()}, {"name": "turn-02.turn", "text": "# é, half written"}]
    return {
        "lists": {
            "games": [{"save": save, "rules": [], "map": file(MAP.name, MAP.read_bytes()), "accepted": 1.7e12}],
            "packs": [file("club.toml", CLUB), file("child.toml", CHILD), file("circle.toml", CIRCLE)],
        },
        "texts": {
            "drafts": [
                {"title": "War in Russia (2)", "logs": logs, "open": 1, "rules": ["child.toml"]},
                {"title": "Typed log", "logs": [{"name": "a", "text": "combat"}], "open": 0, "rules": []},
            ],
            "base": "1914",
            "forms": {"war-in-russia": {"name": "Unsaved", "changes": {"wir/attacks-per-target.limit": "7"}}},
        },
    }


def test_saves_drafts_packs_and_forms_come_through_once(visit, command):
    with visit() as player:
        player.button("Choose files").wait_for()
        player.page.evaluate(STORE, stored_by_the_first_version())
        for _ in range(2):
            player.page.reload()
            player.expect(player.games().locator("option")).to_have_text(
                ["War in Russia (2)", "Typed log", "Two Rivers"]
            )

        player.go("Write a turn")
        assert player.download("Download") == "# é, half written"
        player.expect(player.page.get_by_role("region", name="Findings")).to_contain_text("4 violations")
        assert zipfile.ZipFile(BytesIO(player.fetch("Export")[1])).read("faulty.turn") == FAULTY.read_bytes()

        player.go("House rules")
        player.expect(player.page.get_by_label("Name of your pack")).to_have_value("Child")
        assert "river-crossing" in player.download("Download pack")
        player.page.get_by_label("Pack", exact=True).select_option("circle.toml")
        assert player.fetch("Download it as it is")[1] == CIRCLE
        player.page.get_by_label("Pack", exact=True).select_option("war-in-russia")
        player.expect(player.page.locator('[name="wir/attacks-per-target.limit"]')).to_have_value("7")

        player.drop(TAMPERED)
        expected = command(SENT, TAMPERED, options=["--map", MAP.name], beside=[MAP])
        assert player.report() == expected
        exported = player.fetch("Export")
        player.tidy()
        player.give(exported)
        assert player.report() == expected
