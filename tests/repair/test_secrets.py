"""Whatever a browser or our repair puts inside a secret is secret."""

import itertools
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from converter.markup import browser
from converter.markup.secrets import secret_spans
from converter.offsets import Edit, apply_edits
from converter.repair.text import repair
from tests.repair.mending import repair_html

WORD = re.compile(r"W\d+x")


def for_players(html):
    repaired = repair(html)
    html = repaired.html if repaired else html
    return apply_edits(html, [Edit(start, end, "") for start, end in secret_spans(html)])[0]


def hidden_by_a_browser(html):
    """Found without the marks that the product puts into a text."""
    secrets = LexborHTMLParser(f"<!doctype html><body>{html}").css('.secret, [data-visibility="gm"]')
    return {word for element in secrets for word in WORD.findall(element.html)}


@pytest.mark.parametrize(
    "damaged",
    [
        '<p><section class="secret">Clue.</p><p>Butler.</p></section>',
        '<ul><li><section class="secret"><ul><li>Clue.</li></li></ul><p>Butler.</p></section></li></ul>',
        '<span data-visibility="gm">Clue.<p>Butler.</p>',
        '<p><b class="secret">Clue.</p><p>Butler.</p>',
        '<section class="secret"><p>Clue.</p></sectionButler.</p>',
        '<section class="secret"><table><tr><td>Clue.</section></td></tr></table>Butler.',
        '<section class="secret"/>Butler.',
        '<section class="s&#101;cret">Butler.</section>',
        '<section class=\\"secret\\">Butler.</section>',
        '<section/class="secret">Butler.</section>',
        '<img class="secret" "a" src="Butler.png">',
        "<!-- Butler.",
        "<p hidden>Butler.</p>",
        '<p style="color: red; DISPLAY: none">Butler.</p>',
    ],
)
def test_a_damaged_secret_stays_secret(damaged):
    shown = for_players(f"<p>Open.</p>{damaged}")
    assert "Butler" not in shown
    assert shown.startswith("<p>Open.</p>")


def test_the_word_hidden_hides_nothing():
    html = '<p aria-hidden="true" title="a hidden door" style="overflow: hidden">A hidden > door</p>'
    assert for_players(html) == html


def test_a_sound_secret_hides_no_more_than_itself():
    html = '<p>A <span title="a > b" data-visibility="gm">b</span> c</p><section class="secret"><p>d</section>e'
    assert repair(html) is None
    assert for_players(html) == "<p>A  c</p>e"


names = st.sampled_from(["p", "section", "div", "span", "b", "li", "ul", "h3", "table", "tr", "td", "a", "textarea"])
tags = st.one_of(
    names.map("<{}>".format),
    names.map("</{}>".format),
    names.map('<{} class="secret">'.format),
    st.sampled_from(['<section class="secret">', '<span data-visibility="gm">', "</section>", '<img src="WORD">']),
    st.sampled_from(["</section", "<p", "</h43>", "<!--", "-->", '<a href="', '">', "<script>", "</script>", "<", ">"]),
)


@st.composite
def damaged_texts(draw):
    html = "".join(draw(st.lists(tags | st.just(" WORD "), min_size=3, max_size=16)))
    numbers = itertools.count()
    return re.sub("WORD", lambda _: f"W{next(numbers)}x", html)


@given(damaged_texts())
def test_players_get_no_word_that_a_browser_hides(html):
    hidden = hidden_by_a_browser(html) | hidden_by_a_browser(repair_html(html))
    assert hidden.isdisjoint(WORD.findall(for_players(html)))


@given(damaged_texts())
def test_a_repair_that_may_be_saved_uncovers_no_secret(html):
    repaired = repair(html)
    if repaired and repaired.grade != "harmful":
        assert hidden_by_a_browser(html).isdisjoint(WORD.findall(browser.content(repaired.html).public))
