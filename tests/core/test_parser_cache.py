"""Lark's cache is used, and only where it is safe."""

import os
import subprocess
import sys

import pytest

from auditor.kit import LineParser


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "pbem-auditor"


@pytest.fixture
def grammar(tmp_path):
    path = tmp_path / "words.lark"
    path.write_text('line: "north"')
    return path


def test_a_parser_is_kept_until_its_file_is_damaged_or_its_grammar_changes(folder, grammar):
    assert LineParser(grammar).attempt("north")
    (cache,) = folder.iterdir()
    written = cache.stat().st_mtime_ns
    assert LineParser(grammar).attempt("north")
    assert cache.stat().st_mtime_ns == written
    cache.write_bytes(b"\x80damaged")
    assert LineParser(grammar).attempt("north")
    grammar.write_text('line: "south"')
    assert LineParser(grammar).attempt("north") is None


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_a_folder_that_others_can_write_to_is_not_used(folder, grammar):
    folder.mkdir()
    folder.chmod(0o777)
    assert LineParser(grammar).attempt("north")
    assert list(folder.iterdir()) == []


def test_a_grammar_with_accents_is_cached_under_an_ascii_locale(root, folder):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "auditor", "check", "samples/classic/andersson-faulty.turn"]
    assert subprocess.run(command, cwd=root, env=os.environ | ascii_only, capture_output=True).returncode == 1
    assert [path.stat().st_size > 0 for path in folder.glob("axis_and_allies-*")] == [True]
