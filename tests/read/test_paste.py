import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter import Compendium
from converter.model import File
from converter.read.base import Job
from converter.read.paste import read_paste
from tests.builders import FIXTURES, Docs, codes

PASTE = (FIXTURES / "history-paste.txt").read_text("utf-8")


def texts(write, paste):
    return {page["key"]: page["html"] for page in Docs(write({"paste.txt": paste})).json("pages.json")["pages"]}


def test_each_key_gets_the_clean_text_above_it(write):
    blocks = PASTE.strip().split("\n\n")[1:]
    assert texts(write, PASTE) == dict(zip(blocks[2::3], blocks[::3], strict=True))


@pytest.mark.parametrize(
    "saved",
    [
        PASTE.replace("\n", "\r\n"),
        f"\ufeff{PASTE}",
        PASTE.replace("\n\n", "\n"),
        PASTE.replace("\n\n", " \u00a0\n\n\n"),
    ],
    ids=["crlf", "bom", "no blank lines", "more blank lines"],
)
def test_a_paste_as_people_save_it(write, saved):
    assert texts(write, saved) == texts(write, PASTE)


def test_a_diff_with_sound_tags_still_loses_and_what_it_had_is_shown(write):
    folder = write({"paste.txt": "<p>Costs 12 coins</p>\n\n<p>Costs 812 coins</p>\n\nentries.Oar.description"})
    [finding] = Compendium(folder).lint()
    assert (finding.code, finding.line) == ("duplicate-copy", 3)
    assert '"812"' in finding.message
    assert "Costs 12 coins" in Docs(folder).text


def test_texts_of_several_lines(write):
    paste = "<p>One</p>\n<p>Two</p>\n\n<p>One</p>\n<p>Old</p>\n<p>Two</p>\n\nentries.Oar.description"
    assert texts(write, paste) == {"entries.Oar.description": "<p>One</p>\n<p>Two</p>"}


def test_the_labels_of_the_page_are_left_out_with_a_note(write):
    paste = "Translation changed\n2 days ago\n<p>Long</p>\n<p>LShortong</p>\nentries.Oar.description"
    assert texts(write, paste) == {"entries.Oar.description": "<p>Long</p>"}
    assert "2 line(s)" in Compendium(write({})).lint(select=["input-skipped"])[0].message


def test_a_page_that_puts_the_key_first(write):
    assert texts(write, "entries.Oar.description\n<p>Long</p>\nentries.Net.description\n<p>Torn</p>") == {
        "entries.Oar.description": "<p>Long</p>",
        "entries.Net.description": "<p>Torn</p>",
    }


def test_two_edits_of_one_key_are_a_conflict_that_the_first_wins(write):
    paste = "".join(f"<p>{word}</p>\n<p>{word}</p>\nentries.Oar.description\n" for word in ("New", "Old"))
    assert texts(write, paste) == {"entries.Oar.description": "<p>New</p>"}
    assert set(codes(Compendium(write({})).lint())) == {"duplicate-conflict"}


def test_dots_in_names(write):
    docs = Docs(write({"paste.txt": "<p>Wet.</p>\nentries.St. Elmo.pages.No. 2.text"}))
    assert "# No. 2" in docs.pages["st-elmo/no-2.md"]


def test_a_link_goes_to_the_one_page_that_its_id_or_label_spells(write):
    uuid = "@UUID[Compendium.x.y.JournalEntry.aaaaaaaaaaaaaaaa.JournalEntryPage.{}]{{{}}}, "
    links = uuid.format("Knots00000000000", "tying") + uuid.format("b" * 16, "Knots") + uuid.format("c" * 16, "Sails")
    paste = f"<p>{links}</p>\nentries.Sea.pages.Start.text\n<p>Bowline.</p>\nentries.Sea.pages.Knots.text"
    assert Docs(write({"paste.txt": paste})).links("sea/start.md") == {"tying": "sea/knots.md", "Knots": "sea/knots.md"}


steps = st.lists(
    st.sampled_from(["A", "pages", "items", "name", "description", "results", "", "b[0]"]), min_size=1, max_size=5
)
lines = steps.map(lambda each: ".".join(["entries", *each, "text"])) | st.sampled_from(
    ["", "<p>a</p>", "<p>ab</p>", "a", "2. b"]
)


@given(st.lists(lines, max_size=12).map("\n".join))
def test_any_paste_gives_passages_that_stand_where_they_say(paste):
    haul = read_paste(Job(File("paste.txt")), paste)
    passages = [passage for each in haul.documents for document in each.walk() for passage in document.passages]
    assert all(paste.startswith(passage.raw, passage.offset) for passage in passages)
