import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from converter.markup.plaintext import to_html

CHAPTER = """\
Chapter 2: Heroes

Heroes are made of traits.

Traits

BODY TRAITS

Might (MI)

How much you can heave.

Guards

Guards keep you alive.

Ward (WD)

Formula: 9 + Might

·    Light mail: -1 Ward

·    Plate: -3 Ward

Rolled guards

Sometimes the defender rolls.

Ward (WD)

Example: With Might of 2 you roll 1d20 + 2.
"""


def headings(text: str) -> list[tuple[int, str]]:
    return [(int(level), title) for level, title in re.findall(r"<h(\d)>(.*?)</h", to_html(text))]


def test_a_new_style_of_title_goes_deeper_and_a_known_one_returns() -> None:
    assert headings(CHAPTER) == [
        (2, "Chapter 2: Heroes"),
        (3, "Traits"),
        (4, "BODY TRAITS"),
        (5, "Might (MI)"),
        (3, "Guards"),
        (4, "Ward (WD)"),
        (3, "Rolled guards"),
        (4, "Ward (WD)"),
    ]


def test_a_section_heads_the_titles_that_it_announces() -> None:
    text = "Pools\nYou have Vigor and Nerve.\nVigor\nIt is bodily.\nNerve\nIt is mental.\nRest\nSleep well."
    assert headings(text) == [(2, "Pools"), (3, "Vigor"), (3, "Nerve"), (2, "Rest")]


@pytest.mark.parametrize(
    "text", ["1. Travel\nWalk.\n1.1 Roads\nThey help.", "Travel\n======\nWalk.\nRoads\n-----\nThey help."]
)
def test_numbers_and_underlines_give_levels(text: str) -> None:
    assert [level for level, _ in headings(text)] == [2, 3]


@pytest.mark.parametrize(
    "line", ["Ward = 9 + Might", "Ward is half your Might", "Friday, May 1, 2020", "Back to top", "Speed: fast", "Run!"]
)
def test_what_is_no_title(line: str) -> None:
    assert headings(f"{line}\nMore follows.") == []


@pytest.mark.parametrize(
    ("old", "new"), [("\n", "\r\n"), ("\n\n", "\n"), ("\n\n", "  \n\n\xa0\n\n"), (" ", "\xa0"), ("\n", "\t\n")]
)
def test_files_as_people_save_them(old: str, new: str) -> None:
    assert to_html(CHAPTER.replace(old, new)) == to_html(CHAPTER)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Formula: 9 + Might", "<p><strong>Formula:</strong> 9 + Might</p>"),
        ("Your Ward is: 9", "<p>Your Ward is: 9</p>"),
        ("a <b> & c", "<p>a &lt;b&gt; &amp; c</p>"),
        ("-2 to hit.", "<p>-2 to hit.</p>"),
        ("- a\n    - b\n- c", "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"),
        ("3. Aim\n4. Shoot", '<ol start="3"><li>Aim</li><li>Shoot</li></ol>'),
        (
            "You fall if:\nVigor is gone\nNerve is gone\nThen rest.",
            "<p>You fall if:</p>\n<ul><li>Vigor is gone</li><li>Nerve is gone</li></ul>\n<p>Then rest.</p>",
        ),
        (
            "Skill\tBase\nSwim\tMI x2",
            "<table><thead><tr><th>Skill</th><th>Base</th></tr></thead>"
            "<tbody><tr><td>Swim</td><td>MI x2</td></tr></tbody></table>",
        ),
    ],
)
def test_blocks(text: str, html: str) -> None:
    assert to_html(text) == html


def test_hard_wrapped_paragraphs_are_joined() -> None:
    first = (
        "A hero who stands firm is hard to move, and so her\nward grows with each season. It equals nine plus\nMight."
    )
    second = "Nothing else can change it."
    assert to_html(f"{first}\n{second}") == f"<p>{' '.join(first.split())}</p>\n<p>{second}</p>"


def test_a_wrap_before_a_sign_starts_no_list() -> None:
    text = "A hero who stands firm is hard to move, and so her\nward is nine, and then all that she has in Might\n- 2."
    assert to_html(text) == f"<p>{' '.join(text.split())}</p>"


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from(["Ward", "the", "MIGHT", "(MI)", "\n", "\n\n", " ", "\t", "- ", ":", ".", "<", "&"])))
def test_words_are_kept_in_order(pieces: list[str]) -> None:
    text = "".join(pieces)
    shown = unescape(re.sub(r"<[^>]*>", " ", to_html(text)))
    assert re.findall(r"\w+|[<&]", shown) == re.findall(r"\w+|[<&]", text)
