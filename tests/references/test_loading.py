import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from converter import limits
from converter.model import CompendiumError
from converter.references import is_reference, load_reference, validate
from converter.references.calc import calculate_with
from converter.rules.records import Rule, rules_to_json
from tests.references.records import record

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")

GUARD = record("Guard", "10 + floor(wits / 2) + shield_bonus")


def saved(folder: Path, name: str, content: str) -> str:
    (folder / name).write_text(content, "utf-8")
    return str(folder / name)


def statuses(rules: list[Rule], ref: str) -> list[str]:
    return [result.status for result in validate(rules, load_reference(ref)).results]


def test_an_unknown_name_lists_the_known_ones() -> None:
    with pytest.raises(CompendiumError, match=r"crucibel: not a reference.*crucible-legacy, genesys"):
        load_reference("crucibel")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("game.py", "def guard(:", "SyntaxError"),
        ("game.py", "raise SystemExit(3)", "SystemExit"),
        ("game.py", "from math import floor", "no functions"),
        ("game.py", "RANGES = {'wits': (6, 1)}", "range of wits"),
        ("game.py", "RANGES = 5", "RANGES must map"),
        ("rules.json", "{", "could not be read"),
        ("rules.json", '{"rules": 5}', "not a rules.json"),
        pytest.param("rules.json", "[" * 100_000, "could not be read", id="nested"),
        pytest.param("game.mjs", "export function (", "SyntaxError", marks=needs_node),
        pytest.param("game.mjs", "throw new Error('no dice')", "no dice", marks=needs_node),
        pytest.param("game.mjs", "process.exit(0)", "Node ended", marks=needs_node),
    ],
)
def test_a_bad_reference_is_named_with_the_cause(tmp_path: Path, name: str, content: str, cause: str) -> None:
    with pytest.raises(CompendiumError, match=f"{name}.*{cause}"):
        load_reference(saved(tmp_path, name, content))


def test_a_reference_is_told_from_a_text(tmp_path: Path) -> None:
    release = saved(tmp_path, "v1.json", json.dumps(rules_to_json([GUARD])))
    assert all(map(is_reference, ["wire", "game.py", "game.MJS", release]))
    assert not any(map(is_reference, ["./wire", "rules.txt", "absent.json", saved(tmp_path, "page.json", "{}")]))


def test_a_missing_file(tmp_path: Path) -> None:
    with pytest.raises(CompendiumError, match="no such file"):
        load_reference(str(tmp_path / "game.py"))


def test_a_python_module_may_print_and_import_its_neighbours(
    tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    saved(tmp_path, "neighbouring_dice.py", "def half(n): return n // 2")
    code = (
        "from neighbouring_dice import half\n"
        "print('loading')\n"
        "def _base(): return 10\n"
        "def guard(wits, *, shieldBonus, **rest):\n"
        "    print(wits)\n"
        "    return _base() + half(wits) + shieldBonus\n"
    )
    assert statuses([GUARD], saved(tmp_path, "GAME.PY", code)) == ["match"]
    assert capsys.readouterr().out == ""
    assert not (tmp_path / "__pycache__").exists()


@needs_node
def test_a_javascript_module_may_print_and_export_other_things(tmp_path: Path) -> None:
    code = """
        console.log("loading");
        export class Actor {}
        export const VERSION = 3;
        export async function guard({ wits, shieldBonus: shield = 0 }) {
          process.stdout.write("no newline");
          return 10 + Math.floor(wits / 2) + shield;
        }
        export const maxLoad = ({ might }) => might * 0.1;
    """
    ref = saved(tmp_path, "game.mjs", code)
    assert statuses([GUARD, record("Max Load", "might / 10")], ref) == ["match", "match"]
    assert calculate_with(load_reference(ref), {"might": Fraction(3)}).values == {"max-load": Fraction(3, 10)}


@needs_node
def test_a_javascript_module_that_never_answers_is_stopped(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "REFERENCE_SECONDS", 0.5)
    with pytest.raises(CompendiumError, match="time limit"):
        load_reference(saved(tmp_path, "game.mjs", "export function guard({ wits }) { for (;;); }"))


def test_without_node_the_message_says_what_to_install(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CompendiumError, match=r"needs Node\.js"):
        load_reference(saved(tmp_path, "game.mjs", ""))


def test_an_earlier_release_shows_what_changed(tmp_path: Path) -> None:
    old = [record("Guard", "10 + wits"), record("Pace", "6"), record("Load", "2 * might"), record("Luck", "1")]
    new = [record("Guard", "8 + wits"), record("Pace", "6"), record("Load", "might + might"), record("Fate", "1")]
    results = validate(new, load_reference(saved(tmp_path, "rules.json", json.dumps(rules_to_json(old))))).results
    assert [result.status for result in results] == ["mismatch", "match", "match", "unchecked", "missing"]
    assert results[0].explanation == "with Wits 0 the text gives 8, the earlier release 10"


def test_a_new_namesake_does_not_shift_the_others(tmp_path: Path) -> None:
    old = [record("DC", "8 + wits", key="bard"), record("DC", "8 + might", key="monk", suffix="-2")]
    new = [
        record("DC", "8 + grace", key="acrobat"),
        record("DC", "8 + wits", key="bard", suffix="-2"),
        record("DC", "9 + might", key="monk", suffix="-3"),
    ]
    ref = saved(tmp_path, "rules.json", json.dumps(rules_to_json(old)))
    assert statuses(new, ref) == ["unchecked", "match", "mismatch"]
