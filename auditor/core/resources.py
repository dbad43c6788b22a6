"""The folders of the grammars and packs that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_HOME = _PACKAGE if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent  # in a wheel, or in a checkout

GRAMMARS = _HOME / "grammars"
PACKS = _HOME / "rules"
