"""Finds the grammars and packs that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def data_dir(name: str) -> Path:
    """A wheel holds `grammars` and `rules` inside the package; a checkout holds them beside it."""
    packaged = _PACKAGE / name
    return packaged if packaged.is_dir() else _PACKAGE.parent / name


def grammar_text(name: str) -> str:
    return (data_dir("grammars") / f"{name}.lark").read_text(encoding="utf-8")
