import pytest

from converter.systems.wordings import Wordings


@pytest.mark.parametrize(
    ("pattern", "words", "html", "shown"),
    [
        ("@[feet {n}]", "{n} pieds", "à @[feet&nbsp;30] ou @[feet 5]{tout près}", ["30 pieds", "tout près"]),
        ("[[tide {a} {b}]]", "{b}, {a}", "[[tide ebb two hours]] [[tide ebb]]", ["two hours, ebb"]),
        ("&Sail[{name}]", "the {name}", "&amp;Sail[jib &amp; boom] &Sail[<b>x</b>]", ["the jib & boom"]),
    ],
)
def test_each_use_gets_its_words(pattern, words, html, shown):
    assert [text for _, _, text in Wordings({pattern: words}).find(html)] == shown


def test_the_first_pattern_wins_and_words_stay_text():
    wordings = Wordings({"@Wind[0]": "<calm>", "@Wind[{force}]": "force {force}"})
    assert [edit.replacement for edit in wordings.edits("@Wind[0] @Wind[9]")] == ["&lt;calm&gt;", "force 9"]
    assert wordings.names == ["Wind", "Wind"]


@pytest.mark.parametrize(
    ("pattern", "words", "cause"),
    [
        ("{n} feet", "", "needs fixed text"),
        ("@A[{n} {n}]", "", "twice"),
        ("@A[{n}]", "{m}", "has no {m}"),
        ("@A[{n}]", "x" * 501, "longer than 500"),
    ],
)
def test_a_pattern_that_cannot_work_is_refused(pattern, words, cause):
    with pytest.raises(ValueError, match=cause):
        Wordings({pattern: words})
