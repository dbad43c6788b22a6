"""The page's download, and its speed against native Python: `python -m benchmarks.web`, once the page is built.

The download is every file of the site, each packed with gzip as a static host sends it. An audit is timed from the
question to the worker until its answer, in headless Chromium, against the same call in this process: it reads the files
and writes the HTML report. "With sorting" adds the reading that tells the page a dropped file's game and age, which
the native side does not do. Both sides are warm and take turns; each figure is the least of 7, by the wall clock.
"""

import gzip
import shutil
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from threading import Thread
from time import perf_counter
from typing import TYPE_CHECKING

from benchmarks.measuring import ROOT, TRIPLEA
from web.bridge import call
from web.build import SITE
from web.serve import server

if TYPE_CHECKING:
    from playwright.sync_api import Page

RUNS = 7
GAMES = TRIPLEA / "games"

_START = """async () => {
    const began = performance.now();
    window.worker = new Worker("worker.js", { type: "module" });
    window.hear = (kind) => new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => data.kind === kind ? resolve(data) : data.reason && reject(data.reason);
    });
    await hear("ready");
    return (performance.now() - began) / 1000;
}"""
_TIME = """async (given) => {
    const files = given.map(([name, text]) => ({ name, data: Uint8Array.from(atob(text), (c) => c.charCodeAt(0)) }));
    async function timed(name, request) {
        const began = performance.now();
        worker.postMessage({ name, request });
        const { json } = await hear("answer");
        return [(performance.now() - began) / 1000, json];
    }
    const [sorting] = await timed("examine", { file: files.at(-1) });
    return [sorting, ...await timed("audit", { files, formats: ["html"] })];
}"""


def download_bytes(site: Path) -> int:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.rglob("*") if path.is_file())


def cases() -> dict[str, Sequence[Path]]:
    return {
        "War in Russia turn": [ROOT / "samples/war-in-russia/faulty.turn"],
        "Classic, two typed rounds": [ROOT / "samples/classic/andersson-game.turn"],
        "TripleA summary": [ROOT / "samples/triplea/germans-round-1.txt"],
        "Classic, two saves": sorted(GAMES.glob("classic/t*.tsvg"))[-2:],
        "Global 1940, two saves": sorted(GAMES.glob("global_1940/t*.tsvg"))[-2:],
    }


def compare(page: "Page", paths: Sequence[Path]) -> str:
    files = [{"name": path.name, "data": path.read_bytes()} for path in paths]
    encoded = [[path.name, b64encode(path.read_bytes()).decode()] for path in paths]
    runs = []
    for _ in range(RUNS + 1):
        began = perf_counter()
        expected = call("audit", {"files": files, "formats": ["html"]})
        taken = perf_counter() - began
        sorting, auditing, answer = page.evaluate(_TIME, encoded)
        assert answer == expected, "the browser's report differs"
        runs.append((taken, auditing, sorting))
    native, browser, sorting = map(min, zip(*runs[1:], strict=True))
    return f"{native * 1000:10.0f}{browser * 1000:12.0f}{browser / native:7.1f}{(browser + sorting) / native:14.1f}"


def main() -> None:
    from playwright.sync_api import sync_playwright

    print(f"download: {download_bytes(SITE) / 1e6:.1f} MB")
    with server(SITE) as host, sync_playwright() as playwright:
        Thread(target=host.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"http://127.0.0.1:{host.server_port}/samples/")  # not the page, which would start a second Python
        page.set_content('<base href="/">')
        print(f"start: {page.evaluate(_START):.1f} s")
        print(f"{'':28} native ms  browser ms  ratio  with sorting")
        for name, paths in cases().items():
            print(f"{name:28}{compare(page, paths) if paths else ' needs ../shared'}", flush=True)
        host.shutdown()


if __name__ == "__main__":
    main()
