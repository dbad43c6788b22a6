"""The page as a host serves it: its size, its life offline, and its updates."""

import shutil

from benchmarks.web import download_bytes
from web.serve import server


def test_download_is_under_twelve_megabytes(site):
    assert download_bytes(site) < 12_000_000


def test_server_listens_on_loopback_alone(tmp_path):
    with server(tmp_path) as host:
        assert host.server_address[0] == "127.0.0.1"


def test_once_opened_it_works_with_the_host_gone(visit):
    with visit() as player:
        player.page.get_by_text("Works offline").wait_for()
        # The record of requests would prove little if it missed the worker's.
        assert any(url.endswith("python.tar.xz") for _, url in player.requests)
        player.host.shutdown()
        player.host.server_close()
        player.context.new_cdp_session(player.page).send("Network.clearBrowserCache")
        player.reload()
        player.page.get_by_role("button", name="A reply with units slipped in").click()
        player.expect(player.verdict()).to_contain_text("Rules broken")


def test_failed_download_can_be_tried_again_and_a_newer_build_is_offered(visit, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("python.tar.xz"))
    with visit(copy) as player:
        player.expect(player.page.get_by_role("alert")).to_contain_text("python.tar.xz could not be fetched")
        shutil.copy(site / "python.tar.xz", copy)
        player.button("Try again").click()
        player.page.get_by_text("Works offline").wait_for()

        for name, old, new in (("index.html", "<title>", "<title>Newer "), ("offline.js", "`auditor ", "`newer ")):
            (copy / name).write_text((copy / name).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        player.page.evaluate("navigator.serviceWorker.ready.then((registration) => void registration.update())")
        player.button("Reload").click()
        player.expect(player.page).to_have_title("Newer Turn auditor")
