import pytest

from converter.foundry.anchors import headings, slug


@pytest.mark.parametrize(
    ("heading", "anchor"),
    [
        ("Rope & Tackle (Used)", "rope-and-tackle-(used)"),
        (" L’Œuf doré :  50% ", "loeuf-dore-:-50percent"),
        ("Щит - щит", "shit-shit"),
        ("剣—が", "剣—が"),
        ("a" * 70, "a" * 64),
        ("🐟" * 40, "🐟" * 32),
        ("1º Nível • Đội", "1o-nivel-*-djoi"),
        ("Rōnin 5円", "rōnin-5yen"),
        ("Ήλιος İz", "hlios-iz"),
    ],
)
def test_slug(heading, anchor):
    assert slug(heading) == anchor


def test_repeats_own_ids_and_enrichers():
    html = '<h2>Notes</h2><h3><em>Notes</em></h3><h2 id="Mine">X</h2><h2 data-no-toc>Y</h2><h2>@UUID[a]{Big Net}</h2>'
    found = headings(html, lambda enricher: enricher.label)
    assert [heading.anchor for heading in found] == ["notes", "notes$1", "Mine", "big-net"]


def test_a_heading_in_a_comment_is_no_anchor():
    assert [each.anchor for each in headings("<!-- <h2>Old</h2> --><h2>New</h2>", str)] == ["new"]
