import pytest

from converter import Compendium
from tests.builders import a_module, an_item


@pytest.fixture
def lint(write):
    return lambda html: Compendium(write({"a.html": f"<p>{html}</p>"})).lint(select=["text"])


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("Row to the the shore.", "the the"),
        ("The the shore is near.", "The the"),
        ("You may use <b>use the oar</b>.", "use <b>use"),
    ],
)
def test_a_doubled_word(lint, html, text):
    assert [(finding.code, finding.text) for finding in lint(html)] == [("text-doubled", text)]


@pytest.mark.parametrize(
    "html",
    [
        "The oar that she had had is gone.",
        "The gull says caw caw caw to you.",
        "Ask the Chk Chk for the Rest Action action.",
        "Vous vous levez avant le jour.",
        "The end</p><p>end of the day",
        "The <code>go go</code> of the well-to-do do.",
        "Diz «IRMÃ» e «quizá», 2 ×\u00a03.",
        "Der Buchstabe „Ä“ und das ”Å”.",
    ],
)
def test_sound_text(lint, html):
    assert lint(html) == []


@pytest.mark.parametrize("meant", ["’", "é", "×", "—", "”", "ñ", "Жук", "🐟"])
def test_text_in_the_wrong_encoding_is_restored(run, write, meant):
    misread = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in meant.encode())
    file = write({"a.html": f"<p>An eel{misread}s tail.</p>"}) / "a.html"
    run("lint", ".", "--fix")
    assert file.read_text("utf-8") == f"<p>An eel{meant}s tail.</p>"


@pytest.mark.parametrize("damage", ["\x02", "\ufffd", "â€", "&amp;nbsp;"])
def test_damage_that_cannot_be_undone(lint, damage):
    [finding] = lint(f"An eel{damage}s tail.")
    assert (finding.code, finding.fixable) == ("text-garbled", False)


def test_a_name_is_changed_only_on_request(run, write):
    file = write(a_module(gear=[an_item("Eel", "Long.") | {"name": "Eelâ€™s Tail"}])) / "packs/_source/gear/0.json"
    run("lint", ".", "--fix", status=1)
    run("lint", ".", "--fix", "--unsafe-fixes")
    assert "Eel’s Tail" in file.read_text("utf-8")
