import json
import shutil
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from converter import limits
from converter.model import CompendiumError
from converter.references import is_reference, load_reference, runner, validate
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
        ("game.py", "def guard(:", "game.py:1: SyntaxError"),
        ("game.py", "import os; os._exit(1)", "ended its process"),
        ("game.py", "OPTIONAL = ['gaurd']", "no function of that name"),
        ("game.py", "raise SystemExit(3)", "SystemExit"),
        ("game.py", "from math import floor", "no functions"),
        ("game.py", "RANGES = {'wits': (6, 1)}", "range of wits"),
        ("game.py", "RANGES = 5", "RANGES must map"),
        ("rules.json", "{", "could not be read"),
        ("rules.json", '{"rules": 5}', "not a rules.json"),
        pytest.param("rules.json", "[" * 100_000, "could not be read", id="nested"),
        pytest.param("game.mjs", "export function (", "SyntaxError", marks=needs_node),
        pytest.param("game.mjs", "throw new Error('no dice')", "no dice", marks=needs_node),
        pytest.param("game.mjs", "process.exit(0)", "ended its process", marks=needs_node),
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


def test_a_python_module_may_print_and_import_its_neighbours(tmp_path: Path, capfd: pytest.CaptureFixture[str]) -> None:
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
    assert capfd.readouterr().out == ""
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


def test_two_references_keep_their_own_helper_modules(tmp_path: Path) -> None:
    references = []
    for base in (10, 11):
        folder = tmp_path / str(base)
        folder.mkdir()
        saved(folder, "helper.py", f"BASE = {base}")
        code = "def guard():\n    import helper\n    return helper.BASE"
        references.append(load_reference(saved(folder, "game.py", code)))
    assert [calculate_with(each, {}).values["guard"] for each in references] == [10, 11]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("game.py", "\ndef guard(wits):\n    return typo if wits else 0", "game.py:3: NameError"),
        ("game.py", "\ndef guard(wits):\n    if not wits: return 0", "game.py:2: it returned None"),
        ("game.py", "def guard(wits): return float('nan') if wits else 0", "game.py:1: it returned nan"),
        pytest.param("game.mjs", "export const guard = ({wits}) =>\n wits && typo", "mjs:2: Ref", marks=needs_node),
        pytest.param("game.mjs", "\nexport const guard = ({wits}) => [0][wits]", "mjs:2: it ret", marks=needs_node),
    ],
)
def test_a_failure_is_no_match_and_has_its_line(tmp_path: Path, name: str, content: str, cause: str) -> None:
    [result] = validate([record("Guard", "wits")], load_reference(saved(tmp_path, name, content))).results
    assert result.status == "mismatch"
    assert cause in result.explanation


ENDLESS = [
    ("game.py", "import os\nos.write(2, b'looping\\n')\nwhile True: pass"),
    pytest.param("game.mjs", "import fs from 'node:fs'; fs.writeSync(2, 'looping\\n'); for (;;);", marks=needs_node),
]


@pytest.mark.parametrize(("name", "content"), ENDLESS)
def test_a_module_that_never_answers_is_stopped(tmp_path, monkeypatch, name, content) -> None:
    monkeypatch.setattr(limits, "REFERENCE_SECONDS", 0.5)
    with pytest.raises(CompendiumError, match="time limit"):
        load_reference(saved(tmp_path, name, content))


@pytest.mark.parametrize(("name", "content"), ENDLESS)
def test_a_busy_runner_ends_when_its_parent_has_gone(tmp_path, name, content) -> None:
    path = Path(runner.__file__).with_suffix(Path(name).suffix)
    program = [sys.executable, "-P"] if name.endswith(".py") else ["node"]
    command = [*program, path, saved(tmp_path, name, content), "mark"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert process.stderr.readline() == b"looping\n"
            process.stdin.close()  # as the system does when a parent is killed
            assert process.wait(timeout=30) == 0
        finally:
            process.kill()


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


@pytest.mark.parametrize("is_merged", [False, True], ids=["a record for each copy", "one record"])
def test_stored_copies_pair_with_one_record(tmp_path: Path, is_merged: bool) -> None:
    bard, skald, monk = (record("DC", "8 + wits", key=key) for key in ("bard", "skald", "monk"))
    merged = replace(bard, copies=("skald", "monk"))
    other = record("DC", "8 + grace", key="thief")
    old = [merged, other] if is_merged else [bard, skald, monk, other]
    ref = saved(tmp_path, "rules.json", json.dumps(rules_to_json(old)))
    assert statuses([merged, other, record("DC", "12", key="trap")], ref) == ["match", "match", "unchecked"]
    changed = [replace(bard, copies=("skald",)), record("DC", "9 + wits", key="monk"), other]
    assert statuses(changed, ref) == ["match", "mismatch", "match"]
    assert statuses([other], ref) == ["match", "missing"]


def test_a_stored_rule_pairs_under_a_new_name_if_its_place_and_formula_are_the_same(tmp_path: Path) -> None:
    ref = saved(tmp_path, "rules.json", json.dumps(rules_to_json([record("Def Load", "15 * might")])))
    assert statuses([record("Load", "15 * might")], ref) == ["match"]


def test_words_that_release_0_1_read_differently_are_no_mismatch(tmp_path: Path) -> None:
    old = record("Uses", "wits")
    new = replace(record("Uses", "max(wits, 1)"), text=old.text)
    stored = rules_to_json([old])
    assert statuses([new], saved(tmp_path, "rules.json", json.dumps(stored))) == ["mismatch"]
    del stored["rules"][0]["copies"]
    assert statuses([new], saved(tmp_path, "rules.json", json.dumps(stored))) == ["unchecked"]


def test_the_rule_of_a_new_item_is_not_paired_with_that_of_a_removed_one(tmp_path: Path) -> None:
    claw, bite, sting = (record("Hit", f"{n} + might", key=f"Compendium.a.b.Item.{n}:text") for n in range(3))
    ref = saved(tmp_path, "rules.json", json.dumps(rules_to_json([claw, bite])))
    assert statuses([claw, sting], ref) == ["match", "unchecked", "missing"]


def test_a_sentence_that_release_0_1_named_differently_still_pairs(tmp_path: Path) -> None:
    old = record("straight line", "size")
    stored = rules_to_json([old])
    del stored["rules"][0]["copies"]
    renamed = replace(record("width", "size"), text=old.text)
    assert statuses([renamed], saved(tmp_path, "rules.json", json.dumps(stored))) == ["match"]
