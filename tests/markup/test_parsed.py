import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.markup.parsed import parse
from converter.markup.visible import UNKNOWN

PIECES = ["<p>", "</p>", "<li>", "<h2>", "</h2>", "<b>", "</b>", "<!--", "-->", "<script>", "</script>", "<br>", "<"]
PIECES += ['<a title="a > b">', "</a>", "@UUID[Item.x]", "{Oar}", "[[/r 1d6]]", "[[", "&amp;", "word", " "]

HIDING_PLACES = pytest.mark.parametrize(
    "place", ["<!-- %s -->", "<script>%s</script>", "<STYLE>%s</style>", "<span title='a > %s'></span>"]
)


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_tokens_cover_the_text_and_every_view_points_into_it(html):
    parsed = parse(html)
    assert "".join(html[token.start : token.end] for token in parsed.tokens) == html
    for element in parsed.elements:
        assert element.start < element.content_start <= element.content_end <= element.end <= len(html)
        assert not element.parent or element.end <= element.parent.content_end
    for view in (parsed.visible, *parsed.blocks):
        start, end = view.offsets.span(0, len(view.text))
        assert 0 <= start <= end <= len(html)


@HIDING_PLACES
def test_no_view_sees_what_a_reader_does_not(place):
    parsed = parse("<p>Calm" + place % "<h2>Reef</h2> @UUID[Item.x]{Oar}" + "</p>")
    assert (parsed.headings, parsed.enrichers) == ([], ())
    assert parsed.text.split() == parsed.visible.text.split() == [block.text for block in parsed.blocks] == ["Calm"]


def test_a_word_that_a_tag_splits_is_one_word():
    html = "<p>If <i>kno</i>cked &amp; sunk</p><p>row</p>"
    text, offsets = parse(html).visible
    assert text.split() == ["If", "knocked", "&", "sunk", "row"]
    start = text.index("knocked")
    assert html[slice(*offsets.span(start, start + 7))] == "kno</i>cked"


def test_prose_has_the_labels_of_enrichers_and_no_code():
    html = "<p>@UUID[Item.x]{Long Oar}, [[/r 1d6]] and <code>teh</code></p>"
    text, offsets = parse(html).visible
    assert text.strip() == f"Long Oar, {UNKNOWN} and {UNKNOWN}"
    assert html[slice(*offsets.span(6, 9))] == "Oar"


def test_elements_end_where_html_lets_an_author_leave_the_end_tag_out():
    parsed = parse("<ul><li>Oar<li><p>Net<ul><li>Cork</ul></ul><h2 id=a>End</h2>")
    items = [parsed.content_of(element) for element in parsed.elements if element.name == "li"]
    assert items == ["Oar", "<p>Net<ul><li>Cork</ul>", "Cork"]
    [heading] = parsed.headings
    assert (heading.parent, heading.tag.attributes) == (None, {"id": "a"})
