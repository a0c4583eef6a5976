import pickle
from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from converter.arithmetic.expression import format_expression
from converter.arithmetic.grammar import parse
from converter.model import Document, File, Pack, Package, Passage
from converter.rules.extract import rules_in
from converter.rules.reading import extract
from converter.rules.records import rules_from_json, rules_to_json
from converter.rules.sections import formula_sections


def section(*formulas: tuple[str, str]) -> str:
    triples = (f'<p class="value">{n}</p><p class="equals">=</p><p class="equation">{e}</p>' for n, e in formulas)
    return f'<section class="formula">{"".join(triples)}</section>'


def passage(html: str, name: str = "Basics", kind: str = "JournalEntryPage", id_: str = "p1") -> Passage:
    file = File("book.json")
    document = Document(kind, id_, name, file, uuid=f"Page.{id_}")
    Pack("lore", "Lore", Package("book", "Book", "module"), "compendium").add(document)
    return Passage(document, "text", html, html, file)


def test_one_section_holds_several_formulas_with_their_places() -> None:
    html = "<p>Two rules.</p>" + section(("Guard", "10 + <em>Wits</em> &minus; Load"), ("Pace", "Grace<br>× 2"))
    found = [(name, equation, html[start:end]) for name, equation, start, end in formula_sections(html)]
    assert found == [
        ("Guard", "10 + Wits − Load", "10 + <em>Wits</em> &minus; Load"),
        ("Pace", "Grace\n× 2", "Grace<br>× 2"),
    ]
    assert [rule.expression for rule in extract(html, "").statements] == ["10 + wits - load", "grace * 2"]


@pytest.mark.parametrize(
    ("html", "expression"),
    [
        (section(("Guard", "10 plus half your Wits")), "10 + wits / 2"),
        (section(("Guard", "2d8[+Luck, -Woe] + Wits")), "2d8 + wits"),
        (section(("Guard", "Wits over 2")), "wits / 2"),
        (section(("Guard", "Rank<sup>2</sup>")), "rank ** 2"),
        ('<section class="formula"><p>Guard = 10 + Wits</p></section>', "10 + wits"),
        ("<h2>Guard</h2><p>Formula: Ruse × 1,5 (arrondi au supérieur)</p>", "ceil(ruse * 1.5)"),
    ],
)
def test_other_ways_to_declare_a_formula(html: str, expression: str) -> None:
    [rule] = extract(html, "").statements
    assert (rule.name, rule.expression) == ("Guard", expression)


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        (section(("Guard", "(10 + Wits")), "never closed"),
        (section(("Guard", "Ruse + 2 (max. Niveau)")), "not a number"),
        (section(("Guard", "")), "it is empty"),
        (section(("Guard", "10 + @UUID[Item.abcdefghijklmnop]")), "enricher with no label"),
        pytest.param("<h2>Guard</h2><p>Formula: " + "Wits + " * 200 + "1</p>", "over the limit", id="long"),
        ("<h2>Guard</h2><p><b>Formula:</b> 10 + + * Wits</p>", "a value is missing"),
        ("<h2>Guard</h2><p>Formula: 10 + Wits +</p>", "a value is missing"),
        ("<h2>Guard</h2><p>Formula: 10 + Wits) / 2</p>", "closes nothing"),
        ("<p>Guard = 10 + (Wits / 2</p>", "never closed"),
        ("<p>Guard = 10 + Wits (Grace / 2</p>", "never closed"),
    ],
)
def test_a_broken_formula_is_reported_and_never_guessed(html: str, cause: str) -> None:
    statements, [unreadable], _ = extract(html, "")
    assert not statements
    assert "Guard" in unreadable.message
    assert cause in unreadable.message


@pytest.mark.parametrize(
    "html",
    [
        "<p>Formula: three drops of nightshade</p>",
        "<p>a) Guard = 10 + Wits</p>",
        "<p>Guard = 10 + Wits (see the next page. It has a table.)</p>",
    ],
)
def test_no_false_alarm(html: str) -> None:
    assert not extract(html, "").unreadable


def test_records_get_ids_sources_and_spans() -> None:
    html = "<p>Rain falls. Might affects Guard. Guard equals 10 + Might. Guard cannot exceed 20.</p>"
    rules, faults = rules_in([passage(html), passage(section(("Luck", "9"), ("Pace", "2 *")))])
    assert [rule.id for rule in rules] == ["guard-from-might", "guard", "guard-max", "luck"]
    assert rules[1].to_json()["source"] == {"file": "book.json", "key": "Page.p1:text", "line": None}
    assert rules[1].span
    assert html[rules[1].span.start : rules[1].span.end] == "Guard equals 10 + Might"
    assert [(fault.code, fault.severity, fault.text) for fault in faults] == [("formula-syntax", "error", "2 *")]
    assert rules_from_json(rules_to_json(rules)) == rules


def test_a_rule_is_plain_data_that_keeps_its_tree() -> None:
    [rule], _ = rules_in([passage("<p>Guard equals 10 + Might.</p>")])
    assert asdict(rule).keys() == rule.to_json().keys()
    moved = replace(rule, source=replace(rule.source, line=4))
    assert moved.span is rule.span
    assert moved.tree is rule.tree
    assert format_expression(replace(rule, expression="9 + wits").tree) == "9 + wits"


def test_copies_are_one_record_whose_source_is_the_page() -> None:
    html = "<p>Guard equals 10 + Might.</p>"
    [rule], _ = rules_in([passage(html, kind="Item", id_="i1"), passage(html), passage(html, kind="Item", id_="i2")])
    assert (rule.id, rule.source.key, rule.copies) == ("guard", "Page.p1:text", ("Page.i1:text", "Page.i2:text"))
    assert len(rule.spans) == 3


def test_ids_of_namesakes_follow_their_documents_and_not_the_order() -> None:
    passages = [
        passage("<p>Guard equals 1 + Might. Guard equals 2 + Might.</p>"),
        passage("<p>Guard equals 3 + Might.</p>", "Oak Shield", "Item", "i1"),
        passage("<p>Guard equals 4 + Might.</p>", "Targe", "Item", "i2"),
        passage("<p>Guard equals 5 + Might.</p>", "Targe", "Item", "i3"),
    ]
    ids = {rule.expression: rule.id for rule in rules_in(passages)[0]}
    assert list(ids.values())[:3] == ["guard", "guard-2", "guard-oak-shield"]
    assert len(set(ids.values())) == 5
    assert {rule.expression: rule.id for rule in rules_in(reversed(passages))[0]} == ids


def test_a_document_lends_its_name_but_a_loose_file_does_not() -> None:
    html = "<p>Formula: 10 + Wits</p>"
    passages = [passage(html, "Guard"), passage(html, "notes", "Text")]
    rules, _ = rules_in(passages)
    assert [rule.name for rule in rules] == ["Guard", "Unnamed"]


@pytest.mark.parametrize(
    "unit", ["half your ", "( ", "the sum of Wits and ", "Wits + ", "- ", "Wits or ", "1 per ", "Wits (minimum "]
)
@pytest.mark.parametrize("count", [30, 65, 5_000])
def test_repetition_neither_overflows_nor_hides_what_follows(unit: str, count: int) -> None:
    extraction = extract(f"<p>Guard equals {unit * count}</p><p>Pace equals Grace + 4.</p>", "")
    assert extraction.statements[-1].expression == "grace + 4"


WORDS = (
    "Guard;Wits;your;the;level;bonus;it;is;equals;equal to;=;+;-;x;/;^;(;);,;.;:;2;0;1/2;1d6;0d6;half;plus;times;of;"
    "and;or;per;for each;rounded up;minimum;whichever is higher;add;divide;by;to;then;average of;gain;To find;affects;"
    "cannot exceed;base;Formula:;'s;%;²;é;<b>;</b>;<br>;</p><p>;<h2>;</h2>;<li>;<table><tr><td>;<td>;<tr>"
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split(";")), max_size=16).map(" ".join), st.sampled_from(("", "Guard equals ")))
def test_any_text_gives_records_that_can_be_read_back(words: str, opening: str) -> None:
    html = f"<p>{opening}{words}</p>"
    extraction = extract(html, "Page")
    assert pickle.loads(pickle.dumps(extraction)) == extraction
    for rule in extraction.statements:
        assert rule.name
        assert 0 <= rule.start < rule.end <= len(html)
        assert rule.expression is None or format_expression(parse(rule.expression)) == rule.expression
