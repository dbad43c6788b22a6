"""Events are validated and frozen, and the cache behind them is safe."""

import os
import pickle
import subprocess
import sys
from dataclasses import FrozenInstanceError, replace

import pytest
from pydantic import ValidationError

from auditor.core import cache
from auditor.core.events import Roll


@pytest.mark.parametrize("fields", [{"faces": "many"}, {"colour": "red"}, {"line": None, "file": None}])
def test_a_wrong_field_is_refused(fields):
    with pytest.raises(ValidationError):
        Roll(**{"file": "log"} | fields)


def test_an_event_is_frozen_and_can_be_copied():
    roll = Roll(file="log", faces=[1, 6])
    with pytest.raises(FrozenInstanceError):
        roll.faces = (6, 6)
    assert pickle.loads(pickle.dumps(roll)).faces == replace(roll, line=2).faces == (1, 6)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "pbem-auditor"


@pytest.mark.usefixtures("folder")
def test_a_value_is_kept_until_its_file_is_damaged_or_our_code_changes(monkeypatch):
    values = iter(range(9))

    def fetch():
        return cache.remembered("name", "", lambda: next(values))

    assert (fetch(), fetch()) == (0, 0)
    cache.cache_file("name", "").write_bytes(b"\x80damaged")
    assert (fetch(), fetch()) == (1, 1)
    monkeypatch.setattr(cache, "_changed_at", lambda file: 0)
    assert fetch() == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_a_folder_that_others_can_write_to_is_not_used(folder):
    assert cache.cache_file("name", "").parent == folder
    folder.chmod(0o777)
    assert cache.cache_file("name", "") is None


def test_a_grammar_with_accents_is_cached_under_an_ascii_locale(root, folder):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "auditor", "check", "samples/classic/andersson-faulty.turn"]
    assert subprocess.run(command, cwd=root, env=os.environ | ascii_only, capture_output=True).returncode == 1
    assert list(folder.glob("axis_and_allies-tables-*"))
