"""The editor, the form for a pack, and both from a keyboard and on a phone."""

import tomllib
from pathlib import Path

SAMPLES = Path(__file__).parents[2] / "samples"
FAULTY = SAMPLES / "war-in-russia/faulty.turn"
TURN = "game War in Russia\nturn 5, Axis, clear\nLuftflotte 2: interdict 13th Army x"


def start(player, text=None):
    player.go("Write a turn")
    player.button("War in Russia").click()
    player.page.get_by_label("Turn log").click()
    if text:
        player.page.keyboard.press("Control+A")
        player.page.keyboard.insert_text(text)


def test_findings_are_marked_as_the_player_types(player):
    start(player, TURN + "4")
    marked = player.page.locator(".cm-line:nth-child(3) .violation")
    player.expect(marked).to_have_text("interdict 13th Army x4")
    player.expect(player.page.get_by_role("button", name="line 3 · wir/attacks-per-target")).to_be_visible()
    player.page.keyboard.press("Backspace")
    player.page.keyboard.type("3")
    player.expect(player.page.get_by_role("region", name="Findings")).to_contain_text("No violation found")
    player.expect(marked).to_have_count(0)


def test_logs_start_from_new_and_next(player, run):
    start(player)
    assert player.download("Download") == run("new", "war-in-russia").stdout
    logs = sorted((SAMPLES / "war-in-russia/campaign").iterdir())
    player.choose(*reversed(logs))
    player.expect(player.page.get_by_role("combobox", name="Log").locator("option")).to_have_count(len(logs))
    player.button("Next turn").click()
    player.expect(player.page.get_by_role("combobox", name="Log").locator("option")).to_have_count(len(logs) + 1)
    assert player.download("Download") == run("next", *logs).stdout

    player.page.get_by_role("combobox", name="Draft").select_option("War in Russia")
    assert player.download("Download") == run("new", "war-in-russia").stdout


def test_log_dropped_on_the_editor_opens_there_and_only_once(player):
    start(player)
    for _ in range(2):
        player.page.get_by_role("combobox", name="Draft").select_option("War in Russia")
        player.drop(FAULTY, on=".cm-content")
        player.expect(player.page.get_by_role("combobox", name="Log").locator("option")).to_have_text(["faulty.turn"])
    assert player.page.get_by_role("combobox", name="Draft").locator("option").count() == 2
    player.expect(player.page.get_by_role("region", name="Findings")).to_contain_text("Not checked")


def test_draft_survives_a_bad_file_and_a_reload(player):
    start(player, TURN + "4")
    player.drop(("turn.pdf", b"%PDF-1.7"), on=".cm-content")
    player.expect(player.verdict()).to_contain_text("Not audited")
    player.go("Write a turn")
    player.page.get_by_label("Turn log").press("Control+End")
    player.page.keyboard.type(" # é")
    player.page.reload()
    assert player.download("Download") == TURN + "4 # é"
    player.expect(player.page.locator(".cm-line .violation")).to_be_visible()


def test_finding_in_an_earlier_log_leads_there(player):
    player.choose(FAULTY)
    player.button("Open in the editor").click()
    player.button("Next turn").click()
    player.page.get_by_role("button", name="faulty.turn · line 9").click()
    player.page.keyboard.type("0")
    player.expect(player.page.get_by_role("region", name="Findings")).not_to_contain_text("wir/river-crossing")
    assert "plot 066666 through" in player.download("Download")


def test_form_makes_a_pack_that_the_command_line_takes(player, command):
    player.go("House rules")
    player.page.get_by_label("Start from").select_option("war-in-russia")
    player.page.get_by_label("Name of your pack").fill('Our "club"')
    player.page.locator('[data-rule="wir/river-crossing"] > label input').uncheck()
    limit = player.page.locator('[name="wir/attacks-per-target.limit"]')
    limit.fill("many")
    player.expect(limit).to_have_attribute("aria-invalid", "true")
    player.expect(player.button("Download pack")).to_be_disabled()
    limit.fill("4")
    pack = player.download("Download pack")
    assert tomllib.loads(pack) == {
        "name": 'Our "club"',
        "extends": ["war-in-russia"],
        "rules": {"wir/attacks-per-target": {"limit": 4}, "wir/river-crossing": {"enabled": False}},
    }

    player.button("Use these rules").click()
    player.button("Choose files").wait_for()
    player.choose(FAULTY)
    expected = command(FAULTY, options=["--rules", "our-club.toml"], beside=[("our-club.toml", pack.encode())])
    assert player.report() == expected
    assert expected["summary"]["counts"]["violation"] == 3


def test_bad_pack_is_refused_at_its_line(player):
    player.go("House rules")
    player.choose(("slip.toml", b'name = "Slip"\nextends = ["war-in-rusia"]\n'))
    player.expect(player.page.get_by_role("alert")).to_contain_text("slip.toml, line 2")
    player.button("Remove").click()
    player.expect(player.page.locator(".rule").first).to_be_visible()


def test_keyboard_alone(player):
    def press_on(target):
        for _ in range(60):
            player.page.keyboard.press("Tab")
            if target.evaluate("(element) => element === document.activeElement"):
                return player.page.keyboard.press("Enter")
        raise AssertionError(f"Tab never reaches {target}")

    with player.page.expect_file_chooser() as asking:
        press_on(player.button("Choose files"))
    asking.value.set_files(FAULTY)
    press_on(player.button("Open in the editor"))
    press_on(player.page.locator("button.finding").first)  # past the editor, which must not keep the focus
    player.expect(player.page.get_by_label("Turn log")).to_be_focused()


def test_nothing_is_wider_than_a_phone(player):
    def fits(frame):
        return frame.evaluate("document.documentElement.scrollWidth <= innerWidth")

    player.page.set_viewport_size({"width": 320, "height": 640})
    assert fits(player.page)
    player.choose(FAULTY)
    player.frame().locator(".finding").first.wait_for()
    assert all(map(fits, player.page.frames))
    player.button("Open in the editor").click()
    player.page.locator("button.finding").first.wait_for()
    assert fits(player.page)
    player.go("House rules")
    player.page.get_by_label("Start from").select_option("russian-campaign-2")
    player.page.locator('[data-rule="trc/odds"]').wait_for()
    assert fits(player.page)
