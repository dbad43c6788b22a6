"""The form for a pack: what it says is in force is in force, and no pack is lost."""

import tomllib

from tests.web.test_checking import FAULTY, violations
from tests.web.test_writing import TURN, start

LIMIT = '[name="wir/attacks-per-target.limit"]'


def open_form(player, name):
    player.go("House rules")
    player.page.get_by_label("Pack", exact=True).select_option("war-in-russia")
    if player.button("Reset").is_enabled():
        player.button("Reset").click()
    player.page.get_by_label("Name of your pack").fill(name)


def use(player):
    player.button("Use these rules").click()
    player.page.get_by_text("No changes").wait_for()


def test_form_makes_a_pack_that_the_command_line_takes(player, command):
    open_form(player, 'Our "club"')
    player.page.locator('[data-rule="wir/river-crossing"] > label input').uncheck()
    limit = player.page.locator(LIMIT)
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
    use(player)
    player.drop(FAULTY)
    expected = command(FAULTY, options=["--rules", "our-club.toml"], beside=[("our-club.toml", pack.encode())])
    assert player.report() == expected
    assert len(violations(expected)) == 3


def test_the_rules_that_are_used_hold_in_the_editor(player):
    start(player, TURN + "3")
    open_form(player, "Strict")
    player.page.locator(LIMIT).fill("2")
    use(player)
    player.go("Write a turn")
    player.expect(player.page.get_by_role("region", name="Findings")).to_contain_text("Rules broken")


def test_a_pack_is_revised_in_place_and_keeps_its_earlier_texts(player, command):
    open_form(player, "Revised")
    for limit in "564":
        player.page.locator(LIMIT).fill(limit)
        player.page.get_by_text("1 change").wait_for()
        use(player)
    name, pack = player.fetch("Download pack")
    assert (name, tomllib.loads(pack.decode())["extends"]) == ("revised.toml", ["war-in-russia"])
    assert command(FAULTY, options=["--rules", name], beside=[(name, pack)])["summary"]["settings"] == {
        "wir/attacks-per-target.limit": 4
    }
    player.page.get_by_text("Earlier versions (2)").click()
    player.button("Go back to this").last.click()
    player.expect(player.page.locator(LIMIT)).to_have_value("5")


def test_a_pack_of_the_same_name_replaces_nothing(player):
    player.go("House rules")
    choice, text = player.page.get_by_label("Pack", exact=True), 'extends = ["war-in-russia"]\nname = "{}"\n'
    player.choose(("twin.toml", text.format("First").encode()))
    player.expect(choice).to_have_value("twin.toml")
    player.choose(("twin.toml", b'name = "Slip"\nextends = ["war-in-rusia"]\n'))
    player.expect(player.page.locator(".toast")).to_contain_text("twin.toml, line 2")
    player.choose(("twin.toml", text.format("Second").encode()))
    player.expect(choice).to_have_value("twin (2).toml")
    choice.select_option("twin.toml")
    player.expect(player.page.get_by_label("Name of your pack")).to_have_value("First")
    assert player.download("Download pack") == text.format("First")


def test_a_map_that_cannot_be_read_is_refused_and_can_be_found(player):
    open_form(player, "Mapped")
    player.page.get_by_text("Settings of the whole pack").first.click()
    field = player.page.locator('[name="war-in-russia.map"]')
    field.fill("river 2,2\nriver here")
    player.expect(player.page.get_by_role("status")).to_contain_text("line 2")
    player.expect(player.button("Use these rules")).to_be_disabled()
    player.page.get_by_label("Find a rule").fill("pocket")
    player.button("Show me").click()
    player.expect(field).to_be_focused()
    field.fill("river 2,2")
    player.expect(player.button("Use these rules")).to_be_enabled()


def test_a_slip_in_a_rule_that_is_switched_off_disables_nothing(player):
    open_form(player, "Off")
    player.page.locator(LIMIT).fill("many")
    player.expect(player.button("Download pack")).to_be_disabled()
    player.page.locator('[data-rule="wir/attacks-per-target"] > label input').uncheck()
    assert tomllib.loads(player.download("Download pack"))["rules"] == {"wir/attacks-per-target": {"enabled": False}}


def test_the_search_finds_a_rule_by_its_words(player):
    open_form(player, "Searched")
    player.page.get_by_label("Find a rule").fill("missions per HQ")
    player.expect(player.page.locator(".rule").first).to_have_attribute("data-rule", "wir/missions-per-hq")
    player.page.get_by_label("Find a rule").fill("")


def test_a_rule_is_reworded_as_its_number_is_changed(player):
    open_form(player, "Reworded")
    wording = player.page.locator('[data-rule="wir/attacks-per-target"] > label')
    player.expect(wording).to_contain_text("more than 3 times")
    player.page.locator(LIMIT).fill("2")
    player.expect(wording).to_contain_text("more than 2 times")
    player.page.locator('[name="wir/missions-per-hq.limit"]').fill("many")
    player.expect(player.button("Download pack")).to_be_disabled()
    player.expect(wording).to_contain_text("more than 2 times")


def test_the_agreement_to_print_is_in_words_and_fits_the_paper(player):
    open_form(player, "Signed")
    player.page.locator(LIMIT).fill("2")
    name, agreement = player.fetch("Agreement to print")
    paper = player.context.new_page()
    paper.set_viewport_size({"width": 680, "height": 960})
    paper.emulate_media(media="print")
    paper.set_content(agreement.decode())
    body = paper.locator("main").inner_text()
    is_too_wide = paper.evaluate("document.documentElement.scrollWidth > innerWidth")
    paper.close()
    assert (name, is_too_wide) == ("signed.html", False)
    assert "more than 2 times" in body
    assert "Agreed by" in body
    assert [raw for raw in ("wir/", "`") if raw in body] == []


def test_a_strict_leagues_pack_with_its_players_works(player, command):
    pack = ("league.toml", b'name = "League"\nextends = ["axis-and-allies-strict"]\n\n[players]\nAnn = "Axis"\n')
    post = FAULTY.parents[1] / "triplea/germans-round-1.txt"
    player.give(post)
    player.give(pack)
    report = player.report()
    assert report == command(post, options=["--rules", pack[0]], beside=[pack])
    assert "axis-and-allies-strict" in report["summary"]["packs"]
    player.go("House rules")
    player.expect(player.page.locator('[name="aa/battle-sequence.verdict"]')).to_have_value("violation")
    player.page.locator('[data-rule="aa/blitz"] > label input').uncheck()
    changed = tomllib.loads(player.download("Download pack"))
    assert (changed["players"], changed["rules"]) == ({"Ann": "Axis"}, {"aa/blitz": {"enabled": False}})
    assert "Ann" in player.download("Agreement to print")
