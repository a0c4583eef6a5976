import pytest

from converter import Compendium
from tests.builders import Docs, a_journal, a_module, a_page, an_item, codes


def export(text, modified, *more):
    return a_journal("Toll", a_page("Gate", f"<p>{text}</p>"), *more, _stats={"modifiedTime": modified})


@pytest.mark.parametrize(
    ("first", "second", "kept", "lost"), [(1, 2, "Swim", "Pay"), (2, 1, "Pay", "Swim"), (1, 1, "Pay", "Swim")]
)
def test_the_newer_revision_wins_or_else_the_first(write, first, second, kept, lost):
    docs = Docs(write({"a.json": export("Pay", first), "b/b.json": export("Swim", second)}))
    assert kept in docs.text
    assert lost not in docs.text
    [finding] = docs.conversion.findings
    assert finding.code == "duplicate-conflict"
    assert f'"{lost}"' in finding.message


def test_a_page_that_only_one_revision_has_is_kept(write):
    docs = Docs(write({"a.json": export("Pay", 2), "b.json": export("Pay", 1, a_page("Ford", "Wade"))}))
    assert (docs.text.count("Pay"), docs.text.count("Wade")) == (1, 1)
    assert [finding.code for finding in docs.conversion.findings] == ["duplicate-copy"]


def test_equal_text_in_two_documents_is_no_copy(write):
    docs = Docs(write(a_module(gear=[an_item("Oak", "A staff."), an_item("Ash", "A staff.")])))
    assert docs.text.count("A staff.") == 2
    assert docs.conversion.findings == []


def test_ids_need_be_unique_only_within_a_pack(write):
    twin = an_item("Oar", "Pine.") | {"name": "Paddle"}
    folder = write(a_module(gear=[an_item("Oar", "Ash.")], spares=[twin]))
    assert Compendium(folder).lint() == []
    docs = Docs(write({"packs/_source/gear/twin.json": twin}))
    assert codes(docs.conversion.findings) == ["duplicate-id"]
    assert docs.text.count("Pine.") == 2
