"""The working examples of docs/formulas.md."""

import shutil
from pathlib import Path

import pytest

from converter.references import Result, load_reference, validate
from converter.rules.extract import rules_in
from tests.lint.checks.books import loose

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "fixtures" / "references"


def results_against(engine: str) -> list[Result]:
    page = loose("rules", (EXAMPLES / "rules.txt").read_text("utf-8"))
    rules, _ = rules_in(page.passages)
    return validate(rules, load_reference(str(EXAMPLES / engine))).results


def test_the_python_engine_matches() -> None:
    assert [result.status for result in results_against("engine.py")] == ["match"] * 3


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_the_javascript_engine_has_moved_on() -> None:
    guard, *others = results_against("engine.mjs")
    assert [result.status for result in others] == ["match"] * 2
    assert guard.explanation == "with Wits 2, Shield Bonus 0 the text gives 11, the game 10"


@pytest.mark.parametrize("name", ["rules.txt", "engine.py", "engine.mjs", "bindings.toml"])
def test_the_manual_shows_the_files_as_they_are(name: str) -> None:
    assert (EXAMPLES / name).read_text("utf-8") in (ROOT / "docs" / "formulas.md").read_text("utf-8")
