import re
from html import unescape

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.repair.balance import TooDeepError
from converter.repair.tags import _Repairer, find_repairs
from tests.repair.mending import repair_html


@pytest.mark.parametrize(
    ("damaged", "mended"),
    [
        ('<h43 class="x">Aim</h43>', '<h3 class="x">Aim</h3>'),
        ("<h4>Aim</h3>", "<h4>Aim</h4>"),
        ("<ulol><li>a</li></ulol>", "<ol><li>a</li></ol>"),
        ("<dl><dd>a</dd></dlThe rest follows.</p>", "<dl><dd>a</dd></dl><p>The rest follows.</p>"),
        ("<p>Old.</p><h4moves that miss.</p>", "<p>Old.</p><p>moves that miss.</p>"),
        ("<p>Old.</p><h4 New <em>words</em>.</p>", "<p>Old.</p><p> New <em>words</em>.</p>"),
        ("<p>Old.</p><h4 Roll four dice or more > none</p>", "<p>Old.</p><p> Roll four dice or more > none</p>"),
        ("<p>A <strongbold</strong> move</p>", "<p>A <strong>bold</strong> move</p>"),
        ("<pretty words</p>", "<p>retty words</p>"),
        ('<p class="a"Words</p>', '<p class="a">Words</p>'),
        ('<p class="a>One</p><p class="b">Two</p>', '<p class="a">One</p><p class="b">Two</p>'),
        ("<section class=«\u00a0secret\u00a0»>Chut</section>", '<section class="secret">Chut</section>'),
        ('<img id="a" src=“a.png” alt=“The ferry’s map”>', '<img id="a" src="a.png" alt="The ferry’s map">'),
        ("<p>Words</p", "<p>Words</p>"),
        ("<p><b><i>Open</p>", "<p><b><i>Open</i></b></p>"),
        ("<h2>Title<p>Text</p>", "<h2>Title</h2><p>Text</p>"),
        ("<b><i>x</b></i>", "<b><i>x</i></b>"),
        ("<p>One</p></div><p>Two</p>", "<p>One</p><p>Two</p>"),
        ("<p>One</br>Two</p>", "<p>One<br>Two</p>"),
        ("<p>Deals <Damage Type> harm</p>", "<p>Deals &lt;Damage Type> harm</p>"),
        ("<p>If a <b then stop</p>", "<p>If a &lt;b then stop</p>"),
        ("<p>Mail <me@example.org></p>", "<p>Mail &lt;me@example.org></p>"),
        ("<p>One <!-- two</p>", "<p>One &lt;!-- two</p>"),
        ("<p>One <!--!> two</p>", "<p>One &lt;!--!> two</p>"),
        ("<p>Use <script> with care</p>", "<p>Use &lt;script> with care</p>"),
    ],
)
def test_damage_is_mended(damaged, mended):
    assert repair_html(damaged) == mended


@pytest.mark.parametrize(
    "html",
    [
        "<ul><li>one<li><p>two</ul><p>three<p>four",
        "<table><tr><td>a<td>b<tr><td>c</table>",
        "<P CLASS=x>2 < 3, a<5<BR><img src='a>b.png' alt=\"<b>\" /></P>",
        "<!DOCTYPE html><html><head><title>a <b</title></head><body><!-- <b --></body></html>",
        "<script>if (a<b) x = '</p>'</script><details open><summary>a</summary></details>",
        '<document-embed uuid="x"></document-embed><o:p></o:p><p aid:pstyle="x">a</p>',
        "<p title='Say x=“y” now'>Set size=“big” here</p>",
        '<script src="a.js"></script>',
        '<a href="x"><h3>Title</h3></a>',
    ],
)
def test_sound_html_is_no_fault(html):
    assert find_repairs(html) == []


def test_depth_is_limited():
    with pytest.raises(TooDeepError, match="100 levels"):
        find_repairs("<div>" * 101)


words = st.lists(
    st.sampled_from(["Gull", "Keel", "Moon", "éclat", "船", "7", "&amp;", "2 < 3"]), min_size=1, max_size=4
)
text = words.map(" ".join)


def wrapped(names, content):
    attributes = st.sampled_from(["", ' class="a b"', " title='x > y'"])
    return st.builds(
        lambda name, more, inner: f"<{name}{more}>{inner}</{name}>", st.sampled_from(names), attributes, content
    )


def several(part):
    return st.lists(part, min_size=1, max_size=3).map(" ".join)


inline = st.recursive(
    text | st.just("<br>"), lambda inner: several(inner | wrapped(["em", "strong", "span"], inner)), max_leaves=5
)
sound = st.recursive(
    wrapped(["p", "h3", "h4"], inline),
    lambda inner: several(inner | wrapped(["section", "div"], inner) | wrapped(["ul"], wrapped(["li"], inner))),
    max_leaves=5,
)
debris = st.sampled_from(
    [
        *("<", "</", ">", "<p", "</p", "<h4", "<h43>", "</h43>", "</dl", "<b>", "</b>", "<p>", "</p>", "<li>", "</ul>"),
        *("<em", "</div>", "<h3>", "</h3>", "<!--", "<!", "<?", '<a href="', "<x>", "<style>", "<td>", "<table>", " "),
        *("<p class=«", "»>", "<b id=“a”>", "<td id=“"),
    ]
)
soup = st.lists(debris | text | sound, max_size=10).map(" ".join) | st.lists(debris | text, max_size=10).map("".join)


@given(sound)
def test_sound_html_is_left_byte_for_byte(html):
    assert repair_html(html) == html


@given(soup | st.recursive(text, lambda inner: wrapped(["p", "li", "ul", "b", "td", "tr", "h3"], inner), max_leaves=4))
def test_the_quick_test_passes_no_text_that_needs_repair(html):
    assert find_repairs(html) == _Repairer(html).run()


@given(soup)
def test_a_second_repair_changes_nothing(html):
    once = repair_html(html)
    assert repair_html(once) == once


@given(sound, st.data())
def test_no_word_is_lost(html, data):
    """Tags lose their ends, are doubled as in a diff, or go missing; a parser must still see every word."""
    mutilations = [
        lambda tag: tag,
        lambda tag: re.match(r"</?\w+", tag)[0],
        lambda tag: tag.replace("h3", "h43"),
        lambda tag: "",
    ]
    tags = re.compile(r"</?\w+(?: class=\"a b\"| title='x > y')?>")
    damaged = tags.sub(lambda tag: data.draw(st.sampled_from(mutilations))(tag[0]), html)
    seen = lxml.html.fromstring(f"<div>.{repair_html(damaged)}</div>").text_content()
    remaining = iter(seen)
    assert all(letter in remaining for letter in re.sub(r"\s", "", unescape(tags.sub("", html))))
