"""Ctrl-C in the middle of an audit ends it quietly."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.conftest import require


@pytest.mark.parametrize("given", ["league/post.txt", "league"])
def test_ctrl_c_ends_quietly(given, root, tmp_path):
    require(hasattr(os, "mkfifo"), "named pipes")
    (tmp_path / "league").mkdir()
    shutil.copy(root / "samples/triplea/germans-round-1.txt", tmp_path / "league/post.txt")
    shutil.copy(root / "samples/war-in-russia/faulty.turn", tmp_path / "league")
    os.mkfifo(tmp_path / "map.xml")
    command = [sys.executable, "-m", "auditor", "check", tmp_path / given, "--map", tmp_path / "map.xml", "--jobs", "2"]
    with subprocess.Popen(
        command,
        cwd=root,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job would ignore it
    ) as process:
        with (tmp_path / "map.xml").open("wb"):  # opens once the audit is waiting for its map
            os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=60)[1].strip(), process.returncode) == (b"", 130)
