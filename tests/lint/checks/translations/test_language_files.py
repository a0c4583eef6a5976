import json

import pytest

from converter import Compendium
from tests.builders import a_module, an_item, codes


def compared(write, source, translation):
    root = write({"en.json": source, "de.json": translation})
    return Compendium(root / "de.json", source=[root / "en.json"]).lint()


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        ("{who} rows {boat}", "{boat} wird von {who} gerudert", []),
        ("See @Rule[a]{Cover}", "Siehe @Rule[a]{Deckung}", []),
        ("{who} rows", "{wer} rudert", [("translation-placeholder", "error")]),
        ("{who} rows", "Jemand rudert", [("translation-placeholder", "warning")]),
        ("{who} rows", "{who rudert", [("translation-placeholder", "warning")]),
        ("{who} rows", "{who} rudert {boat}", [("translation-placeholder", "warning")]),
        ("<b>Row</b> now", "<b>Rudere<b> jetzt", [("translation-markup", "warning")]),
        ("<b>Row</b> now", "Rudere jetzt", [("translation-markup", "note")]),
        ("Row 3 times", "Rudere 4 Mal", [("translation-number", "warning")]),
    ],
)
def test_a_string(write, source, translation, expected):
    findings = compared(write, {"A": {"b": source}}, {"A.b": translation})
    assert [(each.code, each.severity) for each in findings] == expected
    assert all(each.line == 2 and each.key == "A.b" and each.source_text for each in findings)


def test_plural_forms_are_the_languages_own(write):
    source = {"Oars": {"one": "{n} oar", "other": "{n} oars"}}
    assert compared(write, source, {"Oars": {"one": "Ein Ruder", "few": "{n} Ruderchen", "other": "{n} Ruder"}}) == []


def test_missing_and_orphaned_keys(write):
    findings = compared(write, {"A": "Yes", "B": "No"}, {"A": "Ja", "C": "Nie"})
    assert [each.message for each in findings] == [
        "de.json is 50% translated: 1 of 2 strings",
        "B has no translation",
        "the source has no key C",
    ]


def test_the_case_of_a_placeholder_is_fixed(write, run, tmp_path):
    compared(write, {"A": "Hello {name}"}, {"A": "Hallo { Name }"})
    run("lint", "de.json", "--source", "en.json", "--fix")
    assert json.loads((tmp_path / "de.json").read_text()) == {"A": "Hallo {name}"}


@pytest.mark.parametrize("declared", [("en", "de"), ("de",)])
def test_a_package_checks_its_own_languages(write, declared):
    files = a_module(gear=[an_item("Oar", "<p>Long.</p>")])
    files["module.json"]["languages"] = [{"lang": code, "path": f"lang/{code}.json"} for code in declared]
    files["lang/en.json"] = {"A": "Hello {name}", "B": "Yes", "C": "No"}
    files["lang/de.json"] = {"A": "Hallo {Name}", "D": "Nie", "E": "Oft"}
    findings = Compendium(write(files)).lint(select=["translation"])
    assert codes(findings) == ["translation-placeholder"]
    assert sorted(each.code for each in findings if each.severity == "note") == [
        "translation-missing",
        "translation-orphan",
    ]


def test_language_files_alone_are_nothing_to_convert(write, run):
    write({"lang/en.json": {"A": "Yes"}})
    assert "no documents" in run("convert", "lang", status=2).output
