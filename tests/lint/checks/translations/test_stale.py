import pytest

from converter import Compendium, CompendiumError
from tests.builders import a_module, an_item
from tests.lint.checks.translated import coded, compared


def stale(write, old, new, translation="Elle tient."):
    root = write({"old/demo.gear.json": {"entries": {"Rope": {"description": f"<p>{old}</p>"}}}})
    return coded(compared(write, f"<p>{new}</p>", translation, since=root / "old"), "stale")


@pytest.mark.parametrize(
    ("old", "new", "severity", "words"),
    [
        ("It holds a boat.", "It holds a ship.", "warning", '"boat." is now "ship."'),
        ("It holds.", "It holds. Tar keeps it dry.", "warning", '"Tar keeps it dry." is new'),
        ("It never holds.", "It holds.", "warning", '"never" is gone'),
        ("Add +2.", "Add -2.", "warning", '"+2." is now "-2."'),
        ("See @Rule[a].", "See @Rule[b].", "warning", '"@Rule[a]." is now "@Rule[b]."'),
        ("It is strnog.", "It is strong.", "note", '"strnog." is now "strong."'),
        ("It holds, still", "It Holds still.", "note", "is now"),
        ("It holds.", "It <em>holds</em>.", "note", "tags"),
    ],
)
def test_the_words_that_changed_are_quoted(write, old, new, severity, words):
    [finding] = stale(write, old, new)
    assert finding.severity == severity
    assert words in finding.message


def test_white_space_is_no_change(write):
    assert stale(write, "It  holds. ", "It holds.") == []


def test_a_new_number_that_the_translation_has_is_not_stale(write):
    assert stale(write, "It holds 2 boats.", "It holds 3 boats.", "Elle tient 3 barques.") == []
    assert len(stale(write, "It holds 2 boats.", "It holds 3 boats.", "Elle tient 2 barques.")) == 1


def test_a_renamed_document_is_followed_by_its_id(write):
    old = an_item("Rope", "<p>It holds.</p>")
    files = a_module(root="old/", gear=[old]) | a_module(
        root="new/", gear=[an_item("Line", "<p>It slips.</p>", _id=old["_id"]), an_item("Ropes", "")]
    )

    def findings(key):
        root = write(files | {"fr/demo.gear.json": {"entries": {key: {"description": "<p>Elle tient.</p>"}}}})
        return Compendium(root / "fr", source=[root / "new"], since=root / "old").lint()

    assert '"Line"' in coded(findings("Rope"), "orphan")[0].suggestion
    assert len(coded(findings("Line"), "stale")) == 1


def test_a_language_file_goes_stale_too(write):
    root = write({"old/en.json": {"A": "Open"}, "en.json": {"A": "Close"}, "fr.json": {"A": "Ouvrir"}})
    [finding] = Compendium(root / "fr.json", source=[root / "en.json"], since=root / "old/en.json").lint()
    assert (finding.code, finding.key) == ("translation-stale", "A")


def test_since_needs_a_source(write):
    root = write({"demo.gear.json": {"entries": {"Rope": "Corde"}}})
    with pytest.raises(CompendiumError, match="--source"):
        Compendium(root, since=root).lint()
