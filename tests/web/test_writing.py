"""The editor and a typed game's daily routine, also from a keyboard and on a phone."""

import json
import zipfile
from io import BytesIO
from pathlib import Path

import pytest

from tests.defaults.inputs import turn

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

    player.games().select_option(label="War in Russia")
    assert player.download("Download") == run("new", "war-in-russia").stdout


def test_the_next_turn_of_a_chosen_side_lists_its_units(player, run):
    player.go("Write a turn")
    campaign = sorted((SAMPLES / "war-in-russia/campaign").iterdir())
    player.choose(*campaign)
    for side, name in (("Soviet", "turn-03-soviet.turn"), ("Axis", "turn-04-axis.turn")):
        player.page.get_by_label("Side to write for").select_option(side)
        player.expect(player.button("Next turn")).to_have_attribute("aria-busy", "false")
        player.button("Next turn").click()
        player.expect(logs(player)).to_have_text([*(log.name for log in campaign), name])
        assert player.download("Download") == run("next", "--side", side, *campaign).stdout


def test_a_game_with_no_roll_of_units_offers_no_side(player):
    player.go("Write a turn")
    player.button("Axis & Allies Classic").click()
    player.button("Next turn").wait_for()
    player.expect(player.page.get_by_label("Side to write for")).to_have_count(0)


def test_a_typed_logs_digest_is_on_the_screen_and_in_nothing_that_is_sent(player):
    player.give(FAULTY)
    player.expect(player.frame().locator(".digest")).to_contain_text("Missions by HQ")
    sent = [*map(player.download, ("Download report", "Download JSON")), player.copy("Copy for a forum")]
    assert [text for text in sent if "Missions by HQ" in text] == []


def test_logs_dropped_on_write_open_there_if_no_typed_game_is_chosen(player):
    player.go("Write a turn")
    player.drop(FAULTY)
    player.expect(logs(player)).to_have_text(["faulty.turn"])
    player.expect(player.page.get_by_role("region", name="Findings")).to_contain_text("Not checked")


def test_draft_survives_a_bad_file_and_a_reload(player):
    start(player, TURN + "4")
    player.drop(("turn.pdf", b"%PDF-1.7"), on=".cm-content")
    player.expect(player.page.get_by_role("alert")).to_contain_text("Not audited")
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
    player.expect(logs(player)).to_have_count(2)
    player.page.get_by_role("button", name="faulty.turn · line 9").click()
    player.page.keyboard.type("0")
    player.expect(player.page.get_by_role("region", name="Findings")).not_to_contain_text("wir/river-crossing")
    assert "plot 066666 through" in player.download("Download")


def logs(player):
    return player.page.get_by_role("combobox", name="Log").locator("option")


def test_undo_outlasts_leaving_the_editor(player):
    start(player, TURN + "4")
    player.go("House rules")
    player.go("Write a turn")
    player.page.get_by_label("Turn log").press("Control+Z")
    player.expect(player.page.get_by_label("Turn log")).not_to_contain_text("13th Army x4")


@pytest.mark.parametrize("pause", [0, 1500])
def test_a_double_click_on_next_turn_adds_one_turn(player, pause):
    start(player, TURN + "3")
    player.button("Next turn").click()
    player.page.wait_for_timeout(pause)
    player.button("Next turn").click()
    player.expect(player.button("Next turn")).to_have_attribute("aria-busy", "false")
    player.expect(logs(player)).to_have_count(2)


def test_a_deleted_draft_comes_back(player):
    start(player, TURN + "3")
    player.button("Delete").click()
    player.page.get_by_text("is deleted.").wait_for()
    player.reload()
    player.earlier("turn-01-axis.turn").get_by_role("button", name="Bring back").click()
    assert player.download("Download") == TURN + "3"


def test_an_idle_tab_writes_nothing_back_and_two_tabs_hold_two_games(player):
    start(player, "game War in Russia\n# ")
    idle = player.in_new_tab()
    idle.go("Write a turn")
    idle.expect(idle.page.get_by_label("Turn log")).to_contain_text("game War in Russia")
    idle.context.new_cdp_session(idle.page).send("Emulation.setCPUThrottlingRate", {"rate": 6})
    words = "the quick brown fox jumps over the lazy dog"
    player.page.get_by_label("Turn log").press("Control+End")
    player.page.keyboard.type(words, delay=50)
    idle.expect(idle.page.get_by_label("Turn log")).to_contain_text(words)
    assert player.download("Download") == f"game War in Russia\n# {words}"

    idle.button("Axis & Allies Classic").click()
    idle.expect(idle.page.get_by_label("Turn log")).to_contain_text("Classic")
    player.expect(player.games().locator("option")).to_have_count(2)
    player.reload()
    player.expect(player.page.get_by_label("Turn log")).to_contain_text(words)
    idle.page.close()


def test_the_daily_routine_of_a_typed_game(player, command, run):
    mine, reply = ("turn-01-axis.turn", turn(1).encode()), ("reply.txt", turn(1, "Soviet", game=False).encode())
    start(player, turn(1))
    player.rename("Ann v Bo")
    player.drop(reply, on=".cm-content")
    assert player.report() == command(mine, reply)
    player.accept("reply.txt")
    player.button("Next turn").click()
    player.expect(logs(player)).to_have_count(2)
    assert player.fetch("Download") == ("ann-v-bo-turn-02-axis.turn", run("next", mine[0], reply[0]).stdout.encode())


def test_plans_for_a_later_turn_stay_out_of_the_report_on_a_reply(player):
    start(player, turn(1))
    player.button("Next turn").click()
    player.expect(logs(player)).to_have_count(2)
    player.page.get_by_label("Turn log").fill(turn(2, orders="Secret Fleet: interdict B x4"))
    player.drop(("reply.turn", turn(1, "Soviet").encode()))
    assert "Secret" not in player.download("Download report")


def test_a_turn_is_sealed_and_the_seal_proved(player, run):
    start(player, turn(1, orders="Hidden Corps: plot 66 through clear, clear"))
    receipt = player.fetch("Seal")
    proof = player.fetch("Download the proof")
    assert (receipt[0], b"Hidden" in receipt[1]) == ("war-in-russia-turn-01-axis.receipt", False)
    log = ("mine.turn", zipfile.ZipFile(BytesIO(proof[1])).read("001/turn-01-axis.turn"))
    assert "told the truth" in run("check", log[0], "--seal", receipt[0], files=dict([log, receipt, proof])).stdout

    for shown, rule in (([], "input/seal"), ([(log[0], log[1].replace(b"66", b"44"))], "input/seal-mismatch")):
        player.go("Check a turn")
        player.button("New game").click()
        player.expect(player.games().locator("option:checked")).to_contain_text("New game")
        player.give(receipt, proof, *shown)
        assert rule in [finding["rule"] for finding in json.loads(player.download("Download JSON"))["findings"]]


def test_a_receipt_of_format_1_is_proved_on_request(player):
    logs = sorted(SAMPLES.glob("war-in-russia/campaign/0[012]-[am]*"))
    player.give(*logs, Path(__file__).parents[1] / "judge/released/02-axis.receipt")
    player.button("Prove it").click()
    player.expect(player.frame().locator("main")).to_contain_text("the receipt told the truth")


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
    player.page.get_by_label("Pack", exact=True).select_option("russian-campaign-2")
    player.page.locator('[data-rule="trc/odds"]').wait_for()
    assert fits(player.page)
