import json

import pytest

from tests.builders import a_module
from tests.lint.checks.data.records import a_thing, severities

ART = dict.fromkeys(("art/King Eel.png", "art/crab-1.webp", "src/icons/net.svg"), b"image")


def with_image(path):
    return a_module(gear=[a_thing(more={"img": path})]) | ART


@pytest.mark.parametrize(
    "path",
    [
        "modules/demo/art/King Eel.png",
        "/modules/demo/art/King%20Eel.png?123",
        "modules/demo/art/King Eel.webp",
        "modules/demo/art/crab-*.webp",
        "modules/demo/icons/net.svg",
        "modules/other/art/gone.png",
        "icons/tools/gone.webp",
    ],
)
def test_what_is_there_or_is_not_ours(found, path):
    assert found("data-asset", with_image(path)) == []


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        ("art/king eel.png", "art/King Eel.png"),
        ("art/crab-1.png", "art/crab-1.webp"),
        ("images/crab-1.webp", "art/crab-1.webp"),
        ("art/crabb-1.webp", "art/crab-1.webp"),
        ("art/gull.webp", "Add the file"),
        ("art/gull-*.webp", "Add the file"),
    ],
)
def test_a_missing_file(found, path, meant):
    [finding] = found("data-asset", with_image(f"modules/demo/{path}"))
    assert finding.severity == "warning"
    assert meant in finding.suggestion


@pytest.mark.parametrize("path", ["worlds/mine/eel.png", "http://localhost:30000/modules/demo/art/crab-1.webp"])
def test_a_file_that_only_the_author_has(found, path):
    assert severities(found("data-asset", with_image(path))) == ["warning"]


def test_one_note_stands_for_a_folder_that_is_absent(found):
    things = [a_thing(name, more={"img": f"modules/demo/built/{name}.webp"}) for name in ("Oar", "Pin")]
    assert severities(found("data-asset", a_module(gear=things))) == ["note"]


def test_the_case_of_a_path_is_fixed_in_a_field_and_in_a_page(write, run):
    html = '<img src="modules/demo/Art/King%20Eel.png"><!-- <img src="modules/demo/art/gone.png"> -->'
    folder = write(a_module(gear=[a_thing(html=html, more={"img": "modules/demo/art/CRAB-1.webp"})]) | ART)
    run("lint", ".", "--select", "data-asset", "--fix", "--unsafe-fixes")
    fixed = json.loads((folder / "packs/_source/gear/0.json").read_text())
    assert fixed["img"] == "modules/demo/art/crab-1.webp"
    assert fixed["system"]["description"]["value"] == html.replace("Art", "art")
