"""Run the auditor, or its tests, from a checkout with nothing but Python installed.

    python3 run.py check FILE...     any auditor command
    python3 run.py test [ARGS...]    the tests; ARGS go to pytest
    python3 run.py lint              ruff, mypy and import-linter

The first run makes a private environment in .venv and installs what it needs there.
"""

import compileall
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
TOOLS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def install(extra: str = "") -> None:
    """Install the project with one of its extras, unless that was done for this pyproject.toml in this folder."""
    stamp = ENVIRONMENT / f"installed-{extra or 'product'}"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv; this happens once.", file=sys.stderr)
    if not list(TOOLS.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [str(TOOLS / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed. It needs the internet the first time.")
    compileall.compile_dir(ROOT / "auditor", quiet=2)
    stamp.write_bytes(wanted)


def call(command: list[str], folder: Path | None = None) -> int:
    return subprocess.call([str(TOOLS / command[0]), *command[1:]], cwd=folder)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("test")
        return call(["pytest", "--numprocesses=auto", *arguments[1:]], ROOT)
    if arguments == ["lint"]:
        install("lint")
        return max(call(linter, ROOT) for linter in LINTERS)
    install()
    return call(["auditor", *arguments])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - whatever Python the player has runs this file
        sys.exit("The auditor needs Python 3.11 or later.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
