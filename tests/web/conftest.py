"""The built page, served on loopback and driven as a player would drive it."""

import json
import os
import re
import time
from collections import deque
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from threading import Thread

import pytest

from tests.conftest import require
from web.build import SITE, is_up_to_date
from web.serve import server

# Python takes some seconds to start in a browser, and far longer on a crowded machine.
PATIENCE_MS = int(os.environ.get("PATIENCE_MS", 120_000))


class Player:
    """One browser profile with the page open. It records every request, and every error of the page's scripts."""

    def __init__(self, browser, address):
        from playwright.sync_api import expect

        expect.set_options(timeout=PATIENCE_MS)
        self.expect, self.address, self.requests, self.errors = expect, address, [], []
        self.context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("request", lambda request: self.requests.append((request.method, request.url)))
        self.context.on("weberror", lambda error: self.errors.append(error.error))
        self.questions = []
        self._last_downloads = deque([0.0] * 10, maxlen=10)
        self._open_tab()

    def _open_tab(self):
        self.page = self.context.new_page()
        self.page.on("dialog", lambda dialog: (self.questions.append(dialog.message), dialog.accept()))

    def in_new_tab(self):
        other = copy(self)
        other._open_tab()
        other.page.goto(self.address)
        return other

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def go(self, view):
        self.page.get_by_role("link", name=view).click()
        self.expect(self.page.get_by_role("link", name=view)).to_have_attribute("aria-current", "page")

    def choose(self, *files):
        """A file is a path, or a name and its bytes."""
        self.page.set_input_files(
            "input[type=file]", [{"name": name, "mimeType": "", "buffer": data} for name, data in _named(files)]
        )

    def give(self, *files):
        """Drop files, and wait until they have reached their games."""
        self.drop(*files)
        self.settle()

    def paste(self, text):
        self.button("Paste a post").click()
        self.page.get_by_label("The whole forum post").fill(text)
        self.button("Check this post").click()

    def settle(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.expect(self.page.get_by_role("progressbar")).to_have_count(0)

    def reload(self):
        """No player reloads within the milliseconds that a write takes. A read waits behind every write before it."""
        self.page.evaluate(
            """async () => {
                const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
                for (const { name } of await indexedDB.databases()) {
                    const base = await done(indexedDB.open(name));
                    for (const store of [...base.objectStoreNames, ...base.objectStoreNames])
                        await done(base.transaction(store).objectStore(store).count());
                    base.close();
                }
            }"""
        )
        self.page.reload()

    def games(self):
        return self.page.get_by_role("combobox", name="Game", exact=True)

    def rename(self, name):
        self.button("Rename").click()
        self.page.keyboard.insert_text(name)
        self.page.keyboard.press("Enter")
        self.expect(self.games().locator("option:checked")).to_have_text(name)

    def earlier(self, name):
        """The row of something that there is a way back to."""
        self.page.locator("details:has([aria-label=Earlier])").evaluate("(details) => details.open = true")
        return self.page.get_by_role("list", name="Earlier").locator("li", has=self.page.get_by_text(name, exact=True))

    def is_green(self):
        self.verdict().wait_for()
        return "clean" in self.page.get_by_role("region", name="Verdict").get_attribute("class")

    def drop(self, *files, on="body"):
        carried = self.page.evaluate_handle(
            """(files) => {
                const carried = new DataTransfer();
                for (const [name, data] of files) carried.items.add(new File([new Uint8Array(data)], name));
                return carried;
            }""",
            [[name, list(data)] for name, data in _named(files)],
        )
        self.page.dispatch_event(on, "drop", {"dataTransfer": carried})

    def drag(self, path, onto):
        """Unlike `drop`, this goes through the browser, which decides which frame gets the file."""
        onto.scroll_into_view_if_needed()
        box = onto.bounding_box()
        place = {"x": box["x"] + 5, "y": box["y"] + 5}
        carried = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        session = self.context.new_cdp_session(self.page)
        for type in ("dragEnter", "dragOver"):
            session.send("Input.dispatchDragEvent", {"type": type, "data": carried, **place})
        self.page.get_by_text("Drop your files").wait_for()
        session.send("Input.dispatchDragEvent", {"type": "drop", "data": carried, **place})

    def frame(self):
        """The report, once the page has fitted it."""
        self.expect(self.page.locator("iframe")).to_have_attribute("style", re.compile("height"))
        return self.page.frame_locator("iframe")

    def sees_files(self, *names):
        self.expect(self.page.get_by_role("region", name="Files", exact=True).locator("strong")).to_have_text(names)

    def verdict(self):
        return self.page.get_by_role("region", name="Verdict").get_by_role("heading")

    def fetch(self, button):
        """The name and the bytes of what a button downloads."""
        # Chromium drops a page's eleventh download within a second, and says nothing.
        time.sleep(max(0, self._last_downloads[0] + 1.1 - time.monotonic()))
        with self.page.expect_download() as coming:
            (self.button(button) if isinstance(button, str) else button).click()
        self._last_downloads.append(time.monotonic())
        return coming.value.suggested_filename, Path(coming.value.path()).read_bytes()

    def download(self, button):
        return self.fetch(button)[1].decode()

    def report(self):
        return json.loads(self.download("Download JSON"))

    def copy(self, button):
        self.button(button).click()
        self.button("✓ Copied").blur()
        return self.page.evaluate("navigator.clipboard.readText()")

    def accept(self, name):
        self.button(f"Accept {name}").click()
        self.page.get_by_text("✓ Accepted").wait_for()

    def tidy(self):
        """Undo a test through the page's own buttons, which is quicker than starting Python again."""
        self.page.set_viewport_size({"width": 1280, "height": 800})
        self.go("Check a turn")
        self.settle()
        stored = self.games().locator("option:not([value=''])", has_not_text="Sample: ")
        for left in reversed(range(stored.count())):
            self.games().select_option(stored.first.get_attribute("value"))
            self.button("Remove game").click()
            self.expect(stored).to_have_count(left)
        erasers = self.page.locator("button", has_text="Delete for good")
        for left in reversed(range(erasers.count())):
            erasers.first.dispatch_event("click")
            self.expect(erasers).to_have_count(left)
        if self.games().count() or self.page.get_by_role("alert").count():  # a sample, or a refusal
            self.button("New game").click() if self.games().count() else self.give(("t", b"game WiR"))
            self.page.get_by_role("button", name="Remove game").wait_for()
            self.tidy()
        if self.button("Dismiss").count():
            self.button("Dismiss").click()
        self.questions.clear()

    def check_conduct(self):
        """Only the page's own files are ever asked for, so no request can carry anything away."""
        own = {self.address + path.relative_to(SITE).as_posix() for path in SITE.rglob("*")} | {self.address}
        sent = [(method, url.partition("#")[0]) for method, url in self.requests if not url.startswith("blob:")]
        assert [(method, url) for method, url in sent if method != "GET" or url not in own] == []
        assert self.errors == []


def _named(files):
    return [(file.name, file.read_bytes()) if isinstance(file, Path) else file for file in files]


@pytest.fixture(scope="session")
def site():
    require(is_up_to_date(), "a build of the page as it is now: python3 -m web --build-only")
    return SITE


@pytest.fixture(scope="module")
def visit(site, browser):
    """Opens the page in a new profile. It is served below the host's root, as on GitHub Pages."""

    @contextmanager
    def visiting(folder=site):
        with server(folder.parent) as host:
            Thread(target=host.serve_forever, daemon=True).start()
            player = Player(browser, f"http://127.0.0.1:{host.server_port}/{folder.name}/")
            player.host = host
            try:
                player.page.goto(player.address)
                yield player
                player.check_conduct()
            finally:
                player.context.close()
                host.shutdown()

    return visiting


@pytest.fixture(scope="module")
def regular(visit):
    with visit() as player:
        yield player


@pytest.fixture
def player(regular):
    regular.tidy()
    yield regular
    regular.check_conduct()


@pytest.fixture
def command(run):
    """What `auditor check` prints for these files, under their bare names."""

    def check(*files, options=(), beside=(), format="json"):
        names = [name for name, _ in _named(files)]
        printed = run("check", *names, *options, "--format", format, files=dict(_named([*files, *beside]))).stdout
        return json.loads(printed) if format == "json" else printed

    return check
