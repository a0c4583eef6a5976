from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.markup.enrichers import find_enrichers, readable


@pytest.mark.parametrize(
    ("html", "name", "body", "label"),
    [
        ("@UUID[Item.a#b]{Salt &amp; Iron}", "UUID", "Item.a#b", "Salt & Iron"),
        ("&amp;Reference[prone]", "Reference", "prone", None),
        ("[[/r 1d6[cold]]]{chill}", "/r", "1d6[cold]", "chill"),
        ("[[/R 1d20cs&gt;5 # Luck]]", "/R", "1d20cs>5 # Luck", None),
        ("[[2 + @level]]", "", "2 + @level", None),
        ("[[lookup @name]]{it}", "lookup", "@name", "it"),
        ("@Damage[(2d4+1)[cold],1d4[fire]]", "Damage", "(2d4+1)[cold],1d4[fire]", None),
        ("@Damage[@level[fire]]", "Damage", "@level[fire]", None),
        ("[[/heal @x]]{[[lookup @x]] points}", "/heal", "@x", "[[lookup @x]] points"),
    ],
)
def test_well_formed(html, name, body, label):
    [found] = find_enrichers(f"<p>剣{html}.</p>")
    assert (found.name, found.body, found.label, found.problem) == (name, body, label, None)
    assert found.end - found.start == len(html)


@pytest.mark.parametrize(
    ("html", "words", "rest"),
    [
        ("@Condition[prone} now", "prone", " now"),
        ("[[/r 2d6] now", "2d6", " now"),
        ("@Condition[prone, then", "prone", ", then"),
        ("@ref[name]{it] now", "it", " now"),
        ("@Damage[1d4[acid],[1d6[fire]]{burns} now", "burns", " now"),
        ("@Condition[<em>prone</em>] now", "prone", " now"),
    ],
)
def test_a_malformed_one_swallows_no_words(html, words, rest):
    [found] = find_enrichers(html)
    assert found.problem
    assert (readable(found), html[found.end :]) == (words, rest)


@pytest.mark.parametrize("html", ['<a title="@UUID[x]">a</a>', "<!-- [[/r 1]] -->", "me@example[1]", "[[ open", "a[b]"])
def test_what_is_no_enricher(html):
    assert list(find_enrichers(html)) == []


@given(
    st.lists(st.sampled_from([*"[]{}@&/ a#<>\n", "[[", "]]", "@UUID[", "[[/r ", "<em>", "</p>"]), max_size=15).map(
        "".join
    )
)
def test_enrichers_lie_apart_and_within_the_text(html):
    found = list(find_enrichers(html))
    bounds = [0, *(bound for each in found for bound in each[:2]), len(html)]
    assert all(a <= b for a, b in pairwise(bounds))
    assert all(each.start < each.mend.start <= each.mend.end <= each.end for each in found if each.mend)
