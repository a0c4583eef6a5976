import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from converter.read.positions import Outline

FOLDED = """\
# A comment: with a colon.
base: &shared
  text: Anchored words
pages:
- name: 'It''s'
  text: >-
    Folded over
    two lines
-   {name: Flow, tags: [a b, "c\\u00e9d"]}
- *shared
"""


@pytest.mark.parametrize(
    ("pointer", "value", "offset", "source"),
    [
        (("pages", 0, "name"), "It's", 3, "s'"),
        (("pages", 0, "text"), "Folded over two lines", 12, "two lines"),
        (("pages", 1, "tags", 0), "a b", 2, "b, "),
        (("pages", 1, "tags", 1), "céd", 1, "\\u00e9d"),
        (("pages", 2, "text"), "Anchored words", 9, "words"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_character_is_found_in_any_style(pointer, value, offset, source, line_end):
    outline = Outline(FOLDED.replace("\n", line_end))
    start, _ = outline.offsets(outline.start_of(pointer), value, len(value)).span(offset, offset + 1)
    assert outline.text.startswith(source, start)


def test_another_string_is_not_mistaken_for_the_one_sought():
    outline = Outline("a: one two\n")
    assert outline.offsets(outline.start_of(("a",)), "one three", 9) is None


filler = st.lists(st.sampled_from([*"ab :#-'\"\\{[,]}é😀\n\t\u00a0", "word " * 20]), max_size=6).map("".join)
keys = st.sampled_from(["a", "b c", "d: e", "f's", "é", "-"])
data = st.recursive(
    filler | st.integers(0, 9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)
as_json = [json.dumps, lambda value: json.dumps(value, indent="\t", ensure_ascii=False)]
writers = [
    *as_json,
    yaml.safe_dump,
    lambda value: yaml.safe_dump(value, allow_unicode=True, indent=4, width=30),
    lambda value: yaml.safe_dump(value, default_flow_style=True),
    *(lambda value, style=style: yaml.safe_dump(value, default_style=style, width=30) for style in "|>'\""),
]


@given(data, data, filler, filler, st.sampled_from(writers))
def test_a_mark_is_found_however_the_file_was_written(before, after, head, tail, dump):
    value = f"{head}X{tail}"
    outline = Outline(dump({"a": before, "list": [after, {"a": before, "text": value, "z": after}]}), dump in as_json)
    offsets = outline.offsets(outline.start_of(("list", 1, "text")), value, len(value))
    assert outline.text[slice(*offsets.span(len(head), len(head) + 1))] == "X"
