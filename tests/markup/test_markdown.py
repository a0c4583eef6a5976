import pytest

from converter.markup.markdown import to_html


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("---\ntitle: Ward\ntags:\n  - rule\n---\nText", "Text"),
        ("~~old~~ *new*", "<s>old</s> <em>new</em>"),
        ("[[Rules/Ward|your ward]] and [[Rules/Might]]", "your ward and Might"),
        ("*very*good", "<em>very</em>good"),
        ("**very**good", "<strong>very</strong>good"),
        ("so*very* good", "so<em>very</em> good"),
        ("***very*good**", "<strong><em>very</em>good</strong>"),
        ("two *Ice Bolt*s and *one* more", "two <em>Ice Bolt</em>s and <em>one</em> more"),
        ("the *1*st costs 2*Might", "the <em>1</em>st costs 2*Might"),
        ("*deals Might*Wits damage*", "<em>deals Might*Wits damage</em>"),
        ("これは*剣*です", "これは<em>剣</em>です"),
        ("[*very*good 2*a*b](x.md)", '<a href="x.md"><em>very</em>good 2*a*b</a>'),
        ("[[Might]]*[[Wits]]*2", "Might*Wits*2"),
        ("`[[Ward]]`", "<code>[[Ward]]</code>"),
        ("[[1]](notes.md)", '<a href="notes.md">[1]</a>'),
    ],
)
def test_inline_markup(text: str, shown: str) -> None:
    assert to_html(text) == f"<p>{shown}</p>\n"


@pytest.mark.parametrize(
    "text",
    [
        "[[/r 1d6 *2 + 3* 4]]{Roll}",
        "[[2d6]] or [[lookup @name]] or [[/r 1d6[cold]]]",
        "@Check[might|dc:12](hard)",
        "2*Might + 3*Wits",
        "length*width*height",
        "(Might + 1)*(Wits + 1)*2",
        "*Costs 2*Level gold",
        "Costs 2*Level*",
        "2 * Might*Wits * 3",
        "攻击=力量*等级。防御=敏捷*等级",
    ],
)
def test_enrichers_and_arithmetic_are_left_as_typed(text: str) -> None:
    assert to_html(text) == f"<p>{text}</p>\n"


def test_tables() -> None:
    assert "<td>ward</td>" in to_html("| A |\n| - |\n| [[Ward\\|ward]] |")


def test_text_between_two_rules_is_not_front_matter() -> None:
    assert "Kept words" in to_html("---\nKept words\n\n---\nMore")


@pytest.mark.parametrize("opener", ["> ", "- ", "> 1. ", "["])
def test_deep_nesting_loses_no_words(opener: str) -> None:
    html = to_html(opener * 200 + "deep\n\nafter")
    assert "deep" in html
    assert "after" in html
