import json

import pytest

from tests.builders import a_module, an_item

FILES = a_module(
    "crucible", "mod/", gear=[an_item("Oar", "You recieve the @Mood[glum] <b>oar")], old=[an_item("Net", "<i>net")]
)


def found(run, *arguments):
    report = json.loads(run("lint", *arguments, "--format", "json", status=None).stdout)
    return [f"{finding['severity']} {finding['code']}" for finding in report["findings"]]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", ["warning spelling", "warning enricher-unknown", "error html-broken", "error html-broken"]),
        ('select = ["enricher"]', ["warning enricher-unknown"]),
        ('ignore = ["html-*"]\nwords = ["Recieve"]\nenrichers = ["@Mood"]', []),
        ('select = ["html"]\n[per-path-ignores]\n"mod/packs/*/old" = ["html"]', ["error html-broken"]),
        ('select = ["html"]\n[per-path-ignores]\n"./mod/" = ["html"]', []),
        ('select = ["spelling"]\n[severities]\nspelling = "note"', ["note spelling"]),
    ],
)
def test_settings(run, write, settings, expected):
    write(FILES | {"compendium.toml": f'\ufeffpaths = ["mod"]\n{settings}'})
    assert found(run) == found(run, "mod") == expected


def test_flags_override_the_file(run, write):
    write(FILES | {"compendium.toml": 'ignore = ["spelling"]\nflavor = "mkdocs"'})
    assert found(run, "mod", "--select", "spelling") == ["warning spelling"]
    assert found(run, "mod", "--ignore", "html,enricher") == []
    run("convert", "mod", "-o", "a")
    run("convert", "mod", "-o", "b", "--flavor", "gfm")
    assert [path.parent.name for path in write({}).glob("*/mkdocs.yml")] == ["a"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("selct = []", "unknown key selct; the valid keys are paths, with"),
        ('select = "link"', "$.select: 'link' is not of type 'array'"),
        ('ignore = ["lnk"]', "there is no check called lnk"),
        ("select = [", "Invalid value"),
        ('reference = "engine.py"', "to run code, give it with --reference"),
    ],
)
def test_a_bad_setting_is_named(run, write, settings, message):
    write({"a.html": "Fine", "compendium.toml": settings})
    error = run("lint", "a.html", status=2).stderr
    assert "compendium.toml" in error
    assert message in error
