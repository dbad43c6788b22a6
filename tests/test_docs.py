"""Every command, log, pack and check that the manual shows is run."""

import re
import shlex
import shutil
from inspect import cleandoc
from pathlib import Path

import pytest

from auditor import Source
from auditor.catalog import all_rules
from auditor.choosing import terms_of
from docs.generate import pages

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, pages=PAGES):
    found = []
    for page in pages:
        text = page.read_text(encoding="utf-8")
        for block in re.finditer(rf"^ *```{language}(\n.*?)^ *```", text, re.DOTALL | re.MULTILINE):
            found.append(
                pytest.param(cleandoc(block[1]), id=f"{page.name}:{text.count(chr(10), 0, block.start()) + 1}")
            )
    return found


@pytest.fixture
def beside_the_samples(run):
    shutil.copytree(ROOT / "samples", "samples")


@pytest.mark.usefixtures("beside_the_samples")
@pytest.mark.parametrize("block", blocks("console"))
def test_commands_run_and_print_what_is_shown(run, block):
    for command, shown in re.findall(r"^\$ (.*)\n?((?:(?!\$ ).*\n?)*)", block, re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        result = run(*arguments)
        assert (program, result.exit_code < 2) == ("auditor", True), result.output
        assert [line for line in shown.splitlines() if line.strip(". ") and line.strip() not in result.output] == []


@pytest.mark.parametrize("log", blocks("turn"))
def test_logs_can_be_read(audit, log):
    report = audit(log)
    assert report.record.events
    assert [finding.message for finding in report.findings if finding.verdict == "error"] == []


@pytest.mark.parametrize("pack", blocks("toml", [page for page in PAGES if page.name != "extending.md"]))
def test_packs_load(pack):
    assert "pack.toml" in terms_of([Source("pack.toml", pack.encode())]).packs


@pytest.mark.parametrize("check", [line for block in blocks("check") for line in block.values[0].splitlines()])
def test_checks_load(check):
    pack = Source("pack.toml", f"[rules.'club/ours']\ncheck = '{check}'".encode())
    assert [rule.check for rule in terms_of([pack]).rules] == [check]


@pytest.mark.usefixtures("beside_the_samples")
@pytest.mark.parametrize("code", blocks("python", [ROOT / "docs/commands.md"]))
def test_the_python_example_runs(code, capsys):
    exec(code, {})
    assert "violation wir/river-crossing" in capsys.readouterr().out


@pytest.mark.usefixtures("beside_the_samples")
def test_the_readme_shows_real_output(run):
    readme = PAGES[0].read_text(encoding="utf-8")
    (shown,) = (block.values[0] for block in blocks("text", PAGES[:1]))
    output = run(*re.search(r"run\.py (check \S+)", readme)[1].split()).stdout
    assert [piece for piece in shown.split("\n...\n") if piece not in output] == []


@pytest.mark.parametrize("code", blocks("python", [ROOT / "docs/extending.md"]))
def test_code_for_authors_is_the_example_games_own(code):
    def words(text):
        return " ".join(text.split())

    sources = [words(path.read_text(encoding="utf-8")) for path in ROOT.glob("docs/example-game/*/*.py")]
    assert any(words(code) in source for source in sources)


def test_the_map_of_the_code_names_what_is_there():
    text = (ROOT / "docs/code.md").read_text(encoding="utf-8")
    assert [path for path in re.findall(r"^\| `([^`]+)`", text, re.MULTILINE) if not any(ROOT.glob(path))] == []


def test_the_reference_has_every_rule():
    text = "".join(pages().values())
    assert [rule.id for rule in all_rules() if f"## {rule.id}" not in text] == []


def test_generated_pages_are_current():
    stale = [path.name for path, text in pages().items() if not path.exists() or path.read_text("utf-8") != text]
    assert stale == [], "run `python -m docs.generate`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def exists(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not (anchor and target.exists()):
            return target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
        return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not exists(link)] == []
