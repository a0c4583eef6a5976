"""Release 0.1.0 wrote the baseline and the folder `vault` in data/release-0.1. They must never be written again."""

import json
import shutil

import pytest

from tests.builders import ROOT, snapshot


@pytest.fixture(autouse=True)
def stored(tmp_path):
    shutil.copytree(ROOT / "tests/data/release-0.1", tmp_path, dirs_exist_ok=True)
    return tmp_path


def test_its_baseline_still_accepts_its_findings(run, stored):
    run("lint")
    (stored / "baseline.json").write_text('{"schema_version": 1, "findings": []}')
    assert "Found 2 errors" in run("lint", status=1).stderr


def test_its_rules_still_pair(run):
    results = json.loads(run("validate", "--reference", "vault/rules.json", "--format", "json").stdout)["results"]
    assert sorted((each["name"], each["status"]) for each in results) == [
        ("Pace", "match"),
        ("Reach", "match"),
        ("Reach", "match"),
    ]


def test_its_output_folder_is_updated_and_keeps_its_paths(run, stored):
    before = snapshot(stored / "vault")
    (stored / "vault/docs/Mine.md").write_text("My own.")
    (stored / "packs/gear/bell.json").unlink()
    run("convert", "-o", "vault")
    after = snapshot(stored / "vault")
    assert set(before) ^ set(after) == {"docs/Gear/Bell.md", "docs/Mine.md"}
    assert after["docs/Mine.md"] == b"My own."
    assert b"Bell" not in after["docs/Gear/index.md"]


@pytest.mark.parametrize(("name", "key"), [("pages", "pages"), ("rules", "rules"), ("report", "findings")])
def test_the_json_outputs_keep_their_fields(run, stored, name, key):
    run("convert", "-o", "fresh")
    old, new = (json.loads((stored / folder / f"{name}.json").read_text("utf-8")) for folder in ("vault", "fresh"))
    assert set(old) <= set(new)
    assert set(old[key][0]) <= set(new[key][0])
