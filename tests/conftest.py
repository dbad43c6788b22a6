"""Fixtures for every test: running an audit on text, and things that a machine may lack."""

import json
import os
import shutil
import subprocess
from inspect import cleandoc
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import auditor
from auditor.cli import cli

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def require(found, what):
    """Skip where something is absent, except in CI, which must run everything."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The reference data, which lies beside the checkout."""
    folder = ROOT.parent / "shared"
    require(folder.is_dir(), "the reference data in ../shared")
    return folder


@pytest.fixture(scope="session")
def chromium():
    return require(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")


@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium)
        yield running
        running.close()


@pytest.fixture(scope="session")
def sarif_schema():
    path = require(next(ROOT.glob("build/sarif/*.json"), None), "the SARIF schema, which .ci/run installs")
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def run_engine(shared):
    """Plays a game on Debian's TripleA, with these options of the driver."""
    require(shutil.which("javac") and Path("/usr/share/games/triplea").is_dir(), "Java and Debian's triplea package")
    driver = shared / "triplea/driver/run.sh"
    return lambda *options: subprocess.run([driver, *options], check=True, capture_output=True)


@pytest.fixture(scope="session")
def audit():
    """Audit logs given as indented text, bytes, paths or Sources. A crash of the auditor fails the test."""

    def source(number, log):
        if isinstance(log, str):
            log = (cleandoc(log) + "\n").encode()
        return auditor.Source(f"log{number}", log) if isinstance(log, bytes) else log

    def run(*logs, **options):
        report = auditor.audit([source(number, log) for number, log in enumerate(logs, 1)], **options)
        assert not [finding.message for finding in report.findings if finding.rule == "input/auditor-fault"]
        return report

    return run


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command in an empty folder, in which `files` are written first."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, files=None, stdin=None):
        for name, content in (files or {}).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else (cleandoc(content) + "\n").encode())
        return CliRunner().invoke(cli, [str(each) for each in arguments], input=stdin, catch_exceptions=False)

    return invoke
