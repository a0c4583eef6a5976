"""The manual's commands and code are run, and every line of output that it shows must be real."""

import re
import shlex
import shutil

import pytest

from converter.config import read_config
from converter.lint.checks import CODES
from tests.builders import FIXTURES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pytest.fixture(autouse=True)
def fixtures_here(tmp_path, monkeypatch):
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)


@pages_with("console")
def test_commands(run, tmp_path, page):
    for transcript in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, *shown = transcript.splitlines()
        command, _, target = command.partition(" > ")
        program, *arguments = shlex.split(command)
        result = run(*arguments, status=None)
        assert (program, result.exit_code != 2) == ("compendium", True), result.output
        assert [line for line in shown if line not in result.output.split("\n")] == [], result.output
        if target:
            (tmp_path / target).write_text(result.stdout, "utf-8")


def test_the_python_example():
    [code] = blocks(ROOT / "docs/getting-started.md", "python")
    assert "assert" in code
    exec(code, {})


@pages_with("toml")
def test_settings(write, page):
    for settings in blocks(page, "toml"):
        assert read_config(write({"compendium.toml": settings}) / "compendium.toml").paths


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"^```.*?^```|^    .*?$", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or re.search(rf"(?im)^#+ {anchor.replace('-', '[ -]')}$", target.read_text("utf-8"))


def test_the_example_of_a_check_finds_its_fault_at_its_line(run, write, monkeypatch):
    [code] = blocks(ROOT / "docs/architecture.md", "python")
    module = {}
    exec(code, module)
    [example] = module["CODES"]
    monkeypatch.setitem(CODES, example.name, example)
    monkeypatch.setattr("converter.lint.engine._DOCUMENT_CHECKS", module["CHECKS"])
    for name, files in (("bad", example.bad), ("good", example.good)):
        write({f"{name}/{path}": text for path, text in files.items()})
    assert '"weight": -40' in run("lint", "bad", status=1).stdout
    run("lint", "good")
