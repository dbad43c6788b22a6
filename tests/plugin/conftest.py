"""The example game of the docs, installed as its author would install it."""

import os
import shutil
import subprocess
import sys
from inspect import cleandoc

import pytest


@pytest.fixture(scope="session")
def installed(root, tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    options = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-compile", f"--target={site}"]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, root / "docs/example-game"], check=True)
    return site


@pytest.fixture
def site(installed, tmp_path):
    """A copy that a test may spoil."""
    return shutil.copytree(installed, tmp_path / "site")


@pytest.fixture
def command(root, site, tmp_path):
    """Runs the auditor in a process that has the game."""

    def run(*arguments, files=None):
        for name, text in (files or {}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(cleandoc(text) + "\n")
        paths = {"PYTHONPATH": os.pathsep.join(map(str, (root, site)))}
        line = [sys.executable, "-m", "auditor", *arguments]
        return subprocess.run(line, cwd=tmp_path, env=os.environ | paths, capture_output=True, encoding="utf-8")

    return run
