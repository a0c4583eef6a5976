from converter.markup.parsed import parse
from converter.markup.visible import UNKNOWN


def outline(html):
    return parse(html).blocks


def test_blocks_come_in_order_with_their_kinds() -> None:
    blocks = outline("<h2>Gear</h2><ul><li><p>Rope</p></li></ul><dl><dt>Oil<dd>Burns</dl><p> </p><script>x</script>end")
    assert [(block.kind, block.text) for block in blocks] == [
        ("heading", "Gear"),
        ("item", "Rope"),
        ("term", "Oil"),
        ("definition", "Burns"),
        ("paragraph", "end"),
    ]
    assert blocks[0].level == 2


def test_text_is_as_a_reader_sees_it_and_points_back() -> None:
    html = "<p><b>Salt:</b>  fish &amp;\n chips<br>rank<sup>2</sup> of the 1<sup>st</sup></p>"
    [block] = outline(html)
    assert block.text == "Salt: fish & chips\nrank² of the 1st"
    assert block.text[: block.lead] == "Salt:"
    assert block.wraps == (block.text.index(" chips"),)
    assert html[slice(*block.offsets.span(6, 12))] == "fish &amp;"


def test_enrichers_become_their_words() -> None:
    [block] = outline("<p>@UUID[Item.abcdefghijklmnop]{Rope} and @UUID[Item.abcdefghijklmnop]</p>")
    assert block.text == f"Rope and {UNKNOWN}"


def test_classes_are_inherited() -> None:
    [block] = outline('<section class="formula"><p class="value">Guard</p></section>')
    assert block.classes == {"formula", "value"}


def test_cells_know_their_column_past_spans() -> None:
    html = '<table><tr><td rowspan="2">a<td colspan="2">b<td>c<tr><td>d<td>e</table><table><tr><td>f</table>'
    places = {block.text: block.cell for block in outline(html)}
    assert places == {"a": (0, 0, 0), "b": (0, 0, 1), "c": (0, 0, 3), "d": (0, 1, 1), "e": (0, 1, 2), "f": (1, 0, 0)}


def test_deep_nesting_and_stray_end_tags_lose_no_text() -> None:
    assert [block.text for block in outline("<div>" * 5_000 + "deep" + "</ul>" * 5_000 + "end")] == ["deep", "end"]
